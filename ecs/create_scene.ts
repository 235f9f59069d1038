import { checkKeys } from "../core/check.ts";
import type { Point2 } from "./transform/transform.ts";
import { PhysicsSyncSystem, PhysicsSystem } from "./physics/physics_system.ts";
import { AnimationSystem } from "./presentation/animation.ts";
import { CameraSystem } from "./presentation/camera.ts";
import { ParticleSystem } from "./presentation/particle_system.ts";
import { Scene, type SceneOptions } from "./scene.ts";
import { BulletCollisionSystem } from "./combat/bullets.ts";
import { HealthSystem } from "./combat/health.ts";
import { LifetimeSystem } from "./combat/lifetime.ts";
import { CrowdSystem, HierarchySystem, VelocityIntegrationSystem } from "./motion/systems.ts";
import { AISystem, PlayerControllerSystem } from "./control/steering.ts";
import { XPCollectionSystem } from "./xp/collection.ts";

/** What a scene with the standard systems is made with. */
export interface StandardSceneOptions extends SceneOptions {
  /**
   * In units a second squared. It acts on heavy entities only. A top-down game wants zero.
   * @default {9.81 m/s² downward}
   */
  gravity?: Point2;
}

const OPTIONS = ["gravity", "unitsPerMeter"];

/** Makes a scene with the standard systems. */
export function createScene(options: StandardSceneOptions = {}): Scene {
  const { gravity, ...rest } = checkKeys("create a scene", "options", options, OPTIONS);
  const scene = new Scene(rest), physics = new PhysicsSystem(gravity);
  const systems = [
    new PlayerControllerSystem(),
    new AISystem(),
    new XPCollectionSystem(),
    physics,
    new PhysicsSyncSystem(),
    new VelocityIntegrationSystem(),
    new CrowdSystem(),
    new BulletCollisionSystem(physics),
    new HealthSystem(),
    new LifetimeSystem(),
    new HierarchySystem(),
    new CameraSystem(),
    new AnimationSystem(),
    new ParticleSystem(),
  ];
  for (const system of systems) scene.addSystem(system);
  return scene;
}
