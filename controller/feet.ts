import { clamp, Exponential } from "../core/math.ts";
import { MESH_LEVEL, SAME_LEVEL } from "../core/tolerances.ts";
import type { Slider } from "./slide.ts";

/** Rate per second at which the drawn feet catch up after a step. */
const EASING = 20;
/** Between two updates, terrain may be this many times as steep as it is at either. */
const SLOPE_MARGIN = 2;

/** Where to draw a character: on the surface, without the jolt of each stair. */
export class Feet {
  /** How far the surface under the centre lies below the rim, which is what rests on a ramp. */
  sink = 0;
  /** How far above that surface the feet are drawn while they catch up. */
  lag = 0;
  /** The unit normal of the ground. */
  normalX = 0;
  normalY = 1;
  normalZ = 0;

  readonly #easing = new Exponential();

  /** Follows a mover whose character is still as it was `dt` ago. With `atOnce`, nothing is eased. */
  follow(mover: Slider, atOnce: boolean): void {
    const { dt, height, character: before } = mover, { sink, normalX, normalY, normalZ } = this;
    const floor = mover.isAirborne ? null : mover.floor;
    const former = before.isAirborne ? null : before.floor;
    const isOnMesh = this.#findSurface(mover, atOnce || floor !== former);
    let lag = this.lag;
    if (floor !== former || isOnMesh) {
      const { radius } = mover.profile.character, rise = mover.y + radius - (before.y + radius);
      const step = mover.isAirborne || !before.isGrounded ? 0 : rise - mover.driftY * dt;
      let jolt = -(this.sink - sink - step);
      if (isOnMesh && !before.isAirborne) {
        // One mesh has both slopes and stairs. A change of height that its slope explains is no jolt.
        const dx = mover.x - before.x - mover.driftX * dt;
        const dz = mover.z - before.z - mover.driftZ * dt;
        const gradient = Math.max(
          (Math.abs(normalX) + Math.abs(normalZ)) / normalY,
          (Math.abs(this.normalX) + Math.abs(this.normalZ)) / this.normalY,
        );
        const most = SLOPE_MARGIN * gradient * Math.sqrt(dx * dx + dz * dz) + MESH_LEVEL;
        if (Math.abs(jolt) <= most) jolt = 0;
        else jolt += (dx * this.normalX + dz * this.normalZ) / this.normalY;
      }
      lag -= jolt;
    }
    if (!atOnce && Math.abs(lag) > SAME_LEVEL) {
      const easing = this.#easing;
      easing.x = -EASING * dt;
      easing.measure();
      this.lag = Math.max(-height / 2, Math.min(height / 2, lag * easing.value));
    } else this.lag = 0;
  }

  /** Finds `sink` and the normal. Returns whether it stands on or beside triangles. */
  #findSurface(mover: Slider, isNew: boolean): boolean {
    const { x, y, z, floor, isAirborne, character: before } = mover;
    const isStill = !isNew && x === before.x && y === before.y && z === before.z;
    if (isStill && !isAirborne && floor?.mesh && !floor.owner.isDynamic) return false;
    this.sink = this.normalX = this.normalZ = 0;
    this.normalY = 1;
    const surface = isAirborne ? null : mover.findSurface();
    if (surface) {
      this.sink = y - surface.y;
      this.normalX = surface.nx;
      this.normalY = surface.ny;
      this.normalZ = surface.nz;
    } else if (floor && floor.slope > 0 && mover.isGrounded) {
      const { slope, outline, bottom, top } = floor;
      const along = (z - outline[1]) * outline[2] - (x - outline[0]) * outline[3];
      if (!isAirborne) this.sink = y - clamp(bottom + along * slope, bottom, top);
      this.normalY = 1 / Math.sqrt(1 + slope * slope);
      this.normalX = 0 + outline[3] * slope * this.normalY;
      this.normalZ = 0 - outline[2] * slope * this.normalY;
    }
    return surface !== null;
  }
}
