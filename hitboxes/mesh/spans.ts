// Where a cylinder overlaps a triangle, as it goes along a line. Ways out of triangles are found so.

import type { TriangleProbe } from "./triangle_probe.ts";
import type { Triangle } from "./triangle.ts";

/** Whether a cylinder overlaps a triangle once it has gone `distance` along a unit `way`. */
export function overlapsAt(
  cylinder: TriangleProbe,
  triangle: Triangle,
  way: readonly number[],
  distance: number,
): boolean {
  const { x, z, bottom, top } = cylinder;
  cylinder.x += way[0] * distance;
  cylinder.z += way[2] * distance;
  cylinder.bottom += way[1] * distance;
  cylinder.top += way[1] * distance;
  const overlaps = cylinder.overlaps(triangle);
  cylinder.x = x;
  cylinder.z = z;
  cylinder.bottom = bottom;
  cylinder.top = top;
  return overlaps;
}

/**
 * Whether a cylinder meets a triangle on the endless line along a unit `way`. If so, leaves in its
 * `enter` and `leave` the distances between which they overlap. It sweeps in from beyond both ends.
 */
export function findSpan(
  cylinder: TriangleProbe,
  triangle: Triangle,
  way: readonly number[],
): boolean {
  const { x, z, bottom, top, radius } = cylinder, { minX, minY, minZ, maxX, maxY, maxZ } = triangle;
  let far = radius + 1;
  for (const corner of [[minX, minY, minZ], [maxX, maxY, maxZ]]) {
    far += Math.abs(corner[0] - x) + Math.abs(corner[2] - z);
    if (way[1] !== 0) far += Math.abs(corner[1] - bottom) + (top - bottom);
  }
  const sweepFrom = (distance: number): number => {
    cylinder.x = x + way[0] * distance;
    cylinder.z = z + way[2] * distance;
    cylinder.bottom = bottom + way[1] * distance;
    cylinder.top = top + way[1] * distance;
    cylinder.dx = -2 * way[0] * distance;
    cylinder.dy = -2 * way[1] * distance;
    cylinder.dz = -2 * way[2] * distance;
    return cylinder.sweep(triangle) ? distance * (1 - 2 * cylinder.enter) : NaN;
  };
  const leave = sweepFrom(far), enter = sweepFrom(-far);
  cylinder.x = x;
  cylinder.z = z;
  cylinder.bottom = bottom;
  cylinder.top = top;
  cylinder.enter = enter;
  cylinder.leave = leave;
  return enter < leave;
}

/**
 * How much further than it must, in metres, a search for a way out goes in a round. Among thousands of
 * small triangles it would otherwise creep.
 */
export function haste(round: number): number {
  return Math.max(0, round - 5) * 0.01;
}
