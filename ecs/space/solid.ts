import { length } from "../../core/math.ts";
import type { Entity } from "../kernel/entity.ts";
import { Box } from "./box_index.ts";
import type { ColliderPiece } from "./pieces.ts";

/** What moves a shape, in rising order of how firmly it stands. */
export const MOTIONS = ["crowd", "dynamic", "kinematic", "static"] as const;
export const CROWD = 0, DYNAMIC = 1, KINEMATIC = 2, STATIC = 3;

/** Where a body is, in scene units. */
export interface Frame {
  x: number;
  y: number;
  cosine: number;
  sine: number;
}

/**
 * One convex shape in world space, as the crowd, bullets and queries see it: a centre with a
 * radius, a segment, or a polygon wound anticlockwise.
 */
export class Solid extends Box {
  entity!: Entity;
  radius = 0;
  categoryBits = 0;
  maskBits = 0;
  groupIndex = 0;
  isSensor = false;
  /** Rises with each solid that a scene takes in, so it orders those of one entity. */
  serial = 0;
  /** An index into `MOTIONS`. */
  firmness = CROWD;
  /** False while its body is inactive, and once it is gone. */
  active = true;
  /** [x0, y0, x1, y1, …]. */
  readonly points: Float64Array;
  /** The outward unit normal of the edge from each point to the next. A circle has none. */
  readonly normals: Float64Array;
  readonly #local: Float64Array;
  readonly #localNormals: Float64Array;

  constructor(points: readonly number[]) {
    super();
    const count = points.length;
    this.#local = Float64Array.from(points);
    this.#localNormals = new Float64Array(count > 2 ? count : 0);
    this.points = new Float64Array(count);
    this.normals = new Float64Array(this.#localNormals.length);
    for (let i = 0; i < this.normals.length; i += 2) {
      const dx = points[(i + 2) % count] - points[i], dy = points[(i + 3) % count] - points[i + 1];
      this.#localNormals[i] = dy / length(dx, dy);
      this.#localNormals[i + 1] = -dx / length(dx, dy);
    }
  }

  /** Puts the shape where its body is. */
  place({ x, y, cosine, sine }: Frame): void {
    const { points, normals, radius } = this, local = this.#local, turned = this.#localNormals;
    let minX = Infinity, minY = Infinity, maxX = -Infinity, maxY = -Infinity;
    for (let i = 0; i < points.length; i += 2) {
      const pointX = points[i] = x + cosine * local[i] - sine * local[i + 1];
      const pointY = points[i + 1] = y + sine * local[i] + cosine * local[i + 1];
      minX = Math.min(minX, pointX);
      minY = Math.min(minY, pointY);
      maxX = Math.max(maxX, pointX);
      maxY = Math.max(maxY, pointY);
    }
    for (let i = 0; i < normals.length; i += 2) {
      normals[i] = cosine * turned[i] - sine * turned[i + 1];
      normals[i + 1] = sine * turned[i] + cosine * turned[i + 1];
    }
    this.minX = minX - radius;
    this.minY = minY - radius;
    this.maxX = maxX + radius;
    this.maxY = maxY + radius;
  }
}

/** Up to this many solids are sorted by insertion, which allocates nothing. */
const FEW = 24;

/** Orders solids by entity id, then as their collider lists them. */
export function compareSolids(a: Solid, b: Solid): number {
  return a.entity.id - b.entity.id || a.serial - b.serial;
}

/**
 * Sorts the first `count` of a list. An index lists solids in an order that depends on its past,
 * so whatever breaks ties or makes events by that order sorts them first.
 */
export function sortSolids(solids: Solid[], count: number): void {
  if (count > FEW) return sortMany(solids, count);
  for (let i = 1; i < count; i++) {
    const solid = solids[i];
    let at = i;
    for (; at > 0 && compareSolids(solids[at - 1], solid) > 0; at--) solids[at] = solids[at - 1];
    solids[at] = solid;
  }
}

function sortMany(solids: Solid[], count: number): void {
  solids.slice(0, count).sort(compareSolids).forEach((solid, i) => solids[i] = solid);
}

/** The solids of a piece: one, or one for each link of a chain. */
export function solidsOf(entity: Entity, { kind, points, part }: ColliderPiece): Solid[] {
  const line = part.loop ? [...points, points[0], points[1]] : points;
  const outlines = kind === "chain"
    ? Array.from({ length: line.length / 2 - 1 }, (_, i) => line.slice(2 * i, 2 * i + 4))
    : [points];
  return outlines.map((outline) => {
    const solid = new Solid(outline);
    solid.entity = entity;
    solid.radius = kind === "circle" ? part.radius : 0;
    solid.categoryBits = part.categoryBits | 0;
    solid.maskBits = part.maskBits | 0;
    solid.groupIndex = part.groupIndex;
    solid.isSensor = part.isSensor;
    return solid;
  });
}
