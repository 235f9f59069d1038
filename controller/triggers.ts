import { CONTACT_GAP } from "../core/tolerances.ts";
import type { Body } from "../grid/body.ts";
import type { Slider } from "./slide.ts";

/** A stay in a trigger, or in a group of them. */
class Visit {
  isNew = true;
  /** When it begins and ends, in fractions of the move in hand. */
  enter = 1;
  leave = 0;
  body: Body;

  constructor(body: Body) {
    this.body = body;
  }
}

/** Sweeps a character through triggers, and reports each entry and exit in order. */
export class Triggers {
  readonly #mover: Slider;
  #visits: Visit[] = [];
  /** Where the last sweep ended. */
  #x = 0;
  #y = 0;
  #z = 0;

  constructor(mover: Slider) {
    this.#mover = mover;
  }

  /** Follows the character to where it is now. It must have come in a straight line. */
  sweep(): void {
    const near = this.#mover.near;
    if (near.count > near.solidCount || this.#visits.length > 0) this.#sweep();
    this.skip();
  }

  /** Goes to where the character is now, past whatever lies between. */
  skip(): void {
    this.#x = this.#mover.x;
    this.#y = this.#mover.y;
    this.#z = this.#mover.z;
  }

  /** The stay in a trigger's thing, which begins with the next sweep if it has not yet. */
  visit(body: Body): Visit {
    const visits = this.#visits;
    let i = 0;
    while (i < visits.length && visits[i].body.thing !== body.thing) i++;
    if (!visits[i]?.body.isLive) (visits[i] ??= new Visit(body)).body = body;
    return visits[i];
  }

  #sweep(): void {
    const mover = this.#mover, near = mover.near, visits = this.#visits;
    // The probe goes backward, from here to where the last sweep ended.
    mover.dx = this.#x - mover.x;
    mover.dz = this.#z - mover.z;
    const probe = mover.aim();
    probe.dy = this.#y - mover.y;
    probe.radius -= CONTACT_GAP;
    for (let i = near.solidCount; i < near.count; i++) {
      if (!probe.hits(near.parts[i])) continue;
      const visit = this.visit(near.parts[i].owner);
      visit.enter = Math.min(visit.enter, Math.max(0, 1 - probe.leave));
      visit.leave = Math.max(visit.leave, Math.min(1, 1 - probe.enter));
    }
    let hasNews = false;
    for (let i = 0; i < visits.length; i++) hasNews ||= visits[i].isNew || visits[i].leave < 1;
    if (hasNews) this.#report();
    for (let i = 0; i < visits.length; i++) visits[i].leave = 0;
  }

  #report(): void {
    const news: [time: number, name: "triggerEnter" | "triggerExit", body: Body][] = [];
    for (const visit of this.#visits) {
      const { isNew, enter, leave, body } = visit;
      if (isNew) news.push([Math.min(enter, leave), "triggerEnter", body]);
      if (leave < 1) news.push([leave, "triggerExit", body]);
      visit.isNew = false;
    }
    news.sort((a, b) => a[0] - b[0] || a[2].order - b[2].order);
    for (const [, name, { obstacle }] of news) this.#mover.events.queue(name, { obstacle });
    this.#visits = this.#visits.filter((visit) => visit.leave === 1);
  }
}
