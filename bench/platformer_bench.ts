// The platformer's world, bare mover and ray beside LittleJS, then their cost on larger and harder work.

import { littleRays, littleRunners, setLittleLevel } from "./peers/littlejs.ts";
import {
  benchLevel,
  BODIES,
  checkedTick,
  COLUMNS,
  freeBoxes,
  gameFrame,
  managerFor,
  randomRays,
  RAY_LENGTH,
  type Runners,
  sidleRunners,
  toRects,
  toTileMap,
} from "./support/platformer_level.ts";
import { amongLifts, fives, rollbackWork, worldRunners } from "./support/platformer_worlds.ts";

const level = benchLevel(), map = toTileMap(level), boxes = freeBoxes(level, BODIES);
setLittleLevel(level);

const checked = (name: string, runners: Runners) => checkedTick(name, runners, level, boxes);

const WORLD = { group: "a frame of 10,000 actors in a PlatformerWorld" };
Deno.bench("sidle", { ...WORLD, baseline: true }, checked("Sidle", worldRunners(map, boxes)));
Deno.bench("littlejsengine", WORLD, checked("LittleJS", littleRunners(boxes)));

const rays = randomRays(level, 10_000), little = littleRays(rays);

/** Keeps the last result, so that the compiler cannot leave the work out. */
export let lastHit: unknown;

for (const [form, tiles] of [["a TileMap", map], ["plain rectangles", toRects(map)]] as const) {
  const moves = { group: `a tick of 10,000 platformer bodies in ${form}` };
  Deno.bench("sidle", { ...moves, baseline: true }, checked("Sidle", sidleRunners(tiles, boxes)));
  Deno.bench("littlejsengine", moves, checked("LittleJS", littleRunners(boxes)));

  const manager = managerFor(tiles), casts = { group: `10,000 platformer rays in ${form}` };
  rays.forEach(({ start, direction }, i) => {
    const ours = manager.raycast(start, direction, RAY_LENGTH)?.distance ?? -1;
    const theirs = little.distance(i) ?? -1;
    if (Math.abs(ours - theirs) > 1e-6) {
      throw new Error(`Ray ${i} in ${form}: Sidle ${ours}, LittleJS ${theirs}`);
    }
  });
  Deno.bench("sidle", { ...casts, baseline: true }, () => {
    for (let i = 0; i < rays.length; i++) {
      lastHit = manager.raycast(rays[i].start, rays[i].direction, RAY_LENGTH);
    }
  });
  Deno.bench("littlejsengine", casts, () => {
    for (let i = 0; i < rays.length; i++) lastHit = little.cast(i);
  });
}

const wide = benchLevel(10 * COLUMNS), wideMap = toTileMap(wide), wideManager = managerFor(wideMap);
const spread = (count: number) => freeBoxes(wide, count, wide.columns);

/** Runs 15 seconds first. A map looks up each cell on its first visit, and a larger one has more. */
function settled({ tick }: Runners): () => void {
  for (let i = 0; i < 900; i++) tick();
  return tick;
}

const LARGER = { group: "the same bodies in a map ten times larger" };
Deno.bench("sidle", LARGER, settled(sidleRunners(wideMap, spread(BODIES))));
Deno.bench("the first map", { ...LARGER, baseline: true }, settled(sidleRunners(map, boxes)));

const OTHER = { group: "other platformer work" };
Deno.bench("100,000 bodies, larger map", OTHER, sidleRunners(wideMap, spread(10 * BODIES)).tick);
Deno.bench("10,000 rays, larger map", OTHER, () => {
  for (const { start, direction } of rays) {
    lastHit = wideManager.raycast(start, direction, RAY_LENGTH);
  }
});
const wideRects = sidleRunners(toRects(wideMap), spread(BODIES));
Deno.bench("10,000 bodies, plain rectangles, larger map", OTHER, wideRects.tick);
const hills = toTileMap(level, true);
Deno.bench("10,000 bodies among slopes", OTHER, sidleRunners(hills, boxes).tick);
const { world, frame } = gameFrame(hills, boxes.slice(0, 1000));
for (const name of ["overlap", "hazard"] as const) world.on(name, (event) => lastHit = event);
Deno.bench("a world of 1,000 controllers, 20 lifts and events", OTHER, frame);

/** Sets its work up on the first call, outside the timing, so that a filtered run pays nothing. */
function benchLazily(name: string, make: () => () => void): void {
  let work: (() => void) | undefined;
  Deno.bench(name, { group: "platformer worlds at ten times the size" }, (timer) => {
    work ??= make();
    timer.start();
    work();
    timer.end();
  });
}

benchLazily("100,000 actors", () => worldRunners(wideMap, spread(10 * BODIES)).tick);
for (const count of [200, 20_000]) {
  const name = `10,000 actors among ${count.toLocaleString("en")} moving solids`;
  benchLazily(name, () => amongLifts(wide, wideMap, spread(BODIES), count));
}
benchLazily("10,000 crates in stacks of five", () => fives(BODIES, { pushable: true }, false));
benchLazily("10,000 actors that do not block", () => fives(BODIES, {}, false));
for (
  const [name, part] of [["A tick", "tick"], ["Snapshot and restore", "saveAndRestore"]] as const
) {
  benchLazily(`${name} of 1,000 controllers`, () => rollbackWork(wideMap, spread(1000))[part]);
}
