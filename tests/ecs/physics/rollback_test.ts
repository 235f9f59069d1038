import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { boxCollider, circleCollider, ColliderComponent, createScene } from "../../../ecs/mod.ts";
import { type ComponentValues, DamageComponent, type Entity } from "../../../ecs/mod.ts";
import { HierarchyComponent, JointComponent, PhysicsSystem } from "../../../ecs/mod.ts";
import { restoreScene, RigidbodyComponent, type RigidbodyEngine } from "../../../ecs/mod.ts";
import { type Scene, snapshotScene, TransformComponent } from "../../../ecs/mod.ts";
import { registryOf } from "../../../ecs/kernel/registry.ts";
import { prepareBodies, saveBodies } from "../../../ecs/physics/saved_bodies.ts";
import { Random } from "../../support/random.ts";
import { RAPIERS, testEngines, testRapier } from "../engines.ts";
import { angleOf, at, bodyOf, heavy, mortal, moving, points, record, run } from "../support.ts";
import { sideOn, velocityOf, wall } from "../support.ts";

const SHAPES: ComponentValues<ColliderComponent>[] = [
  circleCollider(0.4, { restitution: 0.5 }),
  boxCollider(0.5, 0.3, { groupIndex: -1 }),
  { shape: "polygon", vertices: points(0, 0, 1, 0, 1, 0.3, 0.3, 0.3, 0.3, 1, 0, 1) },
  { shape: "circle", parts: [boxCollider(0.3, 0.3), circleCollider(0.8, { isSensor: true })] },
  circleCollider(0.1, { offsetX: 0.3, inheritsFlip: true }),
];
const JOINTS = ["hinge", "slider", "weld", "rope", "spring"] as const;

/** A pit with a floor of tiles and a thin sensor that hurts. */
function setUp(scene: Scene): Scene {
  for (let x = -5; x <= 5; x++) wall(scene, x, -0.5, 0.5, 0.5);
  heavy(scene, 0, 0, { shape: "chain", vertices: points(-5, 0, -5, 9, 5, 9, 5, 0) }, "static");
  heavy(scene, 2, 4, boxCollider(0.02, 4, { isSensor: true }), "static").addComponent(
    DamageComponent,
  );
  return scene;
}

/** Does one thing to a scene. What it does follows from the seed and from the scene's state. */
function meddle(scene: Scene, random: Random): void {
  const pick = <T>(list: readonly T[]): T => list[Math.floor(random.range(0, list.length))];
  const bodies = scene.query(RigidbodyComponent).toArray().slice(13),
    joints = scene.query(JointComponent).toArray();
  const x = random.range(-4, 4),
    y = random.range(1, 7),
    spawn = () => mortal(heavy(scene, x, y, pick(SHAPES)));
  if (bodies.length < 6) return void spawn();
  const body = pick(bodies), rigidbody = body.getComponent(RigidbodyComponent);
  const other = pick(bodies.filter((it) => it !== body));
  const change = (values: ComponentValues<JointComponent>) =>
    pick(joints)?.addComponent(JointComponent, values);
  const join = () => {
    const values = { type: pick(JOINTS), bodyA: body, bodyB: other, anchorAX: 0.5, upper: 7 };
    scene.createEntity().addComponent(JointComponent, values);
  };
  pick([
    spawn,
    () => moving(spawn(), 20 * x, 0).addComponent(RigidbodyComponent, { continuous: true }),
    () => scene.destroyEntity(body),
    () => body.removeComponent(RigidbodyComponent),
    () => moving(body, x, y),
    () => rigidbody.applyImpulse(x, y, { x, y }),
    () => rigidbody.applyForce(9 * x, 9 * y, { x, y }),
    () => rigidbody.teleport(x, y, x),
    () => Object.assign(rigidbody, { forceX: x, torque: x / 9, linearDamping: y / 9 }),
    () => rigidbody.type = pick(["dynamic", "dynamic", "static", "kinematic"]),
    () => rigidbody.fixedRotation = !rigidbody.fixedRotation,
    () => body.addComponent(ColliderComponent, { parts: [], ...pick(SHAPES) }),
    () => body.getComponent(TransformComponent).scaleX *= -1,
    () =>
      heavy(scene, 1, 0, SHAPES[4], "kinematic").addComponent(HierarchyComponent, { parent: body }),
    join,
    join,
    () => change({ motorSpeed: x, maxMotorForce: y }),
    () => change({ length: y / 2, collideConnected: x > 0 }),
    () => joints.length > 0 && scene.destroyEntity(pick(joints)),
    () => scene.queryCircle({ x, y }, 2),
  ])();
}

/** Runs ticks of a seeded game, and tells all that happens. Each ends with changes still pending. */
function play(scene: Scene, seed: number, from: number, to: number): string[] {
  const ticks: string[] = [], log: unknown[] = [];
  const stops = (["collisionStart", "collisionEnd", "hit"] as const)
    .map((name) => scene.on(name, (event) => log.push(name, event)));
  for (let tick = from; tick < to; tick++) {
    scene.step();
    for (const entity of scene.query(RigidbodyComponent)) {
      log.push(entity, at(entity), angleOf(entity));
    }
    const random = new Random(1000 * seed + tick + 1);
    for (let i = 0; i < 3; i++) if (random.range(0, 1) < 0.35) meddle(scene, random);
    ticks.push(JSON.stringify(log.splice(0)));
  }
  stops.forEach((stop) => stop());
  return ticks;
}

const TICKS = 120, STRIDE = 6;

testRapier(
  "Rolling back gives the bits, events and hashes of the run that was never interrupted",
  () => {
    for (const seed of [1, 2]) {
      const straight = setUp(sideOn()), expected = play(straight, seed, 0, TICKS + STRIDE);
      const scene = setUp(sideOn());
      for (let tick = 0; tick < TICKS; tick += STRIDE) {
        const snapshot = snapshotScene(scene), next = expected.slice(tick, tick + STRIDE);
        play(scene, seed + 99, tick, tick + 4);
        restoreScene(scene, snapshot);
        assertEquals(snapshotScene(scene).hash(), snapshot.hash());
        assertEquals(play(scene, seed, tick, tick + STRIDE), next, `seed ${seed}, tick ${tick}`);
        const fresh = setUp(sideOn());
        restoreScene(fresh, snapshot.toBytes());
        assertEquals(
          play(fresh, seed, tick, tick + STRIDE),
          next,
          `bytes, seed ${seed}, tick ${tick}`,
        );
        assertEquals(snapshotScene(fresh).hash(), snapshotScene(scene).hash());
      }
      play(scene, seed, TICKS, TICKS + STRIDE);
      assertEquals(snapshotScene(scene).hash(), snapshotScene(straight).hash());
    }
  },
);

Deno.test("Under planck a restore gives all the state as it was saved", () => {
  const scene = setUp(sideOn());
  for (let tick = 0; tick < TICKS; tick += STRIDE) {
    const snapshot = snapshotScene(scene), fresh = setUp(sideOn());
    play(scene, 99, tick, tick + 4);
    restoreScene(scene, snapshot);
    restoreScene(fresh, snapshot.toBytes());
    for (const restored of [scene, fresh]) {
      assertEquals(snapshotScene(restored).hash(), snapshot.hash(), `tick ${tick}`);
    }
    play(scene, 1, tick, tick + STRIDE);
  }
});

/** A sleeping crate, a wheel that a motor has turned round twice, and a ball in flight. */
function workshop(engine: RigidbodyEngine | undefined): [Scene, ...Entity[]] {
  const scene = sideOn({ engine }), floor = wall(scene, 0, -0.5, 99, 0.5);
  const crate = heavy(scene, 0, 0.5, boxCollider(0.5, 0.5)), wheel = heavy(scene, 5, 5);
  const motor = { anchorAX: 5, anchorAY: 5.5, motorSpeed: 7, maxMotorForce: 99, upper: 15 };
  scene.createEntity().addComponent(JointComponent, { bodyA: floor, bodyB: wheel, ...motor });
  return [scene, crate, wheel, moving(heavy(scene, 20, 99), 3, 0)];
}

testEngines(
  "Bytes of any engine open in any other, with no event for what already touched",
  (on) => {
    const [source, , ...moved] = workshop(on.engine);
    run(source, 120);
    moved[1].getComponent(RigidbodyComponent).applyForce(15 * Math.PI, 0);
    const bytes = snapshotScene(source).toBytes();
    for (const engine of [undefined, RAPIERS.newest, RAPIERS.oldest]) {
      const [scene, crate, wheel, ball] = workshop(engine);
      const starts = record(scene, "collisionStart"), ends = record(scene, "collisionEnd");
      restoreScene(scene, bytes);
      assertEquals([angleOf(wheel), at(ball)], [angleOf(moved[0]), at(moved[1])]);
      assertEquals(saveBodies(registryOf(scene))!.bodies.asleep[1], 1);
      run(scene, 30);
      assertAlmostEquals(angleOf(wheel), 15, 0.04);
      assertAlmostEquals(velocityOf(ball).x, 4, 1e-4);
      assertEquals([starts, ends], [[], []]);
      scene.destroyEntity(crate);
      run(scene, 1);
      assertEquals(ends.length, 1);
    }
  },
);

Deno.test("Under planck a restore keeps the bodies that a game holds, and tells its listeners nothing", () => {
  const [scene, crate] = workshop(undefined), world = scene.getSystem(PhysicsSystem).getWorld();
  run(scene, 120);
  const snapshot = snapshotScene(scene), body = bodyOf(crate), before = at(crate);
  moving(crate, 0, 9);
  world.setGravity({ x: 0, y: 0 });
  run(scene, 30);
  let begun = 0;
  world.on("begin-contact", () => begun++);
  restoreScene(scene, snapshot);
  run(scene, 30);
  assert(bodyOf(crate) === body && !body.isAwake());
  assertEquals([at(crate), world.getGravity().y, begun], [before, -9.81, 0]);
});

testEngines(
  "A body that comes back in a restore brings its joint, which goes with it again",
  (on) => {
    const [scene, , wheel] = workshop(on.engine), joint = scene.query(JointComponent).first!;
    run(scene, 9);
    const snapshot = snapshotScene(scene);
    scene.destroyEntity(wheel);
    restoreScene(scene, snapshot);
    run(scene, 30);
    assert(joint.isValid);
    assertAlmostEquals(at(wheel).y, 5, 0.01);
    scene.destroyEntity(wheel);
    assert(!joint.isValid);
  },
);

Deno.test("Rapier refuses bytes with a joint that can break, and changes nothing", () => {
  const [source] = workshop(undefined), [scene] = workshop(RAPIERS.newest);
  source.query(JointComponent).first!.getComponent(JointComponent).breakForce = 1e6;
  const bytes = snapshotScene(source).toBytes(), before = snapshotScene(scene).hash();
  assertThrows(() => restoreScene(scene, bytes), RangeError, "breakForce");
  assertEquals(snapshotScene(scene).hash(), before);
  scene.dispose();
});

testEngines(
  "Saved bodies that are malformed are refused, and ones that do not fit do no harm",
  (on) => {
    const scene = setUp(createScene({ engine: on.engine })), registry = registryOf(scene);
    const random = new Random(8), outcomes = new Set<string>();
    play(scene, 3, 0, 60);
    const snapshot = snapshotScene(scene);
    for (let trial = 0; trial < 80; trial++) {
      const own = saveBodies(registry)!, saved = { ...own, pairs: { ...own.pairs } };
      const groups = [saved.bodies, saved.joints, saved.pairs, saved.engine ?? saved.bodies];
      const group = groups[trial % 4] as unknown as Record<string, Int32Array>;
      const keys = Object.keys(group).filter((key) =>
        ArrayBuffer.isView(group[key]) && key !== "bytes"
      );
      const key = keys[Math.floor(random.range(0, keys.length))], list = group[key];
      if (trial % 7 === 0) group[key] = list.slice(1);
      else list[Math.floor(random.range(0, list.length))] = [0, 1, 2, 40, -1, NaN][trial % 6];
      try {
        prepareBodies(registry, saved)();
        outcomes.add("restored");
      } catch (error) {
        assert(`${error}`.includes("the bytes are damaged: bodies"), `${error}`);
        outcomes.add("refused");
      }
      run(scene, 2);
      restoreScene(scene, snapshot);
    }
    assertEquals(outcomes.size, 2);
    scene.dispose();
  },
);
