import { checkPositive, refuse } from "../core/check.ts";
import { cos, sin } from "../core/math.ts";
import { Quaternion, Vector3 } from "../core/three.ts";
import { rectangle } from "./kernel/piece.ts";
import { checkConfig, HitboxShape, seal } from "./shape.ts";
import type { Point3 } from "./types.ts";

/** Options of {@linkcode BoxHitbox}. */
export interface BoxHitboxConfig {
  /** The centre; its `y` is mid-height. */
  center: Point3;
  /** Width, height and depth, in metres. */
  size: readonly [width: number, height: number, depth: number];
  /**
   * About Y, in radians.
   * @default {0}
   */
  rotation?: number;
}

/** A checked, frozen copy of `size`. */
export function checkSize(action: string, size: BoxHitboxConfig["size"]): BoxHitboxConfig["size"] {
  if (size?.length !== 3) refuse(action, "size", "[width, height, depth]", size, "array");
  const side = (i: number): number => checkPositive(action, `size[${i}]`, size[i]);
  return Object.freeze([side(0), side(1), side(2)] as const);
}

/** A box, turned about Y: a wall, a floor slab, a step. */
export class BoxHitbox extends HitboxShape {
  /** Which kind this is. */
  readonly type: "box" = "box";
  /** Width, height and depth, in metres. */
  readonly size: readonly [width: number, height: number, depth: number];

  /** Creates the hitbox from a copy of the options. */
  constructor(config: BoxHitboxConfig) {
    const action = "create BoxHitbox";
    const { center, size, rotation } = checkConfig(action, config, ["center", "size", "rotation"]);
    super(action, center, rotation);
    this.size = checkSize(action, size);
    seal(this, [rectangle(size[0] / 2, size[2] / 2, size[1] / 2)]);
  }

  /** Half of `size`, as a new vector. */
  get halfSize(): Vector3 {
    return new Vector3(...this.size).multiplyScalar(0.5);
  }

  /** `rotation`, as a new quaternion. */
  get quaternion(): Quaternion {
    return new Quaternion(0, sin(this.rotation / 2), 0, cos(this.rotation / 2));
  }

  /** The box's own x, y and z directions, as new vectors. */
  get axes(): [x: Vector3, y: Vector3, z: Vector3] {
    const sine = sin(this.rotation), cosine = cos(this.rotation);
    return [new Vector3(cosine, 0, 0 - sine), new Vector3(0, 1, 0), new Vector3(sine, 0, cosine)];
  }
}
