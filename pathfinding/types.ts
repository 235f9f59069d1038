import type { Vector3 } from "../core/three.ts";
import type { ProfileChoice } from "../grid/walking/profiles.ts";
import type { ObstacleFilter } from "../grid/types.ts";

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
}

/** A place that a search has reached. Searches run from the goal back to the start. */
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
