// The planners' other workloads, which have no peer. The p99 column is that of single calls.

import { PathfindingAdapter } from "../pathfinding/mod.ts";
import { at, type Pair, type Scene, scene } from "../tests/pathfinding/support.ts";
import { Random } from "../tests/support/random.ts";
import { generatedWorld, house, mudStrips, sceneOf, standardWorld } from "./support/path_worlds.ts";

type Queries = { from: Pair; to: Pair }[];

/** Returns a function that gives the next query, shifted a little so that no cache can answer. */
function distinct(queries: Queries, goalY: number = 0) {
  let calls = 0;
  return () => {
    const { from: [x, z], to } = queries[calls++ % queries.length];
    return [at(x + calls * 1e-9, z), at(...to, goalY)] as const;
  };
}

function benchQueries(name: string, { paths }: Scene, queries: Queries, status: string, y = 0) {
  const next = distinct(queries, y);
  paths.prepare();
  Deno.bench(name, { group: "one query", n: queries.length, warmup: 200 }, () => {
    const result = paths.planPath(...next());
    if (result.status !== status) throw new Error(`${name}: a path was ${result.status}`);
  });
}

function benchSteps(name: string, { paths }: Scene, queries: Queries): void {
  const next = distinct(queries);
  let search = paths.startSearch(...next());
  Deno.bench(name, { group: "one step of the default budget", warmup: 2000 }, () => {
    if (search.step() !== "searching") search = paths.startSearch(...next());
  });
}

const world = standardWorld(), large = generatedWorld(3000), random = new Random(1);
const flat = sceneOf(world), muddy = sceneOf(world, mudStrips(world)), vast = sceneOf(large);
const inRoom = (): Pair => {
  return [10 * random.int(0, 2) + random.range(1, 9), 12 * random.int(0, 1) + random.range(1, 7)];
};
const rooms = Array.from({ length: 100 }, () => ({ from: inRoom(), to: inRoom() }));
const pillars = world.obstacles.filter(({ shape, x, z }) => {
  return shape === "circle" &&
    flat.paths.findPath(at(...world.routes[0].from), at(x, z)).length > 0;
});
const intoSolids = pillars.map(({ x, z }) => ({ from: world.routes[0].from, to: [x, z] as const }));

benchQueries("exact, 300 obstacles", flat, world.routes, "found");
benchQueries("exact, 3,000 obstacles", vast, large.routes, "found");
benchQueries("unreachable, 300 obstacles", flat, world.unreachable, "unreachable");
benchQueries("goal inside a solid, 300 obstacles", flat, intoSolids, "nearest");
benchQueries("hybrid, 300 obstacles and mud", muddy, world.routes, "found");
benchQueries("hybrid, to a house's upper floor", scene(house()), rooms, "found", 3);
Deno.bench("from the cache", { group: "one query" }, () => {
  flat.paths.planPath(at(...world.routes[0].from), at(...world.routes[0].to));
});

benchSteps("exact, 3,000 obstacles", vast, large.routes);
benchSteps("hybrid, 300 obstacles and mud", muddy, world.routes);

for (const [name, { grid, detector }] of Object.entries({ "300": flat, "3,000": vast })) {
  Deno.bench(`${name} obstacles`, { group: "prepare" }, () => {
    new PathfindingAdapter(grid, detector).prepare();
  });
}
