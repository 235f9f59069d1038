// @ts-types="@types/three"
import { Group, type Mesh } from "three";
import { assertEquals } from "@std/assert";
import { restoreScene, snapshotScene, SpriteComponent } from "../../../ecs/mod.ts";
import { SpriteRenderSystem } from "../../../ecs/render/mod.ts";
import { Random } from "../../support/random.ts";
import { at, placed, topDown } from "../support.ts";
import { quadsOf } from "./support.ts";

Deno.test("Sprites that come, go and change a few at a time are drawn as a sort would have them", () => {
  const scene = topDown(), random = new Random(5), sprites = scene.query(SpriteComponent);
  const system = scene.addSystem(new SpriteRenderSystem(new Group()));
  const look = () => ({
    zOrder: random.int(-2, 2),
    texture: random.pick(["a", "a", "a", "b"]),
    width: random.int(1, 999),
  });
  const add = () => placed(scene, random.int(0, 9999), 0).addComponent(SpriteComponent, look());
  const someone = () => random.pick(sprites.toArray());
  for (let i = 0; i < 230; i++) add();
  const snapshot = snapshotScene(scene),
    edits = [
      add,
      add,
      () => scene.destroyEntity(someone()),
      () => someone().addComponent(SpriteComponent, look()),
      () => someone().addComponent(SpriteComponent, { width: random.int(1, 999) }),
      () => someone().addComponent(SpriteComponent, { visible: random.chance(0.5) }),
    ];
  for (let frame = 0; frame < 120; frame++) {
    for (let i = random.int(0, 8); i > 0; i--) random.pick(edits)();
    if (frame === 90) restoreScene(scene, snapshot);
    scene.render();
    const expected = sprites.toArray().map((each) => each.getComponent(SpriteComponent)).filter((
      { visible },
    ) => visible)
      .sort((a, b) => a.zOrder - b.zOrder || a.texture.localeCompare(b.texture))
      .map(({ entity, width }) => [at(entity).x, width]);
    const drawn = system.object.children.flatMap((mesh) => quadsOf(mesh as Mesh));
    assertEquals(drawn.map(({ x, box }) => [x, box[0]]), expected, `frame ${frame}`);
  }
});
