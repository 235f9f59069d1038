// Particles, lines, the debug view and the camera, as they are handed to three.

import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
// @ts-types="@types/three"
import { Group, OrthographicCamera, PerspectiveCamera, Vector3 } from "three";
import { CameraComponent, ParticleEmitterComponent, TransformComponent } from "../../../ecs/mod.ts";
import { aimCamera, DebugRenderSystem, LineBatch } from "../../../ecs/render/mod.ts";
import { ParticleRenderSystem } from "../../../ecs/render/mod.ts";
import { agent, placed, run, topDown, wall } from "../support.ts";
import { drawCalls, drawn, quadsOf } from "./support.ts";

Deno.test("Particles are one batch for each texture, however their emitters alternate", () => {
  const scene = topDown(), system = scene.addSystem(new ParticleRenderSystem(new Group()));
  for (let i = 0; i < 6; i++) {
    const values = { texture: "ab"[i % 2], rate: 0, additive: i > 3, startSize: 2, uvX: i };
    placed(scene, i, 1).addComponent(ParticleEmitterComponent, values).burst(100);
  }
  scene.render();
  assertEquals(drawCalls(system).map((mesh) => quadsOf(mesh).length), [300, 300]);
  const [first, last] = [drawn(system)[0], drawn(system)[599]];
  assertEquals([first.x, first.y, first.opacity, first.box], [0, 1, 1, [2, 2, 0.5, 0.5]]);
  assertEquals([last.x, last.opacity, last.frame], [5, -1, [5, 0, 1, 1]]);
  run(scene, 61);
  scene.render();
  assertEquals(drawCalls(system), []);
});

Deno.test("A line batch keeps its lines as it grows, and a bad line adds nothing", () => {
  const parent = new Group(), lines = new LineBatch(parent), from = { x: 1, y: 1 };
  for (let i = 0; i < 100; i++) lines.add(from, { x: 1, y: 5 + i }, 0.5, { color: i });
  assertEquals(drawn(lines).map(({ color }) => color), Array.from({ length: 100 }, (_, i) => i));
  const { x, y, rotation, scaleX, scaleY } = drawn(lines)[0];
  assertEquals([x, y, rotation, scaleX, scaleY], [1, 3, Math.fround(Math.PI / 2), 4, 0.5]);
  assertThrows(() => lines.add(from, { x: NaN, y: 0 }, 1), RangeError, "to.x must be a finite");
  assertThrows(() => lines.add(from, from, -1), RangeError, "width must be at least 0");
  assertThrows(() => lines.add(from, from, 1, { colour: 1 } as never), TypeError, '"colour"');
  assertEquals(lines.count, 100);
  lines.clear();
  assertEquals(drawCalls(lines), []);
  lines.dispose();
  lines.dispose();
  assertEquals(parent.children, []);
  assertThrows(() => lines.add(from, from, 1), Error, "has been disposed");
});

Deno.test("The debug view is one call that grows, and is not updated while hidden", () => {
  const scene = topDown(), system = scene.addSystem(new DebugRenderSystem(new Group()));
  wall(scene, 0, 0, 2, 1);
  run(scene, 1);
  scene.render();
  for (let i = 0; i < 100; i++) agent(scene, 10 + i, 0);
  system.object.visible = false;
  scene.render();
  assertEquals(drawCalls(system)[0].geometry.drawRange.count, 16);
  system.object.visible = true;
  scene.render();
  const [{ geometry: { drawRange, attributes } }, ...others] = drawCalls(system);
  assertEquals([drawRange.count, others], [16 + 2400, []]);
  assertEquals(attributes.position.getX(drawRange.count - 1), 109.5);
});

Deno.test("An aimed three camera projects as the component says, with the plane in view", () => {
  const entity = topDown().createEntity(), camera = new OrthographicCamera();
  entity.addComponent(TransformComponent, { x: 7, y: -3, rotation: 0.6 });
  const view = entity.addComponent(CameraComponent, { zoom: 1.5 });
  aimCamera(camera, view);
  camera.updateMatrixWorld();
  const { x, y, z } = new Vector3(9, 1, 0).project(camera),
    pixel = view.worldToScreen({ x: 9, y: 1 });
  assertAlmostEquals(640 + 640 * x, pixel.x, 1e-9);
  assertAlmostEquals(360 - 360 * y, pixel.y, 1e-9);
  assertAlmostEquals(z, 0, 1e-9);
  const perspective = new PerspectiveCamera() as never;
  assertThrows(() => aimCamera(perspective, view), TypeError, "must be a three OrthographicCamera");
  assertThrows(() => aimCamera(camera, entity as never), TypeError, "an entity's CameraComponent");
});
