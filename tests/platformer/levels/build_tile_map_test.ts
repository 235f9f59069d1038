import { assertAlmostEquals, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { TileMap } from "@sidle/physics/platformer";
import {
  buildTileMap,
  type LevelSelector,
  loadLdtk,
  loadTiled,
} from "@sidle/physics/platformer/levels";
import { CAVE_TMX, ENDLESS_TMX, FLIP_DIAGONAL, FLIP_X, FLIP_Y, TOWER_LDTK } from "./samples.ts";
import { box, csvLayer, loadSample, tmx } from "./support.ts";

const [cave] = await loadSample(CAVE_TMX);
const [tower, towerTop] = await loadSample(TOWER_LDTK);
const everything = { solid: () => true };

const flag = (name: string, value = 'type="bool" value="true"'): string =>
  `<properties><property name="${name}" ${value}/></properties>`;
const tileset = (tiles: string, size = 16): string =>
  `<tileset firstgid="1" tilewidth="${size}" tileheight="${size}">${tiles}</tileset>`;
const shaped = (id: number, shapes: string): string =>
  `<tile id="${id}"><objectgroup>${shapes}</objectgroup></tile>`;
const RISING_RIGHT = '<object><polygon points="0,16 16,0 16,16"/></object>';

/** The corners of each shape of a map, as sorted text. */
function outlines(map: TileMap): string[] {
  return map.shapes().map(({ points }) => points.map(({ x, y }) => `${x},${y}`).sort().join(" "))
    .sort();
}

function area(map: TileMap): number {
  let sum = 0;
  for (const { points } of map.shapes()) {
    points.forEach((b, i) => sum += (points.at(i - 1)!.x * b.y - points.at(i - 1)!.y * b.x) / 2);
  }
  return sum;
}

Deno.test("Tile id 2147483987 is tile 339, a slope rising to the right, rising to the left", async () => {
  const layer = csvLayer("2147483987");
  const level = await loadTiled(
    tmx(tileset(shaped(338, RISING_RIGHT)) + layer, 'width="1" height="1"'),
  );
  const [{ id, flipX }] = level.tileLayers[0].cells();
  assertEquals([id, flipX], [339, true]);
  assertEquals(outlines(buildTileMap(level, everything).map), ["0,0 0,16 16,16"]);
});

Deno.test("Shapes flip with their tile, the diagonal first", async () => {
  const corner = { x: 1, y: 2, width: 8, height: 4 };
  const drawn = tileset(shaped(0, '<object x="1" y="2" width="8" height="4"/>'));
  const expected: [number, number[]][] = [
    [0, [1, 2, 8, 4]],
    [FLIP_X, [7, 2, 8, 4]],
    [FLIP_Y, [1, 10, 8, 4]],
    [FLIP_X + FLIP_Y, [7, 10, 8, 4]],
    [FLIP_DIAGONAL, [2, 1, 4, 8]],
    [FLIP_DIAGONAL + FLIP_X, [10, 1, 4, 8]],
    [FLIP_DIAGONAL + FLIP_Y, [2, 7, 4, 8]],
    [FLIP_DIAGONAL + FLIP_X + FLIP_Y, [10, 7, 4, 8]],
  ];
  for (const [flags, rect] of expected) {
    const cell = csvLayer(`${flags + 1},0,0,0`);
    const object = `<objectgroup><object gid="${flags + 1}" y="16"/></objectgroup>`;
    for (const body of [drawn + cell, drawn + object, cell]) {
      const { map } = buildTileMap(await loadTiled(tmx(body)), {
        ...everything,
        shape: () => corner,
      });
      assertEquals(map.shapes().map(box), [rect], body);
    }
  }
});

Deno.test("Shapes follow a tile that is larger than the grid, or scaled and turned", async () => {
  const set = tileset(shaped(0, '<object y="24" width="32" height="8"/>'), 32);
  const object =
    '<objectgroup><object gid="1" x="100" y="100" width="64" height="16" rotation="90"/></objectgroup>';
  const { map, report } = buildTileMap(
    await loadTiled(tmx(set + csvLayer("0,1,0,0") + object)),
    everything,
  );
  assertEquals(map.shapes().map(box), [[16, 8, 32, 8], [100, 100, 4, 64]]);
  assertEquals(report, []);
});

Deno.test("Each kind of selector matches both tiles and objects", async () => {
  const level = await loadTiled(tmx(
    `${
      tileset(
        `<tile id="0" type="rock"/><tile id="1">${flag("hard")}</tile><tile id="2">${
          flag("hard", 'value="false"')
        }</tile>`,
      )
    }
    <group name="Cave">${csvLayer("1,2,3,4,0", 'name="Walls"')}</group>
    <layer name="Ice" class="slippery">${flag("hard")}<data encoding="csv">0,0,0,0,4</data></layer>
    <objectgroup name="Walls">
      <object type="rock" x="160" width="16" height="16"/>
      <object x="176" width="16" height="16">${flag("hard")}</object>
      <object x="192" y="16" gid="2"/>
    </objectgroup>`,
    'width="5" height="1"',
  ));
  const cases: [LevelSelector, number[]][] = [
    [{ layer: "Walls" }, [0, 1, 2, 3, 10, 11, 12]],
    [{ layer: "Cave" }, [0, 1, 2, 3]],
    [{ layer: "Cave/Walls" }, [0, 1, 2, 3]],
    [{ class: "rock" }, [0, 10]],
    [{ class: "slippery" }, [4]],
    [{ property: "hard" }, [1, 4, 11, 12]],
    [{ value: 2 }, [1, 12]],
    [{ layer: "Ice", value: 4 }, [4]],
    [[{ class: "rock" }, { value: 3 }], [0, 2, 10]],
    [(item, layer) => layer.name === "Walls" && (item.x === 3 || item.x === 176), [3, 11]],
  ];
  for (const [solid, columns] of cases) {
    const found = buildTileMap(level, { solid }).map.shapes().map(({ x }) => x / 16);
    assertEquals(found.sort((a, b) => a - b), columns, Deno.inspect(solid));
  }
  assertThrows(
    () => buildTileMap(level, { solid: { property: "constructor" } }),
    RangeError,
    "matches nothing",
  );
});

Deno.test("Hazard beats ladder beats one-way beats solid", async () => {
  const level = await loadTiled(tmx(csvLayer("1,2,3,4")));
  const from = (id: number): LevelSelector => (item) => Number(item.id) >= id;
  const { map } = buildTileMap(level, {
    solid: from(1),
    oneWay: from(2),
    ladder: from(3),
    hazard: from(4),
  });
  assertEquals(map.shapes().map(({ kind }) => kind), ["solid", "oneWay", "ladder", "hazard"]);
  assertEquals(
    buildTileMap(level, { solid: from(1), hazard: from(1) }).map.get(0, 0)[0].kind,
    "hazard",
  );
});

Deno.test("Hits carry class and properties, and a tile's shapes can differ in kind", async () => {
  const [spike] = buildTileMap(cave, { solid: { layer: "Ground" } }).map.get(3, 2);
  assertEquals(spike.properties, { damage: 3 });
  const shapes =
    '<object y="8" width="16" height="8"/><object type="thorns" width="16" height="8"/>';
  const level = await loadTiled(
    tmx(tileset(shaped(0, shapes)) + csvLayer("1,0,0,0", 'name="A" class="hedge"')),
  );
  for (
    const hazard of [{ class: "thorns" }, (item) => item.class === "thorns"] as LevelSelector[]
  ) {
    const { map } = buildTileMap(level, { solid: { layer: "A" }, hazard });
    assertEquals(map.get(0, 0).map((one) => [one.y, one.kind, one.class]), [[8, "solid", "hedge"], [
      0,
      "hazard",
      "thorns",
    ]]);
  }
});

Deno.test("Layers with other offsets or far-off chunks land where they are drawn", async () => {
  const { map } = buildTileMap(cave, { solid: { layer: "Ground" }, ladder: { class: "vine" } });
  assertEquals(map.shapes().filter(({ kind }) => kind === "ladder").map(box), [[58, -4, 16, 16], [
    58,
    12,
    16,
    16,
  ]]);
  const vines = buildTileMap(cave, { solid: { layer: "Vines" } }).map;
  assertEquals(vines.get(3, 0).map(box), [[58, -4, 16, 16]]);
  const [endless] = await loadSample(ENDLESS_TMX);
  assertEquals(buildTileMap(endless, everything).map.shapes().map(box), [[-8, -16, 8, 4], [
    8e6,
    0,
    8,
    4,
  ]]);
});

Deno.test("In LDtk, a value means an IntGrid value and shape supplies slopes", () => {
  const { map } = buildTileMap(tower, {
    solid: { value: 1 },
    ladder: { value: "ladder" },
    hazard: { property: "Sharp" },
    shape: ({ layer, x, y }) =>
      layer !== "Walls" || y === 0 ? null : [{ slope: [0, 0.5] as const }, [], undefined][x],
  });
  assertEquals(map.shapes().map((shape) => [shape.kind, ...box(shape)]), [
    // The tagged tile lies under another in its cell.
    ["hazard", 8, 0, 8, 8],
    ["ladder", 16, 0, 8, 8],
    ["solid", 0, 12, 8, 4],
    ["solid", 16, 8, 8, 8],
  ]);
  assertEquals(map.get(0, 1)[0].points.length, 3);
  assertEquals(buildTileMap(tower, { solid: { layer: "Decor", value: 1 } }).map.shapes().map(box), [
    [0, 0, 8, 8],
  ]);
});

Deno.test("Objects become boxes, slopes and segments", async () => {
  const build = async (object: string) =>
    buildTileMap(await loadTiled(tmx(`<objectgroup>${object}</objectgroup>`)), everything).map;
  assertEquals(outlines(await build('<object x="5"><polyline points="0,0 4,-2 4,7"/></object>')), [
    "5,0 9,-2",
    "9,-2 9,7",
  ]);
  assertEquals(
    area(await build('<object><polygon points="0,0 4,0 4,1 1,1 1,3 4,3 4,4 0,4"/></object>')),
    10,
  );
  assertAlmostEquals(area(await build('<object width="30" height="7" rotation="20"/>')), 210, 1e-9);
  const sixteenGon = 8 * Math.sin(Math.PI / 8);
  assertAlmostEquals(
    area(await build('<object width="20" height="8"><ellipse/></object>')),
    sixteenGon * 40,
    1e-9,
  );
  assertAlmostEquals(
    area(await build('<object width="20" height="8" rotation="33"><capsule/></object>')),
    sixteenGon * 16 + 96,
    1e-9,
  );
});

Deno.test("What cannot be represented is reported", async () => {
  const level = await loadTiled(tmx(`${tileset(shaped(1, "<object><point/></object>"), 32)}
    ${csvLayer("1,1,1,2")}
    <objectgroup name="B">
      <object id="1" name="Start"><point/></object>
      <object id="2" width="9" height="9"><text>Hi</text></object>
      <object id="3" x="100" width="9" height="9"><ellipse/></object>
      <object id="4" x="200"><polygon points="0,0 9,9 9,0 0,9"/></object>
      <object id="5" x="300"><polygon points="0,0 9,9"/></object>
    </objectgroup>`));
  const { map, report } = buildTileMap(level, {
    solid: [{ layer: "Ground" }, { layer: "B" }, { class: "Typo" }],
  });
  assertEquals(report.map(({ outcome, count, message }) => `${outcome} ${count}: ${message}`), [
    'approximated 3: Tile 1 in layer "Ground" is 32 × 32 with no collision shape, so it fills its 16 × 16 cell',
    'skipped 1: Tile 2 in layer "Ground" has a collision shape that has no size',
    'skipped 1: Object 1 "Start" in layer "B" has no size',
    'skipped 1: Object 2 in layer "B" is text',
    'approximated 1: Object 3 in layer "B" is round, and has 16 straight sides instead',
    'approximated 1: Object 4 in layer "B" crosses itself, so only its edges collide',
    'approximated 1: Object 5 in layer "B" has no area, so only its edges collide',
    'unmatched 1: In solid, { class: "Typo" } matches nothing',
  ]);
  assertEquals(map.shapes({ x: 190, y: 0, width: 30, height: 9 }).length, 4);
});

Deno.test("A selector that matches nothing lists the names that the level has", () => {
  const { message } = assertThrows(
    () =>
      buildTileMap(cave, {
        solid: { layer: "Ground" },
        ladder: [{ layer: "ground" }, () => false],
      }),
    RangeError,
    'ladder, { layer: "ground" } or a function, matches nothing in cave.tmx',
  );
  assertStringIncludes(message, 'layers: "Ground", "Far", "Vines", "Shadow", "Things".');
  assertStringIncludes(message, 'classes: "slope", "vine", "lamp", "ramp".');
  assertStringIncludes(
    message,
    'properties: "damage", "watts", "sound". Its values: 1, 2, 3, 101.',
  );

  const solid = { value: 1 };
  assertThrows(
    () => buildTileMap(towerTop, { solid, ladder: { value: 2 } }),
    RangeError,
    "Its values: 1.",
  );
  assertEquals(buildTileMap(towerTop, { solid, ladder: { value: 2, optional: true } }).report, []);
});

Deno.test("buildTileMap refuses bad options by name", () => {
  const solid = { layer: "Ground" };
  const cases: [unknown, typeof Error, string][] = [
    [{}, TypeError, "solid must be a selector"],
    [{ solid: "Ground" }, TypeError, 'such as { layer: "Walls" }, received "Ground"'],
    [{ solid: {} }, TypeError, "solid needs a layer, property, class or value"],
    [{ solid: [] }, RangeError, "an empty list, matches nothing"],
    [{ solid: { type: "slope" } }, TypeError, 'no field "type"'],
    [{ solid: { layer: 3 } }, TypeError, "solid.layer must be a string"],
    [{ solid, oneway: solid }, TypeError, 'no field "oneway"'],
    [
      { solid, shape: () => ({ x: 0, y: NaN, width: 1, height: 1 }) },
      RangeError,
      "column 0, row 2",
    ],
    [{ solid, shape: () => ({ polygon: 3 }) }, TypeError, "must be an array"],
  ];
  for (const [options, kind, text] of cases) {
    assertThrows(() => buildTileMap(cave, options as never), kind, text);
  }
  assertThrows(
    () => buildTileMap([[cave]] as never, { solid }),
    RangeError,
    "one level from loadTiled",
  );
});

Deno.test("supplied shapes are in the layer's pixels, and a slope may be a ceiling", async () => {
  const layer = { __type: "IntGrid", __gridSize: 8, __cWid: 2, __cHei: 1, intGridCsv: [1, 2] };
  const [level] = await loadLdtk({ levels: [{ pxWid: 16, pxHei: 8, layerInstances: [layer] }] });
  const { map } = buildTileMap(level, {
    ...everything,
    shape: ({ id }) =>
      id === 1 ? { x: 0, y: 6, width: 8, height: 2 } : { slope: [0, 1], flipY: true },
  });
  assertEquals(box(map.get(0, 0)[0]), [0, 6, 8, 2]);
  assertEquals(map.get(1, 0)[0].points, [{ x: 8, y: 0 }, { x: 16, y: 0 }, { x: 16, y: 8 }]);
});

Deno.test("a tile that is drawn off its cell, with no shapes, is in the report", async () => {
  const tileset = '<tileset firstgid="1"><tileoffset x="0" y="6"/></tileset>';
  const { report } = buildTileMap(await loadTiled(tmx(tileset + csvLayer("1,1,0,0"))), everything);
  assertEquals(report.map(({ outcome, count }) => [outcome, count]), [["approximated", 2]]);
  assertStringIncludes(report[0].message, "off the grid");
});

Deno.test("buildTileMap works out a tile once for each way that it is flipped, however many cells it fills", async () => {
  const data = Array.from({ length: 1600 }, (_, i) => i % 2 ? 0x80000001 : 1);
  const objects = [{ x: 0, y: 0, width: 4, height: 16 }, {
    x: 4,
    y: 8,
    width: 2,
    height: 8,
    ellipse: true,
  }];
  const level = await loadTiled({
    ...{ width: 40, height: 40, tilewidth: 16, tileheight: 16 },
    tilesets: [{ firstgid: 1, tiles: [{ id: 0, objectgroup: { objects } }] }],
    layers: [{ type: "tilelayer", name: "Ground", data }],
  });
  const { add } = TileMap.prototype, definitions = new Set<unknown>();
  TileMap.prototype.add = function (column, row, tile) {
    definitions.add(tile);
    add.call(this, column, row, tile);
  };
  try {
    const { map, report } = buildTileMap(level, { solid: { layer: "Ground" } });
    assertEquals([definitions.size, report[0].count], [4, 1600]);
    assertEquals([38, 39].map((column) => map.get(column, 39)[0].x - 16 * column), [0, 12]);
  } finally {
    TileMap.prototype.add = add;
  }
});
