import "./environment.ts";
import { assertEquals, assertStrictEquals } from "@std/assert";
import { type KeyBindings, useCharacterInputs } from "../../../engine/react/mod.ts";
import { mountHook } from "./support.ts";

/** Sends an event to the window as if from `element`. Returns whether its default was prevented. */
function send(type: string, fields: object = {}, element: object = { tagName: "BODY" }): boolean {
  const event = new Event(type, { cancelable: true });
  return !dispatchEvent(Object.assign(event, fields, { composedPath: () => [element] }));
}

/** Mounts the hook on a page whose animation frames come only when `down` is asked. */
async function mountInputs(keys?: KeyBindings) {
  const hook = await mountHook((keys?: KeyBindings) => useCharacterInputs(keys), keys, {
    strict: true,
  });
  const original = globalThis.requestAnimationFrame, waiting: FrameRequestCallback[] = [];
  globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
  const now = () => Object.entries(hook.current).flatMap(([name, isDown]) => isDown ? [name] : []);
  return {
    hook,
    now,
    /** The inputs that are down after the next frame. */
    down(): string[] {
      for (const callback of waiting.splice(0)) callback(0);
      return now();
    },
    async [Symbol.asyncDispose]() {
      globalThis.requestAnimationFrame = original;
      await hook.unmount();
    },
  };
}

Deno.test("keys go by their place, and write into one object without a render", async () => {
  await using inputs = await mountInputs();
  const renders = inputs.hook.values.length, first = inputs.hook.current;
  const usual = {
    forward: ["KeyW", "ArrowUp"],
    backward: ["KeyS", "ArrowDown"],
    left: ["KeyA", "ArrowLeft"],
    right: ["KeyD", "ArrowRight"],
    sprint: ["ShiftLeft", "ShiftRight"],
    jump: ["Space"],
    crouch: ["KeyC"],
  };
  for (const [name, codes] of Object.entries(usual)) {
    for (const code of codes) {
      send("keydown", { code, key: "z" });
      assertEquals(inputs.down(), [name]);
      send("keyup", { code, key: "Z" });
      assertEquals(inputs.down(), []);
    }
  }
  send("keydown", { code: "KeyZ", key: "w" });
  assertEquals([inputs.down(), inputs.hook.values.length], [[], renders]);
  await inputs.hook.rerender({});
  assertStrictEquals(inputs.hook.current, first);
});

Deno.test("an input stays down until the last of its keys is up", async () => {
  await using inputs = await mountInputs();
  send("keydown", { code: "KeyW" });
  send("keydown", { code: "ArrowUp" });
  send("keyup", { code: "KeyW" });
  await inputs.hook.rerender({});
  assertEquals(inputs.down(), ["forward"]);
});

Deno.test("a tap between two frames is seen by the next", async () => {
  await using inputs = await mountInputs();
  send("keydown", { code: "Space" });
  send("keyup", { code: "Space" });
  assertEquals([inputs.now(), inputs.down()], [["jump"], []]);
});

Deno.test("blur, a text field, Command and unmounting each release every key", async () => {
  await using inputs = await mountInputs();
  const causes = [
    () => send("blur"),
    () => send("focusin", {}, { tagName: "TEXTAREA" }),
    () => send("keyup", { code: "MetaLeft" }),
    () => inputs.hook.unmount(),
  ];
  for (const cause of causes) {
    send("keydown", { code: "KeyD" });
    assertEquals(inputs.now(), ["right"]);
    await cause();
    assertEquals(inputs.now(), []);
  }
  assertEquals([send("keydown", { code: "KeyD" }), inputs.now()], [false, []]);
});

Deno.test("typing and shortcuts are neither heard nor prevented", async () => {
  await using inputs = await mountInputs();
  const fields = [
    { tagName: "INPUT", type: "text" },
    { tagName: "INPUT", type: "email" },
    { tagName: "TEXTAREA" },
    { tagName: "SELECT" },
    { tagName: "DIV", isContentEditable: true },
  ];
  for (const field of fields) assertEquals(send("keydown", { code: "Space" }, field), false);
  assertEquals(send("keydown", { code: "KeyS", ctrlKey: true }), false);
  assertEquals(inputs.now(), []);
});

Deno.test("a bound key does not scroll the page, but still works a focused control", async () => {
  await using inputs = await mountInputs();
  assertEquals([send("keydown", { code: "ArrowDown" }), send("keydown", { code: "Tab" })], [
    true,
    false,
  ]);
  assertEquals(send("keydown", { code: "Space" }, { tagName: "INPUT", type: "checkbox" }), false);
  assertEquals(inputs.down(), ["backward", "jump"]);
});

Deno.test("keys can be rebound, also to a modifier", async () => {
  await using inputs = await mountInputs({ crouch: ["ControlLeft"], jump: [] });
  for (const code of ["ControlLeft", "KeyA", "Space"]) send("keydown", { code, ctrlKey: true });
  assertEquals(inputs.down(), ["left", "crouch"]);
  await inputs.hook.rerender({ jump: ["KeyJ"] });
  send("keydown", { code: "KeyJ" });
  assertEquals(inputs.down(), ["jump"]);
});
