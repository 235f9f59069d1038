// Stand-ins for the keyboard and a gamepad.

/** Presses or releases a key. */
export function key(code: string, isDown: boolean): void {
  dispatchEvent(Object.assign(new Event(isDown ? "keydown" : "keyup"), { code }));
}

/** Presses and releases a key. */
export function tap(code: string): void {
  key(code, true);
  key(code, false);
}

/** Connects a standard gamepad, in the second slot, until it is disposed. */
export function plugIn(): { axes: number[]; buttons: { pressed: boolean }[] } & Disposable {
  const pad = {
    mapping: "standard",
    axes: [0, 0, 0, 0],
    buttons: Array.from({ length: 17 }, () => ({ pressed: false })),
    [Symbol.dispose]: () => void Reflect.deleteProperty(navigator, "getGamepads"),
  };
  Object.assign(navigator, { getGamepads: () => [null, pad] });
  return pad;
}
