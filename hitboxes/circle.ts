import { checkPositive } from "../core/check.ts";
import { Piece } from "./kernel/piece.ts";
import { checkConfig, HitboxShape, seal } from "./shape.ts";
import type { Point3 } from "./types.ts";

/** Options of {@linkcode CircleHitbox}. */
export interface CircleHitboxConfig {
  /** The centre; its `y` is mid-height. */
  center: Point3;
  /** In metres. */
  radius: number;
  /** In metres. Without it the circle is endless upward and downward. */
  height?: number;
}

/** An upright cylinder: a pillar, a tree trunk. */
export class CircleHitbox extends HitboxShape {
  /** Which kind this is. */
  readonly type: "circle" = "circle";
  /** In metres. */
  readonly radius: number;
  /** In metres; `undefined` when endless. */
  readonly height: number | undefined;

  /** Creates the hitbox from a copy of the options. */
  constructor(config: CircleHitboxConfig) {
    const action = "create CircleHitbox";
    const { center, radius, height } = checkConfig(action, config, ["center", "radius", "height"]);
    super(action, center);
    this.radius = checkPositive(action, "radius", radius);
    this.height = height === undefined ? height : checkPositive(action, "height", height);
    seal(this, [new Piece([0, 0], radius, (height ?? Infinity) / 2)]);
  }
}
