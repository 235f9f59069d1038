/** Boils a run down to a string that changes with any bit of it: FNV-1a over each number's bytes. */
export class ReplayHash {
  readonly #bytes = new DataView(new ArrayBuffer(8));
  #hash = 0x811c9dc5;
  #count = 0;

  add(...values: number[]): void {
    for (const value of values) {
      this.#bytes.setFloat64(0, value);
      for (let i = 0; i < 8; i++) {
        this.#hash = Math.imul(this.#hash ^ this.#bytes.getUint8(i), 0x01000193);
      }
      this.#count++;
    }
  }

  /** How many numbers went in, and their hash. */
  toString(): string {
    return `${this.#count}:${(this.#hash >>> 0).toString(16)}`;
  }
}
