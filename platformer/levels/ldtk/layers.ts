// The cells of LDtk's IntGrid, Tiles and AutoLayer layers.

import type { Point, Rect } from "../../rect.ts";
import { excerpt, type Fields, toNumber } from "../fields.ts";
import type { LdtkDefinitions, LdtkTileset } from "./definitions.ts";
import type { LevelCell, LevelLayer, LevelTile, LevelTileLayer } from "../level.ts";
import { type Budget, MAX_COORDINATE } from "../limits.ts";
import { TileLayer } from "../tile_layer.ts";
import { upgradeTiles } from "./old_tiles.ts";

/** Numbers kept for each tile instance: x and y in pixels, the tile's id, its flip bits and its cell. */
const STRIDE = 6;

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
  const instances = readInstances(fields, tileset, definitions.singleTileRules(fields), budget);
  const tiles = tilesOf(instances, tileset, layer, size, definitions.tilePivot(fields));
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

function readInstances(
  layer: Fields,
  tileset: LdtkTileset,
  singleTileRules: ReadonlySet<unknown>,
  budget: Budget,
): Float64Array {
  const size = layer.integer("__gridSize"), width = toNumber(layer.get("__cWid"));
  const list = upgradeTiles(layer, size) ??
    layer.array(layer.text("__type") === "Tiles" ? "gridTiles" : "autoLayerTiles");
  budget.spend(layer, "cells", list.length);
  const instances = new Float64Array(list.length * STRIDE);
  for (let i = 0; i < list.length; i++) {
    const tile = layer.nest(list[i], "tile");
    const [left, top] = tile.pair("px"), source = tile.get("d");
    // The editor notes which rule made a tile, and for which cell.
    const [rule, at] = Array.isArray(source) ? source : [], isSingle = singleTileRules.has(rule);
    const column = cellAlong(left / size, at % width, isSingle);
    const row = cellAlong(top / size, Math.floor(at / width), isSingle);
    instances.set(
      [left, top, tileset.idOf(tile), tile.integer("f", 0, 0), column, row],
      i * STRIDE,
    );
  }
  return instances;
}

/**
 * The column or row of a tile that is drawn `place` cells along, where a rule may have nudged it.
 * A single tile leaves the rule's cell, `home`, only by whole cells. Any other is in the nearest.
 */
function cellAlong(place: number, home: number, isSingle: boolean): number {
  if (!Number.isInteger(home)) return Math.ceil(place - 0.5) + 0;
  const shift = Math.abs(place - home);
  return home + Math.sign(place - home) * (isSingle ? Math.floor(shift) : Math.ceil(shift - 0.5));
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
  pivot: Point,
): () => Generator<LevelCell> {
  const { offset } = layer;
  return function* () {
    for (let i = 0; i < instances.length; i += STRIDE) {
      const tile = tileset.tile(instances[i + 2]), { width, height } = tile.frame;
      const x = offset.x + instances[i] + pivot.x * (size - width);
      const y = offset.y + instances[i + 1] + pivot.y * (size - height);
      yield cellOf(instances[i + 4], instances[i + 5], tile, instances[i + 3], layer, {
        x,
        y,
        width,
        height,
      });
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
