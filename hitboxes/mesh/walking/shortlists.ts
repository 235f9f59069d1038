// The triangles that each character last had round it, so that most steps do not ask the tree.

import { MESH_LEVEL } from "../../../core/tolerances.ts";
import type { TriangleTree } from "../tree.ts";
import { DiscSearch } from "./disc_search.ts";

/** How far past what was asked for a list reaches, in metres. A wider one lasts, but is slow to sift. */
const MARGIN = 0.25;
/** The part of that margin by which a list's disc is put ahead of the character. */
const LEAD = 0.8;

// An entry: the disc and the heights that it answers for, as floats. Then, as integers, its tree's
// serial, the count of its triangles, and those. A count that is too great for the list is still kept.
const X = 0, Z = 1, RADIUS = 2, MIN_Y = 3, MAX_Y = 4, TREE = 5, COUNT = 6, LIST = 7, ENTRY = 64;

/**
 * One list for each character. An entry says what it holds, in the frame of its mesh, so it is never
 * out of date, even when the mesh moves. No result depends on it.
 */
export class Shortlists {
  /** Input: the move of the character, in the tree's frame. */
  dx = NaN;
  dz = NaN;

  #numbers = new Float32Array(0);
  /** The same memory. */
  #words = new Int32Array(0);
  readonly #wider = new DiscSearch();

  /** Does `disc.search`, with the help of an entry. */
  search(tree: TriangleTree, disc: DiscSearch, entry: number): void {
    const at = entry * ENTRY;
    if (at >= this.#words.length) this.#grow(at + ENTRY);
    if (!this.#answers(tree, disc, at)) {
      this.#fill(tree, disc, at);
      // Far out, a float32 is too coarse to place the disc.
      if (!this.#answers(tree, disc, at)) return disc.search(tree);
    }
    const end = LIST + this.#words[at + COUNT];
    if (end > ENTRY) disc.search(tree);
    else disc.sift(tree, this.#words, at + LIST, at + end);
  }

  #answers(tree: TriangleTree, { x, z, radius, minY, maxY }: DiscSearch, at: number): boolean {
    const numbers = this.#numbers, toX = x - numbers[at + X], toZ = z - numbers[at + Z];
    return this.#words[at + TREE] === tree.serial &&
      Math.sqrt(toX * toX + toZ * toZ) + radius + MESH_LEVEL <= numbers[at + RADIUS] &&
      minY >= numbers[at + MIN_Y] && maxY <= numbers[at + MAX_Y];
  }

  #fill(tree: TriangleTree, disc: DiscSearch, at: number): void {
    const numbers = this.#numbers, words = this.#words, wider = this.#wider, { dx, dz } = this;
    const lead = LEAD * MARGIN / (Math.sqrt(dx * dx + dz * dz) || 1);
    numbers[at + X] = wider.x = Math.fround(disc.x + dx * lead);
    numbers[at + Z] = wider.z = Math.fround(disc.z + dz * lead);
    numbers[at + RADIUS] = wider.radius = Math.fround(disc.radius + MARGIN);
    numbers[at + MIN_Y] = wider.minY = Math.fround(disc.minY - MARGIN);
    numbers[at + MAX_Y] = wider.maxY = Math.fround(disc.maxY + MARGIN);
    wider.search(tree);
    const { found, count } = wider;
    words[at + TREE] = tree.serial;
    words[at + COUNT] = count;
    for (let i = 0; i < count && LIST + i < ENTRY; i++) words[at + LIST + i] = found[i];
  }

  /** Makes room for more entries, and forgets them all. */
  #grow(length: number): void {
    this.#numbers = new Float32Array(Math.max(length, 2 * this.#words.length));
    this.#words = new Int32Array(this.#numbers.buffer);
  }
}
