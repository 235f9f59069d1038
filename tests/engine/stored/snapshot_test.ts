import { assert, assertEquals, assertLess, assertStrictEquals, assertThrows } from "@std/assert";
import { PhysicsEngine, restoreEngine, snapshotEngine } from "../../../engine/mod.ts";
import type { Obstacle } from "../../../grid/mod.ts";
import { fixLevel } from "../../../grid/journal.ts";
import { worldOf } from "../../../grid/spatial_hash_grid.ts";
import { MeshHitbox } from "../../../hitboxes/mod.ts";
import { at, block, FRAME, RIGHT } from "../../controller/support.ts";
import { terrain } from "../../meshes/shapes.ts";

const crate = (id: string, x: number, more: Partial<Obstacle> = {}) =>
  block(id, [x, x + 1], [0, 1], [4, 5], more);

function setUp(obstacles: Obstacle[] = [crate("a", 0), crate("b", 2), crate("c", 4)]) {
  const engine = new PhysicsEngine();
  for (const obstacle of obstacles) engine.addObstacle(obstacle);
  return { engine, player: engine.createCharacterController() };
}

const idsOf = (engine: PhysicsEngine) => engine.getObstacles().map(({ id }) => id);

Deno.test("what was removed comes back with its handle and its listeners, and what was made goes", () => {
  for (const asBytes of [false, true]) {
    const { engine, player } = setUp(), start = snapshotEngine(engine);
    const late = engine.createCharacterController(at(9, 0.5, 0)), jumps: string[] = [];
    late.on("jump", () => jumps.push("late"));
    const a = engine.grid.getObstacle("a"), { position } = late.getState();
    const snapshot = snapshotEngine(engine), from = asBytes ? snapshot.toBytes() : snapshot;
    late.update(RIGHT, 0.2);
    late.dispose();
    engine.removeObstacle("a");
    engine.addObstacle(crate("d", 6));
    const extra = engine.createCharacterController(at(-9, 0.5, 0));

    restoreEngine(engine, from);
    assertEquals(idsOf(engine), ["a", "b", "c"]);
    assertStrictEquals(engine.grid.getObstacle("a"), a);
    assertStrictEquals(engine.getCharacterController(), late);
    assertEquals(position.x, 9);
    for (const each of [late, extra]) each.update({ jump: true }, FRAME);
    assertEquals([jumps, extra.getState().isGrounded], [["late"], true]);
    restoreEngine(engine, start);
    assertStrictEquals(engine.getCharacterController(), player);
  }
});

Deno.test("a snapshot never changes, and its hash follows the state", () => {
  const { engine, player } = setUp();
  player.update(RIGHT, FRAME);
  engine.addObstacle(crate("d", 6, { type: "dynamic" }));
  const snapshot = snapshotEngine(engine), hash = snapshot.hash(), bytes = snapshot.toBytes();
  const changes = [
    () => player.update({}, FRAME),
    () => player.setRotation(1e-12),
    () => player.setProfile({ movement: { climbSpeed: 1 } }),
    () => engine.moveObstacle("d", at(0, 9, 0)),
    () => engine.updateObstacle("a", { layers: 2 }),
    () => engine.removeObstacle("b"),
  ];
  for (const change of changes) {
    change();
    assert(snapshotEngine(engine).hash() !== hash);
    assertEquals([snapshot.hash(), snapshot.toBytes()], [hash, bytes]);
    restoreEngine(engine, snapshot);
    assertEquals(snapshotEngine(engine).hash(), hash);
  }
});

Deno.test("a snapshot or a restore inside an update throws", () => {
  const { engine, player } = setUp(), snapshot = snapshotEngine(engine);
  for (const call of [() => snapshotEngine(engine), () => restoreEngine(engine, snapshot)]) {
    const off = player.on("jump", call);
    assertThrows(() => player.update({ jump: true }, FRAME), Error, "inside an update");
    off();
    restoreEngine(engine, snapshot);
  }
});

Deno.test("an event that waits for a character's next update is in the snapshot", () => {
  const make = () => {
    const game = setUp([block("zone", [0.6, 9], [0, 2], [-9, 9], { type: "trigger" })]);
    const events: string[] = [];
    game.player.on("triggerEnter", ({ obstacle }) => events.push(obstacle.id));
    return { ...game, events };
  };
  const first = make(), second = make();
  // It is shoved into the trigger during another's update.
  first.engine.createCharacterController(at(-0.1, 0.5, 0)).update({}, FRAME);
  const snapshot = snapshotEngine(first.engine);
  first.player.update({}, FRAME);
  for (const { engine, player } of [first, second]) {
    restoreEngine(engine, snapshot);
    player.update({}, FRAME);
  }
  assertEquals([first.events, second.events], [["zone", "zone"], ["zone"]]);
});

Deno.test("bytes leave the level out, and are refused by another level", () => {
  const hills = (bump: number): Obstacle => ({
    id: "hills",
    type: "static",
    hitbox: new MeshHitbox({ positions: terrain(20, 30, (x, z) => x === 0 && z === 0 ? bump : 0) }),
  });
  const bytes = snapshotEngine(setUp([hills(1)]).engine).toBytes();
  assertLess(bytes.length, 1500);
  restoreEngine(setUp([hills(1)]).engine, bytes);
  for (
    const level of [[], [hills(1.01)], [hills(1), crate("a", 0)], [{ ...hills(1), layers: 2 }]]
  ) {
    assertThrows(() => restoreEngine(setUp(level).engine, bytes), RangeError, "another level");
  }

  // A refusal does not end the set-up.
  const { engine } = setUp([]);
  assertThrows(() => restoreEngine(engine, bytes), RangeError, "another level");
  engine.addObstacle(hills(1));
  restoreEngine(engine, bytes);
});

Deno.test("a platform that the first frame moves before its first update is no other level", () => {
  const level = [crate("lift", 0, { type: "dynamic" })], { engine, player } = setUp(level);
  engine.moveObstacle("lift", at(0, 3, 9));
  player.update({}, FRAME);
  const fresh = setUp(level).engine;
  restoreEngine(fresh, snapshotEngine(engine).toBytes());
  assertEquals(fresh.grid.getObstacle("lift")!.hitbox.center.y, 3);
});

Deno.test("a mesh that is added later is stored once, or by its name in refs", () => {
  const hitbox = new MeshHitbox({ positions: terrain(20, 30, (x) => x / 9) }), refs = { hitbox };
  const { engine, player } = setUp();
  player.update({}, FRAME);
  engine.addObstacle({ id: "hill", type: "static", hitbox });
  const one = snapshotEngine(engine).toBytes();
  engine.addObstacle({ id: "twin", type: "static", hitbox });
  engine.moveObstacle("twin", at(30, 1, 0), 1);
  const snapshot = snapshotEngine(engine),
    whole = snapshot.toBytes(),
    named = snapshot.toBytes({ refs });
  assertLess(whole.length, one.length + 500);
  assertLess(named.length, 2000);
  assertThrows(() => restoreEngine(setUp().engine, named), RangeError, '"hitbox" in options.refs');
  const ray = (it: PhysicsEngine) => it.raycast(at(33, 9, 1), at(33, -9, 1)).distance;
  for (const bytes of [whole, named]) {
    const fresh = setUp().engine;
    restoreEngine(fresh, bytes, { refs });
    assertEquals(ray(fresh), ray(engine));
  }
});

Deno.test("data is kept by reference in memory, and in bytes is JSON, a ref or the level's own", () => {
  const own = new Date(0), model = new Map(), level = [crate("door", 0, { data: own })];
  const { engine, player } = setUp(level), json = { far: Infinity, list: [1] };
  player.update({}, FRAME);
  engine.updateObstacle("door", { name: "open" });
  engine.addObstacle(crate("plain", 2, { data: json }));
  engine.addObstacle(crate("drawn", 4, { data: { model } }));
  const snapshot = snapshotEngine(engine), fresh = setUp(level).engine;
  const dataOf = (it: PhysicsEngine) => it.getObstacles().map(({ data }) => data);
  engine.updateObstacle("plain", { data: 0 });
  restoreEngine(engine, snapshot);
  assertStrictEquals(dataOf(engine)[1], json);

  assertThrows(() => snapshot.toBytes(), TypeError, 'data.model of obstacle "drawn"');
  restoreEngine(fresh, snapshot.toBytes({ refs: { model } }), { refs: { model } });
  assertEquals(dataOf(fresh), [own, json, { model }]);
  assertStrictEquals(dataOf(fresh)[0], own);
});

Deno.test("snapshots look only at what has changed lately, however much was added before", () => {
  const { engine, player } = setUp(), { bodies } = fixLevel(worldOf("test", engine.grid));
  const empty = snapshotEngine(engine);
  for (let i = 0; i < 500; i++) engine.addObstacle(crate(`streamed ${i}`, 10 + i));
  const snapshots = Array.from({ length: 5 }, (_, frame) => {
    engine.moveObstacle("a", at(0, frame, 9));
    engine.addObstacle(crate(`bullet ${frame}`, -5));
    engine.removeObstacle(`bullet ${frame - 1}`);
    player.update(RIGHT, FRAME);
    return snapshotEngine(engine);
  });
  assertLess(bodies.touched.size, 5);
  const hashes = snapshots.map((snapshot) => snapshot.hash());
  for (const i of [3, 0, 4, 1, 2]) {
    if (i === 4) restoreEngine(engine, empty);
    restoreEngine(engine, snapshots[i]);
    assertEquals(idsOf(engine).slice(502), ["streamed 499", `bullet ${i}`]);
    assertEquals(engine.grid.getObstacle("a")!.hitbox.center.y, i);
    assertEquals(snapshotEngine(engine).hash(), hashes[i]);
  }
  restoreEngine(engine, empty);
  assertEquals(idsOf(engine), ["a", "b", "c"]);
});

Deno.test("obstacles that come and go leave nothing in the journal", () => {
  const { engine } = setUp(), { bodies, groups } = fixLevel(worldOf("test", engine.grid));
  for (let i = 0; i < 100; i++) {
    engine.addObstacle(crate(`${i}`, 9, { group: `group ${i}` }));
    engine.moveObstacle(`group ${i}`, at(0, 9, 0));
    engine.removeObstacle(`${i}`);
  }
  assert([bodies, groups].every(({ originals, touched }) => originals.size + touched.size === 0));
});

Deno.test("bad arguments are named", () => {
  const { engine } = setUp(), snapshot = snapshotEngine(engine);
  const cases: [() => unknown, string][] = [
    [() => snapshotEngine({} as never), "engine must be a PhysicsEngine"],
    [() => restoreEngine(engine, {} as never), "from must be a snapshot"],
    [() => restoreEngine(engine, snapshot, null as never), "options must be an object"],
    [() => restoreEngine(engine, snapshot, { ref: {} } as never), 'no field "ref"'],
    [() => snapshot.toBytes({ ref: {} } as never), 'no field "ref"'],
  ];
  for (const [call, message] of cases) assertThrows(call, TypeError, message);
});
