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
export { CollisionManager } from "./collision_manager.ts";
export type { SlopeOptions } from "./collision_manager.ts";
export { PhysicsBody } from "./physics_body.ts";
export type { PhysicsBodyOptions } from "./physics_body.ts";
export type { TileHit, TileRayHit } from "./tile.ts";
