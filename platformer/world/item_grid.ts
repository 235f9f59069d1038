// The broad phase for things that move: a hashed, loose grid in typed arrays.

import { Edges } from "../geometry/shape.ts";
import type { Item } from "./item.ts";

/** Each slot has these whole numbers: its neighbours in its bucket (or −1), its cell and its tier. */
const NEXT = 0, PREVIOUS = 1, COLUMN = 2, ROW = 3, TIER = 4, LINKS = 5;

/** Buckets for each slot. Most searches then meet only empty ones. */
const BUCKETS_EACH = 8;

/** So few items are quicker to test than to look up. */
const FEW_ITEMS = 4;

/** Longest run that is sorted by insertion. */
const SHORT_RUN = 16;

/** The items of about one size. Each is listed in the cell of its top-left corner. */
class Tier {
  count = 0;
  /** Cells per pixel. */
  perX = 0;
  perY = 0;
  /** The size of the largest item that it has held, by which a search widens. */
  width = 0;
  height = 0;
}

/**
 * The results of searches. Each search appends a run, and its caller sets `count` back when it is
 * done, so searches may nest and allocate nothing.
 */
export class FoundItems<T extends Item = Item> {
  readonly items: T[] = [];
  count = 0;
  /** What the next search looks in. An item that only touches it is found. */
  readonly area: Edges = new Edges();

  /** Sorts the run from `start`, by default in the order of adding. */
  sort(start: number, compare: (a: T, b: T) => number = byId): void {
    const { items, count } = this;
    if (count - start > SHORT_RUN) {
      const sorted = items.slice(start, count).sort(compare);
      for (let i = start; i < count; i++) items[i] = sorted[i - start];
      return;
    }
    for (let i = start + 1; i < count; i++) {
      const item = items[i];
      let place = i;
      for (; place > start && compare(items[place - 1], item) > 0; place--) {
        items[place] = items[place - 1];
      }
      items[place] = item;
    }
  }
}

/** Orders items as they were added. */
export function byId(a: Item, b: Item): number {
  return a.id - b.id;
}

/** Finds the items in an area. It is a cache: the order in which it finds them means nothing. */
export class ItemGrid<T extends Item> {
  /** By slot. */
  readonly #items: T[] = [];
  #edges = new Float64Array(0);
  #links = new Int32Array(0);
  #buckets = new Int32Array(0);
  readonly #tiers: Tier[] = [];
  readonly #smallestCell: number;

  constructor(smallestCell: number) {
    this.#smallestCell = smallestCell;
  }

  get count(): number {
    return this.#items.length;
  }

  add(item: T): void {
    if (4 * this.#items.length === this.#edges.length) this.#grow();
    item.slot = this.#items.push(item) - 1;
    this.#enter(item);
  }

  remove(item: T): void {
    const last = this.#items.pop()!;
    this.#leave(item.slot);
    if (last !== item) {
      this.#leave(last.slot);
      this.#items[last.slot = item.slot] = last;
      this.#enter(last);
    }
    item.slot = -1;
  }

  /** Follows an item that has moved or changed its size. */
  update(item: T): void {
    const { slot, x, y, width, height } = item, links = this.#links, at = LINKS * slot;
    const tier = this.#tiers[links[at + TIER]], edges = this.#edges;
    if (
      (Math.floor(x * tier.perX) | 0) !== links[at + COLUMN] ||
      (Math.floor(y * tier.perY) | 0) !== links[at + ROW] || width > tier.width ||
      height > tier.height
    ) {
      this.#leave(slot);
      return this.#enter(item);
    }
    edges[4 * slot] = x;
    edges[4 * slot + 1] = y;
    edges[4 * slot + 2] = x + width;
    edges[4 * slot + 3] = y + height;
  }

  /** Sets `area` to where the grid last saw an item. */
  recall({ slot }: T, area: Edges): void {
    area.left = this.#edges[4 * slot];
    area.top = this.#edges[4 * slot + 1];
    area.right = this.#edges[4 * slot + 2];
    area.bottom = this.#edges[4 * slot + 3];
  }

  /** Appends the items that touch `found.area`. */
  search(found: FoundItems): void {
    const { length } = this.#items;
    if (length > FEW_ITEMS) return this.#searchTiers(found);
    for (let slot = 0; slot < length; slot++) this.#test(slot, found);
  }

  #searchTiers(found: FoundItems): void {
    const items = this.#items;
    const { area } = found, links = this.#links, buckets = this.#buckets, start = found.count;
    const mask = buckets.length - 1;
    for (let t = 0; t < this.#tiers.length; t++) {
      const tier = this.#tiers[t];
      if (tier.count === 0) continue;
      // The reach is a little long, so that rounding cannot hide an item that just touches.
      const column = Math.floor((area.left - 1.01 * tier.width) * tier.perX);
      const row = Math.floor((area.top - 1.01 * tier.height) * tier.perY);
      const across = Math.floor(area.right * tier.perX) - column;
      const down = Math.floor(area.bottom * tier.perY) - row;
      if (!((across + 1) * (down + 1) < items.length)) {
        found.count = start;
        for (let slot = 0; slot < items.length; slot++) this.#test(slot, found);
        return;
      }
      const left = column | 0, top = row | 0, columns = across | 0, rows = down | 0;
      if ((columns | rows) <= 1) {
        // Most searches cover at most four cells, and one branch shows that all are empty.
        const upper = this.#rowStart(top, t) + left,
          lower = this.#rowStart(top + rows | 0, t) + left;
        const heads = buckets[upper & mask] & buckets[upper + columns & mask] &
          buckets[lower & mask] & buckets[lower + columns & mask];
        if (heads < 0) continue;
      }
      for (let j = 0; j <= rows; j++) {
        const y = top + j | 0, first = this.#rowStart(y, t);
        for (let i = 0; i <= columns; i++) {
          const x = left + i | 0;
          for (let slot = buckets[first + x & mask]; slot >= 0; slot = links[LINKS * slot + NEXT]) {
            const at = LINKS * slot;
            if (links[at + COLUMN] === x && links[at + ROW] === y && links[at + TIER] === t) {
              this.#test(slot, found);
            }
          }
        }
      }
    }
  }

  #test(slot: number, found: FoundItems): void {
    const edges = this.#edges, at = 4 * slot, { area } = found;
    // One branch in place of four, which a processor would often guess wrong.
    const touches = +(edges[at] <= area.right) & +(edges[at + 1] <= area.bottom) &
      +(edges[at + 2] >= area.left) & +(edges[at + 3] >= area.top);
    if (touches) found.items[found.count++] = this.#items[slot];
  }

  #bucketOf(column: number, row: number, tier: number): number {
    return this.#rowStart(row, tier) + column & this.#buckets.length - 1;
  }

  /** The bucket of column 0 in a row. The others follow it, and wrap round. */
  #rowStart(row: number, tier: number): number {
    return Math.imul(row + (tier << 16), 0x9e3779b1) >>> 8;
  }

  /** The number of the tier that suits an item. */
  #tierOf(item: T): number {
    let width = this.#smallestCell, height = width;
    while (width < item.width) width *= 8;
    while (height < item.height) height *= 8;
    const tiers = this.#tiers;
    let t = 0;
    while (t < tiers.length && (tiers[t].perX !== 1 / width || tiers[t].perY !== 1 / height)) t++;
    const tier = tiers[t] ??= new Tier();
    tier.perX = 1 / width;
    tier.perY = 1 / height;
    tier.width = Math.max(tier.width, item.width);
    tier.height = Math.max(tier.height, item.height);
    return t;
  }

  #enter(item: T): void {
    const { slot } = item, links = this.#links, at = LINKS * slot;
    const t = links[at + TIER] = this.#tierOf(item), tier = this.#tiers[t];
    links[at + COLUMN] = Math.floor(item.x * tier.perX);
    links[at + ROW] = Math.floor(item.y * tier.perY);
    const bucket = this.#bucketOf(links[at + COLUMN], links[at + ROW], t);
    const next = links[at + NEXT] = this.#buckets[bucket];
    links[at + PREVIOUS] = -1;
    if (next >= 0) links[LINKS * next + PREVIOUS] = slot;
    this.#buckets[bucket] = slot;
    tier.count++;
    this.update(item);
  }

  #leave(slot: number): void {
    const links = this.#links, at = LINKS * slot, t = links[at + TIER];
    const next = links[at + NEXT], previous = links[at + PREVIOUS];
    if (previous >= 0) links[LINKS * previous + NEXT] = next;
    else this.#buckets[this.#bucketOf(links[at + COLUMN], links[at + ROW], t)] = next;
    if (next >= 0) links[LINKS * next + PREVIOUS] = previous;
    this.#tiers[t].count--;
  }

  #grow(): void {
    const slots = Math.max(8, 2 * this.#items.length);
    this.#edges = new Float64Array(4 * slots);
    this.#links = new Int32Array(LINKS * slots);
    this.#buckets = new Int32Array(BUCKETS_EACH * slots).fill(-1);
    for (const tier of this.#tiers) tier.count = 0;
    for (const item of this.#items) this.#enter(item);
  }
}
