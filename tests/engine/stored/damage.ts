// Bad bytes for the readers of snapshots and levels.

import { assert, assertMatch } from "@std/assert";
import { readStored, type StoredFormat, writeStored } from "../../../core/stored/mod.ts";
import type { Random } from "../../support/random.ts";

const ODD_VALUES = [
  undefined,
  null,
  true,
  0,
  -1,
  0.5,
  1e9,
  1e300,
  NaN,
  Infinity,
  "",
  "lift",
  [],
  {},
];

/** Bytes that are cut off, have a bit flipped, or are noise. */
export function spoilBytes(bytes: Uint8Array, random: Random): Uint8Array {
  const at = random.int(0, bytes.length - 1);
  return random.pick([
    () => bytes.slice(0, at),
    () => bytes.with(at, bytes[at] ^ 1 << random.int(0, 7)),
    () => bytes.map((byte, i) => i < at % 40 ? byte : random.int(0, 255)),
  ])();
}

/** Bytes with a sound checksum, in which one value is another. */
export function spoilTree(bytes: Uint8Array, format: StoredFormat, random: Random): Uint8Array {
  const tree = readStored("test", bytes, format, (tree) => tree);
  for (let parent = tree as Record<string, unknown>;;) {
    const key = random.pick(Object.keys(parent)), child = parent[key];
    if (Object(child) === child && Object.keys(child!).length > 0 && random.chance(0.93)) {
      parent = child as typeof parent;
      continue;
    }
    parent[key] = random.pick(ODD_VALUES);
    return writeStored(format, tree);
  }
}

/** Whether a read is refused. The error must be one of Sidle's own, and say what is wrong. */
export function isRefused(read: () => unknown): boolean {
  try {
    read();
    return false;
  } catch (error) {
    assert(error instanceof RangeError, String((error as Error).stack));
    assertMatch(error.message, /^Cannot (restore the engine|load (the|a) level): .*(bytes|refs)/);
    return true;
  }
}
