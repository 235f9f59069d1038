import { length } from "../../core/math.ts";
import { SAME_LEVEL } from "../../core/tolerances.ts";
import type { Part } from "../../grid/body.ts";
import { type Area, type Piece, STRIDE } from "../../hitboxes/kernel/piece.ts";
import type { PointXZ } from "../../hitboxes/types.ts";
import type { Agent } from "../agent.ts";
import { around, meet } from "../areas.ts";
import { NARROW } from "./passages.ts";

/** A cell this many metres wide is not split for the sake of a side that runs on far beyond it. */
const LONG_SIDE = 16;
/** The length, in metres, from which a solid is too long to be followed cell by cell. */
const VAST = 4000;

const NONE: readonly Piece[] = [];

/** A square of the quadtree. Its first column and row and its span count the smallest cells. */
export class Cell<Spot> {
  /** Whether no rim, ramp or edge of a cost area comes near it. */
  isPlain = true;
  /** Its quarters, each made on first use; `null` for a leaf. */
  quarters: (Cell<Spot> | null)[] | null = null;
  /** The solids, fences and cost areas near it. */
  pieces: readonly Piece[] = NONE;
  /** For the search's use: its spots, and whether those in its passages are among them. */
  spots: Spot[] | null = null;
  hasPassages = false;
  readonly parent: Cell<Spot> | null;
  readonly column: number = 0;
  readonly row: number = 0;
  readonly span: number = 0;

  constructor(parent: Cell<Spot> | null, column: number, row: number, span: number) {
    this.parent = parent;
    this.column = column;
    this.row = row;
    this.span = span;
  }
}

/**
 * The cells of the hybrid planner, made as a search meets them. They are small near any rim and
 * ever larger away from one, so open space costs little and there is an end to them.
 */
export class Cells<Spot> {
  readonly #agent: Agent;
  readonly #ends: readonly PointXZ[];
  readonly #root: Cell<Spot>;
  /** The columns and rows that `#collect` looks for. */
  #left = 0;
  #right = 0;
  #front = 0;
  #back = 0;
  /** Scratch for `#fill`. A list that grows holds room for many more, so cells get a copy. */
  readonly #near: Piece[] = [];
  readonly size: number = 0;

  /** `size` is the side of the smallest cells, in metres. Cells are also small round `ends`. */
  constructor(agent: Agent, ends: readonly PointXZ[], size: number) {
    this.size = size;
    const { world: { origin, groundY }, extent, plots, fences } = agent.survey;
    const pieces = fences.slice(), reaches = ends.flatMap(({ x, z }) => [x, z]);
    for (const { body, top } of plots) {
      if (body.matches(agent.filter) && (body.isTrigger || top > groundY + SAME_LEVEL)) {
        for (const part of body.parts) pieces.push(part);
      }
    }
    if (plots.length > 0) reaches.push(extent.minX, extent.minZ, extent.maxX, extent.maxZ);
    const reach = Math.max(...reaches.map((at) => Math.abs(at - origin))) + agent.clearance;
    let half = 16;
    while (half * size < 2 * reach) half *= 2;
    this.#agent = agent;
    this.#ends = ends;
    this.#root = this.#fill(new Cell(null, -half, -half, 2 * half), pieces);
  }

  centreOf({ column, row, span }: Cell<Spot>): PointXZ {
    const { origin } = this.#agent.survey.world, { size } = this;
    return { x: origin + (column + span / 2) * size, z: origin + (row + span / 2) * size };
  }

  /** The leaf that holds a point. */
  at({ x, z }: PointXZ): Cell<Spot> {
    const { origin } = this.#agent.survey.world;
    this.#left = this.#right = Math.floor((x - origin) / this.size);
    this.#front = this.#back = Math.floor((z - origin) / this.size);
    return this.#collect(this.#root, [])[0];
  }

  /** The leaves that touch a leaf, and itself. */
  beside(cell: Cell<Spot>): Cell<Spot>[] {
    const left = this.#left = cell.column - 1, right = this.#right = cell.column + cell.span;
    const front = this.#front = cell.row - 1, back = this.#back = cell.row + cell.span;
    while (
      cell.parent && (left < cell.column || right >= cell.column + cell.span ||
        front < cell.row || back >= cell.row + cell.span)
    ) cell = cell.parent;
    return this.#collect(cell, []);
  }

  #collect(cell: Cell<Spot>, leaves: Cell<Spot>[]): Cell<Spot>[] {
    const { quarters, column, row } = cell, half = cell.span / 2;
    if (!quarters) {
      leaves.push(cell);
      return leaves;
    }
    for (let i = 0; i < 4; i++) {
      if (i & 1 ? this.#right < column + half : this.#left >= column + half) continue;
      if (i & 2 ? this.#back < row + half : this.#front >= row + half) continue;
      const quarter = quarters[i] ??= this.#fill(
        new Cell(cell, i & 1 ? column + half : column, i & 2 ? row + half : row, half),
        cell.pieces,
      );
      this.#collect(quarter, leaves);
    }
    return leaves;
  }

  /** Gives a new cell those of `pieces` that are near it, and decides whether it is a leaf. */
  #fill(cell: Cell<Spot>, pieces: readonly Piece[]): Cell<Spot> {
    const { clearance, survey } = this.#agent, { probe, area } = survey;
    const centre = this.centreOf(cell), { x, z } = centre, side = cell.span * this.size;
    survey.aim(centre, centre);
    probe.radius = side + clearance + NARROW * this.size;
    probe.cover(area);
    let count = 0;
    for (const piece of pieces) {
      if (!meet(piece, area)) continue;
      this.#near[count++] = piece;
      if (!cell.isPlain) continue;
      probe.measure(piece);
      const outside = probe.distance - ((piece as Part).owner?.isTrigger ? 0 : clearance);
      cell.isPlain = outside > side || (outside < -side - clearance && piece.slope === 0);
    }
    if (count > 0) cell.pieces = count === pieces.length ? pieces : this.#near.slice(0, count);
    survey.budget -= 0.2 + pieces.length / 100;
    if (cell.span === 1) return cell;
    const isAlongside = side > LONG_SIDE &&
      cell.pieces.every((piece) => passesThrough(piece, area));
    if (
      !(cell.isPlain || isAlongside) ||
      this.#ends.some((end) => length(end.x - x, end.z - z) < side)
    ) {
      cell.quarters = [null, null, null, null];
    }
    return cell;
  }
}

/** Whether a piece is vast, and has no corner in an area. */
function passesThrough({ outline, minX, minZ, maxX, maxZ }: Piece, area: Area): boolean {
  if (Math.max(maxX - minX, maxZ - minZ) < VAST) return false;
  for (let i = 0; i < outline.length; i += STRIDE) {
    if (meet(around(outline[i], outline[i + 1], 0), area)) return false;
  }
  return true;
}
