import { checkPoint3 } from "../core/check.ts";
import type { Vector3 } from "../core/three.ts";
import { checkSize } from "./box.ts";
import { Piece, rectangle } from "./kernel/piece.ts";
import { checkConfig, closestOnPrism, geometryOf, HitboxShape, seal } from "./shape.ts";
import type { Point3 } from "./types.ts";

/** Options of {@linkcode RampHitbox}. */
export interface RampHitboxConfig {
  /** The centre of the box round the wedge. */
  center: Point3;
  /** Run, rise and width of the slope, in metres. */
  size: readonly [run: number, rise: number, width: number];
  /**
   * About Y, in radians. At 0 the ramp rises toward +x.
   * @default {0}
   */
  rotation?: number;
}

/** The wedge in a box that rises toward its own +x. */
export class RampHitbox extends HitboxShape {
  /** Which kind this is. */
  readonly type: "ramp" = "ramp";
  /** Run, rise and width of the slope, in metres. */
  readonly size: readonly [run: number, rise: number, width: number];

  /** Creates the hitbox from a copy of the options. */
  constructor(config: RampHitboxConfig) {
    const action = "create RampHitbox";
    const { center, size, rotation } = checkConfig(action, config, ["center", "size", "rotation"]);
    super(action, center, rotation);
    this.size = checkSize(action, size);
    const wedge = rectangle(size[0] / 2, size[2] / 2, size[1] / 2);
    wedge.slope = size[1] / size[0];
    seal(this, [wedge]);
  }

  /** The nearest point on the surface, also from inside. */
  override getClosestPoint(point: Point3): Vector3 {
    const action = "find the closest point";
    const { x, y, z, sin, cos } = geometryOf(action, "this", this).pose;
    const toX = checkPoint3(action, "point", point).x - x, toZ = point.z - z;
    // Laid on its side, a wedge is a prism on a triangle.
    const [run, rise, width] = this.size.map((side) => side / 2);
    const lying = new Piece([-run, -rise, run, -rise, run, rise], 0, width);
    const local = { x: toX * cos - toZ * sin, y: toX * sin + toZ * cos, z: point.y - y };
    const near = closestOnPrism(lying, local);
    return near.set(x + near.x * cos + near.y * sin, y + near.z, z + near.y * cos - near.x * sin);
  }
}
