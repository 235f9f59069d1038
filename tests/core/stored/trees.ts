import type { Random } from "../../support/random.ts";

const NUMBERS = [0, -0, 1, -1, 127, 128, 2 ** 31, 2 ** 32 - 1, 2 ** 32, -(2 ** 32), 5e-324, 0.1];
const STRINGS = ["", "a", "__proto__", "constructor", "\ud800", "\ufeffé😀\0", '"\\\n', "7"];
const ARRAYS = [
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
];

/** A tree with every kind of value, and the awkward ones of each kind. */
export function randomTree(random: Random, depth: number = 4): unknown {
  const some = <T>(make: () => T): T[] => Array.from({ length: random.int(0, 5) }, make);
  const child = () => randomTree(random, depth - 1);
  switch (random.int(depth === 4 ? 5 : 0, depth > 0 ? 6 : 4)) {
    case 0:
      return random.pick([null, true, false, NaN, Infinity, -Infinity]);
    case 1:
      return random.pick(NUMBERS);
    case 2:
      return random.range(-1e9, 1e9);
    case 3:
      return random.pick(STRINGS);
    case 4:
      return new (random.pick(ARRAYS))([0, ...some(() => random.range(-1e5, 1e5))]).subarray(1);
    case 5:
      return some(() => random.chance(0.1) ? undefined : child());
    default:
      return Object.fromEntries(some(() => [random.pick(STRINGS), child()]));
  }
}

/** Text that differs for any two trees that differ. */
export function describe(tree: unknown): string {
  if (typeof tree === "string") return JSON.stringify(tree);
  if (typeof tree !== "object" || !tree) return Object.is(tree, -0) ? "-0" : String(tree);
  const fields = Object.entries(tree).map(([key, value]) => `${describe(key)}:${describe(value)}`);
  return `${Object.getPrototypeOf(tree).constructor.name}(${fields})`;
}
