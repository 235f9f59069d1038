// A goal is turned into the places where a path to it may end.

import { clamp, cos, length, sin, TURN } from "../core/math.ts";
import { Vector3 } from "../core/three.ts";
import { HAIR } from "../core/tolerances.ts";
import type { Body, Part } from "../grid/body.ts";
import type { Reach } from "../grid/reach.ts";
import { Area } from "../hitboxes/kernel/piece.ts";
import type { Point3, PointXZ } from "../hitboxes/types.ts";
import { type Agent, between, distance, type Soles } from "./agent.ts";
import { around, empty, grown, include } from "./areas.ts";
import { findFooting, NEAREST_RANGE, NUDGE, SUNK } from "./footing.ts";
import { FlatView } from "./exact/flat_view.ts";
import { handleOf } from "./handle.ts";
import type { Task } from "./survey.ts";

/** The metres of walking that are worth ending one metre nearer to a goal that is out of reach. */
const MISS_PRICE = 1000;
/** Directions in which a place to stand is sought from a goal under a ceiling. */
const RAYS = 16;
/** Sample points along each side of an area. */
const SAMPLES = 12;

/** A place where a path may end. */
export interface End extends Soles {
  /** By how many metres it falls short of the goal. */
  miss: number;
  /** The price of ending here. */
  g: number;
}

export interface Goal {
  /** What a partial path gets near to. */
  anchor: Soles;
  ends: End[];
  /** Whether a path may stop at a place. Absent when it must go to its end. */
  accepts?(soles: Soles): boolean;
}

/** The place as an end of a path that should come `within` metres of a goal `gap` away. */
export function endAt({ x, y, z }: Point3, gap: number, within: number = 0): End {
  const miss = gap > within + NUDGE ? gap - within : 0;
  return { x, y, z, miss, g: gap + miss * MISS_PRICE };
}

/**
 * The places to stand in an area that are worth trying for a goal at `anchor`: at `points`, and on
 * the rims of the start's level, of the floors beneath the goal, and of `moreLevels`.
 */
function* standsIn(
  agent: Agent,
  area: Area,
  start: Soles,
  anchor: Soles,
  points: PointXZ[],
  moreLevels: number[] = [],
): Task<Soles[]> {
  const levels = new Set([start.y, anchor.y, ...moreLevels]), stands: Soles[] = [];
  const lowest = Math.max(anchor.y - NEAREST_RANGE, agent.survey.world.groundY - NUDGE);
  for (let { y } = anchor; y > lowest; y -= 2 * NUDGE) {
    levels.add(y = agent.drop({ x: anchor.x, y, z: anchor.z }, HAIR).y);
  }
  levels.delete(-Infinity);
  for (const y of levels) {
    points = points.concat(yield* new FlatView(agent, y).rimPoints(area, [anchor, start]));
  }
  for (const { x, z } of points) {
    if (!agent.isInBounds({ x, z })) continue;
    for (const y of agent.floors({ x, z })) {
      const stand = { x, y, z };
      if (agent.gap(stand, anchor) < NUDGE || agent.isSupported(stand)) stands.push(stand);
    }
    if (agent.survey.budget <= 0) yield;
  }
  return stands;
}

/** Points spread evenly over an area. */
export function samples({ minX, minZ, maxX, maxZ }: Area): PointXZ[] {
  return Array.from({ length: SAMPLES * SAMPLES }, (_, i) => ({
    x: minX + (maxX - minX) * (i % SAMPLES + 0.5) / SAMPLES,
    z: minZ + (maxZ - minZ) * (Math.floor(i / SAMPLES) + 0.5) / SAMPLES,
  }));
}

/** The ends that are no further than `range` from `anchor`, among them those at `points`. */
export function* endsNear(
  agent: Agent,
  start: Soles,
  anchor: Soles,
  range: number,
  points: PointXZ[],
  within: number = 0,
  moreLevels?: number[],
): Task<End[]> {
  const area = around(anchor.x, anchor.z, range);
  const stands = yield* standsIn(agent, area, start, anchor, points, moreLevels);
  return stands.filter((stand) => agent.gap(stand, anchor) <= range + NUDGE)
    .map((stand) => endAt(stand, agent.gap(stand, anchor), within));
}

/** What a point that is given as a goal stands for. */
export interface PointReading {
  anchor: Soles;
  /** Where a character stands there, if it fits. */
  stand: Soles | null;
  /** Whether it is in a solid, on a steep slope or out of bounds, so that a place near it will do. */
  isInside: boolean;
}

export function readPoint(agent: Agent, to: Point3): PointReading {
  const { soles, buriedAt } = findFooting(agent, to);
  const y = buriedAt ?? (Number.isFinite(soles.y) ? soles.y : to.y - agent.radius);
  const anchor = { x: to.x, y, z: to.z };

  // The gap that it keeps may lift it onto the next step.
  const { walker } = agent;
  const fits = agent.settle(soles, walker.stepHeight) &&
    agent.isInBounds(soles, agent.endClearance);
  const isOnSlope = walker.isFloorSteep && walker.floor!.slope > walker.maxGradient;
  const isInside = buriedAt !== null || isOnSlope || !agent.isInBounds(to, agent.radius);
  return { anchor, stand: fits ? soles : null, isInside };
}

/** A point to go to, or to come `within` metres of. */
export function* pointGoal(agent: Agent, start: Soles, to: Point3, within: number = 0): Task<Goal> {
  const { anchor, stand, isInside } = readPoint(agent, to), away = distance(anchor, start);
  const range = Math.max(within, isInside ? NEAREST_RANGE : stand ? 0 : 10 * NUDGE);
  const ahead: PointXZ[] = within > 0 ? [between(anchor, start, Math.min(1, within / away))] : [];
  if (!stand) ahead.push(...yield* underCeilings(agent, anchor, range));
  const ends = range > 0 ? yield* endsNear(agent, start, anchor, range, ahead, within) : [];
  // A goal on a wall's face means its foot. One deeper in may be nearest to a floor over or under it.
  if (isInside && !ends.some(({ x, z }) => length(x - to.x, z - to.z) < agent.radius + SUNK)) {
    for (const y of agent.isInBounds(to) ? agent.floors(to) : []) {
      const stand = { ...to, y }, gap = agent.gap(stand, anchor);
      if (gap <= range && agent.isSupported(stand)) ends.push(endAt(stand, gap, within));
    }
  }
  if (stand) ends.push(endAt(stand, 0));
  const accepts = (place: Soles): boolean => agent.gap(place, anchor) <= within;
  return { anchor, ends, accepts: within > 0 ? accepts : undefined };
}

/**
 * The first places to stand in each direction from a goal that is near a ceiling. A step or a ramp
 * that lacks headroom stops a character as a wall does, yet it has no rim in a flat view.
 */
function* underCeilings(agent: Agent, anchor: Soles, range: number): Task<PointXZ[]> {
  const { survey, endClearance, walker: { height, stepHeight, maxGradient } } = agent;
  const head = anchor.y + height, points: PointXZ[] = [];
  const rise = stepHeight + endClearance * maxGradient;
  const isCeiling = ({ bottom, owner }: Part): boolean =>
    !owner.isTrigger && bottom > head - rise && bottom < head + rise;
  if (!survey.world.partsIn(around(anchor.x, anchor.z, endClearance)).some(isCeiling)) {
    return points;
  }
  for (let i = 0; i < RAYS; i++) {
    const at = (distance: number): PointXZ => ({
      x: anchor.x + distance * cos(i * TURN / RAYS),
      z: anchor.z + distance * sin(i * TURN / RAYS),
    });
    const fits = (distance: number): boolean =>
      agent.floors(at(distance)).some((y) => agent.isSameFloor(y, anchor.y));
    let near = 0, far = NUDGE / 4;
    for (; far <= range && !fits(far); far *= 2) near = far;
    if (far > range) continue;
    while (far - near > NUDGE / 4) {
      if (fits((near + far) / 2)) far = (near + far) / 2;
      else near = (near + far) / 2;
    }
    points.push(at(far + NUDGE / 10));
    if (survey.budget <= 0) yield;
  }
  return points;
}

/** What a thing that is given as a goal stands for. */
export interface ThingReading {
  /** The point of each of its parts that is nearest to the start, the nearest first. */
  nearest: Soles[];
  /** Covers every place that is near enough. */
  area: Area;
  accepts(soles: Soles): boolean;
}

/** A thing to see from no further than the `given` distance, or else its `interactionDistance`. */
export function readThing(
  agent: Agent,
  start: Soles,
  bodies: Body[],
  given: number | undefined,
  reach: Reach,
): ThingReading {
  const within = given ?? handleOf(agent.survey.world, bodies[0])?.obstacle.interactionDistance ??
    0;
  const { radius, filter, walker: { height } } = agent, touch = radius + NUDGE;
  const parts = bodies.flatMap((body) => body.parts), bounds = empty(new Area());
  const accepts = ({ x, y, z }: Soles): boolean => {
    const position = { x, y: y + radius, z };
    if (within > touch) return reach.canReach(bodies, position, within - HAIR, filter);
    const probe = agent.place({ x, y, z }, touch).aim();
    probe.bottom -= NUDGE;
    return parts.some((part) => probe.overlaps(part)) &&
      reach.canReach(bodies, position, touch + height, filter);
  };

  for (const part of parts) include(bounds, part);
  const area = grown(bounds, Math.max(within, touch));
  return { nearest: nearestPoints(agent, parts, start), area, accepts };
}

/** The point of each part that is nearest to a place, the nearest first. */
export function nearestPoints(agent: Agent, parts: Part[], from: Point3): Soles[] {
  return parts.map((part): Soles => {
    if (part.mesh) return part.mesh.closest(part, from, new Vector3());
    const probe = agent.survey.measure(part, from);
    const outside = Math.max(0, probe.distance), y = clamp(from.y, part.bottom, part.top);
    return { x: from.x - probe.nx * outside, y, z: from.z - probe.nz * outside };
  }).sort((a, b) => distance(from, a) - distance(from, b));
}

/** The goal of a path to a thing, as `readThing` has it. */
export function* thingGoal(
  agent: Agent,
  start: Soles,
  bodies: Body[],
  given: number | undefined,
  reach: Reach,
): Task<Goal> {
  const { nearest, area, accepts } = readThing(agent, start, bodies, given, reach);
  const anchor = nearest[0];

  // It may be reached from beside it, from beside what is in the way, or from open floor.
  const points = [start, ...nearest, ...samples(area)], ends: End[] = [];
  for (const { x, y, z } of yield* standsIn(agent, area, start, anchor, points)) {
    if (accepts({ x, y, z })) ends.push({ x, y, z, miss: 0, g: reach.distance });
    if ((agent.survey.budget -= 1 + nearest.length / 20) <= 0) yield;
  }
  return { anchor, ends, accepts };
}
