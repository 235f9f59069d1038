// Upright regions of a map.

import type { Edges } from "../geometry/shape.ts";
import { nowhere, widen } from "../geometry/shape_grid.ts";

/** Edges from their four numbers. */
export function edgesOf(left: number, top: number, right: number, bottom: number): Edges {
  const edges = nowhere();
  widen(edges, left, top, right, bottom);
  return edges;
}

/** Grows `edges` to enclose another region. */
export function enclose(edges: Edges, { left, top, right, bottom }: Edges): void {
  widen(edges, left, top, right, bottom);
}

/** Whether two regions have a point in common. */
export function touches(a: Edges, b: Edges): boolean {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}
