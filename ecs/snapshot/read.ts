// A stored tree, checked whole and turned back into a state. Nothing here changes the scene.

import { show } from "../../core/check.ts";
import { refuseDamaged } from "../../core/stored/mod.ts";
import * as is from "../../core/stored/shapes.ts";
import { isPlain } from "../../core/stored/tree.ts";
import { BulletComponent } from "../combat/components.ts";
import { type ComponentType, type Definition, definitionOf } from "../kernel/component.ts";
import { birthOf, createHandle, Entity } from "../kernel/entity.ts";
import { TagComponent, UUIDComponent } from "../kernel/identity.ts";
import type { Registry } from "../kernel/registry.ts";
import { CrowdAgentComponent } from "../motion/components.ts";
import type { SavedBodies } from "../physics/saved_bodies.ts";
import { HierarchyComponent } from "../transform/hierarchy.ts";
import { XPGemComponent } from "../xp/components.ts";
import { BUILT_IN, COMPANIONS } from "./components.ts";
import { livesIn, replaced } from "./handles.ts";
import { hashLevel } from "./hash.ts";
import { originOf } from "./origin.ts";
import { entryOf, toPages } from "./pages.ts";
import { particlesShape } from "./particles.ts";
import { readTable, rowOf, type StoredTable, tableShape } from "./read_tables.ts";
import { recordsShape } from "./records.ts";
import { hasBit, idsIn, type SavedTable, type SceneState } from "./state.ts";
import type { Translation } from "./write.ts";

export function readState(tree: unknown, translation: Translation): SceneState {
  const { action, registry } = translation;
  const head = is.object({
    unitsPerMeter: is.positive,
    level: is.string,
    ticks: is.integer(0),
    ticksOwed: is.range(-1, 1),
    births: is.integer(0),
    birthsOfSetUp: is.integer(0),
    entities: is.array(is.integer()),
    freeIds: is.array(is.integer(1)),
  })(tree);
  checkLevel(head, translation);
  const { ticks, ticksOwed, births, freeIds } = head,
    lastId = head.entities.length + freeIds.length;
  const isAlive = new Uint8Array(lastId + 1).fill(1, 1);
  for (const id of freeIds) {
    if (!isAlive[id]) refuseDamaged(action, `the id ${id} cannot be free`);
    isAlive[id] = 0;
  }

  const stored = readComponents(tree, isAlive, translation);
  const entities = findHandles(head, isAlive, stored, registry);
  const tables = new Map<Definition, SavedTable>();
  for (const [type, table] of stored) {
    tables.set(type, readTable(type, table, entities, translation));
  }
  checkCombinations(tables, action);

  const pages = toPages(entities, lastId + 1);
  const handle: is.Shape<Entity> = (value) =>
    value instanceof Entity ? value : is.mismatch("an entity", value);
  const living = is.where(
    handle,
    "a living entity",
    (entity) => livesIn({ entities: pages }, entity),
  );
  const withHandles = handleReader(entities, registry);
  const rest = is.object({
    records: (value) => recordsShape(living, handle)(withHandles(value)),
    particles: is.nullable(particlesShape(registry.unitsPerMeter)),
    bodies: (value) => withHandles(value ?? null) as SavedBodies | null,
  })(tree);
  const state = { ticks, ticksOwed, births, lastId, entities: pages, freeIds, tables, ...rest };
  checkFamilies(state, action);
  checkUUIDs(state, action);
  return state;
}

function checkLevel(
  { unitsPerMeter, level }: { unitsPerMeter: number; level: string },
  { action, registry }: Translation,
): void {
  if (unitsPerMeter !== registry.unitsPerMeter) {
    throw new RangeError(
      `Cannot ${action}: the bytes have a unitsPerMeter of ${unitsPerMeter}, ` +
        `and the scene has ${registry.unitsPerMeter}`,
    );
  }
  if (level === hashLevel(registry)) return;
  throw new RangeError(
    `Cannot ${action}: the bytes are from another level. Set the scene up with the same static ` +
      "bodies, made in the same order, before its first update",
  );
}

/** The stored tables by their components. */
function readComponents(
  tree: unknown,
  isAlive: Uint8Array,
  { action, components }: Translation,
): Map<Definition, StoredTable> {
  const byName = is.record(is.unknown),
    { builtIn, own } = is.object({ builtIn: byName, own: byName })(tree);
  const stored = new Map<Definition, StoredTable>(), shape = tableShape(isAlive);
  for (const [name, table] of Object.entries(builtIn)) {
    const type = BUILT_IN.find((each) => each.name === name);
    if (!type) refuseDamaged(action, `Sidle has no component ${show(name)}`);
    stored.set(definitionOf(action, type), is.at(name, table, shape));
  }
  for (const [name, table] of Object.entries(own)) {
    const type = components.get(name) ??
      [...components.values()].find((each) => each.name === name);
    if (!type || BUILT_IN.includes(type) || stored.has(type)) {
      throw new RangeError(`Cannot ${action}: the bytes need ${show(name)} in options.components`);
    }
    stored.set(type, is.at(name, table, shape));
  }
  return stored;
}

/**
 * The handle of each id. An entity of the set-up has its own. So has a later one that the scene
 * still holds, as when a game loads what it has just saved: it is known by its id, its birth, its
 * tag and its components. The others are new.
 */
function findHandles(
  head: { entities: number[]; birthsOfSetUp: number },
  isAlive: Uint8Array,
  stored: ReadonlyMap<Definition, StoredTable>,
  registry: Registry,
): (Entity | undefined)[] {
  const isOther = new Uint8Array(isAlive.length), setUp = originOf(registry).entities;
  for (const type of new Set([...stored.keys(), ...registry.stores.map((store) => store.type)])) {
    if (COMPANIONS.has(type)) continue;
    const { ids = [], asInLevel = [] } = stored.get(type) ?? {};
    const saved = new Set([...ids, ...asInLevel]), store = registry.store(type);
    for (const id of saved) if (!store.has(id)) isOther[id] = 1;
    for (const id of idsIn(store.members)) if (!saved.has(id)) isOther[id] = 1;
  }
  const tags = stored.get(definitionOf("restore a scene", TagComponent)), names = tags?.fields.tag;
  const { tag } = registry.store(TagComponent).columns;
  tags?.ids.forEach((id, row) => isOther[id] |= +(names?.values[rowOf(names, row)] !== tag[id]));

  let next = 0;
  return Array.from(isAlive, (alive, id) => {
    if (!alive) return undefined;
    const birth = head.entities[next++] + id;
    const old = birth < head.birthsOfSetUp
      ? setUp[id]
      : isOther[id]
      ? undefined
      : registry.entities[id];
    return old && birthOf(old) === birth ? old : createHandle(registry, id, birth);
  });
}

/** Returns what turns the stored entities in some data into handles. */
function handleReader(
  entities: readonly (Entity | undefined)[],
  registry: Registry,
): (data: unknown) => unknown {
  const setUp = originOf(registry).entities, destroyed = new Map<string, Entity>();
  const shape = is.object({
    $entity: is.integer(1, entities.length - 1),
    gone: is.optional(is.integer()),
  });
  return (data) =>
    replaced(data, (part) => {
      if (!isPlain(part) || !Object.hasOwn(part, "$entity")) return undefined;
      const { $entity: id, gone } = shape(part), key = `${id} ${gone}`, old = setUp[id];
      if (gone === undefined) return entities[id] ?? is.mismatch("a living entity", part);
      const isOld = old && birthOf(old) === gone && old !== entities[id];
      if (!destroyed.has(key)) destroyed.set(key, isOld ? old : createHandle(registry, id, gone));
      return destroyed.get(key);
    });
}

/** Each entity has what its components require, and nothing that they exclude. */
function checkCombinations(tables: SceneState["tables"], action: string): void {
  const membersOf = (type: ComponentType): Int32Array =>
    tables.get(definitionOf(action, type))?.members ?? new Int32Array(0);
  for (const [type, { members }] of tables) {
    for (const required of type.requires) {
      const [id] = idsIn(members, membersOf(required));
      if (id === undefined) continue;
      throw new RangeError(
        `Cannot ${action}: ${type.name} requires ${required.name}, which entity ${id} lacks in the bytes`,
      );
    }
    for (const rival of type.excludes) {
      if (!idsIn(members).some((id) => hasBit(membersOf(rival), id))) continue;
      refuseDamaged(action, `an entity has both ${type.name} and ${rival.name}`);
    }
  }
  for (const [companion, type] of COMPANIONS) {
    const [a, b] = [membersOf(companion), membersOf(type)];
    if (idsIn(a, b).length + idsIn(b, a).length === 0) continue;
    refuseDamaged(action, `${companion.name} does not match ${type.name}`);
  }
}

/** Every child is listed once, may have a parent, and is in no cycle. */
function checkFamilies({ tables, records: { children } }: SceneState, action: string): void {
  const tableOf = (type: ComponentType): SavedTable | undefined =>
    tables.get(definitionOf(action, type));
  const links = tableOf(HierarchyComponent), parents = links?.columns.get("parent") ?? [];
  const parentOf = (id: number): number => (entryOf(parents, id) as Entity | null)?.id ?? 0;
  const listed = new Set(children.map(({ id }) => id)),
    ids = links ? idsIn(links.members).filter(parentOf) : [];
  const refuse = (): never => refuseDamaged(action, "the parents and children do not make trees");
  if (children.length !== ids.length || ids.some((id) => !listed.has(id))) refuse();
  const inWorldSpace = [BulletComponent, CrowdAgentComponent, XPGemComponent].map(tableOf);
  /** The child from which each entity was first reached, on the way up. */
  const reachedFrom = new Map<number, number>();
  for (const id of ids) {
    if (inWorldSpace.some((table) => hasBit(table?.members, id))) refuse();
    let above = id;
    for (; above !== 0 && !reachedFrom.has(above); above = parentOf(above)) {
      reachedFrom.set(above, id);
    }
    if (reachedFrom.get(above) === id) refuse();
  }
}

function checkUUIDs({ tables }: SceneState, action: string): void {
  const table = tables.get(definitionOf(action, UUIDComponent));
  const uuids = table
    ? idsIn(table.members).map((id) => entryOf(table.columns.get("uuid")!, id))
    : [];
  if (new Set(uuids).size < uuids.length) refuseDamaged(action, "two entities have one UUID");
}
