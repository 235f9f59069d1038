import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertLess,
  assertStrictEquals,
} from "@std/assert";
import { TileGrid } from "../../../pathfinding/tiles/mod.ts";
import { Random } from "../../support/random.ts";
import { drawn, isFree, randomMap, referencePrices } from "./support.ts";

const ZERO = { x: 0, y: 0 };

Deno.test("A flow field holds the cheapest distances, and leads every chaser home between the walls", () => {
  const random = new Random(4), origin = { x: -100, y: 7 }, cellSize = 4, out = { x: 0, y: 0 };
  for (let i = 0; i < 80; i++) {
    const map = randomMap(random, i % 3 === 0), { width, height } = map;
    const within = (x: number, y: number) => ({
      x: origin.x + (x + random.next()) * cellSize,
      y: origin.y + (y + random.next()) * cellSize,
    });
    const home = { x: random.int(0, width - 1), y: random.int(0, height - 1) };
    map.blocked[home.y * width + home.x] = 0;
    const grid = new TileGrid({ ...map, origin, cellSize }), goal = within(home.x, home.y);
    const field = grid.flowField(origin);
    field.directionAt(goal.x, goal.y);
    field.update(goal);
    referencePrices(map, home).forEach((price, tile) => {
      const at = within(tile % width, Math.floor(tile / width));
      assertAlmostEquals(field.distanceAt(at.x, at.y), price * cellSize, 1e-6);
      if (price === Infinity || !random.chance(0.01)) return;
      for (let steps = 0; Math.hypot(at.x - goal.x, at.y - goal.y) > 0.5; steps++) {
        assertLess(steps, 200 + 40 * price, `map ${i}, tile ${tile}`);
        assertStrictEquals(field.directionAt(at.x, at.y, out), out);
        assertAlmostEquals(Math.hypot(out.x, out.y), 1, 1e-12);
        at.x += out.x * 0.5;
        at.y += out.y * 0.5;
        const { x, y } = grid.tileAt(at)!;
        assert(isFree(map, x, y), `map ${i}, tile ${tile}`);
      }
    });
  }
});

Deno.test("A flow field points straight at the goal across open ground", () => {
  const field = new TileGrid({ width: 20, height: 20 }).flowField({ x: 13.25, y: 6.5 });
  assertEquals(field.directionAt(1.25, 1.5), { x: 12 / 13, y: 5 / 13 });
  assertEquals(field.directionAt(13.25, 6.5), ZERO);
});

Deno.test("A flow field steers toward the middle of a doorway", () => {
  const field = new TileGrid(drawn(".#.", "...", ".#.")).flowField({ x: 2.5, y: 0.5 });
  assertEquals(field.directionAt(0.5, 1.5), { x: 1, y: 0 });
  assertLess(field.directionAt(0.5, 1.9).y, -0.3);
  assertLess(0.3, field.directionAt(0.5, 1.1).y);
});

Deno.test("A flow field is zero with no route, and leads out of a wall by the near side", () => {
  const sealed = new TileGrid(drawn(".#.")).flowField(ZERO);
  assertEquals(sealed.directionAt(2.5, 0.5, { x: 9, y: 9 }), ZERO);
  assertEquals(sealed.directionAt(-1e5, 0.5), ZERO);
  assertEquals(sealed.distanceAt(2.5, 0.5), Infinity);
  const field = new TileGrid(drawn(".#.", ".#.", "...")).flowField(ZERO);
  assertEquals(field.directionAt(1.1, 0.5), { x: -1, y: 0 });
  assertEquals(field.directionAt(1.9, 0.5), { x: 1, y: 0 });
  assertEquals(new TileGrid(drawn("##")).flowField(ZERO).directionAt(0.5, 0.5), ZERO);
});

Deno.test("A flow field moves a goal that is blocked or off the grid to the nearest free tile", () => {
  const grid = new TileGrid(drawn("..#####.."));
  assertEquals(grid.flowField({ x: 4.4, y: 0.5 }).distanceAt(1, 0), 0);
  assertEquals(grid.flowField({ x: 4.6, y: 0.5 }).distanceAt(7, 0), 0);
  assertEquals(grid.flowField({ x: 1e5, y: -1e5 }).distanceAt(8, 0), 0);
});

Deno.test("A flow field sees an edit of the grid only when it is updated", () => {
  const grid = new TileGrid(drawn("...")), goal = { x: 2.5, y: 0.5 }, field = grid.flowField(goal);
  grid.setBlocked(1, 0);
  assertEquals(field.directionAt(0.5, 0.5), { x: 1, y: 0 });
  field.update(goal);
  assertEquals(field.directionAt(0.5, 0.5), ZERO);
});
