/**
 * The obstacles of a world, and exact queries on them.
 *
 * ```ts
 * import { CollisionDetector, SpatialHashGrid } from "@sidle/physics/grid";
 * import { CircleHitbox } from "@sidle/physics/hitboxes";
 *
 * const grid = new SpatialHashGrid();
 * const hitbox = new CircleHitbox({ center: { x: 5, y: 0, z: 0 }, radius: 1 });
 * grid.addObstacle({ id: "pillar", type: "static", hitbox });
 *
 * const hit = new CollisionDetector(grid).raycast({ x: 0, y: 1, z: 0 }, { x: 10, y: 1, z: 0 });
 * console.log(hit.obstacle?.id, hit.distance); // pillar 4
 * ```
 *
 * @module
 */

export { CollisionDetector } from "./collision_detector.ts";
export { SpatialHashGrid } from "./spatial_hash_grid.ts";
export type {
  CastResult,
  CollisionResult,
  GridCell,
  GridConfig,
  Obstacle,
  ObstacleFilter,
  QueryOptions,
  WorldBounds,
} from "./types.ts";
