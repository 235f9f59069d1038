// Judges a character among triangles with three-mesh-bvh and three's own geometry, and none of Sidle's.

// @ts-types="@types/three"
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Line3,
  Ray,
  Triangle,
  Vector3,
} from "three";
import { MeshBVH } from "three-mesh-bvh";
import type { PhysicsProfile, Point3 } from "../../mod.ts";

/** The part of a convex polygon on the side of `y` that `side` points to. */
function clip(polygon: Vector3[], y: number, side: number): Vector3[] {
  return polygon.flatMap((a, i) => {
    const b = polygon[(i + 1) % polygon.length],
      [inA, inB] = [a, b].map((p) => (p.y - y) * side >= 0);
    return [...inA ? [a] : [], ...inA !== inB ? [a.clone().lerp(b, (y - a.y) / (b.y - a.y))] : []];
  });
}

/** From a point to a convex polygon, as seen from above. */
function planDistance(polygon: Vector3[], { x, z }: Point3): number {
  const point = new Vector3(x, 0, z), flat = polygon.map((p) => new Vector3(p.x, 0, p.z));
  let least = Infinity;
  flat.forEach((a, i) => {
    const b = flat[(i + 1) % flat.length], part = new Triangle(flat[0], a, b);
    const nearest = a.equals(b)
      ? a
      : new Line3(a, b).closestPointToPoint(point, true, new Vector3());
    const isInside = part.getArea() > 1e-10 && part.containsPoint(point);
    least = Math.min(least, isInside ? 0 : nearest.distanceTo(point));
  });
  return least;
}

export class Oracle {
  readonly #bvh: MeshBVH;

  /** `positions` has nine numbers for each triangle. */
  constructor(positions: ArrayLike<number>) {
    const position = new BufferAttribute(Float64Array.from(positions) as never, 3);
    this.#bvh = new MeshBVH(new BufferGeometry().setAttribute("position", position));
  }

  /** The first point of a line that is on a triangle, with that triangle's normal. */
  cast(from: Point3, to: Point3): { point: Vector3; distance: number; normal: Vector3 } | null {
    const way = new Vector3().subVectors(to, from), length = way.length();
    if (length === 0) return null;
    const ray = new Ray(new Vector3().copy(from), way.normalize());
    const hit = this.#bvh.raycastFirst(ray, DoubleSide, 0, length);
    return hit && { point: hit.point, distance: hit.distance, normal: hit.face!.normal };
  }

  distanceTo(point: Point3): number {
    return this.#bvh.closestPointToPoint(new Vector3().copy(point))!.distance;
  }

  /** Whether a triangle enters an upright cylinder. `bottom` may depend on the triangle's normal. */
  enters(axis: Point3, radius: number, bottom: (normal: Vector3) => number, top: number): boolean {
    const up = new Vector3(0, 1, 0),
      min = new Vector3(axis.x - radius, bottom(up), axis.z - radius);
    const box = new Box3(min, new Vector3(axis.x + radius, top, axis.z + radius));
    return this.#bvh.shapecast({
      intersectsBounds: (bounds: Box3) => bounds.intersectsBox(box),
      intersectsTriangle(triangle: Triangle) {
        if (triangle.getArea() < 1e-12) return false;
        const { a, b, c } = triangle, lowest = bottom(triangle.getNormal(new Vector3()));
        return planDistance(clip(clip([a, b, c], lowest, 1), top, -1), axis) < radius;
      },
    });
  }

  /** Whether a floor enters a character, or anything does above its step, by more than `depth`. */
  overlaps(soles: Point3, { character, collision }: PhysicsProfile, height: number, depth = 1e-4) {
    const flat = Math.cos(collision.maxSlope * Math.PI / 180);
    const bottom = (normal: Vector3) =>
      soles.y + depth + (Math.abs(normal.y) >= flat ? 0 : collision.stepHeight);
    return this.enters(soles, character.radius - depth, bottom, soles.y + height - depth);
  }
}
