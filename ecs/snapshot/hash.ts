import { hashedValue, hashTree } from "../../core/stored/mod.ts";
import { type ComponentType, type Definition, definitionOf } from "../kernel/component.ts";
import { UUIDComponent } from "../kernel/identity.ts";
import type { Registry } from "../kernel/registry.ts";
import type { Values } from "../kernel/store.ts";
import { VelocityComponent } from "../motion/components.ts";
import { ColliderComponent } from "../physics/collider.ts";
import { RigidbodyComponent } from "../physics/rigidbody.ts";
import { CameraComponent } from "../presentation/camera.ts";
import { Backlog, ParticleEmitterComponent } from "../presentation/emitter.ts";
import { Track } from "../transform/track.ts";
import { TransformComponent } from "../transform/transform.ts";
import { BUILT_IN } from "./components.ts";
import { livesIn, storeHandles } from "./handles.ts";
import { originOf } from "./origin.ts";
import { entryOf } from "./pages.ts";
import { hasBit, idsIn, type SavedTable, type SceneState } from "./state.ts";

/** Random, or moved by arithmetic that differs between runtimes. */
const UNHASHED: readonly ComponentType[] = [
  UUIDComponent,
  CameraComponent,
  ParticleEmitterComponent,
  Backlog,
];

/** The fields that say where a static body's shapes are. Bytes hold their hash, so the list stays. */
const GEOMETRY: readonly [ComponentType, string[]][] = [
  [TransformComponent, ["x", "y", "rotation"]],
  [ColliderComponent, [
    "shape",
    "radius",
    "halfWidth",
    "halfHeight",
    "vertices",
    "loop",
    "offsetX",
    "offsetY",
    "angle",
    "parts",
  ]],
];

/** The hash of a scene's level, by which bytes from another are known. */
export function hashLevel(registry: Registry): string {
  const { level } = originOf(registry);
  return hashTree(GEOMETRY.map(([type, names]) => {
    const store = registry.store(type);
    const places = names.map((name) => store.slots.findIndex((slot) => slot.name === name));
    return [...level.get(store) ?? []].map(([id, row]) => [id, places.map((place) => row[place])]);
  }));
}

/** The hash of a state. It is the same for one that has been through bytes. */
export function hashState(state: SceneState): string {
  const { ticks, ticksOwed, lastId, freeIds, records, bodies } = state;
  const tables = [...state.tables].filter(([type]) => !UNHASHED.includes(type))
    .map(([type, table]) => hashTable(state, type, table)).filter((hash) => hash !== "").sort();
  const rest = storeHandles(state, [records, bodies && { ...bodies, engine: undefined }]);
  return hashTree([ticks, ticksOwed, lastId, freeIds, tables, rest]);
}

function hashTable(state: SceneState, type: Definition, { members, columns }: SavedTable): string {
  const isPose = type === TransformComponent || type === Track;
  const ids = idsIn(members).filter((id) => !(isPose && isOnlyACamera(state, id)));
  if (ids.length === 0) return "";
  // The library's lists, such as vertices, are frozen, and often shared by a whole horde.
  const hashesOfLists = new Map<unknown, string>(), isBuiltIn = BUILT_IN.includes(type);
  const hashed = (value: unknown): unknown => {
    if (typeof value === "bigint") return `${value}`;
    if (!(isBuiltIn && Array.isArray(value))) return hashedValue(value);
    if (!hashesOfLists.has(value)) hashesOfLists.set(value, hashTree(value));
    return hashesOfLists.get(value);
  };
  const fields: Values = {};
  for (const [name, pages] of columns) {
    const { kind } = type.fields.get(name)!, entries = ids.map((id) => entryOf(pages, id));
    fields[name] = kind === "entity"
      ? entries.map((entity) => livesIn(state, entity) ? entity.id : 0)
      : kind === "value"
      ? entries.map(hashed)
      : entries;
  }
  return hashTree([type.name, ids, fields]);
}

/** Whether an entity has a camera, and is not one that the simulation moves. */
function isOnlyACamera({ tables }: SceneState, id: number): boolean {
  const has = (type: ComponentType): boolean =>
    hasBit(tables.get(definitionOf("hash a snapshot", type))?.members, id);
  return has(CameraComponent) && !has(VelocityComponent) && !has(RigidbodyComponent);
}
