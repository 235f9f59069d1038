// A crowd at a place that takes one at a time, such as a door. If all pressed on, those who came
// through would find no way out. So they wait well back, and go in single file, one side at a time.

import { clamp } from "../../core/math.ts";
import type { Walker } from "../../grid/walking/walker.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import { Area } from "../../hitboxes/kernel/piece.ts";
import type { Character } from "../character_data.ts";
import type { Slider } from "../slide.ts";
import type { Follower } from "./follower.ts";
import { canWalk } from "./right_of_way.ts";

// Lengths are in radii of the character.
/** How far ahead it looks for a narrow place, which is how far back it waits. */
const REACH = 15;
/** From one to the next of a file, and how far past the place it keeps its turn. */
const SPACING = 2.6, CLEARANCE = 3;
/** Fewer other travellers than this nearby are no crowd: right of way sees to them. */
const CROWD = 3;
/** Seconds between two tries to find a narrow place, and after one that it had to look for. */
const LOOK_INTERVAL = 0.2, REST = 2;
/** Nobody sets off while one that has its turn has stood for this many seconds. */
const JAM = 0.15;
/** A side loses its turn to one that has waited this many seconds longer. */
const FAIRNESS = 30;

/** Scratch. */
const area = /* @__PURE__ */ new Area();

/** A character's turn at the next narrow place on its way. */
export class Narrows {
  /** It waits for its turn, has it, or is through and still among those who wait there. */
  stage: "none" | "waiting" | "going" | "leaving" = "none";
  /** Where the place starts and ends, and the height of its floor. */
  entryX = 0;
  entryZ = 0;
  exitX = 0;
  exitZ = 0;
  y = 0;
  /** Metres to the entry; 0 from there on. */
  distance = 0;
  /** Seconds that it has waited, and until it looks ahead again. */
  waited = 0;
  untilLook = 0;

  /** Returns the character that it must wait for, if there is one. */
  review(mover: Slider, trip: Follower): Character | null {
    if ((this.stage === "none" || this.stage === "leaving") && (this.untilLook -= mover.dt) <= 0) {
      // Each has its own pace, so that those who set off together do not all look in one frame.
      this.untilLook = LOOK_INTERVAL * (1 + mover.character.order % 12 / 12);
      if (this.#find(mover, trip)) {
        this.stage = "waiting";
        this.distance = Infinity;
      }
    }
    if (this.stage === "none") return null;
    this.#measure(mover);
    if (this.stage !== "waiting") return null;
    this.waited += mover.dt;
    const other = this.distance > mover.radius ? this.#firstAhead(mover) : null;
    if (other) return other;
    this.stage = "going";
    this.waited = 0;
    return null;
  }

  /** Finds `distance`, and whether it has got through or gone another way. */
  #measure({ x, z, radius }: Slider): void {
    const alongX = this.exitX - this.entryX, alongZ = this.exitZ - this.entryZ;
    const toX = this.entryX - x,
      toZ = this.entryZ - z,
      pastX = x - this.exitX,
      pastZ = z - this.exitZ;
    const past = Math.sqrt(pastX * pastX + pastZ * pastZ),
      before = Math.sqrt(toX * toX + toZ * toZ);
    const isOut = pastX * alongX + pastZ * alongZ > 0 && this.distance === 0;
    const isIn = before < CLEARANCE * radius && toX * alongX + toZ * alongZ <= 0;
    if (this.stage === "waiting" || this.distance > 0) this.distance = isIn ? 0 : before;
    if (this.stage === "going" && isOut && past > CLEARANCE * radius) this.stage = "leaving";
    if (Math.min(before, past) > (this.stage === "leaving" ? 1 : 2) * REACH * radius) {
      this.stage = "none";
    }
  }

  /** Learns of a narrow place on its path from the oldest that knows of one, or else by looking. */
  #find(mover: Slider, trip: Follower): boolean {
    const { character, x, y, z, radius, height } = mover, { found } = character.characters;
    let count = 0, informant: Character | null = null;
    for (let i = gatherAround(mover, x, z, 2 * REACH * radius); i-- > 0;) {
      const other = found[i], theirs = other.trip?.steering.narrows;
      if (!theirs || other === character || Math.abs(other.y - y) >= height) continue;
      count++;
      if (theirs.stage === "none" || (informant && informant.order < other.order)) continue;
      if (senseThrough(mover, trip, theirs) !== 0) informant = other;
    }
    if (informant) {
      const theirs = informant.trip!.steering.narrows,
        isAlike = senseThrough(mover, trip, theirs) > 0;
      this.entryX = isAlike ? theirs.entryX : theirs.exitX;
      this.entryZ = isAlike ? theirs.entryZ : theirs.exitZ;
      this.exitX = isAlike ? theirs.exitX : theirs.entryX;
      this.exitZ = isAlike ? theirs.exitZ : theirs.entryZ;
      this.y = theirs.y;
      return true;
    }
    // Looking takes many walks, so it needs a cause, and a rest afterwards.
    if (count < CROWD || trip.steering.standstill === 0) return false;
    this.untilLook = REST;
    return this.#look(mover, trip);
  }

  /** Follows the path a radius at a time, and finds the first stretch in which two cannot pass. */
  #look(mover: Slider, { path, state: { next }, limit, scout }: Follower): boolean {
    const { radius } = mover, place = { x: mover.x, y: mover.y, z: mover.z };
    let isFound = false;
    for (let i = next, left = REACH; i < limit && left > 0; left--) {
      const { x, z } = place;
      let way = radius, wayX = 0, wayZ = 0;
      while (way > 0 && i < limit) {
        const toX = path[i].x - place.x, toZ = path[i].z - place.z;
        const rest = Math.sqrt(toX * toX + toZ * toZ), step = Math.min(way, rest);
        if (rest > 0) {
          wayX = toX / rest;
          wayZ = toZ / rest;
        }
        if (!canWalk(place, scout, wayX * step, wayZ * step)) return isFound;
        place.x = scout.x;
        place.y = scout.y;
        place.z = scout.z;
        way -= step;
        if (step === rest) i++;
      }
      const isNarrow = isNarrowAt(place, scout, wayX, wayZ);
      if (isNarrow && !isFound) {
        isFound = true;
        left = REACH;
        this.entryX = x;
        this.entryZ = z;
        this.y = place.y;
      }
      if (!isFound) continue;
      this.exitX = place.x;
      this.exitZ = place.z;
      if (!isNarrow) break;
    }
    return isFound;
  }

  /** The oldest of those whose turn at the place comes before its own. */
  #firstAhead(mover: Slider): Character | null {
    const { character, radius } = mover, { found } = character.characters;
    let first: Character | null = null;
    for (let i = gatherAround(mover, this.entryX, this.entryZ, 2 * REACH * radius); i-- > 0;) {
      const other = found[i], theirs = other.trip?.steering.narrows;
      if (other === character || !theirs || theirs.stage === "none" || theirs.stage === "leaving") {
        continue;
      }
      if ((first && first.order < other.order) || !this.#isSamePlace(theirs, mover)) continue;
      const isAlike = (this.exitX - this.entryX) * (theirs.exitX - theirs.entryX) +
          (this.exitZ - this.entryZ) * (theirs.exitZ - theirs.entryZ) > 0;
      const isAhead = theirs.stage === "going"
        ? !isAlike || other.trip!.steering.standstill > JAM ||
          theirs.distance > Math.max(0, this.distance - SPACING * radius)
        : isAlike
        ? (theirs.distance - this.distance || other.order - character.order) < 0 &&
          theirs.waited > 0
        : theirs.waited > this.waited + FAIRNESS;
      if (isAhead) first = other;
    }
    return first;
  }

  get #length(): number {
    return Math.abs(this.exitX - this.entryX) + Math.abs(this.exitZ - this.entryZ);
  }

  #isSamePlace(theirs: Narrows, { radius, height }: Slider): boolean {
    const apartX = this.entryX + this.exitX - theirs.entryX - theirs.exitX;
    const apartZ = this.entryZ + this.exitZ - theirs.entryZ - theirs.exitZ;
    // Two that have looked from different sides may each know only a part of a long place.
    const longer = Math.max(this.#length, theirs.#length);
    return Math.sqrt(apartX * apartX + apartZ * apartZ) / 2 < CLEARANCE * radius + longer / 2 &&
      Math.abs(this.y - theirs.y) < height;
  }
}

/** Whether a walker has less than its own width to move in, across a way or at 45° to that. */
function isNarrowAt(place: Point3, scout: Walker, wayX: number, wayZ: number): boolean {
  const { radius } = scout;
  scout.standAt(place).radius *= 2;
  const isHemmedIn = scout.intruder() !== null;
  scout.radius = radius;
  for (let skew = -1; isHemmedIn && skew <= 1; skew++) {
    const scale = 2 * radius / Math.sqrt(1 + skew * skew);
    const dx = (wayX * skew - wayZ) * scale, dz = (wayZ * skew + wayX) * scale;
    let play = 0;
    for (let side = -1; side <= 1 && play < 1; side += 2) {
      play += canWalk(place, scout, dx * side, dz * side) ? 1 : scout.fraction;
    }
    if (play < 1) return true;
  }
  return false;
}

/** Writes the solid characters that meet a square to `characters.found`, and returns their number. */
export function gatherAround({ character }: Slider, x: number, z: number, reach: number): number {
  area.minX = x - reach;
  area.maxX = x + reach;
  area.minZ = z - reach;
  area.maxZ = z + reach;
  return character.characters.index.gather(area, character.characters.found);
}

/**
 * How a mover's path passes a narrow place before it has gone as far as it looks: 1 from its entry
 * to its exit, −1 the other way, and 0 if it does not.
 */
function senseThrough(mover: Slider, { path, state, limit }: Follower, place: Narrows): number {
  const { entryX, entryZ, exitX, exitZ } = place,
    x = (entryX + exitX) / 2,
    z = (entryZ + exitZ) / 2;
  let from: Point3 = mover, left = REACH * mover.radius;
  for (let i = state.next; i < limit && left > 0; from = path[i++]) {
    const dx = path[i].x - from.x, dz = path[i].z - from.z, leg = Math.sqrt(dx * dx + dz * dz) || 1;
    const along = ((x - from.x) * dx + (z - from.z) * dz) / leg;
    const part = clamp(along, 0, Math.min(leg, left)) / leg;
    const offX = from.x + dx * part - x, offZ = from.z + dz * part - z;
    // One that is past the middle already needs no turn.
    if (
      Math.sqrt(offX * offX + offZ * offZ) < 1.5 * mover.radius && (along > 0 || from !== mover)
    ) {
      return Math.sign(dx * (exitX - entryX) + dz * (exitZ - entryZ));
    }
    left -= leg;
  }
  return 0;
}
