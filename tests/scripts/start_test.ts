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
  assertMatch(out, /winding stair\nimporting[^]*outcome +arrived/);
});

Deno.test("start arrives on den520d", { ignore: ignore || !hasData("grids") }, async () => {
  const { code, out, error } = await start(dataPath("grids/den520d.map"));
  assertEquals(code, 0, error);
  assertMatch(out, /outcome +arrived\nlength +\d{3}\.\d m/);
});

Deno.test("start walks across a model at the scale that it is given", { ignore }, async () => {
  const file = await Deno.makeTempFile({ suffix: ".obj" });
  await Deno.writeTextFile(file, "v 0 0 0\nv 0 0 900\nv 900 0 900\nv 900 0 0\nf 1 2 3 4");
  const [good, zero, unknown] = await Promise.all([
    start("--scale", "0.01", file),
    start(file, "--scale=0"),
    start(file, "--size=2"),
  ]).finally(() => Deno.remove(file));
  assertEquals([good.code, zero.code, unknown.code], [0, 2, 2], good.error);
  assertMatch(good.out, /loading[^]*preparing[^]*planning .* for 1[0-2]\.\d m[^]*outcome +arrived/);
  assertStringIncludes(zero.error, "--scale must be a positive number");
  assertStringIncludes(unknown.error, "--size");
});

Deno.test("start walks across the dungeon", { ignore: ignore || !hasData("meshes") }, async () => {
  const { code, out, error } = await start(dataPath("meshes/dungeon.obj"));
  assertEquals(code, 0, error);
  assertMatch(out, /planning .* for ([6-9]\d|\d{3})\.\d m[^]*outcome +arrived/);
});

Deno.test("start gives one clear line for a bad file", { ignore }, async () => {
  const folder = await Deno.makeTempDir(), header = "type octile\nheight 2\nwidth 2\nmap\n";
  const cases = [
    ["absent.map", null, "There is no file"],
    ["cut.map", `${header}..\n`, "is cut off"],
    ["photo.png", "\x89PNG\r\n", "is not a Moving AI map"],
    ["page.glb", "<!doctype html>", "neither binary glTF nor"],
    ["absent.obj", null, "There is no file"],
    ["wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3", "has no floor"],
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
