/**
 * A character that walks, slides, climbs steps, jumps and rides, and never enters a wall.
 *
 * ```ts
 * import { CharacterController } from "@sidle/physics/controller";
 * import { CollisionDetector, SpatialHashGrid } from "@sidle/physics/grid";
 *
 * const player = new CharacterController(new CollisionDetector(new SpatialHashGrid()));
 * for (let frame = 0; frame < 300; frame++) player.update({ forward: true }, 1 / 60);
 * console.log(player.getState().position.z.toFixed(1)); // -29.8
 * ```
 *
 * @module
 */

export {
  type PhysicsProfile,
  type ProfileChoice,
  type ProfileName,
  PROFILES,
} from "../grid/walking/profiles.ts";
export { CharacterController } from "./character_controller.ts";
export type {
  CharacterEvents,
  CharacterInput,
  CharacterOptions,
  FollowOptions,
  KinematicState,
  Trip,
  TripOptions,
  TripStatus,
} from "./types.ts";
