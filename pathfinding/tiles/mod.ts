/**
 * Shortest paths and flow fields on plain 2D grids. It loads no other package.
 *
 * ```ts
 * import { TileGrid } from "@sidle/physics/pathfinding/tiles";
 *
 * const grid = new TileGrid({ width: 3, height: 2, blocked: [0, 1, 0, 0, 0, 0] });
 * const path = grid.findPath({ x: 0, y: 0 }, { x: 2, y: 0 });
 * console.log(path.status, path.length); // found 4
 *
 * const field = grid.flowField({ x: 2, y: 0 });
 * console.log(field.directionAt(0.5, 0.5, { x: 0, y: 0 })); // { x: 0, y: 1 }
 * ```
 *
 * @module
 */

export { TileGrid } from "./tile_grid.ts";
export type { FlowField, TileGridOptions, TilePath, TilePathOptions, TilePoint } from "./types.ts";
export type { FromTileMapOptions, TileMapShapes } from "./from_tile_map.ts";
