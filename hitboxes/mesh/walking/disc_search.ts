// The triangles of a mesh that lie over or under a disc, between two heights.

import { SAME_LEVEL } from "../../../core/tolerances.ts";
import { Leaves } from "../leaves.ts";
import type { TriangleTree } from "../tree.ts";
import * as layout from "../layout.ts";

const { COUNT, SHIFT } = layout;

/** Twice an area, in m², that rounding error does not reach. */
const SOME_AREA = 1e-9;

/** Set the disc and the heights, in the tree's own frame. Call a method, and read the results. */
export class DiscSearch {
  x = NaN;
  z = NaN;
  radius = NaN;
  minY = NaN;
  maxY = NaN;

  /** Results: where each of `count` triangles starts in the tree's indices, in rising order. */
  found: Int32Array = new Int32Array(64);
  count = 0;

  readonly #leaves = new Leaves();

  /** Looks through the whole tree. */
  search(tree: TriangleTree): void {
    const leaves = this.#leaves, reach = this.radius + SAME_LEVEL;
    leaves.minX = this.x - reach;
    leaves.minY = this.minY;
    leaves.minZ = this.z - reach;
    leaves.maxX = this.x + reach;
    leaves.maxY = this.maxY;
    leaves.maxZ = this.z + reach;
    leaves.start(tree);
    let size = 0;
    for (let link; (link = leaves.next(tree)) !== 0;) {
      if (size + COUNT > this.found.length) this.#grow();
      const first = link >>> SHIFT, count = link & COUNT, { found } = this;
      for (let i = 0; i < count; i++) found[size++] = 3 * (first + i);
    }
    this.sift(tree, this.found, 0, size);
  }

  /**
   * Looks through a range of a list that is no longer than `found`, or is that. The test has no
   * branches: a processor cannot foresee them, and each wrong guess costs as much as the whole test.
   */
  sift({ vertices, indices }: TriangleTree, list: Int32Array, start: number, end: number): void {
    const { x, z, minY, maxY, found } = this, reach = this.radius * this.radius;
    let count = 0;
    for (let at = start; at < end; at++) {
      const i = found[count] = list[at];
      const a = 3 * indices[i], b = 3 * indices[i + 1], c = 3 * indices[i + 2];
      const ax = vertices[a] - x, bx = vertices[b] - x, cx = vertices[c] - x;
      const az = vertices[a + 2] - z, bz = vertices[b + 2] - z, cz = vertices[c + 2] - z;
      // The tree has put the lowest corner first, and wound the others.
      const isAround = +(ax * bz - az * bx > SOME_AREA) & +(bx * cz - bz * cx > SOME_AREA) &
        +(cx * az - cz * ax > SOME_AREA);
      const isCrossed = +(toEdge(ax, az, bx, bz) <= reach) | +(toEdge(bx, bz, cx, cz) <= reach) |
        +(toEdge(cx, cz, ax, az) <= reach);
      count += (isAround | isCrossed) & +(vertices[a + 1] <= maxY) &
        (+(vertices[b + 1] >= minY) | +(vertices[c + 1] >= minY));
    }
    this.count = count;
  }

  #grow(): void {
    const found = new Int32Array(2 * this.found.length);
    found.set(this.found);
    this.found = found;
  }
}

/** The squared distance from the origin to an edge. */
function toEdge(ax: number, az: number, bx: number, bz: number): number {
  const ex = ax - bx, ez = az - bz, along = (ax * ex + az * ez) / (ex * ex + ez * ez + 1e-30);
  // The same, kept within 0 to 1.
  const part = (Math.abs(along) - Math.abs(along - 1) + 1) / 2;
  const x = ax - ex * part, z = az - ez * part;
  return x * x + z * z;
}
