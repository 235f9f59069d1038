// A hierarchical spatial hash. Each box is stored once, in the cell of its lower corner, on the
// level whose cells are at least its size. So a wall a kilometre long costs what a gem does, and no
// search meets a box twice. Boxes travel as objects, since V8 allocates for a number that is passed
// to a call it has not inlined.

import { enlarged } from "../kernel/store.ts";

/** An axis-aligned box. Its edges belong to it. */
export class Box {
  minX = Infinity;
  minY = Infinity;
  maxX = -Infinity;
  maxY = -Infinity;

  /** Becomes the box round a circle. */
  around(x: number, y: number, radius: number): this {
    this.minX = x - radius;
    this.minY = y - radius;
    this.maxX = x + radius;
    this.maxY = y + radius;
    return this;
  }
}

const NONE = -1;
/** How many times larger the cells of each level are than those of the one below. */
const LEVEL_RATIO = 4;
const LAST_LEVEL = 31;
/** Widens a search by more than the rounding error in a box's size. */
const ROUNDING = 1 + 4 * Number.EPSILON;
/** Buckets between one row of cells and the next: odd, and 2³² over the golden ratio. */
const ROW_STRIDE = 0x9e3779b1 | 0;

/** The boxes of one range of sizes. */
class SizeClass {
  /** The first slot of each bucket's chain. The length is a power of two. */
  heads = Int32Array.of(NONE);
  count = 0;
  /** How many it holds before it needs more buckets. The first few share one. */
  room = 8;
  isUsed = false;
  cellsPerUnit = NaN;
  widest = 0;
  tallest = 0;

  bucketAt(column: number, row: number): number {
    return (column + Math.imul(row, ROW_STRIDE)) & (this.heads.length - 1);
  }
}

/** Boxes in numbered slots, which count up from 0 unless one has been freed. */
export class BoxIndex {
  /** The slots that the last `find` found. */
  found: Int32Array = new Int32Array(16 + 1);
  /** minX, minY, maxX and maxY of each slot. */
  bounds: Float64Array = new Float64Array(4 * 16);
  size = 0;

  #next = new Int32Array(16);
  /** The row of each slot's cell. Rows can share a bucket, and a box counts only in its own. */
  #rows = new Int32Array(16);
  #levelOf = new Uint8Array(16);
  readonly #levels: SizeClass[] = [];
  readonly #used: SizeClass[] = [];
  #usedCount = 0;
  #slots = 0;
  #firstFree = NONE;
  #cellSize: number;

  constructor(cellSize: number) {
    this.#cellSize = cellSize;
  }

  /** Empties the index, keeping its memory. */
  clear(cellSize: number = this.#cellSize): void {
    for (let i = 0; i < this.#usedCount; i++) {
      const level = this.#used[i];
      level.heads.fill(NONE);
      level.count = level.widest = level.tallest = 0;
      level.isUsed = false;
    }
    this.#cellSize = cellSize;
    this.size = this.#slots = this.#usedCount = 0;
    this.#firstFree = NONE;
  }

  /** Stores a copy of `box`, and returns its slot. */
  add(box: Box): number {
    const { minX, minY, maxX, maxY } = box, width = maxX - minX, height = maxY - minY;
    let rank = 0, cell = this.#cellSize;
    for (; (width > cell || height > cell) && rank < LAST_LEVEL; rank++) cell *= LEVEL_RATIO;
    let level = this.#levels[rank];
    if (!level?.isUsed) level = this.#open(rank);
    if (width > level.widest) level.widest = width;
    if (height > level.tallest) level.tallest = height;
    if (++level.count > level.room) this.#rehash(level);

    const slot = this.#takeSlot(), { bounds } = this;
    bounds[4 * slot] = minX;
    bounds[4 * slot + 1] = minY;
    bounds[4 * slot + 2] = maxX;
    bounds[4 * slot + 3] = maxY;
    this.#levelOf[slot] = rank;
    const row = this.#rows[slot] = Math.floor(minY * level.cellsPerUnit) | 0;
    this.#link(level, slot, level.bucketAt(Math.floor(minX * level.cellsPerUnit) | 0, row));
    this.size++;
    return slot;
  }

  /** Frees a slot that is in use. */
  remove(slot: number): void {
    const level = this.#levels[this.#levelOf[slot]], next = this.#next;
    const bucket = this.#bucketOf(level, slot);
    let before = level.heads[bucket];
    if (before === slot) level.heads[bucket] = next[slot];
    else {
      while (next[before] !== slot) before = next[before];
      next[before] = next[slot];
    }
    next[slot] = this.#firstFree;
    this.#firstFree = slot;
    level.count--;
    this.size--;
  }

  /** Lists in `found` the slots whose boxes meet `box`, and returns how many they are. */
  find(box: Box): number {
    let count = 0;
    for (let i = 0; i < this.#usedCount; i++) {
      const level = this.#used[i];
      count = level.heads.length > 1
        ? this.#search(level, box, count)
        : this.#scan(level, box, count);
    }
    return count;
  }

  #search(level: SizeClass, box: Box, count: number): number {
    const { minX, minY, maxX, maxY } = box, { heads, cellsPerUnit } = level;
    const left = Math.floor((minX - level.widest * ROUNDING) * cellsPerUnit);
    const bottom = Math.floor((minY - level.tallest * ROUNDING) * cellsPerUnit);
    const across = Math.floor(maxX * cellsPerUnit) - left + 1;
    const up = Math.floor(maxY * cellsPerUnit) - bottom + 1;
    if (!(across * up < heads.length)) return this.#scan(level, box, count);
    const { bounds, found } = this, next = this.#next, rows = this.#rows, mask = heads.length - 1;
    for (let r = 0, columns = across | 0; r < (up | 0); r++) {
      const row = ((bottom | 0) + r) | 0, first = level.bucketAt(left | 0, row);
      for (let column = 0; column < columns; column++) {
        for (let slot = heads[(first + column) & mask]; slot !== NONE; slot = next[slot]) {
          const at = 4 * slot;
          // Written always and kept if it meets the box: branches here could not be predicted.
          found[count] = slot;
          count += +(bounds[at] <= maxX) & +(bounds[at + 1] <= maxY) & +(bounds[at + 2] >= minX) &
            +(bounds[at + 3] >= minY) & +(rows[slot] === row);
        }
      }
    }
    return count;
  }

  /** Tries every box of a level, which is less work when it has fewer buckets than `box` cells. */
  #scan({ heads }: SizeClass, box: Box, count: number): number {
    const { bounds } = this, next = this.#next;
    for (let bucket = 0; bucket < heads.length; bucket++) {
      for (let slot = heads[bucket]; slot !== NONE; slot = next[slot]) {
        const at = 4 * slot;
        const across = +(bounds[at] <= box.maxX) & +(bounds[at + 2] >= box.minX);
        const up = +(bounds[at + 1] <= box.maxY) & +(bounds[at + 3] >= box.minY);
        if (across & up) this.found[count++] = slot;
      }
    }
    return count;
  }

  #open(rank: number): SizeClass {
    while (this.#levels.length <= rank) this.#levels.push(new SizeClass());
    const level = this.#used[this.#usedCount++] = this.#levels[rank];
    level.isUsed = true;
    level.cellsPerUnit = 1 / this.#cellSize;
    for (let below = 0; below < rank; below++) level.cellsPerUnit /= LEVEL_RATIO;
    return level;
  }

  #bucketOf(level: SizeClass, slot: number): number {
    const column = Math.floor(this.bounds[4 * slot] * level.cellsPerUnit) | 0;
    return level.bucketAt(column, this.#rows[slot]);
  }

  #link({ heads }: SizeClass, slot: number, bucket: number): void {
    this.#next[slot] = heads[bucket];
    heads[bucket] = slot;
  }

  #rehash(level: SizeClass): void {
    const chains = level.heads;
    level.room *= 2;
    level.heads = new Int32Array(2 * level.room).fill(NONE);
    for (let slot of chains) {
      while (slot !== NONE) {
        const following = this.#next[slot];
        this.#link(level, slot, this.#bucketOf(level, slot));
        slot = following;
      }
    }
  }

  #takeSlot(): number {
    const free = this.#firstFree;
    if (free !== NONE) {
      this.#firstFree = this.#next[free];
      return free;
    }
    if (this.#slots === this.#next.length) this.#grow(2 * this.#slots);
    return this.#slots++;
  }

  #grow(capacity: number): void {
    this.found = new Int32Array(capacity + 1);
    this.bounds = enlarged(this.bounds, 4 * capacity);
    this.#next = enlarged(this.#next, capacity);
    this.#rows = enlarged(this.#rows, capacity);
    this.#levelOf = enlarged(this.#levelOf, capacity);
  }
}
