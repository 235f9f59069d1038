// The nodes and edges of the graph.

import type { Edges } from "../geometry/shape.ts";
import type { Manoeuvre } from "./manoeuvre.ts";

/** Distance up to which two places are the same, in pixels. Far above rounding, far below sight. */
export const SAME_PLACE = 1e-6;

/** Where a character is at rest: the top-left corner of its box, on a floor or on a ladder. */
export interface Place {
  readonly x: number;
  readonly y: number;
  readonly isClimbing: boolean;
}

/** A place and a velocity, which is all that matters of a character between two manoeuvres. */
export interface Pose extends Place {
  readonly speedX: number;
  readonly speedY: number;
}

/** How a step of a path is made. */
export type JumpStepKind = "walk" | "jump" | "drop" | "climb";

/** A way from rest at one spot to rest at another, which the real controller has completed. */
export interface Link {
  readonly to: Spot;
  readonly kind: JumpStepKind;
  /** How it leaves the floor or ladder. A link to a neighbour needs none. */
  readonly manoeuvre: Manoeuvre | undefined;
  /** Ticks that it adds to a path. Between neighbours that leaves out starting and stopping. */
  readonly ticks: number;
  /** A y that it never falls below. */
  readonly lowest: number;
}

/** Links, with the region of the map that was consulted to find them. */
export interface LearntLinks {
  readonly links: readonly Link[];
  readonly area: Edges;
}

/** A place where a character can stop, with what has been learnt about the ways on from it. */
export class Spot implements Pose {
  readonly x: number = 0;
  readonly y: number = 0;
  readonly isClimbing: boolean;
  readonly speedX: number = 0;
  readonly speedY: number = 0;
  /** The ways to its neighbours on the same floor or ladder. */
  strides: LearntLinks | undefined;
  /** The jumps and drops to other floors and ladders. */
  flights: LearntLinks | undefined;
  /** Scratch of a search: which search last came to it, and the cost of its cheapest way there. */
  searchId = 0;
  cost = Infinity;

  constructor(x: number, y: number, isClimbing: boolean) {
    this.x = x;
    this.y = y;
    this.isClimbing = isClimbing;
  }
}

/** The item with the least score, and of equals the first. The list must not be empty. */
export function least<T>(items: readonly T[], score: (item: T) => number): T {
  return items.reduce((best, item) => score(item) < score(best) ? item : best);
}
