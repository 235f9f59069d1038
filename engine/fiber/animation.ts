import type { CharacterController } from "../../controller/character_controller.ts";

/** What a character is doing, to choose its animation by. */
export type AnimationState = "idle" | "walk" | "run" | "jump" | "fall" | "climb";

/** Speed from which it walks, in m/s. */
const WALKING = 0.2;
/** Downward speed from which it falls, in m/s. The hop off a kerb stays under it. */
const FALLING = 2.5;
/** A state lasts until the speed is this part of the one that began it, so that it never flickers. */
const LINGER = 0.85;

/** The state that follows `last`. */
export function nextAnimation(
  controller: CharacterController,
  last: AnimationState,
): AnimationState {
  const { velocity, isGrounded, isClimbing } = controller.getState();
  if (isClimbing) return "climb";
  if (!isGrounded) {
    if (velocity.y > 0) return "jump";
    return last === "jump" || last === "climb" || velocity.y < -FALLING ? "fall" : last;
  }
  const { walkSpeed, runSpeed } = controller.profile.movement;
  const speed = Math.hypot(velocity.x, velocity.z);
  const running = Math.max(1.2 * walkSpeed, (walkSpeed + runSpeed) / 2);
  if (speed > running * (last === "run" ? LINGER : 1)) return "run";
  return speed > WALKING * (last === "idle" ? 1 : LINGER) ? "walk" : "idle";
}
