// The parts of a stored tree that are about the map.

import { refuseDamaged } from "../../core/stored/mod.ts";
import {
  compareShapes,
  Edges,
  isSameShape,
  type PlacedShape,
  PlacedShapes,
  Shape,
} from "../geometry/shape.ts";
import type { ShapeGrid } from "../geometry/shape_grid.ts";
import { splitByReach } from "../map/cutter.ts";
import { type CellEdit, cellKey, type EditJournal } from "../map/journal.ts";
import { TileMaterial } from "../map/tile_material.ts";
import type { LooseOutline } from "../map/tile_store.ts";
import type { TileOptions } from "../tile.ts";
import type { Convert, PieceTree, ShapeTree, WorldTree } from "./format.ts";
import { type MapEdits, originalOf } from "./map_edits.ts";
import { areSameShapes, hashOutline } from "./tree_writer.ts";

/** Makes shapes and edits from a tree. Nothing here changes the map. */
export class MapReader {
  readonly #action: string;
  readonly #journal: EditJournal;
  readonly #convert: Convert;
  readonly #grid: ShapeGrid;

  constructor(action: string, journal: EditJournal, convert: Convert) {
    this.#action = action;
    this.#journal = journal;
    this.#convert = convert;
    this.#grid = journal.store.grids[0];
  }

  /** A user's `properties`. */
  readProperties(stored: unknown, owner: string): TileOptions["properties"] {
    const properties = this.#convert(stored, owner, "properties");
    if (properties === undefined || typeof properties === "object" && properties !== null) {
      return properties as TileOptions["properties"];
    }
    return refuseDamaged(this.#action, `properties of ${owner} is not an object`);
  }

  /** The edits. Where the map already has what they ask for, they keep those very shapes. */
  readEdits({ cells, addedOutlines, removedOutlines }: WorldTree): MapEdits {
    const journal = this.#journal, { store } = journal;
    const edits = {
      cells: new Map<string, CellEdit>(),
      outlines: new Map<LooseOutline, boolean>(),
    };
    for (const { column, row, shapes } of cells) {
      const owner = `the tile at ${column}, ${row}`, present = store.get(column, row);
      const read = shapes.map((shape) => this.#shape(shape, owner, this.#grid));
      const tile = areSameShapes(read, present.flat()) ? present : splitByReach(read, this.#grid);
      const original = originalOf(journal, column, row);
      edits.cells.set(cellKey(column, row), { column, row, original, tile });
    }
    if (addedOutlines.length + removedOutlines.length === 0) return edits;

    const ofLevel = new Map<string, LooseOutline[]>(), added = new Map<string, LooseOutline[]>();
    for (const outline of new Set([...store.outlines, ...journal.outlines.keys()])) {
      const known = journal.outlines.get(outline) ? added : ofLevel, hash = hashOutline(outline);
      (known.get(hash) ?? known.set(hash, []).get(hash)!).push(outline);
    }
    for (const hash of removedOutlines) {
      const outline = ofLevel.get(hash)?.shift();
      if (!outline) refuseDamaged(this.#action, "a removed shape is not one of the level's");
      edits.outlines.set(outline, false);
    }
    for (const shapes of addedOutlines) {
      const read = shapes.map((shape) => this.#shape(shape, "an added shape"));
      const present = added.get(hashOutline(read))?.shift();
      edits.outlines.set(present && areSameShapes(present, read) ? present : read, true);
    }
    return edits;
  }

  /** A piece of the map as it was stored. It may since have been edited away. */
  readPiece({ shape, corner }: PieceTree): PlacedShape {
    if (!shape) refuseDamaged(this.#action, "an actor touches neither an item nor a shape");
    const { x = 0, y = 0 } = corner ?? {};
    return { shape: this.#shape(shape, "a tile", corner && this.#grid), x, y, side: 0 };
  }

  /** Gives such a piece the map's own shape, if the map has it now. */
  link(piece: PlacedShape): void {
    const { shape, x, y } = piece, area = new Edges(), near = new PlacedShapes();
    area.left = x + shape.left;
    area.right = x + shape.right;
    area.top = y + shape.top;
    area.bottom = y + shape.bottom;
    this.#journal.store.index.gather(area, shape.kind, near);
    const alike = near.items
      .filter((other) => other.x === x && other.y === y && compareShapes(other.shape, shape) === 0)
      .map((other) => other.shape)
      .filter(({ material }) => (material.class ?? "") === shape.material.class);
    const isBare = Object.keys(shape.material.properties!).length === 0;
    piece.shape = alike.find((other) => isSameShape(other, shape)) ?? (isBare && alike[0] || shape);
  }

  #shape(stored: ShapeTree, owner: string, grid?: ShapeGrid): Shape {
    const properties = this.readProperties(stored.properties, owner);
    const material = new TileMaterial(this.#action, { ...stored, properties }, grid);
    return new Shape(material, stored.left, stored.right, ...stored.top, ...stored.bottom);
  }
}
