/**
 * Paths that a character can walk: exactly shortest on one level, and over stairs, ramps and cost
 * areas too.
 *
 * ```ts
 * import { CollisionDetector, SpatialHashGrid } from "@sidle/physics/grid";
 * import { CircleHitbox } from "@sidle/physics/hitboxes";
 * import { PathfindingAdapter } from "@sidle/physics/pathfinding";
 *
 * const grid = new SpatialHashGrid();
 * const hitbox = new CircleHitbox({ center: { x: 5, y: 0, z: 0 }, radius: 1 });
 * grid.addObstacle({ id: "pillar", type: "static", hitbox });
 *
 * const paths = new PathfindingAdapter(grid, new CollisionDetector(grid));
 * const { status, length } = paths.planPath({ x: 0, y: 0, z: 0 }, { x: 10, y: 0, z: 0 });
 * console.log(status, length.toFixed(2)); // found 10.46
 * ```
 *
 * @module
 */

export { PathfindingAdapter } from "./adapter.ts";
export type {
  NearestWalkableOptions,
  PathAction,
  PathLink,
  PathNode,
  PathOptions,
  PathResult,
  PathSearch,
  RandomWalkableOptions,
} from "./types.ts";
