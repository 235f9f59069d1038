import { clamp, exp } from "../core/math.ts";
import { SAME_LEVEL } from "../core/tolerances.ts";
import type { Part } from "../grid/body.ts";
import type { Mover } from "./mover.ts";

/** Rate per second at which the drawn feet catch up after a step. */
const EASING = 20;

/** The height at which to draw a character: on the surface, without the jolt of each stair. */
export class Feet {
  y = 0;
  /** Set before `follow`: the seconds since the last, and how far a lift has raised it in them. */
  dt = 0;
  lifted = 0;

  #floor: Part | null = null;
  #wasAirborne = true;
  #soles = 0;
  /** How far the surface under the centre lies below the rim, which is what rests on a ramp. */
  #sink = 0;
  #lag = 0;

  /** With `atOnce`, nothing is eased. */
  follow(mover: Mover, atOnce: boolean): void {
    const { y, isAirborne } = mover, floor = isAirborne ? null : mover.floor;
    let sink = 0, lag = this.#lag;
    if (floor && floor.slope > 0) {
      const { outline } = floor;
      const along = (mover.z - outline[1]) * outline[2] - (mover.x - outline[0]) * outline[3];
      sink = y - clamp(floor.bottom + along * floor.slope, floor.bottom, floor.top);
    }
    if (floor !== this.#floor) {
      const step = isAirborne || this.#wasAirborne ? 0 : y - this.#soles - this.lifted;
      lag += sink - this.#sink - step;
    }
    if (atOnce || Math.abs(lag) < SAME_LEVEL) lag = 0;
    else lag = clamp(lag * exp(-EASING * this.dt), -mover.height / 2, mover.height / 2);
    this.y = y - sink + lag;
    this.#floor = floor;
    this.#wasAirborne = isAirborne;
    this.#soles = y;
    this.#sink = sink;
    this.#lag = lag;
  }
}
