// The keyboard and gamepads, as the buttons that a PlatformerController takes.

import type { PlatformerInput } from "@sidle/physics/platformer";

/** For each action, its keys by their place on the keyboard, and its buttons on a standard pad. */
const BINDINGS = {
  left: ["ArrowLeft", "KeyA", 14],
  right: ["ArrowRight", "KeyD", 15],
  up: ["ArrowUp", "KeyW", 12],
  down: ["ArrowDown", "KeyS", 13],
  jump: ["Space", "KeyZ", 0],
  dash: ["ShiftLeft", "ShiftRight", "KeyX", 2],
  restart: ["KeyR", 9],
  collision: ["KeyC", 8],
};

/** What is held now. */
export type Held = PlatformerInput & Record<keyof typeof BINDINGS, boolean>;

/**
 * Calls `report` whenever a key changes, so that a tap between two frames counts. Gamepads send no
 * events: call the returned function once a frame.
 */
export function watchInput(report: (held: Held) => void): () => void {
  const keys = new Set<string>(), bound = Object.values(BINDINGS).flat();
  const poll = (): void => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const isDown = (key: string | number): boolean =>
      typeof key === "string" ? keys.has(key) : pads.some((pad) => pad.buttons[key]?.pressed);
    const [x, y] = [0, 1].map((axis) => pads.reduce((sum, pad) => sum + (pad.axes[axis] ?? 0), 0));
    const buttons = Object.entries(BINDINGS).map(([action, list]) => [action, list.some(isDown)]);
    report({ x, y, ...Object.fromEntries(buttons) });
  };
  addEventListener("keydown", (event) => {
    const isForPanel = (event.target as Element).closest("aside");
    if (isForPanel || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!bound.includes(event.code)) return;
    event.preventDefault();
    keys.add(event.code);
    poll();
  });
  addEventListener("keyup", (event) => keys.delete(event.code) && poll());
  addEventListener("blur", () => keys.clear());
  return poll;
}
