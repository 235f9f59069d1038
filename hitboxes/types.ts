import type { Vector3 } from "../core/three.ts";

/** Any object with `x`, `y` and `z`, in metres. */
export interface Point3 {
  /** Toward the right. */
  readonly x: number;
  /** Upward. */
  readonly y: number;
  /** Toward the viewer. */
  readonly z: number;
}

/** Any object with `x` and `z`: a point or a direction on the floor plan. */
export interface PointXZ {
  /** Toward the right. */
  readonly x: number;
  /** Toward the viewer. */
  readonly z: number;
}

/** An axis-aligned box. */
export interface Bounds {
  /** The lowest corner. */
  min: Vector3;
  /** The highest corner. */
  max: Vector3;
}

/** The outcome of an overlap test. Shapes that only touch do not collide. */
export interface HitboxCollision {
  /** Whether the shapes overlap. */
  collided: boolean;
  /** The unit direction out of the solid, or zero without a collision. */
  normal: Vector3;
  /** How far to move along `normal` to clear the solid, in metres. */
  penetration: number;
}

/** The kinds of hitbox. */
export const HitboxType = {
  CIRCLE: "circle",
  BOX: "box",
  CAPSULE: "capsule",
  POLYGON: "polygon",
  RAMP: "ramp",
  MESH: "mesh",
  HEIGHTFIELD: "heightfield",
} as const;

/** The kinds of hitbox. */
export type HitboxType = typeof HitboxType[keyof typeof HitboxType];
