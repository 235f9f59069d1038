import { clamp, Exponential } from "../core/math.ts";
import { MESH_LEVEL, SAME_LEVEL } from "../core/tolerances.ts";
import type { Slider } from "./slide.ts";

/** Rate per second at which the drawn feet catch up after a step. */
const EASING = 20;
/** Between two updates, terrain may be this many times as steep as it is at either. */
const SLOPE_MARGIN = 2;
/** From this many metres above a mesh's slope, the feet sink toward where they will be drawn on it. */
const APPROACH = 0.6;

/**
 * Where to draw a character: on the surface, without the jolt of each stair. The character's `lag` is
 * how far above the surface its feet are drawn while they catch up.
 */
export class Feet {
  /** How far the surface under the centre lies below the rim, which is what rests on a slope. */
  sink = 0;
  /** The unit normal of the ground. */
  normalX = 0;
  normalY = 1;
  normalZ = 0;

  readonly #easing = new Exponential();
  /** The rise per metre of the triangle that it stands on or is about to; −1 away from meshes. */
  #gradient = 0;
  /** The surface of the last update. */
  readonly #former = { sink: NaN, gradient: NaN };

  /** Follows a mover whose character is still as it was `dt` ago. With `atOnce`, nothing is eased. */
  follow(mover: Slider, atOnce: boolean): void {
    const { character: before, isAirborne } = mover;
    const floor = isAirborne ? null : mover.floor, former = before.isAirborne ? null : before.floor;
    const isStill = floor !== null && floor === former && floor.mesh !== null && !atOnce &&
      mover.x === before.x && mover.y === before.y && mover.z === before.z &&
      !floor.owner.isDynamic;
    if (!isStill) {
      this.#findSurface(mover);
      // Off a ramp's side, `sink` is found in one way beside a mesh and in another away from it.
      const isOnRamp = floor !== null && floor === former && floor.slope > 0;
      if (isOnRamp && this.#gradient < 0 && mover.near.world.meshCount > 0) {
        this.#gradient = floor.slope;
      }
      if (floor !== former || this.#gradient >= 0 || (isAirborne && before.sink !== this.sink)) {
        this.#addJolt(mover);
      }
      before.saveSurface(this);
    }
    const { lag } = before;
    if (!atOnce && Math.abs(lag) > SAME_LEVEL) {
      const easing = this.#easing, most = mover.height / 2;
      easing.x = -EASING * mover.dt;
      easing.measure();
      before.lag = Math.max(-most, Math.min(most, lag * easing.value));
    } else before.lag = 0;
  }

  /** Adds to the lag whatever sudden change of height the drawn feet would make. */
  #addJolt(mover: Slider): void {
    const { x, y, z, dt, isAirborne, character: before } = mover;
    before.loadSurface(this.#former);
    const { sink, gradient: earlier } = this.#former, { radius } = mover.profile.character;
    const rise = y + radius - (before.y + radius) - mover.driftY * dt;
    const isWalking = !isAirborne && before.isGrounded;
    let jolt = this.sink - sink - (isWalking ? rise : 0);
    if (jolt === 0) return;
    if (this.#gradient >= 0 || (before.isAirborne && sink > 0)) {
      // One mesh has both slopes and stairs. A change of height that its slope explains is no jolt.
      const dx = x - before.x - mover.driftX * dt, dz = z - before.z - mover.driftZ * dt;
      const gradient = Math.max(this.#gradient, earlier, sink / radius);
      const way = Math.sqrt(dx * dx + dz * dz) + (isWalking ? 0 : Math.abs(rise));
      if (Math.abs(jolt) <= SLOPE_MARGIN * gradient * way + MESH_LEVEL) return;
      if (isWalking) jolt -= (dx * this.normalX + dz * this.normalZ) / this.normalY;
    }
    before.lag += jolt;
  }

  /** Finds `sink` and the normal. */
  #findSurface(mover: Slider): void {
    const { x, y, z, floor, isAirborne } = mover;
    this.sink = this.normalX = this.normalZ = 0;
    this.normalY = 1;
    this.#gradient = -1;
    if (isAirborne) this.#approach(mover);
    const surface = isAirborne ? null : mover.findSurface();
    if (surface) {
      this.sink = y - surface.y;
      this.normalX = surface.nx;
      this.normalY = surface.ny;
      this.normalZ = surface.nz;
      this.#gradient = Math.sqrt(surface.nx * surface.nx + surface.nz * surface.nz) / surface.ny;
    } else if (floor && floor.slope > 0 && mover.isGrounded) {
      const { slope, gradientX, gradientZ, outline, bottom, top } = floor;
      const along = (z - outline[1]) * outline[2] - (x - outline[0]) * outline[3];
      if (!isAirborne) this.sink = y - clamp(bottom + along * slope, bottom, top);
      this.normalY = 1 / Math.sqrt(1 + slope * slope);
      this.normalX = 0 - gradientX * this.normalY;
      this.normalZ = 0 - gradientZ * this.normalY;
    }
  }

  /** In the air above a mesh, it takes a part of the `sink` that it would have on landing. */
  #approach(mover: Slider): void {
    const { y, floor } = mover;
    if (!floor?.mesh) return;
    mover.look();
    mover.floor = floor;
    const { floorY } = mover, share = 1 - (y - floorY) / APPROACH;
    if (share <= 0 || mover.isFloorSteep) return;
    mover.y = floorY;
    const surface = mover.findSurface();
    mover.y = y;
    if (!surface) return;
    this.sink = share * (floorY - surface.y);
    this.#gradient = Math.sqrt(surface.nx * surface.nx + surface.nz * surface.nz) / surface.ny;
  }
}
