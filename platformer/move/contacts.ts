import { SIDES } from "./move.ts";
import { describe, PlacedShapes } from "../geometry/shape.ts";
import type { TileHit } from "../tile.ts";

/** What a move touched, and where it went. */
export class Contacts extends PlacedShapes {
  /** If set, moves append to it the x and y at which each leg ends. */
  trail: number[] | undefined;
  trailLength = 0;

  /** The contacts on one of these faces. */
  toHits(sides: number): TileHit[] {
    return this.items
      .filter(({ side }, i) => i < this.count && sides & 1 << side)
      .map((piece) => ({ tile: describe(piece), side: SIDES[piece.side] }));
  }
}
