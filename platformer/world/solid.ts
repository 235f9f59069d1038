import { checkFinite, checkPoint2 } from "../../core/check.ts";
import type { Actor } from "./actor.ts";
import { Item } from "./item.ts";
import { boxesOverlap, flushAt, type Point, type Rect } from "../rect.ts";
import { HAZARD, LADDER, SOLID } from "../kinds.ts";
import { PlacedShape, type Shape } from "../geometry/shape.ts";
import type { WorldState } from "./state.ts";
import type { TileKind, TileOptions } from "../tile.ts";
import type { MovingSolid } from "./types.ts";

/** A moving solid. Like an actor it goes horizontally and then vertically, at any speed. */
export class KinematicSolid extends Item implements MovingSolid {
  readonly kind: TileKind;
  readonly shape: Shape;
  readonly velocity: Point = { x: 0, y: 0 };
  /** How far it has moved since `velocity` was set. */
  readonly #moved: Point = { x: 0, y: 0 };
  /** Where the move under way ends, and where its present leg does. */
  readonly #goal: Point = { x: 0, y: 0 };
  #toX = 0;
  #toY = 0;
  #flush = 0;

  constructor(stage: WorldState, box: Rect, options: TileOptions) {
    super("add a solid", stage, box, options);
    this.kind = options.kind ?? "solid";
    this.shape = this.toShape();
  }

  moveBy(x: number, y: number): void {
    this.#goal.x = this.x + (Number.isFinite(x) ? x : checkFinite("move a solid", "x", x));
    this.#goal.y = this.y + (Number.isFinite(y) ? y : checkFinite("move a solid", "y", y));
    this.#move();
  }

  moveTo(x: number, y: number): void {
    this.#goal.x = Number.isFinite(x) ? x : checkFinite("move a solid", "x", x);
    this.#goal.y = Number.isFinite(y) ? y : checkFinite("move a solid", "y", y);
    this.#move();
  }

  teleport(position: Point): void {
    this.#toX = checkPoint2("teleport", "position", position).x;
    this.#toY = position.y;
    this.#place();
    this.arrive();
    this.makeRoom();
    this.stage.outbox.deliverIfIdle();
  }

  /** Clears the actors out of the place where it has just appeared. */
  makeRoom(): void {
    const { stage } = this, actors = stage.actors.items;
    if (this.shape.kind !== SOLID || this.isRemoved) return;
    stage.moving = this;
    for (let i = 0; i < actors.length; i++) {
      const actor = actors[i];
      if (boxesOverlap(actor, this) && !actor.crushers.includes(this)) this.#expel(actor);
    }
    stage.moving = undefined;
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
    for (const way of ways) {
      const box = { x, y, width, height };
      Object.assign(stage.move, way);
      stage.rehearse(actor, box, actor.body.ignoreOneWay);
      if (!boxesOverlap(box, this)) return stage.shove(actor);
    }
    this.#crush(actor);
  }

  /** From now on it passes through `actor`, which is never forced into the level. */
  #crush(actor: Actor): void {
    actor.crushers.push(this);
    this.stage.report("crush", { actor, solid: this }, this);
  }

  /** Sets `velocity` from the moves made since the last call. */
  measureVelocity(): void {
    this.velocity.x = this.#moved.x;
    this.velocity.y = this.#moved.y;
    this.#moved.x = this.#moved.y = 0;
  }

  #move(): void {
    const goal = checkPoint2("move a solid", "the end of the move", this.#goal);
    this.#moved.x += goal.x - this.x;
    this.#moved.y += goal.y - this.y;
    if (!this.stage.outbox.isBusy) {
      // A move between two updates belongs to no tick, so it is drawn at once.
      this.fromX += goal.x - this.x;
      this.fromY += goal.y - this.y;
    }
    this.#toX = goal.x;
    this.#toY = this.y;
    if (goal.x !== this.x) this.#sweep();
    this.#toY = goal.y;
    if (goal.y !== this.y) this.#sweep();
    this.stage.outbox.deliverIfIdle();
  }

  /** Makes one leg of a move, and with it moves the actors that it concerns. */
  #sweep(): void {
    const { stage, x, y } = this, actors = stage.actors.items;
    const flush = this.#flush = 2 * flushAt(this);
    const left = Math.min(x, this.#toX) + flush;
    const right = Math.max(x, this.#toX) + this.width - flush;
    const top = Math.min(y, this.#toY) - flush;
    const bottom = Math.max(y, this.#toY) + this.height - flush;
    stage.moving = this;
    for (let i = 0; i < actors.length && !this.isRemoved; i++) {
      const actor = actors[i];
      if (actor.x >= right || actor.x + actor.width <= left) continue;
      if (actor.y >= bottom || actor.y + actor.height < top) continue;
      if (!actor.crushers.includes(this)) this.#meet(actor);
    }
    stage.moving = undefined;
    this.#place();
  }

  /** Deals with an actor that is in the way of the leg, or on top of it. */
  #meet(actor: Actor): void {
    const { stage, x, y, shape } = this, { move } = stage, flush = this.#flush;
    const stepX = this.#toX - x, stepY = this.#toY - y, feet = actor.y + actor.height;
    const isInWay = feet > Math.min(y, this.#toY) + flush;
    if (shape.kind === HAZARD) {
      if (isInWay) stage.sensor.touch(actor, Object.assign(new PlacedShape(), { shape }));
      return;
    }
    const isAbove = feet <= y + flush, holds = shape.kind === SOLID || !actor.body.ignoreOneWay;
    const isAbreast = actor.x < x + this.width - flush && actor.x + actor.width > x + flush;
    const isWithin = isAbreast && !isAbove && actor.y < y + this.height - flush;
    const isCarried = isWithin
      ? shape.kind === LADDER && actor.driver?.isClimbing
      : !isInWay && isAbreast && holds && feet >= y - flush && actor.velocity.y >= 0;
    if (isCarried) {
      if (stepX !== 0 && (actor.carrier ??= this) !== this) return;
      move.x = stepX;
      move.y = isWithin || stepY === 0 ? stepY : this.#toY - feet;
      stage.shove(actor);
    } else if (isInWay && !isWithin && (shape.kind === SOLID || isAbove && holds)) {
      this.#push(actor);
    }
  }

  #push(actor: Actor): void {
    const { stage } = this, { move } = stage, toX = this.#toX, toY = this.#toY;
    const x = toX > this.x ? toX + this.width : toX < this.x ? toX - actor.width : actor.x;
    const y = toY > this.y ? toY + this.height : toY < this.y ? toY - actor.height : actor.y;
    move.x = x - actor.x;
    move.y = y - actor.y;
    stage.shove(actor);
    // A slope may have taken it out of the way instead, and a one-way solid lets it slip through.
    const flush = this.#flush;
    if (
      this.shape.kind === SOLID && actor.x < Math.max(this.x, toX) + this.width - flush &&
      actor.x + actor.width > Math.min(this.x, toX) + flush &&
      actor.y < Math.max(this.y, toY) + this.height - flush &&
      actor.y + actor.height > Math.min(this.y, toY) + flush
    ) this.#crush(actor);
  }

  #place(): void {
    const { shape } = this;
    this.x = shape.left = this.#toX;
    this.y =
      shape.top =
      shape.topLeft =
      shape.topRight =
        this.#toY;
    shape.right = this.x + this.width;
    shape.bottom = shape.bottomLeft = shape.bottomRight = this.y + this.height;
  }
}
