import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreaterOrEqual,
  assertLess,
  assertLessOrEqual,
} from "@std/assert";
import { PolygonHitbox } from "../../../hitboxes/mod.ts";
import { Random } from "../../support/random.ts";
import { referenceLength } from "../reference.ts";
import {
  at,
  clearance,
  gapTo,
  type Pair,
  placed,
  rect,
  room,
  scatterShapes,
  scene,
  type Shape,
  solid,
  solids,
  turned,
  walk,
} from "../support.ts";

const BOX = rect([0, 0], [2, 2]);

Deno.test("A free line is one point, at the height of the character's position", () => {
  const { paths } = scene(solids([BOX]));
  for (const y of [0, 0.5]) {
    const { status, points, length } = paths.planPath(at(-3, -1, y), at(0, -5, y));
    assertEquals([status, points.map((point) => point.toArray()), length], [
      "found",
      [[0, 0.5, -5]],
      5,
    ]);
  }
  assertEquals(paths.findPath(at(5, 5), at(5, 5), 0.3).map((point) => point.toArray()), [[
    5,
    0.3,
    5,
  ]]);
});

Deno.test("A path round a box clears it and is as short as tangents and arcs", () => {
  const from = at(-1, 1), { points, length } = scene(solids([BOX])).paths.planPath(from, at(3, 1));
  assertGreaterOrEqual(clearance([BOX], [from, ...points]), 0.5);
  assertAlmostEquals(length, 5.82, 0.03);
});

Deno.test("Paths in random worlds are as short as a visibility graph's", () => {
  const random = new Random(1);
  let compared = 0;
  for (let world = 0; world < 12; world++) {
    const shapes = scatterShapes(random, 9, 16), radius = random.pick([0.1, 0.5, 0.9]);
    const angle = random.range(0, 7), from = turned([15, 0], angle), to = turned([-15, 1], angle);
    const { length, points } = scene(solids(shapes)).paths.planPath(at(...from), at(...to), {
      radius,
    });
    assertGreaterOrEqual(clearance(shapes, [at(...from), ...points]), radius);
    assertAlmostEquals(length / referenceLength(shapes, radius, from, to), 1, 0.002);
    if (points.length > 1) compared++;
  }
  assertGreaterOrEqual(compared, 10);
});

Deno.test("A diagonal wall of boxes that touch at their corners is never crossed", () => {
  const shapes = Array.from({ length: 20 }, (_, i) => rect([i - 10, i - 10], [i - 9, i - 9]));
  for (const radius of [0, 0.01, 0.5]) {
    const open = scene(solids(shapes)).paths.planPath(at(-2, 2), at(2, -2), { radius });
    assertAlmostEquals(open.length, 29.5 + 2 * radius, 1);
    const { paths } = scene(solids(shapes), { worldBounds: { min: -10, max: 10 } });
    assertEquals(paths.findPath(at(-2, 2), at(2, -2), radius), []);
  }
});

Deno.test("At radius 0 a path touches corners, and never takes the seam between flush solids", () => {
  const { paths } = scene(solids([rect([0, -3], [1, 0]), rect([0, 0], [1, 4])]));
  const { length } = paths.planPath(at(-4, 0), at(5, 0), { radius: 0 });
  assertAlmostEquals(length, 5 + 1 + 5, 1e-3);
});

Deno.test("A row of flush, doubled or float32 boxes is passed like one long box, anywhere", () => {
  const random = new Random(2);
  for (let trial = 0; trial < 40; trial++) {
    const angle = trial % 4 === 0 ? 0 : random.range(0, 7), radius = random.pick([0, 0.3, 0.5]);
    const shift: Pair = trial % 5 === 0 ? [99_000, -99_000] : [random.range(-9, 9), 3];
    const round = radius > 0 && trial % 5 === 1 ? Math.fround : Number;
    const put = (shape: Shape) => {
      const moved = placed(shape, angle, shift);
      return { ...moved, x: round(moved.x), z: round(moved.z) };
    };
    const row = Array.from({ length: 30 }, (_, i) => put(rect([i, 0], [i + 1, 1])));
    const [from, to] = [-2, 32].map((x) => put({ ...BOX, x, z: 0.4 })).map(({ x, z }) => at(x, z));
    const [many, one] = [[...row, ...row], [put(rect([0, 0], [30, 1]))]]
      .map((shapes) => scene(solids(shapes)).paths.planPath(from, to, { radius }));
    assertEquals(many.status, "found");
    assertAlmostEquals(many.length, one.length, 1e-3);
    assertLessOrEqual(many.points.length, one.points.length + 4);
  }
});

Deno.test("A path leaves a concave polygon by its mouth", () => {
  const outline = [[0, 0], [6, 0], [6, 6], [0, 6], [0, 5], [5, 5], [5, 1], [0, 1]];
  const hitbox = new PolygonHitbox({ vertices: outline.map(([x, z]) => ({ x, z })) });
  const walls = [rect([0, 0], [6, 1]), rect([5, 0], [6, 6]), rect([0, 5], [6, 6])];
  const from = at(4, 2.5, 0.5), world = scene([{ id: "cup", type: "static", hitbox }]);
  const { points, length } = world.paths.planPath(from, at(8, 2));
  assertAlmostEquals(length / referenceLength(walls, 0.5, [4, 2.5], [8, 2]), 1, 0.003);
  walk(world, from, points);
});

Deno.test("Routes are found in all four quadrants, and far out when there are no bounds", () => {
  for (const reach of [20, 70, 99_000]) {
    for (const [x, z] of [[reach, reach], [reach, -reach], [-reach, reach], [-reach, -reach]]) {
      const { paths } = scene(solids([placed(BOX, 0, [x, z])]));
      assertAlmostEquals(paths.planPath(at(x - 1, z + 1), at(x + 3, z + 1)).length, 5.82, 0.03);
    }
  }
});

Deno.test("worldBounds keep the whole disc inside, and a start outside is led in", () => {
  const worldBounds = { min: -5, max: 5 }, from = at(-3, 3);
  const through = (end: number) => scene(solids([rect([0, -5], [1, end])]), { worldBounds }).paths;
  const points = through(3.98).findPath(from, at(4, 3));
  assertAlmostEquals(Math.max(...points.map(({ z }) => z)), 4.49, 0.01);
  assertEquals(through(4.02).planPath(from, at(4, 3)).status, "unreachable");

  const outside = through(0).planPath(from, at(-7, 3));
  assertEquals(outside.status, "nearest");
  assertAlmostEquals(outside.points[0].x, -4.5, 0.002);
  assertAlmostEquals(through(0).findPath(at(-7, 3), at(3, -3))[0].x, -4.5, 0.002);
});

Deno.test("Kerbs, slabs and lintels are not obstacles, and a low beam is", () => {
  const across = (bottom: number, top: number) =>
    scene([solid("bar", rect([0, -5], [1, 5]), bottom, top)]).paths.findPath(at(-3, 0), at(4, 0));
  assertEquals([across(0, 0.3), across(-1, 0), across(1.8, 2)].map(({ length }) => length), [
    1,
    1,
    1,
  ]);
  assert(across(0, 0.31).length > 1 && across(1.79, 2).length > 1);

  const floor = solid("floor", rect([-500, -500], [500, 500]), -1, 0.1), from = at(-1, 1, 0.6);
  for (const groundY of [0, null]) {
    const world = scene([floor, ...solids([BOX])], { groundY });
    world.paths.prepare();
    const { points, length } = world.paths.planPath(from, at(3, 1, 0.1));
    assertAlmostEquals(length, 5.795, 0.01);
    for (const { y } of points) assertAlmostEquals(y, 0.6, 1e-9);
    walk(world, from, points);
  }
});

Deno.test("A kerb under a lintel closes a way that each alone leaves open", () => {
  const bar = rect([0, -3], [1, 3]), from = at(-3, 0, 0.5);
  const world = scene([solid("kerb", bar, 0, 0.25), solid("lintel", bar, 1.9, 2.2)]);
  const { points, length } = world.paths.planPath(from, at(4, 0));
  assertAlmostEquals(length, 10.5, 0.5);
  walk(world, from, points);
});

Deno.test("A sealed room is unreachable from either side, with or without bounds or stairs", () => {
  const step = solid("step", rect([20, 20], [21, 21]), 0, 0.2);
  for (const worldBounds of [undefined, { min: -50, max: 50 }]) {
    for (const more of [[], [step]]) {
      const { paths } = scene([...solids(room([0, 0], [4, 4])), ...more], { worldBounds });
      const none = { status: "unreachable" as const, points: [], length: 0 };
      assertEquals(paths.planPath(at(-5, 2), at(2, 2)), none);
      assertEquals(paths.planPath(at(2, 2), at(-5, 2)), none);
      assertEquals(paths.planPath(at(-5, 2), at(0.5, 2)), none);
    }
  }
});

Deno.test("Mirroring or shifting a world does the same to its paths", () => {
  const random = new Random(3);
  for (let trial = 0; trial < 10; trial++) {
    const shapes = scatterShapes(random, 30, 30), z = random.range(-9, 9);
    const plan = (sign: number, shift: number) => {
      const moved = shapes.map((shape) => ({
        ...shape,
        x: sign * shape.x + shift,
        rotation: shape.shape === "box" ? sign * shape.rotation : 0,
      }));
      const [from, to] = [-22, 22].map((x) => at(sign * x + shift, z));
      return scene(solids(moved)).paths.findPath(from, to).map((
        { x, z },
      ) => [sign * (x - shift), z]);
    };
    const plain = plan(1, 0).flat();
    assert(plain.length > 0 && shapes.every((shape) => gapTo(shape, 22, z) > 0.5));
    for (const other of [plan(-1, 0).flat(), plan(1, 1000.5).flat()]) {
      assertEquals(other.length, plain.length);
      other.forEach((value, i) => assertLess(Math.abs(value - plain[i]), 1e-6));
    }
  }
});
