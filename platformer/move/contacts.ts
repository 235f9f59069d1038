import { SIDES } from "./move.ts";
import { describe, PlacedShapes } from "../geometry/shape.ts";
import type { TileHit } from "../tile.ts";

/** What a move touched. */
export class Contacts extends PlacedShapes {
  /** The contacts on one of these faces. */
  toHits(sides: number): TileHit[] {
    return this.items
      .filter(({ side, shape }, i) =>
        i < this.count && sides & 1 << side && !shape.material.item?.isRemoved
      )
      .map((piece) => ({ tile: describe(piece), side: SIDES[piece.side] }));
  }
}
