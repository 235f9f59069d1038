import type { Settings } from "./options.ts";
import type { Stick } from "./stick.ts";

/** Inside `:where` these rules have no specificity, so any rule of the page's own wins. */
const STYLE = `
:where(.sidle-controls) { position: absolute; inset: auto 0 0; z-index: 1; display: flex;
  align-items: end; justify-content: space-between; gap: 12px; pointer-events: none;
  padding: 0 max(16px, env(safe-area-inset-right)) max(20px, env(safe-area-inset-bottom))
    max(20px, env(safe-area-inset-left));
  color: #fff; font: 600 14px system-ui, sans-serif; -webkit-user-select: none; user-select: none;
  -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent; }
:where(body > .sidle-controls) { position: fixed; }
:where(.sidle-buttons) { display: flex; flex-flow: row-reverse wrap-reverse; gap: 10px; }
:where(.sidle-stick, .sidle-button) { display: grid; place-items: center; flex: none;
  box-sizing: border-box; width: 64px; height: 64px; border: 2px solid #fff7; border-radius: 50%;
  background: #0005; pointer-events: auto; touch-action: none; }
:where(.sidle-stick) { width: 124px; height: 124px; }
:where(.sidle-knob) { width: 44%; height: 44%; border-radius: 50%; background: #fffa; }
:where(.sidle-button[aria-pressed="true"]) { background: #fff7; }`;

/** The part of the stick's width that a finger travels from the centre for a full tilt. */
const STICK_TRAVEL = 0.36;

function addPart(parent: HTMLElement, name: string): HTMLElement {
  const part = parent.appendChild(document.createElement("div"));
  part.className = `sidle-${name}`;
  return part;
}

/** The stick and buttons on a touch screen. Each follows its own finger. */
export class TouchPad {
  /** The raw tilt of the stick. */
  readonly tilt: Stick = { x: 0, y: 0 };
  /** The buttons that are under a finger. */
  readonly held: Set<string> = new Set();
  isShown = false;
  readonly #settings: Settings;
  readonly #onPress: (name: string) => void;
  readonly #signal: AbortSignal;

  /** Shows the pad if and when `settings` ask for it, until `signal` aborts. */
  constructor(settings: Settings, onPress: (name: string) => void, signal: AbortSignal) {
    this.#settings = settings;
    this.#onPress = onPress;
    this.#signal = signal;
    if (settings.touch === false || typeof document === "undefined") return;
    if (settings.touch === true || matchMedia("(pointer: coarse)").matches) this.#show();
    else {
      const showOnTouch = ({ pointerType }: PointerEvent): void => {
        if (pointerType === "touch" && !this.isShown) this.#show();
      };
      addEventListener("pointerdown", showOnTouch, { signal, capture: true });
    }
  }

  #show(): void {
    const root = addPart(this.#settings.parent ?? document.body, "controls");
    root.appendChild(document.createElement("style")).textContent = STYLE;
    this.#addStick(root);
    const row = addPart(root, "buttons");
    for (const [name, { label }] of this.#settings.buttons) {
      if (label !== "") this.#addButton(row, name, label);
    }
    // The scene behind must not take these for its own clicks, nor a long press open a menu.
    for (const type of ["pointerdown", "pointerup", "click", "contextmenu"]) {
      root.addEventListener(type, (event) => {
        event.stopPropagation();
        event.preventDefault();
      });
    }
    this.isShown = true;
    this.#signal.addEventListener("abort", () => {
      root.remove();
      this.isShown = false;
    });
  }

  #addStick(root: HTMLElement): void {
    const base = addPart(root, "stick"), knob = addPart(base, "knob"), { tilt } = this;
    this.#follow(base, (finger) => {
      const { left, top, width, height } = base.getBoundingClientRect();
      const travel = width * STICK_TRAVEL;
      const x = finger ? finger.clientX - left - width / 2 : 0;
      const y = finger ? finger.clientY - top - height / 2 : 0;
      const full = Math.max(travel, Math.hypot(x, y), 1);
      tilt.x = x / full;
      tilt.y = y / full;
      knob.style.translate = `${tilt.x * travel}px ${tilt.y * travel}px`;
    });
  }

  #addButton(row: HTMLElement, name: string, label: string): void {
    const button = addPart(row, "button");
    Object.assign(button, { textContent: label, role: "button", ariaPressed: "false" });
    button.dataset.button = name;
    this.#follow(button, (finger) => {
      button.ariaPressed = String(finger !== undefined);
      if (!finger) this.held.delete(name);
      else if (!this.held.has(name)) {
        this.held.add(name);
        this.#onPress(name);
      }
    });
  }

  /** Reports the last finger that came down on `part`, wherever it goes, and then its lifting. */
  #follow(part: HTMLElement, report: (finger?: PointerEvent) => void): void {
    const signal = this.#signal;
    let id: number | undefined;
    const lift = (): void => {
      id = undefined;
      report();
    };
    part.addEventListener("pointerdown", (event) => {
      id = event.pointerId;
      report(event);
    }, { signal });
    const anywhere = { signal, capture: true };
    addEventListener("pointermove", (event) => event.pointerId === id && report(event), anywhere);
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, (event) => event.pointerId === id && lift(), anywhere);
    }
    addEventListener("blur", lift, { signal });
    signal.addEventListener("abort", lift);
  }
}
