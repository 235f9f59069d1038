import { checkFinite, checkPoint2 } from "../../core/check.ts";
import { MinHeap } from "../../core/heap.ts";
import { clamp, length } from "../../core/math.ts";
import { BLOCKED, slidesFreely, STEP_X, STEP_Y, type Tiles } from "./tiles.ts";
import type { FlowField, TilePoint } from "./types.ts";

/** What is known of the straight way from a tile to the goal. It is found out on first use. */
const UNTRIED = 0, IN_SIGHT = 1, HIDDEN = 2;

/** Rounds whose tiles wait in plain lists. A step of cost 1 lands at most two rounds on. */
const LISTS = 4;

const READ = "read a flow field";

function normalise(vector: TilePoint): TilePoint {
  const size = length(vector.x, vector.y) || 1;
  vector.x /= size;
  vector.y /= size;
  return vector;
}

export class TileFlowField implements FlowField {
  readonly #tiles: Tiles;
  /** The tiles as they were at the last update. */
  readonly #kinds: Uint8Array;
  readonly #distances: Float64Array;
  /** The step, outward from the goal, by which each tile was reached. */
  readonly #arrivals: Uint8Array;
  readonly #sight: Uint8Array;
  readonly #lists: number[][] = Array.from({ length: LISTS }, () => []);
  readonly #counts: Int32Array = new Int32Array(LISTS);
  readonly #later: MinHeap = new MinHeap();
  readonly #goal: TilePoint = { x: 0, y: 0 };
  #goalTile: number = 0;
  /** The position being read. As arguments of a call that is not inlined, these would allocate. */
  #x: number = 0;
  #y: number = 0;

  constructor(tiles: Tiles, goal: TilePoint) {
    const count = tiles.kinds.length;
    this.#tiles = tiles;
    this.#kinds = new Uint8Array(count);
    this.#distances = new Float64Array(count);
    this.#arrivals = new Uint8Array(count);
    this.#sight = new Uint8Array(count);
    this.update(goal);
  }

  update(goal: TilePoint): void {
    const { x, y } = checkPoint2("compute a flow field", "goal", goal);
    const tiles = this.#tiles, under = tiles.locate(x, y), isFree = tiles.kinds[under] !== BLOCKED;
    this.#kinds.set(tiles.kinds);
    this.#distances.fill(Infinity);
    this.#sight.fill(UNTRIED);
    const tile = this.#goalTile = isFree ? under : this.#nearestFreeTile(x, y);
    if (tile === 0) return;
    this.#goal.x = isFree ? x : this.#intoTile(x, tiles.centerX(tile));
    this.#goal.y = isFree ? y : this.#intoTile(y, tiles.centerY(tile));
    this.#sight[tile] = IN_SIGHT;
    this.#spread(tile);
  }

  directionAt(x: number, y: number, out: TilePoint = { x: 0, y: 0 }): TilePoint {
    this.#x = x;
    this.#y = y;
    return this.#steer(out);
  }

  distanceAt(x: number, y: number): number {
    const tile = this.#tiles.locate(checkFinite(READ, "x", x), checkFinite(READ, "y", y));
    return this.#distances[tile] * this.#tiles.cellSize;
  }

  #steer(out: TilePoint): TilePoint {
    const x = this.#x, y = this.#y;
    checkFinite(READ, "x", x);
    checkFinite(READ, "y", y);
    const tiles = this.#tiles, kinds = this.#kinds, tile = tiles.locate(x, y);
    if (this.#distances[tile] === Infinity) return this.#leaveWall(tile, out);
    if (this.#sight[tile] === UNTRIED) {
      const free = slidesFreely(kinds, tiles.stride, tile, this.#goalTile);
      this.#sight[tile] = free ? IN_SIGHT : HIDDEN;
    }
    if (this.#sight[tile] === IN_SIGHT) {
      out.x = this.#goal.x - x;
      out.y = this.#goal.y - y;
      return normalise(out);
    }

    const step = this.#arrivals[tile];
    const dx = out.x = 0 - STEP_X[step];
    out.y = 0 - STEP_Y[step];
    if (step < 4) {
      // Beside a wall, make for the middle of the lane, so that a wide body clears the corner.
      const next = tile - tiles.offsets[step], side = dx === 0 ? 1 : tiles.stride;
      const inward = dx === 0 ? tiles.centerX(tile) - x : tiles.centerY(tile) - y;
      if (kinds[inward > 0 ? next - side : next + side] === BLOCKED) {
        if (dx === 0) out.x = inward / tiles.cellSize;
        else out.y = inward / tiles.cellSize;
      }
    }
    return normalise(out);
  }

  /** Points from a blocked tile to the nearest neighbour that has a route. */
  #leaveWall(tile: number, out: TilePoint): TilePoint {
    const tiles = this.#tiles, inWall = tile !== 0 && this.#kinds[tile] === BLOCKED;
    let best = Infinity;
    out.x = out.y = 0;
    for (let step = 0; inWall && step < 8; step++) {
      const next = tile + tiles.offsets[step];
      const dx = tiles.centerX(next) - this.#x, dy = tiles.centerY(next) - this.#y;
      if (this.#distances[next] === Infinity || length(dx, dy) >= best) continue;
      best = length(dx, dy);
      out.x = dx;
      out.y = dy;
    }
    return normalise(out);
  }

  #intoTile(coordinate: number, center: number): number {
    const half = this.#tiles.cellSize / 2;
    return clamp(coordinate, center - half, center + half);
  }

  /** The free tile whose centre is nearest to a position brought onto the grid, or 0 if none is. */
  #nearestFreeTile(x: number, y: number): number {
    const tiles = this.#tiles, { width, height } = tiles;
    const u = clamp((x - tiles.originX) / tiles.cellSize - 0.5, 0, width - 1);
    const v = clamp((y - tiles.originY) / tiles.cellSize - 0.5, 0, height - 1);
    // Searches ever wider squares, until the best tile is nearer than any outside could be.
    for (let reach = 1;; reach *= 2) {
      let nearest = 0, best = Infinity;
      for (let row = Math.max(0, Math.ceil(v - reach)); row <= v + reach && row < height; row++) {
        for (let at = Math.max(0, Math.ceil(u - reach)); at <= u + reach && at < width; at++) {
          const tile = tiles.index(at, row), distance = length(at - u, row - v);
          if (tiles.kinds[tile] === BLOCKED || distance >= best) continue;
          best = distance;
          nearest = tile;
        }
      }
      if (best <= reach || reach > width + height) return nearest;
    }
  }

  /**
   * Dijkstra's algorithm in rounds one unit of distance wide. No step costs less than 1, so the
   * tiles of a round cannot improve each other and need no sorting. Only dear steps use the heap.
   */
  #spread(goal: number): void {
    const distances = this.#distances, counts = this.#counts, later = this.#later;
    distances[goal] = 0;
    later.push(goal, 0);
    for (let round = 0; round < Infinity;) {
      const slot = round % LISTS, list = this.#lists[slot];
      while (later.least < round + 1) list[counts[slot]++] = later.pop();
      for (let i = 0; i < counts[slot]; i++) {
        // A tile that has since been reached more cheaply had its turn in an earlier round.
        if (distances[list[i]] >= round) this.#reachNeighbours(list[i]);
      }
      counts[slot] = 0;
      const waiting = counts[0] + counts[1] + counts[2] + counts[3];
      round = waiting > 0 ? round + 1 : Math.floor(later.least);
    }
  }

  #reachNeighbours(tile: number): void {
    const tiles = this.#tiles, distances = this.#distances, here = distances[tile];
    for (let open = tiles.openSteps(tile); open !== 0; open &= open - 1) {
      const step = 31 - Math.clz32(open & -open), next = tile + tiles.offsets[step];
      const known = distances[next];
      if (known <= here + 1) continue;
      const distance = here + tiles.stepCost(tile, step);
      if (distance >= known) continue;
      distances[next] = distance;
      this.#arrivals[next] = step;
      const due = Math.floor(distance);
      if (known < due + 1) continue;
      const slot = due & (LISTS - 1);
      if (due < Math.floor(here) + LISTS) this.#lists[slot][this.#counts[slot]++] = next;
      else this.#later.push(next, distance);
    }
  }
}
