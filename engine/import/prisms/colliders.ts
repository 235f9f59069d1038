// Chooses the hitboxes for some triangles, as `userData.collider` asks.

import { splitConvex } from "../../../core/polygon.ts";
import { length } from "../../../core/math.ts";
import type { HitboxShape } from "../../../hitboxes/shape.ts";
import type { Collider } from "../settings.ts";
import { asTrigger, hullOf, wrapperOf } from "../upright/colliders.ts";
import { covers, traceTop } from "../upright/concave.ts";
import { rectangleAlong } from "../upright/outline.ts";
import { boxOn, type Prism, prismOn, rampOn, simplestHitbox } from "../upright/shapes.ts";
import { span, UP } from "../upright/triangles.ts";
import { decompose } from "./decompose.ts";
import { Fit } from "./fit.ts";
import { findIslands, type Island } from "./islands.ts";

export interface Fitting {
  hitboxes: HitboxShape[];
  /** Whether each of them stands for a whole shape, and is not one part of it. */
  isWhole: boolean;
}

/** A ramp, on a box unless the base is within the tolerance of nothing. */
function wedgeOf({ outline, bottom, top, slope }: Prism, tolerance: number): HitboxShape[] {
  const { normal: [x, , z], low } = slope!, lean = length(x, z);
  const rectangle = rectangleAlong(outline, -x / lean, -z / lean);
  const ramp = rampOn(rectangle, { bottom: low, top });
  return low - bottom <= tolerance ? [ramp] : [ramp, boxOn(rectangle, { bottom, top: low })];
}

function hitboxesOf(solid: Prism, fit: Fit): HitboxShape[] {
  return solid.slope ? wedgeOf(solid, fit.tolerance) : [simplestHitbox(solid, fit)];
}

/** The one concave prism that fits the mesh and leaves none of it out, if there is one. */
function concavePrism(fit: Fit): HitboxShape | undefined {
  const { surface: { triangles }, tolerance } = fit, outline = traceTop(triangles, tolerance / 20);
  if (!outline) return undefined;
  const [bottom, top] = span(triangles, UP);
  const fits = splitConvex(outline).every((part) => fit.accepts({ outline: part, bottom, top }));
  return fits && covers(outline, triangles, tolerance)
    ? prismOn(outline, { bottom, top })
    : undefined;
}

/** The one flat-topped hitbox, convex or not, that fits a whole mesh, if there is one. */
function wholeHitbox(hull: Prism, fit: Fit): HitboxShape | undefined {
  return fit.accepts(hull) ? simplestHitbox(hull, fit) : concavePrism(fit);
}

/** One hitbox for an island, so that a character enters it once. */
function triggerRound(island: Island, tolerance: number): HitboxShape {
  const hull = hullOf(island.triangles, tolerance);
  const hitbox = wholeHitbox(hull, new Fit([island], tolerance)) ?? prismOn(hull.outline, hull);
  return asTrigger(hitbox, hull);
}

function fitSolids(islands: Island[], hull: Prism, fit: Fit, most: number): Fitting | undefined {
  const whole = wholeHitbox(hull, fit);
  if (whole) return { hitboxes: [whole], isWhole: true };
  fit.keepTreads();
  const hitboxes = decompose(islands, fit, most)?.flatMap((solid) => hitboxesOf(solid, fit));
  return hitboxes && { hitboxes, isWhole: hitboxes.length === 1 };
}

/** The hitboxes for some triangles. It gives up, with `undefined`, once `most` cannot be enough. */
export function fitHitboxes(
  triangles: readonly number[],
  collider: Collider,
  tolerance: number,
  most: number,
): Fitting | undefined {
  if (collider === "trigger") {
    const islands = findIslands(triangles);
    if (islands.length > most) return undefined;
    return { hitboxes: islands.map((island) => triggerRound(island, tolerance)), isWhole: true };
  }

  const hull = hullOf(triangles, tolerance), wrapper = wrapperOf(hull, collider);
  if (wrapper) return { hitboxes: [wrapper], isWhole: true };

  const islands = findIslands(triangles);
  return fitSolids(islands, hull, new Fit(islands, tolerance, collider === "hollow"), most);
}
