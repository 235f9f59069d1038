import { checkKeys } from "../../core/check.ts";
import type { ComponentColumns, ComponentView, Definition } from "./component.ts";
import type { Entity } from "./entity.ts";
import { type ComponentField, isReadOnly } from "./field.ts";

export type Values = Record<string, unknown>;
export type EntityListener = (entity: Entity) => void;
export type Column = { [id: number]: unknown; length: number };

/** One field in one scene. */
export interface Slot {
  readonly name: string;
  readonly field: ComponentField<unknown>;
  column: Column;
}

/** A copy of `array` that is `length` long. */
export function enlarged<T extends Float32Array | Float64Array | Int32Array | Uint8Array>(
  array: T,
  length: number,
): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}

/** Shortens a list that is reused. Setting `length` is slower, and gives its memory back. */
export function truncate<Item>(list: Item[], length: number): Item[] {
  while (list.length > length) list.pop();
  return list;
}

/** The data of one component in one scene, and the set of entities that have it. */
export class Store<Data = unknown> {
  readonly type: Definition;
  /** The object stays; its arrays are replaced when the scene grows. */
  readonly columns = {} as ComponentColumns<Data>;
  /** One bit for each id. */
  members: Int32Array = new Int32Array(0);
  /** Counts changes to `members`. */
  version = 0;
  /** Counts writes through views and `addComponent`. */
  writes = 0;
  readonly slots: Slot[] = [];
  /** Whether the game has taken `columns`, so that they may change with no rule being run. */
  exposed = false;
  /** The entities whose `onRemove` listeners are running. */
  readonly leaving = new Set<Entity>();
  /** The lists are replaced, never changed, so listeners may come and go during a call. */
  readonly listeners: Record<"add" | "remove", readonly EntityListener[]> = { add: [], remove: [] };

  readonly #slotsByName = new Map<string, Slot>();
  readonly #names: readonly string[];
  readonly #views: (View | undefined)[] = [];
  /** How many restores it has been through. */
  #era = 0;
  readonly #View: typeof View;
  readonly #unitsPerMeter: number;
  readonly #onWrite: (id: number) => void;
  readonly #setAction: string;
  readonly #addAction: string;

  /** `onWrite` is told the id of each row that the store itself writes to. */
  constructor(
    type: Definition,
    capacity: number,
    unitsPerMeter: number,
    onWrite: (id: number) => void,
  ) {
    this.#onWrite = onWrite;
    this.type = type;
    this.#unitsPerMeter = unitsPerMeter;
    this.#names = [...type.fields.keys()];
    this.#setAction = `set ${type.name}`;
    this.#addAction = `add ${type.name}`;
    for (const [name, field] of type.fields) {
      const { kind } = field;
      const column = kind === "number"
        ? new Float64Array(0)
        : kind === "boolean"
        ? new Uint8Array(0)
        : [];
      const slot = { name, field, column };
      this.slots.push(slot);
      this.#slotsByName.set(name, slot);
    }
    this.#View = this.#defineView();
    this.grow(capacity);
  }

  has(id: number): boolean {
    return (this.members[id >> 5] & (1 << id)) !== 0;
  }

  /** Makes room for ids below `capacity`, a multiple of 32. */
  grow(capacity: number): void {
    this.members = enlarged(this.members, capacity / 32);
    while (this.#views.length < capacity) this.#views.push(undefined);
    for (const slot of this.slots) {
      const { column } = slot;
      if (!Array.isArray(column)) slot.column = enlarged(column as Float64Array, capacity);
      else while (column.length < capacity) column.push(null);
      (this.columns as Values)[slot.name] = slot.column;
    }
  }

  /** The view of an entity that has the component. */
  view(entity: Entity): ComponentView<Data> {
    const view: unknown = this.#views[entity.id] ??= new this.#View(entity, this.#era);
    return view as ComponentView<Data>;
  }

  /** Returns what to store for `values`, which may be a view or its JSON, or throws. */
  check(entity: Entity, values: object): Values {
    const action = this.has(entity.id) ? this.#setAction : this.#addAction;
    const checked: Values = {};
    for (const name in checkKeys(action, "values", values, this.#names)) {
      const slot = this.#slotsByName.get(name)!;
      const value = (values as Values)[name], { field } = slot;
      if (value === undefined) continue;
      if (isReadOnly(field) && (value === null || values instanceof View)) continue;
      checked[name] = checkValue(action, slot, entity, fromJSON(field, entity, value));
    }
    this.type.rules.prepare?.(checked, entity, action);
    return checked;
  }

  /** Gives an entity the component, with checked values over the defaults. */
  insert(entity: Entity, values: Values): void {
    const { id } = entity;
    for (const { name, field, column } of this.slots) {
      const value = values[name];
      column[id] = value === undefined ? field.initial(this.#unitsPerMeter) : value;
    }
    this.members[id >> 5] |= 1 << id;
    this.#onWrite(id);
    this.version++;
  }

  /** Stores checked values, and runs no rule. */
  overwrite(id: number, values: Values): void {
    for (const name in values) this.#slotsByName.get(name)!.column[id] = values[name];
    this.#onWrite(id);
  }

  /** Stores checked values on an entity that has the component. */
  assign(entity: Entity, values: Values): void {
    for (const name in values) this.#write(this.#slotsByName.get(name)!, entity, values[name]);
  }

  /** The values of an entity, in the order of `slots`. */
  row(id: number): unknown[] {
    return this.slots.map(({ column }) => column[id]);
  }

  /** Notes that a restore has rewritten the columns, and whether it has added to the members. */
  restored(hasGrown: boolean): void {
    if (hasGrown) this.version++;
    this.#era++;
  }

  delete(id: number): void {
    for (const { column } of this.slots) if (Array.isArray(column)) column[id] = null;
    this.#views[id] = undefined;
    this.members[id >> 5] &= ~(1 << id);
    this.#onWrite(id);
    this.version++;
  }

  #write(slot: Slot, entity: Entity, value: unknown): void {
    const previous = read(slot, entity.id);
    slot.column[entity.id] = value;
    this.writes++;
    this.#onWrite(entity.id);
    if (previous !== value) this.type.rules.changed?.(entity, slot.name, previous);
  }

  /** The entity of a view that is still current. A stale one must not reach the id's next owner. */
  #entityOf(view: View): Entity {
    const { entity } = view;
    if (this.#views[entity.id] === view) return entity;
    // A restore may have brought back the component that it was a view of.
    if (eraOf(view) < this.#era && entity.isValid && this.has(entity.id)) return entity;
    const cause = entity.isValid ? "it has been removed" : "its entity has been destroyed";
    throw new Error(`Cannot use this view of ${this.type.name}: ${cause}`);
  }

  #set(view: View, slot: Slot, value: unknown): void {
    const entity = this.#entityOf(view);
    const checked = checkValue(this.#setAction, slot, entity, value);
    if (!this.type.rules.prepare) return this.#write(slot, entity, checked);
    const values = { [slot.name]: checked };
    this.type.rules.prepare(values, entity, this.#setAction);
    this.assign(entity, values);
  }

  #defineView(): typeof View {
    const ComponentView = class extends View {};
    const define = (name: string, descriptor: PropertyDescriptor): unknown =>
      Object.defineProperty(ComponentView.prototype, name, descriptor);
    const entityOf = this.#entityOf.bind(this), set = this.#set.bind(this);
    Object.defineProperty(ComponentView, "name", { value: this.type.name });
    for (const slot of this.slots) {
      define(slot.name, {
        enumerable: true,
        get(this: View): unknown {
          return read(slot, entityOf(this).id);
        },
        set(this: View, value: unknown): void {
          set(this, slot, value);
        },
      });
    }
    const slots = this.slots;
    define("toJSON", {
      value(this: View): Values {
        const values = valuesOf(this);
        for (const { name, field } of slots) {
          if (isReadOnly(field)) values[name] = null;
          else if (typeof values[name] === "bigint") values[name] = `${values[name]}`;
        }
        return values;
      },
    });
    for (const [name, method] of this.type.methods) {
      define(name, {
        value(this: View, ...parameters: unknown[]): unknown {
          entityOf(this);
          return (method as (...parameters: unknown[]) => unknown).apply(this, parameters);
        },
      });
    }
    return ComponentView;
  }
}

let eraOf: (view: View) => number;

/** Each store extends this with an accessor for each field. */
class View {
  readonly #entity: Entity;
  readonly #era: number;

  static {
    eraOf = (view) => view.#era;
  }

  constructor(entity: Entity, era: number) {
    this.#era = era;
    this.#entity = entity;
    // A misspelt field then throws instead of being stored where nothing reads it.
    Object.preventExtensions(this);
  }

  get entity(): Entity {
    return this.#entity;
  }

  /** `console.log` in Deno and Node would show none of the fields, since they are accessors. */
  [Symbol.for("nodejs.util.inspect.custom")](): Values {
    return valuesOf(this);
  }
}

/** The fields of a view, as a plain object. */
export function valuesOf(view: object): Values {
  const values: Values = {};
  for (const name in view) values[name] = (view as Values)[name];
  return values;
}

/** Undoes what JSON does to a field: an infinity becomes null, and an entity its id. */
function fromJSON(field: ComponentField<unknown>, entity: Entity, value: unknown): unknown {
  if (field.kind === "entity" && typeof value === "number") {
    return entity.scene.getEntity(value) ?? value;
  }
  if (field.kind !== "number" || value !== null) return value;
  if (field.initial(1) === -Infinity) return -Infinity;
  try {
    return field.check("", "", Infinity);
  } catch {
    // The field has no infinity, so its own check refuses the null.
    return value;
  }
}

function read({ field: { kind }, column }: Slot, id: number): unknown {
  const value = column[id];
  if (kind === "boolean") return value !== 0;
  return kind === "entity" && !(value as Entity | null)?.isValid ? null : value;
}

function checkValue(action: string, slot: Slot, entity: Entity, value: unknown): unknown {
  const checked = slot.field.check(action, slot.name, value);
  if (slot.field.kind === "entity" && checked && (checked as Entity).scene !== entity.scene) {
    throw new RangeError(`Cannot ${action}: ${slot.name} belongs to another scene`);
  }
  return checked;
}
