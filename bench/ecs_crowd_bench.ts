// A horde packed round a player: crowd agents beside Rapier, and the same horde as planck bodies.
// Each time is a whole step, with the steering.

import { run, STEP, topDown } from "../tests/ecs/support.ts";
import { rapierHorde } from "./peers/rapier_crowd.ts";
import { addHorde, spacing, spacingOf } from "./support/ecs_scenes.ts";

/** Steps after which the loose disc has closed up. */
const SETTLING = 240;

function checkPacked(name: string, apart: number): void {
  if (apart >= 0.85 && apart <= 1.01) return;
  throw new Error(`${name} keeps neighbours ${apart} of a diameter apart`);
}

function benchCrowd(count: number): string {
  const scene = topDown(), agents = addHorde(scene, count, "crowd");
  run(scene, SETTLING);
  checkPacked("Sidle", spacingOf(agents));
  const group = `${count.toLocaleString("en")} packed crowd agents`;
  Deno.bench("sidle", { group, baseline: true }, () => scene.update(STEP));
  return group;
}

if (Deno.args.includes("large")) {
  benchCrowd(20_000);
  for (const count of [500, 2000]) {
    const scene = topDown(), group = `${count.toLocaleString("en")} packed planck bodies`;
    addHorde(scene, count, "heavy");
    run(scene, SETTLING / 2);
    Deno.bench("sidle", { group }, () => scene.update(STEP));
  }
} else {
  const group = benchCrowd(2000), rapier = rapierHorde(2000);
  for (let step = 0; step < SETTLING; step++) rapier.step();
  checkPacked("Rapier", spacing(rapier.positions()));
  Deno.bench("rapier2d", { group }, () => rapier.step());
}
