import { Emitter } from "../../core/emitter.ts";
import { EventQueue } from "../../core/event_queue.ts";
import { FixedClock } from "../../core/fixed_clock.ts";
import type { ShapeIndex } from "../geometry/shape_index.ts";
import type { EditJournal } from "../map/journal.ts";
import type { TileMaterial } from "../map/tile_material.ts";
import type { TileStore } from "../map/tile_store.ts";
import { Move } from "../move/move.ts";
import type { Actor, Driver } from "./actor.ts";
import { ActorMover } from "./moving/actor_mover.ts";
import { type Item, without } from "./item.ts";
import { FoundItems, ItemGrid } from "./item_grid.ts";
import { ItemList } from "./item_list.ts";
import { Obstacles } from "./moving/obstacles.ts";
import type { Projectile } from "./projectile.ts";
import { Sensor } from "./sensing/sensor.ts";
import { Sleep } from "./moving/sleep.ts";
import type { KinematicSolid } from "./solid.ts";
import { Starts } from "./moving/starts.ts";
import type { PlatformerWorldEvents } from "./types.ts";
import type { Zone } from "./zone.ts";

/** Side of the broad phase's smallest cell, in tiles. */
const CELL_TILES = 4;

/** What a world held at its first update, snapshot or restore. Stored bytes start from it. */
export interface SetUp {
  readonly journal: EditJournal;
  readonly items: readonly Item[];
  readonly drivers: readonly Driver[];
}

/** The move that a solid is making. Only one moves at a time, so all share this. */
export class Leg {
  /** Where the whole move ends, and where its horizontal or vertical part does. */
  goalX = 0;
  goalY = 0;
  toX = 0;
  toY = 0;
  /** The tolerance at that distance from the origin, in pixels. */
  flush = 0;
}

/** The inside of a `PlatformerWorld`, which its items and controllers share. */
export class WorldState {
  readonly actors: ItemList<Actor> = new ItemList();
  readonly solids: ItemList<KinematicSolid> = new ItemList();
  readonly pickups: ItemList<Item> = new ItemList();
  readonly zones: ItemList<Zone> = new ItemList();
  readonly projectiles: ItemList<Projectile> = new ItemList();
  readonly clock: FixedClock = new FixedClock();
  ticks = 0;
  /** The id of the next item or controller. */
  nextId = 0;
  setUp: SetUp | undefined;

  readonly store: TileStore;
  readonly level: ShapeIndex;
  /** The broad phase. Actors that block nobody are listed only once something has looked for them. */
  readonly blockerGrid: ItemGrid<Actor>;
  readonly actorGrid: ItemGrid<Actor>;
  readonly solidGrid: ItemGrid<KinematicSolid>;
  readonly pickupGrid: ItemGrid<Item>;
  readonly zoneGrid: ItemGrid<Zone>;
  listsActors = false;
  /** False while no actor has followed a jump path, which saves each tick a pass over them. */
  hasHadPilots = false;
  /** The label of the newest item. Items that are made alike share one. */
  lastLabel: TileMaterial | undefined;
  readonly found: FoundItems = new FoundItems();

  /** Events wait here until the tick is over, or until the end of a call between two updates. */
  readonly queue: EventQueue = new EventQueue();
  readonly events: Emitter<PlatformerWorldEvents> = new Emitter<PlatformerWorldEvents>(
    ["tick", "hazard", "pickup", "crush", "overlap", "separate", "enter", "leave", "hit"],
    this.queue,
  );
  /** Each way of moving an actor takes its distance from `move.x` and `move.y`. */
  readonly move: Move = new Move();
  readonly leg: Leg = new Leg();
  readonly starts: Starts = new Starts();
  readonly obstacles: Obstacles;
  readonly sensor: Sensor;
  readonly sleep: Sleep;
  readonly mover: ActorMover;

  constructor(store: TileStore) {
    const { cellWidth, cellHeight } = store.grids[0];
    const cell = CELL_TILES * Math.max(cellWidth, cellHeight);
    this.store = store;
    this.level = store.index;
    this.blockerGrid = new ItemGrid(cell);
    this.actorGrid = new ItemGrid(cell);
    this.solidGrid = new ItemGrid(cell);
    this.pickupGrid = new ItemGrid(cell);
    this.zoneGrid = new ItemGrid(cell);
    this.obstacles = new Obstacles(this);
    this.sensor = new Sensor(this);
    this.sleep = new Sleep(this);
    this.mover = new ActorMover(this);
  }

  /** Every list of items. */
  get lists(): ItemList<Item>[] {
    return [this.actors, this.solids, this.pickups, this.zones, this.projectiles];
  }

  /** Ends the set-up, if it has not ended. */
  begin(): SetUp {
    return this.setUp ?? this.#recordSetUp();
  }

  /** Puts a new item in the world. */
  add<T extends Item>(item: T): T {
    item.id = this.nextId++;
    this.#listOf(item).add(item);
    this.index(item);
    return item;
  }

  /** Takes out an item that is in the world, with the zones that follow it. */
  remove(item: Item): void {
    item.isRemoved = true;
    item.arrive();
    this.#listOf(item).noteRemoval();
    this.unindex(item);
    if (item.role === "actor") (item as Actor).followers.forEach((zone) => this.remove(zone));
    const { follow } = item as Partial<Zone>;
    if (follow) follow.followers = without(follow.followers, item as Zone);
  }

  /** Lists an item in the broad phase. */
  index(item: Item): void {
    this.#gridOf(item)?.add(item);
    this.sleep.wakeAround(item);
    this.#review();
  }

  /** Takes an item out of the broad phase. */
  unindex(item: Item): void {
    if (item.slot < 0) return;
    this.sleep.wakeAround(item);
    this.#gridOf(item)!.remove(item);
    if (this.blockerGrid.count === 0) this.sleep.wakeAll();
    this.#review();
  }

  /** Tells the broad phase, and the zones that follow an actor, that it has moved. */
  moved(actor: Actor): void {
    const { followers } = actor;
    if (actor.stillTicks > 0) this.sleep.wake(actor);
    for (let i = 0; i < followers.length; i++) followers[i].place();
    if (actor.slot >= 0) this.reindex(actor, actor.blocking ? this.blockerGrid : this.actorGrid);
  }

  /** Tells its grid that an item has moved. */
  reindex(item: Item, grid: ItemGrid<Item> | undefined = this.#gridOf(item)): void {
    if (item.slot < 0) return;
    if (this.sleep.sleepers > 0) this.sleep.noteMove(item, grid!);
    grid!.update(item);
  }

  /** Appends to `found` the actors that touch its area. */
  searchActors(): void {
    if (!this.listsActors) this.#listActors();
    this.blockerGrid.search(this.found);
    this.actorGrid.search(this.found);
  }

  #review(): void {
    this.obstacles.hasItems = this.solidGrid.count + this.blockerGrid.count > 0;
    this.sensor.review();
  }

  #recordSetUp(): SetUp {
    return this.setUp = {
      journal: this.store.openJournal(),
      items: this.lists.flatMap(({ items }) => items),
      drivers: this.actors.items.flatMap(({ driver }) => driver ?? []),
    };
  }

  #listActors(): void {
    this.listsActors = true;
    for (const actor of this.actors.items) if (!actor.blocking) this.actorGrid.add(actor);
  }

  #listOf({ role }: Item): ItemList<Item> {
    return this[`${role}s`];
  }

  #gridOf(item: Item): ItemGrid<Item> | undefined {
    if (item.role === "projectile") return;
    if (item.role !== "actor") return this[`${item.role}Grid`];
    if ((item as Actor).blocking) return this.blockerGrid;
    return this.listsActors ? this.actorGrid : undefined;
  }
}

/** The inside of each `PlatformerWorld`, for the functions that take snapshots. */
export const STATE_OF: WeakMap<object, WorldState> = /* @__PURE__ */ new WeakMap();
