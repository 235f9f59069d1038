// The common move, which needs none of the events of `MeshStride`. If one spot of floor stays well
// under the walker's disc, and no floor that it meets is more than a step above that spot, then it can
// neither fall nor meet a step that is too high. It only has to mind the walls, and to find its height
// at the end.

import {
  MESH_LEVEL,
  MIN_TREAD,
  SAME_LEVEL,
  SEAM,
  SWEEP_END,
  TOUCH,
} from "../../../core/tolerances.ts";
import type { NearTriangle, NearTriangles, WalkingCylinder } from "./near_triangles.ts";

/** It looks for a higher spot if the one under its centre is more than this part of a step down. */
const LOW_SPOT = 0.6;

/** The scratch of such a move. */
export class Glide {
  /** Result: the part of the move that was made. */
  fraction = 0;

  readonly #near: NearTriangles;
  /** The floor that has the spot; `null` for the ground or the air. */
  #support: NearTriangle | null = null;
  /** The floors that it may rest on. */
  readonly #floors: NearTriangle[] = [];
  #floorCount = 0;
  /** The part of the move before it comes to a floor that may or may not be too high. */
  #certain = NaN;
  /** The triangles that may stop it. */
  readonly #obstacles: NearTriangle[] = [];
  #obstacleCount = 0;
  /** The soles stay between these heights. */
  #lowest = NaN;
  #highest = NaN;
  /** How far it can climb. */
  #step = NaN;

  constructor(near: NearTriangles) {
    this.#near = near;
  }

  /**
   * Makes the move that the triangles cover, but leaves `x` and `z` to the caller. False, with nothing
   * changed, if it is not such a move.
   */
  take(walker: WalkingCylinder): boolean {
    const { dx, dz } = this.#near, reach = walker.radius - 2 * MIN_TREAD;
    if (reach < 0 || dx * dx + dz * dz > reach * reach) return false;
    // In fields, since V8 boxes a number that `?:` chooses between a boxed one and a bare one.
    this.#lowest = walker.near.world.groundY;
    this.#step = walker.stepHeight;
    if (walker.isAirborne) {
      this.#lowest = walker.y;
      this.#step = SAME_LEVEL;
    }
    this.#findSupport(walker);
    if (walker.y - this.#lowest > walker.stepHeight * LOW_SPOT) this.#raiseSupport(walker);
    if (this.#lowest < walker.y - walker.stepHeight) return false;
    if (!this.#sort(walker) || !this.#sweep(walker)) return false;
    this.#land(walker);
    return true;
  }

  /** Takes the spot under its centre. */
  #findSupport(walker: WalkingCylinder): void {
    const near = this.#near, { list } = near, { x, y, z } = walker;
    let lowest = this.#lowest;
    this.#support = null;
    for (let i = 0; i < near.count && lowest < y; i++) {
      const triangle = list[i], { a } = triangle;
      if (!triangle.isFloor || !near.isUnderAxis(triangle)) continue;
      const height = a.y + ((x - a.x) * triangle.upX + (z - a.z) * triangle.upZ) * triangle.slope;
      if (height <= lowest || height > y + SAME_LEVEL) continue;
      this.#support = triangle;
      lowest = height;
    }
    this.#lowest = lowest;
  }

  /** On a steep slope or on stairs, takes the highest spot that stays under its disc by a tread. */
  #raiseSupport(walker: WalkingCylinder): void {
    const near = this.#near, { list, probe, dx, dz } = near, { x, y, z, radius } = walker;
    probe.x = x + dx / 2;
    probe.z = z + dz / 2;
    probe.radius = radius - 2 * MIN_TREAD - Math.sqrt(dx * dx + dz * dz) / 2;
    for (let i = 0; i < near.count; i++) {
      const triangle = list[i];
      if (!triangle.isFloor || triangle.minY > y + SAME_LEVEL) continue;
      probe.peak(triangle);
      if (probe.height <= this.#lowest + MIN_TREAD || !probe.rest(triangle)) continue;
      if (probe.height <= this.#lowest || probe.height > y + SAME_LEVEL) continue;
      this.#support = triangle;
      this.#lowest = Math.min(probe.height, triangle.maxY);
    }
    probe.x = x;
    probe.z = z;
    probe.radius = radius;
  }

  /** Sorts the triangles into floors and obstacles. False if it starts on one that may be either. */
  #sort(walker: WalkingCylinder): boolean {
    const near = this.#near, { list, probe, dx, dz } = near, lowest = this.#lowest;
    const x = walker.x + dx / 2, z = walker.z + dz / 2, length = Math.sqrt(dx * dx + dz * dz);
    const reach = walker.radius + length / 2, step = this.#step;
    let highest = walker.y > lowest ? walker.y : lowest, floors = 0, obstacles = 0;
    let piece = this.#support && this.#support.piece;
    this.#certain = Infinity;
    probe.dx = dx;
    probe.dy = 0;
    probe.dz = dz;
    for (let i = 0; i < near.count; i++) {
      const triangle = list[i];
      if (!triangle.isFloor || triangle.minY > lowest + 2 * step + SEAM) {
        this.#obstacles[obstacles++] = triangle;
        continue;
      }
      const { a, upX, upZ, maxY } = triangle;
      const onPlane = a.y + ((x - a.x) * upX + (z - a.z) * upZ + reach) * triangle.slope;
      const peak = onPlane < maxY ? onPlane : maxY;
      if (peak < lowest - MESH_LEVEL) continue;
      // A floor that may be too high is left to `MeshStride`, as is the choice between two pieces.
      if (peak <= lowest + step && (piece ??= triangle.piece) === triangle.piece) {
        if (peak > highest) highest = peak;
        this.#floors[floors++] = triangle;
        continue;
      }
      if (length < SWEEP_END) return false;
      if (!probe.cross(triangle) || probe.leave <= 0) continue;
      this.#certain = Math.min(this.#certain, probe.enter - 2 * SWEEP_END / length);
      if (this.#certain <= 0) return false;
    }
    this.#floorCount = floors;
    this.#obstacleCount = obstacles;
    this.#highest = highest;
    return highest + walker.height <= near.maxY;
  }

  /** Finds `fraction`, and the wall if there is one. False if that may depend on the soles' height. */
  #sweep(walker: WalkingCylinder): boolean {
    const near = this.#near, { probe } = near, isLevel = this.#highest - this.#lowest < TOUCH;
    let wall: NearTriangle | null = null, nx = 0, nz = 0, fraction = 1;
    near.soles = this.#lowest;
    near.head = this.#highest + walker.height;
    for (let i = 0; i < this.#obstacleCount; i++) {
      const triangle = this.#obstacles[i];
      near.fit(triangle);
      if (triangle.maxY < probe.bottom || triangle.minY > probe.top) continue;
      const isHit = probe.sweep(triangle);
      if (!isLevel && probe.startsInside) return false;
      if (!isHit || probe.enter >= fraction) continue;
      wall = triangle;
      fraction = probe.enter;
      nx = probe.nx;
      nz = probe.nz;
      if (!isLevel && probe.ny !== 0) return false;
    }
    if (fraction >= this.#certain) return false;
    if (wall && !isLevel) {
      // The part of it that is a wall at any of those heights must stop it as soon.
      near.soles = this.#highest;
      near.head = this.#lowest + walker.height;
      near.fit(wall);
      if (!probe.sweep(wall) || probe.enter > fraction + TOUCH) return false;
    }
    this.fraction = fraction;
    walker.blocker = wall && wall.piece;
    if (!wall) return true;
    const scale = 1 / Math.sqrt(nx * nx + nz * nz);
    walker.nx = nx * scale;
    walker.nz = nz * scale;
    return true;
  }

  /** Puts the soles on the highest floor under the disc, where the move ends. */
  #land(walker: WalkingCylinder): void {
    const near = this.#near, { probe } = near, { radius } = probe;
    let y = this.#lowest, floor = this.#support;
    probe.x = walker.x + near.dx * this.fraction;
    probe.z = walker.z + near.dz * this.fraction;
    for (let i = 0; i < this.#floorCount; i++) {
      const triangle = this.#floors[i];
      probe.radius = radius;
      probe.peak(triangle);
      if (probe.height <= y && floor) continue;
      // A level floor is a step, and it does not climb what it has only just touched.
      const isLevel = triangle.minY === triangle.maxY;
      probe.radius = isLevel ? radius - 2 * SWEEP_END : radius;
      if (!probe.rest(triangle) || probe.height < y - MESH_LEVEL) continue;
      floor = triangle;
      y = Math.max(y, isLevel ? triangle.maxY : Math.min(probe.height, triangle.maxY));
    }
    probe.radius = radius;
    walker.y = y;
    walker.floor = floor && floor.piece;
  }
}
