// Small geometry on lists of points, shared by the loaders and the map builder.

import type { Point, Rect } from "../rect.ts";

/** The corners of a rectangle, clockwise from its top-left. */
export function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [{ x, y }, { x: x + width, y }, { x: x + width, y: y + height }, { x, y: y + height }];
}

/** The upright box round some points, or an empty one at the origin round none. */
export function boundsOf(points: Iterable<Point>): Rect {
  let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  if (left > right) return { x: 0, y: 0, width: 0, height: 0 };
  return { x: left, y: top, width: right - left, height: bottom - top };
}
