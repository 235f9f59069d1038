import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { CameraComponent, HierarchyComponent, TransformComponent } from "../../../ecs/mod.ts";
import type { Point2 } from "../../../ecs/mod.ts";
import { at, moving, placed, STEP, topDown } from "../support.ts";

const SCREEN = { viewportWidth: 800, viewportHeight: 400 };

function assertNear(point: Point2, x: number, y: number): void {
  assertAlmostEquals(point.x, x, 1e-9);
  assertAlmostEquals(point.y, y, 1e-9);
}

Deno.test("A camera maps the screen to the world, with zoom and rotation", () => {
  const entity = placed(topDown(), 100, 50), camera = entity.addComponent(CameraComponent, SCREEN);
  assertNear(camera.screenToWorld({ x: 400, y: 200 }), 100, 50);
  assertNear(camera.screenToWorld({ x: 0, y: 0 }), 80, 60);
  assertEquals(camera.getMatrix(), [20, 0, 0, -20, -1600, 1200]);
  camera.zoom = 2;
  assertNear(camera.screenToWorld({ x: 800, y: 400 }), 110, 45);
  entity.getComponent(TransformComponent).rotation = Math.PI / 2;
  const point = { x: 800, y: 0 };
  assertNear(camera.screenToWorld(point, point), 95, 60);
  assertNear(camera.worldToScreen(point, point), 800, 0);
});

Deno.test("A camera's default view follows the scene's units, and bad values are refused", () => {
  const camera = topDown(32).createEntity().addComponent(CameraComponent);
  assertEquals(camera.viewHeight, 640);
  assertThrows(() => camera.zoom = 0, RangeError, "zoom must be positive, received 0");
  assertThrows(() => camera.screenToWorld({ x: NaN, y: 0 }), RangeError, "point.x must be");
});

Deno.test("A followed target stays on one pixel at 144 Hz, also from under a parent", () => {
  for (const hasParent of [false, true]) {
    const scene = topDown(),
      target = moving(placed(scene, 3, 4), 6, 1),
      entity = scene.createEntity();
    const camera = entity.addComponent(CameraComponent, { ...SCREEN, target, offsetY: 1 });
    if (hasParent) entity.addComponent(HierarchyComponent, { parent: placed(scene, 7, 9) });
    for (let i = 0; i < 20; i++) {
      scene.update(1 / 144);
      assertNear(camera.worldToScreen(scene.getDrawTransform(target)), 400, 220);
    }
  }
});

Deno.test("A camera closes the same gap in a second at any frame rate, and none in a pause", () => {
  for (const hertz of [10, 60, 144]) {
    const scene = topDown(), entity = scene.createEntity();
    entity.addComponent(CameraComponent, { target: placed(scene, 10, 0), followRate: 2 });
    for (let i = 0; i < hertz; i++) scene.update(1 / hertz);
    scene.update(0);
    assertNear(scene.getDrawTransform(entity), 10 - 10 * Math.exp(-2), 0);
  }
});

Deno.test("A camera stays put when its target dies, whoever gets the id", () => {
  const scene = topDown(), target = placed(scene, 5, 5), entity = scene.createEntity();
  entity.addComponent(CameraComponent, { target });
  scene.update(0);
  scene.destroyEntity(target);
  assertEquals(placed(scene, -9, -9).id, target.id);
  scene.update(STEP);
  assertEquals(at(entity), { x: 5, y: 5 });
});
