// Where a character stands before and after it climbs a ladder.

import { length } from "../../core/math.ts";
import { STRIDE } from "../../hitboxes/kernel/piece.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import type { Body } from "../body.ts";
import type { Walker } from "../walking/walker.ts";

/** Metres between the places that are tried. */
const PACE = 0.1;
/** The most places before one side that are tried, however deep the trigger is. */
const MOST_OFFSETS = 30;
/** How far from its rim, in metres, a character may stand and still hold the ladder. */
const GRIP = 0.2;

/**
 * The foot of a ladder and its landing, or `null`. There is room to go straight up from the foot to
 * the landing's height, and level from there to the landing.
 */
export function ladderEnds(walker: Walker, ladder: Body): [foot: Point3, landing: Point3] | null {
  const [part] = ladder.parts, { outline, bottom } = part, { radius, height, stepHeight } = walker;
  const x = (part.minX + part.maxX) / 2,
    z = (part.minZ + part.maxZ) / 2,
    top = topOf(walker, ladder);
  if (!(top - bottom < Infinity)) return null;
  // Its sides, the broadest first. A pole is tried from four.
  const sides = outline.length > STRIDE
    ? Array.from(
      { length: outline.length / STRIDE },
      (_, i) => outline.slice(i * STRIDE, (i + 1) * STRIDE),
    )
    : [[1, 0], [0, 1], [-1, 0], [0, -1]].map((normal) => [x, z, ...normal, 0]);
  for (const [cornerX, cornerZ, nx, nz] of sides.sort((a, b) => b[4] - a[4])) {
    const depth = (cornerX - x) * nx + (cornerZ - z) * nz + part.radius;
    for (const out of offsets(radius + PACE / 2, depth + radius + GRIP)) {
      const y = Math.max(bottom + stepHeight, (bottom + top - height) / 2);
      if (walker.standAt({ x: x + nx * out, y, z: z + nz * out }).intruder()) continue;
      walker.look();
      const foot = { x: walker.x, y: walker.floorY, z: walker.z };
      if (walker.isFloorSteep || foot.y < bottom - height) continue;
      const highest = Math.min(top + stepHeight, walker.ceilingY - height);
      const lowest = Math.max(top - height, foot.y + stepHeight);
      // Ahead, to either side, or backward.
      for (const [wayX, wayZ] of [[-nx, -nz], [nz, -nx], [-nz, nx], [nx, nz]]) {
        const reach = out + length(part.maxX - x, part.maxZ - z) + radius + GRIP;
        const landing = findLanding(walker, foot, wayX, wayZ, reach, lowest, highest);
        if (landing) return [foot, landing];
      }
    }
  }
  return null;
}

/** Distances from a ladder's middle at which to stand, up to `most`, the nearest to `best` first. */
function offsets(best: number, most: number): number[] {
  const all = Array.from(
    { length: Math.min(MOST_OFFSETS, Math.ceil(2 * most / PACE)) },
    (_, i) => i * PACE / 2,
  );
  return all.sort((a, b) => Math.abs(a - best) - Math.abs(b - best));
}

/** The top of a ladder, or of the last of those that continue it upward. */
function topOf({ near: { world, filter } }: Walker, { parts: [part] }: Body): number {
  let { top } = part;
  for (const other of world.partsIn(part).sort((a, b) => a.bottom - b.bottom)) {
    const goesOn = other.owner.isClimbable && other.owner.matches(filter) &&
      other.bottom <= top + GRIP;
    if (goesOn) top = Math.max(top, other.top);
  }
  return top;
}

/** The furthest place, up to a radius onto a floor between two heights, that a level move leads to. */
function findLanding(
  walker: Walker,
  foot: Point3,
  wayX: number,
  wayZ: number,
  reach: number,
  lowest: number,
  highest: number,
): Point3 | null {
  let landing: Point3 | null = null;
  const goesLevel = (y: number, way: number): boolean => {
    walker.standAt({ ...foot, y }).isAirborne = true;
    walker.dx = wayX * way;
    walker.dz = wayZ * way;
    return walker.walk();
  };
  for (let way = PACE; way < reach && goesLevel(highest, way); way += PACE) {
    walker.look();
    const { x, floorY: y, z } = walker;
    if (y < lowest || walker.isFloorSteep || !goesLevel(y, way)) continue;
    if (!landing) reach = way + walker.radius + PACE;
    landing = { x, y, z };
  }
  return landing;
}
