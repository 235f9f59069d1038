// A seeded game that uses every feature of the ECS. Its inputs depend on the frame alone and it keeps
// no state outside the scene, so it can be saved, rolled back and continued anywhere.

import * as ecs from "../../ecs/mod.ts";
import { TileGrid } from "../../pathfinding/tiles/mod.ts";
import { TileMap } from "../../platformer/mod.ts";
import { Random } from "../support/random.ts";

const PLAYER = 2, ENEMY = 4, WALL = 8;

export const LootComponent = ecs.defineComponent("LootComponent", {
  gold: 0,
  cursed: false,
  owner: ecs.field.entity(),
  notes: ecs.field.value<unknown>(() => null),
});

const ROWS = [
  "################",
  "#......#.......#",
  "#......#.......#",
  "#..............#",
  "#......#...#...#",
  "#......#.......#",
  "#......#.......#",
  "################",
];

export class SceneGame {
  readonly scene: ecs.Scene;
  readonly options: ecs.SceneSnapshotOptions;
  /** What the listeners have heard since this was last emptied. */
  readonly events: string[] = [];
  readonly player: ecs.Entity;
  readonly #seed: number;
  readonly #hasBodies: boolean;
  readonly #flowField: ecs.SteeringField;

  /** With null for the engine it has no rigid bodies, and with undefined they are planck's. */
  constructor(seed: number, engine: ecs.RigidbodyEngine | null | undefined) {
    const gravity = { x: 0, y: 0 }, map = TileMap.fromText(ROWS);
    const scene = this.scene = engine === null
      ? new ecs.Scene()
      : ecs.createScene({ gravity, engine });
    if (engine === null) { for (const system of ecs.standardSystems()) scene.addSystem(system); }
    this.#seed = seed;
    this.#hasBodies = engine !== null;
    this.#flowField = TileGrid.fromTileMap(map).flowField({ x: 12.5, y: -2.5 });
    this.options = { components: [LootComponent], refs: { field: this.#flowField } };
    const player = this.player = scene.spawn([
      [ecs.HealthComponent, { maxHealth: 1e6, invulnerabilityDuration: 0.1 }],
      [ecs.XPCollectorComponent, { magnetBonus: 2, blockedBy: WALL }],
      [ecs.DamageComponent, { radius: 1.5, amount: 4, cooldown: 0.3, blockedBy: WALL }],
      [ecs.UUIDComponent],
      [ecs.ParticleEmitterComponent, { rate: 37, life: 0.2 }],
      [ecs.AnimatedSpriteComponent, { frames: ecs.atlasFrames(3, 1) }],
      ...this.#hasBodies
        ? [[ecs.RigidbodyComponent], [ecs.ColliderComponent, { categoryBits: PLAYER }]] as const
        : [[ecs.CrowdAgentComponent, { categoryBits: PLAYER }]] as const,
    ] as ecs.Prefab, { x: 12.5, y: -2.5 });
    scene.spawn([[ecs.CameraComponent, { target: player, followRate: 4 }]]);
    if (this.#hasBodies) {
      ecs.addTileMap(scene, map, { categoryBits: WALL });
      scene.spawn([
        [ecs.RigidbodyComponent, { type: "static" }],
        [ecs.ColliderComponent, ecs.boxCollider(0.5, 3, { isSensor: true })],
        [ecs.DamageComponent, { amount: 3 }],
      ], { x: 9, y: -4 });
    }
    for (
      const name of [
        "collisionStart",
        "collisionEnd",
        "hit",
        "death",
        "xpCollected",
        "jointBreak",
      ] as const
    ) {
      scene.on(name, (event) => this.events.push(name + JSON.stringify(event)));
    }
    scene.on("death", ({ entity }) => {
      const place = entity.getComponent(ecs.TransformComponent);
      scene.spawn(
        [[ecs.XPGemComponent], [LootComponent, { gold: scene.ticks, owner: player }]],
        place,
      );
    });
  }

  play(frame: number): void {
    const { scene, player } = this, random = new Random(1e4 * this.#seed + frame);
    const place = (): ecs.Point2 => ({ x: random.range(1.6, 14.4), y: -random.range(1.6, 6.4) });
    const way = (size: number): ecs.Point2 => ({
      x: random.range(-size, size),
      y: random.range(-size, size),
    });
    const someone = (): ecs.Entity => random.pick(scene.query(ecs.HealthComponent).toArray());
    if (frame % 20 === 0) {
      const { x: directionX, y: directionY } = way(1);
      player.addComponent(ecs.PlayerControllerComponent, { directionX, directionY });
    }
    if (random.chance(0.6)) {
      const flowField = random.pick([this.#flowField, null]);
      scene.spawn([
        [ecs.CrowdAgentComponent, {
          categoryBits: ENEMY,
          radius: random.range(0.2, 0.45),
          pushForce: 3,
        }],
        [ecs.AIComponent, {
          target: player,
          flowField,
          speed: 5,
          blockedBy: random.pick([0, WALL]),
        }],
        [ecs.HealthComponent, { maxHealth: 25 }],
        [ecs.DamageComponent, { maskBits: PLAYER }],
      ], place());
    }
    if (random.chance(0.3)) {
      scene.spawn([
        [ecs.BulletComponent, {
          owner: player,
          pierce: true,
          maxHits: 4,
          radius: 0.3,
          knockback: 2,
          lifetime: 1,
        }],
        [ecs.VelocityComponent, way(9)],
      ], place());
    }
    if (random.chance(0.1)) {
      const parent = someone(), notes = { at: [frame, Infinity] };
      scene.spawn([[ecs.HierarchyComponent, { parent }], [ecs.LifetimeComponent], [LootComponent, {
        notes,
      }]], way(1));
    }
    if (random.chance(0.04)) {
      scene.explode(place(), { radius: 3, impulse: 4, damage: 20, blockedBy: WALL });
    }
    if (random.chance(0.1)) {
      const chosen = someone();
      if (!chosen.removeComponent(LootComponent)) {
        chosen.addComponent(LootComponent, { cursed: true });
      }
    }
    if (random.chance(0.1)) {
      const victim =
        scene.queryCircle(place(), 3, { maskBits: ENEMY | 1, having: ecs.HealthComponent })[0];
      if (victim) scene.destroyEntity(victim);
    }
    if (random.chance(0.05)) {
      someone().getComponent(ecs.TransformComponent).teleport(place().x, -3.5);
    }
    if (this.#hasBodies && random.chance(0.12)) this.#addCrate(random, place());
    if (frame % 3 === 0) scene.step();
    else scene.update(random.range(0.004, 0.04));
  }

  #addCrate(random: Random, at: ecs.Point2): void {
    const { scene } = this,
      bodyA = scene.queryNearest(at, 1, { maskBits: 1, having: ecs.HealthComponent })[0];
    const bodyB = scene.spawn([
      [ecs.RigidbodyComponent, { linearDamping: 1, forceX: random.pick([0, 1]) }],
      [ecs.ColliderComponent, random.pick([ecs.boxCollider(0.3, 0.2), ecs.circleCollider(0.3)])],
      [ecs.HealthComponent, { maxHealth: 40 }],
      [ecs.VelocityComponent, { x: random.range(-5, 5) }],
    ], at);
    const type = random.pick(["rope", "spring"] as const);
    if (bodyA) scene.spawn([[ecs.JointComponent, { type, bodyA, bodyB, length: 3 }]]);
  }
}
