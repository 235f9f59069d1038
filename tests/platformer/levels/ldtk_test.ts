// Positions are worked out from LDtk's description of its JSON.

import { assertEquals, assertRejects } from "@std/assert";
import { buildTileMap, LevelError, loadLdtk } from "@sidle/physics/platformer/levels";
import { TOWER_LDTK } from "./samples.ts";
import { box, loadSample } from "./support.ts";

Deno.test("loadLdtk reads IntGrid values with their names, on the layer's own grid", async () => {
  const [base, top] = await loadSample(TOWER_LDTK);
  assertEquals([base.name, base.id, base.tileWidth, base.properties], ["Base", "base-1", 16, {
    music: "drums",
  }]);
  const walls = base.tileLayers[1];
  assertEquals([walls.kind, walls.tileWidth], ["intGrid", 8]);
  assertEquals(
    [...walls.cells()].slice(0, 2).map((
      cell,
    ) => [cell.id, cell.class, cell.properties, box(cell.rect)]),
    [
      [2, "ladder", {}, [16, 0, 8, 8]],
      [1, "stone", { Hard: true }, [0, 8, 8, 8]],
    ],
  );
  assertEquals([...walls.tiles()].map((cell) => [cell.id, box(cell.rect)]), [[3, [2, 7, 8, 8]]]);
  assertEquals([...top.tileLayers[0].cells()].map(({ x, y, id }) => [x, y, id]), [[0, 0, 1]]);
});

Deno.test("loadLdtk reads stacked tiles with their flips, tags and custom data", async () => {
  const [{ tileLayers: [decor] }] = await loadSample(TOWER_LDTK);
  assertEquals([decor.kind, decor.visible], ["tiles", false]);
  assertEquals([...decor.cells()].map(({ x, y, id }) => [x, y, id]), [[1, 0, 0], [0, 0, 1]]);
  const [under, over] = decor.tiles();
  assertEquals([under.flipX, under.flipY, over.flipX, over.flipY], [false, true, true, false]);
  assertEquals([under.class, under.tile.image, box(under.tile.frame)], ["Sharp", "art/bricks.png", [
    11,
    11,
    8,
    8,
  ]]);
  assertEquals(under.properties, { Sharp: true, customData: '{"damage": 2}', damage: 2 });
  assertEquals(over.properties, { customData: "plain words" });
});

Deno.test("An entity sits by its pivot, and moves with its layer", async () => {
  const [{ objects: [player] }] = await loadSample(TOWER_LDTK);
  assertEquals(box(player), [3 + 8 - 3, -1 + 8 - 7, 6, 7]);
  assertEquals([player.id, player.layer, player.name, player.class], [
    "player-1",
    "Actors",
    "Player",
    "Player",
  ]);
  assertEquals(player.properties, { alive: true, path: [{ cx: 1, cy: 0 }], pet: null });
});

Deno.test("Each world lays out its own levels, and linear ones end to end", async () => {
  const level = (worldX: number, worldY: number) => ({
    worldX,
    worldY,
    pxWid: 30,
    pxHei: 20,
    layerInstances: [],
  });
  const levels = await loadLdtk({
    levels: [],
    worldLayout: null,
    worlds: [
      {
        identifier: "Row",
        worldLayout: "LinearHorizontal",
        levels: [level(-1, -1), level(-1, -1)],
      },
      {
        identifier: "Shaft",
        worldLayout: "LinearVertical",
        levels: [level(-1, -1), level(-1, -1)],
      },
      { identifier: "Open", worldLayout: "Free", levels: [level(-1, -1), level(64, -32)] },
    ],
  });
  assertEquals(levels.map(({ world, position }) => [world, position.x, position.y]), [
    ["Row", 0, 0],
    ["Row", 30, 0],
    ["Shaft", 0, 0],
    ["Shaft", 0, 20],
    ["Open", -1, -1],
    ["Open", 64, -32],
  ]);
  assertEquals(box(levels[5].bounds), [0, 0, 30, 20]);
});

Deno.test("loadLdtk reads old files: a sparse intGrid, and entities sized by definition", async () => {
  const layer = { __gridSize: 16, __cWid: 3, __cHei: 2, layerDefUid: 1 };
  const [level] = await loadLdtk({
    defs: {
      layers: [{
        uid: 1,
        autoTilesetDefUid: 3,
        intGridValues: [{ identifier: "dirt" }, { identifier: "ice" }],
      }],
      entities: [{ uid: 2, width: 8, height: 16, pivotX: 0.5, pivotY: 1 }],
      tilesets: [{ uid: 3, pxWid: 64, tileGridSize: 16 }],
    },
    levels: [{
      pxWid: 48,
      pxHei: 32,
      layerInstances: [
        { ...layer, __type: "Entities", entityInstances: [{ defUid: 2, px: [8, 32] }] },
        {
          ...layer,
          __type: "IntGrid",
          intGrid: [{ coordId: 5, v: 1 }, { coordId: 1, v: 0 }],
          autoLayerTiles: [{ px: [0, 0], src: [32, 16] }],
        },
      ],
    }],
  });
  const [grid] = level.tileLayers;
  assertEquals([...grid.cells()].map((cell) => [cell.x, cell.y, cell.id, cell.class]), [[
    1,
    0,
    1,
    "dirt",
  ], [2, 1, 2, "ice"]]);
  assertEquals([...grid.tiles()].map(({ id }) => id), [6]);
  assertEquals(box(level.objects[0]), [4, 16, 8, 16]);
});

/** A project with one level, whose one layer of 16 px cells is 8 cells wide. */
async function loadLayer(layer: object, definition: object = {}, tileGridSize = 16, more = {}) {
  const instance = { __identifier: "Art", __gridSize: 16, __cWid: 8, __cHei: 8, layerDefUid: 1 };
  const [level] = await loadLdtk({
    defs: {
      layers: [{ uid: 1, tilesetDefUid: 2, ...definition }],
      tilesets: [{ uid: 2, pxWid: 128, tileGridSize }],
      entities: [{ uid: 3, width: 8, height: 16, pivotX: 0.5, pivotY: 1 }],
    },
    levels: [{ pxWid: 128, pxHei: 128, layerInstances: [{ ...instance, ...layer }] }],
    ...more,
  });
  return level;
}

const ART = { solid: { layer: "Art" } };

Deno.test("An LDtk tile of another size than its cell hangs from the layer's tile pivot", async () => {
  const layer = { __type: "Tiles", gridTiles: [{ px: [32, 32], t: 0 }] };
  const level = await loadLayer(layer, { tilePivotX: 1, tilePivotY: 1 }, 32);
  const [cell] = level.tileLayers[0].cells();
  assertEquals([cell.x, cell.y, box(cell.rect)], [2, 2, [16, 16, 32, 32]]);
  assertEquals(box(buildTileMap(level, ART).map.measure()!), [32, 32, 16, 16]);
  const shape = () => ({ x: 0, y: 0, width: 32, height: 4 });
  assertEquals(box(buildTileMap(level, { ...ART, shape }).map.measure()!), [16, 16, 32, 4]);
  const small = await loadLayer(layer, { tilePivotX: 0.5, tilePivotY: 1 }, 8);
  assertEquals(box([...small.tileLayers[0].cells()][0].rect), [36, 40, 8, 8]);
});

Deno.test("An LDtk rule's tile keeps its cell when it is nudged, and a stamp's tiles keep theirs", async () => {
  const rules = [{ uid: 7, tileMode: "Single" }, { uid: 8, tileMode: "Stamp" }];
  const cases = [
    [[47, 47], undefined, [3, 3]],
    [[47, 47], 7, [3, 3]],
    [[36, 60], 7, [3, 3]],
    [[48, 32], 7, [3, 2]],
    [[40, 56], 8, [3, 3]],
    [[63, 33], 8, [4, 2]],
  ] as const;
  for (const [px, rule, expected] of cases) {
    const tile = { px, t: 0, d: rule && [rule, 3 * 8 + 3] };
    const level = await loadLayer({ __type: "AutoLayer", autoLayerTiles: [tile] }, {
      autoRuleGroups: [{ rules }],
    });
    const [cell] = level.tileLayers[0].cells();
    assertEquals([[cell.x, cell.y], [cell.rect.x, cell.rect.y]], [[...expected], [...px]]);
    assertEquals(box(buildTileMap(level, ART).map.measure()!), [
      expected[0] * 16,
      expected[1] * 16,
      16,
      16,
    ]);
  }
});

Deno.test("loadLdtk reads files from before 0.5, or refuses them with the version and the remedy", async () => {
  const old = { jsonVersion: "0.3.1" };
  const entity = { __type: "Entities", entityInstances: [{ defUid: 3, x: 8, y: 32 }] };
  assertEquals(box((await loadLayer(entity, {}, 16, old)).objects[0]), [4, 16, 8, 16]);
  const tile = { coordId: 10, tileId: 5 },
    stamp = { coordId: 9, tiles: [{ tileId: 5, __x: 32, __y: 16 }] };
  for (
    const layer of [
      { __type: "Tiles", gridTiles: [tile] },
      { __type: "AutoLayer", autoTiles: [{ tiles: [tile] }] },
      { __type: "AutoLayer", autoTiles: [{ results: [stamp] }] },
    ]
  ) {
    const cells = [...(await loadLayer(layer, {}, 16, old)).tileLayers[0].cells()];
    assertEquals(cells.map(({ x, y, id }) => [x, y, id]), [[2, 1, 5]]);
  }
  const words = "version 0.3.1; open it in a current LDtk and save it again";
  await assertRejects(() => loadLayer({ __type: null }, {}, 16, old), LevelError, words);
});
