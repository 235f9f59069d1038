// Runs every static check, and fails if any does.

import { deno, ENTRIES } from "./toolchain.ts";

const CHECKS: string[][] = [
  ["fmt", "--check"],
  ["lint"],
  ["check", ...ENTRIES],
  ["doc", "--lint", ...ENTRIES],
  ["publish", "--dry-run", "--allow-dirty", "--quiet"],
];

const failed: string[] = [];
for (const args of CHECKS) {
  console.log(`deno ${args[0]}`);
  if (await deno(...args) !== 0) failed.push(args[0]);
}
if (failed.length > 0) {
  console.error(`Failed: ${failed.join(", ")}`);
  Deno.exit(1);
}
