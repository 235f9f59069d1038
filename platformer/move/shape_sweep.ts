import { STRAIGHT } from "../../core/tolerances.ts";
import { BoxSweep } from "./box_sweep.ts";
import { Contacts } from "./contacts.ts";
import { escape } from "./escape.ts";
import { LADDER, ONE_WAY, SOLID } from "../kinds.ts";
import { before, BOTTOM, LEFT, Move, RIGHT, TOP } from "./move.ts";
import { BoxProbe, FACES } from "../geometry/box_probe.ts";
import type { Point, Rect } from "../rect.ts";
import { type PlacedShape, PlacedShapes } from "../geometry/shape.ts";

const DIRECTIONS = [[0, -1], [-1, 0], [1, 0], [0, 1]];

/** Length of the first leg of a long move, in pixels. Each clear leg doubles it. */
export const FIRST_LEG = 64;

/**
 * The sweep among any shapes: horizontally, then vertically, in straight legs. The horizontal part
 * follows floors and ceilings that are gentle enough, the vertical part slides along steep slopes,
 * and any other face stops the box.
 */
export class ShapeSweep extends BoxProbe {
  readonly #boxes = new BoxSweep();
  #move = new Move();
  #contacts = new Contacts();
  /** What `#steer` found: how far the way drifts across for each pixel along, and for how long. */
  #drift = NaN;
  #run = NaN;
  readonly #opposing = new PlacedShapes();

  /** Moves `box`, fills in what came of it, and lists what it touched. */
  move(box: Rect, move: Move, contacts: Contacts): void {
    this.place(box, move.ignoreOneWay ? SOLID : SOLID | ONE_WAY | LADDER);
    this.#move = move;
    this.#contacts = contacts;
    contacts.count = 0;
    if (Math.abs(move.x) > FIRST_LEG || Math.abs(move.y) > FIRST_LEG || !this.#moveAmongBoxes()) {
      this.stepX =
        this.stepY =
        move.stopped =
        move.touching =
          0;
      if (this.findOverlap(SOLID)) this.#escape();
      this.#mark();
      this.#sweep(false, move.sticks && move.y >= 0);
      this.#sweep(true, false);
      this.#settle();
      for (let side = LEFT; side <= BOTTOM; side++) {
        if (!this.#steer(side, false)) move.touching |= 1 << side;
      }
    }
    box.x = this.x;
    box.y = this.y;
  }

  /** The same move among unsloped boxes. False, with nothing changed, near a slope or inside a solid. */
  #moveAmongBoxes(): boolean {
    const boxes = this.#boxes, move = this.#move, { near, y } = this;
    this.stepX = move.x;
    this.stepY = move.y;
    this.cover();
    boxes.begin(this, move);
    for (let i = 0; i < near.count; i++) {
      const piece = near.items[i], { shape } = piece;
      if (shape.isSloped) return false;
      if (shape.kind === LADDER && !this.holds(piece, TOP)) continue;
      const block = boxes.add(i);
      block.left = piece.x + shape.left;
      block.right = piece.x + shape.right;
      block.top = piece.y + shape.top;
      block.bottom = shape.kind === SOLID ? piece.y + shape.bottom : -Infinity;
    }
    if (boxes.across(this, move)) return false;
    boxes.down(this, move);
    for (let i = 0; i < boxes.count; i++) {
      const { id, side } = boxes.blocks[i];
      if (side <= BOTTOM) this.#contacts.copy(near.items[id], side);
    }
    const toY = this.y;
    this.y = y;
    this.#mark();
    this.y = toY;
    this.#mark();
    return true;
  }

  #escape(): void {
    escape(this, () => this.findOverlap(SOLID) && DIRECTIONS.map(([x, y]) => this.#exit(x, y)));
  }

  /** The nearest place in one direction that is clear of the piece last measured. */
  #exit(alongX: number, alongY: number): Point {
    let distance = Infinity;
    this.gaps.forEach((gap, face) => {
      const opening = this.normalsX[face] * alongX + this.normalsY[face] * alongY;
      if (opening > 0) distance = Math.min(distance, -gap / opening);
    });
    return { x: this.x + alongX * distance, y: this.y + alongY * distance };
  }

  #mark(): void {
    const move = this.#move;
    if (!move.trail) return;
    move.trail[move.trailLength++] = this.x;
    move.trail[move.trailLength++] = this.y;
  }

  /** Moves along one axis. Each leg ends at the goal, at a shape, or at a bend of the face it follows. */
  #sweep(isVertical: boolean, sticks: boolean): void {
    const distance = isVertical ? this.#move.y : this.#move.x, sign = Math.sign(distance);
    const goal = (isVertical ? this.y : this.x) + distance;
    const side = (isVertical ? TOP : LEFT) + (sign > 0 ? 0 : 1);
    for (let reach = FIRST_LEG;;) {
      const { x, y } = this, remaining = (goal - (isVertical ? y : x)) * sign;
      if (remaining <= 0) return;
      if (!this.#steer(side, sticks)) {
        this.#move.stopped |= 1 << side;
        return this.#settle();
      }
      const length = Math.min(remaining, reach, this.#run);
      this.stepX = length * (isVertical ? this.#drift : sign);
      this.stepY = length * (isVertical ? sign : this.#drift);
      this.cover();
      let time = 1;
      for (let i = 0; i < this.near.count; i++) {
        const piece = this.near.items[i];
        if (this.meets(piece) && this.time < time && this.#stops(piece)) time = this.time;
      }
      const arrives = time === 1 && length === remaining;
      this.x = arrives && !isVertical ? goal : x + this.stepX * time;
      this.y = arrives && isVertical ? goal : y + this.stepY * time;
      this.stepX = this.stepY = 0;
      this.#mark();
      if (time === 1 && length === reach) reach *= 2;
      else if (this.x === x && this.y === y) return;
    }
  }

  /** Whether the step enters `piece` by a face that stops a body, as a one-way top does. */
  #stops(piece: PlacedShape): boolean {
    for (let face = 0; face < FACES; face++) {
      const opening = this.normalsX[face] * this.stepX + this.normalsY[face] * this.stepY;
      const isMet = this.gaps[face] + opening * this.time >= -this.flush;
      if (isMet && this.holds(piece, face)) return true;
    }
    return piece.shape.kind === SOLID;
  }

  /**
   * Finds the way on, heading into faces that look toward `side`. Each shape that the box touches
   * bounds the drift from one side. If no gentle drift is left, records why and returns false.
   */
  #steer(side: number, sticks: boolean): boolean {
    this.cover();
    const { gaps, flush } = this, opposing = this.#opposing;
    const isVertical = side >= TOP, sign = side & 1 ? -1 : 1;
    const along = isVertical ? this.normalsY : this.normalsX;
    const across = isVertical ? this.normalsX : this.normalsY;
    const steepest = this.#move.maxSlope * (1 + STRAIGHT);
    const limit = isVertical ? Math.min(1 / steepest, Number.MAX_VALUE) : steepest;
    let least = -Infinity, most = Infinity, run = Infinity;
    opposing.count = 0;
    for (let i = 0; i < this.near.count; i++) {
      const piece = this.near.items[i];
      if (Math.abs(gaps[this.measure(piece)]) > flush) continue;
      // The box may leave by any face that it touches, so the loosest bound is the one that counts.
      let holds = false, slack = -Infinity, outward = 1;
      for (let face = 0; face < FACES; face++) {
        if (gaps[face] < -flush) continue;
        holds ||= this.holds(piece, face);
        const allowed = along[face] * sign / Math.abs(across[face]);
        if (allowed <= slack) continue;
        slack = allowed;
        outward = across[face];
      }
      if (!holds || slack === Infinity) continue;
      if (outward > 0) least = Math.max(least, -slack);
      else most = Math.min(most, slack);
      if (slack < 0) {
        const glancingSide = (isVertical ? LEFT : TOP) + (outward > 0 ? 1 : 0);
        opposing.copy(piece, -slack > limit ? side : glancingSide);
      }
      // A face can end or bend only where an end of the box passes a corner of the shape.
      const { shape } = piece;
      for (let corner = 0; corner < 4; corner++) {
        const offset = isVertical
          ? piece.y - this.y +
            (corner < 2
              ? (corner & 1 ? shape.topLeft : shape.topRight) - this.height
              : (corner & 1 ? shape.bottomLeft : shape.bottomRight))
          : piece.x - this.x + (corner & 1 ? shape.left : shape.right) -
            (corner < 2 ? this.width : 0);
        if (offset * sign > flush / 2) run = Math.min(run, offset * sign);
      }
    }
    const follows = sticks && most <= limit;
    const drift = this.#drift = follows ? most : Math.min(Math.max(0, least), most);
    this.#run = follows || drift !== 0 ? run : Infinity;
    if (least <= most + STRAIGHT && Math.abs(drift) <= limit) return true;
    // In a wedge no face is too steep by itself, so all of them are the cause.
    let isWedge = true;
    for (let i = 0; i < opposing.count; i++) isWedge &&= opposing.items[i].side !== side;
    for (let i = 0; i < opposing.count; i++) {
      const piece = opposing.items[i];
      if (isWedge) piece.side = side;
      if (!this.#contacts.has(piece)) this.#contacts.copy(piece, piece.side);
    }
    return false;
  }

  /** Takes out rounding error: sets the box exactly against the faces it is in or is heading for. */
  #settle(): void {
    this.cover();
    const { x, y, gaps, flush } = this;
    let minX = -Infinity, maxX = Infinity, minY = -Infinity, maxY = Infinity;
    for (let i = 0; i < this.near.count; i++) {
      const piece = this.near.items[i], { shape } = piece, face = this.measure(piece);
      if (Math.abs(gaps[face]) > flush || !this.holds(piece, face)) continue;
      if (face === LEFT) maxX = Math.min(maxX, before(piece.x + shape.left, this.width));
      else if (face === RIGHT) minX = Math.max(minX, piece.x + shape.right);
      else if (face === TOP) maxY = Math.min(maxY, before(piece.y + shape.top, this.height));
      else if (face === BOTTOM) minY = Math.max(minY, piece.y + shape.bottom);
      else if (Math.abs(gaps[face]) > flush / 16) {
        // No place is exactly on a slope, so only error that has built up is worth taking out.
        this.x -= gaps[face] * this.normalsX[face];
        this.y -= gaps[face] * this.normalsY[face];
      }
    }
    if (maxX < Infinity && (this.#move.x > 0 || x > maxX)) this.x = maxX;
    if (minX > -Infinity && (this.#move.x < 0 || this.x < minX)) this.x = minX;
    if (minY > -Infinity && (this.#move.y < 0 || y < minY)) this.y = minY;
    if (maxY < Infinity && (this.#move.y > 0 || this.y > maxY)) this.y = maxY;
  }
}
