// Learns a floor ahead of its queries.

import type { Task } from "../survey.ts";
import { CAPACITY, type Floor } from "./floor.ts";
import type { LeapFinder } from "./leaps.ts";
import { type Polygon, TILE, type Tile } from "./polygon.ts";
import { Flood, regionOf } from "./regions.ts";
import { areAllWider } from "./sheets.ts";

/** In a world wider than `VAST` metres, a place with nothing smaller than `SCENERY` is left out. */
const VAST = 500, SCENERY = 20;

/**
 * Learns the tiles, links their polygons and finds the regions, as far as the floor has room. The
 * rim of a vast plain and a sky dome are left for the queries that go there. `report` gets the
 * fraction that is done.
 */
export function* prepareFloor(
  floor: Floor,
  leaps: LeapFinder | null,
  report: (fraction: number) => void,
): Task<void> {
  const { version, agent: { survey } } = floor, { minX, minZ, maxX, maxZ } = survey.extent;
  const isVast = Math.max(maxX - minX, maxZ - minZ) > VAST, room = 0.9 * CAPACITY;
  const tiles = [floor.root], leaves: Tile[] = [];
  for (const tile of tiles) {
    if (floor.size > room / 4 && !tile.isLearnt) continue;
    const parts = tile.size > TILE && !tile.isLearnt ? floor.examine(tile) : null;
    if (!tile.children) leaves.push(tile);
    else if (!(isVast && areAllWider(floor.agent, parts ?? floor.examine(tile), SCENERY))) {
      tiles.push(...tile.children);
    }
    if (--survey.budget <= 0) yield;
  }

  const share = leaps ? 0.3 : 0.85, polygons: Polygon[] = [];
  for (const [i, tile] of leaves.entries()) {
    if (floor.size < room) yield* floor.learn(tile);
    polygons.push(...tile.polygons);
    report(share * i / leaves.length);
  }
  for (const [i, polygon] of polygons.entries()) {
    if (floor.size > room) break;
    if (!polygon.portals) yield* floor.link(polygon, isVast);
    if (leaps && polygon.portals) yield* leaps.from(polygon);
    report(share + (0.99 - share) * i / polygons.length);
  }
  for (const polygon of polygons) {
    if (floor.version !== version) break;
    if (!regionOf(floor, polygon)) yield* new Flood(floor, polygon).advance(Infinity, false);
  }
}
