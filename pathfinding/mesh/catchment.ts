import type { Task } from "../survey.ts";
import type { Floor } from "./floor.ts";
import type { Polygon } from "./polygon.ts";
import type { Extras } from "./polygon_search.ts";

/**
 * Finds the polygons from which any way leads to one, a few at a time. Leaps and links may be
 * one-way, so regions alone cannot tell that a roof is out of reach.
 */
export class Catchment {
  readonly polygons: Polygon[];
  readonly #found: Set<Polygon>;
  readonly #floor: Floor;
  readonly #extras: Extras;
  readonly #version: number;
  /** How many of the polygons have been followed back along walks, and along the other ways. */
  #walked = 0;
  #entered = 0;

  constructor(floor: Floor, extras: Extras, seed: Polygon) {
    this.#floor = floor;
    this.#extras = extras;
    this.#version = floor.version;
    this.#found = new Set(this.polygons = [seed]);
  }

  /**
   * Goes back from `count` more of the polygons that it `admits`. It is `"closed"` once it has them
   * all, and `"open"` if one of them `isStart`, or if a change of the floor has left that in doubt.
   */
  *advance(
    count: number,
    admits: (polygon: Polygon) => boolean,
    isStart: (polygon: Polygon) => boolean,
  ): Task<"growing" | "closed" | "open"> {
    const floor = this.#floor, { polygons } = this, { passages, leaps } = this.#extras;
    const isNew = (polygon: Polygon): boolean => !this.#found.has(polygon) && admits(polygon);
    for (; count > 0 && this.#entered < polygons.length; count--) {
      let sources: Polygon[];
      if (this.#walked < polygons.length) {
        const polygon = polygons[this.#walked++];
        if (isStart(polygon) || polygon.isStale) return "open";
        sources = (polygon.portals ?? (yield* floor.link(polygon))).map(({ to }) => to);
      } else {
        const polygon = polygons[this.#entered++];
        sources = leaps ? yield* leaps.into(polygon, isNew) : [];
        for (const { from, to } of passages) if (to.polygon === polygon) sources.push(from.polygon);
      }
      for (const source of sources) {
        if (!isNew(source)) continue;
        this.#found.add(source);
        polygons.push(source);
      }
      if ((floor.agent.survey.budget -= 0.25) <= 0) yield;
    }
    if (floor.version !== this.#version) return "open";
    return this.#entered < polygons.length ? "growing" : "closed";
  }
}
