import { Vector3 } from "../core/three.ts";
import type { Obstacle } from "../grid/types.ts";
import { Feet } from "./feet.ts";
import type { Slider } from "./slide.ts";
import type { KinematicState } from "./types.ts";

/** The public state, as the character writes it. */
export class State implements KinematicState {
  readonly position: Vector3 = new Vector3();
  readonly velocity: Vector3 = new Vector3();
  readonly acceleration: Vector3 = new Vector3();
  rotation = 0;
  isGrounded = true;
  isCrouching = false;
  readonly feet: Vector3 = new Vector3();
  readonly groundNormal: Vector3 = new Vector3(0, 1, 0);
  groundObstacle: Obstacle | null = null;
  readonly groundVelocity: Vector3 = new Vector3();

  readonly #feet = new Feet();

  /** Makes a state show a mover. With `atOnce`, the feet are not eased. */
  static show(state: State, mover: Slider, atOnce: boolean): void {
    const { position, velocity, feet } = state, { character } = mover.profile;
    const isGrounded = mover.isGrounded, floor = isGrounded ? mover.floor : null;
    if (floor || state.groundObstacle || state.#feet.isEasing) {
      const slope = floor ? floor.slope : 0, normal = state.groundNormal;
      state.#feet.follow(mover, state, atOnce);
      normal.y = 1 / Math.sqrt(1 + slope * slope);
      normal.x = floor ? 0 + floor.outline[3] * slope * normal.y : 0;
      normal.z = floor ? 0 - floor.outline[2] * slope * normal.y : 0;
      state.groundObstacle = floor && floor.owner.obstacle;
    } else feet.y = mover.y;
    position.x = feet.x = mover.x;
    position.z = feet.z = mover.z;
    position.y = mover.y + character.radius;
    velocity.x = mover.vx;
    velocity.y = mover.vy;
    velocity.z = mover.vz;
    state.isGrounded = isGrounded;
    state.isCrouching = mover.height < character.height;
  }
}
