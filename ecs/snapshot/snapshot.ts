import { checkKeys, refuse } from "../../core/check.ts";
import {
  isBytes,
  readStored,
  type Snapshot,
  type SnapshotOptions,
  type StoredBytes,
  type StoredFormat,
  UserValues,
  writeStored,
} from "../../core/stored/mod.ts";
import type { ComponentType } from "../kernel/component.ts";
import { type Registry, registryOf } from "../kernel/registry.ts";
import type { Scene } from "../scene.ts";
import { byName } from "./components.ts";
import { hashState } from "./hash.ts";
import { originOf } from "./origin.ts";
import { readState } from "./read.ts";
import { restoreState } from "./restore.ts";
import { saveState, type SceneState } from "./state.ts";
import { type Translation, writeState } from "./write.ts";

/** Options for turning a snapshot of a scene into bytes, and for restoring those. */
export interface SceneSnapshotOptions extends SnapshotOptions {
  /**
   * The game's own components, which a restore needs in order to read them. Bytes hold each under
   * its name, or under its key if this is a table.
   */
  components?: readonly ComponentType[] | Readonly<Record<string, ComponentType>>;
}

/** The state of a scene at one moment. */
export type SceneSnapshot = Snapshot<SceneSnapshotOptions>;

const FORMAT: StoredFormat = { kind: "scene", version: 1 };

function translationOf(
  action: string,
  registry: Registry,
  options: SceneSnapshotOptions,
): Translation {
  const { refs, components } = checkKeys(action, "options", options, ["refs", "components"]);
  return {
    action,
    registry,
    values: new UserValues(action, refs),
    components: byName(action, components),
  };
}

class SavedScene implements SceneSnapshot {
  readonly #registry: Registry;
  readonly #state: SceneState;
  #hash: string | undefined;

  constructor(registry: Registry) {
    this.#registry = registry;
    this.#state = saveState(registry);
  }

  /** The state of a snapshot, which must be of this registry's scene. */
  static stateOf(action: string, from: unknown, registry: Registry): SceneState {
    if (!(from instanceof SavedScene)) {
      return refuse(action, "from", "a snapshot of a scene, or its bytes", from, "snapshot");
    }
    if (from.#registry === registry) return from.#state;
    throw new RangeError(`Cannot ${action}: the snapshot is of another scene; pass its toBytes()`);
  }

  toBytes(options: SceneSnapshotOptions = {}): Uint8Array<ArrayBuffer> {
    const translation = translationOf("turn a snapshot into bytes", this.#registry, options);
    return writeStored(FORMAT, writeState(this.#state, translation));
  }

  hash(): string {
    return this.#hash ??= hashState(this.#state);
  }
}

function idleRegistryOf(action: string, scene: Scene): Registry {
  const registry = registryOf(scene);
  if (registry.disposed) throw new Error(`Cannot ${action}: the scene has been disposed`);
  if (registry.depth === 0) return registry;
  throw new Error(`Cannot ${action} inside an update or a listener: wait until that has returned`);
}

/**
 * Saves the state of a scene, for a saved game, a rewind or a rollback. It changes nothing.
 *
 * ```ts
 * import { createScene, restoreScene, snapshotScene, VelocityComponent } from "@sidle/physics/ecs";
 *
 * const scene = createScene();
 * const arrow = scene.spawn([[VelocityComponent, { x: 60 }]], { x: 0, y: 0 });
 * const snapshot = snapshotScene(scene);
 *
 * scene.step();
 * scene.destroyEntity(arrow);
 * restoreScene(scene, snapshot);
 * console.log(arrow.isValid, scene.ticks); // true 0
 * ```
 */
export function snapshotScene(scene: Scene): SceneSnapshot {
  const registry = idleRegistryOf("take a snapshot", scene);
  originOf(registry);
  return new SavedScene(registry);
}

/**
 * Puts a scene back as a snapshot has it, in place. It fires `onAdd` and `onRemove`, and no event.
 * Bytes may be restored into any scene that the same code has set up from the same level. If they
 * are refused, the scene is as it was.
 */
export function restoreScene(
  scene: Scene,
  from: SceneSnapshot | StoredBytes,
  options: SceneSnapshotOptions = {},
): void {
  const action = "restore a scene", registry = idleRegistryOf(action, scene);
  const translation = translationOf(action, registry, options), { origin } = registry;
  try {
    const state = isBytes(from)
      ? readStored(action, from, FORMAT, (tree) => readState(tree, translation))
      : SavedScene.stateOf(action, from, registry);
    restoreState(registry, state);
  } catch (error) {
    // A restore that is refused does not end the set-up.
    registry.origin = origin;
    throw error;
  }
  registry.rethrow();
}
