import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { readdirSync } from "node:fs";
import { buildSite, EXAMPLES, listExamples } from "../../scripts/site.ts";
import { may } from "../support/data.ts";

Deno.test({
  name: "The built site has an index with pictures, bundles and assets, and no source",
  ignore: !may("run") || !may("write"),
  async fn() {
    const root = await Deno.makeTempDir();
    const files = {
      "docs/images/game.png": "picture",
      "examples/game/index.html":
        '<title>Tom &amp; Co</title><meta\n  name="description"\n  content="Run and jump.">',
      "examples/game/main.ts": "const n: number = 42; console.log(n);",
      "examples/game/view.tsx": "export const view = <p />;",
      "examples/game/tiles.tsx": '<?xml version="1.0"?><tileset/>',
    };
    try {
      await Deno.mkdir(`${root}/examples/game`, { recursive: true });
      await Deno.mkdir(`${root}/docs/images`, { recursive: true });
      for (const [path, text] of Object.entries(files)) {
        await Deno.writeTextFile(`${root}/${path}`, text);
      }
      await buildSite(`${root}/site`, `${root}/examples`);
      const list = (folder: string) => readdirSync(`${root}/site/${folder}`).sort();
      assertEquals(list("game"), ["index.html", "main.js", "tiles.tsx"]);
      assertEquals(list("images"), ["game.png"]);
      assertEquals(list("draco"), ["draco_decoder.wasm", "draco_wasm_wrapper.js"]);
      assertStringIncludes(
        await Deno.readTextFile(`${root}/site/index.html`),
        '<a href="game/"><img src="images/game.png" alt=""><h2>Tom &amp; Co</h2><p>Run and jump.',
      );
      assertStringIncludes(await Deno.readTextFile(`${root}/site/game/main.js`), "42");
    } finally {
      await Deno.remove(root, { recursive: true });
    }
  },
});

Deno.test(
  "Each example describes itself and links back to the index",
  { ignore: !may("read") },
  () => {
    for (const name of listExamples()) {
      const page = Deno.readTextFileSync(`${EXAMPLES}/${name}/index.html`);
      assertMatch(page, /<meta\s+name="description"\s+content="\w/, name);
      assertMatch(page, /<a\s[^>]*href="\.\.\/"/, name);
    }
  },
);
