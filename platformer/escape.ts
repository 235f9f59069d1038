import type { Probe } from "./probe.ts";
import { SOLID } from "./shape.ts";

/** Places tried before the search gives up on diagonals and goes on along the axes alone. */
const MAX_DIAGONAL_TRIES = 2000;

/** Up comes first, so it wins ties. */
const DIRECTIONS = [[0, -1], [-1, 0], [1, 0], [0, 1]];

/**
 * Moves a probe that is inside something solid to the nearest free place. Best-first search: each
 * place that is taken leads on to the four that just clear the shape in the way.
 */
export function escape(probe: Probe): void {
  const { x: startX, y: startY } = probe;
  const seen = new Set<string>();
  let open = [{ x: startX, y: startY, cost: 0 }];
  for (let tries = 0;; tries++) {
    if (tries >= MAX_DIAGONAL_TRIES) open = open.filter(({ x, y }) => x === startX || y === startY);
    const best = open.reduce((a, b) => b.cost < a.cost || b.cost === a.cost && b.y < a.y ? b : a);
    open.splice(open.indexOf(best), 1);
    probe.x = best.x;
    probe.y = best.y;
    if (!probe.findOverlap(SOLID)) return;
    for (const [alongX, alongY] of DIRECTIONS) {
      if (alongX * (best.x - startX) < 0 || alongY * (best.y - startY) < 0) continue;
      let distance = Infinity;
      probe.gaps.forEach((gap, face) => {
        const opening = probe.normalsX[face] * alongX + probe.normalsY[face] * alongY;
        if (opening > 0) distance = Math.min(distance, -gap / opening);
      });
      const x = best.x + alongX * distance, y = best.y + alongY * distance;
      const cost = (x - startX) * (x - startX) + (y - startY) * (y - startY);
      if (seen.size < seen.add(`${x} ${y}`).size) open.push({ x, y, cost });
    }
  }
}
