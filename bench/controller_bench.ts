// The character controller beside Jolt's and Rapier's. Each benchmark times one frame of a crowd,
// in a hot loop. The frames that take turns with Jolt's are in gates/controller.ts.

import { joltGame, joltSpawner } from "./peers/jolt_character.ts";
import { rapierSpawner } from "./peers/rapier_character.ts";
import { OBSTACLE_COUNTS, scatter } from "./support/scatter.ts";
import { play, sidleGame, sidleSpawner, Stroll, trial } from "./support/walkers.ts";

for (const count of OBSTACLE_COUNTS) {
  const solids = scatter(count), group = `1,000 character steps, ${count} obstacles`;
  const ours = new Stroll(solids, sidleSpawner(solids), 1000);
  const { speed, astray } = trial(ours, () => ours.frame(), solids, 1e-6);
  if (astray > 0) throw new Error(`${group}: ${astray} of Sidle's characters are astray`);
  Deno.bench("sidle", { group, baseline: true }, () => ours.frame());

  for (const [name, spawner] of Object.entries({ jolt: joltSpawner, rapier: rapierSpawner })) {
    // The peers reach full speed at once, keep a wider gap, and now and then sink into a corner.
    const theirs = new Stroll(solids, spawner(solids), 1000),
      result = trial(theirs, () => theirs.frame(), solids, 0.1);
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
  const group = "solid characters, 300 obstacles",
    { astray } = trial(stroll, () => stroll.frame(), solids, 1e-6);
  if (astray > 0) throw new Error(`${group}: ${astray} are astray`);
  Deno.bench(`${count} steps`, { group, baseline: count === 100 }, () => stroll.frame());
}

for (const [name, game] of Object.entries({ sidle: sidleGame, jolt: joltGame })) {
  const solids = scatter(1000), [, frame] = play(solids, game(solids), 10_000);
  const group = "10,000 character steps on a floor box, 1,000 obstacles of which one moves";
  Deno.bench(name, { group, baseline: name === "sidle", n: 10, warmup: 3 }, frame);
}
