// Weapons that aim and fire by themselves: a plain bullet, a piercing one, a ray, and an orbit.

import {
  BulletComponent,
  type ComponentValues,
  DamageComponent,
  defineComponent,
  type Entity,
  HealthComponent,
  HealthSystem,
  type System,
  TransformComponent,
  VelocityComponent,
} from "@sidle/physics/ecs";
import { DEPTH, look, type Picture } from "./atlas.ts";
import { addTracer } from "./effects.ts";
import { attach, BARREL, bearing, CRATE, ENEMY, placeOf, polar, spawn, WALL } from "./things.ts";
import type { Ranks } from "./upgrades.ts";

export const Spinning = defineComponent("Spinning", { rate: 14 });
export const Wisp = defineComponent("Wisp", {});
/** The seconds until each gun may fire, and the angle of the wisps. */
export const Arms = defineComponent("Arms", { spark: 0, moon: 0, sun: 0, orbit: 0 });

/** Seconds between shots, before upgrades. */
const COOLDOWNS = { spark: 0.6, moon: 1.5, sun: 1.9 };
const GUNS = ["spark", "moon", "sun"] as const;
const FOES = { maskBits: ENEMY, maxDistance: 8.5 }, CRATES = { maskBits: CRATE, maxDistance: 2.5 };
const BEAM_LENGTH = 16, ORBIT = 2.3;

export class Weapons implements System {
  readonly #player: Entity;
  readonly #ranks: Ranks;
  readonly #spinning;
  readonly #arms;
  readonly #wisps;

  constructor(player: Entity, ranks: Ranks) {
    this.#player = player;
    this.#ranks = ranks;
    this.#spinning = player.scene.query(Spinning);
    this.#wisps = player.scene.query(Wisp);
    this.#arms = player.addComponent(Arms);
  }

  onUpdate(dt: number): void {
    for (const entity of this.#spinning) {
      entity.getComponent(TransformComponent).rotation += entity.getComponent(Spinning).rate * dt;
    }
    if (!this.#player.isValid) return;
    this.#circle(dt);
    for (const gun of GUNS) {
      const rank = this.#ranks[gun];
      if (rank === 0 || (this.#arms[gun] -= dt) > 0) continue;
      const angles = this.#aim(gun === "spark" ? rank : Math.ceil(rank / 2));
      if (angles.length > 0) this.#arms[gun] = COOLDOWNS[gun] * 0.87 ** this.#ranks.hourglass;
      for (const angle of angles) this.#fire(gun, rank, angle);
    }
  }

  /** A direction for each shot: at a crate within reach and the nearest foes, then fanning out. */
  #aim(shots: number): number[] {
    const player = this.#player, { scene } = player, from = placeOf(player);
    const targets = [
      ...scene.queryNearest(from, shots, FOES),
      ...scene.queryNearest(from, 1, CRATES),
    ];
    return Array.from({ length: targets.length && Math.max(shots, targets.length) }, (_, i) => {
      const lap = Math.floor(i / targets.length);
      return bearing(player, targets[i % targets.length]) + 0.1 * lap * (-1) ** lap;
    });
  }

  #fire(gun: typeof GUNS[number], rank: number, angle: number): void {
    if (gun === "sun") return this.#beam(angle, this.#boosted(18 + 8 * rank));
    if (gun === "spark") {
      const damage = this.#boosted(9 + rank);
      return void this.#shoot("spark", 1, angle, 17, { damage, radius: 0.15, knockback: 3 });
    }
    const damage = this.#boosted(10 + 4 * rank), radius = 0.4 + 0.06 * rank;
    const blade = { damage, radius, pierce: true, maxHits: 3 + 3 * rank, knockback: 5 };
    this.#shoot("moon", 2.9 * radius, angle, 11, blade).addComponent(Spinning);
  }

  #shoot(
    picture: Picture,
    size: number,
    rotation: number,
    speed: number,
    values: ComponentValues<BulletComponent>,
  ): Entity {
    const owner = this.#player, sprite = { ...look(picture, size), zOrder: DEPTH.shots };
    const shot = spawn(owner.scene, "Shot", { ...placeOf(owner), rotation }, sprite);
    shot.addComponent(VelocityComponent, polar(rotation, speed));
    shot.addComponent(BulletComponent, {
      ...values,
      owner,
      lifetime: 1.3,
      maskBits: ENEMY | CRATE | BARREL | WALL,
    });
    return shot;
  }

  /** Burns everything along a ray, as far as the first wall. */
  #beam(angle: number, damage: number): void {
    const source = this.#player, { scene } = source, from = placeOf(source);
    const hits = scene.raycastAll(from, polar(angle, 1), {
      maskBits: ENEMY | CRATE | BARREL | WALL,
      maxDistance: BEAM_LENGTH,
    });
    const reach = hits.find(({ entity }) => !entity.hasComponent(HealthComponent))?.distance ??
      BEAM_LENGTH;
    for (const { entity, distance } of hits) {
      if (distance < reach) scene.getSystem(HealthSystem).applyDamage(entity, damage, { source });
    }
    const tracer = { width: 0.45, color: 0xffa020, life: 0.3 };
    addTracer(scene, polar(angle, Math.min(0.6, reach), from), polar(angle, reach, from), tracer);
  }

  /** Wisps are children of the player, and light entities that hurt within a radius. */
  #circle(dt: number): void {
    const owner = this.#player, wisps = this.#wisps.toArray(), rank = this.#ranks.wisp;
    while (rank > 0 && wisps.length <= rank) {
      const wisp = attach(owner, {}, { ...look("wisp", 1.4), zOrder: DEPTH.shots });
      wisp.addComponent(DamageComponent, { owner, radius: 0.5, maskBits: ENEMY | CRATE });
      wisps.push(wisp.addComponent(Wisp).entity);
    }
    this.#arms.orbit += 3 * dt;
    wisps.forEach((wisp, i) => {
      wisp.addComponent(
        TransformComponent,
        polar(this.#arms.orbit + 2 * Math.PI * i / wisps.length, ORBIT),
      );
      wisp.getComponent(DamageComponent).amount = this.#boosted(8 + 2 * rank);
    });
  }

  #boosted(damage: number): number {
    return Math.round(damage * (1 + 0.2 * this.#ranks.flame));
  }
}
