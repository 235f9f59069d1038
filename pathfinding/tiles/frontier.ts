import { MinHeap } from "../../core/heap.ts";

/**
 * Weight of the estimate. Being a hair above 1, it makes the tile nearer the goal win a tie, which
 * saves flooding open ground. A path may be longer than the best by this proportion.
 */
const TIE_BREAK = 1 + 1e-11;

/** The open and closed tiles of a best-first search. Its memory serves one search after another. */
export class Frontier {
  /** The price of the best known route to each tile that this search has reached. */
  readonly prices: Float64Array;
  readonly parents: Int32Array;
  /** `#open` where a tile is open and one more where it is closed. Less is from an old search. */
  readonly #marks: Int32Array;
  readonly #heap: MinHeap = new MinHeap();
  #open: number = 0;

  constructor(tileCount: number) {
    this.prices = new Float64Array(tileCount);
    this.parents = new Int32Array(tileCount);
    this.#marks = new Int32Array(tileCount);
  }

  /** Forgets the last search. The start is its own parent. */
  begin(start: number): void {
    if (this.#open >= 1 << 29) this.#marks.fill(this.#open = 0);
    this.#open += 2;
    this.#heap.size = 0;
    this.offer(start, start, 0, 0);
  }

  /** Records a route to a tile, and returns whether it is the best yet. */
  offer(tile: number, parent: number, price: number, estimate: number): boolean {
    const mark = this.#marks[tile];
    if (mark > this.#open || (mark === this.#open && this.prices[tile] <= price)) return false;
    this.#marks[tile] = this.#open;
    this.prices[tile] = price;
    this.parents[tile] = parent;
    this.#heap.push(tile, price + estimate * TIE_BREAK);
    return true;
  }

  /** Closes and returns the most promising open tile, or −1. */
  take(): number {
    while (this.#heap.size > 0) {
      const tile = this.#heap.pop();
      if (this.#marks[tile] !== this.#open) continue;
      this.#marks[tile]++;
      return tile;
    }
    return -1;
  }
}
