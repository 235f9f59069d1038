// What a planner has learnt, as plain data for a baked level. It is a cache: a release that lays
// floors out differently has another `LAYOUT`, and learns them again.

import { refuseDamaged } from "../../core/stored/mod.ts";
import { Agent } from "../agent.ts";
import type { Planner } from "../planner.ts";
import type { PathOptions } from "../types.ts";
import { CAPACITY, Floor } from "./floor.ts";
import {
  BOX,
  FIRST_END,
  LAST_END,
  Polygon,
  Portal,
  type Region,
  TILE,
  type Tile,
} from "./polygon.ts";
import { regionOf } from "./regions.ts";

/** Changes whenever the same world would be given other polygons, or they are written differently. */
export const LAYOUT = 5;

/** The floor for one build of character. */
export interface BakedFloor {
  layout: number;
  /** Whom it is for. */
  options: PathOptions;
  /**
   * 1 if it is learnt as if doors were open; each tile, parents first, with its polygons; and then
   * each polygon's region and portals.
   */
  numbers: Int32Array;
  /** For each polygon its lowest and highest height, and its cost. */
  heights: Float64Array;
}

// What stands in place of a tile's count of polygons, or of a polygon's region or count of portals.
const UNKNOWN = -1, SPLIT = -2;

/** The floors that a planner holds, as they are true of the world now. */
export function saveFloors(planner: Planner): BakedFloor[] {
  planner.catchUp();
  return [...planner.floors.values()].map((floor) => {
    planner.survey.budget = Infinity;
    floor.refresh().next();
    const numbers = [+floor.agent.opensDoors],
      heights: number[] = [],
      indices = new Map<Polygon, number>();
    const writeTile = (tile: Tile): void => {
      numbers.push(!tile.isLearnt ? UNKNOWN : tile.children ? SPLIT : tile.polygons.length);
      if (!tile.isLearnt) return;
      tile.children?.forEach(writeTile);
      for (const polygon of tile.polygons) {
        indices.set(polygon, indices.size);
        heights.push(polygon.low, polygon.high, polygon.cost);
        numbers.push(polygon.boxes.length / BOX, ...polygon.boxes);
      }
    };
    writeTile(floor.root);

    const regions = new Map<Region, number>();
    for (const polygon of indices.keys()) {
      const region = regionOf(floor, polygon), { portals } = polygon;
      if (region && !regions.has(region)) regions.set(region, regions.size);
      numbers.push(region ? 2 * regions.get(region)! + +region.isClosed : UNKNOWN);
      numbers.push(portals?.length ?? UNKNOWN);
      for (const { to, x, z, dx, dz, corners } of portals ?? []) {
        numbers.push(indices.get(to)!, x, z, dx, dz, corners);
      }
    }
    const { radius, profile, givenFilter: { mask, ignore } } = floor.agent;
    return {
      layout: LAYOUT,
      options: { radius, profile, ...mask !== undefined && { mask }, ...ignore && { ignore } },
      numbers: Int32Array.from(numbers),
      heights: Float64Array.from(heights),
    };
  });
}

/** Gives a planner floors that were saved from a world with the same obstacles as its own. */
export function loadFloors(planner: Planner, floors: readonly BakedFloor[]): void {
  planner.catchUp();
  const loaded = floors.filter(({ layout }) => layout === LAYOUT).map((baked) => {
    const agent = new Agent("load a level", planner.survey, baked.options, baked.numbers[0] === 1);
    return readFloor(new Floor(agent), baked);
  });
  for (const floor of loaded) planner.floors.keep(floor.agent.floorKey, floor);
}

function readFloor(floor: Floor, { numbers, heights }: BakedFloor): Floor {
  const polygons: Polygon[] = [], regions: Region[] = [];
  const refuse = (): never => refuseDamaged("load a level", "its prepared floor does not add up");
  let at = 1;
  const read = (min: number, max: number): number => {
    const number = numbers[at++];
    return number >= min && number <= max ? number : refuse();
  };

  const readPolygon = ({ x, z, size }: Tile): Polygon => {
    const polygon = new Polygon(), first = 3 * polygons.length;
    for (let left = read(1, TILE); left > 0; left--) {
      const minX = read(x, x + size), minZ = read(z, z + size);
      polygon.add(minX, minZ, read(minX, x + size), read(minZ, z + size));
    }
    const low = polygon.low = heights[first], high = polygon.high = heights[first + 1];
    polygon.cost = heights[first + 2];
    if (!(Number.isFinite(high - low) && low <= high && polygon.cost >= 1)) refuse();
    polygons.push(polygon);
    return polygon;
  };
  const readTile = (tile: Tile): void => {
    const count = read(tile.size > TILE ? SPLIT : UNKNOWN, CAPACITY);
    if (count === UNKNOWN) return;
    if (count === SPLIT) tile.split().forEach(readTile);
    const own: Polygon[] = [];
    while (own.length < count) own.push(readPolygon(tile));
    floor.keep(tile, own);
  };
  readTile(floor.root);

  for (const polygon of polygons) {
    const code = read(UNKNOWN, 2 * regions.length + 1), count = read(UNKNOWN, numbers.length);
    if (code !== UNKNOWN) {
      const isClosed = (code & 1) === 1;
      polygon.region = regions[code >> 1] ??= { version: floor.version, polygons: [], isClosed };
      polygon.region.polygons.push(polygon);
    }
    if (count === UNKNOWN) continue;
    const { minX, minZ, maxX, maxZ } = polygon, portals = polygon.portals = [] as Portal[];
    while (portals.length < count) {
      const to = polygons[read(0, polygons.length - 1)];
      const portal = new Portal(to, read(minX, maxX), read(minZ, maxZ));
      portal.dx = read(0, maxX - portal.x);
      portal.dz = read(0, portal.dx > 0 ? 0 : maxZ - portal.z);
      portal.corners = read(0, FIRST_END | LAST_END);
      portals.push(portal);
    }
  }
  return at === numbers.length ? floor : refuse();
}
