// One triangle in world space, with what the tests of a cylinder need to know of it.
// Lists keep and reuse these, so that a step allocates none.

import type { Piece } from "../kernel/piece.ts";

/** Keeps a divisor from being zero, and changes no other. */
const TINY = 1e-200;

/** A corner of a triangle, and the start of the edge that runs to the `next`. */
export class Corner {
  x = NaN;
  y = NaN;
  z = NaN;
  next: Corner = this;
}

export class Triangle<Owner = unknown> {
  /** Its corners, wound as a piece's outline is. */
  readonly a: Corner = new Corner();
  readonly b: Corner = new Corner();
  readonly c: Corner = new Corner();
  /** Its bounds, which include the rounding. */
  minX = NaN;
  minY = NaN;
  minZ = NaN;
  maxX = NaN;
  maxY = NaN;
  maxZ = NaN;
  /** The unit normal, which never points down; zero for a line or a point. */
  nx = NaN;
  ny = NaN;
  nz = NaN;
  /** Its rise per metre, and the unit direction of that on XZ, which is zero if it is level. */
  slope = NaN;
  upX = NaN;
  upZ = NaN;
  /** What to add to a cylinder's radius: the radius of a round piece, or minus a floor's inset. */
  rounding = NaN;
  /** Whether it is within the greatest gradient, on either side. */
  isFloor = false;
  /** Whether it meets a walker only above the shins, as all steep faces but those of ramps do. */
  sparesShins = false;
  /** The piece that it came from. */
  piece!: Piece<Owner>;

  constructor() {
    this.a.next = this.b;
    this.b.next = this.c;
    this.c.next = this.a;
  }

  /** Finds the bounds and the normal from the corners and the rounding, and winds the corners. */
  describe(): void {
    const { a, b, c, rounding } = this;
    this.minX = Math.min(a.x, b.x, c.x) - rounding;
    this.minY = Math.min(a.y, b.y, c.y);
    this.minZ = Math.min(a.z, b.z, c.z) - rounding;
    this.maxX = Math.max(a.x, b.x, c.x) + rounding;
    this.maxY = Math.max(a.y, b.y, c.y);
    this.maxZ = Math.max(a.z, b.z, c.z) + rounding;
    if (this.findPlane()) return;
    const { x, y, z } = b;
    b.x = c.x;
    b.y = c.y;
    b.z = c.z;
    c.x = x;
    c.y = y;
    c.z = z;
  }

  /** Finds the normal and the slope from the corners. Returns whether those are wound. */
  findPlane(): boolean {
    const { a, b, c } = this, ux = b.x - a.x, uy = b.y - a.y, uz = b.z - a.z;
    const vx = c.x - a.x, vy = c.y - a.y, vz = c.z - a.z;
    const nx = uz * vy - uy * vz, ny = ux * vz - uz * vx, nz = uy * vx - ux * vy;
    const level = nx * nx + nz * nz, tilt = Math.sqrt(level), side = ny < 0 ? -1 : 1;
    const scale = side / Math.sqrt(level + ny * ny + TINY), downhill = side / (tilt + TINY);
    this.nx = nx * scale;
    this.ny = ny * scale;
    this.nz = nz * scale;
    this.slope = tilt / (Math.abs(ny) + TINY);
    this.upX = -nx * downhill;
    this.upZ = -nz * downhill;
    return side > 0;
  }
}
