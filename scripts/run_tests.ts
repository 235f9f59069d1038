// Runs the tests: `deno task test [files] [flags of deno test]`. With `--suite=browser` or
// `--suite=package` it runs that folder of tests/, which deno.json keeps out of a plain run.

import { config, deno, jsrAnswers, ROOT } from "./toolchain.ts";

const at = (path: string): string => new URL(path, ROOT).href;

/** The imports of deno.json, with local stand-ins for the JSR packages. */
function offlineImports(): Record<string, string> {
  const imports: Record<string, string> = {
    "@std/assert": at("tests/support/offline/assert.ts"),
    "@std/testing/mock": at("tests/support/offline/mock.ts"),
  };
  for (const [name, target] of Object.entries(config.imports)) {
    if (!target.startsWith("npm:")) continue;
    imports[name] = target;
    // A plain import map, unlike deno.json, needs an entry for a package's subpaths.
    imports[`${name}/`] = `npm:/${target.slice("npm:".length)}/`;
  }
  return imports;
}

const suite = Deno.args.find((arg) => arg.startsWith("--suite="))?.slice("--suite=".length);
const args = Deno.args.filter((arg) => !arg.startsWith("--suite="));
const namesFiles = args.some((arg) => /^(\.\/)?(tests|docs)\b|\.(ts|md)$/.test(arg));
const scratch = await Deno.makeTempDir({ prefix: "sidle-test-" });
const flags = ["--allow-all", "--v8-flags=--expose-gc"];

const online = await jsrAnswers();
if (!online) console.log("JSR is not in use: @std comes from tests/support/offline.");
const imports = online ? config.imports : offlineImports();

if (suite) {
  // An excluded folder stays excluded even when it is named, so this run gets its own config.
  const { name, version, compilerOptions, nodeModulesDir, lock } = config;
  const entries = Object.entries(config.exports).map((
    [path, file],
  ) => [name + path.slice(1), at(file)]);
  const own = { ...imports, ...Object.fromEntries(entries) };
  await Deno.writeTextFile(
    `${scratch}/deno.json`,
    JSON.stringify({ version, compilerOptions, nodeModulesDir, lock }),
  );
  await Deno.writeTextFile(`${scratch}/imports.json`, JSON.stringify({ imports: own }));
  flags.push(`--config=${scratch}/deno.json`, `--import-map=${scratch}/imports.json`);
  if (!namesFiles) flags.push(`tests/${suite}`);
} else {
  flags.push("--doc", "--parallel");
  if (!online) {
    await Deno.writeTextFile(`${scratch}/imports.json`, JSON.stringify({ imports }));
    flags.push(`--import-map=${scratch}/imports.json`);
  }
}

const code = await deno("test", ...flags, ...args);
await Deno.remove(scratch, { recursive: true });
Deno.exit(code);
