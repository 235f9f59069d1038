// The horde: crowd agents that follow one flow field, in growing numbers.

import {
  AIComponent,
  AnimatedSpriteComponent,
  CrowdAgentComponent,
  DamageComponent,
  defineComponent,
  type Entity,
  HealthComponent,
  type Point2,
  type System,
} from "@sidle/physics/ecs";
import type { Night } from "./arena.ts";
import { gait, look, POSES } from "./atlas.ts";
import { between } from "./dice.ts";
import { ENEMY, placeOf, PLAYER, Remains, spawn, Standing } from "./things.ts";

/** `from` is the second of the night at which a breed first comes, and `share` how often. */
const BREEDS = ([
  {
    picture: "slime",
    from: 0,
    share: 6,
    radius: 0.42,
    health: 10,
    speed: 1.9,
    damage: 8,
    xp: 1,
    color: 0x7fe060,
  },
  {
    picture: "bat",
    from: 25,
    share: 3,
    radius: 0.32,
    health: 6,
    speed: 3.5,
    damage: 6,
    xp: 1,
    color: 0xb07cff,
  },
  {
    picture: "ghost",
    from: 75,
    share: 3,
    radius: 0.45,
    health: 26,
    speed: 2.7,
    damage: 12,
    xp: 2,
    color: 0xd8e8ff,
  },
  {
    picture: "toadstool",
    from: 120,
    share: 0.6,
    radius: 0.8,
    health: 120,
    speed: 1.7,
    damage: 20,
    xp: 6,
    color: 0xff70b0,
  },
] as const).map((breed) => ({ ...breed, frames: gait(breed.picture) }));

/** Just out of sight, in metres. */
const SPAWN_DISTANCE = 19;
const MOST_ENEMIES = 1500;
/** Seconds between the waves that close in from all sides, and between updates of the field. */
const WAVE_INTERVAL = 40, ROUTE_INTERVAL = 0.2;

/** The enemies that are due, and the seconds until the next wave and the next route. */
export const Muster = defineComponent("Muster", {
  owed: 6,
  untilWave: WAVE_INTERVAL,
  untilRoute: 0,
});

export class Horde implements System {
  readonly #night: Night;
  readonly field;
  readonly #members;
  readonly #muster;

  constructor(night: Night) {
    const { arena, player } = this.#night = night;
    this.field = arena.grid.flowField(placeOf(player));
    this.#muster = player.scene.createEntity("Muster").addComponent(Muster);
    this.#members = player.scene.query(CrowdAgentComponent);
  }

  onUpdate(dt: number): void {
    if (!this.#night.player.isValid) return;
    const muster = this.#muster;
    const minutes = this.#night.seconds / 60, center = placeOf(this.#night.player);
    if ((muster.untilRoute -= dt) <= 0) {
      muster.untilRoute = ROUTE_INTERVAL;
      this.field.update(center);
    }
    if ((muster.untilWave -= dt) <= 0) {
      muster.untilWave = WAVE_INTERVAL;
      muster.owed += 15 + 40 * minutes;
    }
    for (muster.owed += (1.4 + 2 * minutes + minutes ** 2) * dt; muster.owed >= 1; muster.owed--) {
      if (this.#members.size < MOST_ENEMIES) {
        this.add(this.#night.arena.around(center, SPAWN_DISTANCE));
      }
    }
  }

  add(place: Point2): Entity {
    const { picture, frames, radius, health, speed, damage, xp, color } = this.#pickBreed();
    const size = picture === "bat" ? 1.3 : 2.9 * radius,
      toughness = 1 + (this.#night.seconds / 215) ** 2;
    const enemy = spawn(this.#night.player.scene, "Enemy", place, look(picture, size));
    enemy.addComponent(AnimatedSpriteComponent, {
      frames,
      frame: Math.floor(between(0, POSES)),
      frameRate: 3.5 * speed,
    });
    enemy.addComponent(CrowdAgentComponent, { radius, mass: 6 * radius ** 2, categoryBits: ENEMY });
    enemy.addComponent(AIComponent, {
      target: this.#night.player,
      flowField: this.field,
      speed: speed * between(0.85, 1.15),
      acceleration: 14,
    });
    enemy.addComponent(HealthComponent, { maxHealth: Math.round(health * toughness) });
    enemy.addComponent(DamageComponent, { amount: damage, maskBits: PLAYER });
    enemy.addComponent(Remains, { color, xp, size });
    return enemy.addComponent(Standing, { turnsAround: true }).entity;
  }

  #pickBreed(): typeof BREEDS[number] {
    const breeds = BREEDS.filter(({ from }) => from <= this.#night.seconds);
    let roll = between(0, breeds.reduce((sum, { share }) => sum + share, 0));
    return breeds.find(({ share }) => (roll -= share) < 0) ?? breeds[0];
  }
}
