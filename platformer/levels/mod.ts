/**
 * Loads Tiled maps and LDtk projects as they were saved, and turns them into tile maps to play in.
 *
 * ```ts
 * import { buildTileMap, loadTiled } from "@sidle/physics/platformer/levels";
 *
 * const level = await loadTiled(`
 *   <map width="3" height="2" tilewidth="16" tileheight="16">
 *     <layer name="Ground"><data encoding="csv">0,0,0, 1,1,1</data></layer>
 *     <objectgroup><object name="Start" x="2" y="2" width="12" height="14"/></objectgroup>
 *   </map>`);
 * const { map, report } = buildTileMap(level, { solid: { layer: "Ground" } });
 * const start = level.objects.find((object) => object.name === "Start");
 * ```
 *
 * @module
 */

export { buildTileMap } from "./build_tile_map.ts";
export type { BuildTileMapOptions, BuiltTileMap, LevelNote } from "./build_tile_map.ts";
export type { LevelCellShape } from "./collision_shapes.ts";
export { loadLdtk } from "./ldtk/ldtk.ts";
export type {
  Level,
  LevelAnimationFrame,
  LevelCell,
  LevelFlips,
  LevelLayer,
  LevelObject,
  LevelObjectLayer,
  LevelProperties,
  LevelSource,
  LevelTile,
  LevelTileLayer,
  LevelValue,
  LoadLevelOptions,
} from "./level.ts";
export { LevelError } from "./level_error.ts";
export type { LevelMatch, LevelSelector } from "./selector.ts";
export { loadTiled } from "./tiled/tiled.ts";
export type { LoadTiledOptions } from "./tiled/tiled.ts";
export { loadTiledWorld } from "./tiled/world.ts";
export type { LoadTiledWorldOptions } from "./tiled/world.ts";
