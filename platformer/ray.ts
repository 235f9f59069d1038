import { checkNonNegative, checkPoint2 } from "../core/check.ts";
import { length } from "../core/math.ts";
import { FAR_FLUSH, FLUSH } from "../core/tolerances.ts";
import type { Point } from "./rect.ts";
import { describe, ONE_WAY, Piece, Pieces } from "./shape.ts";
import { everywhere, type ShapeGrid } from "./shape_grid.ts";
import type { ShapeIndex } from "./shape_index.ts";
import type { TileRayHit } from "./tile.ts";

/** Faces are numbered clockwise from the top, and kept in `side`. This one is for a start inside. */
const INSIDE = 4;

/** A stretch of the ray that has a shape on one hand, having met it exactly at a corner. */
interface Graze extends Piece {
  hand: number;
  enter: number;
  exit: number;
  /** Cosine of the angle between the ray and the face that leads from that corner. */
  lean: number;
}

/**
 * Casts rays. A ray hits where it first has a shape on both hands. So it passes along a floor or
 * by a corner, as touching is not overlapping, but never through the seam between two tiles.
 */
export class Ray {
  #x = 0;
  #y = 0;
  #directionX = 0;
  #directionY = 0;
  #flush = FLUSH;
  /** The nearest hit so far, or the range. */
  #distance = 0;
  #isHit = false;
  readonly #hit = new Piece();
  readonly #piece = new Piece();
  /** The corners of the piece under test, clockwise, along and across the ray. */
  readonly #along = new Float64Array(4);
  readonly #across = new Float64Array(4);
  readonly #grazes: Graze[] = [];

  /** Checks a ray and forgets the last. False if it has no direction. */
  aim(start: Point, direction: Point, maxDistance: number): boolean {
    const action = "cast a ray";
    const { x, y } = checkPoint2(action, "start", start);
    checkPoint2(action, "direction", direction);
    if (maxDistance !== Infinity) checkNonNegative(action, "maxDistance", maxDistance);
    const scale = Math.max(Math.abs(direction.x), Math.abs(direction.y));
    const run = direction.x / scale, drop = direction.y / scale;
    const size = length(run, drop);
    this.#x = x;
    this.#y = y;
    this.#directionX = run / size;
    this.#directionY = drop / size;
    this.#flush = Math.max(FLUSH, FAR_FLUSH * (Math.abs(x) + Math.abs(y)));
    this.#distance = Math.min(maxDistance + this.#flush, Number.MAX_VALUE);
    this.#isHit = false;
    if (this.#grazes.length > 0) this.#grazes.length = 0;
    return scale > 0;
  }

  /** Tests the shapes of the given kinds in a level. */
  cross({ grids }: ShapeIndex, kinds: number): void {
    for (let i = 0; i < grids.length; i++) this.#crossGrid(grids[i], kinds);
  }

  /** Tests the cells of `grid` that the ray passes: row by row, and only as far as the best hit. */
  #crossGrid(grid: ShapeGrid, kinds: number): void {
    const { reach, filled, cellWidth, cellHeight, isTiled } = grid, piece = this.#piece;
    const span = filled.right - filled.left + filled.bottom - filled.top;
    if (Math.min(span, this.#distance / Math.min(cellWidth, cellHeight)) > grid.capacity) {
      // The way is longer than the grid is large, so it is quicker to test all that is there.
      const all = new Pieces();
      grid.gather(everywhere(), kinds, all);
      return all.items.forEach((piece) => this.test(piece));
    }
    const directionX = this.#directionX, directionY = this.#directionY, margin = 2 * this.#flush;
    // The start, measured from the first and from the last edge that cell (0, 0) reaches.
    const fromLeft = this.#x - grid.x - reach.left + margin;
    const fromRight = this.#x - grid.x - reach.right - margin;
    const fromTop = this.#y - grid.y - reach.top + margin;
    const fromBottom = this.#y - grid.y - reach.bottom - margin;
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
      if (enter > this.#distance) return;
      const exit = (row * cellHeight - farY) * rowStep * perY;
      const first = (farX + directionX * enter) / cellWidth;
      let column = columnStep > 0
        ? Math.max(filled.left, Math.ceil(first))
        : Math.min(filled.right, Math.floor(first));
      for (; column >= filled.left && column <= filled.right; column += columnStep) {
        const toColumn = (column * cellWidth - nearX) * columnStep * perX;
        if (toColumn > exit || toColumn > this.#distance) break;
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
  test(piece: Piece): void {
    const { shape } = piece, along = this.#along, across = this.#across, flush = this.#flush;
    for (let i = 0; i < 4; i++) {
      const x = piece.x + (i === 0 || i === 3 ? shape.left : shape.right) - this.#x;
      const top = i === 0 ? shape.topLeft : shape.topRight;
      const y = piece.y + (i < 2 ? top : i === 2 ? shape.bottomRight : shape.bottomLeft) - this.#y;
      const offset = y * this.#directionX - x * this.#directionY;
      along[i] = x * this.#directionX + y * this.#directionY;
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
    if (enter > this.#distance || isInside && (exit <= flush || shape.kind === ONE_WAY)) return;
    // The faces that the ray can enter by run from its right hand to its left.
    for (let i = 0; i < (shape.kind === ONE_WAY ? 1 : 4); i++) {
      const next = i + 1 & 3;
      if (across[i] < 0 || across[next] > 0 || across[i] === across[next]) continue;
      piece.side = isInside ? INSIDE : i;
      if (across[i] !== 0 && across[next] !== 0) {
        this.#distance = Math.max(enter, 0);
        return this.#keep(piece);
      }
      const hand = across[i] === 0 ? 0 : 1, forward = along[next] - along[i];
      const lean = (hand ? -forward : forward) / length(forward, across[next] - across[i]);
      // A corner that the ray only starts on closes no way, though its face may be the one hit.
      const end = exit > flush || shape.kind === ONE_WAY ? exit : -1;
      this.#grazes.push({ ...piece, hand, enter: Math.max(enter, 0), exit: end, lean });
    }
  }

  #keep({ shape, x, y, side }: Piece): void {
    this.#isHit = true;
    this.#hit.shape = shape;
    this.#hit.x = x;
    this.#hit.y = y;
    this.#hit.side = side;
  }

  /** Finds the first place with a graze on both hands, and of its faces one that is not buried. */
  #pairGrazes(): void {
    const flush = this.#flush, grazes = this.#grazes.sort((a, b) => a.enter - b.enter);
    const exits = [-1, -1];
    for (const { hand, enter, exit } of grazes) {
      exits[hand] = Math.max(exits[hand], exit);
      if (enter > this.#distance || Math.min(...exits) < enter - flush) continue;
      const here = grazes.filter((a) =>
        a.enter <= enter + flush && Math.max(a.exit, 0) >= enter - flush
      );
      // A hand that the ray was already running along has no face to show.
      const buried = here.find((a) => a.enter < enter - flush)?.hand;
      const [face = here[0]] = here.filter((a) => a.hand !== buried).sort((a, b) =>
        a.lean - b.lean
      );
      this.#distance = enter;
      return this.#keep(face);
    }
  }

  /** The nearest hit among all that was tested. */
  finish(maxDistance: number, out?: TileRayHit): TileRayHit | null {
    if (this.#grazes.length > 1) this.#pairGrazes();
    if (!this.#isHit) return null;
    const { shape, side } = this.#hit, run = shape.right - shape.left;
    let normalX = side === 1 ? 1 : -1, normalY = 0;
    if (side === INSIDE) {
      normalX = 0 - this.#directionX;
      normalY = 0 - this.#directionY;
    } else if (side % 2 === 0) {
      normalX = side ? shape.bottomLeft - shape.bottomRight : shape.topRight - shape.topLeft;
      normalY = side ? run : -run;
    }
    const size = length(normalX, normalY);
    const tile = describe(this.#hit), distance = Math.min(this.#distance, maxDistance);
    const hit = out ?? { point: { x: 0, y: 0 }, tile, normal: { x: 0, y: 0 }, distance };
    hit.point.x = this.#x + this.#directionX * distance;
    hit.point.y = this.#y + this.#directionY * distance;
    hit.normal.x = normalX / size;
    hit.normal.y = normalY / size;
    hit.tile = tile;
    hit.distance = distance;
    return hit;
  }
}
