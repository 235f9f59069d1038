import {
  checkFinite,
  checkInteger,
  checkOneOf,
  checkPositive,
  checkRange,
} from "../../core/check.ts";
import { checkKeys, checkType, refuse } from "../../core/check.ts";
import { Entity } from "./entity.ts";

/** One field of a component, as the functions of {@linkcode field} describe it. */
export interface ComponentField<Value> {
  /** How it is stored: in a `Float64Array`, a `Uint8Array`, or an array of handles or values. */
  readonly kind: "number" | "boolean" | "entity" | "value";
  /** The value of a component that was given none. */
  initial(unitsPerMeter: number): Value;
  /** Returns what to store for `value`, or throws an error that names `action` and `name`. */
  check(action: string, name: string, value: Value): Value;
}

/** What a number field accepts. Without options, that is any finite number. */
export interface NumberFieldOptions {
  /** The least value allowed. */
  min?: number;
  /** The greatest value allowed. Passing `Infinity` allows infinity itself. */
  max?: number;
  /** Refuses zero and below. */
  positive?: boolean;
  /** Refuses fractions. */
  integer?: boolean;
  /** The default is a length or a speed in metres, and is multiplied by `unitsPerMeter`. */
  scaled?: boolean;
}

/** The kinds of field that need more than a plain default. */
export interface FieldMakers {
  /** A number with limits, or whose default follows the scene's units. */
  number(initial: number, options?: NumberFieldOptions): ComponentField<number>;
  /** One of a few strings. The first is the default. */
  choice<const Choice extends string>(...choices: Choice[]): ComponentField<Choice>;
  /** Another entity of the scene. It reads as null by default and once that entity is destroyed. */
  entity(): ComponentField<Entity | null>;
  /** Any other value. `initial` makes each entity's own default; `check` may refuse or copy. */
  value<Value>(
    initial: () => Value,
    check?: (action: string, name: string, value: Value) => Value,
  ): ComponentField<Value>;
}

const NUMBER_OPTIONS = ["min", "max", "positive", "integer", "scaled"];

function numberCheck(options: NumberFieldOptions): ComponentField<number>["check"] {
  checkKeys("define a field", "options", options, NUMBER_OPTIONS);
  const { min = -Infinity, max, positive, integer } = options;
  return (action, name, value) => {
    if (value === Infinity && max === Infinity) return value;
    if (positive) checkPositive(action, name, value);
    return (integer ? checkInteger : checkRange)(action, name, value, min, max);
  };
}

/** Describes the fields of a component. See {@linkcode defineComponent}. */
export const field: FieldMakers = {
  number(initial, options) {
    const check = options ? numberCheck(options) : checkFinite;
    check("define a field", "the default", initial);
    const scaled = options?.scaled;
    return { kind: "number", initial: (units) => scaled ? initial * units : initial, check };
  },
  choice(...choices) {
    checkType("define a field", "the first choice", choices[0], "string");
    return field.value(
      () => choices[0],
      (action, name, value) => checkOneOf(action, name, value, choices),
    );
  },
  entity: () => ({
    kind: "entity",
    initial: () => null,
    check: (action, name, value) =>
      value === null || value instanceof Entity
        ? value
        : refuse(action, name, "an entity or null", value, "Entity"),
  }),
  value(initial, check = (_action, _name, value) => value) {
    checkType("define a field", "initial", initial, "function");
    return { kind: "value", initial: () => initial(), check };
  },
};

/** A field that only the library writes, through its column. */
export function readOnlyField<Value>(initial: Value): ComponentField<Value> {
  return field.value(() => initial, refuseWrite);
}

function refuseWrite(action: string, name: string): never {
  throw new TypeError(`Cannot ${action}: ${name} is read-only`);
}

/** Whether a field was made by `readOnlyField`. Copies and snapshots leave such a field out. */
export function isReadOnly({ check }: ComponentField<unknown>): boolean {
  return check === refuseWrite;
}

/** A length or a speed that is not negative, with its default in metres. */
export function lengthField(initial: number): ComponentField<number> {
  return field.number(initial, { min: 0, scaled: true });
}

/** A time, a rate or an amount that is not negative. */
export function amountField(initial: number): ComponentField<number> {
  return field.number(initial, { min: 0 });
}

/** Every category of collider: the default of each `maskBits`. */
export const ALL_BITS = 0xffff;

/** A set of collision categories. Signed values are allowed, so that `~WALLS` is. */
export function bitsField(initial: number): ComponentField<number> {
  return field.number(initial, { integer: true, min: -0x80000000, max: 0xffffffff });
}
