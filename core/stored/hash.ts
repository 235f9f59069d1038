// A 64-bit hash of a tree of plain data. It finds accidents, and is no defence against forgery.
// Stored bytes hold the hash of their level, so what it gives for a tree must never change.

import * as tree from "./tree.ts";

class TreeHasher {
  #low = 0x243f6a88;
  #high = 0x13198a2e;
  readonly #double = new DataView(new ArrayBuffer(8));

  hash(root: unknown): string {
    this.#value(root, 0);
    // Spreads the last words over all the bits.
    for (let round = 0; round < 4; round++) this.#word(round);
    return [this.#high, this.#low].map((half) => (half >>> 0).toString(16).padStart(8, "0"))
      .join("");
  }

  /** Each step can be undone, so trees that differ in one word never have one hash. */
  #word(word: number): void {
    const low = Math.imul(this.#low ^ word, 0x85ebca6b);
    const high = Math.imul(this.#high + (low ^ low >>> 15) | 0, 0xc2b2ae35);
    this.#high = high ^ high >>> 16;
    this.#low = (low << 13 | low >>> 19) + this.#high | 0;
  }

  /** Runtimes differ in the bits of a NaN, so all count as one. */
  #number(value: number): void {
    this.#double.setFloat64(0, value);
    this.#word(value === value ? this.#double.getInt32(0) : 0x7ff80000);
    this.#word(value === value ? this.#double.getInt32(4) : 0);
  }

  /** Starts what is not a number, with two words that no number gives: those of another NaN. */
  #tagged(tag: number, count: number = 0): void {
    this.#word(0x7ff90000 + tag);
    this.#word(count);
  }

  #string(text: string): void {
    this.#tagged(tree.STRING, text.length);
    for (let i = 0; i < text.length; i++) this.#word(text.charCodeAt(i));
  }

  #value(value: unknown, depth: number): void {
    tree.checkDepth(depth);
    if (typeof value === "number") this.#number(value);
    else if (typeof value === "string") this.#string(value);
    else if (typeof value === "boolean") this.#tagged(value ? tree.TRUE : tree.FALSE);
    else if (value === undefined) this.#tagged(tree.UNDEFINED);
    else if (value === null) this.#tagged(tree.NULL);
    else if (Array.isArray(value)) {
      this.#tagged(tree.ARRAY, value.length);
      for (const item of value) this.#value(item, depth + 1);
    } else if (tree.typedKindOf(value) >= 0) {
      const numbers = value as tree.TypedArray, { length } = numbers;
      this.#tagged(tree.ARRAY, length);
      for (let i = 0; i < length; i++) this.#number(numbers[i]);
    } else {
      const keys = tree.fieldsOf(value).sort();
      this.#tagged(tree.OBJECT, keys.length);
      for (const key of keys) {
        this.#string(key);
        this.#value((value as Record<string, unknown>)[key], depth + 1);
      }
    }
  }
}

/**
 * Sixteen hexadecimal digits that are the same on every runtime. The order of an object's fields
 * does not count, nor do undefined fields, nor which class of array holds some numbers.
 */
export function hashTree(root: unknown): string {
  return new TreeHasher().hash(root);
}
