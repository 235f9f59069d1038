import { checkOneOf, checkType } from "../core/check.ts";
import { KINDS, type Material, type Piece } from "./shape.ts";
import type { ShapeGrid } from "./shape_grid.ts";
import type { TileOptions, TileShape } from "./tile.ts";

/** The properties of whatever was given none. */
export const NO_PROPERTIES: Readonly<Record<string, unknown>> = /* @__PURE__ */ Object.freeze({});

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
    this.kind = 1 << KINDS.indexOf(checkOneOf(action, "kind", kind, KINDS));
    this.class = checkType(action, "class", name, "string");
    this.properties = checkType(action, "properties", properties, "object");
    this.#grid = grid;
  }

  describe({ shape, x, y }: Piece): TileShape {
    const grid = this.#grid;
    const corners = [
      { x: x + shape.left, y: y + shape.topLeft },
      { x: x + shape.right, y: y + shape.topRight },
      { x: x + shape.right, y: y + shape.bottomRight },
      { x: x + shape.left, y: y + shape.bottomLeft },
    ];
    return {
      x: x + shape.left,
      y: y + shape.top,
      width: shape.right - shape.left,
      height: shape.bottom - shape.top,
      kind: KINDS[31 - Math.clz32(this.kind)],
      class: this.class,
      properties: this.properties,
      points: corners.filter((a, i) => corners.findIndex((b) => a.x === b.x && a.y === b.y) === i),
      cell: grid
        ? {
          column: Math.round((x - grid.x) / grid.cellWidth) | 0,
          row: Math.round((y - grid.y) / grid.cellHeight) | 0,
        }
        : null,
    };
  }
}
