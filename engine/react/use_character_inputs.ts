import type { CharacterInput } from "../../controller/types.ts";
import { checkOneOf, checkType, refuse } from "../../core/check.ts";
import { type Button, followKeys } from "./keyboard.ts";
import { useEffect, useState } from "./react.ts";

/** For each input, the values of `KeyboardEvent.code` that hold it down. */
export type KeyBindings = {
  readonly [Name in Exclude<keyof CharacterInput, "move" | "yaw">]?: readonly string[];
};

const USUAL_KEYS: Record<Button, readonly string[]> = {
  forward: ["KeyW", "ArrowUp"],
  backward: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  sprint: ["ShiftLeft", "ShiftRight"],
  jump: ["Space"],
  crouch: ["KeyC"],
};

function resolveBindings(keys: KeyBindings): Record<Button, readonly string[]> {
  const action = "use the keys", bindings = { ...USUAL_KEYS };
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

/**
 * The keyboard as one live object, to pass to a controller's `update`. Keys never cause a render.
 *
 * WASD and the arrows walk, Shift sprints, Space jumps and C crouches. Keys go by their place, so
 * they suit any layout; `keys` rebinds some. All are released when the window loses focus, and none
 * is heard while a text field has it. The object's `yaw` and `move` are yours to set.
 */
export function useCharacterInputs(keys: KeyBindings = {}): CharacterInput {
  const bindings = resolveBindings(keys);
  const [input] = useState((): CharacterInput =>
    Object.fromEntries(Object.keys(bindings).map((button) => [button, false]))
  );
  useEffect(() => followKeys(input, bindings), [input, JSON.stringify(bindings)]);
  return input;
}
