// Runs every static check, and fails if any does.

import { deno, ENTRIES } from "./toolchain.ts";

const CHECKS: string[][] = [
  ["fmt", "--check"],
  ["lint"],
  ["check", ...ENTRIES],
  ["doc", "--lint", ...ENTRIES],
  ["publish", "--dry-run", "--allow-dirty", "--quiet"],
  ["task", "--quiet", "api", "--check"],
];

const failed: string[] = [];
for (const args of CHECKS) {
  const name = args[0] === "task" ? "task api" : args[0];
  console.log(`deno ${name}`);
  if (await deno(...args) !== 0) failed.push(name);
}
if (failed.length > 0) {
  console.error(`Failed: ${failed.join(", ")}`);
  Deno.exit(1);
}
