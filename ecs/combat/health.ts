import { checkKeys, checkNonNegative, checkType } from "../../core/check.ts";
import { HealthComponent } from "./components.ts";
import type { Entity } from "../kernel/entity.ts";
import { registryOf } from "../kernel/registry.ts";
import { SceneSystem, type SystemPhase } from "../kernel/system.ts";
import { ContactDamage } from "./contact_damage.ts";
import { Vitals } from "./vitals.ts";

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

const DAMAGE_OPTIONS = ["source", "ignoreInvulnerability"];

/** Deals damage and healing at once, and contact damage and death in its update. */
export class HealthSystem extends SceneSystem {
  /** When it runs. */
  readonly phase: SystemPhase = "late";

  /**
   * Takes up to `amount` of health, and returns how much. That is 0 for an entity that is
   * invulnerable, has no health or has been destroyed.
   */
  applyDamage(entity: Entity, amount: number, options: DamageOptions = {}): number {
    const action = "apply damage", registry = registryOf(this.scene);
    checkKeys(action, "options", options, DAMAGE_OPTIONS);
    const { source = null, ignoreInvulnerability = false } = options;
    registry.checkEntity(action, "entity", entity);
    if (amount !== Infinity) checkNonNegative(action, "amount", amount);
    if (source !== null) registry.checkEntity(action, "source", source);
    checkType(action, "ignoreInvulnerability", ignoreInvulnerability, "boolean");
    registry.outbox.hold();
    const damage = registry.part(Vitals).hurt(entity, amount, source, ignoreInvulnerability);
    registry.outbox.release();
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

  /** Deals contact damage, runs down invulnerability, and has the dead announced and destroyed. */
  protected update(dt: number): void {
    const registry = registryOf(this.scene);
    registry.part(ContactDamage).step(dt);
    registry.part(Vitals).step(dt);
  }
}
