import { PhysicsEngine } from "../../engine/mod.ts";
import { joltGame } from "../peers/jolt_character.ts";
import type { Gate } from "../support/gates.ts";
import { allocatedBytes, liveBytes } from "../support/memory.ts";
import { OBSTACLE_COUNTS, scatter } from "../support/scatter.ts";
import { FRAME, median, play, sidleGame, sidleSpawner, Stroll, trial } from "../support/walkers.ts";

const WARM_FRAMES = 100, TIMED_FRAMES = 300;

/** Sidle's median frame as a percentage of Jolt's. They take turns, so each finds the cache cold. */
function timeInTurns(): number {
  const solids = scatter(1000), games = [sidleGame(solids), joltGame(solids)];
  const sides = games.map((game) => play(solids, game, 1000));
  // The solid that moves is left out of the check. Jolt keeps a wider gap, and may sink in a corner.
  const [ours, theirs] = sides.map((side, i) => trial(...side, solids.slice(1), i ? 0.1 : 1e-6));
  if (ours.astray > 0 || theirs.astray > 10 || Math.abs(theirs.speed / ours.speed - 1) > 0.2) {
    throw new Error(`The two sides walk differently: ${JSON.stringify({ ours, theirs })}`);
  }
  const times: number[][] = [[], []];
  for (let i = -WARM_FRAMES; i < TIMED_FRAMES; i++) {
    sides.forEach(([, frame], side) => {
      const start = performance.now();
      frame();
      if (i >= 0) times[side].push(performance.now() - start);
    });
  }
  return 100 * median(times[0]) / median(times[1]);
}

/** Bytes for each solid character that has walked, and whose place and facing have been read. */
function heapOfCharacter(): number {
  const engine = new PhysicsEngine(), count = 10_000, before = liveBytes();
  for (let i = 0; i < count; i++) {
    const character = engine.createCharacterController({ x: i % 100 * 3, y: 0.5, z: i / 100 * 3 });
    character.update({ forward: true }, FRAME);
    const { position, feet, rotation } = character.getState();
    if (!(position.y > feet.y && rotation !== 0)) throw new Error("A character has not walked");
  }
  const bytes = (liveBytes() - before) / count;
  return engine.getCharacterController() ? bytes : NaN;
}

export const GATES: Gate[] = [
  {
    name: "1,000 character steps in turns, on a floor box, with a moving obstacle (6× is 16.67%)",
    unit: "% of Jolt's time",
    limit: 100 / 6,
    measure: timeInTurns,
  },
  { name: "Heap of a character", unit: "bytes", limit: 1300, measure: heapOfCharacter },
  ...OBSTACLE_COUNTS.flatMap((count) => {
    const work = {
      file: "controller_bench.ts",
      group: `1,000 character steps, ${count} obstacles`,
    };
    return [{ ...work, peer: "jolt", faster: 10 }, { ...work, peer: "rapier", faster: 25 }];
  }),
  ...[false, true].map((solid) => ({
    name: `Garbage from 1,000 steps of ${solid ? "solid " : ""}characters among 3,000 obstacles`,
    unit: "bytes",
    limit: 256,
    measure() {
      const solids = scatter(3000), stroll = new Stroll(solids, sidleSpawner(solids, solid), 1000);
      return allocatedBytes(() => stroll.frame());
    },
  })),
];
