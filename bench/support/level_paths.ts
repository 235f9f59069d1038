// The real levels as worlds to plan in, and the goals on them that cannot be reached.

import { importScene, PhysicsEngine } from "../../engine/mod.ts";
import type { Obstacle } from "../../grid/mod.ts";
import type { Point3 } from "../../hitboxes/mod.ts";
import { type LevelRoute, loadModel, routesOf, trianglesOf } from "../../tests/support/levels.ts";
import { Random } from "../../tests/support/random.ts";

export const HUMAN = { profile: "human" } as const;

export interface PathLevel {
  name: string;
  obstacles: Obstacle[];
  triangles: Float64Array;
  routes: LevelRoute[];
}

export async function loadPathLevel(name: string): Promise<PathLevel> {
  const root = await loadModel(name), { obstacles } = importScene(root, { groundY: null });
  return { name, obstacles, triangles: trianglesOf(root), routes: routesOf(name) };
}

export function engineOf({ obstacles }: Pick<PathLevel, "obstacles">): PhysicsEngine {
  const engine = new PhysicsEngine({ groundY: null });
  for (const obstacle of obstacles) engine.addObstacle(obstacle);
  return engine;
}

/** Up to 30 trips from the start of a route to the middle of a flat triangle that is out of reach. */
export function roofClicks(
  engine: PhysicsEngine,
  { triangles, routes }: PathLevel,
): { from: Point3; to: Point3 }[] {
  const random = new Random(3), clicks = [];
  for (let i = 0; i < 3000 && clicks.length < 30; i++) {
    const at = 9 * random.int(0, triangles.length / 9 - 1), { from } = random.pick(routes);
    const [x, y, z] = [at, at + 1, at + 2].map((k) => {
      return (triangles[k] + triangles[k + 3] + triangles[k + 6]) / 3;
    });
    if (Math.abs(y - triangles[at + 1]) + Math.abs(y - triangles[at + 4]) > 0.05) continue;
    const to = { x, y, z }, stand = engine.planPath(to, to, HUMAN).points[0];
    if (!stand || stand.distanceTo(to) > 0.35) continue;
    if (engine.planPath(from, to, HUMAN).status === "unreachable") clicks.push({ from, to });
  }
  return clicks;
}
