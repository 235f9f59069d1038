import { type CollisionPair, Collisions } from "../physics/collisions.ts";
import type { Entity } from "../kernel/entity.ts";
import type { TouchVisitor } from "../physics/heavy_tier.ts";
import type { Registry } from "../kernel/registry.ts";
import type { Point2 } from "../transform/transform.ts";

/** What the crowd touched in its latest step, for contact damage and for sensors' events. */
export class Touches {
  readonly #registry: Registry;
  #collisions: Collisions;
  readonly #entities: Entity[] = [];
  readonly #others: Entity[] = [];
  readonly #categories: number[] = [];
  #count = 0;
  /** Each agent in a sensor, and the step in which it was last seen there. */
  readonly #sensed = new Map<CollisionPair, number>();
  #step = 0;

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#collisions = new Collisions(registry);
  }

  /** Forgets every touch and every stay in a sensor, with no event. */
  clear(): void {
    this.#collisions = new Collisions(this.#registry);
    this.#sensed.clear();
    this.#count = 0;
  }

  /** The pairs of a sensor and an agent that is in it, oldest first. */
  stays(): CollisionPair[] {
    return [...this.#sensed.keys()];
  }

  /** Takes up a stay that a snapshot holds. `announced` says whether its start has been told. */
  resume(sensor: Entity, agent: Entity, at: Point2, announced: boolean): void {
    const pair = Object.assign(this.#pairOf(sensor, agent, at), { touches: 1, announced });
    this.#sensed.set(pair, this.#step);
  }

  begin(): void {
    this.#count = 0;
    this.#step++;
  }

  /** Notes that `entity` touches a shape of `other` that belongs to `categoryBits`. */
  add(entity: Entity, other: Entity, categoryBits: number): void {
    this.#entities[this.#count] = entity;
    this.#others[this.#count] = other;
    this.#categories[this.#count++] = categoryBits;
  }

  /** Notes that an agent of the categories `categoryBits` is in a sensor, at `at`. */
  sense(sensor: Entity, agent: Entity, categoryBits: number, at: Point2): void {
    this.add(sensor, agent, categoryBits);
    const pair = this.#pairOf(sensor, agent, at);
    if (!this.#sensed.has(pair)) this.#collisions.count(pair, 1);
    this.#sensed.set(pair, this.#step);
  }

  #pairOf(sensor: Entity, agent: Entity, at: Point2): CollisionPair {
    const collisions = this.#collisions;
    return collisions.find(sensor, agent, true) ?? collisions.open({
      entityA: sensor,
      entityB: agent,
      isSensor: true,
      x: at.x,
      y: at.y,
      normalX: 0,
      normalY: 0,
      impactSpeed: 0,
    });
  }

  /** Ends the pairs that were not sensed since `begin`, and queues the events. */
  end(): void {
    if (this.#sensed.size > 0) this.#sensed.forEach(this.#endIfGone);
    this.#collisions.publish();
  }

  readonly #endIfGone = (seenAt: number, pair: CollisionPair): void => {
    if (seenAt === this.#step) return;
    this.#sensed.delete(pair);
    this.#collisions.count(pair, -1);
  };

  forEach(visit: TouchVisitor): void {
    for (let i = 0; i < this.#count; i++) {
      visit(this.#entities[i], this.#others[i], this.#categories[i]);
    }
  }
}
