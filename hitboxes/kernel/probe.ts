import { SWEEP_END, TOUCH } from "../../core/tolerances.ts";
import { type Area, type Piece, rectangle, STRIDE } from "./piece.ts";

/** Length, in metres, of a strip that stands for one without an end. */
const ENDLESS = 1e6;

/**
 * The geometry kernel: an upright cylinder, its move, and every exact test of it against a piece.
 * Set the inputs, call a test, read the results. Both are fields because engines allocate a box
 * for each fraction that is passed to or returned from a function they did not inline, and
 * for one that shares a `?:` with a bare imported constant.
 */
export class Probe {
  x = 0;
  z = 0;
  radius = 0;
  bottom = 0;
  top = 0;
  dx = 0;
  dy = 0;
  dz = 0;
  /** For a walker's sweep of a mesh: faces above this gradient do not meet the lowest `shin` metres. */
  maxGradient = 0;
  shin = 0;

  /** Result: signed distance from the axis to a footprint, negative inside. */
  distance = 0;
  /** Result: the fractions of the move between which the probe overlaps. Either may lie outside 0 to 1. */
  enter = 0;
  leave = 0;
  /** Result: a unit normal that points out of the piece. */
  nx = 0;
  ny = 0;
  nz = 0;
  /** Result of `rest`. */
  height = 0;

  readonly #section = rectangle(1, 1);

  /** Sets `area` to what the probe covers during its move. */
  cover(area: Area): void {
    const { x, z, dx, dz, radius } = this;
    area.minX = (dx < 0 ? x + dx : x) - radius;
    area.maxX = (dx < 0 ? x : x + dx) + radius;
    area.minZ = (dz < 0 ? z + dz : z) - radius;
    area.maxZ = (dz < 0 ? z : z + dz) + radius;
  }

  /** Finds `distance` and the normal at the nearest point of an outline, convex or not. */
  measure(piece: Piece): void {
    const outline = piece.outline, { x, z } = this;
    let least = Infinity, nearest = 0, past = 0, inside = false;
    for (let i = 0, before = outline.length - STRIDE; i < outline.length; before = i, i += STRIDE) {
      const toX = x - outline[i], toZ = z - outline[i + 1];
      const out = toX * outline[i + 2] + toZ * outline[i + 3];
      const along = toZ * outline[i + 2] - toX * outline[i + 3];
      const beyond = along < 0 ? along : Math.max(0, along - outline[i + 4]);
      const squared = out * out + beyond * beyond;
      if (squared < least) {
        least = squared;
        nearest = i;
        past = beyond;
      }
      // Even-odd rule, along a ray toward −x.
      const fromX = x - outline[before], fromZ = z - outline[before + 1];
      if (toZ < 0 !== fromZ < 0 && (fromX * toZ > fromZ * toX) === toZ > fromZ) inside = !inside;
    }
    const isCircle = outline.length === STRIDE;
    if (past > 0) nearest = (nearest + STRIDE) % outline.length;
    const toX = x - outline[nearest], toZ = z - outline[nearest + 1];
    const toCorner = Math.sqrt(toX * toX + toZ * toZ) * (inside ? -1 : 1);
    if ((past !== 0 || isCircle) && Math.abs(toCorner) > TOUCH) {
      this.nx = toX / toCorner;
      this.nz = toZ / toCorner;
    } else {
      this.nx = isCircle ? 1 : outline[nearest + 2];
      this.nz = outline[nearest + 3];
    }
    this.ny = 0;
    this.distance = toX * this.nx + toZ * this.nz - piece.radius;
  }

  /** Whether the probe overlaps the piece. If so, `radius − distance` along the normal clears it. */
  overlaps(piece: Piece): boolean {
    if (this.top <= piece.bottom + TOUCH || this.bottom >= piece.top - TOUCH) return false;
    if (piece.mesh) return piece.mesh.overlaps(piece, this);
    this.measure(this.section(piece));
    return this.distance < this.radius - TOUCH;
  }

  /** The footprint of the part of a piece that lies above the probe's bottom. Valid until the next test. */
  section(piece: Piece, endless: boolean = false): Piece {
    if (piece.slope === 0) return piece;
    const from = piece.outline, to = this.#section.outline;
    const rise = this.bottom + TOUCH - piece.bottom;
    const start = (endless || rise > 0 ? rise : 0) / piece.slope;
    const end = endless ? start + ENDLESS : from[4];
    for (let i = 0; i < 4 * STRIDE; i += STRIDE) {
      const foot = i < 2 * STRIDE ? 0 : 3 * STRIDE, along = i === foot ? start : end;
      to[i] = from[foot] - from[3] * along;
      to[i + 1] = from[foot + 1] + from[2] * along;
      to[i + 2] = from[i + 2];
      to[i + 3] = from[i + 3];
      to[i + 4] = i % 2 === 0 ? end - start : from[i + 4];
    }
    return this.#section;
  }

  /** Finds the `height` at which the probe's rim rests on a piece whose footprint it overlaps. */
  rest(piece: Piece): void {
    this.height = piece.top;
    if (piece.slope === 0) return;
    const outline = piece.outline, toX = this.x - outline[0], toZ = this.z - outline[1];
    const out = toX * outline[2] + toZ * outline[3];
    const aside = Math.max(0, out, -out - outline[STRIDE + 4]);
    const reach = Math.sqrt(Math.max(0, this.radius * this.radius - aside * aside));
    const along = Math.max(0, toZ * outline[2] - toX * outline[3] + reach);
    if (along < outline[4]) this.height = piece.bottom + along * piece.slope;
  }

  /** Whether the disc overlaps an upright piece's footprint. If so, finds `distance` and `height`. */
  restsOn(piece: Piece): boolean {
    if (piece.mesh) return false;
    this.measure(piece);
    if (this.distance >= this.radius - TOUCH) return false;
    this.rest(piece);
    return true;
  }

  /**
   * Whether the endless line of the move crosses a footprint, heights aside. If so, finds `enter`,
   * `leave` and the normal at `enter`. A disc that only grazes does not cross; a line of no width
   * does, so that it cannot slip through the seam between two flush solids.
   */
  cross(piece: Piece): boolean {
    const outline = piece.outline, { x, z, dx, dz } = this;
    const slack = TOUCH * (this.radius > 0 ? 1 : -1), squared = dx * dx + dz * dz;
    if (squared < TOUCH * TOUCH) {
      this.measure(piece);
      this.enter = -Infinity;
      this.leave = Infinity;
      return this.distance < this.radius - slack;
    }
    if (outline.length === STRIDE) return this.#crossCorner(piece, 0);

    // Clip the line to the edges, each moved outward by the radius (Cyrus–Beck)…
    const reach = this.radius + piece.radius;
    let enter = -Infinity, leave = Infinity, first = 0, last = 0;
    for (let i = 0; i < outline.length; i += STRIDE) {
      const out = (x - outline[i]) * outline[i + 2] + (z - outline[i + 1]) * outline[i + 3] - reach;
      const rate = dx * outline[i + 2] + dz * outline[i + 3];
      if (Math.abs(rate) < TOUCH / 2) {
        if (out > -slack) return false;
      } else if (rate < 0) {
        if (-out / rate <= enter) continue;
        enter = -out / rate;
        first = i;
      } else if (-out / rate < leave) {
        leave = -out / rate;
        last = i;
      }
    }
    if (enter > leave && (enter - leave) * Math.sqrt(squared) > -slack) return false;

    // …then round off the mitres: past the end of an edge, the corner's circle decides.
    this.leave = leave;
    if (reach > 0 && !this.#roundOff(piece, last)) return false;
    leave = this.leave;
    this.leave = this.enter = enter;
    this.nx = outline[first + 2];
    this.nz = outline[first + 3];
    if (reach > 0 && !this.#roundOff(piece, first)) return false;
    this.leave = leave;
    return true;
  }

  /** Defers to a corner if the point at fraction `leave` lies beyond an end of the edge. */
  #roundOff(piece: Piece, edge: number): boolean {
    const outline = piece.outline;
    const along = (this.z + this.dz * this.leave - outline[edge + 1]) * outline[edge + 2] -
      (this.x + this.dx * this.leave - outline[edge]) * outline[edge + 3];
    if (along < 0) return this.#crossCorner(piece, edge);
    if (along <= outline[edge + 4]) return true;
    return this.#crossCorner(piece, (edge + STRIDE) % outline.length);
  }

  #crossCorner(piece: Piece, corner: number): boolean {
    const { dx, dz } = this, reach = this.radius + piece.radius;
    const toX = piece.outline[corner] - this.x, toZ = piece.outline[corner + 1] - this.z;
    const inverse = 1 / (dx * dx + dz * dz), aside = toX * dz - toZ * dx;
    const missSquared = aside * aside * inverse, limit = reach - (this.radius > 0 ? TOUCH : 0);
    if (missSquared > limit * limit) return false;
    const nearest = (toX * dx + toZ * dz) * inverse;
    const half = Math.sqrt((reach * reach - missSquared) * inverse);
    this.enter = nearest - half;
    this.leave = nearest + half;
    this.nx = (dx * this.enter - toX) / reach;
    this.nz = (dz * this.enter - toZ) / reach;
    return true;
  }

  /** As `cross`, in 3D. Of a mesh it finds only the first contact within the move, as `hits` does. */
  sweep(piece: Piece): boolean {
    if (piece.mesh) return piece.mesh.hits(piece, this);
    const dy = this.dy, above = this.bottom - piece.top, below = piece.bottom - this.top;
    let enter = -Infinity, leave = Infinity, nx = 0, ny = dy < 0 ? 1 : -1, nz = 0;
    if (Math.abs(dy) >= TOUCH) {
      enter = dy < 0 ? -above / dy : below / dy;
      leave = dy < 0 ? below / dy : -above / dy;
    } else if (above > -TOUCH || below > TOUCH * (this.radius > 0 ? -1 : 1)) return false;

    // A wedge is what its box shares with the solid under its slope.
    for (let part = piece.slope > 0 ? 2 : 1; part > 0; part--) {
      if (!(part === 1 ? this.cross(piece) : this.#crossSlope(piece))) return false;
      if (this.leave < leave) leave = this.leave;
      if (this.enter < enter) continue;
      enter = this.enter;
      nx = this.nx;
      ny = part === 1 ? 0 : this.ny;
      nz = this.nz;
    }
    this.enter = enter;
    this.leave = leave;
    this.nx = nx;
    this.ny = ny;
    this.nz = nz;
    return enter <= leave;
  }

  /** Rising over a slope is the same as moving down it, so a shear makes the problem flat. */
  #crossSlope(piece: Piece): boolean {
    const { dx, dz } = this, upX = -piece.outline[3], upZ = piece.outline[2];
    this.dx -= upX * this.dy / piece.slope;
    this.dz -= upZ * this.dy / piece.slope;
    const crosses = this.cross(this.section(piece, true));
    this.dx = dx;
    this.dz = dz;
    const lift = -(this.nx * upX + this.nz * upZ) / piece.slope;
    const scale = 1 / Math.sqrt(1 + lift * lift);
    this.nx *= scale;
    this.ny = lift * scale;
    this.nz *= scale;
    return crosses;
  }

  /** Whether the probe meets the piece during its move, other than by touching it at either end. */
  hits(piece: Piece): boolean {
    if (!this.sweep(piece)) return false;
    const { dx, dy, dz } = this;
    const end = Math.min(0.25, SWEEP_END / Math.sqrt(dx * dx + dy * dy + dz * dz));
    return this.leave > end && this.enter < 1 - end;
  }

  /**
   * Whether a wall stops the move, given the results of `cross` or `sweep`. A probe that starts
   * against it, or in it, may move any way but further in. Leaves a flat normal and `enter` ≥ 0.
   */
  stoppedBy(piece: Piece): boolean {
    if (this.enter >= 1 || this.leave <= 0) return false;
    if (this.enter <= 0) {
      this.enter = 0;
      this.measure(this.section(piece));
    }
    const flat = Math.sqrt(this.nx * this.nx + this.nz * this.nz);
    this.nx /= flat;
    this.nz /= flat;
    return this.enter > 0 || this.dx * this.nx + this.dz * this.nz < -TOUCH / 100;
  }
}
