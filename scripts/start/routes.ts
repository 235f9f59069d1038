// Picks a long route through a level that nothing is known about.

import { Vector3 } from "../../core/three.ts";
import type { PhysicsEngine } from "../../engine/mod.ts";
import type { Obstacle } from "../../grid/mod.ts";
import type { MeshHitbox } from "../../hitboxes/mod.ts";
import { PROFILES } from "../../controller/mod.ts";

export const PERSON = { profile: "human" } as const;

/** The ends of a walk, at the height of a character's `position`. */
export interface Route {
  from: Vector3;
  to: Vector3;
}

/** How many places to stand are looked for, and in how many columns at most. */
const SPOTS = 80, MOST_COLUMNS = 4000;

/** The most surfaces that are followed down one column. */
const MOST_STOREYS = 20;

/** How many of the largest connected regions are searched for the longest route. */
const REGIONS = 3;

/** The nth of a sequence that spreads evenly from 0 to 1. Each irrational `step` gives another. */
function spread(n: number, step: number): number {
  return (n + 1) * step % 1;
}

/**
 * Makes a function that gives the top and bottom of the nth column through a solid. Every other one
 * is above a triangle of a mesh, since the bounds of a town with a sky are mostly empty.
 */
function columnsThrough({ hitbox }: Obstacle): (n: number) => [top: Vector3, bottom: Vector3] {
  const { min, max } = hitbox.getBounds();
  const { positions, indices } = hitbox as Partial<MeshHitbox>;
  return (n) => {
    const at = new Vector3(spread(n, Math.SQRT2), 0, spread(n, Math.sqrt(3)))
      .multiply(max.clone().sub(min)).add(min);
    if (positions && indices && spread(n, Math.sqrt(5)) < 0.5) {
      const first = 3 * Math.floor(spread(n, Math.sqrt(7)) * indices.length / 3);
      at.setScalar(0);
      for (const vertex of indices.subarray(first, first + 3)) {
        at.addScaledVector(new Vector3().fromArray(positions, 3 * vertex), 1 / 3);
      }
      at.applyAxisAngle(new Vector3(0, 1, 0), hitbox.rotation).add(hitbox.center);
    }
    return [at.clone().setY(max.y + 1), at.clone().setY(min.y - 1)];
  };
}

/** The places in a column that are nearly level and have room for a person, and some to spare. */
function spotsIn(engine: PhysicsEngine, top: Vector3, bottom: Vector3): Vector3[] {
  const { radius, height } = PROFILES.human.character, room = 1.5 * radius, spots: Vector3[] = [];
  for (let storey = 0; storey < MOST_STOREYS && top.y > bottom.y; storey++) {
    const { collided, point, normal } = engine.raycast(top, bottom);
    if (!collided) break;
    const above = (lift: number): Vector3 => point.clone().setY(point.y + lift);
    const hasRoom = engine.hasLineOfSight(above(radius + room), above(height - radius), room);
    if (normal.y > 0.9 && hasRoom) spots.push(above(radius));
    top = above(-radius);
  }
  return spots;
}

function findSpots(engine: PhysicsEngine, obstacles: readonly Obstacle[]): Vector3[] {
  const solids = obstacles.filter(({ type }) => type !== "trigger"), spots: Vector3[] = [];
  const columns: ReturnType<typeof columnsThrough>[] = [];
  for (let n = 0; solids.length > 0 && n < MOST_COLUMNS && spots.length < SPOTS; n++) {
    const i = Math.floor(spread(n, Math.sqrt(11)) * solids.length);
    spots.push(...spotsIn(engine, ...(columns[i] ??= columnsThrough(solids[i]))(n)));
  }
  return spots;
}

/** The longest route found between places to stand, or `null` if no two are connected. */
export function longRoute(engine: PhysicsEngine, obstacles: readonly Obstacle[]): Route | null {
  const lengthOf = (from: Vector3, to: Vector3): number => {
    const { status, length } = engine.planPath(from, to, PERSON);
    return status === "found" ? length : -1;
  };
  const regions: Vector3[][] = [];
  for (const spot of findSpots(engine, obstacles)) {
    const region = regions.find(([first]) => lengthOf(spot, first) >= 0);
    if (region) region.push(spot);
    else regions.push([spot]);
  }
  const furthest = (from: Vector3, region: Vector3[]): Route & { length: number } =>
    region.map((to) => ({ from, to, length: lengthOf(from, to) }))
      .reduce((a, b) => b.length > a.length ? b : a);
  const [best] = regions.sort((a, b) => b.length - a.length).slice(0, REGIONS)
    .map((region) => furthest(furthest(region[0], region).to, region))
    .sort((a, b) => b.length - a.length);
  return best?.length > 1 ? best : null;
}
