// Each move that the graph knows, in a level that cannot be finished without it.

import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { type PlatformerControllerOptions, TileMap } from "../../../platformer/mod.ts";
import { JumpGraph } from "../../../platformer/paths/mod.ts";
import { course, feetOf, SIZE, stage } from "./support.ts";

/** Follows the path of a course to its end, and returns the kinds of its steps other than walks. */
function complete(
  rows: string[],
  options: PlatformerControllerOptions = {},
  size = SIZE,
): string[] {
  const { graph, from, to, hero, controller, counts, finish } = course(rows, options, size);
  const path = graph.findPath(from, to), trip = graph.follow(controller, to), ticks = finish(trip);
  assertEquals([path.status, trip.status, counts.hazards], ["found", "arrived", 0]);
  assertAlmostEquals(feetOf(hero).x, to.x, 1e-6);
  assertAlmostEquals(feetOf(hero).y, to.y, 1e-6);
  assertAlmostEquals(ticks, path.ticks, 10 + path.ticks / 4);
  assertEquals([path.steps[0].from, path.steps.at(-1)!.to], [from, to]);
  return path.steps.map(({ kind }) => kind).filter((kind) => kind !== "walk");
}

function statusOf(rows: string[], options: PlatformerControllerOptions = {}, size = SIZE): string {
  const { graph, from, to } = course(rows, options, size);
  return graph.findPath(from, to).status;
}

/** A wall of so many tiles, with the goal on top. */
function wall(tiles: number): string[] {
  return ["......G.", ...Array(tiles - 1).fill(".....###"), ".S...###", "########"];
}

Deno.test("JumpGraph takes one jump for a wall of 32 px, and none gets up 64 px", () => {
  assertEquals(complete(wall(2)), ["jump"]);
  assertEquals(complete(wall(3)), ["jump"]);
  assertEquals(statusOf(wall(3), { jumpHeight: 47.9 }), "unreachable");
  const { graph, from, to } = course(wall(4));
  assertEquals(graph.findPath(from, to), { status: "unreachable", steps: [], ticks: 0 });
  assertEquals(complete(["...##...", ".S.##.G.", "########"]).filter((k) => k === "jump"), [
    "jump",
  ]);
});

Deno.test("JumpGraph uses air jumps when the options allow them", () => {
  assertEquals(complete(wall(5), { airJumps: 1 }), ["jump"]);
  assertEquals(statusOf(wall(7), { airJumps: 1 }), "unreachable");
  assertEquals(complete(wall(12), { airJumps: Infinity }), ["jump"]);
  const gap = [".S............G.", "###..........###"];
  assertEquals(statusOf(gap), "unreachable");
  assertEquals(complete(gap, { airJumps: 1 }), ["jump"]);
});

Deno.test("JumpGraph walks over slopes, and drops where it need not jump", () => {
  assertEquals(complete(["..../#\\....", ".S./###\\.G.", "###########"]), []);
  assertEquals(complete([".S......", "###.....", "###...G.", "########"]), ["drop"]);
});

Deno.test("JumpGraph clears every gap that a player can, with and without a run-up", () => {
  for (const options of [{}, { coyoteTime: 0 }, { airControl: 0, acceleration: 0.05 }]) {
    const level = (gap: number): TileMap => {
      const map = new TileMap();
      map.addShape({ x: -200, y: 0, width: 200, height: 16 });
      map.addShape({ x: gap, y: 0, width: 200, height: 16 });
      return map;
    };
    // The player's best: run, jump on each tick in turn, and see how far the feet get at floor level.
    let best = 0;
    for (let takeOff = 60; takeOff < 140; takeOff++) {
      const { world, hero, controller } = stage(level(1000), { x: -180, y: 0 }, options);
      for (let tick = 0; tick < 250; tick++) {
        controller.setInput({ right: true, jump: tick >= takeOff });
        const wasAbove = hero.y <= -14;
        world.update(1 / 60);
        if (wasAbove) best = Math.max(best, hero.x + 12);
      }
    }
    const statusAt = (gap: number): string =>
      new JumpGraph(level(gap), SIZE, options).findPath({ x: -180, y: 0 }, { x: 280, y: 0 }).status;
    assertEquals([statusAt(best - 2.5), statusAt(best + 2.5)], ["found", "unreachable"]);
  }
});

Deno.test("JumpGraph steers in the air: round a ledge overhead, and in under its own floor", () => {
  assertEquals(complete(["..G..", ".###.", ".....", "..S..", ".###."]), ["jump"]);
  assertEquals(complete(["..S..", ".###.", ".....", ".....", "..G..", ".###."]), ["drop"]);
  const shaft = [".S......", "##......", ...Array(20).fill("........"), ".....G..", "^^^^^#^^"];
  assertEquals(complete(shaft).length, 1);
});

Deno.test("JumpGraph passes holes that are only as wide as the character", () => {
  const rows = ["#S....#", "###.###", "#.....#", "#....G#", "#######"];
  const back = rows.map((row) => row.replace(/[SG]/, (mark) => mark === "S" ? "G" : "S"));
  for (const size of [SIZE, { width: 16, height: 16 }]) {
    assertEquals(complete(rows, {}, size), ["drop"]);
    assertEquals(complete(back, { jumpHeight: 56, cornerCorrection: 0 }, size), ["jump"]);
  }
  assertEquals(statusOf(rows, {}, { width: 16.5, height: 14 }), "unreachable");
});

Deno.test("JumpGraph goes up and down through one-way floors", () => {
  assertEquals(complete(["#.G.#", "#---#", "#.S.#", "#####"]), ["jump"]);
  const down = ["#.S.#", "#---#", "#.G.#", "#####"];
  const walled = [...Array(4).fill("#...#"), ...down];
  assertEquals(complete(walled), ["drop"]);
  assertEquals(statusOf(walled, { dropThrough: false }), "unreachable");
});

Deno.test("JumpGraph climbs ladders, catches them in the air and leaves them midway", () => {
  const tower = (top: string, foot: string): string[] => [
    `.${top}...`,
    "###H#",
    ...Array(6).fill("###H#"),
    `#${foot}.H#`,
    "#####",
  ];
  assert(complete(tower("G", "S")).includes("climb"));
  assert(complete(tower("S", "G")).length > 0);
  assertEquals(statusOf(tower("G", "S"), { climbSpeed: 0 }), "unreachable");
  const hanging = [
    "########H###H######",
    "........H...H....G.",
    "........H...H..####",
    ...Array(4).fill("........H...H......"),
    ".S......H..........",
    "####^^^^^^^^^^^^^^^",
  ];
  assert(complete(hanging).includes("climb"));
});

Deno.test("JumpGraph keeps off hazards, also overhead", () => {
  assertEquals(complete([".S..^^..G.", "##########"]), ["jump"]);
  assertEquals(statusOf([".S.^^^^^^^^.G.", "##############"]), "unreachable");
  assertEquals(complete(["^^^^^^^^^", ".........", ".........", ".S..^..G.", "#########"]), [
    "jump",
  ]);
  assertEquals(statusOf(["^^^^^^^^^", ".S..^..G.", "#########"]), "unreachable");
});

Deno.test("JumpGraph hops from post to post on ice, and with no say in the air", () => {
  const posts = [".S............G.", "###..#..#..#..##"];
  assert(complete(posts, { acceleration: 0.1, deceleration: 0 }).length >= 2);
  assert(complete(posts, { airControl: 0 }).length >= 2);
});

Deno.test("JumpGraph works at other scales, and far from the origin", () => {
  for (const [tile, origin] of [[1, 0], [128, 0], [16, 1e7]]) {
    const k = tile / 16, size = { width: 12 * k, height: 14 * k };
    const map = TileMap.fromText(["......##", "../#..##", "####..##"], {
      tileWidth: tile,
      x: origin,
    });
    const feel = {
      runSpeed: 2 * k,
      acceleration: 0.3 * k,
      deceleration: 0.4 * k,
      jumpHeight: 48 * k,
    };
    const { controller, finish } = stage(map, { x: origin + 8 * k, y: 32 * k }, feel, size);
    const trip = new JumpGraph(map, size, feel).follow(controller, { x: origin + 120 * k, y: 0 });
    finish(trip);
    assertEquals(trip.status, "arrived");
  }
});

Deno.test("JumpGraph uses steps and ledge grabs when the options have them", () => {
  assertEquals(complete([".....G.", ".S..###", "#######"], { stepHeight: 16, jumpHeight: 1 }), []);
  assertEquals(statusOf(wall(3), { jumpHeight: 40 }), "unreachable");
  assertEquals(complete(wall(3), { jumpHeight: 40, ledgeGrab: true }), ["jump"]);
});

Deno.test("JumpGraph goes down ladders and through floors with a controller that crouches", () => {
  const walls = Array(4).fill("#...#"), options = { crouchHeight: 6 };
  assertEquals(complete([...walls, "#.S.#", "#---#", "#.G.#", "#####"], options), ["drop"]);
  complete([...walls, "#S..#", "##H##", "##H##", "#.HG#", "#####"], {
    ...options,
    dropThrough: false,
  });
});
