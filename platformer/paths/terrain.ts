// Finds the places where a character can stop, from the shapes of the map.

import { BoxProbe } from "../geometry/box_probe.ts";
import { type Edges, type PlacedShape, PlacedShapes } from "../geometry/shape.ts";
import type { ShapeIndex } from "../geometry/shape_index.ts";
import { EVERY_KIND, HAZARD, LADDER, ONE_WAY, SOLID } from "../kinds.ts";
import type { Point, Rect } from "../rect.ts";
import { edgesOf } from "./edges.ts";
import { type Place, SAME_PLACE, Spot } from "./spot.ts";
import type { StandIn } from "./stand_in.ts";

const FLOORS = SOLID | ONE_WAY | LADDER;

/** An x at which a character just clears the side of something, or lines up with a ladder. */
interface Lane {
  x: number;
  /** The height of what makes it. */
  top: number;
  bottom: number;
}

/** Questions about a map's shapes, for a character of one size. */
export class Terrain {
  readonly #index: ShapeIndex;
  readonly #standIn: StandIn;
  readonly #probe: BoxProbe;
  readonly #box: Rect = { x: 0, y: 0, width: 0, height: 0 };

  constructor(index: ShapeIndex, standIn: StandIn) {
    this.#index = index;
    this.#standIn = standIn;
    this.#probe = new BoxProbe(index);
  }

  /** The shapes whose bounding boxes touch an area. */
  shapesIn(area: Edges, kinds: number = EVERY_KIND): PlacedShape[] {
    const found = new PlacedShapes();
    this.#index.gather(area, kinds, found);
    return found.items;
  }

  /** The region of the map that decides which spots have their top-left corners in `area`. */
  surroundingsOf({ left, top, right, bottom }: Edges): Edges {
    const { width, height, feel, toehold, maxSlope } = this.#standIn.physique;
    const below = height + 4 * toehold * (1 + maxSlope);
    return edgesOf(left - 2 * width, top - feel.jumpHeight, right + 3 * width, bottom + below);
  }

  /**
   * The spots with their top-left corners in `area`, from left to right: at even distances along
   * floors and ladders, at the edges of floors, and wherever a lane meets a floor.
   */
  findSpots(area: Edges): Spot[] {
    const shapes = this.shapesIn(this.surroundingsOf(area));
    const lanes = shapes.flatMap((piece) => this.#lanesOf(piece, area));
    const isInside = ({ x, y }: Point): boolean =>
      x >= area.left && x < area.right && y >= area.top && y < area.bottom;
    const spots: Spot[] = [];
    for (const piece of shapes) {
      if (piece.shape.kind === LADDER) spots.push(...this.#rungsOf(piece, area).filter(isInside));
      if (piece.shape.kind === HAZARD || this.#isBuried(piece)) continue;
      for (const x of this.#stopsOn(piece, lanes, area)) {
        const y = this.#restOn(piece, x);
        if (isInside({ x, y }) && this.canStand(x, y)) spots.push(new Spot(x, y, false));
      }
    }
    // The order of the shapes depends on how the map was built, and no path may.
    return spots
      .sort((a, b) => a.x - b.x || a.y - b.y || Number(a.isClimbing) - Number(b.isClimbing))
      .filter((spot, i) => i === 0 || !isSamePlace(spot, spots[i - 1]));
  }

  /** Whether the floor ends within a toehold of a place, on the left (−1) or the right (1). */
  isBrink({ x, y }: Point, side: number): boolean {
    const { width, height, toehold, maxSlope } = this.#standIn.physique;
    const dip = toehold * maxSlope + SAME_PLACE;
    return !this.#overlaps(x + side * toehold, y + height - toehold, width, toehold + dip, FLOORS);
  }

  /** Whether the floor goes on again just past the gap at a brink. */
  isSnug({ x, y }: Point, side: number): boolean {
    return !this.isBrink({ x: x + side * this.#standIn.physique.toehold, y }, side);
  }

  /** Whether something solid is under its feet, so that it cannot drop through. */
  hasSolidFloor({ x, y }: Point): boolean {
    const { width, height } = this.#standIn.physique;
    return this.#overlaps(x, y + SAME_PLACE, width, height, SOLID);
  }

  /** Where a character stands on the floor beneath the middle of its feet, if it can. */
  floorBeneath(feet: Point, bottom: number): Spot | undefined {
    const { width, height, maxSlope } = this.#standIn.physique, x = feet.x - width / 2;
    if (this.canStand(x, feet.y - height)) return new Spot(x, feet.y - height, false);
    // Objects in a level are often drawn a little into their floor.
    const top = feet.y - height / 4, hair = 2 * SAME_PLACE;
    // A point on the face of a wall is beside it.
    const plumb = [feet.x, feet.x + hair, feet.x - hair].find((x) =>
      !this.#overlaps(x - hair / 2, top - hair, hair, hair, SOLID)
    );
    if (plumb === undefined) return undefined;
    // The floor is usually near, so it looks down in stretches that double.
    for (let from = top, depth = 4 * height; from <= bottom; from += depth, depth *= 2) {
      const surfaces = this.shapesIn(edgesOf(plumb, from, plumb, from + depth), FLOORS)
        .map((piece) => ({ y: topAt(piece, plumb), kind: piece.shape.kind }))
        .filter(({ y }) => y >= from && y < from + depth)
        .sort((a, b) => a.y - b.y);
      for (const { y, kind } of surfaces) {
        const isRung = kind === LADDER &&
          this.#overlaps(plumb - hair / 2, y - hair, hair, hair, LADDER);
        if (isRung) continue;
        const spot = this.#standOn(x, y, 0) ?? this.#standOn(x, y, width * maxSlope);
        // Where it cannot stand, as on spikes, it falls no further than the first solid floor.
        if (spot || kind === SOLID) return spot;
      }
    }
  }

  /**
   * The place nearest to `x` where it stands on a surface at `surface`, clear of walls. On a slope
   * its feet may be up to `lift` above that.
   */
  #standOn(x: number, surface: number, lift: number): Spot | undefined {
    const { width, height } = this.#standIn.physique;
    const near = this.shapesIn(
      edgesOf(x - width, surface - height - lift, x + 2 * width, surface + lift + SAME_PLACE),
      FLOORS,
    );
    const shifts = near
      .flatMap(({ shape, x: left }) => [left + shape.left - width, left + shape.right])
      .filter((shifted) => Math.abs(shifted - x) <= width / 2 + 4 * SAME_PLACE)
      .sort((a, b) => Math.abs(a - x) - Math.abs(b - x) || a - b);
    for (const at of [x, ...shifts]) {
      const miss = (y: number): number => Math.abs(y + height - surface);
      const y = near.map((piece) => this.#restOn(piece, at))
        .filter((y) => miss(y) <= lift + SAME_PLACE)
        .sort((a, b) => miss(a) - miss(b) || a - b)
        .find((y) => this.canStand(at, y));
      if (y !== undefined) return new Spot(at, y, false);
    }
  }

  /** Whether a flat top is covered from end to end, as that of most tiles is. */
  #isBuried({ shape, x, y }: PlacedShape): boolean {
    if (shape.isSloped) return false;
    const top = y + shape.top, left = x + shape.left, right = x + shape.right;
    return this.shapesIn(edgesOf(left, top - SAME_PLACE, left, top - SAME_PLACE), SOLID).some((
      over,
    ) => !over.shape.isSloped && over.x + over.shape.right >= right);
  }

  #lanesOf({ shape, x, y }: PlacedShape, area: Edges): Lane[] {
    const { width, toehold } = this.#standIn.physique;
    const left = x + shape.left, right = x + shape.right;
    const top = y + shape.top, bottom = y + shape.bottom;
    if (shape.kind === ONE_WAY) return [];
    if (shape.kind === LADDER) {
      return this.#columnsOf(left, right, area).map((x) => ({ x, top: top - toehold, bottom }));
    }
    const margin = shape.kind === HAZARD ? toehold : 0;
    const isOpen = (x: number): boolean =>
      x >= area.left && x < area.right &&
      [top, (top + bottom - toehold) / 2, bottom - toehold].some((y) =>
        !this.#overlaps(x, y, width, toehold, SOLID | HAZARD)
      );
    return [left - width - margin, right + margin].filter(isOpen).map((x) => ({ x, top, bottom }));
  }

  /** The x at which a ladder is climbed: its middle, or several across a wall of vines. */
  #columnsOf(left: number, right: number, area: Edges): number[] {
    const { width, spacing } = this.#standIn.physique;
    return middlesOf(left - width / 2, right - width / 2, 1.25 * spacing, area.left, area.right);
  }

  #rungsOf({ shape, x, y }: PlacedShape, area: Edges): Spot[] {
    const { width, height, spacing, feel } = this.#standIn.physique;
    if (feel.climbSpeed === 0) return [];
    const top = y + shape.top - height, bottom = y + shape.bottom - height;
    // It stops up to half a step from a spot, and must be clear there too.
    const step = feel.climbSpeed;
    return this.#columnsOf(x + shape.left, x + shape.right, area).flatMap((x) =>
      middlesOf(top, bottom, spacing, area.top, area.bottom)
        .filter((y) => !this.#overlaps(x, y - step / 2, width, height + step, SOLID | HAZARD))
        .map((y) => new Spot(x, y, true))
    );
  }

  /** Each x within `area` at which to try standing on a shape. */
  #stopsOn(piece: PlacedShape, lanes: readonly Lane[], area: Edges): number[] {
    const { width, height, spacing, toehold, feel } = this.#standIn.physique;
    const first = piece.x + piece.shape.left - width, last = piece.x + piece.shape.right;
    const stops: number[] = [], end = Math.min(last, area.right);
    for (let i = Math.ceil(Math.max(first, area.left) / spacing); i * spacing < end; i++) {
      stops.push(i * spacing);
    }
    for (const [x, side] of [[first + toehold, -1], [last - toehold, 1]]) {
      if (this.isBrink({ x, y: this.#restOn(piece, x) }, side)) stops.push(x);
    }
    for (const { x, top, bottom } of lanes) {
      const y = this.#restOn(piece, x);
      if (top < y + height && bottom > y - feel.jumpHeight) stops.push(x);
    }
    return stops;
  }

  /** The y at which a character at `x` rests on a shape, or NaN if it is not over it. */
  #restOn(piece: PlacedShape, x: number): number {
    const { width, height } = this.#standIn.physique, { left, right } = piece.shape;
    if (x + width <= piece.x + left || x >= piece.x + right) return NaN;
    return Math.min(topAt(piece, x), topAt(piece, x + width)) - height;
  }

  /** Whether it would rest there, on a floor of the map and clear of hazards. */
  canStand(x: number, y: number): boolean {
    const standIn = this.#standIn, { width, height } = standIn.physique;
    if (this.#overlaps(x, y, width, height, SOLID | HAZARD)) return false;
    standIn.start(new Spot(x, y, false));
    return standIn.actor.body.onGround;
  }

  #overlaps(x: number, y: number, width: number, height: number, kinds: number): boolean {
    const box = this.#box;
    box.x = x;
    box.y = y;
    box.width = width;
    box.height = height;
    this.#probe.place(box, kinds);
    return this.#probe.findOverlap(kinds) !== undefined;
  }
}

/** Whether two places are one, apart from rounding. */
function isSamePlace(a: Place, b: Place): boolean {
  return Math.abs(a.x - b.x) <= SAME_PLACE && Math.abs(a.y - b.y) <= SAME_PLACE &&
    a.isClimbing === b.isClimbing;
}

/** The y of a shape's top at `x`, or at its nearer end. */
function topAt({ shape, x: left, y }: PlacedShape, x: number): number {
  const along = (x - left - shape.left) / (shape.right - shape.left);
  if (!(along > 0)) return y + shape.topLeft;
  return y +
    (along < 1 ? shape.topLeft + (shape.topRight - shape.topLeft) * along : shape.topRight);
}

/** Cuts `start` to `end` into equal parts of about `size`, and lists their middles from `min` to `max`. */
function middlesOf(start: number, end: number, size: number, min: number, max: number): number[] {
  const count = Math.max(1, Math.round((end - start) / size)), step = (end - start) / count;
  const middles: number[] = [];
  for (let i = Math.max(0, Math.floor((min - start) / step) - 1 || 0); i < count; i++) {
    const middle = start + (i + 0.5) * step;
    if (middle >= max) break;
    if (middle >= min) middles.push(middle);
  }
  return middles;
}
