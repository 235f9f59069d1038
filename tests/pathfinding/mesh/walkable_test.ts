import { assert, assertAlmostEquals, assertEquals, assertLess, assertThrows } from "@std/assert";
import { plannerOf } from "../../../pathfinding/planner.ts";
import { cuboid, sheet } from "../../meshes/shapes.ts";
import { Random } from "../../support/random.ts";
import { at, rect, room, scene, solid, solids } from "../support.ts";
import { HUMAN, level } from "./support.ts";

Deno.test("The nearest walkable point is under a point, beside a wall, or none beyond maxDistance", () => {
  const planner = plannerOf(
    level(sheet([-9, 9], 0, [-9, 9]), cuboid([0, 0.2], [0, 9], [-5, 5])).paths,
  );
  const near = (x: number, y: number, maxDistance?: number) =>
    planner.nearestWalkable({ x, y, z: 1 }, { ...HUMAN, maxDistance })?.toArray().map((n) =>
      +n.toFixed(2)
    );
  for (const y of [-1, 0, 0.3, 4]) assertEquals(near(-3, y), [-3, 0.3, 1]);
  assertEquals(near(-0.1, 0), [-0.3, 0.3, 1]);
  assertEquals(near(0.15, 0.3), [0.5, 0.3, 1]);
  assertAlmostEquals(near(12, 0)![0], 9, 0.11);
  assertEquals([near(15, 0), near(-6, 6), near(-0.1, 0, 0.1)], [undefined, undefined, undefined]);
  assertEquals(near(-3, 0, 0), [-3, 0.3, 1]);
  assert(near(1500, 0, Infinity));
});

Deno.test("Random walkable points can be reached, lie within maxDistance, and are spread by area", () => {
  const walls = solids([
    ...room([1, 1], [4, 4]),
    rect([-3, -3], [-2, -2]),
    rect([-6, 2], [-5.5, 2.5]),
  ]);
  const { paths } = scene(walls), seeded = new Random(7), from = at(0, 0, 0.3);
  const options = { ...HUMAN, from, maxDistance: 8, random: () => seeded.next() };
  const points = Array.from(
    { length: 2000 },
    () => plannerOf(paths).randomWalkable(options, Math.random)!,
  );
  for (const point of points) assertLess(point.distanceTo(from), 8);
  for (const point of points.slice(0, 100)) {
    assertEquals(paths.planPath(from, point, HUMAN).status, "found");
  }
  assert(
    !points.some(({ x, z }) => x > 1 && x < 4 && z > 1 && z < 4),
  );
  // One quarter of the disc is open, and the whole has lost about 20 m² to the walls.
  const share = points.filter(({ x, z }) => x > 0 && z < 0).length / points.length;
  assertAlmostEquals(share, 16 * Math.PI / (64 * Math.PI - 20), 0.035);
});

Deno.test("A random point is the same whatever is known, and stays on a small top", () => {
  const points = [true, false].map((isPrepared) => {
    const { paths } = scene([solid("table", rect([0, 0], [1, 1]), 0, 1)]), seeded = new Random(2);
    if (isPrepared) paths.prepare({ ...HUMAN, climb: true });
    const options = { ...HUMAN, from: at(0.5, 0.5, 1) };
    return Array.from(
      { length: 10 },
      () => plannerOf(paths).randomWalkable(options, () => seeded.next()),
    );
  });
  assertEquals(points[0], points[1]);
  assert(points[0].every((point) => point!.y === 1.3));
});

Deno.test("Walkable points refuse bad options by name, and are null where there is no floor", () => {
  const planner = plannerOf(scene([], { groundY: null }).paths), from = at(0, 0);
  assertEquals([planner.nearestWalkable(from), planner.randomWalkable({ from }, Math.random)], [
    null,
    null,
  ]);
  assertThrows(() => planner.nearestWalkable(from, { maxDistance: -1 }), RangeError, "maxDistance");
  assertThrows(() => planner.nearestWalkable(from, { range: 1 } as object), TypeError, "range");
  assertThrows(
    () => planner.randomWalkable({} as { from: typeof from }, Math.random),
    TypeError,
    "from",
  );
  assertThrows(
    () => plannerOf(scene([]).paths).randomWalkable({ from }, () => NaN),
    Error,
    "random",
  );
});
