import { checkFinite, checkType } from "../../core/check.ts";
import type { Feel } from "./options.ts";

/** What the player holds at this moment. Whatever is left out is not held. */
export interface PlatformerInput {
  /** Runs left. */
  left?: boolean;
  /** Runs right. */
  right?: boolean;
  /** Climbs, and aims a dash. */
  up?: boolean;
  /** Climbs down, aims a dash, and with `jump` drops through a one-way floor. */
  down?: boolean;
  /** Jumps, and the longer it is held the higher. */
  jump?: boolean;
  /** Dashes. */
  dash?: boolean;
  /** A stick, from −1 (left) to 1 (right). The buttons win over it. */
  x?: number;
  /** A stick, from −1 (up) to 1 (down). */
  y?: number;
}

/** The buttons, in the order of their bits. */
export const BUTTONS = ["left", "right", "up", "down", "jump", "dash"] as const;

const LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, JUMP = 16, DASH = 32;

/** Tilt from which a stick means up or down, so that a thumb that runs does not also climb. */
const VERTICAL_TILT = 0.5;

/** Carries input from frames to ticks. A press is kept until one tick has seen it. */
export class Buttons {
  /** What this tick sees: the run, from −1 to 1, and up or down as −1, 0 or 1. */
  x = 0;
  y = 0;
  holdsJump = false;
  pressesJump = false;
  pressesDash = false;
  /** Bits of what is held, and of what has been pressed and no tick has seen. */
  held = 0;
  pressed = 0;
  stickX = 0;
  stickY = 0;
  /** Bits of the ways in which the last tick saw the stick lean, so that a flick is a press. */
  leaning = 0;
  /** The same two as this tick sees them. */
  #heldNow = 0;
  #pressedNow = 0;
  #heldView: Required<PlatformerInput> | undefined;
  #pressedView: Required<PlatformerInput> | undefined;

  /** Takes the input of a frame. */
  set(input: PlatformerInput): void {
    const { x = 0, y = 0 } = checkType("set the input", "input", input, "object");
    if (!Number.isFinite(x)) checkFinite("set the input", "x", x);
    if (!Number.isFinite(y)) checkFinite("set the input", "y", y);
    const held = (input.left ? LEFT : 0) | (input.right ? RIGHT : 0) | (input.up ? UP : 0) |
      (input.down ? DOWN : 0) | (input.jump ? JUMP : 0) | (input.dash ? DASH : 0);
    this.pressed |= held & ~this.held;
    this.held = held;
    this.stickX = x;
    this.stickY = y;
  }

  /** Forgets the presses that no tick has seen. */
  forget(): void {
    this.pressed = 0;
  }

  /** The run that the next tick will see, from −1 to 1. */
  peekRun({ deadZone }: Feel): number {
    const held = this.held | this.pressed, { stickX } = this;
    const keys = (held & RIGHT ? 1 : 0) - (held & LEFT ? 1 : 0);
    const tilt = (Math.min(Math.abs(stickX), 1) - deadZone) / (1 - deadZone);
    return keys !== 0 || tilt <= 0 ? keys : stickX < 0 ? -tilt : tilt;
  }

  /** Reads the input for a tick. */
  read(feel: Feel, isEnabled: boolean): void {
    const { deadZone } = feel;
    const pressed = isEnabled ? this.pressed : 0, held = isEnabled ? this.held | pressed : 0;
    const stickX = isEnabled ? this.stickX : 0, stickY = isEnabled ? this.stickY : 0;
    this.x = isEnabled ? this.peekRun(feel) : 0;
    this.y = (held & DOWN ? 1 : 0) - (held & UP ? 1 : 0);
    const leanX = Math.abs(stickX) > deadZone ? stickX < 0 ? LEFT : RIGHT : 0;
    const leanY = Math.abs(stickY) > Math.max(deadZone, VERTICAL_TILT) ? stickY < 0 ? UP : DOWN : 0;
    if (this.y === 0 && leanY) this.y = stickY < 0 ? -1 : 1;
    this.#heldNow = held | leanX | leanY;
    this.#pressedNow = pressed | (leanX | leanY) & ~this.leaning;
    this.leaning = leanX | leanY;
    this.holdsJump = (held & JUMP) > 0;
    this.pressesJump = (pressed & JUMP) > 0;
    this.pressesDash = (pressed & DASH) > 0;
    this.pressed = 0;
  }

  /** What this tick holds, for a move. The object is reused. */
  describeHeld(): Required<PlatformerInput> {
    const view = spell(this.#heldNow, this.#heldView ??= blankInput());
    view.x = this.x;
    view.y = this.y;
    return view;
  }

  /** The same for its presses. */
  describePressed(): Required<PlatformerInput> {
    return spell(this.#pressedNow, this.#pressedView ??= blankInput());
  }
}

function blankInput(): Required<PlatformerInput> {
  return {
    left: false,
    right: false,
    up: false,
    down: false,
    jump: false,
    dash: false,
    x: 0,
    y: 0,
  };
}

function spell(bits: number, input: Required<PlatformerInput>): Required<PlatformerInput> {
  input.left = (bits & LEFT) > 0;
  input.right = (bits & RIGHT) > 0;
  input.up = (bits & UP) > 0;
  input.down = (bits & DOWN) > 0;
  input.jump = (bits & JUMP) > 0;
  input.dash = (bits & DASH) > 0;
  return input;
}
