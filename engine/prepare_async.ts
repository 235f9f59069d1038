import { checkKeys, checkType, refuse } from "../core/check.ts";
import { PATH_KEYS, type Planner } from "../pathfinding/planner.ts";
import type { PathOptions } from "../pathfinding/types.ts";

/** How to follow and stop `prepareAsync`. */
export interface PrepareOptions {
  /** Called after each slice with the fraction that is done, which rises to 1. */
  onProgress?: (fraction: number) => void;
  /** Aborting it rejects the promise with its reason. What has been learnt is kept. */
  signal?: AbortSignal;
}

/** A slice ends after this many milliseconds, which leaves half of a frame to the game. */
const SLICE_MS = 8;
/** Units of work between two looks at the clock. */
const UNITS = 100;

/** Prepares in slices. The clock decides only where it pauses, never what it learns. */
export async function prepareInSlices(
  planner: Planner,
  options: number | PathOptions | undefined,
  progress: PrepareOptions,
): Promise<void> {
  const action = "prepare paths";
  const { onProgress, signal } = checkKeys(action, "progress", progress, ["onProgress", "signal"]);
  if (typeof options === "object") checkKeys(action, "options", options, PATH_KEYS);
  if (onProgress !== undefined) checkType(action, "onProgress", onProgress, "function");
  if (signal !== undefined && !signal?.throwIfAborted) {
    refuse(action, "signal", "an AbortSignal", signal, "signal");
  }
  const preparing = planner.startPreparing(options);
  for (let done = 0; done < 1;) {
    await new Promise((resume) => setTimeout(resume));
    signal?.throwIfAborted();
    const end = performance.now() + SLICE_MS;
    do done = preparing.step(UNITS); while (done < 1 && performance.now() < end);
    onProgress?.(done);
  }
}
