import type { Area, Pose } from "../hitboxes/kernel/piece.ts";

/** How many moves it remembers. To check more would cost as much as asking the broad phase. */
const LENGTH = 16;

/** Where a world's latest changes were, so that a cache of one place outlives changes elsewhere. */
export class MoveLog {
  /** The bounds of the move that led to each version, in a ring. */
  readonly #bounds = new Float64Array(4 * LENGTH);
  /** The first version and the last that it can answer for. */
  #first = 0;
  #last = 0;

  /** Notes a change that no cache survives, as a body that comes or goes. */
  reset(version: number): void {
    this.#first = this.#last = version;
  }

  /** Notes the move of a body that reaches `extent` from its pose. */
  add(version: number, { pose, extent }: { pose: Pose; extent: number }, to: Pose): void {
    const bounds = this.#bounds, at = 4 * (version & (LENGTH - 1));
    bounds[at] = Math.min(pose.x, to.x) - extent;
    bounds[at + 1] = Math.min(pose.z, to.z) - extent;
    bounds[at + 2] = Math.max(pose.x, to.x) + extent;
    bounds[at + 3] = Math.max(pose.z, to.z) + extent;
    this.#last = version;
  }

  /** True if it is sure that nothing in an area has changed since a version. */
  spares(area: Area, since: number): boolean {
    const bounds = this.#bounds, last = this.#last;
    if (since < this.#first || last - since > LENGTH) return false;
    for (let version = since + 1; version <= last; version++) {
      const at = 4 * (version & (LENGTH - 1));
      if (bounds[at] > area.maxX || bounds[at + 2] < area.minX) continue;
      if (bounds[at + 1] <= area.maxZ && bounds[at + 3] >= area.minZ) return false;
    }
    return true;
  }
}
