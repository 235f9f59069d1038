import { checkKeys, checkPoint2, checkType, refuse } from "../../core/check.ts";
import type { TileMap } from "../map/tile_map.ts";
import type { Point } from "../rect.ts";
import type { TileKind, TileOptions } from "../tile.ts";
import type { LevelCellShape } from "./collision_shapes.ts";
import type {
  Level,
  LevelCell,
  LevelLayer,
  LevelObject,
  LevelTile,
  LevelTileLayer,
} from "./level.ts";
import {
  type Alternative,
  BUILD,
  cellsToSelect,
  compile,
  type LevelSelector,
  listNames,
  type Subject,
} from "./selector.ts";
import { type Choice, TileWriter } from "./tile_writer.ts";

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
  /** The level's collision, in its own pixels, or for a list in the world's. Its grid is the first selected layer's. */
  map: TileMap;
  /** Empty if the map holds everything selected just as it was drawn. */
  report: LevelNote[];
}

/** In order of precedence. */
const KINDS: readonly TileKind[] = ["hazard", "ladder", "oneWay", "solid"];

/**
 * Makes the collision map of a level from the cells and objects that the selectors pick, visible or
 * not. Hits carry their class and properties. Throws a RangeError that lists the level's names if a
 * selector matches nothing.
 *
 * A list of levels makes one map, with each level at its `position`. A selector then has to match
 * in only one of them.
 */
export function buildTileMap(
  level: Level | readonly Level[],
  options: BuildTileMapOptions,
): BuiltTileMap {
  const isList = Array.isArray(level), levels = checkLevels(level);
  checkKeys(BUILD, "options", options, [...KINDS, "shape"]);
  if (options.shape !== undefined) checkType(BUILD, "shape", options.shape, "function");
  const chooser = new Chooser(levels, options), writer = new TileWriter(levels[0], options.shape);
  for (const { name, position, tileLayers, objectLayers } of levels) {
    if (isList) writer.enterRoom(levels.length > 1 ? ` of ${name}` : "", position);
    for (const layer of tileLayers) addCells(layer, chooser, writer);
    for (const layer of objectLayers) {
      for (const object of layer.objects) {
        for (const choice of chooser.choose(object, partsOf(object, layer))) {
          writer.addObject(object, layer, choice);
        }
      }
    }
  }
  for (const message of chooser.listUnmatched()) writer.note("unmatched", message);
  const worlds = [...new Set(levels.map(({ world }) => world))];
  if (worlds.length > 1) {
    writer.note(
      "approximated",
      `The levels of the worlds ${worlds.join(", ")} lie over one another`,
    );
  }
  return writer.finish();
}

function checkLevels(level: Level | readonly Level[]): readonly Level[] {
  const isList = Array.isArray(level), levels: Level[] = isList ? [...level] : [level as Level];
  if (levels.length === 0) refuse(BUILD, "level", "a level, or a list with some", level, "object");
  levels.forEach((one, i) => {
    const name = isList ? `level[${i}]` : "level";
    if (!Array.isArray(one?.tileLayers)) {
      refuse(BUILD, name, "one level from loadTiled or loadLdtk", one, "object");
    }
    if (isList) checkPoint2<Point>(BUILD, `${name}.position`, one.position);
  });
  return levels;
}

function addCells(layer: LevelTileLayer, chooser: Chooser, writer: TileWriter): void {
  const known = new Map<LevelTile, { parts: CollisionPart[]; chosen: Choice[] }>();
  for (const cell of cellsToSelect(layer)) {
    let entry = known.get(cell.tile);
    if (!entry) {
      const parts = partsOf(cell, layer);
      known.set(cell.tile, entry = { parts, chosen: chooser.choose(cell, parts) });
    } else if (chooser.variesByCell) entry.chosen = chooser.choose(cell, entry.parts);
    for (const choice of entry.chosen) writer.addCell(cell, layer, choice);
  }
}

/** A cell or object as a whole, or one of its tile's collision shapes. */
interface CollisionPart extends Omit<Subject, "item"> {
  shape: LevelObject | undefined;
  /** What it has been chosen as. Cells share these, and with them what the writer has worked out. */
  choices: { [Kind in TileKind]?: Choice };
}

/** One part for each collision shape of an item's tile, or one for the whole item. */
function partsOf(item: LevelCell | LevelObject, layer: LevelLayer): CollisionPart[] {
  const shapes = item.tile?.shapes.length ? item.tile.shapes : [undefined];
  return shapes.map((shape) => ({
    shape,
    layer,
    classes: [shape?.class ?? "", item.class, layer.class].filter(Boolean),
    properties: { ...layer.properties, ...item.properties, ...shape?.properties },
    choices: {},
  }));
}

/** Applies the selectors, and remembers which of them have matched. */
class Chooser {
  /** Only a function can tell two cells with the same tile apart. */
  readonly variesByCell: boolean;
  readonly #levels: readonly Level[];
  readonly #selectors: [TileKind, Alternative[]][];

  constructor(levels: readonly Level[], options: BuildTileMapOptions) {
    this.#levels = levels;
    this.#selectors = KINDS
      .filter((kind) => kind === "solid" || options[kind] !== undefined)
      .map((kind) => [kind, compile(kind, options[kind]!, levels)]);
    this.variesByCell = this.#selectors.some(([, list]) => list.some((one) => one.isFunction));
  }

  /** The selected parts, each with its kind. Every alternative is tried, to learn which match. */
  choose(item: LevelCell | LevelObject, parts: CollisionPart[]): Choice[] {
    const chosen: Choice[] = [];
    for (const { layer, classes, properties, shape, choices } of parts) {
      // A function sees a shape's own class and properties as if they were its tile's.
      const seen = !shape || !this.variesByCell ? item : {
        ...item,
        class: shape.class || item.class,
        properties: { ...item.properties, ...shape.properties },
      };
      const kind = this.#kindOf({ item: seen, layer, classes, properties });
      if (!kind) continue;
      const options = (): TileOptions => ({ kind, class: classes[0] ?? "", properties });
      chosen.push(choices[kind] ??= { shape, options: options(), stamps: [] });
    }
    return chosen;
  }

  /** A message for each alternative that never matched. Throws if a whole selector never did. */
  listUnmatched(): string[] {
    const levels = this.#levels;
    return this.#selectors.flatMap(([kind, alternatives]) => {
      const idle = alternatives.filter((one) => !one.hasMatched && !one.isOptional);
      const isEmpty = alternatives.length === 0;
      if (isEmpty || (idle.length > 0 && !alternatives.some((one) => one.hasMatched))) {
        const text = idle.map((one) => one.text).join(" or ") || "an empty list";
        const where = levels.length > 1 ? `a world of ${levels.length} levels` : levels[0].name;
        throw new RangeError(
          `Cannot ${BUILD}: ${kind}, ${text}, matches nothing in ${where}. ${listNames(levels)}`,
        );
      }
      return idle.map(({ text }) => `In ${kind}, ${text} matches nothing`);
    });
  }

  #kindOf(subject: Subject): TileKind | undefined {
    let best: TileKind | undefined;
    for (const [kind, alternatives] of this.#selectors) {
      for (const alternative of alternatives) {
        if (!alternative.test(subject)) continue;
        alternative.hasMatched = true;
        best ??= kind;
      }
    }
    return best;
  }
}
