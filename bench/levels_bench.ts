// Loading a level and building its tile map, at 256 × 256 and at ten times the cells. The memory
// that each result keeps is printed before the times.

import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { buildTileMap, type Level, loadLdtk, loadTiled } from "../platformer/levels/mod.ts";
import { Random } from "../tests/support/random.ts";
import { liveBytes } from "./support/memory.ts";

const SIDES = [256, 810];
const GROUND = { solid: { layer: "Ground" } };

/** One layer in which a third of the cells are set, and one object for every 100 cells. */
interface Plan {
  side: number;
  cells: number[];
  objects: { x: number; y: number }[];
}

function plan(side: number): Plan {
  const random = new Random(side), anywhere = (): number => random.int(0, side * 16);
  return {
    side,
    cells: Array.from({ length: side * side }, () => random.chance(1 / 3) ? random.int(1, 40) : 0),
    objects: Array.from({ length: side * side / 100 }, () => ({ x: anywhere(), y: anywhere() })),
  };
}

function asTmx({ side, objects }: Plan, data: string): string {
  const coins = objects.map(({ x, y }) => `<object x="${x}" y="${y}" width="8" height="8"/>`);
  return `<map width="${side}" height="${side}" tilewidth="16" tileheight="16">
    <layer name="Ground">${data}</layer><objectgroup>${coins.join("\n")}</objectgroup></map>`;
}

const FORMATS: Record<string, (plan: Plan) => string> = {
  "TMX, CSV": (plan) => asTmx(plan, `<data encoding="csv">${plan.cells}</data>`),
  "TMX, zlib": (plan) => {
    const packed = Buffer.from(deflateSync(Uint32Array.from(plan.cells))).toString("base64");
    return asTmx(plan, `<data encoding="base64" compression="zlib">${packed}</data>`);
  },
  "Tiled JSON": ({ side, cells, objects }) =>
    JSON.stringify({
      width: side,
      height: side,
      tilewidth: 16,
      tileheight: 16,
      layers: [
        { type: "tilelayer", name: "Ground", data: cells },
        { type: "objectgroup", objects: objects.map((at) => ({ ...at, width: 8, height: 8 })) },
      ],
    }),
  "LDtk": ({ side, cells, objects }) =>
    JSON.stringify({
      levels: [{
        pxWid: side * 16,
        pxHei: side * 16,
        layerInstances: [{
          __type: "IntGrid",
          __identifier: "Ground",
          __gridSize: 16,
          __cWid: side,
          __cHei: side,
          intGridCsv: cells,
        }, {
          __type: "Entities",
          entityInstances: objects.map(({ x, y }) => ({ px: [x, y], width: 8, height: 8 })),
        }],
      }],
    }),
};

async function load(format: string, bytes: Uint8Array): Promise<Level> {
  return format === "LDtk" ? (await loadLdtk(bytes))[0] : await loadTiled(bytes);
}

/** Prints the memory that one result of `make` keeps, as the mean of several. */
async function printMemory(name: string, side: number, make: () => unknown): Promise<void> {
  const kept = [await make()], before = liveBytes();
  while (kept.length <= 4) kept.push(await make());
  const bytes = (liveBytes() - before) / (kept.length - 1);
  const each = (bytes / (side * side)).toFixed(1);
  console.log(`${name}, ${side} × ${side}: ${(bytes / 1e6).toFixed(2)} MB, ${each} bytes a cell`);
}

const plans = SIDES.map(plan);
for (const [format, write] of Object.entries(FORMATS)) {
  for (const plan of plans) {
    const { side, cells, objects } = plan, bytes = new TextEncoder().encode(write(plan));
    const level = await load(format, bytes), size = `${side} × ${side}`;
    const shapes = buildTileMap(level, GROUND).map.shapes().length;
    if (shapes !== cells.filter(Boolean).length || level.objects.length !== objects.length) {
      throw new Error(`${format}, ${size}: ${shapes} shapes and ${level.objects.length} objects`);
    }

    await printMemory(`Level from ${format}`, side, () => load(format, bytes));
    Deno.bench(size, { group: `load ${format}` }, async () => void await load(format, bytes));
    if (format !== "LDtk") continue;
    await printMemory("TileMap", side, () => buildTileMap(level, GROUND));
    Deno.bench(size, { group: "buildTileMap" }, () => void buildTileMap(level, GROUND));
  }
}

for (const side of [400, 4000]) {
  const data = Array(side * side).fill(1), layers = [{ type: "tilelayer", name: "Ground", data }];
  const level = await loadTiled({
    width: side,
    height: side,
    tilewidth: 16,
    tileheight: 16,
    layers,
  });
  const options = { group: "buildTileMap, every cell solid", n: 1, warmup: 0 };
  Deno.bench(`${side} × ${side}`, options, () => void buildTileMap(level, GROUND));
}
