import { refuse } from "../core/check.ts";
import type { Vector3 } from "../core/three.ts";
import type { CollisionDetector } from "../grid/collision_detector.ts";
import { type SpatialHashGrid, worldOf } from "../grid/spatial_hash_grid.ts";
import type { Point3 } from "../hitboxes/types.ts";
import { Planner, planners } from "./planner.ts";
import type { PathOptions, PathResult, PathSearch } from "./types.ts";

/** Plans paths that a character can walk through the obstacles of a grid. */
export class PathfindingAdapter {
  readonly #planner: Planner;

  /** Creates a planner that follows every change of `grid`. */
  constructor(grid: SpatialHashGrid, detector: CollisionDetector) {
    const action = "create PathfindingAdapter", world = worldOf(action, grid);
    if (detector?.grid !== grid) {
      refuse(action, "detector", "a CollisionDetector of the same grid", detector, "detector");
    }
    planners.set(this, this.#planner = new Planner(world, detector));
  }

  /**
   * The waypoints to walk, without the start; none if there is no route. A goal inside a solid
   * becomes the nearest reachable point within 5 m. Endpoints may be at floor or at body height.
   */
  findPath(from: Point3, to: Point3, radius: number = 0.5): Vector3[] {
    return this.planPath(from, to, { radius }).points;
  }

  /**
   * As `findPath`, with options and a status. `to` may also name an obstacle or a group: the path
   * then ends `within` reach of its surface, where it is in sight.
   */
  planPath(from: Point3, to: Point3 | string, options?: PathOptions): PathResult {
    const search = this.startSearch(from, to, options);
    search.step(Infinity);
    return search.result!;
  }

  /** As `planPath`, but the work is done by calls of `step`. The world may change between them. */
  startSearch(from: Point3, to: Point3 | string, options: PathOptions = {}): PathSearch {
    return this.#planner.startSearch(from, to, options);
  }

  /**
   * Learns the floor for a radius, or for the character that the options describe. Without this,
   * each query learns the parts that it needs.
   */
  prepare(radius: number | PathOptions = 0.5): void {
    this.#planner.startPreparing(radius).step(Infinity);
  }
}
