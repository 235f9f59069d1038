import { checkInteger, checkPoint2 } from "../../core/check.ts";
import { TICK_RATE } from "../../core/fixed_clock.ts";
import { TURN } from "../../core/math.ts";
import { TICK_SLACK } from "../../core/tolerances.ts";
import { type ComponentType, defineComponent } from "../kernel/component.ts";
import { type Point2, TransformComponent } from "../transform/transform.ts";
import { type Entity, registryOfEntity } from "../kernel/entity.ts";
import { amountField, field, lengthField } from "../kernel/field.ts";
import type { Registry } from "../kernel/registry.ts";
import { valuesOf } from "../kernel/store.ts";
import { Poses } from "../transform/poses.ts";
import { ParticlePool } from "./particle_pool.ts";
import { COLOR, partField, type SpriteSurface, SURFACE } from "./sprite.ts";
import type { Recipe } from "./swarm.ts";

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

/** The part of a particle that each emitter has yet to emit. Only its columns are used. */
export const Backlog: ComponentType<{ owed: number }> = defineComponent("Backlog", { owed: 0 });

/** Has the emitters of a scene give birth to particles. */
export class Emitters {
  /** Each emitter's values, until one of them changes. */
  readonly recipes = new Map<Entity, Recipe>();
  readonly #registry: Registry;
  readonly #store;
  readonly #emitters;
  readonly #backlog;
  readonly #poses: Poses;
  readonly #pool: ParticlePool;

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#store = registry.store(ParticleEmitterComponent);
    this.#emitters = registry.query([ParticleEmitterComponent]);
    this.#backlog = registry.store(Backlog).columns;
    this.#poses = registry.part(Poses);
    this.#pool = registry.part(ParticlePool);
  }

  burst(emitter: Entity, wanted: number, from?: Point2): number {
    const pool = this.#pool, count = pool.admit(wanted), recipe = this.#recipeOf(emitter);
    const swarm = pool.swarmOf(recipe.texture);
    const origin = this.#poses.world(emitter.id, 0, pool.origin);
    origin.x = (from ?? origin).x;
    origin.y = (from ?? origin).y;
    pool.birth.elapsed = 0;
    for (let i = 0; i < count; i++) pool.spawn(swarm, recipe);
    return count;
  }

  /** Emits the particles that `dt` seconds make due. */
  step(dt: number): void {
    const { ids } = this.#emitters, { rate } = this.#store.columns, { owed } = this.#backlog;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i], due = Math.floor((owed[id] += rate[id] * dt) + TICK_SLACK);
      owed[id] -= due;
      if (due > 0) this.#stream(id, this.#pool.admit(due));
    }
  }

  /** Gives each particle the age and the place of its own moment, so that no frame makes a clump. */
  #stream(id: number, count: number): void {
    const pool = this.#pool, recipe = this.#recipeOf(this.#registry.entities[id]!);
    const swarm = pool.swarmOf(recipe.texture), lag = 1 - this.#registry.scene.fraction;
    for (let i = count - 1; i >= 0; i--) {
      const elapsed = pool.birth.elapsed = Math.max(0, i + this.#backlog.owed[id]) / recipe.rate;
      this.#poses.world(id, lag + elapsed * TICK_RATE, pool.origin);
      pool.spawn(swarm, recipe);
    }
  }

  #recipeOf(emitter: Entity): Recipe {
    let recipe = this.#store.exposed ? undefined : this.recipes.get(emitter);
    if (recipe) return recipe;
    // The spread turns a dictionary of properties into an object of fixed shape, for the hot loops.
    this.recipes.set(emitter, recipe = { ...valuesOf(this.#store.view(emitter)) } as Recipe);
    return recipe;
  }
}

function forgetRecipe(entity: Entity): void {
  registryOfEntity(entity).part(Emitters).recipes.delete(entity);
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
    const action = "emit a burst", registry = registryOfEntity(this.entity);
    checkInteger(action, "count", count, 0);
    if (from !== undefined) checkPoint2(action, "from", from);
    if (!registry.part(ParticlePool).isRun) {
      throw new Error(`Cannot ${action}: the scene has no ParticleSystem`);
    }
    return registry.part(Emitters).burst(this.entity, count, from);
  },
}, {
  requires: [TransformComponent],
  added: (entity) => void (registryOfEntity(entity).store(Backlog).columns.owed[entity.id] = 0),
  changed: forgetRecipe,
  removed: forgetRecipe,
});
