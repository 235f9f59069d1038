// Workloads for `PlatformerWorld`, each a function that runs one frame as a game would.

import {
  type PlatformerActor,
  type PlatformerActorOptions,
  PlatformerController,
  PlatformerWorld,
  type Rect,
  restorePlatformer,
  snapshotPlatformer,
  TileMap,
} from "../../platformer/mod.ts";
import { Random } from "../../tests/support/random.ts";
import {
  type BenchLevel,
  JUMP_PERIOD,
  JUMP_SPEED,
  ROWS,
  RUN_SPEED,
  type Runners,
  TILE,
} from "./platformer_level.ts";

/** Steers actors that run, turn at walls and jump, from a `tick` listener. */
function addRunners(world: PlatformerWorld, boxes: Rect[]): PlatformerActor[] {
  const runners = boxes.map((box, i) => ({ actor: world.addActor(box), heading: i % 2 ? 1 : -1 }));
  world.on("tick", (tick) => {
    for (let i = 0; i < runners.length; i++) {
      const runner = runners[i], { body } = runner.actor;
      if (body.onWallLeft || body.onWallRight) runner.heading = body.onWallLeft ? 1 : -1;
      body.velocity.x = runner.heading * RUN_SPEED;
      if (body.onGround && (tick + i) % JUMP_PERIOD === 0) body.velocity.y = -JUMP_SPEED;
    }
  });
  return runners.map(({ actor }) => actor);
}

/** The runners of `sidleRunners`, as actors of a world. */
export function worldRunners(map: TileMap, boxes: Rect[]): Runners {
  const world = new PlatformerWorld(map), actors = addRunners(world, boxes);
  return { tick: () => void world.update(1 / 60), positions: () => actors };
}

/** Runners among lifts of 32 × 8 px all over the level. Half go across, and half up and down. */
export function amongLifts(
  { columns }: BenchLevel,
  map: TileMap,
  boxes: Rect[],
  count: number,
): () => void {
  const world = new PlatformerWorld(map), random = new Random(4);
  const lifts = Array.from({ length: count }, () => {
    const x = random.range(1, columns - 4) * TILE, y = random.range(1, ROWS - 4) * TILE;
    return world.addSolid({ x, y, width: 32, height: 8 });
  });
  world.on("tick", (tick) => {
    for (let i = 0; i < lifts.length; i++) {
      const step = tick + i & 32 ? 1 : -1;
      lifts[i].moveBy(i & 1 ? step : 0, i & 1 ? 0 : step);
    }
  });
  addRunners(world, boxes);
  return () => world.update(1 / 60);
}

/**
 * Boxes in fives on a long floor, or on a lift for each five. Those that block stand in a stack,
 * and the others fall through one another.
 */
export function fives(
  count: number,
  options: PlatformerActorOptions,
  hasLifts: boolean,
): () => void {
  const map = new TileMap(), world = new PlatformerWorld(map);
  for (let i = 0; i < count; i++) {
    const x = Math.floor(i / 5) * 3 * TILE, level = i % 5;
    if (level < 3) map.set(x / TILE + level, hasLifts ? 8 : 0, "solid");
    if (level === 0 && hasLifts) world.addSolid({ x, y: 0, width: 32, height: 8 });
    world.addActor({ x: x + 4, y: -TILE * (level + 1), width: 14, height: 14 }, options);
  }
  const { solids, actors } = world;
  world.on("tick", (tick) => {
    for (let i = 0; i < solids.length; i++) solids[i].moveBy(0, tick & 32 ? 1 : -1);
  });
  for (let tick = 0; tick < 64; tick++) world.step();
  const stacked = actors.filter(({ standingOn }) => standingOn && "body" in standingOn).length;
  if (
    actors.some(({ body }) => !body.onGround) || stacked !== (options.pushable ? 0.8 * count : 0)
  ) {
    throw new Error(`The boxes have not come to rest: ${stacked} of ${count} are on another`);
  }
  return () => world.update(1 / 60);
}

/** Controllers that run and jump: a tick of their world, and a snapshot with its restore. */
export function rollbackWork(
  map: TileMap,
  boxes: Rect[],
): { tick(): void; saveAndRestore(): void } {
  const world = new PlatformerWorld(map);
  const players = boxes.map((box) => ({
    controller: new PlatformerController(world.addActor(box)),
    input: { left: false, right: true, jump: false },
  }));
  world.on("tick", (tick) => {
    for (let i = 0; i < players.length; i++) {
      const { controller, input } = players[i], { body } = controller.actor;
      if (body.onWallLeft || body.onWallRight) input.left = !(input.right = body.onWallLeft);
      input.jump = (tick + i) % (2 * JUMP_PERIOD) < 20;
      controller.setInput(input);
    }
  });
  return {
    tick: () => world.step(),
    saveAndRestore: () => restorePlatformer(world, snapshotPlatformer(world)),
  };
}
