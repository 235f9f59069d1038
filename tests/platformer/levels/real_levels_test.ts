// Files from real games and other loaders' suites, against counts that a separate script made.

import { assertEquals, assertRejects } from "@std/assert";
import { type Level, LevelError, type LevelTileLayer } from "@sidle/physics/platformer/levels";
import { dataPath, hasData } from "../../support/data.ts";
import { loadReal, snapshot } from "./support.ts";

// deno-lint-ignore no-explicit-any
type Expected = any;

const ignore = !hasData("levels/expected.json");
const MODULUS = 1000000007n;

function tally(names: Iterable<string | number>): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

function checkCells(layer: LevelTileLayer, expected: Expected, countsIds: boolean): void {
  let sum = 0n, nonEmpty = 0, bbox: number[] | null = null;
  for (const { x, y, id } of layer.cells()) {
    sum += BigInt(x * 73856093 + y * 19349663 + 1) * BigInt(countsIds ? id : 1);
    nonEmpty++;
    const [left, top, right, bottom]: number[] = bbox ?? [x, y, x, y];
    bbox = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  const checksum = Number((sum % MODULUS + MODULUS) % MODULUS);
  assertEquals(
    [nonEmpty, bbox, checksum, [layer.offset.x, layer.offset.y]],
    [expected.nonEmpty, expected.bbox, expected.checksum, expected.offset],
    layer.name,
  );
}

function checkTiled(level: Level, expected: Expected): void {
  assertEquals([level.tileWidth, level.tileHeight], [expected.tilewidth, expected.tileheight]);
  if (!expected.infinite) {
    assertEquals(level.bounds.width, expected.width * expected.tilewidth);
    assertEquals(level.bounds.height, expected.height * expected.tileheight);
  }
  for (const key of ["tileLayers", "objectLayers"] as const) {
    assertEquals(
      level[key].map((
        { groups, name, visible, offset },
      ) => [[...groups, name], visible, [offset.x, offset.y]]),
      expected[key].map(({ path, visible, offset }: Expected) => [path, visible, offset]),
    );
  }
  level.tileLayers.forEach((layer, i) => {
    checkCells(layer, expected.tileLayers[i], true);
    let flipped = 0;
    for (const cell of layer.cells()) if (cell.flipX || cell.flipY || cell.flipDiagonal) flipped++;
    assertEquals(flipped, expected.tileLayers[i].flipped);
  });
  level.objectLayers.forEach((layer, i) => {
    // The script left templates unresolved. All of those here are tile objects.
    const { template, ...kinds } = expected.objectLayers[i].kinds;
    if (template) kinds.tile = (kinds.tile ?? 0) + template;
    assertEquals(tally(layer.objects.map(({ shape }) => shape)), kinds);
  });
  assertEquals(level.objects.length, expected.objects);
}

function checkLdtk(level: Level, expected: Expected, valueNames: Expected): void {
  assertEquals(
    [level.name, level.world, level.bounds.width, level.bounds.height, level.objects.length],
    [expected.name, expected.world ?? "", expected.pxWid, expected.pxHei, expected.entities],
  );
  if (!expected.worldLayout.startsWith("Linear")) {
    assertEquals(level.position, { x: expected.worldX, y: expected.worldY });
  }
  const ofEntities = expected.layers.filter(({ type }: Expected) => type === "Entities");
  assertEquals(
    level.objectLayers.map(({ name, objects }) => [name, tally(objects.map((one) => one.class))]),
    ofEntities.map(({ name, kinds }: Expected) => [name, kinds]),
  );
  const ofCells = expected.layers.filter(({ type }: Expected) => type !== "Entities");
  assertEquals(
    level.tileLayers.map(({ name, tileWidth, kind }) => [name, tileWidth, kind === "intGrid"]),
    ofCells.map(({ name, gridSize, type }: Expected) => [name, gridSize, type === "IntGrid"]),
  );
  level.tileLayers.forEach((layer, i) => {
    checkCells(layer, ofCells[i], layer.kind === "intGrid");
    if (layer.kind === "tiles") return assertEquals([...layer.tiles()].length, ofCells[i].tiles);
    assertEquals(tally([...layer.cells()].map(({ id }) => id)), ofCells[i].values);
    for (const cell of layer.cells()) {
      assertEquals(cell.class, valueNames[layer.name][cell.id] ?? "");
    }
  });
}

Deno.test("Real levels give the expected cells and objects", { ignore }, async (test) => {
  const { maps } = JSON.parse(Deno.readTextFileSync(dataPath("levels/expected.json")));
  for (const [name, expected] of Object.entries<Expected>(maps)) {
    await test.step(name, async () => {
      if (expected.orientation === "isometric") {
        await assertRejects(
          () => loadReal(name),
          LevelError,
          `${name}: its orientation is "isometric"`,
        );
        return;
      }
      const levels = await loadReal(name);
      if (expected.format === "tiled") return checkTiled(levels[0], expected);
      assertEquals(levels.length, expected.levels.length);
      levels.forEach((level, i) => checkLdtk(level, expected.levels[i], expected.intGridValues));
    });
  }
});

Deno.test("A real level is the same in every encoding", { ignore }, async () => {
  const encodings = ["csv", "base64", "base64_gzip", "base64_zlib", "base64_zstandard"];
  const families = [
    encodings.map((encoding) => `rs-encodings/tiled_${encoding}.tmx`),
    ["melonjs-platformer/map1.tmx", "melonjs-platformer/map1.json"],
  ];
  for (const [first, ...others] of families) {
    const expected = snapshot((await loadReal(first))[0]);
    for (const name of others) assertEquals(snapshot((await loadReal(name))[0]), expected, name);
  }
});
