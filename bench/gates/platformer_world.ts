// `PlatformerWorld` as a game runs it. The two sides of each ratio take turns frame by frame, and
// the medians count.

import { PlatformerWorld, TileMap } from "../../platformer/mod.ts";
import { littleRunners, setLittleLevel } from "../peers/littlejs.ts";
import type { Gate } from "../support/gates.ts";
import { allocatedBytes, liveBytes } from "../support/memory.ts";
import {
  benchLevel,
  BODIES,
  checkedTick,
  COLUMNS,
  freeBoxes,
  toTileMap,
} from "../support/platformer_level.ts";
import { amongLifts, fives, rollbackWork, worldRunners } from "../support/platformer_worlds.ts";

const level = benchLevel(), map = toTileMap(level);

/** The median time of `first` over that of `second`. The first half of the turns is warm-up. */
function timeRatio(first: () => void, second: () => void, turns: number): number {
  const times = [first, second].map(() => new Float64Array(turns));
  for (let turn = -turns; turn < turns; turn++) {
    [first, second].forEach((work, side) => {
      const start = performance.now();
      work();
      times[side][Math.max(0, turn)] = performance.now() - start;
    });
  }
  const [ours, theirs] = times.map((each) => each.sort()[turns >> 1]);
  return ours / theirs;
}

/** The least time in which so many actors and as many pickups are removed, oldest first. */
function removalTime(count: number): number {
  return Math.min(...Array.from({ length: 7 }, () => {
    const world = new PlatformerWorld(map);
    const items = freeBoxes(level, count).flatMap((
      box,
    ) => [world.addActor(box), world.addPickup(box)]);
    world.on("overlap", () => {});
    world.step();
    const start = performance.now();
    for (const item of items) world.remove(item);
    return performance.now() - start;
  }));
}

/** The heap that an endless runner gains over 200,000 columns, of which it keeps 40. */
function runnerGrowth(): number {
  const map = new TileMap(), world = new PlatformerWorld(map);
  const runner = world.addActor({ x: 0, y: -14, width: 12, height: 14 });
  let before = 0;
  for (let column = 0; column < 210_000; column++) {
    if (column === 10_000) before = liveBytes();
    map.set(column, 0, "solid");
    map.set(column - 40, 0, null);
    runner.velocity.x = column < 20 ? 0 : 16;
    world.step();
  }
  return (liveBytes() - before) / 1000 + (runner.body.onGround ? 0 : NaN);
}

export const GATES: Gate[] = [
  {
    name: "10,000 actors in a PlatformerWorld, beside LittleJS",
    unit: "× faster",
    least: 1.2,
    measure() {
      const boxes = freeBoxes(level, BODIES);
      setLittleLevel(level);
      const theirs = checkedTick("LittleJS", littleRunners(boxes), level, boxes);
      return timeRatio(theirs, checkedTick("Sidle", worldRunners(map, boxes), level, boxes), 200);
    },
  },
  {
    name: "1,000 actors among 2,000 moving solids, beside the same among 20",
    unit: "× its time",
    limit: 3,
    measure() {
      const [many, few] = [2000, 20].map((count) =>
        amongLifts(level, map, freeBoxes(level, 1000), count)
      );
      return timeRatio(many, few, 600);
    },
  },
  {
    // One boxed number for each actor would be 12,000 bytes or more. A crush makes an event.
    name: "Garbage from a frame of 1,000 actors among 200 moving solids",
    unit: "bytes",
    limit: 1024,
    measure() {
      const frame = amongLifts(level, map, freeBoxes(level, 1000), 200);
      for (let tick = 0; tick < 5000; tick++) frame();
      return allocatedBytes(frame);
    },
  },
  ...[false, true].map((hasLifts) => ({
    name: `1,000 crates in stacks of five${
      hasLifts ? " on lifts" : ""
    }, beside actors that do not block`,
    unit: "× its time",
    limit: 3,
    measure: () =>
      timeRatio(fives(1000, { pushable: true }, hasLifts), fives(1000, {}, hasLifts), 400),
  })),
  ...[COLUMNS, 10 * COLUMNS].map((columns) => ({
    name: `Snapshot and restore of 100 controllers among ${columns} × 128 tiles, beside one tick`,
    unit: "× its time",
    limit: 3,
    measure() {
      const level = benchLevel(columns),
        work = rollbackWork(toTileMap(level), freeBoxes(level, 100));
      return timeRatio(work.saveAndRestore, work.tick, 3000);
    },
  })),
  {
    // In step is 10. The larger world does not fit in a processor's cache.
    name: "Removing 10,000 actors and pickups, beside 1,000",
    unit: "× its time",
    limit: 20,
    measure: () => removalTime(10_000) / removalTime(1000),
  },
  { name: "Heap gained by an endless runner", unit: "kB", limit: 500, measure: runnerGrowth },
];
