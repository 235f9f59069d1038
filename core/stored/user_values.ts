// Users' own values in stored bytes. A number, string, boolean or null stands for itself, an array
// is one of stored values, an object is `{ fields }`, and one of the user's refs is `{ ref: name }`.

import { checkType, show } from "../check.ts";
import { refuseDamaged } from "./format.ts";
import { isPlain, showWithClass } from "./tree.ts";
import type { SnapshotOptions } from "./types.ts";

/** How deeply a user's value may nest. Each object takes two of a tree's levels. */
const MOST_VALUE_DEPTH = 200;

/** Whether a value is its own stored form. */
function isScalar(value: unknown): boolean {
  return typeof value === "number"
    ? !Number.isNaN(value)
    : value === null || typeof value === "string" || typeof value === "boolean";
}

/**
 * What a user's value adds to a snapshot's hash. An object is kept by reference and may change
 * later, so only its presence counts.
 */
export function hashedValue(value: unknown): unknown {
  return value === undefined || isScalar(value) ? value : [];
}

/** Turns users' values into parts of a tree, and back, for one call. */
export class UserValues {
  readonly #action: string;
  readonly #refs: ReadonlyMap<string, unknown>;
  readonly #names = new Map<unknown, string>();
  readonly #rule: string;

  /** `refs` is the user's option, or null in a call that has no such option. */
  constructor(action: string, refs: SnapshotOptions["refs"] | null = {}) {
    this.#action = action;
    this.#refs = new Map(refs === null ? [] : Object.entries(checkRefs(action, refs)));
    this.#rule = refs === null ? "JSON" : "JSON or one of options.refs";
    for (const [name, value] of this.#refs) {
      if (value !== undefined && !isScalar(value)) this.#names.set(value, name);
    }
  }

  /** The name of a value among the refs, if it is one. */
  nameOf(value: unknown): string | undefined {
    return this.#names.get(value);
  }

  /**
   * A copy of a value to put in a tree. It may be undefined, or JSON with infinities and refs
   * anywhere in it. Anything else throws, naming `owner` (`obstacle "door"`) and `field` (`data`).
   */
  store(value: unknown, owner: string, field: string): unknown {
    const parents: unknown[] = [];
    const refuse = (path: string, problem: string): never => {
      const rule = `must be ${this.#rule}, but ${problem}`;
      throw new TypeError(`Cannot ${this.#action}: ${path} of ${owner} ${rule}`);
    };
    const copy = (part: unknown, path: string): unknown => {
      if (isScalar(part)) return part;
      if (this.#names.has(part)) return { ref: this.#names.get(part) };
      if (!Array.isArray(part) && !isPlain(part)) return refuse(path, `is ${showWithClass(part)}`);
      if (parents.includes(part)) refuse(path, "is an object that holds itself");
      if (parents.push(part) > MOST_VALUE_DEPTH) {
        refuse(field, `is nested over ${MOST_VALUE_DEPTH} deep`);
      }
      const stored = Array.isArray(part)
        ? Array.from(part, (item, i) => copy(item, `${path}[${i}]`))
        : { fields: mapFields(part, (item, key) => copy(item, `${path}.${key}`)) };
      parents.pop();
      return stored;
    };
    return value === undefined ? value : copy(value, field);
  }

  /**
   * The value that `store` was given. It throws for damage and for a name that is not among the
   * refs, so restore every value before changing anything.
   */
  restore(stored: unknown, owner: string, field: string): unknown {
    const copy = (part: unknown): unknown => {
      if (isScalar(part)) return part;
      if (Array.isArray(part)) return part.map(copy);
      const { fields, ref } = isPlain(part) ? part : {} as Record<string, unknown>;
      if (isPlain(fields)) return mapFields(fields, copy);
      if (typeof ref !== "string") refuseDamaged(this.#action, `${field} of ${owner} is no value`);
      if (this.#refs.has(ref)) return this.#refs.get(ref);
      throw new RangeError(
        `Cannot ${this.#action}: ${field} of ${owner} needs ${show(ref)} in options.refs`,
      );
    };
    return stored === undefined ? stored : copy(stored);
  }
}

function checkRefs(action: string, refs: object): object {
  if (isPlain(checkType(action, "options.refs", refs, "object"))) return refs;
  throw new TypeError(
    `Cannot ${action}: options.refs must be a plain object, received ${showWithClass(refs)}`,
  );
}

/** A copy of an object with each value changed. Undefined fields are left out, as in JSON. */
function mapFields(object: object, change: (value: unknown, key: string) => unknown): object {
  const entries = Object.entries(object).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries.map(([key, value]) => [key, change(value, key)]));
}
