/**
 * Game physics that never tunnels or sticks, for three jobs: walking a three.js scene, running a 2D
 * game of thousands of entities, and moving through a tile platformer. Each part is also an entry
 * of its own, which loads less.
 *
 * ```ts
 * import { CircleHitbox, PhysicsEngine } from "@sidle/physics";
 *
 * const engine = new PhysicsEngine();
 * const hitbox = new CircleHitbox({ center: { x: 0, y: 0, z: -5 }, radius: 1 });
 * engine.addObstacle({ id: "pillar", type: "static", hitbox });
 *
 * const player = engine.createCharacterController();
 * for (let frame = 0; frame < 120; frame++) player.update({ forward: true }, 1 / 60);
 * console.log(player.getState().position.z.toFixed(1)); // -3.5
 * ```
 *
 * @module
 */

export * from "./controller/mod.ts";
export * from "./ecs/mod.ts";
export * from "./engine/mod.ts";
export * from "./grid/mod.ts";
export * from "./hitboxes/mod.ts";
export * from "./pathfinding/mod.ts";
export * from "./platformer/mod.ts";
