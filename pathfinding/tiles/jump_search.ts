// Jump point search for grids of one cost, with the bit scans and the skipping of diagonal turning
// points of Harabor and Grastien's "Improving Jump Point Search". Of the many equal routes across
// open ground it tries only the one that takes its diagonal steps first, so the search need stop
// only just past the corners of walls.

import type { Frontier } from "./frontier.ts";
import { BLOCKED, octile, STEP_X, STEP_Y, type Tiles } from "./tiles.ts";

/** The walls as bits, laid out so that travel in one direction runs from low bits to high. */
class WallBits {
  readonly #words: Int32Array;
  readonly #wordsPerLine: number;

  constructor(lineLength: number, lineCount: number) {
    this.#wordsPerLine = (lineLength + 31) >> 5;
    this.#words = new Int32Array(this.#wordsPerLine * lineCount).fill(-1);
  }

  set(line: number, place: number, blocked: boolean): void {
    const word = line * this.#wordsPerLine + (place >> 5), bit = 1 << place;
    this.#words[word] = blocked ? this.#words[word] | bit : this.#words[word] & ~bit;
  }

  /**
   * Steps along a line from `place` to the first tile past the end of a wall on either side. If a
   * wall across the line comes first, it is minus the steps to that wall.
   */
  scan(line: number, place: number): number {
    const words = this.#words, pitch = this.#wordsPerLine;
    let ahead = -2 << place, leftCarry = 0, rightCarry = 0;
    for (let word = line * pitch + (place >> 5), steps = -(place & 31);; word++, steps += 32) {
      const walls = words[word], left = words[word - pitch], right = words[word + pitch];
      const wallEnds = (left << 1 | leftCarry) & ~left | (right << 1 | rightCarry) & ~right;
      const stops = (walls | wallEnds) & ahead;
      if (stops !== 0) {
        const first = stops & -stops;
        steps += 31 - Math.clz32(first);
        return (walls & first) === 0 ? steps : -steps;
      }
      leftCarry = left >>> 31;
      rightCarry = right >>> 31;
      ahead = -1;
    }
  }
}

export class JumpSearch {
  readonly #tiles: Tiles;
  readonly #frontier: Frontier;
  /** One for each straight step. */
  readonly #walls: WallBits[];
  /** The straight step by which the best route enters each tile. */
  readonly #arrivals: Uint8Array;
  #goalX: number = 0;
  #goalY: number = 0;

  constructor(tiles: Tiles, frontier: Frontier) {
    const columns = tiles.width + 2, rows = tiles.height + 2;
    this.#tiles = tiles;
    this.#frontier = frontier;
    this.#walls = [0, 1, 2, 3].map((step) =>
      step & 1 ? new WallBits(rows, columns) : new WallBits(columns, rows)
    );
    this.#arrivals = new Uint8Array(tiles.kinds.length);
    for (let tile = 0; tile < tiles.kinds.length; tile++) {
      if (tiles.kinds[tile] !== BLOCKED) this.refresh(tile);
    }
  }

  /** Takes in a change to a tile. */
  refresh(tile: number): void {
    const tiles = this.#tiles, walls = this.#walls;
    const x = tiles.column(tile), y = tiles.row(tile), blocked = tiles.kinds[tile] === BLOCKED;
    walls[0].set(y, x, blocked);
    walls[1].set(x, y, blocked);
    walls[2].set(y, tiles.width + 1 - x, blocked);
    walls[3].set(x, tiles.height + 1 - y, blocked);
  }

  /**
   * Returns whether it reached the goal, and leaves the route in the frontier. From each parent
   * that route runs diagonally, then straight.
   */
  search(start: number, goal: number): boolean {
    const tiles = this.#tiles, frontier = this.#frontier;
    this.#goalX = tiles.column(goal);
    this.#goalY = tiles.row(goal);
    frontier.begin(start);
    for (let tile = frontier.take(); tile >= 0; tile = frontier.take()) {
      if (tile === goal) return true;
      const x = tiles.column(tile), y = tiles.row(tile);
      const steps = tile === start ? 0xff : this.#stepsOnward(tile);
      for (let step = 0; step < 4; step++) {
        if (steps & 1 << step) this.#runStraight(tile, x, y, step, 0);
        if (steps & 16 << step) this.#runDiagonally(tile, x, y, step);
      }
    }
    return false;
  }

  /** One bit for each step worth trying: straight on, and round the end of a wall just passed. */
  #stepsOnward(tile: number): number {
    const { kinds, offsets } = this.#tiles;
    const ahead = this.#arrivals[tile], next = (ahead + 1) & 3, previous = (ahead + 3) & 3;
    const behind = tile - offsets[ahead];
    let steps = 1 << ahead;
    if (kinds[behind + offsets[next]] === BLOCKED) steps |= 1 << next | 16 << ahead;
    if (kinds[behind + offsets[previous]] === BLOCKED) steps |= 1 << previous | 16 << previous;
    return steps;
  }

  /** Runs between straight step `first` and the next, and tries both of them from every tile. */
  #runDiagonally(parent: number, x: number, y: number, first: number): void {
    const { kinds, stride } = this.#tiles;
    const dx = STEP_X[first + 4], dy = STEP_Y[first + 4], down = dy * stride;
    for (let tile = parent, count = 1;; tile += dx + down, count++) {
      if ((kinds[tile + dx] | kinds[tile + down] | kinds[tile + dx + down]) & BLOCKED) return;
      x += dx;
      y += dy;
      this.#runStraight(parent, x, y, first, count);
      this.#runStraight(parent, x, y, (first + 1) & 3, count);
    }
  }

  /** Offers the next jump point, or the goal, from a tile that is `diagonals` steps from `parent`. */
  #runStraight(parent: number, x: number, y: number, step: number, diagonals: number): void {
    const tiles = this.#tiles, vertical = (step & 1) === 1;
    const line = vertical ? x : y, place = vertical ? y : x;
    const mirror = (vertical ? tiles.height : tiles.width) + 1;
    let run = this.#walls[step].scan(line, step < 2 ? place : mirror - place);
    if (line === (vertical ? this.#goalX : this.#goalY)) {
      const goalPlace = vertical ? this.#goalY : this.#goalX;
      const toGoal = step < 2 ? goalPlace - place : place - goalPlace;
      if (toGoal >= 0 && toGoal < Math.abs(run)) run = toGoal;
    }
    if (run < 0) return;
    x += run * STEP_X[step];
    y += run * STEP_Y[step];
    const frontier = this.#frontier, tile = y * tiles.stride + x;
    const price = frontier.prices[parent] + diagonals * Math.SQRT2 + run;
    if (frontier.offer(tile, parent, price, octile(x - this.#goalX, y - this.#goalY))) {
      this.#arrivals[tile] = step;
    }
  }
}
