// Seeded solids, and the hitboxes that they describe.

import {
  BoxHitbox,
  CapsuleHitbox,
  CircleHitbox,
  type HitboxShape,
  PolygonHitbox,
  RampHitbox,
} from "../../hitboxes/mod.ts";
import type { Random } from "../support/random.ts";
import type { Corner, Point, Solid } from "./brute_force.ts";

export function at(x: number, y: number, z: number): Point {
  return { x, y, z };
}

/** Corners from [x0, z0, x1, z1, …]. */
export function corners(...flat: number[]): Corner[] {
  return flat.flatMap((x, i) => i % 2 === 0 ? [{ x, z: flat[i + 1] }] : []);
}

const UPRIGHT_TYPES = ["circle", "box", "capsule", "polygon", "ramp"] as const;

export const L_SHAPE: Corner[] = corners(0, 0, 4, 0, 4, 1, 1, 1, 1, 4, 0, 4);

export function hitboxOf(solid: Solid): HitboxShape {
  if ("vertices" in solid) return new PolygonHitbox(solid);
  if ("size" in solid) return solid.type === "box" ? new BoxHitbox(solid) : new RampHitbox(solid);
  return solid.type === "circle" ? new CircleHitbox(solid) : new CapsuleHitbox(solid);
}

/** A point within `reach` of the origin on XZ, and from the floor to 3 m up. */
export function randomPoint(random: Random, reach: number): Point {
  return at(random.range(-reach, reach), random.range(0, 3), random.range(-reach, reach));
}

/** A star that sees its own centre from every corner: usually concave, in either winding. */
function randomStar(random: Random): Corner[] {
  const count = random.int(4, 9), winding = random.pick([-1, 1]);
  return Array.from({ length: count }, (_, i) => {
    const angle = winding * (i + random.range(0, 0.8)) / count * 2 * Math.PI;
    const reach = random.range(0.4, 2.2);
    return { x: reach * Math.cos(angle), z: reach * Math.sin(angle) };
  });
}

export function randomSolid(
  random: Random,
  reach: number,
  type: Solid["type"] = random.pick(UPRIGHT_TYPES),
): Solid {
  const center = randomPoint(random, reach), height = random.range(0.3, 4);
  const rotation = random.chance(0.25) ? random.int(-2, 2) * Math.PI / 2 : random.range(-7, 7);
  if (type === "polygon") return { type, center, rotation, height, vertices: randomStar(random) };
  if (type === "box" || type === "ramp") {
    return { type, center, rotation, size: [random.range(0.1, 4), height, random.range(0.1, 4)] };
  }
  return { type, center, rotation, height, radius: random.range(0.1, 1.5) };
}

/** A probe's radius; one in three is 0. */
export function randomRadius(random: Random): number {
  return random.chance(1 / 3) ? 0 : random.range(0.02, 1);
}
