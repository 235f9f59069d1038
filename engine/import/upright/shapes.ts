// Turns outlines into upright hitboxes.

import { atan2, cos, length, sin, TURN } from "../../../core/math.ts";
import { BoxHitbox, type BoxHitboxConfig } from "../../../hitboxes/box.ts";
import { CircleHitbox, type CircleHitboxConfig } from "../../../hitboxes/circle.ts";
import { PolygonHitbox, type PolygonHitboxConfig } from "../../../hitboxes/polygon.ts";
import { RampHitbox } from "../../../hitboxes/ramp.ts";
import type { HitboxShape } from "../../../hitboxes/shape.ts";
import {
  areaOf,
  type Circle,
  circleRound,
  cornersOf,
  hullUnder,
  type Rectangle,
  rectangleAlong,
  smallestRectangle,
} from "./outline.ts";
import { span, UP, type Vec } from "./triangles.ts";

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

/** An upright solid. */
export interface Prism {
  outline: number[];
  bottom: number;
  top: number;
  /** Makes it a wedge on a base. Its outline is then a rectangle that rises along its width. */
  slope?: {
    normal: Vec;
    /** The height of the top at its low end. */
    low: number;
  };
}

type Heights = Pick<Prism, "bottom" | "top">;

/** Judges whether a solid is near enough to a mesh to stand for it. */
export interface Judge {
  accepts(solid: Prism): boolean;
}

/** The flat-topped solid round some points. */
export function prismRound(points: readonly number[], slop: number): Prism {
  const [bottom, top] = span(points, UP);
  return { outline: hullUnder(points, slop), bottom, top };
}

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

/** The ramp that rises along the width of a rectangle. */
export function rampOn(rectangle: Rectangle, heights: Heights): HitboxShape {
  return upright(RampHitbox, rectangle, heights);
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

/** A hitbox of the same kind, with some options changed. A hitbox's fields are its options. */
export function vary(hitbox: HitboxShape, changes: Options): HitboxShape {
  const Shape = hitbox.constructor as new (options: Options) => HitboxShape;
  return new Shape({ ...hitbox, ...changes });
}

function outlineOf({ x, z, radius }: Circle): number[] {
  return Array.from({ length: CIRCLE_SIDES }, (_, i) => TURN * i / CIRCLE_SIDES)
    .flatMap((angle) => [x + radius * cos(angle), z + radius * sin(angle)]);
}

/** The hitbox of a flat-topped solid: a box or a cylinder, whichever is tighter, where that fits. */
export function simplestHitbox(solid: Prism, judge: Judge): HitboxShape {
  const { outline } = solid, rectangle = smallestRectangle(outline), circle = circleRound(outline);
  const boxArea = rectangle.width * rectangle.depth;
  if (Math.PI * circle.radius * circle.radius < boxArea) {
    if (judge.accepts({ ...solid, outline: outlineOf(circle) })) return cylinderOn(circle, solid);
  } else if (
    boxArea <= areaOf(outline, SHEET / 10) ||
    judge.accepts({ ...solid, outline: cornersOf(rectangle) })
  ) return boxOn(rectangle, solid);
  return prismOn(outline, solid);
}
