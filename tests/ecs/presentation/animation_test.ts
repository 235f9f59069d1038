import { assert, assertEquals, assertFalse, assertStrictEquals, assertThrows } from "@std/assert";
import { AnimatedSpriteComponent, atlasFrames, SpriteComponent } from "../../../ecs/mod.ts";
import type { ComponentValues } from "../../../ecs/mod.ts";
import { topDown } from "../support.ts";

const WALK = atlasFrames(4, 2, 0, 4), JUMP = atlasFrames(4, 2, 5, 2);

function animate(values: ComponentValues<AnimatedSpriteComponent>) {
  const scene = topDown(), entity = scene.createEntity();
  const animation = entity.addComponent(AnimatedSpriteComponent, values);
  const play = (seconds: number, hertz = 60): void => {
    for (let i = 0; i < Math.round(seconds * hertz); i++) scene.update(1 / hertz);
  };
  return { scene, animation, play, sprite: entity.getComponent(SpriteComponent) };
}

Deno.test("A sprite is white, one metre square, whole and at depth 0", () => {
  const sprite = topDown(32).createEntity().addComponent(SpriteComponent);
  const { texture, color, opacity, width, height, uvX, uvY, uvWidth, uvHeight, zOrder } = sprite;
  assertEquals([texture, color, opacity, width, height, zOrder], ["", 0xffffff, 1, 32, 32, 0]);
  assertEquals([uvX, uvY, uvWidth, uvHeight], [0, 0, 1, 1]);
  assertThrows(() => sprite.color = "red" as never, TypeError, "color must be a whole number");
  assertThrows(() => sprite.opacity = 255, RangeError, "opacity must be from 0 to 1, received 255");
  assertThrows(() => sprite.zOrder = NaN, RangeError, "zOrder must be a finite number");
});

Deno.test("atlasFrames counts cells from the top left, row by row", () => {
  const size = { uvWidth: 0.25, uvHeight: 0.5 };
  assertEquals(atlasFrames(4, 2, 3, 2), [{ uvX: 0.75, uvY: 0, ...size }, {
    uvX: 0,
    uvY: 0.5,
    ...size,
  }]);
  assertEquals([atlasFrames(4, 2).length, atlasFrames(4, 2, 6).length], [8, 2]);
  assertThrows(() => atlasFrames(4, 2, 6, 3), RangeError, "count must be from 1 to 2, received 3");
  assertThrows(() => atlasFrames(0, 2), RangeError, "columns must be at least 1");
});

Deno.test("An animation shows its frame at once, and keeps time at any frame rate", () => {
  for (const hertz of [10, 60, 240]) {
    const { animation, sprite, play } = animate({ frames: WALK, frame: 1 });
    assertEquals([sprite.uvX, sprite.uvWidth, sprite.uvHeight], [0.25, 0.25, 0.5]);
    play(0.1, hertz);
    assertEquals([animation.frame, sprite.uvX], [2, 0.5]);
    play(1, hertz);
    assertEquals([animation.frame, sprite.uvX], [0, 0]);
  }
});

Deno.test("An animation skips frames to keep up, and stands still while paused", () => {
  const { scene, animation, play } = animate({ frames: WALK, frameRate: 70 });
  scene.update(0.1);
  assertEquals(animation.frame, 3);
  scene.update(0);
  animation.playing = false;
  play(0.5);
  assertEquals(animation.frame, 3);
});

Deno.test("Without loop it stops on the last frame, when that has had its time", () => {
  const { animation, sprite, play } = animate({ frames: JUMP, loop: false });
  play(0.15);
  assert(animation.playing);
  play(0.05);
  assertFalse(animation.playing);
  play(0.5);
  assertEquals([animation.frame, sprite.uvX, sprite.uvY], [1, 0.5, 0.5]);
  animation.frames = WALK;
  assertEquals([animation.playing, animation.frame, sprite.uvX, sprite.uvY], [true, 0, 0, 0]);
});

Deno.test("Setting the same frames again does not restart, and a game's own list is copied", () => {
  const own = WALK.map((frame) => ({ ...frame })),
    { animation, sprite, play } = animate({ frames: own });
  play(0.2);
  animation.frames = own;
  own[3].uvX = 99;
  play(0.1);
  assertEquals([animation.frame, sprite.uvX], [3, 0.75]);
  assertStrictEquals(animate({ frames: WALK }).animation.frames, WALK);
});

Deno.test("Bad frames are refused and change nothing, and none leave the sprite alone", () => {
  const { animation } = animate({ frames: WALK, frame: 2 });
  assertThrows(() => animation.frame = 4, RangeError, "frame must be from 0 to 3, received 4");
  assertThrows(() => animation.frames = [0, 1] as never, TypeError, "frames[0] must be an object");
  const broken = [{ ...WALK[0], uvY: NaN }];
  assertThrows(() => animation.frames = broken, RangeError, "frames[0].uvY must be a finite");
  assertEquals([animation.frames, animation.frame], [WALK, 2]);
  const empty = animate({});
  empty.play(0.5);
  assertEquals([empty.animation.frame, empty.sprite.uvWidth], [0, 1]);
});
