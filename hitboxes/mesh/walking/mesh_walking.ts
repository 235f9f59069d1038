// What a walker asks of the meshes near it.

import { CONTACT_GAP, MESH_LEVEL, SAME_LEVEL, SWEEP_END } from "../../../core/tolerances.ts";
import type { Probe } from "../../kernel/probe.ts";
import { findSpan, haste, overlapsAt } from "../spans.ts";
import { MeshStride } from "./mesh_stride.ts";
import { NearTriangles, type SolidPiece, type WalkingCylinder } from "./near_triangles.ts";
import { LONGEST_GLIDE, SlopeEscape } from "./slope_escape.ts";
import { DrawnSurface } from "./surface.ts";
import type { Triangle } from "../triangle.ts";

/** A floor or a ceiling may reach this many metres into a walker and still be taken for one. */
const SUNK = 0.01;
/** Most directions out of triangles that are offered for a way out. */
const MAX_CONTACTS = 6;
/** The cosine of the angle within which two such directions are one. */
const SAME_WAY = 0.999;

/** The scratch and the cache for walking on meshes. All the walkers of a world share one. */
export class MeshWalking {
  readonly #near = new NearTriangles();
  readonly stride: MeshStride = new MeshStride(this.#near);
  readonly surface: DrawnSurface = new DrawnSurface(this.#near);

  readonly #slope = new SlopeEscape(this.#near);
  /** Result of `#rest`. */
  #height = 0;

  /** Has the triangles cover what `#ask` describes, and returns their number. */
  #cover(walker: WalkingCylinder, more: number, aside: number = 0): number {
    this.#ask(walker, more, aside);
    this.#near.cover(walker);
    return this.#near.meshCount;
  }

  /** Asks for the walker's own cylinder, `more` metres below and above it, and `aside` round it. */
  #ask(walker: WalkingCylinder, more: number, aside: number): void {
    const near = this.#near;
    near.reach = walker.radius + aside;
    near.dx = near.dz = 0;
    near.below = more;
    near.above = walker.height + more;
    near.soles = walker.y;
    near.head = walker.y + walker.height;
  }

  /**
   * Whether the disc is over or under a triangle, and not only against it. If so, finds the `#height`
   * of the soles when it rests on it or, with a `side` of −1, of the head when it is beneath.
   */
  #rest(triangle: Triangle, side: number): boolean {
    const near = this.#near, { probe } = near, { radius } = probe;
    const isFloor = triangle.isFloor;
    probe.radius -= 2 * SWEEP_END + (isFloor ? 0 : near.floorInset);
    const isOver = probe.rest(triangle, side);
    probe.radius = radius;
    this.#height = Math.max(triangle.minY, Math.min(probe.height, triangle.maxY));
    if (!isFloor && side > 0) this.#height -= near.shin;
    return isOver;
  }

  /** The meshes' share of `Walker.look`, which has seen to the upright pieces. */
  look(walker: WalkingCylinder): void {
    const count = this.#cover(walker, Infinity), { list, probe, shin } = this.#near;
    const { y } = walker, head = y + walker.height;
    let nearest = walker.floor ? -Infinity : Infinity;
    for (let i = 0; i < count; i++) {
      const triangle = list[i];
      const lowest = triangle.minY, highest = triangle.maxY;
      const isSteep = !triangle.isFloor, soles = isSteep ? y + shin : y;
      if (highest >= head - SUNK && lowest < walker.ceilingY && this.#rest(triangle, -1)) {
        if (this.#height >= head - SUNK && this.#height < walker.ceilingY) {
          // What is within the slack of its head does not press it down.
          walker.ceilingY = this.#height > head - MESH_LEVEL
            ? Math.max(head, this.#height)
            : this.#height;
          walker.isCeilingSteep = isSteep;
        }
      }
      if (lowest > soles + SUNK || highest < walker.floorY - MESH_LEVEL) continue;
      if (!this.#rest(triangle, 1)) continue;
      const height = this.#height;
      if (height > y + SUNK || height < walker.floorY - MESH_LEVEL) continue;
      // On one level, a floor beats a slope, and then what is most under it wins.
      probe.bottom = -Infinity;
      probe.top = Infinity;
      probe.measure(triangle);
      const isBetter = isSteep === walker.isFloorSteep ? probe.gap < nearest : !isSteep;
      if (height > walker.floorY + MESH_LEVEL || isBetter) {
        walker.floor = triangle.piece;
        walker.isFloorSteep = isSteep;
        nearest = probe.gap;
      }
      if (height > walker.floorY && isSteep === walker.isFloorSteep) walker.floorY = height;
    }
    // A floor that has come up into it does not press it into a ceiling.
    if (walker.floorY > y + MESH_LEVEL) {
      walker.floorY = Math.max(y, Math.min(walker.floorY, walker.ceilingY - walker.height));
    }
  }

  /** The first mesh that the walker overlaps, or `null`. With `bare`, the gap is not needed. */
  intruder(walker: WalkingCylinder, bare: boolean): SolidPiece | null {
    const count = this.#cover(walker, 0), near = this.#near, { list, probe } = near;
    for (let i = 0; i < count; i++) {
      const triangle = list[i];
      if (bare) probe.radius = walker.radius - CONTACT_GAP - triangle.rounding;
      near.fit(triangle);
      if (probe.overlaps(triangle)) return triangle.piece;
    }
    return null;
  }

  /** Whether the walker overlaps a triangle. If so, `out` gets the level distance and normal of the deepest. */
  measureEdge(walker: WalkingCylinder, out: Probe): boolean {
    const count = this.#cover(walker, 0), near = this.#near, { list, probe } = near;
    out.distance = Infinity;
    for (let i = 0; i < count; i++) {
      const triangle = list[i];
      near.fit(triangle);
      if (!probe.overlaps(triangle)) continue;
      const distance = probe.nx === 0 && probe.nz === 0 ? 0 : walker.radius + probe.gap;
      if (distance >= out.distance) continue;
      out.distance = distance;
      out.nx = probe.nx;
      out.nz = probe.nz;
    }
    return out.distance < Infinity;
  }

  /** Adds to `heights` that of the soles on each floor triangle over or under the walker's disc. */
  listFloors(walker: WalkingCylinder, heights: number[]): void {
    const count = this.#cover(walker, Infinity), { list } = this.#near;
    for (let i = 0; i < count; i++) {
      const triangle = list[i];
      if (triangle.isFloor && this.#rest(triangle, 1)) {
        heights.push(this.#height);
      }
    }
  }

  /** Finds the level move that lets a walker that is against steep faces go on by `rise` metres. */
  findSlope(walker: WalkingCylinder, rise: number): SlopeEscape {
    this.#cover(walker, SUNK, LONGEST_GLIDE * (Math.abs(rise) + MESH_LEVEL));
    this.#slope.find(rise);
    return this.#slope;
  }

  /**
   * The level ways out of the triangles that the walker overlaps, deepest first, as x, z and depth.
   * To `ways` it adds a direction that leaves a floor or a ceiling together with the walls.
   */
  listContacts(walker: WalkingCylinder, ways: number[][]): number[][] {
    const count = this.#cover(walker, 0), near = this.#near, { list, probe } = near;
    const all: number[][] = [], contacts: number[][] = [], both = [0, 0, 0];
    for (let i = 0; i < count; i++) {
      const triangle = list[i];
      near.fit(triangle);
      if (!probe.overlaps(triangle)) continue;
      const isPierced = probe.nx === 0 && probe.nz === 0, isFloor = triangle.isFloor;
      const x = isPierced ? triangle.nx : probe.nx;
      const z = isPierced ? triangle.nz : probe.nz, size = Math.sqrt(x * x + z * z);
      if (size > SAME_LEVEL) all.push([x / size, z / size, -probe.gap, isFloor ? 0 : 1]);
      if (!isFloor || !this.#rest(triangle, 1)) continue;
      const up = this.#height - near.soles;
      if (up < walker.height / 2) both[1] = Math.max(both[1], up);
      else if (both[1] <= 0 && this.#rest(triangle, -1)) {
        both[1] = Math.min(both[1], this.#height - near.head);
      }
    }
    for (const contact of all.sort((a, b) => b[3] - a[3] || b[2] - a[2])) {
      const [x, z, depth, isWall] = contact;
      if (contacts.some((other) => x * other[0] + z * other[1] >= SAME_WAY)) continue;
      const more = isWall * Math.max(0, depth - x * both[0] - z * both[2]);
      both[0] += x * more;
      both[2] += z * more;
      if (contacts.push(contact) === MAX_CONTACTS) break;
    }
    const size = Math.sqrt(both[0] * both[0] + both[1] * both[1] + both[2] * both[2]);
    if (size > 0) ways.push(both.map((part) => part / size));
    return contacts;
  }

  /** How far along a unit `way`, from `distance` on, the walker first overlaps no triangle. */
  clear(walker: WalkingCylinder, way: readonly number[], distance: number, limit: number): number {
    const { x, y, z } = walker, near = this.#near, { list, probe } = near;
    // Each round leaves at least one triangle behind for good.
    for (let further = Infinity, round = 0; further > SWEEP_END && distance < limit; round++) {
      distance += haste(round);
      walker.x = x + way[0] * distance;
      walker.y = y + way[1] * distance;
      walker.z = z + way[2] * distance;
      further = 0;
      this.#ask(walker, 0, 0);
      near.gather(walker);
      for (let i = 0; i < near.meshCount; i++) {
        const triangle = list[i];
        near.fit(triangle);
        if (!overlapsAt(probe, triangle, way, further)) continue;
        probe.bottom -= MESH_LEVEL - SAME_LEVEL;
        probe.top += MESH_LEVEL - SAME_LEVEL;
        if (findSpan(probe, triangle, way)) further = Math.max(further, probe.leave);
      }
      distance += further;
    }
    walker.x = x;
    walker.y = y;
    walker.z = z;
    return distance;
  }
}
