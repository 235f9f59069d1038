// Whether a drop or a jump lands, at any frame rate. The planner asks before it offers one, and the
// character asks again as it takes off, for the timing.

import { clamp, length } from "../../core/math.ts";
import { CONTACT_GAP, HAIR } from "../../core/tolerances.ts";
import type { Point3, PointXZ } from "../../hitboxes/types.ts";
import type { ObstacleFilter } from "../types.ts";
import type { PhysicsProfile } from "../walking/profiles.ts";
import { Walker } from "../walking/walker.ts";
import type { World } from "../world.ts";

/** The longest slice of an update, in seconds. A flight may lag behind its arc by so much. */
const SLICE = 1 / 30;
/** The least speed, in m/s, at which a character steps off an edge. */
const LEAST_SPEED = 1;
/** A flight that lasts longer than this many seconds is not tried. */
const LONGEST_FLIGHT = 5;

/** How to make a leap: go level at `speed` until over the far end, after `delay` seconds in the air. */
export interface Flight {
  readonly delay: number;
  readonly speed: number;
  /** How far below the take-off it lands, in metres. */
  readonly fall: number;
}

/** Works out leaps between two places, which are the character's soles. */
export class Leaper {
  /** The height of its jump, in metres. */
  readonly apex: number;
  /** Counts the short sweeps that it has made, as a measure of its work. */
  sweeps = 0;
  readonly #profile: PhysicsProfile;
  readonly #walker: Walker;
  readonly #jumpSpeed: number;
  /** Whether what stopped the last flight was in the way of its feet while it still rose. */
  #wasEarly = false;

  constructor(
    world: World,
    profile: PhysicsProfile,
    filter: ObstacleFilter,
    radius: number,
    sprint: boolean,
  ) {
    const { movement, physics: { gravity, jumpForce } } = this.#profile = profile;
    this.#walker = new Walker(world, profile, filter);
    this.#walker.radius = radius + CONTACT_GAP + HAIR;
    this.#jumpSpeed = sprint ? movement.runSpeed : movement.walkSpeed;
    this.apex = gravity < 0 ? jumpForce * jumpForce / (-2 * gravity) : 0;
  }

  /** About the furthest on XZ that a leap leads to a floor which is `rise` higher; 0 for none. */
  reach(kind: string, rise: number): number {
    const isJump = kind === "jump", time = this.#timeTo(isJump, rise);
    const speed = isJump ? this.#jumpSpeed : this.#profile.movement.walkSpeed;
    // The rim leaves a floor, and comes onto one, a radius from the middle.
    return time > 0 ? speed * time + 2 * this.#walker.radius + 0.5 : 0;
  }

  /** The seconds after which it comes down to `rise` above its take-off, or NaN. */
  #timeTo(isJump: boolean, rise: number): number {
    const { gravity, jumpForce } = this.#profile.physics, up = isJump ? jumpForce : 0;
    const time = (up + Math.sqrt(up * up + 2 * gravity * rise)) / -gravity;
    return time < LONGEST_FLIGHT ? time : NaN;
  }

  /** How a `"drop"` or a `"jump"` leads to a floor from which `to` is a straight walk, if it does. */
  plan(kind: string, from: Point3, to: Point3): Flight | null {
    if (kind !== "jump") {
      const edge = this.#findEdge(from, to), time = edge ? this.#timeTo(false, to.y - edge.y) : NaN;
      if (!edge || !(time > 0)) return null;
      const wanted = Math.max(LEAST_SPEED, length(to.x - edge.x, to.z - edge.z) / time);
      return this.#fly(edge, to, 0, 0, Math.min(wanted, this.#profile.movement.walkSpeed));
    }
    // Close under a ledge it must rise before it goes forward.
    const time = this.#timeTo(true, to.y - from.y), way = length(to.x - from.x, to.z - from.z);
    if (!(time > 0 && this.#hasRoomOver(from, to))) return null;
    for (let delay = 0; delay < time; delay += SLICE) {
      const speed = Math.min(this.#jumpSpeed, way / (time - delay));
      const flight = this.#fly(from, to, this.#profile.physics.jumpForce, delay, speed);
      if (flight || !this.#wasEarly) return flight;
    }
    return null;
  }

  /** Whether the line to a place is free at the height of the jump. Most walls are ruled out by this. */
  #hasRoomOver(from: Point3, to: Point3): boolean {
    const walker = this.#walker;
    walker.standAt(from).look();
    walker.y += this.apex;
    if (walker.y + walker.height > walker.ceilingY) return false;
    walker.dx = to.x - from.x;
    walker.dz = to.z - from.z;
    walker.isAirborne = true;
    this.sweeps += 1 + length(walker.dx, walker.dz);
    return walker.walk();
  }

  /** The first place in the air on a straight walk, to a millimetre or so. */
  #findEdge(from: Point3, to: Point3): Point3 | null {
    const walker = this.#walker;
    let edge: Point3 | null = null;
    // It is sought close by, as the whole walk to it is made at the speed of the fall.
    const part = Math.min(1, (2 * walker.radius + 0.5) / length(to.x - from.x, to.z - from.z));
    let end: PointXZ = { x: from.x + (to.x - from.x) * part, z: from.z + (to.z - from.z) * part };
    while (length(end.x - from.x, end.z - from.z) > CONTACT_GAP) {
      const middle = { x: (from.x + end.x) / 2, y: 0, z: (from.z + end.z) / 2 };
      this.sweeps++;
      const isWalked = walker.standAt(from).walkTo(middle);
      const place = { x: walker.x, y: walker.y, z: walker.z };
      if (isWalked) from = place;
      else if (walker.isAirborne) end = edge = place;
      else return null;
    }
    return edge;
  }

  /**
   * Sweeps a flight a slice at a time, with a body that is as tall as all the heights which the
   * character may have on that stretch at any frame rate. Nothing may touch it before it lands.
   */
  #fly(from: Point3, to: Point3, up: number, delay: number, speed: number): Flight | null {
    const walker = this.#walker, { physics: { gravity }, character: { height } } = this.#profile;
    const way = length(to.x - from.x, to.z - from.z), apexTime = -up / gravity;
    const heightAt = (time: number): number =>
      time > 0 ? from.y + (up + gravity * time / 2) * time : from.y;
    // One that steps off an edge goes on level to the end of that slice.
    const lag = up > 0 ? SLICE : 2 * SLICE;
    const end = this.#timeTo(up > 0, to.y - from.y - height / 2);
    this.#wasEarly = false;
    walker.standAt(from);
    for (let time = delay, done = 0; time < end; time += SLICE) {
      const next = time + SLICE, low = Math.min(heightAt(time - lag), heightAt(next));
      this.sweeps++;
      walker.y = heightAt(time);
      walker.look();
      if (next > apexTime && heightAt(next) <= walker.floorY) {
        const fall = from.y - (walker.y = walker.floorY);
        const arrives = !walker.isFloorSteep && walker.walkTo(to) &&
          Math.abs(walker.y - to.y) < height / 2;
        return arrives ? { delay, speed, fall } : null;
      }
      const high = heightAt(clamp(apexTime, time - lag, next));
      if (high + height > walker.ceilingY + HAIR) return null;
      const part = Math.min(1, Math.max(0, next - delay) * speed / way) - done;
      if (!(part > 0)) continue;
      done += part;
      walker.dx = (to.x - from.x) * part;
      walker.dz = (to.z - from.z) * part;
      walker.y = Math.max(low, walker.floorY);
      walker.height = height + high - walker.y;
      walker.isAirborne = true;
      const isFree = walker.walk();
      walker.height = height;
      this.#wasEarly = !isFree && time < apexTime;
      if (!isFree) return null;
    }
    return null;
  }
}
