// Plays the example's level from start to goal, without a page.

import { assert, assertEquals } from "@std/assert";
import { join } from "node:path";
import type { PlatformerInput } from "@sidle/physics/platformer";
import { buildTileMap, loadTiled } from "@sidle/physics/platformer/levels";
import { FEEL, Game, HILLS } from "../../../examples/platformer/game.ts";
import { may, ROOT } from "../../support/data.ts";

const ignore = !may("read");

/** A new game, and moves to make in it. Places are columns of the level. */
async function begin() {
  const read = (path: string) => Deno.readFile(join(ROOT, "examples/platformer", path));
  const level = await loadTiled(await read("hills.tmx"), { read });
  const { map, report } = buildTileMap(level, HILLS);
  assertEquals(report, []);
  const game = new Game(level, map), { hero } = game;
  game.setFeel(FEEL);
  const column = (): number => (hero.x + hero.width / 2) / 16;
  const toward = (goal: number): number =>
    Math.abs(goal - column()) < 0.3 ? 0 : Math.sign(goal - column());
  const until = (isDone: () => boolean, input: () => PlatformerInput = () => ({})): void => {
    for (let ticks = 0; ticks === 0 || !isDone(); ticks++) {
      assert(ticks < 900, `stuck at column ${column()}, row ${hero.y / 16}`);
      game.controller.setInput(input());
      game.world.update(1 / 60);
    }
    game.controller.setInput({});
  };
  const walk = (goal: number): void =>
    until(
      () => game.hasWon || hero.body.onGround && toward(goal) === 0,
      () => ({ x: toward(goal) }),
    );
  const leap = (goal: number): void =>
    until(() => hero.body.onGround, () => ({ x: toward(goal), jump: true }));
  return { game, column, until, walk, leap };
}

Deno.test("The example's level can be won with every coin and no death", { ignore }, async () => {
  const { game, column, until, walk, leap } = await begin();
  const { hero } = game, [ferry, hoist] = game.world.solids;
  // The hill, its plank, the spikes, the planks above them, the cave and the ladder.
  walk(14.5);
  leap(15.5);
  walk(23.3);
  leap(28);
  leap(29.5);
  leap(27.2);
  walk(25.5);
  walk(41.5);
  walk(35.5);
  until(() => hero.y + hero.height <= 11 * 16, () => ({ up: true }));
  // The ferry, with a jump for the coin above it.
  walk(44.5);
  until(() => ferry.x < 728);
  walk(46.5);
  until(() => column() > 50);
  leap(53.5);
  until(() => ferry.x > 872);
  walk(62.5);
  // The planks over the long slope, the slope itself and the pillars.
  leap(67.5);
  walk(68.7);
  leap(72.5);
  walk(75);
  walk(63);
  walk(77.5);
  leap(82);
  walk(82.6);
  leap(87);
  walk(87.6);
  leap(92);
  // The spring, the island, the hoist and the goal.
  until(() => hero.velocity.y < 0, () => ({ right: true }));
  until(() => hero.y < 9 * 16);
  walk(89.5);
  walk(95.8);
  leap(99);
  until(() => hoist.y > 286);
  walk(101.5);
  until(() => hoist.y < 130);
  walk(115);
  assertEquals([game.hasWon, game.coins, game.deaths], [true, game.allCoins, 0]);
  assertEquals(game.allCoins, 30);
});

Deno.test("In the example, a death leads back to the last checkpoint", { ignore }, async () => {
  const { game, column, until } = await begin();
  const runToDeath = (): void => {
    until(() => game.isDead, () => ({ right: true }));
    until(() => !game.isDead);
  };
  runToDeath();
  assertEquals([game.deaths, column()], [1, 4.5]);
  game.hero.teleport({ x: 73 * 16, y: 17 * 16 });
  runToDeath();
  assertEquals([game.deaths, column()], [2, 74.5]);
});
