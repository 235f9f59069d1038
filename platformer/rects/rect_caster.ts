import type { Ray } from "../geometry/ray.ts";
import { ID, LINK, NEXT, type RectGrid } from "./rect_grid.ts";

/** How far aside a rail runs, as a part of the tolerance. Not round, so no chosen start meets it. */
const GAUGE = 0.618;

/** How far a rail runs past each end of the ray, in pixels, to meet a face that lies just there. */
const OVERRUN = 0.01;

/** Stands in for a part of a direction that is 0, so that it can be divided by. */
const TINY = 1e-300;

/**
 * Casts rays among rectangles. A ray has a rail on each hand, a hair to its side, and hits where
 * both are first inside something. As a rule the first rail goes so squarely into a face that the
 * other need not be followed.
 */
export class RectCaster {
  readonly #grid: RectGrid;
  /** Rectangles that the ray has left before this distance do not count. */
  #from = 0;
  /** Where the ray enters the rectangle that the last rail found, and how. */
  #enter = 0;
  #isUpright = false;
  #isSquare = false;

  constructor(grid: RectGrid) {
    this.#grid = grid;
  }

  /** The number of the first rectangle along a ray, or −1. The rails take turns to catch up. */
  cast(ray: Ray): number {
    const { flush } = ray;
    let id = -1, distance = 0, isUpright = false;
    this.#from = flush;
    for (let hand = 1;; hand = -hand) {
      const found = this.#follow(ray, hand), enter = this.#enter;
      if (found < 0 || enter > ray.distance) return -1;
      if (id >= 0 && enter <= this.#from + 2 * flush) break;
      id = found;
      distance = enter;
      isUpright = this.#isUpright;
      if (this.#isSquare) break;
      this.#from = Math.max(flush, enter - flush);
    }
    ray.distance = Math.max(distance, 0);
    ray.face(distance >= -flush && isUpright, distance >= -flush && !isUpright);
    return id;
  }

  /**
   * Walks a rail from cell to cell, with the slab test in each, and returns its first rectangle or
   * −1. It is one function because its fractions would be allocated if they crossed a call.
   */
  #follow(ray: Ray, hand: number): number {
    const grid = this.#grid, { cellSize, links } = grid, { flush } = ray;
    const directionX = ray.directionX || TINY, perX = 1 / directionX, isLeft = +(directionX < 0);
    const directionY = ray.directionY || TINY, perY = 1 / directionY, isUp = +(directionY < 0);
    const aside = hand * GAUGE * flush;
    const shiftX = aside * directionY - OVERRUN * directionX, x = ray.x + shiftX;
    const shiftY = -aside * directionX - OVERRUN * directionY, y = ray.y + shiftY;
    // What to add to the rail's distance to an upright face, and to a level one, to get the ray's.
    const lagX = shiftX * perX, lagY = shiftY * perY, margin = 2 * Math.abs(lagX - lagY);

    // The walk is in cells, mirrored so that it heads right and down from (u, v) in cell (0, 0). Its
    // nth cell is that in which it crosses the diagonal at n + 1, so no branch is guessed wrong.
    const column = Math.floor(x / cellSize), u = Math.abs(x / cellSize - column - isLeft);
    const row = Math.floor(y / cellSize), v = Math.abs(y / cellSize - row - isUp);
    const pace = Math.abs(directionX) + Math.abs(directionY), share = Math.abs(directionX) / pace;
    const offset = u + (1 - u - v) * share, perPixel = pace / cellSize;
    let id = -1, nearest = ray.distance + 2 * OVERRUN;
    for (let step = 0; step <= u + v + nearest * perPixel && step <= links.length; step++) {
      const across = offset + step * share | 0, down = step - across;
      // On a way that is longer than the level is large, it is quicker to test all that is there.
      const isLast = step === links.length;
      let link = isLast ? step - LINK : grid.firstLink(
        (column | 0) + (across ^ 0 - isLeft) + isLeft,
        (row | 0) + (down ^ 0 - isUp) + isUp,
      );
      for (; link > 0; link = isLast ? link - LINK : links[link + NEXT] | 0) {
        const nearX = links[link + 2 * isLeft], farX = links[link + 2 - 2 * isLeft];
        const nearY = links[link + 1 + 2 * isUp], farY = links[link + 3 - 2 * isUp];
        const enterX = (nearX - x) * perX, exitX = (farX - x) * perX;
        const enterY = (nearY - y) * perY, exitY = (farY - y) * perY;
        if (enterX > exitY || enterY > exitX || enterX >= nearest || enterY >= nearest) continue;
        const isUpright = enterX > enterY;
        const isSquare = exitY - enterX > margin && exitX - enterY > margin;
        const enter = isUpright ? (nearX - ray.x) / directionX : (nearY - ray.y) / directionY;
        // A ray that starts on a wall with no thickness has not left it.
        const isAhead = isSquare && enter >= -flush;
        if (!isAhead && (exitX < exitY ? exitX + lagX : exitY + lagY) < this.#from) continue;
        id = links[link + ID] | 0;
        nearest = isUpright ? enterX : enterY;
        this.#enter = enter;
        this.#isUpright = isUpright;
        this.#isSquare = isSquare;
      }
    }
    return id;
  }
}
