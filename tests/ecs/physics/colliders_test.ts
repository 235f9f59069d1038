import { assert, assertAlmostEquals, assertEquals, assertMatch, assertThrows } from "@std/assert";
import { boxCollider, ColliderComponent, type ComponentValues } from "../../../ecs/mod.ts";
import { HierarchyComponent, PhysicsMaterialComponent } from "../../../ecs/mod.ts";
import { PlayerControllerComponent, RigidbodyComponent } from "../../../ecs/mod.ts";
import { TransformComponent, VelocityComponent } from "../../../ecs/mod.ts";
import { warningsOf } from "../../support/warnings.ts";
import { testEngines } from "../engines.ts";
import { agent, at, heavy, moving, placed, points, record, run, sideOn } from "../support.ts";
import { topDown, velocityOf, wall } from "../support.ts";

testEngines("inheritsFlip mirrors a child's shape and offset when its parent turns round", () => {
  for (const inheritsFlip of [true, false]) {
    const scene = topDown(), hero = placed(scene, 10, 0), starts = record(scene, "collisionStart");
    const vertices = points(0, 0, 2, 0, 0, 1);
    const blade = { shape: "polygon", vertices, offsetX: 2, isSensor: true, inheritsFlip } as const;
    const sword = heavy(scene, 1, 0, blade, "kinematic"), dummy = heavy(scene, 5.5, 0.3);
    sword.addComponent(HierarchyComponent, { parent: hero });
    const covers = (x: number, y: number): boolean =>
      scene.queryCircle({ x, y }, 0.01, { includeSensors: true }).includes(sword);
    run(scene, 60);
    assertEquals([covers(13.1, 0.8), covers(14.9, 0.8), starts.length], [true, false, 0]);
    hero.getComponent(TransformComponent).scaleX = -1;
    run(scene, 3);
    assertEquals([covers(6.9, 0.8), covers(11.1, 0.8)], [inheritsFlip, !inheritsFlip]);
    assertEquals([covers(5.1, 0.8), starts.length], [false, Number(inheritsFlip)]);
    scene.destroyEntity(dummy);
    hero.getComponent(TransformComponent).scaleY = -1;
    run(scene, 1);
    assertEquals(covers(6.9, -0.8), inheritsFlip);
  }
});

testEngines("inheritsFlip follows a body's own scale too, part by part", () => {
  const scene = sideOn();
  const parts = [1, 3].map((offsetX) =>
    boxCollider(0.5, 0.5, { offsetX, inheritsFlip: offsetX > 1 })
  );
  const ledge = heavy(scene, 0, 0, { parts }, "static");
  const balls = [-3, 1, 3].map((x) => heavy(scene, x, 1.1));
  ledge.getComponent(TransformComponent).scaleX = -2;
  run(scene, 60);
  assertEquals(balls.map((ball) => at(ball).y > 0), [true, true, false]);
});

testEngines("A velocity component added to a moving body changes only what it names", (on) => {
  const cases: [ComponentValues<VelocityComponent>, number, number][] = [
    [{}, 30, 40],
    [{ maxSpeed: 99 }, 30, 40],
    [{ x: 0 }, 0, 40],
    [{ x: 0, y: 0 }, 0, 0],
    [{ x: 5, y: -5 }, 5, -5],
  ];
  for (const [values, x, y] of cases) {
    const scene = topDown(10), crate = heavy(scene, 0, 0, boxCollider(5, 5));
    crate.getComponent(RigidbodyComponent).applyImpulse(30, 40);
    run(scene, 1);
    const velocity = crate.addComponent(VelocityComponent, values);
    for (let step = 0; step < 2; step++, run(scene, 1)) {
      assertAlmostEquals(velocity.x, x, on.rounding);
      assertAlmostEquals(velocity.y, y, on.rounding);
    }
  }
  const crate = moving(heavy(topDown(), 0, 0), 3, 0);
  run(crate.scene, 1);
  crate.removeComponent(VelocityComponent);
  crate.addComponent(PlayerControllerComponent);
  assertEquals(velocityOf(crate).x, 3);
});

testEngines("A rigid body's view and its JSON can be the values of another", () => {
  const scene = topDown(), source = heavy(scene, 0, 0).getComponent(RigidbodyComponent);
  Object.assign(source, { type: "kinematic", linearDamping: 2, forceX: 3 });
  run(scene, 1);
  for (const values of [source, JSON.parse(JSON.stringify(source))]) {
    const copy = placed(scene, 5, 0).addComponent(RigidbodyComponent, values);
    assertEquals([copy.type, copy.linearDamping, copy.forceX, copy.body], [
      "kinematic",
      2,
      3,
      null,
    ]);
  }
});

testEngines(
  "A category above the default mask warns once, and works with a mask that has it",
  () => {
    const scene = sideOn(), floor = boxCollider(9, 0.5, { categoryBits: 1 << 16 });
    const warnings = warningsOf(() => [0, 99].forEach((x) => heavy(scene, x, -1, floor, "static")));
    assertEquals(warnings.length, 1);
    assertMatch(warnings[0], /0x10000.*default maskBits, 0xFFFF/);
    const ball = heavy(scene, 0, 0, { maskBits: -1 });
    run(scene, 60);
    assertAlmostEquals(at(ball).y, 0, 0.01);
    assertEquals(warningsOf(() => agent(topDown(), 0, 0, { categoryBits: 1 << 20 })).length, 1);
    assertEquals(warningsOf(() => heavy(topDown(), 0, 0, { categoryBits: 1 << 20 | 1 })), []);
  },
);

testEngines("A collider that the engine could not move is refused, and harms no other body", () => {
  const cases: [ComponentValues<ColliderComponent>, string][] = [
    [{ offsetX: 1e12 }, "offsetX"],
    [boxCollider(1, 1, { offsetY: -1e300 }), "offsetY"],
    [{ parts: [{ offsetX: 1e6, radius: 0.01 }] }, "offsetX"],
    [{ radius: 1e200 }, "size"],
    [{ shape: "chain", vertices: [{ x: -1e160, y: 0 }, { x: 1e160, y: 0 }] }, "size"],
    [{ radius: 1e-90 }, "size"],
    [{ radius: 4, density: 1e308 }, "density"],
  ];
  const scene = sideOn(), ball = heavy(scene, 3, 0), other = heavy(scene, 0, 0);
  wall(scene, 0, -1, 9, 0.5);
  for (const [values, name] of cases) {
    assertThrows(() => other.addComponent(ColliderComponent, values), RangeError, name);
    const late = placed(scene, 0, 0).addComponent(ColliderComponent, values).entity;
    assertThrows(() => late.addComponent(RigidbodyComponent), RangeError, name);
    assert(!late.hasComponent(RigidbodyComponent));
    run(scene, 5);
  }
  const lead = { density: 1e308 };
  assertThrows(() => other.addComponent(PhysicsMaterialComponent, lead), RangeError, "density");
  for (const entity of [ball, other]) assertAlmostEquals(at(entity).y, 0, 0.01);
});

Deno.test("Under planck a distant collider is refused only for a body that turns", () => {
  const scene = sideOn(), far = heavy(scene, 0, 0, { offsetX: 1e12 }, "static");
  const rigidbody = far.getComponent(RigidbodyComponent);
  run(scene, 1);
  assertEquals(scene.queryCircle({ x: 1e12, y: 0 }, 1), [far]);
  assertThrows(() => rigidbody.type = "dynamic", RangeError, "Move the entity instead");
  far.addComponent(RigidbodyComponent, { type: "dynamic", fixedRotation: true });
  run(scene, 60);
  assertAlmostEquals(at(far).y, -5, 0.1);
});

testEngines("Absurd forces, speeds and columns leave every body finite", () => {
  const scene = sideOn(), ball = heavy(scene, 3, 0), wild = heavy(scene, 0, 0);
  const rigidbody = wild.getComponent(RigidbodyComponent);
  wall(scene, 0, -1, 9, 0.5);
  assertThrows(() => rigidbody.forceX = 1e300, RangeError, "forceX must be from");
  assertThrows(() => rigidbody.applyImpulse(1e308, 0), RangeError, "x must be from");
  scene.getColumns(RigidbodyComponent).torque[wild.id] = NaN;
  assertThrows(() => run(scene, 1), RangeError, "its force must be a finite number");
  Object.assign(rigidbody, { torque: 1e30, forceY: 1e30 });
  rigidbody.applyImpulse(0, 1e100, { x: 0.1, y: 0 });
  run(scene, 2);
  moving(wild, 0, 1e100);
  run(scene, 5);
  assert(at(wild).y > 5 && at(wild).y < 99);
  assertAlmostEquals(at(ball).y, 0, 0.01);
});

testEngines("An absurd friction and restitution leave both bodies finite", () => {
  const scene = topDown(), target = heavy(scene, 1.1, 0);
  const ball = moving(heavy(scene, 0, 0, { friction: 1e300, restitution: 1e300 }), 9, 0);
  run(scene, 5);
  for (const entity of [ball, target]) assert(Number.isFinite(at(entity).x + at(entity).y));
});

testEngines("A polygon keeps a corner that hardly bends, and a sliver is solid", () => {
  const arc = Array.from({ length: 21 }, (_, i) => ({ x: 50 - 5 * i, y: -((i - 10) ** 2) / 200 }));
  const hills = [
    points(-50, -0.5, 0, 0, 50, -0.5, 50, -9, -50, -9),
    points(-500, -0.01, 0, 0, 500, -0.01),
    points(-50, -0.1, 0, 0, 50, -0.1, 0, -0.2),
    [...arc, { x: 0, y: -9 }],
  ];
  for (const vertices of hills) {
    const scene = sideOn(),
      ball = heavy(scene, 0, 1),
      box = heavy(scene, -3, 0.6, boxCollider(0.5, 0.5));
    heavy(scene, 0, 0, { shape: "polygon", vertices, friction: 0 }, "static");
    run(scene, 40);
    assertAlmostEquals(at(ball).y, 0.5, 0.01);
    scene.destroyEntity(ball);
    moving(box, 6, 0).getComponent(RigidbodyComponent).fixedRotation = true;
    run(scene, 90);
    assertAlmostEquals(at(box).x, 6, 0.3);
  }
});
