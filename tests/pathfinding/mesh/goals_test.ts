// The rules for starts, goals and options hold over polygons as they do among upright hitboxes.

import { assert, assertAlmostEquals, assertEquals, assertLess, assertThrows } from "@std/assert";
import type { GridConfig, Obstacle } from "../../../grid/mod.ts";
import { cuboid, mesh, sheet } from "../../meshes/shapes.ts";
import {
  at,
  gapTo,
  placed,
  ramp,
  rect,
  room,
  scene,
  solid,
  solids,
  stairs,
  walk,
} from "../support.ts";
import { assertEnds, HUMAN, level, meshBox } from "./support.ts";

const BOX = rect([0, 0], [2, 2]);

/** A world with a pebble of triangles far away, so that paths are planned over polygons. */
function mixed(obstacles: Obstacle[], config?: GridConfig) {
  return scene([...obstacles, mesh("pebble", cuboid([90, 91], [0, 1], [90, 91]))], config);
}

Deno.test("A line that can be walked is one waypoint, at the height of the position", () => {
  const { paths } = level(sheet([-40, 40], 1, [-40, 40], 9));
  const { points, length } = paths.planPath(at(-30, -17, 2), at(30, 22, 8), HUMAN);
  assertEquals(points.length, 1);
  assertAlmostEquals(points[0].y, 8 + 0.3 + 0.03, 0.001);
  assertAlmostEquals(length, Math.hypot(60, 39, 6), 1e-6);
  const lane = mixed([meshBox("wall", rect([-20, 0], [20, 1]))]).paths;
  assertEquals(lane.findPath(at(-19, -0.502, 9), at(19, -0.502)).length, 1);
  assertEquals(mixed([]).paths.findPath(at(-7e5, 3), at(9e5, -8e5)).length, 1);
});

Deno.test("A start that touches or overlaps a box leaves by the near side", () => {
  for (const box of [solid("box", BOX), meshBox("box", BOX)]) {
    const world = mixed([box]);
    for (const x of [-0.5, -0.4]) {
      const from = at(x, 1, 0.5), result = world.paths.planPath(from, at(-5, 1));
      assertEnds(result, "found", [-5, 1]);
      assertAlmostEquals(result.length, 5 + x, 0.002);
      walk(world, from, world.paths.findPath(from, at(5, 1)));
    }
    assertEquals(world.paths.findPath(at(-0.5, 1), at(-5, 1)).length, 1);
  }
});

Deno.test("An endpoint in the air, or sunk a little into a top, means the floor there", () => {
  const { paths } = level(sheet([-9, 9], 2.5, [-9, 9]), sheet([-9, 9], 0, [-9, 9]));
  for (const [y, floor] of [[9, 2.5], [3, 2.5], [2.4, 2.5], [1.5, 0], [0, 0]]) {
    assertEquals(paths.findPath(at(0, 0, y), at(3, 0, y)).map(({ y }) => y), [floor + 0.5], `${y}`);
  }
  assertEquals(paths.planPath(at(20, 0, 1), at(0, 0)).status, "unreachable");
});

Deno.test("A crouching character under low stairs is not taken to be on them", () => {
  const { paths } = level(sheet([-9, 9], 0, [-9, 9]), sheet([-2, 2], 0.92, [-2, 2], 0.96));
  const profile = { character: { height: 0.9 } };
  assertEquals(paths.planPath(at(0, 0, 0.5), at(5, 0), { profile }).points.map(({ y }) => y), [
    0.5,
  ]);
});

Deno.test("A goal in or by a solid becomes the nearest place, and one that touches is found", () => {
  const pillar = { shape: "circle", x: 0, z: -9, radius: 2 } as const, from = at(-9, -9);
  const { paths } = mixed([
    meshBox("box", BOX),
    solid("pillar", pillar),
    solid("block", rect([10, -6], [22, 6])),
  ]);
  assertEnds(paths.planPath(from, at(2, 1, 1)), "nearest", [2.5, 1]);
  assertEnds(paths.planPath(from, at(2.2, 1, 0.5)), "nearest", [2.5, 1]);
  assertEnds(paths.planPath(from, at(2.5, 1)), "found", [2.5, 1]);
  assertEnds(paths.planPath(from, at(14, 0)), "nearest", [9.5, 0]);
  assertEquals(paths.planPath(from, at(16, 0)).status, "unreachable");
  const { x, z } = paths.findPath(from, at(0, -9)).at(-1)!;
  assertAlmostEquals(gapTo(pillar, x, z), 0.5, 0.003);
  assertLess(x, 0);
});

Deno.test("A goal deep in a stage is on top, and one high on its face is at its foot", () => {
  const { paths } = mixed([
    solid("stage", rect([0, -9], [18, 9]), 0, 1),
    ramp("ramp", rect([-3, -1], [0, 1]), 1),
  ]);
  assertEnds(paths.planPath(at(-5, 5), at(9, 0)), "nearest", [9, 0]);
  for (const x of [0, 0.1]) {
    assertEnds(paths.planPath(at(-5, 5), at(x, 5, 0.8)), "nearest", [-0.5, 5]);
  }
});

Deno.test("within stops that near, also across a wall, and at once if it is near already", () => {
  const { paths } = mixed(solids(room([0, 0], [4, 4])));
  assertEnds(paths.planPath(at(-9, -5), at(0, -5), { within: 2 }), "found", [-2, -5]);
  assertEnds(paths.planPath(at(-9, 2), at(1, 2), { within: 2 }), "found", [-1, 2]);
  assertEnds(paths.planPath(at(-9, 2), at(1, 2), { within: 1.705 }), "found", [-0.705, 2]);
  assertEnds(paths.planPath(at(-1, 2), at(1, 2), { within: 3 }), "found", [-1, 2]);
  assertEquals(paths.planPath(at(-9, 2), at(2, 2), { within: 2 }).status, "unreachable");
});

Deno.test("partial goes as near as possible, and keeps the middle over the floor", () => {
  const world = mixed(solids(room([0, 0], [20, 20]))), partial = { partial: true };
  assertEnds(world.paths.planPath(at(-5, 2), at(12, 9.25), partial), "nearest", [20.7, 9.25]);
  assertEnds(world.paths.planPath(at(2, 2), at(70_000, 70_000), partial), "nearest", [19.5, 19.5]);
  assertEnds(world.paths.planPath(at(2, 2), at(9, 9), partial), "found", [9, 9]);
  const isle = level(sheet([0, 10], 0, [0, 10]), sheet([2, 4], 3, [6, 8]));
  assertEnds(isle.paths.planPath(at(2, 2), at(30, 2), partial), "nearest", [10, 2], 0.11);
  assertEnds(isle.paths.planPath(at(2, 2), at(3, 7, 3), partial), "nearest", [3, 7]);
  assertEquals(isle.paths.planPath(at(2, 2), at(3, 7, 3)).status, "unreachable");
});

Deno.test("A path to an obstacle stops within reach of its surface, on the near side", () => {
  const shape = placed(rect([-1, -0.5], [1, 0.5]), Math.PI / 4, [0, 0]);
  for (const terminal of [solid("terminal", shape, 0, 1), meshBox("terminal", shape, 0, 1)]) {
    const { paths } = mixed([{ ...terminal, interactionDistance: 1.5 }]);
    for (let angle = 0; angle < 7; angle += 0.5) {
      const from = at(9 * Math.cos(angle), 9 * Math.sin(angle));
      for (const [within, gap] of [[undefined, 1.5], [3, 3], [0, 0.502]] as const) {
        const { status, points, length } = paths.planPath(from, "terminal", { within });
        assertEquals(status, "found");
        assertAlmostEquals(gapTo(shape, points.at(-1)!.x, points.at(-1)!.z), gap - 0.001, 0.002);
        assertAlmostEquals(length, gapTo(shape, from.x, from.z) - gap, 0.15);
      }
    }
  }
});

Deno.test("A path to a long wall touches it straight ahead", () => {
  for (const half of [2, 15]) {
    const { paths } = scene([
      mesh("floor", sheet([-15, 15], 0, [-15, 15])),
      solid("wall", rect([-half, -8.1], [half, -7.9])),
    ], { groundY: null });
    assertEnds(paths.planPath(at(0, 0), "wall", HUMAN), "found", [0, -7.597], 0.01);
  }
});

Deno.test("A path into dear ground enters near its goal, and one to its edge cuts no corner", () => {
  const mud = { ...solid("mud", rect([0, 0], [5, 5])), type: "trigger", cost: 20 } as const;
  const { paths } = mixed([mud]);
  for (const [from, to] of [[at(-9, -1), at(4, 1)], [at(4, 1), at(-9, -1)]]) {
    assert(paths.findPath(from, to).some(({ x, z }) => Math.hypot(x - 4, z) < 0.25));
  }
  assert(paths.findPath(at(-3, 1), at(5.01, 1)).some(({ x, z }) => x >= 5 && z <= 0));
});

Deno.test("A path to a thing ends where it is in sight, upstairs or on a table too", () => {
  const lever = { ...solid("lever", rect([0.1, 1.9], [0.3, 2.1])), interactionDistance: 2 };
  const walls = room([0, 0], [4, 4]);
  assertEquals(
    mixed([lever, ...solids(walls)]).paths.planPath(at(-3, 2), "lever").status,
    "unreachable",
  );
  const { x, z } = mixed([lever, ...solids(walls.slice(0, 3))]).paths.planPath(at(-3, 2), "lever")
    .points.at(-1)!;
  assert(x > 0 && x < 2.3 && z > 0 && z < 4);

  const world = mixed([
    { ...solid("left", rect([-9, 9], [-8, 10])), group: "arch" },
    { ...solid("right", rect([8, 9], [9, 10])), group: "arch" },
    { ...solid("zone", rect([0, -12], [4, -8])), type: "trigger" },
    solid("table", rect([-12, -1], [-10, 1]), 0, 0.8),
    { ...solid("cup", rect([-10.5, 0], [-10.4, 0.1]), 0.8, 0.9), interactionDistance: 1.2 },
    ...stairs("stair", rect([15, -1], [20, 1]), 3, 12),
    solid("deck", rect([20, -3], [30, 3]), 2.8, 3),
    { ...solid("chest", rect([27, -0.5], [28, 0.5]), 3, 4), interactionDistance: 1 },
  ]);
  const from = at(2, 0, 0.5);
  const ends = { arch: [7.72, 8.58], zone: [2, -7.5], cup: [-9.24, 0], chest: [26, 0] } as const;
  for (const [name, end] of Object.entries(ends)) {
    const result = world.paths.planPath(from, name);
    assertEnds(result, "found", end, 0.6);
    assertEquals(walk(world, from, result.points).at(-1)!.y, name === "chest" ? 3.5 : 0.5);
  }
});

Deno.test("Cost areas are crossed or gone round, whichever is cheaper, and only on their own floor", () => {
  for (const angle of [0, 0.6]) {
    const put = (x: number) => placed(rect([x, 0], [x, 0]), angle, [0, 0]);
    const mud = {
      ...solid("mud", placed(rect([-1, -5], [1, 5]), angle, [0, 0]), 0, 1),
      type: "trigger",
    } as const;
    const { grid, paths } = mixed([
      { ...mud, cost: 2 },
      solid("deck", rect([-9, -9], [9, 9]), 3, 3.2),
    ]);
    const across = (y = 0, ignore: string[] = []) =>
      paths.planPath(at(put(-6).x, put(-6).z, y), at(put(6).x, put(6).z, y), { ignore }).length;
    assertAlmostEquals(across(), 12, 0.1);
    grid.updateObstacle("mud", { cost: 5 });
    assertAlmostEquals(across(), 2 + 2 * Math.hypot(5, 5), 0.4);
    assertAlmostEquals(across(3.2), 12, 1e-6);
    assertAlmostEquals(across(0, ["mud"]), 12, 1e-6);
  }
});

Deno.test("mask and ignore leave obstacles out", () => {
  const { paths } = scene([{ ...meshBox("fence", rect([0, -5], [0.1, 5])), layers: 2 }]);
  const corners = (options = {}) => paths.planPath(at(-3, 0), at(3, 0), options).points.length - 1;
  assert(corners() > 0);
  assertEquals([corners({ mask: 1 }), corners({ ignore: ["fence"] })], [0, 0]);
});

Deno.test("A path stays within worldBounds, and leads in from outside them", () => {
  const { paths } = scene([meshBox("wall", rect([0, -9.5], [1, 5]))], {
    worldBounds: { min: -10, max: 10 },
  });
  assert(paths.findPath(at(-3, -8), at(3, -8)).some(({ z }) => z > 5));
  assertEnds(paths.planPath(at(-3, 0), at(-12, 0)), "nearest", [-9.5, 0], 0.1);
  assertEnds(paths.planPath(at(-3, 0), at(-9.49, 0)), "found", [-9.49, 0]);
  const inward = paths.planPath(at(-30, 0), at(-5, 8));
  assertEnds(inward, "found", [-5, 8]);
  assertAlmostEquals(inward.points[0].x, -9.5, 0.1);
});

Deno.test("getNodes shows a tree of places with their prices", () => {
  const search = mixed([meshBox("box", BOX)]).paths.startSearch(at(-3, 1), at(5, 1));
  assertEquals(search.getNodes(), []);
  search.step(Infinity);
  const nodes = search.getNodes();
  assertEquals(nodes.filter(({ parent }) => !parent).map(({ position }) => position.toArray()), [[
    -3,
    0.5,
    1,
  ]]);
  for (const { g, h, f, parent, position } of nodes) {
    assertAlmostEquals(h, Math.hypot(position.x - 5, position.z - 1), 1e-9);
    assert(f === g + h && (!parent || nodes.includes(parent)));
  }
});

Deno.test("Bad values of the options for ways other than walking are refused by name", () => {
  const { paths } = scene([]);
  for (
    const [key, value] of [["maxDrop", -1], ["maxDrop", NaN], ["jump", 1], ["climb", "yes"], [
      "sprint",
      null,
    ]]
  ) {
    assertThrows(
      () => paths.planPath(at(0, 0), at(1, 1), { [key as string]: value }),
      Error,
      `${key}`,
    );
  }
});
