// Stands in for @std/testing/mock where JSR cannot be reached.

import node from "node:assert/strict";

interface Spy<Args extends unknown[]> {
  (...args: Args): void;
  calls: { args: Args }[];
}

export function spy<Args extends unknown[]>(inner?: (...args: Args) => void): Spy<Args> {
  const calls: { args: Args }[] = [];
  return Object.assign((...args: Args) => {
    calls.push({ args });
    return inner?.(...args);
  }, { calls });
}

export function assertSpyCalls(watched: { calls: unknown[] }, count: number): void {
  node.equal(watched.calls.length, count);
}
