// Joins the points that users give to the polygons, which keep a little clear of walls and edges.

import { clamp, length } from "../../core/math.ts";
import { SAME_LEVEL } from "../../core/tolerances.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import { type Agent, between, distance, type Soles } from "../agent.ts";
import { findFooting, ledOut, NUDGE } from "../footing.ts";
import { readPoint } from "../goal.ts";
import type { Task } from "../survey.ts";
import type { Floor } from "./floor.ts";
import type { LeapFinder } from "./leaps.ts";
import { nearestSpot, Nearness } from "./nearness.ts";
import type { Spot } from "./polygon.ts";

/** How far, in metres, a place may be from a polygon, and how many spots are tried for it. */
const RANGE = 3, TRIES = 24;
/** How much nearer to a wall than a polygon, in cells, a character can get. */
const MARGIN = 3;

/** A place to stand, and the spot from which a straight walk leads there. They may be one. */
export interface Stand {
  readonly place: Soles;
  readonly spot: Spot;
}

/** Whether the controller walks straight from one place to another. */
export function walks(agent: Agent, from: Point3, to: Point3): boolean {
  return agent.isSameFloor(agent.walk(from, to, agent.walkedClearance), to.y);
}

/** The nearest spot that is joined to a place by the test `joins`. */
function* attach(
  floor: Floor,
  place: Point3,
  joins: (spot: Spot) => boolean,
  range: number = RANGE,
): Task<Spot | null> {
  const spots = new Nearness(floor, place, range);
  for (let tries = 0, spot; tries < TRIES && (spot = yield* spots.next()); tries++) {
    if (joins(spot)) return spot;
  }
  return null;
}

/** How a character gets onto the polygons. */
export interface Start {
  /** Where it stands and the places that it passes, unless it is at the spot already. */
  readonly leadIn: Soles[];
  readonly spot: Spot;
  /** The kind of the leg to the spot, if that is not walked. */
  readonly leap?: string;
}

/** The start of a character at a point. From a perch too small for a polygon it takes `leaps`. */
export function* findStart(
  floor: Floor,
  from: Point3,
  leaps: LeapFinder | null,
): Task<Start | null> {
  const { agent } = floor, found = yield* floor.locate(from);
  if (found) return { leadIn: [], spot: found };
  const { soles, buriedAt } = findFooting(agent, from), { bounds } = agent.survey.world;
  if (buriedAt !== null && Math.abs(soles.y - from.y) > NUDGE) soles.y = buriedAt;
  if (!Number.isFinite(soles.y)) return null;
  const outside = (at: number): number => bounds ? at - clamp(at, bounds.min, bounds.max) : 0;
  const places = agent.place(soles, agent.walkedClearance).intruder(true)
    ? [ledOut(agent, soles)]
    : [];
  // One that only brushes a steep face may have no way out but to walk on.
  if (places.length === 0 || buriedAt === null) places.push(soles);
  for (const mayLeap of leaps ? [false, true] : [false]) {
    for (const free of places) {
      if (!free) continue;
      let leap: string | undefined;
      const joins = (spot: Spot): boolean =>
        mayLeap ? (leap = leaps!.kindBetween(free, spot)) !== undefined : walks(agent, free, spot);
      const spot = yield* attach(
        floor,
        free,
        joins,
        RANGE + length(outside(free.x), outside(free.z)),
      );
      if (!spot) continue;
      const way = distance(free, spot) > SAME_LEVEL ? [free] : [];
      return { leadIn: free === soles ? way : [soles, ...way], spot, leap };
    }
  }
  return null;
}

/** How a place at which the character fits is joined to the polygons, both ways. */
export function* standAt(floor: Floor, place: Soles): Task<Stand | null> {
  const { agent } = floor;
  const spot = yield* attach(floor, place, (spot) => {
    return walks(agent, spot, place) && walks(agent, place, spot);
  });
  return spot && { place, spot };
}

/** Where a character stands at a point that is at most its height above the floor, if it can. */
export function* standUnder(floor: Floor, point: Point3): Task<Stand | null> {
  const spot = yield* floor.locate(point);
  if (spot) return { place: spot, spot };
  const { agent } = floor, { anchor, stand } = readPoint(agent, point);
  if (point.y - anchor.y > agent.walker.height) return null;
  const near = stand ??
    (yield* new Nearness(floor, anchor, agent.radius + MARGIN * floor.cell).next());
  return near && (yield* standAt(floor, near));
}

/**
 * The place nearest to a point that a short walk from a spot leads to: against the wall that is in
 * the way, or as far as there is floor under the character's middle.
 */
export function approach(floor: Floor, spot: Spot, point: Point3): Soles {
  const { agent } = floor, { walker } = agent;
  const away = ({ x, z }: Point3): number => length(point.x - x, point.z - z);
  if (away(spot) === 0 || agent.isCluttered(spot)) return spot;
  let best: Soles = spot, toward = point;
  if (!agent.isSupported(spot)) {
    const back = nearestSpot(floor, spot.polygon, between(spot, point, -floor.cell / away(spot)));
    return walks(agent, spot, back) ? back : spot;
  }
  for (let slides = 0; slides < 3; slides++) {
    const way = length(toward.x - best.x, toward.z - best.z);
    if (way === 0) break;
    agent.walk(
      best,
      between(best, toward, Math.min(1, MARGIN * floor.cell / way)),
      agent.endClearance,
    );
    const { x, y, z, nx, nz, blocker, isAirborne } = walker, place = { x, y, z };
    const inward = (point.x - x) * nx + (point.z - z) * nz;
    const isGood = !isAirborne && away(place) <= away(best) && agent.isInBounds(place) &&
      agent.isSupported(place) && walks(agent, spot, place);
    if (!isGood) break;
    best = place;
    if (!blocker) break;
    toward = { x: point.x - nx * inward, y, z: point.z - nz * inward };
  }
  return best;
}
