// Checks TileGrid against the listed optimum of every Moving AI scenario: `deno task test:grids`.

import { TileGrid } from "../pathfinding/tiles/mod.ts";
import {
  LISTED_PRECISION,
  loadMap,
  mapNames,
  pathPrice,
} from "../tests/pathfinding/tiles/support.ts";
import { dataPath, hasData } from "../tests/support/data.ts";

const names = hasData("grids") ? mapNames() : [];
if (names.length === 0) {
  console.error(
    `There are no scenarios in ${dataPath("grids")}. Set SIDLE_DATA to a folder whose grids ` +
      "folder holds Moving AI .map files, each with its .map.scen file.",
  );
  Deno.exit(2);
}

let total = 0, wrong = 0;
for (const name of names) {
  const { map, scenarios } = loadMap(name), grid = new TileGrid(map);
  let optimal = 0;
  for (const { start, goal, length } of scenarios) {
    const path = grid.findPath(start, goal), end = path.points.at(-1) ?? start;
    const walked = pathPrice(map, start, path.points);
    const error = Math.max(Math.abs(path.length - length), Math.abs(walked - length));
    if (error <= LISTED_PRECISION && end.x === goal.x && end.y === goal.y) optimal++;
    else console.error(name, start, goal, `lists ${length}: ${path.status}, ${path.length}`);
  }
  console.log(`${name}: ${optimal} of ${scenarios.length} optimal`);
  total += scenarios.length;
  wrong += scenarios.length - optimal;
}
console.log(`${wrong} wrong of ${total}`);
Deno.exit(wrong > 0 ? 1 : 0);
