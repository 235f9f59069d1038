import { SAME_LEVEL } from "../../core/tolerances.ts";
import type { Part } from "../../grid/body.ts";
import { STRIDE } from "../../hitboxes/kernel/piece.ts";
import type { PointXZ } from "../../hitboxes/types.ts";
import type { Agent, Soles } from "../agent.ts";
import { grown } from "../areas.ts";
import type { Task } from "../survey.ts";

/**
 * The solids whose top an agent might get onto from a place, in steps. It goes by their bounds and
 * minds no wall, so it lists all that can be reached, and perhaps more.
 */
export function* climbableFrom(agent: Agent, start: Soles): Task<Set<Part>> {
  const { survey, filter, clearance } = agent, { world } = survey, found = new Set<Part>();
  const step = agent.walker.stepHeight + SAME_LEVEL;
  const footOf = (part: Part): number => part.slope > 0 ? part.bottom : part.top;
  const offer = (parts: Part[], low: number, high: number): void => {
    for (const part of parts) {
      if (part.owner.isTrigger || part.top < low - step || footOf(part) > high + step) continue;
      if (part.top > world.groundY && part.owner.matches(filter)) found.add(part);
    }
  };
  const { floor } = agent.drop(start, clearance);
  if (floor) found.add(floor);
  for (const { body } of survey.plots) offer(body.parts, world.groundY, world.groundY);
  for (const part of found) {
    const near = world.partsIn(grown(part, 2 * clearance));
    offer(near, footOf(part), part.top);
    if ((survey.budget -= 1 + near.length / 20) <= 0) yield;
  }
  return found;
}

/** The points of a solid's top at which a path toward a goal may end: the nearest, and the corners. */
export function pointsOn({ survey }: Agent, part: Part, goal: PointXZ): PointXZ[] {
  const { distance, nx, nz } = survey.measure(part, goal), outside = Math.max(0, distance);
  const points = [{ x: goal.x - nx * outside, z: goal.z - nz * outside }], { outline } = part;
  for (let i = 0; i < outline.length; i += STRIDE) {
    points.push({ x: outline[i], z: outline[i + 1] });
  }
  return points;
}
