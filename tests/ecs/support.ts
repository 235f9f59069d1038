// Short ways to fill a scene, shared by the tests and the benchmarks.

import {
  boxCollider,
  BulletComponent,
  ColliderComponent,
  type ComponentValues,
  createScene,
  CrowdAgentComponent,
  type Entity,
  HealthComponent,
  PhysicsSystem,
  type Point2,
  RigidbodyComponent,
  type Scene,
  type SceneEvents,
  TransformComponent,
  VelocityComponent,
} from "../../ecs/mod.ts";

export const STEP = 1 / 60;

export function topDown(unitsPerMeter = 1): Scene {
  return createScene({ gravity: { x: 0, y: 0 }, unitsPerMeter });
}

export function run(scene: Scene, steps: number): void {
  for (let i = 0; i < steps; i++) scene.update(STEP);
}

export function placed(scene: Scene, x: number, y: number): Entity {
  const entity = scene.createEntity();
  entity.addComponent(TransformComponent, { x, y });
  return entity;
}

export function heavy(
  scene: Scene,
  x: number,
  y: number,
  collider: ComponentValues<ColliderComponent> = {},
  type: RigidbodyComponent["type"] = "dynamic",
): Entity {
  const entity = placed(scene, x, y);
  entity.addComponent(RigidbodyComponent, { type });
  entity.addComponent(ColliderComponent, collider);
  return entity;
}

export function wall(scene: Scene, x: number, y: number, halfWidth: number, halfHeight: number) {
  return heavy(scene, x, y, boxCollider(halfWidth, halfHeight), "static");
}

export function agent(
  scene: Scene,
  x: number,
  y: number,
  values: ComponentValues<CrowdAgentComponent> = {},
): Entity {
  const entity = placed(scene, x, y);
  entity.addComponent(CrowdAgentComponent, values);
  return entity;
}

/** A bullet that flies along the x axis. */
export function bullet(
  scene: Scene,
  x: number,
  y: number,
  speed: number,
  values: ComponentValues<BulletComponent> = {},
): Entity {
  const entity = placed(scene, x, y);
  entity.addComponent(BulletComponent, values);
  return moving(entity, speed, 0);
}

export function moving(entity: Entity, x: number, y: number): Entity {
  entity.addComponent(VelocityComponent, { x, y, maxSpeed: Infinity });
  return entity;
}

export function mortal(entity: Entity, maxHealth = 100): Entity {
  entity.addComponent(HealthComponent, { maxHealth });
  return entity;
}

export function healthOf(entity: Entity): number {
  return entity.getComponent(HealthComponent).currentHealth;
}

export function at(entity: Entity): Point2 {
  const { x, y } = entity.getComponent(TransformComponent);
  return { x, y };
}

export function bodyOf(entity: Entity) {
  return entity.getComponent(RigidbodyComponent).body!;
}

export function idsOf(entities: Iterable<Entity>): number[] {
  return [...entities].map(({ id }) => id).sort((a, b) => a - b);
}

/** The events of one name, as they come. */
export function record<Name extends keyof SceneEvents>(scene: Scene, name: Name) {
  const events: SceneEvents[Name][] = [];
  scene.on(name, (event) => events.push(event));
  return events;
}

/** Whether every heavy entity has its own planck body, and the world has no other. */
export function bodiesMatch(scene: Scene): boolean {
  const entities = scene.query(RigidbodyComponent).toArray();
  return scene.getSystem(PhysicsSystem).getWorld().getBodyCount() === entities.length &&
    entities.every((entity) => bodyOf(entity)?.getUserData() === entity);
}
