// A state as the tree that bytes hold. docs/snapshots_ecs.md describes the tree.

import type { UserValues } from "../../core/stored/mod.ts";
import type { Definition } from "../kernel/component.ts";
import { birthOf, type Entity } from "../kernel/entity.ts";
import { UUIDComponent } from "../kernel/identity.ts";
import type { Registry } from "../kernel/registry.ts";
import { BUILT_IN, OF_THE_LEVEL, refuseNamesakes } from "./components.ts";
import { livesIn, storeHandles } from "./handles.ts";
import { hashLevel } from "./hash.ts";
import { originOf } from "./origin.ts";
import { entryOf } from "./pages.ts";
import { storeParticles } from "./particles.ts";
import { idsIn, type SavedTable, type SceneState } from "./state.ts";

/** What a state is written or read with. */
export interface Translation {
  readonly action: string;
  readonly registry: Registry;
  readonly values: UserValues;
  /** The game's components, by the names that bytes know them by. */
  readonly components: ReadonlyMap<string, Definition>;
}

export function writeState(state: SceneState, translation: Translation): object {
  const { action, registry, components } = translation;
  const builtIn = new Map<string, object>(), own = new Map<string, object>();
  for (const [type, table] of state.tables) {
    const isBuiltIn = BUILT_IN.includes(type), tables = isBuiltIn ? builtIn : own;
    const alias = isBuiltIn ? undefined : [...components].find(([, other]) => other === type);
    const name = alias?.[0] ?? type.name;
    if (tables.has(name)) refuseNamesakes(action, name);
    tables.set(name, writeTable(state, type, table, translation));
  }
  const living = Array.from({ length: state.lastId + 1 }, (_, id) => entryOf(state.entities, id))
    .filter((entity) => entity !== undefined) as Entity[];
  return {
    unitsPerMeter: registry.unitsPerMeter,
    level: hashLevel(registry),
    ticks: state.ticks,
    ticksOwed: state.ticksOwed,
    births: state.births,
    birthsOfSetUp: originOf(registry).births,
    entities: living.map((entity) => birthOf(entity) - entity.id),
    freeIds: state.freeIds,
    builtIn: inOrder(builtIn),
    own: inOrder(own),
    records: storeHandles(state, state.records),
    particles: state.particles && storeParticles(state.particles),
    bodies: storeHandles(state, state.bodies),
  };
}

function inOrder(tables: ReadonlyMap<string, object>): object {
  return Object.fromEntries([...tables].sort(([a], [b]) => a < b ? -1 : 1));
}

function writeTable(
  state: SceneState,
  type: Definition,
  { members, columns }: SavedTable,
  { registry, values }: Translation,
): object {
  const store = registry.store(type), origin = originOf(registry);
  const level = OF_THE_LEVEL.includes(type) ? origin.level.get(store) : undefined;
  const isAsInLevel = (id: number): boolean =>
    livesIn(state, origin.entities[id]) &&
    level?.get(id)?.every((value, i) =>
        isSameValue(value, entryOf(columns.get(store.slots[i].name)!, id))
      ) === true;
  const all = idsIn(members), asInLevel = new Set(level && all.filter(isAsInLevel));
  const ids = all.filter((id) => !asInLevel.has(id));

  const fields = [...columns].map(([name, pages]) => {
    const { kind } = type.fields.get(name)!, entries = ids.map((id) => entryOf(pages, id));
    if (kind === "entity") {
      return [name, {
        kind,
        rows: compact(entries.map((each) => livesIn(state, each) ? each.id : 0)),
      }];
    }
    if (kind !== "value") return [name, { kind, rows: compact(entries as number[]) }];
    const places = new Map<unknown, number>(), stored: unknown[] = [];
    const rows = entries.map((value, i) => {
      if (!places.has(value)) {
        const owner = `${type.name} of entity ${ids[i]}`;
        places.set(value, stored.length);
        stored.push(type === UUIDComponent ? `${value}` : values.store(value, owner, name));
      }
      return places.get(value)!;
    });
    return [name, { kind, rows: compact(rows), values: stored }];
  });
  return {
    ids: toRuns(ids),
    asInLevel: toRuns([...asInLevel]),
    fields: Object.fromEntries(fields),
  };
}

/** An empty list is the same as any other, since reading bytes makes new ones. */
function isSameValue(a: unknown, b: unknown): boolean {
  return Object.is(a, b) || [a, b].every((list) => Array.isArray(list) && list.length === 0);
}

/** One number if all are the same. Whole numbers take less room in a plain array. */
function compact(numbers: number[]): number | number[] | Float64Array {
  if (numbers.length > 0 && numbers.every((each) => Object.is(each, numbers[0]))) return numbers[0];
  return numbers.every(Number.isInteger) ? numbers : Float64Array.from(numbers);
}

/** Ascending ids as runs: how many are skipped, how many follow, and so on. */
function toRuns(ids: readonly number[]): number[] {
  const runs: number[] = [];
  ids.forEach((id, i) => {
    const skipped = id - (i === 0 ? 0 : ids[i - 1] + 1);
    if (i === 0 || skipped > 0) runs.push(skipped, 1);
    else runs[runs.length - 1]++;
  });
  return runs;
}
