// The panel of live options.

import type { PlatformerControllerOptions } from "@sidle/physics/platformer";
import { FEEL } from "./game.ts";
import { byId } from "./page.ts";

type Name = keyof PlatformerControllerOptions;

/** Option, label, unit, least, most and step. */
const SLIDERS: [Name, string, string, number, number, number][] = [
  ["jumpHeight", "Jump height", "px", 16, 128, 1],
  ["timeToApex", "Time to apex", "s", 0.15, 0.8, 0.01],
  ["runSpeed", "Run speed", "px/tick", 0.5, 8, 0.1],
  ["acceleration", "Acceleration", "px/tick²", 0.02, 1, 0.02],
  ["deceleration", "Braking", "px/tick²", 0.02, 1, 0.02],
  ["coyoteTime", "Coyote time", "s", 0, 0.4, 0.02],
  ["jumpBuffer", "Jump buffer", "s", 0, 0.4, 0.02],
  ["airJumps", "Air jumps", "", 0, 3, 1],
  ["dashes", "Dashes", "", 0, 3, 1],
];

/** Fills the panel, and returns the options, which it keeps up to date before each `onChange`. */
export function makeSliders(onChange: () => void): PlatformerControllerOptions {
  const feel: PlatformerControllerOptions = {};
  const add = (name: Name, label: string, settings: object, unit: string = ""): void => {
    const input = Object.assign(document.createElement("input"), { name }, settings);
    const row = document.createElement("label"), output = document.createElement("output");
    const isSwitch = input.type === "checkbox";
    const read = (): void => {
      Object.assign(feel, { [name]: isSwitch ? input.checked : input.valueAsNumber });
      output.value = `${input.value} ${unit}`;
    };
    input.id = row.htmlFor = name;
    input.addEventListener("input", () => {
      read();
      onChange();
    });
    read();
    row.append(...isSwitch ? [input, label] : [label, output, input]);
    byId("feel").append(row);
  };
  for (const [name, label, unit, min, max, step] of SLIDERS) {
    add(name, label, { type: "range", min, max, step, value: FEEL[name] }, unit);
  }
  add("wallJump", "Wall jump", { type: "checkbox" });
  return feel;
}
