// Turns a tree of plain data into bytes. CONTRIBUTING.md describes them.

import * as tree from "./tree.ts";

class TreeEncoder {
  #bytes = new Uint8Array(1024);
  #view = new DataView(this.#bytes.buffer);
  #at = 0;
  /** Each string, and its place in the table that follows the tree. */
  readonly #strings = new Map<string, number>();

  encode(root: unknown, headroom: number): Uint8Array<ArrayBuffer> {
    this.#at = headroom + 4;
    this.#value(root, 0);
    this.#view.setUint32(headroom, this.#at - headroom, true);
    // JSON escapes a lone surrogate, which UTF-8 alone would lose.
    this.#append(new TextEncoder().encode(JSON.stringify([...this.#strings.keys()])));
    return this.#bytes.slice(0, this.#at);
  }

  #reserve(length: number): void {
    if (this.#at + length <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * this.#at + length);
    larger.set(this.#bytes.subarray(0, this.#at));
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
  }

  #append(bytes: Uint8Array): void {
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.#at);
    this.#at += bytes.length;
  }

  /** Writes a whole number below 2³², seven bits to a byte (LEB128). */
  #count(count: number): void {
    this.#reserve(5);
    for (; count > 127; count >>>= 7) this.#bytes[this.#at++] = count & 127 | 128;
    this.#bytes[this.#at++] = count;
  }

  #tagged(tag: number, count: number): void {
    this.#count(tag);
    this.#count(count);
  }

  #placeOf(text: string): number {
    const strings = this.#strings;
    return strings.get(text) ?? strings.set(text, strings.size).size - 1;
  }

  #number(value: number): void {
    const size = Math.abs(value);
    if (size === size >>> 0) {
      return this.#tagged(Object.is(value, size) ? tree.COUNT : tree.NEGATIVE, size);
    }
    this.#count(tree.DOUBLE);
    this.#reserve(8);
    this.#view.setFloat64(this.#at, value, true);
    this.#at += 8;
  }

  #value(value: unknown, depth: number): void {
    tree.checkDepth(depth);
    if (typeof value === "number") this.#number(value);
    else if (typeof value === "string") this.#tagged(tree.STRING, this.#placeOf(value));
    else if (typeof value === "boolean") this.#count(value ? tree.TRUE : tree.FALSE);
    else if (value === undefined) this.#count(tree.UNDEFINED);
    else if (value === null) this.#count(tree.NULL);
    else if (Array.isArray(value)) {
      this.#tagged(tree.ARRAY, value.length);
      for (const item of value) this.#value(item, depth + 1);
    } else if (tree.typedKindOf(value) >= 0) {
      const { length, buffer, byteOffset, byteLength } = value as tree.TypedArray;
      this.#tagged(tree.TYPED + tree.typedKindOf(value), length);
      // Copied as it lies in memory, which is little-endian wherever Sidle runs.
      this.#append(new Uint8Array(buffer, byteOffset, byteLength));
    } else {
      const keys = tree.fieldsOf(value);
      this.#tagged(tree.OBJECT, keys.length);
      for (const key of keys) {
        this.#count(this.#placeOf(key));
        this.#value((value as Record<string, unknown>)[key], depth + 1);
      }
    }
  }
}

/** The bytes of a tree, after `headroom` bytes of zero that are left for a header. */
export function encodeTree(root: unknown, headroom: number): Uint8Array<ArrayBuffer> {
  return new TreeEncoder().encode(root, headroom);
}
