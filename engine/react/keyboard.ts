import type { CharacterInput } from "../../controller/types.ts";

/** The inputs that keys can hold down. */
export type Button = Exclude<keyof CharacterInput, "move" | "yaw">;

/** The types of `<input>` that take no typing. */
const PRESSED_INPUTS = /^(button|checkbox|color|file|image|radio|range|reset|submit)$/;
/** The elements that have their own use for Space and the arrows. */
const CONTROLS = /^(BUTTON|INPUT|SUMMARY|AUDIO|VIDEO)$/;

/** The element that has focus, also inside a shadow root. */
function elementOf(event: Event): Partial<HTMLInputElement> {
  return (event.composedPath()[0] ?? {}) as Partial<HTMLInputElement>;
}

function takesText({ tagName, type = "", isContentEditable }: Partial<HTMLInputElement>): boolean {
  if (tagName === "INPUT") return !PRESSED_INPUTS.test(type);
  return tagName === "TEXTAREA" || tagName === "SELECT" || isContentEditable === true;
}

/** Writes the state of the page's keys into `input`. Returns a function that stops and releases all. */
export function followKeys(
  input: CharacterInput,
  bindings: Record<Button, readonly string[]>,
): () => void {
  const buttons = Object.keys(bindings) as Button[], codes = Object.values(bindings).flat();
  const held = new Set<string>();
  /** Pressed since the last frame. They count until the next, so that no tap is too short. */
  const tapped = new Set<string>();

  const write = (): void => {
    for (const button of buttons) {
      input[button] = bindings[button].some((code) => held.has(code) || tapped.has(code));
    }
  };
  const endTaps = (): void => {
    tapped.clear();
    write();
  };
  const releaseAll = (): void => {
    held.clear();
    endTaps();
  };

  const press = (event: KeyboardEvent): void => {
    const { code, ctrlKey, metaKey, altKey } = event, element = elementOf(event);
    const isShortcut = Object.entries({ Control: ctrlKey, Meta: metaKey, Alt: altKey })
      .some(([name, isDown]) => isDown && !codes.some((bound) => bound.startsWith(name)));
    if (!codes.includes(code) || isShortcut || takesText(element)) return;
    if (!CONTROLS.test(element.tagName ?? "")) event.preventDefault();
    if (!held.has(code) && typeof requestAnimationFrame === "function") {
      tapped.add(code);
      requestAnimationFrame(endTaps);
    }
    held.add(code);
    write();
  };
  const release = ({ code }: KeyboardEvent): void => {
    held.delete(code);
    // macOS reports no key that is let go while Command is down.
    if (code?.startsWith("Meta")) releaseAll();
    else write();
  };

  const listening = new AbortController(), { signal } = listening;
  addEventListener("keydown", press, { signal });
  // Releases are caught on their way down, where nothing on the page can have stopped them.
  addEventListener("keyup", release, { signal, capture: true });
  addEventListener("focusin", (event) => takesText(elementOf(event)) && releaseAll(), { signal });
  addEventListener("blur", releaseAll, { signal });
  return () => {
    listening.abort();
    releaseAll();
  };
}
