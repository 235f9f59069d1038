import type { Task } from "../survey.ts";
import type { Floor } from "./floor.ts";
import type { Polygon, Region } from "./polygon.ts";

/** The region that a polygon is known to be in, if that still holds. */
export function regionOf(floor: Floor, { region }: Polygon): Region | null {
  return region?.version === floor.version ? region : null;
}

/** Finds the polygons that are joined to one by walking, a few at a time. */
export class Flood {
  readonly #found: Set<Polygon>;
  readonly #floor: Floor;
  readonly #region: Region;
  #next = 0;

  constructor(floor: Floor, seed: Polygon) {
    this.#floor = floor;
    this.#found = new Set([seed]);
    this.#region = { version: floor.version, polygons: [seed], isClosed: true };
  }

  /**
   * Goes on from `count` more polygons. Once there are none left it marks them all as a region, and
   * returns true. Without `mayLearn` it stops where portals are not known.
   */
  *advance(count: number, mayLearn: boolean): Task<boolean> {
    const floor = this.#floor,
      region = this.#region,
      { polygons } = region,
      found = this.#found;
    for (; count > 0 && this.#next < polygons.length; count--) {
      const polygon = polygons[this.#next++];
      const portals = polygon.portals ?? (mayLearn ? yield* floor.link(polygon) : null);
      if (!portals) region.isClosed = false;
      for (const { to } of portals ?? []) {
        if (found.size < found.add(to).size) polygons.push(to);
      }
      if ((floor.agent.survey.budget -= 0.25) <= 0) yield;
    }
    if (this.#next < polygons.length) return false;
    // What has been replaced may join what is now apart.
    if (!polygons.some(({ isStale }) => isStale)) {
      for (const polygon of polygons) polygon.region = region;
    }
    return true;
  }
}
