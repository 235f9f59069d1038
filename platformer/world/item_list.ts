/** Things of one sort in a world, in the order they were added. */
export class ItemList<T> {
  readonly items: T[] = [];
  #copy: readonly T[] | undefined;

  /** The list for a game to go through while it adds and removes. It is copied after a change. */
  get snapshot(): readonly T[] {
    return this.#copy ??= [...this.items];
  }

  add(item: T): void {
    this.items.push(item);
    this.#copy = undefined;
  }

  /** Takes out an item that is there. */
  remove(item: T): void {
    this.items.splice(this.items.indexOf(item), 1);
    this.#copy = undefined;
  }
}
