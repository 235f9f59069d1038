import { TOUCH } from "../../core/tolerances.ts";
import { type Piece, STRIDE } from "./piece.ts";
import { Probe } from "./probe.ts";

/**
 * Tests a probe against a concave outline as a whole. Its convex pieces will not do: the way out of
 * one leads into the next, and a point on a seam is inside neither.
 *
 * The places where the probe just touches lie on the edges moved outward by its radius, and on
 * circles round the corners. The nearest free one is the nearest point of one such curve, or a
 * point where two cross.
 */
export class ConcaveTest {
  /** Stays where the test starts, in the outline's own frame. */
  readonly #start = new Probe();
  /** Goes to each place that may be free. */
  readonly #trial = new Probe();
  #whole!: Piece;
  /** The move to try, and the best so far with its length. */
  #x = 0;
  #z = 0;
  #bestX = 0;
  #bestZ = 0;
  #depth = 0;
  /** The edge that last ruled out a trial. It is likely to rule out the next. */
  #blocker = 0;

  /** As `Probe.overlaps`, for `whole` at the pose that takes its piece `local` to `placed`. */
  overlaps(whole: Piece, local: Piece, placed: Piece, probe: Probe): boolean {
    if (probe.top <= placed.bottom + TOUCH || probe.bottom >= placed.top - TOUCH) return false;
    const from = local.outline, to = placed.outline, start = this.#start;
    const cos = from[2] * to[2] + from[3] * to[3], sin = from[3] * to[2] - from[2] * to[3];
    const x = probe.x - to[0], z = probe.z - to[1];
    start.x = from[0] + x * cos - z * sin;
    start.z = from[1] + x * sin + z * cos;
    start.radius = probe.radius;
    start.measure(this.#whole = whole);
    if (start.distance >= start.radius - TOUCH) return false;

    this.#findWayOut();
    probe.nx = (this.#bestX * cos + this.#bestZ * sin) / this.#depth;
    probe.nz = (this.#bestZ * cos - this.#bestX * sin) / this.#depth;
    probe.distance = probe.radius - this.#depth;
    return true;
  }

  /** Tries straight out first, then searches ever further. */
  #findWayOut(): void {
    const start = this.#start, least = start.radius - start.distance;
    this.#x = start.nx * least;
    this.#z = start.nz * least;
    this.#depth = Infinity;
    this.#try();
    for (let limit = 2 * least; this.#depth === Infinity && limit < Infinity; limit *= 2) {
      this.#depth = limit;
      this.#search();
      if (this.#depth === limit) this.#depth = Infinity;
    }
  }

  /** Keeps the move if it is the shortest yet that frees the probe. NaN, for no crossing, is not. */
  #try(): void {
    const start = this.#start, trial = this.#trial, x = this.#x, z = this.#z;
    const depth = Math.sqrt(x * x + z * z);
    if (!(depth < this.#depth)) return;
    trial.x = start.x + x;
    trial.z = start.z + z;
    if (this.#isBlocked()) return;
    trial.measure(this.#whole);
    if (trial.distance < start.radius - TOUCH) return;
    this.#bestX = x;
    this.#bestZ = z;
    this.#depth = depth;
  }

  /** Whether the trial overlaps an edge. Most do, and this is far quicker than measuring. */
  #isBlocked(): boolean {
    const outline = this.#whole.outline, { x, z } = this.#trial;
    const reach = Math.max(0, this.#start.radius - TOUCH);
    for (let step = 0; step < outline.length; step += STRIDE) {
      const i = (this.#blocker + step) % outline.length,
        toX = x - outline[i],
        toZ = z - outline[i + 1];
      const out = toX * outline[i + 2] + toZ * outline[i + 3];
      const along = toZ * outline[i + 2] - toX * outline[i + 3];
      const beyond = Math.max(0, -along, along - outline[i + 4]);
      if (out * out + beyond * beyond >= reach * reach) continue;
      this.#blocker = i;
      return true;
    }
    return false;
  }

  /** Visits each curve that passes within `#depth`. */
  #search(): void {
    const outline = this.#whole.outline, { x, z, radius } = this.#start;
    for (let i = 0; i < outline.length; i += STRIDE) {
      const toX = outline[i] - x, toZ = outline[i + 1] - z;
      const toLine = toX * outline[i + 2] + toZ * outline[i + 3] + radius;
      const along = toX * outline[i + 3] - toZ * outline[i + 2];
      const beyond = Math.max(0, -along, along - outline[i + 4]);
      if (Math.sqrt(toLine * toLine + beyond * beyond) < this.#depth) this.#searchLine(i);
      if (Math.sqrt(toX * toX + toZ * toZ) - radius < this.#depth) this.#searchCircle(i);
    }
  }

  /** Tries a moved edge where it is nearest, and where it crosses other edges and circles. */
  #searchLine(edge: number): void {
    const outline = this.#whole.outline, { x, z, radius } = this.#start;
    const nx = outline[edge + 2], nz = outline[edge + 3];
    const toLine = (outline[edge] - x) * nx + (outline[edge + 1] - z) * nz + radius;
    const first = (outline[edge + 1] - z) * nx - (outline[edge] - x) * nz;
    const footX = this.#x = nx * toLine, footZ = this.#z = nz * toLine;
    this.#try();
    for (let i = 0; i < outline.length; i += STRIDE) {
      const toX = outline[i] - x - footX, toZ = outline[i + 1] - z - footZ;
      const atLine = (toX * outline[i + 2] + toZ * outline[i + 3] + radius) /
        (nx * outline[i + 3] - nz * outline[i + 2]);
      const aside = toX * nx + toZ * nz, halfChord = Math.sqrt(radius * radius - aside * aside);
      for (let side = -1; side <= 1; side++) {
        const along = side === 0 ? atLine : toZ * nx - toX * nz + side * halfChord;
        if (!(along > first - TOUCH && along < first + outline[edge + 4] + TOUCH)) continue;
        this.#x = footX - nz * along;
        this.#z = footZ + nx * along;
        this.#try();
      }
    }
  }

  /** Tries a corner's circle where it is nearest, and where it crosses other circles. */
  #searchCircle(corner: number): void {
    const outline = this.#whole.outline, { x, z, radius } = this.#start;
    const toX = outline[corner] - x, toZ = outline[corner + 1] - z;
    const scale = 1 - radius / Math.sqrt(toX * toX + toZ * toZ);
    this.#x = toX * scale;
    this.#z = toZ * scale;
    this.#try();
    for (let i = 0; i < corner; i += STRIDE) {
      const halfX = (outline[i] - outline[corner]) / 2;
      const halfZ = (outline[i + 1] - outline[corner + 1]) / 2;
      const spread = Math.sqrt(radius * radius / (halfX * halfX + halfZ * halfZ) - 1);
      for (let side = -1; side <= 1; side += 2) {
        this.#x = toX + halfX - side * spread * halfZ;
        this.#z = toZ + halfZ + side * spread * halfX;
        this.#try();
      }
    }
  }
}
