import {
  assert,
  assertEquals,
  assertGreater,
  assertRejects,
  assertStringIncludes,
} from "@std/assert";
import { Buffer } from "node:buffer";
import { deflateSync, gzipSync } from "node:zlib";
import { buildTileMap, LevelError, loadLdtk, loadTiled } from "@sidle/physics/platformer/levels";
import { Random } from "../../support/random.ts";
import {
  base64,
  CAVE_JSON,
  CAVE_TMX,
  GROUND_ZSTD,
  type Sample,
  SAMPLES,
  TOWER_LDTK,
} from "./samples.ts";
import { csvLayer, loadSample, tmx } from "./support.ts";

/** Loading must fail with an error that blames `file` and says `cause`. */
async function refused(sample: Sample, file: string, cause: string): Promise<void> {
  const error = await assertRejects(() => loadSample(sample), LevelError, cause);
  assertEquals(error.file, file);
  assertStringIncludes(error.message, `Cannot load ${file}: `);
}

const refusedMap = (text: string, cause: string) => refused({ "a.tmx": text }, "a.tmx", cause);
const packedMap = (compression: string, bytes: Uint8Array, size = 'width="2" height="2"'): string =>
  tmx(
    `<layer name="A"><data encoding="base64" compression="${compression}">${
      base64(bytes)
    }</data></layer>`,
    size,
  );

function edited(sample: Sample, file: string, from: string | RegExp, to: string): Sample {
  return { ...sample, [file]: sample[file].replace(from, to) };
}

Deno.test("A cut-off file is named, whichever file it is and wherever it ends", async () => {
  for (const sample of SAMPLES) {
    for (const [file, text] of Object.entries(sample)) {
      for (let end = 1; end < text.trimEnd().length; end += 37) {
        await refused({ ...sample, [file]: text.slice(0, end) }, file, "cut off");
      }
      await refused({ ...sample, [file]: "" }, file, "the file is empty");
    }
  }
});

Deno.test("A missing tileset, template or level file is named with the file that needs it", async () => {
  const without = (sample: Sample, path: string): Sample =>
    Object.fromEntries(Object.entries(sample).filter(([other]) => other !== path));
  await refused(
    without(CAVE_TMX, "sets/rock.tsx"),
    "cave.tmx",
    "the tileset sets/rock.tsx cannot be read: no such file",
  );
  await refused(
    without(CAVE_JSON, "things/lamp.tj"),
    "cave.tmj",
    "object 2: the template things/lamp.tj",
  );
  await refused(
    without(TOWER_LDTK, "tower/Top.ldtkl"),
    "tower.ldtk",
    "the level file tower/Top.ldtkl",
  );
  await refused(
    edited(CAVE_TMX, "things/lamp.tx", "rock", "gone"),
    "things/lamp.tx",
    "sets/gone.tsx",
  );
  const source = CAVE_TMX["cave.tmx"];
  await assertRejects(() => loadTiled(source), LevelError, "pass a read function");
  await assertRejects(
    () => loadTiled(source, { read: () => undefined! }),
    LevelError,
    "read must return",
  );
  await assertRejects(
    () => loadTiled(source, { read: () => new Response() }),
    LevelError,
    "read must return",
  );
});

Deno.test("A file of the wrong kind says what it is", async () => {
  await refusedMap(CAVE_TMX["sets/rock.tsx"], "it holds a tileset, not a Tiled map");
  await refusedMap(TOWER_LDTK["tower.ldtk"], "use loadLdtk");
  await refusedMap(
    "levels/cave.tmx",
    'expected the contents of an XML or JSON file, found "levels/',
  );
  await refusedMap('{"name": "game"}', "it is not a Tiled map");
  await refused({ "a.ldtk": CAVE_TMX["cave.tmx"] }, "a.ldtk", "use loadTiled");
  await refused({ "a.ldtk": CAVE_JSON["cave.tmj"] }, "a.ldtk", "use loadTiled");
  await refused({ "a.ldtk": TOWER_LDTK["tower/Top.ldtkl"] }, "a.ldtk", "load the .ldtk project");
  // What a development server sends for a path that it does not have.
  const page = "<!DOCTYPE html><html><body/></html>";
  await refused({ ...CAVE_TMX, "sets/rock.tsx": page }, "sets/rock.tsx", "not a Tiled tileset");
  await assertRejects(() => loadTiled(Uint8Array.of(0x89, 0x50)), LevelError, "not UTF-8 text");
  await assertRejects(() => loadTiled(null!), TypeError, "source must be the file's text");
  await assertRejects(() => loadLdtk(Promise.resolve("{}")), TypeError, "source must be");
  await assertRejects(
    () => loadTiled("{}", { read: "./" as never }),
    TypeError,
    "read must be a function",
  );
});

Deno.test("A map that is not orthogonal is refused with its orientation", async () => {
  for (const orientation of ["isometric", "hexagonal", "staggered", "oblique"]) {
    await refusedMap(
      tmx("").replace("orthogonal", orientation),
      `"${orientation}", and only orthogonal`,
    );
  }
});

Deno.test("A wrong cell count or a bad value is named with its layer", async () => {
  await refusedMap(
    tmx(csvLayer("1,2,3")),
    'layer "Ground": it has 3 cells, but its size of 2 × 2 needs 4',
  );
  await refusedMap(tmx(csvLayer("1,2,3,4,5")), "it has 5 cells");
  await refusedMap(tmx(csvLayer("")), "it has 0 cells");
  await refusedMap(tmx(csvLayer("1,,3,4")), "no value for cell 2");
  await refusedMap(tmx(csvLayer("1,2,3,4294967296")), '"4294967296" is not a tile id');
  await refusedMap(tmx(csvLayer("1,2,3,1.5")), '"1.5" is not a tile id');
  await refusedMap(packedMap("", new Uint8Array(12)), "it has 3 cells");
  await refusedMap(packedMap("zlib", deflateSync(new Uint8Array(12))), "it has 3 cells");
  await refusedMap(
    packedMap("lzma", new Uint8Array(16)),
    'must be zlib, gzip or zstd, found "lzma"',
  );
  await refusedMap(
    packedMap("gzip", deflateSync(new Uint8Array(16))),
    "gzip data is cut off or damaged",
  );
  await refusedMap(
    packedMap("zstd", Buffer.from(GROUND_ZSTD, "base64").subarray(0, -3)),
    "zstd data is cut off",
  );
  await refusedMap(
    tmx('<objectgroup name="B"><object id="7" x="1,5"/></objectgroup>'),
    'layer "B", object "7": x must be a number',
  );
  await refused(
    edited(TOWER_LDTK, "tower/Top.ldtkl", '"__cHei": 2', '"__cHei": 3'),
    "tower/Top.ldtkl",
    'layer "Walls": it has 6 cells',
  );
});

Deno.test("An unknown world layout is refused, since it decides where levels lie", async () => {
  await refused(
    edited(TOWER_LDTK, "tower.ldtk", "LinearVertical", "linearvertical"),
    "tower.ldtk",
    'LinearHorizontal, LinearVertical, found "linearvertical"',
  );
});

Deno.test("A template cycle is refused with its files", async () => {
  const uses = (path: string): string => `<template><object template="${path}"/></template>`;
  const map = tmx('<objectgroup><object template="t/a.tx"/></objectgroup>');
  const cycle = { "a.tmx": map, "t/a.tx": uses("b.tx"), "t/b.tx": uses("../t/./a.tx") };
  await refused(cycle, "t/b.tx", "cycle: t/a.tx → t/b.tx → t/a.tx");
  await assertRejects(
    () => loadTiled(map, { read: () => uses("t/a.tx") }),
    LevelError,
    "nested more than 64 deep",
  );
});

Deno.test("An oversized map is refused by its declared size", async () => {
  const limit = "the file is too large: it needs 10000000000 cells, and the limit is 33554432";
  await refusedMap(tmx(csvLayer("1"), 'width="100000" height="100000"'), limit);
  const chunk = '<chunk x="0" y="0" width="4096" height="4096">1</chunk>';
  await refusedMap(tmx(csvLayer(chunk.repeat(3)), 'infinite="1"'), "too large");
  await refused(
    edited(TOWER_LDTK, "tower/Top.ldtkl", /"(__cWid|__cHei)": \d/g, '"$1": 100000'),
    "tower/Top.ldtkl",
    "too large",
  );
});

Deno.test("Nesting is refused beyond 64 levels, however deep it goes", async () => {
  const nest = (open: string, close: string, depth: number) =>
    open.repeat(depth) + close.repeat(depth);
  await loadTiled(tmx(nest("<group>", "</group>", 64)));
  const json = (field: string): string =>
    `{"type": "map", "width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, ${field}}`;
  for (const depth of [66, 50_000]) {
    for (
      const text of [
        tmx(nest("<group>", "</group>", depth)),
        tmx(nest('<properties><property type="class">', "</property></properties>", depth)),
        json(`"layers": [${nest('{"type": "group", "layers": [', "]}", depth)}]`),
        json(`"properties": [{"value": ${nest("[", "]", depth)}}]`),
      ]
    ) await refusedMap(text, "nested more than 64 deep");
  }
});

Deno.test("Data that inflates past its layer's size is stopped", async () => {
  const zeros = new Uint8Array(20e6), past = "inflates past the 16 bytes";
  await refusedMap(packedMap("zlib", deflateSync(zeros)), past);
  await refusedMap(packedMap("gzip", gzipSync(zeros)), past);
  // A zstd frame with a window of 2^power bytes, and blocks that each repeat a zero 128 KiB times.
  const frame = (power: number, blocks: number): Uint8Array =>
    Uint8Array.from([
      0x28,
      0xb5,
      0x2f,
      0xfd,
      0,
      (power - 10) << 3,
      ...Array(blocks).fill([2, 0, 16, 0]).flat(),
      1,
      0,
      0,
    ]);
  await refusedMap(packedMap("zstd", frame(17, 10_000)), past);
  await refusedMap(packedMap("zstd", frame(30, 0)), past);
  await refusedMap(packedMap("zstd", frame(23, 10_000), 'width="4096" height="4096"'), "too large");
  const { tileLayers } = await loadTiled(
    packedMap("zstd", frame(17, 2), 'width="256" height="256"'),
  );
  assertEquals([...tileLayers[0].cells()], []);
});

const ODD_VALUES = [
  "",
  "0",
  "-1",
  "1e9",
  "1e999",
  "0.5",
  "NaN",
  "null",
  "true",
  "[]",
  "{}",
  '"x"',
  "4294967295",
  "__proto__",
];

/** Damage to bytes, to whole lines, or to one value, which most often leaves the syntax good. */
function mutate(text: string, random: Random): string {
  const at = random.int(0, text.length), lines = text.split("\n");
  const replaceOne = (pattern: RegExp, change: (old: string) => string): string => {
    const match = random.pick([...text.matchAll(pattern)]);
    if (!match) return text.slice(0, at);
    return text.slice(0, match.index) + change(match[0]) +
      text.slice(match.index + match[0].length);
  };
  switch (random.int(0, 9)) {
    case 0:
      return text.slice(0, at) + text.slice(at + random.int(1, 40));
    case 1:
      return text.slice(0, at) + String.fromCharCode(random.int(0, 300)) + text.slice(at + 1);
    case 2:
      return lines.toSpliced(random.int(0, lines.length), 1).join("\n");
    case 3:
      return lines.toSpliced(random.int(0, lines.length), 0, random.pick(lines)).join("\n");
    case 4:
      return replaceOne(/\w+(?==|":)/g, () => random.pick(text.match(/\w+(?==|":)/g)!));
    case 5:
      return replaceOne(/[\w+/]{20,}=*/g, (old) => {
        const bytes = Buffer.from(old, "base64");
        bytes[random.int(0, bytes.length - 1)] = random.int(0, 255);
        return base64(bytes);
      });
    default:
      return replaceOne(/(?<==")[^"]*|(?<=": )"[^"]*"|-?\b\d+\b/g, () => random.pick(ODD_VALUES));
  }
}

Deno.test("10,000 mutated files each give a level or a LevelError", async () => {
  const random = new Random(6);
  let loaded = 0;
  for (let run = 0; run < 10_000; run++) {
    const sample = { ...random.pick(SAMPLES) }, files = Object.keys(sample);
    const file = random.chance(0.6) ? files[0] : random.pick(files);
    for (let count = random.int(1, 2); count > 0; count--) {
      sample[file] = mutate(sample[file], random);
    }
    try {
      for (const level of await loadSample(sample)) {
        const cells = level.tileLayers.flatMap((layer) => [...layer.cells(), ...layer.tiles()]);
        for (const rect of [level.bounds, ...level.objects, ...cells.map((cell) => cell.rect)]) {
          assert(Number.isFinite(rect.x + rect.y) && rect.width >= 0 && rect.height >= 0);
        }
        const hasCells = level.tileLayers.some((layer) => !layer.cells().next().done);
        if (hasCells) buildTileMap(level, { solid: () => true });
      }
      loaded++;
    } catch (error) {
      const isNamed = error instanceof LevelError && files.includes(error.file);
      assert(isNamed, `run ${run}: ${(error as Error).stack}\n${sample[file]}`);
    }
  }
  assertGreater(loaded, 2000);
  assertGreater(10_000 - loaded, 2000);
});
