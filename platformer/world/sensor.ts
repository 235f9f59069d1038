import type { Actor } from "./actor.ts";
import { type Item, itemOf } from "./item.ts";
import { BoxProbe } from "../geometry/box_probe.ts";
import { EVERY_KIND, HAZARD } from "../kinds.ts";
import { ItemList } from "./item_list.ts";
import { describe, type Edges, type PlacedShape, type PlacedShapes } from "../geometry/shape.ts";
import { ShapeIndex } from "../geometry/shape_index.ts";
import type { WorldState } from "./state.ts";
import type { TileShape } from "../tile.ts";

/** Finds the hazards and pickups that actors pass, and reports each once for each visit. */
export class Sensor {
  readonly pickups: ItemList<Item> = new ItemList();
  /** For each pickup, the function that takes it out of the index. */
  readonly #removers = new Map<Item, () => void>();
  readonly #index = new ShapeIndex();
  readonly #probe: BoxProbe = new BoxProbe(this);
  readonly #stage: WorldState;
  /** The new pieces on one leg of a move, with the part of the leg after which each is met. */
  readonly #met: { piece: PlacedShape; time: number }[] = [];

  constructor(stage: WorldState) {
    this.#stage = stage;
  }

  /** Whether anyone listens. If not, there is nothing to look for. */
  get isNeeded(): boolean {
    return this.#stage.events.has("hazard") || this.#stage.events.has("pickup");
  }

  addPickup(pickup: Item): void {
    this.pickups.add(pickup);
    const shape = pickup.toShape();
    this.#index.add(shape);
    this.#removers.set(pickup, () => this.#index.remove(shape));
  }

  removePickup(pickup: Item): void {
    this.pickups.remove(pickup);
    this.#removers.get(pickup)!();
    this.#removers.delete(pickup);
  }

  /** Adds to `found` the hazards and the pickups whose bounding boxes touch `area`. */
  gather(area: Edges, _kinds: number, found: PlacedShapes): void {
    this.#stage.gather(area, HAZARD, found);
    this.#index.gather(area, EVERY_KIND, found);
  }

  /** Notes where an actor is about to move from. */
  start(actor: Actor): void {
    this.#probe.place(actor, HAZARD);
  }

  /** Follows the move that the actor has made since `start`, leg by leg. */
  follow(actor: Actor, trail: readonly number[], length: number): void {
    const probe = this.#probe, { near } = probe, met = this.#met;
    for (let leg = 0; leg < length; leg += 2) {
      probe.stepX = trail[leg] - probe.x;
      probe.stepY = trail[leg + 1] - probe.y;
      probe.cover();
      for (let i = 0; i < near.count; i++) {
        const piece = near.items[i];
        if (!actor.sensed.has(piece) && probe.meets(piece)) met.push({ piece, time: probe.time });
      }
      if (met.length > 0) {
        for (const { piece } of met.splice(0).sort(byTimeThenPlace)) this.touch(actor, piece);
      }
      probe.x = trail[leg];
      probe.y = trail[leg + 1];
    }
  }

  /** Reports a piece, unless the actor is already on it. */
  touch(actor: Actor, piece: PlacedShape): void {
    if (actor.sensed.has(piece)) return;
    actor.sensed.copy(piece, 0);
    const item = itemOf(piece), stage = this.#stage;
    if (item && this.#removers.has(item)) stage.report("pickup", { actor, pickup: item }, item);
    else stage.report("hazard", { actor, tile: describe(piece) as TileShape }, item);
  }

  /** Forgets the pieces that the actor has left. */
  prune(actor: Actor): void {
    const { sensed } = actor, { items, count } = sensed;
    if (count === 0) return;
    this.start(actor);
    sensed.count = 0;
    for (let i = 0; i < count; i++) if (this.#probe.overlaps(items[i])) sensed.copy(items[i], 0);
  }
}

function byTimeThenPlace(
  { piece: a, time: timeA }: { piece: PlacedShape; time: number },
  { piece: b, time: timeB }: { piece: PlacedShape; time: number },
): number {
  return timeA - timeB || a.y + a.shape.top - (b.y + b.shape.top) ||
    a.x + a.shape.left - (b.x + b.shape.left);
}
