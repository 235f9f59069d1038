// The rules. Nothing here touches the page, so a test can play it too.

import {
  type MovingSolid,
  type PlatformerActor,
  PlatformerController,
  type PlatformerControllerOptions,
  type PlatformerItem,
  PlatformerWorld,
  type Point,
  type Rect,
  type TileMap,
} from "@sidle/physics/platformer";
import type { BuildTileMapOptions, Level, LevelObject } from "@sidle/physics/platformer/levels";
import { JumpGraph } from "@sidle/physics/platformer/paths";
import { Enemy, type Errand } from "./enemy.ts";
import {
  boundsOf,
  feetOf,
  findFloor,
  findStartObject,
  floorBeneath,
  objectsOf,
  scaleFeel,
} from "./guess.ts";

/** What collides in evening.world. The classes of tiles are set in tiles.tsj. */
export const EVENING: BuildTileMapOptions = {
  solid: [{ layer: "Ground" }, { class: "wall" }],
  oneWay: { class: "plank" },
  ladder: { class: "ladder" },
  hazard: [{ class: "spikes" }, { layer: "Water" }],
};

/** The handling that evening.world is made for, where the sliders start. */
export const FEEL: PlatformerControllerOptions = {
  jumpHeight: 54,
  timeToApex: 0.36,
  runSpeed: 2.2,
  acceleration: 0.3,
  deceleration: 0.4,
  coyoteTime: 0.1,
  jumpBuffer: 0.1,
  airJumps: 0,
  dashes: 0,
};

/** What an object does when it is touched, by a word in its class or name. */
const ROLES = ["coin", "spring", "checkpoint", "goal"] as const;

/** Ticks from a death to the next try, and between two shots. */
const RESPAWN_TICKS = 30, RELOAD_TICKS = 12;

/** Speed of a shot in pixels per tick, and how far from the hero it fades, in pixels. */
const SHOT_SPEED = 5, SHOT_RANGE = 160;

/** Something worth a puff of particles. */
export type Effect = typeof ROLES[number] | "jump" | "land" | "dash" | "death" | "hit" | "splash";

/** All that changes in the rules, as opposed to the world. */
export interface Progress {
  coins: number;
  deaths: number;
  seconds: number;
  hasWon: boolean;
  /** Where the hero's feet go after a death. */
  home: Point;
  deadTicks: number;
  reloadTicks: number;
}

/** One attempt at a world of one or more rooms. */
export class Game {
  readonly rooms: readonly Level[];
  readonly map: TileMap;
  readonly bounds: Rect;
  /** The objects of all rooms, in the world's pixels. */
  readonly objects: readonly LevelObject[];
  readonly world: PlatformerWorld;
  readonly hero: PlatformerActor;
  readonly controller: PlatformerController;
  readonly enemies: Enemy[] = [];
  /** Pixels of this level to one pixel of a level with 16 px tiles. */
  readonly scale: number;
  /** What each object became in the world. */
  readonly items = new Map<LevelObject, PlatformerItem | MovingSolid>();
  readonly allCoins: number;
  progress: Progress;
  /** Where the hero can go with its present feel. */
  graph!: JumpGraph;
  /** Set it to shoot on the next tick, if the hero can. */
  wantsShot = false;
  onEffect: (effect: Effect, at: Point) => void = () => {};
  readonly #defaults: Required<PlatformerControllerOptions>;
  #feel!: Required<PlatformerControllerOptions>;

  /** Begins on the floor beneath `start`, or where the level suggests. Throws if it has no floor. */
  constructor(rooms: readonly Level[], map: TileMap, start?: Point) {
    this.rooms = rooms;
    this.map = map;
    this.bounds = boundsOf(rooms);
    this.objects = objectsOf(rooms);
    this.scale = rooms[0].tileHeight / 16;
    const world = this.world = new PlatformerWorld(map);
    this.hero = world.addActor({ x: 0, y: 0, width: 10 * this.scale, height: 14 * this.scale });
    this.controller = new PlatformerController(this.hero, { swim: true });
    this.#defaults = this.controller.options;
    this.setFeel({});
    const home = this.#findHome(start);
    this.progress = {
      coins: 0,
      deaths: 0,
      seconds: 0,
      hasWon: false,
      home,
      deadTicks: 0,
      reloadTicks: 0,
    };
    this.#respawn();
    for (const object of this.objects) {
      const item = this.#addObject(object);
      if (item) this.items.set(object, item);
    }
    this.allCoins = world.pickups.filter((pickup) => pickup.class === "coin").length;
    this.#listen();
  }

  get isDead(): boolean {
    return this.progress.deadTicks > 0;
  }

  /** The room that the hero is in, or above. */
  get room(): Level {
    const { x, y } = this.hero,
      distance = (room: Level): number => {
        const { x: left, y: top, width, height } = boundsOf([room]);
        return Math.max(0, left - x, x - left - width) + Math.max(0, top - y, y - top - height);
      };
    return this.rooms.reduce((a, b) => distance(b) < distance(a) ? b : a);
  }

  /** Takes options that suit 16 px tiles. */
  setFeel(feel: PlatformerControllerOptions): void {
    this.#feel = scaleFeel({ ...this.#defaults, ...feel }, this.scale);
    this.controller.setOptions(this.#feel);
    this.graph = new JumpGraph(this.map, this.hero, this.#feel);
  }

  /** What a snapshot of the world leaves out. */
  save(): { progress: Progress; errands: (Errand | undefined)[] } {
    return { progress: { ...this.progress }, errands: this.enemies.map(({ errand }) => errand) };
  }

  /** Goes back to what `save` gave, once the world has been restored. The sliders stay as they are. */
  load({ progress, errands }: ReturnType<Game["save"]>): void {
    this.progress = { ...progress };
    this.enemies.forEach((enemy, i) => enemy.errand = errands[i]);
    this.controller.setOptions(this.#feel);
  }

  /** A start over a pit or on spikes would be one death after another, so only a safe floor will do. */
  #findHome(start: Point | undefined): Point {
    const object = findStartObject(this.objects), wanted = start ?? (object && feetOf(object));
    const home = wanted && floorBeneath(this.graph, wanted) ||
      findFloor(this.map, this.graph, this.bounds);
    if (home) return home;
    throw new Error("This level has no floor to stand on. Choose something else as solid.");
  }

  #addObject(object: LevelObject): PlatformerItem | undefined {
    const { world } = this, label = { class: object.class };
    if (object.width > 0 && object.height > 0) {
      if (object.class === "lift") return this.#addLift(object);
      if (object.class === "enemy") return this.#addEnemy(object);
      if (object.class === "crate") return world.addActor(object, { ...label, pushable: true });
      if (object.class === "target") return world.addActor(object, { ...label, gravity: 0 });
      if (object.class === "water") return world.addZone(object, label);
      if (object.class === "gate") return world.addSolid(object, label);
    }
    const role = ROLES.find((role) =>
      `${object.class} ${object.name}`.toLowerCase().includes(role)
    );
    if (!role) return undefined;
    // A point gets a size, and a spring is only as tall as its art.
    const width = object.width || 8 * this.scale, full = object.height || width;
    const height = role === "spring" ? full / 2 : full;
    return world.addPickup({ x: object.x, y: object.y + full - height, width, height }, {
      class: role,
    });
  }

  /** A lift goes `dx` and `dy` pixels from where it was drawn, and back, every `seconds`. */
  #addLift(object: LevelObject): MovingSolid {
    const [dx, dy, seconds] = ["dx", "dy", "seconds"].map((name) =>
      Number(object.properties[name]) || 0
    );
    const lift = this.world.addSolid(object, { kind: "oneWay" });
    this.world.on("tick", (tick) => {
      const part = (1 - Math.cos(tick / 60 / (seconds || 4) * 2 * Math.PI)) / 2;
      lift.moveTo(object.x + dx * part, object.y + dy * part);
    });
    return lift;
  }

  /** An enemy hunts in the object of the class "lair", and without one it is only scenery. */
  #addEnemy(object: LevelObject): PlatformerActor | undefined {
    const lair = this.objects.find((other) => other.class === "lair");
    if (!lair) return undefined;
    this.enemies.push(new Enemy(this.world, this.map, object, lair));
    return this.enemies.at(-1)!.actor;
  }

  #listen(): void {
    const { world, hero } = this;
    world.on("tick", (tick) => this.#tick(tick));
    world.on("pickup", ({ actor, pickup }) => actor === hero && this.#touch(pickup));
    world.on("hazard", ({ actor }) => actor === hero && this.#die());
    world.on("crush", ({ actor }) => actor === hero && this.#die());
    world.on("overlap", ({ a, b }) => a === hero && b.class === "enemy" && this.#die());
    world.on("enter", ({ actor }) => this.onEffect("splash", feetOf(actor)));
    world.on("hit", ({ projectile, item }) => this.#hit(projectile, projectile.velocity.x, item));
    for (const name of ["jump", "land", "dash"] as const) {
      this.controller.on(name, () => this.isDead || this.onEffect(name, feetOf(hero)));
    }
  }

  #tick(tick: number): void {
    const { hero, bounds, progress, world } = this;
    if (!progress.hasWon) progress.seconds += 1 / 60;
    if (progress.deadTicks === 1) this.#respawn();
    else if (this.isDead) progress.deadTicks--;
    else if (hero.y > Math.max(bounds.y + bounds.height, progress.home.y)) this.#die();

    if (progress.reloadTicks > 0) progress.reloadTicks--;
    else if (this.wantsShot && this.controller.enabled) this.#shoot();
    this.wantsShot = false;
    for (const shot of world.projectiles) {
      if (Math.abs(shot.x - hero.x) > SHOT_RANGE * this.scale) world.remove(shot);
    }
    for (const enemy of this.enemies) enemy.think(tick, this.controller.enabled ? hero : undefined);
  }

  #shoot(): void {
    const { hero, scale } = this, size = 4 * scale;
    const box = {
      x: hero.x + (hero.width - size) / 2,
      y: hero.y + size,
      width: size,
      height: size,
    };
    const velocity = { x: this.controller.facing * SHOT_SPEED * scale, y: 0 };
    this.world.addProjectile(box, velocity, { owner: hero });
    this.progress.reloadTicks = RELOAD_TICKS;
  }

  #hit(shot: Rect, speed: number, item: PlatformerItem | null): void {
    const { world } = this;
    this.onEffect("hit", feetOf(shot));
    this.enemies.find(({ actor }) => actor === item)?.knock(Math.sign(speed));
    if (item?.class !== "target") return;
    world.remove(item);
    this.onEffect("checkpoint", feetOf(item));
    if (world.actors.some((actor) => actor.class === "target")) return;
    for (const solid of world.solids) if (solid.class === "gate") world.remove(solid);
  }

  #touch(pickup: PlatformerItem): void {
    const { progress } = this;
    if (this.isDead || progress.hasWon) return;
    const role = pickup.class as typeof ROLES[number], feet = feetOf(pickup);
    if (role === "checkpoint") {
      const floor = floorBeneath(this.graph, feet);
      if (!floor || floor.x === progress.home.x && floor.y === progress.home.y) return;
      progress.home = floor;
    } else if (role === "spring") {
      this.controller.launch({ x: this.hero.velocity.x, y: -9 * this.scale });
      this.controller.refill();
    } else {
      this.world.remove(pickup);
      if (role === "coin") progress.coins++;
      else progress.hasWon = true;
      this.controller.enabled = !progress.hasWon;
    }
    this.onEffect(role, { x: feet.x, y: feet.y - pickup.height / 2 });
  }

  #die(): void {
    if (this.isDead || this.progress.hasWon) return;
    this.progress.deaths++;
    this.progress.deadTicks = RESPAWN_TICKS;
    this.controller.enabled = false;
    this.onEffect("death", feetOf(this.hero));
  }

  #respawn(): void {
    const { hero, progress } = this, { home } = progress;
    hero.teleport({ x: home.x - hero.width / 2, y: home.y - hero.height });
    progress.deadTicks = 0;
    this.controller.enabled = !progress.hasWon;
  }
}
