import { MIN_BODY_SIZE } from "../../core/tolerances.ts";
import type { Actor } from "../world/actor.ts";
import type { Feel } from "./options.ts";
import { flushAt } from "../rect.ts";
import { LADDER, SOLID } from "../kinds.ts";
import { BOTTOM, LEFT, RIGHT, TOP } from "../move/move.ts";
import { Edges, type PlacedShape, PlacedShapes } from "../geometry/shape.ts";
import { CARRY } from "../world/moving/stacks.ts";
import type { TrialBox } from "../world/moving/trial_box.ts";

/** How far a way must be clear to count as open, in pixels. */
const OPENING = 0.01;

/** Most steps that are climbed in one tick. */
const MAX_STEPS = 64;

/** What a controller asks about the place where its actor is: corners, ladders, floors. */
export class Surroundings {
  readonly #actor: Actor;
  /** The last move: where it began, and the velocity before anything stopped it. */
  #fromX = 0;
  #fromY = 0;
  speedX = 0;
  speedY = 0;
  /** The part of the next move that a solid has already made for it, by carrying it sideways. */
  carried = 0;

  constructor(actor: Actor) {
    this.#actor = actor;
  }

  /** Makes the actor's move for this tick, and remembers it. */
  advance(): void {
    const actor = this.#actor, { stage } = actor;
    this.#fromX = actor.x;
    this.#fromY = actor.y;
    this.speedX = actor.velocity.x;
    this.speedY = actor.velocity.y;
    stage.move.x = this.speedX - this.carried;
    stage.move.y = this.speedY;
    this.carried = 0;
    stage.mover.resolve(actor);
  }

  /**
   * Corner correction. If the last move was stopped, going up or sideways, by no more than a corner,
   * shifts the actor past the corner and finishes the move.
   */
  roundCorner(isUpward: boolean, { cornerCorrection }: Feel): void {
    const actor = this.#actor, { stage, velocity } = actor, { move } = stage;
    const speed = isUpward ? this.speedY : this.speedX, drift = isUpward ? velocity.x : velocity.y;
    const side = isUpward ? BOTTOM : speed > 0 ? LEFT : RIGHT, { items, count } = actor.contacts;
    let back = 0, forth = 0;
    for (let i = 0; i < count; i++) {
      if (items[i].side !== side) continue;
      const { shape, x, y } = items[i];
      const start = isUpward ? x + shape.left - actor.x : y + shape.top - actor.y;
      const end = isUpward ? x + shape.right - actor.x : y + shape.bottom - actor.y;
      back = Math.min(back, start - (isUpward ? actor.width : actor.height));
      forth = Math.max(forth, end);
    }
    const shift = -back <= forth ? back : forth, sign = Math.sign(speed);
    if (shift === 0 || Math.abs(shift) > cornerCorrection || shift * drift < 0) return;
    const box = this.#copy(), { ignoreOneWay } = actor.body;
    move.x = isUpward ? shift : 0;
    move.y = isUpward ? 0 : shift;
    if (!stage.mover.rehearse(actor, box, ignoreOneWay)) return;
    move.x = isUpward ? 0 : sign * OPENING;
    move.y = isUpward ? sign * OPENING : 0;
    if (!stage.mover.rehearse(actor, box, ignoreOneWay)) return;

    const gone = isUpward ? actor.y - this.#fromY : actor.x - this.#fromX;
    const rest = sign * Math.max(0, (speed - gone) * sign);
    move.x = isUpward ? shift : 0;
    move.y = isUpward ? 0 : shift;
    stage.mover.shove(actor, CARRY);
    if (isUpward) velocity.y = speed;
    else velocity.x = speed;
    move.x = isUpward ? 0 : rest;
    move.y = isUpward ? rest : 0;
    stage.mover.resolve(actor);
  }

  /** Finishes a walk that a low step has stopped, and follows one down if `mayDescend`. */
  takeSteps({ stepHeight, stickToSlopes }: Feel, mayDescend: boolean): void {
    const actor = this.#actor, { stage, body } = actor, { move, mover } = stage;
    const speed = this.speedX, sign = Math.sign(speed), side = speed > 0 ? LEFT : RIGHT;
    const reach = stepHeight + flushAt(actor);
    for (let i = 0; i < MAX_STEPS && body.velocity.x !== speed && actor.sides & 1 << side; i++) {
      const rise = this.#measureStep(side), box = this.#copy();
      if (!(rise > 0 && rise <= reach)) break;
      move.x = 0;
      move.y = -rise;
      mover.rehearse(actor, box, false);
      move.x = sign * OPENING;
      move.y = 0;
      if (!mover.rehearse(actor, box, false) || !(move.touching & 1 << TOP)) break;
      move.x = 0;
      move.y = -rise;
      mover.shove(actor, CARRY);
      body.velocity.x = speed;
      move.x = sign * Math.max(OPENING, (speed - (actor.x - this.#fromX)) * sign);
      move.y = 0;
      mover.resolve(actor);
    }
    if (body.onGround || !mayDescend || !stickToSlopes) return;
    const box = this.#copy();
    move.x = 0;
    move.y = reach;
    mover.rehearse(actor, box, false);
    if (move.touching & 1 << TOP) mover.resolve(actor);
  }

  /** How far above the actor's feet the wall that it touches on one face ends. */
  #measureStep(side: number): number {
    const actor = this.#actor, { items, count } = actor.contacts, feet = actor.y + actor.height;
    let top = feet;
    for (let i = 0; i < count; i++) {
      const { shape, y } = items[i];
      if (items[i].side !== side) continue;
      top = Math.min(top, y + (side === LEFT ? shape.topLeft : shape.topRight));
    }
    return feet - top;
  }

  /** Whether nothing solid is under the actor's feet. */
  canDrop(): boolean {
    const actor = this.#actor, { stage } = actor;
    stage.move.x = 0;
    stage.move.y = OPENING;
    return stage.mover.rehearse(actor, this.#copy(), true);
  }

  /** A ladder behind the middle of the actor. */
  findLadder(): PlacedShape | undefined {
    return this.#actor.stage.obstacles.find(this.#spine(), LADDER);
  }

  /** A ladder at the place to which a step down would take the actor's feet. */
  findLadderBelow({ climbSpeed }: Feel): PlacedShape | undefined {
    const box = this.#spine();
    box.y += box.height + climbSpeed;
    box.height = MIN_BODY_SIZE;
    return this.#actor.stage.obstacles.find(box, LADDER);
  }

  /** Sets the sideways speed that brings the actor within a ladder's width, and to its opening. */
  lineUp({ shape, x }: PlacedShape, { climbSpeed }: Feel): void {
    const actor = this.#actor;
    const toLeft = x + shape.left - actor.x, toRight = x + shape.right - actor.width - actor.x;
    let gap = toLeft > toRight ? (toLeft + toRight) / 2 : Math.min(Math.max(0, toLeft), toRight);
    const box = this.#copy();
    box.x += gap;
    box.y += actor.velocity.y;
    if (actor.stage.obstacles.find(box, SOLID, actor)) gap = this.#findOpening() ?? gap;
    actor.velocity.x = Math.min(Math.max(gap, -climbSpeed), climbSpeed);
  }

  /** The shortest shift that keeps the actor on a ladder and clears what covers a part of it. */
  #findOpening(): number | undefined {
    const actor = this.#actor, { obstacles } = actor.stage, { x, y, width, height } = actor;
    const area = new Edges(), near = new PlacedShapes(), step = actor.velocity.y;
    area.right = (area.left = x - width) + 3 * width;
    area.bottom = (area.top = y + step) + height;
    obstacles.gather(area, SOLID, near);
    return near.items
      .flatMap(({ shape, x: left }) => [left + shape.right - x, left + shape.left - width - x])
      .sort((a, b) => Math.abs(a) - Math.abs(b))
      .find((shift) => {
        const spine = this.#spine();
        spine.x += shift;
        spine.y += step;
        if (!obstacles.find(spine, LADDER)) return false;
        const box = this.#copy();
        box.x += shift;
        box.y += step;
        return !obstacles.find(box, SOLID, actor);
      });
  }

  /** Stands an actor that has just climbed past the top of a ladder on that top. */
  stepOff({ climbSpeed }: Feel): void {
    const actor = this.#actor, { stage } = actor;
    stage.move.x = 0;
    stage.move.y = climbSpeed + OPENING;
    if (stage.mover.rehearse(actor, this.#copy(), false)) return;
    actor.velocity.y = 0;
    stage.mover.resolve(actor);
  }

  #copy(): TrialBox {
    return this.#actor.stage.mover.trial.copy(this.#actor);
  }

  /** The upright line through the middle of the actor. */
  #spine(): TrialBox {
    const box = this.#copy();
    box.x += (box.width - MIN_BODY_SIZE) / 2;
    box.width = MIN_BODY_SIZE;
    return box;
  }
}
