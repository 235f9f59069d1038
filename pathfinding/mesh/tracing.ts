// Turns the spans of a tile into polygons: links neighbouring places to stand, finds the runs of
// open cells in each row, and stacks those.

import { length } from "../../core/math.ts";
import { SAME_LEVEL } from "../../core/tolerances.ts";
import type { Part } from "../../grid/body.ts";
import type { Agent, Soles } from "../agent.ts";
import { costOf, type Task } from "../survey.ts";
import { BOX, Polygon, TILE, type Tile } from "./polygon.ts";
import { type Lattice, SIDE, Spans } from "./spans.ts";

/** How many cells deep a dent in a polygon's outline may be. The search takes it for convex. */
const DENT = 8;

/** Cells between the lines of the lattice along which steep stairs are tried. */
const FLIGHT_SPACING = 4;

/** Open cells side by side in a row, or a single link if `from` is `to`. */
class Run {
  from = 0;
  to = 0;
  low = Infinity;
  high = -Infinity;
  ceiling = Infinity;
  cost = 1;
  /** The runs that it adjoins in the row before, and how many adjoin it in the row after. */
  readonly before: Run[] = [];
  after = 0;
  polygon!: Polygon;
}

/** The scratch with which tiles of the smallest size are learnt, one at a time. */
export class Tracer {
  readonly #agent: Agent;
  readonly #lattice: Lattice;
  readonly #spans: Spans;
  #tile!: Tile;
  #areas: Part[] = [];
  /** For each span, the one that it is linked to at the next x, the next z and the z before, or 0. */
  #east = new Int32Array();
  #south = new Int32Array();
  #north = new Int32Array();
  /** For each span, the run that ends at it from the row before, and the last one to pass it. */
  #runBefore = new Int32Array();
  #lastRun = new Int32Array();
  /** Whether the link to the east of a span is the edge of an open cell. */
  #isCovered = new Uint8Array();
  #runs: Run[] = [];

  constructor(agent: Agent, lattice: Lattice) {
    this.#agent = agent;
    this.#lattice = lattice;
    this.#spans = new Spans(agent, lattice);
  }

  /** The polygons of a tile, given the solids and cost areas that are near it. */
  *trace(tile: Tile, parts: Part[]): Task<Polygon[]> {
    const { survey } = this.#agent, polygons: Polygon[] = [];
    yield* this.#spans.sample(tile, parts);
    const { count } = this.#spans, numbers = new Int32Array(5 * count);
    [this.#east, this.#south, this.#north, this.#runBefore, this.#lastRun] = [0, 1, 2, 3, 4].map(
      (i) => {
        return numbers.subarray(i * count, (i + 1) * count);
      },
    );
    this.#isCovered = new Uint8Array(count);
    this.#tile = tile;
    this.#areas = parts.filter((part) => part.owner.isTrigger);
    this.#runs = [new Run()];
    for (let j = 0; j <= TILE; j++) {
      // The walker is slow, so a row is linked a little at a time if it may be asked.
      const width = this.#lattice.doubt > 0 ? 5 : SIDE;
      for (let i = 0; i < SIDE; i += width) {
        this.#linkRow(j, i, i + width);
        if ((survey.budget -= count / SIDE / 30 * width / SIDE) <= 0) yield;
      }
    }
    for (let j = 0; j <= TILE; j++) {
      const first = this.#runs.length;
      this.#findRuns(j);
      for (const run of this.#runs.slice(first)) this.#stack(run, j, polygons);
      this.#findThreads(j, polygons);
      if (j % FLIGHT_SPACING === FLIGHT_SPACING / 2) {
        yield* this.#findFlights(0, j, 1, 0, polygons);
        yield* this.#findFlights(j, 0, 0, 1, polygons);
      }
      if ((survey.budget -= count / SIDE / 30 * (1 + this.#areas.length)) <= 0) yield;
    }
    return polygons;
  }

  #linkRow(j: number, from: number, to: number): void {
    const { first, next, top, footing } = this.#spans, { step, doubt } = this.#lattice;
    for (let i = from; i < to; i++) {
      for (let span = first[j * SIDE + i]; span; span = next[span]) {
        if (!(top[span] - footing[span] <= step + doubt)) continue;
        if (i < TILE) this.#east[span] = this.#link(span, i, j, i + 1, j);
        if (j < TILE) this.#south[span] = this.#link(span, i, j, i, j + 1);
        if (this.#south[span]) this.#north[this.#south[span]] = span;
      }
    }
  }

  /** The span at the second point that can be walked to from one at the first, and back; or 0. */
  #link(span: number, i: number, j: number, toI: number, toJ: number): number {
    const { first, next, bottom, top, footing } = this.#spans, agent = this.#agent;
    const { step, doubt } = this.#lattice, room = agent.walker.height - SAME_LEVEL;
    for (let other = first[toJ * SIDE + toI]; other; other = next[other]) {
      const highest = Math.max(top[span], top[other]);
      const rise = highest - Math.min(footing[span], footing[other]);
      if (!(rise <= step + doubt)) continue;
      if (highest + room > Math.min(bottom[next[span]], bottom[next[other]])) continue;
      if (rise <= step && !agent.survey.world.bounds) return other;
      const a = this.#placeOf(span, i, j), b = this.#placeOf(other, toI, toJ);
      if (rise <= step ? agent.isInBounds(a) && agent.isInBounds(b) : this.#isWalked(a, b)) {
        return other;
      }
    }
    return 0;
  }

  #placeOf(span: number, i: number, j: number): Soles {
    const { cell } = this.#lattice, { x, z } = this.#tile;
    return { x: (x + i) * cell, y: this.#spans.top[span] + SAME_LEVEL, z: (z + j) * cell };
  }

  /** The price of a metre in the cell that has a span at its least corner. */
  #costAt(span: number, i: number, j: number): number {
    const { survey: { probe }, walker } = this.#agent, { cell } = this.#lattice;
    let cost = 1;
    for (const area of this.#areas) {
      probe.x = (this.#tile.x + i + 0.5) * cell;
      probe.z = (this.#tile.z + j + 0.5) * cell;
      probe.radius = 0.71 * cell;
      probe.bottom = this.#spans.footing[span] - SAME_LEVEL;
      probe.top = probe.bottom + walker.height;
      if (probe.overlaps(area)) cost = Math.max(cost, costOf(area.owner));
    }
    return cost;
  }

  /** Finds the runs between row `j` and the next. */
  #findRuns(j: number): void {
    const { first, next } = this.#spans, east = this.#east, south = this.#south;
    const runs = this.#runs, hasAreas = this.#areas.length > 0;
    for (let i = 0; i <= TILE; i++) {
      for (let span = first[j * SIDE + i]; span; span = next[span]) {
        const below = south[span], beside = east[span], corner = south[beside];
        if (!below) continue;
        const isOpen = corner !== 0 && corner === east[below];
        let index = this.#lastRun[span], run = runs[index];
        if (index && !isOpen) continue;
        const cost = hasAreas ? this.#costAt(span, i, j) : 1;
        if (!index || cost !== run.cost || !this.#widen(run, beside, corner)) {
          index = runs.push(run = new Run()) - 1;
          run.from = run.to = i;
          run.cost = cost;
          this.#widen(run, span, below);
          if (isOpen) this.#widen(run, beside, corner);
        }
        if (isOpen) {
          run.to = i + 1;
          this.#lastRun[beside] = index;
          this.#isCovered[span] = this.#isCovered[below] = 1;
        }
        this.#runBefore[below] = index;
        const before = runs[this.#runBefore[span]];
        if (before === runs[0] || before.cost !== cost || run.before.includes(before)) continue;
        run.before.push(before);
        before.after++;
      }
    }
  }

  /** Takes two more spans into a run's heights, unless its floor would then reach its ceiling. */
  #widen(run: Run, a: number, b: number): boolean {
    const { next, bottom, top, footing } = this.#spans;
    const high = Math.max(run.high, top[a], top[b]);
    const ceiling = Math.min(run.ceiling, bottom[next[a]], bottom[next[b]]);
    if (high + 4 * SAME_LEVEL >= ceiling) return false;
    run.high = high;
    run.ceiling = ceiling;
    run.low = Math.min(run.low, footing[a], footing[b]);
    return true;
  }

  /** Puts a run on the polygon of the one before it if that stays nearly convex, or starts one. */
  #stack(run: Run, j: number, polygons: Polygon[]): void {
    const { x, z } = this.#tile, [before] = run.before, from = x + run.from, to = x + run.to;
    const goesOn = run.before.length === 1 && before.after === 1 &&
      Math.max(run.high, before.high) + 4 * SAME_LEVEL < Math.min(run.ceiling, before.ceiling) &&
      dentOf(before.polygon.boxes, 0, from, z + j + 1) < DENT &&
      dentOf(before.polygon.boxes, 2, to, z + j + 1) < DENT;
    const polygon = run.polygon = goesOn ? before.polygon : new Polygon();
    if (goesOn) run.ceiling = Math.min(run.ceiling, before.ceiling);
    else polygons.push(polygon);
    polygon.add(from, z + j, to, z + j + 1).cost = run.cost;
    polygon.low = Math.min(polygon.low, run.low);
    polygon.high = run.high = Math.max(polygon.high, run.high);
  }

  /**
   * Where steps are too close together for the lattice to vouch for, asks the walker along one of its
   * lines, from a place to stand or a border to the next. Each such flight is a polygon of no width.
   */
  *#findFlights(i0: number, j0: number, di: number, dj: number, polygons: Polygon[]): Task<void> {
    const { first, next, top, footing } = this.#spans, agent = this.#agent, { x, z } = this.#tile;
    const { step } = this.#lattice, links = di ? this.#east : this.#south;
    const stands = (span: number): boolean => top[span] - footing[span] <= step;
    for (let from = 0; from < TILE; from++) {
      const i = i0 + di * from, j = j0 + dj * from;
      for (let span = first[j * SIDE + i]; span; span = next[span]) {
        if (links[span] || !(from === 0 ? footing[span] > -Infinity : stands(span))) continue;
        const run = new Run();
        let cells = 0, at = span;
        do {
          const before = at;
          at = first[(j + dj * ++cells) * SIDE + i + di * cells];
          while (top[at] < top[before] - 3 * step) at = next[at];
          const isStair = top[at] <= top[before] + 3 * step && footing[at] >= top[at] - 4 * step;
          if (!isStair || !this.#widen(run, before, at)) at = 0;
        } while (at && from + cells < TILE && !stands(at));
        const toI = i + di * cells, toJ = j + dj * cells;
        if (at && this.#isWalked(this.#placeOf(span, i, j), this.#placeOf(at, toI, toJ))) {
          polygons.push(this.#polygonOf(run, span, i, j).add(x + i, z + j, x + toI, z + toJ));
        }
        if (agent.survey.budget <= 0) yield;
      }
    }
  }

  /** Whether the walker gets from one place to another and back. Puts them on their floors. */
  #isWalked(a: Soles, b: Soles): boolean {
    const agent = this.#agent;
    if (!agent.isInBounds(a) || !agent.isInBounds(b) || agent.isCluttered(a)) return false;
    a.y = agent.drop(a, agent.clearance, a.y - agent.walker.height).y;
    b.y = agent.drop(b, agent.clearance, b.y - agent.walker.height).y;
    return a.y + b.y > -Infinity && !agent.place(a).intruder() && agent.connects(a, b) &&
      agent.connects(b, a);
  }

  /** An empty polygon with the heights of a run that starts at a span. */
  #polygonOf({ low, high }: Run, span: number, i: number, j: number): Polygon {
    return Object.assign(new Polygon(), { low, high, cost: this.#costAt(span, i, j) });
  }

  /** Makes polygons with no depth of the links in row `j` that have no open cell on either side. */
  #findThreads(j: number, polygons: Polygon[]): void {
    const { first, next } = this.#spans, east = this.#east, isCovered = this.#isCovered;
    // Most are the tips of corners, which lead nowhere.
    const isJoint = (span: number, i: number): boolean =>
      i % TILE === 0 || j % TILE === 0 || this.#south[span] + this.#north[span] > 0;
    for (let i = 0; i < TILE; i++) {
      for (let span = first[j * SIDE + i]; span; span = next[span]) {
        if (!east[span] || isCovered[span]) continue;
        const run = new Run(), { x, z } = this.#tile;
        let to = i, joints = +isJoint(span, i);
        for (let at = span; east[at] && !isCovered[at]; at = east[at], to++) {
          if (!this.#widen(run, at, east[at])) break;
          isCovered[at] = 1;
          joints += +isJoint(east[at], to + 1);
        }
        if (joints < 2 && to - i < FLIGHT_SPACING && j % FLIGHT_SPACING !== FLIGHT_SPACING / 2) {
          continue;
        }
        polygons.push(this.#polygonOf(run, span, i, j).add(x + i, z + j, x + to, z + j));
      }
    }
  }
}

/**
 * The depth of the dent that one more corner would make in a side of a stack: `side` is 0 for that
 * of least x, and 2 for the other. It is measured from the tangent of the side's convex hull.
 */
function dentOf(boxes: number[], side: number, x: number, z: number): number {
  const inward = 1 - side;
  let slope = Infinity, tangent = 0, dent = 0;
  for (let at = 0; at < boxes.length; at += BOX) {
    for (let end = 1; end <= 3; end += 2) {
      const lean = (boxes[at + side] - x) * inward / (z - boxes[at + end]);
      if (lean > slope) continue;
      slope = lean;
      tangent = at;
    }
  }
  for (let at = tangent; at < boxes.length; at += BOX) {
    const far = z - boxes[at + 1], near = z - boxes[at + 3];
    const depth = (boxes[at + side] - x) * inward - slope * (slope < 0 ? far : near);
    dent = Math.max(dent, depth);
  }
  return dent / length(1, slope);
}
