// A whole frame of the ECS, drawing included.

// @ts-types="@types/three"
import { Group } from "three";
import {
  AnimatedSpriteComponent,
  atlasFrames,
  BulletComponent,
  type Entity,
  SpriteComponent,
  TransformComponent,
  XPGemComponent,
} from "../../ecs/mod.ts";
import { SpriteRenderSystem } from "../../ecs/render/mod.ts";
import { STEP, topDown } from "../../tests/ecs/support.ts";
import {
  addBullet,
  addGems,
  addLightEntities,
  addScatteredBodies,
  halfSide,
  scatter,
} from "./ecs_scenes.ts";

const LAYERS = 8;

/** Gives each entity a turn, a size and one of a few layers. */
export function dress(entities: readonly Entity[]): void {
  entities.forEach((entity, i) => {
    entity.addComponent(TransformComponent, { rotation: i % 6, scaleX: 1 + i % 3, scaleY: 2 });
    entity.addComponent(SpriteComponent, { zOrder: (i * 7919) % LAYERS });
  });
}

/** Each bullet that has hit is replaced, and that is part of the frame's time. */
export function wholeFrame(scale: number, drawAll: boolean): { frame(): void; balls: Entity[] } {
  const scene = topDown(), shots = scatter(1000 * scale, halfSide(2000 * scale) - 1, 30);
  const balls = addScatteredBodies(scene, 2000 * scale);
  scene.addSystem(new SpriteRenderSystem(new Group()));
  dress(addLightEntities(scene, 50_000 * scale));
  addGems(scene, 10_000 * scale);
  if (drawAll) {
    const frames = atlasFrames(4, 1);
    for (const ball of balls) ball.addComponent(AnimatedSpriteComponent, { frames });
    for (const gem of scene.query(XPGemComponent)) gem.addComponent(SpriteComponent);
    scene.onAdd(BulletComponent, (bullet) => bullet.addComponent(SpriteComponent));
  }
  const bullets = shots.map((shot) => addBullet(scene, shot));
  const frame = (): void => {
    for (let i = 0; i < shots.length; i++) {
      if (!bullets[i].isValid) bullets[i] = addBullet(scene, shots[i]);
    }
    scene.update(STEP);
    scene.render();
  };
  return { frame, balls };
}
