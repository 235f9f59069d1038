import { FAR_FLUSH, FLUSH } from "../../core/tolerances.ts";
import { before, BOTTOM, LEFT, type Move, RIGHT, TOP } from "./move.ts";
import type { Rect } from "../rect.ts";

/** An obstacle of a `BoxSweep`. One that holds only from above has a `bottom` of −∞. */
export class Block {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** Its owner's number for it. */
  id = 0;
  /** The face on which the last move touched it, or `UNTOUCHED`. */
  side = 0;
  /** From `stopBeside` or `stopAtop`. Those calls are too rare to be inlined, so they return nothing. */
  stop = NaN;

  /** Finds the x of a box that ends at the left face. */
  stopBeside(box: Rect): void {
    this.stop = before(this.left, box.width);
  }

  /** Finds the y of a box that ends at the top. */
  stopAtop(box: Rect): void {
    this.stop = before(this.top, box.height);
  }
}

/** A `side` whose bit is in no set of faces. */
const UNTOUCHED = 4;

/**
 * The sweep among unsloped boxes, the usual case: horizontally, then vertically. Its owner calls
 * `begin`, adds the blocks that touch the area, and then calls `across` and `down`.
 */
export class BoxSweep {
  /** The blocks are reused, so only the first `count` mean anything. */
  readonly blocks: Block[] = [];
  count = 0;
  /** The area that the move can touch. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** The tolerance at this distance from the origin, in pixels. */
  flush = FLUSH;
  /** Where the horizontal part ended. */
  #toX = 0;

  /** Forgets the blocks, and sets the area for a move of `box`. */
  begin(box: Rect, move: Move): void {
    const { x, y, width, height } = box;
    const scale = FAR_FLUSH * (Math.abs(x) + Math.abs(y) + width + height);
    const margin = 2 * (this.flush = scale > FLUSH ? scale : FLUSH);
    // Half of (step ± |step|) is the step or 0, with no branch for a processor to guess wrong.
    this.left = x + (move.x - Math.abs(move.x)) / 2 - margin;
    this.right = x + (move.x + Math.abs(move.x)) / 2 + width + margin;
    this.top = y + (move.y - Math.abs(move.y)) / 2 - margin;
    this.bottom = y + (move.y + Math.abs(move.y)) / 2 + height + margin;
    this.count = 0;
  }

  /** Appends a block, for the caller to place. */
  add(id: number): Block {
    const block = this.blocks[this.count++] ??= new Block();
    block.id = id;
    return block;
  }

  /** Finds where the horizontal part ends. Returns a block if `box` starts inside one. */
  across(box: Rect, move: Move): Block | undefined {
    const { x, y, width, height } = box, { blocks, count, flush } = this, goal = x + move.x;
    let toX = goal;
    for (let i = 0; i < count; i++) {
      const block = blocks[i];
      if (block.top >= y + height - flush || block.bottom <= y + flush) continue;
      if (block.left >= x + width - flush) {
        block.stopBeside(box);
        toX = Math.min(toX, block.stop);
      } else if (block.right <= x + flush) toX = Math.max(toX, block.right);
      else return block;
    }
    this.#toX = toX;
    move.stopped = (toX - goal) * move.x < 0 ? 1 << (move.x > 0 ? LEFT : RIGHT) : 0;
  }

  /** Narrows the area to what the vertical part can touch. */
  narrow(box: Rect): void {
    this.left = this.#toX - 2 * this.flush;
    this.right = this.#toX + box.width + 2 * this.flush;
  }

  /** Makes the vertical part, moves `box` to the end and notes what it touches there. */
  down(box: Rect, move: Move): void {
    const { y, width, height } = box, { blocks, count, flush } = this, goal = y + move.y;
    let toX = this.#toX, toY = goal, touching = 0;
    for (let i = 0; i < count; i++) {
      const block = blocks[i];
      if (block.left >= toX + width - flush || block.right <= toX + flush) continue;
      if (block.top < y + height - flush) toY = Math.max(toY, block.bottom);
      else {
        block.stopAtop(box);
        toY = Math.min(toY, block.stop);
      }
    }
    if ((toY - goal) * move.y < 0) move.stopped |= 1 << (move.y > 0 ? TOP : BOTTOM);

    for (let i = 0; i < count; i++) {
      const block = blocks[i], { top, bottom } = block;
      const gapRight = block.left - (toX + width), gapLeft = toX - block.right;
      const gapBelow = top - (toY + height), gapAbove = toY - bottom;
      block.side = UNTOUCHED;
      if (gapRight < -flush && gapLeft < -flush) {
        if (Math.abs(gapBelow) <= flush) touching |= 1 << (block.side = TOP);
        else if (Math.abs(gapAbove) <= flush) touching |= 1 << (block.side = BOTTOM);
      } else if (gapRight <= flush && gapLeft <= flush && bottom > -Infinity) {
        const side = gapRight < -flush ? RIGHT : LEFT;
        // Rounding may have left the box a hair inside a wall that it has only now come beside.
        if (gapRight < 0 && gapLeft < 0) {
          block.stopBeside(box);
          toX = side === LEFT ? block.stop : block.right;
        }
        if (gapBelow < -flush && gapAbove < -flush) touching |= 1 << (block.side = side);
        else if (move.stopped & 1 << side && top < y + height - flush && bottom > y + flush) {
          block.side = side;
        }
      }
    }
    box.x = toX;
    box.y = toY;
    move.touching = touching;
  }

  /** The blocks that the last move touched on one of these faces. */
  touched(sides: number): Block[] {
    return this.blocks.filter(({ side }, i) => i < this.count && sides & 1 << side);
  }
}
