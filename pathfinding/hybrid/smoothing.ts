import { HAIR } from "../../core/tolerances.ts";
import { type Agent, between, distance, type Soles } from "../agent.ts";
import type { Task } from "../survey.ts";

/** The least that a waypoint is moved, in metres. */
const LEAST_SLIDE = 0.03;
const ROUNDS = 2;

/** Straightens a path by shortcuts that the agent can walk and that cost no more. */
export function* smooth(agent: Agent, path: Soles[]): Task<Soles[]> {
  const points = yield* skipWaypoints(agent, path);
  for (let round = 0; round < ROUNDS; round++) {
    for (let i = 1; i < points.length - 1; i++) yield* tighten(agent, points, i);
  }
  return yield* skipWaypoints(agent, points);
}

/** From each waypoint that is kept, gallops ahead to the furthest one that can be walked to. */
function* skipWaypoints(agent: Agent, path: Soles[]): Task<Soles[]> {
  const kept = [path[0]], prices = [0], last = path.length - 1;
  for (let i = 0; i < last; i++) {
    prices.push(prices[i] + agent.price(path[i], path[i + 1]));
    if (agent.survey.budget <= 0) yield;
  }
  for (let from = 0, to = 1; from < last; from = to++) {
    for (let leap = 1, growth = 2; leap >= 1 && to < last; leap *= growth) {
      const next = Math.min(to + leap, last), price = prices[next] - prices[from] + HAIR;
      if (agent.connects(path[from], path[next]) && agent.price(path[from], path[next]) < price) {
        to = next;
      } else growth = 0.5;
      if (agent.survey.budget <= 0) yield;
    }
    kept.push(path[to]);
  }
  return kept;
}

/** Slides a waypoint toward each of its neighbours, for as long as that makes the path cheaper. */
function* tighten(agent: Agent, points: Soles[], at: number): Task<void> {
  const before = points[at - 1], after = points[at + 1];
  const priceVia = (point: Soles): number => agent.price(before, point) + agent.price(point, after);
  let least = priceVia(points[at]);
  for (const toward of [before, after]) {
    for (let slide = distance(points[at], toward) / 2; slide > LEAST_SLIDE; slide /= 2) {
      if (agent.survey.budget <= 0) yield;
      const point = between(points[at], toward, slide / distance(points[at], toward));
      point.y = agent.walk(before, point);
      if (Number.isNaN(point.y) || !agent.connects(point, after)) continue;
      const price = priceVia(point);
      if (price >= least) continue;
      least = price;
      points[at] = point;
    }
  }
}
