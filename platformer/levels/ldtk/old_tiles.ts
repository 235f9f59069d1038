// Tiles as LDtk saved them before 0.4, when it was called LEd.

import type { Fields } from "../fields.ts";

/** The tile instances of a layer in today's form, or nothing if they are in that form already. */
export function upgradeTiles(layer: Fields, size: number): object[] | undefined {
  const upgrade = (tile: Fields, cell: Fields): object => {
    const at = cell.integer("coordId", 0, 0), width = layer.integer("__cWid", NaN, 1);
    return {
      px: [
        tile.number("__x", at % width * size),
        tile.number("__y", Math.floor(at / width) * size),
      ],
      t: tile.integer("tileId", NaN, 0),
      f: cell.integer("flips", 0, 0),
    };
  };
  if (layer.text("__type") === "Tiles") {
    const [first] = layer.array("gridTiles");
    if (first === undefined || !layer.nest(first, "tile").has("coordId")) return undefined;
    return layer.children("gridTiles", "tile").map((tile) => upgrade(tile, tile));
  }
  if (layer.has("autoLayerTiles")) return undefined;
  return layer.children("autoTiles", "rule").flatMap((rule) => [
    ...rule.children("tiles", "tile").map((tile) => upgrade(tile, tile)),
    ...rule.children("results", "cell")
      .flatMap((cell) => cell.children("tiles", "tile").map((tile) => upgrade(tile, cell))),
  ]);
}
