import { checkKeys, checkType, refuse } from "../../core/check.ts";
import { cutOutline, slopeOutline } from "../geometry/outline.ts";
import type { Point } from "../rect.ts";
import type { Shape } from "../geometry/shape.ts";
import type { ShapeGrid } from "../geometry/shape_grid.ts";
import type { TileDefinition, TileKind } from "../tile.ts";
import { NO_PROPERTIES, TileMaterial } from "./tile_material.ts";

const KEYS: readonly (keyof TileDefinition)[] = [
  "kind",
  "class",
  "properties",
  "slope",
  "shapes",
  "flipX",
  "flipY",
  "flipDiagonal",
];

/** Most distinct tiles remembered for sharing. Past it they are forgotten, which only costs memory. */
const MAX_SHARED = 4096;

/** Most shapes in a cell for it to be shared. Each shorter list on the way is kept too. */
const MAX_JOINED = 32;

/** The shapes of a tile: those within its cell, and those that reach outside it. */
export type CutTile = readonly [within: Shape[], overhanging: Shape[]];

function isDeeplyFrozen(value: unknown): boolean {
  return typeof value !== "object" ||
    Object.isFrozen(value) && Object.values(value ?? {}).every(isDeeplyFrozen);
}

/** Turns the definitions of tiles into shapes, for the cells of one grid. */
export class TileCutter {
  readonly #grid: ShapeGrid;
  /** Tiles already cut, by their properties and then by the rest of their definition. */
  readonly #shared = new WeakMap<object, Map<string, CutTile>>();
  /** The same for kinds, and for definitions that are frozen all through and so cannot change. */
  readonly #ofKind = new Map<TileKind, CutTile>();
  readonly #ofFrozen = new WeakMap<TileDefinition, CutTile>();
  readonly #joined = new WeakMap<Shape[], WeakMap<Shape[], Shape[]>>();

  constructor(grid: ShapeGrid) {
    this.#grid = grid;
  }

  /** The shapes of a tile. Equal definitions get the same ones, so a cell costs one pointer. */
  cut(action: string, tile: TileKind | TileDefinition): CutTile {
    const isKind = typeof tile === "string";
    let cut = isKind ? this.#ofKind.get(tile) : this.#ofFrozen.get(tile);
    if (cut) return cut;
    cut = this.#share(action, isKind ? { kind: tile } : checkType(action, "tile", tile, "object"));
    if (isKind) this.#ofKind.set(tile, cut);
    else if (Object.isFrozen(tile) && [tile.slope, tile.shapes].every(isDeeplyFrozen)) {
      this.#ofFrozen.set(tile, cut);
    }
    return cut;
  }

  /** The shapes of a cell that holds `old` and is given `added`. Equal cells share the result. */
  join(old: CutTile, added: CutTile): CutTile {
    return [this.#joinHalves(old[0], added[0]), this.#joinHalves(old[1], added[1])];
  }

  #joinHalves(old: Shape[], added: Shape[]): Shape[] {
    if (old.length === 0 || added.length === 0) return old.length === 0 ? added : old;
    if (old.length >= MAX_JOINED) return old.concat(added);
    let known = this.#joined.get(old);
    if (!known) this.#joined.set(old, known = new WeakMap());
    let shapes = known.get(added);
    if (!shapes) known.set(added, shapes = old.concat(added));
    return shapes;
  }

  #share(action: string, definition: TileDefinition): CutTile {
    const { properties = NO_PROPERTIES, ...rest } = definition;
    checkType(action, "properties", properties, "object");
    const key = JSON.stringify(rest);
    let known = this.#shared.get(properties);
    if (!known || known.size >= MAX_SHARED) this.#shared.set(properties, known = new Map());
    let cut = known.get(key);
    if (!cut) known.set(key, cut = this.#cutAfresh(action, definition));
    return cut;
  }

  #cutAfresh(action: string, definition: TileDefinition): CutTile {
    checkKeys(action, "a tile", definition, KEYS);
    const { cellWidth: width, cellHeight: height } = this.#grid;
    const { slope, flipDiagonal, flipX, flipY } = definition;
    const { shapes: given = slope ? [] : [{ x: 0, y: 0, width, height }] } = definition;
    if (!Array.isArray(given)) refuse(action, "shapes", "an array", given, "object");
    const material = new TileMaterial(action, definition, this.#grid);
    const flip = (point: Point): Point => {
      const x = flipDiagonal ? point.y * width / height : point.x;
      const y = flipDiagonal ? point.x * height / width : point.y;
      return { x: flipX ? width - x : x, y: flipY ? height - y : y };
    };
    const outlines = slope ? [...given, slopeOutline(action, slope, width, height)] : given;
    const shapes = outlines.flatMap((outline, i) =>
      cutOutline(action, `shapes[${i}]`, outline, material, flip)
    );
    return splitByReach(shapes, this.#grid);
  }
}

/** Sorts the shapes of a tile into its two halves. */
export function splitByReach(shapes: Shape[], { cellWidth, cellHeight }: ShapeGrid): CutTile {
  const fits = ({ left, top, right, bottom }: Shape): boolean =>
    left >= 0 && top >= 0 && right <= cellWidth && bottom <= cellHeight;
  return [shapes.filter(fits), shapes.filter((shape) => !fits(shape))];
}
