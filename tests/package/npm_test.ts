import { assert, assertEquals, assertFalse, assertMatch } from "@std/assert";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../../package.json" with { type: "json" };
import { ROOT } from "../support/data.ts";
import { install, pack, run, scratch, tools, typeFaults } from "./support.ts";

const OUTPUTS = {
  walk: "arrived statue true",
  horde: "1 false true",
  platformer: "116 2 true",
  hooks: "<p>0.5</p>",
};

const ENTRIES = Object.keys(manifest.exports)
  .filter((entry) => entry !== "./package.json")
  .map((entry) => manifest.name + entry.slice(1));

/** Compiles the programs strictly, with the package's own types checked too, and runs them. */
async function assertProgramsWork(project: string): Promise<void> {
  const entries = ENTRIES.map((entry, i) => `export * as entry${i} from "${entry}";\n`);
  Deno.writeTextFileSync(join(project, "src/entries.ts"), entries.join(""));
  const compilerOptions = { module: "nodenext", target: "es2022", rootDir: "src", outDir: "out" };
  Deno.writeTextFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  assertEquals(await typeFaults(project), []);

  assertEquals(await run(project, "node", "out/entries.js"), "");
  for (const [name, output] of Object.entries(OUTPUTS)) {
    assertEquals(await run(project, "node", `out/${name}.js`), output);
  }
  const copies = await run(project, "npm", "ls", "three", "--all", "--parseable");
  assertEquals(copies.split("\n").length, 1, copies);
}

/** Bundles a program with Vite, runs the bundle, and returns the packages in it. */
async function bundledPackages(project: string, name: keyof typeof OUTPUTS): Promise<string[]> {
  const script = `
    import { build } from "vite";
    const lib = { entry: "src/${name}.ts", formats: ["es"], fileName: "${name}" };
    const [{ output }] = await build({ logLevel: "silent", build: { lib, outDir: "bundle" } });
    console.log(JSON.stringify(output.flatMap((chunk) => chunk.moduleIds ?? [])));`;
  const modules: string[] = JSON.parse(
    await run(project, "node", "--input-type=module", "-e", script),
  );
  assertEquals(await run(project, "node", `bundle/${name}.js`), OUTPUTS[name]);
  const names = modules.flatMap((id) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(id)?.[1] ?? []);
  return [...new Set(names)].sort();
}

Deno.test("the tarball works beside the newest three and React, and under Vite", async () => {
  using folder = scratch();
  const project = folder.path, tarball = await pack(project);
  const files = (await run(project, "tar", "-tzf", tarball)).split("\n");
  const strays = files.filter((file) => !/^package\/dist\/npm\/.*\.(js|d\.ts)$/.test(file));
  assertEquals(strays.sort(), ["package/LICENSE", "package/README.md", "package/package.json"]);

  await install(project, tarball, "vite", ...tools("latest", "latest"), "@react-three/fiber");
  await assertProgramsWork(project);
  for (const entry of ["./react", "./fiber"] as const) {
    const file = join(project, "node_modules", manifest.name, manifest.exports[entry]);
    assertMatch(Deno.readTextFileSync(file), /^(\s|\/\*[^]*?\*\/)*"use client"/);
  }

  assertEquals(await bundledPackages(project, "platformer"), [manifest.name]);
  assertEquals(await bundledPackages(project, "walk"), [manifest.name, "earcut", "three"]);
  const horde = await bundledPackages(project, "horde");
  assert(horde.includes("planck") && !horde.includes("three"), `${horde}`);

  // The root entry must shake down to the same.
  const program = join(project, "src/platformer.ts");
  Deno.writeTextFileSync(
    program,
    Deno.readTextFileSync(program).replace("physics/platformer", "physics"),
  );
  assertEquals(await bundledPackages(project, "platformer"), [manifest.name]);
});

Deno.test("the tarball works beside three 0.165 and React 18, and React is optional", async () => {
  using folder = scratch();
  const project = folder.path;
  // Yarn refuses a package that declares a later Node, and so does npm with this flag.
  await install(project, "--engine-strict", await pack(project), "three@0.165");
  assertFalse(existsSync(join(project, "node_modules/react")));
  assertFalse(existsSync(join(project, "node_modules/@react-three")));
  await run(project, "node", "--input-type=module", "-e", `import "${manifest.name}";`);
  await run(
    project,
    "npm",
    "install",
    "--no-audit",
    "--no-fund",
    ...tools("0.165", "18"),
    "@react-three/fiber@8",
  );
  await assertProgramsWork(project);
});

Deno.test("the last commit installs from git+file://", async () => {
  using folder = scratch();
  await install(
    folder.path,
    `git+${pathToFileURL(ROOT)}`,
    ...tools("latest", "latest"),
    "@react-three/fiber",
  );
  await assertProgramsWork(folder.path);
});

Deno.test("a dry run of packing does not reach the installs of the build", async () => {
  using folder = scratch();
  // This install stands in for the one that dnt runs.
  const prepare = manifest.scripts.prepare.replace(
    /deno@.*/,
    '-c "npm install --prefix inner earcut"',
  );
  const own = { name: "dry", version: "1.0.0", scripts: { prepare } };
  Deno.writeTextFileSync(join(folder.path, "package.json"), JSON.stringify(own));
  await run(folder.path, "npm", "pack", "--dry-run");
  assert(existsSync(join(folder.path, "inner/node_modules/earcut")));
});
