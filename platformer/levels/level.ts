// The one model behind both editors. Lengths are pixels, Y is down, and everything in a level is
// measured from the level's own origin.

import type { Point, Rect } from "../rect.ts";

/** The value of a custom property or field. Lists and classes nest. */
export type LevelValue =
  | string
  | number
  | boolean
  | null
  | readonly LevelValue[]
  | LevelProperties;

/** Custom properties (Tiled) or fields and tags (LDtk), by name. */
export interface LevelProperties {
  /** The value, in the type that the editor gave it. */
  readonly [name: string]: LevelValue;
}

/** A Tiled map, or one level of an LDtk project. */
export interface Level {
  /** The `name` given to `loadTiled`, a map's path in a Tiled world, or the LDtk level's identifier. */
  readonly name: string;
  /** The LDtk level's `iid`, which entity references name. Empty for Tiled. */
  readonly id: string;
  /** The identifier of the level's world in a multi-world LDtk project. Otherwise empty. */
  readonly world: string;
  /** Where the level's origin lies in its world. (0, 0) for a Tiled map that is loaded alone. */
  readonly position: Readonly<Point>;
  /** The level's area. For an infinite map, the box round its cells and objects. */
  readonly bounds: Readonly<Rect>;
  /** Width of the map's grid, or the LDtk project's default grid size. Layers have their own. */
  readonly tileWidth: number;
  /** Height of that grid. */
  readonly tileHeight: number;
  /** The level's own properties. */
  readonly properties: LevelProperties;
  /** Tile and IntGrid layers in file order: back to front in Tiled, front to back in LDtk. */
  readonly tileLayers: readonly LevelTileLayer[];
  /** Object or entity layers in file order, empty ones included. */
  readonly objectLayers: readonly LevelObjectLayer[];
  /** The objects of all those layers, in file order. */
  readonly objects: readonly LevelObject[];
}

/** What all layers have. Offset, visibility and properties include those of enclosing groups. */
export interface LevelLayer {
  /** The layer's own name. */
  readonly name: string;
  /** The names of the groups that hold the layer, outermost first. */
  readonly groups: readonly string[];
  /** The layer's class, or else that of the nearest group that has one. */
  readonly class: string;
  /** The layer's properties. */
  readonly properties: LevelProperties;
  /** How far the layer is shifted. Objects include it already; cells do not. */
  readonly offset: Readonly<Point>;
  /** Whether the editor shows the layer. */
  readonly visible: boolean;
}

/** A layer of cells. Cell (x, y) has its top-left corner at `offset + (x, y) × tile size`. */
export interface LevelTileLayer extends LevelLayer {
  /** Whether the cells hold tiles or LDtk IntGrid values. */
  readonly kind: "tiles" | "intGrid";
  /** Width of a cell. */
  readonly tileWidth: number;
  /** Height of a cell. */
  readonly tileHeight: number;
  /** Each cell that is not empty, once. Where LDtk stacks tiles, this is the top one. */
  cells(): IterableIterator<LevelCell>;
  /**
   * The tiles to draw, bottom first. For Tiled these are the cells. For LDtk they include stacked
   * tiles, and for an IntGrid layer they are the tiles that its rules made.
   */
  tiles(): IterableIterator<LevelCell>;
}

/** A Tiled object layer or an LDtk entity layer. */
export interface LevelObjectLayer extends LevelLayer {
  /** The layer's objects, in file order. */
  readonly objects: readonly LevelObject[];
}

/** How a tile is mirrored. The diagonal flip, which swaps x and y, comes first. */
export interface LevelFlips {
  /** Mirrored left to right. */
  readonly flipX: boolean;
  /** Mirrored top to bottom. */
  readonly flipY: boolean;
  /** Mirrored in the diagonal through its top-left corner. */
  readonly flipDiagonal: boolean;
}

/** A cell that is not empty. */
export interface LevelCell extends LevelFlips {
  /** Column. Negative in the left part of an infinite map. */
  readonly x: number;
  /** Row. */
  readonly y: number;
  /** Tiled's global tile id without flag bits, the IntGrid value, or LDtk's tile id. */
  readonly id: number;
  /** The name of the cell's layer. */
  readonly layer: string;
  /** The tile's class, or the IntGrid value's identifier. Empty if it has none. */
  readonly class: string;
  /** The tile's properties. */
  readonly properties: LevelProperties;
  /** What all cells with this id share. */
  readonly tile: LevelTile;
  /** Where the tile is drawn in the level, with the layer's offset. It may overhang the cell. */
  readonly rect: Readonly<Rect>;
}

/** A tile of a tileset, or an IntGrid value. */
export interface LevelTile {
  /** The `id` of cells that hold it. */
  readonly id: number;
  /** The name of its tileset. Empty for an IntGrid value. */
  readonly tileset: string;
  /** Tiled's class, LDtk's first enum tag, or the IntGrid value's identifier. */
  readonly class: string;
  /**
   * Tiled's properties. In LDtk, `true` for each enum tag and for the IntGrid value's group, the
   * text `customData`, and its fields if that text is a JSON object.
   */
  readonly properties: LevelProperties;
  /** The path of its image from the level file's folder. Empty if it has none. */
  readonly image: string;
  /** Its part of that image. */
  readonly frame: Readonly<Rect>;
  /** Shapes from Tiled's collision editor, measured from the unflipped tile's top-left corner. */
  readonly shapes: readonly LevelObject[];
  /** The frames of its animation in Tiled, if it has one. They loop, and change only how it looks. */
  readonly animation?: readonly LevelAnimationFrame[];
}

/** One picture of an animated tile. */
export interface LevelAnimationFrame extends Pick<LevelTile, "id" | "image" | "frame"> {
  /** How long it is shown, in seconds. */
  readonly duration: number;
}

/**
 * A Tiled object or an LDtk entity. It is a `Rect` from its top-left corner whatever the editor's
 * anchor or pivot; if it is rotated, that is the upright box round it.
 */
export interface LevelObject extends Readonly<Rect>, LevelFlips {
  /** Tiled's object id, or LDtk's `iid`. */
  readonly id: number | string;
  /** The name of its layer. */
  readonly layer: string;
  /** Its name, or the entity's identifier. */
  readonly name: string;
  /** Its class, or else its template's or its tile's. For an entity, its identifier. */
  readonly class: string;
  /** What kind of shape it is. Entities are `"rect"`. */
  readonly shape:
    | "rect"
    | "ellipse"
    | "capsule"
    | "point"
    | "polygon"
    | "polyline"
    | "tile"
    | "text";
  /**
   * Its points in the level, after rotation: the vertices of a polygon or polyline, the one of a
   * point, and otherwise its four corners, clockwise from its own top-left.
   */
  readonly points: readonly Readonly<Point>[];
  /** Degrees clockwise. */
  readonly rotation: number;
  /** Whether the editor shows it and its layer. */
  readonly visible: boolean;
  /** Its properties, over its template's, over its tile's. An entity's tags are `true`. */
  readonly properties: LevelProperties;
  /** The tile of a tile object, or null. */
  readonly tile: LevelTile | null;
  /** The words of a text object. Otherwise empty. */
  readonly text: string;
}

/** The contents of a file: text, bytes or parsed JSON. */
export type LevelSource = string | ArrayBuffer | ArrayBufferView | object;

/** Options of `loadTiled` and `loadLdtk`. */
export interface LoadLevelOptions {
  /**
   * Returns the contents of a tileset, template or separate level file. `path` is from the folder
   * of the file being loaded, with forward slashes. It is whatever that file says, so it may be
   * absolute or start with `../`: confine it if the levels come from strangers. Each path is asked
   * for once. Without `read`, a level that needs another file is refused.
   */
  read?: (path: string) => LevelSource | Promise<LevelSource>;
  /**
   * Names the file in errors, and is the name of a Tiled level.
   * @default {"level"}
   */
  name?: string;
}
