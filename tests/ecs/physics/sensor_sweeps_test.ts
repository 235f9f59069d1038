import { assertAlmostEquals, assertEquals } from "@std/assert";
import { boxCollider, circleCollider, type ColliderComponent } from "../../../ecs/mod.ts";
import {
  type ComponentValues,
  DamageComponent,
  type Entity,
  JointComponent,
} from "../../../ecs/mod.ts";
import { HierarchyComponent, RigidbodyComponent, type Scene } from "../../../ecs/mod.ts";
import { testEngines } from "../engines.ts";
import { healthOf, heavy, mortal, moving, placed, points, record, run } from "../support.ts";
import { topDown, wall } from "../support.ts";

type Collider = ComponentValues<ColliderComponent>;

const BALL = circleCollider(0.1), GATE = boxCollider(0.05, 2, { isSensor: true });

function logOf(scene: Scene): string[] {
  const log: string[] = [];
  scene.on("collisionStart", ({ isSensor }) => isSensor && log.push("start"));
  scene.on("collisionEnd", ({ isSensor }) => isSensor && log.push("end"));
  return log;
}

testEngines("A continuous ball is sensed once by a thin sensor, wherever its steps fall", () => {
  for (const speed of [30, 60]) {
    for (let trial = 0; trial < 20; trial++) {
      const scene = topDown(), log = logOf(scene), starts = record(scene, "collisionStart");
      const ball = moving(heavy(scene, -2 - trial / 20, 0, BALL), speed, 0);
      ball.getComponent(RigidbodyComponent).continuous = true;
      heavy(scene, 0, 0, GATE, "static");
      run(scene, 9);
      assertEquals([log, starts[0].y], [["start", "end"], 0]);
    }
  }
});

testEngines("Every fast shape is sensed by every shape of sensor, and a near miss is not", () => {
  const line = { shape: "chain", vertices: points(0, -0.1, 0, 0.1) } as const;
  const shapes: Collider[] = [BALL, boxCollider(0.1, 0.1)];
  const roles = [
    ["dynamic", false, "static"],
    ["dynamic", false, "kinematic"],
    ["dynamic", false, "dynamic"],
    ["dynamic", true, "static"],
    ["kinematic", true, "dynamic"],
  ] as const;
  for (const [type, isSensor, otherType] of roles) {
    for (const shape of shapes) {
      for (const other of [...shapes, line]) {
        for (const y of [0.15, 0.25]) {
          const scene = topDown(8), log = logOf(scene);
          moving(heavy(scene, -12, y, { ...shape, isSensor }, type), 480, 0);
          heavy(scene, 0, 0, { ...other, isSensor: !isSensor }, otherType);
          run(scene, 5);
          assertEquals(log, y < 0.2 ? ["start", "end"] : [], JSON.stringify([type, shape, other]));
        }
      }
    }
  }
});

testEngines(
  "A sensor of several shapes reports one fast crossing once, where it was entered",
  () => {
    const scene = topDown(), log = logOf(scene);
    const parts = [0, 1, 1.5, 2].map((offsetX) => ({ ...GATE, offsetX }));
    moving(heavy(scene, -2.5, 1, BALL), 60, 0);
    heavy(scene, 0, 0, { parts }, "kinematic");
    const starts = record(scene, "collisionStart");
    run(scene, 9);
    assertEquals(log, ["start", "end"]);
    assertAlmostEquals(starts[0].x, -0.15, 1e-4);
  },
);

testEngines(
  "A ball that bounces off a wall just behind a sensor is sensed, and not one in front",
  () => {
    for (const [wallX, isSensed] of [[0.8, true], [-0.4, false]] as const) {
      for (let trial = 0; trial < 10; trial++) {
        const scene = topDown(), log = logOf(scene);
        moving(heavy(scene, -3 - trial / 5, 0, { ...BALL, restitution: 1 }), 110, 0);
        heavy(scene, 0, 0, GATE, "static");
        wall(scene, wallX, 0, 0.3, 2);
        run(scene, 8);
        assertEquals(log.length > 0, isSensed);
      }
    }
  },
);

testEngines("A swept sensor minds masks, groups and joints, and a teleport crosses nothing", () => {
  for (const filter of [{ maskBits: 2 }, { groupIndex: -1 }, "joint", "teleport"] as const) {
    const scene = topDown(), log = logOf(scene), values = typeof filter === "object" ? filter : {};
    const ball = heavy(scene, -2.5, 0, { ...BALL, ...values });
    const gate = heavy(scene, 0, 0, { ...GATE, ...values }, "static");
    const rope = { type: "rope", bodyA: gate, bodyB: ball, length: 99 } as const;
    if (filter === "joint") scene.createEntity().addComponent(JointComponent, rope);
    run(scene, 1);
    if (filter === "teleport") ball.getComponent(RigidbodyComponent).teleport(2.5, 0);
    else moving(ball, 60, 0);
    run(scene, 6);
    assertEquals(log, []);
  }
});

testEngines("A sensor with Damage hurts what crosses it in one step", () => {
  const scene = topDown(), ball = mortal(moving(heavy(scene, -2.5, 0, BALL), 60, 0));
  heavy(scene, 0, 0, GATE, "static").addComponent(DamageComponent, { amount: 7 });
  run(scene, 6);
  assertEquals(healthOf(ball), 93);
});

testEngines("A fast kinematic sensor with Damage hurts a thin body of any type, once", () => {
  for (const type of ["static", "kinematic", "dynamic"] as const) {
    for (let trial = 0; trial < 10; trial++) {
      const scene = topDown(), log = logOf(scene);
      const target = mortal(heavy(scene, 0, 0, boxCollider(0.05, 2), type));
      const blade = heavy(scene, -2 - trial / 15, 0, { ...BALL, isSensor: true }, "kinematic");
      moving(blade, 40, 0).addComponent(DamageComponent, { amount: 7 });
      run(scene, 8);
      assertEquals([healthOf(target), log.length], [93, type === "dynamic" ? 2 : 0]);
    }
  }
});

/** A thin sensor that hurts, `x` ahead of the parent that carries it. */
function sword(parent: Entity, x: number): Entity {
  const blade = heavy(parent.scene, x, 0, GATE, "kinematic");
  blade.addComponent(HierarchyComponent, { parent });
  return blade.addComponent(DamageComponent, { amount: 7 }).entity;
}

testEngines("A sensor that a fast parent carries hurts what it passes, once", () => {
  for (const type of ["static", "kinematic", "dynamic"] as const) {
    for (let trial = 0; trial < 10; trial++) {
      const scene = topDown(), log = logOf(scene), x = -3 - trial / 10;
      const parent = trial % 2 ? placed(scene, x, 0) : heavy(scene, x, 0, { maskBits: 0 });
      const [near, far] = [1.9, 2.2].map((y) => mortal(heavy(scene, 0, y, BALL, type)));
      sword(moving(parent, 60, 0), 0);
      run(scene, 9);
      assertEquals([healthOf(near), healthOf(far)], [93, 100]);
      assertEquals(log, type === "dynamic" ? ["start", "end"] : []);
    }
  }
});

testEngines("A carried sensor does not cross its own parent, nor anything in a teleport", () => {
  const scene = topDown(), log = logOf(scene), hero = mortal(heavy(scene, 0, 0, BALL));
  const bystander = mortal(heavy(scene, -5, 0, BALL));
  sword(moving(hero, 60, 0), 0.5);
  run(scene, 5);
  moving(hero, 0, 0).getComponent(RigidbodyComponent).teleport(-10, 0);
  run(scene, 3);
  assertEquals([log, healthOf(hero), healthOf(bystander)], [[], 100, 100]);
});
