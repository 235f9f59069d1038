// The platformer's mover and ray beside LittleJS, then their cost on larger and harder work.

import { littleRays, littleRunners, setLittleLevel } from "./peers/littlejs.ts";
import {
  benchLevel,
  BODIES,
  COLUMNS,
  freeBoxes,
  gameFrame,
  isBuried,
  managerFor,
  randomRays,
  RAY_LENGTH,
  type Runners,
  sidleRunners,
  toRects,
  toTileMap,
} from "./support/platformer_level.ts";

const level = benchLevel(), map = toTileMap(level), boxes = freeBoxes(level, BODIES);
setLittleLevel(level);

/** Runs two seconds. The engines stop at walls differently, so each is checked to be valid. */
function checked(name: string, runners: Runners): () => void {
  for (let tick = 0; tick < 120; tick++) runners.tick();
  const ends = runners.positions();
  const buried = ends.filter((end) => isBuried(level, end, 1e-6)).length;
  const moved = ends.filter(({ x }, i) => Math.abs(x - boxes[i].x) > 16).length;
  if (buried > 0 || moved < 0.8 * BODIES) {
    throw new Error(`${name}: ${buried} buried, ${moved} ran`);
  }
  return runners.tick;
}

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
