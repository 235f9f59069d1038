import EasyStar from "easystarjs";
import type { GridMap, Scenario } from "../../scripts/moving_ai.ts";

type Tile = Scenario["start"];

/** A synchronous easystarjs search, 8 ways with no corner cutting. Its paths include the start. */
export function easyStarSearch(map: GridMap): (from: Tile, to: Tile) => Tile[] | null {
  const star = new EasyStar.js(), { width, height, blocked } = map;
  star.setGrid(
    Array.from({ length: height }, (_, y) => [...blocked.subarray(y * width, (y + 1) * width)]),
  );
  star.setAcceptableTiles([0]);
  star.enableDiagonals();
  star.disableCornerCutting();
  star.enableSync();
  return (from, to) => {
    let found: Tile[] | null = null;
    star.findPath(from.x, from.y, to.x, to.y, (path) => found = path);
    star.calculate();
    return found;
  };
}
