import type { Item } from "./item.ts";

/** Things of one sort in a world, in the order they were added. */
export class ItemList<T extends Item> {
  count = 0;
  /** Changes whenever the items do. */
  version = 0;
  /** Removed items stay here until the list is next read, so that removing many is cheap. */
  #items: T[] = [];
  #copy: readonly T[] | undefined;

  /** The items. Whoever goes through them while a game's code runs must skip the removed ones. */
  get items(): readonly T[] {
    if (this.#items.length > this.count) this.#compact();
    return this.#items;
  }

  /** The list for a game to go through while it adds and removes. It is copied after a change. */
  get copy(): readonly T[] {
    return this.#copy ??= [...this.items];
  }

  add(item: T): void {
    if (this.#items.length > 2 * this.count) this.#compact();
    this.#items.push(item);
    this.count++;
    this.#change(undefined);
  }

  /** Notes that one of the items now has `isRemoved` set. */
  noteRemoval(): void {
    this.count--;
    this.#change(undefined);
  }

  /** Goes back to an earlier `copy`. */
  replace(copy: readonly T[]): void {
    this.#items = [...copy];
    this.count = copy.length;
    this.#change(copy);
  }

  #change(copy: readonly T[] | undefined): void {
    this.#copy = copy;
    this.version = this.version + 1 & 0x3fff_ffff;
  }

  #compact(): void {
    this.#items = this.#items.filter(({ isRemoved }) => !isRemoved);
  }
}
