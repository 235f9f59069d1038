// A step and a ray on the six real levels. `SIDLE_SCALE=10` takes ten times as many of each.

import { hasLevels, ROUTED_LEVELS } from "../../tests/support/levels.ts";
import type { Gate } from "../support/gates.ts";
import { openLevel, type Side, timeRays, timeSteps } from "../support/mesh_walks.ts";

const SCALE = Number(Deno.env.get("SIDLE_SCALE") ?? 1);
const WALKERS = 100 * SCALE, FRAMES = 300, RAYS = 2000 * SCALE;

type Times = Record<Side, number> & { ray: { sidle: number; bvh: number } };
const levels = new Map<string, Times>();

// Every side is compiled to the full before anything counts.
if (hasLevels) timeSteps(await openLevel(ROUTED_LEVELS[0]), 100, FRAMES);

for (const name of hasLevels ? ROUTED_LEVELS : []) {
  const level = await openLevel(name);
  const times = { ...timeSteps(level, WALKERS, FRAMES), ray: timeRays(level, RAYS) };
  levels.set(name, times);
  const show = (_: string, value: unknown) => typeof value === "number" ? +value.toFixed(2) : value;
  console.log(`  ${name}, in µs: ${JSON.stringify(times, show)}`);
}

function ratios(ratio: (times: Times) => number): number[] {
  return [...levels.values()].map(ratio);
}

function mean(values: number[]): number {
  return values.reduce((product, value) => product * value) ** (1 / values.length);
}

const ROWS: [name: string, figure: () => number, least: number][] = [
  [
    "A step against Jolt, on the worst level",
    () => Math.min(...ratios((t) => t.jolt / t.sidle)),
    4,
  ],
  ["A step against Jolt, mean", () => mean(ratios((t) => t.jolt / t.sidle)), 6],
  ["A step against Rapier, mean", () => mean(ratios((t) => t.rapier / t.sidle)), 12],
  ["A step against three-mesh-bvh, mean", () => mean(ratios((t) => t.bvh / t.sidle)), 1.8],
  ["A ray against three-mesh-bvh, mean", () => mean(ratios(({ ray }) => ray.bvh / ray.sidle)), 1],
];

export const GATES: Gate[] = !hasLevels ? [] : [
  ...ROWS.map(([name, measure, least]) => ({ name, unit: "× faster", least, measure })),
  {
    name: "A step on a level that moves, on the worst level",
    unit: "× the static step",
    limit: 1.5,
    measure: () => Math.max(...ratios((t) => t.moving / t.sidle)),
  },
];
