// The level faces that are large enough to stand on. A solid that rose the whole tolerance above
// one could make two steps into one that is too tall, or lift a floor to the height of a rug.

import type { Interior } from "./interior.ts";
import { areaOf, rectangleAlong } from "../upright/outline.ts";
import type { Prism } from "../upright/shapes.ts";
import { Surface } from "./surface.ts";
import {
  appendTriangle,
  areaVector,
  centreOf,
  dot,
  magnitude,
  minus,
  PARALLEL,
  pointAt,
  splitPolygon,
  unit,
  type Vec,
} from "../upright/triangles.ts";

/** How far above a tread a solid may reach, in metres. A 0.25 m step then stays under 0.3 m. */
const MOST_RISE = 0.04;

/** The least that a triangle of a tread measures across and along, in metres. */
const LEAST_DEPTH = 0.15, LEAST_WIDTH = 0.5;

function isTread(triangles: readonly number[], at: number): boolean {
  const facing = areaVector(triangles, at), area = magnitude(facing);
  if (area < LEAST_DEPTH * LEAST_WIDTH / 2 || facing[1] < PARALLEL * area) return false;
  const [a, b, c] = [0, 3, 6].map((corner) => pointAt(triangles, at + corner));
  const width = Math.max(magnitude(minus(a, b)), magnitude(minus(b, c)), magnitude(minus(c, a)));
  return width >= LEAST_WIDTH && 2 * area >= LEAST_DEPTH * width;
}

/** The area of a tread, in square metres, that a solid may bury all the same. */
const MOST_BURIED = 0.03;

/** The part of a level polygon that is well inside a convex outline. */
function clip(polygon: number[], outline: readonly number[]): number[] {
  for (let from = outline.length - 2, to = 0; to < outline.length; from = to, to += 2) {
    const normal = unit([outline[to + 1] - outline[from + 1], 0, outline[from] - outline[to]]);
    const offset = dot(normal, [outline[to], 0, outline[to + 1]]) - MOST_RISE;
    polygon = splitPolygon(polygon, { normal, offset }, 0)[0];
  }
  return polygon;
}

export class Treads {
  readonly #interior: Interior | undefined;
  readonly #treads: Surface;

  constructor(mesh: Surface, interior: Interior | undefined) {
    const triangles: number[] = [];
    for (let at = 0; at < mesh.triangles.length; at += 9) {
      if (isTread(mesh.triangles, at)) appendTriangle(triangles, mesh.triangles, at);
    }
    this.#interior = interior;
    this.#treads = new Surface([triangles]);
  }

  /** A point of open air that the solid fills, just above a tread, if there is one. */
  buriedBy({ outline, bottom, top, slope }: Prism): Vec | undefined {
    if (slope || top - bottom <= MOST_RISE) return undefined;
    const { x, z, width, depth } = rectangleAlong(outline, 1, 0), t = this.#treads.triangles;
    const min: Vec = [x - width / 2, bottom - MOST_RISE / 4, z - depth / 2];
    const max: Vec = [x + width / 2, top - MOST_RISE, z + depth / 2];
    for (const at of this.#treads.within(min, max)) {
      const buried = clip(t.slice(at, at + 9), outline), middle = centreOf(buried);
      if (Math.abs(areaOf(buried.filter((_, i) => i % 3 !== 1))) <= MOST_BURIED) continue;
      middle[1] += MOST_RISE / 4;
      if (!this.#interior?.contains(middle)) return middle;
    }
    return undefined;
  }
}
