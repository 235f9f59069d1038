import { refuse } from "../../core/check.ts";
import { type ComponentType, defineComponent } from "./component.ts";
import { type Entity, registryOfEntity } from "./entity.ts";
import { field } from "./field.ts";

/** A name to find an entity by. Every new entity has one, and many may share it. */
export interface TagComponent {
  /**
   * Any text.
   * @default {"Entity"}
   */
  tag: string;
}

/** An entity's name. */
export const TagComponent: ComponentType<TagComponent> = defineComponent<TagComponent>(
  "TagComponent",
  { tag: "Entity" },
);

/** An identity that outlasts the scene, for saved games and networks. */
export interface UUIDComponent {
  /** An unsigned 64-bit number that no other entity of the scene has. It is random by default. */
  uuid: bigint;
}

/** The entities of a scene that have a UUID. */
export class UUIDIndex {
  readonly entities = new Map<bigint, Entity>();
}

/** Returns `uuid` if it is an unsigned 64-bit number. */
export function checkUUID(action: string, name: string, uuid: bigint): bigint {
  if (typeof uuid === "bigint" && BigInt.asUintN(64, uuid) === uuid) return uuid;
  return refuse(action, name, "a bigint of 64 unsigned bits", uuid, "bigint");
}

/** The same, and for the decimal digits that JSON holds it as. */
function readUUID(action: string, name: string, uuid: bigint | string): bigint {
  const isDigits = typeof uuid === "string" && /^\d{1,20}$/.test(uuid);
  return checkUUID(action, name, isDigits ? BigInt(uuid) : uuid as bigint);
}

function indexOf(entity: Entity): Map<bigint, Entity> {
  return registryOfEntity(entity).part(UUIDIndex).entities;
}

function enter(entity: Entity): void {
  indexOf(entity).set(entity.getComponent(UUIDComponent).uuid, entity);
}

/** A 64-bit identity. */
export const UUIDComponent: ComponentType<UUIDComponent> = defineComponent<UUIDComponent>(
  "UUIDComponent",
  { uuid: field.value<bigint>(() => crypto.getRandomValues(new BigUint64Array(1))[0], readUUID) },
  {
    prepare({ uuid }, entity, action) {
      const holder = uuid === undefined ? undefined : indexOf(entity).get(uuid);
      if (!holder || holder === entity) return;
      throw new RangeError(`Cannot ${action}: uuid ${uuid} belongs to entity ${holder.id}`);
    },
    added: enter,
    changed(entity, _name, previous) {
      indexOf(entity).delete(previous as bigint);
      enter(entity);
    },
    removed: (entity) => void indexOf(entity).delete(entity.getComponent(UUIDComponent).uuid),
  },
);
