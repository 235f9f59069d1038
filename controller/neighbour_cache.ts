import type { Neighbourhood } from "../grid/walking/neighbourhood.ts";

// An entry: the area in quarters of a metre, the world's version, two counts, and the parts' slots.
const VERSION = 4, SOLIDS = 5, COUNT = 6, SLOTS = 7, ENTRY = 15;
/** The largest number that an entry holds. */
const LARGEST = 0x3fffffff;

/**
 * The parts that each character last had round it, so that most updates do not ask the broad phase.
 * No result depends on it.
 */
export class NeighbourCache {
  #entries = new Int32Array(0);

  /** Makes room for so many characters, and forgets everything. */
  resize(count: number): void {
    this.#entries = new Int32Array(count * ENTRY).fill(-1);
  }

  forget(index: number): void {
    this.#entries[index * ENTRY + VERSION] = -1;
  }

  /** Gives a neighbourhood what was kept for a character, if that still holds. None is kept for −1. */
  recall(index: number, near: Neighbourhood): void {
    near.version = -1;
    near.isFresh = near.isRecalled = false;
    if (index < 0) return;
    const entries = this.#entries, at = (index & 0xffffff) * ENTRY, { world, parts, slots } = near;
    const version = entries[at + VERSION];
    near.minX = entries[at] / 4;
    near.minZ = entries[at + 1] / 4;
    near.maxX = entries[at + 2] / 4;
    near.maxZ = entries[at + 3] / 4;
    if (version !== world.version) {
      if (!world.moves!.spares(near, version)) return;
      entries[at + VERSION] = world.version <= LARGEST ? world.version : -1;
    }
    near.version = world.version;
    near.isRecalled = true;
    near.solidCount = entries[at + SOLIDS];
    const count = near.count = entries[at + COUNT];
    for (let i = 0; i < count; i++) parts[i] = world.index.at(slots[i] = entries[at + SLOTS + i]);
  }

  /** Keeps what a neighbourhood has gathered, if it fits. */
  keep(index: number, near: Neighbourhood): void {
    const entries = this.#entries, at = index * ENTRY, { slots, count, version } = near;
    // Rounded inward, as the parts are known only within the area.
    const minX = entries[at] = Math.ceil(4 * near.minX),
      minZ = entries[at + 1] = Math.ceil(4 * near.minZ);
    const maxX = entries[at + 2] = Math.floor(4 * near.maxX),
      maxZ = entries[at + 3] = Math.floor(4 * near.maxZ);
    const fits = count <= ENTRY - SLOTS && Math.max(-minX, -minZ, maxX, maxZ, version) <= LARGEST;
    entries[at + VERSION] = fits ? version : -1;
    entries[at + SOLIDS] = near.solidCount;
    entries[at + COUNT] = count;
    for (let i = 0; fits && i < count; i++) entries[at + SLOTS + i] = slots[i];
  }
}
