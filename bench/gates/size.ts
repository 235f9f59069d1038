import type { Gate } from "../support/gates.ts";
import { bundleSize } from "../support/size.ts";

const QUERIES = {
  "hitboxes/mod.ts": ["CircleHitbox", "BoxHitbox"],
  "grid/mod.ts": ["SpatialHashGrid", "CollisionDetector"],
};

const IMPORTS: [name: string, limit: number, imports: Record<string, string[]>][] = [
  ["Circle and box hitboxes, grid and detector", 9.5, QUERIES],
  ["The same with CharacterController", 26, {
    ...QUERIES,
    "controller/mod.ts": ["CharacterController"],
  }],
  ["PhysicsEngine", 50, { "engine/mod.ts": ["PhysicsEngine"] }],
  ["PhysicsEngine and importScene", 62, { "engine/mod.ts": ["PhysicsEngine", "importScene"] }],
];

export const GATES: Gate[] = IMPORTS.map(([name, limit, imports]) => (
  { name, unit: "kB", limit, measure: () => bundleSize(imports) }
));
