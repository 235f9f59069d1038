/**
 * Exact movement through tile levels.
 *
 * @module
 */

export { checkAabbCollision, getCollisionSide } from "./rect.ts";
export type { CollisionSide, Point, Rect } from "./rect.ts";
export type {
  Tile,
  TileDefinition,
  TileGeometry,
  TileKind,
  TileOptions,
  TileShape,
} from "./tile.ts";
export { TileMap } from "./tile_map.ts";
export type { TileMapOptions, TileTextOptions } from "./tile_map.ts";
