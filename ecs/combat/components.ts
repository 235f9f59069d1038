import { type ComponentType, defineComponent } from "../kernel/component.ts";
import { type Entity, registryOfEntity } from "../kernel/entity.ts";
import { ALL_BITS, amountField, bitsField, field, lengthField } from "../kernel/field.ts";
import { keepInWorldSpace } from "../transform/hierarchy.ts";
import { restartSweep } from "../motion/components.ts";
import { TransformComponent } from "../transform/transform.ts";

/** Hit points. An entity whose health is 0 dies in the next update of the `HealthSystem`. */
export interface HealthComponent {
  /**
   * Lowering it below `currentHealth` lowers that too.
   * @default {100}
   */
  maxHealth: number;
  /** It starts full, and whatever is written is kept within 0 to `maxHealth`. */
  currentHealth: number;
  /**
   * Ignores damage until the game clears it.
   * @default {false}
   */
  invulnerable: boolean;
  /** Ignores damage for this many more seconds, whatever `invulnerable` is. */
  invulnerabilityTimer: number;
  /**
   * What each hit sets the timer to, in seconds. At 0, ten enemies that touch it hurt ten times.
   * @default {0}
   */
  invulnerabilityDuration: number;
  /** The source of the last damage taken. */
  lastAttacker: Entity | null;
}

/** Hit points and invulnerability. */
export const HealthComponent: ComponentType<HealthComponent> = defineComponent<HealthComponent>(
  "HealthComponent",
  {
    maxHealth: field.number(100, { positive: true }),
    currentHealth: 100,
    invulnerable: false,
    invulnerabilityTimer: amountField(0),
    invulnerabilityDuration: amountField(0),
    lastAttacker: field.entity(),
  },
  {
    prepare(values, entity) {
      const health = entity.tryGetComponent(HealthComponent);
      const max = values.maxHealth ?? health?.maxHealth ?? 100;
      const wanted = values.currentHealth ?? health?.currentHealth ?? max;
      values.currentHealth = Math.max(0, Math.min(wanted, max));
    },
  },
);

/**
 * Hurts the heavy entities and crowd agents that it touches. Two crowd agents that both have it
 * and share a category spare each other, so a horde does not kill itself.
 */
export interface DamageComponent {
  /**
   * The health taken each time.
   * @default {10}
   */
  amount: number;
  /**
   * Seconds before the same target is hurt again. At 0 it is hurt on every step.
   * @default {0.5}
   */
  cooldown: number;
  /**
   * The categories that it hurts. Leave its allies' out.
   * @default {0xFFFF}
   */
  maskBits: number;
  /**
   * Also hurts whatever is within this distance of its position: an aura, or the shape of a light
   * entity. At 0, only its collider or crowd circle hurts.
   * @default {0}
   */
  radius: number;
  /**
   * The categories of the bodies that `radius` does not reach through.
   * @default {0}
   */
  blockedBy: number;
  /** Is never hurt by it, and is named as the source in its place. */
  owner: Entity | null;
}

/** Contact damage. */
export const DamageComponent: ComponentType<DamageComponent> = defineComponent<DamageComponent>(
  "DamageComponent",
  {
    amount: amountField(10),
    cooldown: amountField(0.5),
    maskBits: bitsField(ALL_BITS),
    radius: lengthField(0),
    blockedBy: bitsField(0),
    owner: field.entity(),
  },
  { requires: [TransformComponent] },
);

/**
 * A projectile, swept along its path against heavy entities and crowd agents, so that no speed
 * carries it through. Give it a velocity to make it fly. It brings a transform.
 */
export interface BulletComponent {
  /** Is never hit by it, and is named as the source of its damage. */
  owner: Entity | null;
  /**
   * The health taken from each target.
   * @default {10}
   */
  damage: number;
  /**
   * Seconds until it is destroyed.
   * @default {5}
   */
  lifetime: number;
  /** Seconds that it has flown. */
  timeAlive: number;
  /**
   * Flies on until it has made `maxHits` hits. A wall, which is a heavy entity with no health,
   * stops it all the same.
   * @default {false}
   */
  pierce: boolean;
  /**
   * How many targets it hits with `pierce`, each once. `Infinity` is allowed.
   * @default {1}
   */
  maxHits: number;
  /** The hits that it has left. Setting `maxHits` resets it. */
  hitsRemaining: number;
  /**
   * At 0 it is a point.
   * @default {0}
   */
  radius: number;
  /**
   * The categories that it hits.
   * @default {0xFFFF}
   */
  maskBits: number;
  /**
   * The impulse that it gives each target along its path, in kilogram units a second.
   * @default {0}
   */
  knockback: number;
}

/** The targets that each piercing bullet has gone through. */
export class PiercedTargets {
  readonly byBullet = new Map<Entity, Set<Entity>>();
}

/** A swept projectile. */
export const BulletComponent: ComponentType<BulletComponent> = defineComponent<BulletComponent>(
  "BulletComponent",
  {
    owner: field.entity(),
    damage: amountField(10),
    lifetime: field.number(5, { min: 0, max: Infinity }),
    timeAlive: amountField(0),
    pierce: false,
    maxHits: field.number(1, { integer: true, min: 1, max: Infinity }),
    hitsRemaining: field.number(1, { integer: true, min: 0, max: Infinity }),
    radius: lengthField(0),
    maskBits: bitsField(ALL_BITS),
    knockback: amountField(0),
  },
  {
    requires: [TransformComponent],
    prepare(values, entity, action) {
      keepInWorldSpace(action, entity, BulletComponent);
      if (values.maxHits !== undefined) values.hitsRemaining ??= values.maxHits;
    },
    added: restartSweep,
    removed: (entity) => void registryOfEntity(entity).part(PiercedTargets).byBullet.delete(entity),
  },
);

/** A countdown to destruction, for effects, tracers and damage numbers. */
export interface LifetimeComponent {
  /**
   * Seconds left.
   * @default {1}
   */
  remaining: number;
}

/** Seconds until the entity is destroyed. */
export const LifetimeComponent: ComponentType<LifetimeComponent> = defineComponent<
  LifetimeComponent
>("LifetimeComponent", { remaining: amountField(1) });
