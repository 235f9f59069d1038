import { assertEquals } from "@std/assert";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle } from "../../scripts/site.ts";
import { openModule } from "../browser/support.ts";
import { REPLAYS } from "../replay/replays.ts";
import { HASH_ON_RAPIER } from "../replay/saved_scenes.ts";
import { install, run, scratch } from "./support.ts";

const REPLAY = new URL("replay.ts", import.meta.url);

Deno.test("a replay gives one hash in Deno, Node, Chromium and Bun (JavaScriptCore)", async () => {
  using folder = scratch();
  await install(folder.path, "bun");
  Deno.writeTextFileSync(join(folder.path, "replay.mjs"), await bundle(fileURLToPath(REPLAY)));
  const deno = await run(folder.path, Deno.execPath(), "run", "replay.mjs");
  console.log(deno);
  const pinned = Object.values(REPLAYS).map(([, hash]) => hash);
  assertEquals(deno, [...pinned, HASH_ON_RAPIER].join(" "));

  await using tab = await openModule(REPLAY);
  await tab.page.waitForFunction(() => document.title !== "");
  assertEquals({
    node: await run(folder.path, "node", "replay.mjs"),
    bun: await run(folder.path, "npx", "bun", "replay.mjs"),
    chromium: await tab.page.title(),
  }, { node: deno, bun: deno, chromium: deno });
});
