/**
 * React hooks for a walkable scene. They work in and outside a React Three Fiber canvas, give a
 * value on the first render and cause no render per frame. None calls `update`: do that in your
 * frame loop.
 *
 * ```ts
 * import { useFrame } from "@react-three/fiber";
 * import { useCharacterController, useCharacterInputs, usePhysicsEngine } from "@sidle/physics/react";
 *
 * function Walker(): null {
 *   const engine = usePhysicsEngine([{ id: "a", name: "Pillar", position: [0, 1, -4], radius: 1 }]);
 *   const player = useCharacterController(engine), inputs = useCharacterInputs();
 *   useFrame(({ camera }, delta) => {
 *     player.update(inputs, delta);
 *     camera.position.copy(player.getState().feet).y += 1.6;
 *   });
 *   return null;
 * }
 * ```
 *
 * @module
 */

"use client";

export type { CollisionZone } from "./collision_zone.ts";
export { type CharacterHookOptions, useCharacterController } from "./use_character_controller.ts";
export { type KeyBindings, useCharacterInputs } from "./use_character_inputs.ts";
export { useNearestInteractable } from "./use_nearest_interactable.ts";
export { usePhysicsEngine } from "./use_physics_engine.ts";
