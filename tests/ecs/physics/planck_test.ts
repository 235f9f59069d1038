// What holds only of planck: its own objects, which a game may use.

import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { BoxShape, ChainShape, CircleShape, PolygonShape, World } from "planck";
import { boxCollider, circleCollider, ColliderComponent, createScene } from "../../../ecs/mod.ts";
import { JointComponent, PhysicsMaterialComponent, PhysicsSystem } from "../../../ecs/mod.ts";
import { RigidbodyComponent, Scene, TransformComponent } from "../../../ecs/mod.ts";
import { VelocityComponent } from "../../../ecs/mod.ts";
import { Random } from "../../support/random.ts";
import { at, bodiesMatch, bodyOf, heavy, moving, points, run, STEP, topDown } from "../support.ts";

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

Deno.test("A new body has its component's velocity, and keeps one set through planck", () => {
  const scene = topDown(), entity = moving(heavy(scene, 0, 0), 2, 0);
  scene.update(0);
  assertEquals(bodyOf(entity).getLinearVelocity().x, 2);
  bodyOf(entity).setLinearVelocity({ x: 6, y: 0 });
  run(scene, 1);
  assertEquals(entity.getComponent(VelocityComponent).x, 6);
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

Deno.test("A joint goes with a body that the game destroys through planck, or in mid-step", () => {
  const scene = topDown(), world = scene.getSystem(PhysicsSystem).getWorld();
  const [a, b, c] = [0, 3, 6].map((x) => heavy(scene, x, 0));
  const [first, second] = [[a, b], [b, c]].map(([bodyA, bodyB]) =>
    scene.createEntity().addComponent(JointComponent, { type: "rope", bodyA, bodyB, length: 4 })
      .entity
  );
  run(scene, 1);
  world.destroyBody(bodyOf(a));
  assertEquals([first.isValid, second.isValid, world.getJointCount()], [false, true, 1]);
  heavy(scene, 6.5, 0);
  world.on("begin-contact", () => scene.destroyEntity(c));
  run(scene, 2);
  assertEquals([second.isValid, world.getJointCount()], [false, 0]);
  assert(bodiesMatch(scene));
});

Deno.test("A gravity set through planck before the system is attached stays", () => {
  const physics = new PhysicsSystem({ x: 0, y: -1 });
  physics.getWorld().setGravity({ x: 2, y: 0 });
  assertEquals(new Scene().addSystem(physics).getWorld().getGravity().x, 2);
});
