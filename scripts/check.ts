// Runs every static check, and fails if any does.

import { deno, ENTRIES } from "./toolchain.ts";

/** The arguments of each command, by its first words. */
const CHECKS: Record<string, string[]> = {
  "fmt": ["--check"],
  "lint": [],
  "check": ENTRIES,
  "doc": ["--lint", ...ENTRIES],
  "publish": ["--dry-run", "--allow-dirty", "--quiet"],
  "task api": ["--check"],
};

const failed: string[] = [];
for (const [command, args] of Object.entries(CHECKS)) {
  console.log(`deno ${command}`);
  if (await deno(...command.split(" "), ...args) !== 0) failed.push(command);
}
if (failed.length > 0) {
  console.error(`Failed: ${failed.join(", ")}`);
  Deno.exit(1);
}
