import { MinHeap } from "../../core/heap.ts";
import { type Atlas, VAST_SPACINGS } from "./atlas.ts";
import type { Goal } from "./goals.ts";
import type { Link, Pose } from "./spot.ts";

/** Ticks that a jump must save to be preferred to walking or dropping. */
const JUMP_COST = 12;

/** A way from the start to somewhere. */
interface Way {
  readonly link: Link;
  readonly before: Way | undefined;
  readonly cost: number;
  readonly isFinished: boolean;
}

/** What a link counts for in choosing between paths. */
export function costOf({ ticks, kind }: Link): number {
  return kind === "jump" ? ticks + JUMP_COST : ticks;
}

/**
 * A* over the spots: the links of the cheapest way from `start`, which `first` lead away from. If it
 * gives up on a vast shape, it calls `onGiveUp` and finds none.
 */
export function search(
  atlas: Atlas,
  start: Pose,
  first: readonly Link[],
  goal: Goal,
  onGiveUp?: () => void,
): Link[] | undefined {
  const ways: Way[] = [], open = new MinHeap(), id = ++atlas.searches;
  const extend = (before: Way | undefined, link: Link | undefined, isFinished: boolean): void => {
    if (!link) return;
    const cost = (before?.cost ?? 0) + costOf(link), { to } = link;
    if (to.searchId === id && to.cost <= cost) return;
    const estimate = isFinished ? 0 : goal.estimate(to);
    if (estimate === Infinity) return;
    const way = { link, before, cost, isFinished };
    to.searchId = id;
    to.cost = cost;
    open.push(ways.push(way) - 1, cost + estimate);
  };
  extend(undefined, goal.finishFrom(start), true);
  for (const link of first) extend(undefined, link, false);
  let toll = 0;
  while (open.size > 0) {
    const way = ways[open.pop()], spot = way.link.to;
    if (way.isFinished) return linksOf(way);
    if (way.cost > spot.cost) continue;
    toll += atlas.tollAt(spot);
    if (toll > VAST_SPACINGS) {
      onGiveUp?.();
      return undefined;
    }
    extend(way, goal.finishFrom(spot), true);
    for (const link of atlas.stridesOf(spot).links) extend(way, link, false);
    for (const link of atlas.flightsOf(spot).links) extend(way, link, false);
  }
}

function linksOf(last: Way): Link[] {
  const links: Link[] = [];
  for (let way: Way | undefined = last; way; way = way.before) links.push(way.link);
  return links.reverse();
}
