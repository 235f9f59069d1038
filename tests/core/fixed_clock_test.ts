import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { FixedClock } from "../../core/fixed_clock.ts";

Deno.test("FixedClock has run ten ticks after each sixth of a second, at any frame rate", () => {
  for (const rate of [30, 60, 144, 240]) {
    const clock = new FixedClock();
    for (let sixth = 0; sixth < 600; sixth++) {
      let ticks = 0;
      for (let frame = 0; frame < rate / 6; frame++) ticks += clock.advance(1 / rate);
      assertEquals(ticks, 10);
    }
  }
});

Deno.test("FixedClock caps a long frame, keeps the fraction and refuses a bad dt", () => {
  const clock = new FixedClock();
  assertEquals([clock.advance(120), clock.advance(1 / 240), clock.advance(0)], [8, 0, 0]);
  assertThrows(() => clock.advance(NaN), RangeError, "dt must be a finite number, received NaN");
  assertThrows(() => clock.advance(-1), RangeError, "dt must be at least 0, received -1");
  assertAlmostEquals(clock.fraction, 0.25, 1e-12);
});
