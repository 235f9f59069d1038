// Serves the site of examples that site.ts describes. Each main.js is bundled afresh on request.

import { existsSync } from "node:fs";
import { extname, join, sep } from "node:path";
import { borrowedFiles, bundle, EXAMPLES, indexPage, listExamples, mainOf } from "./site.ts";

const MEDIA_TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".glb": "model/gltf-binary",
  ".gltf": "model/gltf+json",
  ".html": "text/html; charset=utf-8",
  ".jpg": "image/jpeg",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".mjs": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".ts": "text/plain; charset=utf-8",
  ".tsx": "text/plain; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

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
  if (url.pathname === "/") return reply(indexPage(folder), ".html");
  // Browsers ask for this unprompted, and log an error if it is missing.
  if (url.pathname === "/favicon.ico") return new Response(null, { status: 204 });

  const borrowed = (await borrowedFiles(folder)).get(decodeURIComponent(url.pathname.slice(1)));
  if (borrowed) return reply(await Deno.readFile(borrowed), extname(borrowed));

  const [name, ...rest] = url.pathname.slice(1).split("/").map(decodeURIComponent);
  if (rest.length === 0 && listExamples(folder).includes(name)) {
    return new Response(null, { status: 302, headers: { location: `${url.pathname}/` } });
  }
  const path = rest.join("/") || "index.html";
  const main = path === "main.js" && listExamples(folder).includes(name) && mainOf(folder, name);
  if (main) return reply(await bundle(main), ".js");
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
