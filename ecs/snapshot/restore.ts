// Puts a scene back into a state, in place.

import { addComponent, addEntity, removeComponent, removeEntity } from "bitecs";
import { Entity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";
import type { Store } from "../kernel/store.ts";
import { prepareBodies } from "../physics/saved_bodies.ts";
import { BUILT_IN, COMPANIONS } from "./components.ts";
import { differences, entryOf, fromPages } from "./pages.ts";
import { restoreParticles } from "./particles.ts";
import { restoreRecords } from "./records.ts";
import { idsIn, LatestPages, type SceneState, settledPagesOf } from "./state.ts";

/** How many times `onRemove` listeners are told of what such listeners have made. */
const REMOVAL_ROUNDS = 8;

/** A component of an entity. */
type Holding = readonly [Store, Entity];

/** Restores a state. It throws before anything changes, or else keeps errors for `rethrow`. */
export function restoreState(registry: Registry, state: SceneState): void {
  const restoreBodies = prepareBodies(registry, state.bodies);
  registry.updating = true;
  registry.depth++;
  registry.outbox.hold();
  try {
    // An `onAdd` listener that sets an entity up has done so once already, before the snapshot.
    if (impose(registry, state, restoreBodies, false)) {
      impose(registry, state, prepareBodies(registry, state.bodies), true);
    }
  } finally {
    registry.outbox.discard();
    registry.outbox.release();
    registry.depth--;
    registry.updating = false;
  }
}

/**
 * Writes the state between the calls of the listeners, and returns whether the `onAdd` listeners
 * changed it. With `keepsObjects`, the objects that they stored in the game's components stay, since
 * those are a renderer's meshes and the like.
 */
function impose(
  registry: Registry,
  state: SceneState,
  restoreBodies: () => void,
  keepsObjects: boolean,
): boolean {
  announceRemovals(registry, state);
  restoreEntities(registry, state);
  for (const type of state.tables.keys()) registry.store(type);
  const gained = registry.stores.flatMap((store) =>
    restoreStore(registry, store, state, keepsObjects)
  );
  registry.ticks = state.ticks;
  registry.clock.ticksOwed = state.ticksOwed;
  registry.births = state.births;
  registry.restores++;
  registry.part(LatestPages).keep(state);
  restoreRecords(registry, state.records);
  restoreParticles(registry, state.particles);
  restoreBodies();

  const before = countEdits(registry);
  for (const [store, entity] of gained.sort(([, a], [, b]) => a.id - b.id)) {
    if (entity.isValid && store.has(entity.id)) registry.notify(entity, store.listeners.add);
  }
  return countEdits(registry) !== before;
}

function countEdits({ stores, births }: Registry): number {
  return stores.reduce((sum, { version, writes }) => sum + version + writes, births);
}

/** The ids that belong to another entity, or to none, in the state. */
function replacedIds(registry: Registry, state: SceneState): number[] {
  const { entities, settled } = registry, last = registry.part(LatestPages).state?.entities;
  const length = Math.max(entities.length, state.lastId + 1);
  return differences(state.entities, entities, length, last, settled);
}

/** Calls the `onRemove` listeners of all that is about to go, once each, while it can be read. */
function announceRemovals(registry: Registry, state: SceneState): void {
  const heard = registry.stores.filter(({ listeners }) => listeners.remove.length > 0);
  for (let round = 0, told = heard.length; round < REMOVAL_ROUNDS && told > 0; round++) {
    const replaced = replacedIds(registry, state);
    const lost = heard.flatMap((store) => {
      const dropped = idsIn(store.members, state.tables.get(store.type)?.members);
      return [...replaced.filter((id) => store.has(id)), ...dropped]
        .map((id): Holding => [store, registry.entities[id]!]);
    });
    told = 0;
    for (const [store, entity] of lost.sort(([, a], [, b]) => a.id - b.id)) {
      if (!entity.isValid || !store.has(entity.id) || store.leaving.has(entity)) continue;
      store.leaving.add(entity);
      registry.notify(entity, store.listeners.remove);
      told++;
    }
  }
  for (const store of heard) store.leaving.clear();
}

/** Gives each id its entity, with no components where that is another, and orders the free ids. */
function restoreEntities(registry: Registry, state: SceneState): void {
  const { entities, world, ids: pool } = registry, replaced = replacedIds(registry, state);
  for (const id of replaced) {
    registry.unsettle(id);
    if (!entities[id]) continue;
    for (const store of registry.stores) if (store.has(id)) store.delete(id);
    removeEntity(world, id);
    entities[id] = undefined;
  }
  registry.reserve(state.lastId);
  while (entities.length <= state.lastId) entities.push(undefined);
  entities.length = state.lastId + 1;
  pool.dense.length = pool.aliveCount;
  for (const id of replaced) {
    const entity = entryOf(state.entities, id) as Entity | undefined;
    if (!entity) continue;
    // bitecs gives out the first of its free ids.
    pool.dense.push(id);
    entities[addEntity(world)] = entity;
  }
  for (const id of state.freeIds) pool.dense.push(id);
  pool.maxId = state.lastId;
  registry.count = pool.aliveCount;
}

/** Restores one component, and returns what its `onAdd` listeners are to be told. */
function restoreStore(
  registry: Registry,
  store: Store,
  state: SceneState,
  keepsObjects: boolean,
): Holding[] {
  const { world, entities } = registry, { type } = store, table = state.tables.get(type);
  let gained: number[] = [];
  if (!COMPANIONS.has(type)) {
    for (const id of idsIn(store.members, table?.members)) {
      store.delete(id);
      removeComponent(world, id, type);
    }
    if (table) gained = idsIn(table.members, store.members);
    for (const id of gained) addComponent(world, id, type);
    if (table) store.members.set(table.members);
  }
  const isKept = keepsObjects && !BUILT_IN.includes(type) ? isGamesObject : undefined;
  const last = registry.part(LatestPages).state?.tables.get(type)?.columns;
  for (const { name, column } of store.slots) {
    const pages = table?.columns.get(name), settled = settledPagesOf(registry, store, name);
    if (pages) fromPages(pages, column, isKept, last?.get(name), settled);
  }
  store.restored(gained.length > 0);
  return store.listeners.add.length === 0 ? [] : gained.map((id) => [store, entities[id]!]);
}

function isGamesObject(value: unknown): boolean {
  return Object(value) === value && !(value instanceof Entity);
}
