/**
 * React Three Fiber components for a walkable scene, with keys, gamepad, touch, click-to-walk and a
 * camera. They order each frame themselves, and cause no render per frame.
 *
 * ```tsx
 * import { useLoader } from "@react-three/fiber";
 * import { Character, FollowCamera, Level, Physics } from "@sidle/physics/fiber";
 * import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
 *
 * // Put it in a <Canvas>.
 * function World() {
 *   const [level, robot] = useLoader(GLTFLoader, ["level.glb", "robot.glb"]);
 *   return (
 *     <Physics>
 *       <Level><primitive object={level.scene} /></Level>
 *       <Character><primitive object={robot.scene} /></Character>
 *       <FollowCamera />
 *     </Physics>
 *   );
 * }
 * ```
 *
 * @module
 */

"use client";

export type { AnimationState } from "./animation.ts";
export { Character, type CharacterProps, useAnimationState, useCharacter } from "./character.ts";
export { Collider, type ColliderProps } from "./collider.ts";
export type { Triple } from "./fiber.ts";
export { FollowCamera, type FollowCameraProps } from "./follow_camera.ts";
export { Level, type LevelProps } from "./level.ts";
export { Physics, type PhysicsProps, useAfterPhysics, usePhysics } from "./physics.ts";
