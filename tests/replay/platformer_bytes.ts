// A platformer game that goes on from bytes that Deno wrote. It runs on any JavaScript engine.

import { hashTree } from "../../core/stored/mod.ts";
import { restorePlatformer, snapshotPlatformer } from "../../platformer/mod.ts";
import { RandomGame } from "../platformer/snapshots/game.ts";
import saved from "./platformer_bytes.json" with { type: "json" };

const SEED = 4, SAVED_FRAME = 100, LAST_FRAME = 400;

function playToSave(): RandomGame {
  const game = new RandomGame(SEED);
  for (let frame = 0; frame < SAVED_FRAME; frame++) game.play(frame);
  return game;
}

/** A hash of all that the rest of the game shows, and the hash of its end. */
function finish(game: RandomGame): string {
  const frames = [];
  for (let frame = SAVED_FRAME; frame < LAST_FRAME; frame++) frames.push(game.play(frame));
  return `${hashTree(frames)}:${snapshotPlatformer(game.world).hash()}`;
}

/** The bytes for platformer_bytes.json, as base64. Write them anew when a result is corrected. */
export function writePlatformerBytes(): string {
  return btoa(String.fromCharCode(...snapshotPlatformer(playToSave().world).toBytes()));
}

/** Restores the committed bytes into a fresh game, and plays it to the end. */
export function continuePlatformerBytes(): string {
  const game = new RandomGame(SEED);
  restorePlatformer(game.world, Uint8Array.from(atob(saved), (byte) => byte.charCodeAt(0)));
  game.attach();
  return finish(game);
}

/** The same for the game that was never saved. */
export function playUninterrupted(): string {
  return finish(playToSave());
}
