import { SIDES } from "./move.ts";
import { describe, PlacedShapes } from "../geometry/shape.ts";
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

  /** Empties the list. */
  clear(): void {
    this.count = 0;
    this.#version = -1;
  }

  /** Has the next move record its way in `trail`, and returns that. */
  startTrail(trail: number[]): number[] {
    this.trailLength = 0;
    return this.trail = trail;
  }

  /** Empties the list, for the caller to fill with the cells of one row. */
  beginFloor(first: number, last: number, row: number, version: number): void {
    this.count = 0;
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

  /** The contacts on one of these faces. */
  toHits(sides: number): TileHit[] {
    return this.items
      .filter(({ side }, i) => i < this.count && sides & 1 << side)
      .map((piece) => ({ tile: describe(piece), side: SIDES[piece.side] }));
  }
}
