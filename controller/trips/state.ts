import type { Character } from "../character_data.ts";
import type { TripStatus } from "../types.ts";
import type { DoorState } from "./doors.ts";
import type { Course } from "./guide.ts";
import type { LeapState } from "./leap.ts";

/** How a trip stands. The objects that it points at are replaced, and never changed. */
export interface TripState extends DoorState {
  status: TripStatus;
  course: Course;
  /** The numbers of the next waypoint and of the next action. */
  next: number;
  act: number;
  /** The drop, jump or climb that is under way. Alone of these fields, it changes in place. */
  leap: LeapState | null;
  /** Whether one has failed or was taken over from another trip, so that it must plan again once it stands. */
  isLost: boolean;
  /** Whether it is there, and only turns to face its goal. */
  isTurning: boolean;
  /** Whether the character has been on the ground during the trip. */
  hasStood: boolean;
  /** Whether it moves by a velocity that it was given, until that lies along the path. */
  isShoved: boolean;
  /** The world's clock when the way was last known to be open; −1 after leaving the line. */
  checkedAt: number;
  /** Seconds until the way may be checked again. */
  untilCheck: number;
  /** Where it was after the last update, and the metres and the seconds since its last progress. */
  markX: number;
  markZ: number;
  gain: number;
  idle: number;
  /** How often it has been held up, or has ended on the wrong floor. */
  holdups: number;
  /** How often it has been paused for `onLink`, so that a stale `done` does nothing. */
  linksTaken: number;
  /** The name of a door that stands open across the way, and is planned round. */
  solidDoor: string | null;
  /** Whether a search is under way, and the soles from which that starts. */
  isPlanning: boolean;
  fromX: number;
  fromY: number;
  fromZ: number;
  /** The first waypoint of the old course that it may not walk to meanwhile, or else `Infinity`. */
  safeUntil: number;
}

/** The state of a trip that begins now. */
export function newTripState({ x, y, z, isGrounded, world }: Character, course: Course): TripState {
  return {
    status: "walking",
    course,
    next: 0,
    act: 0,
    leap: null,
    isLost: false,
    isTurning: false,
    hasStood: isGrounded,
    isShoved: false,
    checkedAt: world.clock,
    untilCheck: 0,
    markX: x,
    markZ: z,
    gain: 0,
    idle: 0,
    holdups: 0,
    linksTaken: 0,
    askedDoors: [],
    doorWait: 0,
    solidDoor: null,
    isPlanning: false,
    fromX: x,
    fromY: y,
    fromZ: z,
    safeUntil: Infinity,
  };
}
