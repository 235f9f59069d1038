// A hierarchical spatial hash. Each box is stored once, in the cell of its lower corner, on the
// level whose cells are at least its size. So a wall a kilometre long costs what a gem does, and no
// search meets a box twice. Boxes travel as objects, since V8 allocates for a number that is passed
// to a call it has not inlined.

import { enlarged } from "../store.ts";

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
class Level {
  /** The first slot of each bucket's chain. The length is a power of two. */
  heads = new Int32Array(4).fill(NONE);
  count = 0;
  cellsPerUnit = NaN;
  widest = 0;
  tallest = 0;
}

/** Boxes in numbered slots, which count up from 0 unless one has been freed. */
export class BoxIndex {
  /** The slots that the last `find` found. */
  found: Int32Array = new Int32Array(16);
  /** minX, minY, maxX and maxY of each slot. */
  bounds: Float64Array = new Float64Array(4 * 16);
  size = 0;

  #next = new Int32Array(16);
  /** The row of each slot's cell. Rows can share a bucket, and a box counts only in its own. */
  #rows = new Int32Array(16);
  #levelOf = new Uint8Array(16);
  readonly #levels: Level[] = [];
  readonly #used: Level[] = [];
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
      level.cellsPerUnit = NaN;
    }
    this.#cellSize = cellSize;
    this.size = this.#slots = this.#usedCount = 0;
    this.#firstFree = NONE;
  }

  /** Stores a copy of `box`, and returns its slot. */
  add(box: Box): number {
    const width = box.maxX - box.minX, height = box.maxY - box.minY;
    let rank = 0, cell = this.#cellSize;
    for (; (width > cell || height > cell) && rank < LAST_LEVEL; rank++) cell *= LEVEL_RATIO;
    while (this.#levels.length <= rank) this.#levels.push(new Level());
    const level = this.#levels[rank];
    if (Number.isNaN(level.cellsPerUnit)) {
      level.cellsPerUnit = 1 / cell;
      this.#used[this.#usedCount++] = level;
    }
    if (width > level.widest) level.widest = width;
    if (height > level.tallest) level.tallest = height;
    if (2 * ++level.count > level.heads.length) this.#rehash(level);

    const slot = this.#takeSlot(), { bounds } = this;
    bounds[4 * slot] = box.minX;
    bounds[4 * slot + 1] = box.minY;
    bounds[4 * slot + 2] = box.maxX;
    bounds[4 * slot + 3] = box.maxY;
    this.#levelOf[slot] = rank;
    this.#rows[slot] = Math.floor(box.minY * level.cellsPerUnit);
    this.#link(level, slot);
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
    for (let i = 0; i < this.#usedCount; i++) count = this.#search(this.#used[i], box, count);
    return count;
  }

  #search(level: Level, box: Box, count: number): number {
    const { minX, minY, maxX, maxY } = box, { heads, cellsPerUnit } = level;
    const left = Math.floor((minX - level.widest * ROUNDING) * cellsPerUnit);
    const bottom = Math.floor((minY - level.tallest * ROUNDING) * cellsPerUnit);
    const across = Math.floor(maxX * cellsPerUnit) - left + 1;
    const up = Math.floor(maxY * cellsPerUnit) - bottom + 1;
    // With more cells than buckets, one pass over the buckets is less work.
    const everywhere = !(across * up < heads.length);
    const columns = everywhere ? heads.length : across | 0, rowCount = everywhere ? 1 : up | 0;
    const { bounds, found } = this, next = this.#next, rows = this.#rows, mask = heads.length - 1;
    for (let r = 0; r < rowCount; r++) {
      const row = ((bottom | 0) + r) | 0, first = ((left | 0) + Math.imul(row, ROW_STRIDE)) & mask;
      for (let column = 0; column < columns; column++) {
        for (let slot = heads[(first + column) & mask]; slot !== NONE; slot = next[slot]) {
          const at = 4 * slot;
          // No short circuits: a branch on each of these is mispredicted half the time.
          const meets = +(bounds[at] <= maxX) & +(bounds[at + 1] <= maxY) &
            +(bounds[at + 2] >= minX) & +(bounds[at + 3] >= minY);
          if (meets !== 0 && (everywhere || rows[slot] === row)) found[count++] = slot;
        }
      }
    }
    return count;
  }

  #bucketOf(level: Level, slot: number): number {
    const column = Math.floor(this.bounds[4 * slot] * level.cellsPerUnit) | 0;
    return (column + Math.imul(this.#rows[slot], ROW_STRIDE)) & (level.heads.length - 1);
  }

  #link(level: Level, slot: number): void {
    const bucket = this.#bucketOf(level, slot);
    this.#next[slot] = level.heads[bucket];
    level.heads[bucket] = slot;
  }

  #rehash(level: Level): void {
    const chains = level.heads;
    level.heads = new Int32Array(2 * chains.length).fill(NONE);
    for (let slot of chains) {
      while (slot !== NONE) {
        const following = this.#next[slot];
        this.#link(level, slot);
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
    this.found = new Int32Array(capacity);
    this.bounds = enlarged(this.bounds, 4 * capacity);
    this.#next = enlarged(this.#next, capacity);
    this.#rows = enlarged(this.#rows, capacity);
    this.#levelOf = enlarged(this.#levelOf, capacity);
  }
}
