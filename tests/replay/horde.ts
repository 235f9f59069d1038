// A seeded game of the ECS without rigid bodies: a horde, bullets, damage and gems.

import {
  AIComponent,
  BulletComponent,
  createScene,
  CrowdAgentComponent,
  DamageComponent,
  HealthComponent,
  PlayerControllerComponent,
  TransformComponent,
  VelocityComponent,
  XPCollectorComponent,
  XPGemComponent,
} from "../../ecs/mod.ts";
import { Random } from "../support/random.ts";
import { ReplayHash } from "./hash.ts";

const PLAYER = 2, ENEMY = 4;

export function replayHorde(): string {
  const random = new Random(13), hash = new ReplayHash();
  const scene = createScene({ gravity: { x: 0, y: 0 } });
  const at = (x: number, y: number) =>
    scene.createEntity().addComponent(TransformComponent, { x, y }).entity;
  const player = at(0, 0), place = player.getComponent(TransformComponent);
  player.addComponent(CrowdAgentComponent, { categoryBits: PLAYER });
  player.addComponent(HealthComponent, { maxHealth: 1e6, invulnerabilityDuration: 0.5 });
  player.addComponent(XPCollectorComponent, { magnetBonus: 2 });
  const addEnemy = () => {
    const enemy = at(random.range(-20, 20), random.range(-20, 20));
    enemy.addComponent(CrowdAgentComponent, { categoryBits: ENEMY, radius: random.range(0.3, 1) });
    enemy.addComponent(AIComponent, { target: player });
    enemy.addComponent(HealthComponent, { maxHealth: 20 });
    enemy.addComponent(DamageComponent, { maskBits: PLAYER });
  };
  for (let i = 0; i < 150; i++) addEnemy();
  scene.on("hit", ({ entity }) => hash.add(entity.id));
  scene.on("death", ({ entity }) => {
    const { x, y } = entity.getComponent(TransformComponent);
    at(x, y).addComponent(XPGemComponent, { xpValue: 2 });
    addEnemy();
  });

  for (let frame = 0; frame < 600; frame++) {
    if (frame % 40 === 0) {
      const [directionX, directionY] = [random.range(-1, 1), random.range(-1, 1)];
      player.addComponent(PlayerControllerComponent, { speed: 6, directionX, directionY });
    }
    if (frame % 3 === 0) {
      const shot = at(place.x, place.y);
      shot.addComponent(VelocityComponent, { x: random.range(-60, 60), y: random.range(-60, 60) });
      shot.addComponent(BulletComponent, { owner: player, pierce: frame % 2 === 0, knockback: 4 });
    }
    scene.update(random.range(0.004, 0.04));
    if (frame % 10 !== 0) continue;
    const { x, y } = scene.getColumns(TransformComponent);
    for (const id of scene.query(TransformComponent).ids) hash.add(id, x[id], y[id]);
    hash.add(player.getComponent(XPCollectorComponent).xp);
  }
  return `${hash}`;
}
