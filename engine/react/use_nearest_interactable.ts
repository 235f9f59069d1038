import type { CharacterController } from "../../controller/character_controller.ts";
import { characterOf } from "../../controller/registry.ts";
import { refuse } from "../../core/check.ts";
import type { Obstacle } from "../../grid/types.ts";
import type { PhysicsEngine } from "../physics_engine.ts";
import { useCallback, useSyncExternalStore } from "./react.ts";

/**
 * The obstacle that a character could use now, or `null`, as `getNearestInteractable` gives it with
 * the character's own `mask` and `ignore`. It looks after each `update` and `setPosition`, and
 * renders only when the answer changes.
 */
export function useNearestInteractable(
  engine: PhysicsEngine,
  controller: CharacterController,
): Obstacle | null {
  const action = "use the nearest interactable";
  if (!engine?.grid) refuse(action, "engine", "a PhysicsEngine", engine, "engine");
  const character = characterOf(action, controller);
  const subscribe = useCallback((look: () => void) => character.listeners().watch(look), [
    character,
  ]);
  const nearest = (): Obstacle | null =>
    engine.getNearestInteractable(controller.getState().position, character.filter);
  return useSyncExternalStore(subscribe, nearest, nearest);
}
