/**
 * An entity-component system for top-down and survivors-like games, in three tiers: rigid bodies,
 * crowds of circles, and light entities such as bullets and gems. Metres, seconds, Y up.
 *
 * ```ts
 * import {
 *   BulletComponent,
 *   createScene,
 *   CrowdAgentComponent,
 *   HealthComponent,
 *   TransformComponent,
 *   VelocityComponent,
 * } from "@sidle/physics/ecs";
 *
 * const scene = createScene({ gravity: { x: 0, y: 0 } });
 * const enemy = scene.createEntity("Enemy");
 * enemy.addComponent(TransformComponent, { x: 10, y: 0 });
 * enemy.addComponent(CrowdAgentComponent, { radius: 1 });
 * enemy.addComponent(HealthComponent, { maxHealth: 100 });
 *
 * const bullet = scene.createEntity("Bullet");
 * bullet.addComponent(BulletComponent, { damage: 25 });
 * bullet.addComponent(VelocityComponent, { x: 900 });
 *
 * scene.update(1 / 60);
 * console.log(enemy.getComponent(HealthComponent).currentHealth); // 75
 * ```
 *
 * @module
 */

export { createScene, type StandardSceneOptions } from "./create_scene.ts";
export { standardSystems, type StandardSystemsOptions } from "./standard_systems.ts";
export { Scene, type SceneOptions } from "./scene.ts";
export { Entity } from "./kernel/entity.ts";
export type { Prefab } from "./kernel/prefab.ts";
export type { EntityQuery } from "./kernel/query.ts";
export type { DrawColumns } from "./transform/poses.ts";
export type {
  DeathEvent,
  EntityCollisionEvent,
  HitEvent,
  JointBreakEvent,
  SceneEvents,
  XPCollectedEvent,
} from "./kernel/events.ts";
export {
  type ComponentColumns,
  type ComponentRules,
  type ComponentSchema,
  type ComponentType,
  type ComponentValues,
  type ComponentView,
  defineComponent,
} from "./kernel/component.ts";
export {
  type ComponentField,
  field,
  type FieldMakers,
  type NumberFieldOptions,
} from "./kernel/field.ts";

export { TagComponent, UUIDComponent } from "./kernel/identity.ts";
export { HierarchyComponent } from "./transform/hierarchy.ts";
export { type Point2, type Pose2, TransformComponent } from "./transform/transform.ts";
export { RigidbodyComponent } from "./physics/rigidbody.ts";
export { JointComponent } from "./physics/joints/component.ts";
export type { RigidbodyEngine } from "./physics/engine.ts";
export {
  boxCollider,
  circleCollider,
  ColliderComponent,
  type ColliderPart,
  PhysicsMaterialComponent,
} from "./physics/collider.ts";
export { CrowdAgentComponent, VelocityComponent } from "./motion/components.ts";
export {
  BulletComponent,
  DamageComponent,
  HealthComponent,
  LifetimeComponent,
} from "./combat/components.ts";
export { XPCollectorComponent, XPGemComponent } from "./xp/components.ts";
export {
  AIComponent,
  PlayerControllerComponent,
  type SteeringField,
} from "./control/components.ts";

export { SceneSystem, type System, type SystemPhase } from "./kernel/system.ts";
export { AISystem, PlayerControllerSystem } from "./control/steering.ts";
export { XPCollectionSystem } from "./xp/collection.ts";
export { PhysicsSystem } from "./physics/physics_system.ts";
export { PhysicsSyncSystem } from "./physics/systems.ts";
export { CrowdSystem, HierarchySystem, VelocityIntegrationSystem } from "./motion/systems.ts";
export { BulletCollisionSystem } from "./combat/bullets.ts";
export { type DamageOptions, HealthSystem } from "./combat/health.ts";
export type { ExplosionOptions } from "./combat/explosion.ts";
export { LifetimeSystem } from "./combat/lifetime.ts";

export { SpatialHash2D } from "./space/spatial_hash.ts";
export type { SceneFilter, SceneRayHit } from "./space/search.ts";

export { SpriteComponent, type SpriteFrame, type SpriteSurface } from "./presentation/sprite.ts";
export { AnimatedSpriteComponent, AnimationSystem, atlasFrames } from "./presentation/animation.ts";
export { CameraComponent, CameraSystem } from "./presentation/camera.ts";
export { ParticleEmitterComponent } from "./presentation/emitter.ts";
export { ParticleSystem } from "./presentation/particle_system.ts";
export type { Particle } from "./presentation/swarm.ts";
export { SceneDebugLines } from "./presentation/debug_lines.ts";

export { addTileMap, type TileWallOptions, type TileWalls } from "./level/tile_walls.ts";
export type { TileMapShapes } from "../core/tile_map_shapes.ts";
export {
  restoreScene,
  type SceneSnapshot,
  type SceneSnapshotOptions,
  snapshotScene,
} from "./snapshot/snapshot.ts";
export type { Snapshot, SnapshotOptions, StoredBytes } from "../core/stored/mod.ts";
