// The gates of gates/mesh_paths.ts at ten times their size: ten dungeons side by side. Also the
// search for drops and jumps, which has no peer.

import { MeshHitbox } from "../hitboxes/mod.ts";
import { hasLevels } from "../tests/support/levels.ts";
import { recastLevelBuilder, recastLevelSearch } from "./peers/recast_levels.ts";
import { engineOf, HUMAN, loadPathLevel } from "./support/level_paths.ts";

const COPIES = 10, SPACING = 100;

if (hasLevels) {
  const dungeon = await loadPathLevel("dungeon.obj"), { length } = dungeon.triangles;
  const positions = Float64Array.from({ length: COPIES * length }, (_, i) => {
    return dungeon.triangles[i % length] + (i % 3 === 0 ? SPACING * Math.floor(i / length) : 0);
  });
  const level = {
    obstacles: [{ id: "dungeons", type: "static", hitbox: new MeshHitbox({ positions }) } as const],
  };
  const routes = dungeon.routes.map(({ from, to }, i) => {
    return [from, to].map((point) => ({ ...point, x: point.x + SPACING * (i % COPIES) }));
  });
  const bake = recastLevelBuilder(positions), once = { n: 1, warmup: 0 };

  let group = "prepare ten dungeons";
  Deno.bench("sidle", { group, baseline: true, ...once }, () => engineOf(level).prepare(HUMAN));
  Deno.bench("recast", { group, ...once }, () => bake().destroy());

  group = "100 paths in ten dungeons";
  const engine = engineOf(level), detour = recastLevelSearch(bake());
  engine.prepare(HUMAN);
  Deno.bench("sidle", { group, baseline: true }, () => {
    for (const [from, to] of routes) engine.planPath(from, to, HUMAN);
  });
  Deno.bench("recast", { group }, () => {
    for (const [from, to] of routes) detour(from, to);
  });

  const leaping = { ...HUMAN, jump: true, maxDrop: 3 }, one = engineOf(dungeon);
  Deno.bench(
    "prepare one dungeon with drops and jumps",
    once,
    () => engineOf(dungeon).prepare(leaping),
  );
  one.prepare(leaping);
  Deno.bench("100 paths in it", () => {
    for (const { from, to } of dungeon.routes) one.planPath(from, to, leaping);
  });
}
