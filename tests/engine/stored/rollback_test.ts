// After a restore, a game goes on exactly as the run that was never interrupted.

import { assert, assertEquals } from "@std/assert";
import { type EngineSnapshot, snapshotEngine } from "../../../engine/mod.ts";
import { EngineGame } from "../../replay/engine_game.ts";
import { Random, soak } from "../../support/random.ts";

const FRAMES = 300;
const SEEDS = Array.from({ length: 4 * soak() }, (_, i) => i + 1);

const gameOf = (seed: number) => new EngineGame(seed, seed % 4 > 1);

/** The log of each frame. No snapshot is taken, so taking one is under test too. */
function uninterrupted(seed: number): EngineGame["log"][] {
  const game = gameOf(seed);
  return Array.from({ length: FRAMES }, (_, frame) => (game.play(frame), game.log));
}

const runs = new Map<number, EngineGame["log"][]>();

function assertPlays(game: EngineGame, seed: number, frame: number): void {
  if (!runs.has(seed)) runs.set(seed, uninterrupted(seed));
  game.play(frame);
  assertEquals(game.log, runs.get(seed)![frame], `seed ${seed}, frame ${frame}`);
}

Deno.test("a game that is rolled back at random matches the one that never was", () => {
  for (const seed of SEEDS) {
    const game = gameOf(seed), random = new Random(seed), { engine } = game;
    const snapshots: EngineSnapshot[] = [], hashes: string[] = [];
    for (let frame = 0, rollbacks = 0; frame < FRAMES; frame++) {
      if (frame < snapshots.length || !random.chance(0.1) || rollbacks++ > 30) {
        const snapshot = snapshotEngine(engine);
        if (frame % 10 === 0) assertEquals(snapshot.hash(), hashes[frame] ??= snapshot.hash());
        snapshots[frame] = snapshot;
      } else {
        snapshots[frame] = snapshotEngine(engine);
        // It guesses wrongly for a while first, and may go back a long way or not at all.
        for (let i = random.int(0, 6); i > 0; i--) game.play(frame + 1000 + i);
        frame = Math.max(0, frame - random.pick([0, 1, 3, 8, 25]));
        game.log = [];
        game.restore(random.chance(0.25) ? snapshots[frame].toBytes() : snapshots[frame]);
        assertEquals(game.log, [], "a restore fires nothing");
        assertEquals(snapshotEngine(engine).hash(), snapshots[frame].hash(), `seed ${seed}`);
      }
      assertPlays(game, seed, frame);
    }
  }
});

Deno.test("a game that moves through bytes into fresh engines matches the one that never did", () => {
  for (const seed of SEEDS) {
    const random = new Random(seed);
    let game = gameOf(seed);
    for (let frame = 0; frame < FRAMES; frame++) {
      if (random.chance(0.06)) {
        const snapshot = snapshotEngine(game.engine);
        game = gameOf(seed);
        if (random.chance(0.3)) { for (let i = 0; i < 10; i++) game.play(2000 * i); }
        game.restore(snapshot.toBytes());
        assertEquals(snapshotEngine(game.engine).hash(), snapshot.hash(), `seed ${seed}`);
      }
      assertPlays(game, seed, frame);
    }
  }
});

Deno.test("those games meet every event", () => {
  const seen = new Set(SEEDS.flatMap((seed) => (runs.get(seed) ?? uninterrupted(seed)).flat()));
  for (
    const name of [
      "triggerEnter",
      "triggerExit",
      "jump",
      "land",
      "crush",
      "fall",
      "arrived",
      "door",
      "link",
    ]
  ) {
    assert(seen.has(name), name);
  }
});
