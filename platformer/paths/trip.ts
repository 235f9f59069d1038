// The state of a follower: plain data, so that a snapshot can hold it.

import { refuseDamaged } from "../../core/stored/mod.ts";
import * as is from "../../core/stored/shapes.ts";
import type { Point, Rect } from "../rect.ts";
import type { Script } from "./script.ts";
import { RECORD_SIZE } from "./stand_in.ts";

/** How a follower is doing. Any status but `"walking"` is final. */
export type JumpFollowerStatus = "walking" | "arrived" | "blocked" | "cancelled";

/** One errand of one character. The objects in it are replaced, never changed. */
export interface Trip {
  status: JumpFollowerStatus;
  /** Where it is going: the floor beneath a point, or a box to touch. A chase changes these. */
  feet: Point | null;
  box: Rect | null;
  script: Script | null;
  /** Ticks of the script that have been played. */
  played: number;
  /** The least that the rest of the trip has been found to cost. */
  leastCost: number;
  /** Ticks on which it has had to plan again, or could not, since that last fell. */
  setbacks: number;
}

/** A trip that has not yet been planned. */
export function startTrip(feet: Point | null, box: Rect | null): Trip {
  const leastCost = Number.MAX_VALUE;
  return { status: "walking", feet, box, script: null, played: 0, leastCost, setbacks: 0 };
}

/** Returns stored data as a trip, or throws. */
export function readTrip(saved: unknown): Trip {
  const point = { x: is.finite, y: is.finite }, place = { ...point, isClimbing: is.boolean };
  const script = is.object({
    start: is.object({ ...place, speedX: is.finite, speedY: is.finite }),
    end: is.object(place),
    records: is.where(
      is.array(is.finite),
      "whole ticks",
      ({ length }) => length % RECORD_SIZE === 0,
    ),
    landing: is.integer(0),
    costLeft: is.range(0),
    isLast: is.boolean,
  });
  const trip = is.object({
    status: is.oneOf(["walking", "arrived", "blocked", "cancelled"]),
    feet: is.nullable(is.object(point)),
    box: is.nullable(is.object({ ...point, width: is.range(0), height: is.range(0) })),
    script: is.nullable(script),
    played: is.integer(0),
    leastCost: is.range(0),
    setbacks: is.range(0),
  });
  try {
    const checked = trip(saved);
    const length = checked.script?.records.length ?? 0;
    return checked.played * RECORD_SIZE <= length
      ? checked
      : is.mismatch("within its script", checked.played);
  } catch (error) {
    refuseDamaged("restore the world", `a jump path ${(error as Error).message}`);
  }
}
