// The two sides of the benchmarks of scene import.

// @ts-types="@types/three"
import { BufferGeometry, Float32BufferAttribute, type Object3D } from "three";
// @ts-types="@types/three/examples/jsm/utils/BufferGeometryUtils.d.ts"
import { mergeVertices } from "three/examples/jsm/utils/BufferGeometryUtils.js";
import { importScene, PhysicsEngine } from "../../engine/mod.ts";
import { trianglesOf } from "../../tests/support/levels.ts";

/** Imports a level and adds it to a new engine. */
export function importedEngine(level: Object3D): { engine: PhysicsEngine; triangles: number } {
  const { obstacles, report } = importScene(level, { groundY: null });
  const engine = new PhysicsEngine({ groundY: null });
  for (const obstacle of obstacles) engine.addObstacle(obstacle);
  return { engine, triangles: report.triangles };
}

/** The same triangles as one indexed geometry in world coordinates, as three-mesh-bvh takes them. */
export function mergedGeometry(level: Object3D): BufferGeometry {
  const position = new Float32BufferAttribute(Float32Array.from(trianglesOf(level)), 3);
  return mergeVertices(new BufferGeometry().setAttribute("position", position));
}
