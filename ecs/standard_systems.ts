import { checkKeys } from "../core/check.ts";
import { BulletCollisionSystem } from "./combat/bullets.ts";
import { HealthSystem } from "./combat/health.ts";
import { LifetimeSystem } from "./combat/lifetime.ts";
import { AISystem, PlayerControllerSystem } from "./control/steering.ts";
import type { System } from "./kernel/system.ts";
import { CrowdSystem, HierarchySystem, VelocityIntegrationSystem } from "./motion/systems.ts";
import { checkEngine, checkGravity, type RigidbodyEngine } from "./physics/engine.ts";
import { PhysicsSyncSystem, RigidbodySystem } from "./physics/systems.ts";
import { AnimationSystem } from "./presentation/animation.ts";
import { CameraSystem } from "./presentation/camera.ts";
import { ParticleSystem } from "./presentation/particle_system.ts";
import type { Point2 } from "./transform/transform.ts";
import { XPCollectionSystem } from "./xp/collection.ts";

/** What the standard systems are made with. */
export interface StandardSystemsOptions {
  /** What runs the rigid bodies, from `rapierEngine`. With none, the scene has no rigid bodies. */
  engine?: RigidbodyEngine;
  /**
   * In units a second squared. It acts on heavy entities only. A top-down game wants zero.
   * @default {9.81 m/s² downward}
   */
  gravity?: Point2;
}

/**
 * New standard systems for one `new Scene()`, in running order. Unlike `createScene` it brings no
 * planck into a bundle, and so there is no `PhysicsSystem` among them.
 *
 * ```ts
 * import { Scene, standardSystems } from "@sidle/physics/ecs";
 *
 * const scene = new Scene();
 * for (const system of standardSystems()) scene.addSystem(system);
 * ```
 */
export function standardSystems(options: StandardSystemsOptions = {}): System[] {
  const action = "list the standard systems";
  const { engine, gravity } = checkKeys(action, "options", options, ["engine", "gravity"]);
  const given = checkGravity(action, gravity);
  if (engine === undefined) return systemsAround(undefined);
  return systemsAround(new RigidbodySystem(checkEngine(action, engine), given));
}

/** The standard systems, with `physics` as the one that runs the rigid bodies. */
export function systemsAround(physics: System | undefined): System[] {
  return [
    new PlayerControllerSystem(),
    new AISystem(),
    new XPCollectionSystem(),
    ...physics ? [physics, new PhysicsSyncSystem()] : [],
    new VelocityIntegrationSystem(),
    new CrowdSystem(),
    new BulletCollisionSystem(),
    new HealthSystem(),
    new LifetimeSystem(),
    new HierarchySystem(),
    new CameraSystem(),
    new AnimationSystem(),
    new ParticleSystem(),
  ];
}
