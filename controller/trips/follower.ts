import { atan2 } from "../../core/math.ts";
import type { Vector3 } from "../../core/three.ts";
import { CONTACT_GAP } from "../../core/tolerances.ts";
import { Walker } from "../../grid/walking/walker.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import type { Character } from "../character_data.ts";
import type { Slider } from "../slide.ts";
import { Steering } from "./steering.ts";
import type { Trip, TripOptions, TripStatus } from "../types.ts";

/** Seconds between checks of the way ahead while the world keeps changing. */
const CHECK_INTERVAL = 0.25;
/** To get nearer by this many seconds of walking is progress. */
const LEAST_PROGRESS = 0.02;
/** Of the way that it loses, as when it is shoved back, it must regain this many seconds at most. */
const MOST_SETBACK = 0.6;
/** Seconds without progress after which it asks for room, plans again, and gives up. */
const ASK_AFTER = 0.5, REPLAN_AFTER = 0.75, PATIENCE = 1.5;
/** Its patience with characters that are on trips too. */
const PATIENCE_IN_QUEUE = 20;
/** It gives up when it has been held up for `REPLAN_AFTER` this often: it is going in circles. */
const MAX_HOLDUPS = 32;

/** What a trip asks of whoever planned it. */
export interface Guide {
  /** A new path from where the character is, or `null` if there is none. */
  plan(): Vector3[] | null;
  /** At the end of the path: the point to face, `true` for none, or `false` if the goal has gone. */
  arrive(): Point3 | boolean;
}

/** Moves a character exactly along a polyline, so that it passes wherever the planner did. */
export class Follower implements Trip {
  status: TripStatus = "walking";
  path: Vector3[];
  readonly sprint: boolean;
  readonly steering: Steering = new Steering();

  readonly #character: Character;
  readonly #onEnd: TripOptions["onEnd"];
  readonly #guide: Guide | undefined;
  readonly #scout: Walker;
  #next = 0;
  /** Whether it is there, and only turns to face its goal. */
  #isTurning = false;
  /** The world's clock when the way was last known to be open; −1 after leaving the line. */
  #checkedAt: number;
  #untilCheck = 0;
  /** Where it was after the last update, and the metres and the seconds since its last progress. */
  #markX = 0;
  #markZ = 0;
  #gain = 0;
  #idle = 0;
  #holdups = 0;

  constructor(character: Character, path: Vector3[], options: TripOptions, guide?: Guide) {
    const { world, filter, profile, height, x, z } = character;
    this.#character = character;
    this.path = path;
    this.sprint = options.sprint === true;
    this.#onEnd = options.onEnd;
    this.#guide = guide;
    this.#scout = new Walker(world, profile, filter);
    this.#scout.height = height;
    this.#checkedAt = world.clock;
    this.#markX = x;
    this.#markZ = z;
  }

  readonly cancel = (): void => {
    this.end("cancelled");
    this.#character.announce();
  };

  end(status: Exclude<TripStatus, "walking">): void {
    if (this.status !== "walking") return;
    const character = this.#character, onEnd = this.#onEnd;
    this.status = status;
    character.trip = null;
    if (onEnd) character.listeners().endings.push(() => onEnd(status));
  }

  /** The waypoints that it has yet to reach. */
  remaining(): Vector3[] {
    return this.path.slice(this.#next);
  }

  /** Has the way checked again, as after a change of the character's build. */
  doubt(): void {
    const { profile, height } = this.#character;
    this.#scout.setProfile(profile);
    this.#scout.height = height;
    this.#checkedAt = -1;
  }

  /**
   * Goes along the path by the length of the mover's move. Its velocity and target lie along +x
   * on entry, and along the path afterwards.
   */
  advance(mover: Slider): void {
    const steering = this.steering;
    const speed = mover.vx, pace = mover.targetX;
    for (let budget = mover.moveX; this.#next < this.path.length;) {
      const { x, z } = steering, isDirect = this.#steer(mover);
      // It stops before it turns back from someone, or it would shake.
      if (!isDirect && x * steering.x + z * steering.z < 0) break;
      const isThere = isDirect && steering.distance <= budget;
      const length = isThere ? steering.distance : budget;
      mover.moveX = steering.x * length;
      mover.moveZ = steering.z * length;
      mover.vx = steering.x * speed;
      mover.vz = steering.z * speed;
      mover.targetX = steering.x * pace;
      mover.targetZ = steering.z * pace;
      const isFree = mover.slide(true);
      if (!isFree || !isDirect || mover.isAirborne) this.#checkedAt = -1;
      // A waypoint may lie inside the gap that is kept from a wall.
      if (isFree ? !isThere : steering.distance > 2 * CONTACT_GAP) return;
      budget -= length;
      this.#next++;
    }
    mover.vx = mover.vz = 0;
  }

  /** Aims at the next waypoint, or past a character before it. Returns whether it is the former. */
  #steer(mover: Slider): boolean {
    const steering = this.steering;
    for (;; this.#next++) {
      const point = this.path[this.#next], toX = point.x - mover.x, toZ = point.z - mover.z;
      const distance = steering.distance = Math.sqrt(toX * toX + toZ * toZ);
      steering.x = steering.wayX = distance > 0 ? toX / distance : 0;
      steering.z = steering.wayZ = distance > 0 ? toZ / distance : 0;
      if (steering.givesWay(mover, this.#scout)) return false;
      const other = steering.obstruction(mover);
      if (!other) return true;
      if (this.#idle > ASK_AFTER) steering.askWay(mover, other);
      const offX = point.x - other.x, offZ = point.z - other.z;
      const isTaken = Math.sqrt(offX * offX + offZ * offZ) < mover.radius + other.radius;
      if (!isTaken) return !steering.avoid(mover, other, this.#scout);
      if (this.#next === this.path.length - 1) return true;
    }
  }

  /** After an update of the mover's `dt`: arrives, plans again or gives up. */
  review(mover: Slider): void {
    const character = this.#character;
    if (!mover.isGrounded) {
      mover.look();
      // With nothing to land on, it would be walking for ever.
      if (mover.floorY === -Infinity && (this.#idle += mover.dt) > PATIENCE) this.end("blocked");
      return;
    }
    if (mover.height !== this.#scout.height) this.doubt();
    if (this.#next === this.path.length && !this.#isTurning) this.#arrive();
    if (this.#isTurning) {
      if (character.rotation === character.heading) this.end("arrived");
      return;
    }
    if (this.status === "walking") this.#watchProgress(mover);
    this.#untilCheck -= mover.dt;
    if (this.status !== "walking" || !this.#guide || this.#untilCheck > 0) return;
    if (this.#checkedAt === mover.near.world.clock) return;
    this.#checkedAt = mover.near.world.clock;
    this.#untilCheck = CHECK_INTERVAL;
    if (!this.#isWayOpen()) this.#replan();
  }

  #arrive(): void {
    const { x, z, profile } = this.#character, face = this.#guide?.arrive() ?? true;
    if (face === false) this.#replan();
    else if (face === true || (face.x === x && face.z === z) || !profile.movement.rotationSpeed) {
      this.end("arrived");
    } else {
      this.#isTurning = true;
      this.#character.heading = atan2(face.x - x, face.z - z);
    }
  }

  /** Only the part of a move that is toward the waypoint counts, so that dithering does not. */
  #watchProgress(mover: Slider): void {
    const { x, z, dt, profile: { movement } } = mover, steering = this.steering;
    const gain = this.#gain + (x - this.#markX) * steering.wayX + (z - this.#markZ) * steering.wayZ;
    const isProgress = gain > LEAST_PROGRESS * movement.walkSpeed, idle = this.#idle;
    this.#markX = x;
    this.#markZ = z;
    this.#gain = isProgress ? 0 : Math.max(gain, -MOST_SETBACK * movement.walkSpeed);
    this.#idle = isProgress ? 0 : idle + dt;
    if (isProgress) steering.isQueueing = false;
    const isHeldUp = idle <= REPLAN_AFTER && this.#idle > REPLAN_AFTER;
    const isSpent = this.#idle > PATIENCE &&
      (!steering.isQueueing || this.#idle > PATIENCE_IN_QUEUE);
    if (isSpent || (isHeldUp && ++this.#holdups > MAX_HOLDUPS)) this.end("blocked");
    else if (isHeldUp && this.#guide) this.#replan();
  }

  #isWayOpen(): boolean {
    const { path } = this, scout = this.#scout.standAt(this.#character);
    for (let i = this.#next; i < path.length; i++) {
      if (!scout.walkTo(path[i])) return false;
      if (Math.abs(scout.y + scout.radius - path[i].y) > scout.height / 2) return false;
    }
    return true;
  }

  #replan(): void {
    const path = this.#guide!.plan();
    if (!path) return this.end("blocked");
    this.path = path;
    this.#next = 0;
  }
}
