// The components of a stored tree, checked and turned back into pages.

import { show } from "../../core/check.ts";
import { refuseDamaged } from "../../core/stored/mod.ts";
import * as is from "../../core/stored/shapes.ts";
import type { Definition } from "../kernel/component.ts";
import { createHandle, type Entity } from "../kernel/entity.ts";
import { type ComponentField, isReadOnly } from "../kernel/field.ts";
import type { Column } from "../kernel/store.ts";
import { ColliderComponent, piecesOf } from "../physics/collider.ts";
import { BUILT_IN, OF_BODIES, OF_THE_LEVEL } from "./components.ts";
import { originOf } from "./origin.ts";
import { type Pages, toPages } from "./pages.ts";
import type { SavedTable } from "./state.ts";
import type { Translation } from "./write.ts";

/** One field of a component: a number for each row, or one for all. */
export interface StoredField {
  kind: ComponentField<unknown>["kind"];
  rows: number | ArrayLike<number>;
  /** Of a field of values, those that the rows point to. */
  values: unknown[];
}

export interface StoredTable {
  /** The entities that the fields have rows for. */
  ids: number[];
  /** Those that have the component as the level has it. */
  asInLevel: number[];
  fields: Record<string, StoredField>;
}

/** Checks a stored component. `isAlive` is by id. */
export function tableShape(isAlive: Uint8Array): is.Shape<StoredTable> {
  const runs: is.Shape<number[]> = (value) => {
    const ids: number[] = [];
    let id = 0;
    is.array(is.integer(0, isAlive.length))(value).forEach((count, i) => {
      if (i % 2 === 0) return id += count;
      for (; count > 0; count--) {
        ids.push(isAlive[id] ? id++ : is.mismatch("of living entities", value));
      }
    });
    return ids;
  };
  const rows: is.Shape<StoredField["rows"]> = (value) =>
    typeof value === "number"
      ? value
      : (Array.isArray(value) ? is.array(is.double) : is.typed(Float64Array))(value);
  const field = is.object({
    kind: is.oneOf(["number", "boolean", "entity", "value"]),
    rows,
    values: is.optional(is.array(is.unknown), []),
  });
  return is.where(
    is.object({ ids: runs, asInLevel: runs, fields: is.record(field) }),
    "a table with a row for each entity",
    ({ ids, fields }) =>
      Object.values(fields).every(({ rows }) =>
        typeof rows === "number" || rows.length === ids.length
      ),
  );
}

/** The number in one row of a field. */
export function rowOf({ rows }: StoredField, row: number): number {
  return typeof rows === "number" ? rows : rows[row];
}

/** A field that the bytes lack takes its default, and one that the component lacks is skipped. */
export function readTable(
  type: Definition,
  { ids, asInLevel, fields }: StoredTable,
  entities: readonly (Entity | undefined)[],
  translation: Translation,
): SavedTable {
  const { action, registry } = translation, { length } = entities;
  const members = new Int32Array(Math.ceil(length / 32)), columns = new Map<string, Column>();
  for (const id of [...ids, ...asInLevel]) members[id >> 5] |= 1 << id;
  const level = OF_THE_LEVEL.includes(type)
    ? originOf(registry).level.get(registry.store(type))
    : undefined;
  if (asInLevel.some((id) => !level?.has(id))) {
    refuseDamaged(action, `${type.name} is to come from the level, which does not have it`);
  }
  [...type.fields].forEach(([name, field], place) => {
    if (isReadOnly(field)) return;
    const column: Column = field.kind === "number"
      ? new Float64Array(length)
      : field.kind === "boolean"
      ? new Uint8Array(length)
      : new Array(length).fill(null);
    const read = Object.hasOwn(fields, name)
      ? readerOf(type, name, fields[name], entities, translation)
      : () => field.initial(registry.unitsPerMeter);
    ids.forEach((id, row) => column[id] = read(row, id));
    for (const id of asInLevel) column[id] = level!.get(id)![place];
    columns.set(name, column);
  });
  if (type === ColliderComponent) checkColliders(ids, columns, translation);
  const pages = [...columns].map((
    [name, column],
  ): [string, Pages] => [name, toPages(column, length, members)]);
  return { members, columns: new Map(pages) };
}

/** Returns what gives the entry of a row of a stored field. */
function readerOf(
  type: Definition,
  name: string,
  stored: StoredField,
  entities: readonly (Entity | undefined)[],
  { action, values }: Translation,
): (row: number, id: number) => unknown {
  const { kind, check } = type.fields.get(name)!, label = `${type.name}.${name}`;
  if (stored.kind !== kind) {
    throw new RangeError(
      `Cannot ${action}: ${label} is of the kind ${show(kind)}, and in the bytes ${
        show(stored.kind)
      }`,
    );
  }
  const refuse = (): never => refuseDamaged(action, `${label} points to nothing`);
  const checked = new Map<number, unknown>();
  return (row, id) => {
    const number = rowOf(stored, row);
    if (kind === "boolean") return number ? 1 : 0;
    if (kind === "entity") return number === 0 ? null : entities[number] ?? refuse();
    // A game may write any number to a column, but the rigid-body engine must be given none such.
    if (kind === "number") return OF_BODIES.includes(type) ? check(action, label, number) : number;
    if (!checked.has(number)) {
      if (!(number in stored.values)) refuse();
      const value = values.restore(stored.values[number], `${type.name} of entity ${id}`, name);
      // A check may copy, and one of the game's refs is to stay the very same object.
      const isRef = !BUILT_IN.includes(type) && values.nameOf(value) !== undefined;
      const isUnset = value === undefined || value === null;
      checked.set(
        number,
        isRef || (isUnset && !BUILT_IN.includes(type)) ? value : check(action, label, value),
      );
    }
    return checked.get(number);
  };
}

function checkColliders(
  ids: readonly number[],
  columns: ReadonlyMap<string, Column>,
  { action, registry }: Translation,
): void {
  const nobody = createHandle(registry, 0, 0);
  for (const id of ids) {
    const row = [...columns].map(([name, column]) => [name, column[id]]);
    piecesOf(action, nobody, Object.fromEntries(row));
  }
}
