// The character controller beside Jolt's and Rapier's. Each benchmark times one frame of a crowd.

import { obstaclesOf, worldWith } from "../tests/grid/support.ts";
import { distanceBetween, planDistance, type Solid } from "../tests/hitboxes/brute_force.ts";
import { joltSpawner } from "./peers/jolt_character.ts";
import { rapierSpawner } from "./peers/rapier_character.ts";
import { OBSTACLE_COUNTS, scatter } from "./support/scatter.ts";
import { FRAME, sidleSpawner, Stroll, WALKER } from "./support/walkers.ts";

const TRIAL_FRAMES = 40;

/** Walks for a while. Returns the mean speed, and how many end over `slack` into a wall or off the floor. */
function trial(stroll: Stroll, solids: Solid[], slack: number): { speed: number; astray: number } {
  const { walkers } = stroll, { grid } = worldWith(obstaclesOf(solids));
  let distance = 0;
  for (let frame = 0; frame < TRIAL_FRAMES; frame++) {
    const before = walkers.map(({ feet }) => ({ ...feet }));
    stroll.frame();
    walkers.forEach(({ feet }, i) => distance += distanceBetween(feet, before[i]));
  }
  const astray = walkers.filter(({ feet }) =>
    !(Math.abs(feet.y) <= slack) ||
    grid.getNearbyObstacles(feet, 1)
      .some(({ id }) => planDistance(solids[Number(id)], feet) < WALKER.radius - slack)
  );
  return { speed: distance / (walkers.length * TRIAL_FRAMES * FRAME), astray: astray.length };
}

for (const count of OBSTACLE_COUNTS) {
  const solids = scatter(count), group = `1,000 character steps, ${count} obstacles`;
  const ours = new Stroll(solids, sidleSpawner(solids), 1000);
  const { speed, astray } = trial(ours, solids, 1e-6);
  if (astray > 0) throw new Error(`${group}: ${astray} of Sidle's characters are astray`);
  Deno.bench("sidle", { group, baseline: true }, () => ours.frame());

  for (const [name, spawner] of Object.entries({ jolt: joltSpawner, rapier: rapierSpawner })) {
    // The peers reach full speed at once, keep a wider gap, and now and then sink into a corner.
    const theirs = new Stroll(solids, spawner(solids), 1000), result = trial(theirs, solids, 0.1);
    if (result.astray > 10 || Math.abs(result.speed / speed - 1) > 0.2) {
      throw new Error(
        `${group}: Sidle walks at ${speed} m/s, ${name} at ${result.speed} with ${result.astray} astray`,
      );
    }
    Deno.bench(name, { group, n: 15, warmup: 2 }, () => theirs.frame());
  }
}

for (const count of [100, 1000]) {
  const solids = scatter(300), stroll = new Stroll(solids, sidleSpawner(solids, true), count);
  const group = "solid characters, 300 obstacles", { astray } = trial(stroll, solids, 1e-6);
  if (astray > 0) throw new Error(`${group}: ${astray} are astray`);
  Deno.bench(`${count} steps`, { group, baseline: count === 100 }, () => stroll.frame());
}
