import { clamp, length } from "../core/math.ts";
import type { ObstacleFilter } from "../grid/types.ts";
import type { Area } from "../hitboxes/kernel/piece.ts";
import type { PointXZ } from "../hitboxes/types.ts";
import type { Route } from "./plan.ts";
import type { Plot } from "./survey.ts";

/** A map that holds only the entries that were used last. */
export class Recent<Value> extends Map<string, Value> {
  readonly capacity: number = 0;

  constructor(capacity: number) {
    super();
    this.capacity = capacity;
  }

  /** The value of a key, which becomes the last to be dropped. */
  use(key: string): Value | undefined {
    const value = this.get(key);
    return value && this.keep(key, value);
  }

  keep(key: string, value: Value): Value {
    this.delete(key);
    this.set(key, value);
    if (this.size > this.capacity) this.delete(this.keys().next().value!);
    return value;
  }
}

/** The answer to a query. */
export interface Answer {
  filter: ObstacleFilter;
  route: Route | null;
  /** If a point was found: that point, and how far from the start and from it a change can matter. */
  scope: (PointXZ & { detour: number }) | null;
}

/**
 * Whether a change can alter an answer. No way that costs less than a route leaves an ellipse round
 * its two ends, so only a change that reaches into that can block the route or open a better one.
 */
export function isAffected({ filter, route, scope }: Answer, change: Plot): boolean {
  return change.body.matches(filter) &&
    (!scope || gap(route!.points[0], change) + gap(scope, change) <= scope.detour);
}

function gap({ x, z }: PointXZ, area: Area): number {
  return length(x - clamp(x, area.minX, area.maxX), z - clamp(z, area.minZ, area.maxZ));
}
