import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import {
  AIComponent,
  ColliderComponent,
  createScene,
  CrowdAgentComponent,
  defineComponent,
  type Entity,
  field,
  HealthSystem,
  RigidbodyComponent,
  SpatialHash2D,
  TransformComponent,
  VelocityComponent,
} from "../../ecs/mod.ts";
import { agent, at, bodiesMatch, heavy, moving, run, topDown } from "./support.ts";
import { testEngines } from "./engines.ts";

const ORIGIN = { x: 0, y: 0 };

function polygon(entity: Entity, ...pairs: number[][]): void {
  const vertices = pairs.map(([x, y]) => ({ x, y }));
  entity.addComponent(ColliderComponent, { shape: "polygon", vertices });
}

/** What each mistake's error says, and the mistake. */
const MISTAKES: Record<string, (entity: Entity) => unknown> = {
  "x must be a finite number, received NaN": (e) => e.getComponent(VelocityComponent).x = NaN,
  "y must be a finite number": (e) => e.addComponent(VelocityComponent, { x: 99, y: Infinity }),
  "radius must be positive, received -1": (e) => e.getComponent(ColliderComponent).radius = -1,
  "collinear": (e) => polygon(e, [0, 0], [1, 1], [2, 2]),
  "crosses itself": (e) => polygon(e, [0, 0], [2, 2], [2, 0], [0, 2]),
  "vertices[1].y": (e) => polygon(e, [0, 0], [1, NaN], [2, 0]),
  'no field "radios"': (e) => e.addComponent(ColliderComponent, { radios: 1 } as never),
  "raduis": (e) => Object.assign(e.getComponent(ColliderComponent), { raduis: 1 }),
  "parts[0].radius": (e) => e.addComponent(ColliderComponent, { parts: [{ radius: 0 }] }),
  "type must be one of": (e) => e.addComponent(RigidbodyComponent, { type: "Static" as never }),
  "Cannot apply a force: x": (e) => e.getComponent(RigidbodyComponent).applyForce(NaN, 0),
  "Cannot teleport: rotation": (e) => e.getComponent(RigidbodyComponent).teleport(9, 9, NaN),
  "never both": (e) => e.addComponent(CrowdAgentComponent),
  "RigidbodyComponent requires it": (e) => e.removeComponent(TransformComponent),
  "dt must be at least 0": (e) => e.scene.update(-1),
  "amount must be": (e) => e.scene.getSystem(HealthSystem).applyDamage(e, NaN),
  "phase must be one of": (e) => e.scene.addSystem({ phase: "early" as never, onUpdate() {} }),
  "event must be one of": (e) => e.scene.on("died" as never, () => {}),
  "direction must have a length": (e) => e.scene.raycast(ORIGIN, ORIGIN),
  'no field "mask"': (e) => e.scene.queryCircle(ORIGIN, 1, { mask: 1 } as never),
  'no field "gravty"': () => createScene({ gravty: ORIGIN } as never),
  'no field "from"': (e) => e.scene.getSystem(HealthSystem).applyDamage(e, 1, { from: e } as never),
  'no field "require"': () => defineComponent("Mana", {}, { require: [] } as never),
  'no field "minimum"': () => field.number(1, { minimum: 0 } as never),
  "gravity.y": () => createScene({ gravity: { x: 0, y: NaN } }),
  "unitsPerMeter must be positive": () => createScene({ unitsPerMeter: 0 }),
  "id must be a whole number": () => new SpatialHash2D().insert(1.5, 0, 0),
  "Cannot insert: y": () => new SpatialHash2D().insert(1, 0, NaN),
};

testEngines(
  "Each mistake throws an error that names it, changes nothing, and the scene runs on",
  ({ rounding }) => {
    const scene = topDown(), entity = moving(heavy(scene, 0, 0), 6, 0);
    const collider = JSON.stringify(entity.getComponent(ColliderComponent));
    Object.entries(MISTAKES).forEach(([message, mistake], i) => {
      assertThrows(() => mistake(entity), Error, message);
      run(scene, 1);
      assertAlmostEquals(at(entity).x, (i + 1) / 10, rounding, message);
      assertEquals(JSON.stringify(entity.getComponent(ColliderComponent)), collider);
    });
    assert(bodiesMatch(scene));
  },
);

testEngines("A NaN written to a column is stopped before the engine", ({ rounding }) => {
  const scene = topDown(), entity = moving(heavy(scene, 0, 0), 6, 0);
  run(scene, 1);
  scene.getColumns(VelocityComponent).x[entity.id] = NaN;
  assertThrows(() => run(scene, 1), RangeError, "velocity must be a finite number");
  const unborn = heavy(scene, 0, 0);
  scene.getColumns(TransformComponent).y[unborn.id] = NaN;
  assertThrows(() => run(scene, 1), RangeError, "y must be a finite number");
  run(scene, 1);
  assertAlmostEquals(at(entity).x, 0.4, rounding);
  unborn.getComponent(TransformComponent).teleport(20, 0);
  run(scene, 1);
  assert(bodiesMatch(scene));
});

testEngines("A NaN in one agent does not spread through the crowd", () => {
  const scene = topDown(), agents = [0, 0.5, 1].map((x) => agent(scene, x, 0));
  heavy(scene, 0, 0.7, {}, "static");
  scene.getColumns(TransformComponent).x[agents[1].id] = NaN;
  run(scene, 5);
  assertEquals(agents.map((each) => Number.isFinite(at(each).x)), [true, false, true]);
  assertEquals(scene.queryNearest(ORIGIN, 9).length, 3);
});

testEngines("A flow field that answers NaN is named", () => {
  const scene = topDown(), target = agent(scene, 9, 0), chaser = heavy(scene, 0, 0);
  chaser.addComponent(AIComponent, {
    target,
    flowField: { directionAt: () => ({ x: NaN, y: 0 }) },
  });
  assertThrows(() => run(scene, 1), RangeError, "flow field");
  assertEquals(at(chaser), ORIGIN);
});
