// Trips as the bytes of a snapshot hold them. Characters are named by their place in the snapshot.

import { CharacterController } from "../../controller/character_controller.ts";
import type { Character } from "../../controller/character_data.ts";
import { characterOf } from "../../controller/registry.ts";
import { Follower } from "../../controller/trips/follower.ts";
import { Narrows } from "../../controller/trips/narrows.ts";
import { RightOfWay } from "../../controller/trips/right_of_way.ts";
import { Steering } from "../../controller/trips/steering.ts";
import type { Trip } from "../../controller/types.ts";
import { hashTree } from "../../core/stored/mod.ts";
import * as is from "../../core/stored/shapes.ts";
import { Vector3 } from "../../core/three.ts";
import { fixLevel } from "../../grid/journal.ts";
import type { EngineParts } from "../parts.ts";
import { RouteGuide } from "../route_guide.ts";
import { linkShape, storeLink } from "./links.ts";
import { poseShape } from "./obstacle_format.ts";
import type { SavedTrip } from "./trips.ts";

type Scalar = number | boolean | string;

function scalarsOf(fields: object): Record<string, Scalar> {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => typeof value !== "object"),
  );
}

/**
 * The check of a passing state, such as a turn at a door. A release that steers in another way finds
 * other fields here, and starts afresh for those that are missing.
 */
function passingShape(fresh: object, more: Record<string, is.Shape<Scalar>> = {}) {
  const fields = Object.entries(scalarsOf(fresh)).map(([key, value]) => {
    const number = is.range(-Number.MAX_VALUE, value === Infinity ? Infinity : Number.MAX_VALUE);
    const shape: is.Shape<Scalar> = more[key] ?? (typeof value === "boolean" ? is.boolean : number);
    return [key, is.optional(shape, value)];
  });
  return is.object(Object.fromEntries(fields)) as is.Shape<Record<string, Scalar>>;
}

export function tripShape() {
  const point = is.tuple(is.finite, is.finite, is.finite), count = is.integer(0);
  const flag = is.optional(is.boolean), metres = is.optional(is.range(0, Infinity));
  const trip = is.object({
    /** A point, the name of a thing, a character's place, or null for one that has been disposed. */
    goal: (value) => {
      if (value === null || typeof value === "string") return value;
      return typeof value === "number" ? count(value) : point(value);
    },
    sprint: is.boolean,
    /** What it plans with. A path of the user's own has none. */
    planning: is.optional(is.object({
      partial: flag,
      within: metres,
      maxDrop: metres,
      jump: flag,
      climb: flag,
      sprint: flag,
      opensDoors: is.boolean,
      takesLinks: is.boolean,
    })),
    plannedAt: is.optional(is.integer()),
    plannedFor: is.optional(point),
    path: is.array(point),
    actions: is.array(is.object({ index: count, kind: is.string, link: is.optional(linkShape()) })),
    reachesGoal: is.boolean,
    next: count,
    act: count,
    leap: is.nullable(is.object({
      kind: is.string,
      from: point,
      to: point,
      sprint: is.boolean,
      phase: is.oneOf(["starting", "walking", "flying", "climbing"]),
      time: is.finite,
      delay: is.finite,
      speed: is.finite,
    })),
    isLost: is.boolean,
    isTurning: is.boolean,
    hasStood: is.boolean,
    isShoved: is.boolean,
    checkedAt: is.optional(is.integer()),
    checkedHeight: is.positive,
    untilCheck: is.finite,
    markX: is.finite,
    markZ: is.finite,
    gain: is.finite,
    idle: is.finite,
    holdups: count,
    linksTaken: count,
    askedDoors: is.array(is.object({
      name: is.string,
      shut: poseShape(),
      seen: poseShape(),
      hasOpened: is.boolean,
      still: is.finite,
    })),
    doorWait: is.finite,
    solidDoor: is.nullable(is.string),
    isPlanning: is.boolean,
    fromX: is.finite,
    fromY: is.finite,
    fromZ: is.finite,
    safeUntil: is.range(0, Infinity),
    steering: passingShape(new Steering()),
    claim: passingShape(new RightOfWay()),
    /** The character that it lets through. Its own place stands for one that has been disposed. */
    guest: is.optional(count),
    narrows: passingShape(new Narrows(), {
      stage: is.oneOf(["none", "waiting", "going", "leaving"]),
      distance: is.range(0, Infinity),
    }),
  });
  return is.where(trip, "at a place on its path", ({ path, actions, next, act, ...rest }) => {
    const isOrdered = actions.every(({ index }, i) =>
      index < (actions[i + 1]?.index ?? path.length)
    );
    return isOrdered && next <= path.length && act + (rest.leap ? 1 : 0) <= actions.length &&
      (rest.planning !== undefined || (Array.isArray(rest.goal) && !rest.isPlanning));
  });
}

export type StoredTrip = is.Checked<ReturnType<typeof tripShape>>;

/** `places` gives each saved character's place, and `own` is that of the one on the trip. */
export function storeTrip(
  { trip, state, guide, checkedHeight, steering, claim, narrows }: SavedTrip,
  own: number,
  places: ReadonlyMap<Character, number>,
  start: number,
): StoredTrip {
  const { course, status: _, ...rest } = state, { goal } = trip;
  const since = (clock: number): number | undefined => clock < 0 ? undefined : clock - start;
  return {
    ...rest as Pick<StoredTrip, keyof typeof rest>,
    goal: goal instanceof CharacterController
      ? places.get(characterOf("store a trip", goal)) ?? null
      : typeof goal === "string"
      ? goal
      : [goal.x, goal.y, goal.z],
    sprint: trip.sprint,
    planning: (trip.guide as RouteGuide | undefined)?.options,
    plannedAt: guide && since(guide.plannedAt),
    plannedFor: guide && [guide.aimX, guide.aimY, guide.aimZ],
    path: course.path.map(({ x, y, z }) => [x, y, z]),
    actions: course.actions.map(({ index, kind, link }) => ({
      index,
      kind,
      link: link && storeLink(link),
    })),
    reachesGoal: course.reachesGoal,
    checkedAt: since(state.checkedAt),
    checkedHeight,
    steering: scalarsOf(steering),
    claim: scalarsOf(claim),
    guest: claim.guest ? places.get(claim.guest) ?? own : undefined,
    narrows: scalarsOf(narrows),
  };
}

/**
 * A stored trip of one of `characters`. It goes on as the first of `handles` that was asked for the
 * same, or else as a new trip with no callbacks.
 */
export function readTrip(
  stored: StoredTrip,
  character: Character,
  characters: readonly Character[],
  handles: readonly Follower[],
  parts: EngineParts,
): SavedTrip {
  const {
    goal: name,
    sprint,
    planning,
    plannedAt,
    plannedFor,
    path,
    actions,
    reachesGoal,
    ...rest
  } = stored;
  const { checkedHeight, steering, claim, guest, narrows, ...state } = rest;
  const { start } = fixLevel(character.world), [aimX, aimY, aimZ] = plannedFor ?? [0, 0, 0];
  const clock = (since: number | undefined): number => since === undefined ? -1 : start + since;
  const course = { path: path.map((point) => new Vector3(...point)), actions, reachesGoal };
  const goal = Array.isArray(name)
    ? new Vector3(...name)
    : typeof name === "string"
    ? name
    : characters[name ?? -1]?.controller ?? disposedController(parts);
  const trip = handles.find((handle) => {
    const options = (handle.guide as RouteGuide | undefined)?.options;
    return isSameGoal(handle.goal, goal) && handle.sprint === sprint &&
      hashTree(options) === hashTree(planning);
  }) ??
    new Follower(
      character,
      { sprint },
      course,
      planning && new RouteGuide(character, goal, planning, parts),
    );
  return {
    trip,
    state: { ...state, status: "walking", course, checkedAt: clock(state.checkedAt) },
    guide: { plannedAt: clock(plannedAt), aimX, aimY, aimZ },
    checkedHeight,
    steering: steering as unknown as SavedTrip["steering"],
    claim: { ...claim, guest: characters[guest ?? -1] ?? null } as SavedTrip["claim"],
    narrows: narrows as unknown as SavedTrip["narrows"],
  };
}

function isSameGoal(a: Trip["goal"], b: Trip["goal"]): boolean {
  return a === b ||
    (typeof a === "object" && "x" in a && typeof b === "object" && "x" in b && a.equals(b));
}

function disposedController({ detector }: EngineParts): CharacterController {
  const controller = new CharacterController(detector);
  controller.dispose();
  return controller;
}
