import { length } from "../core/math.ts";
import { SAME_LEVEL } from "../core/tolerances.ts";
import type { Part } from "../grid/body.ts";
import { Area, type Piece } from "../hitboxes/piece.ts";
import { Probe } from "../hitboxes/probe.ts";
import type { PointXZ } from "../hitboxes/types.ts";
import type { Agent } from "./agent.ts";
import { NARROW } from "./passages.ts";
import { around, meet } from "./survey.ts";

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
}
