import type { Body } from "../../grid/body.ts";
import { Area } from "../../hitboxes/kernel/piece.ts";
import { include, meet } from "../areas.ts";
import type { Plot } from "../survey.ts";

/** A body that has moved during this many pauses of searches is taken to be on its way. */
const RESTLESS = 2;
/** It has come to rest once this many queries have started without its moving. */
const CALM = 8;
/** Metres up to which the places where a body has been are kept as one. */
const WIDEST = 12;

/** An area in which a body has been. */
export class Change extends Area {
  readonly body: Body;

  constructor({ minX, minZ, maxX, maxZ, body }: Plot) {
    super();
    Object.assign(this, { minX, minZ, maxX, maxZ });
    this.body = body;
  }
}

/** What a body has done since a floor last took it in. */
interface Track {
  readonly changes: Change[];
  pauses: number;
  queries: number;
  hasMoved: boolean;
}

/**
 * The changes that a floor has yet to take in. Tiles round a lift would be out of date before a
 * search in steps had learnt them, so such a search may leave a body out until it comes to rest.
 */
export class Backlog {
  readonly #tracks = new Map<Body, Track>();
  /** How many changes it holds. */
  size = 0;

  add(plot: Plot): void {
    const track = this.#tracks.get(plot.body) ??
      { changes: [], pauses: 0, queries: 0, hasMoved: true };
    const last = track.changes.at(-1);
    this.#tracks.set(plot.body, track);
    track.queries = 0;
    track.hasMoved = true;
    const isNext = last && meet(last, plot) &&
      Math.max(last.maxX - last.minX, last.maxZ - last.minZ) <
        WIDEST + Math.max(plot.maxX - plot.minX, plot.maxZ - plot.minZ);
    if (isNext) return include(last, plot);
    track.changes.push(new Change(plot));
    this.size++;
  }

  /** Notes that a search goes on after a pause. */
  resume(): void {
    for (const track of this.#tracks.values()) {
      if (track.hasMoved) track.pauses++;
      track.hasMoved = false;
    }
  }

  /** Removes and returns the changes: all, or those of the bodies that are not on their way. */
  take(all: boolean): Change[] {
    const taken: Change[] = [];
    for (const [body, track] of this.#tracks) {
      if (!all && body.isLive && track.pauses >= RESTLESS && ++track.queries < CALM) continue;
      taken.push(...track.changes);
      this.#tracks.delete(body);
    }
    this.size -= taken.length;
    return taken;
  }

  /** Whether a change that it holds meets an area. */
  meets(area: Area): boolean {
    return [...this.#tracks.values()].some(({ changes }) =>
      changes.some((change) => meet(change, area))
    );
  }
}
