import type { Point3 } from "../../hitboxes/types.ts";
import type { Soles } from "../agent.ts";
import { around, include, meet } from "../areas.ts";
import type { Route } from "../plan.ts";
import type { Node, SearchView } from "../search.ts";
import type { Task } from "../survey.ts";
import type { PathAction } from "../types.ts";
import { Catchment } from "./catchment.ts";
import type { Floor } from "./floor.ts";
import { aim, type Crossing, pullTaut } from "./funnel.ts";
import type { Passage, Polygon, Spot } from "./polygon.ts";
import { type Extras, PolygonSearch, type Way } from "./polygon_search.ts";
import { Flood, regionOf } from "./regions.ts";

/** A search visits this many nodes for each polygon that is flooded from its end. */
const SEARCH_SHARE = 16;
/** Polygons that are flooded at a time. */
const FLOOD_TURN = 8;
/** In a world wider than `BOUNDLESS` metres, a search stays within `DETOUR` of its ends. */
const BOUNDLESS = 20_000, DETOUR = 600;
/** Metres by which a waypoint may lie off the line between its neighbours, and be left out. */
const IN_LINE = 1e-7;

/**
 * Finds routes from one spot, and remembers where there are none. What is known of regions only
 * spares it searches that would fail, so that never changes a result.
 */
export class Router {
  /** The polygons that the last route leads through. */
  corridor: Polygon[] = [];
  /** Every polygon that can be reached, once that is known. */
  reached: Set<Polygon> | null = null;
  readonly #floor: Floor;
  readonly #start: Spot;
  readonly #extras: Extras;
  /** Polygons that no leap or link leads to from the start. */
  readonly #cutOff = new Set<Polygon>();
  #search: PolygonSearch | null = null;

  /** `goal` is about where its routes will lead. */
  constructor(floor: Floor, start: Spot, goal: Point3, extras: Extras) {
    const { minX, minZ, maxX, maxZ } = floor.agent.survey.extent, { shuns, passages } = extras;
    if (Math.max(maxX - minX, maxZ - minZ) > BOUNDLESS) {
      const area = around(start.x, start.z, DETOUR);
      for (const { x, z } of [goal, ...passages.map(({ to }) => to)]) {
        include(area, around(x, z, DETOUR));
      }
      const cells = floor.cellsOf(area);
      extras = {
        ...extras,
        shuns: (polygon) => !meet(polygon, cells) || shuns?.(polygon) === true,
      };
    }
    this.#floor = floor;
    this.#start = start;
    this.#extras = extras;
  }

  /** False if it is known that no route leads to a polygon. */
  readonly mayReach = (polygon: Polygon): boolean => {
    const { passages, leaps } = this.#extras;
    if (this.reached) return this.reached.has(polygon);
    if (this.#cutOff.has(polygon)) return false;
    const here = regionOf(this.#floor, this.#start.polygon), there = regionOf(this.#floor, polygon);
    if (here === there || leaps) return true;
    if (there?.isClosed && !passages.some(({ to }) => to.polygon.region === there)) return false;
    return !here?.isClosed || passages.some(({ from }) => from.polygon.region === here);
  };

  /** Every polygon that can be reached, if that is known by any means. */
  get reachable(): Iterable<Polygon> | null {
    const { passages, leaps } = this.#extras, here = regionOf(this.#floor, this.#start.polygon);
    return this.reached ??
      (here?.isClosed && !leaps && passages.length === 0 ? here.polygons : null);
  }

  /** Whether it is known that a walk leads to a polygon. */
  readonly isJoined = (polygon: Polygon): boolean => {
    const region = regionOf(this.#floor, polygon), { polygon: first } = this.#start;
    return polygon === first || (region !== null && region === first.region);
  };

  /** The cheapest route to one of some ends, each of which is a passage that leads to itself. */
  *route(ends: Passage[]): Task<Route | null> {
    const floor = this.#floor;
    const hopeOf = (): Polygon | undefined =>
      ends.find(({ to }) => this.mayReach(to.polygon))?.to.polygon;
    if (!hopeOf()) return null;
    const search = this.#search = new PolygonSearch(floor, this.#start, ends, this.#extras);
    // A goal that is shut in costs no more than its own room, and what leads into that.
    let flood: Flood | null = null, catchment: Catchment | null = null, isOpen = false;
    for (let hope; (hope = hopeOf());) {
      const last = yield* search.run(SEARCH_SHARE * FLOOD_TURN);
      if (last >= 0) return yield* this.#trace(search, last);
      if (search.isExhausted) {
        this.reached = new Set(
          search.portals.map(({ to }) => to).filter((to) => !this.#extras.shuns?.(to)),
        );
        break;
      }
      if (!regionOf(floor, hope)) {
        if (yield* (flood ??= new Flood(floor, hope)).advance(FLOOD_TURN, true)) flood = null;
      } else if (!isOpen) {
        catchment ??= new Catchment(floor, this.#extras, hope);
        const state = yield* catchment.advance(FLOOD_TURN, this.mayReach, this.isJoined);
        isOpen = state === "open";
        if (state !== "closed") continue;
        for (const polygon of catchment.polygons) this.#cutOff.add(polygon);
        catchment = null;
      }
    }
    return null;
  }

  /** Turns the nodes that lead to an end into waypoints. */
  *#trace(search: PolygonSearch, last: number): Task<Route> {
    const floor = this.#floor, steps: (Crossing & { node: Way })[] = [];
    for (let node = search.wayOf(last); node.parent >= 0; node = search.wayOf(node.parent)) {
      const { portal } = node,
        step = { portal, x: portal.x, z: portal.z, node },
        after = steps.at(-1);
      if (after) {
        // The way leaves a portal toward the next corner, unless that corner lies on it.
        const isTurn = after.node.x !== node.x || after.node.z !== node.z;
        aim(step, node, isTurn ? after.node : after);
      }
      steps.push(step);
    }
    this.corridor = [this.#start.polygon, ...steps.map(({ portal }) => portal.to)];

    const points: Soles[] = [this.#start], actions: PathAction[] = [];
    let from = this.#start, crossings: Crossing[] = [], fixed = 0;
    const walkTo = (point: Soles): void => {
      if (points.length > fixed + 1 && isInLine(points.at(-2)!, points.at(-1)!, point)) {
        points.pop();
      }
      points.push(point);
    };
    for (const step of steps.reverse()) {
      const { portal: { passage, to: beyond }, node, x, z } = step,
        before = search.portals[node.parent].to;
      if (!passage && beyond.cost === before.cost) {
        crossings.push(step);
        continue;
      }
      // The path may bend where the price changes, so it is pulled taut only up to there.
      const to = passage?.from ?? floor.spotAt(before, x, z);
      [...pullTaut(floor, from, crossings, to), to].forEach(walkTo);
      passage?.via.forEach((point, index) => {
        if (index !== passage.action?.index) return walkTo(point);
        fixed = points.push(point) - 1;
        actions.push({ ...passage.action, index: fixed });
      });
      from = passage?.to ?? { ...to, polygon: beyond };
      if (step !== steps.at(-1)) walkTo(from);
      crossings = [];
      if (floor.agent.survey.budget <= 0) yield;
    }
    if (
      points.length > 2 && fixed === points.length - 2 &&
      isInLine(points[fixed], points[fixed + 1], points[fixed])
    ) {
      points.pop();
    }
    return { points, miss: 0, price: search.wayOf(last).g * floor.cell, actions };
  }

  /** The nodes of the last search, each at the point of its portal that it aims for. */
  get view(): SearchView {
    const floor = this.#floor, search = this.#search, nodes: (Node & { h: number })[] = [];
    for (let node = 0; node < (search?.portals.length ?? 0); node++) {
      const { portal: { to, passage, x, z, dx }, parent, via, g, h } = search!.wayOf(node);
      const place = passage?.from ?? floor.spotAt(to, dx > 0 ? x + via : x, dx > 0 ? z : z + via);
      nodes.push({ ...place, g: g * floor.cell, h: h * floor.cell, parent: nodes[parent] ?? null });
    }
    return { nodes, estimate: (node) => (node as (typeof nodes)[0]).h };
  }
}

/** Whether `b` lies on the line from `a` to `c`, between them. */
function isInLine(a: Soles, b: Soles, c: Soles): boolean {
  const ax = a.x - b.x, az = a.z - b.z, cx = c.x - b.x, cz = c.z - b.z;
  const span = Math.abs(c.x - a.x) + Math.abs(c.z - a.z);
  return Math.abs(ax * cz - az * cx) <= IN_LINE * span && ax * cx + az * cz <= IN_LINE * span;
}
