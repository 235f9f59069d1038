import { assert, assertStringIncludes } from "@std/assert";
import { showPlatformer } from "../../scripts/start/platformer.ts";

Deno.test("the scripted run takes both coins and reaches its goal", () => {
  const { log } = console, lines: string[] = [];
  console.log = (line: string) => lines.push(line);
  try {
    assert(showPlatformer());
  } finally {
    console.log = log;
  }
  assertStringIncludes(lines.join("\n"), "jump, climb, ride, jump, dash. Coins: 2 of 2");
});
