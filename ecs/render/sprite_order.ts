import type { ComponentColumns } from "../component.ts";
import type { SpriteComponent } from "../presentation/sprite.ts";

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
  /** The first `count` are in use. */
  ids = new Int32Array(0);
  count = 0;
  #spare = new Int32Array(0);
  /** By id, the keys: the rank of the texture's name, and the two halves of `zOrder`. */
  #ranks = new Int32Array(0);
  #low = new Int32Array(0);
  #high = new Int32Array(0);
  readonly #starts = new Int32Array(DIGIT_MASK + 1);
  readonly #bits = new DataView(new ArrayBuffer(8));

  sort(all: Int32Array, sprite: ComponentColumns<SpriteComponent>): void {
    const { visible, texture, zOrder } = sprite;
    if (this.ids.length < visible.length) this.#allocate(visible.length);
    const { ids } = this;
    let count = 0;
    for (let i = 0; i < all.length; i++) if (visible[all[i]]) ids[count++] = all[i];
    this.count = count;
    this.#rankTextures(texture);
    this.#splitDepths(zOrder);
    this.#sortBy(this.#ranks);
    this.#sortBy(this.#low);
    this.#sortBy(this.#high);
  }

  /** Where the run of sprites that starts at `start` and shares its texture ends. */
  endOfRun(start: number): number {
    const { ids, count } = this, ranks = this.#ranks, rank = ranks[ids[start]];
    let end = start + 1;
    while (end < count && ranks[ids[end]] === rank) end++;
    return end;
  }

  #allocate(capacity: number): void {
    [this.ids, this.#spare, this.#ranks, this.#low, this.#high] = Array.from(
      { length: 5 },
      () => new Int32Array(capacity),
    );
  }

  #rankTextures(texture: readonly string[]): void {
    const { ids, count } = this, ranks = this.#ranks, seen = new Map<string, number>();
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
    const { ids, count } = this, low = this.#low, high = this.#high, bits = this.#bits;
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
    const { ids, count } = this, first = keys[ids[0]];
    let differing = 0;
    for (let i = 1; i < count; i++) differing |= keys[ids[i]] ^ first;
    while (differing !== 0) {
      const shift = 31 - Math.clz32(differing & -differing);
      this.#sortByDigit(keys, shift);
      differing &= ~(DIGIT_MASK << shift);
    }
  }

  #sortByDigit(keys: Int32Array, shift: number): void {
    const { ids, count } = this, sorted = this.#spare, starts = this.#starts.fill(0);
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
