import { type Block, BoxSweep } from "./box_sweep.ts";
import type { Collider } from "./collider.ts";
import { escape } from "./escape.ts";
import { SOLID } from "./kinds.ts";
import { before, Move, SIDES } from "./move.ts";
import type { Ray } from "./ray.ts";
import type { Rect } from "./rect.ts";
import { RectGrid } from "./rect_grid.ts";
import type { Tile, TileHit } from "./tile.ts";

/** Area, in square pixels, above which a move looks along its two legs and not between them. */
const LARGE_AREA = 4096;

/** The two hands of a ray, as bits. */
const ONE_HAND = 1, OTHER_HAND = 2, BOTH_HANDS = 3;

/** A stretch of a ray that has a rectangle on one hand or both, having met it at a corner. */
interface Graze {
  id: number;
  hands: number;
  enter: number;
  exit: number;
  isUpright: boolean;
}

/** A level of solid rectangles. */
export class RectCollider implements Collider {
  readonly #rects: readonly Rect[];
  readonly #grid: RectGrid;
  readonly #sweep = new BoxSweep();
  /** Questions have a sweep of their own, so that they leave the hits of the last move alone. */
  readonly #search = new BoxSweep();
  readonly #standStill = new Move();
  readonly #grazes: Graze[] = [];

  constructor(rects: readonly Rect[]) {
    this.#rects = [...rects];
    this.#grid = new RectGrid(rects);
  }

  move(box: Rect, move: Move): void {
    const sweep = this.#sweep, isLarge = Math.abs(move.x * move.y) > LARGE_AREA;
    sweep.begin(box, move);
    if (isLarge) {
      sweep.top = box.y;
      sweep.bottom = box.y + box.height;
    }
    this.#grid.collect(sweep);
    if (sweep.across(box, move)) {
      this.#escape(box);
      return this.move(box, move);
    }
    if (isLarge) {
      sweep.begin(box, move);
      sweep.narrow(box);
      this.#grid.collect(sweep);
    }
    sweep.down(box, move);
  }

  hits(sides: number): TileHit[] {
    const sideOf = new Map(this.#sweep.touched(sides).map(({ id, side }) => [id, side]));
    return [...sideOf].map(([id, side]) => ({ tile: this.#rects[id], side: SIDES[side] }));
  }

  overlaps(box: Rect, kinds: number): boolean {
    return (kinds & SOLID) > 0 && this.#findOverlap(box) !== undefined;
  }

  /** Looks along the ray in legs of growing length, as far as the nearest hit. */
  cast(ray: Ray, kinds: number): Tile | undefined {
    const { x, y, directionX, directionY } = ray, margin = 2 * ray.flush;
    const search = this.#search, grid = this.#grid;
    let id = -1;
    for (let from = 0, to = 0; kinds & SOLID && to < ray.distance; from = to) {
      to = to > grid.side * grid.cellSize
        ? ray.distance
        : Math.min(ray.distance, 1.25 * to + 2 * grid.cellSize);
      search.left = x + directionX * (directionX < 0 ? to : from) - margin;
      search.right = x + directionX * (directionX < 0 ? from : to) + margin;
      search.top = y + directionY * (directionY < 0 ? to : from) - margin;
      search.bottom = y + directionY * (directionY < 0 ? from : to) + margin;
      grid.collect(search);
      for (let i = 0; i < search.count; i++) {
        if (this.#clip(ray, search.blocks[i])) id = search.blocks[i].id;
      }
      if (this.#grazes.length > 0) id = this.#pairGrazes(ray) ?? id;
    }
    return id < 0 ? undefined : this.#rects[id];
  }

  #findOverlap(box: Rect): Block | undefined {
    this.#search.begin(box, this.#standStill);
    this.#grid.collect(this.#search);
    return this.#search.across(box, this.#standStill);
  }

  #escape(box: Rect): void {
    escape(box, () => {
      const block = this.#findOverlap(box), { x, y } = box;
      return block && [
        { x, y: before(block.top, box.height) },
        { x: before(block.left, box.width), y },
        { x: block.right, y },
        { x, y: block.bottom },
      ];
    });
  }

  /** The slab test. Returns whether `block` is squarely hit and is the nearest so far. */
  #clip(ray: Ray, { left, top, right, bottom, id }: Block): boolean {
    const { x, y, directionX, directionY, flush } = ray;
    const nearX = (directionX < 0 ? right : left) - x, farX = (directionX < 0 ? left : right) - x;
    const nearY = (directionY < 0 ? bottom : top) - y, farY = (directionY < 0 ? top : bottom) - y;
    // How far the two outermost corners lie to the side of the ray.
    const turn = directionX < 0 === directionY < 0 ? 1 : -1;
    const one = (farX * directionY - nearY * directionX) * turn;
    const other = (farY * directionX - nearX * directionY) * turn;
    if (one < -flush || other < -flush) return false;
    const enterX = directionX ? nearX / directionX : -Infinity;
    const enterY = directionY ? nearY / directionY : -Infinity;
    const enter = Math.max(enterX, enterY), isUpright = enterX > enterY + flush;
    const exit = Math.min(
      directionX ? farX / directionX : Infinity,
      directionY ? farY / directionY : Infinity,
    );
    const hands = (one > flush ? ONE_HAND : 0) | (other > flush ? OTHER_HAND : 0);
    const isInside = enter < -flush;
    if (enter > ray.distance || exit <= flush && (isInside || hands !== BOTH_HANDS)) return false;
    if (hands !== BOTH_HANDS || !isInside && Math.abs(enterX - enterY) <= flush) {
      this.#grazes.push({ id, hands, enter, exit, isUpright });
      return false;
    }
    ray.distance = Math.max(enter, 0);
    ray.face(!isInside && isUpright, !isInside && !isUpright);
    return true;
  }

  /** Finds the first place with a graze on both hands, and of its faces one that is not buried. */
  #pairGrazes(ray: Ray): number | undefined {
    const { flush } = ray, grazes = this.#grazes.splice(0).sort((a, b) => a.enter - b.enter);
    for (const graze of grazes) {
      const at = Math.max(graze.enter, 0);
      const here = grazes.filter(({ enter, exit }) => enter <= at + flush && exit >= at - flush);
      const hands = here.reduce((all, { hands }) => all | hands, 0);
      if (at > ray.distance || hands !== BOTH_HANDS) continue;
      // A hand that the ray was already running along has no face to show.
      const buried = here.find(({ enter }) => enter < at - flush)?.hands;
      const [face] = here.filter(({ hands }) => hands !== buried).sort((a, b) => a.hands - b.hands);
      ray.distance = at;
      ray.face(face.isUpright, !face.isUpright);
      return face.id;
    }
  }
}
