// Games of the ECS that were saved on one runtime, to be continued on any. To save them anew:
//   deno run -A tests/replay/save_scenes.ts

import { restoreScene, type RigidbodyEngine, snapshotScene } from "../../ecs/mod.ts";
import { rapierEngine } from "../../ecs/physics/rapier/mod.ts";
import saves from "./saved_scenes.json" with { type: "json" };
import { SceneGame } from "./scene_game.ts";

export const SEED = 7, SAVED_AT = 90, LAST_FRAME = 240;

function resume(base64: string, engine: RigidbodyEngine | null): string {
  const game = new SceneGame(SEED, engine),
    bytes = Uint8Array.from(atob(base64), (c) => c.charCodeAt(0));
  restoreScene(game.scene, bytes, game.options);
  for (let frame = SAVED_AT; frame < LAST_FRAME; frame++) game.play(frame);
  const hash = snapshotScene(game.scene).hash();
  game.scene.dispose();
  return hash;
}

/** The hash that a saved game without rigid bodies comes to. */
export function resumeSceneWithoutBodies(): string {
  return resume(saves.withoutBodies.bytes, null);
}

/** The same with bodies. `rapier` is Rapier's deterministic build, initialised. */
export function resumeSceneOnRapier(rapier: Parameters<typeof rapierEngine>[0]): string {
  return resume(saves.onRapier.bytes, rapierEngine(rapier));
}

/** The hashes of the runs that were never interrupted. */
export const HASH_WITHOUT_BODIES: string = saves.withoutBodies.hash;
export const HASH_ON_RAPIER: string = saves.onRapier.hash;
