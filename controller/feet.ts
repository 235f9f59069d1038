import { clamp, Exponential } from "../core/math.ts";
import { SAME_LEVEL } from "../core/tolerances.ts";
import type { Part } from "../grid/body.ts";
import type { Slider } from "./slide.ts";
import type { State } from "./state.ts";

/** Rate per second at which the drawn feet catch up after a step. */
const EASING = 20;

const easing = /* @__PURE__ */ new Exponential();

/** The height at which to draw a character: on the surface, without the jolt of each stair. */
export class Feet {
  /** False when the feet are simply at the soles. */
  isEasing = false;

  #floor: Part | null = null;
  /** How far the surface under the centre lies below the rim, which is what rests on a ramp. */
  #sink = 0;
  #lag = 0;

  /** Writes `feet.y` of a state that still shows the mover as it was, `dt` ago. */
  follow(mover: Slider, state: State, atOnce: boolean): void {
    const { y, dt, height } = mover, floor = mover.isAirborne ? null : mover.floor;
    let sink = 0, lag = this.#lag;
    if (floor && floor.slope > 0) {
      const { outline } = floor;
      const along = (mover.z - outline[1]) * outline[2] - (mover.x - outline[0]) * outline[3];
      sink = y - clamp(floor.bottom + along * floor.slope, floor.bottom, floor.top);
    }
    if (floor !== this.#floor) {
      const rise = y + mover.profile.character.radius - state.position.y;
      const step = mover.isAirborne || !state.isGrounded ? 0 : rise - state.groundVelocity.y * dt;
      lag += sink - this.#sink - step;
    }
    this.isEasing = !atOnce && Math.abs(lag) > SAME_LEVEL;
    if (this.isEasing) {
      easing.x = -EASING * dt;
      easing.measure();
      this.#lag = Math.max(-height / 2, Math.min(height / 2, lag * easing.value));
    } else this.#lag = 0;
    this.#sink = sink;
    this.#floor = floor;
    state.feet.y = y - sink + this.#lag;
  }
}
