// The rooms of LDtk's platformer sample, for timing jump paths.

import { buildTileMap, type Level, loadLdtk } from "../../platformer/levels/mod.ts";
import type { Point, TileMap } from "../../platformer/mod.ts";
import { dataPath, hasData } from "../../tests/support/data.ts";

const FILE = "levels/ldtk-platformer/Typical_2D_platformer_example.ldtk";

export const hasRooms: boolean = hasData(FILE);

/** The size of the character. It has the default feel. */
export const HERO = { width: 12, height: 14 };

/** The feet of the sample's player. */
export const START: Point = { x: 184, y: 208 };

export function loadRooms(): Promise<Level[]> {
  return loadLdtk(Deno.readFileSync(dataPath(FILE)));
}

/** A new map of the rooms, about which nothing has been learnt. */
export function mapOf(rooms: readonly Level[]): TileMap {
  return buildTileMap(rooms, { solid: { property: "walls" }, ladder: { value: "ladder" } }).map;
}
