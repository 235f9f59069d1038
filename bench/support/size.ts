import { gzipSync } from "node:zlib";

/** Kilobytes (1,000 bytes) that these exports add to a page: minified, gzipped, without three. */
export async function bundleSize(importsByEntry: Record<string, string[]>): Promise<number> {
  const root = new URL("../..", import.meta.url);
  const entry = await Deno.makeTempFile({ suffix: ".ts" });
  const lines = Object.entries(importsByEntry).map(([path, names]) =>
    `export { ${names.join(", ")} } from "${new URL(path, root)}";`
  );
  await Deno.writeTextFile(entry, lines.join("\n"));
  const flags = ["--config=deno.json", "--minify", "--platform=browser", "--external=three"];
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", ...flags, entry],
    cwd: root,
  }).output();
  await Deno.remove(entry);
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return gzipSync(stdout, { level: 9 }).length / 1000;
}
