// Measures a model's triangles, for its hitbox and for the warnings of the report.

import { NO_AREA, type Reading } from "./geometry.ts";
import type { Vec } from "./upright/triangles.ts";

export interface Survey {
  min: Vec;
  max: Vec;
  /** How many triangles have an area. */
  triangles: number;
  /** The least y of those that face up. */
  lowestFloor: number;
  /** Whether any stands upright, as none does in terrain. */
  hasWalls: boolean;
}

export function survey({ positions: p, indices }: Reading): Survey {
  let triangles = 0, lowestFloor = Infinity, hasWalls = false;
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i], b = 3 * indices[i + 1], c = 3 * indices[i + 2];
    const ux = p[b] - p[a], uy = p[b + 1] - p[a + 1], uz = p[b + 2] - p[a + 2];
    const vx = p[c] - p[a], vy = p[c + 1] - p[a + 1], vz = p[c + 2] - p[a + 2];
    const x = uy * vz - uz * vy, y = uz * vx - ux * vz, z = ux * vy - uy * vx;
    const squared = x * x + y * y + z * z;
    if (squared <= 4 * NO_AREA * NO_AREA) continue;
    triangles++;
    // Within half a degree of upright.
    if (1e4 * y * y < squared) hasWalls = true;
    else if (y > 0) lowestFloor = Math.min(lowestFloor, p[a + 1], p[b + 1], p[c + 1]);
  }
  const min: Vec = [0, 0, 0], max: Vec = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity, most = -Infinity;
    for (let at = axis; at < p.length; at += 3) {
      if (p[at] < least) least = p[at];
      if (p[at] > most) most = p[at];
    }
    min[axis] = least;
    max[axis] = most;
  }
  return { min, max, triangles, lowestFloor, hasWalls };
}

/** The least height of a scene, and size of its typical object, that suggest centimetres. */
const TALL = 150, LARGE = 20;

function sizeOf({ min, max }: Survey): number {
  return Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
}

/**
 * Whether the solids of a scene look as if they were in centimetres: something with walls is very
 * tall, and most are very large. A sky, which is far larger than all the rest, does not count.
 */
export function looksLikeCentimetres(solids: readonly Survey[]): boolean {
  const height = ({ min, max }: Survey): number => max[1] - min[1];
  const bySize = [...solids].sort((a, b) => sizeOf(a) - sizeOf(b)), last = bySize.length - 1;
  if (last > 0 && height(bySize[last]) > 2 * sizeOf(bySize[last - 1])) bySize.pop();
  return bySize.some((solid) => solid.hasWalls && height(solid) >= TALL) &&
    sizeOf(bySize[bySize.length - 1 >> 1]) > LARGE;
}
