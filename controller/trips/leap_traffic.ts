// A gap or a ladder takes one direction at a time. One that is on it has the way, and else at a gap
// the older one does. Those who want to go the other way wait clear of where it will land.

import { clamp, length } from "../../core/math.ts";
import type { Walker } from "../../grid/walking/walker.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import type { Character } from "../character_data.ts";
import type { Slider } from "../slide.ts";
import type { Follower } from "./follower.ts";
import { gatherAround } from "./narrows.ts";
import { canWalk, ELBOW_ROOM } from "./right_of_way.ts";

// Lengths are in radii of the character.
/** How far from the start of its leap it stops for one that comes the other way, and backs away. */
const WAITING = 6, BACKING = 5;
/** A landing this near that start is in its way. */
const LANDING = 5;
/** How far from the start of a jump it waits for the air to clear. */
const POISED = 2;
/** The stretches into which another's flight is cut, to be compared with its own. */
const SAMPLES = 8;

function apart(a: Point3, b: Point3): number {
  return length(length(a.x - b.x, a.z - b.z), a.y - b.y);
}

/** The two ends of the leap that a trip is in, or has nearly come to. */
function legOf(trip: Follower | null, place: Point3, radius: number): Point3[] | null {
  if (!trip) return null;
  const { course: { path, actions }, act, leap } = trip.state, action = actions[act];
  if (leap) return [leap.from, leap.to].map(([x, y, z]) => ({ x, y, z }));
  if (!action || action.link || action.index === 0) return null;
  const from = path[action.index - 1];
  return apart(place, from) < WAITING * radius ? [from, path[action.index]] : null;
}

/** Whether one that fell short would end well below both ends, and not where it can try again. */
function spansGap(scout: Walker, from: Point3, to: Point3): boolean {
  const { radius } = scout,
    y = Math.max(from.y, to.y),
    lowest = Math.min(from.y, to.y) - radius - scout.height / 2;
  scout.radius = ELBOW_ROOM;
  const spans = [0.25, 0.5, 0.75].some((part) => {
    scout.standAt({ x: from.x + (to.x - from.x) * part, y, z: from.z + (to.z - from.z) * part })
      .look();
    return scout.floorY < lowest;
  });
  scout.radius = radius;
  return spans;
}

/** Writes the characters that may matter to a leap to `characters.found`, and returns their number. */
function gatherRound(mover: Slider, from: Point3, to: Point3): number {
  const reach = 2 * length(to.x - from.x, to.z - from.z) + (LANDING + WAITING) * mover.radius;
  return gatherAround(mover, from.x, from.z, reach);
}

/**
 * The character for which a mover must wait before its next leap, if there is one. Then the direction
 * of the trip's claim is that in which to make room, or zero.
 */
export function waitBeforeLeap(mover: Slider, trip: Follower): Character | null {
  const { character, radius } = mover, leg = legOf(trip, mover, radius);
  if (!leg) return null;
  const [from, to] = leg, { found } = character.characters, { claim } = trip.steering;
  const dx = to.x - from.x, dy = to.y - from.y, dz = to.z - from.z, way = apart(mover, from);
  const { kind } = trip.state.course.actions[trip.state.act];
  let first: Character | null = null;
  for (let i = gatherRound(mover, from, to); i-- > 0;) {
    const other = found[i], [a, b] = legOf(other.trip, other, other.radius) ?? [];
    if (!a || (first && first.order < other.order)) continue;
    if (!other.trip!.state.leap && (kind !== "jump" || other.order >= character.order)) continue;
    const isOncoming = (b.x - a.x) * dx + (b.y - a.y) * dy + (b.z - a.z) * dz < 0;
    if (isOncoming && apart(b, from) < LANDING * radius) first = other;
  }
  if (first && kind !== "climb" && !spansGap(trip.scout, from, to)) return null;
  const awayX = mover.x - from.x - dx / 2, awayZ = mover.z - from.z - dz / 2;
  const away = length(awayX, awayZ) || 1, x = awayX / away, z = awayZ / away;
  const backs = first && way < BACKING * radius &&
    canWalk(mover, trip.scout, x * radius, z * radius);
  if (way < POISED * radius) first ??= findInFlightPath(mover, trip);
  if (!first) return null;
  claim.x = backs ? x : 0;
  claim.z = backs ? z : 0;
  return first;
}

/** The oldest character that the jump which comes next on a trip would hit, or meet in the air. */
export function findInFlightPath(mover: Slider, trip: Follower): Character | null {
  const { course: { path, actions }, act } = trip.state, { index, kind } = actions[act];
  const { character, radius, height } = mover, { found } = character.characters;
  if (kind !== "jump" || index === 0 || !character.isSolid) return null;
  const from = path[index - 1], to = path[index], dx = to.x - from.x, dz = to.z - from.z;
  const top = Math.max(from.y, to.y) - radius + height, bottom = Math.min(from.y, to.y) - radius;
  let first: Character | null = null;
  for (let i = gatherRound(mover, from, to); i-- > 0;) {
    const other = found[i], leap = other.trip?.state.leap;
    if (other === character || other.y > top || other.y + other.height < bottom) continue;
    if (first && first.order < other.order) continue;
    const [endX, , endZ] = leap?.phase === "flying" ? leap.to : [other.x, 0, other.z];
    for (let k = 0; k <= SAMPLES; k++) {
      const x = other.x + (endX - other.x) * k / SAMPLES - from.x;
      const z = other.z + (endZ - other.z) * k / SAMPLES - from.z;
      const part = clamp((x * dx + z * dz) / (dx * dx + dz * dz), 0, 1);
      const off = length(x - dx * part, z - dz * part);
      // One that stands at the edge too is passed as on any walk.
      if (part * length(dx, dz) > radius && off < radius + other.radius - ELBOW_ROOM) first = other;
    }
  }
  return first && spansGap(trip.scout, from, to) ? first : null;
}
