// Projects outside the checkout that install the package as a user would.

import { assertEquals } from "@std/assert";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/data.ts";

/** Runs a program that must succeed, and returns what it printed. */
export async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await new Deno.Command(program, { args, cwd }).output();
  const [out, error] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  assertEquals(code, 0, `${program} ${args.join(" ")}\n${out}\n${error}`);
  return out.trim();
}

/** A folder that is removed at the end of the `using` block. */
export function scratch() {
  const path = Deno.makeTempDirSync({ prefix: "sidle-package-" });
  return { path, [Symbol.dispose]: () => Deno.removeSync(path, { recursive: true }) };
}

/** Makes `folder` a project that holds the programs of consumer/, and installs `packages` in it. */
export async function install(folder: string, ...packages: string[]): Promise<void> {
  cpSync(join(ROOT, "tests/package/consumer"), join(folder, "src"), { recursive: true });
  Deno.writeTextFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  await run(folder, "npm", "install", "--no-audit", "--no-fund", ...packages);
}
