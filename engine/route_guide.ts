import type { Character } from "../controller/character.ts";
import type { Guide } from "../controller/follower.ts";
import type { Vector3 } from "../core/three.ts";
import type { Body } from "../grid/body.ts";
import type { Reach } from "../grid/reach.ts";
import type { Point3 } from "../hitboxes/types.ts";
import type { PathfindingAdapter } from "../pathfinding/mod.ts";
import { handleOf } from "./interaction.ts";

/** Plans a character's way to a point or a thing, as often as its trip asks. */
export class RouteGuide implements Guide {
  /** The world's version at the last plan. */
  #plannedAt = 0;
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
    const { goal, partial } = this, { mover, state } = this.character, { near, height } = mover;
    const bodies = this.#bodies();
    if (bodies?.length === 0) return null;
    const profile = state.isCrouching
      ? { ...mover.profile, character: { ...mover.profile.character, height } }
      : mover.profile;
    const options = { ...near.filter, profile, partial, within: bodies && this.#within(bodies) };
    const { status, points } = this.planner.planPath(state.position, goal, options);
    this.#plannedAt = near.world.version;
    return status === "unreachable" ? null : points;
  }

  arrive(): Point3 | boolean {
    const { reach } = this, { mover: { near }, state } = this.character, bodies = this.#bodies();
    if (!bodies) return true;
    if (bodies.length === 0) return false;
    const isSeen = reach.canReach(bodies, state.position, Infinity, near.filter);
    const isThere = bodies.every((body) => body.changedAt <= this.#plannedAt) ||
      (isSeen && reach.distance <= (this.#within(bodies) ?? 0));
    return isThere && (!isSeen || reach.point);
  }

  /** The bodies of the goal, if it is a thing. */
  #bodies(): Body[] | undefined {
    const { goal } = this;
    return typeof goal === "string" ? this.character.mover.near.world.find(goal) : undefined;
  }

  #within(bodies: Body[]): number | undefined {
    return handleOf(this.character.mover.near.world, bodies[0])?.obstacle.interactionDistance;
  }
}
