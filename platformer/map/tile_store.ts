import { SOLID } from "../kinds.ts";
import { checkRects } from "../rect.ts";
import { boxShape, Edges, type Shape } from "../geometry/shape.ts";
import { ShapeGrid, widen } from "../geometry/shape_grid.ts";
import { ShapeIndex } from "../geometry/shape_index.ts";
import type { CutTile } from "./cutter.ts";
import { EditJournal } from "./journal.ts";
import { Raster } from "./raster.ts";

/** The shapes cut from one outline that lies off the grid. The array itself is its identity. */
export type LooseOutline = readonly Shape[];

const NO_SHAPES: Shape[] = [];

/** What an empty cell holds. */
export const NO_TILE: CutTile = [NO_SHAPES, NO_SHAPES];

/** The inside of a `TileMap`: its shapes, and the one way to change them. It checks no argument. */
export class TileStore {
  readonly index: ShapeIndex = new ShapeIndex();
  readonly raster: Raster;
  /** One grid for each half of a `CutTile`, so that a huge tile slows no search for the others. */
  readonly grids: readonly ShapeGrid[];
  readonly outlines: Set<LooseOutline> = new Set();
  /** Held weakly, since a map may outlive many worlds. */
  #journals: WeakRef<EditJournal>[] = [];
  readonly #area = new Edges();

  constructor(x: number, y: number, cellWidth: number, cellHeight: number) {
    this.grids = [0, 1].map(() => new ShapeGrid(x, y, cellWidth, cellHeight, true));
    this.raster = new Raster(this.grids[0], this.index);
  }

  /** What a cell holds. */
  get(column: number, row: number): CutTile {
    const [within, overhanging] = this.grids;
    return [within.get(column, row) ?? NO_SHAPES, overhanging.get(column, row) ?? NO_SHAPES];
  }

  /** Replaces what a cell holds. */
  set(column: number, row: number, tile: CutTile): void {
    if (this.#journals.length > 0) {
      const old = this.get(column, row);
      this.#record((journal) => journal.noteCell(column, row, old, tile));
    }
    for (let half = 0; half < 2; half++) {
      const grid = this.grids[half], shapes = tile[half], old = grid.get(column, row) ?? NO_SHAPES;
      if (shapes === old || shapes.length + old.length === 0) continue;
      grid.set(column, row, shapes.length > 0 ? shapes : undefined, shapes);
      const x = grid.x + column * grid.cellWidth, y = grid.y + row * grid.cellHeight;
      this.#noteEdit(old, x, y);
      this.#noteEdit(shapes, x, y);
      const { grids } = this.index;
      if (!grids.includes(grid)) grids.splice(grids[0] === this.grids[0] ? 1 : 0, 0, grid);
    }
  }

  /** Adds an outline or takes it out, unless that is so already. */
  setOutline(outline: LooseOutline, isPresent: boolean): void {
    if (this.outlines.has(outline) === isPresent) return;
    this.outlines[isPresent ? "add" : "delete"](outline);
    for (const shape of outline) {
      this.index[isPresent ? "add" : "remove"](shape);
      this.#noteEdit([shape], 0, 0);
    }
    this.#record((journal) => journal.noteOutline(outline, isPresent));
  }

  /** A journal of the edits from now on. Worlds that begin on the same tiles share one. */
  openJournal(): EditJournal {
    let journal = this.#journals.at(-1)?.deref();
    if (!journal?.isEmpty) this.#journals.push(new WeakRef(journal = new EditJournal(this)));
    return journal;
  }

  #record(note: (journal: EditJournal) => void): void {
    for (const reference of this.#journals) {
      const journal = reference.deref();
      if (journal) note(journal);
      else this.#journals = this.#journals.filter((other) => other !== reference);
    }
  }

  /** Tells the caches that these shapes, placed at (x, y), have come or gone. */
  #noteEdit(shapes: readonly Shape[], x: number, y: number): void {
    if (shapes.length === 0) return;
    const area = this.#area;
    area.left = area.top = Infinity;
    area.right = area.bottom = -Infinity;
    for (const { left, top, right, bottom } of shapes) {
      widen(area, x + left, y + top, x + right, y + bottom);
    }
    this.index.noteEdit(area);
    this.raster.forget(area);
  }
}

/** The store behind each `TileMap`. */
export const STORE_OF: WeakMap<object, TileStore> = /* @__PURE__ */ new WeakMap();

/** The store of a `TileMap`, or a new one of solid rectangles, whose raster stays without cells. */
export function storeOf(action: string, tiles: object): TileStore {
  const known = STORE_OF.get(tiles);
  if (known) return known;
  const store = new TileStore(0, 0, 16, 16);
  for (const tile of checkRects(action, tiles)) {
    store.index.add(boxShape({ kind: SOLID, describe: () => tile }, tile));
  }
  return store;
}
