// An engine collides convex shapes one by one. A box that slides along a row of them lies a little
// inside their surface, and so runs into the side of the next one, although that side is buried.
// This finds such meetings, which the engine then ignores for the step.

import { TICK } from "../../core/fixed_clock.ts";
import type { Registry } from "../kernel/registry.ts";
import { Box } from "../space/box_index.ts";
import { DYNAMIC, type Solid } from "../space/solid.ts";
import { Solids } from "../space/solids.ts";
import type { BodyWorld } from "./body_world.ts";
import { shouldCollide } from "./filter.ts";
import type { Links } from "./link.ts";

/** Metres within which a corner lies on a face. Covers levels that were stored as float32. */
const FLUSH = 1e-3;
/** Metres above a face up to which a shape slides on it. Both engines make contacts at 0.02. */
const HOVER = 0.03;
/** Metres below a face down to which a shape still slides on it, as under a heavy load. */
const SINK = 0.05;
/** Metres by which a shape must be past a corner before an engine sees it as on top. */
const LEAD = 5e-3;
/** The steepest rise, over run, of a ramp whose foot is a seam: 20°. Steeper ones do not catch. */
const RAMP = 0.364;
/** A body of more shapes is taken to have seams, since the search compares each with each. */
const MOST_COMPARED = 32;

/** The least and greatest extent of a shape along a face's normal, and of its foot along the face. */
class Footprint {
  lowest = NaN;
  highest = NaN;
  front = NaN;
  back = NaN;
}

/** Tells the meetings that come only from a seam between flush shapes. */
export class Seams {
  readonly #world: BodyWorld;
  readonly #links: Links;
  readonly #solids: Solids;
  readonly #units: number;
  readonly #box = new Box();
  readonly #foot = new Footprint();
  /** The corner being tried. */
  #x = NaN;
  #y = NaN;
  /** The face through it: its outward normal, the way that it runs from the corner, and how far. */
  #normalX = NaN;
  #normalY = NaN;
  #alongX = NaN;
  #alongY = NaN;
  #extent = NaN;
  /** The most that the two bodies close on each other in this step. */
  #travel = NaN;

  constructor(registry: Registry, world: BodyWorld, links: Links) {
    this.#world = world;
    this.#links = links;
    this.#solids = registry.part(Solids);
    this.#units = registry.unitsPerMeter;
  }

  /** Whether a body's shapes can be flush with others: its own, or any if it is not dynamic. */
  mayHave(id: number): boolean {
    const link = this.#links[id];
    if (!link) return false;
    if (this.#world.typeOf(id) !== "dynamic") return true;
    return link.hasSeams ??= link.pieces.length > 1 && this.#meetAtCorners(link.place());
  }

  /** Whether one of two shapes slides along a surface toward the other, which continues it. */
  catches(a: number, shapeA: number, b: number, shapeB: number): boolean {
    const inA = this.mayHave(a), inB = this.mayHave(b);
    if (!inA && !inB) return false;
    const first = this.#links[a]?.place()[shapeA], second = this.#links[b]?.place()[shapeB];
    if (!first || !second) return false;
    const { x, y } = this.#world.velocityOf(a), other = this.#world.velocityOf(b);
    this.#travel = (Math.abs(x - other.x) + Math.abs(y - other.y)) * TICK * this.#units;
    return inA && this.#slidesOnto(second, first) || inB && this.#slidesOnto(first, second);
  }

  #meetAtCorners(solids: readonly Solid[]): boolean {
    if (solids.length > MOST_COMPARED) return true;
    return solids.some((next) =>
      !next.isSensor && next.normals.some((_, i) => {
        if (i % 2 === 1) return false;
        this.#x = next.points[i];
        this.#y = next.points[i + 1];
        return solids.some((floor) => floor !== next && this.#continues(floor, next, undefined));
      })
    );
  }

  #slidesOnto(mover: Solid, next: Solid): boolean {
    const { points } = next, reach = this.#travel + HOVER * this.#units, solids = this.#solids;
    for (let i = 0; i < next.normals.length; i += 2) {
      const x = this.#x = points[i], y = this.#y = points[i + 1];
      if (x < mover.minX - reach || x > mover.maxX + reach) continue;
      if (y < mover.minY - reach || y > mover.maxY + reach) continue;
      solids.refresh();
      // A kinematic body may have moved since the index was made, in the step that is running.
      const count = solids.find(this.#box.around(x, y, reach));
      for (let k = 0; k < count; k++) {
        const floor = solids.found[k];
        if (floor === next || floor.entity === mover.entity) continue;
        const isFirm = floor.firmness > DYNAMIC && next.firmness > DYNAMIC;
        if (!isFirm && floor.entity !== next.entity || !shouldCollide(floor, mover)) continue;
        this.#links[floor.entity.id]!.place();
        if (this.#continues(floor, next, mover)) return true;
      }
    }
    return false;
  }

  /** Whether a face of `floor` leads to the corner of `next`, and bears `mover` if there is one. */
  #continues(floor: Solid, next: Solid, mover: Solid | undefined): boolean {
    const { points, normals } = floor, count = normals.length, flush = FLUSH * this.#units;
    for (let i = 0; i < count && !floor.isSensor; i += 2) {
      const normalX = this.#normalX = normals[i], normalY = this.#normalY = normals[i + 1];
      const fromX = points[i] - this.#x, fromY = points[i + 1] - this.#y;
      if (Math.abs(fromX * normalX + fromY * normalY) > flush) continue;
      const j = (i + 2) % count, start = fromY * normalX - fromX * normalY;
      const end = (points[j + 1] - this.#y) * normalX - (points[j] - this.#x) * normalY;
      if (start > flush || end < -flush) continue;
      for (let sign = 1; sign >= -1; sign -= 2) {
        this.#extent = sign > 0 ? end : -start;
        this.#alongX = -sign * normalY;
        this.#alongY = sign * normalX;
        if (this.#extent > flush && this.#isSeam(next, mover)) return true;
      }
    }
    return false;
  }

  /** Whether `next` goes on from the face, no steeper than a ramp, and `mover` is yet to reach it. */
  #isSeam({ points }: Solid, mover: Solid | undefined): boolean {
    const units = this.#units, flush = FLUSH * units;
    let slope = 0, liesUnder = false;
    for (let i = 0; i < points.length; i += 2) {
      const x = points[i] - this.#x, y = points[i + 1] - this.#y;
      const height = x * this.#normalX + y * this.#normalY;
      const along = x * this.#alongX + y * this.#alongY;
      if (along > flush && height > -flush) return false;
      if (height > flush + RAMP * Math.max(0, -along)) return false;
      if (along > flush) liesUnder = true;
      if (height > flush) slope = Math.max(slope, height / -along);
    }
    if (!mover) return true;
    const { lowest, highest, front, back } = this.#measure(mover);
    if (lowest > HOVER * units || lowest < -SINK * units || lowest + highest <= 0) return false;
    // Most of its foot must be on the face's side, or each of the two would be ignored for the other.
    if (front + back <= 2 * flush || front < 2 * Math.min(lowest, 0) - LEAD * units) return false;
    if (liesUnder && front > this.#extent) return false;
    // A ramp is ignored only where that lets the mover no deeper into it than a load would.
    return slope === 0 ||
      front < HOVER * units && slope * this.#travel < Math.min(SINK * units, highest / 2);
  }

  #measure({ points, radius }: Solid): Footprint {
    const foot = this.#foot;
    foot.lowest = foot.front = Infinity;
    foot.highest = foot.back = -Infinity;
    for (let i = 0; i < points.length; i += 2) {
      const x = points[i] - this.#x, y = points[i + 1] - this.#y;
      const height = x * this.#normalX + y * this.#normalY;
      foot.lowest = Math.min(foot.lowest, height - radius);
      foot.highest = Math.max(foot.highest, height + radius);
      if (height - radius > HOVER * this.#units) continue;
      const along = x * this.#alongX + y * this.#alongY;
      foot.front = Math.min(foot.front, along);
      foot.back = Math.max(foot.back, along);
    }
    return foot;
  }
}
