import { checkKeys } from "../core/check.ts";
import { checkEngine, type RigidbodyEngine } from "./physics/engine.ts";
import { PhysicsSystem } from "./physics/physics_system.ts";
import { Scene, type SceneOptions } from "./scene.ts";
import { systemsAround } from "./standard_systems.ts";
import type { Point2 } from "./transform/transform.ts";

/** What a scene with the standard systems is made with. */
export interface StandardSceneOptions extends SceneOptions {
  /**
   * In units a second squared. It acts on heavy entities only. A top-down game wants zero.
   * @default {9.81 m/s² downward}
   */
  gravity?: Point2;
  /**
   * What runs the rigid bodies, from `rapierEngine`.
   * @default {planck}
   */
  engine?: RigidbodyEngine;
}

const OPTIONS = ["gravity", "unitsPerMeter", "engine"];

/** Makes a scene with the standard systems. It bundles planck, as `standardSystems` does not. */
export function createScene(options: StandardSceneOptions = {}): Scene {
  const action = "create a scene";
  const { gravity, engine, ...rest } = checkKeys(action, "options", options, OPTIONS);
  if (engine !== undefined) checkEngine(action, engine);
  const scene = new Scene(rest);
  for (const system of systemsAround(new PhysicsSystem(gravity, engine))) scene.addSystem(system);
  return scene;
}
