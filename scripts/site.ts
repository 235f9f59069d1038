// The site of examples, which `deno task demo` serves and `deno task demo:build` writes. An example
// is a folder with an index.html and a main.ts or main.tsx, which is bundled as main.js. Every link
// is relative, so the site works under any path.

import { cpSync, existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { denoOutput, ROOT } from "./toolchain.ts";

export const EXAMPLES: string = fileURLToPath(new URL("examples", ROOT));

/** Bundles a module for the browser. Throws with the bundler's own message. */
export function bundle(entry: string, ...flags: string[]): Promise<string> {
  flags.push("--quiet", "--config=deno.json", "--platform=browser");
  return denoOutput(`bundle ${entry}`, "bundle", ...flags, entry);
}

/** The names of the examples in a folder, in alphabetical order. */
export function listExamples(folder: string = EXAMPLES): string[] {
  if (!existsSync(folder)) return [];
  return [...Deno.readDirSync(folder)]
    .filter(({ name, isDirectory }) => isDirectory && existsSync(join(folder, name, "index.html")))
    .map(({ name }) => name)
    .sort();
}

/** The path of an example's main module, if it has one. */
export function mainOf(folder: string, name: string): string | undefined {
  return ["main.ts", "main.tsx"].map((file) => join(folder, name, file)).find(existsSync);
}

/** The examples share their pictures with the README. */
function pictureOf(folder: string, name: string): string | undefined {
  return [join(folder, "../docs/images", `${name}.png`)].find(existsSync);
}

/** The files that the site takes from outside `folder`, by their path on the site. */
export async function borrowedFiles(folder: string): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const name of listExamples(folder)) {
    const picture = pictureOf(folder, name);
    if (picture) files.set(`images/${name}.png`, picture);
  }
  // Deno knows where a package lies once it has loaded it.
  await import("three");
  for (const file of ["draco_decoder.wasm", "draco_wasm_wrapper.js"]) {
    const url = import.meta.resolve(`three/addons/libs/draco/gltf/${file}`);
    files.set(`draco/${file}`, fileURLToPath(url));
  }
  return files;
}

/** An example's picture, with the title and description of its page, which are HTML already. */
function cardOf(folder: string, name: string): string {
  const page = Deno.readTextFileSync(join(folder, name, "index.html"));
  const link = encodeURIComponent(name);
  const title = /<title>([^<]*)/.exec(page)?.[1] ?? link;
  const line = /<meta\s+name="description"\s+content="([^"<]*)"/.exec(page)?.[1] ?? "";
  const picture = pictureOf(folder, name) ? `<img src="images/${link}.png" alt="">` : "";
  return `<a href="${link}/">${picture}<h2>${title}</h2><p>${line}</p></a>`;
}

/** The front page. */
export function indexPage(folder: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sidle examples</title>
<link rel="icon" href="data:,">
<style>
  body { max-width: 70rem; margin: 8vh auto; padding: 0 1rem; font: 1rem/1.45 system-ui, sans-serif;
    background: #151922; color: #e8ebf2; }
  main { display: grid; gap: 1.2rem; margin-top: 2rem;
    grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr)); }
  a { border-radius: 0.7rem; overflow: hidden; background: #232a3a; color: inherit;
    text-decoration: none; }
  a:hover, a:focus { background: #35405a; }
  img { display: block; width: 100%; aspect-ratio: 16 / 9; object-fit: cover; }
  h2 { margin: 0.9rem 1rem 0; font-size: 1.15rem; }
  p { color: #b4bdd0; }
  a p { margin: 0.3rem 1rem 1rem; }
</style>
<h1>Sidle examples</h1>
<p>Game physics that never tunnels or sticks. Play by keyboard, gamepad or touch.</p>
<main>
${listExamples(folder).map((name) => cardOf(folder, name)).join("\n")}
</main>
</html>`;
}

/** Writes the whole site into the folder `target`. */
export async function buildSite(target: string, folder: string = EXAMPLES): Promise<void> {
  mkdirSync(target, { recursive: true });
  Deno.writeTextFileSync(join(target, "index.html"), indexPage(folder));
  for (const [path, source] of await borrowedFiles(folder)) {
    mkdirSync(dirname(join(target, path)), { recursive: true });
    cpSync(source, join(target, path));
  }
  for (const name of listExamples(folder)) {
    const main = mainOf(folder, name);
    cpSync(join(folder, name), join(target, name), { recursive: true, filter: isNotSource });
    if (main) Deno.writeTextFileSync(join(target, name, "main.js"), await bundle(main, "--minify"));
  }
}

/** A .tsx file is a Tiled tileset if it is XML, and otherwise a React component. */
function isNotSource(path: string): boolean {
  if (path.endsWith(".tsx")) return Deno.readTextFileSync(path).trimStart().startsWith("<");
  return !path.endsWith(".ts");
}
