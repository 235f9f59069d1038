// One query over a learnt floor: its start and its goal, by the rules that hold for every planner.

import { clamp, length } from "../../core/math.ts";
import type { Body } from "../../grid/body.ts";
import type { Reach } from "../../grid/reach.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import { type Agent, between, distance, type Soles } from "../agent.ts";
import { around, grown, include, meet } from "../areas.ts";
import { NEAREST_RANGE, NUDGE } from "../footing.ts";
import { nearestPoints, readPoint, readThing, samples } from "../goal.ts";
import type { Route } from "../plan.ts";
import { stopEarly } from "../stopping.ts";
import type { Task } from "../survey.ts";
import type { PathAction } from "../types.ts";
import type { Floor } from "./floor.ts";
import { nearestSpot, Nearness } from "./nearness.ts";
import type { Passage, Polygon, Spot } from "./polygon.ts";
import type { Extras } from "./polygon_search.ts";
import { Router } from "./router.ts";
import { approach, findStart, standAt, walks } from "./stands.ts";

/** The most metres that are walked between two pauses. */
const STRIDE = 4;
/** The longest leg, in metres, that is walked to see whether it can replace several. */
const SHORTCUT = 8;
/** Cells by which a polygon may make a path swerve where the walker need not. */
const JOG = 3;
/** Metres round a goal that is out of reach in which a place to end is looked for first. */
const CLOSE = 12;
/** Of places that are about as near to a goal, it prefers the start's side by this many metres. */
const BIAS = 0.05;
/** How often a route that the walker refuses is sought again. */
const RETRIES = 8;

/** Where a path should lead. */
interface Target {
  /** What a path that cannot get there comes near to. */
  anchor: Soles;
  ends: Passage[];
  /** How far from the anchor a path may end if no end can be reached, and still be one. */
  range: number;
  /** How near to the anchor is there. */
  within: number;
  accepts?(soles: Soles): boolean;
}

function endAt(spot: Spot, place: Soles, price: number = 0): Passage {
  return { from: spot, to: spot, via: [place], price: price + distance(spot, place) };
}

export class MeshPlan {
  router: Router | null = null;
  readonly #floor: Floor;
  readonly #extras: Extras;

  constructor(floor: Floor, extras: Extras) {
    this.#floor = floor;
    this.#extras = extras;
  }

  /** The route to a point, or to the bodies of a thing. */
  *run(
    from: Point3,
    to: Point3 | Body[],
    within: number | undefined,
    partial: boolean,
    reach: Reach,
  ): Task<Route | null> {
    const floor = this.#floor,
      { agent } = floor,
      way = yield* findStart(floor, from, this.#extras.leaps);
    if (!way) return null;
    const { leadIn, spot: start, leap } = way, first = leadIn.at(-1) ?? start;
    const target = Array.isArray(to)
      ? yield* this.#thingTarget(first, to, within, reach)
      : yield* this.#pointTarget(to, within ?? 0);
    const { accepts } = target;
    if (accepts?.(first)) return { points: [leadIn[0] ?? first, first], miss: 0, price: 0 };

    const banned = new Set<Polygon>();
    for (let tries = 0; tries < RETRIES; tries++) {
      const shuns = tries > 0 ? (polygon: Polygon) => banned.has(polygon) : undefined;
      const router = this.router = new Router(floor, start, target.anchor, {
        ...this.#extras,
        shuns,
      });
      const route = (yield* router.route(target.ends)) ??
        (yield* this.#routeNear(start, target, partial ? Infinity : target.range));
      if (!route) return null;
      const { points, actions = [] } = route;
      points.unshift(...leadIn);
      route.actions = actions.map((action) => ({ ...action, index: action.index + leadIn.length }));
      if (leap) route.actions.unshift({ index: leadIn.length, kind: leap });
      if (leadIn.length > 0) this.#cut(route, leadIn.length);
      this.#cut(route, points.length - 2);
      if (agent.isInBounds(points[0])) yield* this.#straighten(route);
      if (accepts && route.miss === 0) yield* this.#stop(route, accepts);
      const refused = yield* findRefusal(agent, route, () => floor.lattice.isCoarse);
      if (!refused) return route;
      const { corridor } = router;
      const gapTo = (polygon: Polygon): number =>
        agent.gap(nearestSpot(floor, polygon, refused), refused);
      banned.add(corridor.reduce((a, b) => gapTo(b) < gapTo(a) ? b : a));
    }
    return null;
  }

  *#pointTarget(to: Point3, within: number): Task<Target> {
    const floor = this.#floor, { agent } = floor, spot = yield* floor.locate(to);
    const { anchor, stand, isInside } = spot
      ? { anchor: spot, stand: spot, isInside: false }
      : readPoint(agent, to);
    const joint = spot ?? (stand && (yield* standAt(floor, stand)))?.spot;
    const ends = joint ? [endAt(joint, stand!)] : [], seen = new Set<Polygon>();
    const target = {
      anchor,
      ends,
      within,
      range: Math.max(within, isInside || !stand ? NEAREST_RANGE : 0),
    };
    if (within === 0) return target;
    const spots = new Nearness(floor, anchor, within);
    for (let spot; (spot = yield* spots.next((polygon) => !seen.has(polygon)));) {
      seen.add(spot.polygon);
      ends.push(endAt(spot, spot, agent.gap(spot, anchor)));
    }
    return { ...target, accepts: (place) => agent.gap(place, anchor) <= within };
  }

  *#thingTarget(
    start: Soles,
    bodies: Body[],
    within: number | undefined,
    reach: Reach,
  ): Task<Target> {
    const floor = this.#floor, { agent, cell } = floor;
    const parts = bodies.flatMap(({ parts }) => parts);
    const { nearest, area, accepts } = readThing(agent, start, bodies, within, reach);
    const [anchor] = nearest, points = samples(area), ends: Passage[] = [];
    const before = between(
      anchor,
      start,
      Math.min(1, (agent.radius + cell) / distance(anchor, start)),
    );
    for (const polygon of yield* floor.polygonsIn(grown(floor.cellsOf(area), JOG))) {
      // It may be seen from beside it, from beside what is in the way, or from open floor.
      const [side] = nearestPoints(agent, parts, nearestSpot(floor, polygon, start));
      const inside = points.filter(({ x, z }) => polygon.boxAt(x / cell, z / cell) >= 0);
      for (const point of [before, side, ...inside]) {
        const spot = nearestSpot(floor, polygon, point);
        const place = !("y" in point) || accepts(spot)
          ? spot
          : approach(floor, spot, nearestPoints(agent, parts, spot)[0]);
        const isEnd = accepts(place);
        if (isEnd) ends.push(endAt(spot, place, reach.distance));
        if ((agent.survey.budget -= 3 + parts.length / 10) <= 0) yield;
        if (isEnd) break;
      }
    }
    return { anchor, ends, range: 0, within: -Infinity, accepts };
  }

  /** The route to the nearest place to a target that can be reached, within a range. */
  *#routeNear(start: Spot, { anchor, within }: Target, range: number): Task<Route | null> {
    if (range === 0) return null;
    const floor = this.#floor, { agent } = floor, router = this.router!;
    const point = between(anchor, start, clamp(BIAS / distance(anchor, start), 0, 1));
    const further = range + BIAS + 2 * floor.cell;
    // Close by it goes through the tiles. Beyond, it leaves alone those that cannot be reached.
    for (let round = 0; round < 3; round++) {
      const known = round > 0 ? router.reachable : null;
      const spots = new Nearness(
        floor,
        point,
        round > 0 ? further : Math.min(further, CLOSE),
        known,
      );
      for (let spot; (spot = yield* spots.next(router.mayReach));) {
        const place = approach(floor, spot, anchor), gap = agent.gap(place, anchor);
        if (gap > range + NUDGE) continue;
        const route = yield* router.route([endAt(spot, place)]);
        if (route) return { ...route, miss: gap > within + NUDGE ? Infinity : 0 };
        if (router.reachable) break;
      }
      if (known || (!router.reachable && (round > 0 || further <= CLOSE))) break;
    }
    return null;
  }

  /** Makes one leg of a route that stays close to a straight line, if that line can be walked. */
  *#straighten(route: Route): Task<void> {
    const { agent, cell } = this.#floor, { points } = route, from = points[0], to = points.at(-1)!;
    const dx = to.x - from.x, dz = to.z - from.z, slack = JOG * cell * length(dx, dz);
    const isClose = points.length > 2 && route.actions!.length === 0 &&
      points.every(({ x, z }) => Math.abs((x - from.x) * dz - (z - from.z) * dx) < slack);
    if (
      !isClose || agent.meanCost(from, to) > 1 ||
      agent.place(from, agent.walkedClearance).intruder(true)
    ) return;
    if (points.some((point) => agent.isCluttered(point))) return;
    const line = { ...route, points: [from, to] };
    if (!(yield* findRefusal(agent, line, () => true))) route.points = line.points;
  }

  /** Leaves out a waypoint at the edge of the polygons, if a short straight walk does without it. */
  #cut(route: Route, index: number): void {
    const { points, actions } = route, { agent, cell } = this.#floor;
    const before = points[index - 1], here = points[index], after = points[index + 1];
    if (
      !before || !after ||
      actions!.some((action) => action.index - index === 0 || action.index - index === 1)
    ) return;
    const isJog = Math.min(distance(before, here), distance(here, after)) < JOG * cell;
    const priceOf = (a: Soles, b: Soles): number => agent.meanCost(a, b) * distance(a, b);
    if (!isJog || distance(before, after) > SHORTCUT) return;
    if (priceOf(before, after) > priceOf(before, here) + priceOf(here, after) + NUDGE) return;
    if (agent.isCluttered(before) || agent.isCluttered(after) || !walks(agent, before, after)) {
      return;
    }
    points.splice(index, 1);
    route.actions = actions!.map((action) =>
      action.index > index ? { ...action, index: action.index - 1 } : action
    );
  }

  /** Ends a route where the goal first accepts it, after the last leg that is not walked. */
  *#stop({ points, actions }: Route, accepts: (soles: Soles) => boolean): Task<void> {
    const walked = points.splice(actions!.at(-1)?.index ?? 0);
    if (walked.length > 1) yield* stopEarly(this.#floor.agent, walked, accepts, STRIDE);
    points.push(...walked);
  }

  /** Whether a route that it found still holds, after changes of the world. */
  *holds(route: Route): Task<boolean> {
    const floor = this.#floor, { agent } = floor, { points } = route;
    const stale = this.router?.corridor.filter(({ isStale }) => isStale) ?? [];
    const isDoubted = (a: Point3, b: Point3): boolean => {
      const leg = around(a.x, a.z, agent.radius + 1);
      include(leg, around(b.x, b.z, agent.radius + 1));
      return floor.backlog.meets(leg) || stale.some((polygon) => meet(polygon, floor.cellsOf(leg)));
    };
    const canAct = ({ index, kind, link }: PathAction): boolean => {
      const { x, y, z } = points[index], { leaps } = this.#extras;
      const walker = agent.drop({ x, y: y + NUDGE, z }, agent.walkedClearance);
      if (!agent.isSameFloor(walker.y, y) || walker.intruder(true)) return false;
      return link !== undefined || (leaps?.lands(kind, points[index - 1], points[index]) ?? true);
    };
    return (route.actions ?? []).every(canAct) && !(yield* findRefusal(agent, route, isDoubted));
  }
}

/** The place at which the walker first cannot follow those legs of a route that are in doubt. */
function* findRefusal(
  agent: Agent,
  { points, actions }: Route,
  isDoubted: (from: Point3, to: Point3) => boolean,
): Task<Soles | null> {
  for (let i = 1; i < points.length; i++) {
    const to = points[i];
    let at = points[i - 1];
    if (!isDoubted(at, to) || actions?.some(({ index }) => index === i)) continue;
    // The first leg may lead out of a solid.
    if (i === 1 && agent.place(at, agent.walkedClearance).intruder(true)) continue;
    for (let left = Math.ceil(distance(at, to) / STRIDE); left > 0; left--) {
      const arrival = agent.walk(at, between(at, to, 1 / left), agent.walkedClearance);
      const { x, y, z } = agent.walker;
      at = { x, y, z };
      if (Number.isNaN(arrival)) return at;
      if (agent.survey.budget <= 0) yield;
    }
    if (!agent.isSameFloor(at.y, to.y)) return at;
  }
  return null;
}
