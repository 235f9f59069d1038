import { clamp, Exponential } from "../core/math.ts";
import { MESH_LEVEL, SAME_LEVEL } from "../core/tolerances.ts";
import type { Slider } from "./slide.ts";

/** Rate per second at which the drawn feet catch up after a step. */
const EASING = 20;
/** Between two updates, terrain may be this many times as steep as it is at either. */
const SLOPE_MARGIN = 2;
/** From this many metres above a mesh's slope, the feet sink toward where they will be drawn on it. */
const APPROACH = 0.6;

/** Where to draw a character: on the surface, without the jolt of each stair. */
export class Feet {
  /** How far the surface under the centre lies below the rim, which is what rests on a slope. */
  sink = 0;
  /** How far above that surface the feet are drawn while they catch up. */
  lag = 0;
  /** The unit normal of the ground. */
  normalX = 0;
  normalY = 1;
  normalZ = 0;

  readonly #easing = new Exponential();
  /** The rise per metre of the triangle that it stands on or is about to; −1 away from meshes. */
  #gradient = 0;

  /** Follows a mover whose character is still as it was `dt` ago. With `atOnce`, nothing is eased. */
  follow(mover: Slider, atOnce: boolean): void {
    const { x, y, z, dt, height, isAirborne, character: before } = mover;
    const { sink, normalX, normalY, normalZ } = this, { radius } = mover.profile.character;
    const floor = isAirborne ? null : mover.floor, former = before.isAirborne ? null : before.floor;
    const isStill = !atOnce && floor === former && x === before.x && y === before.y &&
      z === before.z;
    this.#gradient = -1;
    if (!(isStill && floor?.mesh && !floor.owner.isDynamic)) this.#findSurface(mover);

    let lag = this.lag;
    if (floor !== former || this.#gradient >= 0 || (isAirborne && sink !== this.sink)) {
      const rise = y + radius - (before.y + radius) - mover.driftY * dt;
      const isWalking = !isAirborne && before.isGrounded;
      let jolt = this.sink - sink - (isWalking ? rise : 0);
      if (this.#gradient >= 0 || (before.isAirborne && sink > 0)) {
        // One mesh has both slopes and stairs. A change of height that its slope explains is no jolt.
        const dx = x - before.x - mover.driftX * dt, dz = z - before.z - mover.driftZ * dt;
        const earlier = Math.sqrt(normalX * normalX + normalZ * normalZ) / normalY;
        const gradient = Math.max(this.#gradient, earlier, sink / radius);
        const way = Math.sqrt(dx * dx + dz * dz) + (isWalking ? 0 : Math.abs(rise));
        if (Math.abs(jolt) <= SLOPE_MARGIN * gradient * way + MESH_LEVEL) jolt = 0;
        else if (isWalking) jolt -= (dx * this.normalX + dz * this.normalZ) / this.normalY;
      }
      lag += jolt;
    }
    if (!atOnce && Math.abs(lag) > SAME_LEVEL) {
      const easing = this.#easing;
      easing.x = -EASING * dt;
      easing.measure();
      this.lag = Math.max(-height / 2, Math.min(height / 2, lag * easing.value));
    } else this.lag = 0;
  }

  /** Finds `sink` and the normal. */
  #findSurface(mover: Slider): void {
    const { x, y, z, floor, isAirborne } = mover;
    this.sink = this.normalX = this.normalZ = 0;
    this.normalY = 1;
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
