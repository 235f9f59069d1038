// What the sprite renderer hands to three. tests/browser/sprites_test.ts checks the pixels.

import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { Group } from "../../../core/three.ts";
import {
  AnimatedSpriteComponent,
  atlasFrames,
  type Entity,
  HierarchyComponent,
  SpriteComponent,
  TransformComponent,
} from "../../../ecs/mod.ts";
import { SpriteRenderSystem } from "../../../ecs/render/mod.ts";
import { Random } from "../../support/random.ts";
import { agent, heavy, moving, placed, run, STEP, topDown } from "../support.ts";
import { drawCalls, drawn } from "./support.ts";

function stage() {
  const scene = topDown(), parent = new Group();
  const system = scene.addSystem(new SpriteRenderSystem(parent));
  const frame = (dt = 0) => {
    scene.update(dt);
    scene.render();
    return drawn(system);
  };
  return { scene, parent, system, frame };
}

Deno.test("Sprites of every tier move evenly at 144 Hz, and never between a teleport's ends", () => {
  for (const spawn of [heavy, agent, placed]) {
    const { scene, frame } = stage(), entity = moving(spawn(scene, 3, 0), 6, 0);
    entity.addComponent(SpriteComponent);
    const next = (): number => frame(1 / 144)[0].x;
    assertEquals(next(), 3);
    const track = Array.from({ length: 60 }, next).slice(3);
    track.slice(1).forEach((x, i) => assertAlmostEquals(x - track[i], 6 / 144, 1e-5));
    entity.getComponent(TransformComponent).teleport(100, 0);
    for (let i = 0; i < 6; i++) assertAlmostEquals(next(), 100.15, 0.1501);
  }
});

Deno.test("A new sprite is never drawn at the origin, or with its id's former place or look", () => {
  for (const spawn of [heavy, agent, placed]) {
    for (const phase of [undefined, "logic", "late", "presentation"] as const) {
      const { scene, frame } = stage(), old = moving(spawn(scene, -50, -50), 6, 0);
      old.addComponent(SpriteComponent, { color: 0xff0000 });
      frame(2.5 * STEP);
      const replace = (): void => {
        if (!scene.destroyEntity(old)) return;
        assertEquals(spawn(scene, 30, 40).addComponent(SpriteComponent).entity.id, old.id);
      };
      if (phase) scene.addSystem({ phase, onUpdate: replace });
      else replace();
      for (let i = 0; i < 6; i++) {
        const quads = frame(1 / 144).map(({ x, y, color }) => [x, y, color]);
        if (!old.isValid) assertEquals(quads, [[30, 40, 0xffffff]]);
      }
      assertEquals(old.isValid, false);
    }
  }
});

Deno.test("After random changes the batches hold what a plain sort of the entities gives", () => {
  for (const seed of [1, 2, 3]) {
    const { scene, system, frame } = stage(), random = new Random(seed);
    const depths = [-1e300, -2 - 1e-15, -2, -0, 0, 0.1, 0.1 + 1e-16, 1, 1e9, 1e9 + 1];
    const depth = (): number => seed === 1 ? random.range(-9, 9) : random.pick(depths);
    const texture = (): string => random.pick(["", "b", "a"]);
    const sprites = scene.query(SpriteComponent), group = moving(placed(scene, 5, 5), 1, 2);
    group.addComponent(TransformComponent, { rotation: 1, scaleX: -2 });
    const changes: ((entity: Entity) => unknown)[] = [
      (entity) => scene.destroyEntity(entity),
      (entity) => entity.removeComponent(SpriteComponent),
      (entity) => entity.addComponent(HierarchyComponent, { parent: group }),
      (entity) => entity.removeComponent(HierarchyComponent),
      (entity) => entity.addComponent(SpriteComponent, { zOrder: depth() }),
      (entity) => entity.addComponent(SpriteComponent, { texture: texture() }),
      (entity) => entity.addComponent(SpriteComponent, { visible: random.chance(0.5) }),
      (entity) => entity.addComponent(SpriteComponent, { color: random.int(0, 0xffffff) }),
    ];
    for (let round = 0; round < 100; round++) {
      for (let i = round % 40 === 0 ? 90 : 0; i > 0; i--) {
        moving(placed(scene, random.range(-9, 9), 0), 0, random.range(-9, 9))
          .addComponent(SpriteComponent, { zOrder: depth(), texture: texture(), color: i });
      }
      random.pick(changes)(random.pick(sprites.toArray()));
      const actual = frame(0.01).map(({ x, y, scaleX, color }) => [x, y, scaleX, color]).join();
      const order = sprites.toArray().map((entity) => entity.getComponent(SpriteComponent))
        .filter(({ visible }) => visible)
        .sort((a, b) => a.zOrder - b.zOrder || a.texture.localeCompare(b.texture));
      const expected = order.map(({ entity, color }) => {
        const { x, y, scaleX } = scene.getDrawTransform(entity);
        return [x, y, scaleX, color].map(Math.fround);
      });
      assertEquals(actual, expected.join());
      const runs = order.filter(({ texture }, i) => texture !== order[i - 1]?.texture);
      assertEquals(drawCalls(system).length, runs.length);
    }
  }
});

Deno.test("Animation, and writes to columns that were fetched long before, are drawn", () => {
  const { scene, frame } = stage(), [a, b] = [placed(scene, 1, 0), placed(scene, 2, 0)];
  a.addComponent(AnimatedSpriteComponent, { frames: atlasFrames(2, 1) });
  b.addComponent(SpriteComponent, { additive: true, opacity: 0.5, width: 3, anchorY: 0 });
  assertEquals([frame()[1].opacity, frame()[1].box], [-0.5, [3, 1, 0.5, 0]]);
  assertEquals(frame(0.1)[0].frame, [0.5, 0, 0.5, 1]);
  const { zOrder, color } = scene.getColumns(SpriteComponent);
  frame();
  zOrder[a.id] = 1;
  color[b.id] = 7;
  assertEquals(frame().map(({ x, color }) => [x, color]), [[2, 7], [1, 0xffffff]]);
});

Deno.test("A sprite turns the short way between two steps", () => {
  const { scene, frame } = stage(), entity = placed(scene, 0, 0);
  const transform = entity.addComponent(TransformComponent, { rotation: 3 });
  entity.addComponent(SpriteComponent);
  scene.addSystem({ onUpdate: () => transform.rotation = -3 });
  assertAlmostEquals(frame(1.5 * STEP)[0].rotation, -Math.PI, 1e-6);
});

Deno.test("Batches that are no longer needed are given up, and a system can move to a new scene", () => {
  const { scene, parent, system, frame } = stage();
  for (let i = 0; i < 50; i++) {
    placed(scene, i, 0).addComponent(SpriteComponent, { texture: "ab"[i % 2], zOrder: i });
  }
  frame();
  assertEquals(drawCalls(system).length, 50);
  for (const entity of scene.query(SpriteComponent)) scene.destroyEntity(entity);
  assertEquals([frame(), system.object.children.length], [[], 4]);
  scene.dispose();
  assertEquals([parent.children, system.object.children], [[], []]);
  assertThrows(() => system.onRender(), Error, "add it to a scene first");

  const next = topDown();
  next.addSystem(system);
  placed(next, 8, 0).addComponent(SpriteComponent);
  run(next, 1);
  next.render();
  assertEquals([drawn(system)[0].x, parent.children.length], [8, 1]);
});

Deno.test("The ECS scene as a parent, and an address as a texture, are refused", () => {
  const scene = topDown() as never, textures = new Map([["hero", "hero.png" as never]]);
  assertThrows(() => new SpriteRenderSystem(scene), TypeError, "parent must be a three Scene");
  assertThrows(
    () => new SpriteRenderSystem(new Group(), textures),
    TypeError,
    'textures["hero"] must be a three Texture, received "hero.png"',
  );
});
