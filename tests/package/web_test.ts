// The package in a browser: a Vite app on the components, and a page with no bundler.

import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { cpSync } from "node:fs";
import { join } from "node:path";
// @ts-types="@types/three"
import { BoxGeometry, Mesh, PlaneGeometry } from "three";
import type { Point3 } from "../../hitboxes/mod.ts";
import { glbOf } from "../browser/models.ts";
import { openExample } from "../browser/support.ts";
import { ROOT } from "../support/data.ts";
import { install, pack, run, scratch, tools, typeFaults } from "./support.ts";

/** The oldest and the newest that the manifest allows: three, React and React Three Fiber. */
const STACKS = [["0.165", "18", "8.17"], ["latest", "latest", "latest"]];

const INSTALL_PAGE = Deno.readTextFileSync(join(ROOT, "docs/install.md"));

/** Builds app/ into site/app, and returns the folders of the packages that went into it. */
async function buildApp(project: string): Promise<string[]> {
  const app = join(project, "app");
  cpSync(join(ROOT, "tests/package/app"), app, { recursive: true });
  const compilerOptions = { module: "preserve", target: "es2022", jsx: "react-jsx", noEmit: true };
  Deno.writeTextFileSync(join(app, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  assertEquals(await typeFaults(project, "--project", "app"), []);

  const script = `
    import { build } from "vite";
    const options = { root: "app", base: "./", logLevel: "silent", build: { outDir: "../site/app" } };
    const { output } = await build(options);
    console.log(JSON.stringify(output.flatMap((chunk) => chunk.moduleIds ?? [])));`;
  const modules: string[] = JSON.parse(
    await run(project, "node", "--input-type=module", "-e", script),
  );
  return [
    ...new Set(modules.flatMap((id) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? [])),
  ];
}

for (const [three, react, fiber] of STACKS) {
  Deno.test(`a Vite app on the components is walked by touch, with React ${react}`, async () => {
    using folder = scratch();
    const project = folder.path, site = join(project, "site");
    const packages = ["vite", `@react-three/fiber@${fiber}`, ...tools(three, react)];
    await install(project, await pack(project), ...packages);
    const bundled = await buildApp(project);
    for (const name of ["three", "react", "@react-three/fiber"]) {
      assertEquals(
        bundled.filter((path) => path.endsWith(`/node_modules/${name}`)).length,
        1,
        name,
      );
    }
    assertEquals(bundled.filter((path) => /planck|bitecs/.test(path)), []);

    // A slope that lies at y = −2 under the origin, and rises toward −z.
    const slope = new PlaneGeometry(30, 30, 4, 4).rotateX(0.2 - Math.PI / 2).translate(0, -2, 0);
    Deno.writeFileSync(join(site, "app/level.glb"), await glbOf(new Mesh(slope)));
    Deno.writeFileSync(join(site, "app/robot.glb"), await glbOf(new Mesh(new BoxGeometry())));

    await using tab = await openExample("app", { folder: site, phone: true });
    const feet = async (): Promise<Point3> => JSON.parse(await tab.page.title());
    await tab.page.waitForFunction(() => document.title !== "");
    const finger = await tab.touch(".sidle-stick");
    await finger.slide(0, -60);
    await tab.page.waitForFunction(() => JSON.parse(document.title).z < -3);
    await finger.lift();
    const { x, y, z } = await feet();
    assertAlmostEquals(y, -2 - z * Math.tan(0.2), 0.02);
    assert(Math.abs(x) < 0.5);

    await tab.page.touchscreen.tap(330, 380);
    await tab.page.waitForFunction(() => JSON.parse(document.title).x > 1);
    assertEquals(tab.errors, []);
  });
}

Deno.test("the import map of the docs loads every entry that it names", async () => {
  using folder = scratch();
  const project = folder.path;
  const [, packages, page] = /## With no bundler[^]*?npm install (.*)[^]*?```html\n([^]*?)```/
    .exec(INSTALL_PAGE)!;
  const tarball = await pack(project);
  await install(
    project,
    ...packages.split(" ").map((name) => name === "@sidle/physics" ? tarball : name),
  );

  const names = page.match(/(?<=")@sidle\/physics[^"]*(?=":)/g)!;
  const check = `<script type="module">
    ${names.map((name) => `import "${name}";`).join("")}
    import { loadTiled } from "@sidle/physics/platformer/levels";
    const xml = '<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8"/>';
    document.title = (await loadTiled(xml)).width;
  </script>`;
  Deno.mkdirSync(join(project, "page"));
  Deno.writeTextFileSync(join(project, "page/index.html"), page + check);
  await using tab = await openExample("page", { folder: project });
  await tab.frames(5);
  assertEquals(tab.errors, []);
  await tab.page.waitForFunction(() => document.title !== "");
});
