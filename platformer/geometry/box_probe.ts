// A box among the shapes near it, and the exact tests between the two.

import { FAR_FLUSH, FLUSH } from "../../core/tolerances.ts";
import type { Rect } from "../rect.ts";
import { LADDER, SOLID } from "../kinds.ts";
import { BOTTOM, LEFT, RIGHT, TOP } from "../move/move.ts";
import { Edges, type PlacedShape, PlacedShapes, type ShapeSource } from "./shape.ts";

/** The faces of a shape: the four of its bounding box, then its sloped top and bottom. */
export const FACES = 6;

const SLOPED_TOP = 4;

/**
 * A box, measured against one shape at a time along their separating axes. They overlap when every
 * gap is below `-flush`, and touch when the widest gap is within `flush` of zero.
 */
export class BoxProbe {
  x = NaN;
  y = NaN;
  width = NaN;
  height = NaN;
  /** The step that `cover` looks ahead by. */
  stepX = NaN;
  stepY = NaN;
  /** The part of the step, from 0 to 1, after which the last piece that `meets` accepted is met. */
  time = NaN;
  /** The tolerance at this distance from the origin, in pixels. */
  flush = FLUSH;
  /** The shapes round the box, since `cover`. */
  readonly near: PlacedShapes = new PlacedShapes();
  /** Distance from each face of the measured shape to the box; −∞ for a face that it lacks. */
  readonly gaps: Float64Array = new Float64Array(FACES);
  /** The outward unit normal of each of those faces. */
  readonly normalsX: Float64Array = Float64Array.of(-1, 1, 0, 0, 0, 0);
  readonly normalsY: Float64Array = Float64Array.of(0, 0, -1, 1, 0, 0);
  readonly #covered = new Edges();
  #kinds = 0;
  readonly #source: ShapeSource;

  constructor(source: ShapeSource) {
    this.#source = source;
  }

  /** Starts afresh at `box`, among the shapes of the given kinds. */
  place(box: Rect, kinds: number): void {
    this.x = box.x;
    this.y = box.y;
    this.width = box.width;
    this.height = box.height;
    this.stepX = this.stepY = 0;
    this.#kinds = kinds;
    this.#covered.left = Infinity;
  }

  /** Makes sure that `near` holds all that the box could touch on its step. */
  cover(): void {
    const { x, y, width, height, stepX, stepY } = this, area = this.#covered;
    const scale = FAR_FLUSH * (Math.abs(x) + Math.abs(y) + width + height);
    const margin = 2 * (this.flush = scale > FLUSH ? scale : FLUSH);
    const left = x + Math.min(stepX, 0) - margin, right = x + width + Math.max(stepX, 0) + margin;
    const top = y + Math.min(stepY, 0) - margin, bottom = y + height + Math.max(stepY, 0) + margin;
    if (left >= area.left && right <= area.right && top >= area.top && bottom <= area.bottom) {
      return;
    }
    area.left = left;
    area.right = right;
    area.top = top;
    area.bottom = bottom;
    this.near.count = 0;
    this.#source.gather(area, this.#kinds, this.near);
  }

  /** Fills `gaps` and the normals for `piece`, and returns the face with the widest gap. */
  measure(piece: PlacedShape): number {
    const { shape } = piece, { x, y, width, height, gaps, normalsX, normalsY } = this;
    const left = piece.x + shape.left;
    gaps[LEFT] = left - (x + width);
    gaps[RIGHT] = x - (piece.x + shape.right);
    gaps[TOP] = piece.y + shape.top - (y + height);
    gaps[BOTTOM] = y - (piece.y + shape.bottom);
    for (let face = SLOPED_TOP; face < FACES; face++) {
      const isTop = face === SLOPED_TOP;
      const start = isTop ? shape.topLeft : shape.bottomLeft;
      const drop = (isTop ? shape.topRight : shape.bottomRight) - start;
      gaps[face] = -Infinity;
      if (drop === 0) continue;
      const run = shape.right - shape.left;
      const scale = (isTop ? 1 : -1) / Math.sqrt(run * run + drop * drop);
      const normalX = normalsX[face] = drop * scale, normalY = normalsY[face] = -run * scale;
      const cornerX = normalX > 0 ? x : x + width, cornerY = isTop ? y + height : y;
      gaps[face] = normalX * (cornerX - left) + normalY * (cornerY - (piece.y + start));
    }
    let widest = 0;
    for (let face = 1; face < FACES; face++) if (gaps[face] > gaps[widest]) widest = face;
    return widest;
  }

  /** Whether the box overlaps `piece`. */
  overlaps(piece: PlacedShape): boolean {
    return this.gaps[this.measure(piece)] < -this.flush;
  }

  /** A piece of one of the given kinds that the box overlaps, which is left measured. */
  findOverlap(kinds: number): PlacedShape | undefined {
    this.cover();
    for (let i = 0; i < this.near.count; i++) {
      const piece = this.near.items[i];
      if (piece.shape.kind & kinds && this.overlaps(piece)) return piece;
    }
  }

  /**
   * Whether a face of `piece` stops a body. Of shapes that are not solid only the top does, and not
   * where it is a mere seam: between two rungs of a ladder, or two parts of one slope.
   */
  holds(piece: PlacedShape, face: number): boolean {
    const { shape } = piece, { flush, near } = this;
    if (shape.kind === SOLID || face === SLOPED_TOP) return true;
    if (face !== TOP) return false;
    if (shape.kind !== LADDER && shape.topLeft === shape.topRight) return true;
    const top = piece.y + shape.top, left = piece.x + shape.left, right = piece.x + shape.right;
    for (let i = 0; i < near.count; i++) {
      const { shape: other, x, y } = near.items[i];
      if (other.kind !== shape.kind || y + other.top >= top - flush) continue;
      const continues = shape.kind === LADDER
        ? y + other.bottom >= top - flush && x + other.left < right - flush &&
          x + other.right > left + flush
        : shape.topRight < shape.topLeft
        ? Math.abs(x + other.left - right) <= flush && Math.abs(y + other.topLeft - top) <= flush
        : Math.abs(x + other.right - left) <= flush && Math.abs(y + other.topRight - top) <= flush;
      if (continues) return false;
    }
    return true;
  }

  /** Whether the box would come to overlap `piece` on its step. If so, sets `time`. */
  meets(piece: PlacedShape): boolean {
    const { gaps, normalsX, normalsY, stepX, stepY, flush } = this;
    this.measure(piece);
    let touch = 0, enter = 0, exit = 1;
    for (let face = 0; face < FACES; face++) {
      const closing = -(normalsX[face] * stepX + normalsY[face] * stepY), gap = gaps[face];
      if (closing > 0) {
        touch = Math.max(touch, gap / closing);
        enter = Math.max(enter, (gap + flush) / closing);
      } else if (gap >= -flush) return false;
      else if (closing < 0) exit = Math.min(exit, (gap + flush) / closing);
    }
    this.time = touch;
    return enter < exit;
  }
}
