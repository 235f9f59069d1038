import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertGreaterOrEqual,
  assertLess,
  assertLessOrEqual,
} from "@std/assert";
import { CharacterController, type ProfileName } from "../../../controller/mod.ts";
import type { Obstacle } from "../../../grid/mod.ts";
import type { Point3 } from "../../../hitboxes/mod.ts";
import { Random } from "../../support/random.ts";
import {
  at,
  gapTo,
  ramp,
  randomBuilding,
  rect,
  room,
  scatterShapes,
  type Scene,
  scene,
  type Shape,
  solid,
  solids,
  stairs,
  walk,
} from "../support.ts";

const FLIGHT = rect([-5, -1], [0, 1]), DECK = rect([0, -1], [10, 1]);
const bridge = () => [...stairs("stair", FLIGHT, 2.4, 12), solid("deck", DECK, 2.2, 2.4)];
const mud = (id: string, shape: Shape, cost: number, top = 1): Obstacle => (
  { ...solid(id, shape, 0, top), type: "trigger", cost }
);

Deno.test("A bridge and the floor beneath it are both routed and walked", () => {
  const world = scene(bridge()), below = at(8, 0, 0.5), above = at(8, 0, 2.9);
  assertEquals(world.paths.findPath(at(8, -5), at(8, 5)).length, 1);
  for (const [from, to] of [[below, above], [above, below]]) {
    const { status, points, length } = world.paths.planPath(from, to);
    assertEquals(status, "found");
    assertAlmostEquals(points.at(-1)!.y, to.y, 1e-9);
    assertAlmostEquals(length, 27, 1);
    walk(world, from, points);
  }
});

Deno.test("A goal on a tread, a ramp or a deck is found at floor or at body height", () => {
  for (const flight of [stairs("stair", FLIGHT, 2.4, 12), [ramp("ramp", FLIGHT, 2.4)]]) {
    const world = scene([...flight, solid("deck", DECK, 2.2, 2.4)]), from = at(-9, 4, 0.5);
    for (const [x, y] of [[-2.51, 1.2], [-2.51, 1.7], [5, 2.4], [5, 2.9]]) {
      const { status, points } = world.paths.planPath(from, at(x, 0, y + 0.001));
      assertEquals([status, points.at(-1)!.x], ["found", x]);
      walk(world, from, points);
      assertEquals(world.paths.planPath(at(x, 0, y + 0.001), from).status, "found");
    }
  }
});

Deno.test("A path never jumps, drops or climbs more than the profile can", () => {
  const status = (flight: Obstacle[], profile: ProfileName = "default") => {
    const { paths } = scene([...flight, solid("deck", DECK, 0, 2.4)]);
    const up = paths.planPath(at(-9, 0), at(5, 0, 2.4), { profile });
    assertEquals(paths.planPath(at(5, 0, 2.4), at(-9, 0), { profile }).status, up.status);
    return up.status;
  };
  const slope = (degrees: number) => {
    return [ramp("ramp", rect([-2.4 / Math.tan(degrees * Math.PI / 180), -1], [0, 1]), 2.4)];
  };
  assertEquals(status([]), "unreachable");
  assertEquals(status(stairs("stair", FLIGHT, 2.4, 7)), "unreachable");
  assertEquals(status(stairs("stair", FLIGHT, 2.4, 7), "light"), "found");
  assertEquals([status(slope(44)), status(slope(50))], ["found", "unreachable"]);
  assertEquals(status(slope(44), "heavy"), "unreachable");
});

Deno.test("A path never rides a lift, but crosses one that has docked", () => {
  const lift: Obstacle = { ...solid("lift", FLIGHT, 0, 0.2), type: "dynamic" };
  const world = scene([lift, solid("deck", DECK, 0, 2.4)]), goal = at(5, 0, 2.4);
  for (const top of [0.2, 1.3, 2.4]) {
    world.grid.moveObstacle("lift", at(FLIGHT.x, 0, top - 0.1));
    assertEquals(world.paths.planPath(at(-9, 0), goal).status, "unreachable");
    const { status } = world.paths.planPath(at(FLIGHT.x, 0, top), goal);
    assertEquals(status, top === 2.4 ? "found" : "unreachable");
  }
});

Deno.test("A stile is climbed when the floor has no way", () => {
  const wall = solid("wall", rect([0, -10], [1, 10]), 0, 0.5), from = at(-5, -5, 0.5);
  const stile = solid("stile", rect([-1, 4], [2, 6]), 0, 0.25);
  const world = scene([wall, stile], { worldBounds: { min: -10, max: 10 } });
  const { status, points } = world.paths.planPath(from, at(5, -5));
  assertEquals(status, "found");
  assertAlmostEquals(Math.max(...walk(world, from, points).map(({ y }) => y)), 1, 1e-9);
});

Deno.test("Without ground, a path keeps the character's middle over a bent walkway", () => {
  const legs = [rect([0, 0], [10, 2]), rect([8, 0], [10, 10])], from = at(1, 1, 0.5);
  const world = scene(solids(legs, -1, 0), { groundY: null });
  for (const { x, z } of walk(world, from, world.paths.findPath(from, at(9, 9)))) {
    assertLess(Math.min(...legs.map((leg) => gapTo(leg, x, z))), -0.1);
  }
  assertEquals(world.paths.planPath(from, at(1, 9)).status, "unreachable");
  assertEquals(world.paths.planPath(at(1, 9), from).status, "unreachable");
});

Deno.test("A ramp or a stair is climbed with the character's middle on it, not beside it", () => {
  const random = new Random(9);
  for (const flight of [stairs("stair", FLIGHT, 2.4, 12), [ramp("ramp", FLIGHT, 2.4)]]) {
    const world = scene([...flight, solid("terrace", rect([0, -9], [4, 9]), 0, 2.4)]);
    for (let trial = 0; trial < 10; trial++) {
      const from = at(random.range(-9, -1), random.range(2, 9), 0.5);
      const track = walk(world, from, world.paths.findPath(from, at(2, random.range(3, 8), 2.4)));
      for (const { x, y, z } of track) {
        assert(y < 1.1 || x > 0 || Math.abs(z) < 0.85, `${[x, y, z]}`);
      }
    }
  }
});

Deno.test("A cost area is skirted when that is cheaper, and crossed when it is not", () => {
  const plan = (...areas: Obstacle[]) => scene(areas).paths.planPath(at(-5, 0), at(7, 0)).length;
  const patch = rect([0, -5], [2, 5]), round = 2 + 2 * Math.hypot(5, 5);
  assertAlmostEquals(plan(mud("mud", patch, 2)), 12, 1e-6);
  assertAlmostEquals(plan(mud("mud", patch, 5)), round, 0.02 * round);
  // The dearest of two counts, not their sum or product.
  assertAlmostEquals(plan(mud("a", patch, 2.5), mud("b", patch, 2.5)), 12, 1e-6);
});

Deno.test("A cost area counts only on its own level, and only if the filter sees it", () => {
  const above = {
    ...solid("smoke", rect([0, -5], [2, 5]), 2, 3),
    type: "trigger",
    cost: 9,
  } as const;
  assertEquals(scene([above]).paths.findPath(at(-5, 0), at(7, 0)).length, 1);
  const { paths } = scene([mud("mud", rect([0, -5], [2, 5]), 9)]);
  assertEquals(paths.planPath(at(-5, 0), at(7, 0), { ignore: ["mud"] }).length, 12);
});

Deno.test("Hybrid paths are within a few percent of the shortest", () => {
  const random = new Random(4), ratios: number[] = [];
  for (let trial = 0; trial < 12; trial++) {
    const walls = solids(scatterShapes(random, 40, 36)), z = random.range(-15, 15);
    // The block is too tall for the exact planner to end on, and is climbed from any side.
    const dais = [0.25, 0.5].map((top, i) =>
      solid(`dais ${i}`, rect([24 + i, -9 + i], [32 - i, 9 - i]), 0, top)
    );
    const exact = scene(walls).paths.planPath(at(-24, z), at(28, 0));
    ratios.push(
      scene([...walls, ...dais]).paths.planPath(at(-24, z), at(28, 0, 0.5)).length / exact.length,
    );
  }
  assertGreater(Math.min(...ratios), 0.999);
  assertLess(Math.max(...ratios), 1.06);
  assertLess(ratios.reduce((a, b) => a + b) / ratios.length, 1.02);
});

Deno.test("A goal 100 km away takes few nodes, from the floor or from a bridge", () => {
  const { paths } = scene([...bridge(), solid("far", rect([99_000, -9], [99_001, 9]))]);
  for (const y of [0, 2.4]) {
    const search = paths.startSearch(at(8, 0, y), at(100_000, 0));
    assertEquals(search.step(Infinity), "found");
    assertAlmostEquals(search.result!.length, 100_000, 100);
    assertLessOrEqual(search.getNodes().length, 20_000);
  }
});

Deno.test("A room on a floor 180 km wide is soon found to be sealed, from either side", () => {
  const floor = solid("floor", rect([-9e4, -9e4], [9e4, 9e4]), -1, 0);
  const { paths } = scene([floor, ...solids(room([0, 0], [4, 4]))], { groundY: null });
  assertEquals(paths.startSearch(at(2, 2), at(400, 0)).step(50_000), "unreachable");
  assertEquals(paths.startSearch(at(400, 0), at(2, 2)).step(50_000), "unreachable");
});

/** Where a character that is dropped somewhere comes to rest. */
function restingPlace({ detector }: Scene, random: Random, profile: ProfileName): Point3 {
  for (;;) {
    const start = at(random.range(-12, 12), random.range(-12, 12), random.pick([0, 4]));
    const character = new CharacterController(detector, start, { profile, solid: false });
    for (let frame = 0; frame < 20; frame++) character.update({}, 0.1);
    const { position, isGrounded } = character.getState();
    character.dispose();
    if (isGrounded) return position;
  }
}

Deno.test("The controller walks every path in random worlds with stairs, ramps and moving doors", () => {
  let walked = 0, climbed = 0;
  for (let seed = 0; seed < 40; seed++) {
    const random = new Random(seed), door = solid("door", rect([-4, 0], [4, 0.2]));
    const worldBounds = seed % 2 ? { min: -14, max: 14 } : undefined;
    const world = scene([...randomBuilding(random), { ...door, type: "dynamic" }], { worldBounds });
    const profile = random.pick(["default", "heavy", "light", "human"] as const);
    const anywhere = (y: number) => at(random.range(-12, 12), random.range(-12, 12), y);
    for (let query = 0; query < 10; query++) {
      world.grid.moveObstacle("door", anywhere(1.5), random.range(0, 7), { teleport: true });
      const from = restingPlace(world, random, profile), partial = random.chance(0.2);
      const thing = random.pick(world.grid.getAllObstacles()).id;
      const to = random.pick([anywhere(0), anywhere(3.2), thing]),
        within = random.pick([0, 0, 1.5]);
      const { points } = world.paths.planPath(from, to, { profile, partial, within });
      assert(points.length > 0 || !partial);
      if (points.length === 0) continue;
      const track = walk(world, from, points, profile, random.pick([1 / 11, 1 / 60]));
      walked++;
      if (track.some(({ y }) => Math.abs(y - from.y) > 0.5)) climbed++;
    }
  }
  assertGreaterOrEqual(walked, 300);
  assertGreaterOrEqual(climbed, 40);
});
