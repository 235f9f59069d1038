// Turns the points that users give, at floor or at body height, into places to stand.

import { clamp } from "../core/math.ts";
import { CONTACT_GAP, HAIR } from "../core/tolerances.ts";
import { leadOut } from "../grid/way_out.ts";
import type { Point3 } from "../hitboxes/types.ts";
import { type Agent, distance, type Soles } from "./agent.ts";
import { Level } from "./level.ts";
import { around, type Task } from "./survey.ts";

/** How far from a goal inside a solid, in metres, a path may end. */
export const NEAREST_RANGE = 5;
/** How far, in metres, an endpoint that touches a wall may be moved and still be the same one. */
export const NUDGE = 3 * CONTACT_GAP;

/** The two ways to read a point. */
export interface Footing {
  /** On the floor that is under it or, if that is a stair or a ramp, where the rim rests. */
  soles: Soles;
  /** The floor at which it is a character's position inside a solid, if it is. */
  buriedAt: number | null;
}

/** Finds where a character that was sent to a point would stand. It may not fit there. */
export function findFooting(agent: Agent, { x, y, z }: Point3): Footing {
  const { radius, survey: { world } } = agent, bare = Math.max(HAIR, radius - HAIR);
  const asPosition = Math.max(y - radius, world.groundY);
  const walker = agent.place({ x, y: asPosition + NUDGE, z }, bare);
  const fits = !walker.intruder();
  walker.look();
  const lower = walker.floorY;
  if (fits) return { soles: { x, y: lower, z }, buriedAt: null };

  // Grow the cylinder from its axis, and let it climb a step at each stage.
  const rise = Math.max(walker.stepHeight, bare / 4 * Math.min(2, walker.maxGradient));
  walker.floorY = -Infinity;
  for (let stage = 0; stage <= 4; stage++) {
    walker.radius = Math.max(HAIR, bare * stage / 4);
    walker.y = Math.max(y + NUDGE, walker.floorY + rise);
    walker.look();
  }
  const soles = { x, y: walker.floorY, z };
  const isOnLower = Math.abs(y - radius - lower) < NUDGE && soles.y > lower + walker.stepHeight;
  if (isOnLower) return { soles, buriedAt: lower };
  if (!agent.place(soles, bare).intruder()) return { soles, buriedAt: null };
  return { soles, buriedAt: Number.isFinite(soles.y) ? soles.y : asPosition };
}

/** Where a character at a point stands, and then the free place that a search may start from. */
export function* findStart(agent: Agent, from: Point3): Task<[Soles, Soles] | null> {
  const { soles, buriedAt } = findFooting(agent, from), margin = agent.clearance + 2 * HAIR;
  if (buriedAt !== null && Math.abs(soles.y - from.y) > NUDGE) soles.y = buriedAt;
  if (!Number.isFinite(soles.y)) return null;

  const walker = agent.place(soles, margin);
  if (walker.intruder()) {
    if (leadOut(walker, false) === Infinity && leadOut(walker, true) === Infinity) return null;
    walker.look();
    walker.y = walker.floorY;
  }
  const free = { x: walker.x, y: walker.y, z: walker.z }, { bounds } = agent.survey.world;
  if (!Number.isFinite(free.y)) return null;
  if (!bounds || agent.isInBounds(free, margin)) return [soles, free];

  const { min, max } = bounds;
  const area = around(clamp(free.x, min, max), clamp(free.z, min, max), NEAREST_RANGE);
  const inside = (yield* new Level(agent, free.y).rimPoints(area, [free]))
    .map(({ x, z }) => ({ x, y: agent.walk(soles, { x, z }, agent.clearance - HAIR), z }))
    .filter(({ y }) => !Number.isNaN(y))
    .sort((a, b) => distance(free, a) - distance(free, b));
  return inside.length > 0 ? [soles, inside[0]] : null;
}
