// Stands in for @std/assert where JSR cannot be reached. Each function fails whenever the real one
// would; equality is slightly stricter (it tells 0 from −0).

import node from "node:assert/strict";

export const AssertionError = node.AssertionError;

// deno-lint-ignore no-explicit-any
type ErrorClass<E extends Error> = abstract new (...args: any[]) => E;

function expect(holds: boolean, what: () => string, message?: string): void {
  if (!holds) fail(message ? `${what()}: ${message}` : what());
}

export function fail(message?: string): never {
  throw new AssertionError({ message: message ?? "Failed assertion" });
}

export function assert(value: unknown, message?: string): asserts value {
  if (!value) fail(message);
}

export function assertFalse(value: unknown, message?: string): void {
  if (value) fail(message);
}

export function assertEquals<T>(actual: T, expected: T, message?: string): void {
  try {
    node.deepStrictEqual(actual, expected);
  } catch (error) {
    expect(false, () => (error as Error).message, message);
  }
}

export function assertStrictEquals<T>(
  actual: unknown,
  expected: T,
  message?: string,
): asserts actual is T {
  const what = () => `${Deno.inspect(actual)} is not ${Deno.inspect(expected)}`;
  expect(Object.is(actual, expected), what, message);
}

export function assertNotStrictEquals<T>(actual: T, expected: T, message?: string): void {
  expect(!Object.is(actual, expected), () => `Both are ${Deno.inspect(actual)}`, message);
}

export function assertAlmostEquals(
  actual: number,
  expected: number,
  tolerance: number,
  message?: string,
): void {
  const holds = Object.is(actual, expected) || Math.abs(actual - expected) <= tolerance;
  expect(holds, () => `${actual} is not within ${tolerance} of ${expected}`, message);
}

export function assertLess<T>(actual: T, limit: T, message?: string): void {
  expect(actual < limit, () => `${actual} is not below ${limit}`, message);
}

export function assertLessOrEqual<T>(actual: T, limit: T, message?: string): void {
  expect(actual <= limit, () => `${actual} is not at most ${limit}`, message);
}

export function assertGreater<T>(actual: T, limit: T, message?: string): void {
  expect(actual > limit, () => `${actual} is not above ${limit}`, message);
}

export function assertGreaterOrEqual<T>(actual: T, limit: T, message?: string): void {
  expect(actual >= limit, () => `${actual} is not at least ${limit}`, message);
}

export function assertStringIncludes(actual: string, part: string, message?: string): void {
  expect(actual.includes(part), () => `"${actual}" does not include "${part}"`, message);
}

export function assertMatch(actual: string, pattern: RegExp, message?: string): void {
  expect(pattern.test(actual), () => `"${actual}" does not match ${pattern}`, message);
}

function expectError<E extends Error>(error: unknown, kind: ErrorClass<E>, part = ""): E {
  expect(error instanceof kind, () => `Expected ${kind.name}, caught ${error}`);
  assertStringIncludes((error as E).message, part);
  return error as E;
}

export function assertThrows<E extends Error>(
  run: () => unknown,
  kind: ErrorClass<E>,
  part?: string,
): E {
  try {
    run();
  } catch (error) {
    return expectError(error, kind, part);
  }
  fail("Expected the function to throw");
}

export async function assertRejects<E extends Error>(
  run: () => PromiseLike<unknown>,
  kind: ErrorClass<E>,
  part?: string,
): Promise<E> {
  const promise = run();
  try {
    await promise;
  } catch (error) {
    return expectError(error, kind, part);
  }
  fail("Expected the promise to reject");
}
