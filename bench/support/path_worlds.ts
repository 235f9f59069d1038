// The worlds of the pathfinding benchmarks.

import type { Obstacle } from "../../grid/mod.ts";
import {
  at,
  gapTo,
  loadScatter,
  type Pair,
  rect,
  SCATTER,
  type Scatter,
  scatterShapes,
  type Scene,
  scene,
  solid,
  solids,
  stairs,
} from "../../tests/pathfinding/support.ts";
import { hasData } from "../../tests/support/data.ts";
import { Random } from "../../tests/support/random.ts";

export const RADIUS = 0.5;

/** Obstacles as dense as 300 on 100 × 100 m, with 200 routes and 20 that have no way. */
export function generatedWorld(count: number): Scatter {
  const random = new Random(count), half = Math.round(50 * Math.sqrt(count / 300));
  const obstacles = scatterShapes(random, count, 2 * half);
  const worldBounds = { min: -half, max: half };
  const world: Scatter = { worldBounds, obstacles, routes: [], unreachable: [] };
  const { paths } = sceneOf(world);
  const freePoint = (): Pair => {
    const x = random.range(1 - half, half - 1), z = random.range(1 - half, half - 1);
    return obstacles.every((shape) => gapTo(shape, x, z) > RADIUS + 0.1) ? [x, z] : freePoint();
  };
  while (world.routes.length < 200 || world.unreachable.length < 20) {
    const from = freePoint(), to = freePoint();
    const { status, length } = paths.planPath(at(...from), at(...to));
    if (status === "found") world.routes.push({ from, to, shortest: length });
    else world.unreachable.push({ from, to });
  }
  world.routes.length = 200;
  world.unreachable.length = 20;
  return world;
}

/** scatter.json, or a world of the same kind when that is absent. */
export function standardWorld(): Scatter {
  return hasData(SCATTER) ? loadScatter() : generatedWorld(300);
}

export function sceneOf({ obstacles, worldBounds }: Scatter, more: Obstacle[] = []): Scene {
  return scene([...solids(obstacles), ...more], { worldBounds });
}

/** Strips of mud across a world, every 20 m, so that most routes need the hybrid planner. */
export function mudStrips({ worldBounds: { min, max } }: Scatter): Obstacle[] {
  return Array.from({ length: Math.floor((max - min) / 20) }, (_, i) => {
    const x = min + 9 + 20 * i;
    return { ...solid(`mud ${i}`, rect([x, min], [x + 2, max])), type: "trigger", cost: 3 };
  });
}

/** Two floors of 30 × 20 m, joined by stairs, with six rooms and 1.2 m doors on each. */
export function house(): Obstacle[] {
  const walls = [0, 10, 20].flatMap((x) => [
    ...[8, 11.8].flatMap((
      z,
    ) => [rect([x, z], [x + 4, z + 0.2]), rect([x + 5.2, z], [x + 10, z + 0.2])]),
    rect([x + 9.8, 0], [x + 10, 8]),
    rect([x + 9.8, 12], [x + 10, 20]),
  ]);
  walls.push(rect([0, 0], [30, 0.2]), rect([0, 19.8], [30, 20]));
  return [
    ...solids(walls, 0, 2.8),
    solid("upper floor", rect([0, 0], [30, 20]), 2.8, 3),
    ...solids(walls, 3, 5.8),
    ...stairs("stair", rect([-5, 9], [0, 11]), 3, 15),
  ];
}
