import type { ComponentType } from "./component.ts";
import type { Entity } from "./entity.ts";
import type { Registry } from "./registry.ts";
import { enlarged, type Store } from "./store.ts";

/**
 * The entities that have some components, kept up to date. A loop visits, in order of id, those
 * that matched when it began and still match at their turn, so its body may create, change and
 * destroy anything.
 */
export interface EntityQuery extends Iterable<Entity> {
  /** How many entities match. */
  readonly size: number;
  /** The match with the lowest id. */
  readonly first: Entity | undefined;
  /**
   * The ids of the matches, ascending, for hot loops over columns. The array does not follow
   * changes: after one, `ids` is a new array.
   */
  readonly ids: Int32Array;
  /** Whether an entity matches. */
  has(entity: Entity): boolean;
  /** The query for those of the matches that have none of `types`. */
  without(...types: ComponentType[]): EntityQuery;
  /** Loops over the matches. It allocates nothing while they stay the same. */
  forEach(visit: (entity: Entity) => void): void;
  /** The matches, in a new array. */
  toArray(): Entity[];
}

/** Makes a query. `all` is not empty. */
export function createQuery(
  registry: Registry,
  all: readonly ComponentType[],
  none: readonly ComponentType[],
  forGame: boolean,
): EntityQuery {
  return new BitQuery(registry, all, none, forGame);
}

/** Intersects the stores' bit sets when asked, so that adding and removing cost it nothing. */
class BitQuery implements EntityQuery {
  readonly #registry: Registry;
  readonly #all: Store[];
  readonly #none: Store[];
  /** A game may change anything in a loop over `ids`, so those it has are never overwritten. */
  readonly #forGame: boolean;
  #members: Int32Array = new Int32Array(0);
  #size = 0;
  #version = -1;
  #buffer = new Int32Array(0);
  #ids = this.#buffer;
  #idsAreStale = true;
  /** Replaced, never changed, since a loop may be reading it. */
  #entities: Entity[] | undefined;

  constructor(
    registry: Registry,
    all: readonly ComponentType[],
    none: readonly ComponentType[],
    forGame: boolean,
  ) {
    this.#forGame = forGame;
    this.#registry = registry;
    this.#all = all.map((type) => registry.store(type));
    this.#none = none.map((type) => registry.store(type));
  }

  get size(): number {
    this.#refresh();
    return this.#size;
  }

  get first(): Entity | undefined {
    this.#refresh();
    const members = this.#members;
    for (let word = 0; word < members.length; word++) {
      if (members[word] !== 0) return this.#registry.entities[32 * word + lowestBit(members[word])];
    }
    return undefined;
  }

  get ids(): Int32Array {
    this.#refresh();
    if (!this.#idsAreStale) return this.#ids;
    const size = this.#size;
    if (this.#forGame) this.#ids = new Int32Array(size);
    else if (this.#ids.length !== size) {
      if (this.#buffer.length < size) this.#buffer = new Int32Array(2 * size);
      this.#ids = this.#buffer.subarray(0, size);
    }
    listBits(this.#members, this.#ids);
    this.#idsAreStale = false;
    return this.#ids;
  }

  has(entity: Entity): boolean {
    const { id } = entity, all = this.#all, none = this.#none;
    if (this.#registry.entities[id] !== entity) return false;
    for (let i = 0; i < all.length; i++) if (!all[i].has(id)) return false;
    for (let i = 0; i < none.length; i++) if (none[i].has(id)) return false;
    return true;
  }

  without(...types: ComponentType[]): EntityQuery {
    const typesOf = (stores: Store[]): ComponentType[] => stores.map((store) => store.type);
    const none = [...typesOf(this.#none), ...types];
    return this.#registry.query(typesOf(this.#all), none, this.#forGame);
  }

  forEach(visit: (entity: Entity) => void): void {
    const entities = this.#snapshot();
    for (let i = 0; i < entities.length; i++) if (this.has(entities[i])) visit(entities[i]);
  }

  *[Symbol.iterator](): Iterator<Entity> {
    for (const entity of this.#snapshot()) if (this.has(entity)) yield entity;
  }

  toArray(): Entity[] {
    return [...this.#snapshot()];
  }

  #snapshot(): Entity[] {
    this.#refresh();
    return this.#entities ??= this.#listEntities();
  }

  #listEntities(): Entity[] {
    const ids: number[] = [], { entities } = this.#registry;
    listBits(this.#members, ids);
    return ids.map((id) => entities[id]!);
  }

  #refresh(): void {
    const all = this.#all, none = this.#none;
    let version = 0;
    for (let i = 0; i < all.length; i++) version += all[i].version;
    for (let i = 0; i < none.length; i++) version += none[i].version;
    if (version === this.#version) return;
    this.#version = version;

    const words = all[0].members.length;
    if (this.#members.length < words) this.#members = enlarged(this.#members, words);
    const members = this.#members;
    let size = 0, changes = 0;
    for (let word = 0; word < words; word++) {
      let bits = all[0].members[word];
      if (bits === 0 && members[word] === 0) continue;
      for (let i = 1; i < all.length; i++) bits &= all[i].members[word];
      for (let i = 0; i < none.length; i++) bits &= ~none[i].members[word];
      changes |= members[word] ^ bits;
      members[word] = bits;
      size += countBits(bits);
    }
    this.#size = size;
    if (changes !== 0) this.#idsAreStale = true;
    // The same ids may belong to other entities by now.
    this.#entities = undefined;
  }
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

/** Population count, by summing ever wider groups of bits. */
function countBits(bits: number): number {
  const pairs = (bits & 0x55555555) + ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function listBits(words: Int32Array, out: Int32Array | number[]): void {
  for (let word = 0, count = 0; word < words.length; word++) {
    for (let bits = words[word]; bits !== 0; bits &= bits - 1) {
      out[count++] = 32 * word + lowestBit(bits);
    }
  }
}
