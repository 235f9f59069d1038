// Builds the files of the npm package into dist/npm, where package.json expects them. `npm pack`
// and `npm publish` run this by themselves. It uses dnt, or `deno pack` where JSR does not answer.
// The `prepare` script passes --no-dry-run, or `npm pack --dry-run` would hand its dry run on to the
// installs of npx and dnt, which then fail.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { jsrAnswers, ROOT } from "./toolchain.ts";

const root = fileURLToPath(ROOT), target = join(root, "dist/npm");

function runDeno(...args: string[]): void {
  // Standard output belongs to npm, which may be printing JSON.
  execFileSync(Deno.execPath(), args, { cwd: root, stdio: ["ignore", 2, 2] });
}

/** Each route builds in `scratch`, and returns the folder that holds the modules and their types. */
function buildWithDnt(scratch: string): string {
  runDeno("run", "-A", "scripts/build_with_dnt.ts", scratch);
  return join(scratch, "esm");
}

function buildWithPack(scratch: string): string {
  console.error("JSR is not in use: building with `deno pack` in place of dnt.");
  const tarball = join(scratch, "packed.tgz");
  runDeno("pack", "--quiet", "--allow-dirty", "--no-source-maps", `--output=${tarball}`);
  execFileSync("tar", ["-xzf", "packed.tgz"], { cwd: scratch });
  return join(scratch, "package");
}

const scratch = Deno.makeTempDirSync({ prefix: "sidle-npm-" });
try {
  const built = await jsrAnswers() ? buildWithDnt(scratch) : buildWithPack(scratch);
  rmSync(target, { recursive: true, force: true });
  mkdirSync(target, { recursive: true });
  // Both tools write a manifest of their own, which would hide `sideEffects` from bundlers.
  cpSync(built, target, {
    recursive: true,
    filter: (path) => !/(\.json|\.md|LICENSE)$/.test(path),
  });
  console.error("Built dist/npm. `npm pack` makes the tarball.");
} finally {
  rmSync(scratch, { recursive: true });
}
