import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLessOrEqual,
  assertThrows,
} from "@std/assert";
import { TileGrid, type TilePoint } from "../../../pathfinding/tiles/mod.ts";
import { hasData } from "../../support/data.ts";
import { Random } from "../../support/random.ts";
import {
  type CostMap,
  drawn,
  isFree,
  LISTED_PRECISION,
  loadMap,
  mapNames,
  pathPrice,
  randomMap,
  referencePrices,
} from "./support.ts";

const ZERO = { x: 0, y: 0 };

function anyTile(random: Random, map: CostMap): TilePoint {
  return { x: random.int(0, map.width - 1), y: random.int(0, map.height - 1) };
}

function assertOptimal(random: Random, grid: TileGrid, map: CostMap, ways: 4 | 8): void {
  const start = anyTile(random, map), prices = referencePrices(map, start, ways);
  for (let i = 0; i < 25; i++) {
    const goal = anyTile(random, map), best = prices[goal.y * map.width + goal.x];
    const { status, points, length } = grid.findPath(start, goal, { ways });
    assertEquals(status, best < Infinity ? "found" : "unreachable");
    if (status === "unreachable") continue;
    assertEquals(points.at(-1) ?? start, goal);
    assertAlmostEquals(pathPrice(map, start, points), best, 1e-6);
    assertAlmostEquals(pathPrice({ ...map, costs: undefined }, start, points), length, 1e-9);
    if (ways === 4) assertEquals(length, points.length);
  }
}

Deno.test("TileGrid returns each tile after the start, and cuts no corner", () => {
  const grid = new TileGrid(drawn(".#.", "..."));
  assertEquals(grid.findPath(ZERO, { x: 2, y: 0 }), {
    status: "found",
    points: [{ x: 0, y: 1 }, { x: 1, y: 1 }, { x: 2, y: 1 }, { x: 2, y: 0 }],
    length: 4,
  });
  assertEquals(grid.findPath(ZERO, { x: 0.9, y: 0.9 }), { status: "found", points: [], length: 0 });
  assertEquals(
    new TileGrid(drawn(".#", "#.")).findPath(ZERO, { x: 1, y: 1 }).status,
    "unreachable",
  );
});

Deno.test("TileGrid calls an end that is blocked or off the grid unreachable", () => {
  const grid = new TileGrid(drawn(".#.", "..."));
  for (const end of [{ x: 1, y: 0 }, { x: -0.5, y: 0 }, { x: 3, y: 0 }, { x: 1e5, y: -1e300 }]) {
    assertEquals(grid.findPath(ZERO, end), { status: "unreachable", points: [], length: 0 });
    assertEquals(grid.findPath(end, ZERO).status, "unreachable");
  }
});

Deno.test("TileGrid with an origin and a cell size speaks the game's coordinates", () => {
  const grid = new TileGrid({ ...drawn("..", "#."), origin: { x: -32, y: 100 }, cellSize: 16 });
  assertEquals(grid.findPath({ x: -31, y: 101 }, { x: -1, y: 131 }), {
    status: "found",
    points: [{ x: -8, y: 108 }, { x: -8, y: 124 }],
    length: 32,
  });
  assertEquals(grid.tileAt({ x: -17, y: 116 }), { x: 0, y: 1 });
  assertEquals(grid.tileAt({ x: 0, y: 116 }), null);
});

Deno.test("TileGrid finds the cheapest path on random maps, 4 and 8 ways, with and without costs", () => {
  const random = new Random(1);
  for (let i = 0; i < 200; i++) {
    const map = randomMap(random, i % 4 === 0);
    assertOptimal(random, new TileGrid(map), map, i % 5 === 0 ? 4 : 8);
  }
});

Deno.test("TileGrid stays optimal as tiles are blocked, freed and priced", () => {
  const random = new Random(2);
  const map = drawn(...Array.from({ length: 5 }, () => ".".repeat(40))), grid = new TileGrid(map);
  for (let round = 0; round < 200; round++) {
    for (let edit = 0; edit < 6; edit++) {
      const { x, y } = anyTile(random, map), blocked = random.chance(0.3);
      map.blocked[y * map.width + x] = +blocked;
      grid.setBlocked(x, y, blocked);
      assertEquals(grid.isBlocked(x, y), blocked);
    }
    const { x, y } = anyTile(random, map);
    for (const cost of [9, 1]) {
      grid.setCost(x, y, map.costs![y * map.width + x] = cost);
      assertEquals(grid.getCost(x, y), cost);
      assertOptimal(random, grid, map, 8);
    }
  }
});

Deno.test("A smoothed tile path is no longer, and a tile-sized body clears every wall", () => {
  const random = new Random(3);
  let shortened = 0;
  for (let i = 0; i < 300; i++) {
    const map = randomMap(random, false), grid = new TileGrid(map);
    const start = anyTile(random, map), goal = anyTile(random, map);
    const plain = grid.findPath(start, goal), smooth = grid.findPath(start, goal, { smooth: true });
    assertEquals(smooth.points.at(-1), plain.points.at(-1));
    assertLessOrEqual(smooth.length, plain.length + 1e-9);
    if (smooth.length < plain.length - 0.1) shortened++;
    smooth.points.forEach((to, i) => {
      const from = smooth.points[i - 1] ?? start;
      for (let t = 0; t < 1; t += 0.01) {
        const x = from.x + (to.x - from.x) * t, y = from.y + (to.y - from.y) * t;
        for (const [u, v] of [[0.01, 0.01], [0.99, 0.01], [0.01, 0.99], [0.99, 0.99]]) {
          assert(isFree(map, Math.floor(x + u), Math.floor(y + v)));
        }
      }
    });
  }
  assertGreater(shortened, 40);
});

Deno.test("Smoothing crosses open ground in one line, and takes no short cut through a swamp", () => {
  const goal = { x: 6, y: 2 }, smooth = { smooth: true };
  assertEquals(new TileGrid({ width: 7, height: 3 }).findPath(ZERO, goal, smooth).points, [goal]);
  const swamp = new TileGrid(drawn(".......", "999999.", "999999."));
  assertEquals(swamp.findPath(ZERO, goal, smooth).points[0].y, 0);
});

Deno.test("TileGrid copies its input", () => {
  const map = drawn("..."), grid = new TileGrid(map);
  map.blocked[1] = 1;
  grid.setCost(1, 0, 5);
  assertEquals(grid.findPath(ZERO, { x: 2, y: 0 }).length, 2);
  assertEquals(map.costs, [1, 1, 1]);
});

Deno.test("TileGrid refuses bad arguments by name, and changes nothing", () => {
  const size = { width: 2, height: 1 }, grid = new TileGrid(size);
  const cases: [() => unknown, string][] = [
    [() => new TileGrid({ width: 0, height: 1 }), "width must be at least 1"],
    [() => new TileGrid({ width: 1e5, height: 1e5 }), "width × height must be"],
    [() => new TileGrid({ ...size, blocked: [0] }), "blocked.length must be width × height"],
    [() => new TileGrid({ ...size, blocked: [0, NaN] }), "blocked[1] must be"],
    [() => new TileGrid({ ...size, costs: [1, 0.5] }), "costs[1] must be from 1"],
    [() => new TileGrid({ ...size, cellSize: -1 }), "cellSize must be positive"],
    [() => new TileGrid({ ...size, origin: { x: NaN, y: 0 } }), "origin.x"],
    [() => grid.findPath({ x: NaN, y: 0 }, ZERO), "from.x"],
    [() => grid.findPath(ZERO, { x: 0, y: Infinity }), "to.y"],
    [() => grid.findPath(ZERO, ZERO, { ways: 6 as 4 }), "ways must be 4 or 8"],
    [() => grid.setBlocked(2, 0), "x must be from 0 to 1"],
    [() => grid.setBlocked(0.5, 0), "x must be a whole number"],
    [() => grid.setCost(0, 0, Infinity), "cost must be a finite number"],
    [() => grid.flowField({ x: NaN, y: 0 }), "goal.x"],
    [() => grid.flowField(ZERO).directionAt(0, NaN), "y must be a finite number"],
  ];
  for (const [run, message] of cases) assertThrows(run, RangeError, message);
  assertEquals([grid.isBlocked(0, 0), grid.getCost(0, 0)], [false, 1]);
});

Deno.test({
  name: "TileGrid gives the listed length on a sample of the Moving AI scenarios",
  ignore: !hasData("grids"),
  fn() {
    assertGreater(mapNames().length, 0);
    for (const name of mapNames()) {
      const { map, scenarios } = loadMap(name), grid = new TileGrid(map);
      for (const { start, goal, length } of scenarios.filter((_, i) => i % 60 === 0)) {
        const path = grid.findPath(start, goal);
        assertAlmostEquals(path.length, length, LISTED_PRECISION, name);
        assertAlmostEquals(pathPrice(map, start, path.points), length, LISTED_PRECISION, name);
      }
    }
  },
});
