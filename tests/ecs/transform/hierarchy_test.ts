import { assertAlmostEquals, assertEquals, assertFalse, assertThrows } from "@std/assert";
import { type Entity, HierarchyComponent, Scene, TransformComponent } from "../../../ecs/mod.ts";
import {
  at,
  bodiesMatch,
  bodyOf,
  heavy,
  idsOf,
  moving,
  placed,
  run,
  STEP,
  topDown,
} from "../support.ts";
import { testEngines } from "../engines.ts";

Deno.test("A child's transform is local, it dies with its parent, and a cycle is refused", () => {
  const scene = new Scene(), parent = placed(scene, 10, 0), child = placed(scene, 1, 0);
  parent.addComponent(TransformComponent, { rotation: Math.PI / 2, scaleX: 2 });
  child.addComponent(HierarchyComponent, { parent });
  assertEquals(child.getComponent(TransformComponent).getMatrix(), [0, 2, -1, 0, 10, 2]);
  assertEquals(idsOf(parent.getComponent(HierarchyComponent).getChildren()), [child.id]);
  assertThrows(
    () => parent.addComponent(HierarchyComponent, { parent: child }),
    RangeError,
    "cycle",
  );
  scene.destroyEntity(parent);
  assertFalse(child.isValid);
});

Deno.test("A parent carries a kinematic child's body, and a dynamic child stays in the world", () => {
  const scene = topDown(), parent = moving(placed(scene, 10, 0), 6, 0);
  const carried = heavy(scene, 0, 2, {}, "kinematic"), free = heavy(scene, 0, -2);
  for (const child of [carried, free]) child.addComponent(HierarchyComponent, { parent });
  run(scene, 10);
  assertAlmostEquals(bodyOf(carried).getPosition().x, 11, 1e-9);
  assertEquals(at(carried), { x: 0, y: 2 });
  assertAlmostEquals(free.getComponent(TransformComponent).getWorldPose().x, 10, 1e-9);
});

testEngines("A free body is drawn where it is while it gains and loses parents", () => {
  const partings: ((child: Entity, parent: Entity) => unknown)[] = [
    (child) => child.getComponent(HierarchyComponent).parent = null,
    (child) => child.removeComponent(HierarchyComponent),
    (_child, parent) => parent.removeComponent(HierarchyComponent),
  ];
  for (const part of partings) {
    const scene = topDown(), parent = placed(scene, 10, 0);
    const free = heavy(scene, 3, 0), carried = heavy(scene, 1, 0, {}, "kinematic");
    carried.addComponent(HierarchyComponent, { parent });
    const drawn = () => [free, carried].map((entity) => scene.getDrawTransform(entity).x);
    run(scene, 1);
    free.addComponent(HierarchyComponent, { parent });
    assertEquals(drawn(), [3, 11]);
    for (const child of [free, carried]) part(child, parent);
    assertEquals(drawn(), [3, 11]);
    scene.update(1.5 * STEP);
    assertEquals(drawn(), [3, 11]);
  }
});

testEngines("A teleport takes carried bodies along at once, and leaves dynamic ones", () => {
  const scene = topDown(), parent = placed(scene, 0, 0), arm = placed(scene, 0, 5);
  const free = heavy(scene, 2, 0), shield = heavy(scene, 0, 0, {}, "kinematic");
  for (const child of [arm, free]) child.addComponent(HierarchyComponent, { parent });
  shield.addComponent(HierarchyComponent, { parent: arm });
  run(scene, 1);
  parent.getComponent(TransformComponent).teleport(50, 0);
  assertEquals(idsOf(scene.queryCircle({ x: 50, y: 5 }, 1)), [shield.id]);
  assertEquals(scene.getDrawTransform(free).x, 2);
  scene.destroyEntity(parent);
  assertEquals([scene.entityCount, bodiesMatch(scene)], [0, true]);
});
