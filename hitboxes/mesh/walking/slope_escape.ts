// The way off the steep faces that a falling walker rests on, or that a rising one is under. Each
// face that it touches allows only the level moves in one half-plane. The shortest move in all of them
// is the steepest way down a gully; if there is none, the walker is in a pit or on a peak.

import { CONTACT_GAP, MESH_LEVEL, SAME_LEVEL, TOUCH } from "../../../core/tolerances.ts";
import type { NearTriangles } from "./near_triangles.ts";

/** It goes at most this many metres aside for each metre that it falls or rises. */
export const LONGEST_GLIDE = 2;
/** A gully holds it if it would have to go this many times as far aside as down. */
const LEVEL_GULLY = 20;
/** Where it cannot go all the way, it halves the doubt about how far it can this many times. */
const BISECTIONS = 14;

/** Call `find`, and read the results. */
export class SlopeEscape {
  /** Results: the unit direction, and how far to go. The latter is 0 if there is no way. */
  nx = 0;
  nz = 0;
  way = 0;

  readonly #near: NearTriangles;
  /** For each face: its level normal, how far it draws back for the whole rise, and the gap to it. */
  readonly #faces: number[] = [];
  #size = 0;
  /** The part of the rise that is being tried. */
  #share = 0;

  constructor(near: NearTriangles) {
    this.#near = near;
  }

  /** The meshes' triangles must cover the walker, and as far round it as it may go. */
  find(rise: number): void {
    const near = this.#near, { list, meshCount: count, probe } = near, faces = this.#faces;
    const reach = near.reach - probe.radius;
    this.way = this.#size = 0;
    probe.bottom = near.soles + near.shin - (rise < 0 ? SAME_LEVEL : -CONTACT_GAP);
    probe.top = near.head + (rise > 0 ? SAME_LEVEL : -CONTACT_GAP);
    for (let i = 0; i < count; i++) {
      const triangle = list[i];
      if (triangle.isFloor) continue;
      if (!probe.measure(triangle) || probe.gap > reach) continue;
      // The flat of the disc is on a peak or a level ridge.
      if (probe.gap < -2 * CONTACT_GAP) return;
      faces[this.#size++] = probe.nx;
      faces[this.#size++] = probe.nz;
      faces[this.#size++] = -probe.ny * (rise + Math.sign(rise) * MESH_LEVEL);
      faces[this.#size++] = Math.max(0, probe.gap);
    }
    let share = this.#share = 1;
    if (!this.#solve()) {
      share = 0;
      for (let i = 0, doubt = 0.5; i < BISECTIONS; i++, doubt /= 2) {
        this.#share = share + doubt;
        if (this.#solve()) share += doubt;
      }
    }
    const descent = share * (Math.abs(rise) + MESH_LEVEL);
    if ((share < 1 && descent < 4 * MESH_LEVEL) || this.way > LEVEL_GULLY * descent) this.way = 0;
    else this.way = Math.min(this.way, reach);
  }

  /** Adds one half-plane at a time. A move that breaks one is put on its edge (Seidel's method). */
  #solve(): boolean {
    const faces = this.#faces, share = this.#share;
    let x = 0, z = 0;
    for (let i = 0; i < this.#size; i += 4) {
      const nx = faces[i], nz = faces[i + 1], need = faces[i + 2] * share - faces[i + 3];
      if (x * nx + z * nz >= need - TOUCH) continue;
      let least = -Infinity, most = Infinity;
      for (let j = 0; j < i; j += 4) {
        const rate = nx * faces[j + 1] - nz * faces[j];
        const lack = faces[j + 2] * share - faces[j + 3] -
          need * (nx * faces[j] + nz * faces[j + 1]);
        if (Math.abs(rate) < SAME_LEVEL) {
          if (lack > SAME_LEVEL) return false;
        } else if (rate > 0) least = Math.max(least, lack / rate);
        else most = Math.min(most, lack / rate);
      }
      if (least > most) return false;
      const along = least > 0 ? least : most < 0 ? most : 0;
      x = nx * need - nz * along;
      z = nz * need + nx * along;
    }
    const way = this.way = Math.sqrt(x * x + z * z);
    this.nx = way > 0 ? x / way : 0;
    this.nz = way > 0 ? z / way : 0;
    return true;
  }
}
