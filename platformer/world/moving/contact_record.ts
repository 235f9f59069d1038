import type { PlacedShape, Shape } from "../../geometry/shape.ts";
import type { ShapeGrid } from "../../geometry/shape_grid.ts";
import { Contacts } from "../../move/contacts.ts";
import { TOP } from "../../move/move.ts";
import { itemOf, NONE } from "../item.ts";

/**
 * The value of `#cells` when it holds no cell, when the contacts are in the list instead, and when
 * some of those may be with items.
 */
const NO_CELLS = 1, LISTED = 0, WITH_ITEMS = -1;

const ONE_FLOOR = NO_CELLS << 6 | TOP, TWO_FLOORS = ONE_FLOOR << 6 | 1 << 4 | TOP;

/** With this many bits in use, there is no room for another cell. */
const FULL = 1 << 24;

/**
 * What a move touched. That is nearly always a few cells of one plain tile, which nobody asks about.
 * Those are packed into one number and listed on demand, which halves the memory that a tick visits.
 */
export class ContactRecord {
  /** A 1, and then six bits for each cell: its column, its row and the face that was touched. */
  #cells = NO_CELLS;
  /** The cell that those count from, and the shape that all have. */
  #column = 0;
  #row = 0;
  #shape: Shape | undefined;
  #list: Contacts | undefined;
  readonly #grid: ShapeGrid;

  constructor(grid: ShapeGrid) {
    this.#grid = grid;
  }

  /** False if all the contacts are sure to be with the level. */
  get mayHaveItems(): boolean {
    return this.#cells === WITH_ITEMS;
  }

  /** The contacts. A caller that adds one with an item calls `noteItems`. */
  get list(): Contacts {
    const list = this.#list ??= new Contacts(), cells = this.#cells;
    if (cells <= LISTED) return list;
    list.count = 0;
    for (let shift = 25 - Math.clz32(cells); shift >= 0; shift -= 6) {
      this.#unpack(cells >> shift, list.add(this.#shape!));
    }
    this.#cells = LISTED;
    return list;
  }

  /** Notes that the list may hold contacts with items. */
  noteItems(): void {
    this.#cells = WITH_ITEMS;
  }

  clear(): void {
    this.#cells = NO_CELLS;
  }

  /** Makes the contacts one cell of a floor, or two that are side by side. */
  setFloor(shape: Shape, first: number, last: number, row: number): void {
    this.#shape = shape;
    this.#column = first;
    this.#row = row;
    this.#cells = ONE_FLOOR + (last - first) * (TWO_FLOORS - ONE_FLOOR);
  }

  /** Adds a cell that `shape` fills. Cells come row by row. */
  addCell(shape: Shape, column: number, row: number, side: number): void {
    if (this.#cells === NO_CELLS) {
      this.#shape = shape;
      // A later row may begin further left.
      this.#column = column - 1;
      this.#row = row;
    }
    const across = column - this.#column, down = row - this.#row, cells = this.#cells;
    if (cells > LISTED && cells < FULL && shape === this.#shape && (across | down) >>> 2 === 0) {
      this.#cells = cells << 6 | across << 4 | down << 2 | side;
    } else this.#place(this.list.add(shape), column, row, side);
  }

  /** A copy that never changes. */
  save(): readonly PlacedShape[] {
    if (this.#cells === NO_CELLS) return NONE;
    const { items, count } = this.list, saved = new Array<PlacedShape>(count);
    for (let i = 0; i < count; i++) {
      const { shape, x, y, side } = items[i];
      saved[i] = { shape, x, y, side };
    }
    return saved;
  }

  /** Goes back to such a copy. */
  load(saved: readonly PlacedShape[]): void {
    this.clear();
    for (let i = 0; i < saved.length; i++) {
      this.list.copy(saved[i], saved[i].side);
      if (itemOf(saved[i])) this.noteItems();
    }
  }

  #unpack(bits: number, piece: PlacedShape): void {
    this.#place(piece, this.#column + (bits >> 4 & 3), this.#row + (bits >> 2 & 3), bits & 3);
  }

  #place(piece: PlacedShape, column: number, row: number, side: number): void {
    const grid = this.#grid;
    piece.x = grid.x + column * grid.cellWidth;
    piece.y = grid.y + row * grid.cellHeight;
    piece.side = side;
  }
}
