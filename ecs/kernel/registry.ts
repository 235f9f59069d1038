import { addComponent, addEntity, createEntityIndex, removeComponent, removeEntity } from "bitecs";
import { refuse } from "../../core/check.ts";
import { FixedClock } from "../../core/fixed_clock.ts";
import { createBitecsWorld, type IdPool } from "./bitecs_world.ts";
import { type ComponentType, type ComponentView, definitionOf } from "./component.ts";
import { createHandle, Entity, registryOfEntity } from "./entity.ts";
import type { HeavyTier } from "../physics/heavy_tier.ts";
import type { Origin } from "../snapshot/origin.ts";
import { Outbox } from "./outbox.ts";
import { createQuery, type EntityQuery } from "./query.ts";
import type { Scene } from "../scene.ts";
import { type EntityListener, Store, type Values } from "./store.ts";

const FIRST_CAPACITY = 256;

/** Snapshots copy a column in pages of 2 to this power of ids. */
export const PAGE_BITS = 10;

/** The calls that one addition or removal owes to listeners. */
interface Round {
  readonly entity: Entity;
  readonly listeners: readonly EntityListener[];
  next: number;
}

const registries = new WeakMap<Scene, Registry>();

/** The registry behind a scene. */
export function registryOf(scene: Scene): Registry {
  return registries.get(scene) ?? refuse("use the scene", "scene", "a Scene", scene, "Scene");
}

/**
 * The entities and components of one scene: what `Scene`, `Entity` and the built-in systems
 * share. bitecs hands out ids and knows every membership. Queries read the stores' own bit sets,
 * because a bitecs query allocates and commits removals under any loop that is running.
 *
 * No method here throws a listener's error. Each is kept until the outermost public call has
 * finished its work and calls `rethrow`.
 */
export class Registry {
  readonly scene: Scene;
  readonly unitsPerMeter: number;
  readonly ids: IdPool = createEntityIndex();
  readonly world: object = createBitecsWorld(this.ids);
  readonly clock: FixedClock = new FixedClock();
  /** The data of each component that has been used. */
  readonly stores: Store[] = [];
  readonly outbox: Outbox = new Outbox(this);
  /** The living entities, by id. */
  readonly entities: (Entity | undefined)[] = [undefined];
  /**
   * By page, whether no entity has come, gone or been written to through a store since the latest
   * snapshot or restore.
   */
  readonly settled: boolean[] = [];
  /** The length of every column. */
  capacity = FIRST_CAPACITY;
  count = 0;
  /** How many fixed steps have been run. */
  ticks = 0;
  /** How many entities have been made. */
  births = 0;
  /** How many times a snapshot has been restored. A cache that outlives one checks this. */
  restores = 0;
  /** The scene as the game set it up, from its first update, snapshot or restore. */
  origin: Origin | undefined;
  /** Whether an update or a restore is running. */
  updating = false;
  disposed = false;
  /** Whether a fixed step of the scene is running. */
  stepping = false;
  /** Above zero during an update or a listener, which keep errors for their caller. */
  depth = 0;
  /** Counts the moments at which crowd agents may have moved. */
  moves = 0;
  /** The crowd agents, once something keeps an index of where they are. */
  crowd: Pick<Store, "has"> | undefined;
  /** The attached physics system's bodies. */
  heavy: HeavyTier | undefined;
  /** The entities that are destroyed with another. */
  childrenOf: ((entity: Entity) => Iterable<Entity> | undefined) | undefined;

  readonly #storesByType = new Map<ComponentType, Store>();
  readonly #queries = new Map<string, EntityQuery>();
  readonly #parts = new Map<unknown, unknown>();
  /** By id, the entities whose destruction has begun. */
  readonly #dying: (Entity | undefined)[] = [undefined];
  readonly #rounds: Round[] = [];
  readonly #errors: unknown[] = [];

  constructor(scene: Scene, unitsPerMeter: number) {
    this.scene = scene;
    this.unitsPerMeter = unitsPerMeter;
    registries.set(scene, this);
  }

  store<Data extends object>(type: ComponentType<Data>): Store<Data> {
    let store = this.#storesByType.get(type);
    if (!store) {
      const definition = definitionOf("use a component", type);
      store = new Store(definition, this.capacity, this.unitsPerMeter, this.unsettle);
      this.stores.push(store);
      this.#storesByType.set(type, store);
    }
    return store as Store<Data>;
  }

  /** Drops every `onAdd`, `onRemove` and event listener. */
  forgetListeners(): void {
    for (const { listeners } of this.stores) listeners.add = listeners.remove = [];
    this.outbox.events.clear();
  }

  /**
   * The one query for entities that have all of `all` and none of `none`. A game's is apart from the
   * library's, whose `ids` are overwritten in place.
   */
  query(
    all: readonly ComponentType[],
    none: readonly ComponentType[] = [],
    forGame: boolean = false,
  ): EntityQuery {
    const keyOf = (types: readonly ComponentType[]): string =>
      [...new Set(types.map((type) => this.stores.indexOf(this.store(type))))].sort().join();
    const key = `${keyOf(all)}/${keyOf(none)}/${forGame}`;
    if (!this.#queries.has(key)) this.#queries.set(key, createQuery(this, all, none, forGame));
    return this.#queries.get(key)!;
  }

  /** This scene's one instance of a class, made on first use. */
  part<Part>(Kind: new (registry: Registry) => Part): Part {
    let part = this.#parts.get(Kind);
    if (!part) this.#parts.set(Kind, part = new Kind(this));
    return part as Part;
  }

  /** Returns `entity` if it is a handle from this scene, living or not. */
  checkEntity(action: string, name: string, entity: Entity): Entity {
    if (!(entity instanceof Entity)) refuse(action, name, "an entity", entity, "Entity");
    if (registryOfEntity(entity) === this) return entity;
    throw new RangeError(`Cannot ${action}: ${name} belongs to another scene`);
  }

  isDying(entity: Entity): boolean {
    return this.#dying[entity.id] === entity;
  }

  create(): Entity {
    const id = addEntity(this.world);
    this.reserve(id);
    this.count++;
    this.unsettle(id);
    this.#dying[id] = undefined;
    return this.entities[id] = createHandle(this, id, this.births++);
  }

  /** Notes that the entity at an id, or a row of it, has changed. */
  readonly unsettle = (id: number): void => {
    this.settled[id >> PAGE_BITS] = false;
  };

  /** Makes an entity with one component, which requires no other. `values` have been checked. */
  createWith(type: ComponentType, values: Values): Entity {
    const entity = this.create(), store = this.store(type);
    store.insert(entity, values);
    addComponent(this.world, entity.id, type);
    this.#call(store.type.rules.added, entity, values);
    this.notify(entity, store.listeners.add);
    return entity;
  }

  /** Makes room in every column for an id. */
  reserve(id: number): void {
    if (id < this.capacity) return;
    while (id >= this.capacity) this.capacity *= 2;
    for (const store of this.stores) store.grow(this.capacity);
  }

  add<Data extends object>(
    entity: Entity,
    type: ComponentType<Data>,
    values: object,
  ): ComponentView<Data> {
    const store = this.store(type);
    const additions = new Map<Store, Values>();
    this.#plan(entity, store, values, additions);
    if (store.has(entity.id)) {
      store.assign(entity, additions.get(store)!);
      return store.view(entity);
    }
    for (const [added, checked] of additions) {
      added.insert(entity, checked);
      addComponent(this.world, entity.id, added.type);
    }
    const view = store.view(entity);
    this.#announce(entity, additions);
    return view;
  }

  /** Makes an entity with all of some components. If one is refused, nothing has happened. */
  spawn(parts: readonly (readonly [ComponentType, object?])[]): Entity {
    const entity = this.create(), { id } = entity, all = new Map<Store, Values>();
    try {
      for (const [type, values = {}] of parts) {
        const additions = new Map<Store, Values>();
        this.#plan(entity, this.store(type), values, additions);
        for (const [store, checked] of additions) {
          if (all.has(store)) store.overwrite(id, checked);
          else store.insert(entity, checked);
          all.set(store, { ...all.get(store), ...checked });
        }
      }
    } catch (error) {
      for (const store of all.keys()) store.delete(id);
      this.#forget(id);
      this.births--;
      throw error;
    }
    for (const store of all.keys()) addComponent(this.world, id, store.type);
    this.#announce(entity, all);
    return entity;
  }

  /** Runs the rules of components that have just been stored, and then their listeners. */
  #announce(entity: Entity, additions: Map<Store, Values>): void {
    const outer = this.#rounds.length;
    for (const added of additions.keys()) this.#owe(entity, added.listeners.add);
    for (const added of additions.keys()) {
      this.#call(added.type.rules.added, entity, additions.get(added));
    }
    this.#pay(entity, outer);
  }

  /** Checks a component and those it requires, and lists them, the required ones first. */
  #plan(entity: Entity, store: Store, values: object, additions: Map<Store, Values>): void {
    const { name, requires, excludes } = store.type;
    if (!entity.isValid || this.isDying(entity)) {
      throw new Error(`Cannot add ${name}: entity ${entity.id} has been destroyed`);
    }
    if (store.leaving.has(entity)) throw new Error(`Cannot add ${name}: it is being removed`);
    const checked = store.check(entity, values);
    for (const rival of excludes) {
      if (!entity.hasComponent(rival)) continue;
      throw new RangeError(`Cannot add ${name}: an entity has it or ${rival.name}, never both`);
    }
    for (const type of requires) {
      const required = this.store(type);
      if (required.has(entity.id) && !required.leaving.has(entity)) continue;
      this.#plan(entity, required, {}, additions);
    }
    additions.set(store, checked);
  }

  remove(entity: Entity, type: ComponentType): boolean {
    const store = this.store(type), { id } = entity;
    if (!entity.isValid || !store.has(id)) return false;
    if (store.leaving.has(entity) || this.isDying(entity)) return false;
    const needy = this.stores.find((other) =>
      other.has(id) && other.type.requires.includes(store.type)
    );
    if (needy) throw new Error(`Cannot remove ${type.name}: ${needy.type.name} requires it`);

    store.leaving.add(entity);
    const outer = this.#rounds.length;
    this.#owe(entity, store.listeners.remove);
    this.#pay(entity, outer, 0);
    store.leaving.delete(entity);
    if (!entity.isValid) return true;
    this.#call(store.type.rules.removed, entity);
    store.delete(id);
    removeComponent(this.world, id, type);
    return true;
  }

  /** Destroys an entity and its descendants. All stay readable until every listener has run. */
  destroy(root: Entity): boolean {
    if (!root.isValid || this.isDying(root)) return false;
    const doomed = [root];
    for (const entity of doomed) {
      this.#dying[entity.id] = entity;
      for (const child of this.childrenOf?.(entity) ?? []) {
        if (!this.isDying(child)) doomed.push(child);
      }
    }
    for (const entity of doomed) {
      const outer = this.#rounds.length;
      for (const store of this.stores) {
        const { remove } = store.listeners;
        if (remove.length === 0 || !store.has(entity.id) || store.leaving.has(entity)) continue;
        this.#owe(entity, remove);
      }
      this.#pay(entity, outer, 0);
    }
    for (const entity of doomed) this.#free(entity);
    return true;
  }

  #free(entity: Entity): void {
    const { id } = entity;
    for (const store of this.stores) {
      if (store.has(id)) this.#call(store.type.rules.removed, entity);
    }
    for (const store of this.stores) if (store.has(id)) store.delete(id);
    this.#forget(id);
  }

  #forget(id: number): void {
    removeEntity(this.world, id);
    this.unsettle(id);
    this.entities[id] = this.#dying[id] = undefined;
    this.count--;
  }

  /** Calls the `onAdd` or the `onRemove` listeners of one component of an entity. */
  notify(entity: Entity, listeners: readonly EntityListener[]): void {
    const outer = this.#rounds.length;
    this.#owe(entity, listeners);
    this.#pay(entity, outer);
  }

  #owe(entity: Entity, listeners: readonly EntityListener[]): void {
    if (listeners.length > 0) this.#rounds.push({ entity, listeners, next: 0 });
  }

  /**
   * Makes the calls owed for `entity` from round `first` on, then drops all but `outer` rounds. A
   * removal starts at 0: when a listener causes it, the listeners after that one get their turn
   * first, while the data is still there.
   */
  #pay(entity: Entity, outer: number, first: number = outer): void {
    const rounds = this.#rounds;
    for (let i = first; i < rounds.length; i++) {
      const round = rounds[i];
      if (round.entity !== entity) continue;
      while (round.next < round.listeners.length) this.#call(round.listeners[round.next++], entity);
    }
    while (rounds.length > outer) rounds.pop();
  }

  /** Calls a listener or a rule, and keeps its error for `rethrow`. */
  #call(
    listener: ((entity: Entity, values?: Values) => void) | undefined,
    entity: Entity,
    values?: Values,
  ): void {
    if (!listener) return;
    this.depth++;
    try {
      listener(entity, values);
    } catch (error) {
      this.report(error);
    }
    this.depth--;
  }

  /** Keeps an error for `rethrow`. */
  report(error: unknown): void {
    if (this.#errors.length === 0) this.#errors.push(error);
  }

  /** Throws the first error kept, unless an outer call is still at work. */
  rethrow(): void {
    if (this.depth === 0 && this.#errors.length > 0) throw this.#errors.pop();
  }
}
