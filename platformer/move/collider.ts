import type { Move } from "./move.ts";
import type { Ray } from "../geometry/ray.ts";
import type { Rect } from "../rect.ts";
import type { Tile, TileHit, TileRayHit } from "../tile.ts";

/** What a `CollisionManager` asks of its level. `kinds` and `sides` are bits. */
export interface Collider {
  /** Moves `box`, and fills in what came of it. */
  move(box: Rect, move: Move): void;
  /** The tiles that the last move touched on one of these faces. */
  hits(sides: number): TileHit[];
  /** Whether `box` overlaps a tile. */
  overlaps(box: Rect, kinds: number): boolean;
  /** The first tile along a ray, which is left holding the distance and the normal. */
  cast(ray: Ray, kinds: number, out?: TileRayHit): Tile | undefined;
}

/**
 * How to make a collider for each `TileMap`. Looking it up here keeps slopes and all else that only
 * a map can hold out of a game that has plain rectangles.
 */
export const COLLIDER_OF: WeakMap<object, () => Collider> = new WeakMap();
