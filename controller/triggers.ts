import { CONTACT_GAP } from "../core/tolerances.ts";
import type { Body } from "../grid/body.ts";
import type { Slider } from "./slide.ts";

/** Sweeps a character through triggers, and reports each entry and exit in order. */
export class Triggers {
  readonly #mover: Slider;
  /** How many of the character's `visits`, at their end, have yet to be reported. */
  #unreported = 0;
  /** When each visit begins and ends, in fractions of the move in hand. */
  readonly #enter: number[] = [];
  readonly #leave: number[] = [];
  /** Whether there is a trigger to enter or to leave. */
  #hasAny = false;
  /** Where the last sweep ended. */
  #x = 0;
  #y = 0;
  #z = 0;

  constructor(mover: Slider) {
    this.#mover = mover;
  }

  /** Follows the character to where it is now. It must have come in a straight line. */
  sweep(): void {
    if (!this.#hasAny) return;
    this.#sweep();
    this.skip();
  }

  /** Goes to where the character is now, past whatever lies between. */
  skip(): void {
    const mover = this.#mover;
    this.#hasAny = mover.near.world.triggerCount > 0 || mover.character.visits.length > 0;
    if (!this.#hasAny) return;
    this.#x = mover.x;
    this.#y = mover.y;
    this.#z = mover.z;
  }

  /** The index of the stay in a trigger's thing, which begins with the next sweep if it is new. */
  visit(body: Body): number {
    const character = this.#mover.character, visits = character.visits;
    let i = 0;
    while (i < visits.length && visits[i].thing !== body.thing) i++;
    if (i === visits.length) {
      this.#unreported++;
      this.#enter[i] = 1;
    }
    // Of several triggers of one thing that it meets at once, the oldest stands for the thing.
    const isOlder = i >= character.visits.length - this.#unreported &&
      body.order < visits[i]?.order;
    if (!visits[i]?.isLive || isOlder) {
      character.visits = [...visits.slice(0, i), body, ...visits.slice(i + 1)];
    }
    return i;
  }

  #sweep(): void {
    const mover = this.#mover,
      { near, character } = mover,
      enter = this.#enter,
      leave = this.#leave;
    // The probe goes backward, from here to where the last sweep ended.
    mover.dx = this.#x - mover.x;
    mover.dz = this.#z - mover.z;
    const probe = mover.aim();
    probe.dy = this.#y - mover.y;
    probe.radius -= CONTACT_GAP;
    for (let i = character.visits.length + near.count - near.solidCount; i-- > 0;) leave[i] = 0;
    for (let i = near.solidCount; i < near.count; i++) {
      if (!probe.hits(near.parts[i])) continue;
      const visit = this.visit(near.parts[i].owner);
      if (this.#unreported > 0) enter[visit] = Math.min(enter[visit], Math.max(0, 1 - probe.leave));
      leave[visit] = Math.max(leave[visit], Math.min(1, 1 - probe.enter));
    }
    let hasNews = this.#unreported > 0;
    for (let i = 0; i < character.visits.length; i++) hasNews ||= leave[i] < 1;
    if (hasNews) this.#report();
  }

  #report(): void {
    const character = this.#mover.character, { visits, announcer } = character;
    const news: [time: number, isNew: number, name: "triggerEnter" | "triggerExit", body: Body][] =
      [];
    visits.forEach((body, i) => {
      const leave = this.#leave[i], isNew = i >= visits.length - this.#unreported;
      if (isNew) news.push([Math.min(this.#enter[i], leave), 1, "triggerEnter", body]);
      if (leave < 1) news.push([leave, isNew ? 1 : 0, "triggerExit", body]);
    });
    // At one moment, it leaves where it has been before it enters anywhere else.
    news.sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[3].order - b[3].order);
    for (const [, , name, { obstacle }] of news) announcer?.events.queue(name, { obstacle });
    character.visits = visits.filter((_, i) => this.#leave[i] === 1);
    this.#unreported = 0;
  }
}
