// Worlds of many rooms, Tiled projects, and animations.

import { assertEquals, assertRejects, assertThrows } from "@std/assert";
import {
  buildTileMap,
  LevelError,
  loadLdtk,
  loadTiled,
  loadTiledWorld,
} from "@sidle/physics/platformer/levels";
import { warningsOf } from "../../support/warnings.ts";
import { box, csvLayer, reader, tmx } from "./support.ts";

const TILESET = `<tileset name="art" tilewidth="16" tileheight="16" columns="4">
  <image source="art.png" width="64" height="64"/>
  <tile id="1" type="ladder"/>
  <tile id="2"><objectgroup><object x="0" y="8" width="16" height="8"/></objectgroup></tile>
</tileset>`;

const room = (cells: string, more = ""): string =>
  tmx(`<tileset firstgid="1" source="../art/set.tsx"/>${csvLayer(cells)}${more}`);

const FILES = {
  "art/set.tsx": TILESET,
  "rooms/west.tmx": room("0,0, 1,3"),
  "rooms/east.tmx": room(
    "2,0, 0,0",
    '<objectgroup name="Ground"><object x="4" y="4" width="8" height="2"/></objectgroup>',
  ),
};

const WORLD = {
  type: "world",
  maps: [{ fileName: "rooms/west.tmx", x: -32, y: 16 }, {
    fileName: "rooms\\east.tmx",
    x: 64,
    y: 0,
  }],
};

Deno.test("loadTiledWorld places its maps, and reads each file once from the world's folder", async () => {
  const asked: string[] = [];
  const read = (path: string): string => (asked.push(path), reader(FILES)(path));
  const levels = await loadTiledWorld(JSON.stringify(WORLD), { read });
  assertEquals(levels.map(({ name, position }) => [name, position]), [
    ["rooms/west.tmx", { x: -32, y: 16 }],
    ["rooms/east.tmx", { x: 64, y: 0 }],
  ]);
  assertEquals(asked, ["rooms/west.tmx", "art/set.tsx", "rooms/east.tmx"]);
  assertEquals([...levels[0].tileLayers[0].cells()][0].tile.image, "art/art.png");
});

Deno.test("buildTileMap lays each level of a list at its position, on the grid where it can", async () => {
  const [west, east] = await loadTiledWorld(WORLD, { read: reader(FILES) });
  const options = { solid: { layer: "Ground" }, ladder: { class: "ladder" } };
  const { map, report } = buildTileMap(
    [west, east, { ...west, position: { x: 203, y: 0 } }],
    options,
  );
  const shapes = map.shapes().sort((a, b) => a.x - b.x);
  assertEquals(shapes.map((shape) => [shape.kind, shape.cell !== null, ...box(shape)]), [
    ["solid", true, -32, 32, 16, 16],
    ["solid", true, -16, 40, 16, 8],
    ["ladder", true, 64, 0, 16, 16],
    ["solid", false, 68, 4, 8, 2],
    ["solid", false, 203, 16, 16, 16],
    ["solid", false, 219, 24, 16, 8],
  ]);
  assertEquals(report, []);
  assertEquals(buildTileMap(east, options).map.measure()!.x, 0, "one level keeps its own origin");
  assertEquals(buildTileMap([east], options).map.measure()!.x, 64);

  assertThrows(() => buildTileMap([], options), RangeError, "a list with some");
  assertThrows(() => buildTileMap([west, null as never], options), TypeError, "level[1]");
  const missing = () => buildTileMap([west, east], { solid: { layer: "Walls" } });
  assertThrows(
    missing,
    RangeError,
    'a world of 2 levels. Its layers: "Ground". Its classes: "ladder"',
  );
  const mixed = buildTileMap([{ ...west, world: "Past" }, { ...east, world: "Future" }], options);
  assertEquals(
    mixed.report[0].message,
    "The levels of the worlds Past, Future lie over one another",
  );
});

Deno.test("loadTiledWorld finds maps by patterns among the names that it is given", async () => {
  const patterns = [{
    regexp: "m_(-?\\d+)_(\\d+)\\.tmx",
    multiplierX: 32,
    multiplierY: 48,
    offsetY: -5,
  }];
  const read = () => tmx(csvLayer("1,1,1,1")), files = ["m_02_1.tmx", "notes.txt", "m_-1_0.tmx"];
  const levels = await loadTiledWorld({ patterns }, { read, files });
  assertEquals(levels.map(({ position }) => position), [{ x: -32, y: -5 }, { x: 64, y: 43 }]);
  for (
    const [world, options, words] of [
      [{ patterns }, { read }, "as the files option"],
      [{ patterns }, { read, files: ["a.tmx"] }, "match none of the 1 names"],
      [{ patterns: [{ regexp: "(" }] }, { read, files }, "its regexp is malformed"],
      [{ patterns: [{ regexp: "m_(\\d+)" }] }, { read, files }, "must capture two whole numbers"],
      [{ maps: [{ x: 0 }] }, { read }, "fileName is missing"],
      [WORLD, {}, "the map rooms/west.tmx cannot be read"],
      [WORLD, { read: () => WORLD }, "it is a Tiled world, not a map"],
      [read(), { read }, "it holds a map, not a Tiled world"],
      [{ levels: [] }, { read }, "it is not a Tiled world"],
    ] as const
  ) await assertRejects(() => loadTiledWorld(world, options), LevelError, words);
  await assertRejects(() => loadTiledWorld(WORLD, { raed: read } as never), TypeError, "raed");
  await assertRejects(() => loadTiledWorld(WORLD, null as never), TypeError, "load a level");
  await assertRejects(() => loadTiledWorld(WORLD, { files: "a" as never }), TypeError, "files");
});

const member = (name: string, type: string, value: unknown, propertyType?: string) => ({
  name,
  type,
  value,
  propertyType,
});
const type = (name: string, useAs: string[], ...members: object[]) => ({
  type: "class",
  name,
  useAs,
  members,
});

const PROJECT = {
  propertyTypes: [
    type(
      "Bat",
      ["object"],
      member("speed", "int", 3),
      member("bite", "class", { damage: 2 }, "Attack"),
    ),
    type("Attack", ["property"], member("damage", "int", 1), member("sound", "file", "bite.ogg")),
    type("Rock", ["tile", "object"], member("solid", "bool", true), member("speed", "int", 0)),
    type("Deep", ["layer", "map"], member("dark", "bool", true)),
    { type: "enum", name: "Bat", values: [] },
  ],
};

const CAVE = tmx(
  `<tileset firstgid="1" tilewidth="16" tileheight="16">
     <tile id="0" type="Rock"><properties><property name="own" value="yes"/></properties></tile>
   </tileset>
   ${csvLayer("1,0,0,0", 'name="Ground" class="Deep"')}
   <objectgroup class="Bat">
     <object type="Bat"/>
     <object type="Bat"><properties>
       <property name="speed" type="int" value="9"/>
       <property name="bite" type="class" propertytype="Attack"><properties>
         <property name="damage" type="int" value="7"/>
       </properties></property>
     </properties></object>
     <object gid="1"/>
     <object gid="1" type="Bat"/>
   </objectgroup>`,
  'width="2" height="2" class="Deep"',
);

Deno.test("loadTiled fills in the defaults of a project's classes, under all that the map says", async () => {
  const level = await loadTiled(CAVE, { project: JSON.stringify(PROJECT) });
  const bite = { damage: 2, sound: "bite.ogg" };
  assertEquals(level.objects.map(({ properties }) => properties), [
    { speed: 3, bite },
    { speed: 9, bite: { ...bite, damage: 7 } },
    { solid: true, speed: 0, own: "yes" },
    { speed: 3, bite, own: "yes" },
  ]);
  const owners = [level, level.tileLayers[0], level.objectLayers[0]];
  assertEquals(owners.map(({ properties }) => properties), [{ dark: true }, { dark: true }, {}]);
  assertEquals(buildTileMap(level, { solid: { property: "solid" } }).map.get(0, 0).length, 1);
  assertEquals((await loadTiled(CAVE)).objects[0].properties, {});

  const byPath = await loadTiled(CAVE, { project: "../game.tiled-project", read: () => PROJECT });
  assertEquals(byPath.objects[0].properties.bite, { ...bite, sound: "../bite.ogg" });
});

Deno.test("loadTiled refuses a project that is none, or whose classes contain themselves", async () => {
  const circular = { propertyTypes: [type("Bat", ["object"], member("twin", "class", {}, "Bat"))] };
  await assertRejects(
    () => loadTiled(CAVE, { project: circular }),
    LevelError,
    "contain themselves",
  );
  await assertRejects(() => loadTiled(CAVE, { project: CAVE }), LevelError, "not a Tiled project");
  await assertRejects(() => loadTiled(CAVE, { project: 3 as never }), TypeError, "project must be");
});

Deno.test("loadTiled reads tile animations from XML and from JSON", async () => {
  const frames = '<frame tileid="0" duration="100"/><frame tileid="1" duration="250"/>';
  const xml = tmx(
    `<tileset firstgid="5" tilewidth="16" tileheight="16" columns="4"><image source="a.png"/>
    <tile id="0"><animation>${frames}</animation></tile>
    <tile id="1"><image source="b.png" width="8" height="9"/></tile></tileset>${
      csvLayer("5,6,0,0")
    }`,
  );
  const animation = [{ tileid: 0, duration: 100 }, { tileid: -1 }, { tileid: 1, duration: 250 }];
  const tiles = [{ id: 0, animation }, { id: 1, image: "b.png", imagewidth: 8, imageheight: 9 }];
  const json = {
    ...{ width: 2, height: 1, tilewidth: 16, tileheight: 16 },
    tilesets: [{ firstgid: 5, image: "a.png", columns: 4, tiles }],
    layers: [{ type: "tilelayer", data: [5, 6] }],
  };
  for (const source of [xml, json]) {
    const cells = [...(await loadTiled(source)).tileLayers[0].cells()];
    assertEquals(cells.map(({ tile }) => tile.animation), [[
      { id: 5, image: "a.png", frame: { x: 0, y: 0, width: 16, height: 16 }, duration: 0.1 },
      { id: 6, image: "b.png", frame: { x: 0, y: 0, width: 8, height: 9 }, duration: 0.25 },
    ], undefined]);
  }
});

Deno.test("the loaders warn once of a misspelt option, and still load", () => {
  const loads: Promise<unknown>[] = [];
  const warnings = warningsOf(() => {
    for (let i = 0; i < 2; i++) loads.push(loadTiled(CAVE, { projekt: PROJECT } as never));
    loads.push(loadLdtk({ levels: [] }, { nmae: "a" } as never));
  });
  assertEquals(warnings.map((text) => /name is "(\w+)"/.exec(text)![1]), ["project", "name"]);
  return Promise.all(loads).then(() => {});
});
