import { checkFinite, checkPoint2, checkRange, refuse } from "../core/check.ts";
import { FAR_FLUSH, FLUSH } from "../core/tolerances.ts";

/** A position or a velocity in the plane. X runs right and Y runs down. */
export interface Point {
  /** Pixels, or pixels per tick, to the right. */
  x: number;
  /** Pixels, or pixels per tick, downward. */
  y: number;
}

/** An upright box, from its top-left corner. Fractions of a pixel are kept. */
export interface Rect {
  /** Left edge, in pixels. */
  x: number;
  /** Top edge, in pixels. */
  y: number;
  /** Width, in pixels. */
  width: number;
  /** Height, in pixels. */
  height: number;
}

/** A face of a box. */
export type CollisionSide = "left" | "right" | "top" | "bottom";

/** Returns `rect` if its numbers are finite and neither size is below `minSize`. */
export function checkRect(action: string, name: string, rect: Rect, minSize: number = 0): Rect {
  const { x, y, width, height } = checkPoint2(action, name, rect);
  const isFinite = Number.isFinite(width) && Number.isFinite(height) &&
    Number.isFinite(x + width + y + height);
  if (isFinite && width >= minSize && height >= minSize) return rect;
  checkRange(action, `${name}.width`, width, minSize);
  checkRange(action, `${name}.height`, height, minSize);
  checkFinite(action, `the far corner of ${name}`, x + width + y + height);
  return rect;
}

/** Returns `tiles`, which are not a `TileMap`, if they are a list of good rectangles. */
export function checkRects(action: string, tiles: unknown): readonly Rect[] {
  if (!Array.isArray(tiles)) refuse(action, "tiles", "an array or a TileMap", tiles, "array");
  for (let i = 0; i < tiles.length; i++) checkRect(action, `tiles[${i}]`, tiles[i]);
  return tiles;
}

/** The distance up to which a box is flush with a face, given how far it is from the origin. */
export function flushAt({ x, y, width, height }: Rect): number {
  return Math.max(FLUSH, FAR_FLUSH * (Math.abs(x) + Math.abs(y) + width + height));
}

/** Whether two boxes overlap by more than rounding error. */
export function boxesOverlap(a: Rect, b: Rect): boolean {
  return a.x + FLUSH < b.x + b.width && b.x + FLUSH < a.x + a.width &&
    a.y + FLUSH < b.y + b.height && b.y + FLUSH < a.y + a.height;
}

/** Whether two boxes overlap. Boxes whose edges only touch do not. */
export function checkAabbCollision(a: Rect, b: Rect): boolean {
  checkRect("compare boxes", "a", a);
  checkRect("compare boxes", "b", b);
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/**
 * The face of `fixed` through which `moving` entered it, and how deep it is, in pixels: the face
 * with the least overlap among those that `velocity` could have come through. At rest every face
 * counts. Ties go to the top, then the bottom. Boxes that are apart give `"none"` and 0.
 */
export function getCollisionSide(
  moving: Rect,
  fixed: Rect,
  velocity: Point,
): { side: CollisionSide | "none"; overlap: number } {
  checkRect("find the side", "moving", moving);
  checkRect("find the side", "fixed", fixed);
  const { x, y } = checkPoint2("find the side", "velocity", velocity);
  if (!checkAabbCollision(moving, fixed)) return { side: "none", overlap: 0 };
  const faces: [side: CollisionSide, speedInto: number, overlap: number][] = [
    ["top", y, moving.y + moving.height - fixed.y],
    ["bottom", -y, fixed.y + fixed.height - moving.y],
    ["left", x, moving.x + moving.width - fixed.x],
    ["right", -x, fixed.x + fixed.width - moving.x],
  ];
  const [side, , overlap] = faces
    .filter(([, speedInto]) => speedInto > 0 || (x === 0 && y === 0))
    .reduce((least, face) => face[2] < least[2] ? face : least);
  return { side, overlap };
}
