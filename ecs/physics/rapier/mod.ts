/**
 * Rapier 2D as the rigid-body engine of a scene. It is several times faster than planck when bodies
 * are packed together, and its snapshots restore exactly. The game passes the module in.
 *
 * ```ts
 * import RAPIER from "@dimforge/rapier2d-compat";
 * import { createScene } from "@sidle/physics/ecs";
 * import { rapierEngine } from "@sidle/physics/ecs/rapier";
 *
 * await RAPIER.init();
 * const scene = createScene({ gravity: { x: 0, y: 0 }, engine: rapierEngine(RAPIER) });
 * scene.update(1 / 60);
 * scene.dispose();
 * ```
 *
 * @module
 */

export { rapierEngine, type RapierModule } from "./engine.ts";
export type { RigidbodyEngine } from "../engine.ts";
