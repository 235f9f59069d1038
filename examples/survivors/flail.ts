// A spiked ball on a chain of rope joints. A lasting force whirls it round the player.

import {
  circleCollider,
  ColliderComponent,
  DamageComponent,
  type Entity,
  JointComponent,
  RigidbodyComponent,
  SpriteComponent,
  type System,
} from "@sidle/physics/ecs";
import { DEPTH, look } from "./atlas.ts";
import { BARREL, bearing, CRATE, ENEMY, FLAIL, polar } from "./things.ts";

/** The links before the ball, the metres from each to the next, and the whirling force in newtons. */
const LINKS = 3, SPACING = 0.5, WHIRL = 1.6;

export class Flail implements System {
  readonly #player: Entity;
  readonly #ball: Entity;

  constructor(player: Entity) {
    const { scene } = player, maskBits = ENEMY | CRATE | BARREL;
    let bodyA = player;
    for (let i = 1; i <= LINKS + 1; i++) {
      const isBall = i > LINKS, picture = isBall ? look("flail", 1.1) : look("link", 0.34);
      // It flies over the walls, so that it never ties the player to one.
      const shape = isBall
        ? circleCollider(0.35, { categoryBits: FLAIL, maskBits, density: 0.5 })
        : circleCollider(0.15, { categoryBits: FLAIL, maskBits: 0 });
      const bodyB = scene.spawn([
        [SpriteComponent, { ...picture, zOrder: DEPTH.shots }],
        [RigidbodyComponent, { linearDamping: 1 }],
        [ColliderComponent, shape],
      ], { x: i * SPACING, y: 0 });
      scene.spawn([[JointComponent, { type: "rope", bodyA, bodyB, length: SPACING }]]);
      bodyA = bodyB;
    }
    this.#player = player;
    this.#ball = bodyA.addComponent(DamageComponent, { amount: 7, maskBits, owner: player }).entity;
  }

  onUpdate(): void {
    const ball = this.#ball, player = this.#player;
    const { x, y } = player.isValid ? polar(bearing(player, ball) + 1.3, WHIRL) : { x: 0, y: 0 };
    ball.addComponent(RigidbodyComponent, { forceX: x, forceY: y });
  }
}
