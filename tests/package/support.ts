// Projects outside the checkout that install the package as a user would.

import { assertEquals } from "@std/assert";
import { cpSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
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

/** The tools of a project, with these versions of three and React. */
export function tools(three: string, react: string): string[] {
  const types = [`@types/three@${three}`, `@types/react@${react}`, `@types/react-dom@${react}`];
  return ["typescript", `three@${three}`, `react@${react}`, `react-dom@${react}`, ...types];
}

/** Packs the checkout into `folder`, and returns the path of the tarball. */
export async function pack(folder: string): Promise<string> {
  await run(ROOT, "npm", "pack", "--pack-destination", folder);
  return join(folder, `sidle-physics-${manifest.version}.tgz`);
}

/** What strict `tsc` finds in a project and in this package. Other packages have faults of their own. */
export async function typeFaults(project: string, ...flags: string[]): Promise<string[]> {
  const { stdout, stderr, success } = await new Deno.Command("npx", {
    args: ["tsc", "--strict", "--pretty", "false", ...flags],
    cwd: project,
  }).output();
  const faults = new TextDecoder().decode(stdout).split("\n").filter((line) =>
    /error TS/.test(line)
  );
  if (!success && faults.length === 0) throw new Error(new TextDecoder().decode(stderr));
  return faults.filter((line) => !/^node_modules\/(?!@sidle)/.test(line));
}
