// What a level is made of, as its author writes it and as a hit reports it.

import type { CollisionSide, Point, Rect } from "./rect.ts";

/**
 * How a shape meets a body.
 *
 * - `"solid"` stops it from every side.
 * - `"oneWay"` holds it from above and lets it through from below and from the sides.
 * - `"ladder"` can be climbed, and its top is a one-way floor.
 * - `"hazard"` stops nothing, and is reported when touched.
 */
export type TileKind = "solid" | "oneWay" | "ladder" | "hazard";

/**
 * An outline, in pixels: a box, a closed polygon (convex or not, in either winding, never crossing
 * itself), or a chain of segments with no thickness.
 */
export type TileGeometry = Rect | { polygon: readonly Point[] } | { polyline: readonly Point[] };

/** What a shape does, and what a hit on it tells the game. */
export interface TileOptions {
  /**
   * How the shape meets a body.
   * @default {"solid"}
   */
  kind?: TileKind;
  /**
   * The game's own name for it, such as `"ice"`.
   * @default {""}
   */
  class?: string;
  /** The game's own data. Hits carry this very object. */
  properties?: Readonly<Record<string, unknown>>;
}

/** The content of one cell. With neither `slope` nor `shapes` it fills the cell. */
export interface TileDefinition extends TileOptions {
  /**
   * A floor slope: its height at the cell's left and right edges, in cell heights above the cell's
   * bottom. It is cut off at the cell, so `[0, 0.5]` and `[0.5, 1]` make a gentle ramp, `[0, 2]`
   * and `[-1, 1]` a steep one. With `flipY` it is a ceiling.
   */
  slope?: readonly [left: number, right: number];
  /** Outlines, in pixels from the cell's top-left corner. They may reach outside the cell. */
  shapes?: readonly TileGeometry[];
  /** Swaps x and y, stretching to fit a cell that is not square. Done before the other flips. */
  flipDiagonal?: boolean;
  /** Mirrors left and right about the middle of the cell. */
  flipX?: boolean;
  /** Mirrors top and bottom about the middle of the cell. */
  flipY?: boolean;
}

/** One convex piece of a `TileMap`, in world pixels. The `Rect` is its bounding box. */
export interface TileShape extends Rect {
  /** How it meets a body. */
  kind: TileKind;
  /** The class it was given, or `""`. */
  class: string;
  /** The properties it was given, or an empty object. */
  properties: Readonly<Record<string, unknown>>;
  /** Its corners, clockwise on screen: four, three for a triangle, two for a segment. */
  points: Point[];
  /** The cell it belongs to, or `null` if it lies off the grid. */
  cell: { column: number; row: number } | null;
}

/** What was hit: a `TileShape` of a `TileMap`, or the very rectangle that `setTiles` was given. */
export type Tile = Rect & Partial<TileShape>;

/** A tile that a body ran into or rests against. */
export interface TileHit {
  /** The tile. */
  tile: Tile;
  /** The face of the tile that was touched: `"top"` for a floor, `"left"` for a wall on the right. */
  side: CollisionSide;
}

/** Where a ray met a tile. */
export interface TileRayHit {
  /** The point, in world pixels. */
  point: Point;
  /** The tile. */
  tile: Tile;
  /** The unit vector out of the face; straight back along the ray if it started inside. */
  normal: Point;
  /** Pixels from the ray's start. */
  distance: number;
}
