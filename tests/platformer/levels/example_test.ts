// Plays the example's level from start to goal, without a page.

import { assert, assertEquals } from "@std/assert";
import { join } from "node:path";
import type { PlatformerInput, Point } from "@sidle/physics/platformer";
import { buildTileMap, loadTiledWorld } from "@sidle/physics/platformer/levels";
import { EVENING, FEEL, Game } from "../../../examples/platformer/game.ts";
import { Timeline } from "../../../examples/platformer/rewind.ts";
import { hasData, may, ROOT } from "../../support/data.ts";
import { loadReal } from "./support.ts";

const ignore = !may("read");

/** A new game, and moves to make in it. Places are columns of the level. */
async function begin(start?: Point) {
  const read = (path: string) => Deno.readFile(join(ROOT, "examples/platformer", path));
  const rooms = await loadTiledWorld(await read("evening.world"), { read });
  const { map, report } = buildTileMap(rooms, EVENING);
  assertEquals(report, []);
  const game = new Game(rooms, map, start), { hero } = game;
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
      () => game.progress.hasWon || hero.body.onGround && toward(goal) === 0,
      () => ({ x: toward(goal) }),
    );
  const leap = (goal: number): void =>
    until(() => hero.body.onGround, () => ({ x: toward(goal), jump: true }));
  return { game, column, until, walk, leap };
}

Deno.test(
  "The example's first room can be crossed with every coin and no death",
  { ignore },
  async () => {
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
    // The spring, the island, the hoist and the way out.
    until(() => hero.velocity.y < 0, () => ({ right: true }));
    until(() => hero.y < 9 * 16);
    walk(89.5);
    walk(95.8);
    leap(99);
    until(() => hoist.y > 286);
    walk(101.5);
    until(() => hoist.y < 130);
    walk(122);
    assertEquals([game.room.name, game.progress.coins, game.progress.deaths], [
      "quarry.tmx",
      30,
      0,
    ]);
  },
);

/** The entrance of the second room, and the bank above its enemy's lair. */
const QUARRY = { x: 121.5 * 16, y: 7 * 16 }, BANK = { x: 158.5 * 16, y: 9 * 16 };

Deno.test(
  "In the example, a crate leads over the wall and a dive under the rock",
  { ignore },
  async () => {
    const { game, column, until, walk, leap } = await begin(QUARRY), { hero } = game;
    walk(128.5);
    leap(132.5);
    until(
      () => hero.body.onWallRight && hero.velocity.x === 0 && column() > 138,
      () => ({ right: true }),
    );
    leap(139.5);
    assertEquals(hero.standingOn?.class, "crate");
    leap(141.5);
    until(() => column() > 153, () => ({ right: true, down: true }));
    assertEquals(game.controller.move, "swim");
    until(() => column() > 157.5, () => ({ right: true, jump: true }));
    walk(158.5);
    assertEquals([game.progress.home, game.progress.deaths], [BANK, 0]);
  },
);

Deno.test("In the example, the enemy chases up the planks, and the targets open the gate", {
  ignore,
}, async () => {
  const { game, until, walk } = await begin(BANK),
    { hero, world } = game,
    [{ actor }] = game.enemies;
  hero.teleport({ x: 165 * 16, y: 7 * 16 - 14 });
  until(() => game.isDead);
  assert(actor.y < 7 * 16, "it caught the hero on the highest plank");
  until(() => !game.isDead && actor.body.onGround && Math.abs(actor.x - 174 * 16) < 1e-6);

  // From the floor and from two of the planks, each target is straight ahead.
  for (const [column, row] of [[165, 15], [169, 10], [173, 7]]) {
    const left = world.actors.length - 1;
    hero.teleport({ x: column * 16, y: row * 16 - 14 });
    game.controller.facing = 1;
    until(() => (game.wantsShot = true) && world.actors.length === left);
  }
  hero.teleport({ x: 177 * 16, y: 15 * 16 - 14 });
  walk(181.5);
  assertEquals([game.progress.hasWon, game.progress.deaths], [true, 1]);
});

Deno.test("In the example, rewinding undoes a death, and the chase then goes the same way", {
  ignore,
}, async () => {
  const { game } = await begin(BANK), [{ actor }] = game.enemies;
  game.hero.teleport({ x: 165 * 16, y: 7 * 16 - 14 });
  const timeline = new Timeline(game);
  const playToDeath = (): number[] => {
    while (!game.isDead && game.world.ticks < 1000) timeline.advance(1 / 60);
    return [game.world.ticks, actor.x, actor.y, game.progress.deaths];
  };
  const first = playToDeath();
  for (let frame = 0; frame < 60; frame++) timeline.rewind(1 / 60);
  assertEquals([game.world.ticks, game.isDead, game.progress.deaths], [first[0] - 90, false, 0]);
  assertEquals(playToDeath(), first);
});

Deno.test("The example starts on a floor in levels that have no start", {
  ignore: !hasData("levels"),
}, async () => {
  for (
    const file of [
      "rs-groups/tiled_group_layers.tmx",
      "excalibur-collection/tileset-with-collection.tmj",
    ]
  ) {
    const rooms = await loadReal(file), layer = rooms[0].tileLayers[0].name;
    const game = new Game(rooms, buildTileMap(rooms, { solid: { layer } }).map, { x: -500, y: 0 });
    for (let tick = 0; tick < 200; tick++) game.world.step();
    assertEquals([game.progress.deaths, game.hero.body.onGround], [0, true], file);
  }
});

Deno.test("In the example, a death leads back to the last checkpoint", { ignore }, async () => {
  const { game, column, until } = await begin();
  const runToDeath = (): void => {
    until(() => game.isDead, () => ({ right: true }));
    until(() => !game.isDead);
  };
  runToDeath();
  assertEquals([game.progress.deaths, column()], [1, 4.5]);
  game.hero.teleport({ x: 73 * 16, y: 17 * 16 });
  runToDeath();
  assertEquals([game.progress.deaths, column()], [2, 74.5]);
});
