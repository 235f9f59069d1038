// The plain data that stored formats hold, and the tags that say what each part of it is.

import { show } from "../check.ts";

/** The typed arrays that a tree may hold. An array's tag is `TYPED` plus its place here. */
export const TYPED_ARRAYS = [
  Uint8Array,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
] as const;

export type TypedArray =
  | Uint8Array
  | Int8Array
  | Uint16Array
  | Int16Array
  | Uint32Array
  | Int32Array
  | Float32Array
  | Float64Array;

/** The byte before each value. Released numbers never change. */
export const UNDEFINED = 0, NULL = 1, FALSE = 2, TRUE = 3, COUNT = 4, NEGATIVE = 5, DOUBLE = 6;
export const STRING = 7, ARRAY = 8, OBJECT = 9, TYPED = 16;

/** How deeply arrays and objects may nest, so that no tree can exhaust the stack. */
export const MOST_DEPTH = 500;

/** The place of a typed array's class in `TYPED_ARRAYS`, or −1. It knows those of other realms. */
export function typedKindOf(value: unknown): number {
  if (!ArrayBuffer.isView(value)) return -1;
  return TYPED_ARRAYS.findIndex(({ name }) => name === (value as TypedArray)[Symbol.toStringTag]);
}

/** Whether a value is an object of no class. */
export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Sets an own field, also the one called `__proto__`. */
export function setField(object: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== "__proto__") object[key] = value;
  else {
    const field = { value, writable: true, enumerable: true, configurable: true };
    Object.defineProperty(object, key, field);
  }
}

/** Shows a value in an error message, with its class if it has one. */
export function showWithClass(value: unknown): string {
  if (typeof value === "bigint") return `${value}n`;
  const hasClass = typeof value === "object" && value && !isPlain(value) && !Array.isArray(value);
  return hasClass ? `an instance of ${value.constructor?.name || "a class"}` : show(value);
}

/** The fields of a part of a tree that is none of the other kinds. An undefined one is absent. */
export function fieldsOf(value: unknown): string[] {
  if (isPlain(value)) return Object.keys(value).filter((key) => value[key] !== undefined);
  throw new TypeError(`Cannot store ${showWithClass(value)}: it is not plain data`);
}

/** Throws if a tree that is being stored or hashed nests too deeply, as one with a circle does. */
export function checkDepth(depth: number): void {
  if (depth > MOST_DEPTH) throw new RangeError(`Cannot store data nested over ${MOST_DEPTH} deep`);
}
