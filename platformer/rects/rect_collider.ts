import { type Block, BoxSweep } from "../move/box_sweep.ts";
import type { Collider } from "../move/collider.ts";
import { escape } from "../move/escape.ts";
import { SOLID } from "../kinds.ts";
import { before, Move, SIDES } from "../move/move.ts";
import type { Ray } from "../geometry/ray.ts";
import type { Rect } from "../rect.ts";
import { RectCaster } from "./rect_caster.ts";
import { RectGrid } from "./rect_grid.ts";
import type { Tile, TileHit } from "../tile.ts";

/** Area, in square pixels, above which a move looks along its two legs and not between them. */
const LARGE_AREA = 4096;

/** A level of solid rectangles. */
export class RectCollider implements Collider {
  readonly #rects: readonly Rect[];
  readonly #grid: RectGrid;
  readonly #caster: RectCaster;
  readonly #sweep = new BoxSweep();
  /** Questions have a sweep of their own, so that they leave the hits of the last move alone. */
  readonly #search = new BoxSweep();
  readonly #standStill = new Move();

  constructor(rects: readonly Rect[]) {
    this.#rects = [...rects];
    this.#grid = new RectGrid(rects);
    this.#caster = new RectCaster(this.#grid);
  }

  move(box: Rect, move: Move): void {
    const sweep = this.#sweep, isLarge = Math.abs(move.x * move.y) > LARGE_AREA;
    sweep.begin(box, move);
    if (isLarge) {
      sweep.top = box.y;
      sweep.bottom = box.y + box.height;
    }
    this.#grid.collect(sweep);
    if (sweep.count === 0 && !isLarge) {
      box.x += move.x;
      box.y += move.y;
      move.stopped = move.touching = 0;
      return;
    }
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

  cast(ray: Ray, kinds: number): Tile | undefined {
    const id = kinds & SOLID ? this.#caster.cast(ray) : -1;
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
}
