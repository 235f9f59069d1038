// Who goes first where characters on trips cannot pass. The older one does. Whoever is in its way
// steps aside or backs up, and takes on its claim for that, so that those behind make room in turn.
// The oldest of a jam therefore always gets through, and the jam drains.

import type { Walker } from "../../grid/walking/walker.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import type { Character } from "../character_data.ts";
import type { Slider } from "../slide.ts";

/** The room that a character leaves when it passes another, in metres. */
export const ELBOW_ROOM = 0.05;
/** It keeps out of a guest's lane for this many metres ahead of the guest. */
const COURTESY = 0.8;
/** A claim counts its class in these, its `order` in ones, and each passing on in these. */
const CLASS = 2 ** 24, PASSED_ON = 1 / 16;
/** Two ways are alike if the cosine of their angle is above this. */
export const ALIKE = 0.3;
/** Seconds for which it holds a guest up, with a wall or an edge behind it, before it is cornered. */
const DEAD_END = 0.5, AT_EDGE = 4;
/** How often in one trip it may find itself cornered, and claim the way for that. */
const MAX_STANDOFFS = 2;

/** A character's claim to the way, and what it does for another's. */
export class RightOfWay {
  /** Its claim, where the lowest wins: its `order`, or what it has taken on. */
  rank = Infinity;
  /** The unit direction in which it is going; zero while it waits. */
  x = 0;
  z = 0;
  /** The character that it is letting through. */
  guest: Character | null = null;
  /** Metres to the end of its trip, once it is on the last leg. */
  remaining = Infinity;
  /** How often it has won the way by having nowhere to back up to, and by how many classes. */
  standoffs = 0;
  precedence = 0;

  /** Asks another to let it through, if that has the lesser claim. */
  ask(self: Character, theirs: RightOfWay): void {
    const isSpent = this.rank - Math.floor(this.rank) >= 1 - PASSED_ON;
    if (isSpent || this.rank + PASSED_ON >= theirs.rank) return;
    theirs.guest = self;
    theirs.rank = this.rank + PASSED_ON;
  }

  /**
   * Renews its claim, given its own way in `x` and `z`. Returns whether it gives way instead, and
   * then those are the direction for that. `standing` is the class of its own claim.
   */
  givesWay(mover: Slider, scout: Walker, standing: number): boolean {
    const { guest } = this, theirs = guest?.trip?.steering.claim;
    this.rank = (standing - this.precedence) * CLASS + mover.character.order;
    this.guest = null;
    if (!guest || !theirs || !guest.isPresent) return false;
    const toX = mover.x - guest.x, toZ = mover.z - guest.z, lane = mover.radius + guest.radius;
    const ahead = toX * theirs.x + toZ * theirs.z, aside = toZ * theirs.x - toX * theirs.z;
    const reach = Math.min(theirs.guest ? 2 * ELBOW_ROOM : COURTESY, theirs.remaining);
    if (ahead <= 0 || ahead > lane + reach || Math.abs(aside) > lane + reach) return false;
    theirs.ask(guest, this);
    if (!this.guest) return false;
    // One that is going that way anyhow only needs the claim.
    const isAlike = this.x * theirs.x + this.z * theirs.z > ALIKE &&
      guest.trip!.steering.standstill < DEAD_END;
    if (
      standing < 1 && isAlike && this.x * toX + this.z * toZ > ALIKE * lane && this.remaining > lane
    ) return false;

    if (Math.abs(aside) > lane) this.x = this.z = 0;
    else if (!this.#stepAside(mover, scout, theirs, aside, lane)) {
      return this.#backUp(mover, scout, theirs, lane, standing);
    }
    return true;
  }

  /** Turns out of a lane, on the nearer side if that has room. */
  #stepAside(
    mover: Slider,
    scout: Walker,
    { x, z }: RightOfWay,
    aside: number,
    lane: number,
  ): boolean {
    for (let side = aside < 0 ? -1 : 1, tries = 0; tries < 2; tries++, side *= -1) {
      const way = side * (lane + ELBOW_ROOM) - aside;
      if (!canWalk(mover, scout, -z * way, x * way)) continue;
      // Round the front of the guest, it backs away as it goes.
      const slantX = 0.6 * x - 0.8 * z * side, slantZ = 0.6 * z + 0.8 * x * side;
      const isSlanted = (tries > 0 || Math.abs(aside) < lane / 2) &&
        canWalk(mover, scout, slantX * mover.radius, slantZ * mover.radius);
      this.x = isSlanted ? slantX : -z * side;
      this.z = isSlanted ? slantZ : x * side;
      return true;
    }
    return false;
  }

  /** Backs along a lane. At its end, or where the guest's trip ends, it claims the way instead. */
  #backUp(
    mover: Slider,
    scout: Walker,
    theirs: RightOfWay,
    lane: number,
    standing: number,
  ): boolean {
    const { x, z } = theirs, isFree = canWalk(mover, scout, x * mover.radius, z * mover.radius);
    // It may back along a wall, but not over an edge.
    scout.standAt(mover).x += x * mover.radius;
    scout.z += z * mover.radius;
    if (!isFree) scout.look();
    const isAtEdge = !isFree && scout.floorY < mover.y - 2 * mover.stepHeight;
    const { standstill } = this.guest!.trip!.steering;
    const isCornered = isAtEdge
      ? standstill > AT_EDGE
      : theirs.remaining < lane || (!isFree && standstill > DEAD_END);
    if (isCornered && this.standoffs < MAX_STANDOFFS) {
      this.standoffs++;
      this.precedence = 3 - Math.floor(theirs.rank / CLASS);
      this.rank = (standing - this.precedence) * CLASS;
      this.guest = null;
      return false;
    }
    this.x = isAtEdge ? 0 : x;
    this.z = isAtEdge ? 0 : z;
    return true;
  }
}

/** Scratch. */
const goal = { x: 0.5, z: 0.5 };

/** Whether a walker's move meets no wall and no drop. */
export function canWalk(from: Point3, scout: Walker, dx: number, dz: number): boolean {
  goal.x = from.x + dx;
  goal.z = from.z + dz;
  return scout.standAt(from).walkTo(goal);
}
