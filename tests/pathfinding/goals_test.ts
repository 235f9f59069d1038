import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreaterOrEqual,
  assertLess,
} from "@std/assert";
import type { Point3 } from "../../hitboxes/mod.ts";
import type { PathResult } from "../../pathfinding/mod.ts";
import { Random } from "../support/random.ts";
import {
  at,
  clearance,
  gapTo,
  type Pair,
  placed,
  ramp,
  rect,
  room,
  scatterShapes,
  scene,
  solid,
  solids,
  stairs,
  walk,
} from "./support.ts";

const BOX = rect([0, 0], [2, 2]);
/** Something to climb, far away, so that the hybrid planner has a say. */
const STEP = solid("step", rect([30, 30], [31, 31]), 0, 0.2);

function assertEnds({ status, points }: PathResult, expected: string, [x, z]: Pair, slack = 0.003) {
  const end = points.at(-1);
  assertEquals(status, expected);
  assertLess(Math.hypot(end!.x - x, end!.z - z), slack, `ends at ${end!.toArray()}`);
}

Deno.test("A start that touches or overlaps a box leaves by the near side", () => {
  const world = scene(solids([BOX]));
  for (const x of [-0.5, -0.4, 0.2]) {
    const from = at(x, 1, 0.5), result = world.paths.planPath(from, at(-5, 1));
    assertEnds(result, "found", [-5, 1]);
    assertAlmostEquals(result.length, 5 + x, 0.002);
    const round = world.paths.findPath(from, at(5, 1));
    assertLess(round[0].x, -0.49);
    assertGreaterOrEqual(clearance([BOX], round), 0.5);
    walk(world, from, round);
  }
  assertEquals(world.paths.findPath(at(-0.5, 1), at(-5, 1)).length, 1);
});

Deno.test("A start in the air is planned from the floor beneath it", () => {
  const { paths } = scene([solid("deck", rect([-9, -9], [9, 9]), 2, 2.5)]);
  assertEquals(paths.findPath(at(0, 0, 5), at(3, 0, 2.5)).map(({ y }) => y), [3]);
});

Deno.test("A goal inside a solid becomes the nearest free point, and one that touches is found", () => {
  const pillar = { shape: "circle", x: 0, z: -9, radius: 2 } as const, from = at(-9, -9);
  const { paths } = scene([...solids([BOX, pillar]), solid("bench", rect([5, 5], [7, 7]), 0, 0.4)]);
  assertEnds(paths.planPath(from, at(1.8, 1)), "nearest", [2.5, 1]);
  assertEnds(paths.planPath(from, at(2.2, 1, 0.5)), "nearest", [2.5, 1]);
  assertEnds(paths.planPath(from, at(2.5, 1)), "found", [2.5, 1]);
  assertEnds(paths.planPath(from, at(0, -9)), "nearest", [-2.5, -9]);
  assertEnds(paths.planPath(from, at(5.2, 6, 0.5)), "nearest", [4.5, 6]);
});

Deno.test("A goal in a wall above a plinth ends on the floor before the plinth", () => {
  const wall = [
    solid("wall", rect([-9, -1], [9, 1])),
    solid("plinth", rect([-9, -1.2], [9, 1.2]), 0, 0.6),
  ];
  for (const more of [[], [STEP]]) {
    for (const y of [0, 1, 2]) {
      assertEnds(scene([...wall, ...more]).paths.planPath(at(3, 9), at(0, 0.9, y)), "nearest", [
        0,
        1.7,
      ]);
    }
  }
});

Deno.test("A goal in or against a wall beside a ramp ends on the ramp", () => {
  const { paths } = scene([
    ramp("ramp", rect([0, 0], [6, 3]), 3),
    solid("wall", rect([-9, 3], [9, 9]), 0, 9),
  ]);
  assertEnds(paths.planPath(at(-5, -5), at(3, 2.5, 1.5)), "found", [3, 2.5]);
  const { status, points } = paths.planPath(at(-5, -5), at(3, 2.8, 1.5));
  assertEquals(status, "nearest");
  assertLess(points.at(-1)!.distanceTo(at(3, 2.5, 2.25)), 0.01);
});

Deno.test("The nearest point is one that can be reached, and no further than 5 m", () => {
  for (const more of [[], [STEP]]) {
    const { paths } = scene([
      ...solids([...room([0, 0], [4, 4]), rect([10, -6], [22, 6])]),
      ...more,
    ]);
    assertEnds(paths.planPath(at(-5, 2), at(0.1, 2)), "nearest", [-0.7, 2]);
    assertEnds(paths.planPath(at(2, 2), at(-0.1, -0.1)), "nearest", [0.5, 0.5]);
    assertEnds(paths.planPath(at(-5, 2), at(14, 0)), "nearest", [9.5, 0]);
    assertEquals(paths.planPath(at(-5, 2), at(16, 0)).status, "unreachable");
  }
});

Deno.test("No free point is nearer to a buried goal than the one chosen", () => {
  const random = new Random(5);
  let buried = 0;
  for (let trial = 0; trial < 60; trial++) {
    const shapes = scatterShapes(random, 5, 7), x = random.range(-3, 3), z = random.range(-3, 3);
    const { paths } = scene(solids(shapes)),
      { status, points } = paths.planPath(at(20, 0), at(x, z));
    if (status !== "nearest") continue;
    buried++;
    const miss = Math.hypot(points.at(-1)!.x - x, points.at(-1)!.z - z);
    for (let angle = 0; angle < 2 * Math.PI; angle += 0.02) {
      const other = at(x + (miss - 0.03) * Math.cos(angle), z + (miss - 0.03) * Math.sin(angle));
      if (shapes.some((shape) => gapTo(shape, other.x, other.z) < 0.502)) continue;
      assertEquals(paths.planPath(at(20, 0), other).status, "unreachable");
    }
  }
  assertGreaterOrEqual(buried, 30);
});

Deno.test("within stops that near, also across a wall, and at once if it is near already", () => {
  const { paths } = scene(solids(room([0, 0], [4, 4])));
  assertEnds(paths.planPath(at(-9, -5), at(0, -5), { within: 2 }), "found", [-2, -5]);
  assertEnds(paths.planPath(at(-9, 2), at(1, 2), { within: 2 }), "found", [-1, 2]);
  assertEnds(paths.planPath(at(-1, 2), at(1, 2), { within: 3 }), "found", [-1, 2]);
  assertEquals(paths.planPath(at(-9, 2), at(2, 2), { within: 2 }).status, "unreachable");
  const { points } = paths.planPath(at(-3, 2), at(9, 2), { within: 1 });
  assertAlmostEquals(Math.hypot(points.at(-1)!.x - 9, points.at(-1)!.z - 2), 0.999, 0.001);
});

Deno.test("partial goes as near as possible, with either planner", () => {
  for (const more of [[], [STEP]]) {
    const world = scene([...solids(room([0, 0], [20, 20])), ...more]),
      slack = more.length ? 0.3 : 0.003;
    const plan = (from: Point3, to: Point3) => world.paths.planPath(from, to, { partial: true });
    assertEnds(plan(at(-5, 2), at(12, 9.25)), "nearest", [20.7, 9.25], slack);
    assertEnds(plan(at(2, 2), at(70_000, 70_000)), "nearest", [19.5, 19.5], slack);
    assertEnds(plan(at(2, 2), at(-30, -30)), "nearest", [0.5, 0.5], slack);
    assertEnds(plan(at(2, 2), at(9, 9)), "found", [9, 9]);
  }
  for (const more of [[], [STEP]]) {
    const { paths } = scene([
      solid("shelf", BOX, 3, 3.1),
      solid("rim", rect([5, 5], [8, 8]), 0, 0.45),
      ...more,
    ]);
    assertEnds(paths.planPath(at(-5, 0), at(1, 1, 3.1), { partial: true }), "nearest", [1, 1]);
    assertEnds(paths.planPath(at(-5, 0), at(7.5, 6, 0.45), { partial: true }), "nearest", [8.5, 6]);
  }
});

Deno.test("A path to an obstacle stops within reach of its surface, on the near side", () => {
  const shape = placed(rect([-1, -0.5], [1, 0.5]), Math.PI / 4, [0, 0]);
  const { paths } = scene([{ ...solid("terminal", shape, 0, 1), interactionDistance: 1.5 }]);
  for (let angle = 0; angle < 7; angle += 0.5) {
    const from = at(9 * Math.cos(angle), 9 * Math.sin(angle));
    for (const [within, gap] of [[undefined, 1.5], [3, 3], [0, 0.502]] as const) {
      const { status, points, length } = paths.planPath(from, "terminal", { within });
      assertEquals([status, points.length], ["found", 1]);
      assertAlmostEquals(gapTo(shape, points[0].x, points[0].z), gap - 0.001, 0.002);
      assertAlmostEquals(length, gapTo(shape, from.x, from.z) - gap, 0.01);
    }
  }
});

Deno.test("A path to an obstacle ends where it is in sight", () => {
  const lever = { ...solid("lever", rect([0.1, 1.9], [0.3, 2.1])), interactionDistance: 2 };
  const walls = room([0, 0], [4, 4]), from = at(-3, 2, 0.5);
  assertEquals(
    scene([lever, ...solids(walls)]).paths.planPath(from, "lever").status,
    "unreachable",
  );
  const world = scene([lever, ...solids(walls.slice(0, 3))]);
  const { points } = world.paths.planPath(from, "lever"), { x, z } = points.at(-1)!;
  assert(x > 0 && x < 2.3 && z > 0 && z < 4);
  walk(world, from, points);
});

Deno.test("Groups, triggers, low things and things upstairs or on a table can be walked to", () => {
  const world = scene([
    { ...solid("left", rect([-9, 9], [-8, 10])), group: "arch" },
    { ...solid("right", rect([8, 9], [9, 10])), group: "arch" },
    { ...solid("zone", rect([0, -12], [4, -8])), type: "trigger" },
    solid("stool", rect([9, -0.5], [10, 0.5]), 0, 0.35),
    solid("table", rect([-12, -1], [-10, 1]), 0, 0.8),
    { ...solid("cup", rect([-10.5, 0], [-10.4, 0.1]), 0.8, 0.9), interactionDistance: 1.2 },
    ...stairs("stair", rect([15, -1], [20, 1]), 3, 12),
    solid("deck", rect([20, -3], [30, 3]), 2.8, 3),
    { ...solid("chest", rect([27, -0.5], [28, 0.5]), 3, 4), interactionDistance: 1 },
  ]);
  const from = at(2, 0, 0.5),
    ends: [string, Pair, number][] = [
      ["arch", [7.72, 8.58], 0.02],
      ["zone", [2, -7.5], 0.01],
      ["stool", [8.5, 0], 0.01],
      ["cup", [-9.24, 0], 0.1],
      ["chest", [26, 0], 0.6],
    ];
  for (const [name, end, slack] of ends) {
    const result = world.paths.planPath(from, name);
    assertEnds(result, "found", end, slack);
    assertEquals(walk(world, from, result.points).at(-1)!.y, name === "chest" ? 3.5 : 0.5);
  }
});

Deno.test("A goal that is sunk a little into a top means that top, if it can be reached", () => {
  for (const bottom of [0, 1, 2.2]) {
    const deck = solid("deck", rect([5, -4], [13, 4]), bottom, 2.5), goal = at(9, 0, 2.4);
    const reached = scene([deck, ramp("ramp", rect([0, -1], [5, 1]), 2.5)]).paths
      .planPath(at(-3, 6), goal);
    assertEnds(reached, "found", [9, 0]);
    assertAlmostEquals(reached.points.at(-1)!.y, 3, 1e-9);
    const { status, points } = scene([deck]).paths.planPath(at(-3, 6), goal);
    assertEquals([status, points.at(-1)!.y], ["nearest", 0.5]);
  }
});

Deno.test("A start that is sunk a little into a top sets out from that top", () => {
  const deck = solid("deck", rect([0, -4], [9, 4]), 2.2, 2.5);
  for (const groundY of [0, null]) {
    for (const y of [2.49, 2.4]) {
      const world = scene([deck], { groundY }),
        result = world.paths.planPath(at(1, 0, y), at(8, 0, y));
      assertEnds(result, "found", [8, 0]);
      walk(world, at(1, 0, 3), result.points);
    }
  }
});

Deno.test("within is measured from the top that a goal is sunk into", () => {
  const deck = solid("deck", rect([5, -4], [13, 4]), 2.2, 2.5);
  const { paths } = scene([deck, ramp("ramp", rect([0, -1], [5, 1]), 2.5)]);
  const result = paths.planPath(at(-3, 0), at(9, 0, 2.45), { within: 1 });
  assertEnds(result, "found", [8, 0]);
  assertAlmostEquals(result.points.at(-1)!.y, 3, 1e-9);
});

Deno.test("The nearest point to a goal deep in a stage or a slab is on top of it", () => {
  const stage = solid("stage", rect([0, -9], [18, 9]), 0, 1);
  const worlds = [
    [scene([stage, ramp("ramp", rect([-3, -1], [0, 1]), 1)]), at(-5, 5, 0.5)],
    [scene([stage], { groundY: null }), at(1, 5, 1.5)],
  ] as const;
  for (const [world, from] of worlds) {
    const result = world.paths.planPath(from, at(9, 0));
    assertEnds(result, "nearest", [9, 0]);
    assertEquals(walk(world, from, result.points).at(-1)!.y, 1.5);
  }
});

Deno.test("A partial path toward a drop ends with the character's middle over the floor", () => {
  const world = scene([solid("isle", rect([0, 0], [10, 10]), -1, 0)], { groundY: null });
  const from = at(2, 2, 0.5), result = world.paths.planPath(from, at(30, 2), { partial: true });
  assertEquals(result.status, "nearest");
  assertAlmostEquals(result.points.at(-1)!.x, 10, 0.05);
  walk(world, from, result.points);
});

Deno.test("A partial path does not search a top again that it has found to be cut off", () => {
  const { paths } = scene([solid("roof", rect([0, 0], [30, 3]), 0, 2), STEP]);
  const [plain, partial] = [false, true].map((partial) => {
    const search = paths.startSearch(at(15, -9), at(15, 1, 2), { partial });
    let steps = 1;
    while (search.step(10) === "searching") steps++;
    assertEquals(search.status, partial ? "nearest" : "unreachable");
    return steps;
  });
  assertLess(partial, 1.5 * plain);
});

Deno.test("A goal high on a terrace's face means its foot, though the top can be reached", () => {
  const terrace = solid("terrace", rect([0, -9], [18, 9]), 0, 1);
  const { paths } = scene([terrace, ramp("ramp", rect([-3, -1], [0, 1]), 1)]);
  for (const x of [0, 0.1]) {
    assertEnds(paths.planPath(at(-5, 5), at(x, 5, 0.8)), "nearest", [-0.5, 5]);
  }
});
