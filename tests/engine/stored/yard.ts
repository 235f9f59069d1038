import { PhysicsEngine } from "../../../engine/mod.ts";
import { at, block, ramp } from "../../controller/support.ts";
import { cuboid, mesh, stairs, terrain } from "../../meshes/shapes.ts";

export const HUMAN = { profile: "human" } as const;

/** Rolling ground of triangles with upright hitboxes on it, some of them moved, ready for paths. */
export function preparedYard(): PhysicsEngine {
  const engine = new PhysicsEngine({
    groundY: null,
    cellSize: 0.4,
    worldBounds: { min: -9, max: 9 },
  });
  const ground = [
    ...terrain(20, 10, (x, z) => (x * z % 3) / 20 - 0.1),
    ...cuboid([-4, -3], [-1, 2], [-2, 6]),
    ...cuboid([2, 4], [-1, 1], [-2, 2]),
    ...stairs(5, 0.2, 0.4),
  ];
  const gate = { type: "dynamic", group: "gate", interactionDistance: 1 } as const;
  for (
    const obstacle of [
      mesh("yard", ground, { data: { theme: "scrap" } }),
      block("post", [0, 0.3], [-1, 2], [0, 0.3], gate),
      block("bar", [0.3, 3], [0.5, 1], [0, 0.3], gate),
      block("mud", [-6, -3], [-2, 2], [-6, -3], { type: "trigger", cost: 4 }),
      ramp("slope", [6, 9], 1),
    ]
  ) engine.addObstacle(obstacle);
  engine.moveObstacle("gate", at(2, 0.5, 2), 0.7);
  engine.prepare(HUMAN);
  return engine;
}
