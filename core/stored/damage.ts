/**
 * Thrown while stored bytes are read or checked, for what no writer would have put there.
 * `readStored` turns it into the error that a user sees.
 */
export class Damage extends Error {
  /** The way from the root to the bad value, such as ".actors[3].x". It grows as this rises. */
  path: string = "";
}

/** Adds a field's name or an item's index to the path of a {@linkcode Damage}, and throws it on. */
export function rethrowAt(error: unknown, step: string | number): never {
  if (error instanceof Damage) {
    error.path = (typeof step === "number" ? `[${step}]` : `.${step}`) + error.path;
  }
  throw error;
}
