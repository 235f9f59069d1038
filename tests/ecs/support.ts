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
  type RigidbodyEngine,
  type Scene,
  type SceneEvents,
  type StandardSceneOptions,
  TransformComponent,
  VelocityComponent,
} from "../../ecs/mod.ts";

export const STEP = 1 / 60;

/** The engine of the scenes made here, and those scenes while someone keeps them. See engines.ts. */
export const current: { engine?: RigidbodyEngine; scenes?: Scene[] } = {};

/** A standard scene, with gravity unless the options say otherwise. */
export function sideOn(options: StandardSceneOptions = {}): Scene {
  const scene = createScene({ engine: current.engine, ...options });
  current.scenes?.push(scene);
  return scene;
}

export function topDown(unitsPerMeter = 1): Scene {
  return sideOn({ gravity: { x: 0, y: 0 }, unitsPerMeter });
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

export function angleOf(entity: Entity): number {
  return entity.getComponent(TransformComponent).rotation;
}

/** A heavy entity's velocity, through a component that is added if need be. */
export function velocityOf(entity: Entity): Point2 {
  const { x, y } = entity.addComponent(VelocityComponent);
  return { x, y };
}

/** Points from `x0, y0, x1, y1, …`. */
export function points(...flat: number[]): Point2[] {
  return Array.from(
    { length: flat.length / 2 },
    (_, i) => ({ x: flat[2 * i], y: flat[2 * i + 1] }),
  );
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

/** Whether every heavy entity has its own planck body, and the world has no other; or none has. */
export function bodiesMatch(scene: Scene): boolean {
  const entities = scene.query(RigidbodyComponent).toArray();
  if (current.engine) return entities.every((entity) => bodyOf(entity) === null);
  return scene.getSystem(PhysicsSystem).getWorld().getBodyCount() === entities.length &&
    entities.every((entity) => bodyOf(entity)?.getUserData() === entity);
}
