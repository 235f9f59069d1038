import type { Entity } from "../kernel/entity.ts";
import type { EntityCollisionEvent } from "../kernel/events.ts";
import type { Registry } from "../kernel/registry.ts";
import { truncate } from "../kernel/store.ts";

/** Two entities that touch, or did when the listeners last heard: solidly, or by a sensor. */
export interface CollisionPair {
  /** Never changed, and so shared with snapshots: listeners get copies. */
  readonly event: EntityCollisionEvent;
  /** How many of their shapes touch. */
  touches: number;
  /** Whether the listeners have been told of its start. */
  announced: boolean;
  /** Whether it is among those that the next `publish` looks at. */
  listed: boolean;
  /** Its index in `all`. */
  place: number;
}

/** By `entityA`, then `entityB`. Ids would not do: a pair outlives its entities until it ends. */
type Pairs = Map<Entity, Map<Entity, CollisionPair>>;

/**
 * Turns touches between shapes into events between entities. A pair that parts and meets again
 * between two calls of `publish`, as when a collider is rebuilt, makes no event.
 */
export class Collisions {
  readonly #registry: Registry;
  readonly #solid: Pairs = new Map();
  readonly #sensed: Pairs = new Map();
  #all: CollisionPair[] = [];
  readonly #changed: CollisionPair[] = [];

  constructor(registry: Registry) {
    this.#registry = registry;
  }

  find(a: Entity, b: Entity, isSensor: boolean): CollisionPair | undefined {
    const pairs = this.#pairs(isSensor);
    return pairs.get(a)?.get(b) ?? pairs.get(b)?.get(a);
  }

  /** Makes the pair of two entities that have none, with no touches yet. */
  open(event: EntityCollisionEvent): CollisionPair {
    const pair = { event, touches: 0, announced: false, listed: false, place: this.#all.length };
    this.#all.push(pair);
    this.#index(pair);
    return pair;
  }

  /** Every pair. */
  get all(): readonly CollisionPair[] {
    return this.#all;
  }

  /** The pairs that have been counted since the last `publish`, in that order. */
  get changed(): readonly CollisionPair[] {
    return this.#changed;
  }

  /** Makes these the pairs, in this order, with no event. Those that it has already cost little. */
  replaceAll(pairs: readonly CollisionPair[]): void {
    const old = this.#all, missing = pairs.filter((pair) => old[pair.place] !== pair);
    this.#all = pairs.slice();
    pairs.forEach((pair, place) => {
      pair.place = place;
      pair.listed = false;
    });
    for (const pair of old) if (pairs[pair.place] !== pair) this.#unindex(pair);
    for (const pair of missing) this.#index(pair);
    truncate(this.#changed, 0);
  }

  /** Adds to the touches of a pair, or takes from them. */
  count(pair: CollisionPair, change: number): void {
    pair.touches += change;
    if (!pair.listed) this.#changed.push(pair);
    pair.listed = true;
  }

  /** Queues the events for what has changed. Call it only when every touch has been looked for. */
  publish(): void {
    const changed = this.#changed;
    for (let i = 0; i < changed.length; i++) this.#queue(changed[i], this.#settle(changed[i]));
    truncate(changed, 0);
  }

  #queue(pair: CollisionPair, parted: boolean): void {
    const { events } = this.#registry.outbox, { event } = pair;
    events.later(() => {
      if (!pair.announced && event.entityA.isValid && event.entityB.isValid) {
        pair.announced = true;
        events.deliver("collisionStart", { ...event });
      }
      if (parted && pair.announced) events.deliver("collisionEnd", { ...event });
    });
  }

  #pairs(isSensor: boolean): Pairs {
    return isSensor ? this.#sensed : this.#solid;
  }

  #index(pair: CollisionPair): void {
    const { entityA, entityB, isSensor } = pair.event, pairs = this.#pairs(isSensor);
    const partners = pairs.get(entityA) ?? new Map<Entity, CollisionPair>();
    pairs.set(entityA, partners.set(entityB, pair));
  }

  #unindex({ event: { entityA, entityB, isSensor } }: CollisionPair): void {
    const pairs = this.#pairs(isSensor), partners = pairs.get(entityA);
    if (partners?.delete(entityB) && partners.size === 0) pairs.delete(entityA);
  }

  /** Forgets a pair that no longer touches, and returns whether it did. */
  #settle(pair: CollisionPair): boolean {
    const all = this.#all;
    pair.listed = false;
    if (pair.touches > 0 || all[pair.place] !== pair) return false;
    const last = all.pop()!;
    if (last !== pair) all[last.place = pair.place] = last;
    this.#unindex(pair);
    return true;
  }
}
