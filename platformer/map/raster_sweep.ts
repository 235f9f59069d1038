// Moves among the empty and full cells of a raster.

import type { BoxSweep } from "../move/box_sweep.ts";
import { type Move, TOP } from "../move/move.ts";
import { EMPTY, FULL, type Raster } from "./raster.ts";
import type { Rect } from "../rect.ts";

/** Most cells that a move may cover. A longer one is better off stopping at its first wall. */
const MAX_SPAN = 128;

/** The same for a glide, as its columns plus its rows. */
const MAX_GLIDE_SPAN = 16;

/**
 * Makes the two commonest moves, through open air and onto or along a level floor, as a `BoxSweep`
 * would. Returns false, with nothing changed, for any other.
 */
export function glide(raster: Raster, box: Rect, move: Move): boolean {
  raster.prepare();
  const { x, y, width, height } = box, { columns, flush, perX, perY } = raster;
  // The middle of the move and half its extent give the area with no branch to guess wrong.
  const middleX = x + (width + move.x) / 2 - raster.left;
  const middleY = y + (height + move.y) / 2 - raster.top;
  const halfX = (width + Math.abs(move.x)) / 2 + flush;
  const halfY = (height + Math.abs(move.y)) / 2 + flush;
  const west = (middleX - halfX) * perX, east = (middleX + halfX) * perX;
  const north = (middleY - halfY) * perY, south = (middleY + halfY) * perY;
  if (!(west >= 0 && north >= 0 && east < columns && south < raster.rows)) return false;
  const left = west | 0, span = (east | 0) - left, top = north | 0, bottom = south | 0;
  if (span + bottom - top > MAX_GLIDE_SPAN) return false;

  const cells = raster.cells;
  let above = EMPTY, last = EMPTY;
  for (let row = top; row <= bottom; row++) {
    const first = row * columns + left;
    above &= last;
    last = cells[first] & cells[first + span];
    for (let i = 1; i < span; i++) last &= cells[first + i];
  }
  if (above !== EMPTY) return false;
  let toY = y + move.y;
  if (last === EMPTY) move.stopped = move.touching = 0;
  else {
    const floor = raster.grid.y + (raster.row + bottom) * raster.grid.cellHeight;
    const rest = floor - height;
    if (last !== FULL || y > rest || toY < rest || rest + height > floor) return false;
    move.stopped = toY > rest ? 1 << TOP : 0;
    move.touching = 1 << TOP;
    toY = rest;
  }
  box.x = x + move.x;
  box.y = toY;
  return true;
}

/**
 * Gives `sweep` the full cells in its area, each with its place among the cells for an id.
 * Returns false if anything else may be there.
 */
export function collectCells(raster: Raster, sweep: BoxSweep): boolean {
  raster.prepare();
  const { x, y, cellWidth, cellHeight } = raster.grid;
  const firstColumn = raster.column, firstRow = raster.row, columns = raster.columns;
  const west = (sweep.left - raster.left) * raster.perX;
  const east = (sweep.right - raster.left) * raster.perX;
  const north = (sweep.top - raster.top) * raster.perY;
  const south = (sweep.bottom - raster.top) * raster.perY;
  if (!(west >= 0 && north >= 0 && east < columns && south < raster.rows)) return false;
  const left = west | 0, right = east | 0, top = north | 0, bottom = south | 0;
  if ((right - left + 1) * (bottom - top + 1) > MAX_SPAN) return false;
  const cells = raster.cells;
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const cell = cells[row * columns + column] || raster.learn(row * columns + column);
      if (cell === EMPTY) continue;
      if (cell !== FULL) return false;
      const block = sweep.add(row * columns + column);
      block.right = (block.left = x + (firstColumn + column) * cellWidth) + cellWidth;
      block.bottom = (block.top = y + (firstRow + row) * cellHeight) + cellHeight;
    }
  }
  return true;
}
