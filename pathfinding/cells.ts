import { length } from "../core/math.ts";
import { SAME_LEVEL } from "../core/tolerances.ts";
import type { Part } from "../grid/body.ts";
import { Area, type Piece } from "../hitboxes/piece.ts";
import { Probe } from "../hitboxes/probe.ts";
import type { PointXZ } from "../hitboxes/types.ts";
import type { Agent } from "./agent.ts";
import { around, meet } from "./survey.ts";

/** How far outside a rim its corner points lie, in metres. A door 1 cm too wide leaves 8 mm. */
const RIM_OFFSET = 0.006;
/** Width, in cells, of the free space below which cell centres may miss a passage. */
const NARROW = 2;

/** A square of the quadtree, whose `x` and `z` are its centre. */
export class Cell<Spot> {
  /** Whether no rim, ramp or edge of a cost area comes near it. */
  isPlain = true;
  /** Whether it is made of quarters. They are made on first use. */
  isSplit = false;
  quarters: Cell<Spot>[] | null = null;
  /** The solids, fences and cost areas near it. */
  pieces: Piece[] = [];
  /** For the search's use. */
  spots: Spot[] | null = null;

  constructor(
    readonly parent: Cell<Spot> | null,
    readonly x: number,
    readonly z: number,
    readonly size: number,
  ) {}
}

/**
 * The cells of the hybrid planner, made as a search meets them. They are the grid's own near any rim
 * and ever coarser away from one, so open space costs little and there is an end to them.
 */
export class Cells<Spot> {
  readonly #agent: Agent;
  readonly #ends: readonly PointXZ[];
  readonly #root: Cell<Spot>;
  readonly #probe = new Probe();
  readonly #area = new Area();

  /** Cells are also fine round `ends`. */
  constructor(agent: Agent, ends: readonly PointXZ[]) {
    const { world: { origin, cellSize, groundY }, extent, plots, fences } = agent.survey;
    const pieces = fences.slice(), reaches = ends.flatMap(({ x, z }) => [x, z]);
    for (const { body, top } of plots) {
      if (body.matches(agent.filter) && (body.isTrigger || top > groundY + SAME_LEVEL)) {
        for (const part of body.parts) pieces.push(part);
      }
    }
    if (plots.length > 0) reaches.push(extent.minX, extent.minZ, extent.maxX, extent.maxZ);
    const reach = Math.max(...reaches.map((at) => Math.abs(at - origin))) + agent.clearance;
    let size = cellSize;
    while (size < 4 * reach + 8 * cellSize) size *= 2;
    agent.survey.budget -= pieces.length / 50;
    this.#agent = agent;
    this.#ends = ends;
    this.#root = this.#make(new Cell(null, origin, origin, size), pieces);
  }

  /** The cells that touch a point. */
  at({ x, z }: PointXZ): Cell<Spot>[] {
    return this.#collect(this.#root, around(x, z, 0), []);
  }

  /** The cells that touch a cell, and itself. */
  beside(cell: Cell<Spot>): Cell<Spot>[] {
    const reach = cell.size / 2 + this.#agent.survey.world.cellSize / 4;
    let top = cell;
    while (
      top.parent &&
      Math.max(Math.abs(top.x - cell.x), Math.abs(top.z - cell.z)) + reach > top.size / 2
    ) top = top.parent;
    return this.#collect(top, around(cell.x, cell.z, reach), []);
  }

  #collect(cell: Cell<Spot>, area: Area, found: Cell<Spot>[]): Cell<Spot>[] {
    if (!cell.isSplit) found.push(cell);
    else {
      const quarters = cell.quarters ??= [], size = cell.size / 2;
      for (let i = 0; i < 4; i++) {
        if (i & 1 ? area.maxX < cell.x : area.minX >= cell.x) continue;
        if (i & 2 ? area.maxZ < cell.z : area.minZ >= cell.z) continue;
        const x = cell.x + (i & 1 ? size : -size) / 2, z = cell.z + (i & 2 ? size : -size) / 2;
        quarters[i] ??= this.#make(new Cell(cell, x, z, size), cell.pieces);
        this.#collect(quarters[i], area, found);
      }
    }
    return found;
  }

  #make(cell: Cell<Spot>, pieces: Piece[]): Cell<Spot> {
    const { clearance, survey } = this.#agent, { cellSize } = survey.world, { x, z, size } = cell;
    const probe = this.#probe, area = this.#area;
    probe.x = x;
    probe.z = z;
    probe.radius = size + clearance + NARROW * cellSize;
    probe.cover(area);
    for (const piece of pieces) {
      if (!meet(piece, area)) continue;
      cell.pieces.push(piece);
      if (!cell.isPlain) continue;
      probe.measure(piece);
      const outside = probe.distance - ((piece as Part).owner?.isTrigger ? 0 : clearance);
      cell.isPlain = outside > size || (outside < -size - clearance && piece.slope === 0);
    }
    survey.budget -= 0.2 + pieces.length / 100;
    const isNearEnd = (end: PointXZ): boolean => length(end.x - x, end.z - z) < size;
    cell.isSplit = size > cellSize && (!cell.isPlain || this.#ends.some(isNearEnd));
    return cell;
  }

  /** The centre of a cell and, where a passage is narrow, points that follow its rims. */
  pointsIn(cell: Cell<Spot>): PointXZ[] {
    const points: PointXZ[] = [cell], probe = this.#probe, { clearance, walker } = this.#agent;
    if (cell.isPlain || cell.pieces.length < 2) return points;
    const sides = [];
    probe.x = cell.x;
    probe.z = cell.z;
    for (const piece of cell.pieces) {
      if ((piece as Part).owner?.isTrigger) continue;
      probe.measure(piece);
      sides.push({ piece, gap: probe.distance - clearance, nx: probe.nx, nz: probe.nz });
    }
    for (const { piece, gap, nx, nz } of sides) {
      if (Math.abs(gap - RIM_OFFSET) > cell.size * Math.SQRT1_2) continue;
      // The other side must face this one, and be a wall at some height at which this one is.
      const isNarrow = sides.some((other) =>
        nx * other.nx + nz * other.nz < -0.1 && gap + other.gap < NARROW * cell.size &&
        gap + other.gap > -cell.size &&
        Math.min(piece.top, other.piece.top) - walker.stepHeight >
          Math.max(piece.bottom, other.piece.bottom) - walker.height
      );
      if (isNarrow) this.#followRim(cell, piece, points);
    }
    return points;
  }

  /** Adds points along a rim through a cell, near enough for the chords to clear the wall. */
  #followRim(cell: Cell<Spot>, piece: Piece, points: PointXZ[]): void {
    const probe = this.#probe, offset = this.#agent.clearance + RIM_OFFSET;
    const chord = Math.sqrt(7 * RIM_OFFSET * (offset + piece.radius));
    for (const stride of [Math.min(chord, cell.size / 2), -Math.min(chord, cell.size / 2)]) {
      let { x, z } = cell;
      for (let i = 0; i * Math.abs(stride) < cell.size; i++) {
        probe.x = x;
        probe.z = z;
        probe.measure(piece);
        x += probe.nx * (offset - probe.distance);
        z += probe.nz * (offset - probe.distance);
        if (i > 0 || stride > 0) points.push({ x, z });
        if (Math.max(Math.abs(x - cell.x), Math.abs(z - cell.z)) > cell.size * 0.6) break;
        x -= probe.nz * stride;
        z += probe.nx * stride;
      }
    }
  }
}
