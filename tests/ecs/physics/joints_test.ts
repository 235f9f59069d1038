import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { assertThrows } from "@std/assert";
import { boxCollider, type ComponentValues, type Entity } from "../../../ecs/mod.ts";
import { HierarchyComponent, JointComponent, PhysicsSystem } from "../../../ecs/mod.ts";
import { RigidbodyComponent, Scene, SceneDebugLines } from "../../../ecs/mod.ts";
import { TransformComponent } from "../../../ecs/mod.ts";
import { testEngines, testRapier } from "../engines.ts";
import { angleOf, at, heavy, moving, placed, record, run, sideOn, topDown } from "../support.ts";
import { velocityOf, wall } from "../support.ts";

type Values = ComponentValues<JointComponent>;

function join(bodyA: Entity, bodyB: Entity, values: Values = {}) {
  return bodyA.scene.createEntity().addComponent(JointComponent, { bodyA, bodyB, ...values });
}

/** A static body with no shape. */
function post(scene: Scene, x = 0, y = 0): Entity {
  return placed(scene, x, y).addComponent(RigidbodyComponent, { type: "static" }).entity;
}

function distance(a: Entity, b: Entity): number {
  return Math.hypot(at(a).x - at(b).x, at(a).y - at(b).y);
}

function turned(entity: Entity, rotation: number): Entity {
  return entity.addComponent(TransformComponent, { rotation }).entity;
}

testEngines("A pendulum keeps its length and has its period, in any units", () => {
  for (const units of [1, 32]) {
    const length = 2 * units;
    const kinds: Values[] = [
      { anchorBY: length },
      { type: "rope", length },
      { type: "spring", length, frequency: 0 },
    ];
    for (const values of kinds) {
      const scene = sideOn({ unitsPerMeter: units }), pivot = post(scene), turns: number[] = [];
      const bob = moving(heavy(scene, 0, -length, { radius: 0.1 * units }), units, 0);
      join(pivot, bob, values);
      for (let step = 0; step < 400; step++) {
        const before = at(bob).x;
        run(scene, 1);
        assertAlmostEquals(distance(pivot, bob), length, 0.01 * units);
        if (before < 0 && at(bob).x >= 0) turns.push(step / 60);
      }
      assertAlmostEquals(turns[1] - turns[0], 2 * Math.PI * Math.sqrt(2 / 9.81), 0.03);
    }
  }
});

testEngines("A motor turns a hinge to its limit and stops there, also past half a turn", () => {
  const ranges = [[-0.5, 1], [-4, 4], [-1, 15], [-Infinity, 2], [3, 3.5]];
  for (const [lower, upper] of ranges) {
    const scene = topDown(32), arm = turned(heavy(scene, 0, 0, boxCollider(32, 4)), 2.5);
    const values = { lower, upper, motorSpeed: 8, maxMotorForce: 1e5 };
    const hinge = join(turned(post(scene), -1), arm, values);
    run(scene, 150);
    assertAlmostEquals(angleOf(arm), 2.5 + upper, 0.04);
    hinge.motorSpeed = -8;
    run(scene, 150);
    if (lower > -Infinity) assertAlmostEquals(angleOf(arm), 2.5 + lower, 0.04);
    else assertLess(angleOf(arm), -14);
  }
});

testEngines("A motor has its greatest force in scene units, and lets go at 0", () => {
  // The bar weighs 4 kg, and its inertia is 4 × (40² + 10²) / 12 kilogram square units.
  const scene = topDown(10), bar = heavy(scene, 0, 0, boxCollider(20, 5));
  const cart = heavy(scene, 0, 99, boxCollider(20, 5));
  const hinge = join(post(scene), bar, { motorSpeed: 99, maxMotorForce: 2 * 1700 / 3 });
  const rail = join(post(scene, 0, 99), cart, { type: "slider", motorSpeed: 99, maxMotorForce: 8 });
  run(scene, 60);
  hinge.maxMotorForce = rail.maxMotorForce = 0;
  const before = angleOf(bar);
  run(scene, 60);
  assertAlmostEquals(angleOf(bar) - before, 2, 0.01);
  assertAlmostEquals(velocityOf(cart).x, 2, 0.01);
  rail.maxMotorForce = Infinity;
  run(scene, 2);
  assertAlmostEquals(velocityOf(cart).x, 99, 0.1);
});

testEngines("A slow motor does not fall asleep", () => {
  const scene = topDown(), hand = heavy(scene, 0, 0), lift = heavy(scene, 5, 0);
  join(post(scene), hand, { motorSpeed: 0.02, maxMotorForce: 10 });
  join(post(scene, 5), lift, { type: "slider", motorSpeed: 0.008, maxMotorForce: 10 });
  run(scene, 300);
  assertAlmostEquals(angleOf(hand), 0.1, 0.005);
  assertAlmostEquals(at(lift).x, 5.04, 0.002);
});

testEngines("Limits can be set one by one, moved and lifted while a hinge runs", () => {
  const scene = topDown(), wheel = heavy(scene, 0, 0);
  const hinge = join(post(scene), wheel, { motorSpeed: 6, maxMotorForce: 50 });
  run(scene, 100);
  hinge.lower = 9;
  hinge.upper = 12;
  run(scene, 60);
  assertAlmostEquals(angleOf(wheel), 12, 0.04);
  hinge.upper = 11;
  hinge.collideConnected = true;
  run(scene, 60);
  assertAlmostEquals(angleOf(wheel), 11, 0.04);
  Object.assign(hinge, { lower: -Infinity, upper: Infinity });
  run(scene, 120);
  assertAlmostEquals(angleOf(wheel), 23, 0.1);
});

testEngines(
  "A slider runs along its axis in A's frame, between its limits, and keeps B's angle",
  () => {
    const scene = sideOn({ unitsPerMeter: 10 }), frame = turned(post(scene), Math.PI / 2);
    const cart = turned(heavy(scene, 0, 0, boxCollider(5, 2)), 0.3);
    const rail = join(frame, cart, { type: "slider", axisX: 3, axisY: -4, lower: -20 });
    run(scene, 120);
    assertAlmostEquals(at(cart).x, -16, 0.1);
    assertAlmostEquals(at(cart).y, -12, 0.1);
    Object.assign(rail, { upper: 10, motorSpeed: 30, maxMotorForce: 200 });
    run(scene, 120);
    assertAlmostEquals(at(cart).x, 8, 0.1);
    assertAlmostEquals(angleOf(cart), 0.3, 0.01);
  },
);

testEngines("A weld keeps the angle that the bodies had, through spins and teleports", () => {
  const scene = topDown(), a = turned(heavy(scene, 0, 0), 0.5), b = turned(heavy(scene, 0, 0), 2);
  const weld = join(a, b, { type: "weld" });
  a.getComponent(RigidbodyComponent).applyTorque(60);
  for (let step = 0; step < 240; step++) {
    run(scene, 1);
    if (step === 100) weld.anchorAX = 0.01;
    assertAlmostEquals(angleOf(b) - angleOf(a), 1.5, 0.01);
    for (const body of [a, b]) {
      body.getComponent(RigidbodyComponent).teleport(at(body).x + 1, at(body).y);
    }
  }
  assertGreater(angleOf(a), 10);
});

testEngines("A rope goes slack and taut, and can be wound in", () => {
  const scene = sideOn(), hook = post(scene), load = heavy(scene, 0, -1);
  const rope = join(hook, load, { type: "rope", length: 3 });
  run(scene, 30);
  assertAlmostEquals(velocityOf(load).y, -9.81 / 2, 1e-3);
  run(scene, 90);
  assertAlmostEquals(at(load).y, -3, 0.01);
  moving(load, 0, 4);
  run(scene, 24);
  assertGreater(at(load).y, -2.3);
  run(scene, 120);
  for (let step = 0; step < 200; step++) {
    rope.length -= 0.01;
    run(scene, 1);
  }
  run(scene, 30);
  assertAlmostEquals(at(load).y, -1, 0.02);
});

testEngines("A spring has its frequency and its damping, whatever the mass", () => {
  for (const density of [1, 100]) {
    const scene = topDown(10), bob = heavy(scene, 25, 0, { density }), peaks: number[] = [];
    const values = { type: "spring", length: 20, frequency: 0.5, dampingRatio: 0 } as const;
    const spring = join(post(scene), bob, values);
    for (let step = 0; step < 270; step++) {
      const before = velocityOf(bob).x;
      run(scene, 1);
      if (before > 0 && velocityOf(bob).x <= 0) peaks.push(step);
    }
    assertAlmostEquals(peaks[1] - peaks[0], 120, 2);
    Object.assign(spring, { dampingRatio: 1, frequency: 2, length: 10 });
    for (let step = 0; step < 90; step++) {
      run(scene, 1);
      assertGreater(at(bob).x, 9.95);
    }
    assertAlmostEquals(at(bob).x, 10, 0.05);
  }
});

testEngines("Joined bodies collide and sense each other only with collideConnected", () => {
  for (const isSensor of [false, true]) {
    const scene = sideOn(),
      floor = heavy(scene, 0, -1, boxCollider(9, 0.5, { isSensor }), "static");
    const ball = heavy(scene, 0, isSensor ? -1 : 0);
    if (isSensor) ball.getComponent(RigidbodyComponent).gravityScale = 0;
    const starts = record(scene, "collisionStart"), ends = record(scene, "collisionEnd");
    const counts = (): number[] => (run(scene, 60), [starts.length, ends.length]);
    assertEquals(counts(), [1, 0]);
    const rope = join(floor, ball, { type: "rope", length: 0.6, anchorAY: isSensor ? 0 : 1.5 });
    assertEquals(counts(), [1, 1]);
    rope.collideConnected = true;
    assertEquals(counts(), [2, 1]);
    rope.collideConnected = false;
    assertEquals(counts(), [2, 2]);
    scene.destroyEntity(rope.entity);
    assertEquals(counts(), [3, 2]);
  }
});

testEngines("Destroying a body inside a listener takes its joints with it", () => {
  const scene = sideOn(),
    [top, middle, end] = [post(scene), heavy(scene, 2, 0), heavy(scene, 4, 0)];
  const joints = [[top, middle], [middle, end]].map(([a, b]) =>
    join(a, b, { type: "rope", length: 2 }).entity
  );
  const unrelated = join(top, heavy(scene, 0, 0, { maskBits: 0 })).entity, removed: Entity[] = [];
  heavy(scene, 1.5, -1.5, { isSensor: true, radius: 0.1 }, "static");
  scene.onRemove(JointComponent, (entity) => removed.push(entity));
  scene.on("collisionStart", () => scene.destroyEntity(middle));
  run(scene, 120);
  assertEquals(removed, joints);
  assertEquals(scene.query(JointComponent).toArray(), [unrelated]);
  assert(!joints[0].isValid && !joints[1].isValid);
  assertLess(at(end).y, -10);
});

testEngines(
  "A joint goes with a body's component or parent, and spares an entity that is a body",
  () => {
    const scene = sideOn(), [a, b, c, d] = [0, 2, 4, 6].map((x) => heavy(scene, x, 0));
    const first = join(a, b).entity, child = join(c, d).entity;
    child.addComponent(HierarchyComponent, { parent: c });
    d.addComponent(JointComponent, { bodyA: a, bodyB: d, type: "rope", length: 9 });
    run(scene, 2);
    b.removeComponent(RigidbodyComponent);
    scene.destroyEntity(c);
    assert(!first.isValid && !child.isValid && d.hasComponent(JointComponent));
    scene.destroyEntity(a);
    assert(d.isValid && !d.hasComponent(JointComponent));
    run(scene, 2);
  },
);

testEngines(
  "A joint waits for its bodies and its physics system, and can be moved to others",
  (on) => {
    const scene = new Scene(), hook = post(scene), [a, b] = [-1, 1].map((x) => heavy(scene, x, 0));
    const rope = scene.createEntity().addComponent(JointComponent, { type: "rope", bodyA: hook });
    const physics = scene.addSystem(new PhysicsSystem(undefined, on.engine));
    const reach = (body: Entity): boolean => scene.queryCircle({ x: 0, y: 0 }, 0.6).includes(body);
    run(scene, 1);
    rope.bodyB = a;
    scene.removeSystem(physics);
    scene.addSystem(physics);
    run(scene, 60);
    assertEquals([reach(a), reach(b)], [true, false]);
    rope.bodyB = b;
    scene.destroyEntity(a);
    run(scene, 120);
    assert(rope.entity.isValid && reach(b));
    scene.dispose();
  },
);

Deno.test("A joint breaks above its breakForce, and can be read by the listeners", () => {
  const kinds: Values[] = [
    { type: "rope", length: 10 },
    { type: "spring", length: 10, frequency: 9, dampingRatio: 1 },
    { type: "hinge", anchorBY: 10 },
    { type: "weld", anchorBY: 10 },
    { type: "slider", anchorBY: 10 },
  ];
  for (const values of kinds) {
    // The load weighs 1 kg, which is 98.1 kilogram units a second squared.
    const scene = sideOn({ unitsPerMeter: 10 }), hook = post(scene), log: unknown[] = [];
    const load = heavy(scene, 0, -10, boxCollider(5, 5));
    const joint = join(hook, load, { ...values, breakForce: 150 }), { entity } = joint;
    scene.on("jointBreak", ({ joint, bodyA, bodyB, force }) => {
      log.push(joint, bodyA, bodyB, Math.round(force), joint.getComponent(JointComponent).type);
    });
    run(scene, 20);
    assertEquals(log, []);
    joint.breakForce = 90;
    scene.update(8 / 60);
    assertEquals(log, [entity, hook, load, 98, values.type]);
    assert(!entity.isValid);
    assertLess(at(load).y, -10.5);
  }
});

Deno.test("A joint between two static bodies bears nothing", () => {
  const scene = sideOn(), rope = join(post(scene), post(scene, 5), { type: "rope", breakForce: 1 });
  run(scene, 2);
  assert(rope.entity.isValid);
});

testRapier("breakForce throws when it is set", ({ engine }) => {
  const scene = sideOn(), [a, b] = [post(scene), heavy(scene, 0, 0)], joint = join(a, b);
  assertThrows(() => joint.breakForce = 5, RangeError, "must be Infinity under Rapier");
  assertThrows(() => join(a, b, { breakForce: 5 }), RangeError, "does not tell a joint's force");
  assertEquals([joint.breakForce, scene.query(JointComponent).size], [Infinity, 1]);

  const late = new Scene();
  join(post(late), heavy(late, 0, 0), { breakForce: 5 });
  late.addSystem(new PhysicsSystem(undefined, engine));
  assertThrows(() => run(late, 1), RangeError, "must be Infinity under Rapier");
  late.dispose();
});

testEngines("A bad joint throws an error that names the cause, and changes nothing", () => {
  const scene = sideOn(), a = post(scene), b = heavy(scene, 0, -1), gone = heavy(scene, 9, 9);
  const joint = join(a, b, { type: "slider", upper: 1 }), spare = scene.createEntity();
  scene.destroyEntity(gone);
  const cases: [Values, string][] = [
    [{ bodyA: a, bodyB: a }, "bodyA and bodyB are the same entity"],
    [{ bodyB: gone }, "bodyB has been destroyed"],
    [{ bodyA: spare }, "bodyA has no RigidbodyComponent"],
    [{ bodyA: wall(topDown(), 0, 0, 1, 1) }, "bodyA belongs to another scene"],
    [{ type: "pin" as "hinge" }, "type must be one of"],
    [{ lower: 2, upper: 1 }, "lower must be at most upper"],
    [{ lower: Infinity }, "lower must be a finite number"],
    [{ upper: NaN }, "upper must be a finite number"],
    [{ type: "slider", axisX: 0 }, "must not both be 0"],
    [{ anchorAX: 1e300 }, "anchorAX must be from"],
    [{ length: -1 }, "length must be from 0"],
    [{ maxMotorForce: -1 }, "maxMotorForce must be at least 0"],
    [{ lenght: 1 } as Values, 'no field "lenght"'],
  ];
  const before = JSON.stringify(joint);
  for (const [values, message] of cases) {
    for (const entity of [spare, joint.entity]) {
      assertThrows(
        () => entity.addComponent(JointComponent, { anchorBY: 5, ...values }),
        Error,
        message,
      );
    }
  }
  assertThrows(() => joint.bodyB = a, RangeError, "the same entity");
  assertEquals([JSON.stringify(joint), spare.hasComponent(JointComponent)], [before, false]);
  run(scene, 60);
  assertAlmostEquals(at(b).y, 0, 0.01);
});

testEngines("The debug lines join each body to its anchor, and the anchors to each other", () => {
  const scene = topDown(), lines = new SceneDebugLines();
  const values = { type: "rope", length: 9, anchorAX: 1, anchorBY: -1 } as const;
  join(turned(post(scene, 1, 1), Math.PI / 2), post(scene, 5, 0), values);
  const { count, points } = lines.update(scene);
  const drawn = Array.from({ length: count }, (_, i) => points.slice(4 * i, 4 * i + 4).join());
  for (const line of ["1,1,1,2", "5,0,5,-1", "1,2,5,-1"]) assert(drawn.includes(line), line);
  lines.joints = false;
  assertEquals(lines.update(scene).count, 0);
});

testEngines("A sleeping body follows when the other end of its joint is teleported", () => {
  const scene = sideOn(), hook = post(scene), load = heavy(scene, 0, -2);
  join(hook, load, { type: "rope", length: 2 });
  run(scene, 90);
  hook.getComponent(RigidbodyComponent).teleport(5, 0);
  // Rapier takes up a stretched rope at 3 m/s.
  run(scene, 120);
  assertLess(distance(hook, load), 2.02);
});
