// Performs one leg of a path that is a drop, a jump or a climb.

import { length } from "../../core/math.ts";
import { CONTACT_GAP } from "../../core/tolerances.ts";
import { ladderEnds } from "../../grid/leaps/ladder_ends.ts";
import { type Flight, Leaper } from "../../grid/leaps/leaper.ts";
import type { Walker } from "../../grid/walking/walker.ts";
import { Area } from "../../hitboxes/kernel/piece.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import type { Character } from "../character_data.ts";
import type { Slider } from "../slide.ts";

/** Seconds for which it waits for a way to clear, on the ground or on a ladder. */
const PATIENCE = 3;
/** How far from its rim, in metres, it looks for the ladder. */
const ARMS_LENGTH = 0.5;

/** A leg that is under way. */
export interface LeapState {
  readonly kind: string;
  /** The character's `position` at the two ends. */
  readonly from: readonly [x: number, y: number, z: number];
  readonly to: readonly [x: number, y: number, z: number];
  readonly sprint: boolean;
  phase: "starting" | "walking" | "flying" | "climbing";
  /** The seconds since it left the ground, or else those in which it has been held up. */
  time: number;
  /** It goes toward `to` at `speed`, after `delay` seconds in the air. */
  delay: number;
  speed: number;
}

/** `"done"` means that it stands again, and that a straight walk leads to the end of the leg. */
export type LeapStatus = "running" | "done" | "failed";

/** Whether an action that is no link is one of these. */
export function isLeap(kind: string): boolean {
  return kind === "drop" || kind === "jump" || kind === "climb";
}

/** A leg for a character that has come to `from`. */
export function beginLeap(kind: string, from: Point3, to: Point3, sprint: boolean): LeapState {
  return {
    kind,
    from: [from.x, from.y, from.z],
    to: [to.x, to.y, to.z],
    sprint,
    phase: "starting",
    time: 0,
    delay: 0,
    speed: 0,
  };
}

/** The leg that takes a character off its ladder, at the end that is nearer to a height. */
export function leaveLadder(character: Character, scout: Walker, y: number): LeapState | null {
  const ends = character.ladder && ladderEnds(scout, character.ladder);
  if (!ends) return null;
  const [to, from] = ends.map((end) => ({ ...end, y: end.y + character.radius }))
    .sort((a, b) => Math.abs(a.y - y) - Math.abs(b.y - y));
  const speed = character.profile.movement.walkSpeed;
  return { ...beginLeap("climb", from, to, false), phase: "climbing", speed };
}

/** Goes on for the mover's `dt`. */
export function advanceLeap(leap: LeapState, mover: Slider): LeapStatus {
  if (leap.phase === "starting") {
    if (!mover.isGrounded || !(leap.kind === "climb" ? grab(leap, mover) : takeOff(leap, mover))) {
      return "failed";
    }
    // It falls from the next slice on.
    if (leap.kind === "jump") return "running";
  }
  if (leap.phase === "climbing") return climb(leap, mover);
  if (leap.phase === "flying" && mover.isGrounded) {
    return Math.abs(mover.y - solesOf(leap.to, mover).y) < mover.height ? "done" : "failed";
  }
  const { x, z } = mover, seconds = Math.min(mover.dt, leap.time + mover.dt - leap.delay);
  const isThere = goToward(leap.to, leap.speed, Math.max(0, seconds), mover);
  leap.time += mover.dt;
  if (leap.phase === "flying") {
    return mover.floorY === -Infinity && leap.time > 2 * PATIENCE ? "failed" : "running";
  }
  if (length(mover.x - x, mover.z - z) > leap.speed * seconds / 2) leap.time = 0;
  if (mover.isAirborne) leap.phase = "flying";
  return isThere && !mover.isAirborne ? "done" : leap.time > PATIENCE ? "failed" : "running";
}

function solesOf([x, y, z]: LeapState["to"], mover: Slider): Point3 {
  return { x, y: y - mover.profile.character.radius, z };
}

/** Times a drop or a jump for the world as it is now, and starts it. False if it would not land. */
function takeOff(leap: LeapState, mover: Slider): boolean {
  const { profile, near: { world, filter }, character } = mover;
  const build = { ...profile, character: { ...profile.character, height: mover.height } };
  const plan = (sprint: boolean): Flight | null =>
    new Leaper(world, build, filter, profile.character.radius, sprint)
      .plan(leap.kind, { x: mover.x, y: mover.y, z: mover.z }, solesOf(leap.to, mover));
  // A path that the user hands over may have been planned with `sprint`.
  const flight = plan(leap.sprint) ?? (character.trip?.guide ? null : plan(true));
  if (!flight) return false;
  leap.delay = flight.delay;
  leap.speed = flight.speed;
  leap.phase = leap.kind === "jump" ? "flying" : "walking";
  if (leap.kind === "jump") {
    character.characters.step.jump();
    goToward(leap.to, leap.speed, 0, mover);
  }
  return true;
}

/** Moves level toward a point for some seconds, and no further. Returns whether it is there. */
function goToward(
  [x, , z]: LeapState["to"],
  speed: number,
  seconds: number,
  mover: Slider,
): boolean {
  const toX = x - mover.x, toZ = z - mover.z, way = length(toX, toZ);
  const scale = way > CONTACT_GAP / 100 ? speed / way : 0, time = Math.min(seconds, way / speed);
  mover.vx = mover.targetX = toX * scale;
  mover.vz = mover.targetZ = toZ * scale;
  mover.moveX = mover.vx * time;
  mover.moveZ = mover.vz * time;
  if (scale * time > 0) mover.slide(false);
  return length(x - mover.x, z - mover.z) < CONTACT_GAP;
}

/** Takes hold of the nearest ladder that rises from the lower end of the leg. */
function grab(leap: LeapState, mover: Slider): boolean {
  const { from, to } = leap, isUp = to[1] > from[1], { world, filter } = mover.near;
  const { x, y, z } = solesOf(isUp ? from : to, mover), area = new Area();
  const reach = mover.radius + ARMS_LENGTH;
  Object.assign(area, { minX: x - reach, minZ: z - reach, maxX: x + reach, maxZ: z + reach });
  const [ladder] = world.partsIn(area)
    .filter(({ owner, bottom, top }) =>
      owner.isClimbable && owner.matches(filter) && top > y && bottom <= y + mover.height
    )
    .map(({ owner, minX, minZ, maxX, maxZ }) => {
      const toX = (minX + maxX) / 2 - x, toZ = (minZ + maxZ) / 2 - z;
      return { owner, toX, toZ, way: length(toX, toZ) || 1 };
    }).sort((a, b) => a.way - b.way);
  if (!ladder) return false;
  mover.climber.grab(ladder.owner, ladder.toX / ladder.way, ladder.toZ / ladder.way);
  leap.phase = "climbing";
  leap.speed = mover.profile.movement.walkSpeed;
  return true;
}

/** Up: climbs, and then goes level onto the landing. Down: the other way round. */
function climb(leap: LeapState, mover: Slider): LeapStatus {
  const { climber, dt, x, y, z } = mover, { to, from, speed } = leap;
  if (!climber.ladder) return "failed";
  const height = solesOf(to, mover).y, isLevel = Math.abs(y - height) < CONTACT_GAP / 10;
  const isOver = length(to[0] - x, to[2] - z) < CONTACT_GAP;
  mover.vx = mover.vy = mover.vz = 0;
  if (isLevel && isOver) {
    climber.release();
    return "done";
  }
  if (isLevel || (to[1] < from[1] && !isOver)) goToward(to, speed, dt, mover);
  else climber.climbTo(height);
  const progress = Math.abs(mover.y - y) + length(to[0] - x, to[2] - z) -
    length(to[0] - mover.x, to[2] - mover.z);
  leap.time = progress > dt / 100 ? 0 : leap.time + dt;
  return leap.time < PATIENCE ? "running" : "failed";
}
