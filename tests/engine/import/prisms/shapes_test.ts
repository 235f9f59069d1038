import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertFalse,
  assertLessOrEqual,
} from "@std/assert";
import { obstaclesFromScene } from "../../../../engine/import/mod.ts";
import {
  BoxHitbox,
  CircleHitbox,
  type HitboxShape,
  PolygonHitbox,
  RampHitbox,
} from "../../../../hitboxes/mod.ts";
import { Random } from "../../../support/random.ts";
import {
  arch,
  block,
  extruded,
  group,
  merged,
  mesh,
  prism,
  room,
  stairs,
  terrain,
  THREE,
} from "../scenes.ts";
import {
  assertClose,
  assertCovers,
  assertHugs,
  detectorOf,
  meshHeightUnder,
  point,
  solidTest,
} from "../support.ts";

function only(geometry: THREE.BufferGeometry, tolerance?: number): HitboxShape {
  const { obstacles, report } = obstaclesFromScene(mesh(geometry), { tolerance });
  assertEquals([obstacles.length, report.approximated], [1, []]);
  return obstacles[0].hitbox;
}

function without(geometry: THREE.BufferGeometry, face: (normal: THREE.Vector3) => boolean) {
  const { position } = geometry.toNonIndexed().attributes, kept = [];
  for (let i = 0; i < position.count; i += 3) {
    const triangle = new THREE.Triangle().setFromAttributeAndIndices(position, i, i + 1, i + 2);
    if (!face(triangle.getNormal(new THREE.Vector3()))) {
      kept.push(triangle.a, triangle.b, triangle.c);
    }
  }
  return new THREE.BufferGeometry().setFromPoints(kept);
}

Deno.test("A box becomes one box, at any size and with its turn baked in", () => {
  for (const size of [[2, 1, 0.5], [0.05, 0.04, 0.03], [200, 3, 0.2], [1000, 1.5, 800]]) {
    const hitbox = only(new THREE.BoxGeometry(...size, 3, 2, 1).rotateY(0.7).translate(1, 2, 3));
    assert(hitbox instanceof BoxHitbox);
    assertClose(hitbox.center, [1, 2, 3], 1e-3);
    assertClose(hitbox.size.toSorted((a, b) => a - b), size.toSorted((a, b) => a - b), 1e-3);
    assertAlmostEquals(Math.sin(2 * (hitbox.rotation - 0.7)), 0, 1e-4);
  }
});

Deno.test("A cylinder becomes one circle, unless its corners stand out by more than the tolerance", () => {
  for (const [radius, sides] of [[0.1, 12], [0.5, 7], [1, 32], [40, 128]]) {
    const hitbox = only(new THREE.CylinderGeometry(radius, radius, 3, sides));
    assert(hitbox instanceof CircleHitbox);
    assertClose([...hitbox.center, hitbox.radius, hitbox.height!], [0, 0, 0, radius, 3], 1e-3);
  }
  const hexagon = new THREE.CylinderGeometry(1, 1, 3, 6);
  assertEquals([only(hexagon).type, only(hexagon, 0.2).type], ["polygon", "circle"]);
});

Deno.test("A concave prism becomes one polygon with its notch free", () => {
  const hitbox = only(prism([[0, 0], [4, 0], [4, 1], [1, 1], [1, 4], [0, 4]], 2));
  assert(hitbox instanceof PolygonHitbox);
  assertClose([hitbox.vertices.length, hitbox.height!], [6, 2]);
  const hits = (x: number, z: number) => hitbox.collidesWithCircle({ x, y: 1, z }, 0.1).collided;
  assertEquals([hits(2, 2), hits(3.5, 0.5), hits(0.5, 3.5)], [false, true, true]);
});

Deno.test("A wedge becomes one ramp that rises the same way", () => {
  for (const turn of [0, 0.4, Math.PI / 2, 2.5, -2]) {
    const hitbox = only(extruded([[0, 0], [6, 0], [6, 2]], 3).rotateY(turn));
    assert(hitbox instanceof RampHitbox);
    assertClose([...hitbox.size, hitbox.rotation, hitbox.center.y], [6, 2, 3, turn, 1], 1e-4);
  }
});

Deno.test("Detail within the tolerance is dropped, and kept at a lower one", () => {
  const panelled = merged(
    group("", mesh(block([0, 0, 0], [4, 2, 1])), mesh(block([1, 1, 1], [2, 1.5, 1.06]))),
  );
  assertEquals(only(panelled.geometry).type, "box");
  assertFalse(solidTest(panelled, { tolerance: 0.02 })([3, 1, 1.03]));
});

Deno.test("A sheet becomes a thin box, and a floor keeps its exact height", () => {
  const floor = only(new THREE.PlaneGeometry(1000, 1000).rotateX(-Math.PI / 2).translate(0, 2, 0));
  assertClose(floor.getBounds().max, [500, 2, 500]);
  const isSolid = solidTest(mesh(new THREE.PlaneGeometry(4, 4).rotateY(Math.PI / 4)));
  assertEquals([isSolid([1, 0, -1]), isSolid([1.05, 0, -0.95])], [true, false]);
});

Deno.test("Hidden faces may be missing from a solid", () => {
  const box = block([0, 0, 0], [4, 3, 4]);
  assertEquals(only(without(box, ({ y }) => y < 0)).type, "box");
  const shaft = mesh(new THREE.CylinderGeometry(1, 1, 3, 24, 1, true).translate(0, 1.5, 0));
  const column = merged(group("", shaft, mesh(block([-2, 3, -2], [2, 4, 2]))));
  const types = obstaclesFromScene(column).obstacles.map(({ hitbox }) => hitbox.type);
  assertEquals(types.sort(), ["box", "circle"]);
});

Deno.test("A box with no roof, with no front or seen from within is a room", () => {
  const box = block([0, 0, 0], [4, 3, 4]);
  const rooms = [
    mesh(without(box, ({ y }) => y !== 0)),
    mesh(without(box, ({ y, z }) => y < 0 || z > 0)),
    new THREE.Mesh(box, new THREE.MeshBasicMaterial({ side: THREE.BackSide })),
    Object.assign(mesh(box), { userData: { collider: "hollow" } }),
  ];
  for (const isSolid of rooms.map((each) => solidTest(each))) {
    assertEquals([isSolid([2, 1.5, 2], 1.3), isSolid([4, 1, 2])], [false, true]);
  }
});

Deno.test("An arch stays open", () => {
  const model = mesh(arch()),
    { obstacles } = obstaclesFromScene(model),
    detector = detectorOf(obstacles);
  assert(detector.hasLineOfSight(point(0, 1, -3), point(0, 1, 3), 0.9));
  assert(detector.hasLineOfSight(point(0, 2.85, -3), point(0, 2.85, 3)));
  assertLessOrEqual(obstacles.length, 20);
  assertCovers(obstacles, model);
  assertHugs(obstacles, model);
});

Deno.test("A merged room stays hollow, with its door open, at any angle", () => {
  for (const turn of [0, 0.4, 2]) {
    const model = mesh(merged(room()).geometry.rotateY(turn)),
      { obstacles } = obstaclesFromScene(model);
    const detector = detectorOf(obstacles),
      outside = point(0, 1, 9).applyAxisAngle(point(0, 1, 0), turn);
    assertFalse(detector.checkCollision(point(0, 1.5, 0), 1.49).collided);
    assert(detector.hasLineOfSight(point(0, 1, 0), outside, 0.69));
    assertLessOrEqual(obstacles.length, 8);
    assertCovers(obstacles, model);
  }
});

Deno.test("Every tread keeps its height, however high the tolerance", () => {
  for (const tolerance of [0.05, 0.1, 0.3, 0.6]) {
    const { obstacles } = obstaclesFromScene(mesh(stairs(12, 0.17, 0.28)), { tolerance });
    const detector = detectorOf(obstacles);
    assertLessOrEqual(obstacles.length, 16);
    for (let step = 0; step < 12; step++) {
      const x = 0.28 * (step + 0.5),
        { y } = detector.raycast(point(x, 9, 1), point(x, -1, 1)).point;
      assertAlmostEquals(y, 0.17 * (step + 1), 1e-4);
    }
  }
});

Deno.test("A rug does not lift the floor of a merged mesh", () => {
  const scene = group(
    "",
    mesh(block([-5, 0, -5], [5, 1, 5])),
    mesh(block([-1, 1, -1], [1, 1.08, 1])),
    mesh(block([4, 1, 4], [5, 3, 5])),
  );
  assertFalse(solidTest(merged(scene))([-3, 1.03, 0]));
});

Deno.test("Uneven ground is followed within the tolerance, with no hole", () => {
  const ground = mesh(terrain(16, 24)), random = new Random(3);
  const { obstacles } = obstaclesFromScene(ground), detector = detectorOf(obstacles);
  assertLessOrEqual(obstacles.length, 220);
  for (let i = 0; i < 200; i++) {
    const from = point(random.range(-8, 8), 9, random.range(-8, 8));
    const { y } = detector.raycast(from, from.clone().setY(-1)).point;
    assertAlmostEquals(y, meshHeightUnder(ground, from), 0.1);
  }
});

Deno.test("Tumbled and stretched shapes are covered, and their solids stay near them", () => {
  const shapes = [
    new THREE.BoxGeometry(2, 1, 3),
    new THREE.SphereGeometry(1, 12, 8),
    new THREE.ConeGeometry(1, 2, 9),
    new THREE.TorusGeometry(1, 0.3, 6, 12),
    new THREE.PlaneGeometry(2, 3),
    new THREE.CylinderGeometry(0.5, 1, 2, 8, 1, true),
  ];
  const random = new Random(4);
  for (let round = 0; round < 12; round++) {
    const model = mesh(shapes[round % shapes.length], "", [
      random.range(-9, 9),
      5,
      random.range(-9, 9),
    ]);
    model.rotation.set(random.range(0, 6), random.range(0, 6), random.range(0, 6));
    model.scale.set(random.range(0.5, 1.5), random.range(0.5, 1.5), random.pick([-1, 1]));
    const tolerance = random.pick([0.1, 0.2]),
      { obstacles } = obstaclesFromScene(model, { tolerance });
    assertCovers(obstacles, model, tolerance);
    assertHugs(obstacles, model, tolerance);
  }
});
