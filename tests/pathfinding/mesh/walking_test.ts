// The promise that the controller walks every path, on generated levels and on the real ones.

import { assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import type { ProfileChoice } from "../../../controller/mod.ts";
import { importScene } from "../../../engine/mod.ts";
import { resolveProfile } from "../../../grid/walking/profiles.ts";
import { HeightfieldHitbox } from "../../../hitboxes/mod.ts";
import { junkyard, mesh, sheet, stairs, wall } from "../../meshes/shapes.ts";
import { hasLevels, loadModel, ROUTED_LEVELS, routesOf } from "../../support/levels.ts";
import { Random, soak } from "../../support/random.ts";
import { at, placed, randomBuilding, rect, room, type Scene, scene, walk } from "../support.ts";
import { HUMAN, level, meshBox } from "./support.ts";

const RATES = [30, 60, 144];
const PROFILES: ProfileChoice[] = [
  "human",
  "default",
  "heavy",
  "light",
  { character: { radius: 0.1, height: 0.5 }, collision: { stepHeight: 0.15 } },
  { character: { radius: 0.25 }, collision: { stepHeight: 0.05, maxSlope: 35 } },
];

/** Walks paths between random places, each from where the last ended. Returns the metres walked. */
function wander(world: Scene, random: Random, profile: ProfileChoice, climb = false): number {
  const place = () => at(random.range(-9, 9), random.range(-9, 9), random.range(0, 3));
  const options = { profile, partial: true, climb };
  let metres = 0;
  for (let trip = 0; trip < 8; trip++) {
    const start = place(), from = world.paths.planPath(start, start, options).points.at(-1);
    if (!from) continue;
    const { points, length } = world.paths.planPath(from, place(), options);
    if (points.length > 0) walk(world, from, points, profile, 1 / RATES[trip % 3]);
    metres += length;
  }
  return metres;
}

Deno.test("The controller walks every path among loose triangles, for any profile", () => {
  let metres = 0;
  for (let seed = 0; seed < 6 * soak(); seed++) {
    const random = new Random(seed);
    metres += wander(level(junkyard(random)), random, PROFILES[seed % PROFILES.length]);
  }
  assertGreater(metres, 150 * soak());
});

Deno.test("The controller walks every path where meshes, terrain and upright hitboxes mix", () => {
  let metres = 0;
  for (let seed = 0; seed < 6 * soak(); seed++) {
    const random = new Random(100 + seed), obstacles = randomBuilding(random);
    const heights = Array.from({ length: 144 }, () => random.range(-0.8, 0.8));
    const hitbox = new HeightfieldHitbox({ heights, columns: 12, rows: 12, size: [18, 18] });
    if (seed % 3 > 0) obstacles.push({ id: "hills", type: "static", hitbox });
    if (seed % 3 > 1) obstacles.push(mesh("steps", stairs(8, 0.2, 0.3)));
    metres += wander(scene(obstacles), random, PROFILES[(seed >> 1) % PROFILES.length], true);
  }
  assertGreater(metres, 300 * soak());
});

Deno.test("A door 15 cm wider than the body is passed at any angle, and a narrower one never", () => {
  const random = new Random(1);
  for (let trial = 0; trial < 24 * soak(); trial++) {
    const radius = [0.3, 0.5, 0.15, 0.08][trial % 4], angle = trial < 4 ? 0 : random.range(0, 7);
    const shift = [random.range(-9, 9), random.range(-9, 9)] as const,
      depth = random.pick([0.01, 1]);
    const spot = (x: number) => {
      const { x: atX, z } = placed(rect([x, 1], [x, 1]), angle, shift);
      return at(atX, z, radius);
    };
    for (const spare of [0.15, -0.001]) {
      const half = radius + spare / 2;
      const jambs = [rect([-depth, half], [depth, 2]), rect([-depth, -2], [depth, -half])];
      const walls = [...room([-3, -2], [3, 2]), ...jambs];
      const world = scene(walls.map((shape, i) => meshBox(`${i}`, placed(shape, angle, shift))));
      const { status, points } = world.paths.planPath(spot(-2), spot(2), { radius });
      assertEquals(status, spare > 0 ? "found" : "unreachable", `trial ${trial}`);
      if (spare > 0) walk(world, spot(-2), points, { character: { radius } });
    }
  }
});

Deno.test("Stairs are climbed if the controller can, however steep, and not if a step is too high", () => {
  for (const [rise, run] of [[0.3, 0.3], [0.18, 0.25], [0.25, 0.12], [0.2, 0.06], [0.31, 0.4]]) {
    const top = 8 * rise, end = 8 * run;
    const world = level(
      sheet([-4, 0], 0, [-2, 2]),
      stairs(8, rise, run),
      sheet([end, 9], top, [-2, 2]),
    );
    const low = at(-3, 1, 0.3), high = at(8, -1, top + 0.3);
    for (const [from, to] of [[low, high], [high, low]]) {
      const { status, points } = world.paths.planPath(from, to, HUMAN);
      assertEquals(status, rise > 0.3 ? "unreachable" : "found", `${rise} in ${run}`);
      if (rise <= 0.3) walk(world, from, points, "human");
    }
  }
});

Deno.test("A balcony that ends on a tile's border is reached from beneath by its distant ramp", () => {
  // Tiles are 6 m wide. The polygons end one cell or more from an edge, so try ends round that too.
  for (const end of [6, 5.9, 6.1, 0]) {
    const world = level(
      sheet([-30, 12], 0, [-6, 6]),
      sheet([-18, end], 3, [-3, 0]),
      sheet([-26, -18], 0, [-3, 0], 3),
    );
    const from = at(end - 0.5, -1, 0.3), to = at(end - 0.5, -1, 3);
    const { status, points, length } = world.paths.planPath(from, to, HUMAN);
    assertEquals(status, "found");
    assertGreater(length, 2 * (end + 24));
    walk(world, from, points, "human");
  }
});

Deno.test("A path of radius 0 goes close round a fence of one sheet", () => {
  const { paths } = level(sheet([-5, 5], 0, [-5, 5]), wall([0, -5], [0, 3], [0, 2]));
  const { status, length } = paths.planPath(at(-2, 0), at(4, 0), { radius: 0 });
  assertEquals(status, "found");
  assertAlmostEquals(length, Math.hypot(2, 3) + 5.05, 0.05);
});

Deno.test("A tiny character is not sent over a crack that lies between the lattice's points", () => {
  const world = level(sheet([-5, 2], 0, [-5, 5]), sheet([2.025, 5], 0, [-5, 5]));
  assertEquals(world.paths.findPath(at(-2, 1), at(4, 1), 0.01), []);
  assertEquals(world.paths.findPath(at(-2, 1), at(4, 1), 0.2).length, 1);
});

Deno.test("A path keeps the character's middle near the floor round a pit", () => {
  const world = level(
    sheet([-9, 9], 0, [2, 9]),
    sheet([-9, -2], 0, [-9, 2]),
    sheet([2, 9], 0, [-9, 2]),
  );
  const points = world.paths.findPath(at(-5, -5), at(5, -5), 0.6);
  const track = walk(world, at(-5, -5, 0.6), points, { character: { radius: 0.6 } });
  for (const { x, z } of track) assertLess(Math.min(2 - Math.abs(x), 2 - z), 0.1);
});

for (const name of ROUTED_LEVELS) {
  Deno.test(`The routes of ${name} are found and walked`, { ignore: !hasLevels }, async () => {
    const world = scene(importScene(await loadModel(name), { groundY: null }).obstacles, {
      groundY: null,
    });
    const { radius } = resolveProfile("test", "human").character;
    // A soak walks every route at every rate.
    const isWhole = soak() > 1, routes = routesOf(name).toSorted((a, b) => a.length - b.length);
    for (const [i, { from, to }] of routes.slice(0, isWhole ? 100 : 6).entries()) {
      const { status, points } = world.paths.planPath(from, to, HUMAN);
      assertEquals(status, "found");
      const start = world.paths.planPath(from, from, HUMAN).points[0];
      assertLess(Math.abs(start.y - radius - from.y), 0.5);
      for (const rate of isWhole ? RATES : [RATES[i % 3]]) {
        walk(world, start, points, "human", 1 / rate);
      }
    }
  });
}
