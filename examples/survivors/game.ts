// The rules of one night. Nothing here knows of three or of the page.

import {
  AIComponent,
  AnimatedSpriteComponent,
  CameraComponent,
  circleCollider,
  ColliderComponent,
  createScene,
  CrowdAgentComponent,
  DamageComponent,
  defineComponent,
  type Entity,
  field,
  HealthComponent,
  HealthSystem,
  LifetimeComponent,
  ParticleSystem,
  PlayerControllerComponent,
  type Point2,
  restoreScene,
  RigidbodyComponent,
  type RigidbodyEngine,
  type Scene,
  type SceneSnapshotOptions,
  snapshotScene,
  SpriteComponent,
  VelocityComponent,
  XPCollectorComponent,
  XPGemComponent,
} from "@sidle/physics/ecs";
import type { Level } from "@sidle/physics/platformer/levels";
import { Arena, Barrel } from "./arena.ts";
import { DEPTH, gait, look } from "./atlas.ts";
import { Boss, Bosses, Leg, Rounds } from "./boss.ts";
import { between } from "./dice.ts";
import { Digit, Effects, Flinch, Tracer } from "./effects.ts";
import { Flail } from "./flail.ts";
import { Horde, Muster } from "./horde.ts";
import { attach, ENEMY, placeOf, PLAYER, polar, Remains, spawn, Standing, WALL } from "./things.ts";
import { offer, startingRanks, type Upgrade, xpToLeave } from "./upgrades.ts";
import { Arms, Spinning, Weapons, Wisp } from "./weapons.ts";

/** Seconds until dawn. */
export const NIGHT = 300;

/** In metres, and in health, a second. */
const RUN_SPEED = 5, RECOVERY = 0.7;
/** What the stress test adds, and for how many seconds. */
const STRESS = { enemies: 5000, gems: 10_000, fireflies: 35_000, bodies: 2000, seconds: 20 };
const BLAST = { radius: 4.5, damage: 55, impulse: 16, blockedBy: WALL };

/** A gem that gives something other than experience. */
const Gift = defineComponent("Gift", { kind: field.choice("heart", "magnet") });

/** Carries the game's own figures in a saved scene. */
const Score = defineComponent("Score", { figures: field.value<Partial<Game>>(() => ({})) });

const COMPONENTS = [
  Arms,
  Barrel,
  Boss,
  Digit,
  Flinch,
  Gift,
  Leg,
  Muster,
  Remains,
  Rounds,
  Score,
  Spinning,
  Standing,
  Tracer,
  Wisp,
];

export class Game {
  readonly scene: Scene;
  readonly player: Entity;
  readonly camera;
  readonly ranks = startingRanks();
  state: "waiting" | "playing" | "paused" | "choosing" | "lost" | "won" = "waiting";
  /** What there is to choose from, while choosing. */
  choices: Upgrade[] = [];
  seconds: number;
  level = 1;
  /** Gathered toward the next level. */
  xp = 0;
  kills = 0;
  gems = 0;
  /** Seconds left of the stress test. */
  stress = 0;
  readonly arena: Arena;
  readonly #effects: Effects;
  readonly #health: HealthSystem;
  readonly #saving: SceneSnapshotOptions;
  readonly #horde: Horde;
  #shake = 0;

  /** Starts `seconds` into the night. Without an `engine` the bodies are planck's. */
  constructor(garden: Level, seconds = 0, engine?: RigidbodyEngine) {
    const scene = this.scene = createScene({ gravity: { x: 0, y: 0 }, engine });
    const player = this.player = this.#addPlayer();
    this.camera = scene.createEntity("Camera")
      .addComponent(CameraComponent, { target: player, followRate: 7, viewHeight: 18 });
    this.arena = new Arena(scene, garden);
    this.#effects = new Effects(player);
    this.#health = scene.getSystem(HealthSystem);
    this.seconds = seconds;
    this.#horde = scene.addSystem(new Horde(this));
    const bosses = scene.addSystem(new Bosses(this));
    const refs = { hordeRoutes: this.#horde.field, bossRoutes: bosses.field };
    this.#saving = { components: COMPONENTS, refs };
    scene.addSystem(new Flail(player));
    scene.addSystem(new Weapons(player, this.ranks));
    scene.addSystem(this.#effects);
    scene.addSystem(this);
    scene.on("hit", ({ entity, damage }) => entity === player && damage > 0 && (this.#shake = 0.3));
    scene.on("death", ({ entity }) => this.#bury(entity));
    scene.on("xpCollected", ({ gem, amount }) => this.#collect(gem, amount));
  }

  /** The night so far, while the player lives. */
  save(): Uint8Array {
    const { state, choices, ranks, seconds, level, xp, kills, gems } = this;
    const figures = { state, choices, ranks, seconds, level, xp, kills, gems };
    this.player.addComponent(Score, { figures });
    return snapshotScene(this.scene).toBytes(this.#saving);
  }

  /** Takes up a saved night, paused. */
  resume(bytes: Uint8Array): void {
    restoreScene(this.scene, bytes, this.#saving);
    const { ranks, ...figures } = this.player.getComponent(Score).figures;
    Object.assign(this, figures);
    Object.assign(this.ranks, ranks);
    if (this.state === "playing") this.state = "paused";
  }

  /** The player's health, from 0 to 1. */
  get health(): number {
    return this.#health.getHealthFraction(this.player);
  }

  /** The same for the boss, and 0 while there is none. */
  get bossHealth(): number {
    const boss = this.scene.query(Boss).first;
    return boss ? this.#health.getHealthFraction(boss) : 0;
  }

  /** Runs a frame, with the player heading in `direction`. The first move starts the night. */
  advance(dt: number, direction: Point2): void {
    const { player, scene } = this, isWalking = direction.x !== 0 || direction.y !== 0;
    if (this.state === "waiting" && isWalking) this.state = "playing";
    if (player.isValid) {
      player.addComponent(PlayerControllerComponent, {
        directionX: direction.x,
        directionY: direction.y,
      });
      player.addComponent(AnimatedSpriteComponent, {
        playing: isWalking,
        frame: isWalking ? undefined : 0,
      });
    }
    this.#shake = Math.max(0, this.#shake - dt);
    this.camera.offsetX = 6 * this.#shake * between(-1, 1);
    this.camera.offsetY = 6 * this.#shake * between(-1, 1);
    scene.update(["playing", "lost", "won"].includes(this.state) ? dt : 0);
    // The braziers burn behind the title, while everything else waits.
    if (this.state === "waiting") scene.getSystem(ParticleSystem).onUpdate(Math.min(dt, 0.1));
  }

  /** The game is also a system of its scene, so that its clock keeps to the fixed steps. */
  onUpdate(dt: number): void {
    if (this.state !== "playing") return;
    if (this.stress > 0) return void (this.stress = Math.max(0, this.stress - dt));
    this.seconds = Math.min(NIGHT, this.seconds + dt);
    if (this.seconds % 12 < dt) this.arena.addCrate(this.arena.around(placeOf(this.player), 19));
    this.#health.heal(this.player, RECOVERY * dt);
    if (this.seconds === NIGHT) return this.#greetDawn();
    if (this.xp < xpToLeave(this.level)) return;
    this.xp -= xpToLeave(this.level++);
    this.choices = offer(this.ranks);
    this.state = "choosing";
  }

  togglePause(): void {
    if (this.state === "playing") this.state = "paused";
    else if (this.state === "paused") this.state = "playing";
  }

  /** Takes one of the `choices`, by its index. */
  choose(index: number): void {
    const { player, ranks } = this, upgrade = this.choices[index];
    if (this.state !== "choosing" || !upgrade) return;
    ranks[upgrade]++;
    player.getComponent(PlayerControllerComponent).speed = RUN_SPEED * (1 + 0.1 * ranks.boot);
    player.getComponent(XPCollectorComponent).magnetBonus = 1.3 * ranks.magnet;
    player.getComponent(HealthComponent).maxHealth = 100 + 20 * ranks.heart;
    if (upgrade === "heart") this.#health.heal(player, 50);
    this.#effects.sparkle(placeOf(player), 80, 0xffd45e, 22);
    this.state = "playing";
  }

  /** Fills the garden for a while with things that neither hurt nor reward. The clock waits. */
  startStress(kind: "sprites" | "bodies"): void {
    if (this.stress > 0 || !["waiting", "playing", "paused"].includes(this.state)) return;
    this.player.getComponent(HealthComponent).invulnerabilityTimer = this.stress = STRESS.seconds;
    this.state = "playing";
    const fill = (count: number, add: (place: Point2) => Entity): void => {
      for (let i = 0; i < count; i++) {
        const remaining = STRESS.seconds * between(0.9, 1);
        add(this.arena.anywhere()).addComponent(LifetimeComponent, { remaining });
      }
    };
    const addHarmless = (place: Point2): Entity => {
      const enemy = this.#horde.add(place);
      enemy.removeComponent(DamageComponent);
      return enemy.addComponent(Remains, { xp: 0 }).entity;
    };
    if (kind === "bodies") {
      return fill(STRESS.bodies, (place) => {
        const enemy = addHarmless(place), { radius } = enemy.getComponent(CrowdAgentComponent);
        enemy.removeComponent(CrowdAgentComponent);
        enemy.addComponent(RigidbodyComponent, { fixedRotation: true });
        return enemy.addComponent(ColliderComponent, { radius, friction: 0, categoryBits: ENEMY })
          .entity;
      });
    }
    fill(STRESS.enemies, addHarmless);
    fill(STRESS.gems, (place) => this.#addGem(place, 0));
    const firefly = { ...look("glow", 0.22), color: 0xd0ff70, additive: true, zOrder: DEPTH.shots };
    fill(STRESS.fireflies, (place) =>
      spawn(this.scene, "Firefly", place, firefly)
        .addComponent(VelocityComponent, polar(between(0, 2 * Math.PI), 0.6)).entity);
  }

  #addPlayer(): Entity {
    const player = spawn(this.scene, "Player", {}, { ...look("hero", 1.7), anchorY: 0.4 });
    player.addComponent(AnimatedSpriteComponent, { frames: gait("hero") });
    player.addComponent(RigidbodyComponent, { fixedRotation: true });
    player.addComponent(
      ColliderComponent,
      circleCollider(0.38, { categoryBits: PLAYER, density: 4 }),
    );
    player.addComponent(PlayerControllerComponent, { speed: RUN_SPEED, acceleration: 60 });
    player.addComponent(HealthComponent, { invulnerabilityDuration: 0.6 });
    player.addComponent(XPCollectorComponent);
    player.addComponent(Remains, { color: 0xff7a52, size: 5 });
    player.addComponent(Standing, { turnsAround: true });
    const light = { color: 0xffb060, opacity: 0.42, additive: true, zOrder: DEPTH.light };
    attach(player, {}, { ...look("glow", 13), ...light });
    return player;
  }

  #addGem(place: Point2, xpValue: number): Entity {
    const [size, color] = xpValue > 2
      ? [1.25, 0xffc040]
      : xpValue > 1
      ? [1, 0xff80e0]
      : [0.85, 0x70e8ff];
    const gem = spawn(this.scene, "Gem", place, {
      ...look("gem", size),
      color,
      zOrder: DEPTH.loot,
    });
    return gem.addComponent(XPGemComponent, { xpValue, attractionRadius: 2.6, moveSpeed: 13 })
      .entity;
  }

  #addGift(place: Point2, kind: "heart" | "magnet"): void {
    const gift = spawn(this.scene, "Gift", place, { ...look(kind, 1), zOrder: DEPTH.loot + 1 });
    gift.addComponent(XPGemComponent, { xpValue: 0, attractionRadius: 1.5 });
    gift.addComponent(Gift, { kind });
  }

  #bury(entity: Entity): void {
    if (entity === this.player) return void (this.state = "lost");
    const place = placeOf(entity), { xp } = entity.getComponent(Remains);
    if (entity.hasComponent(Barrel)) {
      this.scene.explode(place, { ...BLAST, source: entity });
      this.#effects.sparkle(place, 120, 0xff9030, 26);
      return void (this.#shake = 0.35);
    }
    if (!entity.hasComponent(AIComponent)) {
      return this.#addGift(place, Math.random() < 0.65 ? "heart" : "magnet");
    }
    if (xp === 0) return;
    if (this.state === "playing") this.kills++;
    if (!entity.hasComponent(Boss)) return void this.#addGem(place, xp);
    for (let i = 0; i < 10; i++) this.#addGem(polar(i * Math.PI / 5, 1.2, place), xp / 10);
    this.#addGift(place, "heart");
    this.#shake = 0.6;
  }

  #collect(gem: Entity, xp: number): void {
    const kind = gem.tryGetComponent(Gift)?.kind;
    this.xp += xp;
    if (xp > 0) this.gems++;
    this.#effects.sparkle(placeOf(gem), kind ? 30 : 1, gem.getComponent(SpriteComponent).color);
    if (kind === "heart") this.#health.heal(this.player, 25);
    if (kind !== "magnet") return;
    for (const other of this.scene.query(XPGemComponent).without(Gift)) {
      other.getComponent(XPGemComponent).isAttracted = true;
    }
  }

  #greetDawn(): void {
    const { scene } = this;
    this.state = "won";
    scene.removeSystem(this.#horde);
    this.player.getComponent(HealthComponent).invulnerable = true;
    for (const foe of scene.query(AIComponent)) foe.getComponent(HealthComponent).currentHealth = 0;
  }
}
