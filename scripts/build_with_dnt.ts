// The dnt route of `build:npm`: writes ES modules and their types to <folder>/esm. It is a script
// of its own so that the other route never has to load anything from JSR.

import { build } from "@deno/dnt";
import manifest from "../package.json" with { type: "json" };
import { config } from "./toolchain.ts";

const { name, version, dependencies } = manifest;

await build({
  entryPoints: Object.entries(config.exports).map(([name, path]) => ({ name, path })),
  outDir: Deno.args[0],
  // dnt installs these to check the types. The manifest that is published is package.json itself.
  package: {
    name,
    version,
    dependencies,
    devDependencies: { "@types/react": "^19.0.0", "@types/three": "0" },
  },
  scriptModule: false,
  test: false,
  shims: {},
  polyfills: false,
  skipSourceOutput: true,
  // An older target would turn every #private field into a WeakMap.
  compilerOptions: { target: "ES2022", lib: ["ESNext", "DOM", "DOM.Iterable"] },
});
