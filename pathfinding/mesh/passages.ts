// The user's links and the ladders, as ways between polygons.

import { ladderEnds } from "../../grid/leaps/ladder_ends.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import { distance } from "../agent.ts";
import type { Task } from "../survey.ts";
import type { PathLink } from "../types.ts";
import type { Floor } from "./floor.ts";
import type { Passage } from "./polygon.ts";
import { type Stand, standAt, standUnder } from "./stands.ts";

/** What a climb costs beyond its length, in metres. */
const LADDER_PRICE = 1;

/** What `find` gives, which is kept under `key` until the world changes near a point. */
function* remember<Value>(
  floor: Floor,
  point: Point3,
  key: object,
  find: () => Task<Value>,
): Task<Value> {
  const notes = (yield* floor.tileAt(point)).notes ??= new WeakMap();
  if (!notes.has(key)) notes.set(key, yield* find());
  return notes.get(key) as Value;
}

function passageOf(from: Stand, to: Stand, price: number, kind: string, link?: PathLink): Passage {
  price += distance(from.spot, from.place) + distance(to.place, to.spot);
  const action = link ? { index: 1, kind, link } : { index: 1, kind };
  return { from: from.spot, via: [from.place, to.place], to: to.spot, price, action };
}

/** The passages of the links that have a floor at both ends. */
export function* linkPassages(floor: Floor, links: PathLink[]): Task<Passage[]> {
  const passages: Passage[] = [];
  for (const link of links) {
    const { from, to, kind, cost = distance(from, to) } = link;
    const first = yield* remember(floor, from, from, () => standUnder(floor, from));
    const last = first && (yield* remember(floor, to, to, () => standUnder(floor, to)));
    if ((floor.agent.survey.budget -= 0.5) <= 0) yield;
    if (!last) continue;
    passages.push(passageOf(first, last, cost, kind, link));
    if (!link.twoWay) continue;
    passages.push(
      passageOf(last, first, cost, kind, Object.freeze({ ...link, from: to, to: from })),
    );
  }
  return passages;
}

/** The passages up and down the ladders that have a floor at both ends. */
export function* ladderPassages(floor: Floor): Task<Passage[]> {
  const { agent } = floor, passages: Passage[] = [];
  for (const key of agent.survey.ladders) {
    const ladder = key.body;
    if (!ladder.matches(agent.filter)) continue;
    passages.push(
      ...yield* remember(floor, ladder.pose, key, function* () {
        const ends = ladderEnds(agent.place(ladder.pose), ladder);
        if ((agent.survey.budget -= 100) <= 0) yield;
        const foot = ends && (yield* standAt(floor, ends[0]));
        const landing = foot && (yield* standAt(floor, ends[1]));
        if (!landing) return [];
        const price = landing.place.y - foot.place.y +
          distance({ ...ends[1], y: ends[0].y }, ends[0]) + LADDER_PRICE;
        return [passageOf(foot, landing, price, "climb"), passageOf(landing, foot, price, "climb")];
      }),
    );
    if ((agent.survey.budget -= 0.5) <= 0) yield;
  }
  return passages;
}
