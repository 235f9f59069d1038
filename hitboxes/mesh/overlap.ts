// Upright shapes against a mesh: whether they overlap, how they part, and how far one can be pushed.

import { SWEEP_END, TOUCH } from "../../core/tolerances.ts";
import { type Piece, STRIDE } from "../kernel/piece.ts";
import type { Probe } from "../kernel/probe.ts";
import { PrismProbe } from "./prism_probe.ts";
import { TriangleProbe } from "./triangle_probe.ts";
import { ENDLESS_HEIGHT, MAX, MIN, NORMAL, RECORD, Triangles } from "./triangles.ts";

/** The ways out of this many of the triangles that a shape is deepest in are tried for all. */
const MAX_WAYS = 6;

/** A unit direction, and how far along it a shape is clear of one triangle. */
type Way = [x: number, y: number, z: number, length: number];

/** The scratch of these tests. Only parting, which follows an overlap, allocates. */
export class MeshOverlap {
  readonly #triangles = new Triangles();
  readonly #cylinder = new TriangleProbe(this.#triangles);
  readonly #prism = new PrismProbe(this.#triangles);
  #isRound = false;

  constructor() {
    this.#triangles.floorInset = 0;
  }

  /** Whether a convex piece overlaps a mesh. */
  overlaps(mesh: Piece, piece: Piece): boolean {
    this.#collect(mesh, piece, 0, 0, 0);
    for (let i = 0; i < this.#triangles.count; i++) if (this.#meets(i * RECORD)) return true;
    return false;
  }

  /**
   * Whether any of a shape's pieces overlaps a mesh. If so, moving the shape by `−out.distance` along
   * the normal of `out` clears every triangle. The way out of one triangle may lead into the next, so
   * each promising direction is followed to its end, and the shortest wins.
   */
  separate(mesh: Piece, pieces: readonly Piece[], out: Probe): boolean {
    if (!pieces.some((piece) => this.overlaps(mesh, piece))) return false;
    const ways: Way[] = [];
    for (const piece of pieces) {
      this.#collect(mesh, piece, 0, 0, 0);
      for (let at = 0; at < this.#triangles.count * RECORD; at += RECORD) {
        if (this.#meets(at)) ways.push(this.#wayOutOf(at));
      }
    }
    ways.sort((a, b) => b[3] - a[3]).splice(MAX_WAYS);
    const sum = [0, 1, 2].map((axis) => ways.reduce((sum, way) => sum + way[axis] * way[3], 0));
    const size = Math.sqrt(sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2]);
    if (size > TOUCH) ways.push([sum[0] / size, sum[1] / size, sum[2] / size, 0]);
    ways.push([0, 1, 0, 0]);

    let shortest = Infinity;
    for (const way of ways) {
      const length = this.#follow(mesh, pieces, way, shortest);
      if (length >= shortest - SWEEP_END) continue;
      shortest = length;
      [out.nx, out.ny, out.nz] = way;
    }
    out.distance = -shortest;
    return true;
  }

  /**
   * The part of a level push that a piece makes before it is `gap` from a mesh. What is within `gap`
   * of its bottom or its top does not stop it, and nor does what it touches and moves along or off.
   */
  push(mesh: Piece, piece: Piece, dx: number, dz: number, gap: number): number {
    const triangles = this.#triangles, cylinder = this.#cylinder, prism = this.#prism;
    const length = Math.sqrt(dx * dx + dz * dz), scale = 1 + gap / length;
    this.#collect(mesh, piece, 0, 0, 0, length + gap, gap);
    cylinder.dx = prism.dx = dx * scale;
    cylinder.dz = prism.dz = dz * scale;
    let first = 1;
    for (let at = 0; at < triangles.count * RECORD; at += RECORD) {
      if (this.#isRound) {
        if (cylinder.sweep(at)) first = Math.min(first, cylinder.enter);
      } else if (prism.sweep(at) && prism.leave > 0) {
        const isApproach = prism.enter > 0 || dx * prism.nx + dz * prism.nz < -SWEEP_END;
        if (isApproach) first = Math.min(first, prism.enter);
      }
    }
    return first < 1 ? Math.max(0, first * scale - gap / length) : 1;
  }

  /** Takes the shape of a piece, and lists the triangles within `pad` of it once it has moved. */
  #collect(
    mesh: Piece,
    piece: Piece,
    x: number,
    y: number,
    z: number,
    pad: number = 0,
    trim: number = 0,
  ): void {
    const triangles = this.#triangles, cylinder = this.#cylinder, prism = this.#prism;
    triangles.minX = piece.minX + x - pad;
    triangles.maxX = piece.maxX + x + pad;
    triangles.minY = piece.bottom + y;
    triangles.maxY = piece.top + y;
    triangles.minZ = piece.minZ + z - pad;
    triangles.maxZ = piece.maxZ + z + pad;
    triangles.clear();
    triangles.add(mesh);
    cylinder.dx =
      cylinder.dy =
      cylinder.dz =
      prism.dx =
      prism.dy =
      prism.dz =
        0;
    this.#isRound = piece.outline.length === STRIDE;
    if (!this.#isRound) return prism.become(piece, trim);
    cylinder.x = piece.outline[0];
    cylinder.z = piece.outline[1];
    cylinder.radius = piece.radius;
    cylinder.bottom = Math.max(piece.bottom + trim, -ENDLESS_HEIGHT);
    cylinder.top = Math.min(piece.top - trim, ENDLESS_HEIGHT);
  }

  #meets(at: number): boolean {
    return this.#isRound ? this.#cylinder.overlaps(at) : this.#prism.sweep(at);
  }

  /** A short way out of a triangle that `#meets` has just found. */
  #wayOutOf(at: number): Way {
    const { nx, ny, nz, depth } = this.#prism, cylinder = this.#cylinder;
    if (!this.#isRound) return [nx, ny, nz, depth];
    const [x, y, z] = this.#triangles.data.subarray(at + NORMAL, at + NORMAL + 3);
    const ways: Way[] = [[x, y, z, 0], [0 - x, 0 - y, 0 - z, 0], [0, 1, 0, 0], [0, -1, 0, 0]];
    if (cylinder.nx !== 0 || cylinder.nz !== 0) ways.push([cylinder.nx, 0, cylinder.nz, 0]);
    for (const way of ways) way[3] = findSpan(cylinder, at, way) ? cylinder.leave : 0;
    return ways.reduce((a, b) => b[3] < a[3] - SWEEP_END ? b : a);
  }

  /** How far along a way the pieces first overlap nothing, or else at least `limit`. */
  #follow(mesh: Piece, pieces: readonly Piece[], way: Way, limit: number): number {
    const prism = this.#prism, [x, y, z] = way;
    let end = 0;
    // Each round leaves at least one triangle behind for good.
    for (let length = -1; end > length + SWEEP_END && end < limit;) {
      length = end;
      for (const piece of pieces) {
        this.#collect(mesh, piece, x * length, y * length, z * length);
        [prism.dx, prism.dy, prism.dz] = way;
        const probe = this.#isRound ? this.#cylinder : prism;
        for (let at = 0; at < this.#triangles.count * RECORD; at += RECORD) {
          if (!(this.#isRound ? findSpan(this.#cylinder, at, way) : prism.sweep(at))) continue;
          if (probe.enter < length - TOUCH) end = Math.max(end, probe.leave + TOUCH);
        }
      }
    }
    return end;
  }
}

/**
 * Whether a cylinder meets a triangle on the endless line along a unit `way`. If so, leaves in its
 * `enter` and `leave` the distances between which they overlap. It sweeps in from beyond both ends.
 */
export function findSpan(cylinder: TriangleProbe, at: number, way: readonly number[]): boolean {
  const { x, z, bottom, top, radius, triangles: { data } } = cylinder;
  let far = radius + 1;
  for (const corner of [MIN, MAX]) {
    far += Math.abs(data[at + corner] - x) + Math.abs(data[at + corner + 2] - z);
    if (way[1] !== 0) far += Math.abs(data[at + corner + 1] - bottom) + (top - bottom);
  }
  const sweepFrom = (distance: number): number => {
    cylinder.x = x + way[0] * distance;
    cylinder.z = z + way[2] * distance;
    cylinder.bottom = bottom + way[1] * distance;
    cylinder.top = top + way[1] * distance;
    cylinder.dx = -2 * way[0] * distance;
    cylinder.dy = -2 * way[1] * distance;
    cylinder.dz = -2 * way[2] * distance;
    return cylinder.sweep(at) ? distance * (1 - 2 * cylinder.enter) : NaN;
  };
  const leave = sweepFrom(far), enter = sweepFrom(-far);
  cylinder.x = x;
  cylinder.z = z;
  cylinder.bottom = bottom;
  cylinder.top = top;
  cylinder.enter = enter;
  cylinder.leave = leave;
  return enter < leave;
}
