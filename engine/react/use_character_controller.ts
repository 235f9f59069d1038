import type { CharacterController } from "../../controller/character_controller.ts";
import { enlist, retire } from "../../controller/registry.ts";
import type { CharacterOptions } from "../../controller/types.ts";
import { refuse } from "../../core/check.ts";
import { warnOfKeys } from "../../core/options.ts";
import { resolveProfile } from "../../grid/walking/profiles.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import type { PhysicsEngine } from "../physics_engine.ts";
import { pointOf } from "./collision_zone.ts";
import { useCommitEffect, useLasting } from "./react.ts";

/** Options of {@linkcode useCharacterController}. */
export interface CharacterHookOptions extends CharacterOptions {
  /**
   * Where it begins, one radius above its soles. A later value moves nothing: call `setPosition`.
   * @default {[0, 0.5, 0]}
   */
  start?: Point3 | readonly [x: number, y: number, z: number];
}

const KEYS = ["start", "profile", "mask", "ignore", "solid"];

interface Held {
  readonly engine: PhysicsEngine;
  readonly controller: CharacterController;
  /** The values of the last `profile` option that was applied. */
  profileKey: string;
}

/**
 * A character that is in the engine while the component is mounted. Call its `update` each frame.
 *
 * A change of `profile` applies to the same controller. A change of `mask`, `ignore` or `solid`
 * gives a new one where the old one stood, and another engine gives a new one at `start`.
 */
export function useCharacterController(
  engine: PhysicsEngine,
  options: CharacterHookOptions = {},
): CharacterController {
  const action = "use a character";
  if (!engine?.grid) refuse(action, "engine", "a PhysicsEngine", engine, "engine");
  const { start, mask, ignore, solid = true } = warnOfKeys(action, "options", options, KEYS);
  const profile = resolveProfile(action, options.profile), profileKey = JSON.stringify(profile);

  const held = useLasting((previous?: Held): Held => {
    const state = previous?.engine === engine ? previous.controller.getState() : undefined;
    const first = Array.isArray(start)
      ? pointOf(action, "start", start)
      : start as Point3 | undefined;
    const controller = engine.createCharacterController(state?.position ?? first, {
      profile,
      mask,
      ignore,
      solid,
    });
    if (state) controller.setRotation(state.rotation);
    // React may throw a render away, so the character enters the world only once it is mounted.
    retire(controller);
    return { engine, controller, profileKey };
  }, [engine, mask, JSON.stringify(ignore), solid]);

  const { controller } = held;
  useCommitEffect(() => {
    enlist(controller);
    return () => retire(controller);
  }, [controller]);
  useCommitEffect(() => {
    if (held.profileKey !== profileKey) controller.setProfile(profile);
    held.profileKey = profileKey;
  }, [held, profileKey]);
  return controller;
}
