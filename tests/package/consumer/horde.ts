// A user's program for the second job: a bullet kills a chaser.

import {
  AIComponent,
  BulletComponent,
  ColliderComponent,
  createScene,
  CrowdAgentComponent,
  HealthComponent,
  RigidbodyComponent,
  TransformComponent,
  VelocityComponent,
} from "@sidle/physics";

const scene = createScene({ gravity: { x: 0, y: 0 } });
const player = scene.createEntity("Player");
player.addComponent(RigidbodyComponent, { fixedRotation: true });
player.addComponent(ColliderComponent, { radius: 0.5 });

const zombie = scene.createEntity("Zombie");
zombie.addComponent(TransformComponent, { x: 10, y: 0 });
zombie.addComponent(CrowdAgentComponent);
zombie.addComponent(AIComponent, { target: player });
zombie.addComponent(HealthComponent, { maxHealth: 20 });

const bullet = scene.createEntity("Bullet");
bullet.addComponent(BulletComponent, { owner: player, damage: 25 });
bullet.addComponent(VelocityComponent, { x: 40 });

let deaths = 0;
scene.on("death", () => deaths++);
for (let frame = 0; frame < 60; frame++) scene.update(1 / 60);
console.log(deaths, zombie.isValid, player.isValid);
