import { assert, assertAlmostEquals, assertEquals, assertGreater, assertLess } from "@std/assert";
import {
  boxCollider,
  circleCollider,
  type ColliderComponent,
  type ComponentValues,
  DamageComponent,
  type Entity,
  HierarchyComponent,
  PlayerControllerComponent,
  RigidbodyComponent,
  type Scene,
  TransformComponent,
  VelocityComponent,
} from "../../../ecs/mod.ts";
import {
  agent,
  at,
  healthOf,
  heavy,
  mortal,
  moving,
  placed,
  record,
  run,
  topDown,
} from "../support.ts";
import { testEngines } from "../engines.ts";

const STRIP = boxCollider(0.05, 3, { isSensor: true });

testEngines("A sensor senses an agent that crosses it, at any speed", () => {
  for (const type of ["static", "kinematic", "dynamic"] as const) {
    for (const speed of [30, 60, 900]) {
      const scene = topDown(), sensor = heavy(scene, 0, 0, STRIP, type);
      const starts = record(scene, "collisionStart"), ends = record(scene, "collisionEnd");
      sensor.addComponent(DamageComponent, { amount: 1 });
      const runners = Array.from(
        { length: 20 },
        (_, i) => mortal(moving(agent(scene, -3 - i / 20, i / 4 - 2.5, { radius: 0.1 }), speed, 0)),
      );
      moving(agent(scene, -3, 3.2, { radius: 0.1 }), speed, 0);
      run(scene, 15);
      assertEquals([starts.length, ends.length], [20, 20], `${type} at ${speed}`);
      assertEquals(runners.map(healthOf), runners.map(() => 99));
    }
  }
});

testEngines(
  "A fast sensor senses the agents that it passes, and none that it follows",
  () => {
    for (const isCarried of [false, true]) {
      const scene = topDown(), blade = heavy(scene, isCarried ? 0 : -3.3, 0, STRIP, "kinematic");
      const mover = isCarried ? placed(scene, -3.3, 0) : blade,
        starts = record(scene, "collisionStart");
      if (isCarried) blade.addComponent(HierarchyComponent, { parent: mover });
      moving(mover, 60, 0);
      const still = Array.from(
        { length: 20 },
        (_, i) => agent(scene, i * 0.37, 0, { radius: 0.1 }),
      );
      moving(agent(scene, -3, 2, { radius: 0.1 }), 60, 0);
      run(scene, 15);
      assertEquals(
        starts.map(({ entityB }) => entityB.id).sort(),
        still.map(({ id }) => id).sort(),
      );
    }
  },
);

testEngines("A teleport or a wall keeps an agent from a sensor", () => {
  const scene = topDown(), starts = record(scene, "collisionStart"), jumper = agent(scene, -2, 2);
  const sensor = heavy(scene, 0, 0, STRIP, "kinematic");
  heavy(scene, 0, 10, STRIP, "static");
  heavy(scene, -1, 10, boxCollider(0.1, 9), "static");
  moving(agent(scene, -3, 10), 600, 0);
  run(scene, 2);
  jumper.getComponent(TransformComponent).teleport(2, 0);
  run(scene, 2);
  sensor.getComponent(RigidbodyComponent).teleport(5, 0);
  run(scene, 2);
  assertEquals(starts, []);
});

testEngines("A body hurts one that it overlaps when neither is dynamic", () => {
  const shapes = [
    circleCollider(0.5),
    boxCollider(0.5, 0.5),
    boxCollider(0.5, 0.1, { angle: 0.2 }),
  ];
  for (const own of ["kinematic", "static"] as const) {
    for (const other of ["kinematic", "static"] as const) {
      for (const shape of shapes) {
        const scene = topDown(),
          target = (x: number, values = {}): Entity =>
            mortal(heavy(scene, x, 0, { ...shape, ...values }, other));
        heavy(scene, 0, 0, { ...shape, isSensor: true, groupIndex: -1 }, own)
          .addComponent(DamageComponent);
        const targets = [
          target(0.7),
          target(-1.1),
          target(0, { maskBits: 2 }),
          target(0, { groupIndex: -1 }),
        ];
        run(scene, 5);
        assertEquals(targets.map(healthOf), [90, 100, 100, 100]);
      }
    }
  }
});

function fence(scene: Scene, values: ComponentValues<ColliderComponent>): Entity {
  return heavy(scene, 0, 0, values, "static");
}

testEngines("Nothing is bitten through a chain or a thin box", () => {
  const chain = { shape: "chain", vertices: [{ x: 0, y: -9 }, { x: 0, y: 9 }] } as const;
  const makers: ((scene: Scene, x: number) => Entity)[] = [
    (scene, x) => agent(scene, x, 0),
    (scene, x) => heavy(scene, x, 0),
    (scene, x) => heavy(scene, x, 0, boxCollider(0.5, 0.5)),
  ];
  for (const shape of [chain, boxCollider(0.004, 9)]) {
    for (const makePlayer of makers) {
      for (const makeBiter of makers) {
        const scene = topDown(), wall = fence(scene, shape);
        const player = mortal(makePlayer(scene, -1)), biter = makeBiter(scene, 1);
        player.addComponent(PlayerControllerComponent, { directionX: 1 });
        biter.addComponent(PlayerControllerComponent, { directionX: -1 });
        biter.addComponent(DamageComponent);
        run(scene, 40);
        assertLess(at(biter).x - at(player).x, 1.05);
        assertEquals(healthOf(player), 100);
        scene.destroyEntity(wall);
        run(scene, 10);
        assertEquals(healthOf(player), 90);
      }
    }
  }
});

testEngines("Nothing is bitten through a thin dynamic door", () => {
  const scene = topDown(), door = heavy(scene, 0, 0, boxCollider(0.004, 9, { density: 1e6 }));
  const player = mortal(moving(agent(scene, -1, 0), 3, 0));
  moving(agent(scene, 1, 0), -3, 0).addComponent(DamageComponent);
  run(scene, 40);
  assertEquals(healthOf(player), 100);
  scene.destroyEntity(door);
  run(scene, 10);
  assertEquals(healthOf(player), 90);
});

testEngines("A dynamic body that overlaps the one who is hurt gives no cover", () => {
  const scene = topDown(), player = mortal(heavy(scene, 0, 0, { groupIndex: -1 }));
  heavy(scene, 0, 0, { groupIndex: -1, radius: 0.45 });
  moving(agent(scene, 1.5, 0), -3, 0).addComponent(DamageComponent);
  run(scene, 20);
  assertEquals(healthOf(player), 90);
});

testEngines(
  "Spikes flush with a wall hurt, and so does a ghost that passes through it",
  () => {
    const scene = topDown(), walker = mortal(moving(agent(scene, -1, 0), 3, 0));
    fence(scene, { shape: "chain", vertices: [{ x: 0, y: -9 }, { x: 0, y: 9 }], categoryBits: 2 });
    heavy(scene, 0.5, 0, boxCollider(0.5, 0.5), "static").addComponent(DamageComponent);
    const haunted = mortal(moving(agent(scene, -1, 5), 3, 0));
    agent(scene, 0.5, 5, { maskBits: 1 }).addComponent(DamageComponent);
    run(scene, 20);
    assertEquals([healthOf(walker), healthOf(haunted)], [90, 90]);
  },
);

testEngines("Agents push a dynamic body with the sum of their forces", () => {
  const speedAfterASecond = (pushers: number, pushForce: number, u: number): number => {
    const scene = topDown(u), crate = heavy(scene, 0, 0, boxCollider(u, 2.5 * u));
    crate.addComponent(VelocityComponent);
    for (let i = 0; i < pushers; i++) {
      const y = (i - (pushers - 1) / 2) * 1.1 * u;
      moving(agent(scene, -1.5 * u, y, { pushForce: pushForce * u }), 3 * u, 0);
    }
    run(scene, 60);
    assertAlmostEquals(crate.getComponent(TransformComponent).rotation, 0, 1e-3);
    return crate.getComponent(VelocityComponent).x / u;
  };
  assertEquals(speedAfterASecond(3, 0, 1), 0);
  // The crate weighs 10 kg.
  assertAlmostEquals(speedAfterASecond(1, 5, 1), 0.5, 0.02);
  assertAlmostEquals(speedAfterASecond(3, 5, 32), 1.5, 0.05);
  const outrun = speedAfterASecond(3, 50, 1);
  assertGreater(outrun, 2.9);
  assert(outrun < 3.5, "it is pushed no faster than they walk");
});
