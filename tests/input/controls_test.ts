import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import type { PlayerControllerComponent } from "../../ecs/mod.ts";
import { PhysicsEngine } from "../../engine/mod.ts";
import {
  characterControls,
  type ControlsOptions,
  platformerControls,
  topDownControls,
} from "../../input/mod.ts";
import type { PlatformerInput } from "../../platformer/mod.ts";
import { key, plugIn, tap } from "./support.ts";

function disposing<T extends { dispose(): void }>(controls: T): T & Disposable {
  return Object.assign(controls, { [Symbol.dispose]: () => controls.dispose() });
}

Deno.test("a character walks by the keys and by a gamepad's stick", () => {
  using controls = disposing(characterControls());
  using pad = plugIn();
  const player = new PhysicsEngine().createCharacterController({ x: 0, y: 0.5, z: 0 });
  const walk = () => {
    const from = player.getState().position.clone();
    for (let i = 0; i < 60; i++) player.update(controls.read(), 1 / 60);
    return player.getState().position.clone().sub(from);
  };
  key("KeyW", true);
  assert(walk().z < -1);
  key("KeyW", false);
  walk();
  pad.axes.splice(0, 2, 0.7, 0.7);
  const { x, z } = walk();
  assert(x > 1);
  assertAlmostEquals(x, z, 1e-9);
});

Deno.test("a tap between two reads counts once, and so does a second press of a held button", () => {
  using controls = disposing(platformerControls());
  const jumps = (reads: number) =>
    Array.from({ length: reads }, () => [controls.read().jump, controls.wasPressed("jump")]);
  tap("Space");
  assertEquals(jumps(2), [[true, true], [false, false]]);
  key("Space", true);
  assertEquals(jumps(2), [[true, true], [true, false]]);
  key("Space", false);
  key("Space", true);
  assertEquals(jumps(3), [[false, false], [true, true], [true, false]]);
  // Neither a key's repeats nor the button's other key is a new press.
  key("Space", true);
  tap("KeyZ");
  assertEquals(jumps(2), [[true, false], [true, false]]);
});

Deno.test("a platformer gets the raw stick, since its controller has the dead zone", () => {
  using controls = disposing(platformerControls());
  using pad = plugIn();
  pad.axes[0] = -0.1;
  pad.buttons[2].pressed = true;
  const input: PlatformerInput = controls.read();
  assertAlmostEquals(input.x!, -0.1, 1e-12);
  assertEquals([input.y, input.dash, input.jump], [0, true, false]);
});

Deno.test("a top-down direction has y up, a dead zone, and a length of at most 1", () => {
  using controls = disposing(topDownControls());
  using pad = plugIn();
  pad.axes.splice(0, 4, 0.1, -0.1, 0, -1);
  const rest: Partial<PlayerControllerComponent> = controls.read();
  assertEquals([rest, controls.look], [{ directionX: 0, directionY: 0 }, { x: 0, y: -1 }]);
  pad.axes.splice(0, 2, 0, -0.575);
  assertAlmostEquals(controls.read().directionY, 0.5, 1e-12);
  key("KeyW", true);
  key("KeyD", true);
  const { directionX, directionY } = controls.read();
  assert(directionX > 0 && directionY > directionX);
  assertAlmostEquals(Math.hypot(directionX, directionY), 1, 1e-12);
});

Deno.test("buttons can be rebound field by field, and added", () => {
  const buttons = { jump: { keys: ["KeyJ"] }, use: { keys: ["KeyE"], gamepad: [3] } };
  using controls = disposing(characterControls({ buttons }));
  using pad = plugIn();
  tap("Space");
  tap("KeyE");
  assertEquals([controls.read().jump, controls.wasPressed("use")], [false, true]);
  pad.buttons[0].pressed = true;
  assertEquals([controls.read().jump, controls.isDown("use")], [true, false]);
  // @ts-expect-error: the names of buttons are checked by their type too.
  assertThrows(() => controls.isDown("fire"), RangeError, '"crouch", "use", received "fire"');
});

Deno.test("losing focus releases the keys, and disposing releases everything", () => {
  const controls = characterControls();
  using pad = plugIn();
  key("KeyA", true);
  dispatchEvent(new Event("blur"));
  assertEquals(controls.read().left, false);
  key("KeyA", true);
  pad.axes[0] = 1;
  controls.dispose();
  tap("Space");
  const { left, jump, move } = controls.read();
  assertEquals([left, jump, move], [false, false, { x: 0, z: 0 }]);
});

Deno.test("bad options are refused by name", () => {
  const cases: [unknown, string][] = [
    [null, "options must be an object"],
    [{ keys: {} }, 'options has no field "keys"'],
    [{ touch: "yes" }, 'touch must be true, false or "auto"'],
    [{ parent: null }, "parent must be an element"],
    [{ deadZone: 1 }, "deadZone must be from 0 to 0.9"],
    [{ buttons: { jump: ["KeyJ"] } }, "buttons.jump must be an object such as"],
    [{ buttons: { jump: { key: [] } } }, 'buttons.jump has no field "key"'],
    [{ buttons: { jump: { keys: "KeyJ" } } }, "buttons.jump.keys must be an array"],
    [{ buttons: { use: { gamepad: [0.5] } } }, "buttons.use.gamepad[0] must be a whole number"],
  ];
  for (const [options, message] of cases) {
    assertThrows(() => characterControls(options as ControlsOptions), Error, message);
  }
});

Deno.test("a context menu releases the keys, unless the page keeps it from opening", () => {
  const controls = characterControls();
  key("KeyW", true);
  const held = [true, false].map((isPrevented) => {
    const event = new Event("contextmenu", { cancelable: true });
    if (isPrevented) event.preventDefault();
    dispatchEvent(event);
    return controls.read().forward;
  });
  controls.dispose();
  assertEquals(held, [true, false]);
});
