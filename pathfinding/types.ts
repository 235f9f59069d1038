import type { Vector3 } from "../core/three.ts";
import type { ProfileChoice } from "../grid/walking/profiles.ts";
import type { PathAction, PathLink } from "../grid/links.ts";
import type { ObstacleFilter } from "../grid/types.ts";
import type { Point3 } from "../hitboxes/types.ts";

export type { PathAction, PathLink };

/** Who walks a path, and where it may end. */
export interface PathOptions extends ObstacleFilter {
  /**
   * The character's radius in metres, in place of the profile's. At 0 a path may touch a solid, but
   * never passes between two that touch.
   * @default {0.5}
   */
  radius?: number;
  /**
   * Gives the radius, height, `stepHeight` and `maxSlope`.
   * @default {"default"}
   */
  profile?: ProfileChoice;
  /**
   * Stop this near the goal, in metres. For an obstacle it is measured from the character's
   * `position` to the surface, and is by default the `interactionDistance`, or else just touching.
   * @default {0}
   */
  within?: number;
  /**
   * Go as near as possible to a goal that cannot be reached.
   * @default {false}
   */
  partial?: boolean;
  /**
   * The furthest that the path may fall, in metres, off an edge or in a jump.
   * @default {the profile's stepHeight}
   */
  maxDrop?: number;
  /**
   * Jump gaps and onto ledges, wherever the profile's own jump does it with a margin.
   * @default {false}
   */
  jump?: boolean;
  /**
   * Use ladders, which are triggers with `climbable: true`.
   * @default {false}
   */
  climb?: boolean;
  /**
   * Take off for jumps at the profile's `runSpeed`, and not at its `walkSpeed`.
   * @default {false}
   */
  sprint?: boolean;
}

/** Who is to stand at the point that `getNearestWalkable` looks for, and how far it looks. */
export interface NearestWalkableOptions extends PathOptions {
  /**
   * The furthest from the given point, in metres.
   * @default {5}
   */
  maxDistance?: number;
}

/** Where `getRandomWalkable` picks a point, and who is to get there by which means. */
export interface RandomWalkableOptions extends PathOptions {
  /** The point must be reachable from here. */
  from: Point3;
  /**
   * The furthest from `from`, in metres and in a straight line.
   * @default {far enough to cover every obstacle, and at least 10}
   */
  maxDistance?: number;
  /**
   * Gives numbers from 0 up to 1. Pass a seeded one for replays.
   * @default {Math.random}
   */
  random?: () => number;
}

/** The outcome of a search. */
export interface PathResult {
  /**
   * `"nearest"` is a path that ends as near as it can to a goal that is inside a solid or, with
   * `partial`, out of reach.
   */
  status: "found" | "nearest" | "unreachable";
  /** The character's `position` at each waypoint, without the start. Empty only if unreachable. */
  points: Vector3[];
  /** From the start through `points`, in metres. */
  length: number;
  /** The legs that are not walked, in order. Absent if there are none. */
  actions?: PathAction[];
}

/** A place that a search has reached. Among upright hitboxes it runs from the goal to the start. */
export interface PathNode {
  /** The character's `position` there. */
  readonly position: Vector3;
  /** The price of the way so far. */
  readonly g: number;
  /** The estimate of the rest. */
  readonly h: number;
  /** The sum of `g` and `h`. */
  readonly f: number;
  /** The node that it was reached from. */
  readonly parent: PathNode | null;
}

/** A search that works a little at a time. To give it up, drop it. */
export interface PathSearch {
  /** `"searching"` until there is a `result`. */
  readonly status: "searching" | PathResult["status"];
  /** The outcome, or `null` while it is searching. */
  readonly result: PathResult | null;
  /**
   * Does about `budget` units of work, and returns `status`. A unit is roughly one node. The
   * default of 150 fits well within a frame; 0 does nothing, and `Infinity` finishes.
   */
  step(budget?: number): PathSearch["status"];
  /** A copy of the nodes of the planner that ran last, for a debug view. */
  getNodes(): PathNode[];
}
