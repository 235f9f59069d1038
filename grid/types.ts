import type { Vector3 } from "../core/three.ts";
import type { HitboxCollision, HitboxShape } from "../hitboxes/mod.ts";

/** A thing in the world. */
export interface Obstacle {
  /** Unique in its grid. */
  readonly id: string;
  /** Its shape. On an obstacle that a grid returned, this shows the current pose. */
  readonly hitbox: HitboxShape;
  /** A dynamic obstacle carries and shoves characters when it moves. A trigger never blocks. */
  readonly type: "static" | "dynamic" | "trigger";
  /** A label of your own. */
  readonly name?: string;
  /** How near its surface, in metres, a character must be to use it. Without it, it cannot be used. */
  readonly interactionDistance?: number;
  /**
   * Bits. A query or a character sees the obstacle if its `mask` shares one.
   * @default {1}
   */
  readonly layers?: number;
  /**
   * On a trigger: the price of a metre of path through it, at least 1.
   * @default {1}
   */
  readonly cost?: number;
  /** On a dynamic obstacle: its weight in kg, which lets characters push it. */
  readonly mass?: number;
  /** On a solid: it blocks as usual, but a trip that has `onDoor` plans as if it were open. */
  readonly door?: boolean;
  /** On a trigger: it is a ladder. */
  readonly climbable?: boolean;
  /** Your own, kept by reference. */
  readonly data?: unknown;
  /**
   * Obstacles of one group are one thing: its name stands in for an id to remove, move, update,
   * ignore or walk to them. Where a name is both an id and a group, it means the group.
   */
  readonly group?: string;
  /**
   * A second name for its group, or else for its id, which works wherever that does. An id or a
   * group of the same name comes first.
   */
  readonly alias?: string;
}

/** A square on XZ, in metres. */
export interface WorldBounds {
  /** The lowest x and z. */
  readonly min: number;
  /** The highest x and z. */
  readonly max: number;
}

/** Options of a {@linkcode SpatialHashGrid}. */
export interface GridConfig {
  /**
   * Side of a cell, in metres. Smaller cells follow cost areas and narrow stairs more closely, and
   * make those searches slower. Collision does not depend on it.
   * @default {0.5}
   */
  cellSize?: number;
  /** Keeps a path's whole disc inside it and confines walkable cells. It stops nothing else. */
  worldBounds?: WorldBounds;
  /**
   * Height of the endless floor, in metres; `null` for none.
   * @default {0}
   */
  groundY?: number | null;
}

/** A snapshot of one cell. */
export interface GridCell {
  /** Its column. */
  x: number;
  /** Its row. */
  z: number;
  /** The obstacles, triggers too, whose true shape covers part of it, by id. */
  obstacles: Map<string, Obstacle>;
  /** Whether it is in bounds and no solid covers part of it. */
  cachedWalkable: boolean;
  /** The highest `cost` in it: 1 on open floor, infinite when it is not walkable. */
  cachedCost: number;
}

/** Chooses the obstacles that a query, a character or a path sees. */
export interface ObstacleFilter {
  /** Bits; sees the obstacles whose `layers` share one. All by default. */
  mask?: number;
  /** Ids and group names to leave out. */
  ignore?: readonly string[];
}

/** Options of a query. */
export interface QueryOptions<Result = never> extends ObstacleFilter {
  /** Of the probe, in metres: a circle on XZ that reaches as far above and below its centre. */
  radius?: number;
  /**
   * Whether triggers count.
   * @default {false}
   */
  triggers?: boolean;
  /** An earlier result to write into, so that nothing is allocated. */
  out?: Result;
}

/** The outcome of an overlap query. */
export interface CollisionResult extends HitboxCollision {
  /** What was hit, or `null`. */
  obstacle: Obstacle | null;
}

/** The outcome of a cast. Its normal is in 3D, and `penetration` is 0 unless it starts inside. */
export interface CastResult extends CollisionResult {
  /** Where the probe's centre stops: at the first contact, or else at the end. */
  point: Vector3;
  /** From the start to `point`, in metres. */
  distance: number;
}
