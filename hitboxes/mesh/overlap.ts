// Upright shapes against a mesh: whether they overlap, how they part, and how far one can be pushed.

import { SWEEP_END, TOUCH } from "../../core/tolerances.ts";
import { type Piece, STRIDE } from "../kernel/piece.ts";
import type { Probe } from "../kernel/probe.ts";
import { PrismProbe } from "./prism_probe.ts";
import { findSpan, haste, overlapsAt } from "./spans.ts";
import { TriangleProbe } from "./triangle_probe.ts";
import { ENDLESS_HEIGHT, Triangles } from "./triangles.ts";
import type { Triangle } from "./triangle.ts";

/** The ways out of this many of the triangles that a shape is deepest in are tried for all. */
const MAX_WAYS = 6;
/** Triangles are fetched this many at a time, so that a large shape needs no more memory. */
const BATCH = 64;

/** A unit direction, and how far along it a shape is clear of one triangle. */
type Way = [x: number, y: number, z: number, length: number];

/** The scratch of these tests. Only parting, which follows an overlap, allocates. */
export class MeshOverlap {
  readonly #triangles = new Triangles();
  readonly #cylinder = new TriangleProbe();
  readonly #prism = new PrismProbe();
  #isRound = false;
  /** How many of the batch `#next` has given. */
  #given = 0;

  constructor() {
    this.#triangles.floorInset = 0;
    this.#triangles.limit = BATCH;
  }

  /** Whether a convex piece overlaps a mesh. */
  overlaps(mesh: Piece, piece: Piece): boolean {
    this.#collect(mesh, piece, 0, 0, 0);
    for (let triangle; (triangle = this.#next(mesh));) if (this.#meets(triangle)) return true;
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
      for (let triangle; (triangle = this.#next(mesh));) {
        if (this.#meets(triangle)) ways.push(this.#wayOutOf(triangle));
      }
    }
    ways.sort((a, b) => b[3] - a[3]).splice(MAX_WAYS);
    const sum = [0, 1, 2].map((axis) => ways.reduce((sum, way) => sum + way[axis] * way[3], 0));
    const size = Math.sqrt(sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2]);
    if (size > TOUCH) ways.push([sum[0] / size, sum[1] / size, sum[2] / size, 0]);
    ways.push([0, 1, 0, 0]);

    let shortest = Infinity;
    for (const way of ways) {
      const isTried = ways.some((other) =>
        other[3] > way[3] && other.every((part, i) => i > 2 || part === way[i])
      );
      if (isTried) continue;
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
    const cylinder = this.#cylinder, prism = this.#prism;
    const length = Math.sqrt(dx * dx + dz * dz), scale = 1 + gap / length;
    this.#collect(mesh, piece, 0, 0, 0, length + gap, gap);
    cylinder.dx = prism.dx = dx * scale;
    cylinder.dz = prism.dz = dz * scale;
    let first = 1;
    for (let triangle; (triangle = this.#next(mesh));) {
      if (this.#isRound) {
        if (cylinder.sweep(triangle)) first = Math.min(first, cylinder.enter);
      } else if (prism.sweep(triangle) && prism.leave > 0) {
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
    this.#given = 0;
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

  /** The next of the triangles that `#collect` asked for, or `null` after the last. */
  #next(mesh: Piece): Triangle | null {
    const triangles = this.#triangles;
    for (; this.#given === triangles.count; this.#given = 0) {
      if (!triangles.nextBatch(mesh)) return null;
    }
    return triangles.list[this.#given++];
  }

  #meets(triangle: Triangle): boolean {
    return this.#isRound ? this.#cylinder.overlaps(triangle) : this.#prism.sweep(triangle);
  }

  /** A short way out of a triangle that `#meets` has just found: off its plane, up, down or aside. */
  #wayOutOf(triangle: Triangle): Way {
    const prism = this.#prism;
    if (!this.#isRound) return [prism.nx, prism.ny, prism.nz, prism.depth];
    const { x, z, bottom, top, radius, nx, nz, gap } = this.#cylinder, half = (top - bottom) / 2;
    const { a, nx: faceX, ny: faceY, nz: faceZ } = triangle;
    const off = (x - a.x) * faceX + (bottom + half - a.y) * faceY + (z - a.z) * faceZ;
    const depth = radius * Math.sqrt(faceX * faceX + faceZ * faceZ) + half * faceY - Math.abs(off);
    const up = triangle.maxY - bottom,
      down = top - triangle.minY,
      side = off < 0 ? -1 : 1;
    const aside = nx === 0 && nz === 0 ? Infinity : -gap;
    if (depth <= Math.min(up, down, aside) + SWEEP_END) {
      return [0 + side * faceX, 0 + side * faceY, 0 + side * faceZ, depth];
    }
    return aside < Math.min(up, down)
      ? [nx, 0, nz, aside]
      : [0, up <= down ? 1 : -1, 0, Math.min(up, down)];
  }

  /** How far along a way the pieces first overlap nothing, or else at least `limit`. */
  #follow(mesh: Piece, pieces: readonly Piece[], way: Way, limit: number): number {
    const prism = this.#prism, [x, y, z] = way;
    let end = 0;
    // Each round leaves at least one triangle behind for good.
    for (let length = -1, round = 0; end > length + SWEEP_END && end < limit; round++) {
      length = end += haste(round);
      for (const piece of pieces) {
        this.#collect(mesh, piece, x * length, y * length, z * length);
        [prism.dx, prism.dy, prism.dz] = way;
        const probe = this.#isRound ? this.#cylinder : prism;
        for (let triangle; (triangle = this.#next(mesh));) {
          if (this.#isRound && !overlapsAt(this.#cylinder, triangle, way, end)) continue;
          if (!(this.#isRound ? findSpan(this.#cylinder, triangle, way) : prism.sweep(triangle))) {
            continue;
          }
          if (probe.enter < end - TOUCH) end = Math.max(end, probe.leave + TOUCH);
        }
      }
    }
    return end;
  }
}
