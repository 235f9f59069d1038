import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import {
  checkAabbCollision,
  type PlatformerItem,
  PlatformerWorld,
  type PlatformerWorldEvents,
  snapshotPlatformer,
  TileMap,
} from "../../../platformer/mod.ts";
import { Random } from "../../support/random.ts";
import { grow, Outlines, randomLevel, randomPoint } from "../oracle.ts";
import { FLOOR, game, rect, run } from "../support.ts";

const FLOAT = { gravity: 0 };
const classes = (items: PlatformerItem[]) => items.map((item) => item.class);

function hitsOf(world: PlatformerWorld): PlatformerWorldEvents["hit"][] {
  const hits: PlatformerWorldEvents["hit"][] = [];
  world.on("hit", (hit) => hits.push(hit));
  return hits;
}

Deno.test("a query lists what a box overlaps, in the order of adding and through its filter", () => {
  const world = new PlatformerWorld([]), box = rect(0, 0, 10, 10);
  const zone = world.addZone(box, { class: "zone" });
  const bat = world.addActor(box, { class: "bat", categoryBits: 6 });
  world.addPickup(box, { class: "coin" });
  world.addSolid(box, { class: "saw", kind: "hazard" });
  world.addPickup(rect(10, 0, 5, 5), { class: "touched" });
  world.addProjectile(box, { x: 0, y: 0 });
  assertEquals(classes(world.query(box)), ["zone", "bat", "coin", "saw"]);
  assertEquals(classes(world.query(box, { class: "coin" })), ["coin"]);
  assertEquals(classes(world.query(box, { maskBits: 2 })), ["bat"]);
  assertEquals(classes(world.query(box, { ignore: bat })), ["zone", "coin", "saw"]);
  assertEquals(classes(world.query(box, { ignore: [bat, zone] })), ["coin", "saw"]);
});

Deno.test("queries agree with brute force while things of any size move, come and go", () => {
  const random = new Random(1), world = new PlatformerWorld([]), all: PlatformerItem[] = [];
  const size = () => random.range(1, random.pick([10, 60, 900]));
  const place = () => rect(random.range(-900, 900), random.range(-900, 900), size(), size());
  for (let round = 0; round < 400; round++) {
    const add = random.pick(["addActor", "addPickup", "addZone", "addSolid"] as const);
    all.push(add === "addSolid" ? world[add](place(), { kind: "hazard" }) : world[add](place()));
    if (random.chance(0.3)) world.remove(random.pick(all));
    random.pick(world.actors)?.resize(size(), size());
    for (const list of [world.solids, world.zones, world.actors]) {
      random.pick<{ moveBy(x: number, y: number): void }>(list)?.moveBy(size(), -size());
    }
    world.step();
    const box = place(), ids = (items: PlatformerItem[]) => items.map((item) => all.indexOf(item));
    const expected = all.filter((item) => !item.isRemoved && checkAabbCollision(box, item));
    assertEquals(ids(world.query(box)), ids(expected));
  }
});

Deno.test("a cast gives the time, the normal and the tile or item", () => {
  const world = new PlatformerWorld(TileMap.fromText(["......#", "--../.#", "#######"]));
  const door = world.addSolid(rect(50, 0, 4, 12)), bat = world.addActor(rect(30, 2, 4, 4), FLOAT);
  const box = rect(0, 2, 4, 4), right = { x: 100, y: 0 }, left = { x: -1, y: 0 };
  assertEquals(world.cast(box, right), { time: 0.46, normal: left, tile: null, item: door });
  assertStrictEquals(world.cast(box, right, { actors: true })?.item, bat);
  assertStrictEquals(world.cast(box, right, { actors: true, maskBits: 2 })?.item, door);
  const wall = world.cast(box, right, { ignore: door })!;
  assertEquals([wall.time, wall.tile?.cell, wall.item], [0.92, { column: 6, row: 0 }, null]);
  assertEquals(world.cast(box, { x: 46, y: 0 }), null);
  assertEquals(world.cast(box, { x: 0, y: 20 })?.tile?.kind, "oneWay");
  assertEquals(world.cast(rect(0, 28, 4, 4), { x: 0, y: -99 }), null);
  const { normal } = world.cast(rect(40, 28, 4, 4), right)!;
  assertAlmostEquals(normal.x, -Math.SQRT1_2, 1e-12);
  assertAlmostEquals(normal.y, -Math.SQRT1_2, 1e-12);
  // Down onto the seam of a floor, with a box that has no size, and along a way that has no end.
  assertEquals(world.cast(rect(36, 20, 4, 4), { x: 16, y: 16 })?.normal, { x: 0, y: -1 });
  assertEquals(world.cast(rect(48, 20, 0, 0), { x: 0, y: 99 })?.normal, { x: 0, y: -1 });
  assertEquals(world.cast(box, { x: -1e300, y: -1e300 }), null);
});

Deno.test("a cast agrees with small steps through every kind of solid tile", () => {
  let hits = 0;
  for (let seed = 0; seed < 6; seed++) {
    const random = new Random(seed), level = randomLevel(random, { x: 7.3, y: -3.1 });
    const world = new PlatformerWorld(level.map), solids = new Outlines(level.solids);
    const all = new Outlines([...level.solids, ...level.ledges]);
    for (let i = 0; i < 100; i++) {
      const box = { ...randomPoint(random, level.bounds), width: 3, height: 5 };
      const delta = { x: random.range(-200, 200), y: random.range(-200, 200) };
      const at = (time: number) => ({
        ...box,
        x: box.x + delta.x * time,
        y: box.y + delta.y * time,
      });
      const hit = world.cast(box, delta), end = hit?.time ?? 1;
      for (let time = 0; time < end; time += 0.01) assert(!solids.intersect(grow(at(time), -1e-6)));
      if (hit) hits += +all.intersect(grow(at(end), 1e-6)) || NaN;
    }
  }
  assertGreater(hits, 400);
});

Deno.test("a projectile aimed at a tile's centre hits it from every direction at every speed", () => {
  const map = new TileMap();
  map.set(0, 0, "solid");
  for (const speed of [0.9, 7, 64, 1e3, 1e9]) {
    const world = new PlatformerWorld(map), hits = hitsOf(world);
    for (let step = 0; step < 72; step++) {
      const [x, y] = [Math.cos(step * Math.PI / 36), Math.sin(step * Math.PI / 36)];
      world.addProjectile(rect(7 - 90 * x, 7 - 90 * y, 2, 2), { x: speed * x, y: speed * y });
    }
    run(world, 100);
    assertEquals([hits.length, world.projectiles], [72, []]);
    for (const { projectile, tile, item, normal } of hits) {
      assertEquals([tile?.cell, item, projectile.isRemoved], [{ column: 0, row: 0 }, null, true]);
      const out = (projectile.x - 7) * normal.x + (projectile.y - 7) * normal.y;
      assertAlmostEquals(out, 9, 1e-6);
    }
  }
});

Deno.test("a projectile that starts inside a thin wall hits it at once", () => {
  const map = new TileMap();
  map.addShape({ polyline: [{ x: 1, y: -50 }, { x: 1, y: 50 }] }, { class: "pane" });
  const world = new PlatformerWorld(map), hits = hitsOf(world);
  for (const x of [-900, -1, 0, 900]) world.addProjectile(rect(0, 0, 2, 2), { x, y: 0 });
  world.step();
  assertEquals(
    hits.map(({ projectile, tile }) => [projectile.x, tile?.class]),
    Array(4).fill([0, "pane"]),
  );
});

Deno.test("a projectile falls, spares its owner, obeys its mask and never rides a slope", () => {
  const world = new PlatformerWorld(TileMap.fromText(["....../", "#######"])), hits = hitsOf(world);
  const owner = world.addActor(rect(0, 8, 8, 8)), friend = world.addActor(rect(20, 8, 8, 8));
  const foe = world.addActor(rect(40, 8, 8, 8), { categoryBits: 2 }), box = rect(2, 10, 2, 2);
  for (const maskBits of [1, 2, 0]) world.addProjectile(box, { x: 5, y: 0 }, { owner, maskBits });
  const lob = world.addProjectile(rect(0, -99, 2, 2), { x: 1, y: -2 }, { gravity: 0.5 });
  run(world, 4);
  assertEquals([lob.x, lob.y, lob.velocity.y], [4, -102, 0]);
  world.remove(lob);
  run(world, 30);
  assert(hits.length === 3 && hits[0].item === friend && hits[1].item === foe);
  assertEquals([hits[2].projectile.y, hits[2].tile?.cell?.column], [10, 6]);
});

Deno.test("a projectile and a fast actor or solid do not pass through each other", () => {
  const world = new PlatformerWorld([]), hits = hitsOf(world);
  const bat = world.addActor(rect(300, 0, 4, 4), FLOAT), ram = world.addSolid(rect(300, 50, 4, 4));
  bat.velocity.x = -900;
  world.on("tick", () => ram.moveBy(-900, 0));
  for (const y of [1, 51]) world.addProjectile(rect(0, y, 2, 2), { x: 1, y: 0 });
  world.step();
  assert(hits[0].item === bat && hits[1].item === ram);
});

Deno.test("a shot from a sinking lift does not hit the place where the lift was", () => {
  const { world, hero } = game([]), lift = world.addSolid(rect(0, 0, 48, 8)), hits = hitsOf(world);
  world.on("tick", () => {
    lift.moveBy(0, 9);
    world.addProjectile(rect(12, hero.y + 6, 2, 2), { x: 5, y: 0 }, { owner: hero });
  });
  run(world, 5);
  assertEquals([hits.length, world.projectiles.length], [0, 5]);
});

Deno.test("a projectile whose target an earlier hit has removed flies on", () => {
  const world = new PlatformerWorld([rect(50, 0, 4, 9)]), hits = hitsOf(world);
  world.addActor(rect(20, 0, 4, 9), FLOAT);
  world.on("hit", ({ item }) => item && world.remove(item));
  for (const y of [0, 4]) world.addProjectile(rect(0, y, 2, 2), { x: 30, y: 0 });
  run(world, 5);
  assertEquals(hits.map(({ projectile }) => projectile.x), [18, 48]);
});

function visitsOf(world: PlatformerWorld): string[] {
  const log: string[] = [];
  for (const name of ["enter", "leave"] as const) {
    world.on(name, ({ actor, zone }) => log.push(`${actor.class}${name} ${zone.class}`));
  }
  return log;
}

Deno.test("zones report entry and exit in the order of the way, also within one tick", () => {
  for (const speed of [3, 500]) {
    const world = new PlatformerWorld([]), log = visitsOf(world);
    world.addZone(rect(60, 0, 1, 9), { class: "far" });
    world.addZone(rect(20, 0, 1, 9), { class: "near" });
    world.addZone(rect(40, 0, 1, 9), { class: "masked", maskBits: 2 });
    world.addActor(rect(0, 0, 4, 4), FLOAT).velocity.x = speed;
    run(world, 30);
    assertEquals(log, ["enter near", "leave near", "enter far", "leave far"]);
  }
});

Deno.test("a teleport between zones gives the exit and then the entry, both ways", () => {
  const world = new PlatformerWorld([]), log = visitsOf(world);
  const zones = ["a", "b", "c"].map((name, i) =>
    world.addZone(rect(50 * i, 0, 9, 9), { class: name })
  );
  const actor = world.addActor(rect(0, 0, 4, 4), FLOAT);
  for (const zone of [zones[0], zones[2], zones[0]]) {
    actor.teleport(zone);
    run(world, 2);
  }
  world.remove(zones[0]);
  run(world, 2);
  assertEquals(log, ["enter a", "leave a", "enter c", "leave c", "enter a"]);
});

Deno.test("a zone that is moved sweeps over actors, and one that is teleported does not", () => {
  const world = new PlatformerWorld([FLOOR]), log = visitsOf(world);
  world.addActor(rect(50, -8, 8, 8), { pushable: true });
  const wave = world.addZone(rect(0, -8, 4, 8), { class: "wave" });
  run(world, 5);
  wave.teleport({ x: 200, y: -8 });
  world.step();
  assertEquals(log, []);
  for (const x of [0, 52, 53]) {
    wave.moveTo(x, -8);
    world.step();
  }
  assertEquals(log, ["enter wave", "leave wave", "enter wave"]);
});

Deno.test("a sword follows its owner, ignores it, and goes with it", () => {
  const { world, hero, hold } = game([FLOOR]), log = visitsOf(world);
  const sword = world.addZone(rect(12, 4, 10, 4), { class: "sword", follow: hero });
  world.addActor(rect(40, -14, 8, 14), { class: "slime " });
  hold({ right: true }, 14);
  assertEquals([sword.x, sword.y, log.splice(0)], [hero.x + 12, -10, ["slime enter sword"]]);
  sword.moveTo(-10, 4);
  hold({});
  assertEquals([sword.x, log.splice(0)], [hero.x - 10, ["slime leave sword"]]);
  assertAlmostEquals(sword.drawPosition.x, hero.drawPosition.x - 10, 1e-9);
  hero.teleport({ x: 500, y: -14 });
  assertEquals(classes(world.query(rect(491, -9, 1, 1))), ["sword"]);
  hold({});
  world.remove(hero);
  assertEquals([sword.isRemoved, world.zones, log], [true, [], []]);
});

Deno.test("moveBy is swept, senses and pushes, and keeps the jump", () => {
  const heights = [0, 1.5].map((wind) => {
    const { world, hero, hold } = game([FLOOR, rect(40, -200, 1, 200)]);
    world.on("tick", () => hero.moveBy(wind, 0));
    return [Math.min(...hold({ jump: true }, 50)), hero.x];
  });
  assertEquals(heights, [[heights[0][0], 0], [heights[0][0], 28]]);

  const { world, hero } = game([FLOOR]),
    crate = world.addActor(rect(50, -8, 8, 8), { pushable: true });
  let coins = 0;
  world.addPickup(rect(30, -4, 1, 1));
  world.on("pickup", () => coins++);
  hero.moveBy(900, 900);
  assertEquals([hero.x, hero.y, crate.x, coins, hero.drawPosition.x], [900, -14, 912, 1, 900]);
});

Deno.test("an unknown option or a bad value in a new call throws before anything changes", () => {
  const { world, hero, controller } = game([FLOOR]), box = rect(0, -50, 4, 4), up = { x: 0, y: -1 };
  const zone = world.addZone(box), stranger = game([]).hero, gone = world.addActor(box);
  world.remove(gone);
  const bad = (value: unknown) => value as never, yes = () => true;
  const faults: [() => unknown, string][] = [
    [() => world.addActor(box, bad({ blocks: true })), "blocks must be false,"],
    [() => world.addActor(box, bad({ pushable: 1 })), "pushable must be a boolean"],
    [() => world.addActor(box, { categoryBits: 1.5 }), "categoryBits must be a whole number"],
    [() => world.addActor(box, { maskBits: 2 ** 32 }), "maskBits must be from"],
    [() => world.query(box, bad({ klass: "x" })), 'no field "klass"'],
    [() => world.query(box, bad({ actors: true })), 'no field "actors"'],
    [() => world.query(box, bad({ ignore: [box] })), "ignore must be an item"],
    [() => world.query(box, bad(null)), "Cannot query: filter must be an object"],
    [() => world.query(rect(0, 0, -1, 1)), "box.width"],
    [() => world.cast(box, { x: NaN, y: 0 }), "delta.x"],
    [() => world.cast(box, up, bad({ actors: "yes" })), "actors must be a boolean"],
    [() => world.cast(box, up, bad({ class: 1 })), "class must be a string"],
    [() => world.addZone(box, bad({ kind: "solid" })), 'no field "kind"'],
    [() => world.addZone(box, { follow: stranger }), "follow must be an actor of this world"],
    [() => world.addZone(box, { follow: gone }), "follow has been removed"],
    [() => world.addZone(box, { follow: hero, maskBits: NaN }), "maskBits"],
    [() => zone.moveTo(1, NaN), "y must be a finite number"],
    [() => zone.moveBy(Infinity, 1), "x must be a finite number"],
    [() => zone.teleport(bad({ x: 1 })), "position.y"],
    [() => world.addProjectile(box, bad(undefined)), "velocity must be an object"],
    [() => world.addProjectile(box, up, { gravity: NaN }), "gravity"],
    [() => world.addProjectile(box, up, bad({ owner: zone })), "owner must be an actor"],
    [() => world.addProjectile(box, up, bad({ speed: 1 })), 'no field "speed"'],
    [() => hero.moveBy(1, NaN), "y must be a finite number"],
    [() => controller.setOptions({ runSpeed: 3, stepHeight: -1 }), "stepHeight"],
    [() => controller.setOptions(bad({ swim: 1 })), "swim must be a boolean"],
    [() => controller.addMove("swim", { starts: yes, tick: yes }), "name must be new"],
    [() => controller.addMove("fly", bad({ starts: yes })), "tick must be a function"],
    [() => controller.addMove("fly", bad({ starts: yes, tick: yes, end: yes })), 'no field "end"'],
  ];
  const before = snapshotPlatformer(world).hash();
  for (const [fault, message] of faults) assertThrows(fault, Error, message);
  assertEquals(snapshotPlatformer(world).hash(), before);
});
