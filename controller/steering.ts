import type { Walker } from "../grid/walker.ts";
import type { Member } from "./crowd.ts";
import type { Mover } from "./mover.ts";

/** How far ahead a character looks for others, in metres. */
const LOOKAHEAD = 2;
/** The room that it leaves when it passes one, in metres. */
const ELBOW_ROOM = 0.05;
/** Speed across the line of sight, in m/s at a metre, above which a character is crossing it. */
const CROSSING = 0.5;
/** Most characters of a huddle that it looks past for a way round. */
const MAX_HUDDLE = 5;

/** Finds a direction round the characters that stand between a mover and its next waypoint. */
export class Steering {
  /** The unit direction, which `avoid` may turn, and the distance to the waypoint along it. */
  x = 0;
  z = 0;
  distance = 0;

  /** The side that it is passing on, kept so that it does not dither; 0 when the way is clear. */
  #side = 0;
  readonly #ahead = { x: 0, z: 0 };

  /** The character in the way, if there is one. */
  obstruction(mover: Mover): Member | null {
    const reach = Math.min(this.distance, LOOKAHEAD);
    mover.dx = this.x * reach;
    mover.dz = this.z * reach;
    const other = mover.member && mover.member.meet();
    if (!other) this.#side = 0;
    return other;
  }

  /** Turns onto a tangent past `other` that `scout` can walk. False if there is none. */
  avoid(mover: Mover, other: Member, scout: Walker): boolean {
    const { x, z } = this;
    const toX = other.mover.x - mover.x, toZ = other.mover.z - mover.z;
    // Pass behind one that crosses. Of two that race side by side, the later one drops back.
    const crossing = toX * other.mover.vz - toZ * other.mover.vx;
    const mayChange = this.#side === 0 || mover.member!.disc.slot > other.disc.slot;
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

  #pass(mover: Mover, first: Member, scout: Walker): boolean {
    let other: Member | null = first;
    for (let i = 0; other && i < MAX_HUDDLE; i++) {
      const toX = other.mover.x - mover.x, toZ = other.mover.z - mover.z;
      const apart = Math.sqrt(toX * toX + toZ * toZ);
      if (apart === 0) return false;
      const sin = Math.min(1, (mover.radius + other.mover.radius + ELBOW_ROOM) / apart);
      const cos = Math.sqrt(1 - sin * sin), reach = apart * cos + ELBOW_ROOM;
      this.x = (toX * cos - toZ * sin * this.#side) / apart;
      this.z = (toZ * cos + toX * sin * this.#side) / apart;
      this.#ahead.x = mover.x + (mover.dx = this.x * reach);
      this.#ahead.z = mover.z + (mover.dz = this.z * reach);
      other = mover.member!.meet();
    }
    return !other && scout.standAt(mover).walkTo(this.#ahead);
  }
}
