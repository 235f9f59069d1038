// Contact with a thing that moves steadily must look, from that thing, as it does when it is still.

import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import {
  PlatformerController,
  type PlatformerInput,
  PlatformerWorld,
  type Rect,
} from "../../../platformer/mod.ts";
import { game, rect, run } from "../support.ts";

/** A hero among solids that all move alike: its track as seen from them, and its events. */
function ride(boxes: Rect[], x: number, y: number, inputs: PlatformerInput[], kind = "solid") {
  const { world, hero, controller, hold } = game([], 10, 0, { wallJump: true, dashes: 1 });
  const solids = boxes.map((box) => world.addSolid(box, { kind: kind as "solid" }));
  const track: number[] = [], events: string[] = [];
  for (const name of ["land", "bump"] as const) {
    controller.on(name, ({ speed }) => events.push(`${name} ${world.ticks} ${speed.toFixed(6)}`));
  }
  hold({});
  // What is ahead moves first, so that the hero is never between two that are closing.
  solids.sort((a, b) => (b.x - a.x) * x + (b.y - a.y) * y);
  world.on("tick", () => solids.forEach((solid) => solid.moveBy(x, y)));
  hold({}, 3);
  events.length = 0;
  for (const input of inputs) {
    hold(input);
    track.push(hero.x - x * (world.ticks - 1), hero.y - y * (world.ticks - 1));
  }
  return { track, events };
}

function assertAlike(actual: ReturnType<typeof ride>, still: ReturnType<typeof ride>): void {
  assertEquals(actual.events, still.events);
  actual.track.forEach((value, i) => assertAlmostEquals(value, still.track[i], 1e-7, `at ${i}`));
}

const DECK = rect(-200, 0, 400, 8), held = (input: PlatformerInput) => Array(70).fill(input);

Deno.test("a jump or a dash on a rising lift goes as on a still one", () => {
  for (const kind of ["oneWay", "solid"]) {
    for (const inputs of [held({ jump: true }), [{ jump: true }, ...held({})]]) {
      const still = ride([DECK], 0, 0, inputs, kind);
      assertEquals(still.events.length, 1);
      for (const y of [-0.5, -3, -9, -40]) assertAlike(ride([DECK], 2, y, inputs, kind), still);
    }
    const dash = held({ up: true, dash: true });
    assertAlike(ride([DECK], 0, -9, dash, kind), ride([DECK], 0, 0, dash, kind));
  }
});

Deno.test("the ceiling and the walls of a moving cabin are met as those of a still one", () => {
  const roof = rect(-200, -40, 400, 8), inputs = held({ jump: true });
  assertAlike(ride([DECK, roof], 0, -9, inputs), ride([DECK, roof], 0, 0, inputs));
  const walls = [rect(-10, -200, 8, 200), rect(30, -200, 8, 200)];
  for (const x of [-1, 1]) {
    const inputs = held({ jump: true, x });
    const { track, events } = ride([DECK, ...walls], 5, 0, inputs);
    const still = ride([DECK, ...walls], 0, 0, inputs);
    assertEquals([events, track.slice(-2)], [still.events, still.track.slice(-2)]);
  }
});

Deno.test("a landing and a bump are measured against what is met", () => {
  for (const speed of [-3, 3]) {
    const { world, controller, holdUntil } = game([], 10, -400), speeds: number[] = [];
    const lift = world.addSolid(DECK);
    world.on("tick", () => lift.moveBy(0, speed));
    controller.on("land", ({ speed }) => speeds.push(speed));
    holdUntil({}, () => speeds.length > 0);
    assertEquals(speeds, [8 - speed]);
  }
  const { world, hero, controller, holdUntil } = game([], 10, 60), press = world.addSolid(DECK);
  const speeds: number[] = [];
  world.on("tick", () => press.moveBy(0, 12));
  controller.on("bump", ({ speed }) => speeds.push(speed));
  holdUntil({}, () => hero.body.onCeiling);
  assert(speeds.length === 1 && speeds[0] > 10 && speeds[0] < 12, `${speeds}`);
});

Deno.test("a hero who presses on a moving wall slides on it in every tick, and jumps from it", () => {
  for (const [x, y] of [[0.5, 0], [1.9, 0], [-3, 0], [0.5, -5], [0, 3]]) {
    const { world, hero, controller, hold } = game([], 0, 0, { wallJump: true });
    const wall = world.addSolid(rect(12, -2000, 8, 4000));
    world.on("tick", () => wall.moveBy(x, y));
    for (let tick = 0; tick < 60; tick++) {
      hold({ right: true });
      assertEquals(controller.state, "wallSlide", `${x}, ${y}, tick ${tick}`);
    }
    assertAlmostEquals(hero.velocity.y, 2 + y, 1e-9);
    hold({ right: true, jump: true });
    assertAlmostEquals(hero.velocity.x, x - 2.5, 1e-9);
  }
});

Deno.test("a plain actor hops on a fast lift as on a still one", () => {
  const [still, rising] = [0, -9].map((speed) => {
    const world = new PlatformerWorld([]), lift = world.addSolid(DECK);
    const frog = world.addActor(rect(0, -8, 8, 8));
    world.on("tick", () => lift.moveBy(0, speed));
    frog.velocity.y = -5;
    return Array.from({ length: 20 }, () => {
      world.step();
      return [(frog.y - lift.y).toFixed(6), frog.body.onGround];
    });
  });
  assertEquals(rising, still);
});

Deno.test("a jump from an actor that rises lands on it again, whichever moves first", () => {
  for (const isFirst of [true, false]) {
    const world = new PlatformerWorld([]), add = () => world.addActor(rect(10, -14, 12, 14));
    const first = isFirst && add(), raft = world.addActor(DECK, { blocks: "oneWay", gravity: 0 });
    const rider = first || add(), controller = new PlatformerController(rider);
    Object.assign(raft.velocity, { x: 3, y: -9 });
    run(world, 5);
    const offset = rider.x - raft.x;
    let ticks = 0, height = 0;
    controller.setInput({ jump: true });
    do {
      world.step();
      height = Math.max(height, raft.y - rider.y - 14);
    } while (++ticks < 99 && rider.standingOn !== raft);
    assertAlmostEquals(ticks, 42, 1.5);
    assertAlmostEquals(height, 48, 1e-6);
    assertAlmostEquals(rider.x - raft.x, offset, 3);
  }
});

Deno.test("a hero slides on a solid actor that draws away, whichever was added first", () => {
  for (const isHeroFirst of [true, false]) {
    for (const [side, speed] of [[1, 0.5], [1, 1.5], [-1, 1.5], [1, -0.5]]) {
      const world = new PlatformerWorld([]), addHero = () => world.addActor(rect(0, 0, 12, 14));
      const early = isHeroFirst ? addHero() : undefined;
      const wall = world.addActor(rect(12 * side, -50, 12, 900), { blocks: "solid", gravity: 0 });
      const controller = new PlatformerController(early ?? addHero());
      controller.setInput({ x: side });
      run(world, 3);
      for (let tick = 0; tick < 60; tick++) {
        wall.velocity.x = side * speed;
        world.step();
        assertEquals(controller.state, "wallSlide", `tick ${tick} at ${side} × ${speed}`);
      }
    }
  }
});
