import {
  checkInteger,
  checkPoint2,
  checkPositive,
  checkRange,
  checkType,
  refuse,
} from "../../core/check.ts";
import { warnOfKeys } from "../../core/options.ts";
import { searchEveryTile } from "./a_star.ts";
import { TileFlowField } from "./flow_field.ts";
import { type FromTileMapOptions, rasterize, type TileMapShapes } from "./from_tile_map.ts";
import { Frontier } from "./frontier.ts";
import { JumpSearch } from "./jump_search.ts";
import { labelRegions } from "./regions.ts";
import { routeLength, smoothRoute, traceRoute } from "./route.ts";
import { BLOCKED, MAX_TILES, Tiles } from "./tiles.ts";
import type { FlowField, TileGridOptions, TilePath, TilePathOptions, TilePoint } from "./types.ts";

/** With this, a step of cost 1 still counts at the end of the dearest route on the largest grid. */
const MAX_COST = 1e6;

const CREATE = "create TileGrid";
const GRID_KEYS = ["width", "height", "blocked", "costs", "origin", "cellSize"];
const PATH_KEYS = ["ways", "smooth"];

function isFlag(value: unknown): boolean {
  return typeof value === "boolean" || Number.isFinite(value);
}

function checkTileCount(name: string, values: ArrayLike<unknown>, count: number): void {
  if (checkType(CREATE, name, values, "object").length === count) return;
  refuse(CREATE, `${name}.length`, `width × height, which is ${count}`, values.length);
}

function readTiles(options: TileGridOptions): Tiles {
  const { width, height, blocked, costs, origin = { x: 0, y: 0 }, cellSize = 1 } = options;
  checkInteger(CREATE, "width", width, 1);
  checkInteger(CREATE, "height", height, 1);
  const count = checkRange(CREATE, "width × height", width * height, 1, MAX_TILES);
  checkPoint2(CREATE, "origin", origin);
  checkPositive(CREATE, "cellSize", cellSize);
  if (blocked !== undefined) checkTileCount("blocked", blocked, count);
  if (costs !== undefined) checkTileCount("costs", costs, count);

  const tiles = new Tiles(width, height, origin.x, origin.y, cellSize);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      const flag = blocked ? blocked[i] : 0, cost = costs ? costs[i] : 1;
      if (!isFlag(flag)) refuse(CREATE, `blocked[${i}]`, "a number or a boolean", flag);
      if (!(Number.isFinite(cost) && cost >= 1 && cost <= MAX_COST)) {
        checkRange(CREATE, `costs[${i}]`, cost, 1, MAX_COST);
      }
      tiles.set(tiles.index(x, y), Boolean(flag), cost);
    }
  }
  return tiles;
}

/**
 * A rectangle of free, costly and blocked tiles, with shortest paths and flow fields across it.
 *
 * Paths and flow fields take positions in the game's coordinates, which are tile numbers unless
 * `origin` or `cellSize` is given. The methods that read or change one tile take tile numbers.
 */
export class TileGrid {
  /** Tiles in a row. */
  readonly width: number;
  /** Rows. */
  readonly height: number;
  readonly #tiles: Tiles;
  readonly #placed: boolean;
  /**
   * Tiles with different labels have no route. Blocking a tile keeps that true and freeing one
   * does not. Edits stay cheap because only a failed search renews the labels.
   */
  #regions: Int32Array | undefined;
  #frontier: Frontier | undefined;
  #jumps: JumpSearch | undefined;

  /** Throws if a size, a flag or a cost is not valid. */
  constructor(options: TileGridOptions) {
    this.#tiles = readTiles(warnOfKeys(CREATE, "options", options, GRID_KEYS));
    this.width = options.width;
    this.height = options.height;
    this.#placed = options.origin !== undefined || options.cellSize !== undefined;
    this.#regions = labelRegions(this.#tiles);
  }

  /**
   * The grid of a `TileMap`, in the coordinates that `addTileMap` gives its walls: pixel (x, y) lies
   * at (x, −y) / `pixelsPerUnit`, so row 0 is the lowest. A tile is blocked if a solid shape covers
   * any of it. The grid spans the map's shapes, with a way round on each side that is not walled.
   */
  static fromTileMap(map: TileMapShapes, options: FromTileMapOptions = {}): TileGrid {
    return new TileGrid(rasterize(map, options));
  }

  /** The numbers of the tile under a position in the game's coordinates, or null off the grid. */
  tileAt(position: TilePoint): TilePoint | null {
    const { x, y } = checkPoint2("find a tile", "position", position);
    const tiles = this.#tiles, tile = tiles.locate(x, y);
    return tile === 0 ? null : { x: tiles.column(tile) - 1, y: tiles.row(tile) - 1 };
  }

  /** Whether the tile in column `x` and row `y` is blocked. Throws off the grid. */
  isBlocked(x: number, y: number): boolean {
    return this.#tiles.kinds[this.#index("read a tile", x, y)] === BLOCKED;
  }

  /** Blocks or frees the tile in column `x` and row `y`. It keeps its cost. */
  setBlocked(x: number, y: number, blocked: boolean | number = true): void {
    const tiles = this.#tiles, tile = this.#index("block a tile", x, y);
    if (!isFlag(blocked)) refuse("block a tile", "blocked", "a number or a boolean", blocked);
    if (!blocked && tiles.kinds[tile] === BLOCKED) this.#regions = undefined;
    tiles.set(tile, Boolean(blocked), tiles.cost(tile));
    this.#jumps?.refresh(tile);
  }

  /** The price of a unit of length through the tile in column `x` and row `y`. */
  getCost(x: number, y: number): number {
    return this.#tiles.cost(this.#index("read a tile", x, y));
  }

  /** Sets the price, from 1 to a million, of a unit of length through a tile. */
  setCost(x: number, y: number, cost: number): void {
    const tiles = this.#tiles, tile = this.#index("set a cost", x, y);
    checkRange("set a cost", "cost", cost, 1, MAX_COST);
    tiles.set(tile, tiles.kinds[tile] === BLOCKED, cost);
  }

  /** The cheapest path between the tiles under two positions. It never cuts a corner. */
  findPath(from: TilePoint, to: TilePoint, options: TilePathOptions = {}): TilePath {
    const action = "find a path", tiles = this.#tiles;
    checkPoint2(action, "from", from);
    checkPoint2(action, "to", to);
    const { ways = 8, smooth = false } = warnOfKeys(action, "options", options, PATH_KEYS);
    if (ways !== 4 && ways !== 8) refuse(action, "ways", "4 or 8", ways);
    checkType(action, "smooth", smooth, "boolean");

    const steps = this.#search(tiles.locate(from.x, from.y), tiles.locate(to.x, to.y), ways);
    if (!steps) return { status: "unreachable", points: [], length: 0 };
    const route = smooth ? smoothRoute(tiles, steps) : steps;
    const points = route.slice(1).map((tile) =>
      this.#placed
        ? { x: tiles.centerX(tile), y: tiles.centerY(tile) }
        : { x: tiles.column(tile) - 1, y: tiles.row(tile) - 1 }
    );
    return { status: "found", points, length: routeLength(tiles, route) * tiles.cellSize };
  }

  /**
   * The way to `goal` from every tile, for steering any number of chasers. A goal that is blocked
   * or off the grid moves to the nearest free tile. To follow a moving goal, call the field's
   * `update`, which reuses its memory.
   */
  flowField(goal: TilePoint): FlowField {
    return new TileFlowField(this.#tiles, goal);
  }

  #index(action: string, x: number, y: number): number {
    checkInteger(action, "x", x, 0, this.width - 1);
    checkInteger(action, "y", y, 0, this.height - 1);
    return this.#tiles.index(x, y);
  }

  #search(start: number, goal: number, ways: number): number[] | undefined {
    const tiles = this.#tiles;
    if (tiles.kinds[start] === BLOCKED || tiles.kinds[goal] === BLOCKED) return undefined;
    if (this.#regions && this.#regions[start] !== this.#regions[goal]) return undefined;
    const frontier = this.#frontier ??= new Frontier(tiles.kinds.length);
    const found = ways === 8 && tiles.costlyCount === 0
      ? (this.#jumps ??= new JumpSearch(tiles, frontier)).search(start, goal)
      : searchEveryTile(tiles, frontier, start, goal, ways);
    if (found) return traceRoute(tiles, frontier.parents, goal);
    this.#regions = labelRegions(tiles);
    return undefined;
  }
}
