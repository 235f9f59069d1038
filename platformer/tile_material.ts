import { checkOneOf, checkType } from "../core/check.ts";
import { KINDS } from "./kinds.ts";
import type { Material, Piece } from "./shape.ts";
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
    const { topLeft, topRight, bottomLeft, bottomRight } = shape;
    const left = x + shape.left, right = x + shape.right;
    const points = [
      { x: left, y: y + topLeft },
      { x: right, y: y + topRight },
      { x: right, y: y + bottomRight },
      { x: left, y: y + bottomLeft },
    ];
    if (shape.left === shape.right) points.splice(1, 2);
    else {
      if (topLeft === bottomLeft) points.pop();
      if (topRight === bottomRight) points.splice(2, 1);
    }
    return {
      x: left,
      y: y + shape.top,
      width: shape.right - shape.left,
      height: shape.bottom - shape.top,
      kind: KINDS[31 - Math.clz32(this.kind)],
      class: this.class,
      properties: this.properties,
      points,
      cell: grid
        ? {
          column: Math.round((x - grid.x) / grid.cellWidth) | 0,
          row: Math.round((y - grid.y) / grid.cellHeight) | 0,
        }
        : null,
    };
  }
}
