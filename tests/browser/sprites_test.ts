// Judges the ECS renderers by their pixels, with the newest three and the oldest that is supported.

import { assert, assertEquals, assertGreater } from "@std/assert";
import { fileURLToPath, pathToFileURL } from "node:url";
import { config, deno } from "../../scripts/toolchain.ts";
import type { Probes } from "./fixtures/sprites.ts";
import { openModule, type Tab } from "./support.ts";

const FIXTURE = new URL("fixtures/sprites.ts", import.meta.url), OLDEST = "165";
const RED = "ff0000", GREEN = "00ff00", BLUE = "0000ff", GREY = "808080";
const BLACK = "000000", WHITE = "ffffff", MAGENTA = "ff00ff";

/** Lists of four corners go top left, top right, bottom left, bottom right. */
const UPRIGHT = [RED, GREEN, BLUE, GREY], PLACEHOLDER = [MAGENTA, BLACK, BLACK, MAGENTA];
const GALLERY = {
  upright: UPRIGHT,
  position: [BLACK, RED, GREY, BLACK],
  turned: [GREEN, GREY, RED, BLUE],
  mirrored: [GREEN, RED, GREY, BLUE],
  scaled: ["3366cc", "3366cc", BLACK, BLACK],
  // Tints multiply in linear light, as in three's own materials.
  tinted: [RED, BLACK, "000080", "80003d"],
  frame: [GREEN, GREEN, GREEN, GREEN],
  glass: [WHITE, GREY, BLACK, BLACK],
  blended: ["800080", BLUE, MAGENTA],
  anchored: [BLACK, WHITE, BLACK, BLACK],
  diagonal: [BLACK, WHITE, WHITE, BLACK],
  order: [RED, GREEN, BLUE, "ffff00"],
};

/** Each channel may be off by one, since GPUs round differently. */
function assertColors(actual: string[], expected: string[], what: string): void {
  const bytes = (colors: string[]) => colors.join("").match(/../g)!.map((hex) => parseInt(hex, 16));
  const close = bytes(expected).every((byte, i) => Math.abs(byte - bytes(actual)[i]) <= 1);
  assert(close, `${what}: expected ${expected}, saw ${actual}`);
}

async function openWithOldestThree(): Promise<Tab> {
  const folder = await Deno.makeTempDir(),
    [own, output] = [`${folder}/deno.json`, `${folder}/main.js`];
  const imports = { ...config.imports, three: `npm:three@0.${OLDEST}.0` };
  try {
    await Deno.writeTextFile(own, JSON.stringify({ imports, lock: false }));
    const flags = ["--quiet", `--config=${own}`, "--platform=browser", `--output=${output}`];
    assertEquals(await deno("bundle", ...flags, fileURLToPath(FIXTURE)), 0);
    return await openModule(pathToFileURL(output));
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

for (const age of ["newest", "oldest"]) {
  Deno.test(`The ECS is drawn right with the ${age} three`, async (test) => {
    await using tab = await (age === "newest" ? openModule(FIXTURE) : openWithOldestThree());
    const probe = <Name extends keyof Probes>(name: Name) =>
      tab.page.evaluate<Awaited<ReturnType<Probes[Name]>>>(`probes.${name}()`);
    assertEquals(await probe("revision") === OLDEST, age === "oldest");

    await test.step("pose, tint, blending, frames and order, also after growth", async () => {
      const { fresh, grown, throughTurnedCamera } = await probe("gallery");
      for (const name of Object.keys(GALLERY) as (keyof typeof GALLERY)[]) {
        assertColors(fresh[name], GALLERY[name], name);
        assertColors(grown[name], GALLERY[name], `${name}, grown`);
      }
      assertColors(throughTurnedCamera, UPRIGHT, "through a turned camera");
    });

    await test.step("each kind of change shows in the next frame", async () => {
      const expected = [WHITE, "00ffff", RED, "00ffff", GREEN, BLUE, BLACK];
      assertColors(await probe("changes"), expected, "changes");
    });

    await test.step("a texture is a placeholder until it is there, and then upright", async () => {
      const { before, after } = await probe("loading");
      assertColors(before.flat(), Array(5).fill(PLACEHOLDER).flat(), "before");
      assertColors(
        after.flat(),
        [PLACEHOLDER, PLACEHOLDER, UPRIGHT, UPRIGHT, UPRIGHT].flat(),
        "after",
      );
    });

    await test.step("50,000 sprites of one texture are one draw call", async () => {
      assertEquals(await probe("crowd"), { last: GREEN, calls: 1, triangles: 100_000 });
    });

    await test.step("particles cover sprites, lines particles, and the debug view all", async () => {
      const { seen, calls } = await probe("layers");
      assertColors(seen, [WHITE, BLUE, "ff8000", "66ff88"], "layers");
      assertEquals(calls, 4);
    });

    await test.step("20 scenes leave the GPU's memory where it began", async () => {
      const { before, during, after, left } = await probe("memory");
      assertGreater(during.geometries, before.geometries);
      assertGreater(during.buffers, 0);
      assertEquals([after, left], [before, 0]);
    });

    assertEquals(tab.errors, []);
    assertEquals(tab.warnings.filter((warning) => warning.startsWith("THREE")), []);
  });
}
