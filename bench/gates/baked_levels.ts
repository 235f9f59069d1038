// Loading a baked level, beside importing and preparing it. It needs the levels of the data folder.

import { loadLevel, saveLevel } from "../../engine/mod.ts";
import { hasLevels, loadModel, ROUTED_LEVELS, routesOf } from "../../tests/support/levels.ts";
import type { Gate } from "../support/gates.ts";
import { importedEngine } from "../support/imports.ts";
import { median } from "../support/walkers.ts";

const HUMAN = { profile: "human" } as const, TURNS = 3;

/** The median percentage of turns. The first checks that both engines give the same routes. */
async function timeRatio(name: string): Promise<number> {
  const level = await loadModel(name);
  return median(Array.from({ length: TURNS }, (_, turn) => {
    const start = performance.now(), { engine } = importedEngine(level);
    engine.prepare(HUMAN);
    const built = performance.now() - start, bytes = saveLevel(engine);
    const loading = performance.now(), loaded = loadLevel(bytes);
    const percentage = 100 * (performance.now() - loading) / built;
    for (const { from, to } of turn === 0 ? routesOf(name) : []) {
      const [a, b] = [engine, loaded].map((each) => JSON.stringify(each.planPath(from, to, HUMAN)));
      if (a !== b) throw new Error(`The baked ${name} gives another route`);
    }
    return percentage;
  }));
}

export const GATES: Gate[] = !hasLevels ? [] : ROUTED_LEVELS.map((name) => ({
  name: `loadLevel of ${name}, importScene and prepare (10× is 10%)`,
  unit: "% of their time",
  limit: 10,
  measure: () => timeRatio(name),
}));
