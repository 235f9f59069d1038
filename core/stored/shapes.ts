// Checks of a decoded tree, which are put together into one for a whole format:
//
//   import * as is from "../core/stored/shapes.ts";
//   const saved = () => is.object({ ticks: is.integer(0), names: is.array(is.string) });
//   const { ticks, names } = readStored(action, bytes, FORMAT, saved());
//
// Put them together inside a function, as here: a bundler keeps a call at the top of a module.

import { show } from "../check.ts";
import { Damage, rethrowAt } from "./damage.ts";
import {
  isPlain,
  setField,
  showWithClass,
  TYPED_ARRAYS,
  type TypedArray,
  typedKindOf,
} from "./tree.ts";

/** Returns a value with its type known, or throws a `Damage`. */
export type Shape<T> = (value: unknown) => T;

/** The type that a shape gives. */
export type Checked<S> = S extends Shape<infer T> ? T : never;

type Shapes = Record<string, Shape<unknown>>;

type Fields<S extends Shapes> =
  & { [K in keyof S as undefined extends Checked<S[K]> ? never : K]: Checked<S[K]> }
  & { [K in keyof S as undefined extends Checked<S[K]> ? K : never]?: Checked<S[K]> };

/** Refuses a value in a shape of your own. `rule` follows "must be". */
export function mismatch(rule: string, value: unknown): never {
  throw new Damage(`must be ${rule}, but is ${showWithClass(value)}`);
}

/** Checks a field or an item in a shape of your own, so that an error has the path to it. */
export function at<T>(step: string | number, value: unknown, shape: Shape<T>): T {
  try {
    return shape(value);
  } catch (error) {
    return rethrowAt(error, step);
  }
}

/** Anything, such as a user's value, which `UserValues.restore` checks. */
export function unknown(value: unknown): unknown {
  return value;
}

/** True or false. */
export function boolean(value: unknown): boolean {
  return typeof value === "boolean" ? value : mismatch("true or false", value);
}

/** Any string. */
export function string(value: unknown): string {
  return typeof value === "string" ? value : mismatch("a string", value);
}

/** Any number, also NaN and the infinities. */
export function double(value: unknown): number {
  return typeof value === "number" ? value : mismatch("a number", value);
}

/** A number that is neither NaN nor infinite. */
export function finite(value: unknown): number {
  return Number.isFinite(value) ? value as number : mismatch("a finite number", value);
}

/** A finite number above zero. */
export function positive(value: unknown): number {
  return finite(value) > 0 ? value as number : mismatch("positive", value);
}

/** A number from `min` to `max`, both included. It is finite unless a limit that you give is not. */
export function range(min: number, max: number = Number.MAX_VALUE): Shape<number> {
  const rule = max === Number.MAX_VALUE ? `finite and at least ${min}` : `from ${min} to ${max}`;
  return (value) =>
    double(value) >= min && double(value) <= max ? value as number : mismatch(rule, value);
}

/** A whole number from `min` to `max`, both included. */
export function integer(
  min: number = Number.MIN_SAFE_INTEGER,
  max: number = Number.MAX_SAFE_INTEGER,
): Shape<number> {
  const within = range(min, max);
  return (value) => within(Number.isInteger(value) ? value : mismatch("a whole number", value));
}

/** One of some strings, numbers or other constants. */
export function oneOf<const T>(choices: readonly T[]): Shape<T> {
  return (value) =>
    choices.includes(value as T)
      ? value as T
      : mismatch(`one of ${choices.map(show).join(", ")}`, value);
}

/** That shape or nothing, which gives `fallback` if there is one. */
export function optional<T>(shape: Shape<T>): Shape<T | undefined>;
export function optional<T>(shape: Shape<T>, fallback: T): Shape<T>;
export function optional<T>(shape: Shape<T>, fallback?: T): Shape<T | undefined> {
  return (value) => value === undefined ? fallback : shape(value);
}

/** That shape or null. */
export function nullable<T>(shape: Shape<T>): Shape<T | null> {
  return (value) => value === null ? null : shape(value);
}

/** That shape, where it also passes a test, as of two fields that must agree. */
export function where<T>(shape: Shape<T>, rule: string, test: (value: T) => boolean): Shape<T> {
  return (value) => {
    const checked = shape(value);
    return test(checked) ? checked : mismatch(rule, value);
  };
}

function checkLength({ length }: ArrayLike<unknown>, min: number, max: number): void {
  if (length >= min && length <= max) return;
  const limit = length < min ? `at least ${min}` : `at most ${max}`;
  throw new Damage(`must have ${min === max ? min : limit} items, but has ${length}`);
}

/** An array of `min` to `max` items of one shape. */
export function array<T>(item: Shape<T>, min: number = 0, max: number = Infinity): Shape<T[]> {
  return (value) => {
    if (!Array.isArray(value)) return mismatch("an array", value);
    checkLength(value, min, max);
    return value.map((each, i) => at(i, each, item));
  };
}

/** An array with one item of each shape. */
export function tuple<S extends Shape<unknown>[]>(
  ...items: S
): Shape<{ [K in keyof S]: Checked<S[K]> }> {
  const whole = array(unknown, items.length, items.length);
  return (value) =>
    whole(value).map((each, i) => at(i, each, items[i])) as { [K in keyof S]: Checked<S[K]> };
}

function checkItems(items: TypedArray, item: Shape<number>): void {
  let i = 0;
  // Millions of coordinates pass here, and a call for each would be most of a load.
  if (item === finite) { while (i < items.length && Number.isFinite(items[i])) i++; }
  try {
    for (; i < items.length; i++) item(items[i]);
  } catch (error) {
    rethrowAt(error, i);
  }
}

/** A typed array of one class, with `min` to `max` items that each have the shape `item`. */
export function typed<K extends typeof TYPED_ARRAYS[number]>(
  Kind: K,
  item?: Shape<number>,
  min: number = 0,
  max: number = Infinity,
): Shape<InstanceType<K>> {
  return (value) => {
    if (TYPED_ARRAYS[typedKindOf(value)] !== Kind) mismatch(`an instance of ${Kind.name}`, value);
    const items = value as TypedArray;
    checkLength(items, min, max);
    if (item) checkItems(items, item);
    return value as InstanceType<K>;
  };
}

function plain(value: unknown): Record<string, unknown> {
  return isPlain(value) ? value : mismatch("an object", value);
}

/** An object with these fields. The result has no others, and none that is undefined. */
export function object<S extends Shapes>(fields: S): Shape<Fields<S>> {
  const keys = Object.keys(fields);
  return (value) => {
    const source = plain(value), result = {};
    for (const key of keys) {
      const field = at(key, Object.hasOwn(source, key) ? source[key] : undefined, fields[key]);
      if (field !== undefined) setField(result, key, field);
    }
    return result as Fields<S>;
  };
}

/** An object with any keys, and values of one shape. Look a key up with `Object.hasOwn`. */
export function record<T>(item: Shape<T>): Shape<Record<string, T>> {
  return (value) =>
    Object.fromEntries(
      Object.entries(plain(value)).map(([key, each]) => [key, at(key, each, item)]),
    );
}

/** An object whose field `key` names its shape among `cases`. The result keeps that field. */
export function variant<Key extends string, S extends Record<string, Shape<object>>>(
  key: Key,
  cases: S,
): Shape<{ [K in keyof S]: Record<Key, K> & Checked<S[K]> }[keyof S]> {
  const nameShape = oneOf(Object.keys(cases));
  return (value) => {
    const name = at(key, plain(value)[key], nameShape);
    return { [key]: name, ...cases[name](value) } as never;
  };
}
