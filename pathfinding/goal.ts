// A goal is turned into the places where a path to it may end.

import { clamp } from "../core/math.ts";
import { HAIR } from "../core/tolerances.ts";
import type { Body } from "../grid/body.ts";
import type { Reach } from "../grid/reach.ts";
import { Area } from "../hitboxes/piece.ts";
import type { Point3, PointXZ } from "../hitboxes/types.ts";
import { type Agent, between, distance, type Soles } from "./agent.ts";
import { findFooting, NEAREST_RANGE, NUDGE } from "./footing.ts";
import { grown, Level } from "./level.ts";
import { around, empty, include, type Task } from "./survey.ts";

/** The metres of walking that are worth ending one metre nearer to a goal that is out of reach. */
const MISS_PRICE = 1000;
/** Sample points along each side of the area round a thing. */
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

/** Every place to stand at some points. */
function* standsAt(agent: Agent, points: PointXZ[]): Task<Soles[]> {
  const stands: Soles[] = [];
  for (const { x, z } of points) {
    if (!agent.isInBounds({ x, z })) continue;
    for (const y of agent.floors({ x, z })) stands.push({ x, y, z });
    if (agent.survey.budget <= 0) yield;
  }
  return stands;
}

export function* pointGoal(agent: Agent, start: Soles, to: Point3, within: number): Task<Goal> {
  const { soles, buriedAt } = findFooting(agent, to), margin = agent.clearance + 2 * HAIR;
  const y = buriedAt ?? (Number.isFinite(soles.y) ? soles.y : to.y - agent.radius);
  const anchor = { x: to.x, y, z: to.z }, ends: End[] = [];

  // The gap that it keeps may lift it onto the next step.
  const walker = agent.settle(soles, agent.walker.stepHeight);
  soles.y = walker.y;
  const fits = Number.isFinite(soles.y) && !walker.isFloorSteep && !walker.intruder() &&
    agent.isInBounds(soles, margin);
  if (fits) ends.push({ x: soles.x, y: soles.y, z: soles.z, miss: 0, g: 0 });

  const isInside = buriedAt !== null || walker.isFloorSteep || !agent.isInBounds(to, agent.radius);
  const range = Math.max(within, isInside ? NEAREST_RANGE : fits ? 0 : 10 * NUDGE);
  if (range > 0) {
    const points = yield* new Level(agent, y).rimPoints(around(to.x, to.z, range), [to, start]);
    const away = distance(anchor, start);
    if (within > 0) points.push(away > within ? between(anchor, start, within / away) : start);
    for (const stand of yield* standsAt(agent, points)) {
      const gap = agent.gap(stand, anchor);
      if (gap <= range + NUDGE) ends.push(endAt(stand, gap, within));
    }
  }
  const accepts = (place: Soles): boolean => agent.gap(place, anchor) <= within;
  return { anchor, ends, accepts: within > 0 ? accepts : undefined };
}

export function* thingGoal(
  agent: Agent,
  start: Soles,
  bodies: Body[],
  within: number,
  reach: Reach,
): Task<Goal> {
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

  const nearest = parts.map((part) => {
    const probe = agent.survey.measure(part, start);
    include(bounds, part);
    const outside = Math.max(0, probe.distance), y = clamp(start.y, part.bottom, part.top);
    return { x: start.x - probe.nx * outside, y, z: start.z - probe.nz * outside };
  }).sort((a, b) => distance(start, a) - distance(start, b));
  const anchor = nearest[0], area = grown(bounds, Math.max(within, touch));

  // It may be reached from beside it, from beside what is in the way, or from open floor.
  let points: PointXZ[] = [start, ...nearest];
  for (const y of new Set([start.y, findFooting(agent, anchor).soles.y, anchor.y])) {
    points = points.concat(yield* new Level(agent, y).rimPoints(area, [start, anchor]));
  }
  for (let i = 0.5; i < SAMPLES; i++) {
    for (let j = 0.5; j < SAMPLES; j++) {
      const x = area.minX + (area.maxX - area.minX) * i / SAMPLES;
      points.push({ x, z: area.minZ + (area.maxZ - area.minZ) * j / SAMPLES });
    }
  }

  const ends: End[] = [];
  for (const { x, y, z } of yield* standsAt(agent, points)) {
    if (accepts({ x, y, z })) ends.push({ x, y, z, miss: 0, g: reach.distance });
    if ((agent.survey.budget -= 1 + parts.length / 20) <= 0) yield;
  }
  return { anchor, ends, accepts };
}
