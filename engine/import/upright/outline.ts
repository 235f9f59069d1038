// Footprints on the ground plane. An outline is [x0, z0, x1, z1, …], with a positive signed area.
// That of an upright sheet has only two corners.

import { clamp, length } from "../../../core/math.ts";

/** A rectangle whose sides lie along (ux, uz) and (−uz, ux). */
export interface Rectangle {
  x: number;
  z: number;
  ux: number;
  uz: number;
  width: number;
  depth: number;
}

export interface Circle {
  x: number;
  z: number;
  radius: number;
}

/** The convex outline under 3D points, leaving out corners that add `slop` or less. Quickhull. */
export function hullUnder(points: readonly number[], slop: number): number[] {
  const all: number[] = [];
  for (let at = 0; at < points.length; at += 3) all.push(at);
  const hull: number[] = [];
  const wrap = (from: number, to: number, candidates: number[]): void => {
    const x = points[from], z = points[from + 2], dx = points[to] - x, dz = points[to + 2] - z;
    const least = slop * length(dx, dz), outside: number[] = [];
    let furthest = -1, most = least;
    for (const at of candidates) {
      const beyond = (points[at] - x) * dz - (points[at + 2] - z) * dx;
      if (beyond <= 0) continue;
      outside.push(at);
      if (beyond <= most) continue;
      most = beyond;
      furthest = at;
    }
    if (furthest < 0) return void hull.push(x, z);
    wrap(from, furthest, outside);
    wrap(furthest, to, outside);
  };
  const first = furthestFrom(points, 0), last = furthestFrom(points, first);
  wrap(first, last, all);
  wrap(last, first, all);
  return hull;
}

function furthestFrom(points: readonly number[], from: number): number {
  let furthest = from, most = 0;
  for (let at = 0; at < points.length; at += 3) {
    const dx = points[at] - points[from], dz = points[at + 2] - points[from + 2];
    if (dx * dx + dz * dz <= most) continue;
    most = dx * dx + dz * dz;
    furthest = at;
  }
  return furthest;
}

/** An outline as a level 3D polygon. */
export function raise(outline: readonly number[], y: number): number[] {
  const polygon: number[] = [];
  for (let at = 0; at < outline.length; at += 2) polygon.push(outline[at], y, outline[at + 1]);
  return polygon;
}

/** The area of an outline once it is grown by a small `margin`. */
export function areaOf(outline: readonly number[], margin: number = 0): number {
  let area = 0;
  for (let at = 0; at < outline.length; at += 2) {
    const next = (at + 2) % outline.length;
    const dx = outline[next] - outline[at], dz = outline[next + 1] - outline[at + 1];
    area += ((outline[at] - outline[0]) * dz - (outline[at + 1] - outline[1]) * dx) / 2;
    area += margin * length(dx, dz);
  }
  return area;
}

/** The rectangle round an outline that has its width along the unit vector (ux, uz). */
export function rectangleAlong(outline: readonly number[], ux: number, uz: number): Rectangle {
  let minU = Infinity, maxU = -Infinity, minV = Infinity, maxV = -Infinity;
  for (let at = 0; at < outline.length; at += 2) {
    const u = outline[at] * ux + outline[at + 1] * uz, v = outline[at + 1] * ux - outline[at] * uz;
    minU = Math.min(minU, u);
    maxU = Math.max(maxU, u);
    minV = Math.min(minV, v);
    maxV = Math.max(maxV, v);
  }
  const u = (minU + maxU) / 2, v = (minV + maxV) / 2;
  return { x: u * ux - v * uz, z: u * uz + v * ux, ux, uz, width: maxU - minU, depth: maxV - minV };
}

/** The smallest rectangle round a convex outline. One along x wins a tie. */
export function smallestRectangle(outline: readonly number[]): Rectangle {
  let best = rectangleAlong(outline, 1, 0);
  for (let at = 0; at < outline.length; at += 2) {
    const next = (at + 2) % outline.length;
    const dx = outline[next] - outline[at], dz = outline[next + 1] - outline[at + 1];
    const size = length(dx, dz);
    if (size === 0) continue;
    const other = rectangleAlong(outline, dx / size, dz / size);
    if (other.width * other.depth < 0.99999 * best.width * best.depth) best = other;
  }
  return best;
}

/** The outline of a rectangle. Its first and last corners are at the low end of its width. */
export function cornersOf({ x, z, ux, uz, width, depth }: Rectangle): number[] {
  return [[-1, -1], [1, -1], [1, 1], [-1, 1]].flatMap(([u, v]) => [
    x + (u * width * ux - v * depth * uz) / 2,
    z + (u * width * uz + v * depth * ux) / 2,
  ]);
}

/** A circle round a convex outline, about its centre of area. */
export function circleRound(outline: readonly number[]): Circle {
  let sumX = 0, sumZ = 0, weight = 0;
  for (let at = 2; at + 2 < outline.length; at += 2) {
    const ax = outline[at] - outline[0], az = outline[at + 1] - outline[1];
    const bx = outline[at + 2] - outline[0], bz = outline[at + 3] - outline[1];
    const area = ax * bz - az * bx;
    sumX += area * (ax + bx);
    sumZ += area * (az + bz);
    weight += 3 * area;
  }
  const { x, z } = weight > 0
    ? { x: outline[0] + sumX / weight, z: outline[1] + sumZ / weight }
    : rectangleAlong(outline, 1, 0);
  let radius = 0;
  for (let at = 0; at < outline.length; at += 2) {
    radius = Math.max(radius, length(outline[at] - x, outline[at + 1] - z));
  }
  return { x, z, radius };
}

/** The distance from (x, z) to the straight line between two corners. */
function distanceToChord(
  outline: readonly number[],
  from: number,
  to: number,
  x: number,
  z: number,
): number {
  const dx = outline[to] - outline[from], dz = outline[to + 1] - outline[from + 1];
  const px = x - outline[from], pz = z - outline[from + 1];
  const part = clamp((px * dx + pz * dz) / (dx * dx + dz * dz || 1), 0, 1);
  return length(px - part * dx, pz - part * dz);
}

/** Whether (x, z) is inside any simple outline, or within `reach` of it. */
export function isNear(outline: readonly number[], x: number, z: number, reach: number): boolean {
  let inside = false;
  for (let from = outline.length - 2, to = 0; to < outline.length; from = to, to += 2) {
    if (distanceToChord(outline, from, to, x, z) <= reach) return true;
    if (outline[from + 1] > z === outline[to + 1] > z) continue;
    const part = (z - outline[from + 1]) / (outline[to + 1] - outline[from + 1]);
    if (x < outline[from] + part * (outline[to] - outline[from])) inside = !inside;
  }
  return inside;
}

/** An outline without the corners that move it by `slop` or less. Douglas–Peucker. */
export function simplify(outline: readonly number[], slop: number): number[] {
  const ring = [...outline, outline[0], outline[1]], kept: number[] = [], ends = [outline.length];
  for (let from = 0; ends.length > 0;) {
    const to = ends[ends.length - 1];
    let furthest = -1, most = slop;
    for (let at = from + 2; at < to; at += 2) {
      const distance = distanceToChord(ring, from, to, ring[at], ring[at + 1]);
      if (distance <= most) continue;
      most = distance;
      furthest = at;
    }
    if (furthest >= 0) ends.push(furthest);
    else {
      kept.push(ring[from], ring[from + 1]);
      from = ends.pop()!;
    }
  }
  return kept;
}
