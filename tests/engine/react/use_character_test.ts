import "./environment.ts";
import { useFrame } from "@react-three/fiber";
import {
  assert,
  assertAlmostEquals,
  assertEquals,
  assertLess,
  assertNotStrictEquals,
  assertStrictEquals,
  assertStringIncludes,
  assertThrows,
} from "@std/assert";
// @ts-types="@types/react"
import { createElement, useEffect } from "react";
// @ts-types="@types/react-dom/server"
import { renderToString } from "react-dom/server";
import { PhysicsEngine } from "../../../engine/mod.ts";
import {
  type CharacterHookOptions,
  useCharacterController,
  useCharacterInputs,
  useNearestInteractable,
  usePhysicsEngine,
} from "../../../engine/react/mod.ts";
import type { Obstacle } from "../../../grid/mod.ts";
import { warningsOf } from "../../support/warnings.ts";
import { box, idsOf } from "../../grid/support.ts";
import { at } from "../../hitboxes/solids.ts";
import { assertNear } from "../../hitboxes/support.ts";
import { act, mountHook } from "./support.ts";

/** Beside the way of a character that walks forward from the origin. */
function terminal(z: number): Obstacle {
  return { ...box("terminal", 1.5, z), interactionDistance: 1.5 };
}

function onServer(useText: () => string): string {
  return renderToString(createElement(() => useText()));
}

Deno.test("mounting under StrictMode, unmounting and mounting gives one of everything", async () => {
  for (let mount = 0; mount < 2; mount++) {
    const events: string[] = [];
    let setUps = 0;
    const useGame = () => {
      const engine = usePhysicsEngine([{ ...box("mat", 0, -3), type: "trigger" }, terminal(-9)]);
      const player = useCharacterController(engine);
      useEffect(() => player.on("triggerEnter", ({ obstacle }) => events.push(obstacle.id)), [
        player,
      ]);
      useEffect(() => {
        setUps++;
        return engine.moveTo(at(0, 0, -6), { onEnd: (status) => events.push(status) }).cancel;
      }, [engine]);
      useFrame((_, delta) => player.update({}, delta));
      return { engine, player };
    };
    await using hook = await mountHook(useGame, null, { strict: true });
    const { engine, player } = hook.current;
    await hook.frames(80);
    assertEquals(events, [...Array(setUps - 1).fill("cancelled"), "mat", "arrived"]);
    assertEquals(setUps, 2);
    assertEquals(idsOf(engine.getObstacles()), ["mat", "terminal"]);
    assertStrictEquals(engine.getCharacterController(), player);
    await hook.unmount();
    assertEquals(engine.getCharacterController(), null);
  }
});

Deno.test("no render or mount leaves a character behind in a shared engine", async () => {
  const engine = new PhysicsEngine(), start = at(0, 0.5, -3);
  onServer(() => String(useCharacterController(engine, { start })));
  for (let mount = 0; mount < 2; mount++) {
    await using hook = await mountHook(() => useCharacterController(engine, { start }), null, {
      strict: true,
    });
    hook.current.update({}, 1 / 60);
    assertNear(hook.current.getState().position, start);
    assertEquals(engine.moveTo(at(5, 0, 0)).status, "walking");
  }
  const walker = engine.createCharacterController();
  for (let frame = 0; frame < 60; frame++) walker.update({ forward: true }, 1 / 60);
  assertAlmostEquals(walker.getState().position.z, -5.8, 1e-6);
});

Deno.test("walking 600 frames through one interaction zone causes two renders", async () => {
  const useGame = () => {
    const engine = usePhysicsEngine([{ ...terminal(-30), data: { use: () => {} } }]);
    const player = useCharacterController(engine, { start: [0, 0.5, 0], ignore: ["self"] });
    const inputs = useCharacterInputs();
    useFrame((_, delta) => player.update({ ...inputs, forward: true }, delta));
    return useNearestInteractable(engine, player)?.id;
  };
  await using hook = await mountHook(useGame, null);
  await hook.frames(600);
  assertEquals(hook.values, [undefined, "terminal", undefined]);
});

Deno.test("no hook updates the character", async () => {
  const useFaller = () => useCharacterController(usePhysicsEngine(), { start: [1, 5, 2] });
  await using hook = await mountHook(useFaller, null);
  await hook.frames(5);
  assertNear(hook.current.getState().position, at(1, 5, 2));
});

Deno.test("the nearest interactable follows teleports, the list and the character's filter", async () => {
  const useGame = ({ name, ignore }: { name: string; ignore?: string[] }) => {
    const engine = usePhysicsEngine([{ ...terminal(0), name }]);
    const player = useCharacterController(engine, { ignore });
    return { player, name: useNearestInteractable(engine, player)?.name };
  };
  await using hook = await mountHook(useGame, { name: "Off" });
  assertEquals(hook.values[0].name, "Off");
  await act(() => hook.current.player.setPosition(at(9, 0.5, 9)));
  assertEquals(hook.current.name, undefined);
  await act(() => hook.current.player.setPosition(at(0, 0.5, 0)));
  await hook.rerender({ name: "On" });
  assertEquals(hook.current.name, "On");
  await hook.rerender({ name: "On", ignore: ["terminal"] });
  assertEquals(hook.current.name, undefined);
});

Deno.test("a new profile applies in place, a new filter keeps the place, a new start moves nothing", async () => {
  const engine = new PhysicsEngine();
  const usePlayer = (options: CharacterHookOptions) => useCharacterController(engine, options);
  await using hook = await mountHook(usePlayer, { profile: { movement: { walkSpeed: 2 } } }, {
    strict: true,
  });
  const first = hook.current;
  first.update({ right: true }, 0.25);
  const { position, rotation } = first.getState(), place = position.clone();
  assertLess(place.x, 0.5);

  first.setProfile("light");
  await hook.rerender({ profile: { movement: { walkSpeed: 2 } }, start: [9, 0.5, 9] });
  assertEquals(first.profile.movement.walkSpeed, 8);
  await hook.rerender({ profile: "default" });
  assertStrictEquals(hook.current, first);
  assertEquals(first.profile.movement.walkSpeed, 6);

  await hook.rerender({ mask: 2 });
  assertNotStrictEquals(hook.current, first);
  assertNear(hook.current.getState().position, place);
  assertEquals(hook.current.getState().rotation, rotation);
  assertEquals(engine.moveTo(at(5, 0, 0)).status, "walking");
});

Deno.test("another engine takes the character to its start", async () => {
  const [first, second] = [new PhysicsEngine(), new PhysicsEngine()];
  const usePlayer = (engine: PhysicsEngine) =>
    useCharacterController(engine, { start: [1, 0.5, 2] });
  await using hook = await mountHook(usePlayer, first);
  hook.current.setPosition(at(9, 0.5, 9));
  await hook.rerender(second);
  assertNear(hook.current.getState().position, at(1, 0.5, 2));
  assertEquals(first.getCharacterController(), null);
  assertStrictEquals(second.getCharacterController(), hook.current);
});

Deno.test("every hook gives its value in renderToString", () => {
  const html = onServer(() => {
    const engine = usePhysicsEngine([terminal(0)]), player = useCharacterController(engine);
    const nearest = useNearestInteractable(engine, player);
    return [nearest?.id, player.getState().position.y, useCharacterInputs().forward].join();
  });
  assertStringIncludes(html, "terminal,0.5,false");
});

Deno.test("bad arguments to a hook name the value", () => {
  const engine = new PhysicsEngine();
  const refuses = (text: string, use: () => unknown) =>
    assertThrows(() => onServer(() => String(use())), Error, text);
  refuses(
    "engine must be a PhysicsEngine, received null",
    () => useCharacterController(null as never),
  );
  refuses(
    "start[2] must be a finite number",
    () => useCharacterController(engine, { start: [0, 0, NaN] }),
  );
  refuses('received "giant"', () => useCharacterController(engine, { profile: "giant" as never }));
  refuses(
    "controller must be a CharacterController",
    () => useNearestInteractable(engine, {} as never),
  );
  refuses("cellSize must be positive", () => usePhysicsEngine([], { cellSize: 0 }));
  refuses('received "fly"', () => useCharacterInputs({ fly: ["KeyF"] } as never));
  refuses(
    'jump must be an array such as ["KeyW"], received "KeyJ"',
    () => useCharacterInputs({ jump: "KeyJ" as never }),
  );
  assert(engine.getCharacterController() === null);
});

Deno.test("useCharacterController warns of a misspelt option, and of no other", () => {
  function Walker(): null {
    useCharacterController(usePhysicsEngine(), { start: [0, 1, 0], profil: "human" } as object);
    return null;
  }
  const warnings = warningsOf(() => renderToString(createElement(Walker)));
  assertEquals(warnings.map((text) => text.match(/"\w+"/g)), [['"profil"', '"profile"']]);
});
