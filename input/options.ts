import { checkInteger, checkKeys, checkRange, checkType, refuse } from "../core/check.ts";

/** What holds a button down. A field that is left out keeps the button's default. */
export interface ButtonBinding {
  /** Values of `KeyboardEvent.code`, which names a key by its place and so suits any layout. */
  readonly keys?: readonly string[];
  /** Button numbers of the standard gamepad: 0 to 3 are the face buttons, 12 to 15 the D-pad. */
  readonly gamepad?: readonly number[];
  /** The text of its button on a touch screen. With `""` it has none there. */
  readonly label?: string;
}

/** Options of a game's controls. `Name` stands for the names of their buttons. */
export interface ControlsOptions<Name extends string = string> {
  /** Rebinds the usual buttons, and adds buttons of your own under any other name. */
  readonly buttons?: { readonly [Key in Name]?: ButtonBinding };
  /**
   * Whether the stick and buttons are on the screen. With `"auto"` they are on a phone or tablet,
   * and elsewhere from the first touch.
   * @default {"auto"}
   */
  readonly touch?: boolean | "auto";
  /**
   * The element in whose lower corners they lie, which must be positioned.
   * @default {the window}
   */
  readonly parent?: HTMLElement;
  /**
   * The tilt, from 0 to 0.9, up to which a stick counts as centred. Too low, and a worn stick
   * drifts. A platformer's default is 0, since its controller has a dead zone of its own.
   * @default {0.15}
   */
  readonly deadZone?: number;
}

/** Buttons by name. */
export type Bindings<Name extends string = string> = Record<Name, ButtonBinding>;

/** Checked options, with every default filled in. */
export interface Settings {
  readonly buttons: ReadonlyMap<string, Required<ButtonBinding>>;
  readonly touch: boolean | "auto";
  readonly parent: HTMLElement | undefined;
  readonly deadZone: number;
}

const ACTION = "create controls";

function checkList<T>(
  name: string,
  list: readonly T[],
  example: string,
  check: (name: string, item: T) => T,
): T[] {
  if (!Array.isArray(list)) refuse(ACTION, name, `an array such as ${example}`, list, "array");
  return list.map((item, i) => check(`${name}[${i}]`, item));
}

function resolveButton(
  name: string,
  usual: ButtonBinding = {},
  own: ButtonBinding = {},
): Required<ButtonBinding> {
  const path = `buttons.${name}`;
  if (Array.isArray(own)) refuse(ACTION, path, 'an object such as { keys: ["KeyW"] }', own);
  const { keys = usual.keys ?? [], gamepad = usual.gamepad ?? [], label = usual.label ?? "" } =
    checkKeys(ACTION, path, own, ["keys", "gamepad", "label"]);
  return {
    keys: checkList(
      `${path}.keys`,
      keys,
      '["KeyW"]',
      (at, code) => checkType(ACTION, at, code, "string"),
    ),
    gamepad: checkList(
      `${path}.gamepad`,
      gamepad,
      "[0]",
      (at, i) => checkInteger(ACTION, at, i, 0),
    ),
    label: checkType(ACTION, `${path}.label`, label, "string"),
  };
}

/** Checks `options`, and lays them over a job's usual buttons and dead zone. */
export function resolveOptions(
  options: ControlsOptions,
  usual: Bindings,
  usualDeadZone: number,
): Settings {
  const { buttons = {}, touch = "auto", parent, deadZone = usualDeadZone } = checkKeys(
    ACTION,
    "options",
    options,
    ["buttons", "touch", "parent", "deadZone"],
  );
  if (touch !== "auto" && typeof touch !== "boolean") {
    refuse(ACTION, "touch", 'true, false or "auto"', touch, "string");
  }
  if (parent !== undefined && typeof parent?.append !== "function") {
    refuse(ACTION, "parent", "an element", parent, "element");
  }
  const names = Object.keys({ ...usual, ...checkType(ACTION, "buttons", buttons, "object") });
  return {
    buttons: new Map(names.map((name) => [name, resolveButton(name, usual[name], buttons[name])])),
    touch,
    parent,
    deadZone: checkRange(ACTION, "deadZone", deadZone, 0, 0.9),
  };
}
