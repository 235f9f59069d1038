import { SIDES } from "./move.ts";
import { describe, type PlacedShape, PlacedShapes } from "../geometry/shape.ts";
import type { TileHit } from "../tile.ts";

/** What a move touched, and where it went. */
export class Contacts extends PlacedShapes {
  /** If set, moves append to it the x and y at which each leg ends. */
  trail: number[] | undefined;
  trailLength = 0;
  /** If the contacts are just one row of plain cells: which, and in what version of the map. */
  #first = 0;
  #last = 0;
  #row = 0;
  #version = -1;
  /** What `save` gave, if the list has not changed since. */
  #saved: readonly PlacedShape[] | undefined;

  /** Empties the list. */
  clear(): void {
    this.count = 0;
    this.#version = -1;
    this.#saved = undefined;
  }

  /** Has the next move record its way in `trail`, and returns that. */
  startTrail(trail: number[]): number[] {
    this.trailLength = 0;
    return this.trail = trail;
  }

  /** Empties the list, for the caller to fill with the cells of one row. */
  beginFloor(first: number, last: number, row: number, version: number): void {
    this.count = 0;
    this.#saved = undefined;
    this.#first = first;
    this.#last = last;
    this.#row = row;
    this.#version = version;
  }

  /** Whether the list is still what followed such a call. */
  isFloor(first: number, last: number, row: number, version: number): boolean {
    return this.#version === version && this.#first === first && this.#last === last &&
      this.#row === row;
  }

  /** A copy that never changes. */
  save(): readonly PlacedShape[] {
    if (this.#saved) return this.#saved;
    const saved = new Array<PlacedShape>(this.count);
    for (let i = 0; i < this.count; i++) {
      const { shape, x, y, side } = this.items[i];
      saved[i] = { shape, x, y, side };
    }
    return this.#saved = saved;
  }

  /** Goes back to such a copy. */
  load(saved: readonly PlacedShape[]): void {
    if (saved === this.#saved) return;
    this.clear();
    for (let i = 0; i < saved.length; i++) this.copy(saved[i], saved[i].side);
    this.#saved = saved;
  }

  /** The contacts on one of these faces. */
  toHits(sides: number): TileHit[] {
    return this.items
      .filter(({ side, shape }, i) =>
        i < this.count && sides & 1 << side && !shape.material.item?.isRemoved
      )
      .map((piece) => ({ tile: describe(piece), side: SIDES[piece.side] }));
  }
}
