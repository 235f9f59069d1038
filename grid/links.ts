// The legs of a path that are not walked. The planners give them, and trips perform them.

import type { Point3 } from "../hitboxes/types.ts";

/** A way of your own between two places, such as a teleporter, a lift or a zip line. */
export interface PathLink {
  /** A link with the same id is replaced. */
  readonly id: string;
  /** Where it starts, at floor or at body height. It is unused while there is no floor there. */
  readonly from: Point3;
  /** Where it ends, likewise. */
  readonly to: Point3;
  /** `"teleport"`, which a trip performs by itself, or a name of your own for its `onLink`. */
  readonly kind: string;
  /**
   * Its price, in metres of walking.
   * @default {its length}
   */
  readonly cost?: number;
  /**
   * Whether it also leads from `to` to `from`.
   * @default {false}
   */
  readonly twoWay?: boolean;
}

/** A leg of a path that is not walked. */
export interface PathAction {
  /** The waypoint at which the leg ends. It starts at the one before. */
  readonly index: number;
  /** `"drop"`, `"jump"`, `"climb"`, or the kind of the link. */
  readonly kind: string;
  /** The link, if it is one. Its ends are swapped where a two-way link is taken backward. */
  readonly link?: PathLink;
}
