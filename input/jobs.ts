// The usual buttons of each of the three jobs, and the input that each takes.

import { type Controls, DeviceControls } from "./controls.ts";
import { type Bindings, type ControlsOptions, resolveOptions } from "./options.ts";
import { addTilt } from "./stick.ts";

/** The usual buttons of a character in 3D. */
export type CharacterButton =
  | "forward"
  | "backward"
  | "left"
  | "right"
  | "sprint"
  | "jump"
  | "crouch";
/** The usual buttons of a platformer. */
export type PlatformerButton = "up" | "down" | "left" | "right" | "jump" | "dash";
/** The usual buttons of a game seen from above. */
export type TopDownButton = "up" | "down" | "left" | "right";

const DEAD_ZONE = 0.15;

const UP = { keys: ["KeyW", "ArrowUp"], gamepad: [12] };
const DOWN = { keys: ["KeyS", "ArrowDown"], gamepad: [13] };
const LEFT = { keys: ["KeyA", "ArrowLeft"], gamepad: [14] };
const RIGHT = { keys: ["KeyD", "ArrowRight"], gamepad: [15] };

export const CHARACTER_BUTTONS: Bindings<CharacterButton> = {
  forward: UP,
  backward: DOWN,
  left: LEFT,
  right: RIGHT,
  jump: { keys: ["Space"], gamepad: [0], label: "Jump" },
  sprint: { keys: ["ShiftLeft", "ShiftRight"], gamepad: [7, 10], label: "Run" },
  crouch: { keys: ["KeyC"], gamepad: [1] },
};

/**
 * Controls for a `CharacterController`: pass what `read` gives to its `update`. WASD and the arrows
 * walk, Shift sprints, Space jumps and C crouches. The input's `yaw` is yours to set.
 */
export function characterControls<Own extends string = never>(
  options: ControlsOptions<CharacterButton | Own> = {},
): Controls<
  Record<CharacterButton, boolean> & { move: { x: number; z: number }; yaw: number },
  CharacterButton | Own
> {
  const names = Object.keys(CHARACTER_BUTTONS) as CharacterButton[];
  const input = { ...released(names), move: { x: 0, z: 0 }, yaw: 0 };
  const settings = resolveOptions(options, CHARACTER_BUTTONS, DEAD_ZONE);
  return new DeviceControls(settings, (stick, isDown) => {
    for (const name of names) input[name] = isDown(name);
    input.move.x = stick.x;
    input.move.z = stick.y;
    return input;
  });
}

const PLATFORMER_BUTTONS: Bindings<PlatformerButton> = {
  up: UP,
  down: DOWN,
  left: LEFT,
  right: RIGHT,
  jump: { keys: ["Space", "KeyZ"], gamepad: [0], label: "Jump" },
  dash: { keys: ["ShiftLeft", "ShiftRight", "KeyX"], gamepad: [2], label: "Dash" },
};

/**
 * Controls for a `PlatformerController`: pass what `read` gives to its `setInput`. WASD and the
 * arrows run and climb, Space or Z jumps, and Shift or X dashes.
 */
export function platformerControls<Own extends string = never>(
  options: ControlsOptions<PlatformerButton | Own> = {},
): Controls<Record<PlatformerButton, boolean> & { x: number; y: number }, PlatformerButton | Own> {
  const names = Object.keys(PLATFORMER_BUTTONS) as PlatformerButton[];
  const input = { ...released(names), x: 0, y: 0 };
  return new DeviceControls(resolveOptions(options, PLATFORMER_BUTTONS, 0), (stick, isDown) => {
    for (const name of names) input[name] = isDown(name);
    return Object.assign(input, stick);
  });
}

const TOP_DOWN_BUTTONS: Bindings<TopDownButton> = { up: UP, down: DOWN, left: LEFT, right: RIGHT };

/**
 * Controls for a game seen from above. `read` gives the direction fields of a
 * `PlayerControllerComponent`, with y up and a length of at most 1. WASD and the arrows move.
 */
export function topDownControls<Own extends string = never>(
  options: ControlsOptions<TopDownButton | Own> = {},
): Controls<{ directionX: number; directionY: number }, TopDownButton | Own> {
  const input = { directionX: 0, directionY: 0 };
  const settings = resolveOptions(options, TOP_DOWN_BUTTONS, DEAD_ZONE);
  return new DeviceControls(settings, (stick, isDown) => {
    addTilt(stick, +isDown("right") - +isDown("left"), +isDown("down") - +isDown("up"), 0);
    input.directionX = stick.x;
    // Subtracting gives 0 at rest, where negating would give −0.
    input.directionY = 0 - stick.y;
    return input;
  });
}

function released<Name extends string>(names: Name[]): Record<Name, boolean> {
  return Object.fromEntries(names.map((name) => [name, false])) as Record<Name, boolean>;
}
