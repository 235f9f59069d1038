// Changing a character's size without putting it through a wall or a floor.

import { CONTACT_GAP, SAME_LEVEL } from "../core/tolerances.ts";
import { leadOut } from "../grid/walking/depenetrate.ts";
import type { PhysicsProfile } from "../grid/walking/profiles.ts";
import type { Slider } from "./slide.ts";

/**
 * Gives a mover a profile. Where that does not fit, it steps aside, crouches, or with `mayGoFar`
 * goes where it could have walked straight to. Failing those it takes all but the radius and the
 * height, and the result is false.
 */
export function resize(mover: Slider, profile: PhysicsProfile, mayGoFar: boolean): boolean {
  const { x, y, z, floor, height: oldHeight, radius: oldRadius } = mover;
  const old = mover.profile.character, { radius, height } = profile.character;
  const wasCrouching = oldHeight < old.height;

  const fits = (tall: number, limit?: number): boolean => {
    mover.standAt({ x, y, z }).height = tall;
    if (!mover.intruder(true)) return true;
    if (leadOut(mover, false, limit, true) === Infinity) return false;
    if (Math.abs(mover.y - y) > radius + SAME_LEVEL) return false;
    return isWayClear(tall) && (limit !== undefined || mover.isAirborne || hasFloor());
  };
  /** Whether what both sizes have in common passes from where it was to where it is. */
  const isWayClear = (tall: number): boolean => {
    mover.dx = x - mover.x;
    mover.dz = z - mover.z;
    const probe = mover.aim(), { parts, solidCount } = mover.near;
    probe.dy = y - mover.y;
    probe.radius = Math.min(oldRadius, mover.radius) - 2 * CONTACT_GAP;
    probe.top = mover.y + Math.min(oldHeight, tall) - SAME_LEVEL;
    return !parts.slice(0, solidCount).some((part) => probe.hits(part));
  };
  const hasFloor = (): boolean => {
    mover.look();
    return mover.floorY >= mover.y - mover.stepHeight - SAME_LEVEL;
  };

  mover.setProfile(mover.profile = profile);
  const tall = wasCrouching ? height / 2 : height;
  if (fits(tall, radius) || fits(height / 2, radius) || (mayGoFar && fits(tall))) return true;
  mover.standAt({ x, y, z }).floor = floor;
  mover.height = tall;
  if (radius <= old.radius && height <= old.height) return true;

  const character = Object.freeze({ ...old, mass: profile.character.mass });
  mover.setProfile(mover.profile = Object.freeze({ ...profile, character }));
  mover.height = oldHeight;
  return false;
}
