import { refuse } from "../../core/check.ts";
import type { ComponentType, ComponentValues } from "./component.ts";

/**
 * The components of an entity to be made, each with any values over its defaults. `Data` lists
 * their types, and {@linkcode Scene.spawn} infers it from a list written in place or `as const`.
 */
export type Prefab<Data extends readonly object[] = readonly object[]> = {
  readonly [Index in keyof Data]: readonly [
    type: ComponentType<Data[Index]>,
    values?: ComponentValues<NoInfer<Data[Index]>>,
  ];
};

/** Returns `prefab` if it is a list of pairs. What the pairs hold is checked as it is added. */
export function checkPrefab(action: string, prefab: Prefab): Prefab {
  if (!Array.isArray(prefab)) refuse(action, "prefab", "an array", prefab, "array");
  for (let i = 0; i < prefab.length; i++) {
    const part: unknown = prefab[i];
    if (Array.isArray(part) && (part.length === 1 || part.length === 2)) continue;
    refuse(action, `prefab[${i}]`, "[component] or [component, values]", part, "array");
  }
  return prefab;
}
