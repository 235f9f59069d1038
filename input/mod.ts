/**
 * The keyboard, gamepads and an on-screen stick with buttons, as the input that each of the three
 * jobs takes. It needs no framework and no three.
 *
 * ```ts
 * import { platformerControls } from "@sidle/physics/input";
 *
 * const controls = platformerControls({ buttons: { restart: { keys: ["KeyR"], label: "↺" } } });
 *
 * // Each frame:
 * const input = controls.read(); // for controller.setInput
 * if (controls.wasPressed("restart")) console.log("Again!", input);
 *
 * controls.dispose();
 * ```
 *
 * @module
 */

export type { Controls } from "./controls.ts";
export {
  type CharacterButton,
  characterControls,
  type PlatformerButton,
  platformerControls,
  type TopDownButton,
  topDownControls,
} from "./jobs.ts";
export type { ButtonBinding, ControlsOptions } from "./options.ts";
export type { Stick } from "./stick.ts";
