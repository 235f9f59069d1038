// Turns solids into hitboxes.

import { atan2, cos, length, sin, TURN } from "../../../core/math.ts";
import { BoxHitbox, type BoxHitboxConfig } from "../../../hitboxes/box.ts";
import { CircleHitbox, type CircleHitboxConfig } from "../../../hitboxes/circle.ts";
import { PolygonHitbox, type PolygonHitboxConfig } from "../../../hitboxes/polygon.ts";
import { RampHitbox } from "../../../hitboxes/ramp.ts";
import type { HitboxShape } from "../../../hitboxes/shape.ts";
import type { Fit } from "./fit.ts";
import {
  areaOf,
  type Circle,
  circleRound,
  cornersOf,
  type Rectangle,
  rectangleAlong,
  smallestRectangle,
} from "./outline.ts";
import type { Prism } from "./solid.ts";

/** Thickness, in metres, given to a sheet. A level one grows downward, so its top stays exact. */
const SHEET = 1e-3;

/** Sides of the polygon that stands in for a circle whose fit is checked. */
const CIRCLE_SIDES = 32;

/** The options of every kind of hitbox that the importer makes. */
export type Options = Partial<
  Omit<BoxHitboxConfig & CircleHitboxConfig & PolygonHitboxConfig, "size"> & {
    size: readonly number[];
  }
>;

type Heights = Pick<Prism, "bottom" | "top">;

function middleAndHeight({ bottom, top }: Heights): [y: number, height: number] {
  const height = Math.max(top - bottom, SHEET);
  return [top - height / 2, height];
}

function upright(
  Shape: typeof BoxHitbox | typeof RampHitbox,
  { x, z, ux, uz, width, depth }: Rectangle,
  heights: Heights,
): HitboxShape {
  const [y, height] = middleAndHeight(heights);
  const size = [Math.max(width, SHEET), height, Math.max(depth, SHEET)] as const;
  return new Shape({ center: { x, y, z }, size, rotation: atan2(0 - uz, ux) });
}

export function boxOn(rectangle: Rectangle, heights: Heights): HitboxShape {
  return upright(BoxHitbox, rectangle, heights);
}

export function cylinderOn({ x, z, radius }: Circle, heights: Heights): HitboxShape {
  const [y, height] = middleAndHeight(heights);
  return new CircleHitbox({ center: { x, y, z }, radius: Math.max(radius, SHEET), height });
}

/** The prism on an outline, or a box if that has next to no area. */
export function prismOn(outline: readonly number[], heights: Heights): HitboxShape {
  const { x, z, width, depth } = rectangleAlong(outline, 1, 0);
  if (areaOf(outline) <= SHEET * length(width, depth) / 2) {
    return boxOn(smallestRectangle(outline), heights);
  }
  const [y, height] = middleAndHeight(heights), vertices = [];
  for (let at = 0; at < outline.length; at += 2) {
    vertices.push({ x: outline[at] - x, z: outline[at + 1] - z });
  }
  return new PolygonHitbox({ center: { x, y, z }, vertices, height });
}

/** A ramp, on a box unless the base is within the tolerance of nothing. */
function wedgeOf({ outline, bottom, top, slope }: Prism, tolerance: number): HitboxShape[] {
  const { normal: [x, , z], low } = slope!, lean = length(x, z);
  const rectangle = rectangleAlong(outline, -x / lean, -z / lean);
  const ramp = upright(RampHitbox, rectangle, { bottom: low, top });
  return low - bottom <= tolerance ? [ramp] : [ramp, boxOn(rectangle, { bottom, top: low })];
}

/** A hitbox of the same kind, with some options changed. A hitbox's fields are its options. */
export function vary(hitbox: HitboxShape, changes: Options): HitboxShape {
  const Shape = hitbox.constructor as new (options: Options) => HitboxShape;
  return new Shape({ ...hitbox, ...changes });
}

function outlineOf({ x, z, radius }: Circle): number[] {
  return Array.from({ length: CIRCLE_SIDES }, (_, i) => TURN * i / CIRCLE_SIDES)
    .flatMap((angle) => [x + radius * cos(angle), z + radius * sin(angle)]);
}

/** The hitboxes of a solid. A box or a cylinder, whichever is tighter, is used where it fits. */
export function hitboxesOf(solid: Prism, fit: Fit): HitboxShape[] {
  if (solid.slope) return wedgeOf(solid, fit.tolerance);
  const { outline } = solid, rectangle = smallestRectangle(outline), circle = circleRound(outline);
  const boxArea = rectangle.width * rectangle.depth;
  if (Math.PI * circle.radius * circle.radius < boxArea) {
    if (fit.accepts({ ...solid, outline: outlineOf(circle) })) return [cylinderOn(circle, solid)];
  } else if (
    boxArea <= areaOf(outline, SHEET / 10) ||
    fit.accepts({ ...solid, outline: cornersOf(rectangle) })
  ) return [boxOn(rectangle, solid)];
  return [prismOn(outline, solid)];
}
