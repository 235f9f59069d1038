// Cuts the outlines that users write into trapezoids with upright sides.

import { checkFinite, checkPoint2, checkType, refuse } from "../../core/check.ts";
import { clamp } from "../../core/math.ts";
import { FLUSH } from "../../core/tolerances.ts";
import { checkRect, type Point } from "../rect.ts";
import { type Material, Shape } from "./shape.ts";
import type { TileGeometry } from "../tile.ts";

/** An edge, from its left end to its right. */
type Edge = readonly [Point, Point];

/** A polygon whose points are good numbers, but which cannot be filled. */
export class OutlineError extends RangeError {
  /** What is wrong with it, as the rest of a sentence. */
  readonly fault: "crosses itself" | "has no area";

  constructor(fault: OutlineError["fault"], message: string) {
    super(message);
    this.fault = fault;
  }
}

/** Checks an outline and cuts it into shapes. `place` moves each of its points first. */
export function cutOutline(
  action: string,
  name: string,
  geometry: TileGeometry,
  material: Material,
  place: (point: Point) => Point = (point) => point,
): Shape[] {
  checkType(action, name, geometry, "object");
  if ("polygon" in geometry) {
    const ring = checkPoints(action, `${name}.polygon`, geometry.polygon, 3).map(place);
    return cutPolygon(action, ring, material);
  }
  if ("polyline" in geometry) {
    const chain = checkPoints(action, `${name}.polyline`, geometry.polyline, 2).map(place);
    return chain.slice(1).map((end, i) => {
      const [a, b] = leftToRight(chain[i], end);
      return a.x === b.x
        ? boxBetween(a, b, material)
        : new Shape(material, a.x, b.x, a.y, b.y, a.y, b.y);
    });
  }
  const { x, y, width, height } = checkRect(action, name, geometry);
  return [boxBetween(place({ x, y }), place({ x: x + width, y: y + height }), material)];
}

/** The outline of the part of a cell that lies under a line, given by `TileDefinition.slope`. */
export function slopeOutline(
  action: string,
  slope: readonly [number, number],
  width: number,
  height: number,
): { polygon: Point[] } {
  checkType(action, "slope", slope, "object");
  const left = checkFinite(action, "slope[0]", slope[0]);
  const right = checkFinite(action, "slope[1]", slope[1]);
  if (Math.max(left, right) <= 0) {
    refuse(action, "one end of slope", "above 0", Math.max(left, right));
  }
  const bends = [0, 1]
    .map((level) => [(level - left) / (right - left), level])
    .filter(([along]) => along > 0 && along < 1)
    .sort(([a], [b]) => a - b);
  const surface = [[0, left], ...bends, [1, right]]
    .map(([along, level]) => ({ x: along * width, y: (1 - clamp(level, 0, 1)) * height }));
  return { polygon: [...surface, { x: width, y: height }, { x: 0, y: height }] };
}

function checkPoints(
  action: string,
  name: string,
  points: readonly Point[],
  fewest: number,
): readonly Point[] {
  if (!Array.isArray(points) || points.length < fewest) {
    refuse(action, name, `an array of at least ${fewest} points`, points, "object");
  }
  return Array.from(points, (point, i) => checkPoint2(action, `${name}[${i}]`, point));
}

function boxBetween(a: Point, b: Point, material: Material): Shape {
  const top = Math.min(a.y, b.y), bottom = Math.max(a.y, b.y);
  return new Shape(material, Math.min(a.x, b.x), Math.max(a.x, b.x), top, top, bottom, bottom);
}

function leftToRight(a: Point, b: Point): Edge {
  return a.x <= b.x ? [a, b] : [b, a];
}

function heightAt([a, b]: Edge, x: number): number {
  return x === b.x ? b.y : a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x));
}

/**
 * Trapezoidal decomposition: between two neighbouring corners' x, the edges pair off from top to
 * bottom. A pair that lasts through several such strips makes one shape.
 */
function cutPolygon(action: string, ring: readonly Point[], material: Material): Shape[] {
  const waiting = ring
    .map((corner, i) => leftToRight(ring.at(i - 1)!, corner))
    .sort((a, b) => b[0].x - a[0].x);
  const cuts = [...new Set(ring.map(({ x }) => x))].sort((a, b) => a - b);
  const spans: { top: Edge; bottom: Edge; left: number; right: number }[] = [];
  const lastSpanUnder = new Map<Edge, typeof spans[number]>();
  let edges: Edge[] = [];
  for (let cut = 1; cut < cuts.length; cut++) {
    const left = cuts[cut - 1], right = cuts[cut];
    while (waiting.at(-1)?.[0].x === left) edges.push(waiting.pop()!);
    const depth = (edge: Edge): number => heightAt(edge, left) + heightAt(edge, right);
    edges = edges.filter(([, end]) => end.x > left).sort((a, b) => depth(a) - depth(b));
    for (let i = 1; i < edges.length; i++) {
      const top = edges[i - 1], bottom = edges[i];
      if ([left, right].some((x) => heightAt(top, x) > heightAt(bottom, x) + FLUSH)) {
        throw new OutlineError(
          "crosses itself",
          `Cannot ${action}: the polygon crosses itself between x = ${left} and ${right}; ` +
            "list its points in order round the shape",
        );
      }
      if (i % 2 === 0 || depth(bottom) - depth(top) <= FLUSH) continue;
      const span = lastSpanUnder.get(top);
      if (span?.bottom === bottom && span.right === left) span.right = right;
      else lastSpanUnder.set(top, spans[spans.length] = { top, bottom, left, right });
    }
  }
  if (spans.length === 0) {
    throw new OutlineError(
      "has no area",
      `Cannot ${action}: the polygon encloses no area; use a polyline`,
    );
  }
  return spans.map(({ top, bottom, left, right }) =>
    new Shape(
      material,
      left,
      right,
      heightAt(top, left),
      heightAt(top, right),
      heightAt(bottom, left),
      heightAt(bottom, right),
    )
  );
}
