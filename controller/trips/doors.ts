// What a trip does at a door that is in its way.

import { length } from "../../core/math.ts";
import type { Body } from "../../grid/body.ts";
import type { PointXZ } from "../../hitboxes/types.ts";

/** Seconds that it waits at a door. */
const DOOR_PATIENCE = 20;
/** A door that has moved, and then stood for this many seconds, is as open as it will get. */
const SETTLING = 0.5;
/** One that has not moved for this many seconds after it was asked may have been open all along. */
const DOUBTING = 1;
/** It was, if the way round it is at most this many metres longer than the way through. */
const ROUND_A_LEAF = 2;
/** A door is where it was to within this many metres and radians in all. */
const SAME_POSE = 0.01;

type Pose = readonly [x: number, y: number, z: number, rotation: number];

/** A door that has been asked to open. A record is replaced, never changed. */
export interface AskedDoor {
  /** Its id, or its group. */
  readonly name: string;
  /** How it stood when it was asked, and when it was last seen. */
  readonly shut: Pose;
  readonly seen: Pose;
  /** Whether it has been seen away from `shut`, or out of the way. */
  readonly hasOpened: boolean;
  /** Seconds of waiting since it last moved. */
  readonly still: number;
}

/** The state of a trip's dealings with doors. */
export interface DoorState {
  askedDoors: readonly AskedDoor[];
  /** Seconds that it has been waiting at a door; 0 when none is in its way. */
  doorWait: number;
}

function differ(a: Pose, b: Pose, by: number): boolean {
  return a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) > by;
}

/** Notes that no door is in the way. */
export function leaveDoor(state: DoorState): void {
  state.doorWait = 0;
  const [last, ...others] = state.askedDoors;
  state.askedDoors = [{ ...last, hasOpened: true }, ...others];
}

/**
 * Waits `dt` seconds more at the door whose first body is `door`. It says to ask if the door has not
 * been asked, or has opened and shut since; and to look for a way round if it stays in the way.
 */
export function waitAtDoor(
  state: DoorState,
  { thing: name, pose }: Body,
  dt: number,
): "ask" | "wait" | "go round" | "give up" {
  const seen: Pose = [pose.x, pose.y, pose.z, pose.rotation];
  const last = state.askedDoors.find((door) => door.name === name);
  const isOpen = last !== undefined && differ(last.shut, seen, SAME_POSE);
  const asks = !last || (last.hasOpened && !isOpen);
  const still = asks || differ(last.seen, seen, 0) ? 0 : last.still + dt;
  const door = { name, shut: asks ? seen : last.shut, seen, hasOpened: isOpen, still };
  state.askedDoors = [door, ...state.askedDoors.filter((other) => other !== last)];
  if ((state.doorWait += dt) > DOOR_PATIENCE) return "give up";
  if (asks) return "ask";
  const pause = isOpen ? SETTLING : DOUBTING;
  return last.still <= pause && still > pause ? "go round" : "wait";
}

function lengthOf(from: PointXZ, path: readonly PointXZ[]): number {
  return path.reduce((sum, { x, z }, i) => {
    const before = path[i - 1] ?? from;
    return sum + length(x - before.x, z - before.z);
  }, 0);
}

/** Whether to take the way `round` the last door, in place of the waypoints `through` it. */
export function isWorthGoingRound(
  { askedDoors: [door] }: DoorState,
  from: PointXZ,
  through: readonly PointXZ[],
  round: readonly PointXZ[],
): boolean {
  return door.hasOpened || lengthOf(from, round) <= lengthOf(from, through) + ROUND_A_LEAF;
}
