import type { Frontier } from "./frontier.ts";
import { octile, STEP_X, STEP_Y, type Tiles } from "./tiles.ts";

/** A* from tile to tile. Returns whether it reached the goal, and leaves the route in `frontier`. */
export function searchEveryTile(
  tiles: Tiles,
  frontier: Frontier,
  start: number,
  goal: number,
  ways: number,
): boolean {
  const goalX = tiles.column(goal), goalY = tiles.row(goal);
  frontier.begin(start);
  for (let tile = frontier.take(); tile >= 0; tile = frontier.take()) {
    if (tile === goal) return true;
    const open = tiles.openSteps(tile), price = frontier.prices[tile];
    const x = tiles.column(tile) - goalX, y = tiles.row(tile) - goalY;
    for (let step = 0; step < ways; step++) {
      if ((open & 1 << step) === 0) continue;
      const dx = x + STEP_X[step], dy = y + STEP_Y[step];
      const estimate = ways === 4 ? Math.abs(dx) + Math.abs(dy) : octile(dx, dy);
      const next = tile + tiles.offsets[step];
      frontier.offer(next, tile, price + tiles.stepCost(tile, step), estimate);
    }
  }
  return false;
}
