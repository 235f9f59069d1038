// Runs one test on every rigid-body engine.

import NEWEST from "@dimforge/rapier2d-compat";
import DETERMINISTIC from "@dimforge/rapier2d-deterministic-compat";
import OLDEST from "rapier2d-oldest";
import type { RigidbodyEngine, Scene } from "../../ecs/mod.ts";
import { rapierEngine } from "../../ecs/physics/rapier/mod.ts";
import { current } from "./support.ts";

await Promise.all([NEWEST.init(), OLDEST.init(), DETERMINISTIC.init()]);

/** Both ends of the range of versions in the docs, and the deterministic build. */
export const RAPIERS = {
  newest: rapierEngine(NEWEST),
  oldest: rapierEngine(OLDEST),
  deterministic: rapierEngine(DETERMINISTIC),
};

/** What a test may need to know of the engine that it runs on. */
export interface Subject {
  engine: RigidbodyEngine | undefined;
  isPlanck: boolean;
  /** The rounding error to allow in a value of a few metres. Rapier has single precision. */
  rounding: number;
}

type Test = (subject: Subject) => void | Promise<void>;

function testOn(label: string, engine: RigidbodyEngine | undefined, name: string, test: Test) {
  Deno.test(`${name} (${label})`, async () => {
    const scenes: Scene[] = [];
    Object.assign(current, { engine, scenes });
    try {
      await test({ engine, isPlanck: !engine, rounding: engine ? 1e-4 : 1e-9 });
    } finally {
      current.engine = current.scenes = undefined;
    }
    for (const scene of scenes) scene.dispose();
  });
}

/** Registers a test for each build of Rapier. In it, `topDown` and `sideOn` use that build. */
export function testRapier(name: string, test: Test): void {
  for (const [build, engine] of Object.entries(RAPIERS)) {
    testOn(`${engine.name}, ${build}`, engine, name, test);
  }
}

/** The same, and for planck too. */
export function testEngines(name: string, test: Test): void {
  testOn("planck", undefined, name, test);
  testRapier(name, test);
}
