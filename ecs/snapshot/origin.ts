import type { Entity } from "../kernel/entity.ts";
import type { Registry } from "../kernel/registry.ts";
import type { Store } from "../kernel/store.ts";
import { RigidbodyComponent } from "../physics/rigidbody.ts";

/** What the game's set-up made. Bytes are restored into a scene that has the same origin. */
export interface Origin {
  /** By id. These keep their handles through a restore from bytes, even once they are destroyed. */
  readonly entities: readonly (Entity | undefined)[];
  /** How many entities had been made. */
  readonly births: number;
  /** The level, which is the static bodies: for each component, their rows by id, ascending. */
  readonly level: ReadonlyMap<Store, ReadonlyMap<number, readonly unknown[]>>;
}

/** The scene as it stood at its first update, snapshot or restore. */
export function originOf(registry: Registry): Origin {
  return registry.origin ??= noteOrigin(registry);
}

function noteOrigin(registry: Registry): Origin {
  const { type } = registry.store(RigidbodyComponent).columns;
  const walls = [...registry.query([RigidbodyComponent]).ids].filter((id) => type[id] === "static");
  const level = new Map(registry.stores.map((store) => [
    store,
    new Map(walls.filter((id) => store.has(id)).map((id) => [id, store.row(id)])),
  ]));
  return { entities: [...registry.entities], births: registry.births, level };
}
