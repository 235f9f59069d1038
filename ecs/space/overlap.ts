import type { CircleProbe } from "./circle_probe.ts";
import type { Solid } from "./solid.ts";

/** Whether two solids overlap or touch. It overwrites the probe. */
export function overlaps(a: Solid, b: Solid, probe: CircleProbe): boolean {
  if (a.normals.length > 0 && b.normals.length > 0) {
    return !isSeparatedBy(a, b, probe.touch) && !isSeparatedBy(b, a, probe.touch);
  }
  const circle = a.normals.length === 0 ? a : b;
  probe.x = circle.points[0];
  probe.y = circle.points[1];
  probe.radius = circle.radius;
  probe.measure(circle === a ? b : a);
  return probe.gap <= probe.touch;
}

/**
 * The separating axis test: whether all of `other` lies outside one face of `solid`. It misses two
 * segments on one line, so the caller has already compared the bounds.
 */
function isSeparatedBy({ points, normals }: Solid, other: Solid, touch: number): boolean {
  for (let face = 0; face < normals.length; face += 2) {
    let lowest = Infinity;
    for (let i = 0; i < other.points.length; i += 2) {
      const x = other.points[i] - points[face], y = other.points[i + 1] - points[face + 1];
      lowest = Math.min(lowest, x * normals[face] + y * normals[face + 1]);
    }
    if (lowest > touch) return true;
  }
  return false;
}
