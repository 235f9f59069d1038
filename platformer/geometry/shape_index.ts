import { checkRects, type Rect } from "../rect.ts";
import { SOLID } from "../kinds.ts";
import { boxShape, type Edges, type PlacedShapes, type Shape } from "./shape.ts";
import { MAX_CELL, ShapeGrid } from "./shape_grid.ts";
import type { TileMap } from "../map/tile_map.ts";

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

  /** Adds a shape given in world pixels, and returns a function that removes it; call that once. */
  add(shape: Shape): () => void {
    const width = cellSize(shape.left, shape.right), height = cellSize(shape.top, shape.bottom);
    let grid = this.grids.find((grid) =>
      !grid.isTiled && grid.cellWidth === width && grid.cellHeight === height
    );
    if (!grid) this.grids.push(grid = new ShapeGrid(0, 0, width, height, false));
    const column = Math.floor(shape.left / width), row = Math.floor(shape.top / height);
    const shapes = grid.get(column, row) ?? [];
    shapes.push(shape);
    grid.set(column, row, shapes, [shape]);
    return () => shapes.splice(shapes.indexOf(shape), 1);
  }

  /** Adds to `found` the shapes of the given kinds whose bounding boxes touch `area`. */
  gather(area: Edges, kinds: number, found: PlacedShapes): void {
    for (let i = 0; i < this.grids.length; i++) this.grids[i].gather(area, kinds, found);
  }
}

/** The index behind each `TileMap`. */
export const INDEX_OF: WeakMap<object, ShapeIndex> = new WeakMap();

/** The index of a `TileMap`, or a new one of solid rectangles. */
export function indexTiles(action: string, tiles: readonly Rect[] | TileMap): ShapeIndex {
  const known = INDEX_OF.get(tiles);
  if (known) return known;
  const index = new ShapeIndex();
  for (const tile of checkRects(action, tiles)) {
    index.add(boxShape({ kind: SOLID, describe: () => tile }, tile));
  }
  return index;
}
