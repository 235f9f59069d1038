// The colliders that wrap a mesh in one upright hitbox, and the shapes of triggers.

import type { HitboxShape } from "../../../hitboxes/shape.ts";
import type { Collider } from "../settings.ts";
import { covers, traceTop } from "./concave.ts";
import { circleRound, isNear, smallestRectangle } from "./outline.ts";
import { facesOf, liesOn } from "./recognise.ts";
import {
  boxOn,
  cylinderOn,
  type Options,
  type Prism,
  prismOn,
  prismRound,
  simplestHitbox,
  vary,
} from "./shapes.ts";
import { sampleOf } from "./triangles.ts";

/** Part of the tolerance by which the outline of a whole mesh may fall short of it. */
const OUTLINE_SLOP = 1e-3;

/** Least height of a trigger, in metres, so that a flat one is walked into. */
const TRIGGER_HEIGHT = 0.1;

/** How many of a trigger's triangles decide its shape. */
const TRIGGER_SAMPLE = 2000;

/** The convex prism round a whole mesh. */
export function hullOf(triangles: readonly number[], tolerance: number): Prism {
  return prismRound(triangles, OUTLINE_SLOP * tolerance);
}

/** The hitbox round a hull, if the collider is one that wraps. */
export function wrapperOf(hull: Prism, collider: Collider): HitboxShape | undefined {
  if (collider === "box") return boxOn(smallestRectangle(hull.outline), hull);
  if (collider === "cylinder") return cylinderOn(circleRound(hull.outline), hull);
  return collider === "hull" ? prismOn(hull.outline, hull) : undefined;
}

/** The same hitbox, made tall enough to be a trigger. */
export function asTrigger(hitbox: HitboxShape, { bottom, top }: Prism): HitboxShape {
  const { size }: Options = hitbox, height = Math.max(top - bottom, TRIGGER_HEIGHT);
  const center = { ...hitbox.center, y: bottom + height / 2 };
  return vary(hitbox, { center, height, size: size && [size[0], height, size[2]] });
}

/** Whether every corner of one outline is inside another, or within `reach` of it. */
function isWithin(corners: readonly number[], outline: readonly number[], reach: number): boolean {
  return corners.every((x, at) => at % 2 === 1 || isNear(outline, x, corners[at + 1], reach));
}

/** Whether an outline has a dent deeper than `depth`, so that its hull would not do for it. */
function isDented(outline: readonly number[], hull: Prism, depth: number): boolean {
  const sides = facesOf(hull).slice(2);
  return outline.some((x, at) =>
    at % 2 === 0 &&
    sides.every(({ normal, offset }) =>
      offset - normal[0] * x - normal[2] * outline[at + 1] > depth
    )
  );
}

/** The trigger for a connected mesh: the box, cylinder or prism that it is, or else its hull. */
export function triggerOf(triangles: readonly number[], tolerance: number): HitboxShape {
  const hull = hullOf(triangles, tolerance), sample = sampleOf(triangles, TRIGGER_SAMPLE);
  const isPrismOn = (outline: number[]): boolean =>
    liesOn(sample, facesOf({ ...hull, outline }), tolerance, -Infinity);
  const traced = traceTop(triangles, tolerance / 20);
  if (
    traced && isDented(traced, hull, tolerance) && isPrismOn(traced) &&
    covers(traced, triangles, tolerance)
  ) return asTrigger(prismOn(traced, hull), hull);
  if (!isPrismOn(hull.outline)) return asTrigger(prismOn(hull.outline, hull), hull);
  const accepts = ({ outline }: Prism): boolean => isWithin(outline, hull.outline, tolerance);
  return asTrigger(simplestHitbox(hull, { accepts }), hull);
}
