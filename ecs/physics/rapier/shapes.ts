import type { ColliderPiece } from "../../space/pieces.ts";
import type { ColliderPart } from "../collider.ts";
import type { ShapeFilter } from "../filter.ts";
import { type ColliderDesc, COLLISION_EVENTS, MAXIMUM, MULTIPLY } from "./api.ts";
import type { RapierApi, RawCollider } from "./api.ts";
import type { RapierBody } from "./body.ts";
import type { RapierTouch } from "./contacts.ts";

/** The greatest friction or restitution that single precision can still multiply by. */
const LARGEST = 1e15;

/** One of Rapier's colliders: a circle, a convex polygon, or one link of a chain. */
export interface RapierShape {
  readonly body: RapierBody;
  /** Its place among the body's shapes. */
  readonly index: number;
  readonly raw: RawCollider;
  readonly part: ColliderPart;
  readonly touches: RapierTouch[];
}

/**
 * The shapes of a world by Rapier's handle, which is a slot and a generation in the two halves of a
 * double. Such doubles are subnormal, and a `Map` is slow with them.
 */
export class ShapeTable {
  readonly #slots: (RapierShape | undefined)[] = [];
  readonly #handle = new Float64Array(1);
  readonly #halves = new Uint32Array(this.#handle.buffer);

  get(handle: number): RapierShape | undefined {
    const shape = this.#slots[this.#slotOf(handle)];
    return shape?.raw.handle === handle ? shape : undefined;
  }

  add(shape: RapierShape): void {
    const slot = this.#slotOf(shape.raw.handle);
    while (this.#slots.length < slot) this.#slots.push(undefined);
    this.#slots[slot] = shape;
  }

  delete(shape: RapierShape): void {
    this.#slots[this.#slotOf(shape.raw.handle)] = undefined;
  }

  list(): RapierShape[] {
    return this.#slots.filter((shape) => shape !== undefined);
  }

  #slotOf(handle: number): number {
    this.#handle[0] = handle;
    return this.#halves[0];
  }
}

const LOW_BITS = 0xffff;

/** Whether Rapier's groups, of 16 categories and no group index, cannot stand for a filter. */
export function needsOwnFilter({ categoryBits, maskBits, groupIndex }: ShapeFilter): boolean {
  return groupIndex !== 0 || categoryBits >>> 16 !== 0 ||
    maskBits !== 0 && (maskBits & LOW_BITS) === 0;
}

/** How many shapes a piece makes. */
export function shapeCount({ kind, points, part }: ColliderPiece): number {
  return kind === "chain" ? points.length / 2 - (part.loop ? 0 : 1) : 1;
}

/** The colliders of a piece, in the order of its solids. */
export function describeShapes(
  rapier: RapierApi,
  piece: ColliderPiece,
  unitsPerMeter: number,
): ColliderDesc[] {
  const { part } = piece;
  // A filter of Sidle's own must first get past the groups, also when the other's mask is empty.
  const collisionGroups = needsOwnFilter(part)
    ? 0xffffffff
    : (part.categoryBits << 16 | part.maskBits & LOW_BITS) >>> 0;
  return geometryOf(rapier, piece, unitsPerMeter).map((desc) =>
    Object.assign(desc, {
      density: part.density,
      // The product of the roots is planck's rule for two frictions.
      friction: Math.sqrt(Math.min(part.friction, LARGEST)),
      frictionCombineRule: MULTIPLY,
      restitution: Math.min(part.restitution, LARGEST),
      restitutionCombineRule: MAXIMUM,
      isSensor: part.isSensor,
      collisionGroups,
      activeEvents: COLLISION_EVENTS,
    })
  );
}

function geometryOf(
  { ColliderDesc }: RapierApi,
  piece: ColliderPiece,
  unitsPerMeter: number,
): ColliderDesc[] {
  const points = piece.points.map((value) => value / unitsPerMeter), count = points.length / 2;
  const corner = (i: number) => ({ x: points[2 * (i % count)], y: points[2 * (i % count) + 1] });
  if (piece.kind === "chain") {
    const length = shapeCount(piece);
    return Array.from({ length }, (_, i) => ColliderDesc.segment(corner(i), corner(i + 1)));
  }
  if (piece.kind === "circle") {
    const ball = ColliderDesc.ball(piece.part.radius / unitsPerMeter);
    return [Object.assign(ball, { translation: corner(0) })];
  }
  // About its own middle, so that single precision keeps the corners of a distant piece apart.
  const a = corner(0), b = corner(count >> 1), middle = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
  const offset = (i: number) => ({ x: corner(i).x - middle.x, y: corner(i).y - middle.y });
  const desc = count === 3
    ? ColliderDesc.triangle(offset(0), offset(1), offset(2))
    : isUprightBox(points)
    ? ColliderDesc.cuboid(Math.abs(offset(0).x), Math.abs(offset(0).y))
    : ColliderDesc.convexPolyline(
      Float32Array.from(points, (value, i) => value - (i % 2 ? middle.y : middle.x)),
    );
  return [Object.assign(desc, { translation: middle })];
}

/** Rapier has a faster way with boxes than with other polygons. */
function isUprightBox(points: readonly number[]): boolean {
  if (points.length !== 8) return false;
  const [x0, y0, x1, y1, x2, y2, x3, y3] = points;
  return x0 === x1 && y1 === y2 && x2 === x3 && y3 === y0 ||
    y0 === y1 && x1 === x2 && y2 === y3 && x3 === x0;
}
