// Recast and Detour on a level's triangles, for the body of the "human" profile.

import { init, type NavMesh, NavMeshQuery } from "recast-navigation";
import { generateTiledNavMesh } from "recast-navigation/generators";
import type { Point3 } from "../../hitboxes/mod.ts";

await init();

const CELL = 0.1, CELL_HEIGHT = 0.05;

/** Returns a function that bakes triangles, nine numbers each, into a tiled mesh. */
export function recastLevelBuilder(triangles: Float64Array): () => NavMesh {
  const positions = Float32Array.from(triangles);
  const indices = Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);
  return () => {
    const result = generateTiledNavMesh(positions, indices, {
      cs: CELL,
      ch: CELL_HEIGHT,
      tileSize: 64,
      walkableSlopeAngle: 45,
      walkableRadius: Math.round(0.3 / CELL),
      walkableHeight: Math.round(1.8 / CELL_HEIGHT),
      walkableClimb: Math.round(0.3 / CELL_HEIGHT),
    });
    if (!result.success) throw new Error(`Recast could not build its mesh: ${result.error}`);
    return result.navMesh;
  };
}

/** Detour's straight path. It includes the start. */
export function recastLevelSearch(mesh: NavMesh): (from: Point3, to: Point3) => Point3[] {
  const query = new NavMeshQuery(mesh);
  return (from, to) => query.computePath(from, to).path;
}
