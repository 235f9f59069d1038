import { HAZARD, SOLID } from "../kinds.ts";
import { EMPTY, MIXED, type Raster, RIM } from "./raster.ts";
import type { Ray } from "../geometry/ray.ts";
import type { Tile, TileRayHit } from "../tile.ts";

/** Steps into which a cell is divided, so that the walk is in whole numbers and has few branches. */
const FINE = 134_217_728;

/**
 * Walks a ray from cell to cell (Amanatides and Woo). Returns the full cell that it goes squarely
 * into, `undefined` if it meets nothing, and `null` if it meets anything less plain.
 */
export function castThroughCells(
  raster: Raster,
  ray: Ray,
  kinds: number,
  out?: TileRayHit,
): Tile | undefined | null {
  if (!(kinds & SOLID) || kinds & HAZARD) return null;
  raster.prepare();
  const { directionX, directionY } = ray, cells = raster.cells, columns = raster.columns;
  const x = (ray.x - raster.left) * raster.perX, y = (ray.y - raster.top) * raster.perY;
  if (!(x >= 0 && y >= 0 && x < columns && y < raster.rows)) return null;
  // From here on all is in cells: its speed along each axis, and the way to the first two edges.
  const speedX = Math.abs(directionX) * raster.perX, speedY = Math.abs(directionY) * raster.perY;
  const isLeftward = +(directionX < 0), isUpward = +(directionY < 0);
  const wayX = Math.abs(1 - isLeftward - (x - (x | 0)));
  const wayY = Math.abs(1 - isUpward - (y - (y | 0)));
  const margin = raster.flush * (raster.perX + raster.perY);
  if (Math.abs(wayX - 0.5) > 0.5 - margin || Math.abs(wayY - 0.5) > 0.5 - margin) return null;

  // `lead` is negative if the next edge is upright. Near 0, the ray passes close by a corner.
  const scale = FINE / (speedX + speedY), run = speedX * scale | 0, drop = speedY * scale | 0;
  const steps = Math.min(ray.distance * (speedX + speedY) + 2, columns + raster.rows) | 0;
  const tie = steps + 2 + margin * FINE | 0;
  const rowStep = (1 - 2 * isUpward) * columns, columnStep = 1 - 2 * isLeftward;
  let lead = (wayX * speedY - wayY * speedX) * scale | 0, at = (y | 0) * columns + (x | 0);
  let step = 0, columnSteps = 0, upright = 0;
  for (; step <= steps; step++) {
    if (cells[at] !== EMPTY && (cells[at] || raster.learn(at)) !== EMPTY) break;
    if (lead + tie >>> 0 <= 2 * tie) return null;
    upright = lead >> 31;
    columnSteps -= upright;
    at += rowStep + (upright & columnStep - rowStep);
    lead += (upright & drop + run) - run;
  }
  if (step > steps || cells[at] === RIM) return;
  if (cells[at] === MIXED) return null;

  const grid = raster.grid, column = (x | 0) + columnSteps * columnStep;
  const row = (y | 0) + (step - columnSteps) * (1 - 2 * isUpward);
  const distance = step === 0
    ? 0
    : upright
    ? (grid.x + (raster.column + column + isLeftward) * grid.cellWidth - ray.x) / directionX
    : (grid.y + (raster.row + row + isUpward) * grid.cellHeight - ray.y) / directionY;
  if (distance > ray.distance) return;
  ray.distance = distance;
  ray.face(upright !== 0, step > 0 && upright === 0);
  return raster.describe(column, row, out);
}
