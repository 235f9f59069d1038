// Tiled's tilesets: what each tile id stands for, and where its tile is drawn.

import type { Point, Rect } from "../../rect.ts";
import { type Fields, isRecord, toNumber } from "../fields.ts";
import { resolvePath } from "../files.ts";
import type {
  LevelAnimationFrame,
  LevelFlips,
  LevelObject,
  LevelProperties,
  LevelTile,
} from "../level.ts";
import type { TiledClasses } from "./classes.ts";
import { readClass, readOldProperties, readProperties } from "./properties.ts";

/** The bits of a global tile id that are not flags. The fourth flag is for hexagonal maps. */
export const ID_BITS = 0x0fffffff;

/** The flips that the top three bits of a global tile id stand for. */
export function flipsOf(gid: number): LevelFlips {
  return {
    flipX: (gid & 0x80000000) !== 0,
    flipY: (gid & 0x40000000) !== 0,
    flipDiagonal: (gid & 0x20000000) !== 0,
  };
}

const ALIGNMENTS = /^(unspecified|center|(top|bottom)?(left|right)?)$/;

/** One tileset of a map. */
export class Tileset {
  readonly firstGid: number;
  /** The point of a tile object that its x and y give, as parts of its size. */
  readonly anchor: Point;
  /** Whether tiles in layers are scaled to the map's grid. */
  readonly fitsGrid: boolean;
  /** Its file's path, or empty if it is inside the map. */
  readonly #path: string;
  readonly #keepsAspect: boolean;
  readonly #offset: Point;
  readonly #name: string;
  readonly #image: string;
  readonly #width: number;
  readonly #height: number;
  readonly #margin: number;
  readonly #spacing: number;
  readonly #columns: number;
  readonly #tiles = new Map<number, LevelTile>();
  /** By global id, the properties that the file gives a tile, without the defaults of its class. */
  readonly #saved = new Map<number, LevelProperties>();

  /** `grid` is the map's tile size, which stands in for one that the tileset lacks. */
  constructor(fields: Fields, path: string, firstGid: number, grid: Point) {
    this.firstGid = firstGid;
    this.#path = path;
    const alignment = fields.text("objectalignment");
    if (!ALIGNMENTS.test(alignment)) fields.refuse("objectalignment", "an alignment");
    this.anchor = alignment === "" || alignment === "unspecified" ? { x: 0, y: 1 } : {
      x: alignment.endsWith("left") ? 0 : alignment.endsWith("right") ? 1 : 0.5,
      y: alignment.startsWith("top") ? 0 : alignment.startsWith("bottom") ? 1 : 0.5,
    };
    this.fitsGrid = fields.text("tilerendersize") === "grid";
    this.#keepsAspect = fields.text("fillmode") === "preserve-aspect-fit";
    const offset = fields.child("tileoffset");
    this.#offset = { x: offset.number("x", 0), y: offset.number("y", 0) };
    this.#name = fields.text("name");
    this.#image = resolvePath(path, fields.text("image"));
    this.#width = fields.integer("tilewidth", 0, 0) || grid.x;
    this.#height = fields.integer("tileheight", 0, 0) || grid.y;
    this.#margin = fields.integer("margin", 0, 0);
    this.#spacing = fields.integer("spacing", 0, 0);
    const across = fields.integer("imagewidth", 0, 0) - this.#margin + this.#spacing;
    this.#columns = fields.integer("columns", 0, 0) ||
      Math.max(1, Math.floor(across / (this.#width + this.#spacing)));
  }

  /** Reads the tiles that the tileset says something about. */
  async readTiles(
    fields: Fields,
    classes: TiledClasses,
    readShapes: (group: Fields) => Promise<LevelObject[]>,
  ): Promise<void> {
    const described = describedTiles(fields, this.#path, classes);
    for (const [index, tile, properties] of described) {
      const plain = this.tile(index);
      this.#saved.set(plain.id, properties);
      const image = resolvePath(this.#path, tile.text("image"));
      const size = (key: "width" | "height"): number =>
        tile.integer(key, 0, 0) || tile.integer(`image${key}`, 0, 0) || plain.frame[key];
      this.#tiles.set(index, {
        ...plain,
        class: readClass(tile),
        properties: { ...classes.defaultsOf(readClass(tile), "tile"), ...properties },
        image: image || plain.image,
        frame: image === "" ? plain.frame : {
          x: tile.integer("x", 0),
          y: tile.integer("y", 0),
          width: size("width"),
          height: size("height"),
        },
        shapes: await readShapes(tile.child("objectgroup", "collision")),
      });
    }
    // A frame may show a tile that is described later.
    for (const [index, tile] of described) {
      const animation = this.#readAnimation(tile);
      if (animation.length > 0) this.#tiles.set(index, { ...this.tile(index), animation });
    }
  }

  /** The properties of a tile, without the defaults of its class. */
  savedProperties({ id }: LevelTile): LevelProperties | undefined {
    return this.#saved.get(id);
  }

  /** An animation is only art, so a frame that makes no sense is left out and the level still loads. */
  #readAnimation(tile: Fields): LevelAnimationFrame[] {
    const frames = tile.get("animation");
    return (Array.isArray(frames) ? frames : []).filter(isRecord).flatMap((entry) => {
      const index = toNumber(entry.tileid), duration = toNumber(entry.duration) / 1000;
      if (index !== (index & ID_BITS) || !(duration >= 0 && duration < Infinity)) return [];
      const { id, image, frame } = this.tile(index);
      return { id, image, frame, duration };
    });
  }

  /** The tile with a local id. */
  tile(index: number): LevelTile {
    let tile = this.#tiles.get(index);
    if (tile) return tile;
    const width = this.#width, height = this.#height, columns = this.#columns;
    const x = this.#margin + index % columns * (width + this.#spacing);
    const y = this.#margin + Math.floor(index / columns) * (height + this.#spacing);
    tile = {
      id: this.firstGid + index,
      tileset: this.#name,
      class: "",
      properties: {},
      image: this.#image,
      frame: { x, y, width, height },
      shapes: [],
    };
    this.#tiles.set(index, tile);
    return tile;
  }

  /** Where Tiled draws `tile` when it is given `box` to fill. */
  place(tile: LevelTile, box: Rect, flipDiagonal: boolean): Rect {
    let { width, height } = box;
    if (this.#keepsAspect) {
      const scale = Math.min(width / tile.frame.width, height / tile.frame.height);
      width = tile.frame.width * scale;
      height = tile.frame.height * scale;
    }
    const x = box.x + this.#offset.x * width / tile.frame.width;
    const y = box.y + this.#offset.y * height / tile.frame.height;
    const spareX = (box.width - width) / 2, spareY = (box.height - height) / 2;
    if (!flipDiagonal) return { x: x + spareX, y: y + spareY, width, height };
    // A tile on its side keeps the bottom-left corner of its box.
    return { x: x + spareY, y: y + box.height - box.width + spareX, width: height, height: width };
  }
}

/** The local id, fields and properties of each tile. Before 1.2, JSON held them in maps by id. */
function describedTiles(
  tileset: Fields,
  path: string,
  classes: TiledClasses,
): [number, Fields, LevelProperties][] {
  if (!isRecord(tileset.get("tiles")) && !tileset.has("tileproperties")) {
    return tileset.children("tiles", "tile")
      .map((tile) => [tile.integer("id", NaN, 0), tile, readProperties(tile, path, classes)]);
  }
  const tiles = tileset.child("tiles");
  const values = tileset.child("tileproperties"), types = tileset.child("tilepropertytypes");
  return [...new Set([...tiles.keys(), ...values.keys()])].map((key) => [
    tileset.nest({ id: key }, "tile").integer("id", NaN, 0),
    tiles.child(key),
    readOldProperties(values.child(key), types.child(key), path, classes),
  ]);
}
