// A controller's list of moves: the game's own, and then the built-in ones.

import { NONE } from "../world/item.ts";
import { LEDGE_GRAB } from "./ledge_grab.ts";
import { MoveSlot, type PlatformerMove } from "./moves.ts";
import type { MovementRules } from "./rules.ts";
import { SWIM } from "./swim.ts";

/** The names that `controller.move` has for the built-in moves. */
export const BUILT_IN_MOVES: readonly string[] = ["crouch", "ledgeGrab", "swim"];

/** Gives a controller these moves, with just those built-in ones that its options ask for. */
export function setMoves(rules: MovementRules, slots: readonly MoveSlot[]): void {
  const moves = slots.filter(({ name }) => !BUILT_IN_MOVES.includes(name));
  for (const name of ["swim", "ledgeGrab"] as const) {
    if (!rules.tuning.feel[name]) continue;
    const move = (name === "swim" ? SWIM : LEDGE_GRAB) as PlatformerMove<unknown>;
    moves.push(slots.find((slot) => slot.name === name) ?? new MoveSlot(rules, name, move));
  }
  rules.moves = moves.length > 0 ? moves : NONE;
  if (rules.move && !moves.includes(rules.move)) rules.move = undefined;
}

/** Ends the move under way, and any wait before the next ledge grab. */
export function endMoves(rules: MovementRules): void {
  const ledge = rules.moves.find(({ move }) => move === LEDGE_GRAB);
  if (ledge) ledge.state = ledge.firstState();
  rules.move = undefined;
}
