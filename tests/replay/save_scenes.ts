// Writes saved_scenes.json: a game's bytes part of the way through, and the hash at its end.

import RAPIER from "@dimforge/rapier2d-deterministic-compat";
import { type RigidbodyEngine, snapshotScene } from "../../ecs/mod.ts";
import { rapierEngine } from "../../ecs/physics/rapier/mod.ts";
import { LAST_FRAME, SAVED_AT, SEED } from "./saved_scenes.ts";
import { SceneGame } from "./scene_game.ts";

function record(engine: RigidbodyEngine | null): { hash: string; bytes: string } {
  const game = new SceneGame(SEED, engine);
  let bytes = "";
  for (let frame = 0; frame < LAST_FRAME; frame++) {
    if (frame === SAVED_AT) bytes = snapshotScene(game.scene).toBytes(game.options).toBase64();
    game.play(frame);
  }
  return { hash: snapshotScene(game.scene).hash(), bytes };
}

await RAPIER.init();
const saves = { withoutBodies: record(null), onRapier: record(rapierEngine(RAPIER)) };
Deno.writeTextFileSync(
  new URL("saved_scenes.json", import.meta.url),
  `${JSON.stringify(saves, null, 2)}\n`,
);
