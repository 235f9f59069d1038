import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { boxCollider, circleCollider, ColliderComponent } from "../../../ecs/mod.ts";
import { type ComponentValues, type Entity, HierarchyComponent } from "../../../ecs/mod.ts";
import { PhysicsMaterialComponent, PhysicsSystem, RigidbodyComponent } from "../../../ecs/mod.ts";
import { Scene, TransformComponent, VelocityComponent } from "../../../ecs/mod.ts";
import { registryOf } from "../../../ecs/kernel/registry.ts";
import { MOTIONS } from "../../../ecs/space/solid.ts";
import { Targets } from "../../../ecs/space/targets.ts";
import { testEngines } from "../engines.ts";
import { agent, angleOf, at, bullet, heavy, moving, placed, points, record } from "../support.ts";
import { run, sideOn, topDown, velocityOf, wall } from "../support.ts";

/** Weighs a body by the speed that an impulse gives it. */
function massOf(entity: Entity): number {
  const before = velocityOf(entity).x;
  entity.getComponent(RigidbodyComponent).applyImpulse(1, 0);
  return 1 / (velocityOf(entity).x - before);
}

testEngines("A written velocity drives the body once, and the body's is read back", (on) => {
  const scene = topDown(), ball = moving(heavy(scene, 0, 0, { restitution: 1 }), 6, 0);
  wall(scene, 3, 0, 0.5, 5);
  run(scene, 10);
  assertAlmostEquals(at(ball).x, 1, on.rounding);
  run(scene, 20);
  const velocity = ball.getComponent(VelocityComponent), { x } = at(ball);
  assertAlmostEquals(velocity.x, -6, on.rounding);
  velocity.maxSpeed = 2;
  run(scene, 30);
  assertAlmostEquals(at(ball).x, x - 1, on.rounding);
});

testEngines("The sync is one way, and only a teleport moves a body", ({ isPlanck, rounding }) => {
  const scene = topDown(), transform = heavy(scene, 1, 2).getComponent(TransformComponent);
  run(scene, 1);
  transform.x = 50;
  run(scene, 1);
  assertEquals(transform.x, 1);
  transform.teleport(7.1, 8, 1);
  run(scene, 1);
  assertEquals([transform.x, transform.y], [7.1, 8]);
  assertAlmostEquals(transform.rotation, 1, isPlanck ? 0 : rounding);
});

testEngines("Forces, impulses and torques are in scene units, also before the first step", (on) => {
  const scene = topDown(10), crate = moving(heavy(scene, 0, 0, boxCollider(5, 10)), 0, 0);
  const rigidbody = crate.getComponent(RigidbodyComponent);
  const velocity = crate.getComponent(VelocityComponent);
  rigidbody.applyImpulse(20, 0);
  assertAlmostEquals(velocity.x, 10, on.rounding);
  rigidbody.applyForce(0, 120);
  rigidbody.applyTorque(5000);
  run(scene, 2);
  assertAlmostEquals(velocity.y, 1, on.rounding);
  const before = angleOf(crate);
  run(scene, 600);
  assertAlmostEquals(angleOf(crate) - before, 10, 10 * on.rounding);
});

testEngines("An impulse or a force at a point also spins the body", ({ rounding }) => {
  for (const [method, size] of [["applyImpulse", 1], ["applyForce", 60]] as const) {
    const scene = topDown(), crate = heavy(scene, 9, 9, boxCollider(0.5, 0.5));
    run(scene, 1);
    crate.getComponent(RigidbodyComponent).teleport(3, 0);
    crate.getComponent(RigidbodyComponent)[method](0, size, { x: 3.5, y: 0 });
    run(scene, 1);
    const before = angleOf(crate);
    run(scene, 60);
    assertAlmostEquals(angleOf(crate) - before, 3, 10 * rounding);
    assertAlmostEquals(velocityOf(crate).y, 1, rounding);
  }
});

testEngines("A lasting force and torque act the same at any frame rate, until changed", (on) => {
  for (const rate of [20, 60, 144]) {
    const scene = topDown(10), crate = heavy(scene, 0, 0, boxCollider(5, 10));
    const rigidbody = crate.getComponent(RigidbodyComponent);
    run(scene, 120);
    Object.assign(rigidbody, { forceX: 40, forceY: -20, torque: 500 / 6 });
    for (let frame = 0; frame < rate; frame++) scene.update(1 / rate);
    const before = angleOf(crate);
    Object.assign(rigidbody, { forceX: 0, forceY: 0, torque: 0 });
    run(scene, 60);
    assertAlmostEquals(velocityOf(crate).x, 20, 10 * on.rounding);
    assertAlmostEquals(velocityOf(crate).y, -10, 10 * on.rounding);
    assertAlmostEquals(angleOf(crate) - before, 1, on.rounding);
  }
});

testEngines("A concave or many-sided polygon keeps its true area, and parts add up", (on) => {
  const ring = Array.from({ length: 40 }, (_, i) => i * Math.PI / 20)
    .map((angle) => ({ x: Math.cos(angle), y: Math.sin(angle) }));
  const cases: [ComponentValues<ColliderComponent>, number][] = [
    [{ shape: "polygon", vertices: points(0, 0, 4, 0, 4, 1, 1, 1, 1, 4, 0, 4) }, 7],
    [{ shape: "polygon", vertices: ring }, 20 * Math.sin(Math.PI / 20)],
    [{ density: 2, parts: [boxCollider(1, 1), circleCollider(1, { density: 1 })] }, 8 + Math.PI],
    [boxCollider(1, 2, { angle: 0.4, offsetX: 3 }), 8],
    [{ isSensor: true, radius: 2 }, 4 * Math.PI],
    [{ density: 0 }, 1],
    [{ shape: "chain", vertices: points(0, 0, 1, 0) }, 1],
  ];
  for (const [collider, mass] of cases) {
    assertAlmostEquals(massOf(heavy(topDown(), 0, 0, collider)), mass, on.rounding);
  }
  assertEquals(massOf(placed(topDown(), 0, 0).addComponent(RigidbodyComponent).entity), 1);
});

testEngines("Changes to the collider, the material and the rigid body reach the engine", (on) => {
  const scene = sideOn(), entity = heavy(scene, 0, 0, { density: 0 });
  const rigidbody = entity.getComponent(RigidbodyComponent);
  run(scene, 1);
  entity.getComponent(ColliderComponent).radius = 2;
  entity.addComponent(PhysicsMaterialComponent, { density: 3 });
  run(scene, 1);
  assertAlmostEquals(massOf(entity), 12 * Math.PI, on.rounding);
  rigidbody.type = "static";
  const before = at(entity);
  run(scene, 5);
  assertEquals([at(entity), velocityOf(entity)], [before, { x: 0, y: 0 }]);
  Object.assign(rigidbody, { type: "dynamic", gravityScale: -2 });
  assertAlmostEquals(massOf(entity), 12 * Math.PI, on.rounding);
  run(scene, 60);
  assertAlmostEquals(velocityOf(entity).y, 19.62, 10 * on.rounding);
  entity.removeComponent(RigidbodyComponent);
  assertEquals(scene.queryCircle(at(entity), 5), []);
});

testEngines("Damping slows a dynamic body only, and a fixed rotation stops a spin", (on) => {
  const scene = topDown(), puck = moving(heavy(scene, 0, 0), 6, 0);
  const lift = moving(heavy(scene, 0, 9, {}, "kinematic"), 6, 0);
  for (const entity of [puck, lift]) entity.getComponent(RigidbodyComponent).linearDamping = 2;
  puck.getComponent(RigidbodyComponent).applyTorque(20);
  run(scene, 30);
  assertAlmostEquals(velocityOf(puck).x, 6 / (1 + 2 / 60) ** 30, on.rounding);
  assertAlmostEquals(at(lift).x, 3, on.rounding);
  const angle = angleOf(puck);
  assertGreater(angle, 1);
  puck.getComponent(RigidbodyComponent).fixedRotation = true;
  puck.getComponent(RigidbodyComponent).applyTorque(20);
  run(scene, 30);
  assertEquals(angleOf(puck), angle);
});

testEngines("Two frictions mix by their geometric mean, and the greater restitution counts", () => {
  const scene = sideOn();
  heavy(scene, 0, -0.5, boxCollider(50, 0.5, { friction: 0.9 }), "static");
  const crate = heavy(scene, 0, 0.51, boxCollider(0.5, 0.5, { friction: 0.1 }));
  const ball = moving(heavy(scene, -9, 0.6, { restitution: 0.5 }), 0, -10);
  run(scene, 3);
  assertAlmostEquals(velocityOf(ball).y, 5, 0.4);
  run(scene, 20);
  moving(crate, 5, 0);
  run(scene, 60);
  assertAlmostEquals(velocityOf(crate).x, 5 - 0.3 * 9.81, 0.02);
});

testEngines("Masks and groups decide what collides and what is sensed, in all 32 bits", () => {
  const high = { categoryBits: 1 << 20 | 2 }, highest = { categoryBits: 1 << 31 | 2, maskBits: -1 };
  const cases: [ComponentValues<ColliderComponent>, ComponentValues<ColliderComponent>, number][] =
    [
      [{}, {}, 1],
      [{ maskBits: ~1 }, {}, 0],
      [{ categoryBits: 0x8000 }, { maskBits: 0x8000 }, 1],
      [{ groupIndex: -1 }, { groupIndex: -1 }, 0],
      [{ groupIndex: -1 }, { groupIndex: -2 }, 1],
      [{ groupIndex: -1 }, { maskBits: 2 }, 0],
      [{ groupIndex: 3, maskBits: 0 }, { groupIndex: 3, maskBits: 0 }, 1],
      [high, { maskBits: 1 << 20 }, 1],
      [high, { maskBits: 1 << 20 | 4 }, 1],
      [high, { maskBits: 1 << 21 }, 0],
      [highest, { maskBits: 0x80000000 }, 1],
    ];
  for (const isSensor of [false, true]) {
    for (const [first, second, count] of cases) {
      const scene = topDown(), starts = record(scene, "collisionStart");
      heavy(scene, 0, 0, { ...first, isSensor });
      heavy(scene, 0.9, 0, second);
      run(scene, 2);
      assertEquals(starts.length, count, JSON.stringify([first, second, isSensor]));
    }
  }
});

testEngines("A sensor of two shapes reports a body or an agent once, and stops neither", (on) => {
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
    assertAlmostEquals(at(visitor).x, 5, on.rounding);
  }
});

testEngines("A collision names its point and normal, and the debug view sees it", () => {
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

testEngines("impactSpeed is the speed of approach along the normal", () => {
  const impactOf = (setUp: (scene: Scene) => void): number => {
    const scene = topDown(10), starts = record(scene, "collisionStart");
    setUp(scene);
    for (let step = 0; step < 200 && starts.length === 0; step++) run(scene, 1);
    return starts[0].impactSpeed;
  };
  for (let gap = 0; gap < 1; gap += 0.13) {
    for (const speed of [5, 40, 900]) {
      const glancing = impactOf((scene) => {
        wall(scene, 20 + gap, 0, 5, 500);
        moving(heavy(scene, 0, 0, { restitution: 0.8 }), speed, 30);
      });
      assertAlmostEquals(glancing, speed, 1e-2);
    }
    const headOn = impactOf((scene) => {
      moving(heavy(scene, 0, 0, boxCollider(5, 5)), 30, 0);
      moving(heavy(scene, 20 + gap, 0), -10, 0);
    });
    assertAlmostEquals(headOn, 40, 1e-2);
  }
  // A bar of 4 kg and 20 units a side spins at 1 rad/s, and strikes 15 units from its middle.
  const swung = impactOf((scene) => {
    const bar = heavy(scene, 0, 0, boxCollider(20, 5));
    bar.getComponent(RigidbodyComponent).applyTorque(60 * 4 * (40 * 40 + 10 * 10) / 12);
    heavy(scene, 15, 11);
  });
  assertAlmostEquals(swung, 15, 1.2);
  const sensed = impactOf((scene) => {
    heavy(scene, 20, 0, { isSensor: true }, "static");
    moving(heavy(scene, 0, 0), 30, 0);
  });
  assertEquals(sensed, 0);
});

testEngines("A sleeping body is sensed by a new sensor, and falls when its floor goes", () => {
  const removals: ((floor: Entity) => void)[] = [
    (floor) => floor.getComponent(RigidbodyComponent).teleport(50, 0),
    (floor) => floor.scene.destroyEntity(floor),
    (floor) => floor.getComponent(ColliderComponent).maskBits = 0,
    (floor) => floor.getComponent(RigidbodyComponent).type = "dynamic",
  ];
  for (const remove of removals) {
    const scene = sideOn(), floor = wall(scene, 0, -1, 5, 0.5), ball = heavy(scene, 0, 0);
    run(scene, 90);
    const starts = record(scene, "collisionStart"), ends = record(scene, "collisionEnd");
    heavy(scene, 0, 0, { isSensor: true }, "static");
    run(scene, 90);
    assertEquals([starts.length, ends.length], [1, 0]);
    remove(floor);
    run(scene, 60);
    assertLess(at(ball).y, -4);
  }
});

testEngines("A wall that is put onto a sleeping body pushes it out", () => {
  const scene = topDown(), ball = heavy(scene, 0, 0), block = wall(scene, 9, 0, 1, 1);
  run(scene, 90);
  block.getComponent(RigidbodyComponent).teleport(1.2, 0);
  run(scene, 60);
  assertLess(at(ball).x, -0.28);
});

testEngines("Changing a collider or a type does not end and restart a collision", () => {
  const scene = sideOn(), zone = heavy(scene, 0, 0, { isSensor: true, radius: 3 }, "static");
  const floor = wall(scene, 0, -1, 5, 0.5);
  const starts = record(scene, "collisionStart"), ends = record(scene, "collisionEnd");
  const [ball] = [-1, 1].map((x) => heavy(scene, x, 0));
  scene.on("collisionStart", () => {
    zone.getComponent(ColliderComponent).radius++;
    scene.queryCircle(at(zone), 1);
  });
  run(scene, 90);
  floor.getComponent(RigidbodyComponent).type = "kinematic";
  run(scene, 90);
  ball.getComponent(ColliderComponent).friction = 1;
  run(scene, 5);
  assertEquals([starts.length, ends.length], [4, 0]);
  ball.getComponent(RigidbodyComponent).type = "static";
  run(scene, 1);
  assertEquals(ends.length, 2);
  scene.destroyEntity(floor);
  run(scene, 1);
  assertEquals(ends.length, 3);
});

testEngines("No speed takes a body through a thin wall, or a continuous one through a body", () => {
  const line = { shape: "chain", vertices: points(0, -9, 0, 0, 0, 9) } as const;
  for (const speed of [20, 110]) {
    for (const type of ["static", "kinematic"] as const) {
      for (const thin of [line, boxCollider(0.02, 9)]) {
        const scene = topDown(), ball = moving(heavy(scene, 0, 0.3, { radius: 0.1 }), speed, 0);
        heavy(scene, 5.17, 0, thin, type);
        run(scene, 30);
        assertLess(at(ball).x, 5.17);
      }
    }
    for (const continuous of [false, true]) {
      const scene = topDown(), ball = moving(heavy(scene, 0, 0, { radius: 0.1 }), speed, 0);
      const plate = heavy(scene, 5.17, 0, boxCollider(0.02, 9, { density: 1000 }));
      ball.getComponent(RigidbodyComponent).continuous = true;
      plate.getComponent(RigidbodyComponent).continuous = continuous;
      run(scene, 30);
      assertLess(at(ball).x, at(plate).x);
    }
  }
});

testEngines("A chain holds bodies on both sides, and a concave cup holds a ball", () => {
  const scene = sideOn({ unitsPerMeter: 32 });
  heavy(scene, 0, 0, { shape: "chain", vertices: points(-99, 0, 99, 0) }, "static");
  const cup = points(-64, 0, 64, 0, 64, 64, 32, 64, 32, 16, -32, 16, -32, 64, -64, 64);
  heavy(scene, 500, 0, { shape: "polygon", vertices: cup }, "static");
  const [above, below, inCup] = [heavy(scene, 0, 50), heavy(scene, 50, -50), heavy(scene, 500, 99)];
  below.getComponent(RigidbodyComponent).gravityScale = -1;
  run(scene, 120);
  assertAlmostEquals(at(above).y, 16, 0.3);
  assertAlmostEquals(at(below).y, -16, 0.3);
  assertAlmostEquals(at(inCup).y, 32, 0.3);
});

testEngines("A parent carries a kinematic child, and a dynamic one goes its own way", (on) => {
  const scene = topDown(), parent = moving(heavy(scene, 0, 0), 6, 0);
  const shield = heavy(scene, 0, 2, {}, "kinematic"), loose = heavy(scene, 0, -2);
  for (const child of [shield, loose]) child.addComponent(HierarchyComponent, { parent });
  run(scene, 60);
  assertEquals(scene.queryCircle({ x: 6, y: 2 }, 0.01), [shield]);
  assertAlmostEquals(loose.getComponent(TransformComponent).getWorldPose().x, 0, on.rounding);
});

testEngines("A bullet knocks a body back, and a crowd stops at one", ({ rounding }) => {
  const scene = topDown(), crate = heavy(scene, 5, 0, boxCollider(1, 1));
  bullet(scene, 0, 0, 600, { knockback: 8 });
  const walker = moving(agent(scene, 0, 20), 5, 0);
  wall(scene, 3, 20, 0.5, 5);
  run(scene, 60);
  assertAlmostEquals(velocityOf(crate).x, 2, rounding);
  assertAlmostEquals(at(walker).x, 2, 0.02);
});

testEngines("A system that moves to a scene of another scale takes its gravity anew", (on) => {
  const physics = new PhysicsSystem({ x: 0, y: -64 }, on.engine);
  for (const unitsPerMeter of [32, 1, 8]) {
    const scene = new Scene({ unitsPerMeter }), ball = moving(heavy(scene, 0, 0), 0, 0);
    scene.addSystem(physics);
    run(scene, 30);
    assertAlmostEquals(velocityOf(ball).y, -32, 10 * on.rounding);
    assert(scene.removeSystem(physics));
  }
});

testEngines("A lasting force that is slight for its body keeps it awake", ({ rounding }) => {
  const scene = topDown(), barge = heavy(scene, 0, 0, boxCollider(0.5, 0.5, { density: 1000 }));
  barge.getComponent(RigidbodyComponent).forceX = 15;
  run(scene, 240);
  assertAlmostEquals(velocityOf(barge).x, 0.06, rounding);
});
