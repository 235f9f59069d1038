// importScene's geometry, judged by three's own transforms and Raycaster.

import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { importScene, obstaclesFromScene } from "../../../engine/import/mod.ts";
import type { MeshHitbox } from "../../../hitboxes/mod.ts";
import { treeOf } from "../../../hitboxes/mesh/mesh_shape.ts";
import { hasLevels, loadModel, ROUTED_LEVELS, trianglesOf } from "../../support/levels.ts";
import { Random } from "../../support/random.ts";
import { arch, block, extruded, group, merged, mesh, prism, terrain, THREE } from "./scenes.ts";
import { assertClose, detectorOf, point } from "./support.ts";

const typesOf = (root: THREE.Object3D) => importScene(root).obstacles.map((o) => o.hitbox.type);
const L_SHAPE = [[0, 0], [3, 0], [3, 1], [1, 1], [1, 3], [0, 3]];
const wedge = () => extruded([[0, 0], [4, 0], [4, 1]], 2);

function withData<T extends THREE.Object3D>(object: T, userData: Record<string, unknown>): T {
  return Object.assign(object, { userData });
}

/** Checks that rays from all round meet the obstacles where they meet the triangles of `drawn`. */
function assertExact(root: THREE.Object3D, drawn = root, slack = 1e-4, rays = 60): void {
  const detector = detectorOf(importScene(root).obstacles), random = new Random(3);
  const corners = trianglesOf(drawn), oracle = mesh(new THREE.BufferGeometry());
  oracle.geometry.setAttribute("position", new THREE.BufferAttribute(corners, 3));
  oracle.material = new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  oracle.geometry.computeBoundingSphere();
  const { center, radius } = oracle.geometry.boundingSphere!;
  const corner = (at: number) => new THREE.Vector3().fromArray(corners, at);
  for (let i = 0; i < rays; i++) {
    const at = 9 * random.int(0, corners.length / 9 - 1);
    const to = corner(at).lerp(corner(at + 3), random.range(0.3, 0.7)).lerp(corner(at + 6), 0.3);
    const from = point(random.range(-1, 1), random.range(-1, 1), random.range(-1, 1));
    from.setLength(radius + 1).add(center);
    const way = to.clone().sub(from).normalize();
    const [expected] = new THREE.Raycaster(from, way).intersectObject(oracle);
    // A triangle with no area lies on an edge, which a ray may pass on either side.
    if (new THREE.Triangle(corner(at), corner(at + 3), corner(at + 6)).getArea() < 1e-9) continue;
    const { distance } = detector.raycast(from, to.addScaledVector(way, 1));
    const across = Math.abs(expected.face!.normal.dot(way));
    assertAlmostEquals(distance * across, expected.distance * across, slack, `ray ${i}`);
  }
}

Deno.test("importScene recognises an upright box, prism and wedge at any angle and size", () => {
  const random = new Random(1);
  const shapes: [() => THREE.BufferGeometry, string][] = [
    [() => new THREE.BoxGeometry(2, 1, 3, 3, 2, 1), "box"],
    [() => new THREE.BoxGeometry(2, 1, 3).rotateX(Math.PI / 2).toNonIndexed(), "box"],
    [() => prism(L_SHAPE, 2), "polygon"],
    [() => new THREE.CylinderGeometry(1, 1, 2, 12), "polygon"],
    [wedge, "ramp"],
    [() => extruded([[0, 0], [20, 0], [20, 1.5]], 2), "ramp"],
  ];
  for (const [make, type] of shapes) {
    for (let i = 0; i < 6; i++) {
      const model = mesh(make().rotateY(i % 2 * random.range(0, 7)), "", [9, 2, -30]);
      model.rotation.y = random.range(-7, 7);
      model.scale.set(i < 3 ? 1.5 : -1.5, random.range(0.5, 2), 1.5);
      assertEquals(typesOf(model), [type]);
      assertExact(model, model, 1e-4, 20);
    }
  }
});

Deno.test("importScene keeps as triangles whatever is not quite such a shape", () => {
  const box = () => block([0, 0, 0], [2, 2, 2]), lidless = box(), dented = box(), inward = box();
  lidless.setDrawRange(0, 30);
  const { position } = dented.attributes;
  for (let i = 0; i < position.count; i++) {
    if (position.getX(i) + position.getY(i) + position.getZ(i) === 6) position.setY(i, 1.998);
  }
  inward.index!.array.reverse();
  const room = mesh(box()), tilted = mesh(box()), upsideDown = mesh(wedge());
  room.material = new THREE.MeshBasicMaterial({ side: THREE.BackSide });
  tilted.rotation.x = 0.002;
  upsideDown.scale.y = -1;
  const geometries = [
    lidless,
    dented,
    inward,
    arch(),
    new THREE.PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
    new THREE.CylinderGeometry(1, 1.01, 2, 12),
    extruded([[0, 0], [4, 0], [4, 1], [0, 0.002]], 2),
    extruded([[0, 0], [1, 0], [1, 1], [2, 1], [2, 0], [3, 0], [3, 2], [0, 2]], 0.0004),
  ];
  const models = [
    ...geometries.map((geometry) => mesh(geometry)),
    ...[room, tilted, upsideDown],
    merged(group("", mesh(box()), mesh(box(), "", [3, 0, 0]))),
    merged(group("", mesh(box()), mesh(block([0.5, 0, 0.5], [1, 2, 1])))),
    ...["mesh", "hollow"].map((collider) => withData(mesh(box()), { collider })),
  ];
  assertEquals(models.flatMap(typesOf), models.map(() => "mesh"));
});

Deno.test("importScene follows nested, tilted, sheared, mirrored and flattened transforms", () => {
  const random = new Random(2);
  for (let i = 0; i < 12; i++) {
    const inner = mesh(i % 2 ? arch() : wedge()), outer = group("outer", inner);
    for (const { position, rotation, scale } of [inner, outer]) {
      position.set(random.range(-9e3, 9e3), random.range(-9, 9), random.range(-9, 9));
      rotation.set(random.range(-3, 3), random.range(-3, 3), random.range(-3, 3));
      scale.set(random.pick([-2, 0.5]), random.range(0.5, 2), random.range(0.5, 2));
    }
    if (i === 0) inner.scale.z = 0;
    assertExact(inner, inner, 1e-5, 20);
  }
});

Deno.test("importScene reads interleaved, quantised and morphed vertices", () => {
  const source = terrain(2, 4).scale(1, 0.2, 1), { position } = source.attributes;
  const packed = new THREE.InterleavedBuffer(new Int16Array(5 * position.count), 5);
  const attribute = new THREE.InterleavedBufferAttribute(packed, 3, 1, true);
  for (let i = 0; i < position.count; i++) {
    attribute.setXYZ(i, position.getX(i), position.getY(i), position.getZ(i));
  }
  const quantised = mesh(source.clone().setAttribute("position", attribute));
  quantised.scale.setScalar(30);
  assertExact(quantised);

  source.morphAttributes.position = [source.clone().scale(2, 3, 1).attributes.position];
  const [flat, raised] = [mesh(source), mesh(source, "", [9, 0, 0])];
  raised.morphTargetInfluences![0] = 0.5;
  assertExact(group("", flat, raised));
});

Deno.test("importScene keeps 32-bit vertices exactly, also far from the origin", () => {
  const far = mesh(terrain(8, 3).translate(7000.3, 0, -3)),
    [{ hitbox }] = importScene(far).obstacles;
  const { positions, center } = hitbox as MeshHitbox, offset = center.toArray();
  const sorted = (numbers: Iterable<number>) => [...numbers].sort((a, b) => a - b);
  assertEquals(positions.BYTES_PER_ELEMENT, 4);
  assertEquals(
    sorted(Array.from(positions, (value, at) => value + offset[at % 3])),
    sorted(far.geometry.attributes.position.array),
  );
});

Deno.test("instances that are only moved and turned share their triangles", () => {
  const random = new Random(4), pose = new THREE.Object3D();
  const arches = new THREE.InstancedMesh(arch(), undefined, 40);
  for (let i = 0; i < arches.count; i++) {
    pose.position.set(9 * i, i, 0);
    pose.rotation.set(i === 0 ? 0.3 : 0, random.range(-3, 3), 0);
    pose.scale.setScalar(i === 1 ? 1.501 : 1.5);
    pose.updateMatrix();
    arches.setMatrixAt(i, pose.matrix);
  }
  const copy = mesh(arches.geometry, "copy", [0, 0, 20]), scene = group("", arches, copy);
  copy.scale.setScalar(1.5);
  const { obstacles, report } = importScene(scene);
  assertEquals([obstacles.length, report.meshes], [41, 41]);
  assertEquals(new Set(obstacles.map(({ hitbox }) => treeOf(hitbox))).size, 3);
  assertExact(scene);
});

Deno.test("importScene reads each living instance of a BatchedMesh", () => {
  const shapes = [new THREE.TorusGeometry(1, 0.3, 4, 6), new THREE.BoxGeometry(1, 2, 3)];
  for (const geometries of [shapes, shapes.map((shape) => shape.toNonIndexed())]) {
    const batch = new THREE.BatchedMesh(9, 900, 900), drawn = group("");
    const ids = geometries.map((geometry) => batch.addGeometry(geometry, 300, 300));
    for (let i = 0; i < 6; i++) {
      const copy = mesh(geometries[i % 2], "", [5 * i, 0, 0]);
      copy.rotation.y = i;
      copy.updateMatrix();
      batch.setMatrixAt(batch.addInstance(ids[i % 2]), copy.matrix);
      if (i !== 2) drawn.add(copy);
    }
    batch.deleteInstance(2);
    batch.position.y = drawn.position.y = 4;
    assertEquals(typesOf(batch), ["mesh", "mesh", "box", "box", "box"]);
    assertExact(batch, drawn);
  }
});

Deno.test("the colliders that wrap, and triggers, are those of obstaclesFromScene", () => {
  const flatL = new THREE.ShapeGeometry(
    new THREE.Shape(L_SHAPE.map(([x, y]) => new THREE.Vector2(x, y))),
  ).rotateX(-Math.PI / 2);
  const geometries = [
    new THREE.BoxGeometry(2, 1, 3),
    new THREE.CylinderGeometry(2, 2, 1, 24),
    new THREE.CylinderGeometry(2, 2, 1, 6),
    new THREE.SphereGeometry(2),
    new THREE.PlaneGeometry(2, 3),
    new THREE.PlaneGeometry(2, 3).rotateX(-Math.PI / 2),
    new THREE.CircleGeometry(2).rotateX(-Math.PI / 2),
    prism(L_SHAPE, 2),
    flatL,
    wedge(),
    arch(),
    merged(group("", mesh(wedge()), mesh(block([9, 0, 0], [10, 1, 1])))).geometry,
  ];
  for (const collider of ["box", "cylinder", "hull", "trigger", "none"]) {
    for (const geometry of geometries) {
      const model = withData(mesh(geometry, "thing", [3, 5, 1]), { collider });
      model.rotation.y = 0.7;
      model.scale.setScalar(1.25);
      const [exact, fitted] = [importScene(model), obstaclesFromScene(model)];
      assertEquals(JSON.stringify(exact), JSON.stringify(fitted));
    }
  }
});

Deno.test("a bad vertex is refused by name, and one that no triangle uses is not", () => {
  const broken = mesh(block([0, 0, 0], [1, 1, 1]), "crate"), { geometry } = broken;
  geometry.attributes.position.setY(22, NaN);
  assertThrows(() => importScene(broken), RangeError, '"crate": vertex 22 is at (1, NaN, 0)');
  geometry.setDrawRange(0, 30);
  assertClose(importScene(broken).obstacles[0].hitbox.getBounds().max, [1, 1, 1]);
  geometry.setIndex([0, 1, 4e9]);
  assertThrows(() => importScene(broken), RangeError, "out of range for its 24 vertices");
  assertEquals(importScene(broken, { filter: () => false }).obstacles, []);
});

Deno.test("a scene over a limit is refused before any triangle is read", () => {
  const forest = new THREE.InstancedMesh(terrain(9, 100), undefined, 201);
  const gravel = new THREE.InstancedMesh(new THREE.PlaneGeometry(), undefined, 400_001);
  for (const model of [forest, gravel]) {
    model.name = "many";
    model.getVertexPosition = () => {
      throw new Error("A vertex was read");
    };
  }
  const limit = '4,020,000 triangles and the limit is 4,000,000. The largest object is "many"';
  assertThrows(() => importScene(forest), RangeError, limit);
  assertThrows(() => importScene(gravel), RangeError, "400,001 meshes and instances");
  assertEquals(importScene(withData(forest, { collider: "none" })).obstacles, []);
});

Deno.test("real levels are imported whole and exactly", { ignore: !hasLevels }, async () => {
  for (const name of ROUTED_LEVELS) {
    const level = await loadModel(name), { report } = importScene(level, { groundY: null });
    assertEquals([report.skipped, report.approximated, report.warnings], [[], [], []], name);
    assert(report.triangles > 0.95 * trianglesOf(level).length / 9, name);
    assertExact(level, level, 1e-3, 15);
  }
});
