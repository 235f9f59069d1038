import { show } from "../../core/check.ts";
import type { LevelValue } from "./level.ts";
import { LevelError } from "./level_error.ts";
import { MAX_COORDINATE, MAX_NESTING } from "./limits.ts";

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** Whether a value is a JSON object. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A number, or the number that a string spells, or NaN. */
export function toNumber(value: unknown): number {
  if (typeof value === "number") return value;
  return typeof value === "string" && DECIMAL.test(value.trim()) ? Number(value) : NaN;
}

/** Shows a value from a file in an error, where it could be megabytes long. */
export function excerpt(value: unknown): string {
  return show(typeof value === "string" && value.length > 60 ? `${value.slice(0, 60)}…` : value);
}

/**
 * One object of a file, read field by field. Nothing in a file is trusted: a field of the wrong
 * type throws a LevelError that says where it is. Numbers and flags may be text, as they are in
 * XML, and null counts as absent.
 */
export class Fields {
  /** The file that the object is in. */
  readonly file: string;
  readonly #record: Record<string, unknown>;
  readonly #parent: Fields | undefined;
  readonly #label: string;

  /** `label` says what the object is, such as "layer". */
  constructor(file: string, value: unknown, label: string = "", parent?: Fields) {
    this.file = file;
    this.#label = label;
    this.#parent = parent;
    this.#record = isRecord(value) ? value : {};
    if (!isRecord(value)) this.fail(`expected an object, found ${excerpt(value)}`);
  }

  fail(reason: string, options?: ErrorOptions): never {
    const place = this.#place().slice(-4).join(", ");
    throw new LevelError(this.file, place ? `${place}: ${reason}` : reason, options);
  }

  /** Fails because the field `key` breaks `rule`. */
  refuse(key: string, rule: string): never {
    if (!this.has(key)) this.fail(`${key} is missing`);
    this.fail(`${key} must be ${rule}, found ${excerpt(this.get(key))}`);
  }

  checkNesting(depth: number, what: string): void {
    if (depth > MAX_NESTING) this.fail(`${what} are nested more than ${MAX_NESTING} deep`);
  }

  keys(): string[] {
    return Object.keys(this.#record);
  }

  get(key: string): unknown {
    return Object.hasOwn(this.#record, key) ? this.#record[key] ?? undefined : undefined;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  /** Empty if absent. */
  text(key: string): string {
    const value = this.get(key) ?? "";
    return typeof value === "string" ? value : this.refuse(key, "text");
  }

  flag(key: string, fallback: boolean): boolean {
    const value = this.get(key) ?? fallback;
    if (value === true || value === 1 || value === "1" || value === "true") return true;
    if (value === false || value === 0 || value === "0" || value === "false") return false;
    return this.refuse(key, "true or false");
  }

  /** A size or coordinate. Without a fallback the field is required. */
  number(key: string, fallback?: number, min: number = -MAX_COORDINATE): number {
    const value = toNumber(this.get(key) ?? fallback);
    if (value >= min && value <= MAX_COORDINATE) return value + 0;
    return this.refuse(key, `a number from ${min} to ${MAX_COORDINATE}`);
  }

  integer(key: string, fallback?: number, min?: number): number {
    const value = this.number(key, fallback, min);
    return Number.isInteger(value) ? value : this.refuse(key, "a whole number");
  }

  /** Empty if absent. */
  array(key: string): readonly unknown[] {
    const value = this.get(key) ?? [];
    return Array.isArray(value) ? value : this.refuse(key, "a list");
  }

  /** An `[x, y]` list. */
  pair(key: string): [number, number] {
    const pair = this.array(key).map(toNumber);
    const isGood = pair.length === 2 && pair.every((value) => Math.abs(value) <= MAX_COORDINATE);
    return isGood ? [pair[0], pair[1]] : this.refuse(key, "two numbers");
  }

  /** A nested object, which is empty if absent. */
  child(key: string, label: string = key): Fields {
    return this.nest(this.get(key) ?? {}, label);
  }

  /** A list of nested objects, each of which errors call `label`. */
  children(key: string, label: string): Fields[] {
    return Array.from(this.array(key), (item) => this.nest(item, label));
  }

  nest(value: unknown, label: string): Fields {
    return new Fields(this.file, value, label, this);
  }

  /** A deep copy of a JSON value that belongs to this object. */
  copy(value: unknown, depth: number = 0): LevelValue {
    this.checkNesting(depth, "values");
    if (Array.isArray(value)) return value.map((item) => this.copy(item, depth + 1));
    if (!isRecord(value)) return (value ?? null) as LevelValue;
    // fromEntries defines its keys, so "__proto__" is a name like any other.
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, this.copy(item, depth + 1)]),
    );
  }

  #place(): string[] {
    if (!this.#parent) return [];
    const name = ["name", "identifier", "__identifier", "id"]
      .map((key) => this.get(key))
      .find((value) => value !== undefined && value !== "");
    const own = name === undefined ? this.#label : `${this.#label} ${excerpt(name)}`;
    return [...this.#parent.#place(), own];
  }
}
