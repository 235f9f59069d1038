import { assertEquals, assertThrows } from "@std/assert";
import { readStored, writeStored } from "../../../core/stored/mod.ts";
import * as is from "../../../core/stored/shapes.ts";

const FORMAT = { kind: "level", version: 1 } as const;
const SHAPE = is.object({
  ticks: is.integer(0),
  speed: is.optional(is.range(0), 4),
  budget: is.optional(is.range(1, Infinity)),
  floor: is.nullable(is.finite),
  flags: is.record(is.boolean),
  corners: is.where(
    is.typed(Float32Array, is.finite, 3),
    "whole points",
    ({ length }) => length % 3 === 0,
  ),
  shapes: is.array(
    is.variant("type", {
      disc: is.object({ radius: is.positive }),
      label: is.object({ at: is.tuple(is.double, is.string), side: is.oneOf(["left", "right"]) }),
    }),
    0,
    2,
  ),
});
const GOOD: is.Checked<typeof SHAPE> = {
  ticks: 3,
  speed: 1,
  budget: Infinity,
  floor: null,
  flags: { open: true },
  corners: Float32Array.of(1, 2, 3),
  shapes: [{ type: "disc", radius: 1 }, { type: "label", at: [NaN, "a"], side: "left" }],
};
const pass = (changes: object) =>
  readStored("load", writeStored(FORMAT, { ...GOOD, ...changes }), FORMAT, SHAPE);

Deno.test("a shape passes a good tree, fills in defaults and drops unknown fields", () => {
  assertEquals(pass({}), GOOD);
  const { budget: _, ...rest } = GOOD;
  assertEquals(pass({ speed: undefined, budget: undefined, extra: 1 }), { ...rest, speed: 4 });
});

Deno.test("a shape names the path to a bad value", () => {
  const cases: [object, string][] = [
    [{ ticks: undefined }, "ticks must be a whole number, but is undefined"],
    [{ ticks: 0.5 }, "ticks must be a whole number"],
    [{ ticks: -1 }, "ticks must be from 0 to"],
    [{ speed: Infinity }, "speed must be finite and at least 0"],
    [{ budget: NaN }, "budget must be from 1 to Infinity"],
    [{ floor: "0" }, 'floor must be a finite number, but is "0"'],
    [{ flags: [] }, "flags must be an object"],
    [{ flags: { open: 1 } }, "flags.open must be true or false"],
    [{ corners: new Float64Array(3) }, "corners must be an instance of Float32Array"],
    [{ corners: new Float32Array(0) }, "corners must have at least 3 items, but has 0"],
    [{ corners: new Float32Array(4) }, "corners must be whole points"],
    [{ corners: Float32Array.of(0, NaN, 0) }, "corners[1] must be a finite number"],
    [{ shapes: {} }, "shapes must be an array"],
    [{ shapes: [1, 2, 3] }, "shapes must have at most 2 items"],
    [{ shapes: [{ type: "toString" }] }, 'shapes[0].type must be one of "disc", "label"'],
    [{ shapes: [{ type: "disc", radius: 0 }] }, "shapes[0].radius must be positive"],
    [{ shapes: [{ type: "label", at: [1] }] }, "shapes[0].at must have 2 items"],
    [{ shapes: [{ type: "label", at: [1, 2] }] }, "shapes[0].at[1] must be a string"],
  ];
  for (const [changes, message] of cases) {
    assertThrows(() => pass(changes), RangeError, `Cannot load: the bytes are damaged: ${message}`);
  }
});
