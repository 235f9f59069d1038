// Positions are worked out from LDtk's description of its JSON.

import { assertEquals } from "@std/assert";
import { loadLdtk } from "@sidle/physics/platformer/levels";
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
