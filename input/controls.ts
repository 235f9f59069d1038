import { checkOneOf } from "../core/check.ts";
import { watchKeys } from "./keyboard.ts";
import type { ButtonBinding, Settings } from "./options.ts";
import { addTilt, type Stick } from "./stick.ts";
import { TouchPad } from "./touch_pad.ts";

/** The keyboard, every gamepad and the touch screen, as one stick and a set of named buttons. */
export interface Controls<Input, Name extends string = string> {
  /**
   * Gives this frame's input, in the same object each time. Call it once a frame. A tap between
   * two calls counts for one, however short it was.
   */
  read(): Input;
  /** Whether a button was down at the last `read`. */
  isDown(name: Name): boolean;
  /** Whether a button was down at the last `read` and not at the one before. */
  wasPressed(name: Name): boolean;
  /** The gamepads' right stick at the last `read`, for a camera or for aiming. */
  readonly look: Readonly<Stick>;
  /** Whether the stick and buttons are on the screen, so that hints can name them. */
  readonly isTouch: boolean;
  /** Stops listening, and takes the stick and buttons off the screen. */
  dispose(): void;
}

interface Button extends Required<ButtonBinding> {
  readonly name: string;
  isDown: boolean;
  wasDown: boolean;
  /** Whether a press is waiting for a `read` to report it. */
  isTapped: boolean;
}

/** Turns the stick and the buttons into what a job takes. */
export type Translate<Input, Name> = (stick: Stick, isDown: (name: Name) => boolean) => Input;

const NO_GAMEPADS: readonly Gamepad[] = [];

/** {@linkcode Controls} over the page's devices. */
export class DeviceControls<Input, Name extends string> implements Controls<Input, Name> {
  readonly look: Stick = { x: 0, y: 0 };
  readonly #stick: Stick = { x: 0, y: 0 };
  readonly #listening = new AbortController();
  readonly #buttons: Button[];
  readonly #keys: ReadonlySet<string>;
  readonly #touchPad: TouchPad;
  readonly #deadZone: number;
  readonly #translate: Translate<Input, Name>;

  constructor(settings: Settings, translate: Translate<Input, Name>) {
    const { signal } = this.#listening;
    const buttons = this.#buttons = Array.from(settings.buttons, ([name, binding]): Button => (
      { ...binding, name, isDown: false, wasDown: false, isTapped: false }
    ));
    this.#deadZone = settings.deadZone;
    this.#translate = translate;
    this.#touchPad = new TouchPad(settings, (name) => this.#button(name).isTapped = true, signal);
    this.#keys = watchKeys(buttons.flatMap(({ keys }) => keys), {
      change: (code, isDown) => {
        for (const button of buttons) {
          const held = button.keys.filter((key) => this.#keys.has(key));
          if (isDown && held.length === 1 && held[0] === code) button.isTapped = true;
        }
      },
      reset: () => buttons.forEach((button) => button.isTapped = false),
    }, signal);
  }

  get isTouch(): boolean {
    return this.#touchPad.isShown;
  }

  read(): Input {
    // Only a secure page has gamepads.
    const pads = this.#listening.signal.aborted
      ? NO_GAMEPADS
      : globalThis.navigator?.getGamepads?.() ?? NO_GAMEPADS;
    const stick = this.#stick, { look } = this, { tilt } = this.#touchPad;
    stick.x =
      stick.y =
      look.x =
      look.y =
        0;
    addTilt(stick, tilt.x, tilt.y, this.#deadZone);
    for (const pad of pads) {
      if (!pad) continue;
      addTilt(stick, pad.axes[0], pad.axes[1], this.#deadZone);
      // On other devices these axes may be a throttle or a trigger, which rests at −1.
      if (pad.mapping === "standard") addTilt(look, pad.axes[2], pad.axes[3], this.#deadZone);
    }
    for (const button of this.#buttons) {
      button.wasDown = button.isDown;
      // One that was let go and pressed again reads as up once, or the new press would be lost.
      button.isDown = button.isTapped ? !button.wasDown : this.#isHeld(button, pads);
      if (button.isDown) button.isTapped = false;
    }
    return this.#translate(stick, this.isDown);
  }

  readonly isDown = (name: Name): boolean => this.#button(name).isDown;

  wasPressed(name: Name): boolean {
    const { isDown, wasDown } = this.#button(name);
    return isDown && !wasDown;
  }

  dispose(): void {
    this.#listening.abort();
  }

  #isHeld({ name, keys, gamepad }: Button, pads: readonly (Gamepad | null)[]): boolean {
    for (const code of keys) if (this.#keys.has(code)) return true;
    for (const pad of pads) for (const i of gamepad) if (pad?.buttons[i]?.pressed) return true;
    return this.#touchPad.held.has(name);
  }

  #button(name: string): Button {
    for (const button of this.#buttons) if (button.name === name) return button;
    const names = this.#buttons.map((button) => button.name);
    return checkOneOf("read a button", "name", name, names) as never;
  }
}
