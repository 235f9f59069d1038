import { checkNonNegative, checkType } from "../../core/check.ts";
import { TIMER_SLACK } from "../../core/tolerances.ts";
import { HealthComponent, LifetimeComponent } from "../components/combat.ts";
import type { Entity } from "../entity.ts";
import { Poses } from "../poses.ts";
import { type Registry, registryOf } from "../registry.ts";
import { SceneSystem, type SystemPhase } from "../system.ts";

/** Who deals some damage, and how. */
export interface DamageOptions {
  /** Is named by the `hit` event, and by the `death` if this is the last blow. */
  source?: Entity | null;
  /**
   * Hurts an entity that is invulnerable, or still protected by its last hit.
   * @default {false}
   */
  ignoreInvulnerability?: boolean;
}

/** `entity` if it lives, or else null. */
export function living(entity: Entity | null): Entity | null {
  return entity?.isValid ? entity : null;
}

/** The rules of damage and death, for every system that deals them. */
export class Vitals {
  readonly #registry: Registry;
  readonly #health;
  readonly #mortals;
  readonly #lifetime;
  readonly #fleeting;
  readonly #dead: Entity[] = [];
  readonly #expired: Entity[] = [];

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#health = registry.store(HealthComponent).columns;
    this.#mortals = registry.query([HealthComponent]);
    this.#lifetime = registry.store(LifetimeComponent).columns;
    this.#fleeting = registry.query([LifetimeComponent]);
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
    if (damage > 0 && registry.events.has("hit")) {
      const { x, y } = registry.part(Poses).locate(entity.id);
      registry.post("hit", { entity, source: living(source), bullet: null, damage, x, y });
    }
    return damage;
  }

  stepHealth(dt: number): void {
    const { ids } = this.#mortals, { currentHealth, invulnerabilityTimer: timer } = this.#health;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if (timer[id] > 0) timer[id] = timer[id] - dt > TIMER_SLACK ? timer[id] - dt : 0;
      if (currentHealth[id] <= 0) this.#dead.push(this.#registry.entities[id]!);
    }
    if (this.#dead.length > 0) this.#bury();
  }

  /** Every death is told before any is carried out, so two that kill each other are both named. */
  #bury(): void {
    const registry = this.#registry, dead = this.#dead.splice(0);
    for (const entity of dead) {
      if (!this.#isDead(entity)) continue;
      registry.emit("death", { entity, source: living(this.#health.lastAttacker[entity.id]) });
    }
    for (const entity of dead) if (this.#isDead(entity)) registry.destroy(entity);
  }

  #isDead(entity: Entity): boolean {
    return this.isMortal(entity) && this.#health.currentHealth[entity.id] <= 0;
  }

  stepLifetimes(dt: number): void {
    const { ids } = this.#fleeting, { remaining } = this.#lifetime;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i];
      if ((remaining[id] -= dt) > TIMER_SLACK) continue;
      remaining[id] = 0;
      this.#expired.push(this.#registry.entities[id]!);
    }
    this.#registry.destroyAll(this.#expired);
  }
}

/** Deals damage and healing at once, and death in its update. */
export class HealthSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "late";

  /**
   * Takes up to `amount` of health, and returns how much. That is 0 for an entity that is
   * invulnerable, has no health or has been destroyed.
   */
  applyDamage(entity: Entity, amount: number, options: DamageOptions = {}): number {
    const action = "apply damage", registry = registryOf(this.scene);
    const { source = null, ignoreInvulnerability = false } = checkType(
      action,
      "options",
      options,
      "object",
    );
    registry.checkEntity(action, "entity", entity);
    if (amount !== Infinity) checkNonNegative(action, "amount", amount);
    if (source !== null) registry.checkEntity(action, "source", source);
    checkType(action, "ignoreInvulnerability", ignoreInvulnerability, "boolean");
    const damage = registry.part(Vitals).hurt(entity, amount, source, ignoreInvulnerability);
    registry.rethrow();
    return damage;
  }

  /** Restores up to `amount` of health, and returns how much. In a `death` listener it revives. */
  heal(entity: Entity, amount: number): number {
    const health = this.#healthOf("heal", entity);
    if (amount !== Infinity) checkNonNegative("heal", "amount", amount);
    if (!health) return 0;
    const before = health.currentHealth;
    health.currentHealth = Math.min(health.maxHealth, before + amount);
    return health.currentHealth - before;
  }

  /** Whether an entity exists and has health left. */
  isAlive(entity: Entity): boolean {
    return this.getHealthFraction(entity) > 0;
  }

  /** Its health as a part of the maximum, from 0 to 1. It is 0 without a `HealthComponent`. */
  getHealthFraction(entity: Entity): number {
    const health = this.#healthOf("read health", entity);
    return health ? health.currentHealth / health.maxHealth : 0;
  }

  #healthOf(action: string, entity: Entity): HealthComponent | undefined {
    registryOf(this.scene).checkEntity(action, "entity", entity);
    return entity.tryGetComponent(HealthComponent);
  }

  /** Runs down invulnerability, and destroys the dead after their `death` events. */
  protected update(dt: number): void {
    registryOf(this.scene).part(Vitals).stepHealth(dt);
  }
}

/** Destroys each entity whose `LifetimeComponent` has run out. */
export class LifetimeSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "late";

  /** Counts down and destroys. */
  protected update(dt: number): void {
    registryOf(this.scene).part(Vitals).stepLifetimes(dt);
  }
}
