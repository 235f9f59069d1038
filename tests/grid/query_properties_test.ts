import { assert, assertAlmostEquals, assertEquals, assertGreater } from "@std/assert";
import type { CastResult, Obstacle } from "../../grid/mod.ts";
import {
  distanceBetween,
  firstOverlap,
  gap,
  moved,
  planDistance,
  type Point,
  type Solid,
  solidsOverlap,
  toward,
} from "../hitboxes/brute_force.ts";
import { at, hitboxOf, randomPoint, randomRadius, randomSolid } from "../hitboxes/solids.ts";
import { assertNear } from "../hitboxes/support.ts";
import { Random } from "../support/random.ts";
import { idsOf, obstaclesOf, randomCast, worldWith } from "./support.ts";

function randomSolids(random: Random, count: number, reach: number): Solid[] {
  return Array.from({ length: count }, () => randomSolid(random, reach));
}

Deno.test("checkCollision, getNearbyObstacles and getCell agree with brute force", () => {
  const random = new Random(11), solids = randomSolids(random, 60, 12);
  const { grid, detector } = worldWith(obstaclesOf(solids));
  const idsWhere = (holds: (solid: Solid) => boolean) =>
    solids.flatMap((solid, i) => holds(solid) ? [`${i}`] : []);
  for (let round = 0; round < 600; round++) {
    const point = randomPoint(random, 13), radius = randomRadius(random), label = `round ${round}`;
    const { obstacle, penetration } = detector.checkCollision(point, radius);
    const touched = idsWhere((solid) => gap(solid, point, radius) < 0);
    assert(obstacle ? touched.includes(obstacle.id) : touched.length === 0, label);
    const depths = touched.map((id) =>
      grid.getObstacle(id)!.hitbox.collidesWithCircle(point, radius).penetration
    );
    assertAlmostEquals(penetration, Math.max(0, ...depths), 1e-9, label);

    const near = idsWhere((solid) => planDistance(solid, point) <= 4 * radius);
    assertEquals(idsOf(grid.getNearbyObstacles(point, 4 * radius)), near, label);

    if (round % 4 > 0) continue;
    const x = random.int(76, 124), z = random.int(76, 124);
    const center = at(x / 2 - 49.75, 0, z / 2 - 49.75);
    const cell: Solid = { type: "box", center, size: [0.5, 99, 0.5], rotation: 0 };
    const covering = idsWhere((solid) => solidsOverlap(cell, solid, 0));
    assertEquals([...grid.getCell(x, z).obstacles.keys()], covering, label);
  }
});

/** Asserts that the plane of the hit touches the solid there without cutting into it. */
function assertSupports(solid: Solid, { point, normal }: CastResult, radius: number): void {
  const lifted = moved(point, normal, 1e-7);
  for (const axis of [at(1, 0, 0), at(0, 1, 0), at(0, 0, 1)]) {
    const tangent = normal.clone().cross(axis);
    for (const step of [-1e-4, 1e-4]) {
      assertGreater(gap(solid, moved(lifted, tangent, step), radius), 0, solid.type);
    }
  }
}

Deno.test("casts agree with brute force", () => {
  const random = new Random(12), kindsHit = new Set<string>();
  for (let world = 0; world < 30; world++) {
    const solids = randomSolids(random, 12, 7), { detector } = worldWith(obstaclesOf(solids));
    for (let round = 0; round < 100; round++) {
      const [from, to] = randomCast(random, 9), radius = randomRadius(random);
      const result = detector.raycast(from, to, radius), label = `world ${world}, cast ${round}`;
      const first = Math.min(...solids.map((solid) => firstOverlap(solid, from, to, radius)));
      assertEquals(result.collided, first < Infinity, label);
      assertEquals(detector.hasLineOfSight(from, to, radius), !result.collided, label);
      assertAlmostEquals(result.distance, Math.min(first, distanceBetween(from, to)), 1e-6, label);
      assertNear(result.point, toward(from, to, result.distance));
      if (!result.obstacle) continue;
      const solid = solids[Number(result.obstacle.id)];
      assertAlmostEquals(result.normal.length(), 1, 1e-9, label);
      assert(gap(solid, result.point, radius) < 1e-7, label);
      if (first > 0) assertSupports(solid, result, radius);
      kindsHit.add(`${solid.type} ${Math.sign(result.normal.y)}`);
    }
  }
  assertEquals(kindsHit.size, 15, "every type is hit from above, below and the side");
});

/** Asserts that a world made of `change(solid)` answers as `map` of the first world's answers. */
function assertSymmetric(map: (point: Point) => Point, change: (solid: Solid) => Solid): void {
  const random = new Random(13), solids = randomSolids(random, 60, 15);
  const changed = solids.map((solid) => ({ ...change(solid), center: map(solid.center) }));
  const [first, second] = [solids, changed].map((list) => worldWith(obstaclesOf(list)).detector);
  for (let round = 0; round < 1000; round++) {
    const [from, to] = randomCast(random, 16), radius = randomRadius(random);
    const cast = first.raycast(from, to, radius),
      image = second.raycast(map(from), map(to), radius);
    assertNear(image.point, map(cast.point), 1e-6);
    const contact = first.checkCollision(from, radius);
    for (const [a, b] of [[cast, image], [contact, second.checkCollision(map(from), radius)]]) {
      assertEquals(b.obstacle?.id, a.obstacle?.id);
      assertAlmostEquals(b.penetration, a.penetration, 1e-6);
      assertNear(moved(map(from), b.normal), map(moved(from, a.normal)), 1e-6);
    }
  }
}

Deno.test("mirroring a world mirrors its answers", () => {
  assertSymmetric(({ x, y, z }) => at(x, y, -z), (solid) => {
    const turned = { ...solid, rotation: -solid.rotation };
    if (turned.type !== "polygon") return turned;
    return { ...turned, vertices: turned.vertices.map(({ x, z }) => ({ x, z: -z })) };
  });
});

Deno.test("shifting a world by whole cells shifts its answers, up to 100 km", () => {
  for (const shift of [at(-0.5, 0, 31.5), at(99_950, 0, -99_950.5)]) {
    assertSymmetric((point) => moved(point, shift), (solid) => solid);
  }
});

Deno.test("after random adds, moves and removals a world answers as a fresh one does", () => {
  const random = new Random(14), { grid, detector } = worldWith([]);
  const model = new Map<string, { solid: Solid; type: Obstacle["type"] }>();
  const newSolid = (): Solid => {
    const solid = randomSolid(random, 40);
    if (solid.type === "box" && random.chance(0.2)) solid.size[0] = random.range(10, 200);
    return solid;
  };
  for (let change = 1; change <= 4000; change++) {
    const id = `${random.int(0, 400)}`, entry = model.get(id), choice = random.int(0, 9);
    if (!entry || choice === 0) {
      const solid = newSolid();
      model.set(id, { solid, type: "dynamic" });
      grid.addObstacle({ id, type: "dynamic", hitbox: hitboxOf(solid) });
    } else if (choice < 3) {
      model.delete(id);
      assert(grid.removeObstacle(id));
    } else if (choice === 3) {
      entry.type = random.pick(["static", "trigger"] as const);
      grid.updateObstacle(id, { type: entry.type });
    } else {
      const { solid } = entry, nudge = at(random.range(-1, 1), 0, random.range(-1, 1));
      solid.center = choice < 7 ? moved(solid.center, nudge) : randomPoint(random, 40);
      const rotation = choice % 2 === 0 ? solid.rotation = random.range(-4, 4) : undefined;
      grid.moveObstacle(id, solid.center, rotation, { teleport: choice === 9 });
    }
    if (change % 500 > 0) continue;

    const fresh = worldWith(
      Array.from(model, ([id, { solid, type }]) => ({ id, type, hitbox: hitboxOf(solid) })),
    );
    assertEquals(idsOf(grid.getAllObstacles()), [...model.keys()]);
    for (let round = 0; round < 150; round++) {
      const [from, to] = randomCast(random, 42), radius = randomRadius(random);
      const [ours, theirs] = [detector, fresh.detector].map((queries) => [
        idsOf(queries.grid.getNearbyObstacles(from, 3)),
        [queries.checkCollision(from, radius), queries.raycast(from, to, radius)]
          .map((result) => ({ ...result, obstacle: result.obstacle?.id })),
      ]);
      assertEquals(ours, theirs);
    }
  }
});
