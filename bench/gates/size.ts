import type { Gate } from "../support/gates.ts";
import { bundleSize } from "../support/size.ts";

const QUERIES = {
  "hitboxes/mod.ts": ["CircleHitbox", "BoxHitbox"],
  "grid/mod.ts": ["SpatialHashGrid", "CollisionDetector"],
};

const IMPORTS: [name: string, limit: number, imports: Record<string, string[]>][] = [
  ["Circle and box hitboxes, grid and detector", 5, QUERIES],
  ["The same with CharacterController", 10, {
    ...QUERIES,
    "controller/mod.ts": ["CharacterController"],
  }],
  ["PhysicsEngine", 22, { "engine/mod.ts": ["PhysicsEngine"] }],
];

export const GATES: Gate[] = IMPORTS.map(([name, limit, imports]) => (
  { name, unit: "kB", limit, measure: () => bundleSize(imports) }
));
