import { checkKeys, checkType, refuse, show } from "../../core/check.ts";
import type { Entity } from "./entity.ts";
import { type ComponentField, field } from "./field.ts";

/** A kind of component. It holds no data, so any number of scenes may use it. */
export interface ComponentType<Data extends object = object> {
  /** Its name in error messages. */
  readonly name: string;
  /** Never set. It carries the type of the component's fields. */
  readonly shape?: Data;
}

/** A live, writable view of one entity's component. Its fields are accessors: `...` copies none. */
export type ComponentView<Data> = Data & {
  /** The entity that has the component. */
  readonly entity: Entity;
};

/** The fields of a component without its methods, each optional. */
export type ComponentValues<Data> = {
  -readonly [Key in keyof Data as Data[Key] extends CallableFunction ? never : Key]?: Data[Key];
};

/** The storage of a component: for each field, an array indexed by {@linkcode Entity.id}. */
export type ComponentColumns<Data> = {
  readonly [Key in keyof Data as Data[Key] extends CallableFunction ? never : Key]:
    Data[Key] extends number ? Float64Array
      : Data[Key] extends boolean ? Uint8Array
      : Data[Key][];
};

/** For each field a default or a {@linkcode field}, and for each method a function. */
export type ComponentSchema<Data> = { [Key in keyof Data]: ComponentField<Data[Key]> | Data[Key] };

/** What a component needs beyond its fields. Writes to its columns bypass it, and so does a restore. */
export interface ComponentRules<Data> {
  /** Components that are added with this one where they are missing, and stay while it does. */
  requires?: readonly ComponentType[];
  /**
   * Runs before `values` are stored, when each has passed its own check. It may refuse them by
   * throwing an error that starts "Cannot <action>", and may set further fields on them.
   */
  prepare?(values: ComponentValues<Data>, entity: Entity, action: string): void;
  /** Runs when the component has been stored, before the `onAdd` listeners, with the values given. */
  added?(entity: Entity, values?: ComponentValues<Data>): void;
  /** Runs when a field has been given a different value. */
  changed?(entity: Entity, name: keyof Data, previous: unknown): void;
  /** Runs after the `onRemove` listeners, while the component can still be read. */
  removed?(entity: Entity): void;
}

const RULES = ["requires", "prepare", "added", "changed", "removed"];

/** What stands behind every `ComponentType`. */
export class Definition implements ComponentType {
  readonly fields = new Map<string, ComponentField<unknown>>();
  readonly methods = new Map<string, unknown>();
  readonly name: string;
  readonly rules: ComponentRules<Record<string, unknown>>;
  readonly requires: readonly Definition[];
  /** The components that an entity cannot have beside this one. */
  readonly excludes: Definition[] = [];

  constructor(name: string, schema: object, rules: ComponentRules<Record<string, unknown>>) {
    const action = `define ${name}`;
    this.name = name;
    this.rules = { ...rules };
    this.requires = (rules.requires ?? []).map((type) => definitionOf(action, type));
    for (const [key, entry] of Object.entries(schema)) {
      if (key === "entity" || key === "toJSON" || key in Object.prototype) {
        throw new RangeError(`Cannot ${action}: the name ${show(key)} is taken by every view`);
      }
      if (typeof entry === "function") this.methods.set(key, entry);
      else this.fields.set(key, toField(action, key, entry));
    }
  }
}

function toField(action: string, name: string, entry: unknown): ComponentField<unknown> {
  if (typeof entry === "number") return field.number(entry);
  if (typeof entry === "boolean" || typeof entry === "string") {
    const type = typeof entry === "boolean" ? "boolean" : "string";
    return {
      kind: type === "boolean" ? "boolean" : "value",
      initial: () => entry,
      check: (action, name, value) => checkType(action, name, value, type),
    };
  }
  const described = entry as ComponentField<unknown> | null | undefined;
  if (typeof described?.check === "function") return described;
  const rule = "a number, boolean or string, or made by `field`, as in field.value(() => [])";
  return refuse(action, name, rule, entry, "field");
}

/** Returns the definition behind `type`, or throws if it is not a component type. */
export function definitionOf(action: string, type: ComponentType): Definition {
  if (type instanceof Definition) return type;
  return refuse(action, "type", "made by defineComponent", type, "ComponentType");
}

/** Keeps any entity from having both of two components. */
export function keepApart(first: ComponentType, second: ComponentType): void {
  const [a, b] = [first, second].map((type) => definitionOf("keep components apart", type));
  a.excludes.push(b);
  b.excludes.push(a);
}

/**
 * Defines a kind of component. Numbers and booleans are stored in typed arrays, and a function
 * becomes a method of the views.
 *
 * ```ts
 * import { defineComponent, field, Scene } from "@sidle/physics/ecs";
 *
 * const ManaComponent = defineComponent("ManaComponent", {
 *   amount: field.number(50, { min: 0 }),
 *   regenerates: true,
 *   drainedBy: field.entity(),
 * });
 * new Scene().createEntity("Wizard").addComponent(ManaComponent).amount -= 10;
 * ```
 */
export function defineComponent<Data extends object>(
  name: string,
  schema: ComponentSchema<Data> & ThisType<ComponentView<Data>>,
  rules: ComponentRules<NoInfer<Data>> = {},
): ComponentType<Data> {
  checkType("define a component", "name", name, "string");
  checkType(`define ${name}`, "schema", schema, "object");
  checkKeys(`define ${name}`, "rules", rules, RULES);
  return new Definition(name, schema, rules as ComponentRules<Record<string, unknown>>);
}
