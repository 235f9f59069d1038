// `PlatformerWorld` as a game runs it. The two sides of each ratio take turns frame by frame, and
// the medians count.

import { littleRunners, setLittleLevel } from "../peers/littlejs.ts";
import type { Gate } from "../support/gates.ts";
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
];
