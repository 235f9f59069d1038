// Tests between two pieces, by the separating axis theorem.

import { TOUCH } from "../../core/tolerances.ts";
import { type Piece, STRIDE } from "./piece.ts";
import type { Probe } from "./probe.ts";

/** Raises `probe.distance` to the gap across each edge normal of `a`, which `side` may reverse. */
function widestGap(a: Piece, b: Piece, side: number, probe: Probe): void {
  const edges = a.outline, corners = b.outline;
  for (let i = 0; i < edges.length; i += STRIDE) {
    let gap = Infinity;
    for (let j = 0; j < corners.length; j += STRIDE) {
      const toX = corners[j] - edges[i], toZ = corners[j + 1] - edges[i + 1];
      gap = Math.min(gap, toX * edges[i + 2] + toZ * edges[i + 3]);
    }
    if (gap <= probe.distance) continue;
    probe.distance = gap;
    probe.nx = 0 + side * edges[i + 2];
    probe.nz = 0 + side * edges[i + 3];
  }
}

/**
 * Whether two footprints overlap. If so, `a` clears `b` by moving `−probe.distance` along the
 * probe's normal. If `b` is a mesh, `a` must be endless, and no way out is found.
 */
export function footprintsOverlap(a: Piece, b: Piece, probe: Probe): boolean {
  if (b.mesh) return b.mesh.meets(b, a);
  const circle = a.outline.length === STRIDE ? a : b;
  if (circle.outline.length === STRIDE) {
    probe.x = circle.outline[0];
    probe.z = circle.outline[1];
    probe.measure(circle === a ? b : a);
    probe.distance -= circle.radius;
    if (circle !== a) {
      probe.nx = 0 - probe.nx;
      probe.nz = 0 - probe.nz;
    }
  } else {
    probe.distance = -Infinity;
    widestGap(b, a, 1, probe);
    widestGap(a, b, -1, probe);
  }
  return probe.distance < -TOUCH;
}
