import {
  type GridMap,
  parseMap,
  parseScenarios,
  type Scenario,
} from "../../../scripts/moving_ai.ts";
import { dataPath } from "../../support/data.ts";
import type { Random } from "../../support/random.ts";

export interface CostMap extends GridMap {
  costs?: number[];
}

/** Listed lengths have as few as two decimals. */
export const LISTED_PRECISION = 0.011;

/** The Moving AI maps that have scenarios, by file name. */
export function mapNames(): string[] {
  return [...Deno.readDirSync(dataPath("grids"))]
    .filter(({ name }) => name.endsWith(".map.scen"))
    .map(({ name }) => name.slice(0, -".scen".length))
    .sort();
}

export function loadMap(name: string): { map: GridMap; scenarios: Scenario[] } {
  const path = dataPath(`grids/${name}`);
  return {
    map: parseMap(Deno.readTextFileSync(path), name),
    scenarios: parseScenarios(Deno.readTextFileSync(`${path}.scen`)),
  };
}

/** A map from rows of text, in which "#" blocks and a digit is a cost. */
export function drawn(...rows: string[]): CostMap {
  const tiles = [...rows.join("")];
  return {
    width: rows[0].length,
    height: rows.length,
    blocked: Uint8Array.from(tiles, (tile) => +(tile === "#")),
    costs: tiles.map((tile) => Number(tile) || 1),
  };
}

/** Up to 70 tiles a side, so that rows cross the words of the bit scans. */
export function randomMap(random: Random, withCosts: boolean): CostMap {
  const width = random.pick([1, 7, 30, 31, 33, 62, 70]), height = random.pick([1, 9, 30, 32, 65]);
  const density = random.pick([0.01, 0.1, 0.25, 0.38]), length = width * height;
  const blocked = Uint8Array.from({ length }, () => +random.chance(density));
  const cost = () => random.chance(0.2) ? random.pick([1.5, 2, 7, 1000]) : 1;
  return { width, height, blocked, costs: withCosts ? Array.from({ length }, cost) : undefined };
}

export function isFree({ width, height, blocked }: GridMap, x: number, y: number): boolean {
  return x >= 0 && y >= 0 && x < width && y < height && !blocked[y * width + x];
}

/** The price of one step, or Infinity if it is not allowed. */
export function stepPrice(map: CostMap, x: number, y: number, dx: number, dy: number): number {
  const allowed = Math.max(Math.abs(dx), Math.abs(dy)) === 1 && isFree(map, x, y) &&
    isFree(map, x + dx, y) && isFree(map, x, y + dy) && isFree(map, x + dx, y + dy);
  if (!allowed) return Infinity;
  const cost = (x: number, y: number) => map.costs?.[y * map.width + x] ?? 1;
  return Math.hypot(dx, dy) * (cost(x, y) + cost(x + dx, y + dy)) / 2;
}

/** The price of walking `points` from `start`, one tile at a time. */
export function pathPrice(
  map: CostMap,
  start: Scenario["start"],
  points: Scenario["start"][],
): number {
  return points.reduce((sum, { x, y }, i) => {
    const from = points[i - 1] ?? start;
    return sum + stepPrice(map, from.x, from.y, x - from.x, y - from.y);
  }, 0);
}

/** The cheapest price from one tile to every other, by relaxing until nothing improves. */
export function referencePrices(map: CostMap, from: Scenario["start"], ways: number = 8): number[] {
  const { width } = map, prices = Array.from(map.blocked, () => Infinity);
  const queue = new Set(isFree(map, from.x, from.y) ? [from.y * width + from.x] : []);
  for (const tile of queue) prices[tile] = 0;
  for (const tile of queue) {
    queue.delete(tile);
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        if (ways === 4 && dx * dy !== 0) continue;
        const next = tile + dy * width + dx;
        const price = prices[tile] + stepPrice(map, tile % width, Math.floor(tile / width), dx, dy);
        if (!(price < prices[next] - 1e-9)) continue;
        prices[next] = price;
        queue.add(next);
      }
    }
  }
  return prices;
}
