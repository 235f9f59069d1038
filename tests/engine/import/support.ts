// Checks of an import against the mesh itself. They use three's geometry and none of the importer's.

import { assert, assertLessOrEqual } from "@std/assert";
import { obstaclesFromScene, type SceneImportOptions } from "../../../engine/import/mod.ts";
import type { CollisionDetector, Obstacle } from "../../../grid/mod.ts";
import { worldWith } from "../../grid/support.ts";
import { Random } from "../../support/random.ts";
import { THREE, type Triple, worldTriangles } from "./scenes.ts";

export function point(...[x, y, z]: Triple): THREE.Vector3 {
  return new THREE.Vector3(x, y, z);
}

export function detectorOf(obstacles: Obstacle[]): CollisionDetector {
  return worldWith(obstacles).detector;
}

/** Imports a scene, and returns a test of whether a probe there touches a solid. */
export function solidTest(root: THREE.Object3D, options?: SceneImportOptions) {
  const detector = detectorOf(obstaclesFromScene(root, options).obstacles);
  return (at: Triple, radius = 0.01) => detector.checkCollision(point(...at), radius).collided;
}

export function assertClose(actual: Iterable<number>, expected: number[], slack = 1e-5): void {
  const values = [...actual];
  const close = expected.every((value, i) => Math.abs(values[i] - value) <= slack);
  assert(close && values.length === expected.length, `${values} is not ${expected}`);
}

/** Checks that the solids leave no hole in the mesh. A ramp may hover over it by the tolerance. */
export function assertCovers(obstacles: Obstacle[], root: THREE.Object3D, slack = 0.01): void {
  const detector = detectorOf(obstacles), random = new Random(1), triangles = worldTriangles(root);
  for (let i = 0; i < 500; i++) {
    const { a, b, c } = random.pick(triangles);
    const at = a.clone().lerp(b, random.next()).lerp(c, random.next() ** 2);
    const { obstacle } = detector.raycast(at, at.clone().setY(at.y + 0.1));
    const isUnderRamp = obstacle?.hitbox.type === "ramp";
    assert(
      isUnderRamp || detector.checkCollision(at, slack).collided,
      `${root.name} is bare at ${[...at]}`,
    );
  }
}

/**
 * Checks that rays from all round stop within the tolerance of the mesh. The importer samples its
 * solids, so it may miss the very worst point: a half more is allowed. The sides of a ramp may be
 * further off, where it fills the air under a slope.
 */
export function assertHugs(obstacles: Obstacle[], root: THREE.Object3D, tolerance = 0.1): void {
  const detector = detectorOf(obstacles), random = new Random(2), triangles = worldTriangles(root);
  const bounds = new THREE.Box3().setFromObject(root);
  const { center, radius } = bounds.getBoundingSphere(new THREE.Sphere());
  const nearest = new THREE.Vector3();
  let hits = 0;
  for (let i = 0; i < 150; i++) {
    const from = point(random.range(-1, 1), random.range(-1, 1), random.range(-1, 1));
    from.setLength(radius + 2).add(center);
    const hit = detector.raycast(from, random.pick(triangles).getMidpoint(new THREE.Vector3()));
    if (!hit.collided || (hit.obstacle!.hitbox.type === "ramp" && hit.normal.y <= 0)) continue;
    // Kit pieces have no bottom, so there is no face there to be near.
    if (hit.point.y < bounds.min.y + 1e-3) continue;
    const gap = triangles.reduce((least, triangle) => {
      return Math.min(
        least,
        triangle.closestPointToPoint(hit.point, nearest).distanceTo(hit.point),
      );
    }, Infinity);
    assertLessOrEqual(gap, 1.5 * tolerance, `${hit.obstacle!.id} at ${[...hit.point]}`);
    hits++;
  }
  assert(hits > 20, `only ${hits} rays hit`);
}

/** The height at which three's Raycaster first meets the mesh, going down from a point. */
export function meshHeightUnder(root: THREE.Object3D, from: THREE.Vector3): number {
  return new THREE.Raycaster(from, point(0, -1, 0)).intersectObject(root)[0]?.point.y ?? NaN;
}
