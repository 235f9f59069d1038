// The parts of an LDtk project's `defs` that its levels refer to.

import type { Point } from "../../rect.ts";
import { type Fields, isRecord } from "../fields.ts";
import { resolvePath } from "../files.ts";
import type { LevelProperties, LevelTile, LevelValue } from "../level.ts";

type Entries = [string, LevelValue][];

/** An LDtk tileset. */
export class LdtkTileset {
  readonly #name: string;
  readonly #image: string;
  readonly #size: number;
  readonly #padding: number;
  readonly #spacing: number;
  readonly #columns: number;
  readonly #tags = new Map<unknown, string[]>();
  readonly #data = new Map<number, Entries>();
  readonly #tiles = new Map<number, LevelTile>();

  /** `gridSize` stands in for the tile size of a tileset that the project does not define. */
  constructor(fields: Fields, gridSize: number) {
    this.#name = fields.text("identifier");
    this.#image = resolvePath("", fields.text("relPath"));
    this.#size = fields.integer("tileGridSize", gridSize, 1);
    this.#padding = fields.integer("padding", 0, 0);
    this.#spacing = fields.integer("spacing", 0, 0);
    const across = fields.integer("pxWid", 0, 0) - 2 * this.#padding;
    this.#columns = fields.integer("__cWid", 0, 0) ||
      Math.max(1, Math.ceil(across / (this.#size + this.#spacing)));
    for (const tag of fields.children("enumTags", "tag")) {
      for (const id of tag.array("tileIds")) {
        if (!this.#tags.has(id)) this.#tags.set(id, []);
        this.#tags.get(id)!.push(tag.text("enumValueId"));
      }
    }
    for (const entry of fields.children("customData", "custom data")) {
      const text = entry.text("data");
      const parsed = entry.copy(parseObject(text)) as LevelProperties;
      this.#data.set(entry.integer("tileId"), [["customData", text], ...Object.entries(parsed)]);
    }
  }

  /** The id of a tile instance. Files older than 0.6 give only its place in the image. */
  idOf(instance: Fields): number {
    if (instance.has("t")) return instance.integer("t", NaN, 0);
    const [column, row] = instance.pair("src")
      .map((at) => Math.floor((at - this.#padding) / (this.#size + this.#spacing)));
    return row * this.#columns + column;
  }

  tile(id: number): LevelTile {
    let tile = this.#tiles.get(id);
    if (tile) return tile;
    const tags = this.#tags.get(id) ?? [], size = this.#size, step = size + this.#spacing;
    tile = {
      id,
      tileset: this.#name,
      class: tags[0] ?? "",
      properties: Object.fromEntries([...flagsOf(tags), ...this.#data.get(id) ?? []]),
      image: this.#image,
      frame: {
        x: this.#padding + id % this.#columns * step,
        y: this.#padding + Math.floor(id / this.#columns) * step,
        width: size,
        height: size,
      },
      shapes: [],
    };
    this.#tiles.set(id, tile);
    return tile;
  }
}

/** Custom data is free text. It has fields only if it happens to be a JSON object. */
function parseObject(text: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}

/** Tags as properties that are true. */
export function flagsOf(tags: readonly unknown[]): Entries {
  return tags.filter((tag) => typeof tag === "string").map((tag) => [tag, true]);
}

/** Returns a function that gives the tile that stands for each value of an IntGrid layer. */
function readIntGridValues(layer: Fields, size: number): (value: number) => LevelTile {
  const describe = (id: number, name: string, group?: string): LevelTile => ({
    id,
    tileset: "",
    class: name,
    properties: Object.fromEntries(flagsOf(group ? [group] : [])),
    image: "",
    frame: { x: 0, y: 0, width: size, height: size },
    shapes: [],
  });
  const groups = new Map(
    layer.children("intGridValuesGroups", "group")
      .map((group) => [group.get("uid"), group.text("identifier")]),
  );
  // Old files number the values by their order.
  const tiles = new Map(
    layer.children("intGridValues", "value").map((value, i) => {
      const id = value.integer("value", i + 1);
      return [id, describe(id, value.text("identifier"), groups.get(value.get("groupUid")))];
    }),
  );
  return (id) => tiles.get(id) ?? tiles.set(id, describe(id, "")).get(id)!;
}

/** A project's definitions. One that is missing reads as empty: instances repeat what matters. */
export class LdtkDefinitions {
  readonly #empty: Fields;
  readonly #entities: Map<unknown, Fields>;
  readonly #layers: Map<unknown, Fields>;
  readonly #tilesets: Map<unknown, LdtkTileset>;
  readonly #values = new Map<Fields, Map<number, (value: number) => LevelTile>>();
  readonly #singleTileRules = new Map<Fields, Set<unknown>>();

  constructor(project: Fields) {
    const defs = project.child("defs");
    const byUid = (key: string, label: string): Map<unknown, Fields> =>
      new Map(defs.children(key, label).map((fields) => [fields.get("uid"), fields]));
    this.#empty = defs.nest({}, "definition");
    this.#entities = byUid("entities", "entity");
    this.#layers = byUid("layers", "layer");
    this.#tilesets = new Map(
      [...byUid("tilesets", "tileset")].map(([uid, fields]) => [uid, new LdtkTileset(fields, 16)]),
    );
  }

  entity(instance: Fields): Fields {
    return this.#entities.get(instance.get("defUid")) ?? this.#empty;
  }

  tileset(instance: Fields, gridSize: number): LdtkTileset {
    const layer = this.#layer(instance);
    const uid = instance.get("__tilesetDefUid") ?? layer.get("tilesetDefUid") ??
      layer.get("autoTilesetDefUid");
    return this.#tilesets.get(uid) ?? new LdtkTileset(this.#empty, gridSize);
  }

  /** The levels of a project share these, so a long list of values is read once. */
  intGridValues(instance: Fields, gridSize: number): (value: number) => LevelTile {
    const layer = this.#layer(instance), size = layer.integer("gridSize", gridSize, 1);
    if (!this.#values.has(layer)) this.#values.set(layer, new Map());
    const bySize = this.#values.get(layer)!;
    if (!bySize.has(size)) bySize.set(size, readIntGridValues(layer, size));
    return bySize.get(size)!;
  }

  /** The point of a tile that lies on the same point of its cell, as parts of their sizes. */
  tilePivot(instance: Fields): Point {
    const layer = this.#layer(instance);
    return { x: layer.number("tilePivotX", 0), y: layer.number("tilePivotY", 0) };
  }

  /** The ids of a layer's rules that place one tile in a cell, and not a stamp of several. */
  singleTileRules(instance: Fields): ReadonlySet<unknown> {
    const layer = this.#layer(instance),
      listOf = (value: unknown): Record<string, unknown>[] =>
        Array.isArray(value) ? value.filter(isRecord) : [];
    let ids = this.#singleTileRules.get(layer);
    if (ids) return ids;
    const rules = listOf(layer.get("autoRuleGroups")).flatMap((group) => listOf(group.rules));
    ids = new Set(rules.filter((rule) => rule.tileMode !== "Stamp").map((rule) => rule.uid));
    this.#singleTileRules.set(layer, ids);
    return ids;
  }

  #layer(instance: Fields): Fields {
    return this.#layers.get(instance.get("layerDefUid")) ?? this.#empty;
  }
}
