// A game's own data: arrays and plain objects count by their content, and all else by identity.

import { isPlain } from "../core/stored/tree.ts";

/** Depth from which even those count by identity, so that data that holds itself has an end. */
const MAX_DEPTH = 32;

/** Whether two values hold the same data. */
export function isSameData(a: unknown, b: unknown, depth: number = 0): boolean {
  if (Object.is(a, b)) return true;
  const areArrays = Array.isArray(a) && Array.isArray(b);
  if (depth === MAX_DEPTH || !(areArrays || isPlain(a) && isPlain(b))) return false;
  const first = a as Record<string, unknown>, second = b as Record<string, unknown>;
  return Object.keys({ ...first, ...second })
    .every((key) => isSameData(first[key], second[key], depth + 1));
}

/** A copy that shares no array or plain object with `value`. `copies` has those made so far. */
export function copyData<T>(value: T, copies?: Map<unknown, unknown>): T {
  if (!Array.isArray(value) && !isPlain(value)) return value;
  if (copies?.has(value)) return copies.get(value) as T;
  const copy = (Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>;
  copies?.set(value, copy);
  for (const key in copy) {
    if (typeof copy[key] !== "object") continue;
    copy[key] = copyData(copy[key], copies ??= new Map([[value, copy]]));
  }
  return copy as T;
}
