// Small levels that use the corners of both formats. The two Tiled ones are the same level.

import { Buffer } from "node:buffer";
import { deflateSync, gzipSync } from "node:zlib";

/** A level's files by path. The first is the one to load. */
export type Sample = Record<string, string>;

export const FLIP_X = 0x80000000, FLIP_Y = 0x40000000, FLIP_DIAGONAL = 0x20000000;

/** The cells of the cave's 4 × 3 layers. */
export const GROUND = [0, 0, 0, 0, 0, 2, FLIP_X + 2, 0, 1, 1, 1, 3];
const VINES = [0, 0, 0, 101, 0, 0, 0, 101, 0, 0, 0, 0];

export function bytesOf(gids: ArrayLike<number>): Uint8Array {
  return new Uint8Array(Uint32Array.from(gids).buffer);
}

export function base64(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString("base64");
}

/**
 * `bytesOf(GROUND)` as libzstd packs it. Its one block is a compressed one, so
 * mutations of it reach the entropy decoder.
 */
export const GROUND_ZSTD = "KLUv/QBY3QAAmAAAAgAAAAIAAIAAAAAAAQMAAAACADvjewAL";

export const CAVE_TMX: Sample = {
  "cave.tmx": `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16" infinite="0">
 <properties>
  <property name="title" value="Cave"/>
  <property name="story">Down
and down</property>
  <property name="wind" type="class" propertytype="Wind">
   <properties>
    <property name="speed" type="float" value="-1.5"/>
    <property name="gusts" type="list"><item type="int" value="2"/></property>
   </properties>
  </property>
  <property name="keys" type="list">
   <item value="red"/>
   <item type="list"><item type="bool" value="true"/></item>
  </property>
 </properties>
 <tileset firstgid="1" source="sets/rock.tsx"/>
 <tileset firstgid="101" name="plants" tilewidth="16" tileheight="16" tilecount="2" columns="2">
  <image source="plants.png" width="32" height="16"/>
  <tile id="0" type="vine"/>
 </tileset>
 <layer id="1" name="Ground" width="4" height="3">
  <data encoding="csv">
0,0,0,0,
0,2,2147483650,0,
1,1,1,3
</data>
 </layer>
 <imagelayer id="7" name="Sky"><image source="sky.png"/></imagelayer>
 <group id="2" name="Far" offsetx="8" offsety="-4" visible="0">
  <layer id="3" name="Vines" width="4" height="3" offsetx="2">
   <data encoding="base64" compression="zlib">${base64(deflateSync(bytesOf(VINES)))}</data>
  </layer>
  <layer id="4" name="Shadow" width="4" height="3">
   <data encoding="base64" compression="zstd">${GROUND_ZSTD}</data>
  </layer>
 </group>
 <objectgroup id="5" name="Things">
  <object id="1" name="Start" x="4" y="30"><point/></object>
  <object id="2" template="things/lamp.tx" x="32" y="16">
   <properties><property name="lit" type="bool" value="false"/></properties>
  </object>
  <object id="3" type="ramp" x="48" y="32" rotation="90"><polygon points="0,0 16,-8 16,0"/></object>
  <object id="4" name="Pool" x="1.5" y="2" width="10" height="6"><ellipse/></object>
  <object id="5" x="0" y="0" width="40" height="10"><text wrap="1">Mind &amp; matter</text></object>
 </objectgroup>
</map>
`,
  "sets/rock.tsx": `<?xml version="1.0" encoding="UTF-8"?>
<tileset name="rock" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="4" columns="2">
 <image source="../art/rock.png" width="36" height="36"/>
 <tile id="1" type="slope">
  <objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup>
 </tile>
 <tile id="2"><properties><property name="damage" type="int" value="3"/></properties></tile>
 <tile id="3" type="lamp"><properties><property name="watts" type="int" value="40"/></properties></tile>
</tileset>
`,
  "things/lamp.tx": `<?xml version="1.0" encoding="UTF-8"?>
<template>
 <tileset firstgid="1" source="../sets/rock.tsx"/>
 <object name="Lamp" gid="4" width="8" height="12">
  <properties>
   <property name="lit" type="bool" value="true"/>
   <property name="sound" type="file" value="hum.ogg"/>
  </properties>
 </object>
</template>
`,
};

function json(files: Record<string, unknown>): Sample {
  return Object.fromEntries(
    Object.entries(files).map(([path, value]) => [path, JSON.stringify(value, null, 1)]),
  );
}

const property = (name: string, type: string, value: unknown) => ({ name, type, value });
const points = (...pairs: number[][]) => pairs.map(([x, y]) => ({ x, y }));
const size = { type: "tilelayer", width: 4, height: 3 };

export const CAVE_JSON: Sample = json({
  "cave.tmj": {
    type: "map",
    orientation: "orthogonal",
    width: 4,
    height: 3,
    tilewidth: 16,
    tileheight: 16,
    infinite: false,
    properties: [
      property("title", "string", "Cave"),
      property("story", "string", "Down\nand down"),
      property("wind", "class", { speed: -1.5, gusts: [{ type: "int", value: 2 }] }),
      property("keys", "list", [
        { type: "string", value: "red" },
        { type: "list", value: [{ type: "bool", value: true }] },
      ]),
    ],
    tilesets: [{ firstgid: 1, source: "sets/rock.tsj" }, {
      firstgid: 101,
      name: "plants",
      tilewidth: 16,
      tileheight: 16,
      columns: 2,
      image: "plants.png",
      tiles: [{ id: 0, class: "vine" }],
    }],
    layers: [{ ...size, name: "Ground", data: GROUND }, { type: "imagelayer", name: "Sky" }, {
      type: "group",
      name: "Far",
      offsetx: 8,
      offsety: -4,
      visible: false,
      layers: [{
        ...size,
        name: "Vines",
        offsetx: 2,
        encoding: "base64",
        compression: "gzip",
        data: base64(gzipSync(bytesOf(VINES))),
      }, { ...size, name: "Shadow", encoding: "base64", data: base64(bytesOf(GROUND)) }],
    }, {
      type: "objectgroup",
      name: "Things",
      objects: [
        { id: 1, name: "Start", x: 4, y: 30, point: true },
        {
          id: 2,
          template: "things/lamp.tj",
          x: 32,
          y: 16,
          properties: [property("lit", "bool", false)],
        },
        {
          id: 3,
          type: "ramp",
          x: 48,
          y: 32,
          rotation: 90,
          polygon: points([0, 0], [16, -8], [16, 0]),
        },
        { id: 4, name: "Pool", x: 1.5, y: 2, width: 10, height: 6, ellipse: true },
        { id: 5, x: 0, y: 0, width: 40, height: 10, text: { text: "Mind & matter" } },
      ],
    }],
  },
  "sets/rock.tsj": {
    type: "tileset",
    name: "rock",
    tilewidth: 16,
    tileheight: 16,
    spacing: 2,
    margin: 1,
    columns: 2,
    image: "../art/rock.png",
    tiles: [
      {
        id: 1,
        type: "slope",
        objectgroup: {
          objects: [{ id: 1, x: 0, y: 16, polygon: points([0, 0], [16, -16], [16, 0]) }],
        },
      },
      { id: 2, properties: [property("damage", "int", 3)] },
      { id: 3, type: "lamp", properties: [property("watts", "int", 40)] },
    ],
  },
  "things/lamp.tj": {
    type: "template",
    tileset: { firstgid: 1, source: "../sets/rock.tsj" },
    object: {
      name: "Lamp",
      gid: 4,
      width: 8,
      height: 12,
      properties: [property("lit", "bool", true), property("sound", "file", "hum.ogg")],
    },
  },
});

export const ENDLESS_TMX: Sample = {
  "endless.tmx":
    `<map orientation="orthogonal" width="9" height="9" tilewidth="8" tileheight="4" infinite="1">
 <tileset firstgid="1" name="dots" tilewidth="8" tileheight="4"/>
 <layer name="Ground" width="9" height="9">
  <data>
   <chunk x="-2" y="-4" width="2" height="2"><tile/><tile gid="1"/><tile/><tile/></chunk>
   <chunk x="1000000" y="0" width="2" height="1"><tile gid="2"/><tile gid="0"/></chunk>
  </data>
 </layer>
 <layer name="Nothing" width="9" height="9"><data encoding="csv"/></layer>
</map>
`,
};

const walls = {
  __identifier: "Walls",
  __type: "IntGrid",
  __cWid: 3,
  __cHei: 2,
  __gridSize: 8,
  __tilesetDefUid: 9,
  layerDefUid: 1,
};

export const TOWER_LDTK: Sample = json({
  "tower.ldtk": {
    jsonVersion: "1.5.3",
    defaultGridSize: 16,
    worldLayout: "LinearVertical",
    defs: {
      layers: [{
        uid: 1,
        gridSize: 8,
        intGridValues: [
          { value: 2, identifier: "ladder", groupUid: 0 },
          { value: 1, identifier: "stone", groupUid: 5 },
        ],
        intGridValuesGroups: [{ uid: 5, identifier: "Hard" }],
      }],
      tilesets: [{
        uid: 9,
        identifier: "Bricks",
        relPath: "art/bricks.png",
        __cWid: 4,
        tileGridSize: 8,
        padding: 1,
        spacing: 2,
        enumTags: [{ enumValueId: "Sharp", tileIds: [5] }],
        customData: [{ tileId: 5, data: '{"damage": 2}' }, { tileId: 0, data: "plain words" }],
      }],
    },
    levels: [{
      identifier: "Base",
      iid: "base-1",
      worldX: -1,
      worldY: -1,
      pxWid: 24,
      pxHei: 16,
      fieldInstances: [{ __identifier: "music", __type: "String", __value: "drums" }],
      layerInstances: [{
        __identifier: "Actors",
        __type: "Entities",
        __pxTotalOffsetX: 3,
        __pxTotalOffsetY: -1,
        entityInstances: [{
          __identifier: "Player",
          iid: "player-1",
          __pivot: [0.5, 1],
          __tags: ["alive"],
          px: [8, 8],
          width: 6,
          height: 7,
          fieldInstances: [
            { __identifier: "path", __type: "Array<Point>", __value: [{ cx: 1, cy: 0 }] },
            { __identifier: "pet", __type: "EntityRef", __value: null },
          ],
        }],
      }, {
        __identifier: "Decor",
        __type: "Tiles",
        __gridSize: 8,
        __tilesetDefUid: 9,
        visible: false,
        gridTiles: [{ px: [8, 0], t: 5, f: 2 }, { px: [8, 0], t: 0, f: 1 }, {
          px: [0, 0],
          t: 1,
          f: 0,
        }],
      }, {
        ...walls,
        intGridCsv: [0, 0, 2, 1, 1, 1],
        autoLayerTiles: [{ px: [2, 7], t: 3, f: 0 }],
      }],
    }, {
      identifier: "Top",
      worldX: -1,
      worldY: -1,
      pxWid: 24,
      pxHei: 16,
      layerInstances: null,
      externalRelPath: "tower/Top.ldtkl",
    }],
  },
  "tower/Top.ldtkl": {
    identifier: "Top",
    pxWid: 24,
    pxHei: 16,
    layerInstances: [{ ...walls, intGridCsv: [1, 0, 0, 0, 0, 0] }],
  },
});

export const SAMPLES: readonly Sample[] = [CAVE_TMX, CAVE_JSON, ENDLESS_TMX, TOWER_LDTK];
