import { checkNonNegative } from "./check.ts";
import { TICK_SLACK } from "./tolerances.ts";

/** Fixed ticks in a second. */
export const TICK_RATE = 60;

/** Length of a fixed tick, in seconds. */
export const TICK = 1 / TICK_RATE;

/** Most ticks that one frame runs. Catching up on more would make the next frame later still. */
export const MAX_TICKS = 8;

/** Turns frames of any length into whole ticks. */
export class FixedClock {
  /** The part of a tick that frames have added and no tick has used. It is all of its state. */
  ticksOwed = 0;

  /** Adds a frame of `dt` seconds and returns the ticks now due. Time past the cap is dropped. */
  advance(dt: number): number {
    const owed = this.ticksOwed + checkNonNegative("update", "dt", dt) * TICK_RATE;
    const due = Math.floor(owed + TICK_SLACK);
    this.ticksOwed = due > MAX_TICKS ? 0 : owed - due;
    return Math.min(due, MAX_TICKS);
  }

  /** How far the present lies past the last tick, from 0 to 1: the weight to interpolate with. */
  get fraction(): number {
    return Math.max(0, this.ticksOwed);
  }
}
