import {
  assert,
  assertEquals,
  assertFalse,
  assertStrictEquals,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
import { obstaclesFromScene, type SceneImportOptions } from "../../../../engine/import/mod.ts";
import type { BoxHitbox } from "../../../../hitboxes/mod.ts";
import { worldWith } from "../../../grid/support.ts";
import { arch, block, extruded, group, merged, mesh, parseGlb, THREE } from "../scenes.ts";
import { assertClose, assertCovers, assertHugs, point, solidTest } from "../support.ts";

const CUBE = block([0, 0, 0], [1, 1, 1]);

function boundsOf(root: THREE.Object3D): number[] {
  const { obstacles } = obstaclesFromScene(root);
  assertEquals(obstacles.length, 1);
  const { min, max } = obstacles[0].hitbox.getBounds();
  return [...min, ...max];
}

function idsOf(root: THREE.Object3D, options?: SceneImportOptions): string[] {
  return obstaclesFromScene(root, options).obstacles.map(({ id }) => id);
}

function withData<T extends THREE.Object3D>(object: T, userData: Record<string, unknown>): T {
  return Object.assign(object, { userData });
}

/** A file with the node "desk": a cube whose two halves have different materials. */
function twoMaterialGlb(): Uint8Array<ArrayBuffer> {
  const corners = new Uint8Array(CUBE.toNonIndexed().attributes.position.array.buffer);
  const half = {
    bufferView: 0,
    componentType: 5126,
    type: "VEC3",
    count: 18,
    min: [0, 0, 0],
    max: [1, 1, 1],
  };
  const text = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ name: "Scene", nodes: [0] }],
    nodes: [{ name: "desk", mesh: 0, translation: [5, 0, 0], extras: { interactionDistance: 2 } }],
    meshes: [{
      name: "Cube",
      primitives: [0, 1].map((i) => ({ attributes: { POSITION: i }, material: i })),
    }],
    materials: [{}, {}],
    accessors: [half, { ...half, byteOffset: corners.length / 2 }],
    bufferViews: [{ buffer: 0, byteLength: corners.length }],
    buffers: [{ byteLength: corners.length }],
  });
  const json = new TextEncoder().encode(text.padEnd(4 * Math.ceil(text.length / 4)));
  const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);
  const header = words(0x46546c67, 2, 28 + json.length + corners.length, json.length, 0x4e4f534a);
  return Uint8Array.from([...header, ...json, ...words(corners.length, 0x004e4942), ...corners]);
}

Deno.test("Nested transforms apply, also those above the root, and a box keeps its own axes", () => {
  const desk = mesh(new THREE.BoxGeometry(2, 1, 1), "desk", [1, 0.5, 0]);
  const inner = group("", desk), outer = group("", inner);
  inner.scale.setScalar(2);
  outer.rotation.y = Math.PI / 2;
  outer.position.x = 90_000;
  const { center, size, rotation } = obstaclesFromScene(desk).obstacles[0].hitbox as BoxHitbox;
  assertClose([...center, ...size, rotation], [90_000, 1, -2, 4, 2, 2, Math.PI / 2]);
});

Deno.test("A mirrored mesh is still solid, and a mirrored wedge rises the other way", () => {
  for (const scale of [[-2, 2, 2], [2, -2, 2], [2, 2, -2], [-2, -2, 2]]) {
    const cube = mesh(CUBE);
    cube.scale.fromArray(scale);
    assertClose(boundsOf(cube), [
      ...scale.map((s) => Math.min(s, 0)),
      ...scale.map((s) => Math.max(s, 0)),
    ]);
  }
  const wedge = mesh(extruded([[0, 0], [4, 0], [4, 2]], 2));
  wedge.scale.x = -1;
  const isSolid = solidTest(wedge);
  assertEquals([isSolid([-3.5, 1.5, 1]), isSolid([-0.5, 1.5, 1])], [true, false]);
});

Deno.test("Stale matrices are brought up to date, also those written by hand", () => {
  const cube = mesh(CUBE), parent = group("", cube);
  parent.matrixAutoUpdate = cube.matrixAutoUpdate = false;
  parent.updateMatrixWorld(true);
  parent.matrix.makeTranslation(5, 0, 0);
  cube.matrix.makeTranslation(0, 0, 3);
  assertClose(boundsOf(cube), [5, 0, 3, 6, 1, 4]);
  cube.matrixAutoUpdate = true;
  cube.position.y = 2;
  assertClose(boundsOf(parent), [5, 2, 0, 6, 3, 1]);
});

Deno.test("Unindexed, interleaved, quantised and morphed geometry read the same", () => {
  const corners = [...CUBE.attributes.position.array];
  const from = (position: THREE.BufferAttribute | THREE.InterleavedBufferAttribute) =>
    new THREE.BufferGeometry().setIndex(CUBE.index).setAttribute("position", position);
  const padded = corners.flatMap((value, i) => i % 3 === 0 ? [99, value] : [value]);
  const buffer = new THREE.InterleavedBuffer(Float32Array.from(padded), 4);
  const shorts = Int16Array.from(corners, (value) => value * 32767);
  const counted = mesh(from(new THREE.BufferAttribute(shorts, 3)));
  counted.scale.setScalar(1 / 32767);
  const sunk = CUBE.clone().translate(0, -3, 0);
  sunk.morphAttributes.position = [CUBE.attributes.position];
  const cubes = [
    mesh(CUBE.toNonIndexed()),
    mesh(from(new THREE.InterleavedBufferAttribute(buffer, 3, 1))),
    mesh(from(new THREE.BufferAttribute(shorts, 3, true))),
    counted,
    Object.assign(mesh(sunk), { morphTargetInfluences: [1] }),
  ];
  for (const cube of cubes) assertClose(boundsOf(cube), [0, 0, 0, 1, 1, 1]);
});

Deno.test("Only the draw range of a geometry counts, and only the finest level of an LOD", () => {
  const pair = merged(group("", mesh(CUBE), mesh(CUBE, "", [5, 0, 0])));
  pair.geometry.setDrawRange(36, Infinity);
  assertClose(boundsOf(pair), [5, 0, 0, 6, 1, 1]);
  const lod = new THREE.LOD().addLevel(mesh(CUBE, "far"), 50).addLevel(mesh(CUBE, "near"), 0);
  assertEquals(idsOf(lod), ["near"]);
});

Deno.test("Each instance is placed, at its own size", () => {
  const arches = new THREE.InstancedMesh(arch(), undefined, 7), copies = group("");
  arches.name = "arches";
  arches.position.z = copies.position.z = 4;
  [1, 0.9, 1.3, 1.35, 0.5, 0].forEach((scale, i) => {
    const copy = mesh(arches.geometry, "", [12 * i, 0, 0]);
    copy.rotation.y = i;
    copy.scale.setScalar(scale);
    copy.updateMatrix();
    arches.setMatrixAt(i, copy.matrix);
    copies.add(copy);
  });
  arches.count = 6;
  const { obstacles, report } = obstaclesFromScene(arches);
  assertCovers(obstacles, copies);
  assertHugs(obstacles, copies);
  assertEquals([report.meshes, report.triangles], [5, 5 * 88]);
  assertEquals(report.skipped, [{ name: "arches", reason: "an instance has a scale of zero" }]);
});

Deno.test("The parts of a named object share a group, and equal names are kept apart", () => {
  const table = () => group("table", mesh(CUBE), mesh(CUBE, "", [3, 0, 0]));
  const loose = mesh(CUBE),
    scene = group("", table(), table().add(mesh(CUBE, "lamp")), mesh(CUBE, "table/1"), loose);
  const { obstacles } = obstaclesFromScene(scene);
  assertEquals(obstacles.map(({ id, group, name }) => [id, group, name]), [
    ["table/1#2", "table", "table"],
    ["table/2", "table", "table"],
    ["table#2/1", "table#2", "table"],
    ["table#2/2", "table#2", "table"],
    ["lamp", "lamp", "lamp"],
    ["table/1", "table/1", "table/1"],
    [`Mesh ${loose.id}`, `Mesh ${loose.id}`, undefined],
  ]);
  const { grid } = worldWith(obstacles);
  grid.removeObstacle("table#2");
  assertEquals(grid.getAllObstacles().length, 5);
  assertEquals(idsOf(table(), { prefix: "hall:" }), ["hall:table/1", "hall:table/2"]);
});

Deno.test("A glTF node with two materials is one object, under the node's name", async () => {
  const scene = await parseGlb(twoMaterialGlb());
  assertClose(boundsOf(scene), [5, 0, 0, 6, 1, 1]);
  const [{ id, interactionDistance }] = obstaclesFromScene(scene).obstacles;
  assertEquals([id, interactionDistance], ["desk", 2]);
  assertEquals(idsOf(scene, { filter: (_, name) => name !== "desk" }), []);
});

Deno.test("userData passes down, a child overrides it, and the scene's own is left alone", () => {
  const link = {}, picture = withData(mesh(CUBE, "picture"), { interactionDistance: 1, link });
  const ghost = withData(
    group("", mesh(CUBE, "ghost"), withData(mesh(CUBE, "real"), { collider: "auto" })),
    { collider: "none" },
  );
  const scene = withData(group("", picture, ghost), { interactionDistance: 3, wing: "east" });
  const { obstacles, report } = obstaclesFromScene(scene);
  assertEquals(obstacles.map((each) => [each.id, each.type, each.interactionDistance]), [
    ["picture", "static", 1],
    ["real", "static", 3],
  ]);
  assertEquals(obstacles[0].data, { interactionDistance: 1, wing: "east", link });
  assertStrictEquals((obstacles[0].data as { link: object }).link, link);
  assertEquals(picture.userData, { interactionDistance: 1, link });
  assertEquals(report.skipped, [{ name: "ghost", reason: 'its collider is "none"' }]);
});

Deno.test("userData.collider wraps a whole mesh in one hitbox, and userData.tolerance loosens it", () => {
  const wrapped = (userData: Record<string, unknown>) =>
    obstaclesFromScene(withData(mesh(arch()), userData)).obstacles.map(({ type, hitbox }) => {
      assert(hitbox.collidesWithCircle(point(2.9, 3.9, 0.5), 0.01).collided);
      return `${type} ${hitbox.type}`;
    });
  assertEquals(wrapped({ collider: "box" }), ["static box"]);
  assertEquals(wrapped({ collider: "cylinder" }), ["static circle"]);
  assertEquals(wrapped({ collider: "hull" }), ["static polygon"]);
  assertEquals(wrapped({ collider: "trigger" }), ["trigger polygon"]);
  assertEquals(wrapped({ tolerance: 2 }), ["static box"]);
});

Deno.test("A trigger drawn flat on the floor rises above it", () => {
  const mat = withData(mesh(new THREE.PlaneGeometry(2, 4).rotateX(-Math.PI / 2)), {
    collider: "trigger",
  });
  assertClose(boundsOf(mat), [-1, 0, -2, 1, 0.1, 2]);
});

Deno.test("The filter sees each mesh, and an invisible mesh counts", () => {
  const proxy = Object.assign(mesh(CUBE, "proxy"), { visible: false });
  const scene = group("scene", mesh(CUBE, "art").add(proxy));
  const { obstacles, report } = obstaclesFromScene(scene, {
    filter: ({ name }) => name === "proxy",
  });
  assertEquals(obstacles.map(({ id }) => id), ["proxy"]);
  assertEquals(report.skipped, [{ name: "art", reason: "the filter left it out" }]);
});

Deno.test("What cannot be imported is skipped and named, and the rest is kept", () => {
  const torn = mesh(CUBE.toNonIndexed(), "torn"), flat = mesh(CUBE, "flat");
  torn.geometry.attributes.position.setX(0, NaN);
  flat.scale.y = 0;
  const named = (name: string, object: THREE.Object3D) => Object.assign(object, { name });
  const scene = group(
    "",
    torn,
    mesh(CUBE.clone().translate(NaN, 0, 0), "void"),
    mesh(CUBE.clone().setIndex([0, 1, 99]), "short"),
    mesh(new THREE.BufferGeometry(), "blank"),
    mesh(new THREE.BoxGeometry(0, 0, 0), "speck"),
    flat,
    mesh(CUBE, "lost", [NaN, 0, 0]),
    mesh(CUBE, "far", [0, 0, 1e9]),
    mesh(CUBE.clone().scale(1e30, 1, 1), "vast"),
    named("wire", new THREE.Line(CUBE)),
    named("guard", new THREE.SkinnedMesh(CUBE)),
    named("batch", new THREE.BatchedMesh(1, 24)),
    named("nobody", new THREE.InstancedMesh(CUBE, undefined, 0)),
    mesh(new THREE.InstancedBufferGeometry(), "text"),
    new THREE.PointLight(),
  );
  const { obstacles, report } = obstaclesFromScene(scene);
  assertEquals([...new Set(obstacles.map(({ name }) => name))], ["torn"]);
  assertEquals(report.skipped.map(({ name, reason }) => `${name}: ${reason}`), [
    "torn: it has NaN, infinite or missing vertices in 1 of 12 triangles",
    "void: it has NaN, infinite or missing vertices in 12 of 12 triangles",
    "short: it has NaN, infinite or missing vertices in 1 of 1 triangles",
    "blank: it is empty",
    "speck: it is empty",
    "flat: it has a scale of zero",
    "lost: it has a NaN or infinite transform",
    "far: it has a position beyond 100 km",
    "vast: it reaches more than 100 km from its origin",
    "wire: it is made of lines, points or a sprite",
    "guard: it is a skinned mesh",
    "batch: it is a BatchedMesh",
    "nobody: it has no instances",
    "text: a shader places its parts",
  ]);
});

Deno.test("The report names what was approximated and what lies below the floor", () => {
  const slab = mesh(block([-9, -0.5, -9], [9, 0, 9]), "slab"),
    sunk = mesh(new THREE.BoxGeometry(), "sunk");
  const scene = group("", slab, sunk, mesh(arch(), "arch")),
    { obstacles, report } = obstaclesFromScene(scene);
  assertEquals(report.approximated.map((note) => [note.name, note.obstacles]), [[
    "arch",
    obstacles.length - 2,
  ]]);
  assertEquals(report.warnings.map(({ name }) => name), ["sunk"]);
  assertStringIncludes(report.warnings[0].reason, "y = -0.5");
  for (const groundY of [-0.5, null]) {
    assertEquals(obstaclesFromScene(scene, { groundY }).report.warnings, []);
  }
});

Deno.test("Past a limit the import says what to change", () => {
  const forest = Object.assign(new THREE.InstancedMesh(arch(), undefined, 12_000), {
    name: "forest",
  });
  const crowded = assertThrows(() => obstaclesFromScene(forest), RangeError, "1,056,000 triangles");
  assertStringIncludes(crowded.message, '"forest"');
  assertEquals(idsOf(forest, { filter: () => false }), []);
  const sky = mesh(new THREE.SphereGeometry(500), "sky");
  assertThrows(() => obstaclesFromScene(sky), RangeError, '"sky" is too large or too intricate');
  assertFalse(solidTest(withData(sky, { collider: "none" }))([0, 0, 0]));
});

Deno.test("Bad arguments and bad userData are refused by name", () => {
  const cube = mesh(CUBE, "cube");
  const refuses = (options: unknown, Kind: typeof Error, text: string) =>
    assertThrows(() => obstaclesFromScene(cube, options as SceneImportOptions), Kind, text);
  for (const root of [undefined, { scene: cube }]) {
    assertThrows(() => obstaclesFromScene(root as never), TypeError, "such as gltf.scene");
  }
  refuses(0.1, TypeError, "options must be an object");
  refuses({ tolerance: 0 }, RangeError, "tolerance must be at least 0.001, received 0");
  refuses({ filter: "cube" }, TypeError, "filter");
  refuses({ groundY: NaN }, RangeError, "groundY");
  refuses({ prefix: 1 }, TypeError, "prefix");
  cube.userData = { collider: "sphere" };
  refuses({}, RangeError, 'import "cube": userData.collider must be one of');
  cube.userData = { interactionDistance: "2" };
  refuses({}, TypeError, 'userData.interactionDistance must be a finite number, received "2"');
  cube.userData = { tolerance: -1 };
  refuses({}, RangeError, "userData.tolerance");
});
