/**
 * A walkable three.js world behind one object: obstacles, characters, click-to-move, interaction,
 * a camera arm, scene import and debug lines.
 *
 * ```ts
 * import { PhysicsEngine } from "@sidle/physics/engine";
 * import { BoxHitbox } from "@sidle/physics/hitboxes";
 *
 * const engine = new PhysicsEngine();
 * const hitbox = new BoxHitbox({ center: { x: 0, y: 1, z: -5 }, size: [6, 2, 1] });
 * engine.addObstacle({ id: "wall", type: "static", hitbox });
 *
 * const player = engine.createCharacterController();
 * const trip = engine.moveTo({ x: 0, y: 0, z: -10 });
 * while (trip.status === "walking") player.update({}, 1 / 60);
 * console.log(trip.status); // arrived
 * ```
 *
 * @module
 */

export type { CameraArmOptions } from "./camera_arm.ts";
export type { RayOptions, RayResult } from "./character_rays.ts";
export { DebugLines, type DebugOptions } from "./debug_lines.ts";
export * from "./import/mod.ts";
export type { MoveOptions } from "./move_to.ts";
export { type PhysicsConfig, PhysicsEngine } from "./physics_engine.ts";
export type { PrepareOptions } from "./prepare_async.ts";
export { loadLevel, saveLevel } from "./stored/level.ts";
export type { Snapshot, SnapshotOptions, StoredBytes } from "../core/stored/types.ts";
export {
  type EngineRestoreOptions,
  type EngineSnapshot,
  restoreEngine,
  snapshotEngine,
} from "./stored/snapshot.ts";
