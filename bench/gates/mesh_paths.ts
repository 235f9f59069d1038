// Paths on the real levels, beside Recast and Detour. Each side takes a query in its turn, and a
// query's time is its best of several rounds. Paths over meshes are never cached.

import { BoxHitbox, type Point3 } from "../../hitboxes/mod.ts";
import { hasLevels, ROUTED_LEVELS } from "../../tests/support/levels.ts";
import { recastLevelBuilder, recastLevelSearch } from "../peers/recast_levels.ts";
import type { Gate } from "../support/gates.ts";
import { engineOf, HUMAN, loadPathLevel, roofClicks } from "../support/level_paths.ts";

const ROUNDS = 15;

/** What is measured on one level. Times are in milliseconds. */
interface Figures {
  prepare: number;
  build: number;
  paths: number[];
  detour: number[];
  unreachable: number[];
  partial: number[];
  /** Each path's length on XZ over that of its route. */
  lengths: number[];
}

function milliseconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** For each of some sides, the best time of each trip. */
function inTurns(
  trips: { from: Point3; to: Point3 }[],
  ...sides: ((from: Point3, to: Point3) => unknown)[]
): number[][] {
  const times = sides.map(() => trips.map(() => Infinity));
  for (let round = 0; round < ROUNDS; round++) {
    sides.forEach((side, k) =>
      trips.forEach(({ from, to }, i) => {
        times[k][i] = Math.min(times[k][i], milliseconds(() => side(from, to)));
      })
    );
  }
  return times;
}

async function measureLevel(name: string): Promise<Figures> {
  const level = await loadPathLevel(name), engine = engineOf(level);
  const bake = recastLevelBuilder(level.triangles);
  let mesh!: ReturnType<typeof bake>;
  const prepare = milliseconds(() => engine.prepare(HUMAN));
  const build = milliseconds(() => mesh = bake());
  const plan = (from: Point3, to: Point3) => engine.planPath(from, to, HUMAN);
  const [paths, detour] = inTurns(level.routes, plan, recastLevelSearch(mesh));
  const [unreachable, partial] = inTurns(
    roofClicks(engine, level),
    plan,
    (from, to) => engine.planPath(from, to, { ...HUMAN, partial: true }),
  );
  const lengths = level.routes.flatMap(({ from, to, length }) => {
    const { status, points } = plan(from, to);
    const legs = points.map(({ x, z }, i) => {
      return Math.hypot(x - (points[i - 1] ?? from).x, z - (points[i - 1] ?? from).z);
    });
    return status === "found" ? [sum(legs) / length] : [];
  });
  mesh.destroy();
  console.log(
    `         ${name}: prepare ${prepare.toFixed(0)} ms to ${build.toFixed(0)}; path ` +
      [paths, detour, unreachable, partial].map((times) => (1000 * mean(times)).toFixed(0))
        .map((time, i) => ["", "to ", "µs; unreachable ", "µs; partial "][i] + time).join(" ") +
      " µs",
  );
  return { prepare, build, paths, detour, unreachable, partial, lengths };
}

let measured: Figures[] | undefined;

/** A figure of each level. The first call measures them all, after a round that warms both sides. */
async function ofEachLevel(figure: (figures: Figures) => number): Promise<number[]> {
  if (!measured) {
    for (const name of ["fantasy_game_inn.glb", "dungeon.obj"]) await measureLevel(name);
    measured = [];
    for (const name of ROUTED_LEVELS) measured.push(await measureLevel(name));
  }
  return measured.map(figure).filter((value) => !Number.isNaN(value));
}

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
const mean = (values: number[]): number => sum(values) / values.length;
const geometricMean = (values: number[]): number => Math.exp(mean(values.map(Math.log)));
const worst = (values: number[]): number => Math.max(...values);
const percentile = (values: number[], part: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(part * values.length) - 1];

function levelGate(
  name: string,
  unit: string,
  limit: number,
  overLevels: (values: number[]) => number,
  figure: (figures: Figures) => number,
): Gate {
  return { name, unit, limit, measure: async () => overLevels(await ofEachLevel(figure)) };
}

/** The median time to move a door that stands on a route and plan that route, over `prepare`'s. */
async function doorShare(): Promise<number> {
  const level = await loadPathLevel("dungeon.obj"), engine = engineOf(level);
  const prepare = milliseconds(() => engine.prepare(HUMAN));
  const times = level.routes.slice(0, 20).map(({ from, to }) => {
    const { points } = engine.planPath(from, to, HUMAN), { x, y, z } = points[points.length >> 1];
    const hitbox = new BoxHitbox({ center: { x, y: y + 0.7, z }, size: [1, 2, 0.1] });
    engine.addObstacle({ id: "door", type: "dynamic", hitbox });
    engine.planPath(from, to, HUMAN);
    return milliseconds(() => {
      engine.moveObstacle("door", { x: x + 0.5, y: y + 0.7, z });
      engine.planPath(from, to, HUMAN);
    });
  });
  return percentile(times, 0.5) / prepare;
}

let stepTimes: number[][] | undefined;

/** On each level, every default step of some searches on a floor of which nothing is known. */
async function stepsOfEachLevel(): Promise<number[][]> {
  if (stepTimes) return stepTimes;
  stepTimes = [];
  for (const name of ROUTED_LEVELS) {
    const level = await loadPathLevel(name);
    // The steps are the same in each round, so the best of three leaves out the machine's pauses.
    const [first, second, third] = [0, 1, 2].map(() => {
      const engine = engineOf(level), times: number[] = [];
      for (const [i, { from, to }] of level.routes.slice(0, 6).entries()) {
        const goal = i % 2 ? { ...to, y: to.y + 3 } : to;
        const search = engine.startSearch(from, goal, { ...HUMAN, partial: true });
        while (!search.result) times.push(milliseconds(() => search.step()));
      }
      return times;
    });
    stepTimes.push(first.map((time, i) => Math.min(time, second[i], third[i])));
  }
  return stepTimes;
}

const prepareRatio = ({ prepare, build }: Figures): number => prepare / build;

export const GATES: Gate[] = !hasLevels ? [] : [
  levelGate("prepare over Recast's build, mean", "×", 1.5, geometricMean, prepareRatio),
  levelGate("prepare over Recast's build, worst level", "×", 2.5, worst, prepareRatio),
  levelGate("planPath over Detour's computePath, mean", "×", 5, geometricMean, (level) => {
    return mean(level.paths) / mean(level.detour);
  }),
  levelGate(
    "planPath, p99 of the worst level",
    "ms",
    5,
    worst,
    ({ paths }) => percentile(paths, 0.99),
  ),
  levelGate("An unreachable goal over a path, worst level", "×", 5, worst, (level) => {
    return mean(level.unreachable) / mean(level.paths);
  }),
  levelGate("A partial click on a roof over a path, worst level", "×", 5, worst, (level) => {
    return mean(level.partial) / mean(level.paths);
  }),
  levelGate(
    "Routes not found, worst level",
    "of 100",
    1,
    worst,
    ({ lengths }) => 100 - lengths.length,
  ),
  levelGate("Length over the route's, mean of the worst level", "%", 1.5, worst, ({ lengths }) => {
    return 100 * (mean(lengths) - 1);
  }),
  levelGate("Length over the route's, p95 of the worst level", "%", 4, worst, ({ lengths }) => {
    return 100 * (percentile(lengths, 0.95) - 1);
  }),
  {
    name: "Move a door and plan, over prepare",
    unit: "%",
    limit: 10,
    measure: async () => 100 * await doorShare(),
  },
  {
    name: "One default search.step(), p99 of the worst level",
    unit: "ms",
    limit: 1,
    measure: async () => worst((await stepsOfEachLevel()).map((times) => percentile(times, 0.99))),
  },
  {
    name: "One default search.step(), worst",
    unit: "ms",
    limit: 4,
    measure: async () => worst((await stepsOfEachLevel()).map(worst)),
  },
];
