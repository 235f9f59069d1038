// The common move, which needs none of the events of `MeshStride`. If a floor is under the walker's
// centre, and no other near it is more than a step above that one, then it can neither fall nor meet a
// step that is too high. It only has to mind the walls, and to find its height at the end.

import { MESH_LEVEL, MIN_TREAD, SAME_LEVEL, SWEEP_END, TOUCH } from "../../../core/tolerances.ts";
import type { NearTriangles, WalkingCylinder } from "./near_triangles.ts";
import * as layout from "../layout.ts";

const { FLOOR, KIND, MAX, MIN, NORMAL, RECORD } = layout;

/** The scratch of such a move. */
export class Glide {
  /** Result: the part of the move that was made. */
  fraction = 0;

  readonly #near: NearTriangles;
  /** The records of the floors that it may rest on, and the most that each may raise it to. */
  readonly #floors: number[] = [];
  readonly #peaks: number[] = [NaN];
  #floorCount = 0;
  /** The records of the triangles that may stop it. */
  readonly #obstacles: number[] = [];
  #obstacleCount = 0;
  /** The soles stay between these heights. */
  #lowest = 0;
  #highest = 0;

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
    const support = this.#findSupport(walker);
    if (this.#lowest < walker.y - walker.stepHeight || !this.#sort(walker, support)) return false;
    if (!this.#sweep(walker)) return false;
    this.#land(walker, support);
    return true;
  }

  /** Finds the highest floor under its centre, or −1, and `#lowest`. That spot stays under its disc. */
  #findSupport(walker: WalkingCylinder): number {
    const near = this.#near, { data } = near, { x, y, z } = walker;
    let support = -1, lowest = walker.isAirborne ? y : walker.near.world.groundY;
    for (let at = 0, end = near.count * RECORD; at < end && lowest < y; at += RECORD) {
      if (data[at + KIND] !== FLOOR || !near.isUnderAxis(at) || !near.isWanted(at)) continue;
      const aside = (data[at] - x) * data[at + NORMAL] + (data[at + 2] - z) * data[at + NORMAL + 2];
      const height = data[at + 1] + aside / data[at + NORMAL + 1];
      if (height <= lowest || height > y + SAME_LEVEL) continue;
      support = at;
      lowest = height;
    }
    this.#lowest = lowest;
    return support;
  }

  /** Sorts the triangles into floors and obstacles. False if it is unclear which one of them is. */
  #sort(walker: WalkingCylinder, support: number): boolean {
    const near = this.#near, { data, pieces, dx, dz } = near, { stepHeight, isAirborne } = walker;
    const x = walker.x + dx / 2, z = walker.z + dz / 2, lowest = this.#lowest;
    const reach = walker.radius + Math.sqrt(dx * dx + dz * dz) / 2;
    const step = isAirborne ? SAME_LEVEL : stepHeight;
    let highest = walker.y > lowest ? walker.y : lowest, floors = 0, obstacles = 0;
    let piece = support < 0 ? null : pieces[support / RECORD];
    for (let at = 0, end = near.count * RECORD; at < end; at += RECORD) {
      if (!near.isWanted(at)) continue;
      if (data[at + KIND] !== FLOOR || data[at + MIN + 1] > lowest + 2 * step + 2 * MESH_LEVEL) {
        this.#obstacles[obstacles++] = at;
        continue;
      }
      let peak = data[at + MAX + 1];
      if (peak > lowest + SAME_LEVEL) {
        const nx = data[at + NORMAL], nz = data[at + NORMAL + 2];
        const rise = (data[at] - x) * nx + (data[at + 2] - z) * nz +
          reach * Math.sqrt(nx * nx + nz * nz);
        const onPlane = data[at + 1] + rise / data[at + NORMAL + 1];
        if (onPlane < peak) peak = onPlane;
      }
      if (peak < lowest - MESH_LEVEL) continue;
      // Which of two obstacles it stands on is left to the long way too.
      if (peak > lowest + step || (piece ??= pieces[at / RECORD]) !== pieces[at / RECORD]) {
        return false;
      }
      if (peak > highest) highest = peak;
      this.#peaks[floors] = peak;
      this.#floors[floors++] = at;
    }
    this.#floorCount = floors;
    this.#obstacleCount = obstacles;
    this.#highest = highest;
    return highest + walker.height <= near.wanted[4];
  }

  /** Finds `fraction`, and the wall if there is one. False if that may depend on the soles' height. */
  #sweep(walker: WalkingCylinder): boolean {
    const near = this.#near, { probe, data } = near, isLevel = this.#highest - this.#lowest < TOUCH;
    let wall = -1, nx = 0, nz = 0, fraction = 1;
    probe.dx = near.dx;
    probe.dy = 0;
    probe.dz = near.dz;
    near.soles = this.#lowest;
    near.head = this.#highest + walker.height;
    for (let i = 0; i < this.#obstacleCount; i++) {
      const at = this.#obstacles[i];
      near.fit(at);
      if (data[at + MAX + 1] < probe.bottom || data[at + MIN + 1] > probe.top) continue;
      const isHit = probe.sweep(at);
      if (!isLevel && probe.startsInside) return false;
      if (!isHit || probe.enter >= fraction) continue;
      wall = at;
      fraction = probe.enter;
      nx = probe.nx;
      nz = probe.nz;
      if (!isLevel && probe.ny !== 0) return false;
    }
    if (wall >= 0 && !isLevel) {
      // The part of it that is a wall at any of those heights must stop it as soon.
      near.soles = this.#highest;
      near.head = this.#lowest + walker.height;
      near.fit(wall);
      if (!probe.sweep(wall) || probe.enter > fraction + TOUCH) return false;
    }
    this.fraction = fraction;
    walker.blocker = wall < 0 ? null : near.pieces[wall / RECORD];
    if (wall < 0) return true;
    const scale = 1 / Math.sqrt(nx * nx + nz * nz);
    walker.nx = nx * scale;
    walker.nz = nz * scale;
    return true;
  }

  /** Puts the soles on the highest floor under the disc, where the move ends. */
  #land(walker: WalkingCylinder, support: number): void {
    const near = this.#near, { probe, data } = near, { radius } = probe;
    let y = this.#lowest, floor = support;
    probe.x = walker.x + near.dx * this.fraction;
    probe.z = walker.z + near.dz * this.fraction;
    for (let i = 0; i < this.#floorCount; i++) {
      const at = this.#floors[i], peak = this.#peaks[i];
      if (peak <= y && floor >= 0) continue;
      // A level floor is a step, and it does not climb what it has only just touched.
      const isLevel = data[at + MIN + 1] === data[at + MAX + 1];
      probe.radius = isLevel ? radius - 2 * SWEEP_END : radius;
      if (!probe.rest(at) || probe.height < y - MESH_LEVEL) continue;
      floor = at;
      y = Math.max(y, isLevel ? peak : Math.min(probe.height, data[at + MAX + 1]));
    }
    probe.radius = radius;
    walker.y = y;
    walker.floor = floor < 0 ? null : near.pieces[floor / RECORD];
  }
}
