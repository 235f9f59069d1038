import {
  checkFinite,
  checkKeys,
  checkNonNegative,
  checkPoint2,
  checkPositive,
} from "../../core/check.ts";
import type { Entity } from "../kernel/entity.ts";
import { bitsField } from "../kernel/field.ts";
import type { Registry } from "../kernel/registry.ts";
import { RadiusSearch, type Reached } from "../space/radius_search.ts";
import type { Point2 } from "../transform/transform.ts";
import { push } from "./push.ts";
import { Vitals } from "./vitals.ts";

/** What an explosion does. Both effects fall evenly from the centre to nothing at the radius. */
export interface ExplosionOptions {
  /** How far it reaches, measured to the nearest point of each entity. */
  radius: number;
  /**
   * The push at the centre, in kilogram units a second. Below 0 it pulls.
   * @default {0}
   */
  impulse?: number;
  /**
   * The health taken at the centre.
   * @default {0}
   */
  damage?: number;
  /**
   * The categories of the bodies that give cover.
   * @default {0}
   */
  blockedBy?: number;
  /** Is named by the `hit` and `death` events. It gives no cover, and is hurt like any other. */
  source?: Entity | null;
}

const OPTIONS = ["radius", "impulse", "damage", "blockedBy", "source"];

/** Carries out {@linkcode Scene.explode}. */
export function explode(registry: Registry, at: Point2, options: ExplosionOptions): Entity[] {
  const action = "explode",
    reach = registry.part(RadiusSearch),
    { x, y } = checkPoint2(action, "at", at);
  checkKeys(action, "options", options, OPTIONS);
  const { radius, impulse = 0, damage = 0, blockedBy = 0, source = null } = options;
  checkPositive(action, "radius", radius);
  checkFinite(action, "impulse", impulse);
  checkNonNegative(action, "damage", damage);
  bitsField(0).check(action, "blockedBy", blockedBy);
  if (source !== null) registry.checkEntity(action, "source", source);

  Object.assign(reach.circle, { x, y, radius });
  const nearest = new Map<Entity, Reached>();
  for (let i = 0, count = reach.find(); i < count; i++) {
    const reached = reach.found[i], { entity, distance } = reached;
    if (!(distance < (nearest.get(entity)?.distance ?? radius))) continue;
    if (!reach.isCovered(reached, blockedBy, source)) nearest.set(entity, reached);
  }
  registry.outbox.hold();
  registry.depth++;
  for (const { entity, distance, normalX, normalY } of nearest.values()) {
    const strength = 1 - distance / radius, outward = -impulse * strength;
    if (impulse !== 0) push(entity, outward * normalX, outward * normalY);
    registry.part(Vitals).hurt(entity, damage * strength, source, false);
  }
  registry.depth--;
  registry.outbox.release();
  registry.rethrow();
  return [...nearest.keys()];
}
