import { Area } from "../../hitboxes/kernel/piece.ts";
import type { Part } from "../body.ts";
import type { ObstacleFilter } from "../types.ts";
import type { World } from "../world.ts";

/** How far past the area asked for it looks, in metres, so that the next steps need not look. */
const MARGIN = 1;

/**
 * The parts that a filter sees round a moving point. It asks the broad phase again only when the
 * point has gone some way or the world has changed.
 */
export class Neighbourhood extends Area {
  /** The solids are the first `solidCount` of these, and the triggers follow up to `count`. */
  readonly parts: Part[] = [];
  solidCount = 0;
  count = 0;
  #version = -1;
  readonly world: World;
  readonly filter: ObstacleFilter;

  constructor(world: World, filter: ObstacleFilter) {
    super();
    this.world = world;
    this.filter = filter;
  }

  /** Makes sure that it holds every part that meets `area`. It may hold more. */
  cover(area: Area): void {
    if (
      this.#version !== this.world.version || area.minX < this.minX || area.maxX > this.maxX ||
      area.minZ < this.minZ || area.maxZ > this.maxZ
    ) this.#gather(area);
  }

  #gather(area: Area): void {
    const { world, parts } = this;
    this.#version = world.version;
    this.minX = area.minX - MARGIN;
    this.minZ = area.minZ - MARGIN;
    this.maxX = area.maxX + MARGIN;
    this.maxZ = area.maxZ + MARGIN;
    let solids = 0, count = 0;
    for (let i = 0, found = world.index.gather(this, parts); i < found; i++) {
      const part = parts[i];
      if (!part.owner.matches(this.filter)) continue;
      if (part.owner.isTrigger) parts[count++] = part;
      else {
        parts[count++] = parts[solids];
        parts[solids++] = part;
      }
    }
    this.solidCount = solids;
    this.count = count;
  }
}
