// The controller's rules for ladders.

import { itemOf } from "../world/item.ts";
import type { MovementRules } from "./rules.ts";

/** Takes hold of a ladder if up or down is held at one. */
export function takeLadder(rules: MovementRules): void {
  const { surroundings, buttons: { x, y } } = rules,
    { body } = rules.actor,
    { feel } = rules.tuning;
  if (feel.climbSpeed === 0) rules.isClimbing = false;
  if (rules.isClimbing || y === 0 || feel.climbSpeed === 0) return;
  if (rules.dashTicks > 0 || rules.lockTicks > 0) return;
  const goesDown = y > 0 && body.onGround;
  const ladder = goesDown ? surroundings.findLadderBelow(feel) : surroundings.findLadder();
  // Not while it rises past the ladder, or a jump off one with up held would end at once.
  if (!ladder || body.velocity.y < Math.min(0, itemOf(ladder)?.motionY ?? 0)) return;
  // A runner who does not yet fit the ladder's hole runs on.
  rules.isClimbing = !goesDown || x === 0 || surroundings.canDrop();
}

/** Sets the velocity of one who is on a ladder. */
export function climb({ actor: { body }, buttons, surroundings, tuning }: MovementRules): void {
  const { feel } = tuning, { x, y } = buttons;
  const below = y > 0 ? surroundings.findLadderBelow(feel) : undefined;
  const ladder = below ?? surroundings.findLadder();
  body.ignoreOneWay = below !== undefined;
  body.velocity.x = x * feel.climbSpeed;
  body.velocity.y = y * feel.climbSpeed;
  if (ladder && x === 0 && y !== 0) surroundings.lineUp(ladder, feel);
}
