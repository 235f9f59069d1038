// Plain lists of coordinates. A polygon is [x0, y0, z0, x1, …], and triangles are nine numbers
// each, anticlockwise when seen from outside.

export type Vec = [x: number, y: number, z: number];

/** The points whose dot product with the unit `normal` is `offset`. */
export interface Plane {
  normal: Vec;
  offset: number;
}

export const UP: Vec = [0, 1, 0];

/** Cosine of the angle, under 1°, within which two directions count as one. */
export const PARALLEL = 0.9999;

export function dot(a: Vec, b: Vec): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** How far the point that starts at `points[at]` lies along `direction`. */
export function along(direction: Vec, points: readonly number[], at: number): number {
  return direction[0] * points[at] + direction[1] * points[at + 1] + direction[2] * points[at + 2];
}

export function cross(a: Vec, b: Vec): Vec {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function minus(a: Vec, b: Vec): Vec {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function magnitude(v: Vec): number {
  return Math.sqrt(dot(v, v));
}

/** The direction of `v`, or zero. */
export function unit(v: Vec): Vec {
  const size = magnitude(v) || 1;
  return [v[0] / size, v[1] / size, v[2] / size];
}

export function pointAt(points: readonly number[], at: number): Vec {
  return [points[at], points[at + 1], points[at + 2]];
}

/** The outward normal of the triangle that starts at `t[at]`, as long as its area. */
export function areaVector(t: readonly number[], at: number): Vec {
  const ux = t[at + 3] - t[at], uy = t[at + 4] - t[at + 1], uz = t[at + 5] - t[at + 2];
  const vx = t[at + 6] - t[at], vy = t[at + 7] - t[at + 1], vz = t[at + 8] - t[at + 2];
  return [(uy * vz - uz * vy) / 2, (uz * vx - ux * vz) / 2, (ux * vy - uy * vx) / 2];
}

/** The least and the most that the points reach along a direction. */
export function span(points: readonly number[], direction: Vec): [min: number, max: number] {
  let min = Infinity, max = -Infinity;
  for (let at = 0; at < points.length; at += 3) {
    const reach = along(direction, points, at);
    if (reach < min) min = reach;
    if (reach > max) max = reach;
  }
  return [min, max];
}

/** The least and the greatest corner of the box round some points. */
export function boundsOf(points: readonly number[]): [min: Vec, max: Vec] {
  const min: Vec = [Infinity, Infinity, Infinity], max: Vec = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < points.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      if (points[at + axis] < min[axis]) min[axis] = points[at + axis];
      if (points[at + axis] > max[axis]) max[axis] = points[at + axis];
    }
  }
  return [min, max];
}

/** The mean of some points. */
export function centreOf(points: readonly number[]): Vec {
  const centre: Vec = [0, 0, 0], count = points.length / 3;
  for (let at = 0; at < points.length; at++) centre[at % 3] += points[at] / count;
  return centre;
}

export const AXES: readonly Vec[] = [[1, 0, 0], UP, [0, 0, 1]];

/** The plane that halves the points across whichever direction they reach furthest in. */
export function halvingPlane(points: readonly number[], directions: readonly Vec[] = AXES): Plane {
  let longest = -1, plane!: Plane;
  for (const normal of directions) {
    const [min, max] = span(points, normal);
    if (max - min <= longest) continue;
    longest = max - min;
    plane = { normal, offset: (min + max) / 2 };
  }
  return plane;
}

export function append(to: number[], from: readonly number[], start = 0, end = from.length): void {
  for (let at = start; at < end; at++) to.push(from[at]);
}

export function appendTriangle(to: number[], t: readonly number[], at: number): void {
  to.push(t[at], t[at + 1], t[at + 2]);
  to.push(t[at + 3], t[at + 4], t[at + 5]);
  to.push(t[at + 6], t[at + 7], t[at + 8]);
}

/** At most `most` of the triangles, evenly spread. The same list if it has no more than that. */
export function sampleOf(triangles: readonly number[], most: number): readonly number[] {
  if (triangles.length <= 9 * most) return triangles;
  const sample: number[] = [], stride = triangles.length / 9 / most;
  for (let i = 0; i < most; i++) appendTriangle(sample, triangles, 9 * Math.floor(i * stride));
  return sample;
}

/** The parts of a convex polygon behind and in front of a plane. Within `slop` is on the plane. */
export function splitPolygon(polygon: readonly number[], plane: Plane, slop: number): number[][] {
  const back: number[] = [], front: number[] = [];
  for (let at = 0; at < polygon.length; at += 3) {
    const next = (at + 3) % polygon.length;
    const here = along(plane.normal, polygon, at) - plane.offset;
    const there = along(plane.normal, polygon, next) - plane.offset;
    if (here <= slop) append(back, polygon, at, at + 3);
    if (here >= -slop) append(front, polygon, at, at + 3);
    if (Math.min(here, there) >= -slop || Math.max(here, there) <= slop) continue;
    for (let axis = 0; axis < 3; axis++) {
      const from = polygon[at + axis];
      const crossing = from + (polygon[next + axis] - from) * here / (here - there);
      back.push(crossing);
      front.push(crossing);
    }
  }
  return [back, front];
}

/** The triangles behind and in front of a plane. One that lies in it goes with the solid it bounds. */
export function splitTriangles(
  triangles: readonly number[],
  plane: Plane,
  slop: number,
): number[][] {
  const sides: number[][] = [[], []], { normal, offset } = plane;
  for (let at = 0; at < triangles.length; at += 9) {
    const a = along(normal, triangles, at), b = along(normal, triangles, at + 3);
    const c = along(normal, triangles, at + 6);
    const behind = Math.min(a, b, c) < offset - slop, ahead = Math.max(a, b, c) > offset + slop;
    if (behind && ahead) {
      splitPolygon(triangles.slice(at, at + 9), plane, slop).forEach((polygon, side) => {
        for (let corner = 3; corner + 3 < polygon.length; corner += 3) {
          append(sides[side], polygon, 0, 3);
          append(sides[side], polygon, corner, corner + 6);
        }
      });
    } else {
      const inFront = ahead || (!behind && dot(areaVector(triangles, at), normal) < 0);
      appendTriangle(sides[+inFront], triangles, at);
    }
  }
  return sides;
}
