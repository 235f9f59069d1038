import { checkRange } from "../core/check.ts";
import { STRAIGHT } from "../core/tolerances.ts";
import { Contacts } from "./contacts.ts";
import { escape } from "./escape.ts";
import type { PhysicsBody } from "./physics_body.ts";
import { FACES, Probe } from "./probe.ts";
import type { Point, Rect } from "./rect.ts";
import { BOTTOM, LADDER, LEFT, ONE_WAY, type Piece, Pieces, RIGHT, SOLID, TOP } from "./shape.ts";

/** Steepest floor by default, as rise over run: about 63°. */
export const MAX_SLOPE = 2;

/** Returns `value` if it is a gradient that can be set as the steepest floor. */
export function checkMaxSlope(action: string, value: number): number {
  return checkRange(action, "maxSlope", value, 0, 1000);
}

/** Length of the first leg of a long move, in pixels. Each clear leg doubles it. */
const FIRST_LEG = 64;

/**
 * The sweep: horizontally, then vertically, in straight legs. Each sweep slides along the faces
 * that are glancing to it (floors and ceilings for the first, steep slopes for the second) and stops
 * at the others.
 */
export class Mover extends Probe {
  /** Steepest floor, as rise over run. */
  maxSlope = MAX_SLOPE;
  /** The next move, in pixels. */
  moveX = 0;
  moveY = 0;
  /** Bits of the faces of tiles that stopped the last move, and of those that it ended against. */
  stopped = 0;
  touching = 0;
  #contacts = new Contacts();
  /** What `#steer` found: how far the way drifts across for each pixel along, and for how long. */
  #drift = 0;
  #run = 0;
  readonly #opposing = new Pieces();

  /** Moves `box` by `moveX` and `moveY`, stops `velocity` where it is blocked and sets the flags. */
  resolve(box: Rect, velocity: Point, body: PhysicsBody, contacts: Contacts): void {
    this.move(box, body.ignoreOneWay, body.stickToSlopes && velocity.y >= 0, contacts);
    const blocked = this.stopped | this.touching;
    stopAgainst(velocity, blocked);
    if (body.velocity !== velocity) stopAgainst(body.velocity, blocked);
    const { x, y } = velocity;
    const leaving = (x < 0 ? 1 << LEFT : x > 0 ? 1 << RIGHT : 0) |
      (y < 0 ? 1 << TOP : y > 0 ? 1 << BOTTOM : 0);
    const sides = this.touching & ~leaving;
    contacts.sides = sides | this.stopped;
    body.onWallRight = (sides & 1 << LEFT) > 0;
    body.onWallLeft = (sides & 1 << RIGHT) > 0;
    body.onGround = (sides & 1 << TOP) > 0;
    body.onCeiling = (sides & 1 << BOTTOM) > 0;
  }

  /** Moves `box` by `moveX` and `moveY`. If it `sticks`, it follows floors downhill too. */
  move(box: Rect, ignoreOneWay: boolean, sticks: boolean, contacts: Contacts): void {
    this.place(box, ignoreOneWay ? SOLID : SOLID | ONE_WAY | LADDER);
    this.#contacts = contacts;
    contacts.count = this.stopped = this.touching = 0;
    const isShort = Math.abs(this.moveX) <= FIRST_LEG && Math.abs(this.moveY) <= FIRST_LEG;
    if (isShort) {
      this.stepX = this.moveX;
      this.stepY = this.moveY;
      this.cover();
    }
    if (!(isShort && this.#moveAmongBoxes())) {
      this.stepX = this.stepY = 0;
      if (this.findOverlap(SOLID)) escape(this);
      this.#mark();
      this.#sweep(false, sticks);
      this.#sweep(true, false);
      this.#settle();
      for (let side = LEFT; side <= BOTTOM; side++) {
        if (!this.#steer(side, false)) this.touching |= 1 << side;
      }
    }
    box.x = this.x;
    box.y = this.y;
  }

  /** The same move where all is square, as it mostly is. False, with nothing changed, if not. */
  #moveAmongBoxes(): boolean {
    const { x, y, width, height, flush, moveX, moveY } = this, { items, count } = this.near;
    let toX = x + moveX, toY = y + moveY;
    for (let i = 0; i < count; i++) {
      const piece = items[i], { shape } = piece;
      if (shape.isSloped) return false;
      if (
        shape.kind !== SOLID || piece.y + shape.top >= y + height - flush ||
        piece.y + shape.bottom <= y + flush
      ) continue;
      const left = piece.x + shape.left, right = piece.x + shape.right;
      if (left >= x + width - flush) toX = Math.min(toX, before(left, width));
      else if (right <= x + flush) toX = Math.max(toX, right);
      else return false;
    }
    for (let i = 0; i < count; i++) {
      const piece = items[i], { shape } = piece;
      if (piece.x + shape.left >= toX + width - flush || piece.x + shape.right <= toX + flush) {
        continue;
      }
      const top = piece.y + shape.top;
      if (top < y + height - flush) {
        if (shape.kind === SOLID) toY = Math.max(toY, piece.y + shape.bottom);
      } else if (shape.kind !== LADDER || this.holds(piece, TOP)) {
        toY = Math.min(toY, before(top, height));
      }
    }
    const stopped = this.stopped = (moveX > 0 && toX < x + moveX ? 1 << LEFT : 0) |
      (moveX < 0 && toX > x + moveX ? 1 << RIGHT : 0) |
      (moveY > 0 && toY < y + moveY ? 1 << TOP : 0) |
      (moveY < 0 && toY > y + moveY ? 1 << BOTTOM : 0);

    for (let i = 0; i < count; i++) {
      const piece = items[i], { shape } = piece;
      const left = piece.x + shape.left, right = piece.x + shape.right;
      const top = piece.y + shape.top, bottom = piece.y + shape.bottom;
      const isBeside = left >= toX + width - flush || right <= toX + flush;
      const side = isBeside
        ? (left >= toX + width - flush ? LEFT : RIGHT)
        : (top >= toY + height - flush ? TOP : BOTTOM);
      const gap = isBeside
        ? Math.max(left - (toX + width), toX - right)
        : Math.max(top - (toY + height), toY - bottom);
      if (gap > flush || shape.kind !== SOLID && !this.holds(piece, side)) continue;
      if (gap < 0 && isBeside) toX = side === LEFT ? before(left, width) : right;
      if (!isBeside || top < toY + height - flush && bottom > toY + flush) {
        this.touching |= 1 << side;
      } else if (!(stopped & 1 << side && top < y + height - flush && bottom > y + flush)) continue;
      this.#contacts.copy(piece, side);
    }
    this.x = toX;
    this.#mark();
    this.y = toY;
    this.#mark();
    return true;
  }

  #mark(): void {
    const contacts = this.#contacts;
    if (!contacts.trail) return;
    contacts.trail[contacts.trailLength++] = this.x;
    contacts.trail[contacts.trailLength++] = this.y;
  }

  /** Moves along one axis. Each leg ends at the goal, at a shape, or at a bend of the face it follows. */
  #sweep(isVertical: boolean, sticks: boolean): void {
    const distance = isVertical ? this.moveY : this.moveX, sign = Math.sign(distance);
    const goal = (isVertical ? this.y : this.x) + distance;
    const side = (isVertical ? TOP : LEFT) + (sign > 0 ? 0 : 1);
    for (let reach = FIRST_LEG;;) {
      const { x, y } = this, remaining = (goal - (isVertical ? y : x)) * sign;
      if (remaining <= 0) return;
      if (!this.#steer(side, sticks)) {
        this.stopped |= 1 << side;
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

  /** Whether the piece that the step meets is met on a face that holds. */
  #stops(piece: Piece): boolean {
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
    const steepest = this.maxSlope * (1 + STRAIGHT);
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
    for (let i = 0; i < opposing.count; i++) {
      const piece = opposing.items[i];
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
    if (maxX < Infinity && (this.moveX > 0 || x > maxX)) this.x = maxX;
    if (minX > -Infinity && (this.moveX < 0 || this.x < minX)) this.x = minX;
    if (minY > -Infinity && (this.moveY < 0 || y < minY)) this.y = minY;
    if (maxY < Infinity && (this.moveY > 0 || this.y > maxY)) this.y = maxY;
  }
}

/** Where a box of `size` starts if it ends at `edge`, rounded so that it does not end past it. */
function before(edge: number, size: number): number {
  const start = edge - size;
  return start + size > edge ? start - (Math.abs(start) + size) * Number.EPSILON : start;
}

function stopAgainst(velocity: Point, sides: number): void {
  if (sides & 1 << (velocity.x > 0 ? LEFT : RIGHT)) velocity.x = 0;
  if (sides & 1 << (velocity.y > 0 ? TOP : BOTTOM)) velocity.y = 0;
}
