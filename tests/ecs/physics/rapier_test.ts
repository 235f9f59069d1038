import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import { assertThrows } from "@std/assert";
import RAPIER from "@dimforge/rapier2d-compat";
import { boxCollider, createScene, JointComponent, PhysicsSystem } from "../../../ecs/mod.ts";
import { RigidbodyComponent, Scene, standardSystems } from "../../../ecs/mod.ts";
import { rapierEngine } from "../../../ecs/physics/rapier/mod.ts";
import { RAPIERS, testEngines, testRapier } from "../engines.ts";
import { agent, angleOf, at, bodyOf, heavy, moving, points, record, run } from "../support.ts";
import { sideOn, topDown, velocityOf, wall } from "../support.ts";

Deno.test("rapierEngine refuses what is not an initialised Rapier 2D of a known age", () => {
  const cases: [unknown, string][] = [
    [undefined, "the module must be @dimforge/rapier2d-compat, received undefined"],
    [RAPIER.init(), "the module must be @dimforge/rapier2d-compat"],
    [{ version: RAPIER.version, World: RAPIER.World }, "this is Rapier 3D"],
    [{ ...RAPIER, version: () => "0.19.3" }, 'must be 0.20 or later, received "0.19.3"'],
  ];
  for (const [module, message] of cases) {
    assertThrows(() => rapierEngine(module as typeof RAPIER), Error, message);
  }
});

Deno.test("An engine or an option that is not one is refused by name", () => {
  const engine = RAPIER as never, rule = "engine must be made by rapierEngine(RAPIER)";
  assertThrows(() => createScene({ engine }), TypeError, `create a scene: ${rule}`);
  assertThrows(() => standardSystems({ engine }), TypeError, rule);
  assertThrows(() => new PhysicsSystem(undefined, null as never), TypeError, rule);
  assertThrows(() => standardSystems({ engin: 1 } as never), TypeError, 'no field "engin"');
  assertThrows(() => standardSystems(null as never), TypeError, "list the standard systems");
  assertThrows(() => standardSystems({ gravity: { x: NaN, y: 0 } }), RangeError, "gravity.x");
  assertThrows(() => createScene(null as never), TypeError, "create a scene");
});

testRapier("planck's world and bodies are not there", () => {
  const scene = topDown(), ball = heavy(scene, 0, 0);
  run(scene, 1);
  assertEquals(bodyOf(ball), null);
  assertThrows(() => scene.getSystem(PhysicsSystem).getWorld(), Error, "Use JointComponent");
});

Deno.test("standardSystems runs a scene as createScene does, with no PhysicsSystem", () => {
  const options = { engine: RAPIERS.newest, gravity: { x: 3, y: -20 } };
  const own = new Scene({ unitsPerMeter: 4 }), made = createScene({ ...options, unitsPerMeter: 4 });
  for (const system of standardSystems(options)) own.addSystem(system);
  const [ours, theirs] = [own, made].map((scene) => {
    wall(scene, 0, -10, 50, 1);
    const things = [heavy(scene, 0, 0), heavy(scene, 1, 5), moving(agent(scene, 9, 0), 0, -20)];
    run(scene, 90);
    return things.map(at);
  });
  assertEquals(ours, theirs);
  assertAlmostEquals(ours[0].y, -7, 0.05);
  assertEquals([own.tryGetSystem(PhysicsSystem), own.systems.length], [undefined, 14]);
  assertThrows(() => own.addSystem(new PhysicsSystem()), Error, "has one already");
  for (const scene of [own, made]) scene.dispose();
});

Deno.test("standardSystems with no engine moves a crowd, and has no rigid bodies", () => {
  const scene = new Scene();
  for (const system of standardSystems()) scene.addSystem(system);
  const ball = heavy(scene, 3, 0), walker = moving(agent(scene, 0, 0), 6, 0);
  run(scene, 60);
  assertEquals(at(ball), { x: 3, y: 0 });
  assertAlmostEquals(at(walker).x, 6, 1e-9);
  assertThrows(() => ball.getComponent(RigidbodyComponent).applyImpulse(1, 0), Error, "no Physics");
});

testRapier("A body beyond single precision is refused, and the rest go on", () => {
  const scene = sideOn(), ball = heavy(scene, 0, 0);
  assertThrows(() => wall(scene, 0, -9, 1e12, 1), RangeError, "Rapier holds at most 10000000");
  heavy(scene, 1e12, 0);
  assertThrows(() => run(scene, 1), RangeError, "place a body: x must be from -10000000");
  assertThrows(
    () => ball.getComponent(RigidbodyComponent).teleport(0, 1e300),
    RangeError,
    "y must",
  );
  run(scene, 59);
  assertAlmostEquals(at(ball).y, -4.9, 0.1);
});

testRapier("A joint waits for a body that could not be placed", () => {
  const scene = sideOn(), bodyA = wall(scene, 0, 0, 1, 1), bodyB = heavy(scene, 1e12, 0);
  scene.createEntity().addComponent(JointComponent, { bodyA, bodyB });
  assertThrows(() => run(scene, 1), RangeError, "place a body");
  bodyB.getComponent(RigidbodyComponent).teleport(0, 0);
  run(scene, 30);
  assertAlmostEquals(at(bodyB).y, 0, 1e-3);
});

testRapier("Dropping the system or disposing of the scene is safe in a listener", () => {
  for (const end of ["system", "scene"]) {
    const scene = topDown(), [bodyA, bodyB] = [0, 0.5, 1].map((x) => heavy(scene, x, 0));
    const ends = record(scene, "collisionEnd");
    scene.createEntity().addComponent(JointComponent, { bodyA, bodyB });
    scene.on("collisionStart", () => {
      if (end === "scene") scene.dispose();
      else scene.removeSystem(scene.systems.find(({ phase }) => phase === "physics")!);
    });
    scene.update(4 / 60);
    if (end === "system") assertGreater(ends.length, 0);
    else assertEquals(scene.entityCount, 0);
  }
});

// The table of differences in docs/ecs_bodies.md.
testEngines("The engines differ as the docs say", ({ isPlanck }) => {
  const after = (steps: number, scene: Scene, read: () => number) => (run(scene, steps), read());
  const expect = (actual: number, planck: number, rapier: number, tolerance: number) =>
    assertAlmostEquals(actual, isPlanck ? planck : rapier, tolerance);

  let scene = topDown();
  const slow = moving(heavy(scene, 0, 0, { restitution: 1 }), 0.9, 0);
  const drifting = moving(heavy(scene, 0, 9), 0.04, 0), fast = moving(heavy(scene, 0, 20), 5000, 0);
  const top = heavy(scene, 0, -9), starts = record(scene, "collisionStart");
  wall(scene, 1.2, 0, 0.5, 1);
  for (const x of [0, 1.015]) heavy(scene, x, -20);
  top.getComponent(RigidbodyComponent).applyTorque(1e5);
  expect(after(1, scene, () => starts.length), 0, 1, 0);
  expect(after(59, scene, () => velocityOf(slow).x), 0, -0.9, 1e-3);
  expect(velocityOf(drifting).x, 0.04, 0, 1e-6);
  expect(velocityOf(fast).x, 120, 400, 1e-3);
  expect(angleOf(top), 94, 47, 1);
  top.getComponent(RigidbodyComponent).fixedRotation = true;
  top.getComponent(RigidbodyComponent).teleport(0, -9, 7);
  expect(after(1, scene, () => angleOf(top)), 7 - 2 * Math.PI, 7, 1e-6);

  scene = sideOn();
  wall(scene, 0, -0.5, 1, 0.5);
  heavy(scene, 9, 0, { shape: "chain", vertices: points(-2, 0, 2, 0) }, "static");
  const box = heavy(scene, 0, 0.6, boxCollider(0.5, 0.5)), dropped = heavy(scene, 20, 0);
  const hoop = heavy(scene, 9, 1, {
    shape: "chain",
    vertices: points(0, 0, 1, 0, 0, 1),
    loop: true,
  });
  expect(after(60, scene, () => at(box).y - 0.5), 0.015, 0, 1e-3);
  expect(at(dropped).y, -4.99, -4.93, 0.01);
  assert(isPlanck ? at(hoop).y < -3 : at(hoop).y > -0.01);

  scene = topDown();
  const [left, right] = [0, 5.3].map((x) => heavy(scene, x, 0, { radius: 0.1 }));
  for (const shot of [moving(left, 60, 0), moving(right, -60, 0)]) {
    shot.getComponent(RigidbodyComponent).continuous = true;
  }
  run(scene, 9);
  (isPlanck ? assertLess : assertGreater)(at(left).x, at(right).x);
});
