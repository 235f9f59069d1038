import PF from "pathfinding";
import { at, gapTo, type Pair, type Scatter } from "../../tests/pathfinding/support.ts";
import type { Point3 } from "../../hitboxes/mod.ts";

const CELL = 0.5;

/**
 * PathFinding.js's A* on the cells whose centres a disc can stand on, 8 ways with no corner cutting.
 * A search spoils its grid, so each gets a clone. Paths include the start.
 */
export function rasterSearch(world: Scatter, radius: number): (from: Pair, to: Pair) => Point3[] {
  const { min, max } = world.worldBounds, side = Math.round((max - min) / CELL);
  const centre = (cell: number): number => min + (cell + 0.5) * CELL;
  const cellOf = (at: number): number => Math.floor((at - min) / CELL);
  const grid = new PF.Grid(side, side);
  for (const shape of world.obstacles) {
    const reach = radius + (shape.shape === "box" ? shape.width + shape.depth : shape.radius);
    for (let x = cellOf(shape.x - reach); x <= cellOf(shape.x + reach); x++) {
      for (let z = cellOf(shape.z - reach); z <= cellOf(shape.z + reach); z++) {
        const isBlocked = grid.isInside(x, z) && gapTo(shape, centre(x), centre(z)) < radius;
        if (isBlocked) grid.setWalkableAt(x, z, false);
      }
    }
  }
  const finder = new PF.AStarFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles });
  return ([x, z], [goalX, goalZ]) => {
    const clone = grid.clone();
    // A free goal may lie in a cell whose centre is not free.
    clone.setWalkableAt(cellOf(goalX), cellOf(goalZ), true);
    const cells: Pair[] = finder.findPath(
      cellOf(x),
      cellOf(z),
      cellOf(goalX),
      cellOf(goalZ),
      clone,
    );
    return cells.map(([x, z]) => at(centre(x), centre(z)));
  };
}
