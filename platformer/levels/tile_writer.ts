// Puts the chosen cells and objects of levels into a TileMap, and notes what it could not put exactly.

import { show } from "../../core/check.ts";
import { OutlineError } from "../geometry/outline.ts";
import { MAX_CELL } from "../geometry/shape_grid.ts";
import { TileMap } from "../map/tile_map.ts";
import type { Point } from "../rect.ts";
import type { TileDefinition, TileGeometry, TileOptions } from "../tile.ts";
import type { BuildTileMapOptions, BuiltTileMap, LevelNote } from "./build_tile_map.ts";
import {
  type LevelCellShape,
  ontoTile,
  type Path,
  pathOf,
  pathsOfShape,
  ROUND_SIDES,
  toGeometry,
} from "./collision_shapes.ts";
import type { Level, LevelCell, LevelLayer, LevelObject, LevelTileLayer } from "./level.ts";
import { cornersOf } from "./points.ts";

/** A selected cell or object, or one selected collision shape of its tile. */
export interface Choice {
  readonly shape: LevelObject | undefined;
  readonly options: TileOptions;
  /** For each combination of flips, what the last such cell came to. */
  readonly stamps: (Stamp | undefined)[];
}

/** What one cell added to the map and the report, for repeating it in cells that are alike. */
interface Stamp {
  /** Where the tile was drawn, from the cell's corner. */
  readonly shiftX: number;
  readonly shiftY: number;
  /** Frozen, so that the map knows them again at once. */
  readonly tiles: TileDefinition[];
  note: LevelNote | undefined;
}

/** Puts a path into the map, and throws a RangeError if the map cannot take it. None is a whole cell. */
type Put = (path?: Path) => void;

/** Turns a note on a cell or object into one on a shape of its tile. */
const OF_SHAPE = "has a collision shape that";

const ORIGIN: Point = { x: 0, y: 0 };

/** Pixels by which a tile may miss its cell through rounding alone. */
const MAX_ROUNDING = 1e-3;

/** Builds one map. */
export class TileWriter {
  readonly #firstLevel: Level;
  readonly #supply: BuildTileMapOptions["shape"];
  readonly #notes = new Map<string, LevelNote>();
  #map: TileMap | undefined;
  /** Where the current level lies in the map, and how notes name it. */
  #origin = ORIGIN;
  #room = "";

  constructor(firstLevel: Level, supply: BuildTileMapOptions["shape"]) {
    this.#firstLevel = firstLevel;
    this.#supply = supply;
  }

  /** Goes on with another level of a list. `suffix` follows a layer's name in its notes. */
  enterRoom(suffix: string, position: Point): void {
    this.#origin = position;
    this.#room = suffix;
  }

  addObject(object: LevelObject, layer: LevelLayer, { shape, options }: Choice): void {
    const put: Put = (path) => this.#grid().addShape(toGeometry(path!, this.#origin), options);
    const name = object.name ? ` ${show(object.name)}` : "";
    const what = `Object ${object.id}${name} in layer ${show(layer.name)}${this.#room}`;
    const place = (path: Path): Path =>
      shape ? ontoTile(path, object.tile!, object, object.points) : path;
    this.#addDrawn(shape ? `${what} ${OF_SHAPE}` : what, shape ?? object, place, put);
  }

  addCell(cell: LevelCell, layer: LevelTileLayer, choice: Choice): void {
    const map = this.#grid(layer), { tileWidth: width, tileHeight: height, offset } = layer;
    const column = cell.x + (this.#origin.x + offset.x - map.x) / width;
    const row = cell.y + (this.#origin.y + offset.y - map.y) / height;
    const supplied = choice.shape ? undefined : this.#supply?.(cell) || undefined;
    if (width !== map.tileWidth || height !== map.tileHeight || !isCell(column) || !isCell(row)) {
      return this.#addOffGrid(cell, layer, choice, supplied);
    }
    const flips = +cell.flipX + 2 * +cell.flipY + 4 * +cell.flipDiagonal,
      stamp = choice.stamps[flips];
    const shiftX = cell.rect.x - (offset.x + cell.x * width);
    const shiftY = cell.rect.y - (offset.y + cell.y * height);
    if (stamp && !supplied && stamp.shiftX === shiftX && stamp.shiftY === shiftY) {
      for (const tile of stamp.tiles) map.add(column, row, tile);
      if (stamp.note) stamp.note.count++;
      return;
    }
    const tiles: TileDefinition[] = [], { options } = choice;
    const note = this.#draw(cell, layer, choice, supplied, (path) => {
      const tile = path ? { ...options, shapes: [toGeometry(path, ORIGIN)] } : options;
      map.add(column, row, tile);
      tiles.push(tile);
    });
    if (!supplied) choice.stamps[flips] = { shiftX, shiftY, tiles: tiles.map(freeze), note };
  }

  note(outcome: LevelNote["outcome"], message: string): LevelNote {
    const note = this.#notes.get(message) ?? { outcome, message, count: 0 };
    this.#notes.set(message, note);
    note.count++;
    return note;
  }

  finish(): BuiltTileMap {
    return { map: this.#grid(), report: [...this.#notes.values()] };
  }

  /** The map, which takes its grid from the first layer to need it. */
  #grid(layer?: LevelTileLayer): TileMap {
    if (this.#map) return this.#map;
    const { tileWidth, tileHeight } = layer ?? this.#firstLevel, { x, y } = layer?.offset ?? ORIGIN;
    return this.#map = new TileMap({
      tileWidth,
      tileHeight,
      x: this.#origin.x + x,
      y: this.#origin.y + y,
    });
  }

  #addOffGrid(
    cell: LevelCell,
    layer: LevelTileLayer,
    choice: Choice,
    supplied?: LevelCellShape,
  ): void {
    const { tileWidth: width, tileHeight: height, offset } = layer;
    const x = this.#origin.x + offset.x + cell.x * width,
      y = this.#origin.y + offset.y + cell.y * height;
    this.#draw(cell, layer, choice, supplied, (path) => {
      const geometry: TileGeometry = path ? toGeometry(path, { x, y }) : { x, y, width, height };
      this.#grid().addShape(geometry, choice.options);
    });
  }

  /** Gives `put` the paths of a cell, measured from its corner. Returns the note that it made, if any. */
  #draw(
    cell: LevelCell,
    layer: LevelTileLayer,
    { shape }: Choice,
    supplied: LevelCellShape | undefined,
    put: Put,
  ): LevelNote | undefined {
    const { tileWidth: width, tileHeight: height, offset } = layer, { rect, tile } = cell;
    const x = rect.x - (offset.x + cell.x * width), y = rect.y - (offset.y + cell.y * height);
    const place = (path: Path): Path => ontoTile(path, tile, cell, cornersOf({ ...rect, x, y }));
    const what = (): string => `Tile ${cell.id} in layer ${show(layer.name)}${this.#room}`;
    if (shape) return this.#addDrawn(`${what()} ${OF_SHAPE}`, shape, place, put);

    if (!supplied) {
      put();
      const isResized = rect.width !== width || rect.height !== height;
      if (!isResized && Math.abs(x) + Math.abs(y) <= MAX_ROUNDING) return;
      const how = isResized ? `${rect.width} × ${rect.height}` : "drawn off the grid";
      return this.note(
        "approximated",
        `${what()} is ${how} with no collision shape, so it fills its ${width} × ${height} cell`,
      );
    }
    try {
      for (const path of pathsOfShape(supplied, tile.frame)) put(place(path));
    } catch (error) {
      // The game's own mistake, so not a note; but say which cell it was about.
      (error as Error).message += ` (${what()}, column ${cell.x}, row ${cell.y})`;
      throw error;
    }
  }

  /** Adds a shape from the file, or the nearest thing to it. Returns the note that it made, if any. */
  #addDrawn(
    what: string,
    shape: LevelObject,
    place: (path: Path) => Path,
    put: Put,
  ): LevelNote | undefined {
    const drawn = pathOf(shape);
    if (!drawn) {
      return this.note("skipped", `${what} ${shape.shape === "text" ? "is text" : "has no size"}`);
    }
    const path = place(drawn);
    try {
      put(path);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      put({ points: [...path.points, path.points[0]], isClosed: false });
      // Any other refusal is of a polygon with fewer than three points.
      const why = error instanceof OutlineError ? error.fault : "has no area";
      return this.note("approximated", `${what} ${why}, so only its edges collide`);
    }
    if (shape.shape !== "ellipse" && shape.shape !== "capsule") return;
    return this.note(
      "approximated",
      `${what} is round, and has ${ROUND_SIDES} straight sides instead`,
    );
  }
}

function isCell(at: number): boolean {
  return Number.isInteger(at) && Math.abs(at) <= MAX_CELL;
}

/** Freezes a definition and its shapes, but not its properties, which the game may change. */
function freeze(tile: TileDefinition): TileDefinition {
  const freezeAll = (value: unknown): void => {
    if (typeof value === "object") Object.values(Object.freeze(value!)).forEach(freezeAll);
  };
  freezeAll(tile.shapes);
  return Object.freeze(tile);
}
