import type { Character } from "../controller/character_data.ts";
import { characterOf } from "../controller/registry.ts";
import type { Course, Guide, GuideState } from "../controller/trips/guide.ts";
import { Scout } from "../controller/trips/scout.ts";
import type { Trip } from "../controller/types.ts";
import { length } from "../core/math.ts";
import type { Vector3 } from "../core/three.ts";
import { CONTACT_GAP } from "../core/tolerances.ts";
import type { Body } from "../grid/body.ts";
import { ladderEnds } from "../grid/leaps/ladder_ends.ts";
import type { PathLink } from "../grid/links.ts";
import type { Point3 } from "../hitboxes/types.ts";
import { handleOf } from "../pathfinding/handle.ts";
import type { RunningSearch } from "../pathfinding/running_search.ts";
import type { PathOptions } from "../pathfinding/types.ts";
import type { EngineParts } from "./parts.ts";

/** A moving thing is reached within this many radii of the character, however short its own reach. */
const ARMS_LENGTH = 2;
/** The gap at which it has caught up with another character, in metres, unless `within` is given. */
const FOLLOWING_GAP = 1;
/** That one has strayed once it has gone this many metres, and this part of the way between them. */
const LEAST_STRAY = 0.25, STRAY_PART = 0.15;

/** The options that a trip plans with. They are plain data. */
export interface RouteOptions
  extends Pick<PathOptions, "partial" | "within" | "maxDrop" | "jump" | "climb" | "sprint"> {
  /** Whether it has `onDoor`, and whether it has `onLink`. */
  opensDoors: boolean;
  takesLinks: boolean;
}

function areAlike(a: Point3, b: Point3): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z;
}

/** Plans a character's way to a point, a thing or another character, as often as its trip asks. */
export class RouteGuide implements Guide {
  readonly state: GuideState = { plannedAt: -1, aimX: 0, aimY: 0, aimZ: 0 };
  readonly goal: Trip["goal"];
  readonly options: RouteOptions;
  readonly isBudgeted: boolean;
  readonly #character: Character;
  readonly #parts: EngineParts;
  /** The goal, if it is a character. */
  readonly #leader: Character | null;
  #search: RunningSearch | null = null;

  constructor(character: Character, goal: Trip["goal"], options: RouteOptions, parts: EngineParts) {
    this.#character = character;
    this.#parts = parts;
    this.#leader = typeof goal === "object" && "getState" in goal
      ? characterOf("follow", goal)
      : null;
    this.goal = goal;
    this.options = options;
    this.isBudgeted = parts.queue.budget < Infinity;
  }

  begin(solidDoor: string | null): void {
    const { state } = this, character = this.#character, leader = this.#leader;
    const { planner, queue } = this.#parts, { world, filter, height } = character;
    const { opensDoors, takesLinks, ...ways } = this.options, bodies = this.#bodies();
    this.abandon();
    if (bodies?.length === 0 || leader?.isPresent === false) return;

    const profile = character.isCrouching
      ? { ...character.profile, character: { ...character.profile.character, height } }
      : character.profile;
    let within = leader ? undefined : this.#within(bodies);
    // What has moved will move on, so aim well inside its reach.
    if (within && bodies && state.plannedAt >= 0 && this.#hasMoved(bodies)) within /= 2;
    const options = { ...filter, ...ways, profile, within };
    if (solidDoor !== null) {
      planner.catchUp();
      const others = planner.survey.doors.filter((id) => world.bodies.get(id)!.thing !== solidDoor);
      options.ignore = [...filter.ignore ?? [], ...others];
    }
    const to = leader ? this.#placeOf(leader) : this.goal as Vector3 | string;
    const means = { opensDoors: opensDoors && solidDoor === null, takesLinks };
    this.#search = planner.startSearch(character.getState().position, to, options, means);
    queue.add(this.#search);
    state.plannedAt = world.clock;
    if (leader) Object.assign(state, { aimX: leader.x, aimY: leader.y, aimZ: leader.z });
  }

  work(): Course | null | undefined {
    if (!this.#search) return null;
    this.#parts.queue.serve(this.#search, this.#character);
    const { result } = this.#search;
    if (!result) return undefined;
    this.abandon();
    const { status, points: path, actions = [] } = result;
    return status === "unreachable" ? null : { path, actions, reachesGoal: status === "found" };
  }

  abandon(): void {
    if (this.#search) this.#parts.queue.delete(this.#search, this.#character);
    this.#search = null;
  }

  arrive(): Point3 | boolean {
    const { reach } = this.#parts, { filter, radius } = this.#character;
    if (this.#leader) return this.options.partial === true && !this.hasStrayed();
    const bodies = this.#bodies();
    if (!bodies) return true;
    if (bodies.length === 0) return false;
    const isSeen = reach.canReach(bodies, this.#character.getState().position, Infinity, filter);
    const nearEnough = Math.max(this.#within(bodies) ?? 0, ARMS_LENGTH * radius);
    const isThere = !this.#hasMoved(bodies) || (isSeen && reach.distance <= nearEnough);
    return isThere && (!isSeen || reach.point);
  }

  hasCaughtUp(): boolean {
    const own = this.#character, leader = this.#leader;
    if (!leader?.isPresent) return false;
    const across = length(leader.x - own.x, leader.z - own.z) - leader.radius - own.radius;
    const up = Math.max(leader.y - own.y - own.height, own.y - leader.y - leader.height, 0);
    const gap = length(Math.max(0, across + 2 * CONTACT_GAP), up);
    if (gap > Math.max(this.options.within ?? FOLLOWING_GAP, 4 * CONTACT_GAP)) return false;
    const [from, to] = [own, leader].map(({ x, y, z, height }) => ({ x, y: y + height / 2, z }));
    return this.#parts.detector.hasLineOfSight(from, to, own.filter);
  }

  hasStrayed(): boolean {
    const own = this.#character, leader = this.#leader, { aimX, aimY, aimZ } = this.state;
    if (!leader) return false;
    // Its height in a jump says nothing of where it is going.
    const rise = leader.isGrounded ? leader.y - aimY : 0;
    const strayed = length(length(leader.x - aimX, leader.z - aimZ), rise);
    const apart = length(leader.x - own.x, leader.z - own.z);
    return !leader.isPresent || strayed > Math.max(LEAST_STRAY, STRAY_PART * apart);
  }

  hasLink({ id, kind, from, to }: PathLink): boolean {
    const link = this.#parts.planner.links.get(id);
    if (link?.kind !== kind) return false;
    return (areAlike(link.from, from) && areAlike(link.to, to)) ||
      (link.twoWay === true && areAlike(link.from, to) && areAlike(link.to, from));
  }

  /** Where to make for. One that goes up a ladder would otherwise count as being at its foot. */
  #placeOf(leader: Character): Point3 {
    const { position, velocity } = leader.getState();
    const ladder = this.options.climb && velocity.y > 0 ? leader.ladder : null;
    return (ladder && ladderEnds(new Scout(leader), ladder))?.[1] ?? position;
  }

  /** The bodies of the goal, if it is a thing. */
  #bodies(): Body[] | undefined {
    const { goal } = this;
    return typeof goal === "string" ? this.#character.world.find(goal) : undefined;
  }

  #hasMoved(bodies: Body[]): boolean {
    return bodies.some((body) => body.movedAt > this.state.plannedAt);
  }

  #within(bodies: Body[] | undefined): number | undefined {
    return this.options.within ??
      (bodies && handleOf(this.#character.world, bodies[0])?.obstacle.interactionDistance);
  }
}
