// Writes the examples as a static site in dist/site: `deno task demo:build`.

import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSite } from "./site.ts";
import { ROOT } from "./toolchain.ts";

if (Deno.args.length > 0) {
  console.error(`Usage: deno task demo:build, received "${Deno.args.join(" ")}"`);
  Deno.exit(2);
}
const target = fileURLToPath(new URL("dist/site", ROOT));
rmSync(target, { recursive: true, force: true });
await buildSite(target);
console.log("Built dist/site. Any static host can serve it, under any path.");
