import { checkFinite } from "../../core/check.ts";
import { type ComponentType, defineComponent } from "../kernel/component.ts";
import { type Entity, registryOfEntity } from "../kernel/entity.ts";
import { ALL_BITS, amountField, bitsField, field } from "../kernel/field.ts";
import { warnOfHighCategory } from "../physics/filter.ts";
import { Track } from "../transform/track.ts";
import { keepInWorldSpace } from "../transform/hierarchy.ts";
import { TransformComponent } from "../transform/transform.ts";

/**
 * How an entity moves. On a heavy entity, a value that the game writes drives the body, and the
 * body's own velocity is read back after each step. On a crowd agent it is the velocity wanted.
 */
export interface VelocityComponent {
  /** In units a second. */
  x: number;
  /** In units a second. */
  y: number;
  /** In units a second squared. Gravity acts only on heavy entities; this is how others fall. */
  accelerationX: number;
  /** In units a second squared. */
  accelerationY: number;
  /**
   * Each step multiplies the velocity by `max(0, 1 − drag × dt)`, so 60 and above stop it dead.
   * @default {0}
   */
  drag: number;
  /**
   * The speed is cut to this, in units a second. planck also holds bodies to 120 m/s.
   * @default {1000 m/s}
   */
  maxSpeed: number;
}

/** Velocity, acceleration and drag. */
export const VelocityComponent: ComponentType<VelocityComponent> = defineComponent<
  VelocityComponent
>("VelocityComponent", {
  x: 0,
  y: 0,
  accelerationX: 0,
  accelerationY: 0,
  drag: amountField(0),
  maxSpeed: field.number(1000, { min: 0, max: Infinity, scaled: true }),
}, {
  added: (entity, given = {}) => registryOfEntity(entity).heavy?.adoptVelocity(entity, given),
});

/**
 * A circle in a horde. It jostles with other agents, is stopped by heavy entities, and can be
 * shot. It brings a transform and a velocity.
 */
export interface CrowdAgentComponent {
  /**
   * Agents far larger than the rest of their crowd cost more each.
   * @default {0.5 m}
   */
  radius: number;
  /**
   * In kilograms. The heavier of two agents gives way less, and is knocked back less.
   * @default {1}
   */
  mass: number;
  /**
   * The categories that it belongs to.
   * @default {1}
   */
  categoryBits: number;
  /**
   * The categories that it collides with. As in Box2D, each of a pair must accept the other.
   * @default {0xFFFF}
   */
  maskBits: number;
  /** What is left of its knockback, in units a second. It adds to the velocity. */
  knockbackX: number;
  /** See `knockbackX`. */
  knockbackY: number;
  /**
   * How fast knockback fades, per second: a speed `v` carries it `v / knockbackDrag` in all.
   * @default {8}
   */
  knockbackDrag: number;
  /**
   * The force, in kilogram units a second squared, with which it pushes a dynamic body that it walks
   * straight into. The forces of all the agents that touch the body add up.
   * @default {0}
   */
  pushForce: number;
  /** Knocks it back with an impulse, in kilogram units a second. Steering does not cancel it. */
  applyKnockback(x: number, y: number): void;
}

/** Makes the next sweep of an entity start from wherever it is by then. */
export function restartSweep(entity: Entity): void {
  registryOfEntity(entity).store(Track).columns.fromX[entity.id] = NaN;
}

/** Membership of the crowd tier. */
export const CrowdAgentComponent: ComponentType<CrowdAgentComponent> = defineComponent<
  CrowdAgentComponent
>("CrowdAgentComponent", {
  radius: field.number(0.5, { positive: true, scaled: true }),
  mass: field.number(1, { positive: true }),
  categoryBits: bitsField(1),
  maskBits: bitsField(ALL_BITS),
  knockbackX: 0,
  knockbackY: 0,
  knockbackDrag: amountField(8),
  pushForce: amountField(0),
  applyKnockback(x, y) {
    checkFinite("apply knockback", "x", x);
    checkFinite("apply knockback", "y", y);
    this.knockbackX += x / this.mass;
    this.knockbackY += y / this.mass;
  },
}, {
  requires: [TransformComponent, VelocityComponent],
  prepare({ categoryBits = 0 }, entity, action) {
    keepInWorldSpace(action, entity, CrowdAgentComponent);
    warnOfHighCategory(entity, categoryBits);
  },
  added(entity) {
    restartSweep(entity);
    registryOfEntity(entity).moves++;
  },
  changed(entity, name) {
    if (name === "radius") registryOfEntity(entity).moves++;
  },
});
