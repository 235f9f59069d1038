import type { Area, Pose } from "../hitboxes/kernel/piece.ts";

/** How many moves it remembers. To check more would cost as much as asking the broad phase. */
const LENGTH = 16;

/** Where a world's latest changes were, so that a cache of one place outlives changes elsewhere. */
export class MoveLog {
  /** The centre and half the side of a square round the move that led to each version, in a ring. */
  readonly #squares = new Float64Array(3 * LENGTH);
  /** The first version and the last that it can answer for. */
  #first = 0;
  #last = 0;

  /** Notes a change that no cache survives, as a body that comes or goes. */
  reset(version: number): void {
    this.#first = this.#last = version;
  }

  /** Notes the move of a body that reaches `extent` from its pose. */
  add(version: number, { pose, extent }: { pose: Pose; extent: number }, to: Pose): void {
    const squares = this.#squares, at = 3 * (version & (LENGTH - 1));
    squares[at] = to.x;
    squares[at + 1] = to.z;
    squares[at + 2] = extent + Math.abs(to.x - pose.x) + Math.abs(to.z - pose.z);
    this.#last = version;
  }

  /** True if it is sure that nothing in an area has changed since a version. */
  spares(area: Area, since: number): boolean {
    const squares = this.#squares, last = this.#last;
    if (since < this.#first || last - since > LENGTH) return false;
    for (let version = since + 1; version <= last; version++) {
      const at = 3 * (version & (LENGTH - 1)), x = squares[at], z = squares[at + 1];
      const reach = squares[at + 2];
      if (x - reach > area.maxX || x + reach < area.minX) continue;
      if (z - reach <= area.maxZ && z + reach >= area.minZ) return false;
    }
    return true;
  }
}
