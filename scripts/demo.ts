// Serves the playable examples on 127.0.0.1: `deno task demo [port]`.

import { serveExamples } from "./demo_server.ts";
import { listExamples } from "./site.ts";

const DEFAULT_PORT = 8000;

function quit(message: string): never {
  console.error(message);
  Deno.exit(2);
}

const [wanted, ...extra] = Deno.args;
if (extra.length > 0 || (wanted !== undefined && !(/^\d+$/.test(wanted) && +wanted < 65536))) {
  quit(`Usage: deno task demo [port from 0 to 65535], received "${Deno.args.join(" ")}"`);
}

function listen(): string {
  try {
    return serveExamples(Number(wanted ?? DEFAULT_PORT)).url;
  } catch (error) {
    if (!(error instanceof Deno.errors.AddrInUse)) throw error;
    if (wanted === undefined) return serveExamples(0).url;
    quit(`Port ${wanted} is in use. Name another, or leave it out to take a free one.`);
  }
}

const url = listen();
console.log(`Sidle examples: ${url}`);
for (const name of listExamples()) console.log(`  ${url}${encodeURIComponent(name)}/`);
console.log("Reload a page to see your edits. Ctrl+C stops the server.");
