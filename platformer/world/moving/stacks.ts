// Actors that push and carry one another. Every move here is a true sweep among all the others, so
// none can make an overlap: the rules only decide who is moved out of whose way, and who follows.

import { SOLID } from "../../kinds.ts";
import { BOTTOM, LEFT, type Move, RIGHT, TOP } from "../../move/move.ts";
import { flushAt } from "../../rect.ts";
import type { Actor } from "../actor.ts";
import type { ActorMover } from "./actor_mover.ts";
import { obstacleKind } from "../filter.ts";
import { type Item, itemOf } from "../item.ts";
import type { FoundItems } from "../item_grid.ts";
import type { WorldState } from "../state.ts";
import type { TrialBox } from "./trial_box.ts";

/** Whom a move shoves sideways: nobody, those that are pushable, or anyone, as a solid's does. */
export const CARRY = 0, PUSH = 1, FORCE = 2;

/** One of the three. */
export type Effort = typeof CARRY | typeof PUSH | typeof FORCE;

/** Longest row or stack that moves as one. Each actor in it takes some of the call stack. */
const MAX_CHAIN = 1000;

/** Most times that one move stops to push something out of its way. */
const MAX_PUSHES = 64;

/** Orders for moving several actors so that none is in the way of the next. */
export const rightFirst = (a: Item, b: Item): number =>
  lowestFirst(a, b, false) || Math.sign(b.x - a.x) || a.id - b.id;
export const leftFirst = (a: Item, b: Item): number =>
  lowestFirst(a, b, false) || Math.sign(a.x - b.x) || a.id - b.id;
const highestFirst = (a: Item, b: Item): number => Math.sign(a.y - b.y) || a.id - b.id;

/** Feet that differ by rounding error count as level. */
function lowestFirst(a: Item, b: Item, breaksTies: boolean = true): number {
  const drop = b.y + b.height - (a.y + a.height);
  return Math.abs(drop) > 4 * flushAt(a) ? Math.sign(drop) : breaksTies ? a.id - b.id : 0;
}

/** Moves an actor with those that it shoves and those that stand on it. */
export class Stacks {
  readonly #stage: WorldState;
  readonly #mover: ActorMover;
  readonly #move: Move;
  readonly #found: FoundItems<Actor>;
  readonly #trail: number[] = [];
  #depth = 0;
  /** The actor that stopped the last slide, if nothing else did and it can be pushed. */
  #inWay: Actor | undefined;

  constructor(stage: WorldState, mover: ActorMover) {
    this.#stage = stage;
    this.#mover = mover;
    this.#move = stage.move;
    this.#found = stage.found as FoundItems<Actor>;
  }

  /** Whether the move might concern another actor. */
  hasNeighbours(actor: Actor): boolean {
    const found = this.#found, { area, count } = found, move = this.#move;
    const margin = 4 * flushAt(actor), climb = Math.abs(move.x) * move.maxSlope + margin;
    area.left = actor.x + Math.min(move.x, 0) - margin;
    area.right = actor.x + actor.width + Math.max(move.x, 0) + margin;
    area.top = actor.y + Math.min(move.y, 0) - climb;
    area.bottom = actor.y + actor.height + climb;
    this.#search(actor);
    const hasAny = found.count > count;
    found.count = count;
    return hasAny;
  }

  /** Moves an actor horizontally and then vertically. Returns the bits of the faces that stopped it. */
  move(actor: Actor, effort: Effort): number {
    const move = this.#move, { x, y } = move;
    const stoppedX = this.#across(actor, effort, move.sticks) ? 0 : 1 << (x > 0 ? LEFT : RIGHT);
    move.y = y;
    return stoppedX | (this.#upOrDown(actor, effort) ? 0 : 1 << (y > 0 ? TOP : BOTTOM));
  }

  /** Moves an actor by `move.x`, pushing what it meets. Returns whether it went all the way. */
  #across(actor: Actor, effort: Effort, sticks: boolean): boolean {
    const move = this.#move, goal = actor.x + move.x, flush = flushAt(actor);
    if (move.x === 0) return true;
    if (!this.#enter(actor)) return false;
    for (let pushes = MAX_PUSHES; !this.#slide(actor, effort, sticks) && pushes > 0; pushes--) {
      const other = this.#inWay;
      if (!other || Math.abs(goal - actor.x) <= flush) break;
      move.x = goal - actor.x;
      move.y = 0;
      const { x } = this.#rehearse(actor, false);
      move.x = x - actor.x;
      const follows = other.body.stickToSlopes && other.velocity.y >= 0;
      // If that one is stopped, a last slide closes the gap.
      if (move.x === 0 || !this.#across(other, effort, follows)) pushes = 1;
      move.x = goal - actor.x;
    }
    this.#leave(actor);
    return Math.abs(goal - actor.x) <= flush;
  }

  /** Moves an actor by `move.x` until it meets something, and brings its riders along. */
  #slide(actor: Actor, effort: Effort, sticks: boolean): boolean {
    const move = this.#move, found = this.#found, start = found.count;
    const distance = move.x, fromX = actor.x, side = distance > 0 ? LEFT : RIGHT;
    this.#findRiders(actor, true);
    found.sort(start, distance > 0 ? rightFirst : leftFirst);
    move.x = distance;
    let isClear = this.#stepAcross(actor, sticks);
    if (!isClear && found.count > start) {
      // It may be a slope that its riders keep it from climbing.
      move.x = fromX + distance - actor.x;
      this.#raiseRiders(actor, start);
      move.x = fromX + distance - actor.x;
      isClear = this.#stepAcross(actor, sticks);
    }
    const inWay = isClear || effort === CARRY ? undefined : this.#findPushable(actor, side, effort);
    for (let i = start; i < found.count; i++) {
      const rider = found.items[i];
      move.y = actor.y - rider.y - rider.height;
      if (move.y < -flushAt(actor)) this.#upOrDown(rider, CARRY);
      move.x = actor.x - fromX;
      if (move.x !== 0) rider.carrier = actor;
      this.#across(rider, CARRY, false);
    }
    for (let i = start; i < found.count; i++) this.#lower(found.items[i], actor);
    found.count = start;
    this.#inWay = inWay;
    return isClear;
  }

  #stepAcross(actor: Actor, sticks: boolean): boolean {
    this.#move.y = 0;
    this.#move.sticks = sticks;
    this.#mover.step(actor);
    return this.#move.stopped === 0;
  }

  /** Lifts the riders from `start` clear of the highest point on a way of `move.x`. */
  #raiseRiders(actor: Actor, start: number): void {
    const move = this.#move, found = this.#found, trail = move.trail = this.#trail;
    move.trailLength = 0;
    move.y = 0;
    this.#rehearse(actor, false);
    move.trail = undefined;
    let top = actor.y;
    for (let i = 1; i < move.trailLength; i += 2) top = Math.min(top, trail[i]);
    for (let i = start; i < found.count && top < actor.y; i++) {
      move.y = top - found.items[i].y - found.items[i].height;
      this.#upOrDown(found.items[i], CARRY);
    }
  }

  /** The lowest of the actors that stopped the last step, if they can all be pushed. */
  #findPushable(actor: Actor, side: number, effort: Effort): Actor | undefined {
    const { items, count } = this.#mover.touched.list;
    let lowest: Actor | undefined, isOnSlope = false;
    for (let i = 0; i < count; i++) {
      const other = itemOf(items[i]) as Actor | undefined;
      if (items[i].side !== side) continue;
      isOnSlope ||= items[i].shape.isSloped;
      if (other?.role !== "actor") continue;
      if (!other.pushable && effort !== FORCE) return;
      if (!lowest || lowestFirst(other, lowest) < 0) lowest = other;
    }
    return lowest ?? (isOnSlope ? this.#findOverhead(actor, side, effort) : undefined);
  }

  /** A crate further up a slope may be over its pusher's head, and wedge it against the slope. */
  #findOverhead(actor: Actor, side: number, effort: Effort): Actor | undefined {
    const found = this.#found, { area } = found, start = found.count, flush = 2 * flushAt(actor);
    area.left = actor.x - (side === RIGHT ? flush : -flush);
    area.right = actor.x + actor.width + (side === LEFT ? flush : -flush);
    area.top = actor.y - flush;
    area.bottom = actor.y + flush;
    this.#search(actor);
    found.sort(start, side === LEFT ? rightFirst : leftFirst);
    let overhead: Actor | undefined;
    for (let i = start; i < found.count && !overhead; i++) {
      const other = found.items[i];
      const isAbove = other.y + other.height <= actor.y + flush;
      const isMovable = other.pushable || effort === FORCE;
      if (isAbove && isMovable && obstacleKind(actor, other) === SOLID) overhead = other;
    }
    found.count = start;
    return overhead;
  }

  /** Moves an actor by `move.y`, with its load. Returns whether it went all the way. */
  #upOrDown(actor: Actor, effort: Effort): boolean {
    const move = this.#move, found = this.#found, start = found.count, distance = move.y;
    if (distance === 0) return true;
    if (!this.#enter(actor)) return false;
    if (distance < 0 || effort === FORCE) this.#clearWay(actor, effort);
    if (distance > 0) {
      found.count = start;
      this.#findRiders(actor, false);
    }
    const goal = actor.y + distance;
    move.x = 0;
    move.y = distance;
    this.#mover.step(actor);
    const isClear = move.stopped === 0 || Math.abs(goal - actor.y) <= flushAt(actor);
    for (let i = start; i < found.count; i++) {
      const other = found.items[i], fromY = other.y;
      if (distance > 0) this.#lower(other, actor);
      else if (!isClear && other.pushedY < 0) {
        // It was lifted for a longer move than could be made.
        move.y = Math.max(0, Math.min(actor.y - fromY - other.height, -other.pushedY));
        this.#upOrDown(other, CARRY);
        other.pushedY = Math.min(0, other.pushedY + other.y - fromY);
      }
    }
    found.count = start;
    this.#leave(actor);
    return isClear;
  }

  /** Moves those in the way of `move.y` out of it, nearest first, and leaves them in `found`. */
  #clearWay(actor: Actor, effort: Effort): void {
    const move = this.#move, found = this.#found, { area } = found, start = found.count;
    const distance = move.y, isUp = distance < 0, flush = 2 * flushAt(actor);
    const edge = isUp ? actor.y : actor.y + actor.height;
    area.left = actor.x + flush;
    area.right = actor.x + actor.width - flush;
    area.top = edge + Math.min(distance, 0) - flush;
    area.bottom = edge + Math.max(distance, 0) + flush;
    this.#search(actor);
    if (found.count === start) return;
    found.sort(start, isUp ? lowestFirst : highestFirst);
    move.x = 0;
    const end = this.#rehearse(actor, false);
    let goal = isUp ? end.y : end.y + actor.height;
    for (let i = start; i < found.count; i++) {
      const other = found.items[i], fromY = other.y, size = isUp ? other.height : 0;
      const isSolid = obstacleKind(actor, other) === SOLID;
      const isAhead = isUp ? fromY + size <= edge + flush : fromY >= edge - flush;
      const isInWay = (goal - fromY - size) * distance > 0;
      if (!isAhead || !isInWay || !(isSolid || isUp && holds(actor, other))) continue;
      if (effort === FORCE || this.#canLift(actor, other)) {
        move.y = goal - fromY - size;
        const hasGone = this.#upOrDown(other, effort);
        if (isUp) other.pushedY += other.y - fromY;
        if (hasGone) continue;
      }
      if (isSolid) goal = other.y + size;
    }
  }

  /**
   * Whether an actor that rises takes one above it along. A jumper lifts only those solid ones that
   * rest on it alone, and bumps its head on the others.
   */
  #canLift(actor: Actor, other: Actor): boolean {
    if (other.blocking !== SOLID || !other.hasWeight) return other.isPortable;
    if (this.#depth > 1 || !actor.hasWeight) return true;
    if (actor.y - other.y - other.height > 2 * flushAt(actor)) return false;
    const { obstacles } = this.#stage;
    obstacles.hidden = actor;
    const isHeld = this.#isHeld(other, true);
    obstacles.hidden = undefined;
    return !isHeld;
  }

  /** Brings a rider down onto what it stood on, if it is still over it. */
  #lower(rider: Actor, floor: Actor): void {
    const gap = this.#move.y = floor.y - rider.y - rider.height;
    if (gap > 0 && rider.x < floor.x + floor.width && rider.x + rider.width > floor.x) {
      this.#upOrDown(rider, CARRY);
    }
  }

  /** Appends to `found` those that stand on an actor and follow it, sideways or down. */
  #findRiders(actor: Actor, isSideways: boolean): void {
    const found = this.#found, { area, items } = found, start = found.count;
    const flush = 2 * flushAt(actor);
    area.left = actor.x + flush;
    area.right = actor.x + actor.width - flush;
    area.top = actor.y - flush;
    area.bottom = actor.y + flush;
    this.#search(actor);
    let count = start;
    for (let i = start; i < found.count; i++) {
      const other = items[i];
      if (other.y + other.height > actor.y + flush || other.velocity.y < 0) continue;
      if (!other.isPortable || !holds(actor, other)) continue;
      if (isSideways && ((other.carrier ?? actor) !== actor || this.#isHeld(other, false))) {
        continue;
      }
      items[count++] = other;
    }
    found.count = count;
    found.sort(start);
  }

  /** Appends to `found` the actors in its area that this one stops or is stopped by. */
  #search(actor: Actor): void {
    const stage = this.#stage, found = this.#found, { items } = found, start = found.count;
    if (actor.blocking) stage.searchActors();
    else stage.blockerGrid.search(found);
    let count = start;
    for (let i = start; i < found.count; i++) {
      const other = items[i];
      if (other.isMoving || !(obstacleKind(actor, other) | obstacleKind(other, actor))) continue;
      items[count++] = other;
    }
    found.count = count;
  }

  /** Whether something is under an actor's feet. */
  #isHeld(actor: Actor, countsActors: boolean): boolean {
    this.#move.x = this.#move.y = 0;
    this.#rehearse(actor, countsActors);
    return (this.#move.touching & 1 << TOP) > 0;
  }

  /** The place at which the move would end. */
  #rehearse(actor: Actor, seesActors: boolean): TrialBox {
    const box = this.#mover.trial.copy(actor), { obstacles } = this.#stage;
    obstacles.seesActors = seesActors;
    this.#mover.rehearse(actor, box, actor.body.ignoreOneWay);
    obstacles.seesActors = true;
    return box;
  }

  /** Adds an actor to the chain of those that are moving. False if it cannot be moved now. */
  #enter(actor: Actor): boolean {
    if (actor.isMoving || this.#depth > MAX_CHAIN) return false;
    this.#depth++;
    return actor.isMoving = true;
  }

  #leave(actor: Actor): void {
    this.#depth--;
    actor.isMoving = false;
  }
}

/** Whether `rider` can stand on `floor`. */
function holds(floor: Actor, rider: Actor): boolean {
  const kind = obstacleKind(rider, floor);
  return kind === SOLID || kind !== 0 && !rider.body.ignoreOneWay;
}
