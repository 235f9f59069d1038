import type { Point } from "../rect.ts";

/** Places tried before the search gives up on diagonals and goes on along the axes alone. */
const MAX_DIAGONAL_TRIES = 2000;

/**
 * Moves a box that is inside something solid to the nearest free place, and of two to the higher.
 * Best-first search: each place that is taken leads on to those that just clear the shape in the
 * way. `findExits` gives these for the box as it then stands, or nothing if the place is free.
 */
export function escape(box: Point, findExits: () => Point[] | undefined): void {
  const { x: startX, y: startY } = box, seen = new Set<string>();
  const cost = ({ x, y }: Point): number =>
    (x - startX) * (x - startX) + (y - startY) * (y - startY);
  let open = [{ x: startX, y: startY }];
  for (let tries = 0;; tries++) {
    if (tries >= MAX_DIAGONAL_TRIES) open = open.filter(({ x, y }) => x === startX || y === startY);
    const best = open.sort((a, b) => cost(b) - cost(a) || b.y - a.y || b.x - a.x).pop()!;
    box.x = best.x;
    box.y = best.y;
    const exits = findExits();
    if (!exits) return;
    for (const { x, y } of exits) {
      const turnsBack = (x - best.x) * (best.x - startX) + (y - best.y) * (best.y - startY) < 0;
      if (!turnsBack && seen.size < seen.add(`${x} ${y}`).size) open.push({ x, y });
    }
  }
}
