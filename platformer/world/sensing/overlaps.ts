import { FLUSH } from "../../../core/tolerances.ts";
import { SOLID } from "../../kinds.ts";
import { boxesOverlap, type Rect } from "../../rect.ts";
import type { Actor } from "../actor.ts";
import { meet } from "../filter.ts";
import { without } from "../item.ts";
import type { WorldState } from "../state.ts";

/** A box, with the place at which the tick found it. */
export interface Track extends Rect {
  fromX: number;
  fromY: number;
}

/** An actor in the broad phase, with the bounds of its move along and across the sorted axis. */
class SweptActor {
  start = 0;
  end = 0;
  low = 0;
  high = 0;
  readonly actor: Actor;

  constructor(actor: Actor) {
    this.actor = actor;
  }
}

/** Shifts per entry after which an insertion sort gives way to a full one. */
const MAX_SHIFTS = 32;

/**
 * Finds the actors that meet and part. Sort and sweep, along the axis on which they are more spread
 * out. Little changes order in a tick, so an insertion sort is nearly free.
 */
export class Overlaps {
  #entries: SweptActor[] = [];
  /** The list of actors that the entries were made from. */
  #actors: readonly Actor[] = [];
  #isVertical = false;
  readonly #changes: [a: Actor, b: Actor][] = [];

  /** Posts the events of the tick that has just been moved. */
  update(stage: WorldState): void {
    if (!stage.events.has("overlap") && !stage.events.has("separate")) return;
    if (this.#actors !== stage.actors.copy) this.#enlist(stage.actors.copy);
    this.#measure();
    this.#sort();
    this.#findMeetings();
    if (this.#changes.length > 0) this.#post(stage, "overlap");
    this.#findPartings();
    if (this.#changes.length > 0) this.#post(stage, "separate");
  }

  /** Catches up with the actors that have come and gone, and keeps the order of the others. */
  #enlist(actors: readonly Actor[]): void {
    const known = new Set(this.#actors);
    this.#entries = this.#entries.filter(({ actor }) => !actor.isRemoved);
    for (const actor of actors) if (!known.has(actor)) this.#entries.push(new SweptActor(actor));
    this.#actors = actors;
  }

  #measure(): void {
    const entries = this.#entries, isVertical = this.#isVertical;
    let along = 0, across = 0, alongSquared = 0, acrossSquared = 0;
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i], { x, y, fromX, fromY, width, height } = entry.actor;
      const left = Math.min(x, fromX), right = Math.max(x, fromX) + width;
      const top = Math.min(y, fromY), bottom = Math.max(y, fromY) + height;
      const start = entry.start = isVertical ? top : left;
      const low = entry.low = isVertical ? left : top;
      entry.end = isVertical ? bottom : right;
      entry.high = isVertical ? right : bottom;
      along += start;
      across += low;
      alongSquared += start * start;
      acrossSquared += low * low;
    }
    const spreadAlong = alongSquared * entries.length - along * along;
    const spreadAcross = acrossSquared * entries.length - across * across;
    if (spreadAcross > 2 * spreadAlong) this.#isVertical = !isVertical;
  }

  #sort(): void {
    const entries = this.#entries;
    let shifts = MAX_SHIFTS * entries.length;
    for (let i = 1; i < entries.length && shifts >= 0; i++) {
      const entry = entries[i];
      let place = i;
      for (; place > 0 && entries[place - 1].start > entry.start; place--) {
        entries[place] = entries[place - 1];
      }
      entries[place] = entry;
      shifts -= i - place;
    }
    if (shifts < 0) entries.sort((a, b) => a.start - b.start);
  }

  #findMeetings(): void {
    const entries = this.#entries;
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i], { end, low, high } = entry;
      for (let j = i + 1; j < entries.length && entries[j].start < end; j++) {
        const other = entries[j];
        if (other.low >= high || other.high <= low) continue;
        const isFirst = entry.actor.id < other.actor.id;
        const a = isFirst ? entry.actor : other.actor, b = isFirst ? other.actor : entry.actor;
        if (a.partners.includes(b) || !meet(a, b)) continue;
        // Two that stop each other go round each other, where straight lines would cut a corner.
        if (!((a.blocking | b.blocking) & SOLID ? boxesOverlap(a, b) : pathsMeet(a, b))) continue;
        a.partners = [...a.partners, b];
        this.#changes.push([a, b]);
      }
    }
  }

  #findPartings(): void {
    const entries = this.#entries;
    for (let i = 0; i < entries.length; i++) {
      const a = entries[i].actor, { partners } = a;
      for (let j = 0; j < partners.length; j++) {
        const b = partners[j];
        if (!b.isRemoved && boxesOverlap(a, b)) continue;
        a.partners = without(a.partners, b);
        this.#changes.push([a, b]);
      }
    }
  }

  #post(stage: WorldState, name: "overlap" | "separate"): void {
    const changes = this.#changes.splice(0);
    changes.sort(([a, b], [c, d]) => a.id - c.id || b.id - d.id);
    for (const [a, b] of changes) {
      stage.events.queue(name, { a, b }, () => !a.isRemoved && !b.isRemoved);
    }
  }
}

/** Whether two boxes overlap at any moment of the tick, each going straight as it is drawn. */
export function pathsMeet(a: Track, b: Track): boolean {
  let enter = 0, exit = 1;
  for (let axis = 0; axis < 2; axis++) {
    const from = axis ? a.fromY - b.fromY : a.fromX - b.fromX;
    const step = (axis ? a.y - b.y : a.x - b.x) - from;
    const least = FLUSH - (axis ? a.height : a.width), most = (axis ? b.height : b.width) - FLUSH;
    if (step !== 0) {
      enter = Math.max(enter, ((step > 0 ? least : most) - from) / step);
      exit = Math.min(exit, ((step > 0 ? most : least) - from) / step);
    } else if (from <= least || from >= most) return false;
  }
  return enter < exit;
}
