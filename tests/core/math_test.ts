import { assertAlmostEquals, assertEquals } from "@std/assert";
import { atan2, cos, exp, log, pow, sin, wrapAngle } from "../../core/math.ts";
import { Random } from "../support/random.ts";

Deno.test("portable functions agree with Math", () => {
  const random = new Random(1);
  for (let i = 0; i < 5000; i++) {
    const x = random.range(-20, 20), y = random.range(-20, 20);
    assertAlmostEquals(sin(x), Math.sin(x), 4e-15);
    assertAlmostEquals(cos(x), Math.cos(x), 4e-15);
    assertAlmostEquals(atan2(y, x), Math.atan2(y, x), 2e-15);
    assertAlmostEquals(exp(x) / Math.exp(x), 1, 4e-15);
    assertAlmostEquals(log(Math.abs(x)), Math.log(Math.abs(x)), 2e-15);
    assertAlmostEquals(pow(Math.abs(x), y / 10) / Math.abs(x) ** (y / 10), 1, 1e-14);
    assertAlmostEquals(wrapAngle(x), Math.atan2(Math.sin(x), Math.cos(x)), 1e-14);
  }
});

Deno.test("quarter turns and limits are exact", () => {
  const angles = [0, 1, 2, 3, -1].map((quarters) => quarters * Math.PI / 2);
  assertEquals(angles.map(sin), [0, 1, 0, -1, -1]);
  assertEquals(angles.map(cos), [1, 0, -1, 0, 0]);
  assertEquals([atan2(0, 0), atan2(0, -1), atan2(1, 0)], [0, Math.PI, Math.PI / 2]);
  assertEquals([exp(0), exp(-1e9), exp(1e9), log(1), log(0)], [1, 0, Infinity, 0, -Infinity]);
  assertEquals([pow(0, 0.5), pow(0, 0), pow(0.7, 1)], [0, 1, 0.7]);
});
