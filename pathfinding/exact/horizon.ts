// Finds the tangents that leave a disc, by looking outward in rings. Each wall casts a shadow of
// headings between its two tangents, and only the headings that are still lit are followed further.
//
//             ring 1       ring 2
//                )  __..--''  )      lit: followed into ring 2
//          __..--)+---+       )
//     (disc)     )|   | shadow: walls here are never looked at
//          ''--..)+---+       )
//                )  ''--..__  )      lit
//
// Headings are held as bearings: 0 to 4 round a diamond, in the same order as angles but cheaper.

import { MinHeap } from "../../core/heap.ts";
import { cos, sin } from "../../core/math.ts";
import { GRAZING, HAIR, TOUCH } from "../../core/tolerances.ts";
import type { Part } from "../../grid/body.ts";
import { Area, STRIDE } from "../../hitboxes/kernel/piece.ts";
import { empty, include } from "../areas.ts";
import type { FlatView } from "./flat_view.ts";

/** Radius of the first ring, in metres, and how much larger each next one is. */
const FIRST_RING = 8, GROWTH = 1.5;
/** A distance, in metres, beyond any world. */
const BEYOND = 1e9;

/** A straight line from the disc that touches the rim round a corner of a wall. */
export class Tangent {
  part!: Part;
  /** The corner's offset in the outline. */
  corner = 0;
  /** 1 if it goes on round the corner toward larger angles, else −1. */
  side = 0;
  /** Its unit direction. */
  dx = 0;
  dz = 0;
  length = 0;
  bearing = 0;
  /** On the longer tangent of a wall: the other one. The wall hides what lies beyond and between. */
  partner: Tangent | null = null;
}

export class Horizon {
  /** The disc to look from. The sign of `radius` is the way round it; 0 makes it a point. */
  x = 0;
  z = 0;
  radius = 0;
  /** Result: all that a change of the world must meet to alter what was seen. */
  readonly seen = new Area();

  /** Pairs of a first and a last bearing, each pair within a quadrant. */
  readonly #lit: number[] = [];
  readonly #tangents: Tangent[] = [];
  #count = 0;
  readonly #byLength = new MinHeap();
  readonly #sector = new Area();
  readonly #parts: Part[] = [];
  #near = 0;
  #far = 0;
  readonly level: FlatView;

  constructor(level: FlatView) {
    this.level = level;
  }

  /** Lights the headings between two angles for the next `look`. */
  light(first: number, last: number): void {
    const from = unwoundBearing(first) - GRAZING, to = unwoundBearing(last) + GRAZING;
    for (let quadrant = Math.floor(from); quadrant < to; quadrant++) {
      const shift = (quadrant & 3) - quadrant;
      this.#lit.push(Math.max(from, quadrant) + shift, Math.min(to, quadrant + 1) + shift);
    }
  }

  /** Every clear tangent and a few that are not, shortest first. Valid until the next call. */
  look(): Tangent[] {
    const { level } = this, { survey } = level.agent, lit = this.#lit, parts = this.#parts;
    const byLength = this.#byLength, sector = this.#sector, found: Tangent[] = [];
    const { minX, minZ, maxX, maxZ } = survey.extent;
    const furthest = Math.max(this.x - minX, maxX - this.x) +
      Math.max(this.z - minZ, maxZ - this.z);
    const limit = furthest + Math.abs(this.radius) + 2 * level.agent.clearance;
    let isFirst = true;
    empty(this.seen);
    this.#count = byLength.size = this.#near = 0;
    for (this.#far = FIRST_RING; lit.length > 0; this.#near = this.#far, this.#far *= GROWTH) {
      if (this.#far > limit) this.#far = BEYOND;
      for (let i = 0; i < lit.length; i += 2) {
        this.#coverSector(i);
        include(this.seen, sector);
        sector.minX = Math.max(sector.minX, minX);
        sector.minZ = Math.max(sector.minZ, minZ);
        sector.maxX = Math.min(sector.maxX, maxX);
        sector.maxZ = Math.min(sector.maxZ, maxZ);
        if (sector.minX > sector.maxX || sector.minZ > sector.maxZ) continue;
        for (let j = survey.world.index.gather(sector, parts, !isFirst); j-- > 0;) {
          if (level.isWall(parts[j].owner, parts[j])) this.#sight(parts[j]);
        }
        isFirst = false;
      }
      while (byLength.least <= this.#far) {
        const tangent = this.#tangents[byLength.pop()];
        if (this.#isLit(tangent)) found.push(tangent);
        if (tangent.partner) this.#castShadow(tangent, tangent.partner);
      }
      if (this.#far === BEYOND) lit.length = 0;
    }
    survey.budget -= 1 + this.#count / 8;
    return found;
  }

  /** Finds the area in which a wall can meet the lit pair at `at` within the current ring. */
  #coverSector(at: number): void {
    const sector = this.#sector, quadrant = Math.floor((this.#lit[at] + this.#lit[at + 1]) / 2);
    const margin = Math.abs(this.radius) + this.level.agent.clearance + 2 * HAIR;
    empty(sector);
    for (let i = at; i < at + 2; i++) {
      const across = this.#lit[i] - quadrant, along = 1 - across;
      const scale = (quadrant < 2 ? 1 : -1) / Math.sqrt(along * along + across * across);
      const dx = (quadrant & 1 ? -across : along) * scale;
      const dz = (quadrant & 1 ? along : across) * scale;
      const nearX = dx * this.#near, farX = dx * this.#far;
      const nearZ = dz * this.#near, farZ = dz * this.#far;
      sector.minX = Math.min(sector.minX, this.x + (dx < 0 ? farX : nearX) - margin);
      sector.maxX = Math.max(sector.maxX, this.x + (dx < 0 ? nearX : farX) + margin);
      sector.minZ = Math.min(sector.minZ, this.z + (dz < 0 ? farZ : nearZ) - margin);
      sector.maxZ = Math.max(sector.maxZ, this.z + (dz < 0 ? nearZ : farZ) + margin);
    }
  }

  /** Queues the tangents to a wall. It has one on each side unless it overlaps the disc. */
  #sight(part: Part): void {
    const outline = part.outline, reach = part.radius + this.level.agent.clearance + HAIR;
    let other: Tangent | null = null;
    for (let side = -1; side <= 1; side += 2) {
      const offset = this.radius - side * reach;
      for (
        let i = 0, before = outline.length - STRIDE;
        i < outline.length;
        before = i, i += STRIDE
      ) {
        const toX = outline[i] - this.x, toZ = outline[i + 1] - this.z;
        const squared = toX * toX + toZ * toZ, rest = squared - offset * offset;
        if (rest < TOUCH * TOUCH) continue;
        const length = Math.sqrt(rest), slack = GRAZING * squared;
        const x = length * toX - offset * toZ, z = length * toZ + offset * toX;
        // The line must leave both of the corner's edges on its inner side.
        if (side * (x * outline[i + 2] + z * outline[i + 3]) < -slack) continue;
        if (side * (x * outline[before + 2] + z * outline[before + 3]) > slack) continue;

        const tangent = this.#tangents[this.#count] ??= new Tangent();
        this.#byLength.push(this.#count++, length);
        tangent.part = part;
        tangent.corner = i;
        tangent.side = side;
        tangent.dx = x / squared;
        tangent.dz = z / squared;
        tangent.length = length;
        tangent.bearing = bearing(x, z);
        tangent.partner = null;
        if (side < 0) other = tangent;
        else if (other && other.length > length) other.partner = tangent;
        else tangent.partner = other;
      }
    }
  }

  #isLit({ bearing }: Tangent): boolean {
    const lit = this.#lit;
    for (let i = 0; i < lit.length; i += 2) {
      if (bearing >= lit[i] && bearing <= lit[i + 1]) return true;
    }
    return false;
  }

  #castShadow(a: Tangent, b: Tangent): void {
    const lit = this.#lit,
      first = (a.side > 0 ? a : b).bearing,
      last = (a.side > 0 ? b : a).bearing;
    for (let i = lit.length - 2; i >= 0; i -= 2) {
      // A shadow across bearing 0 is unwound toward the pair.
      const from = first - (last < first && lit[i] < 2 ? 4 : 0) + GRAZING;
      const to = last + (last < first && lit[i] >= 2 ? 4 : 0) - GRAZING;
      if (from >= lit[i + 1] || to <= lit[i] || to <= from) continue;
      if (to < lit[i + 1]) lit.push(to, lit[i + 1]);
      if (from > lit[i]) lit[i + 1] = from;
      else {
        lit[i] = lit[lit.length - 2];
        lit[i + 1] = lit[lit.length - 1];
        lit.pop();
        lit.pop();
      }
    }
  }
}

function bearing(x: number, z: number): number {
  const share = z / (Math.abs(x) + Math.abs(z));
  return x < 0 ? 2 - share : z < 0 ? 4 + share : share;
}

/** The bearing of an angle, with 4 more for each whole turn. */
function unwoundBearing(angle: number): number {
  const wound = bearing(cos(angle), sin(angle));
  return wound + 4 * Math.round((angle * 2 / Math.PI - wound) / 4);
}
