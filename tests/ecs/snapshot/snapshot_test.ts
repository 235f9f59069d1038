import { assert, assertEquals, assertFalse, assertThrows } from "@std/assert";
import { readStored, writeStored } from "../../../core/stored/mod.ts";
import * as ecs from "../../../ecs/mod.ts";
import { defineComponent, field, restoreScene, snapshotScene } from "../../../ecs/mod.ts";
import { TileMap } from "../../../platformer/mod.ts";
import { SceneGame } from "../../replay/scene_game.ts";
import { may } from "../../support/data.ts";
import { Random, soak } from "../../support/random.ts";
import { testEngines } from "../engines.ts";
import { agent, at, healthOf, mortal, placed, topDown, wall } from "../support.ts";
import { BagComponent, setUpVersion1 } from "./version_1.ts";

Deno.test("Handles and views come back, and listeners hear of each change once", () => {
  for (const inBytes of [false, true]) {
    const scene = topDown(), hero = mortal(agent(scene, 1, 2), 50), heard: string[] = [];
    const health = hero.getComponent(ecs.HealthComponent), snapshot = snapshotScene(scene);
    scene.destroyEntity(hero);
    const usurper = mortal(agent(scene, 9, 9), 7),
      stale = usurper.getComponent(ecs.HealthComponent);
    scene.onAdd(ecs.HealthComponent, (_, { maxHealth }) => heard.push(`add ${maxHealth}`));
    scene.onRemove(ecs.HealthComponent, (_, { maxHealth }) => heard.push(`remove ${maxHealth}`));
    for (const _ of [1, 2]) restoreScene(scene, inBytes ? snapshot.toBytes().buffer : snapshot);
    assertEquals([heard, hero.isValid, usurper.isValid], [["remove 7", "add 50"], true, false]);
    health.currentHealth -= 5;
    assertEquals([healthOf(hero), scene.queryCircle({ x: 1, y: 2 }, 0).length], [45, 1]);
    assertThrows(() => stale.maxHealth, Error, "destroyed");
  }
});

Deno.test("A tag is saved and restored, whichever way it was changed", () => {
  const { TagComponent } = ecs;
  const changes: ((entity: ecs.Entity) => unknown)[] = [
    (entity) => entity.getComponent(TagComponent).tag = "New",
    (entity) => entity.addComponent(TagComponent, { tag: "New" }),
    (entity) => entity.removeComponent(TagComponent),
    (entity) => entity.removeComponent(TagComponent) && entity.addComponent(TagComponent),
    (entity) => entity.scene.getColumns(TagComponent).tag[entity.id] = "New",
    (entity) => entity.scene.destroyEntity(entity) && entity.scene.createEntity("Old"),
  ];
  for (const change of changes) {
    const scene = topDown(), entity = scene.createEntity("Old");
    const tag = () => scene.getEntity(entity.id)?.tryGetComponent(TagComponent)?.tag;
    scene.createEntity("Bystander");
    const before = snapshotScene(scene);
    change(entity);
    const changed = tag(), after = snapshotScene(scene);
    restoreScene(scene, before);
    assertEquals(tag(), "Old");
    restoreScene(scene, after);
    assertEquals(tag(), changed);
    restoreScene(scene, before);
    change(entity);
    restoreScene(scene, before);
    assertEquals(tag(), "Old");
  }
});

Deno.test("Fields that only the game writes are saved and restored, from a view or a column", () => {
  for (const throughColumns of [false, true]) {
    const scene = topDown(), entity = agent(scene, 0, 0);
    const velocity = entity.getComponent(ecs.VelocityComponent), before = snapshotScene(scene);
    if (throughColumns) scene.getColumns(ecs.VelocityComponent).drag[entity.id] = 2;
    else velocity.drag = 2;
    const after = snapshotScene(scene);
    restoreScene(scene, before);
    assertEquals(velocity.drag, 0);
    restoreScene(scene, after);
    assertEquals(velocity.drag, 2);
    velocity.drag = 3;
    restoreScene(scene, after);
    assertEquals(velocity.drag, 2);
  }
});

Deno.test("What listeners do to the scene during a restore is undone, but for their objects", () => {
  const MeshComponent = defineComponent("Mesh", { mesh: field.value<object | null>(() => null) });
  const scene = topDown();
  let latest = {};
  scene.onAdd(ecs.HealthComponent, (parent, health) => {
    health.currentHealth = health.maxHealth;
    parent.addComponent(MeshComponent, { mesh: latest = new Date() });
    scene.spawn([[ecs.HierarchyComponent, { parent }]]);
  });
  scene.onRemove(ecs.HealthComponent, () => placed(scene, 0, 0));
  const hero =
    mortal(placed(scene, 0, 0)).addComponent(ecs.HealthComponent, { currentHealth: 3 }).entity;
  const snapshot = snapshotScene(scene);
  scene.destroyEntity(hero);
  mortal(placed(scene, 0, 0));
  restoreScene(scene, snapshot);
  assertEquals([scene.entityCount, healthOf(hero), snapshotScene(scene).hash()], [
    2,
    3,
    snapshot.hash(),
  ]);
  assert(hero.getComponent(MeshComponent).mesh === latest);
});

testEngines("The level is not in the bytes, edits of it are, and another level is refused", () => {
  const setUp = (teeth: number) => {
    const scene = topDown(), map = TileMap.fromText(["#.".repeat(teeth), "##".repeat(teeth)]);
    return { scene, map, walls: ecs.addTileMap(scene, map), door: wall(scene, 0, 5, 1, 1) };
  };
  const size = (teeth: number): number => snapshotScene(setUp(teeth).scene).toBytes().length;
  assertEquals(size(200), size(2));
  const saved = setUp(3), fresh = setUp(3);
  saved.scene.step();
  saved.map.set(9, 0, "solid");
  saved.walls.update();
  saved.scene.destroyEntity(saved.door);
  const bytes = snapshotScene(saved.scene).toBytes();
  restoreScene(fresh.scene, bytes);
  assertEquals([fresh.walls.entities.length, fresh.door.isValid], [2, false]);
  assertEquals(fresh.scene.raycast({ x: 12, y: -0.5 }, { x: -1, y: 0 })?.distance, 2);
  assertThrows(() => restoreScene(setUp(4).scene, bytes), RangeError, "from another level");
  assertThrows(() => restoreScene(topDown(32), bytes), RangeError, "unitsPerMeter");
});

Deno.test("Bytes name the game's components and values, and follow changes to its fields", () => {
  const Old = defineComponent("Mana", {
    amount: 1,
    gone: true,
    spell: field.value<unknown>(() => 0),
  });
  const New = defineComponent("Mana", {
    amount: 1,
    added: 9,
    spell: field.value<unknown>(() => 0),
  });
  const scene = topDown(), spell = (): void => {}, fresh = topDown();
  scene.spawn([[Old, { amount: 5, spell }]]);
  const snapshot = snapshotScene(scene), bytes = snapshot.toBytes({ refs: { spell } });
  assertThrows(() => snapshot.toBytes(), TypeError, "spell of Mana of entity 1");
  assertThrows(() => restoreScene(fresh, bytes), RangeError, '"Mana" in options.components');
  assertThrows(() => restoreScene(fresh, bytes, { components: [New] }), RangeError, "options.refs");
  assertEquals(fresh.entityCount, 0);
  restoreScene(fresh, bytes, { components: [New], refs: { spell } });
  const mana = fresh.query(New).first!.getComponent(New);
  assertEquals([mana.amount, mana.added, mana.spell], [5, 9, spell]);
  scene.spawn([[New]]);
  assertThrows(
    () => snapshotScene(scene).toBytes({ refs: { spell } }),
    RangeError,
    "two components",
  );
  assertThrows(() => restoreScene(fresh, snapshot), RangeError, "another scene");
  assertThrows(() => restoreScene(fresh, {} as never), TypeError, "from must be");
  assertThrows(() => restoreScene(fresh, bytes, { ref: {} } as never), TypeError, 'no field "ref"');
});

Deno.test("A hash leaves out UUIDs, cameras and particles, and an update has no snapshots", () => {
  const hashWith = (zoom: number, x: number): string => {
    const scene = topDown(), hero = scene.spawn([[ecs.UUIDComponent]], { x, y: 0 });
    hero.addComponent(ecs.ParticleEmitterComponent).burst(zoom);
    scene.spawn([[ecs.CameraComponent, { zoom, target: hero, offsetX: zoom }]]);
    scene.step();
    return snapshotScene(scene).hash();
  };
  assertEquals(hashWith(1, 0), hashWith(2, 0));
  assert(hashWith(1, 0) !== hashWith(1, Number.MIN_VALUE));
  for (const call of [snapshotScene, (scene: ecs.Scene) => restoreScene(scene, new Uint8Array())]) {
    const scene = topDown();
    scene.addSystem({ onUpdate: () => call(scene) });
    assertThrows(() => scene.step(), Error, "inside an update");
  }
});

/** Replaces one part of a tree, at any depth, with something else. */
function mutate(tree: object, random: Random): void {
  const parent = tree as Record<string, unknown>,
    key = random.pick(Object.keys(tree)),
    part = parent[key];
  if (typeof part === "object" && part && Object.keys(part).length > 0 && random.chance(0.9)) {
    return mutate(part, random);
  }
  parent[key] = random.pick([0, 1, 3, -1, 0.5, 2 ** 31, 1e300, NaN, "", null, true, [], {}, [
    2 ** 30,
  ]]);
}

Deno.test("Bad bytes give clear errors and leave the scene as it was", () => {
  const game = new SceneGame(3, undefined), { scene, options } = game, random = new Random(1);
  for (let frame = 0; frame < 40; frame++) game.play(frame);
  const snapshot = snapshotScene(scene), bytes = snapshot.toBytes(options);
  const format = { kind: "scene", version: 1 } as const;
  const spoilers = [
    () => bytes.slice(0, random.int(0, bytes.length - 1)),
    (place = random.int(0, bytes.length - 1)) =>
      bytes.with(place, bytes[place] ^ 1 << random.int(0, 7)),
    () => bytes.slice(0, 99).map((byte, i) => i < 8 ? byte : random.int(0, 255)),
  ];
  for (let i = 0; i < 240 * soak(); i++) {
    const tree = readStored("read", bytes, format, (tree) => tree as object),
      isSpoilt = i % 4 === 0;
    mutate(tree, random);
    const bad = isSpoilt ? random.pick(spoilers)() : writeStored(format, tree),
      before = snapshotScene(scene);
    try {
      restoreScene(scene, bad, options);
    } catch (error) {
      assert(/^(Range|Type)Error: Cannot restore/.test(`${error}`), (error as Error).stack);
      assertEquals(snapshotScene(scene).hash(), before.hash());
      continue;
    }
    assertFalse(isSpoilt);
    restoreScene(scene, snapshot);
  }
});

Deno.test("A file of version 1 opens with its values", { ignore: !may("read") }, () => {
  const { scene, hero } = setUpVersion1(),
    bytes = Deno.readFileSync(new URL("scene_v1.bin", import.meta.url));
  restoreScene(scene, bytes, { components: [BagComponent] });
  const crate = scene.findEntityByTag("Crate")!, bag = hero.getComponent(BagComponent);
  assertEquals([scene.ticks, scene.entityCount, healthOf(hero), at(hero)], [30, 6, 90, {
    x: 1.5,
    y: -1.5,
  }]);
  assertEquals([bag.coins, bag.items, bag.friend === crate], [12, {
    keys: ["red"],
    limit: Infinity,
  }, true]);
  assert(scene.findEntityByUUID(2n ** 64n - 1n) === hero);
  assertEquals(scene.query(ecs.JointComponent).first!.getComponent(ecs.JointComponent).length, 9);
  assertEquals(scene.getSystem(ecs.ParticleSystem).count, 5);
  scene.step();
  assertEquals([healthOf(hero), Math.round(60 * at(crate).x)], [90, 331]);
});

Deno.test("Snapshots of thousands of entities, which share pages, restore in any order", () => {
  const scene = topDown(), random = new Random(2), all = scene.query(ecs.TagComponent);
  const observe = (): unknown[] =>
    all.toArray().flatMap((each) => [each, at(each).x, each.hasComponent(BagComponent)]);
  const saved: [ecs.SceneSnapshot, unknown[]][] = [];
  for (let round = 0; round < 40; round++) {
    for (let i = round < 4 ? 900 : random.int(0, 2); i > 0; i--) placed(scene, i % 2, 0);
    const entity = random.pick(all.toArray());
    if (random.chance(0.5)) scene.destroyEntity(entity);
    else entity.addComponent(BagComponent).entity.addComponent(ecs.TransformComponent, { x: -0 });
    if (random.chance(0.7)) saved.push([snapshotScene(scene), observe()]);
    if (saved.length === 0 || round < 4 || random.chance(0.5)) continue;
    const [snapshot, expected] = random.pick(saved);
    restoreScene(scene, snapshot);
    const actual = observe();
    assert(
      actual.length === expected.length && actual.every((each, i) => Object.is(each, expected[i])),
    );
  }
});
