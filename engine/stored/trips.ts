// Saving and restoring trips, in memory.

import type { Character } from "../../controller/character_data.ts";
import type { Follower } from "../../controller/trips/follower.ts";
import type { GuideState } from "../../controller/trips/guide.ts";
import type { Narrows } from "../../controller/trips/narrows.ts";
import type { RightOfWay } from "../../controller/trips/right_of_way.ts";
import type { TripState } from "../../controller/trips/state.ts";
import type { Steering } from "../../controller/trips/steering.ts";
import type { TripStatus } from "../../controller/types.ts";

/** The public fields of a class, without its methods. */
export type Fields<T> = {
  [K in keyof T as T[K] extends (...args: never) => unknown ? never : K]: T[K];
};

/** A trip at one moment. */
export interface SavedTrip {
  readonly trip: Follower;
  readonly state: TripState;
  readonly guide: GuideState | undefined;
  /** The character's height when the way was last checked. */
  readonly checkedHeight: number;
  readonly steering: Fields<Steering>;
  readonly claim: Fields<RightOfWay>;
  readonly narrows: Fields<Narrows>;
}

export function saveTrip(trip: Follower | null): SavedTrip | null {
  if (!trip) return null;
  const { guide, steering } = trip;
  return {
    trip,
    state: trip.save(),
    guide: guide && { ...guide.state },
    checkedHeight: trip.scout.height,
    steering: { ...steering },
    claim: { ...steering.claim },
    narrows: { ...steering.narrows },
  };
}

/** How each trip had ended before a restore set it walking again. A restore to later gives that back. */
const endings = /* @__PURE__ */ new WeakMap<Follower, TripStatus>();

/** Ends a character's trips and tells nobody. Those that a snapshot has are then put back. */
export function dropTrips(character: Character): void {
  drop(character.trip);
  drop(character.pausedTrip);
  character.trip = character.pausedTrip = null;
}

function drop(trip: Follower | null): void {
  if (!trip) return;
  trip.state.status = endings.get(trip) ?? "cancelled";
  trip.state.isPlanning = false;
  trip.guide?.abandon();
}

/** Call this once the world and all of its characters are restored: a search may start again. */
export function restoreTrip(saved: SavedTrip | null): Follower | null {
  if (!saved) return null;
  const { trip, trip: { guide, steering } } = saved;
  if (trip.status !== "walking") endings.set(trip, trip.status);
  if (guide) Object.assign(guide.state, saved.guide);
  Object.assign(steering, saved.steering);
  Object.assign(steering.claim, saved.claim);
  Object.assign(steering.narrows, saved.narrows);
  trip.load(saved.state);
  trip.scout.height = saved.checkedHeight;
  return trip;
}
