// The boss: one rigid body of three shapes, which stalks, takes aim, charges and spits.

import {
  AIComponent,
  boxCollider,
  BulletComponent,
  circleCollider,
  ColliderComponent,
  DamageComponent,
  defineComponent,
  type Entity,
  field,
  HealthComponent,
  RigidbodyComponent,
  SpriteComponent,
  type System,
  TransformComponent,
  VelocityComponent,
} from "@sidle/physics/ecs";
import type { Night } from "./arena.ts";
import { DEPTH, look } from "./atlas.ts";
import { addTracer } from "./effects.ts";
import { attach, bearing, ENEMY, placeOf, PLAYER, polar, Remains, spawn, WALL } from "./things.ts";

export const Boss = defineComponent("Boss", {
  act: field.choice("stalk", "aim", "charge"),
  left: 3,
});
/** How many bosses have come. */
export const Rounds = defineComponent("Rounds", { count: 0 });
export const Leg = defineComponent("Leg", { rest: 0, phase: 0 });

/** Seconds between bosses, and that each act lasts. */
const INTERVAL = 85, ACTS = { stalk: 3.5, aim: 0.9, charge: 0.8 };
const CHARGE_SPEED = 14, SHOTS = 14;
/** Newton metres for each radian that it has yet to turn. */
const TURNING = 4500;

export class Bosses implements System {
  readonly #night: Night;
  readonly field;
  readonly #bosses;
  readonly #legs;
  readonly #rounds;

  constructor(night: Night) {
    const { arena, player } = this.#night = night;
    this.field = arena.wideGrid.flowField(placeOf(player));
    this.#bosses = player.scene.query(Boss);
    this.#rounds = player.scene.createEntity("Rounds").addComponent(Rounds);
    this.#legs = player.scene.query(Leg);
  }

  onUpdate(dt: number): void {
    if (!this.#night.player.isValid) return;
    const { seconds } = this.#night, round = Math.floor(seconds / INTERVAL);
    if (round > this.#rounds.count) this.#add(this.#rounds.count = round);
    if (this.#bosses.size > 0 && seconds % 0.25 < dt) {
      this.field.update(placeOf(this.#night.player));
    }
    for (const boss of this.#bosses) this.#act(boss, dt);
    for (const leg of this.#legs) {
      const { rest, phase } = leg.getComponent(Leg);
      leg.getComponent(TransformComponent).rotation = rest + 0.25 * Math.sin(11 * seconds + phase);
    }
  }

  #add(round: number): void {
    const { arena, player: target } = this.#night, zOrder = DEPTH.shots - 1;
    const place = arena.around(placeOf(target), 17, arena.wideGrid);
    const boss = spawn(target.scene, "Boss", place, { ...look("shell", 3.6), zOrder });
    boss.addComponent(RigidbodyComponent, { angularDamping: 10 });
    boss.addComponent(ColliderComponent, {
      categoryBits: ENEMY,
      density: 8,
      friction: 0,
      parts: [
        circleCollider(1.3),
        boxCollider(0.7, 0.45, { offsetX: 1.6, offsetY: 1.15, angle: 0.2 }),
        boxCollider(0.7, 0.45, { offsetX: 1.6, offsetY: -1.15, angle: -0.2 }),
      ],
    });
    boss.addComponent(AIComponent, {
      target,
      flowField: this.field,
      speed: 2.8,
      acceleration: 30,
    });
    boss.addComponent(HealthComponent, { maxHealth: 700 * round ** 2 });
    boss.addComponent(DamageComponent, { amount: 18, maskBits: ~ENEMY });
    boss.addComponent(Remains, { color: 0xff7850, xp: 40 * round, size: 8 });
    boss.addComponent(Boss);
    for (const side of [1, -1]) {
      const claw = { x: 1.6, y: 1.15 * side, rotation: 0.2 * side, scaleY: side };
      attach(boss, claw, { ...look("claw", 1.8), zOrder: zOrder - 1 });
      for (let i = 0; i < 3; i++) {
        const rest = side * (1.5 + 0.5 * i),
          leg = { ...look("leg", 1.6), anchorX: 0, zOrder: zOrder - 2 };
        attach(boss, { ...polar(rest, 0.9), scaleY: side }, leg).addComponent(Leg, {
          rest,
          phase: 2 * i + side,
        });
      }
    }
  }

  #act(entity: Entity, dt: number): void {
    const boss = entity.getComponent(Boss), { rotation } = entity.getComponent(TransformComponent);
    const turn = boss.act === "stalk" ? bearing(entity, this.#night.player) - rotation : 0;
    entity.getComponent(RigidbodyComponent).torque = TURNING *
      Math.atan2(Math.sin(turn), Math.cos(turn));
    if (boss.act === "charge") {
      entity.addComponent(VelocityComponent, polar(rotation, CHARGE_SPEED));
    }
    if ((boss.left -= dt) > 0) return;

    boss.act = boss.act === "stalk" ? "aim" : boss.act === "aim" ? "charge" : "stalk";
    boss.left = ACTS[boss.act];
    entity.getComponent(AIComponent).target = boss.act === "stalk" ? this.#night.player : null;
    if (boss.act === "stalk") this.#spit(entity);
    if (boss.act !== "aim") return;
    const from = placeOf(entity), to = polar(rotation, CHARGE_SPEED * ACTS.charge + 2, from);
    addTracer(entity.scene, from, to, {
      width: 3.2,
      color: 0x701018,
      life: ACTS.aim,
      hasCore: false,
    });
  }

  #spit(owner: Entity): void {
    for (let i = 0; i < SHOTS; i++) {
      const shot = spawn(owner.scene, "Spit", placeOf(owner), look("flame", 0.9));
      shot.addComponent(SpriteComponent, { color: 0xff70ff, zOrder: DEPTH.shots });
      shot.addComponent(VelocityComponent, polar(2 * Math.PI * i / SHOTS, 5.5));
      shot.addComponent(BulletComponent, {
        owner,
        damage: 12,
        radius: 0.2,
        maskBits: PLAYER | WALL,
      });
    }
  }
}
