// Rapier 3D on the same solids as Sidle.

import RAPIER from "@dimforge/rapier3d-compat";
import type { Point, Solid } from "../../tests/hitboxes/brute_force.ts";

await RAPIER.init();

/**
 * "exact" makes capsules and probes the cylinders that they are in Sidle. "fast" uses Rapier's own
 * capsules and balls, which suit it better and give the same answers at mid-height.
 */
type Shapes = "exact" | "fast";

const UPRIGHT = { x: 0, y: 0, z: 0, w: 1 };

/** A solid as colliders. A polygon must see its centre from every corner, and becomes a fan. */
function collidersOf(solid: Solid, shapes: Shapes): RAPIER.ColliderDesc[] {
  const hull = (points: number[]) => RAPIER.ColliderDesc.convexHull(new Float32Array(points))!;
  if (solid.type === "capsule" && shapes === "fast") {
    return [RAPIER.ColliderDesc.capsule(solid.height / 2 - solid.radius, solid.radius)];
  }
  if ("radius" in solid) return [RAPIER.ColliderDesc.cylinder(solid.height / 2, solid.radius)];
  if ("vertices" in solid) {
    const half = solid.height / 2;
    return solid.vertices.map((corner, i, all) =>
      hull(
        [{ x: 0, z: 0 }, corner, all.at(i - 1)!].flatMap(({ x, z }) => [x, -half, z, x, half, z]),
      )
    );
  }
  const [x, y, z] = solid.size.map((side) => side / 2);
  if (solid.type === "box") return [RAPIER.ColliderDesc.cuboid(x, y, z)];
  return [hull([-z, z].flatMap((side) => [-x, -y, side, x, -y, side, x, y, side]))];
}

/** A world of fixed colliders, ready for queries. Call `free` when done with it. */
export function rapierWorld(solids: Solid[], shapes: Shapes): RAPIER.World {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  for (const solid of solids) {
    const { center: { x, y, z }, rotation } = solid;
    const turn = { x: 0, y: Math.sin(rotation / 2), z: 0, w: Math.cos(rotation / 2) };
    for (const collider of collidersOf(solid, shapes)) {
      world.createCollider(collider.setTranslation(x, y, z).setRotation(turn));
    }
  }
  world.step();
  return world;
}

/**
 * A cast of a ray, or of Sidle's probe of that radius. It finds the normal too, and gives the
 * distance to the first hit or Infinity.
 */
export function rapierCast(
  world: RAPIER.World,
  radius: number,
  shapes: Shapes,
): (from: Point, to: Point) => number {
  const way = { x: 0, y: 0, z: 0 }, ray = new RAPIER.Ray(way, way);
  const probe = shapes === "fast" ? new RAPIER.Ball(radius) : new RAPIER.Cylinder(radius, radius);
  return (from, to) => {
    const x = to.x - from.x, y = to.y - from.y, z = to.z - from.z;
    const length = Math.sqrt(x * x + y * y + z * z);
    way.x = x / length;
    way.y = y / length;
    way.z = z / length;
    ray.origin = from;
    const distance = radius === 0
      ? world.castRayAndGetNormal(ray, length, true)?.timeOfImpact
      : world.castShape(from, UPRIGHT, way, probe, 0, length, true)?.time_of_impact;
    return distance ?? Infinity;
  };
}
