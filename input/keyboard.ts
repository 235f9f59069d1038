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

/** Told of the keys that {@linkcode watchKeys} follows. */
export interface KeyListener {
  /** A key has gone down or up. Its repeats are not reported. */
  change(code: string, isDown: boolean): void;
  /** The page can no longer tell which keys are down, so none counts, nor does a recent tap. */
  reset(): void;
}

/**
 * Follows the keys with these values of `KeyboardEvent.code` until `signal` aborts, and returns the
 * live set of those that are down. Typing in a text field and shortcuts are not heard.
 */
export function watchKeys(
  codes: readonly string[],
  listener: KeyListener,
  signal: AbortSignal,
): ReadonlySet<string> {
  const held = new Set<string>();
  const reset = (): void => {
    held.clear();
    listener.reset();
  };
  const press = (event: KeyboardEvent): void => {
    const { code, ctrlKey, metaKey, altKey } = event, element = elementOf(event);
    const isShortcut = Object.entries({ Control: ctrlKey, Meta: metaKey, Alt: altKey })
      .some(([name, isDown]) => isDown && !codes.some((bound) => bound.startsWith(name)));
    if (!codes.includes(code) || isShortcut || takesText(element)) return;
    if (!CONTROLS.test(element.tagName ?? "")) event.preventDefault();
    if (held.has(code)) return;
    held.add(code);
    listener.change(code, true);
  };
  const release = ({ code }: KeyboardEvent): void => {
    // macOS reports no key that is let go while Command is down.
    if (code?.startsWith("Meta")) reset();
    else if (held.delete(code)) listener.change(code, false);
  };

  // Node has no events of its own, and so no keys.
  if (typeof addEventListener !== "function") return held;
  addEventListener("keydown", press, { signal });
  // Releases are caught on their way down, where nothing on the page can have stopped them.
  addEventListener("keyup", release, { signal, capture: true });
  addEventListener("focusin", (event) => takesText(elementOf(event)) && reset(), { signal });
  addEventListener("blur", reset, { signal });
  // The browser's menu swallows the release of whatever is down.
  addEventListener("contextmenu", (event) => event.defaultPrevented || reset(), { signal });
  signal.addEventListener("abort", reset);
  return held;
}
