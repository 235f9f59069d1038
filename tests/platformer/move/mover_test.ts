import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertFalse,
  assertLess,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import { CollisionManager, PhysicsBody, type Rect, TileMap } from "../../../platformer/mod.ts";
import { Random } from "../../support/random.ts";
import { everyForm, flags, FLOOR, managerOf, rect, tilesOf, Walker } from "../support.ts";

const ROOM = ["#######", "#.....#", "#.....#", "#.....#", "#######"];

Deno.test("a falling body lands flush, with onGround", () => {
  for (const level of everyForm(ROOM)) {
    const { box, body } = new Walker(level, rect(40, 17.3, 12, 14)).run(0, 30);
    assertEquals([box.y, body.velocity.y, flags(body)], [50, 0, ["onGround"]]);
  }
});

Deno.test("a body that runs right into a wall stops flush, with onWallRight", () => {
  for (const level of everyForm(ROOM)) {
    const { box, body } = new Walker(level, rect(40, 50, 12, 14)).run(3.7, 30);
    assertEquals([box.x, body.velocity.x, flags(body)], [84, 0, ["onGround", "onWallRight"]]);
  }
});

Deno.test("a one-tile wall stops an 8 × 8 body at 100 and 10,000 px a tick, in all four directions", () => {
  const ways = [
    [1, 0, 88, 36, "onWallRight"],
    [-1, 0, 16, 36, "onWallLeft"],
    [0, 1, 52, 56, "onGround"],
    [0, -1, 52, 16, "onCeiling"],
  ] as const;
  for (const level of everyForm(ROOM)) {
    for (const speed of [100, 10_000, 1e15]) {
      for (const [x, y, endX, endY, flag] of ways) {
        const { box, body } = new Walker(level, rect(52, 36, 8, 8)).move(x * speed, y * speed);
        assertEquals([box.x, box.y, flags(body)], [endX, endY, [flag]]);
        assertEquals(Math.abs(body.velocity.x) + Math.abs(body.velocity.y), 0);
      }
    }
  }
});

Deno.test("the flags hold on every step at 30, 60 and 240 Hz, standing and pressing on a wall", () => {
  for (const level of everyForm(ROOM)) {
    for (const rate of [30, 60, 240]) {
      const still = new Walker(level, rect(40.1, 64 - 13.7, 12, 13.7));
      const pressing = new Walker(level, rect(16, 50, 12, 14));
      for (let step = 0; step < 600; step++) {
        assertEquals(flags(still.run(0, 1, 1 / rate).body).join(), "onGround");
        assertEquals(flags(pressing.run(-2, 1, 1 / rate).body).join(), "onGround,onWallLeft");
      }
    }
  }
});

Deno.test("a flag needs contact, and goes as soon as the body moves away", () => {
  const walker = new Walker(tilesOf(ROOM), rect(16, 50, 12, 14)).move(0, 0);
  assertEquals(flags(walker.body), ["onGround", "onWallLeft"]);
  walker.body.velocity = { x: 1, y: -1 };
  walker.manager.resolveCollisions(walker.box, walker.body.velocity, walker.body, 0);
  assertEquals(flags(walker.body), []);
  assertEquals(flags(new Walker([rect(0, 0, 16, 16)], rect(16, -8, 8, 8)).move(0, 0).body), []);
});

Deno.test("it sweeps horizontally and then vertically", () => {
  for (const level of everyForm(["..", ".#"])) {
    assertEquals(new Walker(level, rect(4, 4, 8, 8)).move(10, 10).box, rect(14, 8, 8, 8));
  }
});

Deno.test("a jump that peaks under a one-way top falls back, and one that clears it lands", () => {
  const map = new TileMap({ y: 100 });
  map.set(0, 0, "oneWay");
  map.set(0, 4, "solid");
  for (const [peak, rest] of [[104, 164], [99, 100]]) {
    const walker = new Walker(map, rect(4, 156, 8, 8)).move(0, peak - 164);
    assertEquals([walker.box.y + 8, flags(walker.body)], [peak, []]);
    walker.body.velocity.y = 0;
    for (let tick = 0, feet = peak; tick < 40; tick++, feet = walker.box.y + 8) {
      assert(walker.run(0).box.y + 8 >= feet, "it snapped up");
    }
    assertEquals(walker.box.y + 8, rest);
  }
});

Deno.test("one-way tiles and ladder tops hold from above alone, unless the body ignores them", () => {
  for (const top of ["-", "H"]) {
    const map = TileMap.fromText(["...", `.${top}.`, ".H.", "###"]);
    assertEquals(new Walker(map, rect(20, 0, 8, 8)).move(0, 1000).box.y, 8);
    assertEquals(new Walker(map, rect(0, 20, 8, 8)).move(40, 0).box.x, 40);
  }
  const ladder = TileMap.fromText([".", "H", "H", "#"]),
    dropper = new Walker(ladder, rect(4, 8, 8, 8));
  assertEquals(new Walker(ladder, rect(4, 10, 8, 8)).move(0, 50).box.y, 40, "rungs do not hold");
  dropper.body.ignoreOneWay = true;
  assertEquals(dropper.move(0, 50).box.y, 40);
});

Deno.test("a replay gives one track wherever the map lies, and in any order of tiles", () => {
  const rows = ["#..........#", "#...##.....#", "#.......#..#", "#.#.....#..#", "############"];
  const hilly = ["#..........#", "#..--......#", "#......./\\.#", "#./#\\../##\\#", "############"];
  const track = (level: TileMap | Rect[], x: number, y: number) => {
    const random = new Random(1), walker = new Walker(level, rect(x + 17, y, 11.5, 13.5));
    return Array.from({ length: 900 }, (_, tick) => {
      if (walker.body.onGround && random.chance(0.05)) walker.body.velocity.y = -7.3;
      walker.run(tick % 200 < 100 ? 2.3 : -1.9);
      return [walker.box.x - x, walker.box.y - y];
    }).flat();
  };
  for (const text of [rows, hilly]) {
    const expected = track(TileMap.fromText(text), 0, 0), random = new Random(2);
    for (const [x, y] of [[0, 0], [-1000, -520], [7, -3]]) {
      const shuffled = new TileMap();
      const shapes = TileMap.fromText(text, { x, y }).shapes()
        .map((shape) => ({ shape, key: random.next() })).sort((a, b) => a.key - b.key)
        .map(({ shape }) => shape);
      for (const { points, kind } of shapes) shuffled.addShape({ polygon: points }, { kind });
      const levels = [TileMap.fromText(text, { x, y }), shuffled, ...text === rows ? [shapes] : []];
      for (const level of levels) {
        track(level, x, y).forEach((value, i) => assertAlmostEquals(value, expected[i], 1e-9));
      }
    }
  }
});

Deno.test("fractions of a pixel add up the same in both directions", () => {
  for (const speed of [2.4, -2.4, 0.4, -0.4]) {
    const { box } = new Walker([FLOOR], rect(0, -8, 8, 8)).run(speed, 100);
    assertAlmostEquals(box.x, 100 * speed, 1e-9);
  }
});

Deno.test("a body fits a gap of its own size, and catches on no seam", () => {
  for (const level of everyForm(["######", "......", "######"])) {
    const { box, body } = new Walker(level, rect(-20, 16, 16, 16)).move(25, 0).run(1.1, 50);
    assertAlmostEquals(box.x, 60, 1e-9);
    assertEquals(flags(body), ["onGround", "onCeiling"]);
  }
});

Deno.test("a body that starts inside is moved out the short way", () => {
  for (const level of everyForm(["####", "####", "####"])) {
    for (const [x, y, endX, endY] of [[20, -5, 20, -8], [2, 20, -8, 20], [30, 38, 30, 48]]) {
      assertEquals(new Walker(level, rect(x, y, 8, 8)).move(0, 0).box, rect(endX, endY, 8, 8));
    }
  }
  for (const level of everyForm(ROOM)) {
    assertEquals(new Walker(level, rect(14, 58, 8, 8)).move(0, 0).box, rect(16, 56, 8, 8));
  }
});

Deno.test("rectangles may be of any size and anywhere", () => {
  const tiles = [rect(-1e12, 0, 2e12, 1e6), rect(5e9, -100, 0, 100), rect(-3, -0.01, 0.01, 0.01)];
  const walker = new Walker(tiles, rect(0, -8, 8, 8));
  assertEquals(walker.move(1e11, 5).box, rect(5e9 - 8, -8, 8, 8));
  assertAlmostEquals(walker.move(-1e11, 5).box.x, -2.99, 1e-9);
  assertEquals(new Walker([], rect(0, 0, 8, 8)).move(3, 4).box, rect(3, 4, 8, 8));
});

Deno.test("hits name the tiles of the last move, with their faces", () => {
  for (const level of everyForm(ROOM)) {
    const walker = new Walker(level, rect(60, 40, 12, 14));
    const hits = () => walker.manager.hits.map(({ tile, side }) => `${tile.x} ${tile.y} ${side}`);
    walker.move(-2, 30).manager.collides(rect(0, 0, 99, 99));
    assertEquals(hits(), ["48 64 top", "64 64 top"]);
    walker.move(30, 0);
    assertEquals(hits(), ["96 48 left", "80 64 top"]);
    walker.move(-1, -1);
    assertEquals(hits(), []);
  }
  const walker = new Walker([FLOOR], rect(0, -9, 8, 8)).move(0, 5);
  assertStrictEquals(walker.manager.hits[0].tile, FLOOR);
});

Deno.test("a probe finds the kinds it asks for, and touching is not colliding", () => {
  const manager = managerOf(TileMap.fromText(["#-H^/"]));
  assert(manager.collides(rect(15, 0, 8, 8)));
  assertFalse(manager.collides(rect(16, 0, 48, 16)));
  assert(manager.collides(rect(16, 0, 48, 16), ["hazard"]));
  assertFalse(manager.collides(rect(64, 0, 8, 8)), "above the slope");
  assertFalse(managerOf([FLOOR]).collides(rect(0, 0, 8, 8), ["ladder"]));
});

Deno.test("a separate velocity is stopped along with the body's", () => {
  const body = new PhysicsBody(), velocity = { x: 1, y: 9 }, box = rect(0, -9, 8, 8);
  body.velocity = { ...velocity };
  assertStrictEquals(managerOf([FLOOR]).resolveCollisions(box, velocity, body), box);
  assertEquals([velocity, body.velocity], [{ x: 1, y: 0 }, { x: 1, y: 0 }]);
});

Deno.test("bad input to the mover is refused by name, with the body and the level unchanged", () => {
  const { manager, box, body } = new Walker([FLOOR], rect(0, -8, 8, 8)).run(1);
  const before = JSON.stringify([box, body]), fine = { x: 1, y: 1 };
  const faults: [() => unknown, string][] = [
    [() => manager.resolveCollisions(box, { x: NaN, y: 0 }, body), "velocity.x must be a finite"],
    [() => manager.resolveCollisions({ ...box, y: NaN }, fine, body), "hitbox.y must be a finite"],
    [() => manager.resolveCollisions({ ...box, width: -2 }, fine, body), "hitbox.width must be at"],
    [() => manager.resolveCollisions(box, fine, body, -1), "dt must be at least 0, received -1"],
    [() => manager.resolveCollisions(box, { x: 1e308, y: 0 }, body, 9), "the end of the move"],
    [() => manager.setTiles([FLOOR, rect(0, 0, 1, -4)]), "tiles[1].height must be at least 0"],
    [() => manager.collides(box, ["lava" as "solid"]), 'received "lava"'],
    [() => new CollisionManager({ maxSlope: -1 }), "maxSlope must be from 0 to 1000"],
  ];
  for (const [fault, message] of faults) assertThrows(fault, RangeError, message);
  assertThrows(() => manager.setTiles({} as Rect[]), TypeError, "an array or a TileMap");
  assertThrows(() => manager.resolveCollisions(box, fine, null!), TypeError, "body.velocity");
  assertThrows(() => manager.resolveCollisions(null!, fine, body), TypeError, "hitbox must be an");
  assertEquals(JSON.stringify([box, body]), before);
  assertLess(manager.resolveCollisions(box, fine, body).y, -7.9);
});
