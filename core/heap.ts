/** A binary heap of whole numbers by priority. Equal priorities leave in an order fixed by the pushes. */
export class MinHeap {
  #priorities: Float64Array = new Float64Array(64);
  #items: Int32Array = new Int32Array(64);
  /** Items held. Set it to 0 to empty the heap. */
  size: number = 0;

  /** The lowest priority held, or Infinity. */
  get least(): number {
    return this.size > 0 ? this.#priorities[0] : Infinity;
  }

  push(item: number, priority: number): void {
    if (this.size === this.#items.length) this.#grow();
    const priorities = this.#priorities, items = this.#items;
    let at = this.size++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (priorities[parent] <= priority) break;
      priorities[at] = priorities[parent];
      items[at] = items[parent];
      at = parent;
    }
    priorities[at] = priority;
    items[at] = item;
  }

  /** Removes and returns the item of lowest priority. The heap must not be empty. */
  pop(): number {
    const priorities = this.#priorities, items = this.#items;
    const first = items[0], size = --this.size, priority = priorities[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && priorities[child + 1] < priorities[child]) child++;
      if (priorities[child] >= priority) break;
      priorities[at] = priorities[child];
      items[at] = items[child];
      at = child;
    }
    priorities[at] = priority;
    items[at] = items[size];
    return first;
  }

  #grow(): void {
    const priorities = new Float64Array(2 * this.size), items = new Int32Array(2 * this.size);
    priorities.set(this.#priorities);
    items.set(this.#items);
    this.#priorities = priorities;
    this.#items = items;
  }
}
