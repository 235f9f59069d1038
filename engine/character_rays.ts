import type { CharacterController } from "../controller/character_controller.ts";
import { castAtCharacters } from "../controller/ray.ts";
import type { Characters } from "../controller/registry.ts";
import { checkPoint3, checkType } from "../core/check.ts";
import { warnOfKeys } from "../core/options.ts";
import type { CollisionDetector } from "../grid/collision_detector.ts";
import type { CastResult, QueryOptions } from "../grid/types.ts";
import { Probe } from "../hitboxes/kernel/probe.ts";
import { aimProbe } from "../hitboxes/shape.ts";
import type { Point3 } from "../hitboxes/types.ts";

/** The outcome of an engine's cast. */
export interface RayResult extends CastResult {
  /** With the option `characters`: the one that was hit, or `null`. Then `obstacle` is `null`. */
  character?: CharacterController | null;
}

/** Options of an engine's cast. */
export interface RayOptions<Result = RayResult> extends QueryOptions<Result> {
  /**
   * Whether characters are hit too, solid or not. One that the cast starts in is not, so that it can
   * shoot.
   * @default {false}
   */
  characters?: boolean;
}

const KEYS = ["radius", "mask", "ignore", "triggers", "out", "characters"];

/** Casts at the obstacles and the characters of a world. */
export class CharacterRays {
  readonly #detector: CollisionDetector;
  readonly #characters: Characters;
  readonly #probe = new Probe();
  /** The options that the detector knows. */
  readonly #options: QueryOptions<CastResult> = {};

  constructor(detector: CollisionDetector, characters: Characters) {
    this.#detector = detector;
    this.#characters = characters;
  }

  cast(from: Point3, to: Point3, options: RayOptions): RayResult {
    const { radius = 0, characters = false } = warnOfKeys("cast", "options", options, KEYS);
    const known = this.#options, probe = this.#probe;
    checkType("cast", "characters", characters, "boolean");
    // `from` may be the point of `out`, which the detector overwrites.
    probe.radius = radius;
    aimProbe(probe, checkPoint3("cast", "from", from));
    const { x, y, z } = from;
    const dx = probe.dx = checkPoint3("cast", "to", to).x - x;
    const dy = probe.dy = to.y - y, dz = probe.dz = to.z - z;
    known.radius = radius;
    known.mask = options.mask;
    known.ignore = options.ignore;
    known.triggers = options.triggers;
    known.out = options.out;
    const result: RayResult = this.#detector.raycast(from, to, known);

    const span = Math.sqrt(dx * dx + dy * dy + dz * dz);
    const limit = result.collided ? result.distance / span : 1;
    const hit = characters && span > 0 ? castAtCharacters(this.#characters, probe, limit) : null;
    result.character = hit && hit.controller;
    if (!hit) return result;
    result.collided = true;
    result.obstacle = null;
    result.penetration = 0;
    result.distance = probe.enter * span;
    result.point.set(x + dx * probe.enter, y + dy * probe.enter, z + dz * probe.enter);
    result.normal.set(probe.nx, probe.ny, probe.nz);
    return result;
  }
}
