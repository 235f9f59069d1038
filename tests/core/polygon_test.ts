import {
  assertAlmostEquals,
  assertEquals,
  assertGreater,
  assertLessOrEqual,
  assertThrows,
} from "@std/assert";
import { cleanOutline, splitConvex } from "../../core/polygon.ts";
import { Random } from "../support/random.ts";

function area(flat: number[]) {
  let sum = 0;
  for (let i = 0; i < flat.length; i += 2) {
    sum += flat.at(i - 2)! * flat[i + 1] - flat.at(i - 1)! * flat[i];
  }
  return sum / 2;
}

Deno.test("cleanOutline drops repeated and collinear points and fixes the winding", () => {
  const outline = cleanOutline("test", [0, 0, 0, 2, 0, 4, 4, 4, 4, 4, 4, 0, 0, 0]);
  assertEquals([outline.length, area(outline)], [8, 16]);
});

Deno.test("cleanOutline refuses a line and a bow tie", () => {
  assertThrows(() => cleanOutline("test", [0, 0, 1, 1, 2, 2]), RangeError, "collinear");
  assertThrows(() => cleanOutline("test", [0, 0, 2, 2, 2, 0, 0, 2]), RangeError, "crosses itself");
});

Deno.test("splitConvex covers random stars with convex parts under the vertex limit", () => {
  const random = new Random(2);
  for (let trial = 0; trial < 300; trial++) {
    const count = random.int(4, 40), least = random.pick([1, 4.9]);
    const outline = cleanOutline(
      "test",
      Array.from({ length: count }, (_, i) => {
        const radius = random.range(least, 5), angle = i / count * 2 * Math.PI;
        return [radius * Math.cos(angle), radius * Math.sin(angle)];
      }).flat(),
    );
    const parts = splitConvex(outline, 8);
    assertAlmostEquals(parts.reduce((sum, part) => sum + area(part), 0), area(outline), 1e-9);
    for (const part of parts) {
      assertLessOrEqual(part.length, 16);
      const twice = [...part, ...part];
      for (let i = 0; i < part.length; i += 2) assertGreater(area(twice.slice(i, i + 6)), 0);
    }
  }
});
