import type { InterleavedBuffer } from "../../core/three.ts";

/** Has three send the first `count` numbers of a buffer to the GPU before it next draws. */
export function upload(
  buffer: Pick<InterleavedBuffer, "updateRanges" | "needsUpdate">,
  count: number,
): void {
  // three empties the list when it has sent them. Until then the one range is only resized.
  (buffer.updateRanges[0] ??= { start: 0, count }).count = count;
  buffer.needsUpdate = true;
}
