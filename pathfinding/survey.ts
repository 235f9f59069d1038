import { length } from "../core/math.ts";
import { SAME_LEVEL } from "../core/tolerances.ts";
import type { Body } from "../grid/body.ts";
import type { World } from "../grid/world.ts";
import { Area, Piece, Pose, rectangle } from "../hitboxes/kernel/piece.ts";
import { Probe } from "../hitboxes/kernel/probe.ts";
import { TriangleProbe } from "../hitboxes/mesh/triangle_probe.ts";
import { Triangles } from "../hitboxes/mesh/triangles.ts";
import type { PointXZ } from "../hitboxes/types.ts";
import { empty, include } from "./areas.ts";

/** Half the thickness of a fence, in metres. */
const FENCE = 1e6;

/** Length, in metres, from which a line is worth clipping to the world's extent. */
export const LONG = 200;

/** Work that stops whenever the budget has run out, and can be taken up again. */
export type Task<Result> = Generator<void, Result, void>;

/** The box that a body filled when it was surveyed. */
export class Plot extends Area {
  readonly bottom: number;
  readonly top: number;
  readonly body: Body;

  constructor(body: Body) {
    super();
    this.body = body;
    empty(this);
    for (const part of body.parts) include(this, part);
    this.bottom = body.parts[0].bottom;
    this.top = body.parts[0].top;
  }
}

/** What the planners know of a world as a whole, and what has changed in it. */
export class Survey {
  /** The solids and the cost areas, in insertion order. */
  plots: Plot[] = [];
  /** Covers the plots. */
  readonly extent = new Area();
  /** Solids that stand for what lies beyond `worldBounds`. */
  readonly fences: Piece[] = [];
  hasCosts = false;
  hasMeshes = false;
  /** The ids of the doors, in insertion order. */
  doors: string[] = [];
  /** The climbable triggers. All the entries are new whenever one has changed, so they can be keys. */
  ladders: { body: Body }[] = [];
  /** The lowest height above the ground at which something can be stepped on. */
  lowestStep = Infinity;
  /** Units of work left in the step that is running. */
  budget = Infinity;
  /** Scratch that the planners share. Nothing is kept in it across a call or a pause. */
  readonly probe = new Probe();
  readonly triangles = new Triangles();
  readonly triangleProbe = new TriangleProbe();
  readonly area = new Area();
  #version = -1;
  readonly world: World;

  constructor(world: World) {
    this.world = world;
    if (!world.bounds) return;
    const { min, max } = world.bounds, square = rectangle(FENCE, FENCE);
    for (const at of [min - FENCE, max + FENCE]) {
      for (const [x, z] of [[at, min], [min, at]]) {
        this.fences.push(new Piece([]).place(square, Object.assign(new Pose(), { x, z })));
      }
    }
  }

  /** The probe, once it has measured from a point to a piece. */
  measure(piece: Piece, { x, z }: PointXZ): Probe {
    const { probe } = this;
    probe.x = x;
    probe.z = z;
    probe.measure(piece);
    return probe;
  }

  /** The probe, set to move from one point to another. */
  aim(from: PointXZ, to: PointXZ): Probe {
    const { probe } = this;
    probe.x = from.x;
    probe.z = from.z;
    probe.dx = to.x - from.x;
    probe.dz = to.z - from.z;
    return probe;
  }

  /** Of a long line, the stretch that may come within `margin` of a plot; `null` for none. */
  clip(from: PointXZ, to: PointXZ, margin: number): [PointXZ, PointXZ] | null {
    const { minX, minZ, maxX, maxZ } = this.extent, dx = to.x - from.x, dz = to.z - from.z;
    const x = (minX + maxX) / 2, z = (minZ + maxZ) / 2, span = length(dx, dz);
    const reach = (length(maxX - x, maxZ - z) + margin + 1) / span;
    const middle = ((x - from.x) * dx + (z - from.z) * dz) / (span * span);
    const first = Math.max(0, middle - reach), last = Math.min(1, middle + reach);
    const at = (fraction: number): PointXZ => ({
      x: from.x + dx * fraction,
      z: from.z + dz * fraction,
    });
    return first < last ? [at(first), at(last)] : null;
  }

  /** Catches up with the world. Returns the old and the new plots of what has changed. */
  update(): Plot[] {
    const { version, bodies, groundY } = this.world, since = this.#version, changes: Plot[] = [];
    if (version === since) return changes;
    this.#version = version;
    const isCurrent = ({ body }: Plot): boolean => body.changedAt <= since && body.isLive;
    for (const plot of this.plots) if (!isCurrent(plot)) changes.push(plot);
    this.plots = this.plots.filter(isCurrent);
    this.doors = [];
    const ladders: Body[] = [];
    for (const body of bodies.values()) {
      if (body.isDoor) this.doors.push(body.id);
      if (body.isClimbable) ladders.push(body);
      if (body.changedAt <= since || (body.isTrigger && costOf(body) === 1)) continue;
      const plot = new Plot(body);
      this.plots.push(plot);
      changes.push(plot);
    }
    if (ladders.length !== this.ladders.length || ladders.some((body) => body.changedAt > since)) {
      this.ladders = ladders.map((body) => ({ body }));
    }
    this.plots.sort((a, b) => a.body.order - b.body.order);

    empty(this.extent);
    this.hasCosts = this.hasMeshes = false;
    this.lowestStep = Infinity;
    for (const plot of this.plots) {
      include(this.extent, plot);
      if (plot.body.parts[0].mesh) this.hasMeshes = true;
      if (plot.body.isTrigger) this.hasCosts = true;
      else if (plot.top > groundY + SAME_LEVEL) {
        const step = plot.body.parts[0].slope > 0 ? plot.bottom : plot.top;
        this.lowestStep = Math.min(this.lowestStep, step);
      }
    }
    return changes;
  }
}

/** The price of a metre of path through a trigger. */
export function costOf(body: Body): number {
  return body.obstacle.cost ?? 1;
}
