import { assert, assertAlmostEquals, assertEquals, assertFalse, assertThrows } from "@std/assert";
import { type PlatformerController, TileMap } from "../../../platformer/mod.ts";
import { FLOOR, game, rect } from "../support.ts";

const RIGHT = { right: true };

function movesOf(controller: PlatformerController): string[] {
  const log: string[] = [];
  controller.on("move", ({ from, to }) => log.push(`${from} ${to}`));
  return log;
}

Deno.test("stairs are walked up and down at full speed, and a taller step is a wall", () => {
  for (const runSpeed of [2, 25]) {
    const steps = [0, 1, 2, 3].map((i) => rect(200 + 6 * i, -4 * (i + 1), 80 - 12 * i, 4));
    const options = { runSpeed, acceleration: 99 }, tiles = [FLOOR, ...steps, rect(1012, -5, 9, 5)];
    const { hero, hold, log } = game(tiles, 0, 0, { ...options, stepHeight: 4 });
    const feet = hold(RIGHT, 350 / runSpeed);
    assertAlmostEquals(hero.x, 350, 0.05);
    assertEquals([Math.min(...feet), runSpeed === 2 ? log : []], [-16, []]);
    hold(RIGHT, 400);
    assertEquals([hero.x, hero.y], [1000, -14]);
    const plain = game(tiles, 0, 0, options);
    plain.hold(RIGHT, 150);
    assertEquals(plain.hero.x, 188);
  }
});

Deno.test("a step is not taken under a low ceiling, nor in the air, nor up a steep slope", () => {
  const low = game([FLOOR, rect(30, -4, 30, 4), rect(30, -30, 30, 14)], 0, 0, { stepHeight: 6 });
  assertEquals([new Set(low.hold(RIGHT, 40)), low.hero.x], [new Set([0]), 18]);
  const air = game([rect(12, -3, 30, 99)], 0, 0, { stepHeight: 6 });
  assert(Math.min(...air.hold(RIGHT, 20)) > 0);
  const map = new TileMap();
  map.addShape(FLOOR);
  map.addShape({ polygon: [{ x: 30, y: 0 }, { x: 40, y: -60 }, { x: 40, y: 0 }] });
  assertEquals(new Set(game(map, 0, 0, { stepHeight: 6 }).hold(RIGHT, 40)), new Set([0]));
});

Deno.test("a crouch passes under a beam, and ends only where the hero fits", () => {
  const { hero, hold, controller } = game([FLOOR, rect(20, -30, 30, 20)], 0, 0, {
    crouchHeight: 8,
  });
  const log = movesOf(controller);
  assertEquals(new Set(hold({ ...RIGHT, down: true }, 30)), new Set([0]));
  assertEquals([hero.height, hero.velocity.x, controller.move], [8, 1, "crouch"]);
  hold({}, 10);
  assertEquals(hero.height, 8);
  hold(RIGHT, 30);
  assertEquals([hero.y, hero.height, log], [-14, 14, ["null crouch", "crouch null"]]);
  hold({ down: true });
  hero.teleport({ x: 99, y: -14 });
  assertEquals([hero.height, controller.move], [14, null]);
  hold({ down: true });
  controller.dispose();
  assertEquals([hero.height, hero.controller], [14, null]);
});

const CLIFF = ["....", "....", "..##", "..##", "..##", "..##", "..##", "..##", "####"];

Deno.test("a ledge is grabbed at any speed of fall, and then climbed", () => {
  for (const [feet, maxFallSpeed] of [[40, 8], [-300, 8], [-3000, 60]]) {
    for (const climb of [{ up: true }, { jump: true }]) {
      const { hero, hold, holdUntil, controller } = game(CLIFF, 20, feet, { ledgeGrab: true });
      const log = movesOf(controller);
      controller.setOptions({ maxFallSpeed, wallSlideSpeed: Infinity });
      holdUntil({}, () => hero.y > 18);
      holdUntil(RIGHT, () => controller.move === "ledgeGrab" || hero.body.onGround);
      assertEquals([new Set(hold({}, 30)), hero.x], [new Set([46]), 20], `from ${feet}`);
      hold(climb);
      hold({}, 40);
      assertEquals([hero.x, hero.y, hero.body.onGround], [32, 18, true]);
      assertEquals(log, ["null ledgeGrab", "ledgeGrab null"]);
    }
  }
});

Deno.test("down or away lets go of a ledge, and so does its crumbling", () => {
  for (const input of [{ down: true, right: true }, { left: true }, undefined]) {
    const map = TileMap.fromText(CLIFF);
    const { hero, hold, controller } = game(map, 20, 40, { ledgeGrab: true });
    hold(RIGHT, 20);
    assertEquals(controller.move, "ledgeGrab");
    if (input) hold(input);
    else for (let row = 2; row < 8; row++) map.set(2, row, null);
    hold(input ? RIGHT : {}, 90);
    assertEquals([hero.y, controller.move], [114, null]);
  }
});

Deno.test("no ledge is found in a flat wall, and none is climbed where the hero does not fit", () => {
  const wall = game(CLIFF, 20, 64, { ledgeGrab: true }), log = movesOf(wall.controller);
  assertEquals([wall.hold(RIGHT, 60).at(-1), log], [128, []]);
  const slot = game([rect(32, 32, 32, 99), rect(32, 0, 32, 24)], 20, 40, { ledgeGrab: true });
  slot.hold(RIGHT, 20);
  assertEquals(new Set(slot.hold({ up: true }, 30)), new Set([46]));
});

Deno.test("a hero hangs from a moving lift, and climbs onto it", () => {
  for (const [x, y] of [[1.5, -3], [-1.5, 3], [0, 0.5]]) {
    const { world, hero, hold, controller } = game([], 20, 40, { ledgeGrab: true });
    const lift = world.addSolid(rect(32, 32, 48, 8));
    hold(RIGHT, 20);
    world.on("tick", () => lift.moveBy(x, y));
    hold({}, 30);
    assertEquals([lift.x - hero.x, lift.y - hero.y, controller.move], [12, 0, "ledgeGrab"]);
    hold({ up: true }, 40);
    assert(hero.riding === lift, `lost at ${x}, ${y}`);
  }
});

function pool(options = {}) {
  const made = game([rect(-99, 100, 400, 9), rect(100, -16, 99, 116)], 40, -60, options);
  // Two zones, one above the other, are one body of water.
  for (const y of [0, 50]) made.world.addZone(rect(-99, y, 199, 50), { class: "water" });
  return made;
}

Deno.test("a swimmer floats, dives, and jumps out onto the bank", () => {
  const { hero, hold, holdUntil, controller } = pool({ swim: true }), log = movesOf(controller);
  hold({}, 200);
  assertEquals([new Set(hold({}, 20)), controller.move], [new Set([10.5]), "swim"]);
  hold({ down: true, left: true }, 50);
  assertEquals(hero.velocity, { x: -1.25, y: 1.25 });
  holdUntil({ up: true, right: true }, () => hero.body.onWallRight && hero.y < 0);
  const { y } = hero;
  assertAlmostEquals(y + 14 - Math.min(...hold({ jump: true, right: true }, 50)), 32, 0.5);
  assertEquals([hero.y, log], [-30, ["null swim", "swim null"]]);
});

Deno.test("water is nothing without the option, and a heavy swimmer sinks", () => {
  const dry = pool(), heavy = pool({ swim: true, buoyancy: -1 });
  assertEquals([dry.hold({}, 60).at(-1), dry.controller.move], [100, null]);
  assertEquals([heavy.hold({}, 200).at(-1), heavy.controller.move], [100, "swim"]);
  heavy.controller.setOptions({ swim: false });
  assertEquals(heavy.controller.move, null);
});

Deno.test("a move of the game's own takes over the velocity until it ends", () => {
  const { hero, hold, controller, log } = game([FLOOR], 0, 0, { dashes: 1 }), seen: string[] = [];
  const moves = movesOf(controller), state = { uses: 0 };
  controller.addMove("rocket", {
    state,
    starts: ({ pressed }) => pressed.dash,
    tick({ velocity, held, pressed, ticks, state }) {
      if (ticks === 0) state.uses++;
      seen.push(`${state.uses} ${ticks} ${held.x} ${held.left} ${pressed.left}`);
      velocity.y = -10;
      return ticks < 2;
    },
  });
  hold({ dash: true });
  assertEquals([controller.move, hero.controller === controller], ["rocket", true]);
  assertEquals(hold({ x: -1, jump: true }, 2), [-20, -30]);
  assertEquals(seen, ["1 0 0 false false", "1 1 -1 true true", "1 2 -1 true false"]);
  hold({}, 120);
  assertEquals([moves, log, state.uses], [["null rocket", "rocket null"], ["land"], 0]);
  hold({ dash: true });
  controller.launch({ x: 0, y: -1 });
  assertEquals(controller.move, null);
});

Deno.test("a move that throws, sets NaN or removes its actor leaves the world usable", () => {
  for (const deed of ["throw", "NaN", "remove"]) {
    const { world, hero, controller } = game([FLOOR]), other = world.addActor(rect(50, -8, 8, 8));
    controller.addMove("odd", {
      starts: () => world.ticks === 1,
      tick({ velocity }) {
        if (deed === "throw") throw new Error("odd velocity");
        if (deed === "NaN") velocity.x = NaN;
        else world.remove(hero);
        return world.actors.length > 0;
      },
    });
    other.velocity.x = 1;
    if (deed === "remove") world.step();
    else assertThrows(() => world.step(), Error, "velocity");
    world.step();
    assertEquals([other.x, hero.x], [52, 0]);
    assertFalse(!hero.isRemoved && controller.move);
  }
});
