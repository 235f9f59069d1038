import type { Triangle } from "../../hitboxes/mesh/triangle.ts";
import { UPRIGHT } from "../../hitboxes/mesh/triangles.ts";

/** Numbers for each edge: x, y and z of its start, its unit direction, length and gradient. */
const EDGE = 7;

/**
 * One triangle, made ready to be sampled at many points. It gives what three calls of
 * `TriangleProbe.rest` would, in a third of their time.
 */
export class Facet {
  /** The centre and the radii of two discs. */
  x = 0.5;
  z = 0.5;
  outer = 0.5;
  inner = 0.5;
  /** Results: the triangle's least and greatest height in the outer disc, and greatest in the inner. */
  bottom = 0.5;
  top = 0.5;
  innerTop = 0.5;

  readonly #edges = new Float64Array(3 * EDGE);
  /** The gradient of its plane, which is 0 if it is upright, and the unit direction of that. */
  #gradient = 0.5;
  #upX = 0.5;
  #upZ = 0.5;

  /** Becomes a triangle. */
  set(triangle: Triangle): void {
    const edges = this.#edges;
    for (let i = 0, a = triangle.a; i < 3; i++, a = a.next) {
      const b = a.next, edge = i * EDGE;
      const dx = b.x - a.x, dz = b.z - a.z;
      // An upright edge is taken to lean by next to nothing.
      const run = Math.sqrt(dx * dx + dz * dz), isUpright = run < 1e-9;
      edges[edge] = a.x;
      edges[edge + 1] = a.y;
      edges[edge + 2] = a.z;
      edges[edge + 3] = isUpright ? 1 : dx / run;
      edges[edge + 4] = isUpright ? 0 : dz / run;
      edges[edge + 5] = isUpright ? 1e-9 : run;
      edges[edge + 6] = (b.y - a.y) / edges[edge + 5];
    }
    this.#gradient = triangle.ny > UPRIGHT ? triangle.slope : 0;
    this.#upX = triangle.upX;
    this.#upZ = triangle.upZ;
  }

  /** Finds the results. Each lies on an edge, or where the rim is furthest up or down the plane. */
  sample(): void {
    const edges = this.#edges, { x, z, outer, inner } = this, gradient = this.#gradient;
    let bottom = Infinity, top = -Infinity, innerTop = -Infinity;
    let hasBottom = gradient > 0, hasTop = hasBottom, hasInnerTop = hasBottom;
    for (let edge = 0; edge < 3 * EDGE; edge += EDGE) {
      const toX = x - edges[edge], toZ = z - edges[edge + 2];
      const wayX = edges[edge + 3], wayZ = edges[edge + 4];
      const inside = wayX * toZ - wayZ * toX;
      if (inside >= outer) continue;
      const uphill = wayX * this.#upZ - wayZ * this.#upX;
      hasBottom &&= inside >= outer * uphill;
      hasTop &&= inside >= -outer * uphill;
      hasInnerTop &&= inside >= -inner * uphill;

      const along = wayX * toX + wayZ * toZ, run = edges[edge + 5];
      const half = Math.sqrt(outer * outer - inside * inside);
      if (!(along + half >= 0 && along - half <= run)) continue;
      const y = edges[edge + 1], slope = edges[edge + 6];
      const first = y + slope * (along > half ? along - half : 0);
      const last = y + slope * (along + half < run ? along + half : run);
      const low = slope > 0 ? first : last, high = slope > 0 ? last : first;
      if (low < bottom) bottom = low;
      if (high > top) top = high;
      if (high <= innerTop || inner <= Math.abs(inside)) continue;
      const innerHalf = Math.sqrt(inner * inner - inside * inside);
      if (along + innerHalf < 0 || along - innerHalf > run) continue;
      const reach = slope > 0 ? along + innerHalf : along - innerHalf;
      const innerHigh = y + slope * (reach < 0 ? 0 : reach > run ? run : reach);
      if (innerHigh > innerTop) innerTop = innerHigh;
    }
    const y = edges[1] + gradient * ((x - edges[0]) * this.#upX + (z - edges[2]) * this.#upZ);
    this.bottom = hasBottom ? y - gradient * outer : bottom;
    this.top = hasTop ? y + gradient * outer : top;
    this.innerTop = hasInnerTop ? y + gradient * inner : innerTop;
  }
}
