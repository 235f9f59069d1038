import { PhysicsEngine } from "../../engine/mod.ts";
import { PathfindingAdapter } from "../../pathfinding/mod.ts";
import { at, SCATTER, type Scatter, solids } from "../../tests/pathfinding/support.ts";
import { hasData } from "../../tests/support/data.ts";
import type { Gate } from "../support/gates.ts";
import { liveBytes } from "../support/memory.ts";
import { generatedWorld, mudStrips, sceneOf, standardWorld } from "../support/path_worlds.ts";

const file = "pathfinding_bench.ts";

function milliseconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Megabytes that an engine holds once it is prepared and has answered every route. */
function engineHeap(world: Scatter): number {
  const build = (): PhysicsEngine => {
    const engine = new PhysicsEngine({ worldBounds: world.worldBounds });
    for (const obstacle of solids(world.obstacles)) engine.addObstacle(obstacle);
    engine.prepare(0.5);
    for (const { from, to } of world.routes) engine.findPath(at(...from), at(...to));
    return engine;
  };
  // The first engines also pay for compiling the code.
  const engines = [build(), build(), build()], warm = engines.length, before = liveBytes();
  engines.push(build(), build());
  return (liveBytes() - before) / (engines.length - warm) / 1e6;
}

function prepareTime(world: Scatter): number {
  const { grid, detector } = sceneOf(world);
  const prepare = () => new PathfindingAdapter(grid, detector).prepare(0.5);
  return Math.min(...Array.from({ length: 6 }, () => milliseconds(prepare)));
}

/** The 99th percentile of some calls, each at its best of three rounds. */
function p99(timesOfRound: () => number[]): number {
  const rounds = [timesOfRound(), timesOfRound(), timesOfRound()];
  const best = rounds[0].map((_, i) => Math.min(...rounds.map((times) => times[i])));
  return best.sort((a, b) => a - b)[Math.floor(0.99 * best.length)];
}

/** By how many percent each path on scatter.json is longer than the shortest. */
function excesses(): number[] {
  const world = standardWorld(), { paths } = sceneOf(world);
  return world.routes.map(({ from, to, shortest }) => {
    return 100 * (paths.planPath(at(...from), at(...to)).length / shortest - 1);
  });
}

/** A generated world has no lengths but Sidle's own to compare with. */
const LENGTH_GATES: Gate[] = !hasData(SCATTER) ? [] : [
  {
    name: "Length over the shortest, mean",
    unit: "%",
    limit: 0.1,
    measure: () => excesses().reduce((mean, excess, _, all) => mean + excess / all.length, 0),
  },
  { name: "The same at worst", unit: "%", limit: 1, measure: () => Math.max(...excesses()) },
];

export const GATES: Gate[] = [
  ...LENGTH_GATES,
  { file, group: "findPath, prepared", peer: "pathfinding", faster: 8 },
  { file, group: "findPath, prepared", peer: "recast-navigation", atMost: 5 },
  { file, group: "prepare", peer: "recast-navigation", atMost: 1.5 },
  { file, group: "move one obstacle, then findPath", peer: "pathfinding", atMost: 1.5 },
  {
    name: "A prepared path, p99",
    unit: "ms",
    limit: 8,
    measure() {
      const world = standardWorld(), { paths } = sceneOf(world);
      paths.prepare(0.5);
      return p99(() =>
        world.routes.map(({ from, to }) =>
          milliseconds(() => paths.findPath(at(...from), at(...to)))
        )
      );
    },
  },
  {
    name: "A default step of a search, unprepared and with cost areas, p99",
    unit: "ms",
    limit: 1,
    measure() {
      const world = standardWorld();
      return p99(() => {
        const { paths } = sceneOf(world, mudStrips(world)), times: number[] = [];
        for (const { from, to } of world.routes.slice(0, 50)) {
          const search = paths.startSearch(at(...from), at(...to));
          while (!search.result) times.push(milliseconds(() => search.step()));
        }
        return times;
      });
    },
  },
  {
    name: "Time of prepare with 3,000 obstacles over that with 300",
    unit: "times",
    limit: 20,
    measure: () => prepareTime(generatedWorld(3000)) / prepareTime(standardWorld()),
  },
  {
    name: "Heap of an engine with 300 obstacles and prepared paths",
    unit: "MB",
    limit: 2,
    measure: () => engineHeap(standardWorld()),
  },
  {
    name: "The same with 3,000 obstacles",
    unit: "MB",
    limit: 40,
    measure: () => engineHeap(generatedWorld(3000)),
  },
];
