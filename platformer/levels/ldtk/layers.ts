// The cells of LDtk's IntGrid, Tiles and AutoLayer layers.

import type { Rect } from "../../rect.ts";
import { excerpt, type Fields, toNumber } from "../fields.ts";
import type { LdtkDefinitions, LdtkTileset } from "./definitions.ts";
import type { LevelCell, LevelLayer, LevelTile, LevelTileLayer } from "../level.ts";
import { type Budget, MAX_COORDINATE } from "../limits.ts";
import { TileLayer } from "../tile_layer.ts";

/** Numbers kept for each tile instance: x and y in pixels, the tile's id and its flip bits. */
const STRIDE = 4;

/** Reads a layer instance of any type but Entities. */
export function readTileLayer(
  fields: Fields,
  layer: LevelLayer,
  definitions: LdtkDefinitions,
  budget: Budget,
): LevelTileLayer {
  const size = fields.integer("__gridSize", NaN, 1);
  const grid = { x: size, y: size };
  const tileset = definitions.tileset(fields, size);
  const instances = readInstances(fields, tileset, budget);
  const tiles = tilesOf(instances, tileset, layer, size);
  if (fields.text("__type") !== "IntGrid") {
    return new TileLayer(layer, "tiles", grid, topmostOf(tiles), tiles);
  }
  const width = fields.integer("__cWid", NaN, 0);
  const values = readIntGrid(fields, width, fields.integer("__cHei", NaN, 0), budget);
  const cells = valuesOf(values, width, definitions.intGridValues(fields, size), layer, size);
  return new TileLayer(layer, "intGrid", grid, cells, tiles);
}

function readIntGrid(layer: Fields, width: number, height: number, budget: Budget): Uint32Array {
  const count = width * height;
  budget.spend(layer, "cells", count);
  if (!layer.has("intGridCsv") && layer.has("intGrid")) {
    // Before 0.8: only the cells that are set, with values from 0.
    const values = new Uint32Array(count);
    for (const cell of layer.children("intGrid", "cell")) {
      const index = cell.integer("coordId", NaN, 0);
      if (index >= count) cell.refuse("coordId", `one of the layer's ${count} cells`);
      values[index] = cell.integer("v", NaN, -1) + 1;
    }
    return values;
  }
  const list = layer.array("intGridCsv");
  if (list.length !== count) {
    layer.fail(`it has ${list.length} cells, but its size of ${width} × ${height} needs ${count}`);
  }
  const values = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    const value = toNumber(list[i]);
    if (value !== value >>> 0 || value > MAX_COORDINATE) {
      layer.fail(`${excerpt(list[i])} is not an IntGrid value`);
    }
    values[i] = value;
  }
  return values;
}

function readInstances(layer: Fields, tileset: LdtkTileset, budget: Budget): Float64Array {
  const list = layer.array(layer.text("__type") === "Tiles" ? "gridTiles" : "autoLayerTiles");
  budget.spend(layer, "cells", list.length);
  const instances = new Float64Array(list.length * STRIDE);
  for (let i = 0; i < list.length; i++) {
    const tile = layer.nest(list[i], "tile");
    instances.set([...tile.pair("px"), tileset.idOf(tile), tile.integer("f", 0, 0)], i * STRIDE);
  }
  return instances;
}

function cellOf(
  x: number,
  y: number,
  tile: LevelTile,
  flips: number,
  layer: LevelLayer,
  rect: Rect,
): LevelCell {
  return {
    x,
    y,
    id: tile.id,
    flipX: (flips & 1) !== 0,
    flipY: (flips & 2) !== 0,
    flipDiagonal: false,
    layer: layer.name,
    class: tile.class,
    properties: tile.properties,
    tile,
    rect,
  };
}

function valuesOf(
  values: Uint32Array,
  width: number,
  describe: (value: number) => LevelTile,
  layer: LevelLayer,
  size: number,
): () => Generator<LevelCell> {
  const { offset } = layer;
  return function* () {
    for (let i = 0; i < values.length; i++) {
      if (values[i] === 0) continue;
      const x = i % width, y = Math.floor(i / width);
      const rect = { x: offset.x + x * size, y: offset.y + y * size, width: size, height: size };
      yield cellOf(x, y, describe(values[i]), 0, layer, rect);
    }
  };
}

function tilesOf(
  instances: Float64Array,
  tileset: LdtkTileset,
  layer: LevelLayer,
  size: number,
): () => Generator<LevelCell> {
  const { offset } = layer;
  return function* () {
    for (let i = 0; i < instances.length; i += STRIDE) {
      // Rules may put a tile off the grid.
      const left = instances[i], top = instances[i + 1], tile = tileset.tile(instances[i + 2]);
      const { width, height } = tile.frame;
      const rect = { x: offset.x + left, y: offset.y + top, width, height };
      const x = Math.floor(left / size), y = Math.floor(top / size);
      yield cellOf(x, y, tile, instances[i + 3], layer, rect);
    }
  };
}

/** The last tile in each cell. */
function topmostOf(tiles: () => Iterable<LevelCell>): () => IterableIterator<LevelCell> {
  return () => {
    const top = new Map<string, LevelCell>();
    for (const cell of tiles()) top.set(`${cell.x},${cell.y}`, cell);
    return top.values();
  };
}
