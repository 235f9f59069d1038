// The common move, which needs none of the events of `MeshStride`. If a floor is under the walker's
// centre, and no other near it is more than a step above that one, then it can neither fall nor meet a
// step that is too high. It only has to mind the walls, and to find its height at the end.

import { MESH_LEVEL, MIN_TREAD, SAME_LEVEL, SWEEP_END, TOUCH } from "../../../core/tolerances.ts";
import type { NearTriangle, NearTriangles, WalkingCylinder } from "./near_triangles.ts";

/** The scratch of such a move. */
export class Glide {
  /** Result: the part of the move that was made. */
  fraction = 0;

  readonly #near: NearTriangles;
  /** The floors that it may rest on, and the most that each may raise it to. */
  readonly #floors: NearTriangle[] = [];
  readonly #peaks: number[] = [NaN];
  #floorCount = 0;
  /** The triangles that may stop it. */
  readonly #obstacles: NearTriangle[] = [];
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

  /** Finds the highest floor under its centre, if any, and `#lowest`. That spot stays under its disc. */
  #findSupport(walker: WalkingCylinder): NearTriangle | null {
    const near = this.#near, { list } = near, { x, y, z } = walker;
    let support: NearTriangle | null = null,
      lowest = walker.isAirborne ? y : walker.near.world.groundY;
    for (let i = 0; i < near.count && lowest < y; i++) {
      const triangle = list[i];
      if (!triangle.isFloor || !near.isUnderAxis(triangle) || !near.isWanted(triangle)) continue;
      const aside = (triangle.a.x - x) * triangle.nx + (triangle.a.z - z) * triangle.nz;
      const height = triangle.a.y + aside / triangle.ny;
      if (height <= lowest || height > y + SAME_LEVEL) continue;
      support = triangle;
      lowest = height;
    }
    this.#lowest = lowest;
    return support;
  }

  /** Sorts the triangles into floors and obstacles. False if it is unclear which one of them is. */
  #sort(walker: WalkingCylinder, support: NearTriangle | null): boolean {
    const near = this.#near, { list, dx, dz } = near, { stepHeight, isAirborne } = walker;
    const x = walker.x + dx / 2, z = walker.z + dz / 2, lowest = this.#lowest;
    const reach = walker.radius + Math.sqrt(dx * dx + dz * dz) / 2;
    const step = isAirborne ? SAME_LEVEL : stepHeight;
    let highest = walker.y > lowest ? walker.y : lowest, floors = 0, obstacles = 0;
    let piece = support && support.piece;
    for (let i = 0; i < near.count; i++) {
      const triangle = list[i];
      if (!near.isWanted(triangle)) continue;
      if (!triangle.isFloor || triangle.minY > lowest + 2 * step + 2 * MESH_LEVEL) {
        this.#obstacles[obstacles++] = triangle;
        continue;
      }
      let peak = triangle.maxY;
      if (peak > lowest + SAME_LEVEL) {
        const nx = triangle.nx, nz = triangle.nz;
        const rise = (triangle.a.x - x) * nx + (triangle.a.z - z) * nz +
          reach * Math.sqrt(nx * nx + nz * nz);
        const onPlane = triangle.a.y + rise / triangle.ny;
        if (onPlane < peak) peak = onPlane;
      }
      if (peak < lowest - MESH_LEVEL) continue;
      // Which of two obstacles it stands on is left to the long way too.
      if (peak > lowest + step || (piece ??= triangle.piece) !== triangle.piece) {
        return false;
      }
      if (peak > highest) highest = peak;
      this.#peaks[floors] = peak;
      this.#floors[floors++] = triangle;
    }
    this.#floorCount = floors;
    this.#obstacleCount = obstacles;
    this.#highest = highest;
    return highest + walker.height <= near.wanted[4];
  }

  /** Finds `fraction`, and the wall if there is one. False if that may depend on the soles' height. */
  #sweep(walker: WalkingCylinder): boolean {
    const near = this.#near, { probe } = near, isLevel = this.#highest - this.#lowest < TOUCH;
    let wall: NearTriangle | null = null, nx = 0, nz = 0, fraction = 1;
    probe.dx = near.dx;
    probe.dy = 0;
    probe.dz = near.dz;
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
  #land(walker: WalkingCylinder, support: NearTriangle | null): void {
    const near = this.#near, { probe } = near, { radius } = probe;
    let y = this.#lowest, floor = support;
    probe.x = walker.x + near.dx * this.fraction;
    probe.z = walker.z + near.dz * this.fraction;
    for (let i = 0; i < this.#floorCount; i++) {
      const triangle = this.#floors[i], peak = this.#peaks[i];
      if (peak <= y && floor) continue;
      // A level floor is a step, and it does not climb what it has only just touched.
      const isLevel = triangle.minY === triangle.maxY;
      probe.radius = isLevel ? radius - 2 * SWEEP_END : radius;
      if (!probe.rest(triangle) || probe.height < y - MESH_LEVEL) continue;
      floor = triangle;
      y = Math.max(y, isLevel ? peak : Math.min(probe.height, triangle.maxY));
    }
    probe.radius = radius;
    walker.y = y;
    walker.floor = floor && floor.piece;
  }
}
