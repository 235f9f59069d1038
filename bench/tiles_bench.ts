// TileGrid beside easystarjs. A path benchmark times the 20 scenarios of median length on its map.

import { TileGrid } from "../pathfinding/tiles/mod.ts";
import type { GridMap, Scenario } from "../scripts/moving_ai.ts";
import { LISTED_PRECISION, pathPrice } from "../tests/pathfinding/tiles/support.ts";
import { easyStarSearch } from "./peers/easystar.ts";
import { pillarMap, randomScenarios, roomMap, TILE_MAPS, tileMap } from "./support/tile_maps.ts";

function benchPaths(name: string, map: GridMap, scenarios: Scenario[]): void {
  const middle = scenarios.length >> 1, group = `20 median tile paths, ${name}`;
  const queries = scenarios.toSorted((a, b) => a.length - b.length).slice(middle - 10, middle + 10);
  const grid = new TileGrid(map), easyStar = easyStarSearch(map);

  // easystarjs overestimates the distance left, so its paths are valid but may be longer.
  for (const { start, goal, length } of queries) {
    const ours = pathPrice(map, start, grid.findPath(start, goal).points);
    const theirs = pathPrice(map, start, easyStar(start, goal)!.slice(1));
    if (Math.abs(ours - length) <= LISTED_PRECISION && theirs > ours - 1e-6 && theirs < Infinity) {
      continue;
    }
    throw new Error(`${name}: the optimum is ${length}, Sidle's ${ours}, easystarjs's ${theirs}`);
  }

  Deno.bench("sidle", { group, baseline: true }, () => {
    for (const { start, goal } of queries) grid.findPath(start, goal);
  });
  Deno.bench("easystarjs", { group, n: 3, warmup: 1 }, () => {
    for (const { start, goal } of queries) easyStar(start, goal);
  });
}

for (const kind of Object.keys(TILE_MAPS)) {
  const { map, scenarios } = tileMap(kind);
  benchPaths(kind, map, scenarios);
}

const tenTimes = roomMap(1620, 16);
benchPaths("rooms of ten times the area", tenTimes, randomScenarios(tenTimes, 40));

const sealed = new TileGrid(roomMap(512, 16));
for (let i = 0; i < 512; i++) sealed.setBlocked(256, i);
Deno.bench("sidle", { group: "unreachable tile, 512 × 512" }, () => {
  sealed.findPath({ x: 1, y: 1 }, { x: 510, y: 510 });
});

for (const side of [200, 632]) {
  const map = pillarMap(side), goal = { x: side / 2, y: side / 2 };
  const costs = Array.from(map.blocked, (_, tile) => tile % 7 === 0 ? 5 : 1);
  const field = new TileGrid(map).flowField(goal);
  const costly = new TileGrid({ ...map, costs }).flowField(goal);
  const chasers = randomScenarios(pillarMap(60), 2000).map(({ start }) => start);
  const group = `flow field, ${side} × ${side}`, out = { x: 0, y: 0 }, shift = side / 2 - 29.5;
  Deno.bench("update", { group, baseline: true }, () => field.update(goal));
  Deno.bench("update with costs", { group }, () => costly.update(goal));
  Deno.bench("steer 2,000 chasers", { group }, () => {
    for (const { x, y } of chasers) field.directionAt(x + shift, y + shift, out);
  });
}
