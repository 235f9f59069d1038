import { Area } from "../../hitboxes/kernel/piece.ts";
import type { Part } from "../body.ts";
import type { ObstacleFilter } from "../types.ts";
import type { World } from "../world.ts";

/** Up to this many parts are sorted without allocating. */
const FEW = 48;

/**
 * The parts that a filter sees round a moving point. It asks the broad phase again only when the
 * point has gone some way or the world has changed.
 */
export class Neighbourhood extends Area {
  /** The first `solidCount` are solids, and triggers follow up to `count`. Both are oldest first. */
  readonly parts: Part[] = [];
  /** Their slots in the broad phase, whose bounds lie closer together in memory than the parts do. */
  readonly slots: number[] = [];
  solidCount = 0;
  count = 0;
  /** Result of `select`. */
  readonly selected: Part[] = [];
  selectedCount = 0;
  /** How far past the area asked for it looks, in metres, so that the next steps need not look. */
  margin = 1;
  /** The world's version at which the parts were right; −1 for never. */
  version = -1;
  /** Set whenever it has asked the broad phase. */
  isFresh = false;
  /** Set while it holds what was kept for a character, with no change there since. */
  isRecalled = false;
  readonly world: World;
  filter: ObstacleFilter;

  constructor(world: World, filter: ObstacleFilter) {
    super();
    this.world = world;
    this.filter = filter;
  }

  /** Sees through another filter from now on. */
  setFilter(filter: ObstacleFilter): void {
    if (filter !== this.filter) this.version = -1;
    this.filter = filter;
  }

  /** Makes sure that it holds every part that meets `area`. It may hold more. */
  cover(area: Area): void {
    if (
      this.version !== this.world.version || area.minX < this.minX || area.maxX > this.maxX ||
      area.minZ < this.minZ || area.maxZ > this.maxZ
    ) this.#gather(area);
  }

  /** Lists the solids that meet an area which it covers. */
  select(area: Area): void {
    const { parts, slots, selected, solidCount, world: { index } } = this;
    let count = 0;
    for (let i = 0; i < solidCount; i++) {
      if (index.meets(slots[i], area)) selected[count++] = parts[i];
    }
    this.selectedCount = count;
  }

  #gather(area: Area): void {
    const { world, parts } = this;
    this.version = world.version;
    this.isFresh = true;
    this.isRecalled = false;
    this.minX = area.minX - this.margin;
    this.minZ = area.minZ - this.margin;
    this.maxX = area.maxX + this.margin;
    this.maxZ = area.maxZ + this.margin;
    let solids = 0, count = 0;
    for (let i = 0, found = world.index.gather(this, parts); i < found; i++) {
      const part = parts[i];
      if (!part.owner.matches(this.filter)) continue;
      if (!part.owner.isTrigger) solids++;
      // An insertion sort.
      let at = count++;
      for (; at > 0 && count <= FEW && compareParts(part, parts[at - 1]) < 0; at--) {
        parts[at] = parts[at - 1];
      }
      parts[at] = part;
    }
    if (count > FEW) {
      parts.length = count;
      parts.sort(compareParts);
    }
    for (let i = 0; i < count; i++) this.slots[i] = parts[i].slot;
    this.solidCount = solids;
    this.count = count;
  }
}

/** Solids before triggers, and then the order of adding. The broad phase's depends on its history. */
export function compareParts(a: Part, b: Part): number {
  const { owner } = a, other = b.owner;
  if (owner === other) return owner.parts.indexOf(a) - owner.parts.indexOf(b);
  if (owner.isTrigger !== other.isTrigger) return owner.isTrigger ? 1 : -1;
  return owner.order - other.order;
}
