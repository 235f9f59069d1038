import { assertEquals, assertStrictEquals, assertThrows } from "@std/assert";
import { readStored, UserValues, writeStored } from "../../../core/stored/mod.ts";
import { describe } from "./trees.ts";

const FORMAT = { kind: "engine", version: 1 } as const;
type Refs = Record<string, unknown>;

function carry(value: unknown, saved?: Refs | null, loaded = saved): unknown {
  const bytes = writeStored(FORMAT, new UserValues("save", saved).store(value, "the door", "data"));
  const stored = readStored("load", bytes, FORMAT, (tree) => tree);
  return new UserValues("load", loaded).restore(stored, "the door", "data");
}

function nested(depth: number): unknown {
  return depth === 0 ? 1 : { a: nested(depth - 1) };
}

Deno.test("a user's JSON comes back as it was, with its infinities", () => {
  const twice = { ref: "a", fields: {} }, awkward = JSON.parse('{"__proto__":{"a":1}}');
  for (const value of [undefined, null, -0, [Infinity, -Infinity, twice, twice], awkward]) {
    assertEquals(describe(carry(value)), describe(value));
  }
  assertEquals(carry(nested(200)), nested(200));
  assertEquals(carry({ a: undefined, b: "" }), { b: "" });
});

Deno.test("a ref comes back as the other side's value of that name, at any depth", () => {
  const here = new Map(), there = new Map(), table = { hp: 1 };
  assertStrictEquals(carry(here, { mesh: here }, { mesh: there }), there);
  assertStrictEquals((carry({ a: [table] }, { table }) as { a: unknown[] }).a[0], table);
  assertEquals(carry(1, { one: 1 }, {}), 1);
  assertThrows(
    () => carry(here, { toString: here }, {}),
    RangeError,
    'Cannot load: data of the door needs "toString" in options.refs',
  );
  assertThrows(() => carry(1, new Map() as never), TypeError, "refs must be a plain object");
});

Deno.test("any other value is refused by owner and field", () => {
  const circle: Refs = {};
  circle.self = circle;
  const rule = "of the door must be JSON or one of options.refs, but is";
  const cases: [unknown, string][] = [
    [() => 1, `data ${rule} a function`],
    [{ a: [new Date(0)] }, `data.a[0] ${rule} an instance of Date`],
    [{ hp: NaN }, `data.hp ${rule} NaN`],
    [[undefined], `data[0] ${rule} undefined`],
    [1n, `data ${rule} 1n`],
    [new Uint8Array(1), `data ${rule} an instance of Uint8Array`],
    [circle, `data.self ${rule} an object that holds itself`],
    [nested(201), `data ${rule} nested over 200 deep`],
  ];
  for (const [value, message] of cases) assertThrows(() => carry(value), TypeError, message);
  assertThrows(() => carry(new Set(), null), TypeError, "must be JSON, but");
});

Deno.test("a stored value that no writer made is called damage", () => {
  for (const stored of [{}, { ref: 1 }, [new Uint8Array(1)], { fields: [] }, NaN]) {
    assertThrows(() => new UserValues("load").restore(stored, "it", "data"), RangeError, "damaged");
  }
});
