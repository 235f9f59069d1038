import { checkFinite, checkNonNegative, checkPoint3, checkType, refuse } from "../core/check.ts";
import { wrapAngle } from "../core/math.ts";
import { warnOfKeys } from "../core/options.ts";
import { checkFilter } from "../grid/body.ts";
import type { CollisionDetector } from "../grid/collision_detector.ts";
import {
  type PhysicsProfile,
  type ProfileChoice,
  resolveProfile,
} from "../grid/walking/profiles.ts";
import { worldOf } from "../grid/spatial_hash_grid.ts";
import { Pose } from "../hitboxes/kernel/piece.ts";
import type { ObstacleFilter } from "../grid/types.ts";
import type { Point3 } from "../hitboxes/types.ts";
import { Character } from "./character_data.ts";
import { followPoints } from "./trips/start.ts";
import { charactersOf, enlist, retire } from "./registry.ts";
import type {
  CharacterEvents,
  CharacterInput,
  CharacterOptions,
  FollowOptions,
  KinematicState,
  Trip,
} from "./types.ts";

/** A longer frame counts as this many seconds, so that a stall does not fling anyone. */
const LONGEST_FRAME = 0.25;

/** The last `yaw`, with its sine and cosine. */
const camera = /* @__PURE__ */ new Pose();

const OPTIONS = ["profile", "solid", "mask", "ignore"];
const NO_FILTER: ObstacleFilter = { mask: undefined, ignore: undefined };

/** Moves an upright cylinder through the obstacles of a grid. Every move is swept exactly. */
export class CharacterController {
  readonly #character: Character;

  /**
   * Creates a character at `start`, which is one radius above its soles. A start below the floor
   * is lifted, and one inside a solid is moved out by the shortest free way.
   */
  constructor(
    detector: CollisionDetector,
    start: Point3 = { x: 0, y: 0.5, z: 0 },
    options: CharacterOptions = {},
  ) {
    const action = "create CharacterController";
    if (!detector?.grid) refuse(action, "detector", "a CollisionDetector", detector, "detector");
    const { profile, mask, ignore, solid = true } = warnOfKeys(action, "options", options, OPTIONS);
    checkPoint3(action, "start", start);
    checkFilter(action, options);
    checkType(action, "solid", solid, "boolean");
    const characters = charactersOf(worldOf(action, detector.grid));
    const filter = mask === undefined && !ignore ? NO_FILTER : { mask, ignore: ignore?.slice() };
    const resolved = resolveProfile(action, profile);
    this.#character = new Character(characters, this, resolved, filter, solid);
    this.setPosition(start);
    enlist(this, this.#character);
  }

  /** The profile in force, with every field. */
  get profile(): PhysicsProfile {
    return this.#character.profile;
  }

  /**
   * Advances by `dt` seconds, at most 0.25, and then calls the listeners. Move the obstacles of a
   * frame first. Does nothing after `dispose`.
   */
  update(input: CharacterInput, dt: number): void {
    const action = "update the character", character = this.#character;
    const { move, yaw } = checkType(action, "input", input, "object");
    let x = (input.right ? 1 : 0) - (input.left ? 1 : 0);
    let z = (input.backward ? 1 : 0) - (input.forward ? 1 : 0);
    if (move) {
      if (!Number.isFinite(move.x)) checkFinite(action, "move.x", move.x);
      if (!Number.isFinite(move.z)) checkFinite(action, "move.z", move.z);
      x += move.x;
      z += move.z;
    }
    if (yaw !== undefined && !Number.isFinite(yaw)) checkFinite(action, "yaw", yaw);
    checkNonNegative(action, "dt", dt);
    if (!character.isPresent) return;
    if (!character.characters.founders) character.characters.fixLevel();
    if (dt === 0) return;

    if (camera.rotation !== (yaw ?? 0)) {
      camera.rotation = yaw ?? 0;
      camera.turn();
    }
    if (character.trip?.isPlanning) character.trip.plan();
    const step = character.load();
    step.wishX = x * camera.cos + z * camera.sin;
    step.wishZ = z * camera.cos - x * camera.sin;
    if (x * x + z * z > 1 + Number.EPSILON) {
      const size = Math.sqrt(x * x + z * z);
      step.wishX /= size;
      step.wishZ /= size;
    }
    step.dt = Math.min(dt, LONGEST_FRAME);
    step.update(input);
    character.announce();
  }

  /** The same live, read-only object each time. */
  getState(): KinematicState {
    return this.#character.getState();
  }

  /** Teleports it as the constructor places it, stops it and cancels its trip. */
  setPosition(position: Point3): void {
    checkPoint3("set the position", "position", position);
    const character = this.#character, step = character.load(), mover = step.mover;
    mover.standAt(position);
    mover.y -= mover.profile.character.radius;
    step.stop();
    step.place();
    character.announce();
  }

  /** Sets its velocity relative to the ground, in m/s. An upward one lifts it off, and any takes it off a ladder. */
  setVelocity(velocity: Point3): void {
    const { x, y, z } = checkPoint3("set the velocity", "velocity", velocity);
    const step = this.#character.load(), mover = step.mover;
    step.catchUp();
    mover.climber.ladder = this.#character.settled = null;
    mover.isAirborne ||= y > 0;
    mover.isWedged &&= y <= 0;
    mover.vx = x;
    mover.vy = mover.isAirborne ? y : 0;
    mover.vz = z;
    this.#character.trip?.shove();
    step.publish(false);
  }

  /** Turns it at once, to `rotation` radians about Y. */
  setRotation(rotation: number): void {
    const character = this.#character;
    const angle = wrapAngle(checkFinite("set the rotation", "rotation", rotation));
    character.rotation = character.heading = angle;
  }

  /**
   * Changes its build and feel. The soles stay put, unless it has to move or crouch to fit. With no
   * room, it keeps its old radius and height until there is some.
   */
  setProfile(profile: ProfileChoice): void {
    const resolved = resolveProfile("set the profile", profile ?? null);
    this.#character.load().rebuild(resolved);
  }

  /**
   * Starts along waypoints, in place of any other trip. It steers round characters, never
   * overshoots, and ends as blocked when it gets no further. It performs the `actions`.
   */
  followPath(points: readonly Point3[], options: FollowOptions = {}): Trip {
    return followPoints(this.#character, points, options);
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof CharacterEvents>(
    event: Name,
    listener: (event: CharacterEvents[Name]) => void,
  ): () => void {
    return this.#character.listeners().events.on(event, listener);
  }

  /** Takes it out of the world, cancels its trip and silences its listeners. */
  dispose(): void {
    const character = this.#character;
    retire(this);
    character.trip?.end("cancelled");
    character.pausedTrip?.end("cancelled");
    if (character.announcer) character.announcer.events.isMuted = true;
    character.announce();
  }
}
