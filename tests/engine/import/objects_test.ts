// importScene's names, settings and report.

import { assert, assertEquals, assertThrows } from "@std/assert";
import { importScene, obstaclesFromScene, PhysicsEngine } from "../../../engine/mod.ts";
import { denoOutput, ROOT } from "../../../scripts/toolchain.ts";
import { may } from "../../support/data.ts";
import { hasLevels, loadModel } from "../../support/levels.ts";
import { warningsOf } from "../../support/warnings.ts";
import { arch, block, group, merged, mesh, room, terrain, THREE } from "./scenes.ts";
import { assertClose, point } from "./support.ts";

const crate = (name = "crate") => mesh(block([0, 0, 0], [1, 1, 1]), name);

/** An object as GLTFLoader makes it for a node of that name. */
function asNode<T extends THREE.Object3D>(object: T, name: string, extras = {}): T {
  object.name = THREE.PropertyBinding.sanitizeNodeName(name);
  object.userData = { name, ...extras };
  return object;
}

function namesIn(root: THREE.Object3D, prefix?: string): string[] {
  return importScene(root, { prefix }).obstacles.map(({ id, alias }) => `${id}|${alias ?? ""}`);
}

function warningsFor(root: THREE.Object3D, groundY: number | null = null): string[] {
  return importScene(root, { groundY }).report.warnings.map((note) =>
    `${note.name}: ${note.reason}`
  );
}

Deno.test("an imported object answers to both of its names", () => {
  const door = asNode(group("", crate(""), mesh(arch(), "", [0, 0, 3])), "Front Door");
  const engine = new PhysicsEngine();
  for (const obstacle of importScene(door).obstacles) engine.addObstacle(obstacle);
  const player = engine.createCharacterController(point(0.5, 0.5, -6));
  const [from, to] = [point(0.5, 0.5, -2), point(0.5, 0.5, 2)];
  for (const name of ["Front Door", "Front_Door"]) {
    assert(engine.raycast(from, to).collided);
    assert(!engine.raycast(from, to, { ignore: [name] }).collided);
    engine.moveObstacle(name, point(50, 2, 0));
    assert(!engine.raycast(from, to).collided);
    engine.moveObstacle(name, point(0, 2, 1.8));
  }
  engine.removeObstacle("Front_Door/2");
  assertEquals(engine.moveTo("Front Door").status, "walking");
  assert(engine.removeObstacle("Front Door"));
  assert(!engine.removeObstacle("Front_Door"));
  player.dispose();
});

Deno.test("no two objects get one name, and a prefix goes before both", () => {
  const statue = asNode(crate(), "Statue.001");
  const scene = group("", statue, statue.clone(), asNode(crate(), "desk"));
  assertEquals(namesIn(scene, "a:"), [
    "a:Statue001|a:Statue.001",
    "a:Statue001#2|a:Statue.001#2",
    "a:desk|",
  ]);
});

Deno.test("a mesh that an optimiser moved out of its node is still that node's", () => {
  const loaded = (name: string) => {
    const made = Object.assign(merged(crate()), { name });
    made.geometry.computeBoundingBox();
    made.scale.setScalar(2);
    return made;
  };
  const node = (name: string, ...children: THREE.Object3D[]) =>
    asNode(new THREE.Object3D().add(...children), name);
  const scene = group(
    "Scene",
    node("desk", asNode(crate(), "lamp"), loaded("Cube001")),
    node("shelf", loaded("mesh_4"), crate("added by a program")),
    node("spawn", crate("marker")),
    node("level", loaded("wall"), loaded("floor")),
    loaded("mesh_7"),
  );
  assertEquals(
    importScene(scene).obstacles.map(({ id }) => id),
    ["lamp", "desk", "shelf", "added by a program", "marker", "wall", "floor", "mesh_7"],
  );
});

Deno.test(
  "optimised files give the obstacles of the plain one",
  { ignore: !hasLevels },
  async () => {
    const read = async (name: string) => importScene(await loadModel(`optimised/${name}.glb`));
    const plain = (await read("plain")).obstacles;
    assertEquals(
      plain.slice(0, 6).map(({ id, alias, type, hitbox }) => [id, alias, type, hitbox.type]),
      [
        ["desk", undefined, "static", "box"],
        ["lamp", undefined, "static", "box"],
        ["Front_Door", "Front Door", "static", "box"],
        ["Statue001", "Statue.001", "static", "box"],
        ["zone", undefined, "trigger", "box"],
        ["crate0", undefined, "static", "box"],
      ],
    );
    for (const file of ["gt_meshopt", "gt_instance", "gltfpack_kn_ke"]) {
      const { obstacles } = await read(file);
      assertEquals(obstacles.length, plain.length);
      for (const { hitbox, ...fields } of plain) {
        // Instancing has dropped the names of the crates.
        const isLost = file === "gt_instance" && fields.id.startsWith("crate");
        const id = isLost ? `Cube004/${Number(fields.id.at(-1)) + 1}` : fields.id;
        const { hitbox: other, ...otherFields } = obstacles.find((each) => each.id === id)!;
        if (!isLost) assertEquals(otherFields, fields);
        const [a, b] = [hitbox.getBounds(), other.getBounds()];
        assertEquals(other.type, hitbox.type);
        assertClose([...b.min, ...b.max], [...a.min, ...a.max], 1e-3);
      }
    }
  },
);

Deno.test("userData makes doors and ladders", () => {
  const scene = group(
    "",
    asNode(crate(), "door", { door: 1 }).add(asNode(crate(), "sensor", { collider: "trigger" })),
    asNode(crate(), "ladder", { collider: "trigger", climbable: true }),
    asNode(crate(), "pipe", { climbable: true, door: false }),
  );
  assertEquals(
    importScene(scene).obstacles.map(({ door, climbable }) => [door, climbable]),
    [[true, undefined], [undefined, undefined], [undefined, true], [undefined, undefined]],
  );
  assert(warningsFor(scene).join().startsWith("pipe: it is solid"));
  const vague = asNode(crate(), "gate", { door: "yes" });
  assertThrows(() => importScene(vague), TypeError, '"gate": userData.door must be true or false');
  assertEquals(Object.hasOwn(obstaclesFromScene(vague).obstacles[0], "door"), false);
});

Deno.test("what importScene cannot take is skipped and named", () => {
  const [hidden, lost, far] = ["hidden", "lost", "far"].map(crate);
  hidden.scale.setScalar(0);
  lost.position.x = NaN;
  far.scale.setScalar(2e5);
  const others = [
    Object.assign(new THREE.Line(arch()), { name: "wire" }),
    Object.assign(new THREE.BatchedMesh(1, 3), { name: "batch" }),
    mesh(new THREE.BufferGeometry(), "nothing"),
  ];
  const { obstacles, report } = importScene(group("", hidden, lost, far, ...others, crate()));
  assertEquals([obstacles.length, report.meshes, report.triangles], [1, 1, 12]);
  assertEquals(report.skipped.map(({ name, reason }) => `${name}: ${reason}`), [
    "hidden: it has a scale of zero",
    "lost: it has a NaN or infinite transform",
    "far: it reaches more than 100 km from its origin",
    "wire: it is made of lines, points or a sprite",
    "batch: it has no instances",
    "nothing: it is empty",
  ]);
});

Deno.test("a floor below groundY gets a warning, and a slab whose top is the floor does not", () => {
  const slab = (x: number, top: number) => mesh(block([x, -3, 0], [x + 1, top, 1]));
  assertEquals(warningsFor(merged(group("", slab(0, 0), slab(2, 0))), 0), []);
  const pool = merged(group("", slab(0, 0), slab(2, -2)));
  assert(warningsFor(pool, 0).join().startsWith("merged: it reaches down to y = -3"));
  assertEquals(warningsFor(pool, -3), []);
});

Deno.test("a scene in centimetres gets a warning, and a large one in metres does not", () => {
  for (const house of [room(), merged(room())]) {
    assertEquals(warningsFor(house), []);
    house.scale.setScalar(100);
    assert(warningsFor(house).join().includes("may be in centimetres"));
    assert(importScene(house).obstacles.length > 0);
  }
  const mountains = mesh(terrain(40, 20)), sky = () => mesh(new THREE.BoxGeometry(900, 900, 900));
  mountains.scale.setScalar(100);
  const town = merged(room()), tower = mesh(block([0, 0, 0], [30, 200, 30]));
  town.scale.setScalar(10);
  for (
    const scene of [mountains, group("", town, sky()), group("", room(), tower, tower.clone())]
  ) {
    assertEquals(warningsFor(scene), []);
  }
});

Deno.test("importScene refuses bad arguments, and obstaclesFromScene warns of an unknown key", () => {
  assertThrows(() => importScene({} as never), TypeError, "root must be an Object3D");
  assertThrows(() => importScene(crate(), null as never), TypeError, "import the scene: options");
  assertThrows(() => importScene(crate(), { tolerance: 1 } as never), TypeError, '"tolerance"');
  assertThrows(() => importScene(crate(), { groundY: NaN }), RangeError, "groundY");
  assertThrows(() => importScene(asNode(crate(), "a", { collider: "Box" })), RangeError, '"mesh"');
  const warnings = warningsOf(() => obstaclesFromScene(crate(), { groundy: 1 } as never));
  assert(warnings.join().includes('"groundY"'));
});

Deno.test(
  "a bundle of importScene holds none of the fitting",
  { ignore: !may("run") },
  async () => {
    const entry = await Deno.makeTempFile({ suffix: ".ts" });
    await Deno.writeTextFile(entry, `export { importScene } from "${ROOT}engine/mod.ts";`);
    const code = await denoOutput(
      "bundle",
      "bundle",
      "--config=deno.json",
      "--external=three",
      entry,
    )
      .finally(() => Deno.remove(entry));
    assert(code.includes("engine/import/exact.ts"));
    assertEquals(code.match(/engine\/import\/prisms\S*/g), null);
  },
);
