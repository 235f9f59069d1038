// How the floor is learnt, kept and forgotten. None of it may change a result.

import { assert, assertEquals, assertGreater, assertLess, assertThrows } from "@std/assert";
import type { Obstacle } from "../../../grid/mod.ts";
import { LAYOUT, loadFloors, saveFloors } from "../../../pathfinding/mesh/baked.ts";
import { plannerOf } from "../../../pathfinding/planner.ts";
import { cuboid, junkyard, mesh, sheet, terrain, wall } from "../../meshes/shapes.ts";
import { Random, soak } from "../../support/random.ts";
import { at, rect, room, type Scene, scene, solid, solids, walk } from "../support.ts";
import { assertEnds, dome, HUMAN, inSteps, learnt, level } from "./support.ts";

const NO_GROUND = { groundY: null };

function tripsOf(random: Random, count: number) {
  const place = () => at(random.range(-12, 12), random.range(-12, 12), random.range(0, 2));
  return Array.from({ length: count }, (_, i) => {
    return [place(), place(), { ...HUMAN, partial: i % 2 === 0, within: i % 3 ? 0 : 1.5 }] as const;
  });
}

function answers({ paths }: Scene, trips: ReturnType<typeof tripsOf>) {
  return trips.map((trip) => paths.planPath(...trip));
}

function crate(id: string, random: Random, reach: number = 12): Obstacle {
  const x = random.range(-reach, reach), z = random.range(-reach, reach);
  return solid(id, rect([x, z], [x + random.range(0.2, 2), z + 1]), -1, random.pick([0.2, 1, 3]));
}

Deno.test("Paths are the same whether the floor is prepared, learnt in any order, or learnt in steps", () => {
  for (let seed = 0; seed < soak(); seed++) {
    const random = new Random(seed),
      obstacles = [mesh("yard", junkyard(random))],
      trips = tripsOf(random, 24);
    const [prepared, backward, stepped] = [0, 1, 2].map(() =>
      scene(obstacles, seed % 2 ? { groundY: -2 } : NO_GROUND)
    );
    prepared.paths.prepare(HUMAN);
    const expected = answers(prepared, trips);
    assertGreater(expected.filter(({ points }) => points.length > 1).length, 5);
    assertEquals(answers(backward, trips.toReversed()).reverse(), expected);
    const searches = trips.map((trip) => stepped.paths.startSearch(...trip));
    while (searches.filter((search) => search.step(20) === "searching").length > 0);
    assertEquals(searches.map(({ result }) => result), expected);
  }
});

Deno.test("After any changes, paths are those of a world that was built as it now is", () => {
  for (let seed = 0; seed < 2 * soak(); seed++) {
    const random = new Random(seed), trips = tripsOf(random, 8), ids = ["a", "b", "c", "d"];
    const world = scene([mesh("plain", sheet([-99, 99], 0, [-99, 99]))], NO_GROUND);
    for (let round = 0; round < 10; round++) {
      // A search that is under way leaves tiles half learnt.
      const search = world.paths.startSearch(...random.pick(trips));
      for (let edit = 0; edit < 3; edit++) {
        const id = random.pick(ids);
        if (random.chance(0.4)) world.grid.removeObstacle(id);
        else world.grid.addObstacle(crate(id, random));
        search.step(random.range(0, 300));
      }
      const fresh = scene(world.grid.getAllObstacles(), NO_GROUND);
      assertEquals(answers(world, trips), answers(fresh, trips));
      const top = world.grid.getAllObstacles().at(-1)!.hitbox.center,
        leaping = { jump: true, maxDrop: 3 };
      const [known, anew] = [world, fresh].map(({ paths }) =>
        paths.planPath(at(0, 0, 9), { ...top, y: 9 }, leaping)
      );
      assertEquals(known, anew);
    }
  }
});

Deno.test("1,000 boxes are added and removed, after which the first paths return", () => {
  const random = new Random(4), trips = tripsOf(random, 10);
  const world = level(
    terrain(40, 10, (x, z) => -Math.abs(x + z) / 40),
    wall([0, -9], [0, 9], [-1, 2]),
  );
  const first = answers(world, trips), size = learnt(world);
  for (let i = 0; i < 1000; i++) world.grid.addObstacle(crate(`${i}`, random, 40));
  assert(answers(world, trips).some(({ length }, i) => length !== first[i].length));
  for (let i = 0; i < 1000; i++) world.grid.removeObstacle(`${i}`);
  assertEquals(answers(world, trips), first);
  assertLess(learnt(world), 2 * size);
});

Deno.test("A change relearns only the tiles that it touches, and a door none for a trip that opens it", () => {
  const door = {
    ...solid("door", rect([20, -1], [20.1, 1])),
    type: "dynamic",
    door: true,
  } as const;
  const bumps = terrain(60, 30, (x, z) => (x * 7 + z * 3) % 12 === 0 && Math.abs(z) > 3 ? 3 : 0);
  const world = scene([
    mesh("field", [
      ...bumps,
      ...wall([20, 1], [20, 31], [0, 5]),
      ...wall([20, -1], [20, -31], [0, 5]),
    ]),
    door,
  ], NO_GROUND);
  const from = at(-28, 0), to = at(28, 0), planner = plannerOf(world.paths);
  const opening = () => {
    const search = planner.startSearch(from, to, HUMAN, { opensDoors: true, takesLinks: false });
    search.step(1e9);
    assertEquals(search.status, "found");
    return search.spent;
  };
  const cold = opening(), warm = opening();
  const [shut, whole] = inSteps(world, from, to, HUMAN);
  assertEquals(shut.status, "unreachable");
  world.grid.moveObstacle("door", at(20, 3, 1.5));
  const [open, again] = inSteps(world, from, to, HUMAN);
  assertEquals(open.status, "found");
  assertLess(again, whole / 4);
  assertLess(warm, cold / 10);
  assertLess(opening(), 1.1 * warm);
  world.grid.addObstacle({ ...door, id: "inner door" });
  assertLess(opening(), 1.1 * warm);
  world.grid.updateObstacle("inner door", { door: false });
  assertEquals(
    planner.startSearch(from, to, HUMAN, { opensDoors: true, takesLinks: false }).step(Infinity),
    "unreachable",
  );
});

Deno.test("A sky dome and 2 km of flat ground take few tiles", () => {
  const house = solids(room([0, 0], [8, 8]));
  for (
    const ground of [
      sheet([-1e3, 1e3], 0, [-1e3, 1e3]),
      terrain(2000, 50, () => 0),
      cuboid([-1e3, 1e3], [-1, 0], [-1e3, 1e3]),
    ]
  ) {
    const world = scene([mesh("ground", ground), mesh("sky", dome(900)), ...house], NO_GROUND);
    world.paths.prepare(HUMAN);
    assertEnds(world.paths.planPath(at(-600, -500), at(500, 600), HUMAN), "found", [500, 600]);
    assertEquals(world.paths.planPath(at(-600, -500), at(4, 4), HUMAN).status, "unreachable");
    assertEnds(world.paths.planPath(at(-9, 3), at(1, 3), { ...HUMAN, partial: true }), "nearest", [
      -0.5,
      3,
    ]);
    // The ground alone would be 110,000 of the smallest.
    assertLess(learnt(world), 3000);
  }
});

Deno.test("A roof that no drop, jump or link leads to costs only its surroundings", () => {
  const world = scene([
    mesh("ground", sheet([-1e3, 1e3], 0, [-1e3, 1e3])),
    solid("shed", rect([0, 0], [6, 6]), 0, 3),
    solid("tower", rect([6, 0], [9, 6]), 0, 4),
    solid("mast", rect([20, 0], [23, 3]), 0, 9),
  ], NO_GROUND);
  const planner = plannerOf(world.paths), ways = { ...HUMAN, maxDrop: 2, jump: true };
  const toShed = () => world.paths.planPath(at(-9, 3), at(1, 3, 3), { ...ways, partial: true });
  planner.addLink({ id: "wire", kind: "teleport", from: at(21, 1, 9), to: at(8, 3, 4) });
  assertEnds(toShed(), "nearest", [-0.3, 3], 0.01);
  assertLess(learnt(world), 3000);

  planner.addLink({ id: "lift", kind: "teleport", from: at(-40, 40), to: at(22, 2, 9) });
  assertEquals(toShed().actions?.map(({ kind }) => kind), ["teleport", "teleport", "drop"]);
});

Deno.test("A search along a wall without end gives up", () => {
  const world = scene([
    solid("wall", rect([-5e11, 2], [5e11, 3])),
    mesh("pebble", sheet([9, 10], 1, [9, 10])),
  ]);
  assertEquals(world.paths.planPath(at(0, 0), at(0, 5)).status, "unreachable");
  assertLess(learnt(world), 4000);
});

Deno.test("No step does much more than its budget, also while tiles are learnt", () => {
  const random = new Random(2),
    shards = Array.from({ length: 9 * 20_000 }, () => random.range(0, 1));
  const planner = plannerOf(level(junkyard(random), shards).paths);
  for (const trip of tripsOf(random, 6)) {
    const search = planner.startSearch(...trip);
    while (search.step() === "searching") assertLess(search.spent, 800);
  }
});

Deno.test("prepare in steps reports a fraction that rises to 1, and leaves nothing to learn", () => {
  const random = new Random(3), world = level(junkyard(random)), fractions = [0];
  const preparing = plannerOf(world.paths).startPreparing(HUMAN);
  while (fractions.at(-1)! < 1) fractions.push(preparing.step(150));
  assertEquals(fractions, fractions.toSorted((a, b) => a - b));
  assertGreater(new Set(fractions).size, 15);
  const size = learnt(world);
  answers(world, tripsOf(random, 10));
  assertEquals(learnt(world), size);
});

Deno.test("Work that was paused while the world changed leaves nothing false behind", () => {
  const walls = solids(room([-2, -2], [9, 2])),
    gate = walls.pop()!,
    inside = at(0, 0),
    outside = at(14, 0);
  for (let seed = 0; seed < 12; seed++) {
    const random = new Random(seed),
      world = scene([mesh("plain", sheet([-9, 16], 0, [-5, 5])), ...walls], NO_GROUND);
    const preparing = plannerOf(world.paths).startPreparing(HUMAN);
    let search = world.paths.startSearch(outside, inside, HUMAN), isShut = false, done = 0;
    for (let edits = 0; done < 1; done = preparing.step(random.range(0, 600))) {
      if (edits < 4 && random.chance(0.3)) {
        edits++;
        if ((isShut = !isShut)) world.grid.addObstacle(gate);
        else world.grid.removeObstacle(gate.id);
        if (random.chance(0.5)) search = world.paths.startSearch(outside, inside, HUMAN);
      }
      search.step(random.range(0, 300));
    }
    const later = world.paths.startSearch(outside, inside, HUMAN);
    while (later.step() === "searching") search.step();
    assertEquals(later.status, isShut ? "unreachable" : "found", `seed ${seed}`);
    assertEquals(
      later.result,
      scene(world.grid.getAllObstacles(), NO_GROUND).paths.planPath(outside, inside, HUMAN),
    );
  }
});

Deno.test("A search in steps answers for the world as it is at the end", () => {
  const random = new Random(6),
    yard = [mesh("plain", sheet([-20, 20], 0, [-9, 9])), crate("mover", random)];
  for (const when of [1, 3, 6]) {
    const world = scene(yard, NO_GROUND), from = at(-18, 8, 0.3);
    const [result] = inSteps(world, from, at(18, 8), HUMAN, (steps) => {
      world.grid.moveObstacle("mover", at(-17, 6 + steps % 2));
      if (steps === when) world.grid.addObstacle(solid("bar", rect([-15, -5], [-14, 10])));
    });
    assert(result.points.some(({ z }) => z < -5));
    walk(world, from, result.points, "human");
  }
});

Deno.test("Searches in steps do not keep relearning round a lift, and see where it has stopped", () => {
  const lift = { ...solid("lift", rect([-1, -1], [1, 1]), -3, 0), type: "dynamic" } as const;
  const world = scene([lift, solid("stage", rect([3, 2], [6, 5]), 0, 1)]),
    options = { jump: true, maxDrop: 2 };
  let frame = 0;
  const move = () => world.grid.moveObstacle("lift", at(0, 0, 1 + ++frame % 2));
  const steps = Array.from({ length: 5 }, () => {
    move();
    const [result, steps] = inSteps(world, at(-5, 3), at(4, 3, 1), options, move);
    assertEquals(result.actions?.length, 1);
    return steps;
  });
  assertLess(Math.max(...steps.slice(1)), steps[0] / 5);
  const across = () => inSteps(world, at(-5, 0), at(5, 0), options)[0].points.length;
  assertGreater(across(), 1);
  world.grid.moveObstacle("lift", at(0, 0, -2));
  assertEquals(Array.from({ length: 8 }, across).at(-1), 1);
});

Deno.test("step(Infinity) finishes a search whose world has changed", () => {
  for (const more of [[], [mesh("pebble", cuboid([9, 10], [0, 1], [9, 10]))]]) {
    for (let steps = 1; steps < 12; steps++) {
      const { grid, paths } = scene([solid("post", rect([-1, -1], [1, 1])), ...more]);
      const search = paths.startSearch(at(-8, 0), at(8, 0));
      for (let i = 0; i < steps; i++) search.step(1);
      grid.addObstacle(solid("bar", rect([3, -6], [4, 6])));
      assertEquals(search.step(Infinity), "found");
    }
  }
});

Deno.test("A saved floor answers as the first did, with nothing left to learn", () => {
  const random = new Random(8), trips = tripsOf(random, 20);
  const mud = { ...crate("mud", random, 3), type: "trigger", cost: 3 } as const;
  const obstacles = [mesh("yard", junkyard(random)), mud];
  const [first, second, third] = [0, 1, 2].map(() => scene(obstacles, NO_GROUND));
  first.paths.prepare(HUMAN);
  const floors = structuredClone(saveFloors(plannerOf(first.paths)));
  loadFloors(plannerOf(second.paths), floors);
  assertEquals(saveFloors(plannerOf(second.paths)), floors);
  assertEquals(answers(second, trips), answers(first, trips));
  assertEquals(learnt(second), learnt(first));
  for (const { grid } of [first, second]) grid.removeObstacle("mud");
  assertEquals(answers(second, trips), answers(first, trips));

  const [floor] = floors,
    load = (changes: object) => loadFloors(plannerOf(third.paths), [{ ...floor, ...changes }]);
  load({ layout: LAYOUT + 1 });
  assertThrows(() => load({ numbers: floor.numbers.slice(0, -1) }), Error, "damaged");
  assertThrows(
    () => load({ numbers: floor.numbers.map((n, i) => i === 200 ? 1e9 : n) }),
    Error,
    "damaged",
  );
  assertThrows(() => load({ heights: floor.heights.slice(3) }), Error, "damaged");
  assertEquals(learnt(third), 0);
});
