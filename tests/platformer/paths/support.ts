import {
  PlatformerController,
  type PlatformerControllerOptions,
  PlatformerWorld,
  type Point,
  type Rect,
  TileMap,
} from "../../../platformer/mod.ts";
import { type JumpFollower, JumpGraph } from "../../../platformer/paths/mod.ts";
import type { Random } from "../../support/random.ts";

export const SIZE = { width: 12, height: 14 };

export function feetOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height };
}

/** A world with one character, whose feet are at `from`, and a count of its jumps and injuries. */
export function stage(
  map: TileMap,
  from: Point,
  options: PlatformerControllerOptions = {},
  { width, height } = SIZE,
) {
  const world = new PlatformerWorld(map), counts = { jumps: 0, hazards: 0 };
  const hero = world.addActor({ x: from.x - width / 2, y: from.y - height, width, height });
  const controller = new PlatformerController(hero, options);
  controller.on("jump", () => counts.jumps++);
  world.on("hazard", () => counts.hazards++);
  /** Runs until the trip ends, and returns the ticks that took. */
  const finish = (trip: JumpFollower, limit = 5000): number => {
    let ticks = 0;
    for (; trip.status === "walking" && ticks < limit; ticks++) world.update(1 / 60);
    return ticks;
  };
  return { world, hero, controller, counts, finish };
}

/** A text level in which `S` and `G` stand on the floors of the start and the goal. */
export function course(rows: string[], options: PlatformerControllerOptions = {}, size = SIZE) {
  const map = TileMap.fromText(rows, { legend: { S: null, G: null } });
  const [from, to] = ["S", "G"].map((mark) => {
    const row = rows.findIndex((line) => line.includes(mark));
    return { x: rows[row].indexOf(mark) * 16 + 8, y: row * 16 + 16 };
  });
  const graph = new JumpGraph(map, size, options);
  return { map, from, to, graph, ...stage(map, from, options, size) };
}

/** A walled map of ledges, ramps, one-way floors, ladders, spikes, and shapes off the grid. */
export function randomMap(random: Random, columns = 24, rows = 14): TileMap {
  const map = new TileMap();
  for (let column = 0; column < columns; column++) {
    if (random.chance(0.9)) map.set(column, rows, "solid");
  }
  for (let row = -4; row <= rows; row++) {
    for (const column of [-1, columns]) map.set(column, row, "solid");
  }
  for (let piece = 0; piece < columns * rows / 16; piece++) {
    const column = random.int(0, columns - 1),
      row = random.int(2, rows - 1),
      kind = random.int(0, 10);
    const length = random.int(1, 5), side = random.pick([-1, 1]);
    for (let i = 0; i < length; i++) {
      if (kind < 3) map.set(column + i, row, "solid");
      else if (kind === 3) map.set(column, row + i, "solid");
      else if (kind === 4) map.set(column + i, row, "oneWay");
      else if (kind === 5 || kind === 10) map.add(column, Math.min(row + i, rows - 1), "ladder");
      else if (kind === 6 && i < 2) map.set(column + i, random.pick([row, rows - 1]), "hazard");
      else if (kind === 7) {
        map.set(column + i * side, row - i, { slope: side > 0 ? [0, 1] : [1, 0] });
      }
    }
    const at = { x: column * 16 + random.range(0, 16), y: row * 16 + random.range(0, 16) };
    const end = { x: at.x + random.range(10, 70), y: at.y + random.range(-30, 30) };
    if (kind === 8) {
      map.addShape({ polyline: [at, end] }, { kind: random.pick(["solid", "oneWay"]) });
    }
    if (kind === 9) {
      map.addShape({ ...at, width: random.range(2, 40), height: random.range(2, 20) });
    }
  }
  return map;
}

/** Handling from icy to instant, with and without each move. */
export function randomFeel(random: Random): PlatformerControllerOptions {
  return {
    runSpeed: random.range(1, 4),
    acceleration: random.pick([0.06, 0.3, random.range(0.1, 1), 5]),
    deceleration: random.pick([0, 0.03, 0.4, random.range(0.1, 1), 5]),
    airControl: random.pick([0, 0.65, 1, random.next()]),
    jumpHeight: random.pick([48, random.range(20, 80)]),
    timeToApex: random.range(0.2, 0.6),
    jumpCut: random.pick([0, 0.5, 1]),
    apexGravity: random.range(0.2, 1),
    fallGravity: random.range(0.8, 2),
    maxFallSpeed: random.range(3, 12),
    coyoteTime: random.pick([0, 0.1, 0.2]),
    jumpBuffer: random.pick([0, 0.1, 0.3]),
    cornerCorrection: random.pick([0, 4]),
    airJumps: random.pick([0, 0, 1, 2]),
    wallSlideSpeed: random.pick([0, 2, Infinity]),
    wallJump: random.chance(0.2),
    climbSpeed: random.pick([0, 1.25, random.range(0.5, 3)]),
    dropThrough: random.chance(0.8),
    stickToSlopes: random.chance(0.7),
    stepHeight: random.pick([0, 0, 6, 16]),
    ledgeGrab: random.chance(0.3),
    crouchHeight: random.pick([0, 0, 6]),
    deadZone: random.pick([0, 0.2, 0.7]),
  };
}

/** Where the feet of a box come to rest when it is dropped into the map at random. */
export function randomFloor(random: Random, map: TileMap, size = SIZE): Point {
  const bounds = map.measure()!;
  for (;;) {
    const world = new PlatformerWorld(map);
    const x = bounds.x + random.range(16, bounds.width - 32);
    const box = world.addActor({ x, y: bounds.y + random.range(80, bounds.height), ...size });
    for (let tick = 0; tick < 60 && !box.body.onGround; tick++) world.update(1 / 60);
    if (box.body.onGround && !world.collides(box, ["hazard"])) return feetOf(box);
  }
}
