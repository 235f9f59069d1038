import type { Area } from "../hitboxes/kernel/piece.ts";

/** Side of the smallest buckets, in metres. */
const BUCKET = 2;
/** Each level's buckets are this many times wider, and an item spans fewer than this many. */
const LEVEL_RATIO = 8;

// An item's record: its bounds at 0 to 3, the last query to see it, and the buckets that hold it.
const SEEN = 4, LEVEL = 5, SIZE = 6, FIRST_X = 7, FIRST_Z = 8, LAST_X = 9, LAST_Z = 10, RECORD = 11;

/**
 * Finds the items near an area. A hierarchical grid, so a huge item takes as few buckets as a
 * small one, wrapped round one table, so any coordinate works and empty space costs nothing.
 */
export class BroadPhase<Item extends { slot: number }> {
  readonly #items: Item[] = [];
  readonly #records: number[] = [];
  /** Items on each level. */
  readonly #counts: number[] = [];
  /** Buckets along a side of the table; a power of two. */
  #side = 32;
  /** First link of each bucket, or 0. */
  #heads = new Int32Array(32 * 32);
  /** Pairs of next link and slot. The pair at 0 heads the list of spare links. */
  readonly #links: number[] = [0, 0];
  #query = 0;

  get size(): number {
    return this.#items.length;
  }

  /** The item in a slot. */
  at(slot: number): Item {
    return this.#items[slot];
  }

  /** 1 if the bounds of the item in a slot meet an area, and else 0. It has no branch to mispredict. */
  meets(slot: number, area: Area): number {
    const records = this.#records, at = (slot & 0x3ffffff) * RECORD;
    return +(records[at] <= area.maxX) & +(records[at + 2] >= area.minX) &
      +(records[at + 1] <= area.maxZ) & +(records[at + 3] >= area.minZ);
  }

  /** Adds an item, or notes that it has moved. It keeps its buckets until it sticks out of them. */
  set(item: Item, bounds: Area): void {
    const isNew = item.slot < 0;
    if (isNew) this.#enrol(item);
    const records = this.#records, { minX, minZ, maxX, maxZ } = bounds, at = item.slot * RECORD;
    const size = records[at + SIZE];
    const stays = minX >= records[at + FIRST_X] * size &&
      maxX < (records[at + LAST_X] + 1) * size &&
      minZ >= records[at + FIRST_Z] * size && maxZ < (records[at + LAST_Z] + 1) * size;
    records[at] = minX;
    records[at + 1] = minZ;
    records[at + 2] = maxX;
    records[at + 3] = maxZ;
    if (stays) return;
    if (!isNew) this.#file(item.slot, -1);
    this.#chooseBuckets(item.slot, bounds);
    this.#file(item.slot, 1);
  }

  #enrol(item: Item): void {
    if (8 * this.#items.length > this.#heads.length) this.#grow();
    item.slot = this.#items.push(item) - 1;
    for (let i = 0; i < RECORD; i++) this.#records.push(0);
  }

  #chooseBuckets(slot: number, { minX, minZ, maxX, maxZ }: Area): void {
    const records = this.#records, at = slot * RECORD;
    let level = 0, size = BUCKET;
    for (; Math.max(maxX - minX, maxZ - minZ) > size * (LEVEL_RATIO - 1); level++) {
      size *= LEVEL_RATIO;
    }
    records[at + LEVEL] = level;
    records[at + SIZE] = size;
    records[at + FIRST_X] = Math.floor(minX / size) | 0;
    records[at + FIRST_Z] = Math.floor(minZ / size) | 0;
    records[at + LAST_X] = Math.floor(maxX / size) | 0;
    records[at + LAST_Z] = Math.floor(maxZ / size) | 0;
  }

  /** Removes an item. The last one takes its slot. */
  delete(item: Item): void {
    const slot = item.slot, last = this.#items.pop()!;
    this.#file(slot, -1);
    if (last !== item) {
      this.#file(last.slot, -1);
      this.#records.copyWithin(slot * RECORD, last.slot * RECORD);
      this.#items[last.slot = slot] = last;
      this.#file(slot, 1);
    }
    this.#records.length -= RECORD;
    item.slot = -1;
  }

  /**
   * Writes the items whose bounds meet `area` to the start of `out`, and returns their number.
   * With `more`, leaves out those that were found since the last call without it.
   */
  gather(area: Area, out: Item[], more: boolean = false): number {
    const { minX, minZ, maxX, maxZ } = area, records = this.#records, links = this.#links;
    const query = more ? this.#query : ++this.#query, most = this.#side - 1;
    let count = 0;
    for (let level = 0, size = BUCKET; level < this.#counts.length; level++, size *= LEVEL_RATIO) {
      if (!this.#counts[level]) continue;
      const firstX = Math.floor(minX / size), firstZ = Math.floor(minZ / size);
      const spanX = Math.min(most, Math.floor(maxX / size) - firstX) | 0;
      const spanZ = Math.min(most, Math.floor(maxZ / size) - firstZ) | 0;
      for (let i = 0; i <= spanX; i++) {
        for (let j = 0; j <= spanZ; j++) {
          const bucket = this.#bucket(level, (firstX | 0) + i, (firstZ | 0) + j);
          for (let link = this.#heads[bucket]; link !== 0; link = links[link]) {
            const slot = links[link + 1], at = slot * RECORD;
            if (records[at] > maxX || records[at + 2] < minX) continue;
            if (records[at + 1] > maxZ || records[at + 3] < minZ) continue;
            if (records[at + SEEN] === query) continue;
            records[at + SEEN] = query;
            out[count++] = this.#items[slot];
          }
        }
      }
    }
    return count;
  }

  #bucket(level: number, x: number, z: number): number {
    const side = this.#side;
    return ((x + 11 * level) & (side - 1)) * side + (z & (side - 1));
  }

  /** Links a slot into its buckets, or with a `change` of −1 unlinks it. */
  #file(slot: number, change: 1 | -1): void {
    const records = this.#records, links = this.#links, heads = this.#heads, at = slot * RECORD;
    const level = records[at + LEVEL] | 0;
    const firstX = records[at + FIRST_X] | 0, spanX = (records[at + LAST_X] - firstX) | 0;
    const firstZ = records[at + FIRST_Z] | 0, spanZ = (records[at + LAST_Z] - firstZ) | 0;
    this.#counts[level] = (this.#counts[level] ?? 0) + change;
    for (let i = 0; i <= spanX; i++) {
      for (let j = 0; j <= spanZ; j++) {
        const bucket = this.#bucket(level, firstX + i, firstZ + j), head = heads[bucket];
        if (change > 0) {
          const link = heads[bucket] = links[0] || links.push(0, 0) - 2;
          links[0] = links[link];
          links[link] = head;
          links[link + 1] = slot;
        } else {
          // The head's slot takes the place of this one, and the head becomes a spare.
          let link = head;
          while (links[link + 1] !== slot) link = links[link];
          links[link + 1] = links[head + 1];
          heads[bucket] = links[head];
          links[head] = links[0];
          links[0] = head;
        }
      }
    }
  }

  #grow(): void {
    for (const { slot } of this.#items) this.#file(slot, -1);
    this.#side *= 2;
    this.#heads = new Int32Array(this.#side * this.#side);
    for (const { slot } of this.#items) this.#file(slot, 1);
  }
}
