// Which cells and objects a game means by "solid", "ladder" and the rest.

import { checkKeys, checkType, refuse, show } from "../../core/check.ts";
import type {
  Level,
  LevelCell,
  LevelLayer,
  LevelObject,
  LevelProperties,
  LevelTile,
} from "./level.ts";

/** Conditions on a cell or object, all of which must hold. Names are matched exactly. */
export interface LevelMatch {
  /** It is in the layer or group of this name, or of this path, such as `"Cave/Walls"`. */
  layer?: string;
  /**
   * This property of it, or else of its layer, is truthy. The texts `"false"` and `"0"` are not.
   * To compare a property with a value, use a function.
   */
  property?: string;
  /** It or its layer has this class. */
  class?: string;
  /**
   * It is this IntGrid value, by number or identifier, or it shows the tile with this `id`. Where a
   * level has IntGrid layers, tile ids count only together with `layer`.
   */
  value?: number | string;
  /**
   * Allows it to match nothing, for a selector shared by levels of which only some have ladders.
   * @default {false}
   */
  optional?: boolean;
}

/** Picks cells and objects: by conditions, by a function, or by any of several selectors. */
export type LevelSelector =
  | LevelMatch
  | ((item: LevelCell | LevelObject, layer: LevelLayer) => unknown)
  | readonly LevelSelector[];

/** A cell or object, or one collision shape of its tile, with all that it inherits. */
export interface Subject {
  item: LevelCell | LevelObject;
  layer: LevelLayer;
  /** Nearest first, without empty ones. */
  classes: string[];
  properties: LevelProperties;
}

/** One alternative of a selector, which remembers whether it has matched. */
export interface Alternative {
  /** How messages show it. */
  text: string;
  isFunction: boolean;
  isOptional: boolean;
  hasMatched: boolean;
  test(subject: Subject): boolean;
}

export const BUILD = "build the tile map";

const KEYS = ["layer", "property", "class", "value", "optional"] as const;

/** Checks the selector given as the option `name`, and lists its alternatives. */
export function compile(
  name: string,
  selector: LevelSelector,
  levels: readonly Level[],
): Alternative[] {
  if (Array.isArray(selector)) return selector.flatMap((one) => compile(name, one, levels));
  if (typeof selector === "function") {
    const test = ({ item, layer }: Subject): boolean => Boolean(selector(item, layer));
    return [{ text: "a function", isFunction: true, isOptional: false, hasMatched: false, test }];
  }
  if (typeof selector !== "object" || selector === null) {
    refuse(BUILD, name, 'a selector such as { layer: "Walls" }', selector, "object");
  }
  checkKeys(BUILD, name, selector, KEYS);
  const { layer, property, class: wanted, value, optional = false } = selector as LevelMatch;
  const given = Object.entries({ layer, property, class: wanted, value })
    .filter(([, condition]) => condition !== undefined);
  if (given.length === 0) {
    throw new TypeError(`Cannot ${BUILD}: ${name} needs a layer, property, class or value`);
  }
  for (const [key, condition] of given) {
    if (key !== "value") checkType(BUILD, `${name}.${key}`, condition, "string");
    else if (typeof condition !== "number" && typeof condition !== "string") {
      refuse(
        BUILD,
        `${name}.value`,
        "one number or string; for several, list selectors",
        condition,
      );
    }
  }
  const idsCount = layer !== undefined ||
    !levels.some(({ tileLayers }) => tileLayers.some(isIntGrid));
  return [{
    text: `{ ${given.map(([key, condition]) => `${key}: ${show(condition)}`).join(", ")} }`,
    isFunction: false,
    isOptional: checkType(BUILD, `${name}.optional`, optional, "boolean"),
    hasMatched: false,
    test: (subject) =>
      (layer === undefined || isWithin(subject.layer, layer)) &&
      (property === undefined || isSet(subject.properties, property)) &&
      (wanted === undefined || subject.classes.includes(wanted)) &&
      (value === undefined || hasValue(subject, value, idsCount)),
  }];
}

function isIntGrid(layer: LevelLayer): boolean {
  return "kind" in layer && layer.kind === "intGrid";
}

function isWithin({ groups, name }: LevelLayer, wanted: string): boolean {
  const path = [...groups, name];
  return path.includes(wanted) || `${path.join("/")}/`.startsWith(`${wanted}/`);
}

function isSet(properties: LevelProperties, name: string): boolean {
  const value = Object.hasOwn(properties, name) && properties[name];
  return typeof value === "string" ? !/^(false|0|)$/i.test(value.trim()) : Boolean(value);
}

function hasValue({ item, layer }: Subject, value: number | string, idsCount: boolean): boolean {
  if (isIntGrid(layer)) return item.id === value || item.class === value;
  return idsCount && item.tile?.id === value;
}

/** Most names of one sort that an error lists. */
const MAX_LISTED = 40;

/** The names that selectors could use in some levels, as a sentence. */
export function listNames(levels: readonly Level[]): string {
  const tileLayers = levels.flatMap((level) => level.tileLayers);
  const objectLayers = levels.flatMap((level) => level.objectLayers);
  const layers = new Set<string>(), classes = new Set<string>(), properties = new Set<string>();
  const values = new Set<number>();
  const seen = new Set<object>();
  const note = (owner: { class: string; properties: LevelProperties } | null): void => {
    if (!owner || seen.has(owner)) return;
    seen.add(owner);
    if (owner.class) classes.add(owner.class);
    for (const name of Object.keys(owner.properties)) {
      if (isSet(owner.properties, name)) properties.add(name);
    }
  };
  for (const layer of [...tileLayers, ...objectLayers]) {
    for (const name of [...layer.groups, layer.name]) layers.add(name);
    note(layer);
  }
  const hasIntGrid = tileLayers.some(isIntGrid);
  for (const layer of tileLayers) {
    const tiles = new Set<LevelTile>();
    for (const { tile } of cellsToSelect(layer)) tiles.add(tile);
    for (const tile of tiles) {
      if (isIntGrid(layer) || !hasIntGrid) values.add(tile.id);
      [tile, ...tile.shapes].forEach(note);
    }
  }
  for (const object of objectLayers.flatMap((layer) => layer.objects)) {
    [object, ...object.tile?.shapes ?? []].forEach(note);
  }

  const lists = { layers, classes, properties, values: [...values].sort((a, b) => a - b) };
  return Object.entries(lists).map(([sort, names]) => {
    const all = [...names], rest = all.length - MAX_LISTED;
    const list = all.slice(0, MAX_LISTED).map(show).join(", ") || "none";
    return `Its ${sort}: ${list}${rest > 0 ? ` and ${rest} more` : ""}.`;
  }).join(" ");
}

/** An IntGrid layer's values, not the art that its rules made; otherwise every stacked tile. */
export function cellsToSelect(layer: Level["tileLayers"][number]): Iterable<LevelCell> {
  return isIntGrid(layer) ? layer.cells() : layer.tiles();
}
