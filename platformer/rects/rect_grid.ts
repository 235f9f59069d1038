import type { BoxSweep } from "../move/box_sweep.ts";
import type { Rect } from "../rect.ts";

/** Most cells that a rectangle may be listed in, on average. */
const MAX_SPREAD = 16;

/** Least number of cells for each rectangle. With fewer, a level wraps round onto itself. */
const CELLS_EACH = 8;

/** A link is six numbers: a rectangle's left, top, right and bottom, its number and the next link. */
export const ID = 4, NEXT = 5, LINK = 6;

/**
 * Fixed rectangles, in a grid that wraps round at its edges. So it needs no bounds, and however
 * long a rectangle or a search is, it covers the grid at most once.
 */
export class RectGrid {
  /** Side of a cell, in pixels. */
  readonly cellSize: number = 8;
  /** Each list is a chain of links, which are places in this array. 0 ends a chain. */
  readonly links: number[] = [0];
  /** The size of the grid. Both are powers of two. */
  readonly #columns: number = 1;
  readonly #rows: number = 1;
  readonly #firstLinks: Int32Array;

  constructor(rects: readonly Rect[]) {
    // The grid takes the level's proportions, by a measure that one distant rectangle cannot skew.
    const across = new Set(rects.map(({ x }) => x >> 4)).size;
    const down = new Set(rects.map(({ y }) => y >> 4)).size;
    while (this.#columns * this.#rows < CELLS_EACH * rects.length) {
      if (this.#columns * down < this.#rows * across) this.#columns *= 2;
      else this.#rows *= 2;
    }
    this.#firstLinks = new Int32Array(this.#columns * this.#rows);
    do this.cellSize *= 2; while (!this.#fill(rects));
  }

  /** The first link of a cell's list. */
  firstLink(column: number, row: number): number {
    return this.#firstLinks[this.#cell(column, row)];
  }

  #cell(column: number, row: number): number {
    return (row & this.#rows - 1) * this.#columns + (column & this.#columns - 1) | 0;
  }

  /** Lists every rectangle in the cells that it covers. False if the cells are too small for that. */
  #fill(rects: readonly Rect[]): boolean {
    const { cellSize, links } = this, firstLinks = this.#firstLinks.fill(0);
    let spare = MAX_SPREAD * rects.length;
    links.length = 1;
    return rects.every(({ x, y, width, height }, id) => {
      const column = Math.floor(x / cellSize), row = Math.floor(y / cellSize);
      const columns = Math.min(this.#columns, Math.ceil((x + width) / cellSize) - column || 1);
      const rows = Math.min(this.#rows, Math.ceil((y + height) / cellSize) - row || 1);
      for (let i = 0; i < columns * rows; i++) {
        const cell = this.#cell(column + i % columns, row + (i / columns | 0));
        // Neighbours that had the same list go on sharing it.
        if (i === 0 || links.at(-1) !== firstLinks[cell]) {
          links.push(x, y, x + width, y + height, id, firstLinks[cell]);
        }
        firstLinks[cell] = links.length - LINK;
      }
      // A few vast rectangles, such as the walls round a level, do not coarsen the grid for the rest.
      return (spare -= Math.min(columns * rows, 2 * rects.length)) >= 0;
    });
  }

  /** Gives `sweep` the rectangles that touch its area, in place of those it had. Some come twice. */
  collect(sweep: BoxSweep): void {
    const { cellSize, links } = this, { left, top, right, bottom } = sweep, scale = 1 / cellSize;
    const column = Math.floor(left * scale), row = Math.floor(top * scale);
    const across = Math.floor(right * scale) - column, down = Math.floor(bottom * scale) - row;
    const columns = across < this.#columns ? across + 1 | 0 : this.#columns;
    const rows = down < this.#rows ? down + 1 | 0 : this.#rows;
    sweep.count = 0;
    for (let j = 0; j < rows; j++) {
      const west = column | 0, here = (row | 0) + j;
      // Most rows are short and empty, and a loop over one has a length that is hard to guess.
      const ends = this.firstLink(west, here) | this.firstLink(west + columns - 1, here);
      for (let i = 0; (ends > 0 || columns > 2) && i < columns; i++) {
        let link = this.firstLink(west + i, here);
        for (; link > 0; link = links[link + NEXT] | 0) {
          if (
            links[link] > right || links[link + 1] > bottom || links[link + 2] < left ||
            links[link + 3] < top
          ) continue;
          const block = sweep.add(links[link + ID] | 0);
          block.left = links[link];
          block.top = links[link + 1];
          block.right = links[link + 2];
          block.bottom = links[link + 3];
        }
      }
    }
  }
}
