import type { BoxSweep } from "./box_sweep.ts";
import type { Rect } from "./rect.ts";

/** Most cells that a rectangle may be listed in, on average. */
const MAX_SPREAD = 16;

/**
 * Fixed rectangles, in a grid that wraps round at its edges. So it needs no bounds, and however
 * long a rectangle or a search is, it covers the grid at most once.
 */
export class RectGrid {
  /** Side of a cell, in pixels. */
  readonly cellSize: number = 8;
  /** Cells along a side of the grid: a power of two. */
  readonly side: number = 1;
  /** Left, top, right and bottom of each rectangle. */
  readonly #edges: Float64Array;
  /** Each cell's list is a chain of links, numbered from 1: a rectangle, then the next link. */
  readonly #firstLinks: Int32Array;
  readonly #links: number[] = [0];

  constructor(rects: readonly Rect[]) {
    this.#edges = Float64Array.from(
      rects.flatMap(({ x, y, width, height }) => [x, y, x + width, y + height]),
    );
    while (this.side * this.side < 4 * rects.length) this.side *= 2;
    this.#firstLinks = new Int32Array(this.side * this.side);
    do this.cellSize *= 2; while (!this.#fill(rects.length));
  }

  /** Lists every rectangle in the cells that it covers. False if the cells are too small for that. */
  #fill(count: number): boolean {
    const { cellSize, side } = this, firstLinks = this.#firstLinks.fill(0), links = this.#links;
    links.length = 1;
    for (let id = 0; id < count; id++) {
      const [left, top, right, bottom] = this.#edges.subarray(4 * id, 4 * id + 4);
      const column = Math.floor(left / cellSize), row = Math.floor(top / cellSize);
      const columns = Math.min(side, Math.ceil(right / cellSize) - column || 1);
      const rows = Math.min(side, Math.ceil(bottom / cellSize) - row || 1);
      for (let i = 0; i < columns * rows; i++) {
        const cell = (row + (i / columns | 0) & side - 1) * side +
          (column + i % columns & side - 1);
        firstLinks[cell] = links.push(id, firstLinks[cell]) - 2;
      }
      if (links.length > 2 * MAX_SPREAD * count) return false;
    }
    return true;
  }

  /** Gives `sweep` the rectangles that touch its area, in place of those it had. Some come twice. */
  collect(sweep: BoxSweep): void {
    const { cellSize, side } = this, edges = this.#edges, links = this.#links;
    const { left, top, right, bottom } = sweep;
    const column = Math.floor(left / cellSize), row = Math.floor(top / cellSize);
    const columns = Math.min(side, Math.floor(right / cellSize) - column + 1) | 0;
    const rows = Math.min(side, Math.floor(bottom / cellSize) - row + 1) | 0;
    sweep.count = 0;
    for (let down = 0; down < rows; down++) {
      for (let across = 0; across < columns; across++) {
        const cell = ((row | 0) + down & side - 1) * side + ((column | 0) + across & side - 1);
        for (let link = this.#firstLinks[cell]; link > 0; link = links[link + 1]) {
          const at = 4 * links[link];
          if (
            edges[at] > right || edges[at + 1] > bottom || edges[at + 2] < left ||
            edges[at + 3] < top
          ) continue;
          const block = sweep.add(links[link]);
          block.left = edges[at];
          block.top = edges[at + 1];
          block.right = edges[at + 2];
          block.bottom = edges[at + 3];
        }
      }
    }
  }
}
