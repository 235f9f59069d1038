// Recognises a mesh that is a concave outline pulled straight up, such as an L-shaped counter.

import { cleanOutline, splitConvex } from "../../../core/polygon.ts";
import type { HitboxShape } from "../../../hitboxes/shape.ts";
import type { Fit } from "./fit.ts";
import { topOutline } from "./islands.ts";
import { isNear, simplify } from "./outline.ts";
import { prismOn } from "./shapes.ts";
import { span, UP } from "./triangles.ts";

/** Past this many corners, separate hitboxes are quicker to make and to collide with. */
const MOST_CORNERS = 128;

/** The one prism that fits the mesh and leaves none of it out, if there is one. */
export function concavePrism(fit: Fit): HitboxShape | undefined {
  const { surface: { triangles }, tolerance } = fit, traced = topOutline(triangles);
  const outline = traced && simpleOutline(simplify(traced, tolerance / 20));
  if (!outline) return undefined;
  const [bottom, top] = span(triangles, UP);
  const fits = splitConvex(outline).every((part) => fit.accepts({ outline: part, bottom, top }));
  return fits && covers(outline, triangles, tolerance)
    ? prismOn(outline, { bottom, top })
    : undefined;
}

function simpleOutline(outline: readonly number[]): number[] | undefined {
  try {
    return outline.length <= 2 * MOST_CORNERS ? cleanOutline("trace a top", outline) : undefined;
  } catch (error) {
    // Seen from above, the rim of a spiral ramp crosses itself.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Whether every corner, and the middle of every edge, is within the tolerance of the outline. */
function covers(outline: number[], triangles: readonly number[], tolerance: number): boolean {
  const reaches = (x: number, z: number): boolean => isNear(outline, x, z, tolerance);
  for (let at = 0; at < triangles.length; at += 3) {
    const next = at % 9 === 6 ? at - 6 : at + 3, x = triangles[at], z = triangles[at + 2];
    if (!reaches(x, z)) return false;
    if (!reaches((x + triangles[next]) / 2, (z + triangles[next + 2]) / 2)) return false;
  }
  return true;
}
