import { assertEquals } from "@std/assert";
import { REPLAYS } from "./replays.ts";

for (const [name, [replay, hash]] of Object.entries(REPLAYS)) {
  Deno.test(`a replay of ${name} gives its pinned hash`, () => assertEquals(replay(), hash));
}
