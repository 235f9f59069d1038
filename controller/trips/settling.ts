// Characters that have arrived. Others that are sent to the same point settle round them, and those
// that are sent elsewhere edge through between them.

import { CONTACT_GAP } from "../../core/tolerances.ts";
import type { Walker } from "../../grid/walking/walker.ts";
import type { Point3, PointXZ } from "../../hitboxes/types.ts";
import type { Character } from "../character_data.ts";
import type { Slider } from "../slide.ts";
import { gatherAround } from "./narrows.ts";
import { canWalk } from "./right_of_way.ts";

/** The part of a circle that a crowd fills before it grows outward. */
const PACKING = 0.5;
/** Most characters in a row that one nudge moves. */
const MAX_ROW = 6;

/** A nudge moves a character at this part of its walking speed. */
export const NUDGE = 0.6;

/** Where a character has arrived. It is replaced, and never changed. */
export interface Settlement {
  /** The end of its trip's path. */
  readonly goal: Point3;
  /** Where it stood before it was nudged, until it is back. */
  readonly home: PointXZ | null;
}

/** Whether a character has settled at a point, or so near that a body there would overlap it. */
export function hasSettledAt({ settled, radius }: Character, { x, y, z }: Point3): boolean {
  if (!settled) return false;
  const dx = settled.goal.x - x, dy = settled.goal.y - y, dz = settled.goal.z - z;
  return dx * dx + dz * dz < 4 * radius * radius && Math.abs(dy) < 2 * radius;
}

/** Whether a mover stands beside a character that has settled at a point. */
export function isBesideSettled(mover: Slider, point: Point3): boolean {
  const { x, y, z, radius, height } = mover, { found } = mover.character.characters;
  for (let i = gatherAround(mover, x, z, 2 * radius); i-- > 0;) {
    if (Math.abs(found[i].y - y) < height && hasSettledAt(found[i], point)) return true;
  }
  return false;
}

/** How full of settled characters the circle round a point is that reaches the mover: 1 is full. */
export function fullness(mover: Slider, point: Point3): number {
  const { found } = mover.character.characters, dx = mover.x - point.x, dz = mover.z - point.z;
  const reach = Math.sqrt(dx * dx + dz * dz) - mover.radius;
  let count = 0;
  for (let i = gatherAround(mover, point.x, point.z, reach); i-- > 0;) {
    if (hasSettledAt(found[i], point)) count++;
  }
  return count * mover.radius * mover.radius / (PACKING * reach * reach);
}

/**
 * Shifts a character that has settled, or that walks with a claim worse than `rank`, and those in
 * its way likewise. Nobody is moved over an edge. One that has settled goes back later, unless it
 * is of the crowd round `point`.
 */
export function nudge(
  character: Character,
  rank: number,
  point: Point3 | null,
  scout: Walker,
  dx: number,
  dz: number,
  row: number = 1,
): void {
  const { trip, settled, x, z, isGrounded } = character;
  if (!isGrounded || (trip ? trip.state.leap || trip.steering.claim.rank <= rank : !settled)) {
    return;
  }
  // One that is on the move already would be seen to dash.
  const { vx, vz, profile } = character, slow = (1 - NUDGE) * profile.movement.walkSpeed;
  if (vx * dx + vz * dz > slow * Math.sqrt(dx * dx + dz * dz)) return;
  if (!canWalk(character, scout, dx, dz) && scout.isAirborne) return;
  const { otherStep } = character.characters;
  for (let tries = 0, last = null; tries < 2 && row < MAX_ROW; tries++) {
    const { mover } = character.load(otherStep);
    mover.dx = dx;
    mover.dz = dz;
    const next = mover.separation.meet(), { nx, nz } = mover.separation;
    if (!next || next === last) break;
    // Straight away from it, by what this move would take from the gap between them.
    const inward = dx * nx + dz * nz - CONTACT_GAP;
    nudge(last = next, rank, point, scout, nx * inward, nz * inward, row + 1);
  }
  character.load(otherStep).shift(dx, dz, false);
  if (trip) trip.steering.isAstray = true;
  else if (!settled!.home && !(point && hasSettledAt(character, point))) {
    character.settled = { goal: settled!.goal, home: { x, z } };
  }
}

/** Edges a nudged character back for some seconds, once no traveller is about. */
export function goHome(mover: Slider, seconds: number): void {
  const { character, x, y, z, floor } = mover, { goal, home } = character.settled!;
  const { found } = character.characters;
  for (let i = gatherAround(mover, x, z, 4 * mover.radius); i-- > 0;) {
    if (found[i].trip && found[i].trip!.steering.narrows.stage !== "waiting") return;
  }
  const toX = home!.x - x, toZ = home!.z - z, distance = Math.sqrt(toX * toX + toZ * toZ);
  const part = Math.min(1, NUDGE * mover.profile.movement.walkSpeed * seconds / distance);
  const reach = Math.min(1, mover.radius / distance);
  mover.dx = toX * reach;
  mover.dz = toZ * reach;
  // It stays where it is if that would take it into a wall or over an edge.
  const isOpen = !mover.isAirborne && mover.walk() && !mover.isAirborne;
  mover.standAt({ x, y, z }).floor = floor;
  mover.isAirborne = character.isAirborne;
  mover.moveX = toX * part;
  mover.moveZ = toZ * part;
  if (!isOpen || (mover.slide(false) && part === 1)) character.settled = { goal, home: null };
}
