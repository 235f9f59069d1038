import type { Definition } from "../kernel/component.ts";
import { isReadOnly } from "../kernel/field.ts";
import type { Registry } from "../kernel/registry.ts";
import type { Store } from "../kernel/store.ts";
import { saveBodies, type SavedBodies } from "../physics/saved_bodies.ts";
import { COMPANIONS, WRITTEN_BY_STORE } from "./components.ts";
import { isEmpty, type Pages, toPages } from "./pages.ts";
import { type SavedParticles, saveParticles } from "./particles.ts";
import { type Records, saveRecords } from "./records.ts";

/** One component in a snapshot. */
export interface SavedTable {
  /** One bit for each id. */
  readonly members: Int32Array;
  /** By name, every field but those that are read-only. */
  readonly columns: ReadonlyMap<string, Pages>;
}

/** All the state of a scene. Nothing in it is ever changed. */
export interface SceneState {
  readonly ticks: number;
  readonly ticksOwed: number;
  readonly births: number;
  /** The highest id that has been used. */
  readonly lastId: number;
  /** By id, the handle of each living entity. */
  readonly entities: Pages;
  /** The other ids, in the order that new entities will be given them. */
  readonly freeIds: readonly number[];
  /** The components that any entity has. */
  readonly tables: ReadonlyMap<Definition, SavedTable>;
  readonly records: Records;
  readonly particles: SavedParticles | null;
  readonly bodies: SavedBodies | null;
}

/** The columns that were last saved or restored, with which the next snapshot shares pages. */
export class LatestPages {
  state: Pick<SceneState, "entities" | "tables"> | undefined;
  readonly #settled: boolean[];

  constructor(registry: Registry) {
    this.#settled = registry.settled;
  }

  /** Call it while the scene is in this state. */
  keep({ entities, tables }: SceneState): void {
    this.#settled.length = entities.length;
    this.#settled.fill(true);
    this.state = { entities, tables };
  }
}

/** Which pages of a column are known to be as the latest snapshot or restore left them. */
export function settledPagesOf(
  registry: Registry,
  store: Store,
  name: string,
): readonly boolean[] | undefined {
  return !store.exposed && WRITTEN_BY_STORE.get(store.type)?.includes(name)
    ? registry.settled
    : undefined;
}

/** Copies the state of a scene that is not updating. */
export function saveState(registry: Registry): SceneState {
  const { ids: pool } = registry, length = pool.maxId + 1, latest = registry.part(LatestPages);
  const tables = new Map<Definition, SavedTable>();
  for (const store of registry.stores) {
    const { type, slots } = store;
    const { members } = registry.store(COMPANIONS.get(type) ?? type);
    if (isEmpty(members, 0, members.length)) continue;
    const last = latest.state?.tables.get(type)?.columns, columns = new Map<string, Pages>();
    for (const { name, field, column } of slots) {
      if (isReadOnly(field)) continue;
      const settled = settledPagesOf(registry, store, name);
      columns.set(name, toPages(column, length, members, last?.get(name), settled));
    }
    tables.set(type, { members: members.slice(0, Math.ceil(length / 32)), columns });
  }
  const state = {
    ticks: registry.ticks,
    ticksOwed: registry.clock.ticksOwed,
    births: registry.births,
    lastId: pool.maxId,
    entities: toPages(
      registry.entities,
      length,
      undefined,
      latest.state?.entities,
      registry.settled,
    ),
    freeIds: pool.dense.slice(pool.aliveCount),
    tables,
    records: saveRecords(registry),
    particles: saveParticles(registry),
    bodies: saveBodies(registry),
  };
  latest.keep(state);
  return state;
}

/** Whether a set of ids, as bits, holds one. */
export function hasBit(members: Int32Array | undefined, id: number): boolean {
  return members !== undefined && (members[id >> 5] & (1 << id)) !== 0;
}

/** The ids in `members` that are not in `others`, ascending. */
export function idsIn(members: Int32Array, others?: Int32Array): number[] {
  const ids: number[] = [];
  for (let word = 0; word < members.length; word++) {
    const kept = others && word < others.length ? others[word] : 0;
    for (let bits = members[word] & ~kept; bits !== 0; bits &= bits - 1) {
      ids.push(32 * word + 31 - Math.clz32(bits & -bits));
    }
  }
  return ids;
}
