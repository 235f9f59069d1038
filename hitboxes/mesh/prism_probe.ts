// A convex upright piece with corners, against one triangle, by separating axes.

import { TOUCH } from "../../core/tolerances.ts";
import { type Piece, STRIDE } from "../kernel/piece.ts";
import { ENDLESS_HEIGHT } from "./triangles.ts";
import type { Triangle } from "./triangle.ts";

/** A prism or a wedge, and its move. Set it with `become`, call `sweep`, and read the results. */
export class PrismProbe {
  dx = 0;
  dy = 0;
  dz = 0;
  /** How far apart along every axis the two must be not to overlap; negative lets them touch. */
  margin = -TOUCH;

  /** Results: the fractions of the endless line of the move between which they overlap. */
  enter = 0;
  leave = 0;
  /** Result, if they overlap at the start: the shortest way out, and its length. */
  nx = 0;
  ny = 0;
  nz = 0;
  depth = 0;

  /** x, y and z of each corner, of the direction of each edge, and of the normal of each face. */
  readonly #corners: number[] = [];
  readonly #edges: number[] = [];
  readonly #normals: number[] = [];

  /** Takes the shape of a piece, less `trim` metres at its bottom and its top. */
  become({ outline, bottom, top, slope }: Piece, trim: number = 0): void {
    const corners = this.#corners, edges = this.#edges, normals = this.#normals;
    const low = Math.max(bottom + trim, -ENDLESS_HEIGHT),
      high = Math.min(top - trim, ENDLESS_HEIGHT);
    corners.length = edges.length = normals.length = 0;
    edges.push(0, 1, 0);
    normals.push(0, 1, 0);
    for (let i = 0; i < outline.length; i += STRIDE) {
      const isFoot = slope > 0 && i % (3 * STRIDE) === 0;
      corners.push(
        outline[i],
        low,
        outline[i + 1],
        outline[i],
        isFoot ? low : high,
        outline[i + 1],
      );
      edges.push(-outline[i + 3], 0, outline[i + 2]);
      normals.push(outline[i + 2], 0, outline[i + 3]);
    }
    if (slope === 0) return;
    edges.push(-outline[3], slope, outline[2]);
    normals.push(outline[3] * slope, 1, -outline[2] * slope);
  }

  /** Whether it meets the triangle on the endless line of its move. */
  sweep(triangle: Triangle): boolean {
    const edges = this.#edges, normals = this.#normals;
    this.enter = -Infinity;
    this.leave = this.depth = Infinity;
    for (let i = 0; i < normals.length; i += 3) {
      if (!this.#narrow(triangle, normals[i], normals[i + 1], normals[i + 2])) return false;
    }
    for (let side = 0, from = triangle.c; side < 3; side++, from = from.next) {
      const to = from.next;
      const x = to.x - from.x, y = to.y - from.y;
      const z = to.z - from.z;
      for (let i = 0; i < edges.length; i += 3) {
        const ex = edges[i], ey = edges[i + 1], ez = edges[i + 2];
        if (!this.#narrow(triangle, y * ez - z * ey, z * ex - x * ez, x * ey - y * ex)) {
          return false;
        }
      }
    }
    return this.#narrow(triangle, triangle.nx, triangle.ny, triangle.nz);
  }

  /** Narrows `enter` and `leave` to when the two overlap along an axis. False if nothing is left. */
  #narrow(triangle: Triangle, x: number, y: number, z: number): boolean {
    const size = Math.sqrt(x * x + y * y + z * z);
    if (size < TOUCH) return true;
    const corners = this.#corners;
    let lowest = Infinity, highest = -Infinity;
    for (let i = 0; i < corners.length; i += 3) {
      for (let j = 0, corner = triangle.a; j < 3; j++, corner = corner.next) {
        const way = (corner.x - corners[i]) * x + (corner.y - corners[i + 1]) * y +
          (corner.z - corners[i + 2]) * z;
        if (way < lowest) lowest = way;
        if (way > highest) highest = way;
      }
    }
    // They overlap while the prism has gone from `lowest` to `highest` along the axis.
    lowest = lowest / size - this.margin;
    highest = highest / size + this.margin;
    if (Math.min(highest, -lowest) < this.depth) {
      const side = (highest < -lowest ? 1 : -1) / size;
      this.depth = Math.min(highest, -lowest);
      this.nx = x * side + 0;
      this.ny = y * side + 0;
      this.nz = z * side + 0;
    }
    const rate = (this.dx * x + this.dy * y + this.dz * z) / size;
    if (Math.abs(rate) < TOUCH / 100) return lowest < 0 && highest > 0;
    this.enter = Math.max(this.enter, (rate > 0 ? lowest : highest) / rate);
    this.leave = Math.min(this.leave, (rate > 0 ? highest : lowest) / rate);
    return this.enter < this.leave;
  }
}
