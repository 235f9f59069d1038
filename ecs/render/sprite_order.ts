import type { SpriteComponent } from "../presentation/sprite.ts";
import { type Store, truncate } from "../kernel/store.ts";

const DIGIT_BITS = 11, DIGIT_MASK = (1 << DIGIT_BITS) - 1;
const SIGN = 1 << 31;

/**
 * The visible sprites in drawing order: by `zOrder`, then texture name, then id. The order of two
 * sprites never depends on a third, so nothing flickers as others come and go.
 *
 * It is a radix sort, least significant digit first, on the bits of `zOrder`. Digits in which no two
 * sprites differ are skipped, so a few whole layers take one or two passes. When only a few
 * sprites have come, gone or moved, those are merged into the order as it stands.
 */
export class SpriteOrder {
  /**
   * The sprites, run after run, where a run shares a texture. Within a run they ascend by id, so
   * that columns are read from one end to the other; `places` says where each is drawn.
   */
  ids = new Int32Array(0);
  /** By id, the sprite's place in the whole drawing order, or −1 if it is not drawn. */
  places = new Int32Array(0);
  /** Where each run ends in `ids`. */
  readonly ends: number[] = [];
  /**
   * After `merge`, the stretches of the old order that are in the new one: for each, where it
   * started and ended, and where it starts now.
   */
  readonly kept: number[] = [];
  #count = 0;
  /** The sprites in drawing order. */
  #sorted = new Int32Array(0);
  /** By id, the depth and the texture that each has its place by. */
  #depths = new Float64Array(0);
  #textures: string[] = [];
  /** What `merge` takes out, by place, and puts in, by id. */
  readonly #leaving: number[] = [];
  readonly #coming: number[] = [];
  #spare = new Int32Array(0);
  /** By id, the keys: the rank of the texture's name, and the two halves of `zOrder`. */
  #ranks = new Int32Array(0);
  #low = new Int32Array(0);
  #high = new Int32Array(0);
  readonly #starts = new Int32Array(DIGIT_MASK + 1);
  readonly #bits = new DataView(new ArrayBuffer(8));

  readonly #store: Store<SpriteComponent>;

  constructor(store: Store<SpriteComponent>) {
    this.#store = store;
  }

  /** `all` is the id of every sprite, ascending. */
  sort(all: Int32Array): void {
    const { visible, texture, zOrder } = this.#store.columns;
    if (this.ids.length < visible.length) this.#allocate(visible.length);
    const { ids } = this;
    let count = 0;
    for (let i = 0; i < all.length; i++) if (visible[all[i]]) ids[count++] = all[i];
    this.#count = count;
    this.#rankTextures(texture);
    this.#splitDepths(zOrder);
    this.#sortBy(this.#ranks);
    this.#sortBy(this.#low);
    this.#sortBy(this.#high);
    [this.#sorted, this.ids] = [this.ids, this.#sorted];
    this.#depths.set(zOrder);
    this.#textures = texture.slice();
    this.places.fill(-1);
    this.#cutIntoRuns();
  }

  /** Whether a sprite has come, gone or changed its depth or texture since it was given its place. */
  isMisplaced(id: number): boolean {
    const { visible, texture, zOrder } = this.#store.columns;
    const isDrawn = this.#store.has(id) && visible[id] !== 0;
    if (isDrawn !== this.places[id] >= 0) return true;
    return isDrawn && (zOrder[id] !== this.#depths[id] || texture[id] !== this.#textures[id]);
  }

  /** Gives their places to the `misplaced` sprites, each listed once, and to no others. */
  merge(misplaced: readonly number[]): void {
    const { visible, texture, zOrder } = this.#store.columns, { places } = this;
    const leaving = truncate(this.#leaving, 0), coming = truncate(this.#coming, 0);
    for (const id of misplaced) {
      if (places[id] >= 0) leaving.push(places[id]);
      if (this.#store.has(id) && visible[id]) coming.push(id);
      places[id] = -1;
    }
    leaving.sort((a, b) => a - b);
    coming.sort((a, b) => this.#precedes(a, b, zOrder[b], texture[b]) ? -1 : 1);

    const old = this.#sorted, next = this.#spare, kept = truncate(this.kept, 0);
    let from = 0, to = 0, left = 0;
    for (let i = 0; i <= coming.length; i++) {
      const until = i < coming.length ? this.#placeFor(coming[i], from) : this.#count;
      while (from < until) {
        const end = left < leaving.length ? Math.min(until, leaving[left]) : until;
        if (end > from) kept.push(from, end, to);
        next.set(old.subarray(from, end), to);
        to += end - from;
        from = end < until ? end + 1 : end;
        if (end < until) left++;
      }
      if (i < coming.length) next[to++] = coming[i];
    }
    for (const id of coming) {
      this.#depths[id] = zOrder[id];
      this.#textures[id] = texture[id];
    }
    [this.#sorted, this.#spare, this.#count] = [next, old, to];
    this.#cutIntoRuns();
  }

  /** Whether a sprite, as it is now, is drawn before another of this depth and texture. */
  #precedes(id: number, other: number, depth: number, name: string): boolean {
    const { texture, zOrder } = this.#store.columns;
    if (zOrder[id] !== depth) return zOrder[id] < depth;
    return texture[id] === name ? id < other : texture[id] < name;
  }

  /** The first place of the old order, from `low` on, that comes after a sprite. */
  #placeFor(id: number, low: number): number {
    for (let high = this.#count; low < high;) {
      const middle = (low + high) >> 1, other = this.#sorted[middle];
      if (this.#precedes(id, other, this.#depths[other], this.#textures[other])) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  #allocate(capacity: number): void {
    this.#depths = new Float64Array(capacity);
    [this.ids, this.places, this.#sorted, this.#spare, this.#ranks, this.#low, this.#high] = Array
      .from(
        { length: 7 },
        () => new Int32Array(capacity),
      );
  }

  /** The keys have served, so their arrays now hold each sprite's run and each run's cursor. */
  #cutIntoRuns(): void {
    const { ids, places, ends } = this, sorted = this.#sorted, textures = this.#textures;
    const runOf = this.#low, cursors = this.#high;
    let run = -1, name: string | undefined;
    for (let i = 0, count = this.#count; i < count; i++) {
      const id = sorted[i];
      if (textures[id] !== name) {
        name = textures[id];
        cursors[++run] = i;
      }
      runOf[id] = run;
      places[id] = i;
    }
    for (let id = 0; id < places.length; id++) {
      if (places[id] >= 0) ids[cursors[runOf[id]]++] = id;
    }
    for (let i = 0; i <= run; i++) ends[i] = cursors[i];
    truncate(ends, run + 1);
  }

  /** The run that a drawn sprite is in. */
  runOf(id: number): number {
    return this.#low[id];
  }

  #rankTextures(texture: readonly string[]): void {
    const { ids } = this,
      count = this.#count,
      ranks = this.#ranks,
      seen = new Map<string, number>();
    for (let i = 0, name: string | undefined, number = 0; i < count; i++) {
      if (texture[ids[i]] !== name) {
        name = texture[ids[i]];
        number = seen.get(name) ?? seen.set(name, seen.size).size - 1;
      }
      ranks[ids[i]] = number;
    }
    if (seen.size < 2) return;
    const byNumber = new Int32Array(seen.size);
    [...seen.keys()].sort().forEach((name, rank) => byNumber[seen.get(name)!] = rank);
    for (let i = 0; i < count; i++) ranks[ids[i]] = byNumber[ranks[ids[i]]];
  }

  /**
   * A double is a sign and a magnitude. In two's complement it orders as a 64-bit integer, −0 is 0,
   * and the low digits of round numbers stay zero whatever their sign.
   */
  #splitDepths(zOrder: Float64Array): void {
    const { ids } = this,
      count = this.#count,
      low = this.#low,
      high = this.#high,
      bits = this.#bits;
    for (let i = 0; i < count; i++) {
      const id = ids[i];
      bits.setFloat64(0, zOrder[id], true);
      const top = bits.getInt32(4, true), bottom = bits.getInt32(0, true);
      const borrow = bottom === 0 ? 0 : 1;
      high[id] = SIGN ^ (top < 0 ? 0 - (top & ~SIGN) - borrow : top);
      low[id] = top < 0 ? 0 - bottom : bottom;
    }
  }

  #sortBy(keys: Int32Array): void {
    const { ids } = this, count = this.#count, first = keys[ids[0]];
    let differing = 0;
    for (let i = 1; i < count; i++) differing |= keys[ids[i]] ^ first;
    while (differing !== 0) {
      const shift = 31 - Math.clz32(differing & -differing);
      this.#sortByDigit(keys, shift);
      differing &= ~(DIGIT_MASK << shift);
    }
  }

  #sortByDigit(keys: Int32Array, shift: number): void {
    const { ids } = this, count = this.#count, sorted = this.#spare, starts = this.#starts.fill(0);
    for (let i = 0; i < count; i++) starts[(keys[ids[i]] >>> shift) & DIGIT_MASK]++;
    for (let digit = 0, start = 0; digit <= DIGIT_MASK; digit++) {
      const size = starts[digit];
      starts[digit] = start;
      start += size;
    }
    for (let i = 0; i < count; i++) {
      sorted[starts[(keys[ids[i]] >>> shift) & DIGIT_MASK]++] = ids[i];
    }
    this.#spare = ids;
    this.ids = sorted;
  }
}
