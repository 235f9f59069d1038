// The `crouchHeight` option. It changes the actor's height, and leaves the velocity to the rules.

import { MIN_BODY_SIZE } from "../../core/tolerances.ts";
import type { MovementRules } from "./rules.ts";

/** Begins, keeps or ends a crouch. `hasMove` says that a move has set this tick's velocity. */
export function updateCrouch(rules: MovementRules, hasMove: boolean): void {
  const { actor } = rules, { crouchHeight } = rules.tuning.feel;
  const standing = rules.standingHeight || actor.height;
  const height = Math.max(crouchHeight, MIN_BODY_SIZE);
  const isWanted = rules.buttons.y > 0 && !hasMove && !rules.isClimbing && crouchHeight > 0 &&
    height < standing && (actor.body.onGround || rules.standingHeight > 0);
  if (!isWanted) standUp(rules);
  else if (height !== actor.height && actor.setHeight(height)) rules.standingHeight = standing;
}

/** Ends a crouch, if there is room. */
export function standUp(rules: MovementRules): void {
  const height = rules.standingHeight;
  if (height > 0 && rules.actor.setHeight(height)) rules.standingHeight = 0;
}
