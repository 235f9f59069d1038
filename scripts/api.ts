// Holds the public API to its snapshot, api.txt, which has a line for each export and member.
//
//   deno task api            records additions, and refuses if a line has gone
//   deno task api --check    fails on any difference
//   deno task api --accept   records everything, for a change that breaks no program

import { signatures } from "./api_signatures.ts";
import { config, denoOutput, ROOT } from "./toolchain.ts";

const SNAPSHOT = new URL("api.txt", ROOT);

/** Each entry is documented alone: together, a name that two of them export is only a reference. */
async function linesOf(entry: string, file: string): Promise<string[]> {
  const { nodes } = JSON.parse(await denoOutput(`document ${file}`, "doc", "--json", file));
  const { symbols } = nodes[new URL(file, ROOT).href];
  // The root only passes on what other entries declare.
  const lines: string[] = entry === "."
    ? symbols.map(({ name }: { name: string }) => name)
    : symbols.flatMap(signatures);
  return lines.map((line) => `${entry} ${line}`).sort();
}

const current: string[] = [];
for (const [entry, file] of Object.entries(config.exports)) {
  current.push(...await linesOf(entry, file));
}

const recorded = Deno.readTextFileSync(SNAPSHOT).split(/\r?\n/).filter((line) => line !== "");
const gone = recorded.filter((line) => !current.includes(line));
const added = current.filter((line) => !recorded.includes(line));
for (const line of gone) console.log(`- ${line}`);
for (const line of added) console.log(`+ ${line}`);

if (gone.length > 0 && !Deno.args.includes("--accept")) {
  console.error(`${gone.length} released lines of the API were removed or changed.`);
  Deno.exit(1);
}
if (!Deno.args.includes("--check")) Deno.writeTextFileSync(SNAPSHOT, `${current.join("\n")}\n`);
else if (added.length > 0) {
  console.error("The API has grown. Record that with `deno task api`.");
  Deno.exit(1);
}
