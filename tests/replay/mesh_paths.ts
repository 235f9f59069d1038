// Paths over generated triangles, with changes of the world, a cost area and a link.

import { BoxHitbox, CollisionDetector, PathfindingAdapter, SpatialHashGrid } from "../../mod.ts";
import { plannerOf } from "../../pathfinding/planner.ts";
import { junkyard, mesh } from "../meshes/shapes.ts";
import { Random } from "../support/random.ts";
import { ReplayHash } from "./hash.ts";

export function replayMeshPlans(): string {
  const random = new Random(21),
    hash = new ReplayHash(),
    grid = new SpatialHashGrid({ groundY: null });
  const paths = new PathfindingAdapter(grid, new CollisionDetector(grid));
  const place = () => ({ x: random.range(-9, 9), y: random.range(0, 2), z: random.range(-9, 9) });
  const box = () =>
    new BoxHitbox({ center: place(), size: [3, 4, 1], rotation: random.range(0, 3) });
  grid.addObstacle(mesh("yard", junkyard(random)));
  for (let i = 0; i < 30; i++) {
    if (i === 10) grid.addObstacle({ id: "crate", type: "static", hitbox: box() });
    if (i === 15) grid.addObstacle({ id: "mud", type: "trigger", hitbox: box(), cost: 3 });
    if (i === 20) {
      plannerOf(paths).addLink({
        id: "gate",
        from: place(),
        to: place(),
        kind: "teleport",
        cost: 1,
      });
    }
    const { points, length } = paths.planPath(place(), place(), {
      profile: "human",
      partial: true,
    });
    hash.add(length, ...points.flatMap((point) => point.toArray()));
  }
  return `${hash}`;
}
