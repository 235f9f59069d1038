import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertFalse,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import { entityExists, getAllEntities, query } from "bitecs";
import {
  BulletCollisionSystem,
  BulletComponent,
  createScene,
  CrowdAgentComponent,
  CrowdSystem,
  defineComponent,
  field,
  HealthComponent,
  HealthSystem,
  LifetimeComponent,
  PhysicsSystem,
  Scene,
  type SystemPhase,
  TransformComponent,
  UUIDComponent,
  VelocityComponent,
  VelocityIntegrationSystem,
  XPGemComponent,
} from "../../ecs/mod.ts";
import { agent, at, heavy, idsOf, mortal, moving, placed, run, STEP, topDown } from "./support.ts";

Deno.test("Views are live, never alias, and survive the growth of storage", () => {
  const scene = new Scene(), a = placed(scene, 1, 0), b = placed(scene, 2, 0);
  const first = a.getComponent(TransformComponent), second = b.getComponent(TransformComponent);
  const columns = scene.getColumns(TransformComponent);
  for (let i = 0; i < 1000; i++) placed(scene, 9, 9);
  first.x += 10;
  columns.x[b.id] = 20;
  assertEquals([first.x, second.x, columns.x[a.id]], [11, 20, 11]);
  assert(Deno.inspect(first).includes("x: 11"));
});

Deno.test("A view of a destroyed entity cannot reach the next owner of its id", () => {
  const scene = new Scene(), view = placed(scene, 1, 0).getComponent(TransformComponent);
  scene.destroyEntity(view.entity);
  const heir = placed(scene, 2, 0);
  assertThrows(() => view.x = 5, Error, "its entity has been destroyed");
  assertEquals(at(heir).x, 2);
});

Deno.test("Scenes share nothing, and refuse each other's entities and systems", () => {
  const one = topDown(), two = topDown(), a = placed(one, 1, 0), b = placed(two, 2, 0);
  assertEquals([a.id, at(a).x], [b.id, 1]);
  assertThrows(() => two.destroyEntity(a), RangeError, "another scene");
  assertThrows(() => b.addComponent(BulletComponent, { owner: a }), RangeError, "another scene");
  assertThrows(() => two.addSystem(one.getSystem(HealthSystem)), Error, "another scene");
  assertThrows(() => two.addSystem(new PhysicsSystem()), Error, "has one already");
});

Deno.test("Entities are found by tag and by UUID", () => {
  const scene = new Scene(), [a, b] = ["Bat", "Bat", "Rat"].map((tag) => scene.createEntity(tag));
  const { uuid } = b.addComponent(UUIDComponent);
  assertStrictEquals(scene.findEntityByTag("Bat"), a);
  assertEquals(idsOf(scene.findEntitiesByTag("Bat")), [a.id, b.id]);
  assertStrictEquals(scene.findEntityByUUID(uuid), b);
  assertThrows(() => a.addComponent(UUIDComponent, { uuid }), RangeError, "belongs to entity");
  scene.destroyEntity(b);
  assertEquals([scene.findEntityByUUID(uuid), scene.findEntityByTag("Cat")], [
    undefined,
    undefined,
  ]);
});

Deno.test("bitecs sees the scene's entities and components", () => {
  const scene = new Scene(), [a, b, c] = [1, 2, 3].map((x) => placed(scene, x, 0));
  scene.destroyEntity(a);
  b.removeComponent(TransformComponent);
  assertEquals([...query(scene.world, [TransformComponent])], [c.id]);
  assertEquals([...getAllEntities(scene.world)], [b.id, c.id]);
  assertFalse(entityExists(scene.world, a.id));
  assertStrictEquals(scene.getEntity(c.id), c);
});

Deno.test("A game's own component has defaults, checks, columns and methods", () => {
  const Mana = defineComponent("Mana", {
    amount: field.number(50, { min: 0 }),
    reach: field.number(2, { scaled: true }),
    spells: field.value<string[]>(() => []),
    regenerates: true,
  });
  const scene = new Scene({ unitsPerMeter: 16 });
  const [a, b] = [1, 2].map(() => scene.createEntity().addComponent(Mana));
  a.spells.push("frost");
  assertEquals([b.amount, b.reach, b.spells, b.regenerates], [50, 32, [], true]);
  assertThrows(() => a.amount = -1, RangeError, "amount must be at least 0");
  assert(scene.getColumns(Mana).amount instanceof Float64Array);
});

Deno.test("Systems run by phase, the presentation once a frame, and 0 is a pause", () => {
  const scene = new Scene(), log: string[] = [];
  const phases: SystemPhase[] = ["logic", "physics", "sync", "light", "late", "presentation"];
  for (const phase of phases.toReversed()) {
    scene.addSystem({
      phase,
      onUpdate: () => log.push(phase),
    });
  }
  scene.update(2.5 * STEP);
  assertEquals(log.splice(0), [...phases.slice(0, 5), ...phases]);
  assertAlmostEquals(scene.fraction, 0.5, 1e-9);
  scene.update(0);
  assertEquals(log, ["presentation"]);
});

Deno.test("The standard light systems keep their order however they are added", () => {
  const standard = [VelocityIntegrationSystem, CrowdSystem, BulletCollisionSystem];
  for (const order of [[2, 1, 0], [1, 2, 0], [2, 0, 1], [0, 2, 1]]) {
    const scene = new Scene();
    for (const i of order) scene.addSystem(new standard[i]());
    assertEquals(scene.systems.map(({ constructor }) => constructor), standard);
  }
});

Deno.test("A system that throws or updates the scene stops no other", () => {
  const scene = topDown(), entity = moving(placed(scene, 0, 0), 60, 0);
  const faulty = scene.addSystem({ onUpdate: (dt: number) => scene.update(dt) });
  assertThrows(() => scene.update(2 * STEP), Error, "already updating");
  assert(scene.removeSystem(faulty));
  run(scene, 1);
  assertAlmostEquals(at(entity).x, 3, 1e-9);
});

Deno.test("Profiling times every system while it is on", () => {
  const scene = topDown();
  scene.profiling = true;
  run(scene, 1);
  assertEquals([...scene.systemTimes.keys()], scene.systems);
  scene.profiling = false;
  run(scene, 1);
  assertEquals(scene.systemTimes.size, 0);
});

Deno.test("Disposal, even from a listener, removes each component once and frees the bodies", () => {
  const scene = topDown(),
    world = scene.getSystem(PhysicsSystem).getWorld(),
    removed: number[] = [];
  heavy(scene, 1, 0);
  mortal(heavy(scene, 5, 0)).getComponent(HealthComponent).currentHealth = 0;
  scene.onRemove(TransformComponent, (_entity, { x }) => removed.push(x));
  scene.on("death", () => scene.dispose());
  scene.update(3 * STEP);
  scene.dispose();
  assertEquals([removed.sort(), scene.entityCount, world.getBodyCount()], [[1, 5], 0, 0]);
  assertThrows(() => scene.createEntity(), Error, "disposed");
});

Deno.test("A lifetime of half a second is 30 steps", () => {
  const scene = topDown(),
    { entity } = placed(scene, 0, 0).addComponent(LifetimeComponent, {
      remaining: 0.5,
    });
  run(scene, 29);
  assert(entity.isValid);
  run(scene, 1);
  assertFalse(entity.isValid);
});

Deno.test("Light entities accelerate, then feel drag, then the cap", () => {
  const scene = topDown(), entity = placed(scene, 0, 0);
  const velocity = entity.addComponent(VelocityComponent, { x: 9, accelerationX: 60, drag: 30 });
  run(scene, 1);
  assertAlmostEquals(velocity.x, 5, 1e-9);
  entity.addComponent(VelocityComponent, { x: 60, y: 80, accelerationX: 0, maxSpeed: 5 });
  run(scene, 1);
  assertAlmostEquals(velocity.y, 4, 1e-9);
  velocity.drag = 1000;
  run(scene, 1);
  assertEquals([velocity.x, velocity.y], [0, 0]);
  assertAlmostEquals(at(entity).x, 8 / 60, 1e-9);
});

Deno.test("unitsPerMeter scales the default lengths, speeds and gravity", () => {
  const scene = createScene({ unitsPerMeter: 10 }), ball = moving(heavy(scene, 500, 0), 0, 0);
  const { attractionRadius, moveSpeed } = placed(scene, 0, 0).addComponent(XPGemComponent);
  const { radius } = agent(scene, 0, 0).getComponent(CrowdAgentComponent);
  assertEquals([attractionRadius, moveSpeed, radius], [30, 100, 5]);
  run(scene, 60);
  assertAlmostEquals(ball.getComponent(VelocityComponent).y, -98.1, 1e-9);
});

Deno.test("Rendering gives the camera to each system that draws, and an update draws nothing", () => {
  const scene = new Scene(), camera = {}, seen: unknown[] = [];
  scene.addSystem({ onUpdate() {} });
  scene.addSystem({ onUpdate() {}, onRender: (given: unknown) => seen.push(given) });
  run(scene, 1);
  scene.render(camera);
  assertEquals(seen.length, 1);
  assertStrictEquals(seen[0], camera);
});
