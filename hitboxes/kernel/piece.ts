import { cos, length, sin } from "../../core/math.ts";
import type { TriangleMesh } from "../mesh/triangle_mesh.ts";

/** Numbers per corner in `Piece.outline`. */
export const STRIDE = 5;
/** Where the corners start among a piece's offsets. */
const CORNERS = 6;
const NO_OFFSETS: number[] = [];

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
 * circle has a single corner. A ramp is a rectangle whose top rises along its first edge. The piece
 * of a mesh is only the box round it: ask its `mesh`, as a `Probe` does.
 */
export class Piece<Owner = unknown> extends Area {
  /** For each corner: x, z, then the outward normal and the length of the edge that starts there. */
  outline: number[] = [NaN];
  radius = 0;
  bottom = 0;
  top = 0;
  /** Rise of the top per metre; 0 for a flat one. */
  slope = 0;
  /** The triangles that it stands for, if it is no solid itself. */
  mesh: TriangleMesh | null = null;
  /** The pose that it was last placed at. It is kept, not copied. */
  pose: Pose | null = null;
  /** What the piece belongs to, once it is in a world. */
  owner!: Owner;
  /** Its place in the broad phase. */
  slot = -1;
  /** From the position that it was placed at: its four bounds, bottom and top, then each corner. */
  #offsets = NO_OFFSETS;

  /** `corners` is [x0, z0, x1, z1, …], wound for a positive area. */
  constructor(corners: readonly number[], radius: number = 0, halfHeight: number = Infinity) {
    super();
    // Having held a NaN, the array stores floats even if they are whole, so all outlines are alike.
    this.outline.pop();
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

  /** The rise of the top for each metre along x. A ramp rises along its first edge. */
  get gradientX(): number {
    return -this.outline[3] * this.slope;
  }

  /** The same along z. */
  get gradientZ(): number {
    return this.outline[2] * this.slope;
  }

  /** Whether its bounds overlap or touch an area. */
  meets(area: Area): boolean {
    return this.minX <= area.maxX && this.maxX >= area.minX && this.minZ <= area.maxZ &&
      this.maxZ >= area.minZ;
  }

  /** Becomes `local` at `pose`. Allocates nothing when it had as many corners before. */
  place(local: Piece, pose: Pose): this {
    const from = local.outline, radius = local.radius, { sin, cos } = pose;
    const size = CORNERS + 2 * from.length / STRIDE;
    if (this.#offsets.length !== size) {
      this.outline = from.slice();
      this.#offsets = new Array(size).fill(NaN);
    }
    const to = this.outline, offsets = this.#offsets;
    let minX = Infinity, minZ = Infinity, maxX = -Infinity, maxZ = -Infinity;
    for (let i = 0, at = CORNERS; i < from.length; i += STRIDE, at += 2) {
      const x = offsets[at] = from[i] * cos + from[i + 1] * sin;
      const z = offsets[at + 1] = from[i + 1] * cos - from[i] * sin;
      to[i + 2] = from[i + 2] * cos + from[i + 3] * sin;
      to[i + 3] = from[i + 3] * cos - from[i + 2] * sin;
      to[i + 4] = from[i + 4];
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (z < minZ) minZ = z;
      if (z > maxZ) maxZ = z;
    }
    offsets[0] = minX - radius;
    offsets[1] = minZ - radius;
    offsets[2] = maxX + radius;
    offsets[3] = maxZ + radius;
    offsets[4] = local.bottom;
    offsets[5] = local.top;
    this.radius = radius;
    this.slope = local.slope;
    this.mesh = local.mesh;
    this.pose = pose;
    return this.slide(pose);
  }

  /** Goes to the position of `pose`, turned as it was last placed. */
  slide({ x, y, z }: Pose): this {
    const offsets = this.#offsets, outline = this.outline;
    this.minX = x + offsets[0];
    this.minZ = z + offsets[1];
    this.maxX = x + offsets[2];
    this.maxZ = z + offsets[3];
    this.bottom = y + offsets[4];
    this.top = y + offsets[5];
    for (let i = 0, at = CORNERS; at < offsets.length; i += STRIDE, at += 2) {
      outline[i] = x + offsets[at];
      outline[i + 1] = z + offsets[at + 1];
    }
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
