import type { ComponentColumns } from "../kernel/component.ts";
import type { SpriteComponent } from "../presentation/sprite.ts";
import { truncate } from "../kernel/store.ts";

const DIGIT_BITS = 11, DIGIT_MASK = (1 << DIGIT_BITS) - 1;
const SIGN = 1 << 31;

/**
 * The visible sprites in drawing order: by `zOrder`, then texture name, then id. The order of two
 * sprites never depends on a third, so nothing flickers as others come and go.
 *
 * It is a radix sort, least significant digit first, on the bits of `zOrder`. Digits in which no two
 * sprites differ are skipped, so a few whole layers take one or two passes.
 */
export class SpriteOrder {
  /**
   * The sprites, run after run, where a run shares a texture. Within a run they ascend by id, so
   * that columns are read from one end to the other; `slots` says where each is drawn.
   */
  ids = new Int32Array(0);
  /** By id, the sprite's place in the drawing order of its run. */
  slots = new Int32Array(0);
  /** Where each run ends in `ids`. */
  readonly ends: number[] = [];
  #count = 0;
  #spare = new Int32Array(0);
  /** By id, the keys: the rank of the texture's name, and the two halves of `zOrder`. */
  #ranks = new Int32Array(0);
  #low = new Int32Array(0);
  #high = new Int32Array(0);
  readonly #starts = new Int32Array(DIGIT_MASK + 1);
  readonly #bits = new DataView(new ArrayBuffer(8));

  /** `all` is the id of every sprite, ascending. */
  sort(all: Int32Array, sprite: ComponentColumns<SpriteComponent>): void {
    const { visible, texture, zOrder } = sprite;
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
    this.#cutIntoRuns(all, visible);
  }

  #allocate(capacity: number): void {
    [this.ids, this.slots, this.#spare, this.#ranks, this.#low, this.#high] = Array.from(
      { length: 6 },
      () => new Int32Array(capacity),
    );
  }

  /** The depths have served, so their arrays now hold each sprite's run and each run's cursor. */
  #cutIntoRuns(all: Int32Array, visible: Uint8Array): void {
    const { ids, slots, ends } = this, ranks = this.#ranks, runOf = this.#low, cursors = this.#high;
    let run = -1;
    for (let i = 0, start = 0, rank = -1; i < this.#count; i++) {
      const id = ids[i];
      if (ranks[id] !== rank) {
        rank = ranks[id];
        cursors[++run] = start = i;
      }
      runOf[id] = run;
      slots[id] = i - start;
    }
    for (let i = 0; i < all.length; i++) {
      if (visible[all[i]]) ids[cursors[runOf[all[i]]]++] = all[i];
    }
    for (let i = 0; i <= run; i++) ends[i] = cursors[i];
    truncate(ends, run + 1);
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
