// Joins boundary edges into outlines, with one edge for each straight run.

import { atan2, length } from "../../core/math.ts";
import { Box, BoxIndex } from "../space/box_index.ts";
import type { Point2 } from "../transform/transform.ts";
import type { BoundaryEdge } from "./boundary.ts";

/** The values of a chain collider. */
export interface WallOutline {
  readonly vertices: Point2[];
  readonly loop: boolean;
}

function comparePoints(a: Point2, b: Point2): number {
  return a.x - b.x || a.y - b.y;
}

function distance(a: Point2, b: Point2): number {
  return length(b.x - a.x, b.y - a.y);
}

/**
 * The outlines that `edges` make, the same whatever their order. Ends within `tolerance` meet, and
 * no edge of the result is shorter than `shortest`.
 */
export function traceOutlines(
  edges: BoundaryEdge[],
  size: number,
  tolerance: number,
  shortest: number,
): WallOutline[] {
  edges.sort((a, b) => comparePoints(a.from, b.from) || comparePoints(a.to, b.to));
  const starts = new BoxIndex(size), box = new Box(), isUsed = new Uint8Array(edges.length);
  for (const { from } of edges) starts.add(box.around(from.x, from.y, 0));

  /** Where walls touch at a corner, the turn furthest to the right keeps to the same open space. */
  const follow = ({ from, to }: BoundaryEdge, first: number): number => {
    const inX = to.x - from.x, inY = to.y - from.y;
    let best = -1, least = Infinity;
    for (let k = 0, count = starts.find(box.around(to.x, to.y, tolerance)); k < count; k++) {
      const i = starts.found[k];
      if (isUsed[i] && i !== first) continue;
      const outX = edges[i].to.x - edges[i].from.x, outY = edges[i].to.y - edges[i].from.y;
      const turn = atan2(inX * outY - inY * outX, inX * outX + inY * outY);
      const rank = turn < -Math.PI + U_TURN ? Math.PI : turn;
      if (rank > least || (rank === least && i > best)) continue;
      least = rank;
      best = i;
    }
    return best;
  };

  const outlines: WallOutline[] = [];
  for (let first = 0; first < edges.length; first++) {
    if (isUsed[first]) continue;
    const points = [edges[first].from];
    let next = first;
    do {
      isUsed[next] = 1;
      points.push(edges[next].to);
      next = follow(edges[next], first);
    } while (next !== first && next !== -1);
    const outline = finish(straightened(points, tolerance), next === first, shortest);
    if (outline) outlines.push(outline);
  }
  return outlines;
}

/** A turn within this many radians of a half turn is one back along a line. */
const U_TURN = 1e-6;

/** Drops each point that lies on the way from the one before it to the one after. */
function straightened(points: readonly Point2[], tolerance: number): Point2[] {
  return points.reduce<Point2[]>((kept, point) => {
    if (kept.length > 1) {
      const [a, b] = kept.slice(-2), inX = b.x - a.x, inY = b.y - a.y;
      const outX = point.x - b.x, outY = point.y - b.y;
      const isInLine = Math.abs(inX * outY - inY * outX) <= tolerance * distance(a, point);
      if (isInLine && inX * outX + inY * outY > 0) kept.pop();
    }
    kept.push(point);
    return kept;
  }, []);
}

/** A closed outline starts at its lowest leftmost point, which is always a corner. */
function finish(points: Point2[], isClosed: boolean, shortest: number): WallOutline | undefined {
  const vertices = [points[0]];
  for (const point of points) {
    if (distance(vertices.at(-1)!, point) > shortest) vertices.push(point);
  }
  while (isClosed && vertices.length > 1 && distance(vertices[0], vertices.at(-1)!) <= shortest) {
    vertices.pop();
  }
  if (vertices.length < 2) return undefined;
  const line = isClosed && oneWayAlong(vertices, shortest);
  return line ? { vertices: line, loop: false } : { vertices, loop: isClosed };
}

/** The outline of a line that stands alone goes out and back. Returns the way out, if it is one. */
function oneWayAlong(ring: readonly Point2[], near: number): Point2[] | undefined {
  const count = ring.length, at = (i: number): Point2 => ring[(i + count) % count];
  const tip = ring.findIndex((_, i) => distance(at(i - 1), at(i + 1)) <= near);
  if (tip < 0 || count % 2 === 1) return undefined;
  const line = Array.from({ length: count / 2 + 1 }, (_, i) => at(tip + i));
  return line.every((point, i) => distance(point, at(tip - i)) <= near) ? line : undefined;
}
