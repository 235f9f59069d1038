import { cos, length, sin } from "../core/math.ts";

/** Numbers per corner in `Piece.outline`. */
export const STRIDE = 5;

/** A rectangle on XZ. */
export class Area {
  minX = 0;
  minZ = 0;
  maxX = 0;
  maxZ = 0;
}

/** A position, and a rotation about Y with its sine and cosine. */
export class Pose {
  x = 0;
  y = 0;
  z = 0;
  rotation = 0;
  sin = 0;
  cos = 1;

  /** Brings `sin` and `cos` up to date with `rotation`. */
  turn(): void {
    this.sin = sin(this.rotation);
    this.cos = cos(this.rotation);
  }

  copy(other: Pose): this {
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    this.rotation = other.rotation;
    this.sin = other.sin;
    this.cos = other.cos;
    return this;
  }
}

/**
 * The one kind of solid: a convex footprint on XZ, rounded by `radius`, between two heights. A
 * circle has a single corner. A ramp is a rectangle whose top rises along its first edge.
 */
export class Piece<Owner = unknown> extends Area {
  /** For each corner: x, z, then the outward normal and the length of the edge that starts there. */
  readonly outline: number[] = [];
  radius = 0;
  bottom = 0;
  top = 0;
  /** Rise of the top per metre; 0 for a flat one. */
  slope = 0;
  /** What the piece belongs to, once it is in a world. */
  owner!: Owner;
  /** Its place in the broad phase. */
  slot = -1;

  /** `corners` is [x0, z0, x1, z1, …], wound for a positive area. */
  constructor(corners: readonly number[], radius: number = 0, halfHeight: number = Infinity) {
    super();
    for (let i = 0; i < corners.length; i += 2) {
      const next = (i + 2) % corners.length;
      const alongX = corners[next] - corners[i], alongZ = corners[next + 1] - corners[i + 1];
      const edge = length(alongX, alongZ), scale = edge || 1;
      this.outline.push(corners[i], corners[i + 1], alongZ / scale, (0 - alongX) / scale, edge);
    }
    this.radius = radius;
    this.bottom = -halfHeight;
    this.top = halfHeight;
  }

  /** Becomes `local` at `pose`. Allocates nothing when it had as many corners before. */
  place(local: Piece, pose: Pose): this {
    const from = local.outline, to = this.outline, radius = local.radius, { sin, cos } = pose;
    let minX = Infinity, minZ = Infinity, maxX = -Infinity, maxZ = -Infinity;
    for (let i = 0; i < from.length; i += STRIDE) {
      const x = to[i] = pose.x + (from[i] * cos + from[i + 1] * sin);
      const z = to[i + 1] = pose.z + (from[i + 1] * cos - from[i] * sin);
      to[i + 2] = from[i + 2] * cos + from[i + 3] * sin;
      to[i + 3] = from[i + 3] * cos - from[i + 2] * sin;
      to[i + 4] = from[i + 4];
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (z < minZ) minZ = z;
      if (z > maxZ) maxZ = z;
    }
    this.minX = minX - radius;
    this.minZ = minZ - radius;
    this.maxX = maxX + radius;
    this.maxZ = maxZ + radius;
    this.radius = radius;
    this.bottom = pose.y + local.bottom;
    this.top = pose.y + local.top;
    this.slope = local.slope;
    return this;
  }
}

/** A rectangle round the origin, whose first edge runs toward +x. */
export function rectangle(halfX: number, halfZ: number, halfHeight?: number): Piece {
  return new Piece([-halfX, -halfZ, halfX, -halfZ, halfX, halfZ, -halfX, halfZ], 0, halfHeight);
}

/** Copies of `local` pieces at `pose`. */
export function placeAll<Owner>(local: readonly Piece[], pose: Pose): Piece<Owner>[] {
  return local.map((piece) => new Piece<Owner>([]).place(piece, pose));
}
