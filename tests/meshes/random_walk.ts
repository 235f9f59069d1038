// Random walking, sprinting, crouching and jumping on a level, under the eye of the oracle.

import type { CharacterController, PhysicsEngine, Point3, ProfileChoice } from "../../mod.ts";
import type { Random } from "../support/random.ts";
import type { Oracle } from "./oracle.ts";

/** Steps between two starts. Each stroll ends with a check that the character can get away. */
const STROLL = 400;

/** Takes `steps` steps from `starts`, which are at the height of the soles. Returns what went wrong. */
export function randomWalk(
  engine: PhysicsEngine,
  oracle: Oracle,
  starts: Point3[],
  profile: ProfileChoice,
  steps: number,
  random: Random,
): string[] {
  const player = engine.createCharacterController(starts[0], { profile }), faults: string[] = [];
  const state = player.getState(), { radius, height } = player.profile.character;
  const waist = player.profile.collision.stepHeight + 0.3 - radius;
  for (let step = 0; step < steps; step += STROLL) {
    const start = random.pick(starts), dt = random.pick([1 / 30, 1 / 60, 1 / 144]);
    player.setPosition({ ...start, y: start.y + radius });
    let input = {}, fault = "";
    for (let i = 0; i < STROLL && !fault && state.velocity.y > -40; i++) {
      if (random.chance(0.04) || i === 0) {
        const [sprint, jump, crouch] = [0.5, 0.3, 0.1].map((p) => random.chance(p));
        input = { forward: true, yaw: random.range(-4, 4), sprint, jump, crouch };
      }
      const from = state.position.clone();
      player.update(input, dt);
      const { x, y, z } = state.position, soles = { x, y: y - radius, z };
      const tall = state.isCrouching ? height / 2 : height;
      if (oracle.overlaps(soles, player.profile, tall)) fault = "overlap";
      else if (oracle.cast(from.setY(from.y + waist), { x, y: y + waist, z })) fault = "tunnel";
    }
    const { x, y, z } = state.position;
    if (!fault && isTrapped(player)) fault = "trapped";
    if (fault) faults.push(`${fault} at ${x}, ${y - radius}, ${z} after step ${step}`);
  }
  player.dispose();
  return faults;
}

/** Whether it never comes to stand, or no walk and no jump takes it a tenth of a metre. */
function isTrapped(player: CharacterController): boolean {
  const state = player.getState();
  for (let i = 0; i < 1200 && !state.isGrounded; i++) {
    player.update({}, 1 / 60);
    // It has left the level by its edge.
    if (state.velocity.y < -40) return false;
  }
  if (!state.isGrounded) return true;
  const start = state.position.clone();
  for (let turn = 0; turn < 32; turn++) {
    for (let i = 0; i < 20; i++) {
      player.update({ forward: true, yaw: turn * Math.PI / 8, jump: turn >= 16 }, 1 / 60);
      if (Math.hypot(state.position.x - start.x, state.position.z - start.z) > 0.1) return false;
    }
  }
  return true;
}
