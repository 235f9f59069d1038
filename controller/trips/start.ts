// Checks what users pass to a trip, and sets a character on one.

import { checkInteger, checkPoint3, checkType, refuse } from "../../core/check.ts";
import { warnOfKeys } from "../../core/options.ts";
import { Vector3 } from "../../core/three.ts";
import type { PathAction } from "../../grid/links.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import type { Character } from "../character_data.ts";
import type { FollowOptions, TripOptions } from "../types.ts";
import { Follower } from "./follower.ts";
import { isLeap } from "./leap.ts";

/** The keys of `TripOptions`. */
export const TRIP_KEYS: readonly string[] = ["sprint", "onEnd", "onDoor", "onLink"];

/** Refuses bad options, and a character that is disposed. */
export function checkTrip(action: string, character: Character, options: TripOptions): void {
  const { sprint = false } = options;
  checkType(action, "sprint", sprint, "boolean");
  for (const name of ["onEnd", "onDoor", "onLink"] as const) {
    if (options[name] !== undefined) checkType(action, name, options[name], "function");
  }
  if (!character.isPresent) throw new RangeError(`Cannot ${action}: the character is disposed`);
}

/** Puts a character on a trip, in place of any other. */
export function startTrip(character: Character, trip: Follower): Follower {
  character.trip?.end("cancelled");
  character.settled = null;
  return character.trip = trip;
}

function copyActions(action: string, options: FollowOptions, count: number): PathAction[] {
  const { actions = [], onLink } = options;
  if (!Array.isArray(actions)) refuse(action, "actions", "an array", actions, "array");
  return actions.map((given: PathAction, i) => {
    const name = `actions[${i}]`, { index, kind, link } = checkType(action, name, given, "object");
    checkInteger(action, `${name}.index`, index, i > 0 ? actions[i - 1].index + 1 : 0, count - 1);
    checkType(action, `${name}.kind`, kind, "string");
    if (kind !== "teleport" && (link || !isLeap(kind))) {
      if (!link) {
        refuse(
          action,
          `${name}.kind`,
          '"drop", "jump", "climb" or that of its link',
          kind,
          "string",
        );
      }
      if (!onLink) throw new TypeError(`Cannot ${action}: the link "${link.id}" needs onLink`);
    }
    return link ? { index, kind, link: structuredClone(link) } : { index, kind };
  });
}

/** `CharacterController.followPath`. */
export function followPoints(
  character: Character,
  points: readonly Point3[],
  options: FollowOptions,
): Follower {
  const action = "follow the path";
  if (!Array.isArray(points)) refuse(action, "points", "an array", points, "array");
  const path = Array.from(points, (point: Point3, i) => {
    return new Vector3().copy(checkPoint3(action, `points[${i}]`, point));
  });
  checkTrip(action, character, warnOfKeys(action, "options", options, [...TRIP_KEYS, "actions"]));
  const course = { path, actions: copyActions(action, options, path.length), reachesGoal: true };
  return startTrip(character, new Follower(character, options, course));
}
