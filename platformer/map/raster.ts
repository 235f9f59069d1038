import { HAZARD, SOLID } from "../kinds.ts";
import { flushAt } from "../rect.ts";
import { describe, Edges, PlacedShape, PlacedShapes, type Shape } from "../geometry/shape.ts";
import { nowhere, type ShapeGrid, widen } from "../geometry/shape_grid.ts";
import type { ShapeIndex } from "../geometry/shape_index.ts";
import type { Tile, TileRayHit } from "../tile.ts";

/**
 * What a cell holds, as bits: nothing in the way, one solid tile that fills it, or anything else.
 * The outermost cells, which lie beyond the level, are the rim.
 */
export const UNKNOWN = 0, EMPTY = 1, FULL = 2, MIXED = 4, RIM = 8;

/** Most cells, and most for each one in use, that get a byte each. A sparser level does without. */
const MAX_CELLS = 33_554_432, MAX_CELLS_PER_USED = 4096;

/** Most descriptions of tiles that are kept for the next hit. */
const MAX_DESCRIBED = 16_384;

const isSolid = ({ kind }: Shape): boolean => kind === SOLID;

/**
 * A byte for each cell of a `TileMap`. Most moves and rays meet only empty and full cells, and those
 * need no shapes at all. It is a cache: a cell is worked out when it is first asked for, and an
 * edit makes it unknown again.
 */
export class Raster {
  readonly grid: ShapeGrid;
  readonly #source: ShapeIndex;
  /** Row by row, from the cell `column`, `row` of the grid. */
  cells: Uint8Array = new Uint8Array(0);
  column = 0;
  row = 0;
  columns = 0;
  rows = 0;
  /** The top-left corner of those cells, and cells per pixel. */
  left = 0;
  top = 0;
  perX = 0;
  perY = 0;
  /** A distance well above the tolerance of any move or ray among them, in pixels. */
  flush = 0;
  /** Goes up whenever what a place in `cells` stands for may have changed. */
  version = 0;
  /** The shape of every cell that has been found full, if they all have the same. */
  soleShape: Shape | null | undefined;
  /** Whether some shape may lie outside `cells`. */
  #isOutgrown = false;
  /** In a level that does without cells, the edits after which it is measured again. */
  #editsToWait = 0;
  /** The tiles that rays have hit, by row and column. Making one costs more than the ray. */
  #described: ((Tile | undefined)[] | undefined)[] = [];
  #describedCount = 0;
  readonly #area = new Edges();
  readonly #found = new PlacedShapes();
  readonly #piece = new PlacedShape();

  /** `grid` holds the tiles that keep within their cells, and `source` those and all the rest. */
  constructor(grid: ShapeGrid, source: ShapeIndex) {
    this.grid = grid;
    this.#source = source;
  }

  /** Forgets the cells round an area in which shapes have come or gone. */
  forget(area: Edges): void {
    this.version = this.version + 1 & 0x3fff_ffff;
    if (this.#isOutgrown || this.#editsToWait-- > 0) return;
    const grid = this.grid, column = this.column, row = this.row, columns = this.columns;
    const left = Math.floor((area.left - grid.x) / grid.cellWidth) - 1;
    const right = Math.floor((area.right - grid.x) / grid.cellWidth) + 2;
    const top = Math.floor((area.top - grid.y) / grid.cellHeight) - 1;
    const bottom = Math.floor((area.bottom - grid.y) / grid.cellHeight) + 2;
    this.#isOutgrown = left < column || right > column + columns || top < row ||
      bottom > row + this.rows;
    for (let i = top - row; i < bottom - row && !this.#isOutgrown; i++) {
      this.cells.fill(UNKNOWN, i * columns + left - column, i * columns + right - column);
      this.#described[i]?.fill(undefined, left - column, right - column);
    }
  }

  /** Catches up with edits outside the cells. Call it before reading them. */
  prepare(): void {
    if (this.#isOutgrown) this.#grow();
  }

  /** The solid shape of a cell of the grid, if it has one. */
  shapeOf(column: number, row: number): Shape | undefined {
    const shapes = this.grid.get(column, row);
    return shapes?.[0].kind === SOLID ? shapes[0] : shapes?.find(isSolid);
  }

  /** The same for a cell that is known to be full. */
  fullShapeOf(column: number, row: number): Shape {
    return this.soleShape ?? this.shapeOf(column, row)!;
  }

  /** The solid shape of the cell that a block was made from. */
  shapeAt({ left, top }: Edges): Shape | undefined {
    const { x, y, cellWidth, cellHeight } = this.grid;
    const column = Math.round((left - x) / cellWidth), row = Math.round((top - y) / cellHeight);
    return this.shapeOf(column | 0, row | 0);
  }

  /** The tile of a full cell: the one that belongs to `out`, or as a rule the same each time. */
  describe(column: number, row: number, out?: TileRayHit): Tile {
    const known = this.#described[row]?.[column];
    if (known !== undefined) return known;
    const grid = this.grid, piece = this.#piece;
    piece.shape = this.shapeOf(this.column + column, this.row + row)!;
    piece.x = grid.x + (this.column + column) * grid.cellWidth;
    piece.y = grid.y + (this.row + row) * grid.cellHeight;
    if (out) return describe(piece, out);
    if (++this.#describedCount > MAX_DESCRIBED) this.#forgetTiles();
    const tiles = this.#described[row] ??= Array(this.columns).fill(undefined);
    return tiles[column] = describe(piece);
  }

  #forgetTiles(): void {
    this.#described = Array(this.rows).fill(undefined);
    this.#describedCount = 0;
  }

  /** The cells that the level's shapes may touch now, and one more each way. */
  #measure(): Edges {
    const { x, y, cellWidth, cellHeight } = this.grid, all = nowhere();
    for (const grid of this.#source.grids) {
      if (!grid.isTiled) {
        grid.forEach(({ left, top, right, bottom }) =>
          widen(all, left - x, top - y, right - x, bottom - y)
        );
        continue;
      }
      const { filled, reach } = grid;
      widen(
        all,
        filled.left * cellWidth + reach.left,
        filled.top * cellHeight + reach.top,
        filled.right * cellWidth + reach.right,
        filled.bottom * cellHeight + reach.bottom,
      );
    }
    all.left = Math.floor(all.left / cellWidth) - 1;
    all.top = Math.floor(all.top / cellHeight) - 1;
    all.right = Math.floor(all.right / cellWidth) + 2;
    all.bottom = Math.floor(all.bottom / cellHeight) + 2;
    return all;
  }

  /** Moves to where the level now is, with a margin for jumps and for growth. */
  #grow(): void {
    const { left, top, right, bottom } = this.#measure();
    const used = this.#source.grids.reduce((sum, { count }) => sum + count, 0);
    const marginX = 16 + Math.floor((right - left) / 8);
    const marginY = 16 + Math.floor((bottom - top) / 8);
    const columns = right - left + 2 * marginX, rows = bottom - top + 2 * marginY;
    const fits = columns * rows <= Math.min(MAX_CELLS, MAX_CELLS_PER_USED * used) &&
      Math.abs(left) + Math.abs(top) < MAX_CELLS;
    this.column = left - marginX | 0;
    this.row = top - marginY | 0;
    this.columns = fits ? columns | 0 : 0;
    this.rows = fits ? rows | 0 : 0;
    this.cells = new Uint8Array(this.columns * this.rows);
    this.#isOutgrown = false;
    this.soleShape = undefined;
    this.#editsToWait = fits ? 0 : used >> 3;
    const { x, y, cellWidth, cellHeight } = this.grid;
    this.left = x + this.column * cellWidth;
    this.top = y + this.row * cellHeight;
    this.perX = 1 / cellWidth;
    this.perY = 1 / cellHeight;
    const width = columns * cellWidth, height = rows * cellHeight;
    this.flush = 8 * flushAt({ x: this.left, y: this.top, width, height });
    this.#forgetTiles();
  }

  /** Works out an unknown cell. */
  learn(at: number): number {
    const column = at % this.columns, row = (at - column) / this.columns;
    if (column % (this.columns - 1) === 0 || row % (this.rows - 1) === 0) {
      return this.cells[at] = RIM;
    }
    const grid = this.grid, area = this.#area, found = this.#found;
    const left = area.left = grid.x + (this.column + column) * grid.cellWidth;
    const top = area.top = grid.y + (this.row + row) * grid.cellHeight;
    const right = area.right = left + grid.cellWidth, bottom = area.bottom = top + grid.cellHeight;
    const own = grid.get(this.column + column, this.row + row);
    found.count = 0;
    this.#source.gather(area, ~HAZARD, found);
    let cell = EMPTY;
    for (let i = 0; i < found.count; i++) {
      const { shape, x, y } = found.items[i];
      const isOutside = x + shape.right <= left || x + shape.left >= right ||
        y + shape.bottom <= top || y + shape.top >= bottom;
      if (isOutside && shape.left < shape.right && shape.top < shape.bottom) continue;
      const fills = shape.kind === SOLID && !shape.isSloped && own?.includes(shape) &&
        shape.right - shape.left === grid.cellWidth &&
        shape.bottom - shape.top === grid.cellHeight &&
        x === left && y === top;
      cell = cell === EMPTY && fills ? FULL : MIXED;
      if (fills && this.soleShape !== shape) {
        this.soleShape = this.soleShape === undefined ? shape : null;
      }
    }
    return this.cells[at] = cell;
  }
}
