// What is solid at each point of a tile's lattice, as Recast has it, but measured exactly and with
// the character's own disc.

import { HAIR, MIN_TREAD, SAME_LEVEL } from "../../core/tolerances.ts";
import type { Part } from "../../grid/body.ts";
import { Area } from "../../hitboxes/kernel/piece.ts";
import type { Triangle } from "../../hitboxes/mesh/triangle.ts";
import { Triangles } from "../../hitboxes/mesh/triangles.ts";
import { TriangleProbe } from "../../hitboxes/mesh/triangle_probe.ts";
import type { Agent } from "../agent.ts";
import { grown } from "../areas.ts";
import type { Task } from "../survey.ts";
import { Facet } from "./facet.ts";
import { TILE, type Tile } from "./polygon.ts";

/** Points along a side of a tile's lattice. Tiles share the points on their borders. */
export const SIDE = TILE + 1;

/** More triangles than this are fetched a part of the tile at a time, to keep each step short. */
const BATCH = 2048;
/** A narrow part is fetched in slabs, down to this many metres thick. */
const THINNEST_SLAB = 0.2;
/** Points of the lattice that are sampled in one unit of work. */
const POINTS_PER_UNIT = 35;

/** The lattice for one build of character. */
export class Lattice {
  /** In metres. It is fine enough to lead through any door that has 15 cm to spare. */
  readonly cell: number = 0;
  /** Discs of this radius at the corners of a cell meet all that the body meets anywhere in it. */
  readonly outer: number = 0;
  /** A floor within this of a point gives footing from there to half way to the next. */
  readonly inner: number = 0;
  /** How far the character's middle may be from all that is under it, so that it seems to stand. */
  readonly overhang: number = 0;
  /** How far below the footing that may lie, as it does on the steepest stairs. */
  readonly sag: number = 0;
  /** The height of a step, which is also how far up the shins may overlap a steep face. */
  readonly step: number = 0;
  /** How much a slope rises between the two radii, where that alone is more than a step. */
  readonly doubt: number = 0;
  /** Whether the lattice is too coarse to vouch for paths, so that the walker has to. */
  readonly isCoarse: boolean;

  constructor({ radius, clearance, walker }: Agent) {
    const cell = this.cell = radius < 0.15 ? 3 / 64 : 3 / 32, reach = Math.max(clearance, cell / 2);
    this.outer = Math.sqrt(reach * reach + cell * cell / 4);
    this.inner = Math.max(HAIR, radius - MIN_TREAD - cell / 2);
    this.step = Math.min(walker.stepHeight, walker.height / 2) + SAME_LEVEL;
    const band = this.outer - this.inner + cell, rise = band * Math.min(walker.maxGradient, 10);
    this.overhang = Math.min(this.inner, cell);
    this.sag = this.step + (this.inner - this.overhang) * Math.max(rise, this.step) / band;
    this.doubt = rise > this.step ? rise : 0;
    this.isCoarse = radius > 0 && (this.doubt > 0 || this.inner === HAIR);
  }
}

/**
 * For each point, a list of spans from the lowest up. A span is a range of heights in which the disc
 * meets solids that leave no room for the body between them. Span 0 ends a list.
 */
export class Spans {
  readonly first = new Int32Array(SIDE * SIDE);
  readonly next: number[] = [0];
  readonly bottom: number[] = [Infinity];
  readonly top: number[] = [NaN];
  /** The highest floor of a span that is within the inner radius; −Infinity for none. */
  readonly footing: number[] = [NaN];
  /** The top of the highest solid of a span that is within the overhang. */
  readonly support: number[] = [NaN];
  count = 0;

  readonly #agent: Agent;
  readonly #lattice: Lattice;
  readonly #triangles = new Triangles();
  readonly #probe = new TriangleProbe();
  readonly #facet = new Facet();
  #tile!: Tile;
  /** What `#add` adds. */
  #bottom = 0.5;
  #top = 0.5;
  #footing = 0.5;
  #support = 0.5;

  constructor(agent: Agent, lattice: Lattice) {
    this.#agent = agent;
    this.#lattice = lattice;
    this.#facet.outer = lattice.outer;
    this.#facet.inner = lattice.inner;
    this.#triangles.maxGradient = agent.walker.maxGradient;
    this.#triangles.floorInset = 0;
  }

  /** Samples the solids among `parts` at every point of a tile. */
  *sample(tile: Tile, parts: Part[]): Task<void> {
    const { survey } = this.#agent, { groundY } = survey.world;
    this.#tile = tile;
    this.first.fill(0);
    this.count = 1;
    this.#bottom = -Infinity;
    this.#top = this.#footing = this.#support = groundY;
    if (groundY > -Infinity) { for (let i = 0; i < SIDE * SIDE; i++) this.#add(i); }
    for (const part of parts) {
      if (part.mesh || part.owner.isTrigger) continue;
      this.#addUpright(part);
      if (survey.budget <= 0) yield;
    }
    const meshes = parts.filter((part) => part.mesh);
    const minY = meshes.reduce((least, { bottom }) => Math.min(least, bottom), Infinity);
    const maxY = meshes.reduce((most, { top }) => Math.max(most, top), -Infinity);
    yield* this.#addMeshes(meshes, 0, 0, SIDE, SIDE, Math.max(minY - 1, groundY), maxY + 1);
    const { footing, support } = this, { sag } = this.#lattice;
    for (let span = 1; span < this.count; span++) {
      if (support[span] < footing[span] - sag) footing[span] = -Infinity;
    }
    survey.budget -= this.count / 10 / POINTS_PER_UNIT;
  }

  /** Samples meshes at the points from one column and row up to, and without, another. */
  *#addMeshes(
    parts: Part[],
    i0: number,
    j0: number,
    i1: number,
    j1: number,
    minY: number,
    maxY: number,
  ): Task<void> {
    const triangles = this.#triangles, { cell, outer } = this.#lattice, { survey } = this.#agent;
    const area = new Area(), { x, z } = this.#tile;
    area.minX = (x + i0) * cell;
    area.minZ = (z + j0) * cell;
    area.maxX = (x + i1 - 1) * cell;
    area.maxZ = (z + j1 - 1) * cell;
    Object.assign(triangles, grown(area, outer)).clear();
    const isWide = i1 - i0 > 9;
    triangles.minY = minY;
    triangles.maxY = maxY;
    triangles.limit = isWide || maxY - minY > THINNEST_SLAB ? BATCH : Infinity;
    for (const part of parts) triangles.add(part);
    if ((survey.budget -= triangles.count / POINTS_PER_UNIT) <= 0) yield;
    if (triangles.count > triangles.limit && !isWide) {
      yield* this.#addMeshes(parts, i0, j0, i1, j1, minY, (minY + maxY) / 2);
      return yield* this.#addMeshes(parts, i0, j0, i1, j1, (minY + maxY) / 2, maxY);
    }
    if (triangles.count > triangles.limit) {
      const i = (i0 + i1) >> 1, j = (j0 + j1) >> 1;
      for (const [from, to] of [[i0, i], [i, i1]]) {
        yield* this.#addMeshes(parts, from, j0, to, j, minY, maxY);
        yield* this.#addMeshes(parts, from, j, to, j1, minY, maxY);
      }
      return;
    }
    for (let i = 0; i < triangles.count; i++) {
      this.#addTriangle(triangles.list[i], i0, j0, i1 - 1, j1 - 1);
      if (survey.budget <= 0) yield;
    }
  }

  #addTriangle(triangle: Triangle, i0: number, j0: number, i1: number, j1: number): void {
    const probe = this.#probe,
      { cell, outer, inner, overhang } = this.#lattice;
    const { first, next, bottom, top, footing, support } = this, tile = this.#tile;
    const lowest = triangle.minY, highest = triangle.maxY;
    const isFloor = triangle.isFloor, room = this.#agent.walker.height - SAME_LEVEL;
    j0 = Math.max(j0, Math.ceil((triangle.minZ - outer) / cell) - tile.z);
    j1 = Math.min(j1, Math.floor((triangle.maxZ + outer) / cell) - tile.z);
    const facet = this.#facet, isFlat = lowest === highest;
    if (!isFlat) facet.set(triangle);
    let points = 0;
    probe.dx = 1;
    probe.dz = 0;
    for (let j = j0; j <= j1; j++) {
      // The disc is swept along the row, to find the points at which it meets the triangle.
      probe.x = tile.x * cell;
      probe.z = facet.z = (tile.z + j) * cell;
      probe.radius = inner;
      const hasFooting = isFloor && probe.cross(triangle);
      const innerFrom = hasFooting ? probe.enter / cell : SIDE, innerTo = probe.leave / cell;
      probe.radius = overhang;
      const isNear = Math.max(triangle.minZ - probe.z, probe.z - triangle.maxZ) < overhang;
      const middleFrom = isNear && probe.cross(triangle) ? probe.enter / cell : SIDE,
        middleTo = probe.leave / cell;
      probe.radius = outer;
      points += 7;
      if (!probe.cross(triangle)) continue;
      const to = Math.min(i1, Math.floor(probe.leave / cell));
      for (let i = Math.max(i0, Math.ceil(probe.enter / cell)); i <= to; i++) {
        // A span that is sure to take the triangle in often makes some of its heights moot.
        const point = j * SIDE + i;
        let span = first[point];
        while (top[span] + room <= highest) span = next[span];
        const isAbsorbed = bottom[span] <= lowest;
        const lifts = i >= innerFrom && i <= innerTo && !(isAbsorbed && footing[span] >= highest);
        const bears = i >= middleFrom && i <= middleTo && !(isAbsorbed && support[span] >= highest);
        points++;
        if (!lifts && !bears && isAbsorbed && top[span] >= highest) continue;
        if (isFlat) this.#bottom = this.#top = this.#footing = highest;
        else {
          facet.x = (tile.x + i) * cell;
          facet.sample();
          points++;
          if (facet.top < facet.bottom) continue;
          this.#bottom = facet.bottom;
          this.#top = facet.top;
          this.#footing = facet.innerTop;
        }
        if (!lifts) this.#footing = -Infinity;
        this.#support = bears ? this.#top : -Infinity;
        this.#add(point);
      }
    }
    this.#agent.survey.budget -= points / POINTS_PER_UNIT;
  }

  #addUpright(part: Part): void {
    const { survey, walker } = this.#agent, { probe } = survey, tile = this.#tile;
    const { cell, outer, inner, overhang, step } = this.#lattice,
      isSteep = part.slope > walker.maxGradient;
    const j1 = Math.min(TILE, Math.floor((part.maxZ + outer) / cell) - tile.z);
    const i1 = Math.min(TILE, Math.floor((part.maxX + outer) / cell) - tile.x);
    const i0 = Math.max(0, Math.ceil((part.minX - outer) / cell) - tile.x);
    for (let j = Math.max(0, Math.ceil((part.minZ - outer) / cell) - tile.z); j <= j1; j++) {
      for (let i = i0; i <= i1; i++) {
        probe.x = (tile.x + i) * cell;
        probe.z = (tile.z + j) * cell;
        probe.measure(part);
        if (probe.distance >= outer) continue;
        probe.radius = inner;
        probe.rest(part);
        const isUnderfoot = probe.distance < inner && (!isSteep || probe.height === part.top);
        this.#footing = isUnderfoot ? probe.height : -Infinity;
        probe.radius = outer;
        probe.rest(part);
        // A steep ramp stops the soles, where a steep triangle would let the shins in.
        this.#top = isSteep ? Math.min(part.top, probe.height + 2 * step + cell) : probe.height;
        this.#bottom = part.bottom;
        this.#support = probe.distance < overhang ? this.#top : -Infinity;
        this.#add(j * SIDE + i);
      }
      survey.budget -= (i1 - i0 + 1) / POINTS_PER_UNIT;
    }
  }

  /** Adds a solid at a point, and merges the spans between which it leaves no room. */
  #add(point: number): void {
    const { first, next, bottom, top, footing, support } = this;
    const room = this.#agent.walker.height - SAME_LEVEL;
    let below = 0, span = first[point];
    for (; top[span] + room <= this.#bottom; span = next[span]) below = span;
    if (this.#top + room <= bottom[span]) {
      const added = this.count++;
      next[added] = span;
      bottom[added] = this.#bottom;
      top[added] = this.#top;
      footing[added] = this.#footing;
      support[added] = this.#support;
      if (below) next[below] = added;
      else first[point] = added;
      return;
    }
    if (this.#bottom < bottom[span]) bottom[span] = this.#bottom;
    if (this.#top > top[span]) top[span] = this.#top;
    if (this.#footing > footing[span]) footing[span] = this.#footing;
    if (this.#support > support[span]) support[span] = this.#support;
    for (let above = next[span]; top[span] + room > bottom[above]; above = next[above]) {
      top[span] = Math.max(top[span], top[above]);
      footing[span] = Math.max(footing[span], footing[above]);
      support[span] = Math.max(support[span], support[above]);
      next[span] = next[above];
    }
  }
}
