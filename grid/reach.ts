import { clamp } from "../core/math.ts";
import { Vector3 } from "../core/three.ts";
import { Probe } from "../hitboxes/kernel/probe.ts";
import type { Point3 } from "../hitboxes/types.ts";
import type { Body, Part } from "./body.ts";
import type { CollisionDetector } from "./collision_detector.ts";
import type { ObstacleFilter } from "./types.ts";

/** A thing on a table is looked at from this far above its underside, in metres. */
const ABOVE_TABLE = 0.05;

const NO_FILTER: ObstacleFilter = {};

/** Whether a thing can be used from a point: near enough to its surface, and not through a wall. */
export class Reach {
  /** Results: the nearest point of the thing that is in sight, and its distance. */
  readonly point: Vector3 = new Vector3();
  distance = 0;

  readonly #detector: CollisionDetector;
  readonly #probe = new Probe();
  readonly #nearest = new Vector3();
  readonly #eye = new Vector3();
  readonly #sight = { mask: -1, ignore: [""] };

  constructor(detector: CollisionDetector) {
    this.#detector = detector;
  }

  /** Whether any of `bodies`, which are one thing, is in sight within `within` metres of `from`. */
  canReach(
    bodies: readonly Body[],
    from: Point3,
    within: number,
    filter: ObstacleFilter = NO_FILTER,
  ): boolean {
    this.distance = Infinity;
    for (let i = 0; i < bodies.length; i++) {
      const parts = bodies[i].parts;
      for (let j = 0; j < parts.length; j++) {
        const distance = this.#findNearest(parts[j], from).distanceTo(from);
        if (distance > within || distance >= this.distance) continue;
        if (!this.#sees(parts[j], from, filter)) continue;
        this.distance = distance;
        this.point.copy(this.#nearest);
      }
    }
    return this.distance < Infinity;
  }

  /** The point of a part that is nearest to `from`, which is `from` itself inside it. */
  #findNearest(part: Part, from: Point3): Vector3 {
    const probe = this.#probe, nearest = this.#nearest;
    if (part.mesh) return part.mesh.closest(part, from, nearest);
    probe.x = from.x;
    probe.z = from.z;
    if (part.slope > 0) {
      probe.bottom = probe.top = from.y;
      const { hitbox } = part.owner.obstacle;
      return nearest.copy(probe.overlaps(part) ? from : hitbox.getClosestPoint(from));
    }
    probe.measure(part);
    const outside = Math.max(0, probe.distance);
    nearest.x = from.x - probe.nx * outside;
    nearest.y = clamp(from.y, part.bottom, part.top);
    nearest.z = from.z - probe.nz * outside;
    return nearest;
  }

  #sees(part: Part, from: Point3, { mask = -1, ignore }: ObstacleFilter): boolean {
    const detector = this.#detector, sight = this.#sight, nearest = this.#nearest;
    sight.mask = mask;
    sight.ignore[0] = part.owner.thing;
    if (ignore || sight.ignore.length > 1) sight.ignore = [part.owner.thing, ...ignore ?? []];
    if (detector.hasLineOfSight(from, nearest, sight)) return true;
    if (part.bottom <= from.y) return false;
    // From knee height a table hides what stands on it, so look again from the thing's own level.
    const eye = this.#eye.copy(from);
    eye.y = nearest.y = Math.min(part.bottom + ABOVE_TABLE, part.top);
    return detector.hasLineOfSight(from, eye, sight) &&
      detector.hasLineOfSight(eye, nearest, sight);
  }
}
