// Chooses the hitboxes for some triangles, as `userData.collider` asks.

import type { HitboxShape } from "../../../hitboxes/shape.ts";
import { concavePrism } from "./concave.ts";
import { decompose } from "./decompose.ts";
import { Fit } from "./fit.ts";
import { findIslands, type Island } from "./islands.ts";
import { circleRound, smallestRectangle } from "./outline.ts";
import { boxOn, cylinderOn, hitboxesOf, type Options, prismOn, vary } from "./shapes.ts";
import { type Prism, prismRound } from "./solid.ts";

export const COLLIDERS = ["auto", "none", "trigger", "box", "cylinder", "hull", "hollow"] as const;

export type Collider = typeof COLLIDERS[number];

/** Part of the tolerance by which the outline of a whole mesh may fall short of it. */
const OUTLINE_SLOP = 1e-3;

/** Least height of a trigger, in metres, so that a flat one is walked into. */
const TRIGGER_HEIGHT = 0.1;

export interface Fitting {
  hitboxes: HitboxShape[];
  /** Whether each of them stands for a whole shape, and is not one part of it. */
  isWhole: boolean;
}

/** The one flat-topped hitbox, convex or not, that fits a whole mesh, if there is one. */
function wholeHitbox(hull: Prism, fit: Fit): HitboxShape | undefined {
  return fit.accepts(hull) ? hitboxesOf(hull, fit)[0] : concavePrism(fit);
}

/** One hitbox for an island, so that a character enters it once. */
function triggerRound(island: Island, tolerance: number): HitboxShape {
  const hull = prismRound(island.triangles, OUTLINE_SLOP * tolerance);
  const hitbox = wholeHitbox(hull, new Fit([island], tolerance)) ?? prismOn(hull.outline, hull);
  const { size }: Options = hitbox;
  const height = Math.max(hull.top - hull.bottom, TRIGGER_HEIGHT);
  const center = { ...hitbox.center, y: hull.bottom + height / 2 };
  return vary(hitbox, { center, height, size: size && [size[0], height, size[2]] });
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

  const hull = prismRound(triangles, OUTLINE_SLOP * tolerance), { outline } = hull;
  const only = (hitbox: HitboxShape): Fitting => ({ hitboxes: [hitbox], isWhole: true });
  if (collider === "box") return only(boxOn(smallestRectangle(outline), hull));
  if (collider === "cylinder") return only(cylinderOn(circleRound(outline), hull));
  if (collider === "hull") return only(prismOn(outline, hull));

  const islands = findIslands(triangles);
  return fitSolids(islands, hull, new Fit(islands, tolerance, collider === "hollow"), most);
}
