import { CharacterController } from "../controller/character_controller.ts";
import { characterOf, charactersOf } from "../controller/registry.ts";
import { Follower } from "../controller/trips/follower.ts";
import { leaveLadder } from "../controller/trips/leap.ts";
import { checkTrip, startTrip, TRIP_KEYS } from "../controller/trips/start.ts";
import type { Trip, TripOptions } from "../controller/types.ts";
import { checkNonNegative, checkPoint3 } from "../core/check.ts";
import { warnOfKeys } from "../core/options.ts";
import { Vector3 } from "../core/three.ts";
import { refuseName, type World } from "../grid/world.ts";
import type { Point3 } from "../hitboxes/types.ts";
import type { PathOptions } from "../pathfinding/types.ts";
import type { EngineParts } from "./parts.ts";
import { RouteGuide } from "./route_guide.ts";

/** Options of {@linkcode PhysicsEngine.moveTo}. */
export interface MoveOptions extends TripOptions, Pick<PathOptions, "maxDrop" | "jump" | "climb"> {
  /** Who goes. It may be left out while just one character is live. */
  controller?: CharacterController;
  /**
   * Go as near as possible to a goal that cannot be reached, and count that as arriving.
   * @default {false}
   */
  partial?: boolean;
  /**
   * Stop this near the goal, in metres. For a character it is the gap between the two bodies.
   * @default {0 for a point, the interactionDistance of an obstacle, and 1 for a character}
   */
  within?: number;
}

const ACTION = "move the character";
const OWN_KEYS = ["controller", "partial", "within", "maxDrop", "jump", "climb"];

function checkGoal(world: World, goal: Point3 | string | CharacterController): Trip["goal"] {
  if (typeof goal === "string") {
    return world.find(goal).length > 0 ? goal : refuseName(ACTION, goal);
  }
  if (!(goal instanceof CharacterController)) {
    return new Vector3().copy(checkPoint3(ACTION, "goal", goal));
  }
  const leader = characterOf(ACTION, goal);
  if (leader.world === world && leader.isPresent) return goal;
  const fault = leader.world === world ? "is disposed" : "belongs to another engine";
  throw new RangeError(`Cannot ${ACTION}: the character to follow ${fault}`);
}

/** `PhysicsEngine.moveTo`. */
export function sendCharacter(
  world: World,
  parts: EngineParts,
  wanted: Point3 | string | CharacterController,
  options: MoveOptions,
): Trip {
  const goal = checkGoal(world, wanted), { live } = charactersOf(world);
  const { controller, partial, within, maxDrop, jump, climb, sprint, onDoor, onLink } = warnOfKeys(
    ACTION,
    "options",
    options,
    [...OWN_KEYS, ...TRIP_KEYS],
  );
  if (!controller && live.size !== 1) {
    const remedy = live.size > 0 ? "pass one as `controller`" : "create one first";
    throw new RangeError(`Cannot ${ACTION}: ${live.size} characters are live; ${remedy}`);
  }
  const character = controller ? characterOf(ACTION, controller) : [...live][0];
  if (character.world !== world) {
    throw new RangeError(`Cannot ${ACTION}: the controller belongs to another engine`);
  }
  if (goal === character.controller) {
    throw new RangeError(`Cannot ${ACTION}: it cannot follow itself`);
  }
  if (within !== undefined) checkNonNegative(ACTION, "within", within);
  checkTrip(ACTION, character, options);

  const means = { opensDoors: onDoor !== undefined, takesLinks: onLink !== undefined };
  const ways = { partial, within, maxDrop, jump, climb, sprint, ...means };
  const trip = new Follower(
    character,
    options,
    undefined,
    new RouteGuide(character, goal, ways, parts),
  );
  // The search checks the rest of the options, and must do so before the old trip has ended.
  trip.beginSearch();
  const { y } = typeof goal === "object" && "y" in goal ? goal : character;
  const leap = character.trip?.state.leap ?? (climb ? leaveLadder(character, trip.scout, y) : null);
  character.pausedTrip?.end("cancelled");
  startTrip(character, trip);
  if (leap) trip.takeOver(leap);
  else if (!trip.guide!.isBudgeted) trip.plan();
  return trip;
}
