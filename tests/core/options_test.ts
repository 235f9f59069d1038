import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { warnOfKeys } from "../../core/options.ts";
import { warningsOf } from "../support/warnings.ts";

const KEYS = ["height", "radius", "rotation"];

Deno.test("a misspelt option is warned of once, with the nearest valid name", () => {
  const warnings = warningsOf(() => {
    for (let i = 0; i < 3; i++) {
      warnOfKeys("make a pole", "options", { raduis: 1, height: 2 }, KEYS);
    }
  });
  assertEquals(warnings.length, 1);
  assertStringIncludes(warnings[0], '"raduis" in options to make a pole');
  assertStringIncludes(warnings[0], 'nearest valid name is "radius"');
});

Deno.test("null for options is refused by the name of the call", () => {
  assertThrows(() => warnOfKeys("make a pole", "options", null!, KEYS), TypeError, "make a pole");
});
