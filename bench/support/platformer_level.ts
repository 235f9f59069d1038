// The platformer workload: a walled level of ledges and pillars, and bodies that run through it.

import {
  CollisionManager,
  PhysicsBody,
  PlatformerController,
  PlatformerWorld,
  type Point,
  type Rect,
  TileMap,
} from "../../platformer/mod.ts";
import { Random } from "../../tests/support/random.ts";

export const TILE = 16, ROWS = 128, COLUMNS = 512;
export const BODY_WIDTH = 12, BODY_HEIGHT = 14, BODIES = 10_000;
export const RAY_LENGTH = 320;

/** In pixels per tick. A body on the ground jumps on every `JUMP_PERIOD`th tick. */
export const RUN_SPEED = 2.5, JUMP_SPEED = 9, JUMP_PERIOD = 45;

export interface BenchLevel {
  columns: number;
  /** 1 for a solid cell, row by row. */
  cells: Uint8Array;
}

/** A level of `columns` × 128 tiles. A wider one begins with the same tiles. */
export function benchLevel(columns: number = COLUMNS): BenchLevel {
  const random = new Random(1), cells = new Uint8Array(columns * ROWS);
  const fill = (left: number, top: number, width: number, height: number): void => {
    for (let row = top; row < top + height; row++) {
      cells.fill(1, row * columns + left, row * columns + Math.min(left + width, columns));
    }
  };
  for (let column = 0; column < columns; column += 16) {
    for (let row = 7; row < ROWS - 4; row += 6) {
      const left = column + random.int(0, 4), width = random.int(6, 14);
      fill(left, row, width, 1);
      if (random.chance(0.5)) fill(left + random.int(0, width - 1), row - 2, 1, 2);
    }
  }
  for (const row of [0, ROWS - 1]) fill(0, row, columns, 1);
  for (const column of [0, columns - 1]) fill(column, 0, 1, ROWS);
  return { columns, cells };
}

/** The level as a map. With `hasSlopes`, a ramp leads up to each pillar from either side. */
export function toTileMap({ columns, cells }: BenchLevel, hasSlopes: boolean = false): TileMap {
  const map = new TileMap();
  cells.forEach((isSolid, cell) => {
    const column = cell % columns, row = Math.floor(cell / columns);
    if (isSolid) map.set(column, row, "solid");
    else if (hasSlopes && cells[cell + columns] && (cells[cell - 1] || cells[cell + 1])) {
      map.set(column, row, { slope: cells[cell + 1] ? [0, 1] : [1, 0] });
    }
  });
  return map;
}

/** The tiles of a map as a plain list. */
export function toRects(map: TileMap): Rect[] {
  return map.shapes().map(({ x, y, width, height }) => ({ x, y, width, height }));
}

/** Boxes in empty cells, within the first `span` columns. */
export function freeBoxes(level: BenchLevel, count: number, span: number = COLUMNS): Rect[] {
  const random = new Random(2), boxes: Rect[] = [];
  while (boxes.length < count) {
    const column = random.int(1, span - 2), row = random.int(1, ROWS - 2);
    const x = column * TILE + random.range(0.1, 3.9), y = row * TILE + random.range(0.1, 1.9);
    if (!level.cells[row * level.columns + column]) {
      boxes.push({ x, y, width: BODY_WIDTH, height: BODY_HEIGHT });
    }
  }
  return boxes;
}

/** Whether a body, shrunk by `slack` pixels, is in a solid cell or outside the level. */
function isBuried({ columns, cells }: BenchLevel, { x, y }: Point, slack: number): boolean {
  return [x + slack, x + BODY_WIDTH - slack].some((x) =>
    [y + slack, y + BODY_HEIGHT - slack].some((y) =>
      cells[Math.floor(y / TILE) * columns + Math.floor(x / TILE)] !== 0
    )
  );
}

/** Rays from open places, with unit directions. */
export function randomRays(level: BenchLevel, count: number): { start: Point; direction: Point }[] {
  const random = new Random(3);
  return freeBoxes(level, count).map(({ x, y }) => {
    const angle = random.range(0, 2 * Math.PI);
    return { start: { x, y }, direction: { x: Math.cos(angle), y: Math.sin(angle) } };
  });
}

/** Bodies that run, turn at walls and jump. */
export interface Runners {
  tick(): void;
  /** The top-left corner of each, in pixels. */
  positions(): Point[];
}

/** Runs two seconds, and returns `tick`. The engines stop at walls differently, so each is checked. */
export function checkedTick(
  name: string,
  runners: Runners,
  level: BenchLevel,
  boxes: Rect[],
): () => void {
  for (let tick = 0; tick < 120; tick++) runners.tick();
  const ends = runners.positions();
  const buried = ends.filter((end) => isBuried(level, end, 1e-6)).length;
  const moved = ends.filter(({ x }, i) => Math.abs(x - boxes[i].x) > 16).length;
  if (buried > 0 || moved < 0.8 * boxes.length) {
    throw new Error(`${name}: ${buried} buried, ${moved} ran`);
  }
  return runners.tick;
}

export function managerFor(map: TileMap | Rect[]): CollisionManager {
  const manager = new CollisionManager();
  manager.setTiles(map);
  return manager;
}

/** Runners on the bare mover. */
export function sidleRunners(map: TileMap | Rect[], boxes: Rect[]): Runners {
  const manager = managerFor(map);
  const runners = boxes.map(({ x, y, width, height }, i) => ({
    box: { x, y, width, height },
    body: new PhysicsBody(),
    heading: i % 2 ? 1 : -1,
  }));
  let ticks = 0;
  return {
    tick(): void {
      ticks++;
      for (let i = 0; i < runners.length; i++) {
        const runner = runners[i], { box, body } = runner;
        if (body.onWallLeft || body.onWallRight) runner.heading = body.onWallLeft ? 1 : -1;
        body.velocity.x = runner.heading * RUN_SPEED;
        if (body.onGround && (ticks + i) % JUMP_PERIOD === 0) body.velocity.y = -JUMP_SPEED;
        body.applyGravity(1 / 60);
        manager.resolveCollisions(box, body.velocity, body);
      }
    },
    positions: () => runners.map(({ box }) => box),
  };
}

/** A frame of a whole game: each box has a controller, and there are 20 lifts. */
export function gameFrame(map: TileMap, boxes: Rect[]): { world: PlatformerWorld; frame(): void } {
  const world = new PlatformerWorld(map);
  const lifts = boxes.slice(0, 20).map((box) =>
    world.addSolid({ ...box, y: box.y + 14, height: 2 })
  );
  const players = boxes.map((box) => ({
    controller: new PlatformerController(world.addActor(box)),
    input: { left: false, right: true, jump: false },
  }));
  let ticks = 0;
  world.on("tick", (tick) => {
    ticks = tick;
    for (let i = 0; i < lifts.length; i++) lifts[i].moveBy(tick & 16 ? 1 : -1, 0);
  });
  function frame(): void {
    for (let i = 0; i < players.length; i++) {
      const { controller, input } = players[i], { body } = controller.actor;
      if (body.onWallLeft || body.onWallRight) input.left = !(input.right = body.onWallLeft);
      input.jump = (ticks + i) % (2 * JUMP_PERIOD) < 20;
      controller.setInput(input);
    }
    world.update(1 / 60);
  }
  return { world, frame };
}
