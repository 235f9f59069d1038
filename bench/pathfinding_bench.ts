// PathfindingAdapter beside PathFinding.js and Recast. Each call takes the next of 200 routes, which
// is more than the cache holds, so a time is that of one query that had to be searched.

import type { Point3 } from "../hitboxes/mod.ts";
import { PathfindingAdapter } from "../pathfinding/mod.ts";
import { at, clearance, type Pair } from "../tests/pathfinding/support.ts";
import { rasterSearch } from "./peers/pathfinding_js.ts";
import { recastBuilder, recastSearch } from "./peers/recast.ts";
import { RADIUS, sceneOf, standardWorld } from "./support/path_worlds.ts";

type Search = (from: Pair, to: Pair) => Point3[];

const world = standardWorld(), { routes } = world, { grid, detector, paths } = sceneOf(world);
const buildMesh = recastBuilder(world, RADIUS);
const recast = recastSearch(buildMesh()), raster = rasterSearch(world, RADIUS);
const sidle: Search = (from, to) => paths.findPath(at(...from), at(...to), RADIUS);
paths.prepare(RADIUS);

/** Checks that at least `share` of the routes reach their goal and keep `gap` from every obstacle. */
function check(name: string, search: Search, gap: number, share: number): void {
  const sample = routes.slice(0, 50);
  const valid = sample.filter(({ from, to }) => {
    const points = [at(...from), ...search(from, to)], end = points.at(-1)!;
    return Math.hypot(end.x - to[0], end.z - to[1]) < 0.5 &&
      clearance(world.obstacles, points) >= gap;
  });
  if (valid.length < share * sample.length) {
    throw new Error(`Only ${valid.length} of ${sample.length} paths of ${name} are valid`);
  }
}
check("Sidle", sidle, RADIUS, 1);
// Both peers round the world to cells, which closes some gaps and shaves some corners.
check("PathFinding.js", raster, 0, 0.9);
check("Recast", recast, 0, 0.9);

function inTurn(search: Search): () => void {
  let next = 0;
  return () => {
    const { from, to } = routes[next++ % routes.length];
    search(from, to);
  };
}

const whole = { n: routes.length, warmup: 20 };
let group = "findPath, prepared";
Deno.bench("sidle", { group, baseline: true, warmup: 2000 }, inTurn(sidle));
Deno.bench("recast-navigation", { group, warmup: 2000 }, inTurn(recast));
Deno.bench("pathfinding", { group, ...whole }, inTurn(raster));

group = "prepare";
Deno.bench("sidle", { group, baseline: true }, () => {
  new PathfindingAdapter(grid, detector).prepare(RADIUS);
});
Deno.bench("recast-navigation", { group }, () => buildMesh().destroy());

group = "move one obstacle, then findPath";
const moving = sceneOf(world), obstacles = moving.grid.getAllObstacles();
let moves = 0;
moving.paths.prepare(RADIUS);
Deno.bench(
  "sidle",
  { group, baseline: true },
  inTurn((from, to) => {
    const index = moves % obstacles.length, { x, z } = world.obstacles[index];
    const isOut = Math.floor(moves++ / obstacles.length) % 2 === 0;
    moving.grid.moveObstacle(obstacles[index].id, at(isOut ? x + 0.3 : x, z, 1.5));
    return moving.paths.findPath(at(...from), at(...to), RADIUS);
  }),
);
// The peer is not charged for bringing its raster up to date.
Deno.bench("pathfinding", { group, ...whole }, inTurn(raster));
