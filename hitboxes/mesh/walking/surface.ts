// The surface that a walker is drawn on. Its rim rests on the highest point under the disc, so on a
// slope the surface under its centre is lower. That counts only as far as the surface runs on without
// a break from the rim toward the centre, and so it ends at the edge of a stair or a ledge.

import { MESH_LEVEL, SAME_LEVEL, SWEEP_END } from "../../../core/tolerances.ts";
import type { NearTriangles, WalkingCylinder } from "./near_triangles.ts";
import type { Triangle } from "../triangle.ts";
import { UPRIGHT } from "../triangles.ts";

/** The widest crack and the highest lip, in metres, that do not break a surface. */
const CRACK = 4e-3;
/** Terrain that is a little too steep is still followed: down to this y of its normal, about 56°. */
const LEAST_NORMAL_Y = 0.55;

/** A triangle on the line, and where the line enters and leaves it. */
class Span {
  triangle!: Triangle;
  enter = NaN;
  leave = NaN;
}

/** Call `find`, and read the results. */
export class DrawnSurface {
  /** Results: the height of the surface, and its unit normal. */
  y = 0;
  nx = 0;
  ny = 1;
  nz = 0;

  readonly #near: NearTriangles;
  readonly #spans: Span[] = [];
  #count = 0;
  /** The heights between which it looks. */
  #bottom = NaN;
  #top = NaN;
  /** The line from the centre to the point that the rim rests on. */
  #x = 0;
  #z = 0;
  #dx = 0;
  #dz = 0;

  constructor(near: NearTriangles) {
    this.#near = near;
  }

  /** False if no triangle of a mesh is near a walker's soles. */
  find(walker: WalkingCylinder): boolean {
    const near = this.#near;
    near.reach = walker.radius;
    near.dx = near.dz = 0;
    near.below = Math.max(walker.radius * walker.maxGradient, MESH_LEVEL);
    near.above = MESH_LEVEL;
    near.cover(walker);
    this.#top = walker.y + near.above;
    this.#bottom = walker.y - near.below;
    // What it only grazes may or may not be listed.
    near.probe.radius -= 2 * SWEEP_END;
    if (!walker.floor?.mesh && !this.#isBesideMesh()) return false;
    near.addUprights();
    this.y = walker.y;
    let floor = this.#findContact(walker);
    // Most often the triangle that it rests on reaches the centre.
    if (floor && near.isUnderAxis(floor)) {
      this.y -= (this.#dx * floor.upX + this.#dz * floor.upZ) * floor.slope;
    } else if (floor && (this.#dx !== 0 || this.#dz !== 0)) floor = this.#trace(floor);
    // The top of a round piece is a point, which has no normal.
    if (floor && floor.ny <= UPRIGHT) floor = null;
    this.nx = floor ? floor.nx + 0 : 0;
    this.ny = floor ? floor.ny : 1;
    this.nz = floor ? floor.nz + 0 : 0;
    return true;
  }

  #isBesideMesh(): boolean {
    const { list, meshCount, probe } = this.#near;
    for (let i = 0; i < meshCount; i++) {
      if (this.#isAtSoles(list[i]) && probe.rest(list[i])) return true;
    }
    return false;
  }

  #isAtSoles({ minY, maxY }: Triangle): boolean {
    return minY <= this.#top && maxY >= this.#bottom;
  }

  /** The floor that it rests on nearest to its centre, if there is one. Sets the line. */
  #findContact({ x, y, z }: WalkingCylinder): Triangle | null {
    const near = this.#near, { list, count, probe } = near;
    this.#dx = this.#dz = 0;
    for (let i = 0; i < count; i++) {
      const triangle = list[i];
      const isLevel = triangle.minY >= y - SAME_LEVEL && triangle.maxY <= y + SAME_LEVEL;
      if (isLevel && near.isUnderAxis(triangle)) return triangle;
    }
    let best: Triangle | null = null, least = Infinity;
    this.#x = x;
    this.#z = z;
    for (let i = 0; i < count && least > 0; i++) {
      const triangle = list[i];
      if (!triangle.isFloor) continue;
      probe.peak(triangle);
      if (probe.height < y - MESH_LEVEL || triangle.minY > y + MESH_LEVEL) continue;
      if (!probe.rest(triangle) || Math.abs(probe.height - y) > MESH_LEVEL) continue;
      let dx = probe.contactX - x, dz = probe.contactZ - z;
      if (triangle.rounding > 0) {
        // That leads to the centre of a round piece. Its edge is nearer.
        const part = Math.max(0, 1 - triangle.rounding / Math.sqrt(dx * dx + dz * dz));
        dx *= part;
        dz *= part;
      }
      if (dx * dx + dz * dz >= least) continue;
      least = dx * dx + dz * dz;
      best = triangle;
      this.#dx = dx;
      this.#dz = dz;
    }
    return best;
  }

  /** Follows the surface along the line toward the centre. Returns the last floor that it was on. */
  #trace(floor: Triangle): Triangle {
    const { list, count } = this.#near, spans = this.#spans, dx = this.#dx, dz = this.#dz;
    const crack = CRACK / Math.sqrt(dx * dx + dz * dz), top = this.y;
    this.#count = 0;
    for (let i = 0; i < count; i++) this.#addSpan(list[i]);
    for (let part = 1; part > 0;) {
      let next = part, nextY = 0, nextTriangle: Triangle | null = null;
      for (let i = 0; i < this.#count; i++) {
        const { triangle, enter, leave } = spans[i];
        if (enter >= next || leave < part - crack) continue;
        const { a, upX, upZ, slope } = triangle, rise = (dx * upX + dz * upZ) * slope;
        const atCentre = a.y + ((this.#x - a.x) * upX + (this.#z - a.z) * upZ) * slope;
        if (Math.abs(atCentre + rise * part - this.y) > CRACK) continue;
        next = enter;
        nextY = atCentre + rise * enter;
        nextTriangle = triangle;
      }
      if (!nextTriangle) break;
      part = next;
      this.y = Math.min(top, nextY);
      if (nextTriangle.isFloor) floor = nextTriangle;
    }
    return floor;
  }

  /** Clips the line to a triangle's footprint, and notes what is left. */
  #addSpan(triangle: Triangle): void {
    const { ny } = triangle;
    if (ny === 0 || (ny < LEAST_NORMAL_Y && !triangle.isFloor)) return;
    if (!this.#isAtSoles(triangle)) return;
    let enter = 0, leave = 1;
    for (let i = 0, from = triangle.c; i < 3; i++, from = from.next) {
      const to = from.next;
      const ex = to.x - from.x, ez = to.z - from.z;
      const inside = ex * (this.#z - from.z) - ez * (this.#x - from.x) +
        MESH_LEVEL * (Math.abs(ex) + Math.abs(ez)) / 100;
      const rate = ex * this.#dz - ez * this.#dx;
      if (inside < 0) enter = rate > 0 ? Math.max(enter, -inside / rate) : Infinity;
      else if (rate < 0) leave = Math.min(leave, -inside / rate);
      if (enter >= leave) return;
    }
    const span = this.#spans[this.#count++] ??= new Span();
    span.triangle = triangle;
    span.enter = enter;
    span.leave = leave;
  }
}
