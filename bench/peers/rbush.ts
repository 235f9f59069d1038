import RBush from "rbush";
import type { Bounds, Point3 } from "../../hitboxes/mod.ts";

interface Item {
  index: number;
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** An R-tree of bounds on XZ, which are moved by removing and inserting them. */
export class BoundsTree {
  readonly #tree = new RBush<Item>();
  readonly #items: Item[];

  constructor(bounds: Bounds[]) {
    this.#items = bounds.map(({ min, max }, index) => (
      { index, minX: min.x, minY: min.z, maxX: max.x, maxY: max.z }
    ));
    this.#tree.load(this.#items);
  }

  move(index: number, { x, z }: Point3): void {
    const item = this.#items[index];
    const halfX = (item.maxX - item.minX) / 2, halfY = (item.maxY - item.minY) / 2;
    this.#tree.remove(item);
    item.minX = x - halfX;
    item.minY = z - halfY;
    item.maxX = x + halfX;
    item.maxY = z + halfY;
    this.#tree.insert(item);
  }

  /** The indices of the bounds that hold a point. */
  at({ x, z }: Point3): number[] {
    return this.#tree.search({ minX: x, minY: z, maxX: x, maxY: z }).map(({ index }) => index);
  }
}
