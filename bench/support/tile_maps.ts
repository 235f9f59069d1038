import { TileGrid } from "../../pathfinding/tiles/mod.ts";
import type { GridMap, Scenario } from "../../scripts/moving_ai.ts";
import { loadMap } from "../../tests/pathfinding/tiles/support.ts";
import { hasData } from "../../tests/support/data.ts";
import { Random } from "../../tests/support/random.ts";

/** The Moving AI map of each kind, and the side of the rooms that stand in when it is absent. */
export const TILE_MAPS: Record<string, [file: string, roomSide: number]> = {
  "room map": ["16room_000.map", 16],
  "street map": ["Berlin_0_256.map", 24],
  "small game map": ["den520d.map", 32],
  "large game map": ["brc202d.map", 48],
};

/** Square rooms with a door in most walls. */
export function roomMap(side: number, roomSide: number): GridMap {
  const random = new Random(side + roomSide), blocked = new Uint8Array(side * side);
  for (let line = roomSide; line < side; line += roomSide) {
    for (let first = 0; first < side; first += roomSide) {
      for (const [along, across] of [[1, side], [side, 1]]) {
        const door = random.chance(0.8) ? first + random.int(1, roomSide - 1) : -1;
        for (let at = first; at < Math.min(first + roomSide, side); at++) {
          if (at !== door) blocked[line * across + at * along] = 1;
        }
      }
    }
  }
  return { width: side, height: side, blocked };
}

/** Single blocked tiles over a tenth of a square. */
export function pillarMap(side: number): GridMap {
  const random = new Random(side);
  const blocked = Uint8Array.from({ length: side * side }, () => +random.chance(0.1));
  return { width: side, height: side, blocked };
}

/** Random queries that have a route. */
export function randomScenarios(map: GridMap, count: number): Scenario[] {
  const random = new Random(count), grid = new TileGrid(map), scenarios: Scenario[] = [];
  const tile = () => ({ x: random.int(0, map.width - 1), y: random.int(0, map.height - 1) });
  while (scenarios.length < count) {
    const start = tile(), goal = tile(), { length } = grid.findPath(start, goal);
    if (length > 0) scenarios.push({ start, goal, length });
  }
  return scenarios;
}

/** A map of `TILE_MAPS` with its scenarios. */
export function tileMap(kind: string): { map: GridMap; scenarios: Scenario[] } {
  const [file, roomSide] = TILE_MAPS[kind];
  if (hasData(`grids/${file}`)) return loadMap(file);
  const map = roomMap(512, roomSide);
  return { map, scenarios: randomScenarios(map, 200) };
}
