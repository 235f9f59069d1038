import { assert, assertAlmostEquals, assertEquals, assertStrictEquals } from "@std/assert";
import { PlatformerWorld, TileMap } from "../../../platformer/mod.ts";
import { FLOOR, game, rect, run } from "../support.ts";

Deno.test("a rider stays put on a solid that swings about, in the world and as drawn", () => {
  const world = new PlatformerWorld([]), lift = world.addSolid(rect(0, 0, 48, 8));
  const rider = world.addActor(rect(10, -14, 12, 14));
  world.on("tick", (tick) => lift.moveTo(300 * Math.sin(tick / 9), 200 * Math.sin(tick / 7)));
  for (let frame = 0; frame < 3000; frame++) {
    world.update(1 / 144);
    assertStrictEquals(rider.riding, lift);
    assertAlmostEquals(rider.drawPosition.x - lift.drawPosition.x, 10, 1e-9);
    assertAlmostEquals(rider.drawPosition.y - lift.drawPosition.y, -14, 1e-9);
  }
  world.remove(lift);
  run(world, 1);
  assertEquals([rider.riding, rider.body.onGround], [null, false]);
});

Deno.test("a rider on two solids is carried once", () => {
  for (const rise of [-1, 0, 1]) {
    const world = new PlatformerWorld([]);
    const lifts = [0, 16].map((x) => world.addSolid(rect(x, 0, 16, 8)));
    const rider = world.addActor(rect(10, -14, 12, 14));
    world.on("tick", () => lifts.forEach((lift) => lift.moveBy(2, rise)));
    run(world, 20);
    assertEquals([rider.x, rider.y], [50, -14 + 20 * rise]);
  }
});

Deno.test("a solid pushes an actor at any speed, and up a slope", () => {
  const world = new PlatformerWorld(TileMap.fromText(["..../#", "######"]));
  const ram = world.addSolid(rect(-9000, -40, 2, 56)), crate = world.addActor(rect(0, 8, 8, 8));
  ram.moveTo(20, -40);
  assertEquals([crate.x, crate.y], [22, 8]);
  ram.moveBy(60, 0);
  assertAlmostEquals(crate.x, 82, 1e-9);
  assertAlmostEquals(crate.y, -8, 1e-9);
});

Deno.test("a wall scrapes a rider off, and that is no crush", () => {
  const world = new PlatformerWorld([rect(40, -50, 16, 49), rect(-99, 60, 999, 9)]);
  const lift = world.addSolid(rect(0, 0, 32, 8)), rider = world.addActor(rect(10, -8, 8, 8));
  let crushes = 0;
  world.on("crush", () => crushes++);
  world.on("tick", () => lift.moveBy(1, 0));
  run(world, 90);
  assertEquals([rider.x, rider.y, crushes], [32, 52, 0]);
});

Deno.test("a lift takes its rider up through a one-way tile, and leaves it there going down", () => {
  for (const speed of [0.7, 30]) {
    const world = new PlatformerWorld(TileMap.fromText(["--"]));
    const lift = world.addSolid(rect(0, 40, 32, 8)), rider = world.addActor(rect(8, 26, 12, 14));
    let heading = -1;
    world.on("tick", () => lift.moveBy(0, heading * speed));
    run(world, 100);
    assertAlmostEquals(rider.y + 14, 40 - 100 * speed, 1e-9);
    heading = 1;
    run(world, 100);
    assertEquals([rider.y + 14, rider.body.onGround, rider.riding], [0, true, null]);
  }
});

Deno.test("a lift into a ceiling reports one crush, and never forces the rider into it", () => {
  for (const speed of [0.5, 400]) {
    const world = new PlatformerWorld([rect(-99, -1, 999, 1), rect(-99, 80, 999, 9)]);
    const lift = world.addSolid(rect(0, 40, 32, 8)), rider = world.addActor(rect(8, 26, 12, 14));
    const crushes: unknown[] = [];
    world.on("crush", ({ actor, solid }) => crushes.push(actor === rider && solid === lift));
    world.on("tick", () => lift.moveBy(0, -speed));
    for (let tick = 0; tick < 120; tick++) {
      run(world, 1);
      assert(rider.y >= 0 && rider.x === 8, `at ${rider.x}, ${rider.y}`);
    }
    assertEquals([crushes, rider.y], [[true], 66]);
  }
});

Deno.test("an exact fit is no crush, and a move between updates reports its crush at once", () => {
  const world = new PlatformerWorld([FLOOR]), press = world.addSolid(rect(0, -40, 32, 8));
  const crate = world.addActor(rect(8, -8, 8, 8));
  world.on("crush", ({ actor }) => world.remove(actor));
  press.moveTo(0, -16);
  assertEquals(crate.isRemoved, false);
  press.moveBy(0, 0.01);
  assertEquals(crate.isRemoved, true);
});

Deno.test("a one-way lift picks an actor up from below, and passes one from the side or above", () => {
  const world = new PlatformerWorld([FLOOR]), crate = world.addActor(rect(8, -8, 8, 8));
  const lift = world.addSolid(rect(-50, -6, 32, 4), { kind: "oneWay" });
  for (const [x, y] of [[0, -6], [0, -30], [0, 10]]) lift.moveTo(x, y);
  assertEquals([crate.x, crate.y], [8, -8]);
  lift.moveTo(0, -20);
  assertEquals(crate.y, -28);
  lift.teleport({ x: 500, y: 0 });
  assertEquals([crate.x, lift.drawPosition], [8, { x: 500, y: 0 }]);
});

Deno.test("a moving hazard is felt as it sweeps by, and pushes nobody", () => {
  const world = new PlatformerWorld([FLOOR]), crate = world.addActor(rect(8, -8, 8, 8));
  const saw = world.addSolid(rect(-200, -6, 4, 4), { kind: "hazard", class: "saw" });
  const log: string[] = [];
  world.on("hazard", ({ tile }) => log.push(tile.class));
  world.on("tick", () => saw.moveBy(150, 0));
  run(world, 4);
  assertEquals([log, crate.x], [["saw"], 8]);
});

Deno.test("a jump takes the speed of its solid, and so comes down on the same spot", () => {
  const { world, hero, hold, holdUntil } = game([], 10);
  const lift = world.addSolid(rect(0, 0, 48, 8));
  world.on("tick", () => lift.moveBy(3, 0));
  hold({}, 3);
  const offset = hero.x - lift.x;
  hold({ jump: true });
  assertEquals(hero.velocity.x, 3);
  holdUntil({ jump: true }, () => hero.body.onGround);
  hold({}, 20);
  assertAlmostEquals(hero.x - lift.x, offset, 1e-9);
});

Deno.test("a rising lift adds to a jump, and a sinking one takes nothing from it", () => {
  const [rising, still, sinking] = [-2, 0, 2].map((speed) => {
    const { world, hero, hold } = game([], 10), lift = world.addSolid(rect(0, 0, 48, 8));
    hold({});
    world.on("tick", () => lift.moveBy(0, speed));
    hold({}, 3);
    hold({ jump: true });
    return hero.velocity.y;
  });
  assertEquals([rising, sinking], [still - 2, still]);
});

Deno.test("a hero drops through a sinking one-way lift, and rides a moving ladder", () => {
  const { world, hero, hold, controller } = game([], 10);
  const lift = world.addSolid(rect(0, 0, 48, 4), { kind: "oneWay" });
  hold({});
  world.on("tick", () => lift.moveBy(0, 3));
  hold({}, 3);
  hold({ down: true, jump: true }, 10);
  assert(hero.y + 14 > lift.y + 4);

  const ladder = world.addSolid(rect(500, 0, 16, 99), { kind: "ladder" });
  hero.teleport({ x: 502, y: 50 });
  hold({ up: true });
  world.on("tick", () => ladder.moveBy(2, 1));
  hold({}, 10);
  assertEquals([controller.state, hero.x, hero.y], ["climb", 522, 58.75]);
});

Deno.test("a jump on the spot from a fast solid comes down on the same spot", () => {
  const { world, hero, hold, holdUntil } = game([]), raft = world.addSolid(rect(-20, 0, 60, 8));
  world.on("tick", () => raft.moveBy(5, 0));
  hold({}, 3);
  const spot = hero.x - raft.x;
  hold({ jump: true });
  holdUntil({ jump: true }, () => hero.riding === raft);
  hold({}, 3);
  assertAlmostEquals(hero.x - raft.x, spot, 1e-9);
});

Deno.test("a solid that is moved on each frame is drawn evenly, with its rider", () => {
  const world = new PlatformerWorld([]), lift = world.addSolid(rect(0, 0, 48, 8));
  const rider = world.addActor(rect(10, -14, 12, 14));
  for (let frame = 1; frame <= 12; frame++) {
    lift.moveBy(0.25, -0.25);
    world.update(1 / 240);
    assertEquals(lift.drawPosition, { x: frame / 4, y: -frame / 4 });
    assertEquals(rider.drawPosition, { x: 10 + frame / 4, y: -14 - frame / 4 });
  }
});

Deno.test("a solid that appears on an actor pushes it out by an open way, or crushes it", () => {
  for (const isAdded of [true, false]) {
    for (const [roof, y, crushes] of [["#.#", 2, 0], ["###", 18, 1]] as const) {
      const world = new PlatformerWorld(TileMap.fromText([roof, "#.#", "###"]));
      const actor = world.addActor(rect(18, 18, 12, 14)), door = rect(16, 16, 16, 16);
      let count = 0;
      world.on("crush", () => count++);
      if (isAdded) world.addSolid(door);
      else world.addSolid({ ...door, x: 99 }).teleport(door);
      run(world, 5);
      assertEquals([actor.x, actor.y, count], [18, y, crushes]);
    }
  }
});
