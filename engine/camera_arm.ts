import { checkNonNegative, checkPoint3, checkType } from "../core/check.ts";
import { Vector3 } from "../core/three.ts";
import type { CollisionDetector } from "../grid/collision_detector.ts";
import type { CastResult, ObstacleFilter, QueryOptions } from "../grid/types.ts";
import type { Point3 } from "../hitboxes/types.ts";

/** Options of the camera arm. */
export interface CameraArmOptions extends ObstacleFilter {
  /**
   * Room kept round the camera, in metres. Less than the near plane needs shows the inside of
   * walls; too much pulls the camera in at every door.
   * @default {0.2}
   */
  radius?: number;
  /** A vector to write into, so that nothing is allocated. It may be `wanted` itself. */
  out?: Vector3;
}

/** A head that is itself too near a solid tries again with half the radius, this many times. */
const MAX_SHRINKS = 4;

/** Keeps a follow camera out of walls and above the floor. */
export class CameraArm {
  readonly #cast: QueryOptions<CastResult> = { radius: 0, mask: -1, ignore: undefined };
  readonly #end = new Vector3();
  readonly detector: CollisionDetector;
  readonly groundY: number;

  constructor(detector: CollisionDetector, groundY: number) {
    this.detector = detector;
    this.groundY = groundY;
  }

  extend(head: Point3, wanted: Point3, options: CameraArmOptions): Vector3 {
    const action = "place the camera", cast = this.#cast;
    const { radius = 0.2 } = checkType(action, "options", options, "object");
    checkPoint3(action, "head", head);
    const end = this.#end.copy(checkPoint3(action, "wanted", wanted));
    const lowest = Math.min(head.y, this.groundY + checkNonNegative(action, "radius", radius));
    if (end.y < lowest) end.lerp(head, (lowest - end.y) / (head.y - end.y));

    cast.mask = options.mask;
    cast.ignore = options.ignore;
    cast.radius = radius;
    for (let shrinks = 0;; shrinks++, cast.radius /= 2) {
      const hit = cast.out = this.detector.raycast(head, end, cast);
      if (hit.penetration > 0 && shrinks < MAX_SHRINKS) continue;
      return (options.out ?? new Vector3()).copy(hit.point);
    }
  }
}
