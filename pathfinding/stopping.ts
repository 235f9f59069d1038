// Finds the place on a path at which it should stop.

import { length } from "../core/math.ts";
import { type Agent, between, type Soles } from "./agent.ts";
import { NUDGE } from "./footing.ts";
import type { Task } from "./survey.ts";

/** Cuts a path off where the goal first accepts it. `stride` is as for `furthest`. */
export function* stopEarly(
  agent: Agent,
  points: Soles[],
  accepts: (soles: Soles) => boolean,
  stride?: number,
): Task<void> {
  while (points.length > 2 && accepts(points.at(-2)!)) points.pop();
  const end = points.pop()!, from = points.at(-1)!;
  points.push(yield* furthest(agent, end, from, accepts, stride));
}

/**
 * Bisects for the furthest place along a line that can be walked to and passes a test. It walks at
 * most `stride` metres at a time.
 */
export function* furthest(
  agent: Agent,
  from: Soles,
  to: Soles,
  passes: (soles: Soles) => boolean,
  stride: number = Infinity,
): Task<Soles> {
  for (let left; (left = length(to.x - from.x, to.z - from.z)) > NUDGE / 4;) {
    const middle = between(from, to, Math.min(0.5, stride / left));
    const place = { x: middle.x, y: agent.walk(from, middle, agent.walkedClearance), z: middle.z };
    if (!Number.isNaN(place.y) && passes(place)) from = place;
    else to = middle;
    if (agent.survey.budget <= 0) yield;
  }
  return from;
}
