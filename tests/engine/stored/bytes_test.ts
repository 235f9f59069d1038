import { assert, assertEquals, assertGreater } from "@std/assert";
import { restoreEngine, snapshotEngine } from "../../../engine/mod.ts";
import { EngineGame } from "../../replay/engine_game.ts";
import { Random, soak } from "../../support/random.ts";
import { isRefused, spoilBytes, spoilTree } from "./damage.ts";

Deno.test("bad bytes give a clear error and leave the engine as it was", () => {
  const game = new EngineGame(3), random = new Random(1), { engine } = game;
  for (let frame = 0; frame < 80; frame++) game.play(frame);
  const bytes = snapshotEngine(engine).toBytes();
  for (let frame = 80; frame < 90; frame++) game.play(frame);
  const present = snapshotEngine(engine), hash = present.hash();
  let refusals = 0;
  for (let i = 0; i < 400 * soak(); i++) {
    assert(isRefused(() => restoreEngine(engine, spoilBytes(bytes, random))));
    const spoilt = spoilTree(bytes, { kind: "engine", version: 1 }, random);
    if (isRefused(() => restoreEngine(engine, spoilt))) refusals++;
    else restoreEngine(engine, present);
    assertEquals(snapshotEngine(engine).hash(), hash, `case ${i}`);
  }
  assertGreater(refusals, 200);
});
