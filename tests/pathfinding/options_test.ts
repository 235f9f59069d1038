import { assertEquals, assertThrows } from "@std/assert";
import { TileGrid } from "../../pathfinding/tiles/mod.ts";
import { warningsOf } from "../support/warnings.ts";
import { at, rect, scene, solid } from "./support.ts";

const { paths } = scene([solid("post", rect([-1, -1], [1, 1]))]);
const FROM = at(-3, 0), TO = at(3, 0), TILE = { x: 0, y: 0 }, SIZE = { width: 1, height: 1 };

/** The calls that have always taken unknown options, each with a misspelling and the name meant. */
const CALLS: [wrong: string, nearest: string, call: (options: never) => unknown][] = [
  ["partal", "partial", (options) => paths.planPath(FROM, TO, options)],
  ["withn", "within", (options) => paths.startSearch(FROM, TO, options)],
  ["blockd", "blocked", (options: object) => new TileGrid(options && { ...SIZE, ...options })],
  ["smoothe", "smooth", (options) => new TileGrid(SIZE).findPath(TILE, TILE, options)],
];

Deno.test("A planner warns once of a misspelt option, with the nearest valid name", () => {
  for (const [wrong, nearest, call] of CALLS) {
    const options = { [wrong]: true } as never;
    const warnings = warningsOf(() => [call(options), call(options)]);
    assertEquals(warnings.map((text) => /name is "(\w+)"/.exec(text)?.[1]), [nearest]);
  }
});

Deno.test("A planner refuses null for options by the name of the call", () => {
  for (const [, , call] of CALLS) {
    assertThrows(() => call(null as never), TypeError, "options must be an object, received null");
  }
});
