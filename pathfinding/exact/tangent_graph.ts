import { atan2, TURN } from "../../core/math.ts";
import { HAIR } from "../../core/tolerances.ts";
import type { Part } from "../../grid/body.ts";
import { type Area, STRIDE } from "../../hitboxes/kernel/piece.ts";
import type { PointXZ } from "../../hitboxes/types.ts";
import { around, include, meet } from "../areas.ts";
import { Horizon, type Tangent } from "./horizon.ts";
import type { FlatView } from "./flat_view.ts";
import type { Plot, Task } from "../survey.ts";

/** Numbers per exit in `Pivot.exits`. */
export const EXIT = 4;

/** A graph that has built more exits than this, about 20 MB of them, starts afresh. */
const MAX_EXITS = 500_000;
/** After more changes than this, starting afresh is quicker than repairing. */
const MAX_CHANGES = 256;

/** The same direction as `angle`, from 0 up to a full turn. */
export function wind(angle: number): number {
  return angle - TURN * Math.floor(angle / TURN);
}

/**
 * The rim round a corner, followed one way. Its angles are multiplied by `side`, so that they grow
 * along the way.
 */
export class Pivot implements Area {
  /** All that its arcs and exits depend on, in whole metres, which engines store without a box. */
  minX = 0;
  minZ = 0;
  maxX = 0;
  maxZ = 0;
  /** As `FlatView.freeArcs` gives them. */
  arcs: number[] | null = null;
  /** For each exit, by angle: that angle, the tangent's length, and the x and z of its far end. */
  exits: number[] | null = null;
  /** Where each exit leads. One that leads to `null` marks a stretch of the rim as blocked. */
  targets: (Pivot | null)[] | null = null;
  readonly part: Part;
  readonly corner: number = 0;
  readonly side: number = 0;

  constructor(part: Part, corner: number, side: number) {
    this.part = part;
    this.corner = corner;
    this.side = side;
  }

  dependOn({ minX, minZ, maxX, maxZ }: Area): void {
    this.minX = (minX - 1) | 0;
    this.minZ = (minZ - 1) | 0;
    this.maxX = (maxX + 1) | 0;
    this.maxZ = (maxZ + 1) | 0;
  }
}

/** The tangents between the rims of a level. Each pivot finds its own on first use. */
export class TangentGraph {
  readonly #horizon: Horizon;
  readonly #pivots = new Map<Part, Pivot[]>();
  #exitCount = 0;
  readonly level: FlatView;

  constructor(level: FlatView) {
    this.level = level;
    this.#horizon = new Horizon(level);
  }

  /** Builds every pivot, or as many as leave room for searches to add theirs. */
  *prepare(report: (fraction: number) => void): Task<void> {
    const { survey } = this.level.agent;
    // Neighbours look at the same walls, so going row by row keeps those in the processor's cache.
    const plots = survey.plots.filter((plot) => this.level.isWall(plot.body, plot))
      .sort((a, b) => Math.floor(a.minZ / 16) - Math.floor(b.minZ / 16) || a.minX - b.minX);
    for (const [i, { body }] of plots.entries()) {
      // The world may change while it pauses, so each pivot is looked up when its turn comes.
      for (const part of body.parts) {
        for (let j = 0; j < 2 * part.outline.length / STRIDE && body.isLive; j++) {
          const pivot = this.#pivotsOf(part)[j];
          if (this.#exitCount > MAX_EXITS / 2) return;
          if (this.#arcsOf(pivot).length > 0) this.exitsOf(pivot);
          if (--survey.budget <= 0) yield;
        }
      }
      report(i / plots.length);
    }
  }

  /** Forgets what changes of the world may have made wrong. */
  repair(changes: Plot[]): void {
    const walls = changes.filter((plot) => this.level.isWall(plot.body, plot));
    if (walls.length > MAX_CHANGES || this.#exitCount > MAX_EXITS) {
      this.#pivots.clear();
      this.#exitCount = 0;
    }
    if (walls.length === 0) return;
    for (const { body } of walls) for (const part of body.parts) this.#pivots.delete(part);
    for (const pivots of this.#pivots.values()) {
      for (const pivot of pivots) {
        if (!pivot.arcs || !walls.some((wall) => meet(wall, pivot))) continue;
        this.#exitCount -= pivot.targets?.length ?? 0;
        pivot.arcs = pivot.exits = pivot.targets = null;
      }
    }
  }

  radiusOf(part: Part): number {
    return part.radius + this.level.agent.clearance + HAIR;
  }

  /** The tangents from a point, as `Horizon.look` gives them. */
  lookFrom({ x, z }: PointXZ): Tangent[] {
    const horizon = this.#horizon;
    horizon.x = x;
    horizon.z = z;
    horizon.radius = 0;
    horizon.light(0, TURN);
    return horizon.look();
  }

  /** The pivot that a tangent goes on round. */
  pivotAt({ part, corner, side }: Tangent): Pivot {
    return this.#pivotsOf(part)[2 * corner / STRIDE + (side > 0 ? 1 : 0)];
  }

  /** Where a tangent touches the rim that it leads to. */
  endOf({ part, corner, side, dx, dz }: Tangent): PointXZ {
    const radius = side * this.radiusOf(part);
    return { x: part.outline[corner] + radius * dz, z: part.outline[corner + 1] - radius * dx };
  }

  /** The pivot's `exits`, built if need be. */
  exitsOf(pivot: Pivot): number[] {
    return pivot.exits ?? this.#build(pivot);
  }

  #pivotsOf(part: Part): Pivot[] {
    let pivots = this.#pivots.get(part);
    if (pivots) return pivots;
    const length = 2 * part.outline.length / STRIDE;
    pivots = Array.from({ length }, (_, i) => new Pivot(part, (i >> 1) * STRIDE, i & 1 ? 1 : -1));
    this.#pivots.set(part, pivots);
    return pivots;
  }

  #arcsOf(pivot: Pivot): number[] {
    if (pivot.arcs) return pivot.arcs;
    const { part, corner } = pivot, margin = this.level.agent.clearance + HAIR;
    const arcs = this.level.freeArcs(part, corner, margin).slice();
    for (const twin of this.#pivotsOf(part)) {
      if (twin.corner !== corner || twin.arcs) continue;
      twin.arcs = arcs;
      twin.dependOn(
        around(part.outline[corner], part.outline[corner + 1], part.radius + 2 * margin),
      );
    }
    return arcs;
  }

  #build(pivot: Pivot): number[] {
    const { part, corner, side } = pivot, horizon = this.#horizon, arcs = this.#arcsOf(pivot);
    const x = horizon.x = part.outline[corner], z = horizon.z = part.outline[corner + 1];
    const radius = horizon.radius = side * this.radiusOf(part);
    const exits: { angle: number; length: number; end: PointXZ; target: Pivot | null }[] = [];
    for (let i = 0; i < arcs.length; i += 2) {
      horizon.light(arcs[i] + side * TURN / 4, arcs[i + 1] + side * TURN / 4);
      const last = arcs[i + 1], next = arcs[i + 2] ?? arcs[0] + TURN;
      if (next - last < HAIR) continue;
      exits.push({ angle: wind(side * (last + next) / 2), length: 0, end: horizon, target: null });
    }
    for (const tangent of horizon.look()) {
      const { dx, dz, length } = tangent, target = this.pivotAt(tangent), end = this.endOf(tangent);
      if (this.#arcsOf(target).length === 0) continue;
      if (!this.level.isClear({ x: x + radius * dz, z: z - radius * dx }, end)) continue;
      exits.push({ angle: angleOn(side, tangent), length, end, target });
    }
    include(horizon.seen, pivot);
    pivot.dependOn(horizon.seen);

    exits.sort((a, b) =>
      a.angle - b.angle || a.length - b.length ||
      (a.target?.part.owner.order ?? 0) - (b.target?.part.owner.order ?? 0)
    );
    const numbers: number[] = [];
    for (const { angle, length, end } of exits) numbers.push(angle, length, end.x, end.z);
    this.#exitCount += exits.length;
    pivot.targets = exits.map((exit) => exit.target);
    return pivot.exits = numbers.slice();
  }
}

/** The angle at which a tangent touches a pivot of the given side. */
export function angleOn(side: number, { dx, dz }: { dx: number; dz: number }): number {
  return wind(atan2(-dx, side * dz));
}
