import type { Edges, Pieces, Shape } from "./shape.ts";
import { MAX_CELL, ShapeGrid } from "./shape_grid.ts";

/** Side of the smallest cell for shapes off the tile grid, in pixels. */
const SMALLEST_CELL = 16;

/** The cell size for a shape that runs from `start` to `end` along one axis. */
function cellSize(start: number, end: number): number {
  let size = SMALLEST_CELL;
  while (2 * size < end - start || size * MAX_CELL < Math.abs(start)) size *= 8;
  return size;
}

/** Every shape of a level: a few grids, each with cells that suit the shapes in it. */
export class ShapeIndex {
  readonly grids: ShapeGrid[] = [];

  /** Adds a shape given in world pixels, and returns the list that now holds it. */
  add(shape: Shape): Shape[] {
    const width = cellSize(shape.left, shape.right), height = cellSize(shape.top, shape.bottom);
    let grid = this.grids.find((grid) =>
      !grid.isTiled && grid.cellWidth === width && grid.cellHeight === height
    );
    if (!grid) this.grids.push(grid = new ShapeGrid(0, 0, width, height, false));
    const column = Math.floor(shape.left / width), row = Math.floor(shape.top / height);
    const added = [shape];
    const shapes = grid.get(column, row);
    shapes?.push(shape);
    grid.set(column, row, shapes ?? added, added);
    return shapes ?? added;
  }

  /** Fills `found` with the shapes of the given kinds whose bounding boxes touch `area`. */
  gather(area: Edges, kinds: number, found: Pieces): void {
    found.count = 0;
    for (let i = 0; i < this.grids.length; i++) this.grids[i].gather(area, kinds, found);
  }
}

/** The index behind each `TileMap`. Looking it up here keeps that class out of small bundles. */
export const INDEX_OF: WeakMap<object, ShapeIndex> = new WeakMap();
