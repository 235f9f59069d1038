import { assertEquals, assertStringIncludes } from "@std/assert";
import { serveExamples } from "../../scripts/demo_server.ts";
import { may } from "../support/data.ts";

Deno.test({
  name: "The demo server lists, bundles and serves examples, and nothing outside their folder",
  ignore: !may("run") || !may("write"),
  async fn() {
    const root = await Deno.makeTempDir(), folder = `${root}/examples`;
    await Deno.mkdir(`${folder}/a&b`, { recursive: true });
    await Deno.writeTextFile(`${root}/outside.txt`, "outside");
    await Deno.symlink(`${root}/outside.txt`, `${folder}/a&b/link.txt`);
    await Deno.writeTextFile(`${folder}/a&b/index.html`, "<p>page</p>");
    await Deno.writeTextFile(`${folder}/a&b/main.ts`, "const n: number = 42; console.log(n);");
    const server = serveExamples(0, folder);
    const get = async (path: string): Promise<[number, string]> => {
      const response = await fetch(server.url + path);
      return [response.status, await response.text()];
    };
    try {
      assertStringIncludes((await get(""))[1], `<a href="a%26b/"><h2>a%26b</h2>`);
      assertEquals(await get("a%26b"), [200, "<p>page</p>"]);
      assertStringIncludes((await get("a%26b/main.js"))[1], "n = 42");
      for (const path of ["a%26b/link.txt", "a%26b/..%2F..%2Foutside.txt", "a%26b/%00", "none/"]) {
        assertEquals((await get(path))[0], 404, path);
      }
      assertEquals((await get("%E0"))[0], 400);
    } finally {
      await server.close();
      await Deno.remove(root, { recursive: true });
    }
  },
});
