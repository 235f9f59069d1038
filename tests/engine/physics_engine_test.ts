import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertFalse,
  assertGreater,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import { Vector3 } from "../../core/three.ts";
import { DebugLines, PhysicsEngine } from "../../engine/mod.ts";
import { at, block, ramp } from "../controller/support.ts";
import { idsOf, pillar } from "../grid/support.ts";
import { assertNear } from "../hitboxes/support.ts";
import { engineWith } from "./support.ts";

Deno.test("the engine's queries and paths follow its obstacles", () => {
  const engine = engineWith([pillar("a", 5, 0, 1), pillar("b", 0, 9)]);
  const from = at(0, 0.5, 0), to = at(10, 0.5, 0);
  engine.prepare(0.5);
  assertEquals([engine.raycast(from, to).distance, engine.raycast(from, to, 1).distance], [4, 3]);
  assertEquals(engine.checkCollision(at(3.75, 0, 0)).penetration, 0.25);
  assertGreater(engine.planPath(from, to).length, 10.4);
  assertEquals(engine.startSearch(from, to).step(Infinity), "found");
  engine.moveObstacle("a", at(5, 0, 1.6));
  assertEquals([engine.findPath(from, to).length, engine.hasLineOfSight(from, to, 0.7)], [
    1,
    false,
  ]);
  engine.updateObstacle("a", { type: "trigger" });
  assert(engine.hasLineOfSight(from, to, 0.7));
  assertEquals([engine.removeObstacle("a"), idsOf(engine.getObstacles())], [true, ["b"]]);
});

Deno.test("gridSize is another name for cellSize", () => {
  const engine = engineWith([block("box", [0, 1], [0, 1], [0, 1])], { gridSize: 2 });
  assertFalse(engine.grid.isCellWalkable(25, 25));
  assertThrows(() => new PhysicsEngine({ gridSize: 0 }), RangeError, "received 0");
  assertThrows(() => new PhysicsEngine(0.5 as never), TypeError, "config");
});

Deno.test("the nearest interactable is measured to its surface, and not through walls", () => {
  const engine = engineWith([
    block("mural", [-20, 20], [0, 3], [2, 2.1], { interactionDistance: 2 }),
    block("switch", [0, 0.1], [0, 1], [-1.1, -1], { interactionDistance: 1.2, layers: 2 }),
    block("safe", [9, 10], [0, 1], [2.2, 3], { interactionDistance: 9 }),
    block("upstairs", [14, 16], [3.2, 4], [-3, -1], { interactionDistance: 4 }),
    block("ceiling", [12, 19], [3, 3.2], [-9, 2]),
    block("zone", [-9, -8], [0, 1], [0, 1], { type: "trigger", interactionDistance: 0 }),
  ]);
  const nearest = (x: number, z: number, filter?: object) =>
    engine.getNearestInteractable(at(x, 0.5, z), filter)?.id;
  assertEquals([nearest(0, 0), nearest(0, 0.6), nearest(5, -0.01)], ["switch", "mural", undefined]);
  assertEquals([nearest(0, 0, { mask: 1 }), nearest(0, 0, { ignore: ["switch"] })], [
    "mural",
    "mural",
  ]);
  assertEquals([nearest(9.5, -1), nearest(9.5, 9), nearest(15, -2)], [
    undefined,
    "safe",
    undefined,
  ]);
  assertEquals(nearest(-8.5, 0.5), "zone");
  assertThrows(() => engine.getNearestInteractable(at(0, NaN, 0)), RangeError, "position.y");
});

Deno.test("a thing never hides itself, and a table does not hide what stands on it", () => {
  const engine = engineWith([
    block("screen", [3, 3.1], [0, 1], [-1, 1], { group: "kiosk", interactionDistance: 1.5 }),
    block("case", [1, 1.1], [0, 2], [-2, 2], { group: "kiosk" }),
    block("table", [20, 22], [0, 0.9], [-1, 1]),
    block("vase", [20.9, 21.1], [0.9, 1.2], [-0.1, 0.1], { interactionDistance: 2 }),
    { ...ramp("slide", [40, 44], 4), interactionDistance: 1 },
  ]);
  const nearest = (x: number, y = 0.5) => engine.getNearestInteractable(at(x, y, 0))?.id;
  assertEquals([nearest(0), nearest(4), nearest(19.5)], ["screen", "screen", "vase"]);
  assertEquals([nearest(41, 2.3), nearest(41, 2.5)], ["slide", undefined]);
});

Deno.test("the camera arm stops at walls and above the floor", () => {
  const engine = engineWith([
    block("wall", [-9, 9], [0, 5], [3, 3.02]),
    block("beam", [19, 21], [1.7, 2], [-1, 1]),
  ]);
  const head = at(0, 1.6, 0), out = new Vector3(0, 1.6, 6);
  assertNear(engine.getCameraPosition(head, at(0, 3, -6)), at(0, 3, -6));
  assertStrictEquals(engine.getCameraPosition(head, out, { out }), out);
  assertNear(out, at(0, 1.6, 2.8));
  assertNear(engine.getCameraPosition(head, at(0, 1.6, 6), { ignore: ["wall"] }), at(0, 1.6, 6));
  assertNear(engine.getCameraPosition(head, at(0, -0.4, -4), { radius: 0.1 }), at(0, 0.1, -3));
  // A head just under a beam does not collapse the arm.
  assertNear(engine.getCameraPosition(at(20, 1.6, 0), at(20, 1.6, -5)), at(20, 1.6, -5));
  assertThrows(() => engine.getCameraPosition(head, out, { radius: -1 }), RangeError, "radius");
});

Deno.test("debug lines draw hitboxes, blocked cells and paths, and grow as needed", () => {
  const engine = engineWith([block("box", [0, 2], [0, 1], [0, 1]), ramp("ramp", [30, 34], 2)]);
  const lines = new DebugLines(engine);
  const drawn = (options?: Parameters<DebugLines["update"]>[0]) => {
    lines.update(options);
    const { attributes: { position }, drawRange } = lines.object.geometry;
    return Array.from(
      { length: drawRange.count },
      (_, i) => new Vector3().fromBufferAttribute(position, i),
    );
  };
  const corners = drawn();
  assertEquals(corners.length, 2 * 12 * 2);
  assertEquals(new Set(corners.slice(0, 24).map((point) => `${point.toArray()}`)).size, 8);
  for (const { x, y } of corners.slice(24)) assert(y === 0 || (x === 34 && y === 2));
  assertEquals(drawn({ hitboxes: false, cellsAround: at(0, 0, 0) }).length, 8 * 4);
  assertEquals(drawn({ hitboxes: false, cellsAround: at(0, 0, 0), cellRange: 0.9 }).length, 4 * 4);
  const own = drawn({ hitboxes: false, paths: [[at(1, 2, 3), at(4, 5, 6)], [at(7, 8, 9)]] });
  assertEquals(own.map((point) => point.toArray()), [[1, 2, 3], [4, 5, 6]]);

  const player = engine.createCharacterController(at(-3, 0.5, 0.5)),
    trip = engine.moveTo(at(5, 0, 0.5));
  const path = drawn({ hitboxes: false });
  assertEquals(path.length, 2 * trip.path.length);
  assertNear(path[0], player.getState().position);
  player.dispose();
  for (let i = 0; i < 50; i++) engine.addObstacle(pillar(`${i}`, 50 + i, 0));
  const all = drawn();
  assertEquals([all.length, all.slice(0, 48)], [48 + 50 * 2 * 52, corners]);
  assertAlmostEquals(Math.hypot(all.at(-1)!.x - 99, all.at(-1)!.z), 0.5, 1e-5);
  lines.dispose();
});
