import { gzipSync } from "node:zlib";
import { denoOutput, ROOT } from "../../scripts/toolchain.ts";

/** Kilobytes (1,000 bytes) that these exports add to a page: minified, gzipped, without three. */
export async function bundleSize(importsByEntry: Record<string, string[]>): Promise<number> {
  const entry = await Deno.makeTempFile({ suffix: ".ts" });
  const lines = Object.entries(importsByEntry).map(([path, names]) =>
    `export { ${names.join(", ")} } from "${new URL(path, ROOT)}";`
  );
  await Deno.writeTextFile(entry, lines.join("\n"));
  const flags = ["--config=deno.json", "--minify", "--platform=browser", "--external=three"];
  const code = await denoOutput("measure a bundle", "bundle", ...flags, entry)
    .finally(() => Deno.remove(entry));
  return gzipSync(code, { level: 9 }).length / 1000;
}
