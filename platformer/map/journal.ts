import type { CutTile } from "./cutter.ts";
import type { LooseOutline, TileStore } from "./tile_store.ts";

/** A cell that differs from the level. */
export interface CellEdit {
  readonly column: number;
  readonly row: number;
  /** What the level has there, and what is there now. */
  readonly original: CutTile;
  readonly tile: CutTile;
}

/**
 * How a map differs from its level, which is what it held when a world began. An edit that is undone
 * leaves no entry, so a game that adds tiles ahead and clears them behind keeps a short journal.
 */
export class EditJournal {
  readonly store: TileStore;
  /** By `cellKey`. An entry is replaced, never changed. */
  readonly cells: Map<string, CellEdit> = new Map();
  /** The outlines that have been added (true), and those of the level that have been removed. */
  readonly outlines: Map<LooseOutline, boolean> = new Map();
  /** Goes up with every change. */
  version = 0;

  constructor(store: TileStore) {
    this.store = store;
  }

  get isEmpty(): boolean {
    return this.cells.size + this.outlines.size === 0;
  }

  /** Notes that a cell goes from holding `old` to holding `tile`. */
  noteCell(column: number, row: number, old: CutTile, tile: CutTile): void {
    if (haveSameShapes(old, tile)) return;
    const key = cellKey(column, row), original = this.cells.get(key)?.original ?? old;
    if (haveSameShapes(original, tile)) this.cells.delete(key);
    else this.cells.set(key, { column, row, original, tile });
    this.version++;
  }

  /** Notes that an outline has come or gone. */
  noteOutline(outline: LooseOutline, isPresent: boolean): void {
    if (!this.outlines.delete(outline)) this.outlines.set(outline, isPresent);
    this.version++;
  }
}

/** The key of a cell in a journal. */
export function cellKey(column: number, row: number): string {
  return `${column} ${row}`;
}

function haveSameShapes(a: CutTile, b: CutTile): boolean {
  return a.every((shapes, half) =>
    shapes.length === b[half].length && shapes.every((shape, i) => shape === b[half][i])
  );
}
