import { $internal, type createEntityIndex, createWorld, type InternalWorld } from "bitecs";

/** bitecs's ids: `dense` holds those in use, then the free ones in the order they will be used. */
export type IdPool = ReturnType<typeof createEntityIndex>;

type Components = InternalWorld[typeof $internal]["entityComponents"];

/**
 * bitecs's table of each entity's components, made to keep the keys of removed entities. Ids are
 * reused at once, and V8 leaves a tombstone in a key's chain each time that it is deleted. With a
 * plain `Map`, making one bullet after another slows to twenty times its cost in a large scene.
 */
class ReusedKeys extends Map<number, ReturnType<Components["get"]>> {
  override delete(id: number): boolean {
    const had = this.get(id) !== undefined;
    this.set(id, undefined);
    return had;
  }

  override keys(): MapIterator<number> {
    return [...super.keys()].filter((id) => this.get(id)).values();
  }
}

/** A bitecs world in which an entity costs the same however many there are. */
export function createBitecsWorld(ids: IdPool): object {
  const world = createWorld(ids) as object as InternalWorld;
  // Only speed hangs on this, so a version of bitecs that keeps the table otherwise is left alone.
  if (world[$internal]?.entityComponents instanceof Map) {
    world[$internal].entityComponents = new ReusedKeys() as Components;
  }
  return world;
}
