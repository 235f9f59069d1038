import { checkKeys, checkPoint2, checkPositive, checkType } from "../core/check.ts";
import { MAX_TICKS, TICK } from "../core/fixed_clock.ts";
import type { ComponentColumns, ComponentType, ComponentView } from "./kernel/component.ts";
import { checkUUID, TagComponent, UUIDIndex } from "./kernel/identity.ts";
import { type Point2, type Pose2, TransformComponent } from "./transform/transform.ts";
import type { Entity } from "./kernel/entity.ts";
import type { SceneEvents } from "./kernel/events.ts";
import { createPose, type DrawColumns, Poses } from "./transform/poses.ts";
import { explode, type ExplosionOptions } from "./combat/explosion.ts";
import { checkPrefab, type Prefab } from "./kernel/prefab.ts";
import type { EntityQuery } from "./kernel/query.ts";
import { Registry } from "./kernel/registry.ts";
import { Schedule } from "./kernel/schedule.ts";
import { type SceneFilter, type SceneRayHit, SceneSearch } from "./space/search.ts";
import { originOf } from "./snapshot/origin.ts";
import { Sweeps } from "./motion/sweeps.ts";
import type { System } from "./kernel/system.ts";

/** What a scene is made with. */
export interface SceneOptions {
  /**
   * How many of the game's units make a metre: 32 for a game in pixels whose people are some 50
   * tall. It scales every default length and speed. planck is tuned for bodies of 0.1 to 10 m, so
   * too small a value makes them sluggish and too large a one makes them sink into each other.
   * @default {1}
   */
  unitsPerMeter?: number;
}

const NO_FILTER: SceneFilter = {};
/** How many times `dispose` destroys what `onRemove` listeners have made before it drops them. */
const DISPOSAL_ROUNDS = 8;

/**
 * Entities, their components, and the systems that run them. `new Scene()` has no systems;
 * {@linkcode createScene} gives the standard ones. When a listener or a system throws, the call
 * that ran it finishes its work and then throws the first such error.
 */
export class Scene {
  /** How many of the game's units make a metre. */
  readonly unitsPerMeter: number;
  readonly #registry: Registry;
  readonly #schedule: Schedule;
  readonly #poses: Poses;

  /** Makes an empty scene with no systems. */
  constructor(options: SceneOptions = {}) {
    const action = "create a scene";
    const { unitsPerMeter = 1 } = checkKeys(action, "options", options, ["unitsPerMeter"]);
    this.unitsPerMeter = checkPositive(action, "unitsPerMeter", unitsPerMeter);
    this.#registry = new Registry(this, unitsPerMeter);
    this.#schedule = new Schedule(this.#registry);
    this.#poses = this.#registry.part(Poses);
  }

  /** How many entities are alive. */
  get entityCount(): number {
    return this.#registry.count;
  }

  /** The bitecs world, to read. Its ids are {@linkcode Entity.id}, and its components the types. */
  get world(): object {
    return this.#registry.world;
  }

  /** Makes an entity that has only a `TagComponent`. */
  createEntity(tag: string = "Entity"): Entity {
    this.#checkOpen("create an entity");
    checkType("create an entity", "tag", tag, "string");
    const entity = this.#registry.createWith(TagComponent, { tag });
    this.#registry.rethrow();
    return entity;
  }

  /**
   * Makes an entity from a list of `[component, values?]`, and puts it at `at` if that is given.
   * The `onAdd` listeners run once it is whole. If any part is refused, nothing is made.
   */
  spawn<Data extends readonly object[]>(prefab: Prefab<Data>, at?: Point2): Entity {
    const action = "spawn", registry = this.#registry;
    this.#checkOpen(action);
    const parts: Prefab[number][] = [[TagComponent], ...checkPrefab(action, prefab as Prefab)];
    if (at !== undefined) {
      const { x, y } = checkPoint2(action, "at", at);
      parts.push([TransformComponent, { x, y }]);
    }
    const entity = registry.spawn(parts);
    registry.rethrow();
    return entity;
  }

  /** Destroys an entity and its descendants. Returns false if it was destroyed already. */
  destroyEntity(entity: Entity): boolean {
    const registry = this.#registry;
    const destroyed = registry.destroy(registry.checkEntity("destroy an entity", "entity", entity));
    registry.rethrow();
    return destroyed;
  }

  /** The living entity that has an id, as a query's `ids` or bitecs gives it. */
  getEntity(id: number): Entity | undefined {
    return Number.isInteger(id) ? this.#registry.entities[id] : undefined;
  }

  /** The entity of lowest id that has a tag. It searches them all, so keep the result. */
  findEntityByTag(tag: string): Entity | undefined {
    const tags = this.#registry.store(TagComponent).columns.tag;
    return this.getEntity(tags.indexOf(checkType("find an entity", "tag", tag, "string")));
  }

  /** Every entity that has a tag, in order of id. */
  findEntitiesByTag(tag: string): Entity[] {
    const tags = this.#registry.store(TagComponent).columns.tag;
    checkType("find entities", "tag", tag, "string");
    return this.#living().filter(({ id }) => tags[id] === tag);
  }

  /** The entity whose `UUIDComponent` holds `uuid`. */
  findEntityByUUID(uuid: bigint): Entity | undefined {
    return this.#registry.part(UUIDIndex).entities.get(checkUUID("find an entity", "uuid", uuid));
  }

  /** The entities that have all of the components. The result stays up to date: keep it. */
  query(...types: [ComponentType, ...ComponentType[]]): EntityQuery {
    if (types.length === 0) throw new TypeError("Cannot query: name at least one component");
    return this.#registry.query(types, [], true);
  }

  /**
   * The arrays that hold a component, for hot loops. The object stays, but creating an entity may
   * replace its arrays, so take them from it afresh. Writes to them are not checked or noticed.
   */
  getColumns<Data extends object>(type: ComponentType<Data>): ComponentColumns<Data> {
    const store = this.#registry.store(type);
    store.exposed = true;
    return store.columns;
  }

  /** Listens to an event, which comes after the step. Returns a function that stops listening. */
  on<Name extends keyof SceneEvents>(
    name: Name,
    listener: (event: SceneEvents[Name]) => void,
  ): () => void {
    return this.#registry.outbox.events.on(name, listener);
  }

  /** Calls `listener` once for each entity that gains a component from now on, with its values set. */
  onAdd<Data extends object>(
    type: ComponentType<Data>,
    listener: (entity: Entity, component: ComponentView<Data>) => void,
  ): () => void {
    return this.#watch("add", type, listener);
  }

  /** Calls `listener` once for each entity that loses a component, while it can still be read. */
  onRemove<Data extends object>(
    type: ComponentType<Data>,
    listener: (entity: Entity, component: ComponentView<Data>) => void,
  ): () => void {
    return this.#watch("remove", type, listener);
  }

  #watch<Data extends object>(
    change: "add" | "remove",
    type: ComponentType<Data>,
    listener: (entity: Entity, component: ComponentView<Data>) => void,
  ): () => void {
    checkType("listen", "listener", listener, "function");
    const store = this.#registry.store(type), { listeners } = store;
    let listening = true;
    const entry = (entity: Entity): void =>
      void (listening && listener(entity, store.view(entity)));
    listeners[change] = [...listeners[change], entry];
    return () => {
      listening = false;
      listeners[change] = listeners[change].filter((other) => other !== entry);
    };
  }

  /** The systems in the order that they run, in a new array. */
  get systems(): System[] {
    return this.#schedule.systems;
  }

  /** Adds a system after the others of its phase, and returns it. */
  addSystem<Kind extends System>(system: Kind): Kind {
    this.#checkOpen("add a system");
    this.#schedule.add(system);
    return system;
  }

  /** Removes a system, and returns whether the scene had it. */
  removeSystem(system: System): boolean {
    const removed = this.#schedule.remove(system);
    this.#registry.rethrow();
    return removed;
  }

  /** The first system of a class. Throws if there is none. */
  getSystem<Kind extends System>(Class: abstract new (...parameters: never) => Kind): Kind {
    const system = this.tryGetSystem(Class);
    if (system) return system;
    throw new Error(`Cannot get ${Class.name}: the scene does not have one`);
  }

  /** The first system of a class, or undefined. */
  tryGetSystem<Kind extends System>(
    Class: abstract new (...parameters: never) => Kind,
  ): Kind | undefined {
    return this.#schedule.find(Class);
  }

  /** Whether `systemTimes` is kept. It is off at first. */
  get profiling(): boolean {
    return this.#schedule.timed;
  }

  set profiling(on: boolean) {
    this.#schedule.timed = checkType("set profiling", "the value", on, "boolean");
  }

  /** While `profiling`, the milliseconds that each system has taken since the last update began. */
  get systemTimes(): ReadonlyMap<System, number> {
    return this.#schedule.times;
  }

  /**
   * Advances by a frame of `dt` seconds: the fixed steps of 1/60 s that are due, 8 at most, then
   * the presentation phase once. Time beyond those 8 is dropped, and 0 is a pause.
   */
  update(dt: number): void {
    this.#checkIdle("update");
    this.#run(this.#registry.clock.advance(dt), dt);
  }

  /**
   * Advances by exactly one fixed step, as a frame of 1/60 s does, presentation phase and all. It
   * leaves the time that `update` has carried over as it is.
   */
  step(): void {
    this.#checkIdle("step");
    this.#run(1, TICK);
  }

  /** How many fixed steps have been run. During one, it does not count that one yet. */
  get ticks(): number {
    return this.#registry.ticks;
  }

  #checkIdle(action: string): void {
    this.#checkOpen(action);
    if (this.#registry.updating) throw new Error(`Cannot ${action}: the scene is already updating`);
  }

  #run(steps: number, dt: number): void {
    const registry = this.#registry;
    originOf(registry);
    registry.updating = true;
    registry.depth++;
    this.#schedule.resetTimes();
    for (let step = 0; step < steps; step++) this.#step();
    registry.heavy?.commit();
    this.#schedule.run("presentation", Math.min(dt, MAX_TICKS * TICK), this.fraction);
    registry.depth--;
    registry.updating = false;
    registry.rethrow();
  }

  #step(): void {
    const schedule = this.#schedule, registry = this.#registry;
    registry.outbox.hold();
    registry.stepping = true;
    this.#poses.beginStep();
    registry.part(Sweeps).start();
    schedule.run("logic", TICK);
    schedule.run("physics", TICK);
    schedule.run("sync", TICK);
    schedule.run("light", TICK);
    registry.heavy?.sweepCarried();
    schedule.run("late", TICK);
    registry.stepping = false;
    registry.outbox.release();
    registry.ticks++;
  }

  /** Calls the `onRender` of each system that has one, in running order. */
  render(camera?: unknown): void {
    this.#schedule.render(camera);
    this.#registry.rethrow();
  }

  /** How far the present lies past the last fixed step, from 0 to 1. */
  get fraction(): number {
    return this.#registry.clock.fraction;
  }

  /**
   * Where to draw an entity, in world space: between its last two fixed steps, by `fraction`. One
   * that is new or was teleported is drawn where it is.
   */
  getDrawTransform(entity: Entity, out: Pose2 = createPose()): Pose2 {
    this.#registry.checkEntity("get a draw transform", "entity", entity);
    // Only for its error, which says why there is none.
    if (!entity.hasComponent(TransformComponent)) entity.getComponent(TransformComponent);
    return this.#poses.world(entity.id, 1 - this.fraction, out);
  }

  /** The same for every entity that has a transform, by id. The next call overwrites the arrays. */
  getDrawColumns(): DrawColumns {
    return this.#poses.drawAll(1 - this.fraction);
  }

  /**
   * The heavy entities and crowd agents that overlap a circle, each once and in order of id. They
   * replace what `out` held.
   */
  queryCircle(
    center: Point2,
    radius: number,
    filter: SceneFilter = NO_FILTER,
    out: Entity[] = [],
  ): Entity[] {
    return this.#registry.part(SceneSearch).circle(center, radius, filter, out);
  }

  /** The same for a box that is not turned. */
  queryBox(
    center: Point2,
    halfWidth: number,
    halfHeight: number,
    filter: SceneFilter = NO_FILTER,
    out: Entity[] = [],
  ): Entity[] {
    return this.#registry.part(SceneSearch).box(center, halfWidth, halfHeight, filter, out);
  }

  /** Up to `count` heavy entities and crowd agents, those whose surface is nearest first. */
  queryNearest(
    point: Point2,
    count: number = 1,
    filter: SceneFilter = NO_FILTER,
    out: Entity[] = [],
  ): Entity[] {
    return this.#registry.part(SceneSearch).nearest(point, count, filter, out);
  }

  /** The first heavy entity or crowd agent on a ray, or null. `direction` may have any length. */
  raycast(origin: Point2, direction: Point2, filter: SceneFilter = NO_FILTER): SceneRayHit | null {
    const search = this.#registry.part(SceneSearch);
    return search.cast("cast a ray", origin, 0, direction, filter, false)[0] ?? null;
  }

  /** Every heavy entity and crowd agent on a ray, each once, nearest first. */
  raycastAll(origin: Point2, direction: Point2, filter: SceneFilter = NO_FILTER): SceneRayHit[] {
    return this.#registry.part(SceneSearch).cast("cast a ray", origin, 0, direction, filter, true);
  }

  /** The first heavy entity or crowd agent that a circle meets as it moves along a ray, or null. */
  castCircle(
    center: Point2,
    radius: number,
    direction: Point2,
    filter: SceneFilter = NO_FILTER,
  ): SceneRayHit | null {
    const search = this.#registry.part(SceneSearch);
    return search.cast("cast a circle", center, radius, direction, filter, false)[0] ?? null;
  }

  /**
   * Whether the straight line between two entities or points is clear. `filter` chooses what may
   * block it, as for a ray; the two entities never do. A destroyed entity is not seen.
   */
  canSee(a: Entity | Point2, b: Entity | Point2, filter: SceneFilter = NO_FILTER): boolean {
    return this.#registry.part(SceneSearch).canSee(a, b, filter);
  }

  /**
   * Pushes and hurts the heavy entities and crowd agents round a point, each once, and less with
   * distance. Returns those that it reached.
   */
  explode(at: Point2, options: ExplosionOptions): Entity[] {
    this.#checkOpen("explode");
    return explode(this.#registry, at, options);
  }

  /** Destroys every entity, detaches every system and drops every listener. Twice is harmless. */
  dispose(): void {
    const registry = this.#registry;
    if (this.#registry.disposed) return;
    const destroyAll = (): void => this.#living().forEach((entity) => registry.destroy(entity));
    for (let round = 0; round < DISPOSAL_ROUNDS && registry.count > 0; round++) destroyAll();
    registry.disposed = true;
    for (const system of this.systems.reverse()) this.#schedule.remove(system);
    registry.forgetListeners();
    destroyAll();
    registry.rethrow();
  }

  #living(): Entity[] {
    return this.#registry.entities.filter((entity) => entity !== undefined);
  }

  #checkOpen(action: string): void {
    if (this.#registry.disposed) throw new Error(`Cannot ${action}: the scene has been disposed`);
  }
}
