import type { Vector3 } from "../core/three.ts";
import type { ProfileChoice } from "../grid/walking/profiles.ts";
import type { Obstacle, ObstacleFilter } from "../grid/types.ts";
import type { PathAction, PathLink } from "../grid/links.ts";
import type { PointXZ } from "../hitboxes/types.ts";
import type { CharacterController } from "./character_controller.ts";

/** What the player asks for in one frame. */
export interface CharacterInput {
  /** Toward −z. */
  forward?: boolean;
  /** Toward +z. */
  backward?: boolean;
  /** Toward −x. */
  left?: boolean;
  /** Toward +x. */
  right?: boolean;
  /** Go at `runSpeed`. */
  sprint?: boolean;
  /** Jump, if on the ground or on a ladder. */
  jump?: boolean;
  /** Be half as tall. */
  crouch?: boolean;
  /** A stick's direction. It adds to the keys, and the sum is clamped to length 1. */
  move?: PointXZ;
  /** Turns the direction about Y, in radians: pass the camera's `rotation.y`. */
  yaw?: number;
}

/** Options of a {@linkcode CharacterController}. */
export interface CharacterOptions extends ObstacleFilter {
  /**
   * Its build and its feel.
   * @default {"default"}
   */
  profile?: ProfileChoice;
  /**
   * Whether it and the other solid characters of its grid block each other.
   * @default {true}
   */
  solid?: boolean;
}

/** A live view of a character. Copy what you want to keep. */
export interface KinematicState {
  /** One radius above the soles. */
  readonly position: Readonly<Vector3>;
  /** In m/s, relative to the ground. */
  readonly velocity: Readonly<Vector3>;
  /** The change of `velocity` over the last update, in m/s². */
  readonly acceleration: Readonly<Vector3>;
  /** About Y, within ±π. It turns toward `atan2(x, z)` of the travel. */
  readonly rotation: number;
  /** Whether it stands on something. */
  readonly isGrounded: boolean;
  /** Whether it is half as tall. */
  readonly isCrouching: boolean;
  /** Whether it is on a ladder. It is not grounded then. */
  readonly isClimbing: boolean;
  /** Where to draw: on the surface under the centre on a ramp, and eased over stairs. */
  readonly feet: Readonly<Vector3>;
  /** The unit normal of what it stands on; straight up in the air. */
  readonly groundNormal: Readonly<Vector3>;
  /** What it stands on; `null` on the endless floor and in the air. */
  readonly groundObstacle: Obstacle | null;
  /** How fast the ground carries it, in m/s. A jump keeps the level part of this until it lands. */
  readonly groundVelocity: Readonly<Vector3>;
}

/** The events of a character, by name. Listeners run at the end of `update`. */
export interface CharacterEvents {
  /** It has met a trigger, however thin. A group counts as one. */
  triggerEnter: { readonly obstacle: Obstacle };
  /** It has left a trigger, or the trigger has gone. */
  triggerExit: { readonly obstacle: Obstacle };
  /** It has jumped from an obstacle, a ladder or the floor. */
  jump: { readonly obstacle: Obstacle | null };
  /** It has landed on an obstacle, or on the floor, meeting it at `speed` in m/s. */
  land: { readonly obstacle: Obstacle | null; readonly speed: number };
  /** A moving obstacle has left it no room. It is put outside if a way leads through no other. */
  crush: { readonly obstacle: Obstacle };
  /** Its `position` has sunk below the engine's `killY`. It fires again only after being above that. */
  fall: { readonly obstacle: null };
}

/** How a trip stands. */
export type TripStatus = "walking" | "arrived" | "blocked" | "cancelled";

/** A walk along a path. It advances as its character is updated. */
export interface Trip {
  /**
   * A jump, movement input, `setPosition` and another trip all cancel it. While `onLink` has the
   * character, only `moveTo` does.
   */
  readonly status: TripStatus;
  /** The waypoints. A new plan puts another array here. */
  readonly path: readonly Readonly<Vector3>[];
  /** What was asked for: a point, a name or a character. For `followPath` it is the last point. */
  readonly goal: Readonly<Vector3> | string | CharacterController;
  /** Whether it has a path that ends at the goal, and not at the nearest place to that. */
  readonly reachesGoal: boolean;
  /** Whether it waits for a path, as it may under a finite `planningBudget`. */
  readonly isPlanning: boolean;
  /** Ends it, if it is still walking. */
  cancel(): void;
}

/** Options of a trip. */
export interface TripOptions {
  /** Go at `runSpeed`, and take off for jumps at that speed. */
  sprint?: boolean;
  /**
   * Called once when it ends, and never before the trip has been returned. The end of a trip that
   * a listener causes is reported by the next update.
   */
  onEnd?: (status: Exclude<TripStatus, "walking">) => void;
  /**
   * Called once when a door is in its way: open that. It waits for at most 20 s. With this, `moveTo`
   * plans as if the doors were open.
   */
  onDoor?: (obstacle: Obstacle) => void;
  /**
   * Called at the start of a link that is no teleport. The character is yours until you call `done`:
   * move it by input, `setPosition` or `followPath`. Without this, `moveTo` takes no such link.
   */
  onLink?: (link: PathLink, done: () => void) => void;
}

/** Options of {@linkcode CharacterController.followPath}. */
export interface FollowOptions extends TripOptions {
  /** The legs that are not walked, as a `PathResult` lists them. */
  actions?: readonly PathAction[];
}
