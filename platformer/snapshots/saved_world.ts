// A snapshot in memory: records of the items, beside their handles.

import { type ActorEvent, post, type WaitingEvent } from "../world/sensing/actor_events.ts";
import type { Item } from "../world/item.ts";
import type { ItemList } from "../world/item_list.ts";
import type { WorldState } from "../world/state.ts";
import { type MapEdits, restoreEdits, saveEdits } from "./map_edits.ts";
import * as records from "./records.ts";

/** The records of each list of pickups. Pickups never move, so snapshots share them. */
const PICKUPS = /* @__PURE__ */ new WeakMap<readonly Item[], records.PickupRecord[]>();

/** All that can change in a world. */
export class SavedWorld {
  readonly stage: WorldState;
  readonly ticks: number;
  readonly ticksOwed: number;
  readonly nextId: number;
  readonly edits: MapEdits;
  /** The handles, as in `WorldState.lists`. */
  readonly lists: readonly (readonly Item[])[];
  readonly actors: readonly records.ActorRecord[];
  readonly solids: readonly records.SolidRecord[];
  readonly pickups: readonly records.PickupRecord[];
  readonly zones: readonly records.ZoneRecord[];
  readonly projectiles: readonly records.ProjectileRecord[];
  /** What a solid did as it was added between two updates. Listeners hear of it later. */
  readonly events: readonly ActorEvent[];

  constructor(stage: WorldState) {
    this.stage = stage;
    this.ticks = stage.ticks;
    this.ticksOwed = stage.clock.ticksOwed;
    this.nextId = stage.nextId;
    this.edits = saveEdits(stage.begin().journal);
    this.lists = stage.lists.map(({ copy }) => copy);
    this.actors = stage.actors.items.map((actor) => new records.ActorRecord(actor));
    this.solids = stage.solids.items.map(records.recordSolid);
    this.zones = stage.zones.items.map(records.recordZone);
    this.projectiles = stage.projectiles.items.map(records.recordProjectile);
    const pickups = stage.pickups.copy;
    if (!PICKUPS.has(pickups)) PICKUPS.set(pickups, pickups.map(records.recordPickup));
    this.pickups = PICKUPS.get(pickups)!;
    this.events = stage.queue.waiting.map(({ posted }) => posted![1] as WaitingEvent)
      .filter((event) => event.isTrue());
  }

  /** Puts its own world back as it was. */
  restore(): void {
    const { stage, actors } = this;
    restoreEdits(stage.begin().journal, this.edits);
    if (stage.pickups.copy !== this.lists[2]) this.pickups.forEach(records.restoreItem);
    restoreLists(stage, this.lists, () => {
      for (let i = 0; i < actors.length; i++) actors[i].restore();
      restoreEach(this.solids, records.restoreSolid);
      restoreEach(this.zones, records.restoreZone);
      restoreEach(this.projectiles, records.restoreProjectile);
    });
    for (let i = 0; i < actors.length; i++) actors[i].pilot?.load(actors[i].pilotState);
    restoreProgress(stage, this);
  }
}

function restoreEach<T extends Item, Own>(
  saved: readonly records.ItemRecord<T, Own>[],
  restoreOwn: (item: T, own: Own) => void,
): void {
  for (const record of saved) {
    records.restoreItem(record);
    restoreOwn(record.item, record.own);
  }
}

/** Makes these the items of a world. `fill` sets their state, and the broad phase then follows. */
export function restoreLists(
  stage: WorldState,
  copies: readonly (readonly Item[])[],
  fill: () => void,
): void {
  stage.sleep.wakeAll();
  const { lists } = stage;
  const isNew = lists.map((list, i) => list.copy !== copies[i]);
  lists.forEach((list, i) => isNew[i] && replace(stage, list, copies[i]));
  fill();
  lists.forEach(({ items }, i) => {
    if (!isNew[i] && lists[i] === stage.pickups) return;
    for (let j = 0; j < items.length; j++) {
      if (items[j].slot >= 0) stage.reindex(items[j]);
      else if (isNew[i]) stage.index(items[j]);
    }
  });
}

function replace(stage: WorldState, list: ItemList<Item>, wanted: readonly Item[]): void {
  const { items } = list;
  for (const item of items) item.isRemoved = true;
  for (const item of wanted) item.isRemoved = false;
  for (const item of items) {
    if (!item.isRemoved) continue;
    item.arrive();
    stage.unindex(item);
  }
  list.replace(wanted);
}

/** Sets the counts, the clock and the events that wait. */
export function restoreProgress(
  stage: WorldState,
  saved: Pick<SavedWorld, "ticks" | "ticksOwed" | "nextId" | "events">,
): void {
  stage.ticks = saved.ticks;
  stage.clock.ticksOwed = saved.ticksOwed;
  stage.nextId = saved.nextId;
  stage.queue.waiting.length = 0;
  for (const { name, actor, piece } of saved.events) post(name, actor, piece);
}
