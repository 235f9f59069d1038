import { assert, assertEquals, assertGreater } from "@std/assert";
import { restorePlatformer, type Snapshot, snapshotPlatformer } from "../../../platformer/mod.ts";
import { Random, soak } from "../../support/random.ts";
import { RandomGame } from "./game.ts";

const FRAMES = 240;

/** What each frame shows in a run that takes no snapshot, and its last hash. */
function uninterrupted(seed: number): { frames: string[]; hash: string } {
  const game = new RandomGame(seed);
  const frames = Array.from({ length: FRAMES }, (_, frame) => game.play(frame));
  return { frames, hash: snapshotPlatformer(game.world).hash() };
}

/** Plays a game, and now and then has `jump` take it to the snapshot after some other frame. */
function playWithRollbacks(
  seed: number,
  jump: (game: RandomGame, snapshot: Snapshot) => RandomGame,
): string[] {
  const { frames, hash } = uninterrupted(seed), random = new Random(seed);
  const saved: { snapshot: Snapshot; hash?: string; look: string }[] = [];
  let game = new RandomGame(seed);
  for (let frame = 0, jumps = 0; frame < FRAMES; frame++) {
    const where = `seed ${seed}, frame ${frame}`;
    assertEquals(game.play(frame), frames[frame], where);
    if (saved[frame]?.hash) {
      assertEquals(snapshotPlatformer(game.world).hash(), saved[frame].hash, where);
    }
    const snapshot = snapshotPlatformer(game.world);
    saved[frame] ??= {
      snapshot,
      hash: frame % 10 === 0 ? snapshot.hash() : undefined,
      look: game.look(),
    };
    if (jumps === 25 || !random.chance(0.07)) continue;
    jumps++;
    // Mostly a few frames back, as netcode goes; sometimes far back, or forward again.
    frame = random.chance(0.8)
      ? Math.max(0, frame - random.int(0, 8))
      : random.int(Math.max(0, frame - 40), saved.length - 1);
    // A future that never happened must leave no trace.
    for (let i = random.int(0, 3); i > 0; i--) game.play(random.int(1e3, 1e4));
    game = jump(game, saved[frame].snapshot);
    assertEquals([game.log, game.look()], [[], saved[frame].look], `${where}, to ${frame}`);
  }
  assertEquals(snapshotPlatformer(game.world).hash(), hash);
  return frames;
}

Deno.test("a game that is rolled back in memory matches the one that never was", () => {
  const seen = new Set<string>();
  for (let seed = 0; seed < 4 * soak(); seed++) {
    const frames = playWithRollbacks(seed, (game, snapshot) => {
      restorePlatformer(game.world, snapshot);
      return game;
    });
    for (const line of frames.join("\n").split("\n")) {
      for (const word of line.match(line.startsWith("move") ? /\w+/g : /^\w+/) ?? []) {
        seen.add(word);
      }
    }
  }
  const wanted = "hazard pickup crush overlap separate enter leave hit jump land bump dash state " +
    "swim ledgeGrab crouch glide";
  assertEquals(wanted.split(" ").filter((name) => !seen.has(name)), []);
});

Deno.test("so does one that goes through bytes into a freshly set-up world", () => {
  for (let seed = 100; seed < 100 + 2 * soak(); seed++) {
    playWithRollbacks(seed, (_, snapshot) => {
      const game = new RandomGame(seed);
      restorePlatformer(game.world, snapshot.toBytes());
      assertEquals(snapshotPlatformer(game.world).hash(), snapshot.hash());
      game.attach();
      return game;
    });
  }
});

Deno.test("so does one that mixes bytes, its own snapshots and those of other worlds", () => {
  for (let seed = 200; seed < 200 + 2 * soak(); seed++) {
    const random = new Random(seed);
    playWithRollbacks(seed, (old, snapshot) => {
      const game = random.chance(0.2) ? new RandomGame(seed) : old;
      restorePlatformer(game.world, random.chance(0.5) ? snapshot : snapshot.toBytes());
      game.attach();
      return game;
    });
  }
});

Deno.test("a snapshot never changes, and its hash tells states apart", () => {
  const game = new RandomGame(7), hashes = new Set<string>();
  for (let frame = 0; frame < 60; frame++) game.play(frame);
  const snapshot = snapshotPlatformer(game.world), bytes = snapshot.toBytes();
  for (let frame = 60; frame < 160; frame++) {
    game.play(frame);
    game.world.step();
    hashes.add(snapshotPlatformer(game.world).hash());
  }
  assertEquals([snapshot.toBytes(), hashes.size], [bytes, 100]);
  assert(!hashes.has(snapshot.hash()));
  assertGreater(bytes.length, 1000);
});
