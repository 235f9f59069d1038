import { compareShapes, type Edges, type PlacedShapes, type Shape } from "./shape.ts";
import { MAX_CELL, ShapeGrid } from "./shape_grid.ts";

/** Side of the smallest cell for shapes off the tile grid, in pixels. */
const SMALLEST_CELL = 16;

/** How many edits `editsSince` reaches back. */
const LOGGED_EDITS = 256;

/** The cell size for a shape that runs from `start` to `end` along one axis. */
function cellSize(start: number, end: number): number {
  let size = SMALLEST_CELL;
  while (2 * size < end - start || size * MAX_CELL < Math.abs(start)) size *= 8;
  return size;
}

/**
 * Every shape of a level: a few grids, each with cells that suit the shapes in it. The order in
 * which shapes are found depends on what is there, and not on the edits that put it there.
 */
export class ShapeIndex {
  /** The grids that have held something: those of tiles, and then the others by cell size. */
  readonly grids: ShapeGrid[] = [];
  #version = 0;
  /** The bounds of the latest edits, oldest first. It is kept once `version` has been read. */
  #log: Edges[] | undefined;

  /** A number that goes up with every edit, also with those that a restore makes. */
  get version(): number {
    this.#log ??= [];
    return this.#version;
  }

  /** The bounds of what came or went since a `version`, or nothing if that was too long ago. */
  editsSince(version: number): readonly Edges[] | undefined {
    const log = this.#log ?? [], first = log.length - (this.#version - version);
    return first < 0 ? undefined : log.slice(first);
  }

  /** Counts an edit within `area`. */
  noteEdit(area: Edges): void {
    const log = this.#log;
    this.#version++;
    if (log && log.push({ ...area }) === 2 * LOGGED_EDITS) log.splice(0, LOGGED_EDITS);
  }

  /** Adds a shape given in world pixels. */
  add(shape: Shape): void {
    const [grid, column, row] = this.#cellOf(shape), shapes = grid.get(column, row) ?? [];
    shapes.splice(shapes.findLastIndex((other) => compareShapes(other, shape) <= 0) + 1, 0, shape);
    grid.set(column, row, shapes, [shape]);
  }

  /** Takes out a shape that `add` was given. */
  remove(shape: Shape): void {
    const [grid, column, row] = this.#cellOf(shape), shapes = grid.get(column, row)!;
    shapes.splice(shapes.indexOf(shape), 1);
    if (shapes.length === 0) grid.set(column, row, undefined, []);
  }

  /** Adds to `found` the shapes of the given kinds whose bounding boxes touch `area`. */
  gather(area: Edges, kinds: number, found: PlacedShapes): void {
    for (let i = 0; i < this.grids.length; i++) this.grids[i].gather(area, kinds, found);
  }

  #cellOf(shape: Shape): [grid: ShapeGrid, column: number, row: number] {
    const width = cellSize(shape.left, shape.right), height = cellSize(shape.top, shape.bottom);
    let grid = this.grids.find((grid) =>
      !grid.isTiled && grid.cellWidth === width && grid.cellHeight === height
    );
    if (!grid) {
      this.grids.push(grid = new ShapeGrid(0, 0, width, height, false));
      this.grids.sort((a, b) =>
        +b.isTiled - +a.isTiled || a.cellWidth - b.cellWidth || a.cellHeight - b.cellHeight
      );
    }
    return [grid, Math.floor(shape.left / width), Math.floor(shape.top / height)];
  }
}
