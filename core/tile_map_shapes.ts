import { checkPositive, refuse } from "./check.ts";

/** What is read of a level, in pixels with Y down. The platformer's `TileMap` is one. */
export interface TileMapShapes {
  /** Left edge of column 0. */
  readonly x: number;
  /** Top edge of row 0. */
  readonly y: number;
  /** Width of a cell. */
  readonly tileWidth: number;
  /** Height of a cell. */
  readonly tileHeight: number;
  /**
   * The convex pieces whose bounds touch `area`, or all of them. Those of the kind `"solid"` are
   * walls. One with two points is a line.
   */
  shapes(
    area?: { x: number; y: number; width: number; height: number },
  ): readonly { kind: string; points: readonly { x: number; y: number }[] }[];
}

/** Checks a map, and returns the pixels in a unit: those given, or else the width of a tile. */
export function checkTileMap(action: string, map: TileMapShapes, pixelsPerUnit?: number): number {
  if (typeof map?.shapes !== "function") {
    refuse(action, "map", "a TileMap, such as a loaded level's `map`", map, "TileMap");
  }
  checkPositive(action, "map.tileWidth", map.tileWidth);
  checkPositive(action, "map.tileHeight", map.tileHeight);
  if (pixelsPerUnit === undefined) return map.tileWidth;
  return checkPositive(action, "pixelsPerUnit", pixelsPerUnit);
}
