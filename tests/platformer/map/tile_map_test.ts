import { assert, assertEquals, assertFalse, assertStrictEquals, assertThrows } from "@std/assert";
import { type TileDefinition, TileMap } from "../../../platformer/mod.ts";
import { managerOf, rect, Walker } from "../support.ts";

function cornersOf(tile: TileDefinition): string[] {
  const map = new TileMap();
  map.set(0, 0, tile);
  return map.get(0, 0).map(({ points }) => points.map(({ x, y }) => `${x},${y}`).sort().join(" "));
}

Deno.test("a text level has every kind of tile, at any origin and tile size", () => {
  const map = TileMap.fromText("\r\n#-H\r\n^ /\r\n", {
    x: -5,
    y: 3,
    tileWidth: 10,
    tileHeight: 20,
  });
  assertEquals(map.shapes().map(({ kind }) => kind), [
    "solid",
    "oneWay",
    "ladder",
    "hazard",
    "solid",
  ]);
  assertEquals(map.measure(), rect(-5, 3, 30, 40));
  assertEquals(map.cellAt({ x: -6, y: 23 }), { column: -1, row: 1 });
  assertEquals(map.get(2, 1)[0].cell, { column: 2, row: 1 });
  assertEquals([map.get(1, 1), new TileMap().measure()], [[], null]);
});

Deno.test("slopes are cut off at the cell, and flip with it", () => {
  assertEquals(cornersOf({ slope: [0, 0.5] }), ["0,16 16,16 16,8"]);
  assertEquals(cornersOf({ slope: [0, 1], flipX: true }), ["0,0 0,16 16,16"]);
  assertEquals(cornersOf({ slope: [0, 0.5], flipDiagonal: true }), ["16,0 16,16 8,16"]);
  assertEquals(cornersOf({ slope: [0, 2] }), ["0,16 8,0 8,16", "16,0 16,16 8,0 8,16"]);
});

Deno.test("a concave outline collides as drawn", () => {
  const map = new TileMap(), xy = [[0, 0], [10, 0], [10, 30], [30, 30], [30, 0], [40, 0], [40, 40]];
  map.addShape({ polygon: [...xy, [0, 40]].map(([x, y]) => ({ x, y })) });
  assertEquals(
    new Walker(map, rect(15, -20, 8, 8)).move(0, 99).move(99, 0).box,
    rect(22, 22, 8, 8),
  );
});

Deno.test("a hit carries the tile's class and properties", () => {
  const properties = { grip: 0.1 };
  const map = TileMap.fromText([".", "~"], { legend: { "~": { class: "ice", properties } } });
  const { manager } = new Walker(map, rect(4, 0, 8, 8)).move(0, 20);
  const ray = manager.raycast({ x: 4, y: 4 }, { x: 0, y: 1 }, 99)!;
  for (const { tile } of [manager.hits[0], ray]) {
    assertEquals([tile.class, tile.cell], ["ice", { column: 0, row: 1 }]);
    assertStrictEquals(tile.properties, properties);
  }
});

Deno.test("edits apply from the next move and the next ray", () => {
  const map = TileMap.fromText(["....", "####"]), walker = new Walker(map, rect(20, 8, 8, 8));
  const below = () => walker.manager.raycast({ x: 24, y: 4 }, { x: 0, y: 1 }, 9999)?.tile;
  assert(walker.run(0).body.onGround);
  assertEquals(below()?.class, "");
  map.set(1, 1, { class: "cracked" });
  assertEquals(below()?.class, "cracked");
  map.set(1, 1, null);
  assertFalse(walker.run(0).body.onGround);
  assertEquals(below(), undefined);

  const remove = map.addShape(rect(0, 20, 64, 1));
  assertEquals(walker.move(0, 9).box.y, 12);
  remove();
  remove();
  map.set(1, 300, "solid");
  map.add(1, 300, { shapes: [rect(0, -40, 16, 2)] });
  assertEquals([map.get(1, 300).length, below()?.y], [2, 4760]);
  assertEquals(walker.run(0, 400).box.y, 4752);
});

Deno.test("tiles a billion columns apart both work", () => {
  const map = new TileMap();
  for (const column of [0, 1e9]) map.set(column, column / 2, "solid");
  assertEquals(new Walker(map, rect(4, -20, 8, 8)).move(0, 30).box.y, -8);
  assertEquals(new Walker(map, rect(0, 8e9, 8, 8)).move(1e11, 0).box.x, 16e9 - 8);
  assertEquals(
    managerOf(map).raycast({ x: 0, y: 8e9 + 1 }, { x: 1, y: 0 }, Infinity)?.distance,
    16e9,
  );
});

Deno.test("a bad level is refused with the row and column, or the value", () => {
  const map = TileMap.fromText(["#"]), bowTie = [[0, 0], [9, 9], [9, 0], [0, 9]];
  const faults: [() => unknown, string][] = [
    [() => TileMap.fromText(["###", "###", "#"]), "row 2 has 1 columns and row 0 has 3"],
    [() => TileMap.fromText(["##", "###"]), "they part at column 2"],
    [() => TileMap.fromText(["##", "#?"]), '"?" at row 1, column 1 is not in the legend'],
    [() => new TileMap({ tileWidth: -16 }), "tileWidth must be positive, received -16"],
    [() => map.set(0.5, 0, "solid"), "column must be a whole number, received 0.5"],
    [() => map.set(0, 0, { slope: [0, NaN] }), "slope[1] must be a finite number"],
    [() => map.set(0, 0, { shapes: [rect(0, 0, -1, 1)] }), "shapes[0].width"],
    [() => map.set(0, 0, "lava" as "solid"), 'received "lava"'],
    [() => map.addShape({ polygon: bowTie.map(([x, y]) => ({ x, y })) }), "crosses itself"],
  ];
  for (const [fault, message] of faults) assertThrows(fault, RangeError, message);
  assertEquals(map.shapes(), TileMap.fromText(["#"]).shapes());
});

Deno.test("a misspelt option or key of a tile is refused, rather than making a wrong level", () => {
  assertThrows(() => new TileMap({ tileSize: 8 } as object), TypeError, '"tileSize"');
  assertThrows(() => TileMap.fromText("#", { tileSize: 8 } as object), TypeError, '"tileSize"');
  const map = new TileMap();
  assertThrows(() => map.set(0, 0, { oneWay: true } as object), TypeError, '"oneWay"');
  assertEquals(map.shapes(), []);
});
