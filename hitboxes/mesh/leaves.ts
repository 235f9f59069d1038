// The leaves of a tree whose bounds meet a box.

import { MAX_DEPTH, type TriangleTree } from "./tree.ts";
import * as layout from "./layout.ts";

const { COUNT, LINK, NODE, SHIFT } = layout;

/** Set the box, in the tree's own frame. Then `start`, and call `next` until it gives 0. */
export class Leaves {
  minX = NaN;
  minY = NaN;
  minZ = NaN;
  maxX = NaN;
  maxY = NaN;
  maxZ = NaN;

  /** The nodes that are still to be looked at. */
  readonly #stack = new Int32Array(MAX_DEPTH);
  #depth = 0;

  start({ words }: TriangleTree): void {
    this.#stack[0] = 0;
    this.#depth = words.length > 0 ? 1 : 0;
  }

  /** The link of the next leaf, in the order of their triangles. */
  next({ words, boxes }: TriangleTree): number {
    const { minX, minY, minZ, maxX, maxY, maxZ } = this, stack = this.#stack;
    let depth = this.#depth, leaf = 0;
    while (depth > 0 && leaf === 0) {
      for (let node = stack[--depth];;) {
        // One branch for all six sides, since the processor cannot foresee any of them.
        const at = NODE * node;
        const meets = +(boxes[at] <= maxX) & +(boxes[at + 3] >= minX) & +(boxes[at + 1] <= maxY) &
          +(boxes[at + 4] >= minY) & +(boxes[at + 2] <= maxZ) & +(boxes[at + 5] >= minZ);
        if (!meets) break;
        const link = words[at + LINK] | 0;
        if (link & COUNT) {
          leaf = link;
          break;
        }
        node = link >>> SHIFT;
        stack[depth++] = node + 1;
      }
    }
    this.#depth = depth;
    return leaf;
  }
}
