import { assert, assertEquals, assertThrows } from "@std/assert";
import * as ecs from "../../../ecs/mod.ts";
import {
  AIComponent,
  BulletComponent,
  type ComponentType,
  CrowdAgentComponent,
  type Entity,
  HealthComponent,
  HierarchyComponent,
  type Prefab,
  RigidbodyComponent,
  Scene,
  TagComponent,
  TransformComponent,
  UUIDComponent,
  VelocityComponent,
} from "../../../ecs/mod.ts";
import { agent, at, heavy, topDown } from "../support.ts";

const TYPES = Object.entries(ecs).filter(([name]) => /^[A-Z]\w+Component$/.test(name))
  .map(([, type]) => type as ComponentType);

function fieldsOf(view: object): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const name in view) fields[name] = view[name as never];
  return fields;
}

/** A scene with two bodies, and the values without which a component is refused. */
function stage(type: ComponentType): [Entity, object] {
  const scene = topDown(), [bodyA, bodyB] = [heavy(scene, 0, 0), heavy(scene, 2, 0)];
  return [scene.createEntity(), type.name === "JointComponent" ? { bodyA, bodyB } : {}];
}

Deno.test("Every component is copied from its view, and through JSON", () => {
  assert(TYPES.length >= 20);
  for (const type of TYPES) {
    const [entity, values] = stage(type), view = entity.addComponent(type, values);
    const twin = stage(type)[0].addComponent(type, JSON.parse(JSON.stringify(view)));
    const plain = (each: object): object =>
      Object.values(fieldsOf(each)).map((value) => value instanceof ecs.Entity ? value.id : value);
    assertEquals(plain(twin), plain(view), type.name);
    entity.scene.update(0);
    const other = type === UUIDComponent ? stage(type)[0] : entity.scene.createEntity();
    const copy = other.addComponent(type, view);
    assertEquals(JSON.stringify(copy), JSON.stringify(view), type.name);
    entity.addComponent(type, view);
  }
});

Deno.test("JSON keeps infinities and entities, and a null that is neither is refused", () => {
  const scene = topDown(), owner = scene.createEntity();
  const values = { owner, lifetime: Infinity, maxHits: Infinity };
  const json = JSON.stringify(scene.createEntity().addComponent(BulletComponent, values));
  const copy = scene.createEntity().addComponent(BulletComponent, JSON.parse(json));
  assert(copy.owner === owner);
  assertEquals([copy.lifetime, copy.hitsRemaining], [Infinity, Infinity]);
  assertThrows(() => owner.addComponent(AIComponent, { speed: null! }), TypeError, "received null");
  assertThrows(() => owner.addComponent(AIComponent, { target: 99 as never }), TypeError, "target");
  assertThrows(
    () => owner.addComponent(RigidbodyComponent, { body: {} as never }),
    TypeError,
    "read-only",
  );
});

const GRUNT = [
  [TagComponent, { tag: "Grunt" }],
  [CrowdAgentComponent, { radius: 0.4 }],
  [TransformComponent, { rotation: 2, x: 7 }],
  [HealthComponent, { maxHealth: 30 }],
  [AIComponent],
] as const;

Deno.test("spawn makes a whole entity before any listener sees it", () => {
  const scene = topDown(), seen: unknown[] = [];
  for (const type of [TagComponent, VelocityComponent]) {
    scene.onAdd<object>(
      type,
      (entity) => seen.push([at(entity), entity.hasComponent(AIComponent)]),
    );
  }
  const grunt = scene.spawn(GRUNT, { x: 3, y: 4 });
  assertEquals(seen, [[{ x: 3, y: 4 }, true], [{ x: 3, y: 4 }, true]]);
  assertEquals(grunt.getComponent(TransformComponent).rotation, 2);
  assertEquals(grunt.getComponent(HealthComponent).currentHealth, 30);
  assert(
    scene.findEntityByTag("Grunt") === grunt && scene.queryCircle({ x: 3, y: 4 }, 0)[0] === grunt,
  );
  assertEquals(at(scene.spawn(GRUNT)), { x: 7, y: 0 });
  const child = scene.spawn([[HierarchyComponent, { parent: grunt }]], { x: 1, y: 0 });
  assert(grunt.getComponent(HierarchyComponent).getChildren()[0] === child);
  assertEquals(new Scene().spawn([]).getComponent(TagComponent).tag, "Entity");
});

Deno.test("spawn makes nothing if any part is refused", () => {
  const scene = topDown(), parent = agent(scene, 0, 0);
  let calls = 0;
  for (const type of TYPES) [scene.onAdd(type, () => calls++), scene.onRemove(type, () => calls++)];
  const refuses = (message: string, prefab: Prefab): unknown =>
    assertThrows(() => scene.spawn(prefab), Error, message);
  refuses("never both", [...GRUNT, [RigidbodyComponent]]);
  refuses("cannot have a parent", [[HierarchyComponent, { parent }], ...GRUNT]);
  refuses("maxHealth must be positive", [[UUIDComponent, { uuid: 5n }], [HealthComponent, {
    maxHealth: 0,
  }]]);
  refuses("prefab[0] must be [component]", [HealthComponent as never]);
  refuses("made by defineComponent", [[undefined!]]);
  refuses("prefab must be an array", null!);
  assertThrows(() => scene.spawn(GRUNT, { x: NaN, y: 0 }), RangeError, "at.x");
  assertThrows(
    // @ts-expect-error: each part's values are those of its component.
    () => scene.spawn([[AIComponent], [HealthComponent, { speed: 1 }]]),
    TypeError,
    "speed",
  );
  assertEquals([calls, scene.entityCount, scene.findEntityByUUID(5n)], [0, 1, undefined]);
  assertEquals(parent.hasComponent(HierarchyComponent), false);
  const next = scene.createEntity();
  assertEquals([next.id, TYPES.filter((type) => next.hasComponent(type))], [2, [TagComponent]]);
});

Deno.test("step runs one fixed step whatever the clock holds, and ticks counts them", () => {
  const scene = topDown(), calls: string[] = [];
  for (const phase of ["logic", "presentation"] as const) {
    scene.addSystem({ phase, onUpdate: (dt) => calls.push(`${phase} ${Math.round(dt * 600)}`) });
  }
  scene.update(0.9 / 60);
  scene.step();
  assertEquals([scene.ticks, scene.fraction], [1, 0.9]);
  scene.update(1.2 / 60);
  assertEquals(scene.ticks, 3);
  assertEquals(calls.slice(0, 3), ["presentation 9", "logic 10", "presentation 10"]);
  scene.addSystem({ onUpdate: () => scene.step() });
  assertThrows(() => scene.step(), Error, "Cannot step: the scene is already updating");
});
