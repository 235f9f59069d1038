// The upright convex solids that are wrapped round parts of a mesh.

import { length } from "../../../core/math.ts";
import { cornersOf, raise, rectangleAlong } from "../upright/outline.ts";
import type { Prism } from "../upright/shapes.ts";
import { areaVector, dot, magnitude, span, unit, UP, type Vec } from "../upright/triangles.ts";

/** The least upward part of the normal of a slope. Anything steeper, about 84°, is a wall. */
export const STEEPEST = 0.1;

/** The solid round the same points as `prism` whose top has this normal. */
export function wedgeRound(points: readonly number[], prism: Prism, normal: Vec): Prism {
  const [x, y, z] = normal, lean = length(x, z), offset = span(points, normal)[1];
  const outline = cornersOf(rectangleAlong(prism.outline, -x / lean, -z / lean));
  const [low, top] = [0, 2].map((at) => (offset - x * outline[at] - z * outline[at + 1]) / y);
  return { outline, bottom: Math.min(prism.bottom, low), top, slope: { normal, low } };
}

/** The normal of the top of some triangles, if that slopes. */
export function slopeOf(triangles: readonly number[]): Vec | undefined {
  const meanNear = (direction: Vec, leastCosine: number): Vec => {
    const sum: Vec = [0, 0, 0];
    for (let at = 0; at < triangles.length; at += 9) {
      const area = areaVector(triangles, at);
      if (dot(area, direction) <= leastCosine * magnitude(area)) continue;
      for (let axis = 0; axis < 3; axis++) sum[axis] += area[axis];
    }
    return unit(sum);
  };
  // The second mean leaves out bevels and the ends of planks.
  const normal = meanNear(meanNear(UP, STEEPEST), 0.9);
  return normal[1] > STEEPEST && length(normal[0], normal[2]) > 1e-3 ? normal : undefined;
}

export function topFace({ outline, top, slope }: Prism): number[] {
  const face = raise(outline, top);
  if (slope) face[1] = face[10] = slope.low;
  return face;
}

export function cornerPoints(solid: Prism): number[] {
  return [...topFace(solid), ...raise(solid.outline, solid.bottom)];
}

/** The bottom and the sides. */
export function lowerFaces(solid: Prism): number[][] {
  const top = topFace(solid), bottom = raise(solid.outline, solid.bottom), faces = [bottom];
  for (let at = 0; at < top.length; at += 3) {
    const next = (at + 3) % top.length;
    faces.push([
      ...bottom.slice(at, at + 3),
      ...bottom.slice(next, next + 3),
      ...top.slice(next, next + 3),
      ...top.slice(at, at + 3),
    ]);
  }
  return faces;
}

/** The level slice through a solid at a height. */
export function sliceAt({ outline, top, slope }: Prism, y: number): number[] {
  const face = raise(outline, y);
  if (!slope || y <= slope.low) return face;
  const climbed = (y - slope.low) / (top - slope.low);
  for (const [low, high] of [[0, 3], [2, 5], [9, 6], [11, 8]]) {
    face[low] += (face[high] - face[low]) * climbed;
  }
  return face;
}
