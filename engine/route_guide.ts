import type { Character } from "../controller/character_data.ts";
import type { Guide } from "../controller/trips/follower.ts";
import type { Vector3 } from "../core/three.ts";
import type { Body } from "../grid/body.ts";
import type { Reach } from "../grid/reach.ts";
import type { Point3 } from "../hitboxes/types.ts";
import type { PathfindingAdapter } from "../pathfinding/mod.ts";
import { handleOf } from "./interaction.ts";

/** A moving thing is reached within this many radii of the character, however short its own reach. */
const ARMS_LENGTH = 2;

/** Plans a character's way to a point or a thing, as often as its trip asks. */
export class RouteGuide implements Guide {
  /** The world's clock at the last plan; −1 before the first. */
  #plannedAt = -1;
  readonly character: Character;
  readonly goal: Point3 | string;
  readonly partial: boolean;
  readonly planner: PathfindingAdapter;
  readonly reach: Reach;

  constructor(
    character: Character,
    goal: Point3 | string,
    partial: boolean,
    planner: PathfindingAdapter,
    reach: Reach,
  ) {
    this.character = character;
    this.goal = goal;
    this.partial = partial;
    this.planner = planner;
    this.reach = reach;
  }

  plan(): Vector3[] | null {
    const { goal, partial } = this,
      character = this.character,
      { world, filter, height } = character;
    const bodies = this.#bodies();
    if (bodies?.length === 0) return null;
    const profile = character.isCrouching
      ? { ...character.profile, character: { ...character.profile.character, height } }
      : character.profile;
    let within = bodies && this.#within(bodies);
    // What has moved will move on, so aim well inside its reach.
    if (within && this.#plannedAt >= 0 && this.#hasMoved(bodies!)) within /= 2;
    const options = { ...filter, profile, partial, within };
    const { status, points } = this.planner.planPath(
      this.character.getState().position,
      goal,
      options,
    );
    this.#plannedAt = world.clock;
    return status === "unreachable" ? null : points;
  }

  arrive(): Point3 | boolean {
    const { reach } = this, { filter, radius } = this.character;
    const bodies = this.#bodies();
    if (!bodies) return true;
    if (bodies.length === 0) return false;
    const isSeen = reach.canReach(bodies, this.character.getState().position, Infinity, filter);
    const nearEnough = Math.max(this.#within(bodies) ?? 0, ARMS_LENGTH * radius);
    const isThere = !this.#hasMoved(bodies) || (isSeen && reach.distance <= nearEnough);
    return isThere && (!isSeen || reach.point);
  }

  /** The bodies of the goal, if it is a thing. */
  #bodies(): Body[] | undefined {
    const { goal } = this;
    return typeof goal === "string" ? this.character.world.find(goal) : undefined;
  }

  #hasMoved(bodies: Body[]): boolean {
    return bodies.some((body) => body.movedAt > this.#plannedAt);
  }

  #within(bodies: Body[]): number | undefined {
    return handleOf(this.character.world, bodies[0])?.obstacle.interactionDistance;
  }
}
