import type { Feel } from "../character/options.ts";
import type { TileStore } from "../map/tile_store.ts";
import { Atlas } from "./atlas.ts";
import { Physique } from "./physique.ts";

/** The atlases of each map that some graph or follower still uses, by their physiques. */
const ATLASES = /* @__PURE__ */ new WeakMap<TileStore, Map<string, WeakRef<Atlas>>>();

/** The atlas of a map for a size and a feel. Characters that are alike share what is learnt. */
export function atlasFor(
  store: TileStore,
  width: number,
  height: number,
  feel: Feel,
  maxSlope: number,
): Atlas {
  const atlases = ATLASES.get(store) ?? new Map<string, WeakRef<Atlas>>();
  const key = [width, height, maxSlope, ...Object.values(feel)].join();
  let atlas = atlases.get(key)?.deref();
  if (atlas) return atlas;
  for (const [other, reference] of atlases) if (!reference.deref()) atlases.delete(other);
  atlas = new Atlas(store, new Physique(width, height, feel, maxSlope));
  ATLASES.set(store, atlases.set(key, new WeakRef(atlas)));
  return atlas;
}
