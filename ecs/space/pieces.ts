// Cuts a collider's shapes into the pieces that an engine can hold, and refuses what it would mangle.

import { cos, length, sin } from "../../core/math.ts";
import { cleanOutline, splitConvex } from "../../core/polygon.ts";
import { STRAIGHT, WELD } from "../../core/tolerances.ts";
import type { EngineLimits } from "../physics/body_world.ts";
import type { ColliderPart } from "../physics/collider.ts";

/** planck drops the vertices of a polygon beyond this many. */
const MAX_VERTICES = 12;

/**
 * How many of its own sizes a turning body's mass may lie from its origin. Its inertia is the
 * difference of two numbers that are the square of this larger, and is lost to rounding beyond it.
 */
const FURTHEST_MASS = 1e7;

/** A body that travels fewer metres than this in a step is never fast, however thin it is. */
const LEAST_FAST_TRAVEL = 0.05;

/** A circle, a convex polygon or a chain, in the entity's frame and the scene's units. */
export interface ColliderPiece {
  readonly kind: "circle" | "polygon" | "chain";
  /** [x0, y0, x1, y1, …]: the centre, the corners anticlockwise, or the line. */
  readonly points: readonly number[];
  /** Where its radius, material and filter come from. */
  readonly part: ColliderPart;
}

/** Throws a RangeError that starts "Cannot <action>" for a shape that has no honest pieces. */
export function cutIntoPieces(
  action: string,
  part: ColliderPart,
  unitsPerMeter: number,
): ColliderPiece[] {
  const { shape, halfWidth: w, halfHeight: h } = part, weld = WELD * unitsPerMeter;
  const piece = (kind: ColliderPiece["kind"], points: number[]): ColliderPiece => (
    { kind, points: placed(points, part), part }
  );
  if (shape === "circle") return [piece("circle", [0, 0])];
  if (shape === "box") {
    if (2 * Math.min(w, h) >= weld) return [piece("polygon", [w, -h, w, h, -w, h, -w, -h])];
    const name = w < h ? "halfWidth" : "halfHeight";
    throw new RangeError(
      `Cannot ${action}: ${name} must be at least ${weld / 2}, received ${part[name]}`,
    );
  }

  const outline = part.vertices.flatMap(({ x, y }) => [x, y]);
  if (shape === "chain") {
    const line = welded(outline, weld, part.loop), least = part.loop ? 3 : 2;
    if (line.length >= 2 * least) return [piece("chain", line)];
    throw new RangeError(
      `Cannot ${action}: vertices must hold ${least} distinct points, received ${line.length / 2}`,
    );
  }
  const pieces = splitConvex(cleanOutline(action, outline), MAX_VERTICES)
    .map((corners) => welded(corners, weld, true))
    .filter((corners) => corners.length >= 6)
    .map((corners) => piece("polygon", corners));
  if (pieces.length > 0) return pieces;
  throw new RangeError(`Cannot ${action}: vertices must be at least ${weld} apart`);
}

/** A piece as it is, or as a fan of triangles if the sine of a corner's bend is below `leastBend`. */
export function withoutFlatCorners(piece: ColliderPiece, leastBend: number): ColliderPiece[] {
  const { kind, points } = piece, count = points.length / 2;
  if (kind !== "polygon" || count === 3) return [piece];
  const corner = (i: number): number[] => points.slice(2 * (i % count), 2 * (i % count) + 2);
  const bends = Array.from(
    { length: count },
    (_, i) => bendOf([i + count - 1, i, i + 1].flatMap(corner)),
  );
  const flat = bends.findIndex((bend) => bend > STRAIGHT && bend < leastBend);
  if (flat < 0) return [piece];
  // From the far side, so that the cuts meet the flat stretch squarely.
  const hub = flat + (count >> 1);
  return Array.from(
    { length: count - 2 },
    (_, i) => [hub, hub + i + 1, hub + i + 2].flatMap(corner),
  )
    .filter((triangle) => bendOf(triangle) > STRAIGHT)
    .map((triangle) => ({ ...piece, points: triangle }));
}

/** The sine of the left turn at the second of three points, or 1 if it is a right angle or more. */
function bendOf([x0, y0, x1, y1, x2, y2]: readonly number[]): number {
  const inX = x1 - x0, inY = y1 - y0, outX = x2 - x1, outY = y2 - y1;
  const sine = (inX * outY - inY * outX) / (length(inX, inY) * length(outX, outY));
  return sine > STRAIGHT && inX * outX + inY * outY <= 0 ? 1 : sine;
}

/** A piece with its x and y multiplied by 1 or −1. */
export function mirrored(piece: ColliderPiece, signX: number, signY: number): ColliderPiece {
  const { points } = piece, result: number[] = [];
  for (let i = 0; i < points.length; i += 2) {
    // A mirror image winds the other way.
    const from = signX === signY ? i : points.length - 2 - i;
    result.push(signX * points[from], signY * points[from + 1]);
  }
  return { ...piece, points: result };
}

/** The metres that a body of these pieces may travel in a step without passing over anything. */
export function safeTravelOf(pieces: readonly ColliderPiece[], unitsPerMeter: number): number {
  let least = Infinity;
  for (const { kind, points, part } of pieces) {
    if (kind !== "polygon") least = Math.min(least, kind === "circle" ? part.radius : 0);
    else least = Math.min(least, areaOverPerimeter(points));
  }
  return Math.max(LEAST_FAST_TRAVEL, least / unitsPerMeter);
}

/** At most half of a convex polygon's least width, and at least a sixth. */
function areaOverPerimeter(points: readonly number[]): number {
  let area = 0, perimeter = 0;
  for (let i = 0; i < points.length; i += 2) {
    const j = (i + 2) % points.length, dx = points[j] - points[i];
    const dy = points[j + 1] - points[i + 1];
    area += ((points[i] - points[0]) * dy - (points[i + 1] - points[1]) * dx) / 2;
    perimeter += length(dx, dy);
  }
  return area / perimeter;
}

/** How far some pieces reach from their body's origin, and how wide they are together. */
function measure(pieces: readonly ColliderPiece[]): { reach: number; size: number } {
  let minX = Infinity, minY = Infinity, maxX = -Infinity, maxY = -Infinity, widest = 0;
  for (const { kind, points, part } of pieces) {
    if (kind === "circle") widest = Math.max(widest, part.radius);
    for (let i = 0; i < points.length; i += 2) {
      minX = Math.min(minX, points[i]);
      minY = Math.min(minY, points[i + 1]);
      maxX = Math.max(maxX, points[i]);
      maxY = Math.max(maxY, points[i + 1]);
    }
  }
  return {
    reach: Math.max(-minX, -minY, maxX, maxY) + widest,
    size: Math.max(maxX - minX, maxY - minY, 2 * widest),
  };
}

/** Throws for pieces that lie further from their body than an engine can place them. */
export function checkReach(
  action: string,
  pieces: readonly ColliderPiece[],
  unitsPerMeter: number,
  limits: EngineLimits,
): void {
  const { reach } = measure(pieces), most = limits.reach * unitsPerMeter;
  if (reach <= most) return;
  throw new RangeError(
    `Cannot ${action}: with its offsetX, offsetY and size the collider reaches ${reach} from its ` +
      `body, and ${limits.name} holds at most ${most}`,
  );
}

/** Throws for the pieces of a dynamic body whose mass or inertia would not be a usable number. */
export function checkMass(
  action: string,
  pieces: readonly ColliderPiece[],
  unitsPerMeter: number,
  limits: EngineLimits,
  turns: boolean,
): void {
  const massive = pieces.filter(({ kind, part }) => kind !== "chain" && part.density > 0);
  if (massive.length === 0) return;
  const { reach, size } = measure(massive), metres = size / unitsPerMeter;
  if (size === 0 || turns && reach > FURTHEST_MASS * size) {
    throw new RangeError(
      `Cannot ${action}: offsetX and offsetY put a dynamic body's collider ${reach} from its ` +
        `origin, which is over ${FURTHEST_MASS} times its size. Move the entity instead`,
    );
  }
  const density = massive.reduce((most, { part }) => Math.max(most, part.density), 0);
  const mass = density * metres * metres, inertia = mass * metres * metres;
  const fits = (value: number): boolean => value < limits.magnitude && value * limits.magnitude > 1;
  if (fits(mass) && fits(inertia)) return;
  throw new RangeError(
    `Cannot ${action}: a density of ${density} and a size of ${size} give a mass that ` +
      `${limits.name} cannot compute with`,
  );
}

/** Drops each point that is within `weld` of the one before it. */
function welded(points: readonly number[], weld: number, closed: boolean): number[] {
  const kept: number[] = [];
  const nearLast = (x: number, y: number): boolean =>
    length(x - kept.at(-2)!, y - kept.at(-1)!) < weld;
  for (let i = 0; i < points.length; i += 2) {
    if (i === 0 || !nearLast(points[i], points[i + 1])) kept.push(points[i], points[i + 1]);
  }
  while (closed && kept.length > 2 && nearLast(kept[0], kept[1])) kept.length -= 2;
  return kept;
}

function placed(points: readonly number[], { offsetX, offsetY, angle }: ColliderPart): number[] {
  const cosine = cos(angle), sine = sin(angle), result: number[] = [];
  for (let i = 0; i < points.length; i += 2) {
    const x = points[i], y = points[i + 1];
    result.push(offsetX + cosine * x - sine * y, offsetY + sine * x + cosine * y);
  }
  return result;
}
