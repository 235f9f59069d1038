// The one shape that the platformer collides with, and lists of shapes placed in the world.

import { isSameData } from "../plain_data.ts";
import type { Rect } from "../rect.ts";
import type { Tile, TileRayHit } from "../tile.ts";

/** An upright region, by its edges. */
export class Edges {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
}

/** What the shapes cut from one outline have in common. */
export interface Material {
  /** One of the kind bits. */
  readonly kind: number;
  /** The game's name and data, for a part of a `TileMap`. */
  readonly class?: string;
  readonly properties?: Readonly<Record<string, unknown>>;
  /** The thing in a world that it is the shape of. */
  readonly item?: { readonly isRemoved: boolean };
  /** What the user is told of a hit. */
  describe(piece: PlacedShape, out?: TileRayHit): Tile;
}

/**
 * A trapezoid with upright sides. Boxes, slopes, ceilings and segments are all special cases, and
 * any polygon can be cut into them, so one kernel serves every outline.
 */
export class Shape {
  // Fields that start as numbers stay unboxed, so that a moving solid can change them for nothing.
  left = 0;
  right = 0;
  top = 0;
  bottom = 0;
  /** The y of the top and bottom edges at `left` and at `right`. */
  topLeft = 0;
  topRight = 0;
  bottomLeft = 0;
  bottomRight = 0;
  readonly material: Material;
  readonly kind: number;
  readonly isSloped: boolean;

  constructor(
    material: Material,
    left: number,
    right: number,
    topLeft: number,
    topRight: number,
    bottomLeft: number,
    bottomRight: number,
  ) {
    this.material = material;
    this.left = left;
    this.right = right;
    this.topLeft = topLeft;
    this.topRight = topRight;
    this.bottomLeft = bottomLeft;
    this.bottomRight = bottomRight;
    this.top = Math.min(topLeft, topRight);
    this.bottom = Math.max(bottomLeft, bottomRight);
    this.kind = material.kind;
    this.isSloped = topLeft !== topRight || bottomLeft !== bottomRight;
  }
}

/** The shape of a box. */
export function boxShape(material: Material, { x, y, width, height }: Rect): Shape {
  return new Shape(material, x, x + width, y, y, y + height, y + height);
}

/** Orders shapes by place, outline and kind. It gives 0 if all three are the same. */
export function compareShapes(a: Shape, b: Shape): number {
  return a.topLeft - b.topLeft || a.left - b.left || a.right - b.right || a.topRight - b.topRight ||
    a.bottomLeft - b.bottomLeft || a.bottomRight - b.bottomRight || a.kind - b.kind;
}

/** Whether two shapes are one, or are parts of a map that a game could not tell apart. */
export function isSameShape(a: Shape, b: Shape): boolean {
  const { material } = a, other = b.material;
  return a === b || material.class !== undefined && material.class === other.class &&
      compareShapes(a, b) === 0 && isSameData(material.properties, other.properties);
}

/** The same for shapes at places. */
export function isSamePiece(a: PlacedShape, b: PlacedShape): boolean {
  return a.x === b.x && a.y === b.y && isSameShape(a.shape, b.shape);
}

/** A shape at a place: a "piece". Cells with the same tile share its shapes, which have no place. */
export class PlacedShape {
  shape!: Shape;
  /** What to add to the shape's coordinates. */
  x = 0;
  y = 0;
  /** The face that was touched, in a list of contacts. */
  side = 0;
}

/** A list that reuses its pieces, so that filling it again allocates nothing. */
export class PlacedShapes {
  readonly items: PlacedShape[] = [];
  count = 0;

  /** Appends a piece of `shape`, for the caller to place. */
  add(shape: Shape): PlacedShape {
    if (this.count === this.items.length) this.items.push(new PlacedShape());
    const piece = this.items[this.count++];
    piece.shape = shape;
    return piece;
  }

  /** Appends a copy of `piece`, touched on `side`. */
  copy({ shape, x, y }: PlacedShape, side: number): void {
    const piece = this.add(shape);
    piece.x = x;
    piece.y = y;
    piece.side = side;
  }

  /** Whether the list has the same shape at the same place, touched on the same side. */
  has({ shape, x, y, side }: PlacedShape): boolean {
    for (let i = 0; i < this.count; i++) {
      const piece = this.items[i];
      if (
        piece.x === x && piece.y === y && piece.side === side && isSameShape(piece.shape, shape)
      ) {
        return true;
      }
    }
    return false;
  }
}

/** What the user is told of a piece. With `out`, it may be an object that the next such call reuses. */
export function describe(piece: PlacedShape, out?: TileRayHit): Tile {
  return piece.shape.material.describe(piece, out);
}

/** Whatever can list the shapes in a region. */
export interface ShapeSource {
  /** Adds to `found` the shapes of the given kinds whose bounding boxes touch `area`. */
  gather(area: Edges, kinds: number, found: PlacedShapes): void;
}
