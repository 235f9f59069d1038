/**
 * Exact movement through tile levels, and jumps that feel right, for any renderer. Distances are
 * pixels with Y down, speeds are pixels per tick (1/60 s), and times are seconds.
 *
 * `PlatformerWorld` and `PlatformerController` are the whole game layer. `PhysicsBody` and
 * `CollisionManager` are the bare mover under it, for a game with rules of its own.
 *
 * ```ts
 * import { PlatformerController, PlatformerWorld, TileMap } from "@sidle/physics/platformer";
 *
 * const world = new PlatformerWorld(TileMap.fromText([
 *   "........#",
 *   "..../####",
 *   "#########",
 * ]));
 * const hero = world.addActor({ x: 0, y: 0, width: 12, height: 14 });
 * const controller = new PlatformerController(hero, { jumpHeight: 48, timeToApex: 0.35 });
 *
 * for (let frame = 0; frame < 120; frame++) {
 *   controller.setInput({ right: true });
 *   world.update(1 / 60);
 * }
 * console.log(hero.x, hero.y, hero.body.onWallRight); // 116 2 true
 * ```
 *
 * @module
 */

export type { PlatformerInput } from "./character/input.ts";
export { CollisionManager } from "./move/collision_manager.ts";
export type { SlopeOptions } from "./move/collision_manager.ts";
export { PlatformerController } from "./character/controller.ts";
export type { PlatformerControllerEvents, PlatformerState } from "./character/controller.ts";
export type { PlatformerMove, PlatformerMoveContext } from "./character/moves.ts";
export type { PlatformerControllerOptions } from "./character/options.ts";
export { PhysicsBody } from "./move/physics_body.ts";
export type { PhysicsBodyOptions } from "./move/physics_body.ts";
export { checkAabbCollision, getCollisionSide } from "./rect.ts";
export type { CollisionSide, Point, Rect } from "./rect.ts";
export { restorePlatformer, snapshotPlatformer } from "./snapshots/snapshot.ts";
export type { Snapshot, SnapshotOptions, StoredBytes } from "../core/stored/mod.ts";
export type {
  Tile,
  TileDefinition,
  TileGeometry,
  TileHit,
  TileKind,
  TileOptions,
  TileRayHit,
  TileShape,
} from "./tile.ts";
export { TileMap } from "./map/tile_map.ts";
export type { TileMapOptions, TileTextOptions } from "./map/tile_map.ts";
export { PlatformerWorld } from "./world/world.ts";
export type {
  MovingSolid,
  PlatformerActor,
  PlatformerActorOptions,
  PlatformerCastFilter,
  PlatformerCastHit,
  PlatformerFilter,
  PlatformerItem,
  PlatformerLabel,
  PlatformerProjectile,
  PlatformerProjectileOptions,
  PlatformerWorldEvents,
  PlatformerZone,
  PlatformerZoneOptions,
} from "./world/types.ts";
