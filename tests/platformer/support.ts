import {
  CollisionManager,
  PhysicsBody,
  PlatformerController,
  type PlatformerControllerOptions,
  type PlatformerInput,
  PlatformerWorld,
  type Rect,
  TileMap,
} from "../../platformer/mod.ts";

export const TICK = 1 / 60;

export function rect(x: number, y: number, width: number, height: number): Rect {
  return { x, y, width, height };
}

export function managerOf(tiles: TileMap | Rect[]): CollisionManager {
  const manager = new CollisionManager();
  manager.setTiles(tiles);
  return manager;
}

/** The names of the flags that are set. */
export function flags(body: PhysicsBody): string[] {
  return (["onGround", "onWallLeft", "onWallRight", "onCeiling"] as const)
    .filter((name) => body[name]);
}

/** A box with a body, for the bare mover. */
export class Walker {
  readonly body = new PhysicsBody();
  readonly manager: CollisionManager;
  readonly box: Rect;

  constructor(tiles: TileMap | Rect[], box: Rect) {
    this.box = box;
    this.manager = managerOf(tiles);
  }

  /** One move at this velocity, without gravity. */
  move(x: number, y: number): this {
    this.body.velocity = { x, y };
    this.manager.resolveCollisions(this.box, this.body.velocity, this.body);
    return this;
  }

  /** Steps with gravity, running at `speed`. */
  run(speed: number, steps = 1, dt = TICK): this {
    for (let i = 0; i < steps; i++) {
      this.body.velocity.x = speed;
      this.body.applyGravity(dt);
      this.manager.resolveCollisions(this.box, this.body.velocity, this.body, dt);
    }
    return this;
  }
}

/** A floor whose top is at y = 0. */
export const FLOOR: Rect = rect(-5000, 0, 10_000, 16);

/** A world with a 12 × 14 hero, whose feet start at `feet`, and a log of its controller's events. */
export function game(
  tiles: TileMap | Rect[] | string[],
  x = 0,
  feet = 0,
  options: PlatformerControllerOptions = {},
) {
  const isText = Array.isArray(tiles) && typeof tiles[0] === "string";
  const world = new PlatformerWorld(isText ? TileMap.fromText(tiles as string[]) : tiles as Rect[]);
  const hero = world.addActor(rect(x, feet - 14, 12, 14));
  const controller = new PlatformerController(hero, options), log: string[] = [];
  controller.on("jump", ({ from }) => log.push(`jump ${from}`));
  for (const name of ["land", "bump", "dash", "drop"] as const) {
    controller.on(name, () => log.push(name));
  }
  /** Holds `input` for some ticks, and returns the y of the feet after each. */
  const hold = (input: PlatformerInput, ticks = 1): number[] =>
    Array.from({ length: ticks }, () => {
      controller.setInput(input);
      world.update(TICK);
      return hero.y + hero.height;
    });
  /** Holds `input` until `isDone`, and returns the ticks that took. */
  const holdUntil = (input: PlatformerInput, isDone: () => boolean): number => {
    for (let ticks = 0; ticks < 1000; ticks++, hold(input)) if (isDone()) return ticks;
    throw new Error(`Still waiting for ${isDone}, at (${hero.x}, ${hero.y})`);
  };
  return { world, hero, controller, log, hold, holdUntil };
}

export function run(world: PlatformerWorld, ticks: number): void {
  for (let i = 0; i < ticks; i++) world.update(TICK);
}

/** The tiles of a text level, as plain rectangles. */
export function tilesOf(rows: string[]): Rect[] {
  return TileMap.fromText(rows).shapes().map(({ x, y, width, height }) =>
    rect(x, y, width, height)
  );
}

/** One level of solid tiles as a grid, as rectangles, and as shapes off the grid. */
export function everyForm(rows: string[]): (TileMap | Rect[])[] {
  const loose = new TileMap();
  for (const tile of tilesOf(rows)) loose.addShape(tile);
  return [TileMap.fromText(rows), tilesOf(rows), loose];
}
