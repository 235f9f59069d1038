import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertFalse,
  assertLess,
  assertThrows,
} from "@std/assert";
import { PlatformerController, type PlatformerInput, TileMap } from "../../../platformer/mod.ts";
import { may } from "../../support/data.ts";
import { flags, FLOOR, game, rect } from "../support.ts";

const RIGHT = { right: true }, UP = { up: true }, DOWN = { down: true };
const TOWER = [".....", "##H##", "..H..", "..H..", "#####"];

Deno.test("a run gathers speed, turns and stops, and the state and facing follow", () => {
  const { hero, controller, hold, holdUntil } = game([FLOOR]), states: string[] = [];
  controller.on("state", ({ from, to }) => states.push(`${from}-${to}`));
  assertEquals(holdUntil(RIGHT, () => hero.velocity.x === 2), 7);
  holdUntil({ left: true }, () => hero.velocity.x === -2);
  assertLess(holdUntil({ left: true, right: true }, () => hero.velocity.x === 0), 7);
  assertEquals(controller.facing, -1);
  states.length = 0;
  hold({ jump: true }, 60);
  assertEquals(states, ["idle-jump", "jump-fall", "fall-idle"]);
});

Deno.test("a stick sets the speed beyond its dead zone, and a short tap of a button counts", () => {
  const { hero, controller, hold } = game([FLOOR]);
  for (const [x, speed] of [[0.15, 0], [0.6, 1], [-1, -2], [1.4, 2]]) {
    hold({ x }, 20);
    assertAlmostEquals(hero.velocity.x, speed, 1e-12);
  }
  controller.setInput({ left: true });
  hold({});
  assertEquals(controller.facing, -1);
});

Deno.test("a hero stays glued to a slope downhill, unless that is switched off", () => {
  for (const stickToSlopes of [true, false]) {
    const options = { stickToSlopes, runSpeed: 5 };
    const { hold, log } = game(["##\\......", "###\\.....", "#########"], 0, 0, options);
    hold(RIGHT, 30);
    assertEquals(log, stickToSlopes ? [] : ["land"]);
  }
});

Deno.test("a dash is off until asked for, goes eight ways without gravity, and is counted", () => {
  const { hero, controller, hold, log } = game([], 0, 14), dash = { dash: true };
  hold(dash, 10);
  assertEquals(log, []);
  controller.setOptions({ dashes: 1 });
  const diagonal = 54 * Math.SQRT1_2;
  const ways: [PlatformerInput, number, number][] = [
    [{}, 54, 0],
    [UP, 0, -54],
    [DOWN, 0, 54],
    [{ right: true, up: true }, diagonal, -diagonal],
    [{ right: true, down: true }, diagonal, diagonal],
    [{ left: true }, -54, 0],
    [{ left: true, up: true }, -diagonal, -diagonal],
    [{ left: true, down: true }, -diagonal, diagonal],
  ];
  for (const [aim, x, y] of ways) {
    hold({}, 20);
    hero.teleport({ x: 0, y: 0 });
    controller.refill();
    hold({ ...aim, ...dash });
    assertEquals([controller.state, controller.dashesLeft], ["dash", 0]);
    hold({}, 8);
    assertAlmostEquals(hero.x, x, 1e-9);
    assertAlmostEquals(hero.y, y, 1e-9);
  }
  hold({}, 20);
  hold(dash);
  assertEquals(log, Array(8).fill("dash"));
});

Deno.test("dashes on the ground wait for the cooldown", () => {
  const { hold, log } = game([FLOOR], 0, 0, { dashes: 1 });
  for (let tick = 0; tick < 63; tick++) hold({ dash: tick % 2 === 0 });
  assertEquals(log.length, 3);
});

Deno.test("a dash into a corner ends flush in it, at any speed", () => {
  const room = ["#####", "#...#", "#...#", "#####"];
  for (const dashSpeed of [6, 10_000]) {
    for (const [aim, y, flag] of [[UP, 16, "onCeiling"], [DOWN, 34, "onGround"]] as const) {
      const { hero, hold } = game(room, 30, 40, { dashes: 1, dashSpeed });
      hold({ ...aim, ...RIGHT, dash: true }, 8);
      assertEquals([hero.x, hero.y], [52, y]);
      assertEquals(flags(hero.body).sort(), [flag, "onWallRight"]);
    }
  }
});

Deno.test("a dash that clips the corner of a ledge is lifted over it", () => {
  for (const [feet, x] of [[3, 54], [5, 18]]) {
    const { hero, hold } = game([rect(30, 0, 99, 99)], 0, feet, { dashes: 1 });
    hold({ dash: true }, 9);
    assertEquals([hero.x, hero.body.onGround], [x, feet === 3]);
  }
});

Deno.test("a hero climbs to a ladder's top, stands on it, and climbs down again", () => {
  const { hero, controller, hold } = game(TOWER, 30, 64);
  const feet = hold(UP, 80);
  assertAlmostEquals(hero.x, 32, 1e-9, "lined up with the hole");
  assertEquals([Math.min(...feet), feet.at(-1), controller.state], [16, 16, "idle"]);
  assertEquals(hold({}, 10).at(-1), 16);
  hold(DOWN, 8);
  assertEquals([hold({}, 10).at(-1), controller.state], [26, "climb"]);
  assertEquals([hold(DOWN, 60).at(-1), controller.state], [64, "idle"]);
});

Deno.test("a hero runs over a ladder's top, jumps off a ladder, and falls off its side", () => {
  assertEquals(new Set(game(TOWER, 0, 16).hold(RIGHT, 35)), new Set([16]));
  const { controller, hold, log } = game(["H.", "H.", "H.", "H.", "H.", "H.", "##"], 2, 96);
  hold(UP, 10);
  hold({ ...UP, jump: true }, 5);
  assertEquals([log, controller.state], [["jump ladder"], "jump"]);
  hold(UP, 20);
  assertEquals(controller.state, "climb");
  hold(RIGHT, 10);
  assertEquals(controller.state, "fall");
  assertEquals(game(TOWER, 34, 64, { climbSpeed: 0 }).hold(UP, 9).at(-1), 64);
});

Deno.test("a ladder leads through a one-way floor that it crosses, and ends on one below it", () => {
  const map = TileMap.fromText(["H", "H", "H", "-", "."]);
  map.add(0, 1, "oneWay");
  assertEquals(game(map, 2, 0).hold(DOWN, 90).at(-1), 48);
});

Deno.test("down and jump drop through one one-way floor, and jump on anything solid", () => {
  const level = [".", "-", "-", "#"], drop = { down: true, jump: true };
  const { hold, log } = game(level, 2, 16);
  for (const feet of [32, 48, 16]) {
    hold({});
    assertEquals(hold(drop, 70).at(-1), feet);
  }
  assertEquals(log.slice(0, 5), ["drop", "land", "drop", "land", "jump ground"]);
  for (const other of [game(level, 2, 16, { dropThrough: false }), game(["-#"], 10, 0)]) {
    other.hold(drop);
    assertEquals(other.log, ["jump ground"]);
  }
});

Deno.test("a spring launches from a land listener, and letting go of jump does not cut it", () => {
  const map = TileMap.fromText(["#S"], { legend: { S: { class: "spring" } } });
  const peaks = [{}, { jump: true }].map((input) => {
    const { controller, hold } = game(map, 14, -20, { jumpBuffer: 0 }), speeds: number[] = [];
    controller.on("land", ({ tile, speed }) => {
      speeds.push(speed);
      if (tile.class === "spring") controller.launch({ x: 0, y: -8 });
    });
    const peak = Math.min(...hold(input, 60));
    assert(speeds.length === 1 && speeds[0] > 3);
    return peak;
  });
  assertLess(peaks[0], -100);
  assertEquals(peaks[0], peaks[1]);
});

Deno.test("a knockback cannot be steered for its lock time, and a launch may outrun any fall", () => {
  const { hero, controller, hold } = game([]);
  controller.launch({ x: -4, y: 20 }, 0.1);
  hold(RIGHT, 6);
  assertEquals(hero.velocity, { x: -4, y: 20 });
  hold(RIGHT);
  assertLess(-4, hero.velocity.x);
});

Deno.test("options change while playing, and the rest are kept", () => {
  const { hero, controller, hold } = game([FLOOR], 0, 0, { runSpeed: 3 });
  controller.setOptions({ jumpHeight: 80, runSpeed: undefined });
  assertAlmostEquals(Math.min(...hold({ jump: true }, 35)), -80, 1e-9);
  controller.setOptions({ maxFallSpeed: 0.5 });
  hold({});
  assertEquals([hero.velocity.y, controller.options.runSpeed], [0.5, 3]);
});

Deno.test("a disabled controller ignores input and keeps no press, while its actor still falls", () => {
  const { hero, controller, hold, log } = game([FLOOR], 0, -20);
  controller.enabled = false;
  hold(RIGHT, 30);
  controller.setInput({ jump: true });
  controller.enabled = true;
  hold({ jump: true }, 5);
  assertEquals([hero.x, hero.y, log], [0, -14, ["land"]]);
});

Deno.test("an actor has one controller, until that is disposed of", () => {
  const { hero, controller, hold } = game([]);
  assertThrows(() => new PlatformerController(hero), Error, "the actor has one");
  controller.dispose();
  hold(RIGHT);
  assertEquals(hero.velocity, { x: 0, y: 0.8 });
  assertFalse(new PlatformerController(hero).options.wallJump);
});

Deno.test("the controller refuses bad input by name, and nothing changes", () => {
  const { hero, controller } = game([FLOOR]), before = controller.options;
  const faults: [() => unknown, string][] = [
    [() => controller.setOptions({ runSpeed: 9, jumpHeight: NaN }), "jumpHeight must be a finite"],
    [() => controller.setOptions({ timeToApex: 350 }), "timeToApex must be from 0.01 to 10"],
    [() => controller.setOptions({ airJumps: 1.5 }), "airJumps must be a whole number"],
    [() => controller.setOptions({ coyoteTime: -1 }), "coyoteTime must be at least 0, received -1"],
    [() => controller.setOptions({ jumpHieght: 1 } as object), 'received "jumpHieght"'],
    [() => controller.setInput({ x: NaN }), "x must be a finite number"],
    [() => controller.launch({ x: 1, y: NaN }), "velocity.y"],
    [() => controller.launch({ x: 1, y: 1 }, -1), "lockTime"],
    [() => controller.facing = 0 as 1, "facing must be -1 or 1"],
    [() => new PlatformerController(rect(0, 0, 1, 1) as never), "the result of world.addActor"],
  ];
  for (const [fault, message] of faults) assertThrows(fault, RangeError, message);
  assertThrows(() => controller.setOptions({ wallJump: 1 as never }), TypeError, "a boolean");
  assertEquals([controller.options, hero.velocity], [before, { x: 0, y: 0 }]);
});

Deno.test(
  "the reference's table gives every option with its default",
  { ignore: !may("read") },
  () => {
    const page = Deno.readTextFileSync(
      new URL("../../../docs/platformer_reference.md", import.meta.url),
    );
    const table = page.slice(page.indexOf("### Feel"), page.indexOf("### Moves"));
    const rows = [...table.matchAll(/^\| `(\w+)` +\|[^|]+\| (\S+)/gm)];
    assertEquals(
      Object.fromEntries(rows.map(([, name, value]) => [name, JSON.parse(value)])),
      { ...game([]).controller.options },
    );
  },
);

Deno.test("landing on a spring gives back air jumps and dashes", () => {
  for (const input of [{ jump: true }, { dash: true, down: true }]) {
    const { controller, hold, holdUntil, log } = game([FLOOR], 0, -20, { airJumps: 1, dashes: 1 });
    controller.on("land", () => controller.launch({ x: 0, y: -6 }));
    hold(input);
    assertEquals(controller.airJumpsLeft + controller.dashesLeft, 1);
    holdUntil({}, () => log.includes("land"));
    hold({}, 2);
    assertEquals([controller.state, controller.airJumpsLeft, controller.dashesLeft], [
      "jump",
      1,
      1,
    ]);
  }
});
