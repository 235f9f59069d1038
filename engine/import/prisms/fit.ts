// Judges whether a solid fits a mesh: whether all of it is inside the mesh or within the tolerance.

import { Interior } from "./interior.ts";
import type { Island } from "./islands.ts";
import { raise } from "../upright/outline.ts";
import type { Prism } from "../upright/shapes.ts";
import { lowerFaces, sliceAt, topFace } from "./solid.ts";
import { Surface } from "./surface.ts";
import { Treads } from "./treads.ts";
import {
  along,
  areaVector,
  boundsOf,
  centreOf,
  cross,
  dot,
  halvingPlane,
  magnitude,
  minus,
  type Plane,
  pointAt,
  span,
  splitPolygon,
  unit,
  type Vec,
} from "../upright/triangles.ts";

/**
 * Height, in metres, up to which a wedge may fill the air under a slope. Without this allowance a
 * plank or a sheet of terrain would need a wedge for every `tolerance` that it rises.
 */
const WEDGE_FILL = 1;

/** Spacing, in metres, of the slices and samples that look for a room inside a solid. */
const ROOM_HEIGHT = 1, ROOM_RADIUS = 0.5;
const MOST_SLICES = 12, MOST_SAMPLES_ACROSS = 100;

/**
 * The triangle tests that a mesh may take: some in any case, more for each of its triangles, and
 * more for each solid found. So thousands of overlapping faces cannot stall an import.
 */
const LEAST_WORK = 5e7, WORK_PER_TRIANGLE = 100, WORK_PER_SOLID = 2e4;

function radiusAbout(centre: Vec, polygon: readonly number[]): number {
  let radius = 0;
  for (let at = 0; at < polygon.length; at += 3) {
    radius = Math.max(radius, magnitude(minus(pointAt(polygon, at), centre)));
  }
  return radius;
}

/** Whether a polygon reaches the plane in which another lies. */
function meetsPlaneOf(other: readonly number[], polygon: readonly number[]): boolean {
  const normal = areaVector(other, 0), [min, max] = span(polygon, normal);
  const offset = along(normal, other, 0);
  return min <= offset && max >= offset;
}

/** A polygon to check, how far it may stray, and the radius below which one sample is enough. */
type Patch = [polygon: number[], tolerance: number, grain: number];

export class Fit {
  readonly surface: Surface;
  /** How many solids cover parts of the mesh so far. */
  solids: number = 0;
  readonly #interior: Interior | undefined;
  #treads: Treads | undefined;
  readonly tolerance: number;

  /** A hollow mesh has no inside: only its faces are solid. */
  constructor(islands: readonly Island[], tolerance: number, isHollow: boolean = false) {
    this.tolerance = tolerance;
    this.surface = new Surface(islands.map(({ triangles }) => triangles));
    this.#interior = isHollow ? undefined : new Interior(this.surface, islands);
  }

  /** Whether the mesh has had all the work that it earned. Nothing fits after that. */
  get isSpent(): boolean {
    const { work, triangles } = this.surface;
    const earned = WORK_PER_TRIANGLE * triangles.length / 9 + WORK_PER_SOLID * this.solids;
    return work > LEAST_WORK + earned;
  }

  /** From now on, a solid that would raise a step or a floor does not fit. */
  keepTreads(): void {
    this.#treads = new Treads(this.surface, this.#interior);
  }

  accepts(solid: Prism): boolean {
    return !this.strayPoint(solid, false);
  }

  /** A point of the solid that is too far from the mesh, if any; on request, one of the furthest. */
  strayPoint(solid: Prism, furthest: boolean): Vec | undefined {
    const patches = this.#patches(solid);
    let stray: Vec | undefined, most = 0;
    for (const [polygon, tolerance] of patches) {
      const samples = [centreOf(polygon)];
      if (polygon === patches[0][0] || polygon === patches[1]?.[0]) {
        for (let at = 0; at < polygon.length; at += 3) samples.push(pointAt(polygon, at));
      }
      for (const point of samples) {
        const least = Math.max(tolerance, most), distance = this.surface.distance(point, least);
        if (distance <= least || this.#interior?.contains(point)) continue;
        if (!furthest) return point;
        most = distance;
        stray = point;
      }
    }
    stray ??= this.#treads?.buriedBy(solid);
    for (const patch of patches) stray ??= this.#search(...patch);
    return stray;
  }

  /** The top first, and then the bottom if that matters. */
  #patches(solid: Prism): Patch[] {
    const { tolerance } = this, { bottom, top, slope } = solid, height = top - bottom;
    // People stand on the top, where it is the vertical error that shows.
    const vertical = 0.95 * tolerance * Math.max(slope?.normal[1] ?? 1, 0.7);
    const patches: Patch[] = [[topFace(solid), vertical, tolerance]];
    if (slope ? height <= WEDGE_FILL : height <= 0.05 * tolerance) return patches;
    // The sides of a thin solid are next to its top and its bottom.
    const faces = height <= 1.5 * tolerance ? [raise(solid.outline, bottom)] : lowerFaces(solid);
    for (const face of faces) patches.push([face, tolerance, 2 * tolerance]);
    const slices = Math.min(Math.floor(height / ROOM_HEIGHT), MOST_SLICES);
    for (let i = 1; i <= slices; i++) {
      const slice = sliceAt(solid, bottom + height * i / (slices + 1));
      const coarsest = radiusAbout(centreOf(slice), slice) / MOST_SAMPLES_ACROSS;
      patches.push([slice, tolerance, Math.max(tolerance, ROOM_RADIUS, coarsest)]);
    }
    return patches;
  }

  /** Divides a polygon until each part is known to be near the mesh, or a stray point turns up. */
  #search(whole: number[], tolerance: number, grain: number): Vec | undefined {
    const { surface } = this, pending = [whole];
    for (let polygon = pending.pop(); polygon; polygon = pending.pop()) {
      const centre = centreOf(polygon), radius = radiusAbout(centre, polygon);
      const distance = surface.distance(centre, radius <= grain ? tolerance : tolerance / 2);
      const near = distance <= tolerance;
      if (this.isSpent || (!near && !this.#interior?.contains(centre))) return centre;
      if (near ? radius <= grain || this.#hugs(polygon, tolerance) : radius <= grain + distance) {
        continue;
      }
      // A polygon that starts inside the mesh and meets no face stays inside.
      if (!near && !this.#mayMeetFace(polygon)) continue;
      const plane = (near && this.#planeBeside(polygon, radius, tolerance)) ||
        halvingPlane(polygon);
      pending.push(...splitPolygon(polygon, plane, 0));
    }
    return undefined;
  }

  /** Whether all of a convex polygon is near the triangle found last. Its corners decide that. */
  #hugs(polygon: readonly number[], tolerance: number): boolean {
    const { surface } = this;
    for (let at = 0; at < polygon.length; at += 3) {
      const squared = surface.squaredDistanceTo(surface.found, pointAt(polygon, at));
      if (squared > tolerance * tolerance) return false;
    }
    return true;
  }

  /** False only if a convex polygon touches no triangle. */
  #mayMeetFace(polygon: readonly number[]): boolean {
    const { surface } = this;
    for (const at of surface.within(...boundsOf(polygon))) {
      const face = surface.triangles.slice(at, at + 9);
      if (meetsPlaneOf(face, polygon) && meetsPlaneOf(polygon, face)) return true;
    }
    return false;
  }

  /**
   * A plane that parts what is near the triangle found last from what is not, so that a large
   * triangle is dealt with in few cuts: one beside its face, or else just outside an edge.
   */
  #planeBeside(polygon: readonly number[], radius: number, tolerance: number): Plane | undefined {
    const { triangles, found } = this.surface, area = areaVector(triangles, found);
    const facing = unit(area), first = pointAt(triangles, found);
    const planeAt = (normal: Vec, offset: number): Plane | undefined => {
      const [min, max] = span(polygon, normal), margin = tolerance / 4;
      return min < offset - margin && max > offset + margin ? { normal, offset } : undefined;
    };
    for (let corner = 0; corner < 9; corner += 3) {
      const from = pointAt(triangles, found + corner);
      const edge = minus(pointAt(triangles, found + (corner + 3) % 9), from);
      if (magnitude(edge) < radius / 2) continue;
      const outward = unit(cross(edge, facing));
      const plane = planeAt(facing, dot(facing, first) - 0.7 * tolerance) ??
        planeAt(outward, dot(outward, from) + tolerance / 4);
      if (plane) return plane;
    }
    return undefined;
  }
}
