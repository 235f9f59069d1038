import type { Box } from "../space/box_index.ts";

/**
 * A counting sort of the crowd by cell. The rows of the plane are wound round a ring of buckets,
 * so it has no bounds, and cells side by side hold one run of the sorted order.
 */
export class CrowdGrid {
  /** For each place in the sorted order, the id and the bucket. */
  ids = new Int32Array(0);
  buckets = new Int32Array(0);
  /**
   * Where each bucket's run starts. It goes twice round the ring, adding the count on the second
   * lap, so that a run across the seam is still one range, to be read modulo the count.
   */
  starts = new Int32Array(0);
  /** The buckets in the ring, less one. */
  mask = 0;
  /** The buckets from a cell to the one above. */
  stride = 0;
  cellSize = NaN;
  /** The places that the last `find` listed. */
  found = new Int32Array(0);
  #count = 0;

  /** Sorts `ids` by the cell of their entries in `x` and `y`. */
  sort(ids: Int32Array, x: Float64Array, y: Float64Array): void {
    const count = this.#count = ids.length;
    this.#reserve(count);
    const { starts, mask, stride, buckets, found: unsorted } = this, scale = 1 / this.cellSize;
    starts.fill(0, 0, mask + 1);
    for (let i = 0; i < count; i++) {
      const column = Math.floor(x[ids[i]] * scale) | 0, row = Math.floor(y[ids[i]] * scale) | 0;
      starts[unsorted[i] = (column + Math.imul(row, stride)) & mask]++;
    }
    for (let bucket = 0, end = 0; bucket <= mask; bucket++) {
      starts[mask + 1 + bucket] = count + end;
      starts[bucket] = end += starts[bucket];
    }
    starts[2 * mask + 2] = 2 * count;
    for (let i = count - 1; i >= 0; i--) {
      const place = --starts[unsorted[i]];
      this.ids[place] = ids[i];
      buckets[place] = unsorted[i];
    }
  }

  /** Lists each place once whose centre may be in `box`, and returns how many they are. */
  find(box: Box): number {
    const { starts, mask, stride, found } = this, count = this.#count, scale = 1 / this.cellSize;
    const left = Math.floor(box.minX * scale), columns = Math.floor(box.maxX * scale) - left + 1;
    const bottom = Math.floor(box.minY * scale), rows = Math.floor(box.maxY * scale) - bottom + 1;
    if (!(columns <= stride && rows * stride <= mask)) {
      for (let place = 0; place < count; place++) found[place] = place;
      return count;
    }
    let listed = 0;
    for (let row = 0; row < rows; row++) {
      const first = ((left | 0) + Math.imul((bottom | 0) + row, stride)) & mask;
      for (let at = starts[first], end = starts[first + (columns | 0)]; at < end; at++) {
        found[listed++] = at < count ? at : at - count;
      }
    }
    return listed;
  }

  /** The ring's size depends on the count alone, so the order does not depend on the past. */
  #reserve(count: number): void {
    let size = 64;
    while (size < 2 * count) size *= 2;
    this.mask = size - 1;
    this.stride = Math.floor(Math.sqrt(size)) | 1;
    if (this.starts.length > 2 * size) return;
    this.starts = new Int32Array(2 * size + 1);
    this.ids = new Int32Array(size / 2);
    this.buckets = new Int32Array(size / 2);
    this.found = new Int32Array(size / 2);
  }
}
