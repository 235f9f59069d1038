import {
  assertAlmostEquals,
  assertEquals,
  assertGreaterOrEqual,
  assertLess,
  assertLessOrEqual,
} from "@std/assert";
import type { Point3 } from "../../hitboxes/mod.ts";
import { type GridMap, mapObstacles } from "../../scripts/moving_ai.ts";
import { dataPath, hasData } from "../support/data.ts";
import {
  at,
  clearance,
  gapTo,
  loadScatter,
  rect,
  SCATTER,
  scene,
  solids,
  walk,
} from "./support.ts";
import { loadMap } from "./tiles/support.ts";

Deno.test(
  "Paths on scatter.json are shortest, clear and walked",
  { ignore: !hasData(SCATTER) },
  () => {
    const { obstacles, worldBounds, routes, unreachable } = loadScatter();
    const world = scene(solids(obstacles), { worldBounds });
    const ratios = routes.map(({ from, to, shortest }) => {
      const start = at(...from, 0.5),
        { status, points, length } = world.paths.planPath(start, at(...to));
      assertEquals([status, points.at(-1)!.x, points.at(-1)!.z], ["found", ...to]);
      assertGreaterOrEqual(clearance(obstacles, [start, ...points]), 0.5);
      assertLessOrEqual(Math.max(...points.flatMap(({ x, z }) => [x, -x, z, -z])), 49.5);
      walk(world, start, points);
      return length / shortest;
    });
    assertLessOrEqual(ratios.reduce((a, b) => a + b) / ratios.length, 1.001);
    assertLessOrEqual(Math.max(...ratios), 1.01);
    for (const { from, to } of unreachable) {
      assertEquals(world.paths.planPath(at(...from), at(...to)).status, "unreachable");
    }
  },
);

const ANY_ANGLE = "grids/arena.anyangle.tsv";

Deno.test(
  "At radius 0, lengths on arena are the any-angle optima",
  { ignore: !hasData(ANY_ANGLE) },
  () => {
    const { paths } = scene(mapObstacles(loadMap("arena.map").map, 1, 3));
    const rows = Deno.readTextFileSync(dataPath(ANY_ANGLE)).trim().split("\n").slice(1);
    assertEquals(rows.length, 160);
    for (const [x, z, goalX, goalZ, optimum] of rows.map((row) => row.split("\t").map(Number))) {
      const { status, length } = paths.planPath(at(x, z), at(goalX, goalZ), { radius: 0 });
      assertEquals(status, "found");
      assertAlmostEquals(length, optimum, 0.01);
    }
  },
);

/** The distance from a point to the blocked tiles round it, which are 2 m wide. */
function gapToTiles({ width, blocked }: GridMap, { x, z }: Point3): number {
  let least = Infinity;
  for (let row = Math.floor(z / 2) - 1; row <= z / 2 + 1; row++) {
    for (let column = Math.floor(x / 2) - 1; column <= x / 2 + 1; column++) {
      const tile = rect([2 * column, 2 * row], [2 * column + 2, 2 * row + 2]);
      if (blocked[row * width + column] !== 0) least = Math.min(least, gapTo(tile, x, z));
    }
  }
  return least;
}

for (const name of ["arena.map", "den520d.map"]) {
  Deno.test(
    `50 scenarios of ${name} are planned and walked`,
    { ignore: !hasData(`grids/${name}`) },
    () => {
      const { map, scenarios } = loadMap(name), world = scene(mapObstacles(map, 2, 3));
      scenarios.sort((a, b) => a.length - b.length);
      for (let i = 0; i < 50; i++) {
        const scenario = scenarios[Math.round(i * (scenarios.length - 1) / 49)];
        const [from, to] = [scenario.start, scenario.goal].map(({ x, y }) =>
          at(2 * x + 1, 2 * y + 1, 0.5)
        );
        const { points, length } = world.paths.planPath(from, to),
          track = walk(world, from, points);
        assertLessOrEqual(length, 2 * scenario.length + 0.03);
        assertLess(Math.hypot(track.at(-1)!.x - to.x, track.at(-1)!.z - to.z), 0.15);
        assertGreaterOrEqual(Math.min(...track.map((point) => gapToTiles(map, point))), 0.5);
      }
    },
  );
}
