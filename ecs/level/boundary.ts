// The boundary of a union of convex pieces: the parts of their edges that no other piece covers.

import { length } from "../../core/math.ts";
import { Box, BoxIndex } from "../space/box_index.ts";
import type { Point2 } from "../transform/transform.ts";

/** A directed piece of boundary, with the wall on its left. */
export interface BoundaryEdge {
  readonly from: Point2;
  readonly to: Point2;
  /** The bounds of the piece that it is part of. */
  readonly owner: Box;
}

/** A convex polygon wound anticlockwise, or a line, which has two faces and no inside. */
export class WallPiece extends Box {
  readonly corners: readonly Point2[];
  /** For each half-plane that holds the piece: the outward unit normal, and its offset. */
  readonly planes: number[] = [];

  /** `corners` may be wound either way. */
  constructor(corners: Point2[]) {
    super();
    const [first] = corners;
    let area = 0;
    corners.forEach(({ x, y }, i) => {
      const next = corners[(i + 1) % corners.length];
      area += (x - first.x) * (next.y - first.y) - (y - first.y) * (next.x - first.x);
      this.minX = Math.min(this.minX, x);
      this.minY = Math.min(this.minY, y);
      this.maxX = Math.max(this.maxX, x);
      this.maxY = Math.max(this.maxY, y);
    });
    this.corners = area < 0 ? corners.reverse() : corners;
    corners.forEach((from, i) => {
      const to = corners[(i + 1) % corners.length], size = length(to.x - from.x, to.y - from.y);
      if (size === 0) return;
      const x = (to.x - from.x) / size, y = (to.y - from.y) / size;
      this.planes.push(y, -x, y * from.x - x * from.y);
      if (corners.length === 2) this.planes.push(x, y, x * to.x + y * to.y);
    });
  }
}

/** Decides which of two pieces keeps an edge that both have, whatever their order in a list. */
function comparePieces({ corners: a }: WallPiece, { corners: b }: WallPiece): number {
  let order = b.length - a.length;
  for (let i = 0; order === 0 && i < a.length; i++) order = a[i].x - b[i].x || a[i].y - b[i].y;
  return order;
}

/**
 * The boundary edges of those `pieces` that are `wanted`. Points within `tolerance` are one, and
 * `size` is that of a usual piece.
 */
export function findBoundary(
  pieces: readonly WallPiece[],
  wanted: (piece: WallPiece) => boolean,
  size: number,
  tolerance: number,
): BoundaryEdge[] {
  const index = new BoxIndex(size + tolerance), edges: BoundaryEdge[] = [], box = new Box();
  for (const piece of pieces) index.add(piece);
  pieces.forEach((piece, slot) => {
    if (!wanted(piece)) return;
    const { corners } = piece;
    corners.forEach((from, i) => {
      const to = corners[(i + 1) % corners.length], edge = { from, to, owner: piece };
      box.minX = Math.min(from.x, to.x) - tolerance;
      box.minY = Math.min(from.y, to.y) - tolerance;
      box.maxX = Math.max(from.x, to.x) + tolerance;
      box.maxY = Math.max(from.y, to.y) + tolerance;
      const covered: Stretch[] = [];
      for (let k = 0, count = index.find(box); k < count; k++) {
        const other = index.found[k];
        if (other === slot) continue;
        const yields = (comparePieces(pieces[other], piece) || other - slot) < 0;
        const stretch = stretchInside(edge, pieces[other], yields, tolerance);
        if (stretch) covered.push(stretch);
      }
      addUncovered(edge, covered, tolerance, edges);
    });
  });
  return edges;
}

/** A part of an edge, whose ends are 0 and 1. */
type Stretch = [start: number, end: number];

/**
 * The part of an edge that a piece covers, by Cyrus and Beck's clipping. A face that lies against
 * the edge covers it, and one that lies along it, facing the same way, does if the edge `yields`.
 */
function stretchInside(
  { from, to }: BoundaryEdge,
  { planes }: WallPiece,
  yields: boolean,
  tolerance: number,
): Stretch | undefined {
  let start = 0, end = 1;
  for (let i = 0; i < planes.length; i += 3) {
    const normalX = planes[i], normalY = planes[i + 1];
    let first = normalX * from.x + normalY * from.y - planes[i + 2];
    let last = normalX * to.x + normalY * to.y - planes[i + 2];
    if (Math.abs(first) < tolerance) first = 0;
    if (Math.abs(last) < tolerance) last = 0;
    if (first === 0 && last === 0) {
      const facesTheSameWay = normalX * (to.y - from.y) - normalY * (to.x - from.x) > 0;
      if (facesTheSameWay && !yields) return undefined;
    } else if (first >= 0 && last >= 0) return undefined;
    else if (first > 0) start = Math.max(start, first / (first - last));
    else if (last > 0) end = Math.min(end, first / (first - last));
  }
  const isLong = (end - start) * length(to.x - from.x, to.y - from.y) > tolerance;
  return isLong ? [start, end] : undefined;
}

function addUncovered(
  { from, to, owner }: BoundaryEdge,
  covered: Stretch[],
  tolerance: number,
  edges: BoundaryEdge[],
): void {
  const dx = to.x - from.x, dy = to.y - from.y, least = tolerance / length(dx, dy);
  const at = (part: number): Point2 =>
    part === 1 ? to : { x: from.x + part * dx, y: from.y + part * dy };
  let reached = 0;
  for (const [start, end] of [...covered.sort((a, b) => a[0] - b[0]), [1, 1]]) {
    if (start - reached > least) edges.push({ from: at(reached), to: at(start), owner });
    reached = Math.max(reached, end);
  }
}
