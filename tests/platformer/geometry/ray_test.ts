import { assertAlmostEquals, assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { PlatformerWorld, TileMap } from "../../../platformer/mod.ts";
import { Random } from "../../support/random.ts";
import { everyForm, managerOf, rect } from "../support.ts";

const RIGHT = { x: 1, y: 0 }, DOWN = { x: 0, y: 1 };

Deno.test("a ray finds the nearest tile, with the point, the normal and the distance", () => {
  for (const level of everyForm(["..#.#"])) {
    const manager = managerOf(level), hit = manager.raycast({ x: 2, y: 5 }, { x: 7, y: 0 }, 100)!;
    assertEquals([hit.point, hit.normal], [{ x: 32, y: 5 }, { x: -1, y: 0 }]);
    assertEquals([hit.distance, hit.tile.x], [30, 32]);
    assertStrictEquals(
      manager.raycast({ x: 99, y: 5 }, { x: -1e-200, y: 0 }, 50, undefined, hit),
      hit,
    );
    assertEquals([hit.distance, hit.tile.x, hit.normal], [19, 64, RIGHT]);
  }
});

Deno.test("the range is inclusive, a start inside hits at 0, and no direction hits nothing", () => {
  for (const level of everyForm(["..#"])) {
    const manager = managerOf(level);
    const distance = (x: number, range: number, direction = RIGHT) =>
      manager.raycast({ x, y: 5 }, direction, range)?.distance;
    assertEquals([distance(2, 30), distance(2, 29.999)], [30, undefined]);
    assertEquals([distance(40, 10), distance(40, 0), distance(32, 0)], [0, 0, 0]);
    assertEquals([distance(48, Infinity), distance(2, Infinity, DOWN)], [undefined, undefined]);
    assertEquals(distance(-1e9, Infinity), 1e9 + 32);
    assertEquals(distance(40, 10, { x: 0, y: 0 }), undefined);
  }
});

Deno.test("a ray hits a wall of 1 px, or of none, from 100 offsets", () => {
  for (const wall of [rect(200, -500, 1, 1000), rect(200, -500, 0, 1000)]) {
    const map = new TileMap();
    map.addShape(wall);
    for (const manager of [managerOf([wall]), managerOf(map)]) {
      for (let i = 0; i < 100; i++) {
        const hit = manager.raycast({ x: i * 0.37, y: i }, { x: 1, y: (i - 50) / 100 }, 400);
        assertAlmostEquals(hit!.point.x, 200, 1e-9);
      }
      assertEquals(
        manager.raycast({ x: wall.x + wall.width, y: 0 }, { x: -1, y: 3 }, 0)?.distance,
        0,
      );
    }
  }
});

Deno.test("a ray passes along a floor and by a corner, but never through a seam", () => {
  for (const level of everyForm(["#....#", "####.#", "....#."])) {
    const manager = managerOf(level);
    const cast = (x: number, y: number, alongX: number, alongY: number) => {
      const hit = manager.raycast({ x, y }, { x: alongX, y: alongY }, 200);
      return hit && [hit.point.x, hit.point.y, hit.normal.x, hit.normal.y].map(Math.round);
    };
    assertEquals(cast(20, 16, 1, 0), [80, 16, -1, 0]);
    assertEquals(cast(32, 2, 0, 1), [32, 16, 0, -1]);
    assertEquals(cast(24, 8, 1, 1), [32, 16, 0, -1]);
    assertEquals(cast(8, -8, 1, 1), [32, 16, 0, -1]);
    assertEquals(cast(72, 24, -1, 1)?.slice(0, 2), [64, 32]);
  }
});

Deno.test("rays through the corners of tiles agree in every form of a level", () => {
  const random = new Random(4);
  for (let round = 0; round < 15; round++) {
    const row = () => Array.from({ length: 8 }, () => random.chance(0.25) ? "#" : ".").join("");
    const rows = Array.from({ length: 8 }, row), managers = everyForm(rows).map(managerOf);
    for (let i = 0; i < 300; i++) {
      const start = { x: 8 * random.int(-2, 18), y: 8 * random.int(-2, 18) };
      const direction = { x: random.int(-2, 2), y: random.int(-2, 2) };
      const [first, ...rest] = managers.map((manager) =>
        manager.raycast(start, direction, 150)?.distance ?? -1
      );
      const where = JSON.stringify({ rows, start, direction });
      for (const distance of rest) assertAlmostEquals(distance, first, 1e-9, where);
    }
  }
});

Deno.test("a ray meets a slope on its face, and other kinds only as asked", () => {
  const manager = managerOf(TileMap.fromText(["/-H^"]));
  const { point, normal } = manager.raycast({ x: 4, y: -10 }, DOWN, 99)!;
  assertAlmostEquals(point.y, 12, 1e-12);
  assertAlmostEquals(normal.x, -Math.SQRT1_2, 1e-12);
  assertAlmostEquals(normal.y, -Math.SQRT1_2, 1e-12);
  assertEquals(manager.raycast({ x: 20, y: -10 }, DOWN, 99)?.tile.kind, "oneWay");
  assertEquals(manager.raycast({ x: 20, y: 30 }, { x: 0, y: -1 }, 99), null);
  assertEquals(manager.raycast({ x: 17, y: 8 }, RIGHT, 99), null);
  assertEquals(manager.raycast({ x: 17, y: 8 }, RIGHT, 99, ["solid", "hazard"])?.distance, 31);
});

Deno.test("a ray refuses bad numbers by name", () => {
  const manager = managerOf([]);
  assertThrows(() => manager.raycast({ x: NaN, y: 0 }, RIGHT, 1), RangeError, "start.x");
  assertThrows(() => manager.raycast(DOWN, { x: 0, y: Infinity }, 1), RangeError, "direction.y");
  assertThrows(
    () => manager.raycast(DOWN, RIGHT, -1),
    RangeError,
    "maxDistance must be at least 0",
  );
  assertThrows(() => manager.raycast(DOWN, RIGHT, NaN), RangeError, "received NaN");
});

Deno.test("a ray that is a hair off a seam still hits, among few rectangles or many", () => {
  for (const level of everyForm(["....", "####"])) {
    const manager = managerOf(level);
    for (const hair of [1e-12, 5e-10, 1e-9, 2e-9, 1e-6].flatMap((hair) => [hair, -hair])) {
      for (const y of [0, -1e6]) {
        const hit = manager.raycast({ x: 32 + hair, y }, DOWN, Infinity);
        assertEquals([hit?.point.y, hit?.normal], [16, { x: 0, y: -1 }]);
      }
    }
  }
});

Deno.test("a hit in `out` equals a fresh one, and changes no tile of an earlier hit", () => {
  const map = TileMap.fromText(["#/-\\"]);
  map.addShape({ polyline: [{ x: 64, y: 8 }, { x: 80, y: 0 }] }, { class: "rope" });
  const world = new PlatformerWorld(map);
  world.addSolid(rect(80, 0, 16, 4), { class: "lift" });
  for (const [caster, width] of [[managerOf(map), 80], [world, 96]] as const) {
    const out = caster.raycast({ x: 20, y: -9 }, DOWN, 99)!, first = out.tile;
    for (const x of [4, 20, 70, 36, 52, width - 4, 4]) {
      caster.raycast({ x, y: -9 }, DOWN, 99, undefined, out);
      assertEquals(out, caster.raycast({ x, y: -9 }, DOWN, 99));
    }
    assertEquals(first, map.get(1, 0)[0]);
  }
});
