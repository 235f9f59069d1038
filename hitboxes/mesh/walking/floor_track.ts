// The floors that a walker's disc crosses in one straight move, and the height that they give it.

import { MESH_LEVEL, MIN_TREAD, SAME_LEVEL, SWEEP_END } from "../../../core/tolerances.ts";
import type { NearTriangle, NearTriangles, SolidPiece } from "./near_triangles.ts";

// What a floor is to the walker. One that it cannot get onto is a wall or a ceiling.
export const AHEAD = 0, UNDERFOOT = 1, IN_THE_WAY = 2;

/** The stretch of a move, in fractions of it, over which the disc overlaps a floor triangle. */
export class FloorCrossing {
  triangle!: NearTriangle;
  enter = 0;
  leave = 0;
  role = AHEAD;
  /** Where the disc last rested on it, and at what height. */
  restX = NaN;
  restZ = NaN;
  restY = NaN;
}

/** Set `time`, call a method, read the results. */
export class FloorTrack {
  /** The move. */
  x = 0;
  z = 0;
  dx = 0;
  dz = 0;
  startY = 0;
  /** The height that the walker cannot go below: the ground, or its own in the air. */
  base = 0;
  /** The soles and their footing stay at least this high, so no floor below it matters. */
  lowest = 0;
  /** The fraction of the move within which two events are one. */
  moment = 0;
  /** The fraction of the move that a question is about. */
  time = 0;
  /** Result: a height. */
  y = 0;

  readonly crossings: FloorCrossing[] = [];
  count = 0;
  readonly #near: NearTriangles;

  constructor(near: NearTriangles) {
    this.#near = near;
  }

  /** Begins the move that is in its fields, and aims the probe along it. */
  start(): void {
    const { dx, dz } = this, { probe } = this.#near, length = Math.sqrt(dx * dx + dz * dz);
    this.count = this.time = 0;
    this.moment = length > SWEEP_END ? SWEEP_END / length : 1;
    probe.dx = dx;
    probe.dz = dz;
    this.aim();
    this.#findLowest(probe.radius - 2 * MIN_TREAD - length / 2);
  }

  /** Finds `lowest` from the corners underfoot that are within `reach` of the middle of the move. */
  #findLowest(reach: number): void {
    const near = this.#near, { list } = near, x = this.x + this.dx / 2, z = this.z + this.dz / 2;
    let lowest = this.base;
    for (let i = 0; i < near.count && reach > 0; i++) {
      const triangle = list[i];
      const top = triangle.maxY;
      if (top <= lowest || top > this.startY + SAME_LEVEL || !triangle.isFloor) continue;
      for (let j = 0, corner = triangle.a; j < 3; j++, corner = corner.next) {
        const toX = corner.x - x, toZ = corner.z - z;
        if (corner.y <= lowest || toX * toX + toZ * toZ > reach * reach) continue;
        lowest = corner.y;
      }
    }
    this.lowest = lowest;
  }

  /** Notes a floor if the disc crosses it. The probe must be as `start` left it. */
  add(triangle: NearTriangle): void {
    const { probe } = this.#near, { moment } = this;
    if (moment === 1) {
      const { radius } = probe;
      probe.radius -= 2 * SWEEP_END;
      const isUnder = probe.rest(triangle);
      probe.radius = radius;
      if (!isUnder) return;
      probe.enter = 0;
      probe.leave = Infinity;
    } else if (!probe.cross(triangle) || probe.enter >= 1 || probe.leave <= moment) return;
    const crossing = this.crossings[this.count++] ??= new FloorCrossing();
    crossing.triangle = triangle;
    crossing.enter = probe.enter > 0 ? probe.enter : 0;
    crossing.leave = probe.leave;
    crossing.role = AHEAD;
    crossing.restX = NaN;
  }

  /** Puts the probe where the move is at `time`. */
  aim(): void {
    const { probe } = this.#near;
    probe.x = this.x + this.dx * this.time;
    probe.z = this.z + this.dz * this.time;
  }

  /** Finds `y`, the height at which the disc rests on one floor, where the probe is. */
  restOn(crossing: FloorCrossing): void {
    const { triangle } = crossing,
      { probe } = this.#near,
      lowest = triangle.minY,
      highest = triangle.maxY;
    if (lowest === highest) this.y = highest;
    else if (crossing.restX === probe.x && crossing.restZ === probe.z) this.y = crossing.restY;
    else {
      crossing.restX = probe.x;
      crossing.restZ = probe.z;
      this.y = crossing.restY = probe.rest(triangle) ? Math.min(probe.height, highest) : lowest;
    }
  }

  /**
   * Finds `y`, the height of the soles, where the probe is. With `isAfter`, a floor that it leaves
   * at that very time does not count.
   */
  findHeight(isAfter: boolean): void {
    const { crossings, time } = this;
    let y = this.base;
    for (let i = 0; i < this.count; i++) {
      const crossing = crossings[i];
      if (crossing.role !== UNDERFOOT || crossing.enter > time || crossing.leave < time) continue;
      if (crossing.triangle.maxY <= y || (isAfter && crossing.leave === time)) continue;
      this.restOn(crossing);
      if (this.y > y) y = this.y;
    }
    this.y = y;
  }

  /** Finds `y`, the highest floor that it stands on by a whole tread. Steps are measured from there. */
  findFooting(): void {
    let y = this.base;
    for (let i = 0; i < this.count; i++) {
      const crossing = this.crossings[i];
      if (!this.#isUnderfoot(crossing)) continue;
      this.restOn(crossing);
      if (this.y > y && this.#distanceTo(crossing) <= -MIN_TREAD) y = this.y;
    }
    this.y = y;
  }

  /** The piece that it stands on at the height `y`; `null` for the ground or the air. */
  findFloor(): SolidPiece | null {
    const level = this.y - MESH_LEVEL;
    let best: FloorCrossing | null = null;
    for (let i = 0; i < this.count; i++) {
      const crossing = this.crossings[i], { triangle } = crossing;
      if (triangle.maxY < level || !this.#isUnderfoot(crossing)) continue;
      this.restOn(crossing);
      if (this.y < level) continue;
      // Of obstacles on one level, it stands on the one that is most under it.
      if (best && this.#isAlone(best.triangle.piece, i)) break;
      if (!best || this.#distanceTo(crossing) < this.#distanceTo(best)) best = crossing;
    }
    return best && best.triangle.piece;
  }

  /** Whether all crossings from `first` on are of one piece. Those of a piece lie together. */
  #isAlone(piece: SolidPiece, first: number): boolean {
    const { crossings } = this;
    return crossings[first].triangle.piece === piece &&
      crossings[this.count - 1].triangle.piece === piece;
  }

  #isUnderfoot({ role, enter, leave }: FloorCrossing): boolean {
    return role === UNDERFOOT && enter <= this.time && leave >= this.time;
  }

  /** From the rim to a floor's footprint; negative where the disc overlaps it. */
  #distanceTo({ triangle }: FloorCrossing): number {
    const { probe } = this.#near;
    probe.bottom = -Infinity;
    probe.top = Infinity;
    probe.measure(triangle);
    return probe.gap;
  }
}
