import {
  checkFinite,
  checkInteger,
  checkKeys,
  checkPoint2,
  checkPositive,
  checkType,
  refuse,
  show,
} from "../../core/check.ts";
import { warnOfKeys } from "../../core/options.ts";
import { COLLIDER_OF } from "../move/collider.ts";
import { EVERY_KIND } from "../kinds.ts";
import { MapCollider } from "./map_collider.ts";
import { cutOutline } from "../geometry/outline.ts";
import { checkRect, type Point, type Rect } from "../rect.ts";
import { describe, PlacedShapes } from "../geometry/shape.ts";
import { everywhere, MAX_CELL, nowhere, widen } from "../geometry/shape_grid.ts";
import type { TileDefinition, TileGeometry, TileKind, TileOptions, TileShape } from "../tile.ts";
import { type CutTile, TileCutter } from "./cutter.ts";
import { TILE_OPTION_KEYS, TileMaterial } from "./tile_material.ts";
import { NO_TILE, STORE_OF, TileStore } from "./tile_store.ts";

/** Where the grid of a `TileMap` lies. */
export interface TileMapOptions {
  /**
   * Width of a cell, in pixels.
   * @default {16}
   */
  tileWidth?: number;
  /** Height of a cell, in pixels. The default is `tileWidth`. */
  tileHeight?: number;
  /**
   * Left edge of column 0, in pixels.
   * @default {0}
   */
  x?: number;
  /**
   * Top edge of row 0, in pixels.
   * @default {0}
   */
  y?: number;
}

/** Where the grid of a text level lies, and what its characters mean. */
export interface TileTextOptions extends TileMapOptions {
  /** More characters, or other meanings for the usual ones. `null` is an empty cell. */
  legend?: Readonly<Record<string, TileKind | TileDefinition | null>>;
}

const LEGEND: TileTextOptions["legend"] = {
  ".": null,
  " ": null,
  "#": "solid",
  "-": "oneWay",
  "/": { slope: [0, 1] },
  "\\": { slope: [1, 0] },
  "H": "ladder",
  "^": "hazard",
};

const MAP_KEYS: readonly (keyof TileMapOptions)[] = ["tileWidth", "tileHeight", "x", "y"];

/**
 * An editable level: a grid of tiles without bounds, and shapes that lie off the grid. Only the
 * regions that hold something take memory. Edits apply from the next move.
 *
 * ```ts
 * import { TileMap } from "@sidle/physics/platformer";
 *
 * const map = TileMap.fromText([
 *   "...--...",
 *   "../##H..",
 *   "########",
 * ]);
 * map.set(0, 2, { class: "ice" });
 * map.addShape({ polyline: [{ x: 128, y: 32 }, { x: 200, y: 20 }] }, { kind: "oneWay" });
 * ```
 */
export class TileMap {
  readonly #store: TileStore;
  readonly #cutter: TileCutter;

  /** Makes an empty map. */
  constructor(options: TileMapOptions = {}) {
    const action = "create TileMap";
    checkKeys(action, "options", options, MAP_KEYS);
    const { tileWidth = 16, tileHeight = tileWidth, x = 0, y = 0 } = options;
    checkPositive(action, "tileWidth", tileWidth);
    checkPositive(action, "tileHeight", tileHeight);
    checkFinite(action, "x", x);
    checkFinite(action, "y", y);
    const store = this.#store = new TileStore(x, y, tileWidth, tileHeight);
    this.#cutter = new TileCutter(store.grids[0]);
    COLLIDER_OF.set(this, () => new MapCollider(store.index, store.raster));
    STORE_OF.set(this, store);
  }

  /**
   * Reads a level written as rows of equal length: `#` solid, `-` one-way, `/` and `\` slopes, `H`
   * ladder, `^` hazard, `.` or a space empty. One string is split into lines, without an empty
   * first or last one. Errors count rows and columns from 0, as `set` does.
   */
  static fromText(text: string | readonly string[], options: TileTextOptions = {}): TileMap {
    const action = "read the text level";
    const rows = typeof text === "string"
      ? text.replace(/^\r?\n|\r?\n$/g, "").split(/\r?\n/)
      : text;
    if (!Array.isArray(rows)) {
      refuse(action, "text", "a string or an array of them", text, "string");
    }
    const { legend: extra, ...grid } = checkType(action, "options", options, "object");
    const map = new TileMap(grid);
    const legend = new Map(Object.entries({ ...LEGEND, ...extra }));
    const cuts = new Map<string, CutTile>();
    let width = 0;
    rows.forEach((line: string, row) => {
      const characters = [...checkType(action, `row ${row}`, line, "string")];
      if (row === 0) width = characters.length;
      if (characters.length !== width) {
        throw new RangeError(
          `Cannot ${action}: row ${row} has ${characters.length} columns and row 0 has ${width}; ` +
            `they part at column ${Math.min(width, characters.length)}`,
        );
      }
      characters.forEach((character, column) => {
        const tile = legend.get(character);
        if (tile === null) return;
        const where = (): string => `${show(character)} at row ${row}, column ${column}`;
        if (tile === undefined) {
          throw new RangeError(`Cannot ${action}: ${where()} is not in the legend`);
        }
        if (!cuts.has(character)) cuts.set(character, map.#cutter.cut(`read ${where()}`, tile));
        map.#store.set(column, row, cuts.get(character)!);
      });
    });
    return map;
  }

  /** Left edge of column 0, in pixels. */
  get x(): number {
    return this.#store.grids[0].x;
  }

  /** Top edge of row 0, in pixels. */
  get y(): number {
    return this.#store.grids[0].y;
  }

  /** Width of a cell, in pixels. */
  get tileWidth(): number {
    return this.#store.grids[0].cellWidth;
  }

  /** Height of a cell, in pixels. */
  get tileHeight(): number {
    return this.#store.grids[0].cellHeight;
  }

  /** Replaces what a cell holds; `null` empties it. Columns and rows run to ±1,000,000,000. */
  set(column: number, row: number, tile: TileKind | TileDefinition | null): void {
    this.#put("set a tile", column, row, tile, false);
  }

  /** Adds a tile to what a cell already holds, as when a ladder crosses a one-way floor. */
  add(column: number, row: number, tile: TileKind | TileDefinition): void {
    this.#put("add a tile", column, row, tile, true);
  }

  /** The shapes of one cell; none if it is empty. */
  get(column: number, row: number): TileShape[] {
    checkCell("get a tile", column, row);
    const x = this.x + column * this.tileWidth, y = this.y + row * this.tileHeight;
    return this.#store.get(column, row).flat()
      .map((shape) => describe({ shape, x, y, side: 0 }) as TileShape);
  }

  /** The cell that holds a point. */
  cellAt(point: Point): { column: number; row: number } {
    const { x, y } = checkPoint2("find a cell", "point", point);
    return {
      column: Math.floor((x - this.x) / this.tileWidth),
      row: Math.floor((y - this.y) / this.tileHeight),
    };
  }

  /** Adds an outline in world pixels, off the grid. Returns a function that removes it again. */
  addShape(geometry: TileGeometry, options: TileOptions = {}): () => void {
    const action = "add a shape";
    warnOfKeys(action, "options", options, TILE_OPTION_KEYS);
    const outline = cutOutline(action, "geometry", geometry, new TileMaterial(action, options));
    this.#store.setOutline(outline, true);
    return () => this.#store.setOutline(outline, false);
  }

  /** Every shape whose bounding box touches `area`, or all of them: for a collision view. */
  shapes(area?: Rect): TileShape[] {
    if (area !== undefined) checkRect("list shapes", "area", area);
    return this.#gather(area).items.map((piece) => describe(piece) as TileShape);
  }

  /** The box round every shape, or `null` if there is none. It visits the whole map. */
  measure(): Rect | null {
    const all = nowhere();
    for (const grid of this.#store.index.grids) {
      grid.forEach((shape, x, y) =>
        widen(all, x + shape.left, y + shape.top, x + shape.right, y + shape.bottom)
      );
    }
    if (all.left > all.right) return null;
    return { x: all.left, y: all.top, width: all.right - all.left, height: all.bottom - all.top };
  }

  #gather(area?: Rect): PlacedShapes {
    const edges = area ? nowhere() : everywhere(), found = new PlacedShapes();
    if (area) widen(edges, area.x, area.y, area.x + area.width, area.y + area.height);
    this.#store.index.gather(edges, EVERY_KIND, found);
    return found;
  }

  #put(
    action: string,
    column: number,
    row: number,
    tile: TileKind | TileDefinition | null,
    keep: boolean,
  ): void {
    checkCell(action, column, row);
    const added = tile === null && !keep ? NO_TILE : this.#cutter.cut(action, tile!);
    const shapes = keep ? this.#cutter.join(this.#store.get(column, row), added) : added;
    this.#store.set(column, row, shapes);
  }
}

function checkCell(action: string, column: number, row: number): void {
  checkInteger(action, "column", column, -MAX_CELL, MAX_CELL);
  checkInteger(action, "row", row, -MAX_CELL, MAX_CELL);
}
