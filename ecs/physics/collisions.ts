import type { Entity } from "../kernel/entity.ts";
import type { EntityCollisionEvent } from "../kernel/events.ts";
import type { Registry } from "../kernel/registry.ts";
import { truncate } from "../kernel/store.ts";

/** Two entities that touch, or did when the listeners last heard: solidly, or by a sensor. */
export interface CollisionPair {
  readonly event: EntityCollisionEvent;
  /** How many of their shapes touch. */
  touches: number;
  /** Whether the listeners have been told of its start. */
  announced: boolean;
  /** Whether it is among those that the next `publish` looks at. */
  listed: boolean;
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
    const pair = { event, touches: 0, announced: false, listed: false };
    const pairs = this.#pairs(event.isSensor);
    const partners = pairs.get(event.entityA) ?? new Map<Entity, CollisionPair>();
    pairs.set(event.entityA, partners.set(event.entityB, pair));
    return pair;
  }

  /** Every pair, in a new array. Opening them in this order makes it their order again. */
  list(): CollisionPair[] {
    const pairs: CollisionPair[] = [];
    for (const byA of [this.#solid, this.#sensed]) {
      for (const partners of byA.values()) for (const pair of partners.values()) pairs.push(pair);
    }
    return pairs;
  }

  /** The pairs that have been counted since the last `publish`, in that order. */
  get changed(): readonly CollisionPair[] {
    return this.#changed;
  }

  /** Forgets every pair, with no event. */
  clear(): void {
    this.#solid.clear();
    this.#sensed.clear();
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
      if (parted && pair.announced) events.deliver("collisionEnd", event);
    });
  }

  #pairs(isSensor: boolean): Pairs {
    return isSensor ? this.#sensed : this.#solid;
  }

  /** Forgets a pair that no longer touches, and returns whether it did. */
  #settle(pair: CollisionPair): boolean {
    pair.listed = false;
    if (pair.touches > 0) return false;
    const { entityA, entityB, isSensor } = pair.event;
    const pairs = this.#pairs(isSensor), partners = pairs.get(entityA);
    if (partners?.delete(entityB) && partners.size === 0) pairs.delete(entityA);
    return true;
  }
}
