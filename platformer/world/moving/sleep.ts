import { FAR_FLUSH, FLUSH } from "../../../core/tolerances.ts";
import type { Actor } from "../actor.ts";
import type { Item } from "../item.ts";
import type { ItemGrid } from "../item_grid.ts";
import type { WorldState } from "../state.ts";

/** The `stillTicks` of an actor that sleeps. */
export const ASLEEP = 2;

/**
 * Saves resting crates from looking round on every tick. An actor sleeps while a move of no length
 * would find just what it found last time, so sleep never changes a result.
 */
export class Sleep {
  sleepers = 0;
  /** The version of the map under which they fell asleep. */
  #mapVersion = 0;
  readonly #stage: WorldState;

  constructor(stage: WorldState) {
    this.#stage = stage;
  }

  /** Notes that an actor has looked round and stayed where it was. */
  noteRest(actor: Actor): void {
    if (actor.stillTicks < ASLEEP && ++actor.stillTicks === ASLEEP) this.sleepers++;
  }

  wake(actor: Actor): void {
    if (actor.stillTicks === ASLEEP) this.sleepers--;
    actor.stillTicks = 0;
  }

  /** Wakes everyone if the map has been edited. */
  watchMap(): void {
    const { version } = this.#stage.store.raster;
    if (version === this.#mapVersion) return;
    this.#mapVersion = version;
    this.wakeAll();
  }

  wakeAll(): void {
    if (this.sleepers === 0) return;
    for (const actor of this.#stage.actors.items) this.wake(actor);
  }

  /** Wakes those that touch an item, as it comes or goes. */
  wakeAround(item: Item): void {
    if (item.role === "actor") this.wake(item as Actor);
    else if (item.role !== "solid") return;
    if (this.sleepers === 0) return;
    const { area } = this.#stage.found;
    area.right = (area.left = item.x) + item.width;
    area.bottom = (area.top = item.y) + item.height;
    this.#wakeArea();
  }

  /** Wakes those that touch an item, or touched it where its grid still has it. */
  noteMove(item: Item, grid: ItemGrid<Item>): void {
    grid.recall(item, this.#stage.found.area);
    this.#wakeArea();
    this.wakeAround(item);
  }

  #wakeArea(): void {
    const stage = this.#stage, { found } = stage, { area, count } = found;
    const margin = 1e3 * (FLUSH + FAR_FLUSH * (Math.abs(area.left) + Math.abs(area.top)));
    area.left -= margin;
    area.top -= margin;
    area.right += margin;
    area.bottom += margin;
    stage.searchActors();
    while (found.count > count) this.wake(found.items[--found.count] as Actor);
  }
}
