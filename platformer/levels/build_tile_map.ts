import { checkKeys, checkType, refuse, show } from "../../core/check.ts";
import type { Point } from "../rect.ts";
import { MAX_CELL } from "../geometry/shape_grid.ts";
import type { TileKind, TileOptions } from "../tile.ts";
import { TileMap } from "../map/tile_map.ts";
import {
  type LevelCellShape,
  ontoTile,
  type Path,
  pathOf,
  pathsOfShape,
  ROUND_SIDES,
  toGeometry,
} from "./collision_shapes.ts";
import type {
  Level,
  LevelCell,
  LevelLayer,
  LevelObject,
  LevelTile,
  LevelTileLayer,
} from "./level.ts";
import { reasonOf } from "./level_error.ts";
import { cornersOf } from "./points.ts";
import {
  type Alternative,
  BUILD,
  cellsToSelect,
  compile,
  type LevelSelector,
  listNames,
  type Subject,
} from "./selector.ts";

/** What each part of a level does. Hazard beats ladder, which beats one-way, which beats solid. */
export interface BuildTileMapOptions {
  /** What stops a body from every side. */
  solid: LevelSelector;
  /** What holds a body only from above. */
  oneWay?: LevelSelector;
  /** What can be climbed. */
  ladder?: LevelSelector;
  /** What is reported when touched. */
  hazard?: LevelSelector;
  /**
   * Supplies the shape of a selected cell whose tile has no collision shapes, such as a slope for
   * an IntGrid value. The shape flips with the tile. With no result the cell is filled.
   */
  shape?: (cell: LevelCell) => LevelCellShape | null | undefined | void;
}

/** Something selected that the map does not hold as the editor drew it. */
export interface LevelNote {
  /**
   * `"skipped"`: it is not in the map. `"approximated"`: something like it is. `"unmatched"`: one
   * selector of a list matched nothing.
   */
  outcome: "skipped" | "approximated" | "unmatched";
  /** What it is, where, and why. */
  message: string;
  /** How many cells or objects this is true of. */
  count: number;
}

/** The result of `buildTileMap`. */
export interface BuiltTileMap {
  /** The level's collision, in the level's own pixels. Its grid is the first selected layer's. */
  map: TileMap;
  /** Empty if the map holds everything selected just as it was drawn. */
  report: LevelNote[];
}

/** In order of precedence. */
const KINDS: readonly TileKind[] = ["hazard", "ladder", "oneWay", "solid"];

/** Turns a note on a cell or object into one on a shape of its tile. */
const OF_SHAPE = "has a collision shape that";

const ORIGIN: Point = { x: 0, y: 0 };

/** Pixels by which a tile may miss its cell through rounding alone. */
const MAX_ROUNDING = 1e-3;

/**
 * Makes the collision map of a level from the cells and objects that the selectors pick, visible or
 * not. Hits carry their class and properties. Throws a RangeError that lists the level's names if a
 * selector matches nothing.
 */
export function buildTileMap(level: Level, options: BuildTileMapOptions): BuiltTileMap {
  if (!Array.isArray(level?.tileLayers)) {
    refuse(BUILD, "level", "one level from loadTiled or loadLdtk", level, "object");
  }
  checkKeys(BUILD, "options", options, [...KINDS, "shape"]);
  if (options.shape !== undefined) checkType(BUILD, "shape", options.shape, "function");
  const builder = new Builder(level, options);
  for (const layer of level.tileLayers) builder.addCells(layer);
  for (const layer of level.objectLayers) {
    for (const object of layer.objects) builder.addObject(object, layer);
  }
  return builder.finish();
}

/** A cell or object as a whole, or one of its tile's collision shapes. */
interface CollisionPart extends Omit<Subject, "item"> {
  shape: LevelObject | undefined;
}

/** Puts a path into the map, and throws a RangeError if the map cannot take it. */
type Put = (path: Path | undefined, options: TileOptions) => void;

class Builder {
  readonly #level: Level;
  readonly #shape: BuildTileMapOptions["shape"];
  readonly #selectors: [TileKind, Alternative[]][];
  readonly #notes = new Map<string, LevelNote>();
  #map: TileMap | undefined;

  constructor(level: Level, options: BuildTileMapOptions) {
    this.#level = level;
    this.#shape = options.shape;
    this.#selectors = KINDS
      .filter((kind) => kind === "solid" || options[kind] !== undefined)
      .map((kind) => [kind, compile(kind, options[kind]!, level)]);
  }

  addCells(layer: LevelTileLayer): void {
    // Only a function can tell two cells with the same tile apart.
    const variesByCell = this.#selectors.some(([, list]) => list.some((one) => one.isFunction));
    const known = new Map<
      LevelTile,
      { parts: CollisionPart[]; chosen: [CollisionPart, TileOptions][] }
    >();
    for (const cell of cellsToSelect(layer)) {
      let entry = known.get(cell.tile);
      if (!entry || variesByCell) {
        const parts = entry?.parts ?? partsOf(cell, layer);
        known.set(cell.tile, entry = { parts, chosen: this.#choose(cell, parts) });
      }
      for (const [part, options] of entry.chosen) this.#addCell(cell, layer, part.shape, options);
    }
  }

  addObject(object: LevelObject, layer: LevelLayer): void {
    const put: Put = (path, options) => this.#grid().addShape(toGeometry(path!, ORIGIN), options);
    for (const [{ shape }, options] of this.#choose(object, partsOf(object, layer))) {
      const name = object.name ? ` ${show(object.name)}` : "";
      const what = `Object ${object.id}${name} in layer ${show(layer.name)}`;
      const place = (path: Path): Path =>
        shape ? ontoTile(path, object.tile!, object, object.points) : path;
      this.#addDrawn(shape ? `${what} ${OF_SHAPE}` : what, shape ?? object, place, put, options);
    }
  }

  finish(): BuiltTileMap {
    for (const [kind, alternatives] of this.#selectors) {
      const idle = alternatives.filter((one) => !one.hasMatched && !one.isOptional);
      const isEmpty = alternatives.length === 0;
      if (isEmpty || (idle.length > 0 && !alternatives.some((one) => one.hasMatched))) {
        const text = idle.map((one) => one.text).join(" or ") || "an empty list";
        throw new RangeError(
          `Cannot ${BUILD}: ${kind}, ${text}, matches nothing in ${this.#level.name}. ` +
            listNames(this.#level),
        );
      }
      for (const { text } of idle) this.#note("unmatched", `In ${kind}, ${text} matches nothing`);
    }
    return { map: this.#grid(), report: [...this.#notes.values()] };
  }

  /** The map, which takes its grid from the first layer to need it. */
  #grid(layer?: LevelTileLayer): TileMap {
    if (this.#map) return this.#map;
    const { tileWidth, tileHeight } = layer ?? this.#level;
    return this.#map = new TileMap({ tileWidth, tileHeight, ...layer?.offset });
  }

  /** The selected parts, each with its kind. Every alternative is tried, to learn which match. */
  #choose(item: LevelCell | LevelObject, parts: CollisionPart[]): [CollisionPart, TileOptions][] {
    const chosen: [CollisionPart, TileOptions][] = [];
    for (const part of parts) {
      const { layer, classes, properties, shape } = part;
      // A function sees a shape's own class and properties as if they were its tile's.
      const seen = !shape ? item : {
        ...item,
        class: shape.class || item.class,
        properties: { ...item.properties, ...shape.properties },
      };
      const subject = { item: seen, layer, classes, properties };
      let best: TileKind | undefined;
      for (const [kind, alternatives] of this.#selectors) {
        for (const alternative of alternatives) {
          if (!alternative.test(subject)) continue;
          alternative.hasMatched = true;
          best ??= kind;
        }
      }
      if (best) chosen.push([part, { kind: best, class: classes[0] ?? "", properties }]);
    }
    return chosen;
  }

  #addCell(
    cell: LevelCell,
    layer: LevelTileLayer,
    shape: LevelObject | undefined,
    options: TileOptions,
  ): void {
    const map = this.#grid(layer);
    const { tileWidth: width, tileHeight: height, offset } = layer;
    const corner = { x: offset.x + cell.x * width, y: offset.y + cell.y * height };
    const column = cell.x + (offset.x - map.x) / width, row = cell.y + (offset.y - map.y) / height;
    const isOnGrid = width === map.tileWidth && height === map.tileHeight &&
      [column, row].every((at) => Number.isInteger(at) && Math.abs(at) <= MAX_CELL);
    // Paths are measured from the cell's corner, and none means the whole cell.
    const put: Put = (path, options) => {
      if (!isOnGrid) {
        map.addShape(path ? toGeometry(path, corner) : { ...corner, width, height }, options);
      } else {
        map.add(column, row, path ? { ...options, shapes: [toGeometry(path, ORIGIN)] } : options);
      }
    };
    const { rect, tile } = cell;
    const place = (path: Path): Path =>
      ontoTile(
        path,
        tile,
        cell,
        cornersOf({ ...rect, x: rect.x - corner.x, y: rect.y - corner.y }),
      );
    const what = (): string => `Tile ${cell.id} in layer ${show(layer.name)}`;
    if (shape) return this.#addDrawn(`${what()} ${OF_SHAPE}`, shape, place, put, options);

    const supplied = this.#shape?.(cell);
    if (!supplied) {
      put(undefined, options);
      const shiftX = rect.x - corner.x, shiftY = rect.y - corner.y;
      const isShifted = Math.abs(shiftX) + Math.abs(shiftY) > MAX_ROUNDING;
      const isResized = rect.width !== width || rect.height !== height;
      if (!isShifted && !isResized) return;
      const how = isResized ? `${rect.width} × ${rect.height}` : "drawn off the grid";
      return this.#note(
        "approximated",
        `${what()} is ${how} with no collision shape, so it fills its ${width} × ${height} cell`,
      );
    }
    try {
      for (const path of pathsOfShape(supplied, tile.frame)) put(place(path), options);
    } catch (error) {
      // The game's own mistake, so not a note; but say which cell it was about.
      (error as Error).message += ` (${what()}, column ${cell.x}, row ${cell.y})`;
      throw error;
    }
  }

  /** Adds a shape from the file, or the nearest thing to it. */
  #addDrawn(
    what: string,
    shape: LevelObject,
    place: (path: Path) => Path,
    put: Put,
    options: TileOptions,
  ): void {
    const drawn = pathOf(shape);
    if (!drawn) {
      const why = shape.shape === "text" ? "is text" : "has no size";
      return this.#note("skipped", `${what} ${why}`);
    }
    const path = place(drawn);
    try {
      put(path, options);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      put({ points: [...path.points, path.points[0]], isClosed: false }, options);
      const why = reasonOf(error).includes("crosses itself") ? "crosses itself" : "has no area";
      return this.#note("approximated", `${what} ${why}, so only its edges collide`);
    }
    if (shape.shape === "ellipse" || shape.shape === "capsule") {
      this.#note("approximated", `${what} is round, and has ${ROUND_SIDES} straight sides instead`);
    }
  }

  #note(outcome: LevelNote["outcome"], message: string): void {
    const note = this.#notes.get(message);
    if (note) note.count++;
    else this.#notes.set(message, { outcome, message, count: 1 });
  }
}

/** One part for each collision shape of an item's tile, or one for the whole item. */
function partsOf(item: LevelCell | LevelObject, layer: LevelLayer): CollisionPart[] {
  const shapes = item.tile?.shapes.length ? item.tile.shapes : [undefined];
  return shapes.map((shape) => ({
    shape,
    layer,
    classes: [shape?.class ?? "", item.class, layer.class].filter(Boolean),
    properties: { ...layer.properties, ...item.properties, ...shape?.properties },
  }));
}
