// Entities inside plain data. One that lives is stored as `{ $entity: id }`. One that is destroyed but
// still owed an event is `{ $entity: id, gone: birth }`, since its id may be another's by now.

import { isPlain } from "../../core/stored/tree.ts";
import { birthOf, Entity } from "../kernel/entity.ts";
import { entryOf } from "./pages.ts";
import type { SceneState } from "./state.ts";

/** Whether an entity is alive in a state, whatever has become of it since. */
export function livesIn(state: Pick<SceneState, "entities">, entity: unknown): entity is Entity {
  return entity instanceof Entity && entryOf(state.entities, entity.id) === entity;
}

/** A copy of some data in which `change` has replaced each part that it returns something for. */
export function replaced(data: unknown, change: (part: unknown) => unknown): unknown {
  if (typeof data !== "object" || data === null) return data;
  const changed = change(data);
  if (changed !== undefined) return changed;
  if (Array.isArray(data)) return data.map((item) => replaced(item, change));
  if (!isPlain(data)) return data;
  return Object.fromEntries(
    Object.entries(data).map(([key, item]) => [key, replaced(item, change)]),
  );
}

/** A copy of some data of a state, with each entity in its stored form. */
export function storeHandles(state: SceneState, data: unknown): unknown {
  return replaced(data, (part) => {
    if (!(part instanceof Entity)) return undefined;
    const stored = { $entity: part.id, gone: birthOf(part) };
    return livesIn(state, part) ? { $entity: part.id } : stored;
  });
}
