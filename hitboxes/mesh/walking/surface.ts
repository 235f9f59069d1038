// The surface that a walker is drawn on. Its rim rests on the highest point under the disc, so on a
// slope the surface under its centre is lower. That counts only as far as the surface runs on without
// a break from the rim toward the centre, and so it ends at the edge of a stair or a ledge.

import { MESH_LEVEL, SAME_LEVEL } from "../../../core/tolerances.ts";
import type { NearTriangles, WalkingCylinder } from "./near_triangles.ts";
import * as layout from "../layout.ts";

const { FLOOR, KIND, MAX, MIN, NORMAL, RECORD } = layout;

/** The widest crack and the highest lip, in metres, that do not break a surface. */
const CRACK = 4e-3;
/** Terrain that is a little too steep is still followed: down to this y of its normal, about 56°. */
const LEAST_NORMAL_Y = 0.55;

/** Call `find`, and read the results. */
export class DrawnSurface {
  /** Results: the height of the surface, and its unit normal. */
  y = 0;
  nx = 0;
  ny = 1;
  nz = 0;

  readonly #near: NearTriangles;
  /** For each triangle on the line: its record, and where the line enters and leaves it. */
  readonly #spans: number[] = [];
  #size = 0;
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
    near.below = walker.radius * walker.maxGradient;
    near.above = MESH_LEVEL;
    near.cover(walker);
    if (!near.hasMesh()) return false;
    near.addUprights();
    this.y = walker.y;
    let at = this.#findContact(walker);
    if (at >= 0 && (this.#dx !== 0 || this.#dz !== 0)) at = this.#trace(at);
    const { data } = near;
    this.nx = at < 0 ? 0 : data[at + NORMAL] + 0;
    this.ny = at < 0 ? 1 : data[at + NORMAL + 1];
    this.nz = at < 0 ? 0 : data[at + NORMAL + 2] + 0;
    return true;
  }

  /** The floor that it rests on nearest to its centre, or −1. Sets the line. */
  #findContact({ x, y, z }: WalkingCylinder): number {
    const near = this.#near, { data, count, probe } = near;
    this.#dx = this.#dz = 0;
    for (let at = 0; at < count * RECORD; at += RECORD) {
      const isLevel = data[at + MIN + 1] >= y - SAME_LEVEL && data[at + MAX + 1] <= y + SAME_LEVEL;
      if (isLevel && near.isUnderAxis(at)) return at;
    }
    let best = -1, least = Infinity;
    this.#x = x;
    this.#z = z;
    for (let at = 0; at < count * RECORD && least > 0; at += RECORD) {
      if (data[at + KIND] !== FLOOR) continue;
      if (data[at + MAX + 1] < y - MESH_LEVEL || data[at + MIN + 1] > y + MESH_LEVEL) continue;
      if (!near.isWanted(at) || !probe.rest(at) || Math.abs(probe.height - y) > MESH_LEVEL) {
        continue;
      }
      const dx = probe.contactX - x, dz = probe.contactZ - z;
      if (dx * dx + dz * dz >= least) continue;
      least = dx * dx + dz * dz;
      best = at;
      this.#dx = dx;
      this.#dz = dz;
    }
    return best;
  }

  /** Follows the surface along the line toward the centre. Returns the last floor that it was on. */
  #trace(floor: number): number {
    const { data, count } = this.#near, spans = this.#spans, dx = this.#dx, dz = this.#dz;
    const crack = CRACK / Math.sqrt(dx * dx + dz * dz), top = this.y;
    this.#size = 0;
    // Most often the triangle that it rests on reaches the centre.
    this.#addSpan(floor);
    if (this.#size === 0 || spans[1] > 0) {
      for (let at = 0; at < count * RECORD; at += RECORD) if (at !== floor) this.#addSpan(at);
    }
    for (let part = 1; part > 0;) {
      let next = part, nextY = 0, nextAt = -1;
      for (let i = 0; i < this.#size; i += 3) {
        const at = spans[i], enter = spans[i + 1];
        if (enter >= next || spans[i + 2] < part - crack) continue;
        const nx = data[at + NORMAL], ny = data[at + NORMAL + 1], nz = data[at + NORMAL + 2];
        const atCentre = data[at + 1] +
          ((data[at] - this.#x) * nx + (data[at + 2] - this.#z) * nz) / ny;
        const rise = -(dx * nx + dz * nz) / ny;
        if (Math.abs(atCentre + rise * part - this.y) > CRACK) continue;
        next = enter;
        nextY = atCentre + rise * enter;
        nextAt = at;
      }
      if (nextAt < 0) break;
      part = next;
      this.y = Math.min(top, nextY);
      if (data[nextAt + KIND] === FLOOR) floor = nextAt;
    }
    return floor;
  }

  /** Clips the line to a triangle's footprint, and notes what is left. */
  #addSpan(at: number): void {
    const { data } = this.#near, ny = data[at + NORMAL + 1];
    if (ny === 0 || (ny < LEAST_NORMAL_Y && data[at + KIND] !== FLOOR)) return;
    if (!this.#near.isWanted(at)) return;
    let enter = 0, leave = 1;
    for (let from = at + 6, to = at; to < at + 9; from = to, to += 3) {
      const ex = data[to] - data[from], ez = data[to + 2] - data[from + 2];
      const inside = ex * (this.#z - data[from + 2]) - ez * (this.#x - data[from]) +
        MESH_LEVEL * (Math.abs(ex) + Math.abs(ez)) / 100;
      const rate = ex * this.#dz - ez * this.#dx;
      if (inside < 0) enter = rate > 0 ? Math.max(enter, -inside / rate) : Infinity;
      else if (rate < 0) leave = Math.min(leave, -inside / rate);
      if (enter >= leave) return;
    }
    this.#spans[this.#size++] = at;
    this.#spans[this.#size++] = enter;
    this.#spans[this.#size++] = leave;
  }
}
