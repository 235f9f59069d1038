// What every sweep has in common: the faces of a box, and what being stopped does to a body.

import { checkRange } from "../../core/check.ts";
import type { PhysicsBody } from "./physics_body.ts";
import type { CollisionSide, Point } from "../rect.ts";
import type { TileHit } from "../tile.ts";

/** The faces of a box. As an index, `side ^ 1` is the opposite face; `1 << side` is its bit. */
export const LEFT = 0, RIGHT = 1, TOP = 2, BOTTOM = 3;

const WALLS = 1 << LEFT | 1 << RIGHT, FLOORS = 1 << TOP | 1 << BOTTOM;

/** The name of each face. */
export const SIDES: readonly CollisionSide[] = ["left", "right", "top", "bottom"];

/** Steepest floor by default, as rise over run: about 63°. */
export const MAX_SLOPE = 2;

/** Returns `value` if it is a gradient that can be set as the steepest floor. */
export function checkMaxSlope(action: string, value: number): number {
  return checkRange(action, "maxSlope", value, 0, 1000);
}

/**
 * A move: what is asked for, and what came of it. Fractions travel in fields, here and throughout,
 * because engines allocate for each one that is passed to a function they have not inlined.
 */
export class Move {
  /** The distance, in pixels. */
  x = 0;
  y = 0;
  ignoreOneWay = false;
  /** Whether it follows floors downhill as well as uphill, unless it is rising. */
  sticks = false;
  maxSlope = MAX_SLOPE;
  /** Bits of the faces of tiles that stopped it, and of those that it ended against. */
  stopped = 0;
  touching = 0;
  /** If set, a sweep among shapes appends to it the x and y at which each leg ends. */
  trail: number[] | undefined;
  trailLength = 0;

  /** Takes the rules of a body. */
  prepare(body: PhysicsBody): void {
    this.ignoreOneWay = body.ignoreOneWay;
    this.sticks = body.stickToSlopes;
  }

  /**
   * Stops `velocity` where the move was blocked, and sets the flags. Returns the bits of the faces
   * that count as hit: those that stopped the body, and those that it touches and is not leaving.
   */
  conclude(velocity: Point, body: PhysicsBody): number {
    const blocked = this.stopped | this.touching;
    let sides = this.touching;
    if (blocked & WALLS) {
      if (blocked & 1 << (body.velocity.x > 0 ? LEFT : RIGHT)) body.velocity.x = 0;
      if (blocked & 1 << (velocity.x > 0 ? LEFT : RIGHT)) velocity.x = 0;
      if (velocity.x !== 0) sides &= ~WALLS;
    }
    if (blocked & FLOORS) {
      if (blocked & 1 << (body.velocity.y > 0 ? TOP : BOTTOM)) body.velocity.y = 0;
      if (blocked & 1 << (velocity.y > 0 ? TOP : BOTTOM)) velocity.y = 0;
      if (velocity.y !== 0) sides &= ~FLOORS;
    }
    body.onWallRight = (sides & 1 << LEFT) > 0;
    body.onWallLeft = (sides & 1 << RIGHT) > 0;
    body.onGround = (sides & 1 << TOP) > 0;
    body.onCeiling = (sides & 1 << BOTTOM) > 0;
    return sides | this.stopped;
  }
}

/** Where a box of `size` starts if it ends at `edge`, rounded so that it does not end past it. */
export function before(edge: number, size: number): number {
  const start = edge - size;
  return start + size > edge ? start - (Math.abs(start) + size) * Number.EPSILON : start;
}

/** Sorts hits from the top left, so that the order of the tiles does not show. */
export function inReadingOrder(hits: TileHit[]): TileHit[] {
  return hits.sort(({ tile: a }, { tile: b }) => a.y - b.y || a.x - b.x);
}
