import { TOUCH } from "../../core/tolerances.ts";
import { type Piece, STRIDE } from "./piece.ts";
import { Probe } from "./probe.ts";
import { footprintsOverlap } from "./separation.ts";

/** Most rounds of pushing out of the deepest piece. Each round gets nearer to a concave corner. */
const RELAX_ROUNDS = 16;

/** Exact tests of one set of pieces, which moves on XZ, against another that stays. */
export class Pair {
  /** Input of `sweep`: the move, and the gap to keep. */
  dx = 0;
  dz = 0;
  gap = 0;

  /** Results, as those of a `Probe`. */
  enter = 0;
  leave = 0;
  nx = 0;
  nz = 0;
  depth = 0;

  readonly #probe = new Probe();
  /** A second probe, since each can hold the section of only one ramp. */
  readonly #other = new Probe();
  #a!: Piece;
  #b!: Piece;

  /** Takes the footprints at the lowest height that two pieces share. False if they share none. */
  #slice(a: Piece, b: Piece): boolean {
    const level = Math.max(a.bottom, b.bottom);
    if (level >= Math.min(a.top, b.top) - TOUCH) return false;
    this.#probe.bottom = this.#other.bottom = level;
    this.#a = this.#probe.section(a);
    this.#b = this.#other.section(b);
    return true;
  }

  /** Whether `a` overlaps `b`. Leaves the depth and normal in the first probe. */
  #overlaps(a: Piece, b: Piece): boolean {
    return this.#slice(a, b) && footprintsOverlap(this.#a, this.#b, this.#probe);
  }

  /** Whether `a` meets `b` on the endless line of its move: the first and last contact of any corner. */
  sweep(a: Piece, b: Piece): boolean {
    if (!this.#slice(a, b)) return false;
    const probe = this.#probe;
    this.enter = Infinity;
    this.leave = -Infinity;
    for (let side = 1; side >= -1; side -= 2) {
      const from = side > 0 ? this.#a : this.#b, target = side > 0 ? this.#b : this.#a;
      probe.radius = from.radius + this.gap;
      probe.dx = side * this.dx;
      probe.dz = side * this.dz;
      for (let i = 0; i < from.outline.length; i += STRIDE) {
        probe.x = from.outline[i];
        probe.z = from.outline[i + 1];
        if (!probe.cross(target)) continue;
        if (probe.leave > this.leave) this.leave = probe.leave;
        if (probe.enter >= this.enter) continue;
        this.enter = probe.enter;
        this.nx = side * probe.nx;
        this.nz = side * probe.nz;
      }
    }
    return this.enter < this.leave;
  }

  /**
   * Whether `movers` overlap `solids`. If so, moving them `depth` along the normal clears all of
   * the solids. With several pieces the way out of one may lead into the next, so each promising
   * direction is followed to its end, and the shortest wins.
   */
  separate(movers: readonly Piece[], solids: readonly Piece[]): boolean {
    if (!this.#deepest(movers, solids)) return false;
    if (movers.length + solids.length === 2) return true;
    this.#relax(movers, solids);
    this.depth = Infinity;
    this.#follow(movers, solids);
    for (const a of movers) {
      for (const b of solids) {
        if (!this.#overlaps(a, b)) continue;
        this.dx = this.#probe.nx;
        this.dz = this.#probe.nz;
        this.#follow(movers, solids);
        this.#followEdges(b, 1, movers, solids);
        this.#followEdges(a, -1, movers, solids);
      }
    }
    return true;
  }

  #deepest(movers: readonly Piece[], solids: readonly Piece[]): boolean {
    const probe = this.#probe;
    this.depth = 0;
    for (const a of movers) {
      for (const b of solids) {
        if (!this.#overlaps(a, b) || -probe.distance <= this.depth) continue;
        this.depth = -probe.distance;
        this.nx = probe.nx;
        this.nz = probe.nz;
      }
    }
    return this.depth > 0;
  }

  /** Sets the move to where repeated pushes lead. The movers must be copies: they go there and back. */
  #relax(movers: readonly Piece[], solids: readonly Piece[]): void {
    let totalX = 0, totalZ = 0;
    for (let round = 0; round < RELAX_ROUNDS && this.#deepest(movers, solids); round++) {
      totalX += this.dx = this.nx * this.depth;
      totalZ += this.dz = this.nz * this.depth;
      this.#shift(movers);
    }
    this.dx = -totalX;
    this.dz = -totalZ;
    this.#shift(movers);
    const distance = Math.sqrt(totalX * totalX + totalZ * totalZ);
    this.dx = distance > TOUCH ? totalX / distance : 1;
    this.dz = distance > TOUCH ? totalZ / distance : 0;
  }

  #shift(movers: readonly Piece[]): void {
    for (const { outline } of movers) {
      for (let i = 0; i < outline.length; i += STRIDE) {
        outline[i] += this.dx;
        outline[i + 1] += this.dz;
      }
    }
  }

  #followEdges(of: Piece, side: number, movers: readonly Piece[], solids: readonly Piece[]): void {
    for (let i = 0; i < of.outline.length; i += STRIDE) {
      this.dx = side * of.outline[i + 2];
      this.dz = side * of.outline[i + 3];
      this.#follow(movers, solids);
    }
  }

  /** Finds how far along the unit move everything is clear, and keeps that if it beats `depth`. */
  #follow(movers: readonly Piece[], solids: readonly Piece[]): void {
    const { nx, nz } = this;
    let distance = 0;
    for (let before = -1; distance > before && distance < this.depth;) {
      before = distance;
      for (const a of movers) {
        for (const b of solids) {
          if (!this.sweep(a, b) || this.enter > distance - TOUCH) continue;
          if (this.leave > distance) distance = this.leave;
        }
      }
    }
    const isBetter = distance < this.depth - TOUCH;
    this.nx = isBetter ? 0 + this.dx : nx;
    this.nz = isBetter ? 0 + this.dz : nz;
    if (isBetter) this.depth = distance;
  }
}
