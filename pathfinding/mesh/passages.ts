// The user's links and the ladders, as ways between polygons.

import type { Point3 } from "../../hitboxes/types.ts";
import { distance } from "../agent.ts";
import type { Task } from "../survey.ts";
import type { PathLink } from "../types.ts";
import type { Floor } from "./floor.ts";
import type { Passage } from "./polygon.ts";
import { type Stand, standUnder } from "./stands.ts";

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
