// @ts-types="@types/three"
import { PlaneGeometry, Vector3 } from "three";
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLess,
  assertThrows,
} from "@std/assert";
import {
  BoxHitbox,
  CircleHitbox,
  collideHitboxes,
  DebugLines,
  HeightfieldHitbox,
  MeshHitbox,
  PhysicsEngine,
  type Point3,
  PolygonHitbox,
  RampHitbox,
} from "../../mod.ts";
import { block } from "../controller/support.ts";
import { at, L_SHAPE } from "../hitboxes/solids.ts";
import { Random } from "../support/random.ts";
import { Oracle } from "./oracle.ts";
import { cuboid, junkyard, mesh, sheet, terrain, wall } from "./shapes.ts";

const UP = new Vector3(0, 1, 0);

/** A junkyard that has been moved and turned, and an oracle of where three puts its triangles. */
function movedYard(seed: number) {
  const random = new Random(seed), local = junkyard(random), center = at(300, -7, 40);
  const engine = new PhysicsEngine({ groundY: null }), vertex = new Vector3();
  engine.addObstacle(mesh("yard", local));
  engine.moveObstacle("yard", center, seed + 0.5);
  const positions = Array.from(
    { length: local.length / 3 },
    (_, i) => vertex.fromArray(local, 3 * i).applyAxisAngle(UP, seed + 0.5).add(center).toArray(),
  ).flat();
  const point = () =>
    new Vector3(random.range(-7, 7), random.range(-0.5, 3), random.range(-7, 7)).add(center);
  const oracle = new Oracle(positions);
  const touches = (p: Point3, radius: number) =>
    oracle.enters(p, radius, () => p.y - radius, p.y + radius);
  return {
    engine,
    random,
    oracle,
    point,
    touches,
    positions,
    hitbox: engine.getObstacles()[0].hitbox,
  };
}

Deno.test("rays and closest points agree with three-mesh-bvh on a moved mesh", () => {
  for (let seed = 0; seed < 3; seed++) {
    const { engine, oracle, point, hitbox, positions } = movedYard(seed);
    for (let i = 0; i < 500; i++) {
      const from = point(),
        to = point(),
        hit = engine.raycast(from, to),
        expected = oracle.cast(from, to);
      assertEquals([hit.collided, engine.hasLineOfSight(from, to)], [!!expected, !expected]);
      assertAlmostEquals(hit.distance, expected?.distance ?? from.distanceTo(to), 1e-9);
      if (expected) {
        assertAlmostEquals(Math.abs(hit.normal.dot(expected.normal)), 1, 1e-9);
        assertLess(hit.normal.dot(to.clone().sub(from)), 0);
      }
      assertAlmostEquals(
        hitbox.getClosestPoint(from).distanceTo(from),
        oracle.distanceTo(from),
        1e-9,
      );
    }
    const xs = positions.filter((_, i) => i % 3 === 0), { min, max } = hitbox.getBounds();
    assertAlmostEquals(min.x, Math.min(...xs), 1e-9);
    assertAlmostEquals(max.x, Math.max(...xs), 1e-9);
  }
});

Deno.test("a swept probe stops at its first contact with a mesh", () => {
  const { engine, random, point, touches } = movedYard(4);
  let hits = 0;
  for (let i = 0; i < 300; i++) {
    const from = point(), to = point(), radius = random.range(0.05, 0.5);
    if (i % 3 === 0) to.y = from.y;
    if (i % 7 === 0) to.set(from.x, to.y, from.z);
    const { collided, point: end, distance, penetration } = engine.raycast(from, to, radius);
    assertEquals(penetration > 0, touches(from, radius - 1e-6));
    if (penetration > 0) continue;
    for (let part = 0; part <= 20; part++) {
      assert(!touches(from.clone().lerp(end, part / 20), radius - 1e-6));
    }
    assertEquals(touches(end, radius + 1e-6), collided, `${i} after ${distance} m`);
    if (collided) hits++;
  }
  assertGreater(hits, 60);
});

Deno.test("checkCollision agrees with the oracle, and its push just clears a mesh", () => {
  const { engine, random, point, touches, hitbox } = movedYard(5);
  let hits = 0;
  for (let i = 0; i < 400; i++) {
    const center = point(), radius = random.range(0.05, 0.8);
    const { collided, normal, penetration } = engine.checkCollision(center, radius);
    assertEquals(collided, touches(center, radius));
    assertEquals(hitbox.collidesWithCircle(center, radius), { collided, normal, penetration });
    if (!collided) continue;
    hits++;
    const out = center.addScaledVector(normal, penetration);
    assertEquals([touches(out, radius - 1e-6), touches(out, radius + 1e-5)], [false, true]);
    assert(!engine.checkCollision(out, radius).collided);
  }
  assertGreater(hits, 100);
});

Deno.test("a probe in a mesh's floor goes up, and one in its wall goes aside", () => {
  const room = new MeshHitbox({
    positions: [...terrain(20, 40, () => 0), ...wall([5, -9], [5, 9], [0, 3])],
  });
  for (
    const [center, way] of [[at(0.1, 0.4, 0), [0, 1, 0]], [at(4.6, 1, 0), [-1, 0, 0]]] as const
  ) {
    const { normal, penetration } = room.collidesWithCircle(center, 0.5);
    assertEquals(normal.toArray(), [...way]);
    assertAlmostEquals(penetration, 0.1, 1e-6);
  }
  assert(!room.collidesWithCircle(at(0, 0.5, 0), 0.5).collided);
});

Deno.test("no ray slips through the seams of a mesh", () => {
  const engine = new PhysicsEngine();
  engine.addObstacle(mesh("hills", terrain(6, 6, (x, z) => x * z / 7)));
  for (let x = -3; x <= 3; x += 0.5) {
    for (let z = -3; z <= 3; z += 0.5) assert(engine.raycast(at(x, 9, z), at(x, -9, z)).collided);
  }
});

Deno.test("collideHitboxes parts each upright kind from a mesh, either way round", () => {
  const solid = new MeshHitbox({
    positions: [...sheet([-9, 9], 0, [-9, 9]), ...wall([5, -9], [5, 9], [0, 9])],
  });
  const kinds = [
    (center: Point3) => new BoxHitbox({ center, size: [2, 2, 2] }),
    (center: Point3) => new RampHitbox({ center, size: [2, 2, 2] }),
    (center: Point3) => new CircleHitbox({ center, radius: 1, height: 2 }),
    (center: Point3) =>
      new PolygonHitbox({
        center,
        height: 2,
        vertices: L_SHAPE.map(({ x, z }) => ({ x: x - 3, z })),
      }),
  ];
  for (const kind of kinds) {
    assert(!collideHitboxes(kind(at(4, 1, 0)), solid).collided);
    for (
      const [center, way] of [[at(0, 0.8, 0), UP], [at(4.2, 1, 0), new Vector3(-1, 0, 0)]] as const
    ) {
      const { normal, penetration } = collideHitboxes(kind(center), solid);
      assertLess(normal.distanceTo(way), 1e-9);
      assertAlmostEquals(penetration, 0.2, 1e-6);
      assertLess(collideHitboxes(solid, kind(center)).normal.add(way).length(), 1e-9);
    }
  }
  const overSlope = new MeshHitbox({ positions: sheet([-2, -0.1], 0, [-2, 2]) });
  assertEquals(
    kinds.slice(0, 2).map((kind) => collideHitboxes(kind(at(0, 0, 0)), overSlope).collided),
    [true, false],
  );
  assertThrows(() => collideHitboxes(solid, overSlope), RangeError, "both are meshes");
});

Deno.test("a height field has the triangles of three's PlaneGeometry, less its holes", () => {
  const random = new Random(3), heights = Array.from({ length: 20 }, () => random.range(-2, 2));
  const plane = new PlaneGeometry(8, 6, 4, 3).rotateX(-Math.PI / 2);
  heights.forEach((height, i) =>
    plane.attributes.position.setY(i, heights[i] = Math.fround(height))
  );
  const positions = [
    ...plane.rotateY(0.4).translate(1, 2, 3).toNonIndexed().attributes.position.array,
  ];
  positions.splice(6 * 18, 18);
  const options = { heights, columns: 5, rows: 4, size: [8, 6] as const, holes: [6] };
  const hitbox = new HeightfieldHitbox({ ...options, center: at(1, 2, 3), rotation: 0.4 });
  const engine = new PhysicsEngine(), oracle = new Oracle(positions);
  engine.addObstacle({ id: "field", type: "static", hitbox });
  for (let i = 0; i < 500; i++) {
    const from = at(random.range(-4, 6), 9, random.range(-2, 8)), to = { ...from, y: -9 };
    assertAlmostEquals(
      engine.raycast(from, to).distance,
      oracle.cast(from, to)?.distance ?? 18,
      1e-4,
    );
  }
  assertEquals([...hitbox.heights], heights);
});

Deno.test("cells, neighbours, interaction, the camera arm and debug lines follow the triangles", () => {
  const engine = new PhysicsEngine();
  const corner = [...wall([0.2, 0], [0.2, 8], [0, 3]), ...wall([0.2, 0], [8, 0], [0, 3])];
  engine.addObstacle(mesh("corner", corner, { interactionDistance: 1 }));
  assertEquals(
    [[100, 105], [101, 105], [105, 105]].map(([x, z]) => engine.grid.isCellWalkable(x, z)),
    [false, true, true],
  );
  assertEquals(
    [3.7, 3.8].map((radius) => engine.grid.getNearbyObstacles(at(4, 50, 5), radius).length),
    [0, 1],
  );
  assertEquals([1.1, 1.3].map((x) => engine.getNearestInteractable(at(x, 1, 5))?.id), [
    "corner",
    undefined,
  ]);
  engine.addObstacle(block("screen", [0.5, 0.6], [0, 3], [2, 9]));
  assertEquals(engine.getNearestInteractable(at(1.1, 1, 5)), null);
  engine.removeObstacle("screen");
  assertAlmostEquals(engine.getCameraPosition(at(3, 1, 5), at(-3, 2, 5)).x, 0.4, 1e-9);

  const lines = new DebugLines(engine);
  lines.update();
  // Two quads, with their diagonals, that share an edge.
  assertEquals(lines.object.geometry.drawRange.count, 2 * 9);
});

Deno.test("duplicates and triangles with no area are ordinary, and inputs are copied", () => {
  const positions = [
    ...sheet([0, 1], 1, [0, 1]),
    ...sheet([0, 1], 1, [0, 1]),
    0,
    0,
    0,
    0,
    0,
    0,
    5,
    5,
    5,
    0,
    0,
    0,
    1,
    1,
    1,
    2,
    2,
    2,
  ];
  const hitbox = new MeshHitbox({ positions });
  positions.fill(9);
  hitbox.positions.fill(9);
  assertEquals([hitbox.triangleCount, hitbox.positions.length, hitbox.getBounds().max.toArray()], [
    4,
    12,
    [1, 1, 1],
  ]);

  const engine = new PhysicsEngine();
  engine.addObstacle(mesh("nothing", [0, 0, 0, 1, 1, 1, 2, 2, 2]));
  assert(engine.hasLineOfSight(at(0, 1, 1), at(2, 1, 1), 0.5));
  engine.addObstacle(
    mesh("heap", Array(5000).fill(cuboid([0, 1], [0, 1], [0, 1]).slice(0, 9)).flat()),
  );
  assertEquals(engine.raycast(at(0.2, 1, 0.7), at(0.2, -1, 0.7)).distance, 1);
});

Deno.test("bad geometry is refused by its place, and a mesh is no trigger and has no mass", () => {
  const positions = sheet([0, 1], 0, [0, 1]),
    field = { heights: [0, 0, 0, 0], columns: 2, rows: 2, size: [1, 1] as const };
  const engine = new PhysicsEngine();
  const cases: [() => unknown, string][] = [
    [() => new MeshHitbox({ positions: positions.with(7, NaN) }), "positions[7] must be a finite"],
    [
      () => new MeshHitbox({ positions: positions.slice(3) }),
      "positions.length must be a multiple of 9",
    ],
    [() => new MeshHitbox({ positions, indices: [0, 1, 6] }), "indices[2] must be from 0 to 5"],
    [() => new MeshHitbox({ positions, indices: [0, 1.5, 2] }), "indices[1] must be a whole"],
    [
      () => new MeshHitbox({ positions, indices: [0, 1] }),
      "indices.length must be a multiple of 3",
    ],
    [() => new MeshHitbox({ positions: "123456789" as never }), "positions must be an array"],
    [() => new MeshHitbox({ positions, indexes: [] } as never), 'no field "indexes"'],
    [() => new MeshHitbox(null!), "create MeshHitbox"],
    [() => new HeightfieldHitbox({ ...field, heights: [0, 0, Infinity, 0] }), "heights[2]"],
    [() => new HeightfieldHitbox({ ...field, rows: 3 }), "columns × rows, which is 6"],
    [() => new HeightfieldHitbox({ ...field, rows: 1e9 }), "the number of triangles"],
    [() => new HeightfieldHitbox({ ...field, holes: [1] }), "holes[0] must be from 0 to 0"],
    [() => new HeightfieldHitbox({ ...field, size: [1, 0] }), "size[1] must be positive"],
    [() => engine.addObstacle(mesh("a", positions, { type: "trigger" })), "cannot be a trigger"],
    [
      () => engine.addObstacle(mesh("a", positions, { type: "dynamic", mass: 3 })),
      "cannot have mass",
    ],
  ];
  for (const [attempt, message] of cases) assertThrows(attempt, Error, message);
  assertEquals(engine.getObstacles(), []);
});
