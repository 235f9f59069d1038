// Checks and copies what users pass to the planners.

import { checkKeys, checkNonNegative, checkPoint3, checkRange, checkType } from "../core/check.ts";
import type { Point3 } from "../hitboxes/types.ts";
import { Agent } from "./agent.ts";
import type { Survey } from "./survey.ts";
import type { PathLink, PathOptions } from "./types.ts";

/** The keys of `PathOptions`. */
export const PATH_KEYS: readonly (keyof PathOptions)[] = [
  "profile",
  "radius",
  "mask",
  "ignore",
  "within",
  "partial",
  "maxDrop",
  "jump",
  "climb",
  "sprint",
];

/** The largest coordinate of an endpoint, in metres. Beyond it rounding would outgrow the gaps. */
const FURTHEST = 1e6;

/** `PathOptions`, checked and with their defaults. */
export class Query {
  readonly agent: Agent;
  readonly within: number | undefined;
  readonly partial: boolean;
  readonly maxDrop: number;
  readonly jump: boolean;
  readonly climb: boolean;
  readonly sprint: boolean;

  /** With `opensDoors` its agent ignores the doors that the survey last saw. */
  constructor(action: string, survey: Survey, options: PathOptions, opensDoors: boolean = false) {
    const agent = new Agent(action, survey, options, opensDoors && survey.doors.length > 0);
    const { within, maxDrop = agent.walker.stepHeight } = options;
    const { partial = false, jump = false, climb = false, sprint = false } = options;
    this.agent = agent;
    this.within = within === undefined ? within : checkNonNegative(action, "within", within);
    this.partial = checkType(action, "partial", partial, "boolean");
    this.maxDrop = maxDrop === Infinity ? maxDrop : checkNonNegative(action, "maxDrop", maxDrop);
    this.jump = checkType(action, "jump", jump, "boolean");
    this.climb = checkType(action, "climb", climb, "boolean");
    this.sprint = checkType(action, "sprint", sprint, "boolean");
  }

  /** Whether the path may leave the ground. */
  get leaps(): boolean {
    return this.jump || this.maxDrop > this.agent.walker.stepHeight;
  }
}

export function copyEndpoint(action: string, name: string, point: Point3): Point3 {
  const { x, y, z } = checkPoint3(action, name, point);
  if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > FURTHEST) {
    for (const axis of ["x", "y", "z"] as const) {
      checkRange(action, `${name}.${axis}`, point[axis], -FURTHEST, FURTHEST);
    }
  }
  return { x, y, z };
}

/** A frozen copy of a link, without the fields that are `undefined`. */
export function copyLink(link: PathLink): PathLink {
  const keys = ["id", "from", "to", "kind", "cost", "twoWay"];
  const { id, from, to, kind, cost, twoWay } = checkKeys("add a link", "link", link, keys);
  const action = `add the link "${checkType("add a link", "id", id, "string")}"`;
  return Object.freeze({
    id,
    from: Object.freeze(copyEndpoint(action, "from", from)),
    to: Object.freeze(copyEndpoint(action, "to", to)),
    kind: checkType(action, "kind", kind, "string"),
    ...cost !== undefined && { cost: checkNonNegative(action, "cost", cost) },
    ...twoWay !== undefined && { twoWay: checkType(action, "twoWay", twoWay, "boolean") },
  });
}
