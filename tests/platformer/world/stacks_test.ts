import { assert, assertAlmostEquals, assertEquals, assertStrictEquals } from "@std/assert";
import {
  type PlatformerActor,
  type PlatformerActorOptions,
  PlatformerController,
  PlatformerWorld,
  TileMap,
} from "../../../platformer/mod.ts";
import { Random } from "../../support/random.ts";
import { flags, FLOOR, game, rect, run } from "../support.ts";

const CRATE: PlatformerActorOptions = { pushable: true };

/** Ten crates of mixed widths on y = 0, added in a random order and listed from the bottom. */
function addStack(world: PlatformerWorld, x: number, random: Random): PlatformerActor[] {
  const order = Array.from({ length: 10 }, (_, level) => ({ level, key: random.next() }));
  const stack: PlatformerActor[] = [];
  for (const { level } of order.sort((a, b) => a.key - b.key)) {
    stack[level] = world.addActor(rect(x + level % 3, -13.7 * (level + 1), 12, 13.7), CRATE);
  }
  return stack;
}

Deno.test("stacks on a lift never sink, shake or part, at any speed and in any order", () => {
  for (const [seed, speed] of [0.1, 1, 9, 40, 700].entries()) {
    for (const kind of ["solid", "oneWay", "actor"] as const) {
      const world = new PlatformerWorld([]), random = new Random(seed);
      const stacks = [addStack(world, 2, random)], box = rect(0, 0, 48, 8);
      const solid = kind === "actor" ? undefined : world.addSolid(box, { kind });
      const lift = solid ?? world.addActor(box, { blocks: "solid", gravity: 0, maxFallSpeed: 999 });
      stacks.push(addStack(world, 16, random));
      world.on("crush", () => assert(false, "crushed"));
      world.on("tick", () => {
        const [x, y] = [random.range(-speed, speed), random.range(-speed, speed)];
        if (solid) solid.moveBy(x, y);
        else Object.assign(lift.velocity, { x, y });
      });
      for (let tick = 0; tick < 40; tick++) {
        world.step();
        stacks.forEach((stack, i) =>
          stack.forEach((crate, level) => {
            const where = `${kind} at ${speed}, tick ${tick}, level ${level}`;
            assertAlmostEquals(crate.x - lift.x, 2 + 14 * i + level % 3, 1e-8, where);
            assertAlmostEquals(crate.y - lift.y, -13.7 * (level + 1), 1e-8, where);
            assert(crate.standingOn === (stack[level - 1] ?? lift), where);
          })
        );
      }
    }
  }
});

Deno.test("crates fall into a stack, and fall again when the lowest goes", () => {
  const world = new PlatformerWorld([FLOOR]);
  const crates = [3, 0, 2, 1].map((i) => world.addActor(rect(0, -20 - 50 * i, 16, 16), CRATE));
  run(world, 60);
  assertEquals(crates.map(({ y }) => y), [-64, -16, -48, -32]);
  world.remove(crates[1]);
  run(world, 20);
  assertEquals(crates.map(({ y }) => y), [-48, -16, -32, -16]);
});

Deno.test("resting crates notice a tile that goes, a door that comes and a hero who leaves", () => {
  const map = TileMap.fromText(["....", "####", "....", "####"]), world = new PlatformerWorld(map);
  const crate = world.addActor(rect(16, 0, 16, 16), CRATE), hero = world.addActor(rect(8, 8, 8, 8));
  run(world, 5);
  assertEquals(flags(crate.body), ["onGround", "onWallLeft"]);
  hero.teleport({ x: 0, y: 8 });
  world.addSolid(rect(32, 0, 4, 16));
  run(world, 5);
  assertEquals(flags(crate.body), ["onGround", "onWallRight"]);
  map.set(1, 1, null);
  run(world, 20);
  assertEquals(crate.y, 32);
});

Deno.test("a lift that presses a stack into a ceiling reports a crush", () => {
  for (const speed of [0.5, 30]) {
    const world = new PlatformerWorld([rect(-99, -166, 999, 16)]), crushed: unknown[] = [];
    const lift = world.addSolid(rect(0, 0, 48, 8)), stack = addStack(world, 8, new Random(1));
    world.on("crush", ({ actor }) => crushed.push(actor));
    world.on("tick", () => lift.moveTo(0, Math.max(lift.y - speed, -14)));
    while (crushed.length === 0 && world.ticks < 99) world.step();
    assert(crushed.length === 1 && crushed[0] === stack[0]);
    assert(stack[9].y >= -150);
  }
});

Deno.test("a hero pushes a row at full speed, and whoever stands on it comes along", () => {
  const { world, hero, hold, controller } = game([FLOOR]);
  const row = [60, 20, 40].map((x) => world.addActor(rect(x, -16, 16, 16), CRATE));
  const rider = world.addActor(rect(62, -24, 8, 8));
  hold({ right: true }, 40);
  const { x } = hero;
  hold({ right: true }, 10);
  assertAlmostEquals(hero.x - x, 20, 1e-9);
  assertEquals([controller.state, flags(hero.body)], ["run", ["onGround"]]);
  [44, 12, 28].forEach((gap, i) => assertAlmostEquals(row[i].x - hero.x, gap, 1e-9));
  assertAlmostEquals(rider.x - row[0].x, 2, 1e-9);
  assertEquals([rider.standingOn === row[0], rider.riding], [true, null]);
});

Deno.test("a tall pusher moves a stack as one", () => {
  const world = new PlatformerWorld([FLOOR]), stack = addStack(world, 20, new Random(2));
  world.addActor(rect(0, -200, 10, 200)).velocity.x = 7;
  run(world, 10);
  stack.forEach((crate, level) => assertAlmostEquals(crate.x, 80 + level % 3, 1e-9));
});

Deno.test("a crate against a wall stops its pusher, who jumps as usual", () => {
  const { world, hero, hold } = game([FLOOR, rect(60, -200, 16, 200)]);
  const crate = world.addActor(rect(20, -16, 16, 16), CRATE);
  world.on("crush", () => assert(false, "crushed"));
  assertEquals(new Set(hold({ right: true }, 90)), new Set([0]));
  assertEquals([crate.x, hero.x, flags(hero.body)], [44, 32, ["onGround", "onWallRight"]]);
  assertAlmostEquals(Math.min(...hold({ right: true, jump: true }, 60)), -48, 1e-9);
  assertStrictEquals(hero.standingOn, crate);
});

Deno.test("crates are pushed up a slope and down again, with a load", () => {
  for (const blocks of [false, "solid"] as const) {
    for (const [size, count] of [[16, 1], [12, 1], [16, 2], [24, 1]]) {
      const map = new TileMap();
      map.addShape({ polygon: [{ x: 96, y: 0 }, { x: 160, y: -64 }, { x: 160, y: 0 }] });
      map.addShape(rect(160, -64, 200, 64));
      map.addShape({ polygon: [{ x: 360, y: -64 }, { x: 488, y: 0 }, { x: 360, y: 0 }] });
      map.addShape(FLOOR);
      const world = new PlatformerWorld(map),
        hero = world.addActor(rect(0, -14, 12, 14), { blocks });
      const crates = [20, 50].slice(0, count)
        .map((x) => world.addActor(rect(x, -size, size, size), CRATE));
      const load = world.addActor(rect(24, -size - 6, 6, 6), CRATE);
      new PlatformerController(hero).setInput({ right: true });
      run(world, 120);
      const where = `${blocks}, ${count} of ${size}`;
      assert(hero.x > 200, `stuck at ${hero.x}: ${where}`);
      for (const crate of crates) assertAlmostEquals(crate.y + size, -64, 1e-9, where);
      run(world, 200);
      assertAlmostEquals(crates[0].x - hero.x, 12, 1e-6, where);
      assertAlmostEquals(load.x - crates[0].x, 4, 1e-6, where);
      assertAlmostEquals(load.y, -size - 6, 1e-6, where);
    }
  }
});

Deno.test("a solid actor stops others from every side, and is not moved by them", () => {
  for (const [x, y] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
    for (const blocks of [false, "solid", "oneWay"] as const) {
      const world = new PlatformerWorld([]);
      const block = world.addActor(rect(0, 0, 10, 10), { blocks: "solid", gravity: 0 });
      const mover = world.addActor(rect(-50 * x, -50 * y, 10, 10), { gravity: 0, blocks });
      Object.assign(mover.velocity, { x: 500 * x, y: 500 * y });
      run(world, 3);
      assertEquals([mover.x, mover.y], [0 - 10 * x, 0 - 10 * y]);
      Object.assign(mover.velocity, { x: -x, y: -y });
      run(world, 3);
      assertEquals([block.x, block.y], [0, 0]);
    }
  }
});

Deno.test("a one-way actor is passed from the side and below, carries, and is dropped through", () => {
  const { world, hero, hold } = game([FLOOR]);
  const turtle = world.addActor(rect(20, -20, 40, 20), { blocks: "oneWay" });
  hold({ right: true }, 15);
  hold({ jump: true }, 60);
  assertStrictEquals(hero.standingOn, turtle);
  const offset = hero.x - turtle.x;
  turtle.velocity.x = -3;
  turtle.velocity.y = -6;
  for (let tick = 0; tick < 30; tick++) {
    hold({});
    assertAlmostEquals(hero.y + 14, turtle.y, 1e-9);
  }
  assertAlmostEquals(hero.x - turtle.x, offset, 1e-9);
  assertEquals(hold({ down: true, jump: true }, 30).at(-1), 0);
});

Deno.test("one-way actors stand on each other, and pass each other from the side", () => {
  const world = new PlatformerWorld([FLOOR]), options = { blocks: "oneWay" } as const;
  const turtle = world.addActor(rect(0, -20, 20, 20), options);
  const rider = world.addActor(rect(4, -50, 8, 8), options);
  const frog = world.addActor(rect(-20, -8, 8, 8), options);
  frog.velocity.x = 2;
  run(world, 30);
  assertStrictEquals(rider.standingOn, turtle);
  assertEquals([rider.y, turtle.x, frog.x], [-28, 0, 40]);
});

Deno.test("a crate rests on a hero's head, and one that overhangs a ledge is a ceiling", () => {
  const { world, hero, hold, log } = game([FLOOR, rect(108, -40, 40, 10)]);
  const crate = world.addActor(rect(0, -60, 12, 12), CRATE);
  hold({}, 30);
  assertEquals([crate.y, crate.standingOn === hero], [-26, true]);
  assertAlmostEquals(Math.min(...hold({ jump: true }, 60)), -48, 1e-9);
  assertEquals(log.splice(0), ["jump ground", "land"]);
  crate.teleport({ x: 100, y: -52 });
  hero.teleport({ x: 94, y: -14 });
  hold({});
  hold({ jump: true }, 9);
  hold({ left: true }, 30);
  assertEquals([crate.x, crate.y, log], [100, -52, ["jump ground", "bump", "land"]]);
});

Deno.test("two actors block and report each other only if each mask has the other", () => {
  for (
    const [maskBits, categoryBits, meets] of [[3, 4, true], [1, 4, false], [3, 8, false]] as const
  ) {
    for (const blocks of ["solid", false] as const) {
      const world = new PlatformerWorld([FLOOR]);
      const walker = world.addActor(rect(0, -8, 8, 8), { maskBits, categoryBits });
      world.addActor(rect(20, -8, 8, 8), { blocks, categoryBits: 2, maskBits: 4 | 1 << 31 });
      let overlaps = 0;
      world.on("overlap", () => overlaps++);
      walker.velocity.x = 2;
      run(world, 20);
      assertEquals([walker.x, overlaps], [meets && blocks ? 12 : 40, +(meets && !blocks)]);
    }
  }
});

Deno.test("actors that begin overlapping pass through each other until they part", () => {
  const world = new PlatformerWorld([FLOOR]);
  const [a, b] = [0, 4].map((x) => world.addActor(rect(x, -16, 16, 16), { blocks: "solid" }));
  a.velocity.x = 3;
  run(world, 10);
  assertEquals([a.x, a.y, b.x, b.y], [30, -16, 4, -16]);
  a.velocity.x = -3;
  run(world, 10);
  assertEquals(a.x, 20);
});

Deno.test("a ram drives a row of solid actors, and crushes one at the wall", () => {
  const world = new PlatformerWorld([FLOOR, rect(200, -99, 9, 99)]), crushed: unknown[] = [];
  const row = [90, 30, 60].map((x) => world.addActor(rect(x, -16, 16, 16), { blocks: "solid" }));
  const ram = world.addSolid(rect(0, -16, 8, 16));
  world.on("crush", ({ actor }) => crushed.push(row.indexOf(actor)));
  ram.moveTo(144, -16);
  assertEquals([row.map(({ x }) => x), crushed], [[184, 152, 168], []]);
  ram.moveBy(1, 0);
  assertEquals([row.map(({ x }) => x), crushed], [[184, 152, 168], [1]]);
});

Deno.test("a wall of bricks against a ceiling, and a very long row, take little work", () => {
  const world = new PlatformerWorld([rect(-99, -306, 999, 5), rect(-99, 500, 99_999, 9)]);
  const lift = world.addSolid(rect(-8, 0, 400, 8));
  for (let i = 0; i < 900; i++) {
    const level = Math.floor(i / 30);
    world.addActor(rect(i % 30 * 10 + level % 2 * 5, -10 * level - 10, 10, 10), CRATE);
  }
  const row = Array.from({ length: 3000 }, (_, i) => world.addActor(rect(4 * i, 496, 4, 4), CRATE));
  let crushes = 0;
  world.on("crush", () => crushes++);
  lift.moveBy(3, -2);
  row[0].moveBy(1, 0);
  row[2100].moveBy(1, 0);
  assertEquals([crushes, row[0].x, row[2999].x], [30, 0, 11_997]);
});

Deno.test("crates that rain on a moving lift settle into a stack that a hero can jump from", () => {
  for (const [seed, speed] of [-30, -9, -0.5, 3].entries()) {
    const world = new PlatformerWorld([]), random = new Random(seed), landings: number[] = [];
    const lift = world.addSolid(rect(0, 0, 48, 8)), stack = addStack(world, 8, random);
    stack.forEach((crate, level) => crate.teleport({ x: crate.x, y: -30 * level - 40 }));
    const hero = world.addActor(rect(8, -400, 12, 14)), controller = new PlatformerController(hero);
    world.on("tick", () => lift.moveBy(0, speed));
    run(world, 120);
    controller.on("land", () => landings.push(world.ticks - 120));
    controller.setInput({ jump: speed < 0 });
    for (let tick = 0; tick < 60; tick++) {
      world.step();
      stack.forEach(({ y }, level) => assertAlmostEquals(y - lift.y, -13.7 * (level + 1), 1e-8));
    }
    assertEquals([hero.standingOn === stack[9], landings], [true, speed < 0 ? [41] : []]);
  }
});
