// Whole stories: the basic uses, and faults that players of other engines have met.

import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertFalse,
  assertStrictEquals,
  assertThrows,
} from "@std/assert";
import {
  BulletCollisionSystem,
  BulletComponent,
  HealthComponent,
  HealthSystem,
  PhysicsSyncSystem,
  PhysicsSystem,
  Scene,
  TagComponent,
  TransformComponent,
  VelocityIntegrationSystem,
} from "../../ecs/mod.ts";
import { agent, at, bodiesMatch, bodyOf, bullet, healthOf, heavy } from "./support.ts";
import { mortal, moving, placed, record, run, STEP, topDown } from "./support.ts";
import { testEngines } from "./engines.ts";

Deno.test("A new entity is valid and has its tag, and a destroyed one is not valid", () => {
  const scene = new Scene(), entity = scene.createEntity("Test");
  assert(entity.isValid);
  assertEquals(entity.getComponent(TagComponent).tag, "Test");
  scene.destroyEntity(entity);
  assertFalse(entity.isValid);
});

Deno.test("The body exists after 0.016 s, and the sync copies it to the transform", () => {
  const scene = new Scene(), physics = scene.addSystem(new PhysicsSystem());
  const sync = scene.addSystem(new PhysicsSyncSystem()), entity = heavy(scene, 0, 0);
  physics.onUpdate(0.016);
  bodyOf(entity).setPosition({ x: 5, y: 10 });
  sync.onUpdate(0.016);
  assertEquals(at(entity), { x: 5, y: 10 });
});

Deno.test("A velocity of (10, 0) for a second gives x = 10", () => {
  const scene = new Scene(), entity = moving(placed(scene, 0, 0), 10, 0);
  scene.addSystem(new VelocityIntegrationSystem()).onUpdate(1);
  assertEquals(at(entity), { x: 10, y: 0 });
});

testEngines("Systems driven by hand carry a bullet to an enemy, which then dies once", () => {
  const scene = new Scene(), physics = scene.addSystem(new PhysicsSystem());
  const sync = scene.addSystem(new PhysicsSyncSystem());
  const velocity = scene.addSystem(new VelocityIntegrationSystem());
  const bullets = scene.addSystem(new BulletCollisionSystem(physics));
  const health = scene.addSystem(new HealthSystem()), deaths = record(scene, "death");
  const enemy = mortal(heavy(scene, 10, 0, { radius: 1 }));
  bullet(scene, 0, 0, 20, { damage: 25 });
  physics.onUpdate(0.016);
  sync.onUpdate(0.016);
  velocity.onUpdate(0.5);
  bullets.onUpdate(0.016);
  health.onUpdate(0.016);
  assertEquals(healthOf(enemy), 75);
  health.applyDamage(enemy, 100);
  health.onUpdate(0.016);
  health.onUpdate(0.016);
  assertFalse(enemy.isValid);
  assertEquals(deaths.length, 1);
});

testEngines("Collision listeners may destroy twice, spawn and throw", ({ rounding }) => {
  const scene = topDown(), doomed = heavy(scene, 0, 0), other = heavy(scene, 0.9, 0);
  const ends = record(scene, "collisionEnd");
  scene.on("collisionStart", () => {
    throw new Error("from a listener");
  });
  scene.on("collisionStart", () => {
    assert(scene.destroyEntity(doomed));
    assertFalse(scene.destroyEntity(doomed));
    heavy(scene, 50, 0);
  });
  assertThrows(() => scene.update(STEP), Error, "from a listener");
  assertEquals(scene.entityCount, 2);
  assert(bodiesMatch(scene));
  const { x } = at(moving(other, 6, 0));
  run(scene, 1);
  assertAlmostEquals(at(other).x, x + 0.1, rounding / 1e3);
  assertEquals(ends.length, 1);
});

testEngines("The next owner of an id inherits no health, credit or immunity", () => {
  const scene = topDown(), a = mortal(heavy(scene, 0, 0), 7), hits = record(scene, "hit");
  const shot = bullet(scene, -3, 0, 600, { owner: a });
  scene.destroyEntity(a);
  const b = heavy(scene, 0, 0);
  assertEquals(b.id, a.id);
  assertFalse(a.isValid || b.hasComponent(HealthComponent));
  assertEquals(b.addComponent(HealthComponent).currentHealth, 100);
  assertEquals(shot.getComponent(BulletComponent).owner, null);
  run(scene, 1);
  assertEquals(healthOf(b), 90);
  assertEquals(hits.map(({ source }) => source), [null]);
});

testEngines("A bullet born inside an enemy hits once, unless the enemy owns it", () => {
  for (const spawn of [heavy, agent]) {
    for (const speed of [0, 1, 300]) {
      for (const pierce of [false, true]) {
        const scene = topDown(), enemy = mortal(spawn(scene, 0, 0));
        bullet(scene, 0.1, 0, speed, { pierce, maxHits: 5 });
        bullet(scene, 0.1, 0, speed, { pierce, maxHits: 5, owner: enemy });
        run(scene, 10);
        assertEquals(healthOf(enemy), 90);
      }
    }
  }
});

Deno.test("Two bullets that kill in one step make one death, credited to the last blow", () => {
  const scene = topDown(), deaths = record(scene, "death"), owner = scene.createEntity();
  mortal(agent(scene, 0, 0), 10);
  bullet(scene, -1, 0, 60, { owner });
  bullet(scene, 1, 0, -60);
  run(scene, 3);
  assertEquals(deaths.length, 1);
  assertStrictEquals(deaths[0].source, owner);
});

Deno.test("A frame of 120 s runs 8 steps, and the next 60 frames run 60", () => {
  const scene = topDown();
  let steps = 0;
  scene.addSystem({ onUpdate: () => steps++ });
  scene.update(120);
  assertEquals(steps, 8);
  run(scene, 60);
  assertEquals(steps, 68);
});

testEngines(
  "Every tier is drawn in even moves at 144 Hz, and never between a teleport's ends",
  ({ rounding }) => {
    for (const spawn of [heavy, agent, placed]) {
      const scene = topDown(), entity = moving(spawn(scene, 3, 0), 6, 0);
      const frame = (): number => {
        scene.update(1 / 144);
        const { x } = scene.getDrawTransform(entity);
        assertEquals(scene.getDrawColumns().x[entity.id], x);
        return x;
      };
      assertEquals(frame(), 3);
      const drawn = Array.from({ length: 50 }, frame).slice(3);
      drawn.slice(1).forEach((x, i) => assertAlmostEquals(x - drawn[i], 6 / 144, rounding));
      entity.getComponent(TransformComponent).teleport(100, 0);
      for (let i = 0; i < 6; i++) assertAlmostEquals(frame(), 100.15, 0.1501);
    }
  },
);
