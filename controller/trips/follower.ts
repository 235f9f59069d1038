import { atan2 } from "../../core/math.ts";
import { Vector3 } from "../../core/three.ts";
import { CONTACT_GAP } from "../../core/tolerances.ts";
import type { Body } from "../../grid/body.ts";
import type { PointXZ } from "../../hitboxes/types.ts";
import type { Character } from "../character_data.ts";
import type { Slider } from "../slide.ts";
import type { Step } from "../step.ts";
import type { Trip, TripOptions, TripStatus } from "../types.ts";
import { isWorthGoingRound, leaveDoor, waitAtDoor } from "./doors.ts";
import type { Course, Guide } from "./guide.ts";
import { advanceLeap, beginLeap, isLeap, type LeapState } from "./leap.ts";
import { findInFlightPath } from "./leap_traffic.ts";
import { Scout } from "./scout.ts";
import { newTripState, type TripState } from "./state.ts";
import { Steering } from "./steering.ts";

/** Seconds between checks of the way ahead while the world keeps changing. */
const CHECK_INTERVAL = 0.25;
/** To get nearer by this many seconds of walking is progress. */
const LEAST_PROGRESS = 0.02;
/** Of the way that it loses, as when it is shoved back, it must regain this many seconds at most. */
const MOST_SETBACK = 0.6;
/** Seconds without progress after which it plans again, and gives up. A queue does not count. */
const REPLAN_AFTER = 0.75, PATIENCE = 1.5;
/** It gives up when it has been held up for `REPLAN_AFTER` this often: it is going in circles. */
const MAX_HOLDUPS = 32;
/** It gives up when it has had to go back on a ladder this often. */
const MAX_CLIMBS = 4;
/** A shove is over once the speed across the way is under this, in m/s. */
const BACK_ON_LINE = 0.3;

const NO_COURSE: Course = { path: [], actions: [], reachesGoal: false };

/** Moves a character exactly along a polyline, so that it passes wherever the planner did. */
export class Follower implements Trip {
  /** All that changes, apart from the state of `steering` and `guide`. */
  readonly state: TripState;
  readonly steering: Steering = new Steering();
  readonly guide: Guide | undefined;
  readonly goal: Trip["goal"];
  readonly sprint: boolean;
  /** The user's code. A trip that is read from bytes gets it anew. */
  readonly callbacks: Pick<TripOptions, "onEnd" | "onDoor" | "onLink">;

  readonly #character: Character;
  readonly scout: Scout;

  /** With a guide, `course` is none: call `beginSearch`. */
  constructor(character: Character, options: TripOptions, course = NO_COURSE, guide?: Guide) {
    const { sprint, onEnd, onDoor, onLink } = options;
    this.#character = character;
    this.scout = new Scout(character);
    this.state = newTripState(character, course);
    this.guide = guide;
    this.goal = guide?.goal ?? course.path.at(-1) ?? character.getState().position.clone();
    this.sprint = sprint === true;
    this.callbacks = { onEnd, onDoor, onLink };
  }

  get status(): TripStatus {
    return this.state.status;
  }
  get path(): readonly Vector3[] {
    return this.state.course.path;
  }
  get reachesGoal(): boolean {
    return this.state.course.reachesGoal;
  }
  get isPlanning(): boolean {
    const { isPlanning, isLost, status } = this.state;
    return isPlanning || (isLost && status === "walking" && this.guide !== undefined);
  }

  /** The first waypoint that it may not walk to. */
  get limit(): number {
    const { course, act, safeUntil } = this.state;
    return Math.min(safeUntil, course.actions[act]?.index ?? course.path.length);
  }

  readonly cancel = (): void => {
    this.end("cancelled");
    this.#character.announce();
  };

  end(status: Exclude<TripStatus, "walking">): void {
    const character = this.#character, { state, callbacks: { onEnd } } = this;
    if (state.status !== "walking") return;
    state.status = status;
    const goal = status === "arrived" ? this.path.at(-1) : undefined;
    character.settled = goal ? { goal, home: null } : null;
    state.isPlanning = false;
    this.guide?.abandon();
    if (character.trip === this) character.trip = null;
    if (character.pausedTrip === this) character.pausedTrip = null;
    if (onEnd) character.listeners().endings.push(() => onEnd(status));
  }

  /** A copy of its state. It shares the parts that are never changed. */
  save(): TripState {
    const { leap } = this.state;
    return { ...this.state, leap: leap && { ...leap } };
  }

  /** Takes a saved state back, and fires nothing. Restore the character and the guide first. */
  load(state: TripState): void {
    Object.assign(this.state, state, { leap: state.leap && { ...state.leap } });
    this.scout.refit();
    this.guide?.abandon();
    if (state.isPlanning) this.beginSearch();
  }

  /** The waypoints that it has yet to reach. */
  remaining(): Vector3[] {
    return this.path.slice(this.state.next);
  }

  /** Has the way checked again, as after a change of the character's build. */
  doubt(): void {
    this.scout.refit();
    this.state.checkedAt = -1;
  }

  /** Notes that the character has been given a velocity, which may not lie along the path. */
  shove(): void {
    this.state.isShoved = true;
    if (this.state.leap) this.#dropLeap();
  }

  /** Finishes a leap that was under way when the trip began, and plans from where that ends. */
  takeOver(leap: LeapState): void {
    const path = [new Vector3(...leap.to)], actions = [{ index: 0, kind: leap.kind }];
    this.guide!.abandon();
    this.state.course = { path, actions, reachesGoal: false };
    this.state.leap = { ...leap };
    this.state.isPlanning = false;
    this.state.isLost = true;
  }

  #dropLeap(): void {
    this.state.leap = null;
    this.state.isLost = true;
  }

  /**
   * Before a slice of an update, with the mover's target along +x. Returns whether the character
   * keeps to the path. If not, it moves as under input, toward the target that this leaves.
   */
  aim(mover: Slider): boolean {
    const state = this.state;
    if (state.leap || (!state.isShoved && !mover.isAirborne)) return true;
    const point = state.next < this.limit ? this.path[state.next] : undefined, pace = mover.targetX;
    // From high up it might land on a roof, so it comes down first.
    const isAloft = mover.isAirborne && (this.guide || !state.hasStood) &&
      (!point || mover.y > point.y + mover.height);
    if (!isAloft && !state.isShoved) return true;
    const steering = this.steering;
    if (point && !isAloft) steering.face(mover, point);
    else steering.wayX = steering.wayZ = 0;
    const { wayX, wayZ } = steering, along = mover.vx * wayX + mover.vz * wayZ;
    const across = Math.abs(mover.vx - along * wayX) + Math.abs(mover.vz - along * wayZ);
    if (!isAloft && along >= 0 && across < BACK_ON_LINE) {
      state.isShoved = false;
      return true;
    }
    mover.targetX = wayX * pace;
    mover.targetZ = wayZ * pace;
    state.checkedAt = -1;
    return false;
  }

  /**
   * Goes along the path by the length of the mover's move. Its velocity and target lie along +x
   * on entry, and along the path afterwards.
   */
  advance(mover: Slider): void {
    const { state, steering } = this, end = state.doorWait > 0 ? 0 : this.limit;
    if (state.leap?.phase === "starting" && findInFlightPath(mover, this)) {
      state.leap = null;
      state.next--;
    }
    const { leap } = state;
    if (leap) {
      const status = advanceLeap(leap, mover);
      if (status === "running") return;
      if (status === "done" && !state.isLost) return this.#endAction(mover, false);
      // One that is held up on a ladder goes back, and lets go only if that way is barred too.
      const goesBack = status === "failed" && mover.climber.ladder && !state.isLost;
      this.#dropLeap();
      if (goesBack) {
        state.leap = { ...leap, from: leap.to, to: leap.from, time: 0 };
        state.holdups += MAX_HOLDUPS / MAX_CLIMBS;
      } else if (mover.climber.ladder) mover.climber.release();
      return;
    }
    // A trip that may not climb began while the character was on a ladder.
    if (mover.climber.ladder) return mover.climber.release();
    const speed = mover.vx, pace = mover.targetX;
    for (let budget = mover.moveX; state.next < end;) {
      const { x, z } = steering, isDirect = steering.aim(mover, this);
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
      const { x: fromX, y: fromY, z: fromZ, floor, isAirborne } = mover, isFree = mover.slide(true);
      if (mover.isAirborne && !isAirborne && (steering.isAstray || !isFree) && this.guide) {
        // Others have put it off its line, and from there the way to the waypoint leads over an edge.
        mover.standAt({ x: fromX, y: fromY, z: fromZ }).floor = floor;
        mover.isAirborne = false;
        steering.untilRejoin = 0;
        break;
      }
      if (!isFree || !isDirect || mover.isAirborne) state.checkedAt = -1;
      // A waypoint may lie inside the gap that is kept from a wall.
      if (isFree ? !isThere : steering.distance > 2 * CONTACT_GAP) return;
      budget -= length;
      state.next++;
    }
    mover.vx = mover.vz = 0;
  }

  /** After an update: arrives, begins an action, waits for a door, plans again or gives up. */
  review(step: Step): void {
    const { mover } = step, { state, guide } = this, character = this.#character;
    if (state.leap) return;
    if (!mover.isGrounded) {
      mover.look();
      // With nothing to land on, it would be walking for ever.
      if (mover.floorY === -Infinity && (state.idle += mover.dt) > PATIENCE) this.end("blocked");
      return;
    }
    state.hasStood = true;
    if (mover.height !== this.scout.height) this.doubt();
    if (this.steering.hasSettled || guide?.hasCaughtUp()) return this.end("arrived");
    if (state.isPlanning) return;
    if (state.isLost) return this.#retry();
    if (state.next === state.course.actions[state.act]?.index) return this.#beginAction(step);
    if (state.next === this.path.length && !state.isTurning) this.#arrive();
    if (state.isTurning) {
      if (character.rotation === character.heading) this.end("arrived");
      return;
    }
    if (state.status !== "walking") return;
    if (this.callbacks.onDoor && this.#waitsForDoor(mover.dt)) return;
    this.#watchProgress(mover);
    state.untilCheck -= mover.dt;
    if (state.status !== "walking" || state.isPlanning || !guide || state.untilCheck > 0) return;
    const { clock } = character.world, hasStrayed = guide.hasStrayed();
    if (state.checkedAt === clock && !hasStrayed) return;
    // Among triangles only a stretch is checked, so the rest stays in doubt.
    state.checkedAt = character.world.meshCount > 0 ? -1 : clock;
    state.untilCheck = CHECK_INTERVAL;
    if (hasStrayed || this.#findClosure() < this.path.length) this.#replan();
  }

  #arrive(): void {
    const { x, z, profile } = this.#character, last = this.path.at(-1);
    if (last && !this.#isOnFloorOf(last)) return this.#retry();
    const face = this.guide?.arrive() ?? true;
    if (face === false) this.#replan();
    else if (face === true || (face.x === x && face.z === z) || !profile.movement.rotationSpeed) {
      this.end("arrived");
    } else {
      this.state.isTurning = true;
      this.#character.heading = atan2(face.x - x, face.z - z);
    }
  }

  /** A user's waypoint may be at the height of the soles or of the body. */
  #isOnFloorOf(waypoint: Vector3): boolean {
    const { y, profile: { character: { height, radius } } } = this.#character;
    return waypoint.y >= y - height / 2 && waypoint.y <= y + Math.max(height, 2 * radius);
  }

  /** Plans again after something has gone wrong, unless that has happened too often. */
  #retry(): void {
    if (this.guide && ++this.state.holdups <= MAX_HOLDUPS) this.#replan();
    else this.end("blocked");
  }

  #beginAction(step: Step): void {
    const { state, guide } = this, character = this.#character, { mover } = step;
    const { index, kind, link } = state.course.actions[state.act];
    if (index > 0 && !this.#isOnFloorOf(this.path[index - 1])) return this.#retry();
    if (link && guide && !guide.hasLink(link)) return this.#replan();
    if (!link && isLeap(kind)) {
      const from = this.path[index - 1] ?? character.getState().position;
      state.leap = beginLeap(kind, from, this.path[index], this.sprint);
      return;
    }
    if (kind === "teleport") {
      mover.standAt(this.path[index]).y -= character.profile.character.radius;
      step.place();
      return this.#endAction(mover, true);
    }
    character.pausedTrip?.end("cancelled");
    character.trip = null;
    character.pausedTrip = this;
    state.linksTaken++;
    this.callOnLink();
  }

  /** Has the next announcement call `onLink` for the link at which it is paused. */
  callOnLink(): void {
    const { state } = this, { linksTaken } = state, character = this.#character;
    const { index, link } = state.course.actions[state.act];
    const done = (): void => {
      if (character.pausedTrip !== this || state.linksTaken !== linksTaken) return;
      character.trip?.end("cancelled");
      character.pausedTrip = null;
      character.trip = this;
      const toX = this.path[index].x - character.x, toZ = this.path[index].z - character.z;
      this.#endAction(
        character,
        Math.sqrt(toX * toX + toZ * toZ) < character.radius && index + 1 < this.path.length,
      );
      // One that has not been taken across would come back to the link for ever.
      if (this.guide && !this.scout.standAt(character).reaches(this.path[index])) {
        state.isLost = true;
      }
    };
    character.listeners().queue.later(() => {
      if (character.pausedTrip !== this) return;
      // A trip from bytes may not have been given its callbacks again.
      if (this.callbacks.onLink) this.callbacks.onLink(link!, done);
      else this.end("blocked");
    });
  }

  /** Walks on after an action: from its last waypoint, or to that if it `isThere` not yet. */
  #endAction({ x, z }: PointXZ, isThere: boolean): void {
    const { state } = this;
    state.leap = null;
    state.next = state.course.actions[state.act++].index + (isThere ? 1 : 0);
    state.markX = x;
    state.markZ = z;
    state.gain = state.idle = state.untilCheck = 0;
    this.doubt();
  }

  /** Whether it opens this door, or else plans round it. */
  readonly #opens = (door: Body): boolean =>
    this.callbacks.onDoor !== undefined && door.thing !== this.state.solidDoor;

  #waitsForDoor(dt: number): boolean {
    const { state } = this, character = this.#character;
    const door = this.scout.findDoor(this.path, state.next, this.limit);
    if (!door || !this.#opens(door)) {
      if (state.doorWait > 0) leaveDoor(state);
      return false;
    }
    const outcome = waitAtDoor(state, character.world.find(door.thing)[0], dt);
    if (outcome === "give up") this.end("blocked");
    else if (outcome === "ask") {
      character.listeners().queue.later(() => this.callbacks.onDoor?.(door.obstacle));
    } else if (outcome === "go round" && this.guide) {
      state.solidDoor = door.thing;
      this.#replan();
    }
    return true;
  }

  /** Only the part of a move that is toward the waypoint counts, so that dithering does not. */
  #watchProgress(mover: Slider): void {
    const { x, z, dt, profile: { movement } } = mover, { state, steering } = this;
    const gain = state.gain + (x - state.markX) * steering.wayX + (z - state.markZ) * steering.wayZ;
    const isProgress = gain > LEAST_PROGRESS * movement.walkSpeed, { idle } = state;
    state.markX = x;
    state.markZ = z;
    state.gain = isProgress ? 0 : Math.max(gain, -MOST_SETBACK * movement.walkSpeed);
    state.idle = isProgress ? 0 : idle + dt;
    const isHeldUp = idle <= REPLAN_AFTER && state.idle > REPLAN_AFTER;
    const isSpent = state.idle > PATIENCE;
    if (isSpent || (isHeldUp && ++state.holdups > MAX_HOLDUPS)) this.end("blocked");
    else if (isHeldUp && this.guide) this.#replan();
  }

  #findClosure(): number {
    const { course, next, act } = this.state;
    return this.scout.findClosure(course, next, act, this.guide!, this.#opens);
  }

  /** Asks its guide for a new course. Until that comes, it walks as far as its way is open. */
  beginSearch(): void {
    const { state } = this, guide = this.guide!, { x, y, z } = this.#character;
    guide.begin(state.solidDoor);
    state.isPlanning = true;
    state.fromX = x;
    state.fromY = y;
    state.fromZ = z;
    if (guide.isBudgeted) state.safeUntil = this.#findClosure();
  }

  #replan(): void {
    this.beginSearch();
    if (!this.guide!.isBudgeted) this.plan();
  }

  /** Gives the search its turn, and takes the course if that has come. */
  plan(): void {
    const { state } = this, course = state.isPlanning ? this.guide!.work() : undefined;
    if (course === undefined) return;
    state.isPlanning = false;
    state.safeUntil = Infinity;
    if (state.solidDoor !== null && !(course && this.#leadsRoundDoor(course))) {
      // There is no good way round the door, so it must open further.
      state.solidDoor = null;
      return this.#replan();
    }
    if (!course) return this.end("blocked");
    state.course = course;
    state.next = state.act = 0;
    state.isLost = false;
    if (this.guide!.isBudgeted) this.#join(course);
  }

  #leadsRoundDoor({ path, reachesGoal }: Course): boolean {
    return (reachesGoal || !this.reachesGoal) &&
      isWorthGoingRound(this.state, this.#character, this.remaining(), path);
  }

  /** Gets onto a course that starts where the character stood when it was asked for. */
  #join({ path, actions, reachesGoal }: Course): void {
    const { state } = this, character = this.#character, scout = this.scout;
    if (character.x === state.fromX && character.z === state.fromZ) return;
    state.checkedAt = -1;
    if (this.limit > 1 && scout.standAt(character).reaches(path[1])) state.next = 1;
    else if (this.limit === 0 || !scout.standAt(character).reaches(path[0])) {
      const start = path[0].clone().set(state.fromX, state.fromY, state.fromZ);
      start.y += character.profile.character.radius;
      const later = actions.map((action) => ({ ...action, index: action.index + 1 }));
      state.course = { path: [start, ...path], actions: later, reachesGoal };
    }
  }
}
