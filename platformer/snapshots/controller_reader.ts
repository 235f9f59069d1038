// The part of a stored tree that is about one controller.

import { refuseDamaged } from "../../core/stored/mod.ts";
import { MIN_BODY_SIZE } from "../../core/tolerances.ts";
import { PlatformerController } from "../character/controller.ts";
import { BUTTONS } from "../character/input.ts";
import { setMoves } from "../character/move_list.ts";
import { MoveSlot } from "../character/moves.ts";
import { changeFeel, DEFAULT_FEEL, Tuning } from "../character/options.ts";
import type { MovementRules } from "../character/rules.ts";
import type { Actor } from "../world/actor.ts";
import type { ControllerTree, Convert, makeChecks } from "./format.ts";

/** The bits of some names. */
export function bitsOf<Name>(chosen: readonly Name[], names: readonly Name[]): number {
  return chosen.reduce((bits, name) => bits | 1 << names.indexOf(name), 0);
}

/**
 * Checks a stored controller, and returns a function that gives it to `actor`. That keeps `known`,
 * the same controller in the live world, if there is one.
 */
export function readController(
  action: string,
  owner: string,
  stored: ControllerTree,
  convert: Convert,
  checks: ReturnType<typeof makeChecks>,
): (actor: Actor, known: MovementRules | undefined) => void {
  const orDamaged = <T>(part: string, read: () => T): T => {
    try {
      return read();
    } catch {
      return refuseDamaged(action, `${owner} has ${part} that no controller could have`);
    }
  };
  const tuning = orDamaged(
    "options",
    () => new Tuning(changeFeel(action, DEFAULT_FEEL, stored.options)),
  );
  const states = new Map(stored.moves.map(({ name, state }) => {
    const value = convert(state, `the move ${JSON.stringify(name)} of ${owner}`, "state");
    const isLedge = name === "ledgeGrab";
    return [name, isLedge ? orDamaged("a ledge grab", () => checks.ledgeState(value)) : value];
  }));
  const { standingHeight } = stored.rules;
  if (standingHeight > 0 && standingHeight < MIN_BODY_SIZE) {
    refuseDamaged(action, `${owner} would stand ${standingHeight} px tall`);
  }

  return (actor, known) => {
    actor.driver = known;
    if (!known) new PlatformerController(actor);
    const rules = actor.driver as MovementRules, { buttons } = rules, { input } = stored;
    Object.assign(rules, stored.rules, { id: stored.id });
    buttons.held = bitsOf(input.held, BUTTONS);
    buttons.pressed = bitsOf(input.pressed, BUTTONS);
    buttons.leaning = bitsOf(input.leaning, BUTTONS);
    buttons.stickX = input.stick.x;
    buttons.stickY = input.stick.y;
    rules.tune(tuning);
    // A move that the set-up has gained since the bytes were written starts afresh.
    const present = new Map(rules.moves.map((slot) => [slot.name, slot]));
    setMoves(rules, [
      ...[...states.keys()].map((name) => present.get(name) ?? new MoveSlot(rules, name)),
      ...rules.moves.filter(({ name, isSetUp }) => isSetUp && !states.has(name)),
    ]);
    for (const slot of rules.moves) {
      slot.state = states.has(slot.name) ? states.get(slot.name) : slot.firstState();
    }
    rules.move = rules.moves.find(({ name }) => name === stored.move);
  };
}
