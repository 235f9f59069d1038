// What every part of the game shares: collision categories, and short ways to make entities.

import {
  type ComponentValues,
  defineComponent,
  type Entity,
  HierarchyComponent,
  type Point2,
  type Pose2,
  type Scene,
  SpriteComponent,
  TransformComponent,
} from "@sidle/physics/ecs";

export const WALL = 1, PLAYER = 2, ENEMY = 4, CRATE = 8, BARREL = 16, FLAIL = 32;

type Look = ComponentValues<SpriteComponent>;

/** Stands on the floor, and so hides what is further up the screen. */
export const Standing = defineComponent("Standing", { turnsAround: false });

/** What an entity leaves behind when it dies. */
export const Remains = defineComponent("Remains", { color: 0xffffff, xp: 0, size: 1 });

/** Makes an entity with a sprite. */
export function spawn(scene: Scene, tag: string, pose: Partial<Pose2>, look: Look): Entity {
  const entity = scene.createEntity(tag);
  entity.addComponent(TransformComponent, pose);
  return entity.addComponent(SpriteComponent, look).entity;
}

/** Makes a sprite that moves and dies with `parent`. */
export function attach(parent: Entity, pose: Partial<Pose2>, look: Look): Entity {
  return spawn(parent.scene, "Part", pose, look).addComponent(HierarchyComponent, { parent })
    .entity;
}

export function placeOf(entity: Entity): Point2 {
  const { x, y } = entity.getComponent(TransformComponent);
  return { x, y };
}

/** The direction from one entity to another, in radians. */
export function bearing(from: Entity, to: Entity): number {
  const a = placeOf(from), b = placeOf(to);
  return Math.atan2(b.y - a.y, b.x - a.x);
}

/** The point that is `distance` from `from` in the direction `angle`. */
export function polar(angle: number, distance: number, from: Point2 = { x: 0, y: 0 }): Point2 {
  return { x: from.x + distance * Math.cos(angle), y: from.y + distance * Math.sin(angle) };
}
