import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { dataPath, hasData, may, ROOT } from "../support/data.ts";

const ignore = !may("run") || !may("write");

async function start(...args: string[]) {
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["task", "--quiet", "start", ...args],
    cwd: ROOT,
  }).output();
  const decoder = new TextDecoder();
  return { code, out: decoder.decode(stdout), error: decoder.decode(stderr) };
}

Deno.test("start walks the built-in level and runs the other two jobs", { ignore }, async () => {
  const { code, out, error } = await start();
  assertEquals(code, 0, error);
  assertMatch(out, /S[^]*outcome +arrived[^]*least clearance +1\.\d\d mm/);
});

Deno.test("start arrives on den520d", { ignore: ignore || !hasData("grids") }, async () => {
  const { code, out, error } = await start(dataPath("grids/den520d.map"));
  assertEquals(code, 0, error);
  assertMatch(out, /outcome +arrived\nlength +\d{3}\.\d m/);
});

Deno.test("start gives one clear line for a bad file", { ignore }, async () => {
  const folder = await Deno.makeTempDir(), header = "type octile\nheight 2\nwidth 2\nmap\n";
  const cases = [
    ["absent.map", null, "There is no file"],
    ["cut.map", `${header}..\n`, "is cut off"],
    ["photo.png", "\x89PNG\r\n", "is not a Moving AI map"],
    ["solid.map", `${header}@.\n.@\n`, "no two open tiles"],
  ] as const;
  await Promise.all(cases.map(async ([name, text, message]) => {
    if (text !== null) await Deno.writeTextFile(`${folder}/${name}`, text);
    const { code, error } = await start(`${folder}/${name}`);
    assertEquals([code > 0, error.trim().split("\n").length], [true, 1], error);
    assertStringIncludes(error, name);
    assertStringIncludes(error, message);
  }));
  await Deno.remove(folder, { recursive: true });
});
