import { HAIR, SAME_LEVEL } from "../core/tolerances.ts";
import type { Point3 } from "../hitboxes/types.ts";
import { type Agent, distance, type Soles } from "./agent.ts";
import { around } from "./areas.ts";
import { ExactSearch } from "./exact/exact_search.ts";
import { findStart, NEAREST_RANGE, NUDGE } from "./footing.ts";
import { type End, endAt, endsNear, type Goal, samples } from "./goal.ts";
import { climbableFrom, pointsOn } from "./hybrid/climbable.ts";
import { HybridSearch } from "./hybrid/hybrid_search.ts";
import { lineage, type Node, type Search } from "./search.ts";
import { smooth } from "./hybrid/smoothing.ts";
import { furthest, stopEarly } from "./stopping.ts";
import type { Task } from "./survey.ts";
import type { PathAction } from "./types.ts";
import type { TangentGraph } from "./exact/tangent_graph.ts";

/** A hybrid search that needs more nodes than this tries coarse cells before it goes on. */
const SHORT_ROUTE = 200;
/** After this many it begins to doubt that there is a route. */
const LONG_ROUTE = 4000;
/** How much wider coarse cells are. Any wider, and they would miss narrow stairs. */
const COARSE = 2;

/** More nodes for each obstacle than an exact search needs to go everywhere. */
const FLOOD = 200;

/** The sizes of cell, in metres, that the hybrid planner takes from the grid, and the one for all others. */
const SMALLEST_CELL = 0.01, LARGEST_CELL = 4, USUAL_CELL = 0.5;
/** A start from which fewer nodes than this can be reached is shut in. */
const SMALL_ROOM = 400;
/** With floors at more heights than this round a goal, going everywhere is quicker than trying each. */
const MAX_LEVELS = 16;
/** The search for a partial path settles for the best of this many nodes. */
const MAX_EXPLORED = 200_000;

/** A path, from its start on. */
export interface Route {
  points: Soles[];
  /** As `End.miss`. */
  miss: number;
  /** The price of walking it. */
  price: number;
  /** The legs that are not walked. Each `index` counts in `points`. */
  actions?: PathAction[];
}

/** Chooses the planners for one query, and runs them. */
export class Plan {
  /** The search that ran last. */
  search: Search | null = null;
  #start!: Soles;
  /** The hybrid searches that went everywhere they could, and did not come to the start. */
  #deadEnds: HybridSearch[] = [];
  readonly agent: Agent;
  readonly graphAt: (y: number) => TangentGraph;

  constructor(agent: Agent, graphAt: (y: number) => TangentGraph) {
    this.agent = agent;
    this.graphAt = graphAt;
  }

  *run(from: Point3, partial: boolean, goalFrom: (start: Soles) => Task<Goal>): Task<Route | null> {
    this.#deadEnds = [];
    const starts = yield* findStart(this.agent, from);
    if (!starts) return null;
    const [given, start] = starts, goal = yield* goalFrom(this.#start = start);
    let route = goal.accepts?.(start)
      ? this.#routeOf([start, start], 0)
      : yield* this.#reach(goal.ends);
    if (!route && partial) {
      route = yield* this.#approach(goal.anchor);
      if (route) route.miss = Infinity;
    }
    if (!route) return null;
    if (goal.accepts && route.miss === 0) yield* stopEarly(this.agent, route.points, goal.accepts);
    if (Math.abs(given.x - start.x) + Math.abs(given.z - start.z) > NUDGE) {
      route.points.unshift(given);
    }
    return route;
  }

  /** Whether the ground is all that can be walked on from the start, so that it is all flat. */
  get #isFlat(): boolean {
    const { survey: { world, lowestStep }, walker } = this.agent;
    return this.#start.y === world.groundY &&
      lowestStep > world.groundY + walker.stepHeight + SAME_LEVEL;
  }

  /** Cells far from the size of a character would be too many to search, or miss every stair. */
  get #cellSize(): number {
    const { cellSize } = this.agent.survey.world;
    return cellSize >= SMALLEST_CELL && cellSize <= LARGEST_CELL ? cellSize : USUAL_CELL;
  }

  *#reach(ends: End[]): Task<Route | null> {
    const { agent } = this, start = this.#start;
    if (this.#isFlat) ends = ends.filter((end) => end.y <= start.y + SAME_LEVEL);
    if (ends.length === 0) return null;
    const [best] = ends.sort((a, b) => a.g + distance(start, a) - b.g - distance(start, b));
    if (agent.connects(start, best)) {
      // A line to the goal itself is taken even along a ledge. Among other ends there may be better.
      const line = this.#routeOf([start, best], best.miss);
      if (best.g === 0 ? agent.meanCost(start, best) === 1 : !isDear(line)) return line;
    }

    const exact = yield* this.#planExactly(ends);
    if (!exact) return this.#isFlat ? null : yield* this.#planHybrid(ends);
    if (!isDear(exact)) {
      ends = this.#isFlat ? [] : ends.filter((end) => end.miss < exact.miss - NUDGE);
    }
    const hybrid = ends.length > 0 ? yield* this.#planHybrid(ends) : null;
    const isBetter = hybrid && hybrid.miss < exact.miss + NUDGE &&
      (hybrid.miss < exact.miss - NUDGE || hybrid.price < exact.price);
    return isBetter ? hybrid : exact;
  }

  *#planExactly(ends: End[]): Task<Route | null> {
    const { agent } = this, start = this.#start, { groundY } = agent.survey.world;
    const step = agent.walker.stepHeight + SAME_LEVEL;
    const y = start.y <= groundY + step ? groundY : start.y;
    ends = ends.filter((end) => Math.abs(end.y - y) <= step);
    if (ends.length === 0) return null;
    // A ramp has a new height at every point, so no graph of it would be used twice.
    if (agent.drop(start, agent.clearance).floor?.slope) return null;

    const graph = this.graphAt(y), search = this.search = new ExactSearch(graph, ends, start);
    // Tangents that are built anew as the world changes could lead it in circles for ever.
    const { world, plots } = agent.survey, { version } = world;
    let last = yield* search.run(ends.length + FLOOD * (plots.length + 10));
    while (!last && !search.isExhausted && world.version === version) {
      last = yield* search.run(2 * search.nodes.length);
    }
    if (!last) return null;
    const points = search.waypoints(last), { x, z } = points.at(-1)!;
    const end = ends.find((end) => end.x === x && end.z === z)!;
    if (this.#isFlat) return this.#routeOf(points, end.miss);
    // The flat view knows nothing of drops, or of headroom on a kerb.
    const isWalked = (yield* retrace(agent, points)) && agent.isSameFloor(points.at(-1)!.y, end.y);
    return isWalked ? this.#routeOf(points, end.miss) : null;
  }

  *#planHybrid(candidates: End[]): Task<Route | null> {
    const ends: End[] = [];
    for (const end of candidates) {
      if (!this.#deadEnds.some((search) => search.isJoinedFrom(end))) ends.push(end);
      if (this.agent.survey.budget <= 0) yield;
    }
    const last = ends.length > 0 && (yield* this.#searchCells(ends));
    if (!last) return null;
    const nodes = lineage(last), source = nodes.at(-1)!;
    const end = ends.find((end) => distance(end, source) === 0)!;
    return yield* this.#finish(nodes, end.miss);
  }

  /** Tries fine cells briefly, then coarse ones, and then fine ones to the end. */
  *#searchCells(ends: End[]): Task<Node | null> {
    const { agent } = this, start = this.#start, cellSize = this.#cellSize;
    const fine = this.search = new HybridSearch(agent, ends, start, cellSize, true);
    const last = yield* fine.run(ends.length + SHORT_ROUTE);
    if (last) return last;

    let outward: HybridSearch | undefined;
    const coarse = fine.isExhausted
      ? fine
      : new HybridSearch(agent, ends, start, COARSE * cellSize, true);
    for (const search of [coarse, fine]) {
      for (let limit = LONG_ROUTE; !search.isExhausted; limit *= 2) {
        const last = yield* (this.search = search).run(limit);
        if (last) return last;
        if (search.isExhausted) break;
        // If it is the start that is shut in, a search from there finds that out much sooner.
        const scout = outward ??= new HybridSearch(
          agent,
          [endAt(start, 0)],
          ends[0],
          cellSize,
          false,
        );
        yield* scout.run(limit / 4);
        if (scout.isExhausted && !ends.some((end) => scout.hasBeenNear(end))) return null;
      }
    }
    this.#deadEnds.push(fine);
    return null;
  }

  *#finish(nodes: Soles[], miss: number): Task<Route | null> {
    const steps = nodes.map(({ x, y, z }) => ({ x, y, z }));
    // The searches keep a hair more clear, which can matter at the very edge of a step.
    for (const points of [yield* smooth(this.agent, steps), steps]) {
      if (yield* retrace(this.agent, points)) return this.#routeOf(points, miss);
    }
    return null;
  }

  /** The route to the place that is nearest to a goal out of reach. */
  *#approach(anchor: Soles): Task<Route | null> {
    const { agent } = this, start = this.#start, near = around(anchor.x, anchor.z, NEAREST_RANGE);
    const points = [anchor, start, ...this.#isFlat ? [] : samples(near)];
    const route = yield* this.#reach(yield* endsNear(agent, start, anchor, NEAREST_RANGE, points));
    if (route) return route;
    // Round a start that is shut in, it is quicker to go everywhere than to look further afield.
    const flood = new HybridSearch(agent, [endAt(start, 0)], anchor, this.#cellSize, false);
    if (!this.#isFlat) yield* (this.search = flood).run(SMALL_ROOM);
    return (flood.isExhausted ? null : yield* this.#lookAfield(anchor)) ??
      (yield* this.#explore(flood, anchor));
  }

  /** Tries ever wider circles round a goal: on the start's level, and on whatever can be climbed. */
  *#lookAfield(anchor: Soles): Task<Route | null> {
    const { agent } = this, start = this.#start;
    const climbable = this.#isFlat ? [] : [...yield* climbableFrom(agent, start)];
    for (let range = NEAREST_RANGE; range < agent.gap(start, anchor);) {
      const area = around(anchor.x, anchor.z, range *= this.#isFlat ? 4 : 2);
      const parts = climbable.filter((part) => part.meets(area));
      const levels = [...new Set(parts.map(({ top }) => top))];
      if (levels.length > MAX_LEVELS) return null;
      const points = [anchor, start, ...parts.flatMap((part) => pointsOn(agent, part, anchor))];
      const route = yield* this.#reach(
        yield* endsNear(agent, start, anchor, range, points, 0, levels),
      );
      if (route) return route;
    }
    return null;
  }

  /** Goes everywhere that can be reached, and takes the route that ends nearest to a goal. */
  *#explore(search: HybridSearch, anchor: Soles): Task<Route | null> {
    const { agent } = this;
    yield* (this.search = search).run(MAX_EXPLORED);
    const price = (node: Node): number => endAt(node, distance(node, anchor)).g + node.g;
    const last = search.nodes.reduce((a, b) => price(b) < price(a) && agent.isSupported(b) ? b : a);
    const isNearer = (place: Soles): boolean =>
      agent.isInBounds(place) && distance(place, anchor) < distance(last, anchor) &&
      agent.isSupported(place);
    const end = yield* furthest(agent, last, anchor, isNearer);
    return yield* this.#finish([...lineage(last).reverse(), end], Infinity);
  }

  #routeOf(points: Soles[], miss: number): Route {
    let price = 0;
    for (let i = 1; i < points.length; i++) price += this.agent.price(points[i - 1], points[i]);
    return { points, miss, price };
  }
}

/** Whether a route pays for more than its length. */
function isDear({ points, price }: Route): boolean {
  return price > lengthOf(points) + HAIR;
}

export function lengthOf(points: readonly Point3[]): number {
  let length = 0;
  for (let i = 1; i < points.length; i++) length += distance(points[i - 1], points[i]);
  return length;
}

/** Walks a path just as the controller would, and corrects its heights. False if it cannot be walked. */
export function* retrace(agent: Agent, points: Soles[]): Task<boolean> {
  for (let i = 1; i < points.length; i++) {
    points[i].y = agent.walk(points[i - 1], points[i], agent.walkedClearance);
    if (Number.isNaN(points[i].y)) return false;
    if (agent.survey.budget <= 0) yield;
  }
  return true;
}
