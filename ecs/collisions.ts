import type { Entity } from "./entity.ts";
import type { EntityCollisionEvent } from "./events.ts";
import type { Registry } from "./registry.ts";

/** Two entities that touch, or did when the listeners last heard. */
export interface Pair {
  readonly event: EntityCollisionEvent;
  /** How many of their shapes touch. */
  touches: number;
  announced: boolean;
  listed: boolean;
}

/**
 * Turns touches between shapes into events between entities. A pair that parts and meets again
 * between two deliveries, as when a collider is rebuilt, makes no event.
 */
export class Collisions {
  readonly #registry: Registry;
  /** By `entityA`, then `entityB`. Ids would not do: a pair outlives its entities until it ends. */
  readonly #pairs = new Map<Entity, Map<Entity, Pair>>();
  #changed: Pair[] = [];

  constructor(registry: Registry) {
    this.#registry = registry;
  }

  find(a: Entity, b: Entity): Pair | undefined {
    return this.#pairs.get(a)?.get(b) ?? this.#pairs.get(b)?.get(a);
  }

  /** Makes the pair of two entities that have none, with no touches yet. */
  open(event: EntityCollisionEvent): Pair {
    const pair = { event, touches: 0, announced: false, listed: false };
    const partners = this.#pairs.get(event.entityA) ?? new Map<Entity, Pair>();
    this.#pairs.set(event.entityA, partners.set(event.entityB, pair));
    return pair;
  }

  /** Adds to the touches of a pair, or takes from them. */
  count(pair: Pair, change: number): void {
    pair.touches += change;
    if (!pair.listed) this.#changed.push(pair);
    pair.listed = true;
  }

  /** Tells the listeners what has changed. What they change in turn waits for the next call. */
  deliver(): void {
    const changed = this.#changed;
    if (changed.length === 0) return;
    this.#changed = [];
    const parted = changed.map((pair) => this.#settle(pair));
    changed.forEach((pair, i) => {
      const { event } = pair;
      if (!pair.announced && event.entityA.isValid && event.entityB.isValid) {
        pair.announced = true;
        this.#registry.emit("collisionStart", event);
      }
      if (parted[i] && pair.announced) this.#registry.emit("collisionEnd", event);
    });
  }

  /** Forgets a pair that no longer touches, and returns whether it did. */
  #settle(pair: Pair): boolean {
    pair.listed = false;
    if (pair.touches > 0) return false;
    const { entityA, entityB } = pair.event, partners = this.#pairs.get(entityA)!;
    partners.delete(entityB);
    if (partners.size === 0) this.#pairs.delete(entityA);
    return true;
  }
}
