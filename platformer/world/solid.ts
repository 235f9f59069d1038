import { checkFinite, checkPoint2 } from "../../core/check.ts";
import { FAR_FLUSH, FLUSH } from "../../core/tolerances.ts";
import type { Actor } from "./actor.ts";
import { post } from "./sensing/actor_events.ts";
import { Item } from "./item.ts";
import { boxesOverlap, type Point, type Rect } from "../rect.ts";
import { HAZARD, LADDER, SOLID } from "../kinds.ts";
import { CARRY, FORCE, leftFirst, rightFirst } from "./moving/stacks.ts";
import type { Leg, WorldState } from "./state.ts";
import type { TileKind, TileOptions } from "../tile.ts";
import type { MovingSolid } from "./types.ts";

/** A moving solid. Like an actor it goes horizontally and then vertically, at any speed. */
export class KinematicSolid extends Item implements MovingSolid {
  readonly kind: TileKind;
  readonly velocity: Point = { x: 0, y: 0 };
  /** How far it has moved since `velocity` was set. */
  movedX = NaN;
  movedY = NaN;
  readonly #leg: Leg;

  constructor(stage: WorldState, box: Rect, options: TileOptions) {
    super("add a solid", "solid", stage, box, options);
    this.#leg = stage.leg;
    this.movedX = this.movedY = 0;
    this.kind = options.kind ?? "solid";
  }

  moveBy(x: number, y: number): void {
    this.#leg.goalX = this.x + (Number.isFinite(x) ? x : checkFinite("move a solid", "x", x));
    this.#leg.goalY = this.y + (Number.isFinite(y) ? y : checkFinite("move a solid", "y", y));
    this.#move();
  }

  moveTo(x: number, y: number): void {
    this.#leg.goalX = Number.isFinite(x) ? x : checkFinite("move a solid", "x", x);
    this.#leg.goalY = Number.isFinite(y) ? y : checkFinite("move a solid", "y", y);
    this.#move();
  }

  teleport(position: Point): void {
    this.#leg.toX = checkPoint2("teleport", "position", position).x;
    this.#leg.toY = position.y;
    this.#place();
    this.arrive();
    this.makeRoom();
    this.stage.queue.flush();
  }

  /** Clears the actors out of the place where it has just appeared. */
  makeRoom(): void {
    const { stage } = this, { found, obstacles } = stage, { area } = found, start = found.count;
    if (this.label.kind !== SOLID || this.isRemoved) return;
    area.right = (area.left = this.x) + this.width;
    area.bottom = (area.top = this.y) + this.height;
    stage.searchActors();
    found.sort(start);
    obstacles.moving = this;
    for (let i = start; i < found.count; i++) {
      const actor = found.items[i] as Actor;
      if (boxesOverlap(actor, this) && !actor.crushers.includes(this)) this.#expel(actor);
    }
    obstacles.moving = undefined;
    found.count = start;
  }

  /** Moves an actor out by the shortest way that the level leaves open. */
  #expel(actor: Actor): void {
    const { stage } = this, { x, y, width, height } = actor;
    const ways = [
      { x: 0, y: this.y - height - y },
      { x: this.x - width - x, y: 0 },
      { x: this.x + this.width - x, y: 0 },
      { x: 0, y: this.y + this.height - y },
    ].sort((a, b) => Math.abs(a.x + a.y) - Math.abs(b.x + b.y));
    // First by a way that no other actor is in, and then by shoving them.
    for (const seesActors of [true, false]) {
      for (const way of ways) {
        const box = stage.mover.trial.copy(actor);
        Object.assign(stage.move, way);
        stage.obstacles.seesActors = seesActors;
        stage.mover.rehearse(actor, box, actor.body.ignoreOneWay);
        stage.obstacles.seesActors = true;
        if (boxesOverlap(box, this)) continue;
        stage.mover.shove(actor, FORCE);
        if (boxesOverlap(actor, this)) this.#crush(actor);
        return;
      }
    }
    this.#crush(actor);
  }

  /** From now on it passes through `actor`, which is never forced into the level. */
  #crush(actor: Actor): void {
    actor.crushers = [...actor.crushers, this];
    this.stage.sleep.wake(actor);
    post("crush", actor, this.toPiece());
  }

  /** Sets `velocity` from the moves made since the last call. */
  measureVelocity(): void {
    this.velocity.x = this.motionX = this.movedX;
    this.velocity.y = this.motionY = this.movedY;
    this.movedX = this.movedY = 0;
  }

  #move(): void {
    const x = this.#leg.goalX, y = this.#leg.goalY;
    if (!Number.isFinite(x + y)) checkPoint2("move a solid", "the end of the move", { x, y });
    this.movedX += x - this.x;
    this.movedY += y - this.y;
    if (!this.stage.queue.isBusy) {
      // A move between two updates belongs to no tick, so it is drawn at once.
      this.fromX += x - this.x;
      this.fromY += y - this.y;
    }
    this.#leg.toX = x;
    this.#leg.toY = this.y;
    if (x !== this.x) this.#sweep();
    this.#leg.toY = y;
    if (y !== this.y) this.#sweep();
    this.stage.queue.flush();
  }

  /** Makes one leg of a move, and with it moves the actors that it concerns. */
  #sweep(): void {
    const { stage, x, y } = this, { found } = stage, { area } = found, start = found.count;
    const flush = this.#leg.flush = 2 *
      Math.max(FLUSH, FAR_FLUSH * (Math.abs(x) + Math.abs(y) + this.width + this.height));
    area.left = Math.min(x, this.#leg.toX) - flush;
    area.right = Math.max(x, this.#leg.toX) + this.width + flush;
    area.top = Math.min(y, this.#leg.toY) - flush;
    area.bottom = Math.max(y, this.#leg.toY) + this.height - flush;
    if (!this.isRemoved) stage.searchActors();
    if (found.count === start) this.#place();
    else this.#moveActors(start);
  }

  /** Makes a leg that meets the actors found from `start`. */
  #moveActors(start: number): void {
    const { stage } = this, { found, obstacles } = stage, { top, bottom } = found.area;
    const left = Math.min(this.x, this.#leg.toX) + this.#leg.flush;
    const right = Math.max(this.x, this.#leg.toX) + this.width - this.#leg.flush;
    const hasStacks = stage.blockerGrid.count > 0;
    found.sort(start, !hasStacks ? undefined : this.#leg.toX > this.x ? rightFirst : leftFirst);
    obstacles.moving = this;
    for (let i = start; i < found.count; i++) {
      const actor = found.items[i] as Actor;
      if (actor.y >= bottom || actor.y + actor.height < top) continue;
      if (actor.crushers.includes(this)) continue;
      if (actor.x < right && actor.x + actor.width > left) this.#meet(actor);
      else if (this.#isLeaving(actor)) actor.driver?.followWall(this.#leg.toX - this.x);
    }
    obstacles.moving = undefined;
    found.count = start;
    this.#place();
    // Those that it moved may have carried others into its new place.
    if (hasStacks) this.makeRoom();
  }

  /** Whether the leg takes it away from an actor that is beside it, and has it for a wall. */
  #isLeaving(actor: Actor): boolean {
    return this.label.kind === SOLID && (this.#leg.toX - this.x) * (this.x - actor.x) > 0 &&
      actor.y + actor.height > this.y + this.#leg.flush;
  }

  /** Deals with an actor that is in the way of the leg, or on top of it. */
  #meet(actor: Actor): void {
    const { stage, x, y } = this, { kind } = this.label, { move } = stage, flush = this.#leg.flush;
    const stepX = this.#leg.toX - x, stepY = this.#leg.toY - y, feet = actor.y + actor.height;
    const isInWay = feet > Math.min(y, this.#leg.toY) + flush;
    if (kind === HAZARD) {
      if (isInWay) stage.sensor.touch(actor, this.toPiece());
      return;
    }
    const isAbove = feet <= y + flush, holds = kind === SOLID || !actor.body.ignoreOneWay;
    const isAbreast = actor.x < x + this.width - flush && actor.x + actor.width > x + flush;
    const isWithin = isAbreast && !isAbove && actor.y < y + this.height - flush;
    const isCarried = isWithin
      ? kind === LADDER && actor.driver?.isClimbing
      : !isInWay && isAbreast && holds && feet >= y - flush && actor.velocity.y >= 0;
    if (isCarried) {
      if (stepX !== 0 && (actor.carrier ??= this) !== this) return;
      // A wall that travels with this floor may have moved it that way already.
      const pushed = stepX * actor.pushedX > 0 ? actor.pushedX : 0;
      move.x = Math.abs(pushed) < Math.abs(stepX) ? stepX - pushed : 0;
      move.y = isWithin || stepY === 0 ? stepY : this.#leg.toY - feet;
      stage.mover.shove(actor, CARRY);
    } else if (isInWay && !isWithin && (kind === SOLID || isAbove && holds)) {
      this.#push(actor);
    }
  }

  #push(actor: Actor): void {
    const { stage } = this, { move } = stage, toX = this.#leg.toX, toY = this.#leg.toY;
    const x = toX > this.x ? toX + this.width : toX < this.x ? toX - actor.width : actor.x;
    const y = toY > this.y ? toY + this.height : toY < this.y ? toY - actor.height : actor.y;
    move.x = x - actor.x;
    move.y = y - actor.y;
    const fromX = actor.x, fromY = actor.y;
    stage.mover.shove(actor, FORCE);
    if (toX !== this.x) actor.pushedX += actor.x - fromX;
    else actor.pushedY += actor.y - fromY;
    // A slope may have taken it out of the way instead, and a one-way solid lets it slip through.
    const flush = this.#leg.flush;
    if (
      this.label.kind === SOLID && actor.x < Math.max(this.x, toX) + this.width - flush &&
      actor.x + actor.width > Math.min(this.x, toX) + flush &&
      actor.y < Math.max(this.y, toY) + this.height - flush &&
      actor.y + actor.height > Math.min(this.y, toY) + flush
    ) this.#crush(actor);
  }

  #place(): void {
    this.x = this.#leg.toX;
    this.y = this.#leg.toY;
    this.stage.reindex(this, this.stage.solidGrid);
  }
}
