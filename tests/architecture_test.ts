// Holds the library to its import rules, and its simulation to arithmetic that is the same on
// every runtime.

import { assert, assertEquals } from "@std/assert";
import config from "../deno.json" with { type: "json" };
import { may } from "./support/data.ts";

const ROOT = new URL("..", import.meta.url), ignore = !may("read");

/** The folders that each folder may import, beside itself. The longest name that fits applies. */
const LAYERS: Record<string, string[]> = {
  "core": [],
  "hitboxes": ["core"],
  "grid": ["core", "hitboxes"],
  "controller": ["core", "hitboxes", "grid"],
  "pathfinding": ["core", "hitboxes", "grid"],
  "pathfinding/tiles": ["core"],
  "engine": ["core", "hitboxes", "grid", "controller", "pathfinding"],
  "engine/react": ["core", "hitboxes", "grid", "controller", "pathfinding", "engine", "input"],
  "engine/fiber": [
    "core",
    "hitboxes",
    "grid",
    "controller",
    "pathfinding",
    "engine",
    "engine/react",
    "input",
  ],
  "input": ["core"],
  "ecs": ["core"],
  "ecs/render": ["core", "ecs"],
  "platformer": ["core"],
  "platformer/levels": ["core", "platformer"],
  "platformer/paths": ["core", "platformer"],
};

const THREE_D = ["earcut", "three"], ECS = ["bitecs", "earcut", "planck"];

/** The packages that each entry may load. */
const PACKAGES: Record<keyof typeof config.exports, string[]> = {
  ".": [...THREE_D, ...ECS],
  "./hitboxes": THREE_D,
  "./grid": THREE_D,
  "./controller": THREE_D,
  "./pathfinding": THREE_D,
  "./engine": THREE_D,
  "./react": [...THREE_D, "react"],
  "./fiber": [...THREE_D, "react", "@react-three/fiber"],
  "./input": [],
  "./pathfinding/tiles": [],
  "./platformer/paths": [],
  "./platformer": [],
  "./platformer/levels": ["@rgrove/parse-xml"],
  "./ecs": ECS,
  "./ecs/rapier": ["bitecs", "earcut"],
  "./ecs/render": [...ECS, "three"],
};

function filesIn(folder: string): string[] {
  return [...Deno.readDirSync(new URL(folder, ROOT))].flatMap(({ name, isDirectory }) =>
    isDirectory ? filesIn(`${folder}/${name}`) : `${folder}/${name}`
  );
}

function sourceFiles(): string[] {
  return Object.keys(LAYERS).filter((layer) => !layer.includes("/")).flatMap(filesIn);
}

function codeOf(file: string): string {
  return Deno.readTextFileSync(new URL(file, ROOT)).replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
}

/** What a file imports statically: paths from the root, and names of packages. */
function importsOf(file: string, valuesOnly = false): string[] {
  const found = codeOf(file).matchAll(/^(?:import|export)\b(?:[^;"]*?from)? "([^"]+)";/gm);
  return Array.from(
    found.filter(([statement]) => !(valuesOnly && /^\w+ type /.test(statement))),
    ([, name]) => name.startsWith(".") ? new URL(name, `file:///${file}`).pathname.slice(1) : name,
  );
}

const isFile = (name: string) => name.endsWith(".ts");

function layerOf(file: string): string | undefined {
  return Object.keys(LAYERS).findLast((layer) => file.startsWith(`${layer}/`));
}

Deno.test("imports run one way between the folders", { ignore }, () => {
  const links = sourceFiles().flatMap((file) =>
    importsOf(file).filter(isFile).map((target) => [file, target])
  );
  assert(links.length > 300, "the imports were not found");
  const wrong = links.filter(([file, target]) =>
    ![layerOf(file), ...LAYERS[layerOf(file)!]].includes(layerOf(target))
  );
  assertEquals(wrong, []);
});

Deno.test(
  "each entry loads only the packages that it may, and every file is used",
  { ignore },
  () => {
    const used = new Set<string>();
    for (const [entry, allowed] of Object.entries(PACKAGES)) {
      const loaded = new Set([config.exports[entry as keyof typeof PACKAGES].slice(2)]);
      for (const name of loaded) {
        used.add(name);
        if (isFile(name)) { for (const next of importsOf(name)) loaded.add(next); }
      }
      // Types load nothing.
      const run = new Set([...loaded].slice(0, 1));
      for (const name of run) {
        if (isFile(name)) { for (const next of importsOf(name, true)) run.add(next); }
      }
      assertEquals(
        [...run].filter((name) => !isFile(name) && !allowed.includes(name)),
        [],
        entry,
      );
    }
    assertEquals(sourceFiles().filter((file) => !used.has(file)), []);
  },
);

Deno.test("no values are imported in a circle", { ignore }, () => {
  const done = new Set<string>(), circles: string[] = [];
  const visit = (file: string, trail: string[]): void => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    else if (!done.has(file)) {
      for (const next of importsOf(file, true).filter(isFile)) visit(next, [...trail, file]);
      done.add(file);
    }
  };
  for (const file of sourceFiles()) visit(file, []);
  assertEquals(circles, []);
});

Deno.test("no two classes have one name", { ignore }, () => {
  const names = sourceFiles().flatMap((file) => codeOf(file).match(/(?<=\bclass )[A-Z]\w+/g) ?? []);
  assert(names.length > 100, "the classes were not found");
  assertEquals(names.filter((name, i) => names.indexOf(name) < i), []);
});

Deno.test("no folder has more than 22 files side by side", { ignore }, () => {
  const folders = Map.groupBy(sourceFiles(), (file) => file.slice(0, file.lastIndexOf("/")));
  assertEquals([...folders].filter(([, files]) => files.length > 22).map(([name]) => name), []);
});

Deno.test("three and planck are each imported in one place", { ignore }, () => {
  const users = (name: string) => sourceFiles().filter((file) => importsOf(file).includes(name));
  assertEquals(users("three"), ["core/three.ts"]);
  assertEquals(users("planck"), ["ecs/physics/planck/planck.ts"]);
});

Deno.test("the library needs no Deno global, and never tests three's classes", { ignore }, () => {
  const banned = /\bDeno\.|instanceof (Vector3|Object3D|Mesh|Quaternion|Matrix4|Buffer\w+)/;
  assertEquals(sourceFiles().filter((file) => banned.test(codeOf(file))), []);
});

Deno.test("simulation code uses no arithmetic that differs between runtimes", { ignore }, () => {
  const banned =
    /Math\.(a?(sin|cos|tan)h?|atan2|exp|expm1|log\w*|pow|hypot|cbrt|random)\b|(?<!\b2) \*\* /;
  const files = sourceFiles().filter((file) =>
    !/^(input|ecs\/(presentation|render)|engine\/(import|react|fiber|debug_lines|chance))/.test(
      file,
    )
  );
  assertEquals(files.filter((file) => banned.test(codeOf(file))), []);
});

Deno.test("every entry loads with no permission", { ignore: !may("run") }, async () => {
  // Except those that load React, which reads NODE_ENV itself.
  const files = Object.values(config.exports).filter((file) => !/react|fiber/.test(file));
  const imports = files.map((file) => `import "${new URL(file, ROOT)}";`).join("");
  const { stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--config=deno.json", `data:text/javascript,${imports}console.log("loaded")`],
    cwd: ROOT,
  }).output();
  const decoder = new TextDecoder();
  assertEquals(decoder.decode(stdout), "loaded\n", decoder.decode(stderr));
});
