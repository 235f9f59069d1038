import { assertEquals } from "@std/assert";
import config from "../deno.json" with { type: "json" };
import manifest from "../package.json" with { type: "json" };

Deno.test("package.json and deno.json describe the same package", () => {
  const { name, version, license, exports, dependencies } = manifest;
  assertEquals([name, version, license], [config.name, config.version, config.license]);
  const built = Object.entries(config.exports)
    .map(([entry, file]) => [entry, file.replace(/^\.(.*)ts$/, "./dist/npm$1js")]);
  assertEquals(Object.entries(exports), [...built, ["./package.json", "./package.json"]]);
  for (const [dependency, range] of Object.entries(dependencies)) {
    assertEquals(Reflect.get(config.imports, dependency), `npm:${dependency}@${range}`);
  }
});
