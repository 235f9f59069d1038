// Turns bytes back into a tree of plain data. Nothing is allocated for a count until the bytes that
// it counts are known to be there.

import { Damage } from "./damage.ts";
import * as tree from "./tree.ts";

function parseStrings(bytes: Uint8Array): string[] {
  let strings: unknown;
  try {
    strings = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    // Refused below.
  }
  if (Array.isArray(strings) && strings.every((text) => typeof text === "string")) return strings;
  throw new Damage("the table of strings cannot be read");
}

class TreeDecoder {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  #strings: string[] = [];
  #at = 0;
  #end = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#end = bytes.length;
  }

  decode(): unknown {
    this.#end = this.#view.getUint32(this.#take(4), true);
    this.#strings = parseStrings(this.#bytes.subarray(this.#end));
    const root = this.#value(0);
    if (this.#at < this.#end) throw new Damage("something follows the last value");
    return root;
  }

  /** Passes over some bytes, and returns where they start. */
  #take(length: number): number {
    if (length > this.#end - this.#at) throw new Damage("a value runs past the end");
    return (this.#at += length) - length;
  }

  #count(): number {
    let count = 0;
    for (let shift = 0;; shift += 7) {
      const byte = this.#bytes[this.#take(1)];
      if (shift === 28 && byte > 15) throw new Damage("a count is too large");
      count |= (byte & 127) << shift;
      if (byte < 128) return count >>> 0;
    }
  }

  #string(): string {
    const text = this.#strings[this.#count()];
    if (text === undefined) throw new Damage("a string is not in the table");
    return text;
  }

  #array(depth: number): unknown[] {
    const items = [];
    for (let left = this.#count(); left > 0; left--) items.push(this.#value(depth + 1));
    return items;
  }

  #object(depth: number): Record<string, unknown> {
    const object = {};
    for (let left = this.#count(); left > 0; left--) {
      tree.setField(object, this.#string(), this.#value(depth + 1));
    }
    return object;
  }

  #typedArray(tag: number): tree.TypedArray {
    const Kind = tree.TYPED_ARRAYS[tag - tree.TYPED];
    if (!Kind) throw new Damage(`no value has the tag ${tag}`);
    const start = this.#take(this.#count() * Kind.BYTES_PER_ELEMENT);
    return new Kind(new Uint8Array(this.#bytes.subarray(start, this.#at)).buffer);
  }

  #value(depth: number): unknown {
    if (depth > tree.MOST_DEPTH) throw new Damage("values are nested too deeply");
    const tag = this.#bytes[this.#take(1)];
    switch (tag) {
      case tree.UNDEFINED:
        return undefined;
      case tree.NULL:
        return null;
      case tree.FALSE:
      case tree.TRUE:
        return tag === tree.TRUE;
      case tree.COUNT:
        return this.#count();
      case tree.NEGATIVE:
        return -this.#count();
      case tree.DOUBLE:
        return this.#view.getFloat64(this.#take(8), true);
      case tree.STRING:
        return this.#string();
      case tree.ARRAY:
        return this.#array(depth);
      case tree.OBJECT:
        return this.#object(depth);
      default:
        return this.#typedArray(tag);
    }
  }
}

/** The tree in some bytes. It shares no memory with them. */
export function decodeTree(bytes: Uint8Array): unknown {
  return new TreeDecoder(bytes).decode();
}
