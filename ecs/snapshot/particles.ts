// The particles of a snapshot. They are left out of its hash.

import * as is from "../../core/stored/shapes.ts";
import type { Registry } from "../kernel/registry.ts";
import { definitionOf } from "../kernel/component.ts";
import { ParticleEmitterComponent } from "../presentation/emitter.ts";
import { ParticlePool } from "../presentation/particle_pool.ts";
import { type Recipe, STRIDE } from "../presentation/swarm.ts";

/** Every particle of a scene, and the state of its pool. */
export interface SavedParticles {
  readonly seed: number;
  readonly capacity: number;
  readonly dropped: number;
  /** For each texture, the numbers of its particles as a `Swarm` has them, and their recipes. */
  readonly swarms: readonly { readonly state: Float64Array; readonly recipes: readonly Recipe[] }[];
}

/** The stored name of each of a particle's numbers, in the order of a `Swarm`. */
const NUMBERS = ["x", "y", "speedX", "speedY", "rotation", "spin", "age", "ageing"] as const;

/** Null for a scene with no `ParticleSystem`. */
export function saveParticles(registry: Registry): SavedParticles | null {
  const { isRun, seed: [seed], capacity, dropped, swarms } = registry.part(ParticlePool);
  const saved = swarms.filter(({ count }) => count > 0).map(({ state, recipes, count }) => (
    { state: state.slice(0, STRIDE * count), recipes: recipes.slice(0, count) }
  ));
  return isRun ? { seed, capacity, dropped, swarms: saved } : null;
}

export function restoreParticles(registry: Registry, saved: SavedParticles | null): void {
  const pool = registry.part(ParticlePool);
  for (const swarm of pool.swarms) swarm.count = 0;
  pool.count = 0;
  if (!saved || !pool.isRun) return;
  pool.seed[0] = saved.seed;
  pool.capacity = saved.capacity;
  pool.dropped = saved.dropped;
  for (const { state, recipes } of saved.swarms) {
    const swarm = pool.swarmOf(recipes[0].texture);
    if (swarm.state.length < state.length) swarm.state = state.slice();
    else swarm.state.set(state);
    swarm.recipes = recipes.slice();
    pool.count += swarm.count = recipes.length;
  }
}

/** The particles as bytes hold them: an array for each number, and each recipe once. */
export function storeParticles({ swarms, ...pool }: SavedParticles): object {
  const all = swarms.flatMap(({ recipes }) => recipes), recipes = [...new Set(all)];
  const places = new Map(recipes.map((recipe, i) => [recipe, i]));
  const numbers = NUMBERS.map((name, offset) => [
    name,
    Float64Array.from(
      swarms.flatMap((swarm) => swarm.recipes.map((_, i) => swarm.state[STRIDE * i + offset])),
    ),
  ]);
  const recipe = all.map((each) => places.get(each));
  return { ...pool, recipes, recipe, ...Object.fromEntries(numbers) };
}

/** Checks what `storeParticles` gave, and undoes it. */
export function particlesShape(unitsPerMeter: number): is.Shape<SavedParticles> {
  const { fields } = definitionOf("restore a scene", ParticleEmitterComponent);
  const recipeShape = is.object(Object.fromEntries([...fields].map(([name, field]) => {
    const initial = field.initial(unitsPerMeter);
    const shape = is.where(
      is.unknown,
      `a ${typeof initial}`,
      (value) => typeof value === typeof initial,
    );
    return [name, is.optional(shape, initial)];
  })));
  return (value) => {
    const { recipes, ...pool } = is.object({
      seed: is.integer(),
      capacity: is.integer(0),
      dropped: is.range(0),
      recipes: is.array(recipeShape),
    })(value);
    const tree = value as Record<string, unknown>;
    const picks = is.at("recipe", tree.recipe, is.array(is.integer(0, recipes.length - 1)));
    const column = is.typed(Float64Array, undefined, picks.length, picks.length);
    const numbers = NUMBERS.map((name) => is.at(name, tree[name], column));
    const byTexture = new Map<unknown, { state: number[]; recipes: Recipe[] }>();
    picks.forEach((pick, i) => {
      const recipe = recipes[pick] as Recipe;
      const swarm = byTexture.get(recipe.texture) ?? { state: [], recipes: [] };
      byTexture.set(recipe.texture, swarm);
      swarm.recipes.push(recipe);
      for (const each of numbers) swarm.state.push(each[i]);
    });
    const swarms = [...byTexture.values()]
      .map(({ state, recipes }) => ({ state: Float64Array.from(state), recipes }));
    return { ...pool, swarms };
  };
}
