// Contact with things that move is judged against their motion, and not against the world.

import { BOTTOM, LEFT, type Move, RIGHT, TOP } from "../../move/move.ts";
import type { Actor } from "../actor.ts";
import { itemOf } from "../item.ts";

/**
 * Solids move before actors do. So one that pushed an actor up or down, the way that it was flying, has already
 * made that much of its move, and has caught it if that was all of it.
 */
export function deductPushes(actor: Actor, move: Move): void {
  const { pushedY } = actor;
  if (pushedY * move.y > 0) move.y = Math.abs(move.y) > Math.abs(pushedY) ? move.y - pushedY : 0;
  actor.pushedX = actor.pushedY = 0;
}

/**
 * As `Move.conclude`, as seen from the surfaces that the actor touches. One that it follows slows it
 * only to its own speed, and one that keeps up with it from behind is not being left.
 */
export function concludeOnSurfaces(actor: Actor, move: Move): number {
  const { body } = actor, { velocity } = body, { x, y } = velocity;
  if (x === 0 && y === 0 && !(move.touching & 1 << BOTTOM)) return move.conclude(velocity, body);
  const { items, count } = actor.contacts, blocked = move.stopped | move.touching;
  const floor = body.onGround && move.touching & 1 << TOP ? actor.findFloor() : null;
  const signX = x > 0 ? 1 : -1, aheadX = x > 0 ? LEFT : RIGHT;
  const signY = y > 0 ? 1 : -1, aheadY = y > 0 ? TOP : BOTTOM;
  // How fast the surfaces go the actor's way: the slowest ahead, or else the fastest behind.
  const sideX = blocked & 1 << aheadX ? aheadX : aheadX ^ 1;
  const sideY = blocked & 1 << aheadY ? aheadY : aheadY ^ 1;
  let paceX = NaN, paceY = NaN, press = 0;
  for (let i = 0; i < count; i++) {
    const { side } = items[i], item = itemOf(items[i]);
    if (side === sideX) {
      const pace = signX * ((item ? item.motionX : 0) - (floor ? floor.motionX : 0));
      if (!(side === aheadX ? paceX < pace : paceX > pace)) paceX = pace;
    } else if (side === sideY) {
      const pace = item ? signY * item.motionY : 0;
      if (!(side === aheadY ? paceY < pace : paceY > pace)) paceY = pace;
    }
    if (side === BOTTOM && item?.role === "solid") press = Math.max(press, item.motionY);
  }
  const frameX = paceX > 0 && blocked & 1 << sideX ? signX * Math.min(paceX, signX * x) : 0;
  const frameY = paceY > 0 && blocked & 1 << sideY ? signY * Math.min(paceY, signY * y) : 0;
  velocity.x -= frameX;
  velocity.y -= frameY;
  const sides = move.conclude(velocity, body);
  velocity.x = velocity.x === 0 ? frameX + 0 : x;
  velocity.y = velocity.y !== 0 ? y : body.onGround ? 0 : frameY + 0;
  // A ceiling that comes down on a falling actor sends it on at its own speed.
  if (press > velocity.y && press > 0 && body.onCeiling && !body.onGround && actor.hasWeight) {
    velocity.y = press;
  }
  return sides;
}
