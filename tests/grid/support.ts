import {
  CollisionDetector,
  type GridConfig,
  type Obstacle,
  SpatialHashGrid,
} from "../../grid/mod.ts";
import { BoxHitbox, CircleHitbox } from "../../hitboxes/mod.ts";
import type { Point, Solid } from "../hitboxes/brute_force.ts";
import { at, hitboxOf, randomPoint } from "../hitboxes/solids.ts";
import type { Random } from "../support/random.ts";

/** A static box, 2 m tall on the floor. */
export function box(id: string, x: number, z: number, width = 1, depth = 1): Obstacle {
  const hitbox = new BoxHitbox({ center: at(x, 1, z), size: [width, 2, depth] });
  return { id, type: "static", hitbox };
}

/** A static, endless circle. */
export function pillar(id: string, x: number, z: number, radius = 0.5): Obstacle {
  return { id, type: "static", hitbox: new CircleHitbox({ center: at(x, 0, z), radius }) };
}

/** Static obstacles whose ids are their indices. */
export function obstaclesOf(solids: Solid[]): Obstacle[] {
  return solids.map((solid, i) => ({ id: `${i}`, type: "static", hitbox: hitboxOf(solid) }));
}

export function worldWith(
  obstacles: Obstacle[],
  config?: GridConfig,
): { grid: SpatialHashGrid; detector: CollisionDetector } {
  const grid = new SpatialHashGrid(config);
  for (const obstacle of obstacles) grid.addObstacle(obstacle);
  return { grid, detector: new CollisionDetector(grid) };
}

export function idsOf(obstacles: Iterable<Obstacle>): string[] {
  return Array.from(obstacles, ({ id }) => id);
}

/** The ends of a cast within `reach` of the origin. Some are level, upright or along an axis. */
export function randomCast(random: Random, reach: number): [from: Point, to: Point] {
  const from = randomPoint(random, reach), { x, y, z } = randomPoint(random, reach);
  const kind = random.int(0, 9);
  if (kind === 0) return [{ ...from, y: 7 }, { ...from, y: -3 }];
  if (kind === 1) return [from, { ...from, x }];
  if (kind === 2) return [from, at(from.x + x / 4, random.pick([-4, 8]), from.z + z / 4)];
  return [from, at(x, kind < 6 ? from.y : y, z)];
}
