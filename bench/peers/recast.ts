import { init, type NavMesh, NavMeshQuery } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import type { Point3 } from "../../hitboxes/mod.ts";
import {
  at,
  type Pair,
  type Scatter,
  type Shape,
  turned,
} from "../../tests/pathfinding/support.ts";

await init();

const CELL = 0.25, CELL_HEIGHT = 0.2, CIRCLE_SIDES = 16;

function outline(shape: Shape): Pair[] {
  const corners: Pair[] = shape.shape === "circle"
    ? Array.from({ length: CIRCLE_SIDES }, (_, i) => {
      return turned([shape.radius, 0], 2 * Math.PI * i / CIRCLE_SIDES);
    })
    : [[1, 1], [1, -1], [-1, -1], [-1, 1]]
      .map(([x, z]) => turned([x * shape.width / 2, z * shape.depth / 2], shape.rotation));
  return corners.map(([x, z]) => [shape.x + x, shape.z + z]);
}

/** Returns a function that bakes the floor and the obstacles, as closed prisms, into a mesh. */
export function recastBuilder(world: Scatter, radius: number): () => NavMesh {
  const { min, max } = world.worldBounds;
  const positions = [min, 0, min, min, 0, max, max, 0, max, max, 0, min];
  const indices = [0, 1, 2, 0, 2, 3];
  for (const ring of world.obstacles.map(outline)) {
    const first = positions.length / 3;
    // Tops that are too low to stand under and too high to climb leave no floor inside.
    for (const [x, z] of ring) positions.push(x, 0, z, x, 1.5, z);
    ring.forEach((_, i) => {
      const a = first + 2 * i, b = first + 2 * ((i + 1) % ring.length);
      indices.push(a, b, b + 1, a, b + 1, a + 1, first + 1, b + 1, a + 1);
    });
  }
  return () => {
    const result = generateSoloNavMesh(positions, indices, {
      cs: CELL,
      ch: CELL_HEIGHT,
      walkableRadius: Math.ceil(radius / CELL),
      walkableHeight: Math.ceil(1.8 / CELL_HEIGHT),
      walkableClimb: 1,
      bounds: [[min, 0, min], [max, 2, max]],
    });
    if (!result.success) throw new Error(`Recast could not build its mesh: ${result.error}`);
    return result.navMesh;
  };
}

/** Detour's straight path. It includes the start. */
export function recastSearch(mesh: NavMesh): (from: Pair, to: Pair) => Point3[] {
  const query = new NavMeshQuery(mesh);
  return (from, to) => query.computePath(at(...from), at(...to)).path;
}
