import type { CharacterInput } from "../../controller/types.ts";
import { checkOneOf, checkType, refuse } from "../../core/check.ts";
import { CHARACTER_BUTTONS } from "../../input/jobs.ts";
import { watchKeys } from "../../input/keyboard.ts";
import { useEffect, useState } from "./react.ts";

/** For each input, the values of `KeyboardEvent.code` that hold it down. */
export type KeyBindings = {
  readonly [Name in Exclude<keyof CharacterInput, "move" | "yaw">]?: readonly string[];
};

type Button = keyof KeyBindings;
type Bindings = Record<Button, readonly string[]>;

function resolveBindings(keys: KeyBindings): Bindings {
  const action = "use the keys";
  const usual = Object.entries(CHARACTER_BUTTONS).map(([name, { keys }]) => [name, keys]);
  const bindings: Bindings = Object.fromEntries(usual);
  for (const [name, codes] of Object.entries(checkType(action, "keys", keys, "object"))) {
    const button = checkOneOf(
      action,
      "an input",
      name as Button,
      Object.keys(bindings) as Button[],
    );
    if (codes === undefined) continue;
    if (!Array.isArray(codes)) refuse(action, name, 'an array such as ["KeyW"]', codes, "array");
    bindings[button] = codes.map((code, i) => checkType(action, `${name}[${i}]`, code, "string"));
  }
  return bindings;
}

/** Writes the page's keys into `input` as they change. Returns a function that stops it. */
function followKeys(input: CharacterInput, bindings: Bindings): () => void {
  const listening = new AbortController();
  /** Pressed since the last frame. They count until the next, so that no tap is too short. */
  const tapped = new Set<string>();
  const write = (): void => {
    for (const [button, codes] of Object.entries(bindings)) {
      input[button as Button] = codes.some((code) => held.has(code) || tapped.has(code));
    }
  };
  const endTaps = (): void => {
    tapped.clear();
    write();
  };
  const held = watchKeys(Object.values(bindings).flat(), {
    change(code, isDown): void {
      if (isDown && typeof requestAnimationFrame === "function") {
        tapped.add(code);
        requestAnimationFrame(endTaps);
      }
      write();
    },
    reset: endTaps,
  }, listening.signal);
  return () => listening.abort();
}

/**
 * The keyboard as one live object, to pass to a controller's `update`. Keys never cause a render.
 *
 * WASD and the arrows walk, Shift sprints, Space jumps and C crouches. Keys go by their place, so
 * they suit any layout; `keys` rebinds some. All are released when the window loses focus, and none
 * is heard while a text field has it. The object's `yaw` and `move` are yours to set. For a gamepad
 * and touch as well, use `characterControls` of `@sidle/physics/input`.
 */
export function useCharacterInputs(keys: KeyBindings = {}): CharacterInput {
  const bindings = resolveBindings(keys);
  const [input] = useState((): CharacterInput =>
    Object.fromEntries(Object.keys(bindings).map((button) => [button, false]))
  );
  useEffect(() => followKeys(input, bindings), [input, JSON.stringify(bindings)]);
  return input;
}
