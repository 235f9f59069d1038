import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertFalse,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import { checkAabbCollision, PlatformerWorld, TileMap } from "../../../platformer/mod.ts";
import { Random } from "../../support/random.ts";
import { flags, FLOOR, rect, run, TICK, Walker } from "../support.ts";

/** A weightless 8 × 8 actor that flies to the right. */
function addBullet(world: PlatformerWorld, x: number, y: number, speed: number) {
  const bullet = world.addActor(rect(x, y, 8, 8), { gravity: 0 });
  bullet.velocity.x = speed;
  return bullet;
}

Deno.test("an actor moves exactly as resolveCollisions moves a body", () => {
  const map = TileMap.fromText(["#.........#", "#...--....#", "#./\\...#..#", "###########"]);
  const world = new PlatformerWorld(map), actor = world.addActor(rect(20, 0, 12, 14));
  const walker = new Walker(map, rect(20, 0, 12, 14));
  for (let tick = 0; tick < 600; tick++) {
    if (tick % 37 === 0) actor.velocity.y = walker.body.velocity.y = -6;
    walker.run(actor.velocity.x = tick % 200 < 100 ? 2.3 : -2.1);
    world.update(TICK);
    assertEquals([actor.x, actor.y, actor.body], [walker.box.x, walker.box.y, walker.body]);
    assertEquals(actor.hits, walker.manager.hits);
  }
});

Deno.test("a long frame runs 8 ticks at most, and update(0) is a pause", () => {
  const world = new PlatformerWorld([]), bullet = addBullet(world, 0, 0, 1), ticks: number[] = [];
  world.on("tick", (tick) => ticks.push(tick));
  assertEquals([world.update(120), world.update(1.5 * TICK)], [8, 1]);
  const drawn = bullet.drawPosition.x;
  assertEquals([world.update(0), bullet.x, bullet.drawPosition.x], [0, 9, drawn]);
  assertEquals(ticks, [1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

Deno.test("drawing moves evenly at 144 Hz, and shows nothing between the ends of a teleport", () => {
  const world = new PlatformerWorld([]), bullet = addBullet(world, 0, 0, 6);
  world.update(TICK);
  for (let frame = 1; frame <= 100; frame++) {
    world.update(1 / 144);
    assertAlmostEquals(bullet.drawPosition.x, frame * 2.5, 1e-9);
  }
  world.on("tick", () => bullet.teleport({ x: 9000, y: 0 }));
  for (let frame = 0; frame < 5; frame++) {
    world.update(1 / 144);
    assert(bullet.drawPosition.x < 260 || bullet.drawPosition.x === 9000);
  }
  assertEquals([bullet.x, bullet.velocity.x], [9000, 0]);
  bullet.teleport({ x: 0, y: 0 }, { x: 1, y: 2 });
  assertEquals(bullet.velocity, { x: 1, y: 2 });
});

Deno.test("hazards and pickups are met along the whole sweep, in order and once", () => {
  const world = new PlatformerWorld(TileMap.fromText(["....^......^"])), log: string[] = [];
  for (const x of [300, 20, 100]) world.addPickup(rect(x, 4, 1, 1), { class: `coin ${x}` });
  world.addPickup(rect(50, 12, 4, 4), { class: "only touched" });
  world.on("hazard", ({ tile }) => log.push(`spike ${tile.x}`));
  world.on("pickup", ({ pickup }) => log.push(pickup.class));
  const bullet = addBullet(world, 0, 4, 296);
  world.update(TICK);
  assertEquals(log.splice(0), ["coin 20", "spike 64", "coin 100", "spike 176", "coin 300"]);
  bullet.velocity.x = 0.5;
  run(world, 20);
  assertEquals(log, []);
  bullet.velocity.x = -1;
  run(world, 10);
  assertEquals(log, ["coin 300"]);
});

Deno.test("a pickup on a hill is met by a body that crosses the hill in one tick", () => {
  const world = new PlatformerWorld(TileMap.fromText(["../\\..", "######"])), log: string[] = [];
  world.addPickup(rect(46, -6, 2, 2), { class: "summit" });
  world.addPickup(rect(47, 12, 2, 2), { class: "buried" });
  world.on("pickup", ({ pickup }) => log.push(pickup.class));
  addBullet(world, 0, 8, 80);
  world.update(TICK);
  assertEquals(log, ["summit"]);
});

Deno.test("two spikes make one death, and a coin beyond them is not taken", () => {
  const world = new PlatformerWorld(TileMap.fromText(["..^^.."])), log: string[] = [];
  world.addPickup(rect(80, 4, 4, 4));
  world.on("pickup", () => log.push("coin"));
  world.on("hazard", ({ actor }) => {
    log.push("death");
    actor.teleport({ x: 0, y: 4 });
  });
  addBullet(world, 0, 4, 90);
  run(world, 3);
  assertEquals(log, ["death"]);
});

Deno.test("remove is safe inside a listener, and a removed item gets no more events", () => {
  const world = new PlatformerWorld([]), takers: unknown[] = [];
  const coin = world.addPickup(rect(20, 0, 8, 40));
  const [first, second] = [0, 20].map((y) => addBullet(world, 0, y, 30));
  world.on("pickup", ({ actor, pickup }) => {
    takers.push(actor);
    assertEquals([world.remove(pickup), world.remove(pickup)], [true, false]);
    world.remove(actor);
    addBullet(world, 0, 99, 0);
  });
  run(world, 2);
  assertEquals([takers.length, world.pickups, coin.isRemoved], [1, [], true]);
  assertEquals([first.x, second.x, world.actors.length], [30, 60, 2]);
  for (const actor of world.actors) world.remove(actor);
  assertEquals(world.actors, []);
});

Deno.test("actors report meeting and parting, even when they pass within one tick", () => {
  for (const speed of [1, 500]) {
    const world = new PlatformerWorld([]), log: string[] = [];
    const target = addBullet(world, 20, 0, 0), bullet = addBullet(world, 0, 0, speed);
    addBullet(world, 20, 8, 0);
    for (const name of ["overlap", "separate"] as const) {
      world.on(name, ({ a, b }) => log.push(`${name} ${a === target && b === bullet}`));
    }
    run(world, 40);
    assertEquals(log, ["overlap true", "separate true"]);
  }
});

Deno.test("overlap events agree with brute force, in a wide crowd and in a tall one", () => {
  for (const [width, height] of [[600, 60], [60, 600]]) {
    const world = new PlatformerWorld([]), random = new Random(width), pairs = new Set<string>();
    const place = () => ({ x: random.range(0, width), y: random.range(0, height) });
    const actors = Array.from(
      { length: 150 },
      (_, i) =>
        world.addActor({ ...place(), width: 9, height: random.range(2, 30) }, { class: `${i}` }),
    );
    world.on("overlap", ({ a, b }) => assert(pairs.size < pairs.add(`${a.class} ${b.class}`).size));
    world.on("separate", ({ a, b }) => assert(pairs.delete(`${a.class} ${b.class}`)));
    for (let tick = 0; tick < 15; tick++) {
      for (const { velocity } of actors) Object.assign(velocity, { x: random.range(-9, 9), y: 0 });
      random.pick(actors).teleport(place());
      world.update(TICK);
      const expected = actors.flatMap((a, i) =>
        actors.slice(i + 1).filter((b) => checkAabbCollision(a, b)).map((b) => `${i} ${b.class}`)
      );
      assertEquals([...pairs].sort(), expected.sort());
    }
  }
});

Deno.test("resize keeps the feet, leans away from a wall and refuses where it does not fit", () => {
  const world = new PlatformerWorld([FLOOR, rect(-16, -99, 16, 99), rect(50, -20, 50, 10)]);
  const actor = world.addActor(rect(20, -8, 8, 8));
  const box = () => rect(actor.x, actor.y, actor.width, actor.height);
  assert(actor.resize(12, 20));
  assertEquals([box(), flags(actor.body)], [rect(18, -20, 12, 20), ["onGround"]]);
  actor.teleport({ x: 0, y: -20 });
  assert(actor.resize(16, 8));
  assertEquals(box(), rect(0, -8, 16, 8));
  actor.teleport({ x: 60, y: -8 });
  assertFalse(actor.resize(16, 11));
  assertEquals(box(), rect(60, -8, 16, 8));
});

Deno.test("the world's probe and ray see moving solids", () => {
  const world = new PlatformerWorld([FLOOR]),
    door = world.addSolid(rect(50, -30, 4, 30), {
      class: "door",
    });
  const look = () => world.raycast({ x: 0, y: -5 }, { x: 1, y: 0 }, 99);
  assertEquals([look()?.tile.class, look()?.distance], ["door", 50]);
  assert(world.collides(rect(48, -9, 4, 4)));
  door.moveBy(0, -20);
  assertEquals([look(), world.collides(rect(48, -9, 4, 4))], [null, false]);
  assertStrictEquals(world.raycast({ x: 0, y: -5 }, { x: 0, y: 1 }, 99)?.tile, FLOOR);
});

Deno.test("a listener that throws costs no tick and no other listener's event", () => {
  const world = new PlatformerWorld([]), bullet = addBullet(world, 0, 0, 1);
  let heard = 0;
  const stop = world.on("tick", () => world.update(TICK));
  world.on("tick", () => heard++);
  assertThrows(() => world.update(3 * TICK), Error, "came from one of its listeners");
  stop();
  world.update(TICK);
  assertEquals([bullet.x, heard], [4, 4]);
});

Deno.test("the world refuses bad input by name, and nothing changes", () => {
  const world = new PlatformerWorld([FLOOR]), actor = addBullet(world, 0, -8, 1);
  const solid = world.addSolid(rect(50, -9, 9, 9)), other = addBullet(world, 0, -40, NaN);
  const faults: [() => unknown, string][] = [
    [() => world.update(NaN), "dt must be a finite number, received NaN"],
    [() => world.update(TICK), "velocity.x must be a finite number, received NaN"],
    [() => world.addActor(rect(0, 0, -12, 14)), "box.width must be at least 0.001, received -12"],
    [() => world.addSolid(rect(NaN, 0, 1, 1)), "box.x"],
    [() => world.addPickup(rect(0, 0, 1, -1)), "box.height"],
    [() => actor.teleport({ x: 5, y: NaN }), "position.y"],
    [() => actor.resize(5, -1), "height must be at least"],
    [() => solid.moveBy(1, NaN), "y must be a finite number"],
    [() => solid.moveTo(Infinity, 1), "x must be a finite number"],
    [() => world.on("tock" as "tick", () => {}), 'received "tock"'],
    [() => new PlatformerWorld([]).remove(actor), "of this world"],
  ];
  for (const [fault, message] of faults) assertThrows(fault, RangeError, message);
  assertEquals([actor.x, actor.width, solid.x], [0, 8, 50]);
  assertEquals([world.actors.length, world.solids.length, world.pickups.length], [2, 1, 0]);
  world.remove(other);
  world.update(TICK);
  assertEquals(actor.x, 1);
});

Deno.test("a hazard is felt again on the tick after a teleport out of it", () => {
  const world = new PlatformerWorld(TileMap.fromText([".^"]));
  let deaths = 0;
  world.on("hazard", ({ actor }) => {
    deaths++;
    actor.teleport({ x: 8, y: 4 }, actor.velocity);
  });
  addBullet(world, 8, 4, 1);
  run(world, 3);
  assertEquals(deaths, 3);
});

Deno.test("an actor that changes its width on a slope stays on it", () => {
  for (const kind of ["solid", "oneWay"] as const) {
    for (const slope of [[0, 1], [1, 0]] as const) {
      const map = new TileMap({ tileWidth: 64 });
      map.set(0, 0, { kind, slope });
      const world = new PlatformerWorld(map), actor = world.addActor(rect(26, -20, 12, 14));
      run(world, 20);
      const { x, y } = actor;
      for (const width of [20, 6, 12]) {
        assert(actor.resize(width, 14) && actor.body.onGround);
        run(world, 3);
      }
      assertAlmostEquals(actor.x, x, 1e-9);
      assertAlmostEquals(actor.y, y, 1e-9);
    }
  }
});

Deno.test("a game may add to the lists of a world while it goes through them", () => {
  const world = new PlatformerWorld([]), box = rect(0, 0, 4, 4);
  for (
    const [list, add] of [["actors", "addActor"], ["solids", "addSolid"], [
      "pickups",
      "addPickup",
    ]] as const
  ) {
    world[add](box);
    const before = world[list];
    assertStrictEquals(world[list], before);
    world[add](box);
    assertEquals([before.length, world[list].length], [1, 2]);
  }
});
