// The rules. Nothing here touches the page, so a test can play it too.

import {
  type MovingSolid,
  type PlatformerActor,
  PlatformerController,
  type PlatformerControllerOptions,
  type PlatformerItem,
  PlatformerWorld,
  type Point,
  type TileMap,
} from "@sidle/physics/platformer";
import type { BuildTileMapOptions, Level, LevelObject } from "@sidle/physics/platformer/levels";

/** What collides in hills.tmx. The classes are set on the tiles, in tiles.tsj. */
export const HILLS: BuildTileMapOptions = {
  solid: [{ layer: "Ground" }, { class: "wall" }],
  oneWay: { class: "plank" },
  ladder: { class: "ladder" },
  hazard: [{ class: "spikes" }, { class: "water" }],
};

/** The handling that hills.tmx is made for, where the sliders start. */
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

/** The options that are lengths or speeds, and so grow with a level's tiles. */
const LENGTHS = [
  "runSpeed",
  "acceleration",
  "deceleration",
  "jumpHeight",
  "maxFallSpeed",
  "cornerCorrection",
  "wallSlideSpeed",
  "wallJumpSpeed",
  "dashSpeed",
  "climbSpeed",
] as const;

/** Ticks from a death to the next try. */
const RESPAWN_TICKS = 30;

/** Something worth a puff of particles. */
export type Effect = typeof ROLES[number] | "jump" | "land" | "dash" | "death";

/** One attempt at a level. */
export class Game {
  readonly level: Level;
  readonly map: TileMap;
  readonly world: PlatformerWorld;
  readonly hero: PlatformerActor;
  readonly controller: PlatformerController;
  /** Pixels of this level to one pixel of a level with 16 px tiles. */
  readonly scale: number;
  /** The pickup or lift that each object became. */
  readonly items = new Map<LevelObject, PlatformerItem | MovingSolid>();
  readonly allCoins: number;
  coins = 0;
  deaths = 0;
  seconds = 0;
  hasWon = false;
  /** Where the hero's feet go after a death. */
  home: Point;
  onEffect: (effect: Effect, at: Point) => void = () => {};
  readonly #defaults: Required<PlatformerControllerOptions>;
  #deadTicks = 0;

  constructor(level: Level, map: TileMap) {
    this.level = level;
    this.map = map;
    const world = this.world = new PlatformerWorld(map);
    this.scale = level.tileHeight / 16;
    this.home = findStart(level, map);
    this.hero = world.addActor({ ...this.home, width: 10 * this.scale, height: 14 * this.scale });
    this.controller = new PlatformerController(this.hero);
    this.#defaults = this.controller.options;
    this.setFeel({});
    this.respawn();
    for (const object of level.objects) this.#addObject(object);
    this.allCoins = world.pickups.filter((pickup) => pickup.class === "coin").length;

    world.on("tick", () => this.#tick());
    world.on("pickup", ({ pickup }) => this.#touch(pickup));
    world.on("hazard", () => this.#die());
    world.on("crush", () => this.#die());
    for (const name of ["jump", "land", "dash"] as const) {
      this.controller.on(name, () => this.isDead || this.onEffect(name, feetOf(this.hero)));
    }
  }

  get isDead(): boolean {
    return this.#deadTicks > 0;
  }

  /** Takes options that suit 16 px tiles. */
  setFeel(feel: PlatformerControllerOptions): void {
    const options = { ...this.#defaults, ...feel };
    for (const name of LENGTHS) options[name] *= this.scale;
    this.controller.setOptions(options);
  }

  respawn(): void {
    const { hero, home } = this;
    hero.teleport({ x: home.x - hero.width / 2, y: home.y - hero.height });
    this.#deadTicks = 0;
    this.controller.enabled = !this.hasWon;
  }

  #addObject(object: LevelObject): void {
    if (object.class === "lift") return this.#addLift(object);
    const role = ROLES.find((role) =>
      `${object.class} ${object.name}`.toLowerCase().includes(role)
    );
    if (!role) return;
    // A point gets a size, and a spring is only as tall as its art.
    const width = object.width || 8 * this.scale, full = object.height || width;
    const height = role === "spring" ? full / 2 : full;
    const box = { x: object.x, y: object.y + full - height, width, height };
    this.items.set(object, this.world.addPickup(box, { class: role }));
  }

  /** A lift goes `dx` and `dy` pixels from where it was drawn, and back, every `seconds`. */
  #addLift(object: LevelObject): void {
    const [dx, dy, seconds] = ["dx", "dy", "seconds"].map((name) =>
      Number(object.properties[name]) || 0
    );
    const lift = this.world.addSolid(object, { kind: "oneWay" });
    this.items.set(object, lift);
    this.world.on("tick", (tick) => {
      const part = (1 - Math.cos(tick / 60 / (seconds || 4) * 2 * Math.PI)) / 2;
      lift.moveTo(object.x + dx * part, object.y + dy * part);
    });
  }

  #tick(): void {
    const { hero, level: { bounds } } = this;
    if (!this.hasWon) this.seconds += 1 / 60;
    if (this.#deadTicks === 1) this.respawn();
    else if (this.isDead) this.#deadTicks--;
    else if (hero.y > bounds.y + bounds.height) this.#die();
  }

  #touch(pickup: PlatformerItem): void {
    if (this.isDead || this.hasWon) return;
    const role = pickup.class as typeof ROLES[number], feet = feetOf(pickup);
    if (role === "checkpoint") {
      if (feet.x === this.home.x && feet.y === this.home.y) return;
      this.home = feet;
    } else if (role === "spring") {
      this.controller.launch({ x: this.hero.velocity.x, y: -9 * this.scale });
      this.controller.refill();
    } else {
      this.world.remove(pickup);
      if (role === "coin") this.coins++;
      else this.hasWon = true;
      this.controller.enabled = !this.hasWon;
    }
    this.onEffect(role, { x: feet.x, y: feet.y - pickup.height / 2 });
  }

  #die(): void {
    if (this.isDead) return;
    this.deaths++;
    this.#deadTicks = RESPAWN_TICKS;
    this.controller.enabled = false;
    this.onEffect("death", feetOf(this.hero));
  }
}

function feetOf({ x, y, width, height }: PlatformerItem | LevelObject): Point {
  return { x: x + width / 2, y: y + height };
}

/** The foot of an object with a likely name, or else the first floor with room above it. */
function findStart({ objects, bounds, tileHeight }: Level, map: TileMap): Point {
  const start = objects.find((object) =>
    /start|spawn|player|hero/i.test(object.class + object.name)
  );
  if (start) return feetOf(start);
  const floor = map.shapes().find(({ kind, x, y, width }) => {
    const room = { x: x + width / 2, y: y - tileHeight, width: 0, height: tileHeight / 2 };
    return kind === "solid" && room.y >= bounds.y && map.shapes(room).length === 0;
  });
  return floor
    ? { x: floor.x + floor.width / 2, y: floor.y }
    : { x: bounds.x + bounds.width / 2, y: bounds.y };
}
