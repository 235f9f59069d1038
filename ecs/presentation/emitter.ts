import { checkInteger, checkPoint2 } from "../../core/check.ts";
import { TURN } from "../../core/math.ts";
import { type ComponentType, defineComponent } from "../kernel/component.ts";
import { type Point2, TransformComponent } from "../transform/transform.ts";
import { type Entity, registryOfEntity } from "../kernel/entity.ts";
import { amountField, field, lengthField } from "../kernel/field.ts";
import { ParticlePool } from "./particle_pool.ts";
import { COLOR, partField, type SpriteSurface, SURFACE } from "./sprite.ts";

/**
 * A source of particles, at the entity's transform, which it brings. Particles move in world space,
 * keep the values that they were born with, and outlive their emitter.
 */
export interface ParticleEmitterComponent extends SpriteSurface {
  /**
   * Particles a second. At 0 it emits only bursts.
   * @default {10}
   */
  rate: number;
  /**
   * Seconds that a particle lives.
   * @default {1}
   */
  life: number;
  /**
   * The most by which a life is shorter, as a part of `life`, from 0 to 1.
   * @default {0}
   */
  lifeVariation: number;
  /**
   * At birth, in units a second.
   * @default {2 m/s}
   */
  speed: number;
  /**
   * The most by which a particle is slower, as a part of `speed`, from 0 to 1.
   * @default {0}
   */
  speedVariation: number;
  /**
   * The middle of the cone that they leave in, anticlockwise from the entity's x axis, in radians.
   * @default {0}
   */
  direction: number;
  /**
   * The whole width of that cone, in radians.
   * @default {2π}
   */
  spread: number;
  /**
   * They are born anywhere within this distance.
   * @default {0}
   */
  radius: number;
  /** In units a second squared. The scene's gravity does not act on particles. */
  gravityX: number;
  /** See `gravityX`. */
  gravityY: number;
  /**
   * Each frame multiplies the velocity by `max(0, 1 − drag × dt)`.
   * @default {0}
   */
  drag: number;
  /**
   * A particle starts turned the way it flies, and spins either way at up to this many radians a
   * second.
   * @default {0}
   */
  spin: number;
  /**
   * The side of a particle at birth. Each start value changes evenly to its end value.
   * @default {0.2 m}
   */
  startSize: number;
  /**
   * See `startSize`.
   * @default {0.2 m}
   */
  endSize: number;
  /**
   * As 0xRRGGBB in sRGB.
   * @default {0xFFFFFF}
   */
  startColor: number;
  /**
   * See `startColor`.
   * @default {0xFFFFFF}
   */
  endColor: number;
  /**
   * From 0 to 1.
   * @default {1}
   */
  startOpacity: number;
  /**
   * See `startOpacity`.
   * @default {0}
   */
  endOpacity: number;
  /**
   * Emits `count` particles now, from the entity or from a point of the world. Returns how many the
   * pool had room for.
   */
  burst(count: number, from?: Point2): number;
}

function forgetRecipe(entity: Entity): void {
  registryOfEntity(entity).part(ParticlePool).forgetRecipe(entity);
}

/** Rate, bursts, and how particles move and look over their life. */
export const ParticleEmitterComponent: ComponentType<ParticleEmitterComponent> = defineComponent<
  ParticleEmitterComponent
>("ParticleEmitterComponent", {
  ...SURFACE,
  rate: amountField(10),
  life: field.number(1, { positive: true }),
  lifeVariation: partField(0),
  speed: lengthField(2),
  speedVariation: partField(0),
  direction: 0,
  spread: amountField(TURN),
  radius: lengthField(0),
  gravityX: 0,
  gravityY: 0,
  drag: amountField(0),
  spin: amountField(0),
  startSize: lengthField(0.2),
  endSize: lengthField(0.2),
  startColor: COLOR,
  endColor: COLOR,
  startOpacity: partField(1),
  endOpacity: partField(0),
  burst(count, from) {
    const action = "emit a burst", pool = registryOfEntity(this.entity).part(ParticlePool);
    checkInteger(action, "count", count, 0);
    if (from !== undefined) checkPoint2(action, "from", from);
    if (!pool.isRun) throw new Error(`Cannot ${action}: the scene has no ParticleSystem`);
    return pool.burst(this.entity, count, from);
  },
}, {
  requires: [TransformComponent],
  added: (entity) => registryOfEntity(entity).part(ParticlePool).restart(entity),
  changed: forgetRecipe,
  removed: forgetRecipe,
});
