import { checkType } from "../../core/check.ts";
import { kindBits, KINDS } from "../kinds.ts";
import type { Point } from "../rect.ts";
import type { Material, PlacedShape } from "../geometry/shape.ts";
import type { ShapeGrid } from "../geometry/shape_grid.ts";
import type { TileOptions, TileRayHit, TileShape } from "../tile.ts";

/** The properties of whatever was given none. */
export const NO_PROPERTIES: Readonly<Record<string, unknown>> = /* @__PURE__ */ Object.freeze({});

/** The fields of `TileOptions`. */
export const TILE_OPTION_KEYS: readonly (keyof TileOptions)[] = ["kind", "class", "properties"];

/** A tile to fill in, with the parts that only some tiles have. */
interface Blank {
  tile: TileShape;
  corners: Point[];
  cell: { column: number; row: number };
}

/** The blank of each `out` that a ray has been given. */
const BLANK_OF = /* @__PURE__ */ new WeakMap<TileRayHit, Blank>();

function blankFor(out?: TileRayHit): Blank {
  const known = out && BLANK_OF.get(out);
  if (known) return known;
  const corners = [{ x: 0, y: 0 }, { x: 0, y: 0 }, { x: 0, y: 0 }, { x: 0, y: 0 }];
  const tile: TileShape = {
    x: 0,
    y: 0,
    width: 0,
    height: 0,
    kind: "solid",
    class: "",
    properties: NO_PROPERTIES,
    points: corners.slice(),
    cell: null,
  };
  const blank = { tile, corners, cell: { column: 0, row: 0 } };
  if (out) BLANK_OF.set(out, blank);
  return blank;
}

/** The kind, class and properties of a tile, an off-grid shape or a moving solid. */
export class TileMaterial implements Material {
  readonly kind: number;
  readonly class: string;
  readonly properties: Readonly<Record<string, unknown>>;
  readonly #grid: ShapeGrid | undefined;

  /** Checks `options`. `grid` is the tile grid, for shapes that belong to its cells. */
  constructor(action: string, options: TileOptions, grid?: ShapeGrid) {
    const { kind = "solid", class: name = "", properties = NO_PROPERTIES } = checkType(
      action,
      "options",
      options,
      "object",
    );
    this.kind = kindBits(action, [kind]);
    this.class = checkType(action, "class", name, "string");
    this.properties = checkType(action, "properties", properties, "object");
    this.#grid = grid;
  }

  describe(piece: PlacedShape, out?: TileRayHit): TileShape {
    const { shape, x, y } = piece, { tile, corners, cell } = blankFor(out), grid = this.#grid;
    tile.x = x + shape.left;
    tile.y = y + shape.top;
    tile.width = shape.right - shape.left;
    tile.height = shape.bottom - shape.top;
    tile.kind = KINDS[31 - Math.clz32(this.kind)];
    tile.class = this.class;
    tile.properties = this.properties;
    placeCorners(piece, corners, tile.points);
    tile.cell = grid ? cell : null;
    if (grid) {
      cell.column = Math.round((x - grid.x) / grid.cellWidth) | 0;
      cell.row = Math.round((y - grid.y) / grid.cellHeight) | 0;
    }
    return tile;
  }
}

/** Puts four points on the corners of a piece, and lists those that differ in `points`. */
function placeCorners({ shape, x, y }: PlacedShape, corners: Point[], points: Point[]): void {
  corners[0].x = corners[3].x = x + shape.left;
  corners[1].x = corners[2].x = x + shape.right;
  corners[0].y = y + shape.topLeft;
  corners[1].y = y + shape.topRight;
  corners[2].y = y + shape.bottomRight;
  corners[3].y = y + shape.bottomLeft;
  const isWide = shape.left !== shape.right;
  let count = 1;
  if (isWide) points[count++] = corners[1];
  if (isWide && shape.topRight !== shape.bottomRight) points[count++] = corners[2];
  if (!isWide || shape.topLeft !== shape.bottomLeft) points[count++] = corners[3];
  points.length = count;
}
