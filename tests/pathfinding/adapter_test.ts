import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertGreaterOrEqual,
  assertLess,
  assertThrows,
} from "@std/assert";
import { CharacterController } from "../../controller/mod.ts";
import { CollisionDetector, SpatialHashGrid } from "../../grid/mod.ts";
import { PathfindingAdapter, type PathOptions, type PathSearch } from "../../pathfinding/mod.ts";
import { Random } from "../support/random.ts";
import {
  at,
  clearance,
  randomBuilding,
  rect,
  room,
  scatterShapes,
  type Scene,
  scene,
  solid,
  solids,
} from "./support.ts";

const WALL = rect([0, -5], [1, 5]), FROM = at(-3, 1), TO = at(4, 1);

/** Runs a search to its end, and returns the number of steps. */
function finish(search: PathSearch, budget: number, between?: (step: number) => void): number {
  let steps = 1;
  for (; search.step(budget) === "searching"; steps++) between?.(steps);
  return steps;
}

/** Whether the usual query is answered without a search. */
function isCached({ paths }: Scene): boolean {
  const search = paths.startSearch(FROM, TO);
  search.step(Infinity);
  return search.getNodes().length === 0;
}

Deno.test("A search with a tiny budget is not finished, and then says unreachable", () => {
  const { paths } = scene(solids(room([0, 0], [4, 4]))),
    search = paths.startSearch(at(2, 2), at(-5, 2));
  assertEquals([search.step(0), search.getNodes()], ["searching", []]);
  assertEquals([search.step(1), search.status, search.result], ["searching", "searching", null]);
  finish(search, 1);
  assertEquals(search.result, { status: "unreachable", points: [], length: 0 });
  assertEquals(search.step(), "unreachable");
});

Deno.test("Searches that take turns give what planPath gives", () => {
  const random = new Random(6), obstacles = randomBuilding(random), { paths } = scene(obstacles);
  const point = () => at(random.range(-12, 12), random.range(-12, 12), random.pick([0, 3]));
  const queries = Array.from({ length: 20 }, () => [point(), point(), { partial: true }] as const);
  const searches = queries.map((query) => paths.startSearch(...query));
  while (searches.filter((search) => search.step(3) === "searching").length > 0);
  const fresh = scene(obstacles).paths;
  assertEquals(
    searches.map(({ result }) => result),
    queries.map((query) => fresh.planPath(...query)),
  );
});

Deno.test("A step adds nodes in proportion to its budget, and they form a tree", () => {
  const mud = { ...solid("mud", rect([0, -20], [2, 20])), type: "trigger", cost: 9 } as const;
  const search = scene([mud]).paths.startSearch(FROM, TO);
  let count = 0;
  const steps = finish(search, 20, () => {
    assertLess(search.getNodes().length - count, 200);
    count = search.getNodes().length;
  });
  assertGreater(steps, 20);
  const nodes = search.getNodes();
  assertEquals([nodes[0].position.toArray(), nodes[0].parent], [[4, 0.5, 1], null]);
  for (const { g, h, f, parent } of nodes.slice(1)) assert(f === g + h && g >= parent!.g);
});

Deno.test("A search ends with a clear path while the world changes under it", () => {
  const door = rect([0, 4], [1, 9]), lift = solid("lift", rect([20, 20], [22, 22]), 0, 0.2);
  const steps = finish(scene([...solids([WALL]), lift]).paths.startSearch(FROM, TO), 1);
  for (let closing = 1; closing < steps; closing++) {
    const { grid, paths } = scene([...solids([WALL]), lift]), search = paths.startSearch(FROM, TO);
    const taken = finish(search, 1, (step) => {
      grid.moveObstacle("lift", at(21, 21, step % 30 / 10));
      if (step === closing) grid.addObstacle(solid("door", door));
    });
    assertEquals(search.status, "found");
    if (taken > closing) {
      assertGreaterOrEqual(clearance([WALL, door], [FROM, ...search.result!.points]), 0.5);
    }
  }
});

Deno.test("A search ends, and rightly, while a wall on its way moves at every step", () => {
  for (const budget of [1, 20]) {
    const { grid, paths } = scene([solid("wall", WALL), ...solids(room([20, 0], [24, 4]))]);
    let end = 5;
    const shift = () => grid.moveObstacle("wall", at(0.5, (end += 1e-4) - 5, 1.5));
    const round = paths.startSearch(at(-3, 4), at(4, 4)), out = paths.startSearch(at(22, 2), FROM);
    finish(round, budget, shift);
    assertEquals(round.status, "found");
    assertGreaterOrEqual(
      clearance([rect([0, 0], [1, end])], [at(-3, 4), ...round.result!.points]),
      0.5,
    );
    finish(out, budget, shift);
    assertEquals(out.status, "unreachable");
  }
});

Deno.test("A search finds a way that opens under it, and fails if its obstacle goes", () => {
  const walls = solids(room([0, 0], [4, 4])), { grid, paths } = scene(walls);
  const out = paths.startSearch(at(2, 2), at(-5, 2)),
    lost = paths.startSearch(at(-5, 2), walls[3].id);
  assertEquals([out.step(5), lost.step(5)], ["searching", "searching"]);
  grid.removeObstacle(walls[3].id);
  assertEquals([out.step(Infinity), lost.step(Infinity)], ["found", "unreachable"]);
});

Deno.test("The cache answers until a change could matter, and hands out copies", () => {
  const world = scene([solid("wall", WALL), solid("lift", rect([40, 40], [42, 42]))]);
  const { grid, paths } = world, first = paths.planPath(FROM, TO), { length } = first;
  first.points[0].x = 99;
  grid.moveObstacle("lift", at(41, 41, 5));
  grid.addObstacle({ ...solid("zone", WALL), type: "trigger" });
  assert(isCached(world));
  assertLess(paths.findPath(FROM, TO)[0].x, 1);

  grid.moveObstacle("lift", at(0.5, 6, 1.5));
  assertGreater(paths.planPath(FROM, TO).length, length + 1);
  grid.removeObstacle("wall");
  assertEquals(paths.planPath(FROM, TO).length, 7);
  grid.updateObstacle("zone", { cost: 50 });
  assertGreater(paths.planPath(FROM, TO).length, 10);
});

Deno.test("The cache drops its oldest answers", () => {
  const world = scene(solids([WALL]));
  assertEquals([isCached(world), isCached(world)], [false, true]);
  for (let i = 0; i < 100; i++) world.paths.findPath(FROM, TO, i / 300);
  assert(!isCached(world));
});

Deno.test("A graph is kept while a lift moves, and dropped after many other radii", () => {
  const shapes = scatterShapes(new Random(7), 100, 60),
    lift = solid("lift", rect([40, 40], [42, 42]));
  const { grid, paths } = scene([...solids(shapes), lift]);
  let queries = 0;
  const cost = () => finish(paths.startSearch(at(-35, queries++ * 1e-6), at(35, 0)), 10);
  const cold = cost();
  paths.prepare(0.5);
  const warm = cost();
  assertLess(warm, 0.7 * cold);
  grid.moveObstacle("lift", at(41, 41, 9));
  assertLess(cost(), 0.7 * cold);
  paths.prepare(0.5);
  grid.moveObstacle("lift", at(0, 0, 8));
  assertEquals(cost(), warm);
  for (let i = 1; i < 10; i++) paths.prepare(i / 100);
  assertEquals(cost(), cold);
});

Deno.test("prepare builds the graph of the character that its options describe", () => {
  const obstacles = solids(scatterShapes(new Random(7), 100, 60));
  const cost = (prepared?: PathOptions) => {
    const { paths } = scene(obstacles);
    if (prepared) paths.prepare(prepared);
    return finish(paths.startSearch(at(-35, 0), at(35, 0), { profile: "heavy" }), 10);
  };
  assertLess(cost({ profile: "heavy" }), 0.7 * cost());
  assertEquals(cost({ profile: "light" }), cost());
});

Deno.test("A character is not in the way of a plan, and does not drop an answer", () => {
  const world = scene(solids([WALL])), points = world.paths.findPath(FROM, TO);
  new CharacterController(world.detector, points[1]).update({}, 0.1);
  assert(isCached(world));
  assertEquals(new PathfindingAdapter(world.grid, world.detector).findPath(FROM, TO), points);
});

Deno.test("After random adds, moves and removals, a world answers as a fresh one does", () => {
  for (const worldBounds of [undefined, { min: -22, max: 22 }]) {
    const random = new Random(8),
      { grid, paths } = scene(solids(scatterShapes(random, 40, 40)), { worldBounds });
    const point = (y: number) => at(random.range(-24, 24), random.range(-24, 24), y);
    const queries = Array.from({ length: 6 }, () => [point(0), point(0)] as const);
    paths.prepare();
    for (let change = 0; change < 60; change++) {
      const { id } = random.pick(grid.getAllObstacles()), kind = random.int(0, 3);
      if (kind === 0) grid.removeObstacle(id);
      else if (kind === 1) {
        grid.addObstacle(solid(`new ${change}`, scatterShapes(random, 2, 60)[change % 2]));
      } else {grid.moveObstacle(
          id,
          point(kind === 2 ? 1.5 : random.pick([1.5, 9])),
          random.range(0, 7),
        );}
      const fresh = scene(grid.getAllObstacles(), { worldBounds }).paths;
      for (const query of queries) assertEquals(paths.planPath(...query), fresh.planPath(...query));
    }
  }
});

Deno.test("After random moves, so does a world with stairs and cost areas", () => {
  const random = new Random(10), { grid, paths } = scene(randomBuilding(random));
  const point = (y: number) => at(random.range(-12, 12), random.range(-12, 12), y);
  const queries = Array.from({ length: 5 }, () => [point(0), point(3), { partial: true }] as const);
  for (let change = 0; change < 15; change++) {
    const { id, hitbox } = random.pick(grid.getAllObstacles());
    grid.moveObstacle(id, point(hitbox.center.y));
    const fresh = scene(grid.getAllObstacles()).paths;
    for (const query of queries) assertEquals(paths.planPath(...query), fresh.planPath(...query));
  }
});

Deno.test("mask, ignore, radius and profile each choose what is in the way", () => {
  const glass = { ...solid("glass", WALL), layers: 2, group: "window" }, { paths } = scene([glass]);
  const length = (options: PathOptions) => paths.planPath(FROM, TO, options).length;
  assertEquals([{ mask: 1 }, { ignore: ["glass"] }, { ignore: ["window"] }].map(length), [7, 7, 7]);
  assertAlmostEquals(length({ mask: 2, radius: 0 }), 11, 1e-3);
  assertEquals(length({ profile: "human" }), length({ radius: 0.3 }));
  assertEquals(length({ profile: "heavy", radius: 0.3 }), length({ radius: 0.3 }));

  const beam = scene([solid("beam", WALL, 1.7, 2)]).paths;
  assertEquals(beam.planPath(FROM, TO, { profile: "light" }).length, 7);
  assertGreater(beam.planPath(FROM, TO).length, 11);
});

Deno.test("A search copies its arguments", () => {
  const { paths } = scene([solid("wall", WALL)]), to = { ...TO }, ignore = ["wall"];
  const search = paths.startSearch(FROM, to, { ignore });
  to.x = NaN;
  ignore.pop();
  finish(search, 10);
  assertEquals(search.result!.length, 7);
});

Deno.test("Bad arguments throw an error that names the value", () => {
  const { grid, paths } = scene(solids([WALL])), bad = (value: unknown) => value as never;
  const plan = (options: PathOptions) => () => paths.planPath(FROM, TO, options);
  const cases: [() => unknown, typeof Error, string][] = [
    [
      () => paths.findPath(at(NaN, 0), TO),
      RangeError,
      "from.x must be a finite number, received NaN",
    ],
    [() => paths.findPath(FROM, at(0, Infinity)), RangeError, "to.z"],
    [() => paths.findPath(FROM, at(1e300, 0)), RangeError, "to.x must be from"],
    [() => paths.findPath(FROM, bad(undefined)), TypeError, "to must be an object"],
    [() => paths.findPath(FROM, TO, -1), RangeError, "radius must be at least 0, received -1"],
    [() => paths.prepare(-1), RangeError, "radius"],
    [() => paths.planPath(FROM, "nowhere"), RangeError, '"nowhere"'],
    [
      () => paths.startSearch(FROM, TO).step(-1),
      RangeError,
      "budget must be at least 0, received -1",
    ],
    [() => paths.startSearch(FROM, TO).step(NaN), RangeError, "budget"],
    [plan(bad(0.5)), TypeError, "options must be an object, received 0.5"],
    [plan({ within: -2 }), RangeError, "within must be at least 0, received -2"],
    [plan({ partial: bad("yes") }), TypeError, "partial"],
    [plan({ profile: bad("giant") }), RangeError, '"giant"'],
    [plan({ ignore: bad("wall") }), TypeError, "ignore"],
    [() => new PathfindingAdapter(bad({}), bad(null)), TypeError, "grid"],
    [
      () => new PathfindingAdapter(grid, new CollisionDetector(new SpatialHashGrid())),
      TypeError,
      "same grid",
    ],
  ];
  for (const [run, Kind, message] of cases) assertThrows(run, Kind, message);
  assertEquals(paths.planPath(FROM, TO).status, "found");
});
