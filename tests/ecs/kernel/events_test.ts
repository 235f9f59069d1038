import { assert, assertAlmostEquals, assertEquals, assertFalse } from "@std/assert";
import {
  BulletComponent,
  circleCollider,
  ColliderComponent,
  CrowdSystem,
  HealthSystem,
  LifetimeComponent,
  PhysicsSystem,
  RigidbodyComponent,
  type Scene,
  type SceneEvents,
  TransformComponent,
  XPCollectorComponent,
  XPGemComponent,
} from "../../../ecs/mod.ts";
import { agent, at, bullet, heavy, mortal, moving, placed, record, run } from "../support.ts";
import { sideOn, STEP, topDown, wall } from "../support.ts";
import { testEngines } from "../engines.ts";

function collisionLog(scene: Scene): string[] {
  const log: string[] = [];
  scene.on("collisionStart", ({ isSensor }) => log.push(isSensor ? "enter" : "touch"));
  scene.on("collisionEnd", ({ isSensor }) => log.push(isSensor ? "leave" : "part"));
  return log;
}

/** A ball at rest on a floor, and the collisions from then on. */
function resting() {
  const scene = sideOn(), floor = wall(scene, 0, 0, 5, 0.5), ball = heavy(scene, 0, 1);
  run(scene, 60);
  return { scene, floor, ball, log: collisionLog(scene) };
}

testEngines("Events come after each step, in the order they happened", () => {
  const scene = topDown(), log: string[] = [];
  const names: (keyof SceneEvents)[] = ["xpCollected", "collisionStart", "hit", "death"];
  for (const name of names) scene.on(name, () => log.push(name));
  scene.addSystem({ phase: "late", onUpdate: () => log.push("late") });
  heavy(scene, 0, 0).addComponent(XPCollectorComponent);
  heavy(scene, 0.9, 0);
  placed(scene, 0, 0).addComponent(XPGemComponent);
  mortal(agent(scene, 9, 0), 1);
  bullet(scene, 9, 0, 0);
  scene.update(2 * STEP);
  assertEquals(log, ["late", ...names, "late"]);
});

Deno.test("What a step uses up can be read by all of its listeners", () => {
  const scene = topDown(), system = scene.getSystem(HealthSystem), seen: unknown[] = [];
  const bomb = mortal(agent(scene, 2, 0), 1), bystander = mortal(agent(scene, 2, 5));
  bomb.addComponent(LifetimeComponent, { remaining: STEP });
  const shot = bullet(scene, 0, 0, 600);
  scene.on("hit", ({ entity, source }) => seen.push(at(entity).y, source === bomb));
  scene.on("death", ({ entity: source }) => {
    seen.push(shot.getComponent(BulletComponent).hitsRemaining);
    system.applyDamage(bystander, 1, { source });
  });
  run(scene, 1);
  assertEquals(seen, [0, false, 0, 5, true]);
  assertFalse(shot.isValid || bomb.isValid);
});

Deno.test("No event names an entity that an earlier listener destroyed", () => {
  const scene = topDown(), [a, b, c] = [2, 4, 6].map((x) => mortal(agent(scene, x, 0), 1));
  const shot = bullet(scene, 0, 0, 600, { pierce: true, maxHits: 3 });
  const hits = record(scene, "hit"), deaths = record(scene, "death");
  scene.on("hit", () => [b, shot].forEach((entity) => scene.destroyEntity(entity)));
  run(scene, 1);
  assertEquals(hits.map((hit) => [hit.entity.id, hit.bullet?.id]), [
    [a.id, shot.id],
    [c.id, undefined],
  ]);
  assertEquals(deaths.map(({ entity }) => entity.id), [a.id, c.id]);
});

Deno.test("A hit listener may save an entity from its death and from its lifetime", () => {
  const scene = topDown(), hero = mortal(agent(scene, 0, 0), 1), deaths = record(scene, "death");
  const lifetime = hero.addComponent(LifetimeComponent, { remaining: STEP });
  bullet(scene, 0, 0, 0);
  scene.on("hit", () => lifetime.remaining = scene.getSystem(HealthSystem).heal(hero, 1));
  run(scene, 2);
  assert(hero.isValid && deaths.length === 0);
});

Deno.test("A health system that runs twice in a step tells each death once", () => {
  const scene = topDown(), deaths = record(scene, "death");
  scene.addSystem(new HealthSystem()).applyDamage(mortal(scene.createEntity()), Infinity);
  run(scene, 2);
  assertEquals(deaths.length, 1);
});

testEngines("A position written by a listener is a jump, so a portal passes a wall", () => {
  const scene = topDown(), traveller = agent(scene, 0, 0);
  heavy(scene, 0, 0, { isSensor: true }, "static");
  wall(scene, 10, 0, 1, 50);
  scene.on("collisionStart", () => traveller.getComponent(TransformComponent).x = 20);
  run(scene, 3);
  assertEquals(at(traveller).x, 20);
});

testEngines("An entity's sensor does not hide the touch of its solid part", () => {
  const scene = topDown(), log = collisionLog(scene);
  const parts = [circleCollider(1), circleCollider(3, { isSensor: true })];
  heavy(scene, 0, 0, { parts }, "static");
  moving(heavy(scene, 4, 0, { restitution: 1 }), -10, 0);
  run(scene, 40);
  assertEquals(log, ["enter", "touch", "part", "leave"]);
});

testEngines("A floor that becomes a sensor ends one collision and starts another", () => {
  const { scene, floor, log } = resting();
  floor.getComponent(ColliderComponent).isSensor = true;
  run(scene, 2);
  assertEquals(log, ["part", "enter"]);
});

testEngines("A change of type keeps a body's contacts, and nothing sinks", () => {
  const { scene, floor, ball, log } = resting(), { y } = at(ball);
  for (const type of ["kinematic", "static"] as const) {
    floor.getComponent(RigidbodyComponent).type = type;
    run(scene, 1);
    assertAlmostEquals(at(ball).y, y, 1e-3);
  }
  assertEquals(log, []);
});

testEngines("A teleported body is sensed in the very next step", () => {
  const scene = topDown(), log = collisionLog(scene), ball = heavy(scene, 9, 0);
  heavy(scene, 0, 0, { isSensor: true }, "static");
  run(scene, 1);
  ball.getComponent(RigidbodyComponent).teleport(0, 0);
  run(scene, 1);
  assertEquals(log, ["enter"]);
});

testEngines("Removing a system ends its collisions, and the scene runs on", () => {
  const { scene, log } = resting();
  heavy(scene, 20, 0, { isSensor: true }, "static");
  agent(scene, 20, 0);
  run(scene, 1);
  scene.removeSystem(scene.getSystem(PhysicsSystem));
  scene.removeSystem(scene.getSystem(CrowdSystem));
  run(scene, 1);
  scene.addSystem(new PhysicsSystem());
  run(scene, 1);
  assertEquals(log, ["enter", "part", "leave", "touch"]);
});
