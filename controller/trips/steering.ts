import type { Walker } from "../../grid/walking/walker.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import type { Character } from "../character_data.ts";
import type { Slider } from "../slide.ts";
import type { Follower } from "./follower.ts";
import { waitBeforeLeap } from "./leap_traffic.ts";
import { Narrows } from "./narrows.ts";
import { ALIKE, canWalk, ELBOW_ROOM, RightOfWay } from "./right_of_way.ts";
import { fullness, hasSettledAt, isBesideSettled, NUDGE, nudge } from "./settling.ts";

/** How far ahead a character looks for others, in metres. */
const LOOKAHEAD = 2;
/** The gap that it keeps in a queue, and within which it asks for the way, in metres. */
const HEADWAY = 0.2;
/** The class of a claim. Those who have their turn at a narrow place go before all others. */
const STANDING = { leaving: -2, going: -1, none: 0, waiting: 1 };
/** Speed across the line of sight, in m/s at a metre, above which a character is crossing it. */
const CROSSING = 0.5;
/** Most characters of a huddle that it looks past for a way round. */
const MAX_HUDDLE = 5;
/** Seconds without progress after which it gives up going round settled characters. */
const DETOUR = 0.4;
/** Seconds that it waits in a queue that stands still, and in all the queues of one trip. */
const PATIENCE = 20, MOST_QUEUEING = 300;
/** Seconds between looks for the waypoint to make for, while others keep it off its line. */
const REJOIN_INTERVAL = 0.2;
/** Seconds for which it tries to get nearer to a point that others have settled round. */
const JOSTLING = 1.5, MOST_JOSTLING = 3;
/** A crowd that fills less than this part of its circle is pressed together. */
const LOOSE = 0.4;
/** Seconds without getting further after which it stops going round others, and presses on. */
const STALLED = 1;
/** Most waypoints that it then goes back. */
const MAX_BACKTRACK = 6;
/** The gap within which it asks one that comes another way, in metres. */
const WARNING = 0.5;

/** Finds a direction to a mover's next waypoint, among the other characters. */
export class Steering {
  /** Results of `aim`: the unit direction to go in, or zero, and the distance to the waypoint. */
  x = 0;
  z = 0;
  distance = 0;
  /** The unit direction to the waypoint. */
  wayX = 0;
  wayZ = 0;
  /** Result: it is as near to the end of its path as those who have settled there let it come. */
  hasSettled = false;

  readonly claim: RightOfWay = new RightOfWay();
  readonly narrows: Narrows = new Narrows();
  /** The side that it is passing on, kept so that it does not dither; 0 when the way is clear. */
  side = 0;
  /** Whether others have moved it off its line, and the seconds until it looks for that again. */
  isAstray = false;
  untilRejoin = 0;
  /** The metres and the seconds since it last got a radius further. Dithering gains nothing. */
  gain = 0;
  stall = 0;
  /** Whether it has stopped looking for a way round settled characters. */
  isPressing = false;
  /** Seconds for which its queue has stood still, and for which it has queued in all. */
  standstill = 0;
  queueing = 0;
  /** The nearest that it has come to its point in a crowd, and the seconds since. */
  nearest = Infinity;
  sinceNearest = 0;
  /** Scratch: the metres to the character in its way. */
  #gap = 0;

  /** Finds the direction for the mover's `dt`. Returns whether that is straight at the waypoint. */
  aim(mover: Slider, trip: Follower): boolean {
    const { claim, narrows } = this;
    if (this.isAstray) this.#rejoin(mover, trip);
    this.#faceNext(mover, trip);
    if (!mover.character.isSolid) return true;
    this.#watchGain(mover);
    claim.x = this.wayX;
    claim.z = this.wayZ;
    const ahead = narrows.review(mover, trip);
    let isDirect = false;
    const leaper = waitBeforeLeap(mover, trip),
      standing = STANDING[leaper ? "waiting" : narrows.stage];
    const first = claim.givesWay(mover, trip.scout, standing) ? claim.guest : leaper;
    if (first) this.#giveWay(mover, trip, first);
    else if (ahead) {
      this.x =
        this.z =
        claim.x =
        claim.z =
        this.stall =
          0;
      this.#queue(mover, trip, ahead.trip!.steering);
    } else isDirect = this.#goOn(mover, trip);
    this.isAstray ||= !isDirect;
    if (this.queueing > 0) this.#watchApproach(mover, trip);
    return isDirect;
  }

  #watchGain(mover: Slider): void {
    const { vx, vz } = mover.character;
    // Ground that it gave up for another need not be won back.
    const least = this.claim.guest ? -mover.radius : -Infinity;
    this.gain = Math.max(least, this.gain + (vx * this.wayX + vz * this.wayZ) * mover.dt);
    this.stall += mover.dt;
    if (this.gain > mover.radius) this.gain = this.stall = 0;
  }

  /** Settles beside others that were sent to its point, once it gets no nearer to that. */
  #watchApproach(mover: Slider, trip: Follower): void {
    const point = pointOf(trip);
    if (!point) return;
    const toX = point.x - mover.x,
      toZ = point.z - mover.z,
      apart = Math.sqrt(toX * toX + toZ * toZ);
    const { stage } = this.narrows, isBusy = stage === "waiting" || stage === "going";
    if (isBusy || apart < this.nearest - mover.radius / 2) {
      this.nearest = apart;
      this.sinceNearest = 0;
    }
    if (isBusy || !isBesideSettled(mover, point)) return;
    this.sinceNearest += mover.dt;
    const least = Math.max(LOOSE, 1 - this.sinceNearest / JOSTLING);
    this.hasSettled = this.sinceNearest > MOST_JOSTLING || fullness(mover, point) >= least;
  }

  /** Turns straight toward a point. */
  face(mover: Slider, point: Point3): void {
    const toX = point.x - mover.x, toZ = point.z - mover.z;
    const distance = this.distance = Math.sqrt(toX * toX + toZ * toZ);
    this.x = this.wayX = distance > 0 ? toX / distance : 0;
    this.z = this.wayZ = distance > 0 ? toZ / distance : 0;
  }

  #faceNext(mover: Slider, { path, state: { next } }: Follower): void {
    this.face(mover, path[next]);
    this.claim.remaining = next === path.length - 1 ? this.distance : Infinity;
  }

  /** Makes for a later waypoint if it has been moved past this one, or an earlier if behind a wall. */
  #rejoin(mover: Slider, { path, state, scout, limit }: Follower): void {
    if ((this.untilRejoin -= mover.dt) > 0 || mover.isAirborne) return;
    this.untilRejoin = REJOIN_INTERVAL;
    const { next, course, act } = state, point = path[next];
    const isNear = Math.abs(point.x - mover.x) + Math.abs(point.z - mover.z) < 4 * mover.radius;
    if (isNear && next + 1 < limit && scout.standAt(mover).reaches(path[next + 1])) state.next++;
    else if (this.#isOpenToward(mover, scout, point)) this.isAstray = isNear;
    else {
      const first = Math.max(course.actions[act - 1]?.index ?? 0, next - MAX_BACKTRACK);
      for (let i = next - 1; i >= first && state.next === next; i--) {
        if (scout.standAt(mover).reaches(path[i])) state.next = i;
      }
    }
  }

  /** Whether the start of the straight way to a point is open. */
  #isOpenToward(mover: Slider, scout: Walker, point: Point3): boolean {
    const toX = point.x - mover.x, toZ = point.z - mover.z;
    const part = Math.min(1, LOOKAHEAD / Math.sqrt(toX * toX + toZ * toZ));
    return canWalk(mover, scout, toX * part, toZ * part);
  }

  #giveWay(mover: Slider, trip: Follower, first: Character): void {
    const { claim } = this;
    this.x = claim.x;
    this.z = claim.z;
    const other = this.#meet(mover, 2 * ELBOW_ROOM), theirs = other?.trip?.steering;
    if (theirs) claim.ask(mover.character, theirs.claim);
    else if (other) this.#press(mover, trip, other);
    this.#queue(mover, trip, first.trip?.steering ?? this);
  }

  #goOn(mover: Slider, trip: Follower): boolean {
    const { state } = trip, reach = Math.min(this.distance, LOOKAHEAD);
    const other = this.#meet(mover, reach);
    if (!other) {
      this.side = this.standstill = 0;
      return true;
    }
    this.#gap = mover.separation.fraction * reach;
    const point = trip.path[state.next], offX = point.x - other.x, offZ = point.z - other.z;
    const isTaken = Math.sqrt(offX * offX + offZ * offZ) < mover.radius + other.radius;
    if (other.trip) return this.#meetTraveller(mover, trip, other, isTaken);
    const maySkip = isTaken && state.next + 1 < trip.limit &&
      (!other.settled || trip.scout.standAt(mover).reaches(trip.path[state.next + 1]));
    if (!maySkip) return this.#meetBystander(mover, trip, other, isTaken);
    state.next++;
    this.#faceNext(mover, trip);
    return this.#goOn(mover, trip);
  }

  /** Goes round one that is on no trip, or settles beside it. `isTaken` if it is on the waypoint. */
  #meetBystander(mover: Slider, trip: Follower, other: Character, isTaken: boolean): boolean {
    const point = pointOf(trip), isClose = this.#gap < ELBOW_ROOM;
    if (point && hasSettledAt(other, point)) {
      this.#queue(mover, trip, this);
      if (this.stall > STALLED) {
        // A crowd that comes from one side would trail out behind it.
        if (isClose && fullness(mover, point) < LOOSE) this.#press(mover, trip, other);
        return true;
      }
    } else if (other.settled) {
      this.isPressing ||= trip.state.idle > DETOUR || this.stall > STALLED;
      if (this.isPressing || isTaken || this.claim.guest) {
        if (!isClose) return true;
        if (this.#press(mover, trip, other)) {
          this.#queue(mover, trip, this);
          return true;
        }
        this.isPressing = false;
      }
    }
    if (!isTaken && this.#avoid(mover, other, trip.scout)) return false;
    // One that waits for its lift will go on.
    if (other.pausedTrip) this.#queue(mover, trip, other.pausedTrip.steering);
    return true;
  }

  /** Goes round one that is on a trip, or queues behind it, or asks it for the way. */
  #meetTraveller(mover: Slider, trip: Follower, other: Character, isTaken: boolean): boolean {
    const { claim } = this, theirs = other.trip!.steering, gap = this.#gap;
    const isAlike = theirs.wayX * this.wayX + theirs.wayZ * this.wayZ > ALIKE;
    const isInLine = isAlike && theirs.narrows.stage !== "waiting" &&
      (theirs.standstill > 0 || theirs.claim.guest !== null || theirs.narrows.stage !== "none");
    const mayPass = !isInLine && !isTaken && this.stall < STALLED && trip.state.idle < DETOUR &&
      gap > ELBOW_ROOM;
    if (mayPass && this.#avoid(mover, other, trip.scout)) return false;
    if (gap > (isAlike ? HEADWAY : WARNING)) return true;
    claim.ask(mover.character, theirs.claim);
    this.#queue(mover, trip, theirs);
    this.isAstray = true;
    if (claim.rank < theirs.claim.rank) {
      if (gap < ELBOW_ROOM && (this.standstill > DETOUR || this.stall > STALLED)) {
        this.#press(mover, trip, other);
      }
      return true;
    }
    // Behind one with a better claim it keeps its distance, which leaves a crowd room to move.
    if (isAlike && gap > ELBOW_ROOM) return true;
    this.x = this.z = 0;
    return false;
  }

  /** The character within so many metres along its direction, if there is one. */
  #meet(mover: Slider, reach: number): Character | null {
    mover.dx = this.x * reach;
    mover.dz = this.z * reach;
    return mover.separation.meet();
  }

  /** Waits on another character. That is no fault of its way, for as long as the queue moves. */
  #queue(mover: Slider, { state }: Follower, theirs: Steering): void {
    const speed = mover.character.vx * this.wayX + mover.character.vz * this.wayZ;
    this.standstill = speed > mover.profile.movement.walkSpeed / 2
      ? 0
      : Math.min(this.standstill, theirs.standstill) + mover.dt;
    this.queueing += mover.dt;
    if (this.standstill < PATIENCE && this.queueing < MOST_QUEUEING) state.idle = 0;
  }

  /** Edges a character ahead and aside. False for a settled one that has no room beside its lane. */
  #press(mover: Slider, trip: Follower, other: Character): boolean {
    const { scout } = trip;
    const toX = other.x - mover.x,
      toZ = other.z - mover.z,
      apart = Math.sqrt(toX * toX + toZ * toZ);
    const side = this.x * toZ - this.z * toX < 0 ? -1 : 1, room = side * other.radius;
    if (!other.trip && !canWalk(other, scout, -this.z * room, this.x * room)) return false;
    // The other keeps out of where this one was saved, so this one must not have moved since.
    if (mover.x !== mover.character.x || mover.z !== mover.character.z || apart === 0) return true;
    const dx = toX / apart / 2 - this.z * side, dz = toZ / apart / 2 + this.x * side;
    const scale = NUDGE * mover.profile.movement.walkSpeed * mover.dt /
      Math.sqrt(dx * dx + dz * dz);
    nudge(other, this.claim.rank, pointOf(trip), scout, dx * scale, dz * scale);
    return true;
  }

  /** Turns onto a tangent past `other` that `scout` can walk. False if there is none. */
  #avoid(mover: Slider, other: Character, scout: Walker): boolean {
    const { x, z, side } = this, toX = other.x - mover.x, toZ = other.z - mover.z;
    // Pass behind one that crosses. Of two that race side by side, the later one drops back.
    const crossing = toX * other.vz - toZ * other.vx;
    const mayChange = this.side === 0 || mover.character.order > other.order;
    if (mayChange && Math.abs(crossing) > CROSSING) this.side = -Math.sign(crossing);
    // Head-on, both keep to their right, and so pass.
    this.side ||= x * toZ - z * toX > ELBOW_ROOM ? -1 : 1;
    for (let tries = 0; tries < 2; tries++, this.side *= -1) {
      if (this.#pass(mover, other, scout, this.side === side)) return true;
    }
    this.x = x;
    this.z = z;
    return false;
  }

  #pass(mover: Slider, first: Character, scout: Walker, isKnown: boolean): boolean {
    let other: Character | null = first, reach = 0;
    for (let i = 0; other && i < MAX_HUDDLE; i++) {
      // It does not go round a jam of travellers, but waits its turn.
      if (
        other.trip && other.trip.steering.standstill > DETOUR &&
        other.trip.steering.narrows.stage !== "waiting"
      ) return false;
      const toX = other.x - mover.x, toZ = other.z - mover.z;
      const apart = Math.sqrt(toX * toX + toZ * toZ);
      if (apart === 0) return false;
      const sin = Math.min(1, (mover.radius + other.radius + ELBOW_ROOM) / apart);
      const cos = Math.sqrt(1 - sin * sin);
      reach = apart * cos + ELBOW_ROOM;
      this.x = (toX * cos - toZ * sin * this.side) / apart;
      this.z = (toZ * cos + toX * sin * this.side) / apart;
      other = this.#meet(mover, reach);
    }
    // A side that it has found open before needs only a short look.
    if (isKnown) reach = Math.min(reach, mover.radius);
    return !other && canWalk(mover, scout, this.x * reach, this.z * reach);
  }
}

/** The end of a trip's path, if it was sent to a point and has only walking left to do. */
function pointOf({ path, goal, limit }: Follower): Point3 | null {
  return limit === path.length && typeof goal === "object" && "x" in goal ? path[limit - 1] : null;
}
