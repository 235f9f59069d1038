import { checkKeys, checkRange, checkType } from "../core/check.ts";
import { warnOfKeys } from "../core/options.ts";
import type { Vector3 } from "../core/three.ts";
import type { CollisionDetector } from "../grid/collision_detector.ts";
import { Reach } from "../grid/reach.ts";
import { refuseName, type World } from "../grid/world.ts";
import type { Area } from "../hitboxes/kernel/piece.ts";
import type { Point3 } from "../hitboxes/types.ts";
import type { PathfindingAdapter } from "./adapter.ts";
import type { Agent } from "./agent.ts";
import { around } from "./areas.ts";
import { FlatView } from "./exact/flat_view.ts";
import { TangentGraph } from "./exact/tangent_graph.ts";
import { NEAREST_RANGE } from "./footing.ts";
import { pointGoal, thingGoal } from "./goal.ts";
import { Floor } from "./mesh/floor.ts";
import { LeapFinder } from "./mesh/leaps.ts";
import { MeshPlan } from "./mesh/mesh_plan.ts";
import { ladderPassages, linkPassages } from "./mesh/passages.ts";
import type { Extras } from "./mesh/polygon_search.ts";
import { prepareFloor } from "./mesh/preparing.ts";
import { nearestWalkable, randomWalkable } from "./mesh/walkable.ts";
import { type Answer, isAffected, Recent } from "./path_cache.ts";
import { Plan, retrace, type Route } from "./plan.ts";
import { copyEndpoint, copyLink, PATH_KEYS, Query } from "./query.ts";
import { RunningSearch } from "./running_search.ts";
import type { SearchView } from "./search.ts";
import { type Plot, Survey, type Task } from "./survey.ts";
import type {
  NearestWalkableOptions,
  PathLink,
  PathOptions,
  RandomWalkableOptions,
} from "./types.ts";

export { PATH_KEYS };

const MAX_ANSWERS = 32;
const MAX_GRAPHS = 8;
const MAX_FLOORS = 8;
/** A search whose way keeps closing under it makes this attempt in a single step. */
const LAST_ATTEMPT = 5;
/** So does one whose floor has changed before this many of its steps. */
const MOST_UPHEAVALS = 300;

/** What a trip can do that a bare query does not say. */
export interface TripMeans {
  /** Whether it plans as if the doors were open. */
  opensDoors: boolean;
  /** Whether it takes links of every kind, and not only teleports. */
  takesLinks: boolean;
}

/** `prepare`, a step at a time. */
export interface Preparing {
  /** Does about `budget` units of work. Returns the fraction done, which is 1 only at the end. */
  step(budget: number): number;
}

export const planners = /* @__PURE__ */ new WeakMap<PathfindingAdapter, Planner>();

/** The state behind an adapter. */
export function plannerOf(adapter: PathfindingAdapter): Planner {
  return planners.get(adapter)!;
}

/** Chooses among the planners, and keeps what they have learnt of a world. */
export class Planner {
  readonly survey: Survey;
  /** The user's links, by id. */
  readonly links = new Map<string, PathLink>();
  /** Counts the changes of `links`. */
  linkVersion = 0;
  /** By `Agent.floorKey`. */
  readonly floors = new Recent<Floor>(MAX_FLOORS);
  readonly #reach: Reach;
  readonly #graphs = new Recent<TangentGraph>(MAX_GRAPHS);
  readonly #answers = new Recent<Answer>(MAX_ANSWERS);

  constructor(world: World, detector: CollisionDetector) {
    this.survey = new Survey(world);
    this.#reach = new Reach(detector);
  }

  /** Adds a copy of a link, in place of one with the same id. */
  addLink(link: PathLink): void {
    link = copyLink(link);
    this.links.set(link.id, link);
    this.linkVersion++;
  }

  /** Returns whether there was such a link. */
  removeLink(id: string): boolean {
    const wasThere = this.links.delete(checkType("remove a link", "id", id, "string"));
    if (wasThere) this.linkVersion++;
    return wasThere;
  }

  startSearch(
    from: Point3,
    to: Point3 | string,
    options: PathOptions,
    trip?: TripMeans,
  ): RunningSearch {
    const action = "plan a path", { survey } = this;
    if (trip?.opensDoors) this.catchUp();
    const query = new Query(
      action,
      survey,
      warnOfKeys(action, "options", options, PATH_KEYS),
      trip?.opensDoors,
    );
    from = copyEndpoint(action, "from", from);
    if (typeof to !== "string") to = copyEndpoint(action, "to", to);
    else if (survey.world.find(to).length === 0) refuseName(action, to);
    let view: () => SearchView | null = () => null;
    const task = this.#plan(query, from, to, trip, (shown) => view = shown);
    return new RunningSearch(query.agent, task, this.catchUp, () => view());
  }

  startPreparing(radius: number | PathOptions = 0.5): Preparing {
    const action = "prepare paths", { survey } = this;
    const options = radius && typeof radius === "object" ? radius : { radius };
    const query = new Query(action, survey, warnOfKeys(action, "options", options, PATH_KEYS));
    let done = 0;
    const task = this.#prepare(query, options, (fraction) => done = Math.max(done, fraction));
    return {
      step: (budget) => {
        this.catchUp();
        survey.budget = budget;
        return task.next().done ? 1 : done;
      },
    };
  }

  /** The nearest `position` to a point at which a character can stand. */
  nearestWalkable(point: Point3, options: NearestWalkableOptions = {}): Vector3 | null {
    const action = "find the nearest walkable point";
    const { maxDistance = NEAREST_RANGE } = checkKeys(action, "options", options, [
      ...PATH_KEYS,
      "maxDistance",
    ]);
    const query = new Query(action, this.survey, options);
    point = copyEndpoint(action, "point", point);
    if (maxDistance !== Infinity) checkRange(action, "maxDistance", maxDistance, 0);
    const floor = this.#floorNow(
      query,
      around(point.x, point.z, maxDistance + query.agent.radius + 1),
    );
    return atOnce(this.survey, nearestWalkable(floor, point, maxDistance));
  }

  /** A `position` that can be reached from a point. `chance` is the default of `random`. */
  randomWalkable(options: RandomWalkableOptions, chance: () => number): Vector3 | null {
    const action = "find a random walkable point", { survey } = this;
    checkKeys(action, "options", options, [...PATH_KEYS, "from", "maxDistance", "random"]);
    const { maxDistance, random = chance } = options,
      query = new Query(action, survey, options);
    const from = copyEndpoint(action, "from", options.from);
    const range = maxDistance === Infinity ? undefined : maxDistance;
    if (range !== undefined) checkRange(action, "maxDistance", range, 0);
    checkType(action, "random", random, "function");
    const floor = this.#floorNow(query, around(from.x, from.z, query.agent.radius + 1));
    const extras = atOnce(survey, this.#extrasOf(floor, query, this.#linksFor(undefined)));
    const checked = (): number => checkRange(action, "the result of random", random(), 0, 1);
    return atOnce(survey, randomWalkable(floor, extras, from, range, checked));
  }

  /** The floor for a query that does not pause. It is true of the world at least within an area. */
  #floorNow({ agent }: Query, area: Area): Floor {
    this.catchUp();
    const floor = this.floorOf(agent);
    atOnce(this.survey, floor.refresh(floor.backlog.meets(area)));
    return floor;
  }

  *#plan(
    query: Query,
    from: Point3,
    to: Point3 | string,
    trip: TripMeans | undefined,
    show: (view: () => SearchView | null) => void,
  ): Task<Route | null> {
    if (this.#needsFloor(query, this.#linksFor(trip))) {
      return yield* this.#planOnFloor(
        query,
        from,
        to,
        trip,
        (plan) => show(() => plan.router?.view ?? null),
      );
    }
    const { agent, within, partial } = query,
      plan = new Plan(agent, (y) => this.#graphOf(agent, y));
    show(() => plan.search);
    return yield* this.#planUpright(plan, from, to, within, partial);
  }

  *#prepare(query: Query, options: PathOptions, report: (fraction: number) => void): Task<void> {
    const { survey } = this, { groundY } = survey.world, links = this.#linksFor(undefined);
    if (!this.#needsFloor(query, links)) {
      const y = groundY > -Infinity ? groundY : broadestTop(survey.plots);
      return yield* this.#graphOf(query.agent, y).prepare(report);
    }
    const queries = [query];
    if (survey.doors.length > 0) queries.push(new Query("prepare paths", survey, options, true));
    for (const [i, query] of queries.entries()) {
      const floor = this.floorOf(query.agent);
      yield* floor.refresh();
      const { leaps } = yield* this.#extrasOf(floor, query, links);
      yield* prepareFloor(floor, leaps, (fraction) => report((i + fraction) / queries.length));
    }
  }

  /** Takes in what has changed in the world. */
  readonly catchUp = (): void => {
    const changes = this.survey.update();
    for (const graph of this.#graphs.values()) graph.repair(changes);
    if (changes.length === 0) return;
    for (const floor of this.floors.values()) floor.note(changes);
    for (const [key, answer] of this.#answers) {
      if (changes.some((change) => isAffected(answer, change))) this.#answers.delete(key);
    }
  };

  /** The floor for a build of character and a filter. */
  floorOf(agent: Agent): Floor {
    return this.floors.use(agent.floorKey) ?? this.floors.keep(agent.floorKey, new Floor(agent));
  }

  /** The links that a path may take. */
  #linksFor(trip: TripMeans | undefined): PathLink[] {
    const takesAll = trip?.takesLinks ?? true;
    return [...this.links.values()].filter(({ kind }) => takesAll || kind === "teleport");
  }

  /** Whether a query is one for the planner over polygons. */
  #needsFloor({ leaps, climb }: Query, links: PathLink[]): boolean {
    return this.survey.hasMeshes || leaps || climb ||
      links.length > 0;
  }

  *#extrasOf(floor: Floor, query: Query, links: PathLink[]): Task<Extras> {
    const passages = yield* linkPassages(floor, links);
    if (query.climb) passages.push(...yield* ladderPassages(floor));
    return {
      passages,
      leaps: query.leaps ? new LeapFinder(floor, query) : null,
    };
  }

  /** The route over polygons. It is not kept, as any change may alter the polygons that it takes. */
  *#planOnFloor(
    query: Query,
    from: Point3,
    to: Point3 | string,
    trip: TripMeans | undefined,
    show: (plan: MeshPlan) => void,
  ): Task<Route | null> {
    const { agent } = query, { survey } = this, { world } = survey;
    for (let attempt = 1;; attempt++) {
      const floor = this.floorOf(agent), goal = typeof to === "string" ? world.find(to) : to;
      if (Array.isArray(goal) && goal.length === 0) return null;
      if (attempt >= LAST_ATTEMPT) survey.budget = Infinity;
      const { version } = world, { linkVersion } = this;
      yield* floor.refresh(attempt > 1 || survey.budget === Infinity);
      const floorVersion = floor.version, isCurrent = floor.backlog.size === 0;
      const plan = new MeshPlan(floor, yield* this.#extrasOf(floor, query, this.#linksFor(trip)));
      show(plan);
      const task = plan.run(from, goal, query.within, query.partial, this.#reach);
      let step, upheavals = 0;
      for (let seen = floor.version; !(step = task.next()).done; seen = floor.version) {
        yield;
        floor.backlog.resume();
        // Tiles that are learnt anew at every step could lead it in circles for ever.
        if (floor.version !== seen && ++upheavals > MOST_UPHEAVALS) survey.budget = Infinity;
      }
      const route = step.value;
      const isUnchanged = isCurrent && world.version === version &&
        floor.version === floorVersion &&
        this.linkVersion === linkVersion;
      if (isUnchanged) return route;
      // The world has changed under the search. A route is checked, and a failure earns one more try.
      const isHeld = this.floors.get(agent.floorKey) === floor &&
        (!Array.isArray(goal) || goal.every((body) => body.isLive)) &&
        (route?.actions ?? []).every(({ link }) => !link || this.#stillHas(link));
      if (route ? isHeld && atOnce(survey, plan.holds(route)) : attempt > 1) return route;
    }
  }

  /** Whether a link, which may have its ends swapped, has been neither removed nor replaced. */
  #stillHas({ id, from, to }: PathLink): boolean {
    const first = this.links.get(id)?.from;
    return first === from || first === to;
  }

  #graphOf(agent: Agent, y: number): TangentGraph {
    const key = agent.key + Math.fround(y), graphs = this.#graphs;
    return graphs.use(key) ?? graphs.keep(key, new TangentGraph(new FlatView(agent, y)));
  }

  /** The exact and hybrid planners' route, which is kept for the same query. */
  *#planUpright(
    plan: Plan,
    from: Point3,
    to: Point3 | string,
    within: number | undefined,
    partial: boolean,
  ): Task<Route | null> {
    const { agent } = plan, { world } = this.survey;
    // A thing may be a trigger, whose changes are not surveyed.
    const place = typeof to === "string" ? [to, world.version] : [to.x, to.y, to.z];
    const key = agent.key + [from.x, from.y, from.z, within, partial, place.length, ...place];
    const known = this.#answers.use(key);
    if (known) return known.route;

    for (let attempt = 1;; attempt++) {
      const { version } = world, bodies = typeof to === "string" ? world.find(to) : [];
      if (typeof to === "string" && bodies.length === 0) return null;
      if (attempt === LAST_ATTEMPT) this.survey.budget = Infinity;
      const route = yield* plan.run(
        from,
        partial,
        (start) =>
          typeof to === "string"
            ? thingGoal(agent, start, bodies, within, this.#reach)
            : pointGoal(agent, start, to, within),
      );
      if (world.version === version) {
        const isFound = route?.miss === 0 && typeof to !== "string";
        const detour = (route?.price ?? 0) + (within ?? 0) + 4 * agent.clearance;
        const scope = isFound ? { x: to.x, z: to.z, detour } : null;
        return this.#answers.keep(key, { filter: agent.filter, route, scope }).route;
      }
      // The world has changed under the search. A route is checked, and a failure earns one more try.
      const holds = route ? isWalkable(agent, route) : attempt > 1;
      if (holds && bodies.every((body) => body.isLive)) return route;
    }
  }
}

/** Whether a route can be walked as the world is now. It does not pause, as that could change it. */
function isWalkable(agent: Agent, { points }: Route): boolean {
  // The first leg may lead out of a solid.
  const legs = agent.place(points[0]).intruder(true) ? points.slice(1) : points;
  const { y } = legs.at(-1)!;
  return atOnce(agent.survey, retrace(agent, legs)) && agent.isSameFloor(y, legs.at(-1)!.y);
}

/** Does a task without a pause. A step that has a budget ends soon after. */
function atOnce<Result>(survey: Survey, task: Task<Result>): Result {
  const isEndless = survey.budget === Infinity;
  survey.budget = Infinity;
  const result = task.next().value as Result;
  if (!isEndless) survey.budget = 0;
  return result;
}

/** In a world without ground, the floor is the height at which solids have the most area. */
function broadestTop(plots: Plot[]): number {
  const areas = new Map<number, number>();
  let broadest = 0;
  for (const { body, top, minX, minZ, maxX, maxZ } of plots) {
    if (body.isTrigger || top === Infinity) continue;
    areas.set(top, (areas.get(top) ?? 0) + (maxX - minX) * (maxZ - minZ));
    if (areas.get(top)! > (areas.get(broadest) ?? 0)) broadest = top;
  }
  return broadest;
}
