// Which controllers are live in each world, and the character behind each one.

import { refuse } from "../core/check.ts";
import type { World } from "../grid/world.ts";
import type { Character } from "./step.ts";
import type { CharacterController } from "./character_controller.ts";

const characters = /* @__PURE__ */ new WeakMap<CharacterController, Character>();
const rosters = /* @__PURE__ */ new WeakMap<World, Set<CharacterController>>();

/** The character behind a controller. Refuses anything that is not one. */
export function characterOf(action: string, controller: CharacterController): Character {
  return characters.get(controller) ??
    refuse(action, "controller", "a CharacterController", controller, "controller");
}

/** The live controllers of a world, oldest first. */
export function rosterOf(world: World): Set<CharacterController> {
  if (!rosters.has(world)) rosters.set(world, new Set());
  return rosters.get(world)!;
}

/**
 * Makes a controller live. Without `character` it brings back a disposed one, as React needs when
 * it mounts a component twice.
 */
export function enlist(
  controller: CharacterController,
  character: Character = characters.get(controller)!,
): void {
  characters.set(controller, character);
  rosterOf(character.mover.near.world).add(controller);
  character.setPresent(true);
}

/** Takes a controller out of its world. Its listeners and its trip stay. */
export function retire(controller: CharacterController): void {
  const character = characters.get(controller)!;
  rosterOf(character.mover.near.world).delete(controller);
  character.setPresent(false);
}
