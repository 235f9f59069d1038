/** How many times as many cases the long property tests run: `SIDLE_SOAK=50` for a soak. */
export function soak(): number {
  const mayRead = Deno.permissions.querySync({ name: "env" }).state === "granted";
  return Number(mayRead && Deno.env.get("SIDLE_SOAK")) || 1;
}

/** A seeded stream of numbers that is the same on every runtime. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed | 0;
  }

  /** From 0 up to 1: a counter, scrambled by multiplying and folding. */
  next(): number {
    let bits = this.#state = (this.#state + 0x9e3779b9) | 0;
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 4294967296;
  }

  /** From `min` up to `max`. */
  range(min: number, max: number): number {
    return min + this.next() * (max - min);
  }

  /** A whole number from `min` to `max`, both included. */
  int(min: number, max: number): number {
    return Math.floor(this.range(min, max + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.int(0, items.length - 1)];
  }
}
