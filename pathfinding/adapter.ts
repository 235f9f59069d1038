import { checkNonNegative, checkPoint3, checkRange, checkType, refuse } from "../core/check.ts";
import type { Vector3 } from "../core/three.ts";
import type { CollisionDetector } from "../grid/collision_detector.ts";
import { Reach } from "../grid/reach.ts";
import { type SpatialHashGrid, worldOf } from "../grid/spatial_hash_grid.ts";
import { refuseName } from "../grid/world.ts";
import type { Point3 } from "../hitboxes/types.ts";
import { Agent } from "./agent.ts";
import { pointGoal, thingGoal } from "./goal.ts";
import { FlatView } from "./exact/flat_view.ts";
import { type Answer, isAffected, Recent } from "./path_cache.ts";
import { RunningSearch } from "./running_search.ts";
import { Plan, retrace, type Route } from "./plan.ts";
import { type Plot, Survey, type Task } from "./survey.ts";
import { TangentGraph } from "./exact/tangent_graph.ts";
import type { PathOptions, PathResult, PathSearch } from "./types.ts";

const MAX_ANSWERS = 32;
const MAX_GRAPHS = 8;
/** A search whose way keeps closing under it makes this attempt in a single step. */
const LAST_ATTEMPT = 5;
/** The largest coordinate of an endpoint, in metres. Beyond it rounding would outgrow the gaps. */
const FURTHEST = 1e6;

/** Plans paths that a character can walk through the obstacles of a grid. */
export class PathfindingAdapter {
  readonly #survey: Survey;
  readonly #reach: Reach;
  readonly #graphs = new Recent<TangentGraph>(MAX_GRAPHS);
  readonly #answers = new Recent<Answer>(MAX_ANSWERS);

  /** Creates a planner that follows every change of `grid`. */
  constructor(grid: SpatialHashGrid, detector: CollisionDetector) {
    const action = "create PathfindingAdapter";
    this.#survey = new Survey(worldOf(action, grid));
    if (detector?.grid !== grid) {
      refuse(action, "detector", "a CollisionDetector of the same grid", detector, "detector");
    }
    this.#reach = new Reach(detector);
  }

  /**
   * The waypoints to walk, without the start; none if there is no route. A goal inside a solid
   * becomes the nearest reachable point within 5 m. Endpoints may be at floor or at body height.
   */
  findPath(from: Point3, to: Point3, radius: number = 0.5): Vector3[] {
    return this.planPath(from, to, { radius }).points;
  }

  /**
   * As `findPath`, with options and a status. `to` may also name an obstacle or a group: the path
   * then ends `within` reach of its surface, where it is in sight.
   */
  planPath(from: Point3, to: Point3 | string, options?: PathOptions): PathResult {
    const search = this.startSearch(from, to, options);
    search.step(Infinity);
    return search.result!;
  }

  /** As `planPath`, but the work is done by calls of `step`. The world may change between them. */
  startSearch(from: Point3, to: Point3 | string, options: PathOptions = {}): PathSearch {
    const action = "plan a path", survey = this.#survey;
    const agent = new Agent(action, survey, checkType(action, "options", options, "object"));
    const { within, partial = false } = options;
    if (within !== undefined) checkNonNegative(action, "within", within);
    checkType(action, "partial", partial, "boolean");
    from = copyEndpoint(action, "from", from);
    if (typeof to !== "string") to = copyEndpoint(action, "to", to);
    else if (survey.world.find(to).length === 0) refuseName(action, to);

    const plan = new Plan(agent, (y) => this.#graphOf(agent, y));
    return new RunningSearch(plan, this.#answer(plan, from, to, within, partial), this.#catchUp);
  }

  /**
   * Builds the exact planner's graph of the floor for a radius, or for the character that the
   * options describe. Without this, each query builds the parts that it needs.
   */
  prepare(radius: number | PathOptions = 0.5): void {
    const options = radius && typeof radius === "object" ? radius : { radius },
      survey = this.#survey;
    const agent = new Agent("prepare paths", survey, options);
    this.#catchUp();
    const { groundY } = survey.world, y = groundY > -Infinity ? groundY : broadestTop(survey.plots);
    this.#graphOf(agent, y).prepare();
  }

  readonly #catchUp = (): void => {
    const changes = this.#survey.update();
    for (const graph of this.#graphs.values()) graph.repair(changes);
    if (changes.length === 0) return;
    for (const [key, answer] of this.#answers) {
      if (changes.some((change) => isAffected(answer, change))) this.#answers.delete(key);
    }
  };

  #graphOf(agent: Agent, y: number): TangentGraph {
    const key = agent.key + Math.fround(y), graphs = this.#graphs;
    return graphs.use(key) ?? graphs.keep(key, new TangentGraph(new FlatView(agent, y)));
  }

  *#answer(
    plan: Plan,
    from: Point3,
    to: Point3 | string,
    within: number | undefined,
    partial: boolean,
  ): Task<Route | null> {
    const { agent } = plan, { world } = this.#survey;
    // A thing may be a trigger, whose changes are not surveyed.
    const place = typeof to === "string" ? [to, world.version] : [to.x, to.y, to.z];
    const key = agent.key + [from.x, from.y, from.z, within, partial, place.length, ...place];
    const known = this.#answers.use(key);
    if (known) return known.route;

    for (let attempt = 1;; attempt++) {
      const { version } = world, bodies = typeof to === "string" ? world.find(to) : [];
      if (typeof to === "string" && bodies.length === 0) return null;
      if (attempt === LAST_ATTEMPT) this.#survey.budget = Infinity;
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
  agent.survey.budget = Infinity;
  const holds = retrace(agent, legs).next().value && agent.isSameFloor(y, legs.at(-1)!.y);
  agent.survey.budget = 0;
  return holds === true;
}

function copyEndpoint(action: string, name: string, point: Point3): Point3 {
  const { x, y, z } = checkPoint3(action, name, point);
  if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > FURTHEST) {
    for (const axis of ["x", "y", "z"] as const) {
      checkRange(action, `${name}.${axis}`, point[axis], -FURTHEST, FURTHEST);
    }
  }
  return { x, y, z };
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
