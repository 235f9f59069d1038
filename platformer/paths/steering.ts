// Works the stick so that the controller stops exactly where it is wanted.

import type { Feel } from "../character/options.ts";

/** A tilt that counts as a direction but moves nothing. Against the run, it brakes to a stop. */
const NUDGE = 1e-13;

/** The stick's position that the controller reads as `tilt`, from −1 to 1. */
export function stickFor(tilt: number, { deadZone }: Feel): number {
  if (tilt === 0) return 0;
  return Math.sign(tilt) * Math.min(1, deadZone + Math.abs(tilt) * (1 - deadZone));
}

/**
 * The tilt that brings a character at `speed` to rest `distance` pixels away in the fewest ticks,
 * going no faster than `limit`. `control` is 1 on the ground and `airControl` in the air. An
 * infinite distance is a direction.
 */
export function tiltToward(
  distance: number,
  speed: number,
  limit: number,
  control: number,
  { runSpeed, acceleration, deceleration }: Feel,
): number {
  const brake = Math.max(acceleration, deceleration) * control;
  if (runSpeed === 0 || brake === 0) return 0;
  const wanted = Math.sign(distance) * Math.min(limit, stoppableSpeed(Math.abs(distance), brake));
  // Easing off slows it by `deceleration` only. Pushing the other way may slow it by more.
  const excess = Math.abs(speed) - Math.abs(wanted);
  const mustPushBack = wanted * speed >= 0 && excess > deceleration * control + NUDGE * runSpeed &&
    acceleration > deceleration;
  return mustPushBack ? -Math.sign(speed) * NUDGE : wanted / runSpeed;
}

/** The speed from which losing `brake` on each later tick covers exactly `distance`. */
function stoppableSpeed(distance: number, brake: number): number {
  if (distance === Infinity) return Infinity;
  const ticks = Math.floor((Math.sqrt(1 + 8 * distance / brake) - 1) / 2);
  return distance / (ticks + 1) + brake * ticks / 2;
}
