import { describe, Pieces, SIDES } from "./shape.ts";
import type { TileHit } from "./tile.ts";

/** What a move touched, and where it went. */
export class Contacts extends Pieces {
  /** Bits of the faces that count: those that stopped the body, or that it is not leaving. */
  sides = 0;
  /** If set, moves append to it the x and y at which each leg ends. */
  trail: number[] | undefined;
  trailLength = 0;

  /** The contacts that count, in reading order, so that the order of the tiles does not show. */
  toHits(): TileHit[] {
    return this.items
      .filter(({ side }, i) => i < this.count && this.sides & 1 << side)
      .map((piece) => ({ tile: describe(piece), side: SIDES[piece.side] }))
      .sort(({ tile: a }, { tile: b }) => a.y - b.y || a.x - b.x);
  }
}
