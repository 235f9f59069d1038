import { MIN_BODY_SIZE } from "../../core/tolerances.ts";
import type { Actor } from "../world/actor.ts";
import type { Feel } from "./options.ts";
import type { Rect } from "../rect.ts";
import { LADDER } from "../kinds.ts";
import { BOTTOM, LEFT, RIGHT } from "../move/move.ts";
import type { PlacedShape } from "../geometry/shape.ts";

/** How far a way must be clear to count as open, in pixels. */
const OPENING = 0.01;

/** What a controller asks about the place where its actor is: corners, ladders, floors. */
export class Surroundings {
  readonly #actor: Actor;
  readonly #box: Rect = { x: 0, y: 0, width: 0, height: 0 };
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
    stage.resolve(actor);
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
    if (!stage.rehearse(actor, box, ignoreOneWay)) return;
    move.x = isUpward ? 0 : sign * OPENING;
    move.y = isUpward ? sign * OPENING : 0;
    if (!stage.rehearse(actor, box, ignoreOneWay)) return;

    const gone = isUpward ? actor.y - this.#fromY : actor.x - this.#fromX;
    const rest = sign * Math.max(0, (speed - gone) * sign);
    move.x = isUpward ? shift : 0;
    move.y = isUpward ? 0 : shift;
    stage.shove(actor);
    if (isUpward) velocity.y = speed;
    else velocity.x = speed;
    move.x = isUpward ? 0 : rest;
    move.y = isUpward ? rest : 0;
    stage.resolve(actor);
  }

  /** Whether nothing solid is under the actor's feet. */
  canDrop(): boolean {
    const actor = this.#actor, { stage } = actor;
    stage.move.x = 0;
    stage.move.y = OPENING;
    return stage.rehearse(actor, this.#copy(), true);
  }

  /** A ladder behind the middle of the actor. */
  findLadder(): PlacedShape | undefined {
    return this.#actor.stage.find(this.#spine(), LADDER);
  }

  /** A ladder at the place to which a step down would take the actor's feet. */
  findLadderBelow({ climbSpeed }: Feel): PlacedShape | undefined {
    const box = this.#spine();
    box.y += box.height + climbSpeed;
    box.height = MIN_BODY_SIZE;
    return this.#actor.stage.find(box, LADDER);
  }

  /** Sets the sideways speed that brings the actor within a ladder's width, to fit through its hole. */
  lineUp({ shape, x }: PlacedShape, { climbSpeed }: Feel): void {
    const actor = this.#actor;
    const toLeft = x + shape.left - actor.x, toRight = x + shape.right - actor.width - actor.x;
    const gap = toLeft > toRight ? (toLeft + toRight) / 2 : Math.min(Math.max(0, toLeft), toRight);
    actor.velocity.x = Math.min(Math.max(gap, -climbSpeed), climbSpeed);
  }

  /** Stands an actor that has just climbed past the top of a ladder on that top. */
  stepOff({ climbSpeed }: Feel): void {
    const actor = this.#actor, { stage } = actor;
    stage.move.x = 0;
    stage.move.y = climbSpeed + OPENING;
    if (stage.rehearse(actor, this.#copy(), false)) return;
    actor.velocity.y = 0;
    stage.resolve(actor);
  }

  #copy(): Rect {
    const box = this.#box, actor = this.#actor;
    box.x = actor.x;
    box.y = actor.y;
    box.width = actor.width;
    box.height = actor.height;
    return box;
  }

  /** The upright line through the middle of the actor. */
  #spine(): Rect {
    const box = this.#copy();
    box.x += (box.width - MIN_BODY_SIZE) / 2;
    box.width = MIN_BODY_SIZE;
    return box;
  }
}
