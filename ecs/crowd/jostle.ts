import { cos, sin } from "../../core/math.ts";
import { Box } from "../space/box_index.ts";
import { enlarged } from "../kernel/store.ts";
import type { Agents } from "./agents.ts";
import type { CrowdGrid } from "./crowd_grid.ts";

/** Agents are neighbours within this multiple of their radii's sum, as the solver may close a gap. */
export const NEIGHBOUR_REACH = 1.1;
/** The most pairs that one agent opens. It keeps a pile on one spot from costing its square. */
const MAX_PAIRS = 12;
/** How many times heavier than it is the agent ahead counts, at a corner. */
const RIGHT_OF_WAY = 100;
/** Successive multiples of this angle never line up. */
const GOLDEN_ANGLE = 2.399963229728653;

/** Finds the neighbours in a crowd and pushes them apart, by Gauss–Seidel on their positions. */
export class Jostle {
  /** The two places of each pair of neighbours. */
  pairs = new Int32Array(256);
  /** Twice the number of pairs. */
  end = 0;
  /** The largest radius whose neighbours are all in the adjoining cells. */
  usualRadius = NaN;
  readonly #box = new Box();

  findPairs(agents: Agents, grid: CrowdGrid): void {
    const { count, radius, categoryBits, maskBits } = agents;
    let present = 0, sharedCategories = -1, sharedMask = -1;
    for (let i = 0; i < count; i++) {
      present |= categoryBits[i];
      sharedCategories &= categoryBits[i];
      sharedMask &= maskBits[i];
    }
    const allMeet = (sharedCategories & sharedMask) !== 0;
    this.end = 0;
    for (let i = 0; i < count; i++) {
      if ((maskBits[i] & present) === 0) continue;
      if (radius[i] > this.usualRadius) this.#pairLarge(agents, grid, i);
      else this.#pairUsual(agents, grid, i, allMeet);
    }
  }

  /** Looks only ahead, along its row and in the one above, so that each pair is met once. */
  #pairUsual(
    agents: Agents,
    { starts, buckets, stride }: CrowdGrid,
    i: number,
    allMeet: boolean,
  ): void {
    const { count, x, y, radius, categoryBits, maskBits } = agents, { usualRadius } = this;
    this.#reserve(MAX_PAIRS);
    const { pairs } = this, bucket = buckets[i], full = this.end + 2 * MAX_PAIRS;
    const ownX = x[i], ownY = y[i], own = radius[i], category = categoryBits[i], mask = maskBits[i];
    let { end } = this, at = i + 1, last = starts[bucket + 2];
    for (let row = 0; row < 2; row++) {
      for (; at < last && end < full; at++) {
        const j = at < count ? at : at - count, dx = x[j] - ownX, dy = y[j] - ownY;
        const reach = (own + radius[j]) * NEIGHBOUR_REACH;
        if (radius[j] > usualRadius) continue;
        if (!allMeet && !(mask & categoryBits[j] && maskBits[j] & category)) continue;
        // Written always and kept if near: a branch on the distance could not be predicted.
        pairs[end] = i;
        pairs[end + 1] = j;
        end += 2 * +(dx * dx + dy * dy < reach * reach);
      }
      at = starts[bucket + stride - 1];
      last = starts[bucket + stride + 2];
    }
    this.end = end;
  }

  /** A large agent searches all round, and opens its pairs with those that are smaller. */
  #pairLarge(agents: Agents, grid: CrowdGrid, i: number): void {
    const { x, y, radius, categoryBits, maskBits } = agents, own = radius[i];
    const count = grid.find(this.#box.around(x[i], y[i], 2 * own * NEIGHBOUR_REACH));
    const ratio = own / this.usualRadius, full = this.end + 8 * MAX_PAIRS * ratio * ratio;
    this.#reserve(count);
    for (let k = 0; k < count && this.end < full; k++) {
      const j = grid.found[k], dx = x[j] - x[i], dy = y[j] - y[i];
      const reach = (own + radius[j]) * NEIGHBOUR_REACH;
      if (radius[j] > own || (radius[j] === own && j <= i)) continue;
      if (!(dx * dx + dy * dy < reach * reach)) continue;
      if (!(maskBits[i] & categoryBits[j] && maskBits[j] & categoryBits[i])) continue;
      this.pairs[this.end++] = i;
      this.pairs[this.end++] = j;
    }
  }

  #reserve(more: number): void {
    const needed = this.end + 2 * more;
    if (needed > this.pairs.length) this.pairs = enlarged(this.pairs, 2 * needed);
  }

  /**
   * Parts each overlapping pair, the lighter agent moving further. The last round runs backward,
   * which cancels the drift of the first, and records each agent's `resistance`.
   */
  separate(agents: Agents, isLast: boolean): void {
    const { x, y, radius, mass, headingX, headingY, resistance, atCorner } = agents,
      { pairs, end } = this;
    const step = isLast ? -2 : 2, hasCorners = atCorner.lastIndexOf(1, agents.count - 1) >= 0;
    for (let at = isLast ? end - 2 : 0; at >= 0 && at < end; at += step) {
      const i = pairs[at], j = pairs[at + 1], dx = x[j] - x[i], dy = y[j] - y[i];
      const reach = radius[i] + radius[j], squared = dx * dx + dy * dy;
      if (!(squared < reach * reach)) continue;
      if (squared === 0) {
        nudge(agents, j, at);
        continue;
      }
      const distance = Math.sqrt(squared);
      let massI = mass[i], massJ = mass[j];
      if (hasCorners && (atCorner[i] | atCorner[j]) !== 0 && haveOneWay(agents, i, j)) {
        const lead = dx * (headingX[i] + headingX[j]) + dy * (headingY[i] + headingY[j]);
        if (lead > 0) massJ *= RIGHT_OF_WAY;
        else massI *= RIGHT_OF_WAY;
      }
      const perMass = (reach - distance) / (distance * (massI + massJ));
      const backI = perMass * massJ, backJ = perMass * massI;
      x[i] -= dx * backI;
      y[i] -= dy * backI;
      x[j] += dx * backJ;
      y[j] += dy * backJ;
      if (!isLast) continue;
      const aheadI = dx * headingX[i] + dy * headingY[i];
      const aheadJ = -dx * headingX[j] - dy * headingY[j];
      resistance[i] += backI * (aheadI + Math.abs(aheadI)) / 2;
      resistance[j] += backJ * (aheadJ + Math.abs(aheadJ)) / 2;
    }
  }
}

/** Whether both agents are walking, and not straight at each other. */
function haveOneWay({ headingX, headingY }: Agents, i: number, j: number): boolean {
  const cosine = headingX[i] * headingX[j] + headingY[i] * headingY[j];
  const isStill = (headingX[i] === 0 && headingY[i] === 0) ||
    (headingX[j] === 0 && headingY[j] === 0);
  return !isStill && cosine > -0.9;
}

/** Moves an agent off another's very centre, in a direction that depends only on `seed`. */
function nudge({ x, y, radius }: Agents, i: number, seed: number): void {
  x[i] += cos(seed * GOLDEN_ANGLE) * radius[i] / 8;
  y[i] += sin(seed * GOLDEN_ANGLE) * radius[i] / 8;
}
