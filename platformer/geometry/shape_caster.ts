import { CornerHits } from "./corner_hits.ts";
import { ONE_WAY } from "../kinds.ts";
import { Ray } from "./ray.ts";
import { describe, PlacedShape, PlacedShapes } from "./shape.ts";
import { everywhere, type ShapeGrid } from "./shape_grid.ts";
import type { ShapeIndex } from "./shape_index.ts";
import type { Tile, TileRayHit } from "../tile.ts";

/** Faces are numbered clockwise from the top, and kept in `side`. This one is for a start inside. */
const INSIDE = 4;

/** Casts rays among any shapes. */
export class ShapeCaster {
  #ray = new Ray();
  #isHit = false;
  readonly #hit = new PlacedShape();
  readonly #piece = new PlacedShape();
  /** The corners of the piece under test, clockwise, along and across the ray. */
  readonly #along = new Float64Array(4);
  readonly #across = new Float64Array(4);
  readonly #grazes = new CornerHits();
  readonly #all = new PlacedShapes();
  readonly #everywhere = everywhere();

  /** Starts a ray, and tests the shapes of the given kinds in a level. */
  begin(ray: Ray, { grids }: ShapeIndex, kinds: number): void {
    this.#ray = ray;
    this.#isHit = false;
    this.#grazes.count = 0;
    for (let i = 0; i < grids.length; i++) this.#crossGrid(grids[i], kinds);
  }

  /** Tests the cells of `grid` that the ray passes: row by row, and only as far as the best hit. */
  #crossGrid(grid: ShapeGrid, kinds: number): void {
    const { reach, filled, cellWidth, cellHeight, isTiled } = grid, piece = this.#piece;
    const span = filled.right - filled.left + filled.bottom - filled.top;
    if (Math.min(span, this.#ray.distance / Math.min(cellWidth, cellHeight)) > grid.capacity) {
      // The way is longer than the grid is large, so it is quicker to test all that is there.
      const all = this.#all;
      all.count = 0;
      grid.gather(this.#everywhere, kinds, all);
      for (let i = 0; i < all.count; i++) this.test(all.items[i]);
      return;
    }
    const directionX = this.#ray.directionX,
      directionY = this.#ray.directionY,
      margin = 2 * this.#ray.flush;
    // The start, measured from the first and from the last edge that cell (0, 0) reaches.
    const fromLeft = this.#ray.x - grid.x - reach.left + margin;
    const fromRight = this.#ray.x - grid.x - reach.right - margin;
    const fromTop = this.#ray.y - grid.y - reach.top + margin;
    const fromBottom = this.#ray.y - grid.y - reach.bottom - margin;
    const columnStep = directionX < 0 ? -1 : 1, rowStep = directionY < 0 ? -1 : 1;
    const perX = 1 / Math.abs(directionX), perY = 1 / Math.abs(directionY);
    const nearX = columnStep > 0 ? fromLeft : fromRight,
      farX = columnStep > 0 ? fromRight : fromLeft;
    const nearY = rowStep > 0 ? fromTop : fromBottom, farY = rowStep > 0 ? fromBottom : fromTop;
    let row = rowStep > 0
      ? Math.max(filled.top, Math.ceil(farY / cellHeight))
      : Math.min(filled.bottom, Math.floor(farY / cellHeight));
    for (; row >= filled.top && row <= filled.bottom; row += rowStep) {
      const toRow = (row * cellHeight - nearY) * rowStep;
      const enter = toRow > 0 ? toRow * perY : 0;
      if (enter > this.#ray.distance) return;
      const exit = (row * cellHeight - farY) * rowStep * perY;
      const first = (farX + directionX * enter) / cellWidth;
      let column = columnStep > 0
        ? Math.max(filled.left, Math.ceil(first))
        : Math.min(filled.right, Math.floor(first));
      for (; column >= filled.left && column <= filled.right; column += columnStep) {
        const toColumn = (column * cellWidth - nearX) * columnStep * perX;
        if (toColumn > exit || toColumn > this.#ray.distance) break;
        const shapes = grid.get(column | 0, row | 0);
        if (shapes === undefined) continue;
        piece.x = isTiled ? grid.x + column * cellWidth : 0;
        piece.y = isTiled ? grid.y + row * cellHeight : 0;
        for (let i = 0; i < shapes.length; i++) {
          piece.shape = shapes[i];
          if (piece.shape.kind & kinds) this.test(piece);
        }
      }
    }
  }

  /** Tests one piece, by which hand of the ray each of its corners lies on. */
  test(piece: PlacedShape): void {
    const { shape } = piece, along = this.#along, across = this.#across, flush = this.#ray.flush;
    for (let i = 0; i < 4; i++) {
      const x = piece.x + (i === 0 || i === 3 ? shape.left : shape.right) - this.#ray.x;
      const top = i === 0 ? shape.topLeft : shape.topRight;
      const y = piece.y + (i < 2 ? top : i === 2 ? shape.bottomRight : shape.bottomLeft) -
        this.#ray.y;
      const offset = y * this.#ray.directionX - x * this.#ray.directionY;
      along[i] = x * this.#ray.directionX + y * this.#ray.directionY;
      across[i] = Math.abs(offset) > flush ? offset : 0;
    }
    let enter = Infinity, exit = -Infinity;
    for (let i = 0; i < 4; i++) {
      const next = i + 1 & 3;
      if (across[i] !== 0 && across[i] * across[next] >= 0) continue;
      const part = across[i] === 0 ? 0 : across[i] / (across[i] - across[next]);
      const distance = along[i] + (along[next] - along[i]) * part;
      enter = Math.min(enter, distance);
      exit = Math.max(exit, distance);
    }
    const isInside = enter < -flush;
    if (enter > this.#ray.distance || isInside && (exit <= flush || shape.kind === ONE_WAY)) return;
    // The faces that the ray can enter by run from its right hand to its left.
    for (let i = 0; i < (shape.kind === ONE_WAY ? 1 : 4); i++) {
      const next = i + 1 & 3;
      if (across[i] < 0 || across[next] > 0 || across[i] === across[next]) continue;
      piece.side = isInside ? INSIDE : i;
      if (across[i] !== 0 && across[next] !== 0) {
        this.#ray.distance = Math.max(enter, 0);
        return this.#keep(piece);
      }
      const graze = this.#grazes.add(piece), forward = along[next] - along[i];
      const sideways = across[next] - across[i];
      graze.hand = across[i] === 0 ? 0 : 1;
      graze.lean = (graze.hand ? -forward : forward) /
        Math.sqrt(forward * forward + sideways * sideways);
      graze.enter = Math.max(enter, 0);
      // A corner that the ray only starts on closes no way, though its face may be the one hit.
      graze.exit = exit > flush || shape.kind === ONE_WAY ? exit : -1;
    }
  }

  #keep({ shape, x, y, side }: PlacedShape): void {
    this.#isHit = true;
    this.#hit.shape = shape;
    this.#hit.x = x;
    this.#hit.y = y;
    this.#hit.side = side;
  }

  /** The nearest tile among all that was tested. The ray is left with its distance and normal. */
  finish(out?: TileRayHit): Tile | undefined {
    const face = this.#grazes.pair(this.#ray);
    if (face) this.#keep(face);
    if (!this.#isHit) return;
    const ray = this.#ray, { shape, side } = this.#hit;
    if (side === INSIDE || side % 2 === 1) ray.face(side !== INSIDE, false);
    else {
      const drop = side ? shape.bottomLeft - shape.bottomRight : shape.topRight - shape.topLeft;
      const run = shape.right - shape.left, size = Math.sqrt(drop * drop + run * run);
      ray.normalX = drop / size;
      ray.normalY = (side ? run : -run) / size;
    }
    return describe(this.#hit, out);
  }
}
