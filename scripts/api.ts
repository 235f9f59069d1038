// Holds the public API to its snapshot, api.txt, which has a line for each export and member.
//
//   deno task api            records additions, and refuses if a line has gone
//   deno task api --check    fails on any difference
//   deno task api --accept   records everything, for a change that breaks no program
//
// The file never loses a line. One that has grown, as by an optional parameter, moves to its end.

import { signatures } from "./api_signatures.ts";
import { config, denoOutput, ROOT } from "./toolchain.ts";

const SNAPSHOT = new URL("api.txt", ROOT);
const GROWN =
  "# Released in these forms, which have since grown. Every use of them must go on working.";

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

const [recorded, grown = []] = Deno.readTextFileSync(SNAPSHOT).split(GROWN)
  .map((part) => part.split(/\r?\n/).filter((line) => line !== ""));
const gone = recorded.filter((line) => !current.includes(line));
const added = current.filter((line) => !recorded.includes(line));
for (const line of gone) console.log(`- ${line}`);
for (const line of added) console.log(`+ ${line}`);

if (gone.length > 0 && !Deno.args.includes("--accept")) {
  console.error(`${gone.length} released lines of the API were removed or changed.`);
  Deno.exit(1);
}
if (!Deno.args.includes("--check")) {
  Deno.writeTextFileSync(SNAPSHOT, [...current, "", GROWN, ...grown, ...gone, ""].join("\n"));
} else if (added.length > 0) {
  console.error("The API has grown. Record that with `deno task api`.");
  Deno.exit(1);
}
