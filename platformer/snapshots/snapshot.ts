import { checkKeys, refuse } from "../../core/check.ts";
import {
  hashTree,
  isBytes,
  readStored,
  type Snapshot,
  type SnapshotOptions,
  type StoredBytes,
  UserValues,
  writeStored,
} from "../../core/stored/mod.ts";
import { isPlain } from "../../core/stored/tree.ts";
import { copyData } from "../plain_data.ts";
import { STATE_OF, type WorldState } from "../world/state.ts";
import type { PlatformerWorld } from "../world/world.ts";
import { type Convert, FORMAT, makeChecks } from "./format.ts";
import { SavedWorld } from "./saved_world.ts";
import { TreeReader } from "./tree_reader.ts";
import { TreeWriter } from "./tree_writer.ts";

const KEYS: readonly (keyof SnapshotOptions)[] = ["refs"];

/** Depth to which the state of a move counts in a hash. It may hold itself. */
const HASHED_DEPTH = 8;

/** Between two worlds in memory, `properties` stay the same object and a move's state is copied. */
const inMemory: Convert = (value, _, field) => field === "state" ? copyData(value) : value;

/** `properties` are kept by reference and may change later, so they are no part of a hash. */
const forHash: Convert = (value, _, field) => field === "state" ? dataOf(value, 0) : undefined;

/** The part of a value that is plain data. */
function dataOf(value: unknown, depth: number): unknown {
  if (["number", "string", "boolean", "undefined"].includes(typeof value)) return value;
  if (depth === HASHED_DEPTH || !(Array.isArray(value) || isPlain(value))) return null;
  const entries = Object.entries(value).map(([key, each]) => [key, dataOf(each, depth + 1)]);
  return Object.fromEntries(entries);
}

class PlatformerSnapshot implements Snapshot {
  readonly #saved: SavedWorld;

  constructor(saved: SavedWorld) {
    this.#saved = saved;
  }

  /** What a snapshot holds, if `value` is one. */
  static open(value: unknown): SavedWorld | undefined {
    return value instanceof PlatformerSnapshot ? value.#saved : undefined;
  }

  toBytes(options: SnapshotOptions = {}): Uint8Array<ArrayBuffer> {
    const action = "store a snapshot";
    const values = new UserValues(action, checkKeys(action, "options", options, KEYS).refs);
    return writeStored(FORMAT, new TreeWriter(this.#saved, values.store.bind(values)).write());
  }

  hash(): string {
    const tree = new TreeWriter(this.#saved, forHash).write();
    // Two machines with different frame rates run the same game, and the order of contacts with
    // tiles depends on which sweep found them.
    const actors = tree.actors.map((actor) => ({
      ...actor,
      contacts: actor.contacts.map(hashTree).sort(),
    }));
    return hashTree({ ...tree, remainder: undefined, actors });
  }
}

function idleStateOf(action: string, world: PlatformerWorld): WorldState {
  const stage = STATE_OF.get(world);
  if (!stage) refuse(action, "world", "a PlatformerWorld", world, "world");
  if (!stage.queue.isBusy) return stage;
  throw new Error(`Cannot ${action}: the call came from inside an update or a listener`);
}

/**
 * Saves all that can change in a world: its items, their controllers, the edits of its map and its
 * clock. The cost does not depend on the size of the level. It throws inside an update.
 *
 * ```ts
 * import { PlatformerWorld, restorePlatformer, snapshotPlatformer } from "@sidle/physics/platformer";
 *
 * const world = new PlatformerWorld([{ x: 0, y: 100, width: 99, height: 16 }]);
 * const crate = world.addActor({ x: 0, y: 0, width: 16, height: 16 });
 * const start = snapshotPlatformer(world);
 * for (let tick = 0; tick < 60; tick++) world.step();
 * restorePlatformer(world, start);
 * console.log(crate.y, world.ticks); // 0 0
 * ```
 */
export function snapshotPlatformer(world: PlatformerWorld): Snapshot {
  return new PlatformerSnapshot(new SavedWorld(idleStateOf("take a snapshot", world)));
}

/**
 * Puts a world back to a snapshot, in place and with no events. The same input then gives the same
 * bits as the run that was never interrupted. What was made since is removed, and what was removed
 * comes back with its old handle.
 *
 * Bytes, or a snapshot of another world, need a world that was set up by the same code from the same
 * level. Bad bytes throw before anything changes.
 */
export function restorePlatformer(
  world: PlatformerWorld,
  from: Snapshot | StoredBytes,
  options: SnapshotOptions = {},
): void {
  const action = "restore a snapshot", stage = idleStateOf(action, world);
  const { refs } = checkKeys(action, "options", options, KEYS);
  const saved = PlatformerSnapshot.open(from);
  if (saved?.stage === stage) return saved.restore();
  if (saved) {
    return new TreeReader(action, stage, inMemory).restore(new TreeWriter(saved, inMemory).write());
  }
  if (!isBytes(from)) {
    refuse(action, "from", "a snapshot of a PlatformerWorld, or its bytes", from, "snapshot");
  }
  const values = new UserValues(action, refs);
  const tree = readStored(action, from, FORMAT, makeChecks().world);
  new TreeReader(action, stage, values.restore.bind(values)).restore(tree);
}
