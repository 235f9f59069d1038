// A snapshot and a restore of 100 characters in 3D, beside one tick of theirs.

import { PhysicsEngine, restoreEngine, snapshotEngine } from "../../engine/mod.ts";
import { obstaclesOf } from "../../tests/grid/support.ts";
import { Random } from "../../tests/support/random.ts";
import type { Gate } from "../support/gates.ts";
import { orbits, scatter, scatterPoint } from "../support/scatter.ts";
import { FRAME, median } from "../support/walkers.ts";

const FRAMES = 1500;

/**
 * Each frame takes a snapshot, runs a tick, restores and runs the tick again. The level has 300
 * obstacles round the characters, of which one moves, and `more` further off, so that a larger level
 * does not make the tick dearer.
 */
function timeRatio(more: number): number {
  const engine = new PhysicsEngine(), random = new Random(1), near = scatter(300);
  const far = scatter(more).map((solid, i) => {
    return { ...solid, center: { ...solid.center, x: solid.center.x + 1000 + 100 * (i % 100) } };
  });
  for (const obstacle of obstaclesOf([...near, ...far])) engine.addObstacle(obstacle);
  engine.updateObstacle("0", { type: "dynamic" });
  const orbit = orbits(near.slice(0, 1), (_, center) => engine.moveObstacle("0", center));
  const characters = Array.from({ length: 100 }, () => {
    return engine.createCharacterController(scatterPoint(random, 0.5));
  });
  const input = { forward: true, yaw: 0 }, ticks: number[] = [], saves: number[] = [];
  const tick = (frame: number): void => {
    orbit();
    for (let i = 0; i < characters.length; i++) {
      input.yaw = i + (frame >> 5);
      characters[i].update(input, FRAME);
    }
  };
  for (let frame = 0; frame < FRAMES; frame++) {
    const start = performance.now(), snapshot = snapshotEngine(engine), taken = performance.now();
    tick(frame);
    const ticked = performance.now();
    restoreEngine(engine, snapshot);
    saves.push(taken - start + performance.now() - ticked);
    ticks.push(ticked - taken);
    if (frame === 0 && snapshotEngine(engine).hash() !== snapshot.hash()) {
      throw new Error("The restore gave another state");
    }
    tick(frame);
  }
  return median(saves) / median(ticks);
}

export const GATES: Gate[] = [0, 100_000].map((more) => ({
  name: `Snapshot and restore of 100 characters among ${300 + more} obstacles, one tick`,
  unit: "× its time",
  limit: 3,
  measure: () => timeRatio(more),
}));
