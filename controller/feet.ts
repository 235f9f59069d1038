import { clamp, Exponential } from "../core/math.ts";
import { SAME_LEVEL } from "../core/tolerances.ts";
import type { Slider } from "./slide.ts";

/** Rate per second at which the drawn feet catch up after a step. */
const EASING = 20;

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
    const { y, dt, height, character: before } = mover,
      floor = mover.isAirborne ? null : mover.floor;
    let sink = 0, lag = this.lag;
    if (floor && floor.slope > 0) {
      const { outline } = floor;
      const along = (mover.z - outline[1]) * outline[2] - (mover.x - outline[0]) * outline[3];
      sink = y - clamp(floor.bottom + along * floor.slope, floor.bottom, floor.top);
    }
    if (floor !== (before.isAirborne ? null : before.floor)) {
      const { radius } = mover.profile.character, rise = y + radius - (before.y + radius);
      const step = mover.isAirborne || !before.isGrounded ? 0 : rise - mover.driftY * dt;
      lag += sink - this.sink - step;
    }
    if (!atOnce && Math.abs(lag) > SAME_LEVEL) {
      const easing = this.#easing;
      easing.x = -EASING * dt;
      easing.measure();
      this.lag = Math.max(-height / 2, Math.min(height / 2, lag * easing.value));
    } else this.lag = 0;
    this.sink = sink;
    this.#findNormal(mover);
  }

  #findNormal({ isGrounded, floor }: Slider): void {
    this.normalX = this.normalZ = 0;
    this.normalY = 1;
    if (!isGrounded || !floor || floor.slope === 0) return;
    const { slope, outline } = floor;
    this.normalY = 1 / Math.sqrt(1 + slope * slope);
    this.normalX = 0 + outline[3] * slope * this.normalY;
    this.normalZ = 0 - outline[2] * slope * this.normalY;
  }
}
