import type { Walker } from "../../grid/walking/walker.ts";
import type { Character } from "../character_data.ts";
import type { Slider } from "../slide.ts";

/** How far ahead a character looks for others, in metres. */
const LOOKAHEAD = 2;
/** The room that it leaves when it passes one, in metres. */
const ELBOW_ROOM = 0.05;
/** Speed across the line of sight, in m/s at a metre, above which a character is crossing it. */
const CROSSING = 0.5;
/** Most characters of a huddle that it looks past for a way round. */
const MAX_HUDDLE = 5;
/** What a claim to the right of way loses each time that it is passed on. */
const PASSED_ON = 1 / 16;

/** Finds a direction round the characters that stand between a mover and its next waypoint. */
export class Steering {
  /** The unit direction, which `avoid` may turn, and the distance to the waypoint along it. */
  x = 0;
  z = 0;
  distance = 0;
  /** The unit direction to the waypoint. */
  wayX = 0;
  wayZ = 0;
  /** Set when it is held up by a character that is on a trip too, and so may clear the way. */
  isQueueing = false;
  /** Its claim to the right of way, where the lowest wins. */
  rank = Infinity;
  /** The character that it is letting through. */
  guest: Character | null = null;
  /** The unit direction that it has told the others it wants to go in; zero while it waits. */
  claimX = 0;
  claimZ = 0;

  /** The side that it is passing on, kept so that it does not dither; 0 when the way is clear. */
  #side = 0;
  readonly #ahead = { x: 0, z: 0 };

  /** The character in the way, if there is one. */
  obstruction(mover: Slider): Character | null {
    const reach = Math.min(this.distance, LOOKAHEAD);
    mover.dx = this.x * reach;
    mover.dz = this.z * reach;
    const other = mover.separation.meet();
    if (!other) this.#side = 0;
    return other;
  }

  /** Held up by `other`, it asks that one to give way, if it comes the other way with less claim. */
  askWay(mover: Slider, other: Character): void {
    const theirs = other.trip?.steering;
    if (!theirs || theirs.rank === Infinity) return;
    this.isQueueing = true;
    const isAgainst = this.claimX * theirs.claimX + this.claimZ * theirs.claimZ <= 0;
    if (isAgainst && this.rank + PASSED_ON < theirs.rank) theirs.guest = mover.character;
  }

  /**
   * Whether it is letting another character through. If so, turns out of that one's lane, or back
   * along it until there is room, and then waits.
   */
  givesWay(mover: Slider, scout: Walker): boolean {
    if (!mover.character.isSolid) return false;
    if (this.guest && !this.#leaveLane(mover, this.guest, scout)) this.guest = null;
    // It takes on the claim, so that those behind it make room too.
    this.rank = this.guest ? this.guest.trip!.steering.rank + PASSED_ON : mover.character.order;
    this.claimX = this.x;
    this.claimZ = this.z;
    if (!this.guest) return false;
    mover.dx = this.x * ELBOW_ROOM;
    mover.dz = this.z * ELBOW_ROOM;
    const other = mover.separation.meet();
    if (other) this.askWay(mover, other);
    this.isQueueing = true;
    return true;
  }

  /** False if `guest` has no more need of the lane. */
  #leaveLane(mover: Slider, guest: Character, scout: Walker): boolean {
    if (!guest.trip) return false;
    const { claimX: wayX, claimZ: wayZ, rank } = guest.trip.steering;
    const toX = mover.x - guest.x, toZ = mover.z - guest.z;
    const ahead = toX * wayX + toZ * wayZ, aside = toZ * wayX - toX * wayZ;
    const lane = mover.radius + guest.radius;
    if (ahead <= 0 || ahead > lane + LOOKAHEAD || rank >= mover.character.order) {
      return false;
    }
    this.x = this.z = 0;
    if (Math.abs(aside) > lane) return true;
    // It may back along a wall, but not over an edge.
    this.#ahead.x = mover.x + wayX * mover.radius;
    this.#ahead.z = mover.z + wayZ * mover.radius;
    if (scout.standAt(mover).walkTo(this.#ahead) || !scout.isAirborne) {
      this.x = wayX;
      this.z = wayZ;
    }
    for (let side = aside < 0 ? -1 : 1, tries = 0; tries < 2; tries++, side *= -1) {
      const way = side * (lane + ELBOW_ROOM) - aside;
      this.#ahead.x = mover.x - wayZ * way;
      this.#ahead.z = mover.z + wayX * way;
      if (!scout.standAt(mover).walkTo(this.#ahead)) continue;
      this.x = -wayZ * side;
      this.z = wayX * side;
      break;
    }
    return true;
  }

  /** Turns onto a tangent past `other` that `scout` can walk. False if there is none. */
  avoid(mover: Slider, other: Character, scout: Walker): boolean {
    const { x, z } = this;
    const toX = other.x - mover.x, toZ = other.z - mover.z;
    // Pass behind one that crosses. Of two that race side by side, the later one drops back.
    const crossing = toX * other.vz - toZ * other.vx;
    const mayChange = this.#side === 0 || mover.character.order > other.order;
    if (mayChange && Math.abs(crossing) > CROSSING) this.#side = -Math.sign(crossing);
    // Head-on, both keep to their right, and so pass.
    this.#side ||= x * toZ - z * toX > ELBOW_ROOM ? -1 : 1;
    for (let tries = 0; tries < 2; tries++, this.#side *= -1) {
      if (this.#pass(mover, other, scout)) return true;
    }
    this.x = x;
    this.z = z;
    return false;
  }

  #pass(mover: Slider, first: Character, scout: Walker): boolean {
    let other: Character | null = first;
    for (let i = 0; other && i < MAX_HUDDLE; i++) {
      const toX = other.x - mover.x, toZ = other.z - mover.z;
      const apart = Math.sqrt(toX * toX + toZ * toZ);
      if (apart === 0) return false;
      const sin = Math.min(1, (mover.radius + other.radius + ELBOW_ROOM) / apart);
      const cos = Math.sqrt(1 - sin * sin), reach = apart * cos + ELBOW_ROOM;
      this.x = (toX * cos - toZ * sin * this.#side) / apart;
      this.z = (toZ * cos + toX * sin * this.#side) / apart;
      this.#ahead.x = mover.x + (mover.dx = this.x * reach);
      this.#ahead.z = mover.z + (mover.dz = this.z * reach);
      other = mover.separation.meet();
    }
    return !other && scout.standAt(mover).walkTo(this.#ahead);
  }
}
