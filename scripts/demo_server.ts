// Serves the examples. An example is a folder with an index.html and a main.ts or main.tsx, which
// is bundled afresh on each request for main.js. Its other files are served as they are.

import { existsSync } from "node:fs";
import { extname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { denoOutput, ROOT } from "./toolchain.ts";

const EXAMPLES = fileURLToPath(new URL("examples", ROOT));

const MEDIA_TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".glb": "model/gltf-binary",
  ".gltf": "model/gltf+json",
  ".html": "text/html; charset=utf-8",
  ".jpg": "image/jpeg",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".ts": "text/plain; charset=utf-8",
  ".tsx": "text/plain; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

/** Bundles a module for the browser. Throws with the bundler's own message. */
export function bundle(entry: string): Promise<string> {
  const flags = ["--quiet", "--config=deno.json", "--platform=browser"];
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

function indexPage(names: string[]): string {
  const links = names.map((name) => {
    const text = name.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
    return `<a href="/${encodeURIComponent(name)}/">${text}</a>`;
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sidle examples</title>
<style>
  body { max-width: 30rem; margin: 15vh auto; padding: 0 1rem; font: 1.1rem system-ui, sans-serif;
    background: #151922; color: #e8ebf2; }
  a { display: block; margin: 0.7rem 0; padding: 1rem 1.2rem; border-radius: 0.6rem;
    background: #232a3a; color: inherit; text-decoration: none; text-transform: capitalize; }
  a:hover, a:focus { background: #35405a; }
</style>
<h1>Sidle examples</h1>
${links.join("\n") || "<p>The examples folder holds no example.</p>"}
</html>`;
}

function reply(body: BodyInit, extension: string, status: number = 200): Response {
  const type = MEDIA_TYPES[extension] ?? "application/octet-stream";
  return new Response(body, {
    status,
    headers: { "content-type": type, "cache-control": "no-store" },
  });
}

/** The real path of a file, if it is one and lies inside `folder` once links are followed. */
function fileWithin(folder: string, ...parts: string[]): string | undefined {
  const path = join(folder, ...parts);
  if (!existsSync(path)) return undefined;
  const real = Deno.realPathSync(path);
  const inside = real.startsWith(Deno.realPathSync(folder) + sep);
  return inside && Deno.statSync(real).isFile ? real : undefined;
}

async function respond(folder: string, url: URL): Promise<Response> {
  if (url.pathname === "/") return reply(indexPage(listExamples(folder)), ".html");
  // Browsers ask for this unprompted, and log an error if it is missing.
  if (url.pathname === "/favicon.ico") return new Response(null, { status: 204 });

  const [name, ...rest] = url.pathname.slice(1).split("/").map(decodeURIComponent);
  if (rest.length === 0 && listExamples(folder).includes(name)) {
    return new Response(null, { status: 302, headers: { location: `${url.pathname}/` } });
  }
  const path = rest.join("/") || "index.html";
  if (path === "main.js") {
    const entry = fileWithin(folder, name, "main.ts") ?? fileWithin(folder, name, "main.tsx");
    if (entry) return reply(await bundle(entry), ".js");
  }
  const file = fileWithin(folder, name, path);
  if (file) return reply(await Deno.readFile(file), extname(file));
  return reply(`Not found: ${url.pathname}`, ".txt", 404);
}

/** Serves a folder of examples on 127.0.0.1. Port 0 takes any free one. */
export function serveExamples(
  port: number,
  folder: string = EXAMPLES,
): { url: string; close(): Promise<void> } {
  const server = Deno.serve({
    hostname: "127.0.0.1",
    port,
    onListen() {},
    onError(error) {
      if (error instanceof URIError) return reply("The address is malformed", ".txt", 400);
      const message = error instanceof Error ? error.message : String(error);
      console.error(message);
      return reply(message, ".txt", 500);
    },
  }, (request) => respond(folder, new URL(request.url)));
  return { url: `http://127.0.0.1:${server.addr.port}/`, close: () => server.shutdown() };
}
