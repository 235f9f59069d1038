import { checkPositive } from "../core/check.ts";
import { Piece } from "./kernel/piece.ts";
import { checkConfig, HitboxShape, seal } from "./shape.ts";
import type { Point3 } from "./types.ts";

/** Options of {@linkcode CapsuleHitbox}. */
export interface CapsuleHitboxConfig {
  /** The centre; its `y` is mid-height. */
  center: Point3;
  /** In metres. */
  radius: number;
  /** In metres, caps included. */
  height: number;
  /**
   * About Y, in radians. Riders of a dynamic capsule turn with it.
   * @default {0}
   */
  rotation?: number;
}

/** An upright capsule. It acts as its cylinder in every query. */
export class CapsuleHitbox extends HitboxShape {
  /** Which kind this is. */
  readonly type: "capsule" = "capsule";
  /** In metres. */
  readonly radius: number;
  /** In metres, caps included. */
  readonly height: number;
  /** Half of `height`. */
  readonly halfHeight: number;

  /** Creates the hitbox from a copy of the options. */
  constructor(config: CapsuleHitboxConfig) {
    const action = "create CapsuleHitbox";
    const { center, radius, height, rotation } = checkConfig(action, config, [
      "center",
      "radius",
      "height",
      "rotation",
    ]);
    super(action, center, rotation);
    this.radius = checkPositive(action, "radius", radius);
    this.height = checkPositive(action, "height", height);
    this.halfHeight = height / 2;
    seal(this, [new Piece([0, 0], radius, height / 2)]);
  }
}
