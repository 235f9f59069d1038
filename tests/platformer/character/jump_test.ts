import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import type { PlatformerControllerOptions, PlatformerInput } from "../../../platformer/mod.ts";
import { FLOOR, game, rect, TICK } from "../support.ts";

const JUMP = { jump: true };

Deno.test("a jump reaches its set height within half a pixel, at its set time within a tick", () => {
  for (const jumpHeight of [5, 48, 77.7, 400]) {
    for (const timeToApex of [0.02, 0.1, 0.27, 0.35, 1.11]) {
      for (const apexGravity of [0.1, 0.5, 1]) {
        const options = { jumpHeight, timeToApex, apexGravity };
        const feet = game([FLOOR], 0, 0, options).hold(JUMP, 80), peak = Math.min(...feet);
        assertAlmostEquals(-peak, jumpHeight, 1e-9, JSON.stringify(options));
        assertAlmostEquals((feet.indexOf(peak) + 1) * TICK, timeToApex, TICK / 2 + 1e-9);
      }
    }
  }
});

Deno.test("one script of input gives the same track at 30, 60, 144 and 240 frames a second", () => {
  const level = [
    "#...........#",
    "#....--..H..#",
    "#........H..#",
    "#../#\\...H..#",
    "#############",
  ];
  const script = "r r rj r rd r j - lj l ld u u uj - rj rj r j lj l l dj -".split(" ");
  const [first, ...rest] = [30, 60, 144, 240].map((rate) => {
    const options = { dashes: 1, airJumps: 1, wallJump: true };
    const { world, hero, controller, log } = game(level, 20, 64, options), track: number[] = [];
    world.on("tick", () => track.push(hero.x, hero.y));
    for (const keys of script) {
      const [left, right, up, jump, dash] = [..."lrujd"].map((key) => keys.includes(key));
      for (let frame = 0; frame < rate / 6; frame++) {
        controller.setInput({ left, right, up, jump, dash });
        world.update(1 / rate);
      }
    }
    return { track, log };
  });
  assertEquals(first.track.length, 2 * 10 * script.length);
  assert(["jump ground", "jump air", "dash", "land"].every((event) => first.log.includes(event)));
  for (const other of rest) assertEquals(other, first);
});

Deno.test("a press of one 240 Hz frame makes one jump, in each of the four phases", () => {
  for (let phase = 0; phase < 4; phase++) {
    const { world, controller, log } = game([FLOOR], 0, 0, { airJumps: 3, jumpBuffer: 0 });
    for (let frame = 0; frame < 240; frame++) {
      controller.setInput({ jump: frame === 8 + phase });
      world.update(1 / 240);
    }
    assertEquals(log, ["jump ground", "land"]);
  }
});

Deno.test("a press in a frame of four ticks makes one jump, and so does holding the button", () => {
  const { world, controller, log, hold } = game([FLOOR], 0, 0, { airJumps: 3 });
  controller.setInput(JUMP);
  assertEquals(world.update(4 * TICK), 4);
  hold(JUMP, 120);
  assertEquals(log, ["jump ground", "land"]);
});

Deno.test("the sooner the button is let go, the lower the jump, unless jumpCut is 1", () => {
  const heights = (options: PlatformerControllerOptions) =>
    [1, 6, 12, 30].map((ticks) => {
      const { hold } = game([FLOOR], 0, 0, options);
      return -Math.min(...hold(JUMP, ticks), ...hold({}, 40));
    });
  heights({}).reduce((lower, higher) => (assertLess(lower + 2, higher), higher));
  for (const height of heights({ jumpCut: 1 })) assertAlmostEquals(height, 48, 1e-9);
});

Deno.test("apexGravity lengthens the top of a jump, and fallGravity shortens the way down", () => {
  const ticksAbove = (height: number, options: PlatformerControllerOptions) =>
    game([FLOOR], 0, 0, options).hold(JUMP, 80).filter((feet) => -feet > height).length;
  assertGreater(ticksAbove(46, {}), ticksAbove(46, { apexGravity: 1 }) + 1);
  assertLess(ticksAbove(0, { fallGravity: 2 }), ticksAbove(0, { fallGravity: 1 }) - 2);
});

Deno.test("coyote time allows a jump for 0.1 s after a ledge, and no second one", () => {
  for (const [ticks, expected] of [[1, ["jump ground"]], [6, ["jump ground"]], [7, []]] as const) {
    const { hero, hold, holdUntil, log } = game([rect(0, 0, 32, 16)]);
    holdUntil({ right: true }, () => !hero.body.onGround);
    hold({}, ticks - 1);
    for (const input of [JUMP, {}, JUMP]) hold(input);
    assertEquals(log, [...expected]);
  }
});

Deno.test("a press up to 0.1 s before it can be answered is kept", () => {
  const faller = game([FLOOR], 0, -60),
    fall = faller.holdUntil({}, () => faller.hero.body.onGround);
  for (const [early, expected] of [[6, ["land", "jump ground"]], [7, ["land"]]] as const) {
    const { hold, log } = game([FLOOR], 0, -60);
    hold({}, fall - early);
    hold(JUMP, 12);
    assertEquals(log, [...expected]);
  }
});

Deno.test("corner correction slips a jump past a corner of up to 4 px, at no cost in height", () => {
  const jumpFrom = (x: number, input: PlatformerInput = JUMP, cornerCorrection = 4) => {
    const tiles = [FLOOR, rect(0, -50, 16, 16), rect(16, -50, 16, 16)];
    const { hero, hold, log } = game(tiles, x, 0, { cornerCorrection, runSpeed: 0.01 });
    const height = -Math.min(...hold(input, 25));
    return [Math.round(hero.x), Math.round(height * 1e6) / 1e6, log.includes("bump")];
  };
  assertEquals([jumpFrom(-8), jumpFrom(29)], [[-12, 48, false], [32, 48, false]]);
  assertEquals([jumpFrom(-7), jumpFrom(14)], [[-7, 20, true], [14, 20, true]]);
  assertEquals(jumpFrom(-10, { jump: true, right: true }), [-10, 20, true], "against the run");
  assertEquals(jumpFrom(-10, JUMP, 0), [-10, 20, true]);
});

Deno.test("corner correction does not shift a hero into a gap that is too narrow", () => {
  const { hero, hold, log } = game([FLOOR, rect(0, -50, 16, 16), rect(-27, -50, 16, 16)], -10);
  hold(JUMP, 10);
  assertEquals([hero.x, log], [-10, ["jump ground", "bump"]]);
});

Deno.test("air jumps are off until asked for, are counted, and come back by landing or refill", () => {
  const { hero, controller, hold, holdUntil, log } = game([FLOOR]);
  const tap = () => [hold(JUMP, 5), hold({}, 3)];
  tap();
  tap();
  assertEquals(log.splice(0), ["jump ground"]);
  hero.teleport({ x: 0, y: -300 });
  controller.setOptions({ airJumps: 1 });
  tap();
  tap();
  assertEquals([log.splice(0), controller.airJumpsLeft], [["jump air"], 0]);
  controller.refill();
  tap();
  holdUntil({}, () => hero.body.onGround);
  hold({});
  assertEquals([log, controller.airJumpsLeft], [["jump air", "land"], 1]);
});

Deno.test("pushing on a wall slows the fall, and wall jumps are off until asked for", () => {
  const { hero, controller, hold, log } = game([rect(12, -999, 16, 9999)]), push = { right: true };
  hold(push, 30);
  assertEquals([controller.state, hero.velocity.y], ["wallSlide", 2]);
  hold({ ...push, ...JUMP }, 10);
  hold({}, 30);
  assertEquals([log, controller.state, hero.velocity.y], [[], "fall", 8]);

  controller.setOptions({ wallJump: true, wallSlideSpeed: Infinity });
  hold(push);
  assertEquals(controller.state, "fall");
  hold({ ...push, ...JUMP }, 10);
  assertEquals([log, hero.x, controller.facing], [["jump wall"], -25, -1]);
  hold({ ...push, ...JUMP });
  assertEquals(controller.facing, 1);
});

Deno.test("a wall jump has coyote time too", () => {
  const { hold, log } = game([rect(12, -999, 16, 9999)], 0, 0, { wallJump: true });
  hold({ right: true }, 9);
  hold({ left: true }, 4);
  hold({ left: true, jump: true });
  assertEquals(log, ["jump wall"]);
});
