import { checkFinite, checkInteger, checkPositive, checkRange } from "../../core/check.ts";
import { enlarged, truncate } from "../kernel/store.ts";
import { Box, BoxIndex } from "./box_index.ts";

/** Ids index an array, so the largest decides its length. */
const MAX_ID = 2 ** 24 - 1;

/**
 * Finds points and circles by place. The plane has no bounds, and circles may be of any size.
 * Touching counts as overlapping.
 *
 * ```ts
 * import { SpatialHash2D } from "@sidle/physics/ecs";
 *
 * const chests = new SpatialHash2D(4);
 * chests.insert(7, 10, -3);
 * console.log(chests.queryCircle(9, -3, 2)); // [ 7 ]
 * ```
 */
export class SpatialHash2D {
  readonly #index: BoxIndex;
  readonly #box = new Box();
  /** One more than the slot of each id, so that 0 is none. */
  #slots = new Int32Array(64);
  #ids = new Int32Array(64);
  #slotsUsed = 0;

  /**
   * About the radius of a usual query is the best `cellSize`. Much smaller cells make a query visit
   * many, and much larger ones hold many items that it does not want.
   */
  constructor(cellSize: number = 4) {
    this.#index = new BoxIndex(checkPositive("create SpatialHash2D", "cellSize", cellSize));
  }

  /** How many items it holds. */
  get size(): number {
    return this.#index.size;
  }

  /** Whether it holds an item. */
  has(id: number): boolean {
    return this.#slots[id] > 0;
  }

  /** Adds an item, or moves it. `id` is a whole number below 2²⁴, such as {@linkcode Entity.id}. */
  insert(id: number, x: number, y: number, radius: number = 0): void {
    if ((id & MAX_ID) !== id) checkInteger("insert", "id", id, 0, MAX_ID);
    checkCircle("insert", x, y, radius);
    if (id >= this.#slots.length) this.#slots = enlarged(this.#slots, 2 * id);
    this.remove(id);
    const slot = this.#index.add(this.#box.around(x, y, radius));
    if (slot === this.#ids.length) this.#ids = enlarged(this.#ids, 2 * slot);
    if (slot === this.#slotsUsed) this.#slotsUsed++;
    this.#slots[id] = slot + 1;
    this.#ids[slot] = id;
  }

  /** Removes an item, and returns whether it was there. */
  remove(id: number): boolean {
    if (!this.has(id)) return false;
    this.#index.remove(this.#slots[id] - 1);
    this.#slots[id] = 0;
    return true;
  }

  /** Removes every item, keeping the memory for the next ones. */
  clear(): void {
    for (let slot = 0; slot < this.#slotsUsed; slot++) this.#slots[this.#ids[slot]] = 0;
    this.#slotsUsed = 0;
    this.#index.clear();
  }

  /** The ids of the items that overlap a box, in no set order. They replace what `out` held. */
  queryBox(minX: number, minY: number, maxX: number, maxY: number, out: number[] = []): number[] {
    const box = this.#box, action = "query a box";
    box.minX = checkFinite(action, "minX", minX);
    box.minY = checkFinite(action, "minY", minY);
    box.maxX = checkRange(action, "maxX", maxX, minX);
    box.maxY = checkRange(action, "maxY", maxY, minY);
    const count = this.#index.find(box), { found, bounds } = this.#index, ids = this.#ids;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const at = 4 * found[i], radius = (bounds[at + 2] - bounds[at]) / 2;
      if (radius > 0) {
        const x = bounds[at] + radius, y = bounds[at + 1] + radius;
        const dx = Math.max(minX - x, 0, x - maxX), dy = Math.max(minY - y, 0, y - maxY);
        if (dx * dx + dy * dy > radius * radius) continue;
      }
      out[kept++] = ids[found[i]];
    }
    return truncate(out, kept);
  }

  /** The ids of the items that overlap a circle, in no set order. They replace what `out` held. */
  queryCircle(x: number, y: number, radius: number, out: number[] = []): number[] {
    checkCircle("query a circle", x, y, radius);
    const count = this.#index.find(this.#box.around(x, y, radius));
    const { found, bounds } = this.#index;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const at = 4 * found[i], own = (bounds[at + 2] - bounds[at]) / 2, reach = radius + own;
      const dx = bounds[at] + own - x, dy = bounds[at + 1] + own - y;
      if (dx * dx + dy * dy <= reach * reach) out[kept++] = this.#ids[found[i]];
    }
    return truncate(out, kept);
  }
}

function checkCircle(action: string, x: number, y: number, radius: number): void {
  if (Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(radius) && radius >= 0) return;
  checkFinite(action, "x", x);
  checkFinite(action, "y", y);
  checkRange(action, "radius", radius, 0);
}
