import { TIMER_SLACK } from "../../core/tolerances.ts";
import { HealthComponent } from "./components.ts";
import type { Entity } from "../kernel/entity.ts";
import type { HitEvent } from "../kernel/events.ts";
import { Poses } from "../transform/poses.ts";
import type { Registry } from "../kernel/registry.ts";

/** `entity` if it lives, or else null. */
function living(entity: Entity | null): Entity | null {
  return entity?.isValid ? entity : null;
}

/** The rules of damage and death, for every system that deals them. */
export class Vitals {
  readonly #registry: Registry;
  readonly #health;
  readonly #mortals;
  /** Those whose death is in the outbox. */
  readonly #dying = new Set<Entity>();

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#health = registry.store(HealthComponent).columns;
    this.#mortals = registry.query([HealthComponent]);
  }

  isMortal(entity: Entity): boolean {
    return this.#mortals.has(entity);
  }

  /** Takes health without an event, and returns how much. */
  wound(entity: Entity, amount: number, source: Entity | null, pierces: boolean): number {
    const health = this.#health, { id } = entity;
    if (!this.isMortal(entity)) return 0;
    if (!pierces && (health.invulnerable[id] || health.invulnerabilityTimer[id] > 0)) return 0;
    const damage = Math.min(amount, health.currentHealth[id]);
    if (!(damage > 0)) return 0;
    health.currentHealth[id] -= damage;
    health.lastAttacker[id] = source;
    health.invulnerabilityTimer[id] = Math.max(
      health.invulnerabilityTimer[id],
      health.invulnerabilityDuration[id],
    );
    return damage;
  }

  /** The same, with a `hit` event if any health was lost. */
  hurt(entity: Entity, amount: number, source: Entity | null, pierces: boolean): number {
    const registry = this.#registry, damage = this.wound(entity, amount, source, pierces);
    if (damage > 0 && registry.outbox.events.has("hit")) {
      const { x, y } = registry.part(Poses).locate(entity.id);
      this.queueHit({ entity, source, bullet: null, damage, x, y });
    }
    return damage;
  }

  /** Queues a `hit`, which is dropped if the game destroys its entity first. */
  queueHit(hit: HitEvent): void {
    const { events } = this.#registry.outbox;
    events.later(() => {
      hit.source = living(hit.source);
      hit.bullet = living(hit.bullet);
      if (hit.entity.isValid) events.deliver("hit", hit);
    });
  }

  /** Runs down invulnerability, and queues the deaths. */
  step(dt: number): void {
    const { ids } = this.#mortals, { currentHealth, invulnerabilityTimer: timer } = this.#health;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (timer[id] > 0) timer[id] = timer[id] - dt > TIMER_SLACK ? timer[id] - dt : 0;
      if (currentHealth[id] <= 0) this.#queueDeath(this.#registry.entities[id]!);
    }
  }

  /** Every death is told before any is carried out, so two that kill each other are both named. */
  #queueDeath(entity: Entity): void {
    const { outbox } = this.#registry;
    if (this.#dying.has(entity)) return;
    this.#dying.add(entity);
    outbox.events.later(() => {
      const source = living(this.#health.lastAttacker[entity.id]);
      if (this.#isDead(entity)) outbox.events.deliver("death", { entity, source });
      if (this.#isDead(entity)) outbox.retire(entity, this.#staysDead);
      else this.#dying.delete(entity);
    });
  }

  readonly #staysDead = (entity: Entity): boolean => {
    this.#dying.delete(entity);
    return this.#isDead(entity);
  };

  #isDead(entity: Entity): boolean {
    return this.isMortal(entity) && this.#health.currentHealth[entity.id] <= 0;
  }
}
