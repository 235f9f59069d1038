// Turns an outline into convex polygons. Polygons are flat lists, [x0, y0, x1, y1, …].

import earcut from "earcut";
import { length } from "./math.ts";
import { STRAIGHT } from "./tolerances.ts";

type Point = readonly [number, number];

/** Which way the path a, b, c bends: 1 toward +y from +x, −1 the other way, 0 not at all. */
function bend(a: Point, b: Point, c: Point): number {
  const ux = b[0] - a[0], uy = b[1] - a[1], vx = c[0] - b[0], vy = c[1] - b[1];
  const cross = ux * vy - uy * vx;
  return Math.abs(cross) <= STRAIGHT * length(ux, uy) * length(vx, vy) ? 0 : Math.sign(cross);
}

function bendAt(ring: readonly Point[], i: number): number {
  return bend(ring.at(i - 1)!, ring[i], ring[(i + 1) % ring.length]);
}

/** Drops repeated points and points in the middle of a straight line. */
function corners(points: readonly Point[]): Point[] {
  const ring = [...points];
  for (let i = 0, kept = 0; kept < ring.length && ring.length > 2; i %= ring.length) {
    if (bendAt(ring, i) === 0) {
      ring.splice(i, 1);
      kept = 0;
    } else {
      i++;
      kept++;
    }
  }
  return ring;
}

function segmentsMeet(a: Point, b: Point, c: Point, d: Point): boolean {
  for (const axis of [0, 1]) {
    if (Math.max(a[axis], b[axis]) < Math.min(c[axis], d[axis])) return false;
    if (Math.max(c[axis], d[axis]) < Math.min(a[axis], b[axis])) return false;
  }
  return bend(a, b, c) * bend(a, b, d) <= 0 && bend(c, d, a) * bend(c, d, b) <= 0;
}

/**
 * Returns the corners of a simple outline, wound so that its signed area is positive. Either
 * winding is accepted, and so are repeated and collinear points. Throws a RangeError that starts
 * "Cannot <action>" if the outline has no area or crosses itself.
 */
export function cleanOutline(action: string, outline: readonly number[]): number[] {
  const ring = corners(toPoints(outline));
  const count = ring.length;
  if (count < 3) {
    throw new RangeError(
      `Cannot ${action}: vertices must enclose an area, received points that are collinear or too few`,
    );
  }
  const [originX, originY] = ring[0];
  let area = 0;
  for (let i = 0; i < count; i++) {
    const a = ring[i], b = ring[(i + 1) % count];
    area += (a[0] - originX) * (b[1] - originY) - (a[1] - originY) * (b[0] - originX);
    for (let j = i + 2; j < (i === 0 ? count - 1 : count); j++) {
      const c = ring[j], d = ring[(j + 1) % count];
      if (!segmentsMeet(a, b, c, d)) continue;
      throw new RangeError(
        `Cannot ${action}: the outline crosses itself where edge (${a}) to (${b}) meets ` +
          `edge (${c}) to (${d}); list the vertices in order round the shape`,
      );
    }
  }
  return (area > 0 ? ring : ring.reverse()).flat();
}

function toPoints(flat: readonly number[]): Point[] {
  return Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);
}

/**
 * Splits the result of `cleanOutline` into convex polygons of the same winding, each with at most
 * `maxVertices` corners. Hertel–Mehlhorn: triangulate, then drop each diagonal that is not needed.
 */
export function splitConvex(
  outline: readonly number[],
  maxVertices: number = Infinity,
): number[][] {
  const points = toPoints(outline);
  const fits = (ring: Point[]): boolean =>
    ring.length <= maxVertices && ring.every((_, i) => bendAt(ring, i) >= 0);
  if (fits(points)) return [[...outline]];

  const toRing = (indices: number[]): Point[] => indices.map((i) => points[i]);
  const edgeKey = (from: number, to: number): number => from * points.length + to;
  const parts = new Set<number[]>();
  const partByEdge = new Map<number, number[]>();
  const triangles = earcut([...outline]);
  for (let t = 0; t < triangles.length; t += 3) {
    let part: number[] = triangles.slice(t, t + 3);
    if (bendAt(toRing(part), 0) < 0) part.reverse();
    const [a, b, c] = part;
    for (const [from, to] of [[a, b], [b, c], [c, a]]) {
      const neighbour = partByEdge.get(edgeKey(to, from));
      if (!neighbour) continue;
      const joined = [...openAt(part, to), ...openAt(neighbour, from)];
      if (!fits(toRing(joined))) continue;
      parts.delete(neighbour);
      part = joined;
    }
    parts.add(part);
    part.forEach((to, i) => partByEdge.set(edgeKey(part.at(i - 1)!, to), part));
  }
  return [...parts]
    .map((part) => corners(toRing(part)))
    .filter((ring) => ring.length > 2)
    .map((ring) => ring.flat());
}

/** The ring from `first` onward, without the vertex that comes just before `first`. */
function openAt(ring: number[], first: number): number[] {
  const start = ring.indexOf(first);
  return [...ring.slice(start), ...ring.slice(0, start)].slice(0, -1);
}
