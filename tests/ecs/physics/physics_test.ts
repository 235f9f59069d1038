import { assert, assertAlmostEquals, assertEquals, assertGreater, assertThrows } from "@std/assert";
import { BoxShape, ChainShape, CircleShape, PolygonShape, World } from "planck";
import {
  boxCollider,
  circleCollider,
  ColliderComponent,
  type ComponentValues,
  createScene,
  PhysicsMaterialComponent,
  PhysicsSystem,
  RigidbodyComponent,
  Scene,
  TransformComponent,
  VelocityComponent,
} from "../../../ecs/mod.ts";
import { registryOf } from "../../../ecs/kernel/registry.ts";
import { MOTIONS } from "../../../ecs/space/solid.ts";
import { Targets } from "../../../ecs/space/targets.ts";
import { Random } from "../../support/random.ts";
import { agent, at, bodiesMatch, bodyOf, heavy, moving, record } from "../support.ts";
import { run, STEP, topDown, wall } from "../support.ts";

const points = (...flat: number[]) =>
  Array.from({ length: flat.length / 2 }, (_, i) => ({ x: flat[2 * i], y: flat[2 * i + 1] }));

Deno.test("A falling pile follows the same track as in bare planck, bit for bit", () => {
  const scene = createScene(), world = new World({ gravity: { x: 0, y: -9.81 } });
  const random = new Random(3), bowl = points(-6, 20, -4, 0, 4, 0, 6, 20);
  const triangle = points(0, 0, 1, 0, 0, 1), material = { density: 1, friction: 0.3 };
  heavy(scene, 0, 0, { shape: "chain", vertices: bowl }, "static");
  world.createBody().createFixture(new ChainShape(bowl), material);
  const kinds = [
    [circleCollider(0.4), () => new CircleShape(0.4)],
    [boxCollider(0.5, 0.25), () => new BoxShape(0.5, 0.25)],
    [{ shape: "polygon", vertices: triangle }, () => new PolygonShape(triangle)],
  ] as const;
  const twins = Array.from({ length: 30 }, (_, i) => {
    const [collider, shape] = kinds[i % 3], position = { x: random.range(-3, 2), y: 1 + i / 2 };
    const linearVelocity = { x: random.range(-2, 2), y: 0 };
    const body = world.createDynamicBody({ position, linearVelocity });
    body.createFixture(shape(), material);
    const entity = moving(heavy(scene, position.x, position.y, collider), linearVelocity.x, 0);
    return { body, transform: entity.getComponent(TransformComponent) };
  });
  for (let step = 0; step < 240; step++) {
    run(scene, 1);
    world.step(STEP);
    for (const { body, transform: { x, y, rotation } } of twins) {
      assertEquals([x, y, rotation], [body.getPosition().x, body.getPosition().y, body.getAngle()]);
    }
  }
});

Deno.test("A written velocity drives the body once, and the body's is read back", () => {
  const scene = topDown(), ball = moving(heavy(scene, 0, 0, { restitution: 1 }), 6, 0);
  wall(scene, 3, 0, 0.5, 5);
  run(scene, 10);
  assertAlmostEquals(at(ball).x, 1, 1e-12);
  run(scene, 20);
  const velocity = ball.getComponent(VelocityComponent);
  assertAlmostEquals(velocity.x, -6, 1e-9);
  velocity.maxSpeed = 2;
  run(scene, 1);
  assertAlmostEquals(bodyOf(ball).getLinearVelocity().x, -2, 1e-9);
});

Deno.test("A new body has its component's velocity, and keeps one set through planck", () => {
  const scene = topDown(), entity = moving(heavy(scene, 0, 0), 2, 0);
  scene.update(0);
  assertEquals(bodyOf(entity).getLinearVelocity().x, 2);
  bodyOf(entity).setLinearVelocity({ x: 6, y: 0 });
  run(scene, 1);
  assertEquals(entity.getComponent(VelocityComponent).x, 6);
});

Deno.test("The sync is one way, and only a teleport moves a body", () => {
  const scene = topDown(), transform = heavy(scene, 1, 2).getComponent(TransformComponent);
  run(scene, 1);
  transform.x = 50;
  run(scene, 1);
  assertEquals(transform.x, 1);
  transform.teleport(7, 8, 1);
  run(scene, 1);
  assertEquals([transform.x, transform.y, transform.rotation], [7, 8, 1]);
});

Deno.test("Forces, impulses and torques are in scene units, also before the first step", () => {
  const scene = topDown(10), crate = moving(heavy(scene, 0, 0, boxCollider(5, 10)), 0, 0);
  const rigidbody = crate.getComponent(RigidbodyComponent);
  const velocity = crate.getComponent(VelocityComponent);
  rigidbody.applyImpulse(20, 0);
  assertAlmostEquals(velocity.x, 10, 1e-9);
  rigidbody.applyForce(0, 120);
  rigidbody.applyTorque(5000);
  run(scene, 2);
  assertAlmostEquals(velocity.y, 1, 1e-9);
  assertAlmostEquals(bodyOf(crate).getAngularVelocity(), 1, 1e-9);
});

Deno.test("A concave or many-sided polygon keeps its true area, and parts add up", () => {
  const ring = Array.from({ length: 40 }, (_, i) => i * Math.PI / 20)
    .map((angle) => ({ x: Math.cos(angle), y: Math.sin(angle) }));
  const cases: [ComponentValues<ColliderComponent>, number][] = [
    [{ shape: "polygon", vertices: points(0, 0, 4, 0, 4, 1, 1, 1, 1, 4, 0, 4) }, 7],
    [{ shape: "polygon", vertices: ring }, 20 * Math.sin(Math.PI / 20)],
    [{ density: 2, parts: [boxCollider(1, 1), circleCollider(1, { density: 1 })] }, 8 + Math.PI],
  ];
  for (const [collider, mass] of cases) {
    const scene = topDown(), entity = heavy(scene, 0, 0, collider);
    scene.update(0);
    assertAlmostEquals(bodyOf(entity).getMass(), mass, 1e-9);
  }
});

Deno.test("Changes to the collider, the material and the rigid body reach planck", () => {
  const scene = createScene(), entity = heavy(scene, 0, 0);
  run(scene, 1);
  entity.getComponent(ColliderComponent).radius = 2;
  entity.addComponent(PhysicsMaterialComponent, { density: 3 });
  run(scene, 1);
  assertAlmostEquals(bodyOf(entity).getMass(), 12 * Math.PI, 1e-9);
  entity.getComponent(RigidbodyComponent).type = "static";
  const before = at(entity);
  run(scene, 5);
  assertEquals(at(entity), before);
  entity.removeComponent(RigidbodyComponent);
  assertEquals(scene.getSystem(PhysicsSystem).getWorld().getBodyCount(), 0);
  assertEquals(scene.queryCircle(before, 5), []);
});

Deno.test("Masks and groups decide what collides", () => {
  const filters = [[{}, 1], [{ maskBits: ~1 }, 0], [{ groupIndex: -1 }, 0]] as const;
  for (const [filter, count] of filters) {
    const scene = topDown(), starts = record(scene, "collisionStart");
    heavy(scene, 0, 0, filter);
    heavy(scene, 0.9, 0, filter);
    run(scene, 2);
    assertEquals(starts.length, count);
  }
});

Deno.test("A sensor of two shapes reports a body or an agent once, and stops neither", () => {
  for (const spawn of [heavy, agent]) {
    const scene = topDown(), log: string[] = [], visitor = moving(spawn(scene, -3, 0), 6, 0);
    const parts = [boxCollider(1, 1), boxCollider(1, 1, { offsetX: 1.5 })];
    const zone = heavy(scene, 0, 0, { isSensor: true, parts }, "static");
    scene.on("collisionStart", ({ isSensor }) => log.push(`start ${isSensor}`));
    scene.on("collisionEnd", () => log.push("end"));
    run(scene, 30);
    zone.getComponent(ColliderComponent).friction = 1;
    run(scene, 50);
    assertEquals(log, ["start true", "end"]);
    assertAlmostEquals(at(visitor).x, 5, 1e-9);
  }
});

Deno.test("A collision names its point and normal, and the debug view sees it", () => {
  const scene = topDown(10), starts = record(scene, "collisionStart"), seen: unknown[] = [];
  const block = wall(scene, 20, 0, 5, 50);
  heavy(scene, 10.05, 0);
  agent(scene, -50, 0);
  run(scene, 1);
  assertAlmostEquals(starts[0].x, 15, 0.2);
  assertEquals(starts[0].normalX, starts[0].entityA === block ? -1 : 1);
  const registry = registryOf(scene);
  registry.heavy!.forEachContact((x) => seen.push(Math.round(x)));
  registry.part(Targets).forEach(({ firmness, points, radius }) => {
    seen.push([MOTIONS[firmness], points.length, radius]);
  });
  assertEquals(seen, [15, ["static", 8, 0], ["dynamic", 2, 5], ["crowd", 2, 5]]);
});

Deno.test("A sleeping body falls when its floor is teleported, and is sensed by a new sensor", () => {
  const scene = createScene(), floor = wall(scene, 0, -1, 5, 0.5), ball = heavy(scene, 0, 0);
  run(scene, 60);
  assert(!bodyOf(ball).isAwake());
  const starts = record(scene, "collisionStart");
  heavy(scene, 0, 0, { isSensor: true }, "static");
  run(scene, 60);
  assertEquals([starts.length, bodyOf(ball).isAwake()], [1, false]);
  floor.getComponent(RigidbodyComponent).teleport(50, 0);
  run(scene, 60);
  assertGreater(-at(ball).y, 4);
});

Deno.test("The game's own planck listeners may destroy, teleport and throw in mid-step", () => {
  const scene = topDown(), world = scene.getSystem(PhysicsSystem).getWorld();
  const a = heavy(scene, 0, 0), b = heavy(scene, 0.9, 0);
  world.on("begin-contact", () => {
    scene.destroyEntity(a);
    b.getComponent(TransformComponent).teleport(30, 0);
    throw new Error("from planck's listener");
  });
  assertThrows(() => run(scene, 1), Error, "from planck's listener");
  run(scene, 1);
  assertEquals(at(b).x, 30);
  world.destroyBody(bodyOf(b));
  assert(bodiesMatch(scene) && !b.hasComponent(RigidbodyComponent));
});

Deno.test("Driven by hand, the physics keeps its own capped accumulator", () => {
  const scene = new Scene(), physics = scene.addSystem(new PhysicsSystem({ x: 0, y: 0 }));
  const ball = moving(heavy(scene, 0, 0), 60, 0);
  const travelled = [0.01, 0.01, 100].map((dt) => {
    physics.onUpdate(dt);
    return bodyOf(ball).getPosition().x;
  });
  assertEquals(travelled, [0, 1, 9]);
});

Deno.test("A collider that a listener changes does not end and restart its collisions", () => {
  const scene = topDown(), zone = heavy(scene, 0, 0, { isSensor: true, radius: 3 }, "static");
  const starts = record(scene, "collisionStart"), ends = record(scene, "collisionEnd");
  for (const x of [-1, 1]) heavy(scene, x, 0);
  scene.on("collisionStart", () => {
    zone.getComponent(ColliderComponent).radius++;
    scene.queryCircle(at(zone), 1);
  });
  run(scene, 5);
  assertEquals([starts.length, ends.length], [2, 0]);
});
