import { assert, assertAlmostEquals, assertEquals, assertGreater } from "@std/assert";
import { collideHitboxes } from "../../hitboxes/mod.ts";
import { Random } from "../support/random.ts";
import {
  distanceBetween,
  gap,
  heightOf,
  localOutline,
  moved,
  planDistance,
  type Point,
  type Solid,
  solidsOverlap,
  surfaceDistance,
  toWorld,
} from "./brute_force.ts";
import { at, hitboxOf, randomPoint, randomRadius, randomSolid } from "./solids.ts";
import { assertNear } from "./support.ts";

const AROUND = Array.from({ length: 24 }, (_, i) => i * Math.PI / 12)
  .map((angle) => at(Math.cos(angle), 0, Math.sin(angle)));

Deno.test("collidesWithCircle agrees with brute force, and gives the shortest way out", () => {
  const random = new Random(1);
  let hits = 0;
  for (let round = 0; round < 600; round++) {
    const solid = randomSolid(random, 0.5), hitbox = hitboxOf(solid);
    for (let i = 0; i < 20; i++) {
      const center = randomPoint(random, 2), radius = randomRadius(random);
      const { collided, normal, penetration } = hitbox.collidesWithCircle(center, radius);
      const label = `${solid.type} ${round}, probe ${i}`;
      assertEquals(collided, gap(solid, center, radius) < 0, label);
      if (!collided) continue;
      hits++;
      assertAlmostEquals(Math.hypot(normal.x, normal.z), 1, 1e-9, label);
      assertAlmostEquals(gap(solid, moved(center, normal, penetration), radius), 0, 1e-8, label);
      const isStuck = (way: Point) =>
        gap(solid, moved(center, way, penetration * 0.999), radius) < 0;
      assert(AROUND.every(isStuck), label);
    }
  }
  assertGreater(hits, 2000);
});

Deno.test("getClosestPoint is on the surface and as near as brute force finds", () => {
  const random = new Random(2);
  for (let round = 0; round < 400; round++) {
    const solid = randomSolid(random, 0.5), hitbox = hitboxOf(solid);
    for (let i = 0; i < 10; i++) {
      const point = i === 0 ? solid.center : randomPoint(random, 2);
      const closest = hitbox.getClosestPoint(point), label = `${solid.type} ${round}, point ${i}`;
      assertAlmostEquals(surfaceDistance(solid, closest), 0, 1e-9, label);
      const distance = distanceBetween(point, closest);
      assertAlmostEquals(distance, surfaceDistance(solid, point), 1e-9, label);
    }
  }
});

Deno.test("getBounds is the smallest box round the shape", () => {
  const random = new Random(3);
  for (let round = 0; round < 200; round++) {
    const solid = randomSolid(random, 50), { min, max } = hitboxOf(solid).getBounds();
    const points = localOutline(solid).map((corner) => toWorld(solid, { ...corner, y: 0 }));
    const xs = points.map(({ x }) => x), zs = points.map(({ z }) => z), { y } = solid.center;
    const radius = "radius" in solid ? solid.radius : 0;
    const margin = at(radius, heightOf(solid) / 2, radius);
    assertNear(min, moved(at(Math.min(...xs), y, Math.min(...zs)), margin, -1));
    assertNear(max, moved(at(Math.max(...xs), y, Math.max(...zs)), margin));
  }
});

Deno.test("collideHitboxes agrees with brute force, and its push just clears", () => {
  const random = new Random(4), pairsHit = new Set<string>();
  for (let round = 0; round < 2500; round++) {
    const a = randomSolid(random, 1.5), b = randomSolid(random, 1.5);
    const { collided, normal, penetration } = collideHitboxes(hitboxOf(a), hitboxOf(b));
    const label = `${a.type} and ${b.type}, round ${round}`;
    assertEquals(collided, solidsOverlap(a, b, 0), label);
    if (!collided) continue;
    pairsHit.add(a.type + b.type);
    const pushed = (way: Point, distance: number): Solid => ({
      ...a,
      center: moved(a.center, way, distance),
    });
    assertAlmostEquals(Math.hypot(normal.x, normal.z), 1, 1e-9, label);
    assert(!solidsOverlap(pushed(normal, penetration), b, 1e-8), label);
    const ways = a.type === "polygon" || b.type === "polygon" ? [normal] : [normal, ...AROUND];
    assert(ways.every((way) => solidsOverlap(pushed(way, penetration - 1e-6), b, 0)), label);
  }
  assertEquals(pairsHit.size, 25);
});

Deno.test("collideHitboxes with a circle matches collidesWithCircle", () => {
  const random = new Random(5);
  for (let round = 0; round < 500; round++) {
    const solid = randomSolid(random, 0.5), hitbox = hitboxOf(solid);
    const center = randomPoint(random, 2), radius = random.range(0.1, 1);
    const probe = hitboxOf({ type: "circle", center, radius, height: 2 * radius, rotation: 0 });
    const expected = hitbox.collidesWithCircle(center, radius), label = `${solid.type} ${round}`;
    const forward = collideHitboxes(probe, hitbox), backward = collideHitboxes(hitbox, probe);
    assertAlmostEquals(forward.penetration, expected.penetration, 1e-8, label);
    assertAlmostEquals(backward.penetration, expected.penetration, 1e-8, label);
    assertNear(forward.normal, expected.normal, 1e-6);
    assertNear(backward.normal.negate(), expected.normal, 1e-6);
  }
});

Deno.test("a point on a line between two corners of a polygon is inside or outside as any other", () => {
  const random = new Random(6);
  for (let round = 0; round < 150; round++) {
    const solid = randomSolid(random, 5, "polygon"), hitbox = hitboxOf(solid);
    const points = localOutline(solid).map((corner) => toWorld(solid, { ...corner, y: 0 }));
    for (const a of points) {
      for (const b of points) {
        const point = moved(a, moved(b, a, -1), 0.3);
        const depth = Math.max(0, -planDistance(solid, point));
        const { collided, penetration } = hitbox.collidesWithCircle(point, 0);
        assertEquals(collided, depth > 1e-9, `round ${round}`);
        assertAlmostEquals(penetration, depth, 1e-9, `round ${round}`);
      }
    }
  }
});
