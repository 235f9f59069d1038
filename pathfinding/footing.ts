// Turns the points that users give, at floor or at body height, into places to stand.

import { clamp } from "../core/math.ts";
import { CONTACT_GAP, HAIR } from "../core/tolerances.ts";
import { leadOut } from "../grid/walking/depenetrate.ts";
import type { Area } from "../hitboxes/kernel/piece.ts";
import type { Point3 } from "../hitboxes/types.ts";
import { type Agent, distance, type Soles } from "./agent.ts";
import { around } from "./areas.ts";
import { FlatView } from "./exact/flat_view.ts";
import type { Task } from "./survey.ts";

/** How far from a goal inside a solid, in metres, a path may end. */
export const NEAREST_RANGE = 5;
/** How far, in metres, an endpoint that touches a wall may be moved and still be the same one. */
export const NUDGE = 3 * CONTACT_GAP;

/** How far under a top, in metres, a point may still mean it: a hitbox is seldom just its mesh. */
export const SUNK = 0.15;
/** The most, in metres, that the gap adds to the height at which a rim rests on a ramp's side. */
const RIM_LIFT = 0.05;

/** The two ways to read a point. */
export interface Footing {
  /** On the floor that is under it or, if that is a stair or a ramp, where the rim rests. */
  soles: Soles;
  /** If it is inside a solid, the height of the soles there. */
  buriedAt: number | null;
}

/** Finds where a character that was sent to a point would stand. It may not fit there. */
export function findFooting(agent: Agent, { x, y, z }: Point3): Footing {
  const { radius, survey: { world } } = agent, bare = Math.max(HAIR, radius - HAIR);
  const asPosition = Math.max(y - radius, world.groundY);
  const lifted = { x, y: asPosition + NUDGE, z },
    lower = agent.drop(lifted, agent.walkedClearance).y;
  if (!agent.place(lifted, bare).intruder()) return { soles: { x, y: lower, z }, buriedAt: null };

  const { walker } = agent, soles = { x, y: -Infinity, z };
  const top = agent.drop({ x, y: y + SUNK, z }, HAIR).y;
  const isSunk = top > agent.drop({ x, y: y + NUDGE, z }, HAIR).y + walker.stepHeight;

  // Grow the cylinder from its axis, and let it climb a step at each stage.
  const rise = Math.max(walker.stepHeight, bare / 4 * Math.min(2, walker.maxGradient));
  for (let stage = 0; stage <= 4; stage++) {
    soles.y = Math.max(isSunk ? top : y + NUDGE, soles.y + rise);
    soles.y = agent.drop(soles, Math.max(HAIR, bare * stage / 4)).y;
  }
  const isOnLower = Math.abs(y - radius - lower) < NUDGE && soles.y > lower + walker.stepHeight;
  if (isOnLower) return { soles, buriedAt: lower };
  if (isSunk) return { soles, buriedAt: y };
  if (soles.y === -Infinity) return { soles, buriedAt: asPosition };
  return { soles, buriedAt: agent.place(soles, bare).intruder() ? soles.y : null };
}

/** Where a character at a point stands, and then the free place that a search may start from. */
export function* findStart(agent: Agent, from: Point3): Task<[Soles, Soles] | null> {
  const { soles, buriedAt } = findFooting(agent, from);
  if (buriedAt !== null && Math.abs(soles.y - from.y) > NUDGE) soles.y = buriedAt;
  if (!Number.isFinite(soles.y)) return null;

  // On a ramp, the gap that it keeps lifts it a little.
  const fits = (point: Soles): boolean =>
    agent.settle(point, RIM_LIFT) && point.y > soles.y - RIM_LIFT;
  let free: Soles | undefined = { ...soles };
  if (!fits(free)) {
    const rim = yield* rimNear(agent, soles, around(soles.x, soles.z, NUDGE));
    free = rim.find(fits) ?? ledOut(agent, soles);
  }
  const { bounds } = agent.survey.world;
  if (free && bounds && !agent.isInBounds(free, agent.endClearance)) {
    const { min, max } = bounds;
    const area = around(clamp(free.x, min, max), clamp(free.z, min, max), NEAREST_RANGE);
    free = (yield* rimNear(agent, free, area)).find((point) => {
      return !Number.isNaN(point.y = agent.walk(soles, point, agent.walkedClearance));
    });
  }
  return free ? [soles, free] : null;
}

/** The free points on the rims in an area, nearest first. */
function* rimNear(agent: Agent, from: Soles, area: Area): Task<Soles[]> {
  const points = yield* new FlatView(agent, from.y).rimPoints(area, [from]);
  return points.map(({ x, z }) => ({ x, y: from.y, z }))
    .sort((a, b) => distance(from, a) - distance(from, b));
}

/** Where a character inside a solid comes to stand. The controller takes the same way out. */
export function ledOut(agent: Agent, soles: Soles): Soles | undefined {
  const walker = agent.place(soles, agent.endClearance);
  if (leadOut(walker, true) === Infinity) return;
  const { x, y, z } = agent.drop(walker, walker.radius);
  if (y > -Infinity) return { x, y, z };
}
