import { checkNonNegative, checkPoint3 } from "../core/check.ts";
import { warnOfKeys } from "../core/options.ts";
import { Vector3 } from "../core/three.ts";
import { SWEEP_END } from "../core/tolerances.ts";
import { Area } from "../hitboxes/kernel/piece.ts";
import { Probe } from "../hitboxes/kernel/probe.ts";
import { aimProbe } from "../hitboxes/shape.ts";
import type { Point3 } from "../hitboxes/types.ts";
import { type Body, checkFilter, type Part } from "./body.ts";
import { type SpatialHashGrid, worldOf } from "./spatial_hash_grid.ts";
import type { CastResult, CollisionResult, QueryOptions } from "./types.ts";
import type { World } from "./world.ts";

/** A cast looks this many metres ahead at a time, so that an early hit spares the rest. */
const STRETCH = 4;
/** A very long cast takes longer stretches, and never more than this many. */
const MAX_STRETCHES = 256;

const QUERY_KEYS = ["radius", "mask", "ignore", "triggers", "out"];
const NO_OPTIONS: QueryOptions = {};

/** Exact queries on the obstacles of a grid. They see neither the floor nor characters. */
export class CollisionDetector {
  /** The grid that it queries. */
  readonly grid: SpatialHashGrid;
  readonly #world: World;
  readonly #probe = new Probe();
  readonly #area = new Area();
  readonly #parts: Part[] = [];
  /** The first contact of the last cast. */
  readonly #hit = { fraction: NaN, nx: NaN, ny: NaN, nz: NaN };

  /** Creates a detector that follows every change of `grid`. */
  constructor(grid: SpatialHashGrid) {
    this.#world = worldOf("create CollisionDetector", grid);
    this.grid = grid;
  }

  /** The deepest contact of a probe at `position`. The radius is 0.5 m by default. */
  checkCollision(
    position: Point3,
    radius: number | QueryOptions<CollisionResult> = 0.5,
  ): CollisionResult {
    const action = "check collision", probe = this.#probe, parts = this.#parts;
    const options = this.#prepare(action, radius, 0.5);
    aimProbe(probe, checkPoint3(action, "position", position));
    probe.dx = probe.dz = 0;
    probe.cover(this.#area);

    let deepest: Body | null = null, depth = 0, nx = 0, ny = 0, nz = 0;
    for (let i = this.#world.index.gather(this.#area, parts); i-- > 0;) {
      const body = parts[i].owner;
      if (body === deepest || !sees(options, body)) continue;
      if (!body.geometry.overlaps(body.parts, probe)) continue;
      const penetration = probe.radius - probe.distance;
      if (penetration < depth || (penetration === depth && body.order > deepest!.order)) continue;
      deepest = body;
      depth = penetration;
      nx = probe.nx;
      ny = parts[i].mesh ? probe.ny : 0;
      nz = probe.nz;
    }
    const result = options.out ??
      { collided: false, normal: new Vector3(), penetration: 0, obstacle: null };
    result.collided = deepest !== null;
    result.normal.set(nx, ny, nz);
    result.penetration = depth;
    result.obstacle = deepest && deepest.obstacle;
    return result;
  }

  /**
   * The first contact of a probe swept from `from` to `to`. A start inside hits at distance 0. The
   * radius is 0 by default; such a ray also hits a side that it grazes, so no seam lets it through.
   */
  raycast(from: Point3, to: Point3, radius: number | QueryOptions<CastResult> = 0): CastResult {
    const probe = this.#probe, options = this.#prepare("cast", radius, 0);
    const part = this.#cast(from, to, options), { dx, dy, dz } = probe;
    const result = options.out ?? {
      collided: false,
      normal: new Vector3(),
      penetration: 0,
      obstacle: null,
      point: new Vector3(),
      distance: 0,
    };
    const hit = this.#hit, fraction = part ? hit.fraction : 1;
    result.collided = part !== null;
    result.obstacle = part && part.owner.obstacle;
    result.point.set(from.x + dx * fraction, from.y + dy * fraction, from.z + dz * fraction);
    result.distance = fraction * Math.sqrt(dx * dx + dy * dy + dz * dz);
    result.normal.set(part ? hit.nx : 0, part ? hit.ny : 0, part ? hit.nz : 0);
    result.penetration = 0;
    if (
      part && result.distance < SWEEP_END && part.owner.geometry.overlaps(part.owner.parts, probe)
    ) {
      result.penetration = probe.radius - probe.distance;
      result.normal.set(probe.nx, part.mesh ? probe.ny : 0, probe.nz);
    }
    return result;
  }

  /** Whether the same cast hits nothing. */
  hasLineOfSight(from: Point3, to: Point3, radius: number | QueryOptions = 0): boolean {
    return this.#cast(from, to, this.#prepare("cast", radius, 0)) === null;
  }

  /** Checks the last argument of a query, gives the probe its radius and returns the options. */
  #prepare<Result>(
    action: string,
    radius: number | QueryOptions<Result>,
    usual: number,
  ): QueryOptions<Result> {
    if (typeof radius !== "object" || radius === null) {
      this.#probe.radius = checkNonNegative(action, "radius", radius);
      return NO_OPTIONS;
    }
    checkFilter(action, warnOfKeys(action, "options", radius, QUERY_KEYS));
    this.#probe.radius = usual;
    if (!("radius" in radius)) return radius;
    // A fraction would be boxed by `??`, or on its way into the check.
    const size = radius.radius!;
    if (Number.isFinite(size) && size >= 0) this.#probe.radius = size;
    else checkNonNegative(action, "radius", size ?? usual);
    return radius;
  }

  #cast(from: Point3, to: Point3, options: QueryOptions<unknown>): Part | null {
    const probe = this.#probe, area = this.#area, parts = this.#parts, hit = this.#hit;
    aimProbe(probe, checkPoint3("cast", "from", from));
    const dx = probe.dx = checkPoint3("cast", "to", to).x - from.x, dz = probe.dz = to.z - from.z;
    probe.dy = to.y - from.y;
    const span = Math.max(Math.abs(dx), Math.abs(dz));
    const stretches = Math.min(MAX_STRETCHES, Math.floor(span / STRETCH) + 1);
    const stepX = dx / stretches, stepZ = dz / stretches;

    let first: Part | null = null, least = Infinity;
    for (let stretch = 0; stretch < stretches && least * stretches >= stretch; stretch++) {
      const x = from.x + stepX * stretch, z = from.z + stepZ * stretch;
      area.minX = x + Math.min(0, stepX) - probe.radius;
      area.maxX = x + Math.max(0, stepX) + probe.radius;
      area.minZ = z + Math.min(0, stepZ) - probe.radius;
      area.maxZ = z + Math.max(0, stepZ) + probe.radius;
      for (let i = this.#world.index.gather(area, parts, stretch > 0); i-- > 0;) {
        const part = parts[i];
        if (!probe.hits(part) || !sees(options, part.owner)) continue;
        const enter = Math.max(0, probe.enter);
        if (enter > least || (enter === least && part.owner.order > first!.owner.order)) continue;
        first = part;
        least = hit.fraction = enter;
        hit.nx = probe.nx;
        hit.ny = probe.ny;
        hit.nz = probe.nz;
      }
    }
    return first;
  }
}

function sees(options: QueryOptions<unknown>, body: Body): boolean {
  return (!body.isTrigger || options.triggers === true) && body.matches(options);
}
