import { assert, assertEquals, assertThrows } from "@std/assert";
import { TileGrid } from "../../../pathfinding/tiles/mod.ts";
import { TileMap } from "../../../platformer/mod.ts";
import { warningsOf } from "../../support/warnings.ts";

/** A grid as text, with its highest row first. */
function picture(grid: TileGrid): string[] {
  return Array.from(
    { length: grid.height },
    (_, y) =>
      Array.from({ length: grid.width }, (_, x) => grid.isBlocked(x, y) ? "#" : ".").join(""),
  ).reverse();
}

Deno.test("A grid blocks the tiles that a map's solids cover, with Y up", () => {
  const map = TileMap.fromText(["#####", "#H-/#", "#^..#", "#####"], { x: 32, y: -16 });
  const grid = TileGrid.fromTileMap(map);
  assertEquals(picture(grid), ["#####", "#..##", "#...#", "#####"]);
  assertEquals(grid.findPath({ x: 3.5, y: -0.5 }, { x: 5.2, y: -1.9 }).points.at(-1), {
    x: 5.5,
    y: -1.5,
  });
  const inPixels = TileGrid.fromTileMap(map, { pixelsPerUnit: 1 });
  assertEquals([inPixels.tileAt({ x: 33, y: 15 }), inPixels.tileAt({ x: 31, y: 15 })], [{
    x: 0,
    y: 3,
  }, null]);
});

Deno.test("Shapes off the grid and lines block what they cross, and open sides have a way round", () => {
  const map = new TileMap();
  map.addShape({ polygon: [{ x: 0, y: 0 }, { x: 48, y: 48 }, { x: 0, y: 48 }] });
  map.addShape({ polyline: [{ x: 80, y: 0 }, { x: 80, y: 16 }] });
  assertEquals(picture(TileGrid.fromTileMap(map)), [
    ".......",
    "#...##.",
    "##.....",
    "###....",
    ".......",
  ]);
  assertEquals(picture(TileGrid.fromTileMap(TileMap.fromText(["##"]))), ["....", ".##.", "...."]);
  assert(!picture(TileGrid.fromTileMap(new TileMap())).join().includes("#"));
});

Deno.test("Oblong cells are cut into squares", () => {
  const map = TileMap.fromText(["###", "#.#", "###"], { tileWidth: 16, tileHeight: 8 });
  assertEquals(picture(TileGrid.fromTileMap(map)), ["######", "##..##", "######"]);
});

Deno.test("Clearance closes the doors that a walker does not fit", () => {
  const room = "#.........#",
    rows = ["###########", room, room, room, "##.###...##", room, room, room, "###########"];
  const map = TileMap.fromText(rows),
    door = (clearance: number): string => picture(TileGrid.fromTileMap(map, { clearance }))[4];
  assertEquals([0.45, 0.5, 0.9, 1.6].map(door), [
    "##.###...##",
    "##.###...##",
    "#######.###",
    "###########",
  ]);
  assertEquals(
    picture(TileGrid.fromTileMap(map, { clearance: 14, pixelsPerUnit: 1 }))[4],
    "#######.###",
  );
});

Deno.test("fromTileMap refuses bad input, and the released calls warn of a misspelt option", () => {
  const map = TileMap.fromText(["#"]);
  assertThrows(() => TileGrid.fromTileMap(null!), TypeError, "map must be a TileMap");
  assertThrows(
    () => TileGrid.fromTileMap(map, { radius: 1 } as never),
    TypeError,
    'no field "radius"',
  );
  assertThrows(() => TileGrid.fromTileMap(map, { clearance: -1 }), RangeError, "clearance");
  map.set(1e6, 1e6, "solid");
  assertThrows(() => TileGrid.fromTileMap(map), RangeError, "its tiles must be");
  const point = { x: 0, y: 0, z: 5 },
    warnings = warningsOf(() => {
      const grid = new TileGrid({ width: 1, height: 1, origin: point, cost: [2] } as never);
      for (const _ of [1, 2]) grid.findPath(point, point, { smoth: true } as never);
      assertThrows(() => grid.findPath(point, point, null!), TypeError, "Cannot find a path");
    });
  assertEquals(warnings.map((text) => text.match(/name is "(\w+)"/)![1]), ["costs", "smooth"]);
});
