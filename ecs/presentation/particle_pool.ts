import { TICK_RATE } from "../../core/fixed_clock.ts";
import { TURN } from "../../core/math.ts";
import { TICK_SLACK } from "../../core/tolerances.ts";
import { defineComponent } from "../kernel/component.ts";
import type { Point2 } from "../transform/transform.ts";
import type { Entity } from "../kernel/entity.ts";
import { createPose, Poses } from "../transform/poses.ts";
import type { Registry } from "../kernel/registry.ts";
import { ParticleEmitterComponent } from "./emitter.ts";
import { AGE, AGEING, ROTATION, SPEED_X, SPEED_Y, SPIN, X, Y } from "./swarm.ts";
import { type Recipe, Swarm } from "./swarm.ts";

/** Every particle of a scene, and their births. When it is full, new particles are dropped. */
export class ParticlePool {
  /** One for each texture that has been emitted, in order of name. */
  swarms: readonly Swarm[] = [];
  capacity = 0;
  count = 0;
  dropped = 0;
  /** Whether a `ParticleSystem` is attached. */
  isRun = false;
  readonly #registry: Registry;
  readonly #store;
  readonly #emitters;
  readonly #poses: Poses;
  /** By id, the part of a particle that each emitter has yet to emit. */
  readonly #backlog;
  readonly #recipes = new Map<Entity, Recipe>();
  /** Where the next particle is born, and how many seconds ago. */
  readonly #origin = createPose();
  readonly #birth = { elapsed: NaN };
  readonly #dice = new Int32Array(1);

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#store = registry.store(ParticleEmitterComponent);
    this.#emitters = registry.query([ParticleEmitterComponent]);
    this.#poses = registry.part(Poses);
    this.#backlog = registry.store(defineComponent("Backlog", { owed: 0 })).columns;
  }

  /** Notes that an emitter is new. */
  restart({ id }: Entity): void {
    this.#backlog.owed[id] = 0;
  }

  /** Notes that an emitter's values are no longer those of its last particle. */
  forgetRecipe(emitter: Entity): void {
    this.#recipes.delete(emitter);
  }

  clear(): void {
    this.swarms = [];
    this.count = 0;
  }

  burst(emitter: Entity, wanted: number, from?: Point2): number {
    const count = this.#admit(wanted), recipe = this.#recipeOf(emitter);
    const swarm = this.#swarmOf(recipe.texture);
    const origin = this.#poses.world(emitter.id, 0, this.#origin);
    origin.x = (from ?? origin).x;
    origin.y = (from ?? origin).y;
    this.#birth.elapsed = 0;
    for (let i = 0; i < count; i++) this.#spawn(swarm, recipe);
    return count;
  }

  step(dt: number): void {
    const { swarms } = this, { ids } = this.#emitters;
    this.count = 0;
    for (let i = 0; i < swarms.length; i++) {
      if (dt > 0) swarms[i].step(dt);
      this.count += swarms[i].count;
    }
    const { rate } = this.#store.columns, { owed } = this.#backlog;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i], due = Math.floor((owed[id] += rate[id] * dt) + TICK_SLACK);
      owed[id] -= due;
      if (due > 0) this.#stream(id, this.#admit(due));
    }
  }

  /** Gives each particle the age and the place of its own moment, so that no frame makes a clump. */
  #stream(id: number, count: number): void {
    const recipe = this.#recipeOf(this.#registry.entities[id]!);
    const swarm = this.#swarmOf(recipe.texture), lag = 1 - this.#registry.scene.fraction;
    for (let i = count - 1; i >= 0; i--) {
      const elapsed = this.#birth.elapsed = Math.max(0, i + this.#backlog.owed[id]) / recipe.rate;
      this.#poses.world(id, lag + elapsed * TICK_RATE, this.#origin);
      this.#spawn(swarm, recipe);
    }
  }

  /** How many of `wanted` new particles there is room for. */
  #admit(wanted: number): number {
    const count = Math.max(0, Math.min(wanted, this.capacity - this.count));
    this.dropped += wanted - count;
    return count;
  }

  #spawn(swarm: Swarm, recipe: Recipe): void {
    const origin = this.#origin, { elapsed } = this.#birth;
    const life = recipe.life * (1 - recipe.lifeVariation * this.#random());
    if (elapsed >= life) return;
    const speed = recipe.speed * (1 - recipe.speedVariation * this.#random());
    const turn = recipe.direction + recipe.spread * (this.#random() - 0.5);
    const aimX = Math.cos(turn) * (origin.scaleX < 0 ? -1 : 1);
    const aimY = Math.sin(turn) * (origin.scaleY < 0 ? -1 : 1);
    const heading = origin.rotation + Math.atan2(aimY, aimX);
    const distance = recipe.radius * Math.sqrt(this.#random()), bearing = TURN * this.#random();
    const at = swarm.add(recipe), { state } = swarm;
    state[at + SPEED_X] = speed * Math.cos(heading) + recipe.gravityX * elapsed;
    state[at + SPEED_Y] = speed * Math.sin(heading) + recipe.gravityY * elapsed;
    state[at + X] = origin.x + distance * Math.cos(bearing) + state[at + SPEED_X] * elapsed;
    state[at + Y] = origin.y + distance * Math.sin(bearing) + state[at + SPEED_Y] * elapsed;
    state[at + ROTATION] = heading;
    state[at + SPIN] = recipe.spin * (2 * this.#random() - 1);
    state[at + AGE] = elapsed / life;
    state[at + AGEING] = 1 / life;
    this.count++;
  }

  #recipeOf(emitter: Entity): Recipe {
    let recipe = this.#store.exposed ? undefined : this.#recipes.get(emitter);
    if (recipe) return recipe;
    const view = this.#store.view(emitter) as unknown as { toJSON(): Recipe };
    // The spread turns a dictionary of properties into an object of fixed shape, for the hot loops.
    this.#recipes.set(emitter, recipe = { ...view.toJSON() });
    return recipe;
  }

  #swarmOf(texture: string): Swarm {
    const { swarms } = this;
    for (let i = 0; i < swarms.length; i++) if (swarms[i].texture === texture) return swarms[i];
    const swarm = new Swarm(texture);
    this.swarms = [...swarms, swarm].sort((a, b) => a.texture < b.texture ? -1 : 1);
    return swarm;
  }

  /** From 0 up to 1, by a linear congruence: the scene's own stream, so that replays look alike. */
  #random(): number {
    const dice = this.#dice, bits = dice[0] = Math.imul(dice[0], 1664525) + 1013904223;
    return (Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d) >>> 8) / 0x1000000;
  }
}
