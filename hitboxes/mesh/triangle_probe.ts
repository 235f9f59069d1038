// The exact tests of an upright cylinder against one triangle.

import { CONTACT_GAP, SWEEP_END, TOUCH } from "../../core/tolerances.ts";
import { UPRIGHT } from "./triangles.ts";
import type { Triangle } from "./triangle.ts";

/** A sweep that has not settled after this many steps counts as a hit. Two or three are usual. */
const MAX_ADVANCES = 40;
/** Far above the rounding error of lengths near the cylinder, and far below any that matters. */
const NOISE = 1e-12;

/**
 * An upright cylinder and its move. As with a `Probe`: set the inputs, call a test, read the
 * results. Each test adds the triangle's rounding to the radius.
 */
export class TriangleProbe {
  x = 0;
  z = 0;
  radius = 0;
  bottom = 0;
  top = 0;
  dx = 0;
  dy = 0;
  dz = 0;

  /** Results of `cross` and `sweep`, in fractions of the move. */
  enter = 0;
  leave = 0;
  /** Results of `rest`: the point that the disc rests on. */
  height = 0;
  contactX = 0;
  contactZ = 0;
  /** Result of `measure`: how far the side is from the triangle; negative when they overlap. */
  gap = 0;
  /** Result of `sweep`: whether they overlapped at the start. */
  startsInside = false;
  /** Result of `measure` and `sweep`: a normal that points away from the triangle. */
  nx = 0;
  ny = 0;
  nz = 0;

  /** x and z, from the axis, of the corners of a triangle's section. */
  readonly #section = new Float64Array(12);

  /**
   * Whether the disc overlaps the footprint on the endless line of its move, heights aside. If so,
   * finds `enter` and `leave`. A disc that only grazes does not cross.
   */
  cross(triangle: Triangle): boolean {
    const { x, z } = this, radius = this.radius + triangle.rounding;
    const inverse = 1 / Math.sqrt(this.dx * this.dx + this.dz * this.dz);
    const wayX = this.dx * inverse, wayZ = this.dz * inverse;
    let enter = Infinity, leave = -Infinity, least = Infinity, most = -Infinity;
    let fromAhead = (triangle.c.x - x) * wayX + (triangle.c.z - z) * wayZ;
    let fromAside = (triangle.c.z - z) * wayX - (triangle.c.x - x) * wayZ;
    for (let i = 0, corner = triangle.a; i < 3; i++, corner = corner.next) {
      const ahead = (corner.x - x) * wayX + (corner.z - z) * wayZ;
      const aside = (corner.z - z) * wayX - (corner.x - x) * wayZ;
      if (aside < least) least = aside;
      if (aside > most) most = aside;
      if (Math.abs(aside) < radius) {
        const half = Math.sqrt(radius * radius - aside * aside);
        if (ahead - half < enter) enter = ahead - half;
        if (ahead + half > leave) leave = ahead + half;
      }
      // By the winding, the disc can only come upon an edge that runs one way across its line, and
      // only part from one that runs the other.
      const along = ahead - fromAhead, across = aside - fromAside;
      if (across !== 0) {
        const scale = radius / Math.sqrt(along * along + across * across);
        const part = (along * scale - fromAside) / across;
        if (part >= 0 && part <= 1) {
          const time = fromAhead + part * along + across * scale;
          if (time < enter) enter = time;
          if (time > leave) leave = time;
        }
      }
      fromAhead = ahead;
      fromAside = aside;
    }
    this.enter = enter * inverse;
    this.leave = leave * inverse;
    return least < radius - TOUCH && most > TOUCH - radius;
  }

  /**
   * Whether the disc touches the footprint. If so, finds the highest point of the triangle that is
   * over or under the disc, or with a `side` of −1 the lowest.
   */
  rest(triangle: Triangle, side: number = 1): boolean {
    const { x, z } = this, radius = this.radius + triangle.rounding;
    if (triangle.ny > UPRIGHT) {
      // The point of the rim that is furthest up the plane, if the triangle is there.
      const { a, b, c, upX, upZ } = triangle,
        outX = side * radius * upX,
        outZ = side * radius * upZ;
      const ax = a.x - x - outX, bx = b.x - x - outX, cx = c.x - x - outX;
      const az = a.z - z - outZ, bz = b.z - z - outZ, cz = c.z - z - outZ;
      if (+(ax * bz >= az * bx) & +(bx * cz >= bz * cx) & +(cx * az >= cz * ax)) {
        this.height = a.y - (ax * upX + az * upZ) * triangle.slope;
        this.contactX = x + outX;
        this.contactZ = z + outZ;
        return true;
      }
    }
    let best = -Infinity;
    const reach = radius + SWEEP_END;
    for (let i = 0, from = triangle.c; i < 3; i++, from = from.next) {
      const to = from.next;
      const ax = from.x - x, az = from.z - z, rise = to.y - from.y;
      const ex = to.x - from.x, ez = to.z - from.z;
      const squared = ex * ex + ez * ez, inverse = squared > NOISE * NOISE ? 1 / squared : 0;
      const middle = -(ax * ex + az * ez) * inverse;
      let part = middle < 0 ? 0 : middle > 1 ? 1 : middle;
      const nearX = ax + ex * part, nearZ = az + ez * part;
      if (nearX * nearX + nearZ * nearZ > reach * reach) continue;
      if (rise !== 0) {
        // Go up the edge, to the rim or to its end.
        const aside = ax * ez - az * ex, spare = radius * radius - aside * aside * inverse;
        const half = inverse === 0 ? 1 : spare > 0 ? Math.sqrt(spare * inverse) : 0;
        part = middle + (rise * side > 0 ? half : -half);
        part = part < 0 ? 0 : part > 1 ? 1 : part;
      }
      const height = side * (from.y + rise * part);
      if (height <= best) continue;
      best = height;
      this.contactX = x + ax + ex * part;
      this.contactZ = z + az + ez * part;
    }
    this.height = side * best;
    return best > -Infinity;
  }

  /** Finds a `height` that `rest` does not exceed, at a fraction of its cost. The triangle is a floor. */
  peak({ a, upX, upZ, slope, maxY }: Triangle): void {
    const onPlane = a.y + ((this.x - a.x) * upX + (this.z - a.z) * upZ + this.radius) * slope;
    this.height = onPlane < maxY ? onPlane : maxY;
  }

  /**
   * Whether any of the triangle lies from `bottom` to `top`. If so, finds the `gap` to that section,
   * and how it grows: by `nx` and `nz`, a unit vector, and by `ny` for each metre that the cylinder
   * rises. All three are zero when the axis passes through the section.
   */
  measure(triangle: Triangle): boolean {
    const section = this.#section, { x, z, bottom, top } = this;
    if (triangle.minY > top || triangle.maxY < bottom) return false;
    let size = 0;
    for (let i = 0, from = triangle.c; i < 3; i++, from = from.next) {
      const to = from.next;
      const y = from.y, toY = to.y;
      if ((y < bottom && toY < bottom) || (y > top && toY > top)) continue;
      const first = y < bottom ? (bottom - y) / (toY - y) : y > top ? (top - y) / (toY - y) : 0;
      const last = toY < bottom ? (bottom - y) / (toY - y) : toY > top ? (top - y) / (toY - y) : 1;
      const ax = from.x - x, az = from.z - z;
      const ex = to.x - from.x, ez = to.z - from.z;
      section[size++] = ax + ex * first;
      section[size++] = az + ez * first;
      if (last === 1) continue;
      section[size++] = ax + ex * last;
      section[size++] = az + ez * last;
    }

    let least = Infinity, nearX = 0, nearZ = 0, area = 0, isOutside = false;
    for (let from = size - 2, to = 0; to < size; from = to, to += 2) {
      const ax = section[from], az = section[from + 1];
      const ex = section[to] - ax, ez = section[to + 1] - az, turn = ax * ez - az * ex;
      const along = -(ax * ex + az * ez), squared = ex * ex + ez * ez;
      const part = along <= 0 ? 0 : along >= squared ? 1 : along / squared;
      const px = ax + ex * part, pz = az + ez * part;
      area += turn;
      isOutside ||= turn < 0 && squared > NOISE * NOISE;
      if (px * px + pz * pz >= least) continue;
      least = px * px + pz * pz;
      nearX = px;
      nearZ = pz;
    }
    const distance = isOutside || area < NOISE ? Math.sqrt(least) : 0;
    this.gap = distance - this.radius - triangle.rounding;
    const scale = distance > NOISE ? -1 / distance : 0;
    const nx = this.nx = nearX * scale + 0, nz = this.nz = nearZ * scale + 0;
    // Tilt the normal just so far that no corner beyond the two heights lies before its plane.
    let ny = 0;
    for (let i = 0, corner = triangle.a; i < 3; i++, corner = corner.next) {
      const y = corner.y, beyond = y < bottom ? bottom - y : y > top ? top - y : 0;
      const nearer = (corner.x - x) * nx + (corner.z - z) * nz + distance;
      if (beyond !== 0 && nearer > TOUCH && nearer > Math.abs(ny * beyond)) ny = nearer / beyond;
    }
    this.ny = ny;
    return true;
  }

  /** Whether the cylinder overlaps the triangle. Leaves the results of `measure`. */
  overlaps(triangle: Triangle): boolean {
    if (triangle.minY >= this.top - TOUCH || triangle.maxY <= this.bottom + TOUCH) {
      return false;
    }
    if (!this.measure(triangle)) return false;
    return this.gap < -2 * SWEEP_END * Math.max(1, Math.min(Math.abs(this.ny), 100));
  }

  /**
   * Whether the triangle stops the move. If so, finds `enter`, from 0 to 1, and the unit normal. A
   * cylinder that starts against the triangle, or in it, may move any way but further in.
   *
   * The gap is a convex function of time, so Newton's method, which is conservative advancement,
   * comes upon the first contact from before it. It aims a little inside, so that a graze is no hit.
   */
  sweep(triangle: Triangle): boolean {
    this.startsInside = false;
    if (this.#staysOffPlane(triangle)) return false;
    const { x, z, bottom, top } = this, isHit = this.#advance(triangle);
    this.x = x;
    this.z = z;
    this.bottom = bottom;
    this.top = top;
    if (!isHit) return false;
    const { nx, ny, nz } = this, scale = 1 / Math.sqrt(nx * nx + ny * ny + nz * nz);
    this.nx *= scale;
    this.ny *= scale;
    this.nz *= scale;
    return true;
  }

  /** Whether the cylinder is on one side of the triangle's plane at both ends of its move. */
  #staysOffPlane(triangle: Triangle): boolean {
    const half = (this.top - this.bottom) / 2;
    const { nx, ny, nz } = triangle;
    const before = (this.x - triangle.a.x) * nx + (this.bottom + half - triangle.a.y) * ny +
      (this.z - triangle.a.z) * nz;
    const after = before + this.dx * nx + this.dy * ny + this.dz * nz;
    const radius = this.radius + triangle.rounding - SWEEP_END;
    const reach = radius * Math.sqrt(nx * nx + nz * nz) + half * ny;
    return (before > reach && after > reach) || (before < -reach && after < -reach);
  }

  #advance(triangle: Triangle): boolean {
    const { x, z, bottom, top, dx, dy, dz } = this;
    const lowest = triangle.minY, highest = triangle.maxY;
    // 1 if it comes down to the triangle's heights, and −1 if it comes up to them.
    // One that is a little way in already still meets the flat of the disc, and not its side.
    const isFalling = dy < -TOUCH && highest <= bottom + CONTACT_GAP;
    const from = isFalling ? 1 : dy > TOUCH && lowest >= top - CONTACT_GAP ? -1 : 0;
    if (from === 0 && (highest <= bottom + TOUCH || lowest >= top - TOUCH)) return false;
    let time = from === 0 ? 0 : Math.max(0, (from > 0 ? highest - bottom : lowest - top) / dy);
    for (let i = 0; i < MAX_ADVANCES; i++) {
      if (time >= 1) return false;
      this.x = x + dx * time;
      this.z = z + dz * time;
      this.bottom = from > 0 ? Math.min(highest, bottom + dy * time) : bottom + dy * time;
      this.top = from < 0 ? Math.max(lowest, top + dy * time) : top + dy * time;
      if (!this.measure(triangle)) return false;
      this.enter = time;
      const isDeep = this.gap < -SWEEP_END / 2;
      if (time === 0) this.startsInside = isDeep;
      if (isDeep && i === 0 && from !== 0) {
        this.nx = this.nz = 0;
        this.ny = from;
        return true;
      }
      const closing = -(dx * this.nx + dy * this.ny + dz * this.nz);
      if (closing < TOUCH / 10) {
        // A face that is all but level is reached in the very step that takes the axis through it.
        if (i === 0 || dy === 0 || this.nx !== 0 || this.nz !== 0) return false;
        this.ny = dy < 0 ? 1 : -1;
        return true;
      }
      if (isDeep) {
        this.enter = Math.max(0, time + this.gap / closing);
        return true;
      }
      time += (this.gap + SWEEP_END) / closing;
    }
    return true;
  }
}
