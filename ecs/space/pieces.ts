// Cuts a collider's shapes into the pieces that planck can hold, and refuses what it would mangle.

import { cos, length, sin } from "../../core/math.ts";
import { cleanOutline, splitConvex } from "../../core/polygon.ts";
import { WELD } from "../../core/tolerances.ts";
import type { ColliderPart } from "../physics/collider.ts";

/** planck drops the vertices of a polygon beyond this many. */
const MAX_VERTICES = 12;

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
