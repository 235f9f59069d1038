// The level faces that are large enough to stand on. A solid that rose the whole tolerance above
// one could make two steps into one that is too tall, or lift a floor to the height of a rug.

import type { Interior } from "./interior.ts";
import { isWellInside, rectangleAlong } from "./outline.ts";
import type { Solid } from "./solid.ts";
import { Surface } from "./surface.ts";
import { append, areaVector, magnitude, minus, pointAt, type Vec } from "./triangles.ts";

/** How far above a tread a solid may reach, in metres. A 0.25 m step then stays under 0.3 m. */
const MOST_RISE = 0.04;

/** The least that a triangle of a tread measures across and along, in metres. */
const LEAST_DEPTH = 0.15, LEAST_WIDTH = 0.5;

function isTread(triangles: readonly number[], at: number): boolean {
  const facing = areaVector(triangles, at), area = magnitude(facing);
  if (area < LEAST_DEPTH * LEAST_WIDTH / 2 || facing[1] < 0.9999 * area) return false;
  const [a, b, c] = [0, 3, 6].map((corner) => pointAt(triangles, at + corner));
  const width = Math.max(magnitude(minus(a, b)), magnitude(minus(b, c)), magnitude(minus(c, a)));
  return width >= LEAST_WIDTH && 2 * area >= LEAST_DEPTH * width;
}

export class Treads {
  readonly #interior: Interior | undefined;
  readonly #treads: Surface;

  constructor(mesh: Surface, interior: Interior | undefined) {
    const triangles: number[] = [];
    for (let at = 0; at < mesh.triangles.length; at += 9) {
      if (isTread(mesh.triangles, at)) append(triangles, mesh.triangles, at, at + 9);
    }
    this.#interior = interior;
    this.#treads = new Surface([triangles]);
  }

  /** A point of open air that the solid fills, just above the middle of a tread, if there is one. */
  buriedBy({ outline, bottom, top, slope }: Solid): Vec | undefined {
    if (slope || top - bottom <= MOST_RISE) return undefined;
    const { x, z, width, depth } = rectangleAlong(outline, 1, 0), t = this.#treads.triangles;
    const min: Vec = [x - width / 2, bottom - MOST_RISE / 4, z - depth / 2];
    const max: Vec = [x + width / 2, top - MOST_RISE, z + depth / 2];
    for (const at of this.#treads.within(min, max)) {
      const middle = [at, at + 1, at + 2].map((i) => (t[i] + t[i + 3] + t[i + 6]) / 3) as Vec;
      if (!isWellInside(outline, middle[0], middle[2], MOST_RISE)) continue;
      middle[1] += MOST_RISE / 4;
      if (!this.#interior?.contains(middle)) return middle;
    }
    return undefined;
  }
}
