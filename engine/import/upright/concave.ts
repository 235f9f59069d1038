// Finds the outline of a mesh that may be concave, such as an L-shaped counter.

import { cleanOutline } from "../../../core/polygon.ts";
import { topOutline } from "./edges.ts";
import { isNear, simplify } from "./outline.ts";

/** Past this many corners, separate hitboxes are quicker to make and to collide with. */
const MOST_CORNERS = 128;

/** The rim of the triangles that face up, to within `slop`, if it is one simple outline. */
export function traceTop(triangles: readonly number[], slop: number): number[] | undefined {
  const traced = topOutline(triangles), outline = traced && simplify(traced, slop);
  if (!outline || outline.length > 2 * MOST_CORNERS) return undefined;
  try {
    return cleanOutline("trace a top", outline);
  } catch (error) {
    // Seen from above, the rim of a spiral ramp crosses itself.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Whether every corner, and the middle of every edge, is within the tolerance of the outline. */
export function covers(
  outline: number[],
  triangles: readonly number[],
  tolerance: number,
): boolean {
  const reaches = (x: number, z: number): boolean => isNear(outline, x, z, tolerance);
  for (let at = 0; at < triangles.length; at += 3) {
    const next = at % 9 === 6 ? at - 6 : at + 3, x = triangles[at], z = triangles[at + 2];
    if (!reaches(x, z)) return false;
    if (!reaches((x + triangles[next]) / 2, (z + triangles[next + 2]) / 2)) return false;
  }
  return true;
}
