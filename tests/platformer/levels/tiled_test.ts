// Positions are worked out from Tiled's reference pages on the TMX format and on global tile ids.

import { assertAlmostEquals, assertEquals, assertNotStrictEquals } from "@std/assert";
import { deflateSync, gzipSync } from "node:zlib";
import { loadTiled } from "@sidle/physics/platformer/levels";
import {
  base64,
  bytesOf,
  CAVE_JSON,
  CAVE_TMX,
  ENDLESS_TMX,
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  GROUND,
  GROUND_ZSTD,
} from "./samples.ts";
import { box, csvLayer, loadSample, reader, snapshot, tmx } from "./support.ts";

const objects = (body: string, attributes = ""): string =>
  `<objectgroup name="Things" ${attributes}>${body}</objectgroup>`;
const tileset = (attributes = "", body = ""): string =>
  `<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" ${attributes}>${body}</tileset>`;

Deno.test("loadTiled reads layers, groups, tiles and typed properties", async () => {
  const [level] = await loadSample(CAVE_TMX);
  assertEquals([level.name, ...box(level.bounds)], ["cave.tmx", 0, 0, 64, 48]);
  assertEquals(level.properties, {
    title: "Cave",
    story: "Down\nand down",
    wind: { speed: -1.5, gusts: [2] },
    keys: ["red", [true]],
  });
  assertEquals(
    level.tileLayers.map(({ groups, name, offset, visible }) => [groups, name, offset, visible]),
    [
      [[], "Ground", { x: 0, y: 0 }, true],
      [["Far"], "Vines", { x: 10, y: -4 }, false],
      [["Far"], "Shadow", { x: 8, y: -4 }, false],
    ],
  );
  const cells = [...level.tileLayers[0].cells()];
  assertEquals(
    cells.map(({ x, y, id, flipX }) => [x, y, id, flipX]),
    [[1, 1, 2, false], [2, 1, 2, true], [0, 2, 1, false], [1, 2, 1, false], [2, 2, 1, false], [
      3,
      2,
      3,
      false,
    ]],
  );
  const [slope] = cells, spike = cells[5], [vine] = level.tileLayers[1].cells();
  assertEquals([slope.class, slope.tile.image, box(slope.tile.frame)], ["slope", "art/rock.png", [
    19,
    1,
    16,
    16,
  ]]);
  assertEquals([spike.properties, box(spike.tile.frame)], [{ damage: 3 }, [1, 19, 16, 16]]);
  assertEquals([vine.id, vine.class, vine.tile.tileset, box(vine.rect)], [101, "vine", "plants", [
    58,
    -4,
    16,
    16,
  ]]);
  assertEquals(
    level.objects.map((object) => [object.id, object.shape, ...box(object)]),
    [
      [1, "point", 4, 30, 0, 0],
      [2, "tile", 32, 4, 8, 12],
      [3, "polygon", 48, 32, 8, 16],
      [4, "ellipse", 1.5, 2, 10, 6],
      [5, "text", 0, 0, 40, 10],
    ],
  );
  assertEquals(level.objects[4].text, "Mind & matter");
});

Deno.test("loadTiled gives the same level from TMX and from JSON", async () => {
  assertEquals(
    snapshot((await loadSample(CAVE_JSON))[0]),
    snapshot((await loadSample(CAVE_TMX))[0]),
  );
});

Deno.test("loadTiled gives the same level from every encoding of the cells", async () => {
  const bytes = bytesOf(GROUND);
  const load = async (data: string) =>
    snapshot(await loadTiled(tmx(`<layer name="A">${data}</layer>`, 'width="4" height="3"')));
  const expected = await load(`<data encoding="csv">${GROUND}</data>`);
  for (
    const data of [
      `<data>${GROUND.map((gid) => gid ? `<tile gid="${gid}"/>` : "<tile/>").join("\n")}</data>`,
      `<data encoding="csv">${GROUND.map((gid) => gid | 0)}</data>`,
      `<data encoding="base64">\n  ${base64(bytes)}\n</data>`,
      `<data encoding="base64" compression="zlib">${base64(deflateSync(bytes))}</data>`,
      `<data encoding="base64" compression="gzip">${base64(gzipSync(bytes))}</data>`,
      `<data encoding="base64" compression="zstd">${GROUND_ZSTD}</data>`,
    ]
  ) assertEquals(await load(data), expected, data);
});

Deno.test("loadTiled takes text, bytes or parsed JSON, and keeps none of it", async () => {
  const text = CAVE_JSON["cave.tmj"], read = reader(CAVE_JSON);
  const expected = snapshot(await loadTiled(text, { read }));
  const padded = new TextEncoder().encode(`xx${text}xx`), parsed = JSON.parse(text);
  for (const source of [padded.subarray(2, -2), padded.slice(2, -2).buffer]) {
    assertEquals(snapshot(await loadTiled(source, { read })), expected);
  }
  const level = await loadTiled(parsed, {
    read: (path) => Promise.resolve(JSON.parse(read(path))),
  });
  assertEquals(parsed, JSON.parse(text));
  assertNotStrictEquals(level.properties.wind, parsed.properties[2].value);
  parsed.layers[0].data.fill(7);
  assertEquals(snapshot(level), expected);
});

Deno.test("loadTiled clears four flag bits and reads three", async () => {
  const hexagonal = 0x10000000;
  const gids = [FLIP_Y + 5, FLIP_DIAGONAL + hexagonal + 5, 0xf0000000 + 5, FLIP_X];
  const level = await loadTiled(tmx(csvLayer(gids.join())));
  assertEquals(
    [...level.tileLayers[0].cells()].map((
      cell,
    ) => [cell.id, cell.flipX, cell.flipY, cell.flipDiagonal]),
    [[5, false, true, false], [5, false, false, true], [5, true, true, true]],
  );
});

Deno.test("An infinite map is as large as what it holds", async () => {
  const [level] = await loadSample(ENDLESS_TMX);
  assertEquals(
    level.tileLayers.map((layer) => [...layer.cells()].map(({ x, y, id }) => [x, y, id])),
    [[[-1, -4, 1], [1000000, 0, 2]], []],
  );
  assertEquals(box(level.bounds), [-8, -16, 8000016, 20]);
});

Deno.test("A tile object is anchored bottom-left unless objectalignment says otherwise", async () => {
  const corners = {
    unspecified: [100, 170],
    topleft: [100, 200],
    top: [80, 200],
    topright: [60, 200],
    left: [100, 185],
    center: [80, 185],
    right: [60, 185],
    bottomleft: [100, 170],
    bottom: [80, 170],
    bottomright: [60, 170],
  };
  const body = objects('<object gid="1" x="100" y="200" width="40" height="30"/>');
  for (const [alignment, corner] of Object.entries(corners)) {
    const level = await loadTiled(tmx(tileset(`objectalignment="${alignment}"`) + body));
    assertEquals(box(level.objects[0]), [...corner, 40, 30], alignment);
  }
});

Deno.test("Objects turn clockwise about their anchor, and move with their layer", async () => {
  const level = await loadTiled(tmx(`${tileset()}<group offsetx="1000">${
    objects(
      `<object x="100" y="200" width="40" height="30" rotation="90"/>
       <object gid="1" x="100" y="200" width="40" height="30" rotation="90"/>
       <object gid="${FLIP_X + 1}" x="100" y="200"/>
       <object x="100" y="200" rotation="-180"><polyline points="0,0 10,-5"/></object>
       <object x="0" y="0" width="10" height="10" rotation="45"/>`,
      'offsety="5"',
    )
  }</group>`));
  assertEquals(level.objects.slice(0, 4).map(box), [
    [1070, 205, 30, 40],
    [1100, 205, 30, 40],
    [1100, 189, 16, 16],
    [1090, 205, 10, 5],
  ]);
  assertEquals(level.objects[2].flipX, true);
  assertEquals(level.objects[3].points, [{ x: 1100, y: 205 }, { x: 1090, y: 210 }]);
  assertAlmostEquals(level.objects[4].x, 1000 - 5 * Math.SQRT2, 1e-9);
  assertAlmostEquals(level.objects[4].height, 10 * Math.SQRT2, 1e-9);
});

Deno.test("A large tile stands on its cell's bottom-left corner, as Tiled draws it", async () => {
  const tall = '<tile id="0"><image source="tree.png" width="32" height="64"/></tile>';
  const rects = async (attributes: string, body = "") => {
    const layer = csvLayer(`0,0,1,${FLIP_DIAGONAL + 1}`);
    const level = await loadTiled(tmx(tileset(attributes, body + tall) + layer));
    return [...level.tileLayers[0].cells()].map(({ rect }) => box(rect));
  };
  assertEquals(await rects(""), [[0, -32, 32, 64], [16, 0, 64, 32]]);
  assertEquals((await rects("", '<tileoffset x="3" y="4"/>'))[0], [3, -28, 32, 64]);
  assertEquals((await rects('tilerendersize="grid"'))[0], [0, 16, 16, 16]);
  assertEquals(await rects('tilerendersize="grid" fillmode="preserve-aspect-fit"'), [
    [4, 16, 8, 16],
    [16, 20, 16, 8],
  ]);
});

Deno.test("An object's fields beat its template's, which beat its tile's", async () => {
  const [{ objects: [, lamp] }] = await loadSample(CAVE_TMX);
  assertEquals([lamp.name, lamp.class, lamp.tile?.id], ["Lamp", "lamp", 4]);
  assertEquals(lamp.properties, { watts: 40, lit: false, sound: "things/hum.ogg" });

  const asked: string[] = [];
  const files = reader({
    ...CAVE_TMX,
    "wire.tx": `<template><object type="wire" rotation="90" visible="0">
      <polyline points="0,0 8,0"/></object></template>`,
  });
  const body = objects(`
    <object template="things/lamp.tx" x="0" y="50"/>
    <object template="things/lamp.tx" name="Big" class="sun" gid="${
    FLIP_X + 51
  }" x="0" y="50" width="20" height="30"/>
    <object template="wire.tx" x="1" y="2"/>
    <object template="wire.tx" x="1" y="2" rotation="0" visible="1"/>`);
  const level = await loadTiled(
    tmx(`${tileset()}<tileset firstgid="50" source="sets/rock.tsx"/>${body}`),
    { read: (path) => (asked.push(path), files(path)) },
  );
  assertEquals(
    level.objects.map((one) => [one.name, one.class, one.tile?.id, one.visible, box(one)]),
    [
      // The template's tile 4 is the fourth of a tileset that starts at 50 in this map.
      ["Lamp", "lamp", 53, true, [0, 38, 8, 12]],
      ["Big", "sun", 51, true, [0, 20, 20, 30]],
      ["", "wire", undefined, false, [1, 2, 0, 8]],
      ["", "wire", undefined, true, [1, 2, 8, 0]],
    ],
  );
  assertEquals(asked, ["sets/rock.tsx", "things/lamp.tx", "wire.tx"]);
});

Deno.test("loadTiled reads JSON from before Tiled 1.2", async () => {
  const level = await loadTiled({
    width: 2,
    height: 1,
    tilewidth: 16,
    tileheight: 16,
    properties: { dark: "true", wet: "false", depth: "3" },
    tilesets: [{
      firstgid: 1,
      image: "old.png",
      imagewidth: 16,
      tiles: { 0: { type: "mud" } },
      tileproperties: { 1: { solid: "true", word: "true", cost: 2 } },
      tilepropertytypes: { 1: { word: "string", cost: "int" } },
    }],
    layers: [{ type: "tilelayer", name: "A", data: [1, 2] }],
  });
  assertEquals(level.properties, { dark: true, wet: false, depth: "3" });
  const [mud, rock] = level.tileLayers[0].cells();
  assertEquals([mud.class, rock.properties], ["mud", { solid: true, word: "true", cost: 2 }]);
  assertEquals(box(rock.tile.frame), [0, 16, 16, 16]);
});

Deno.test("A property named __proto__ is only a name", async () => {
  const member = '<properties><property name="polluted" value="yes"/></properties>';
  const list =
    `<properties><property name="__proto__" type="class">${member}</property></properties>`;
  const fromXml = await loadTiled(tmx(objects(`<object>${list}</object>`)));
  const fromJson = await loadTiled(`{"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1,
    "layers": [], "properties": {"__proto__": {"polluted": "yes"}}}`);
  for (const properties of [fromXml.objects[0].properties, fromJson.properties]) {
    assertEquals(Object.entries(properties), [["__proto__", { polluted: "yes" }]]);
    assertEquals(properties.polluted, undefined);
  }
});
