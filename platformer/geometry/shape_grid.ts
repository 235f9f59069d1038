import { Edges, type PlacedShapes, type Shape } from "./shape.ts";

/** A chunk is a square of 2^SHIFT cells a side. */
const SHIFT = 4;
const MASK = 15;

/** So many empty chunks are quicker to look up than a list of the full ones is to make. */
const FEW_CHUNKS = 16;

/** Cells run this far from the origin each way, so that their numbers stay small integers. */
export const MAX_CELL = 1_000_000_000;

interface Chunk {
  /** Its first cell. */
  readonly column: number;
  readonly row: number;
  readonly cells: (Shape[] | undefined)[];
  /** How many of them hold something. */
  count: number;
  /** Its place in the list of chunks. */
  place: number;
  /** The next chunk in its bucket. */
  next: Chunk | undefined;
}

/**
 * A sparse, loose grid. A shape is listed in one cell however far it reaches, and searches widen by
 * the longest reach, so none is found twice. Cells come in chunks, kept in a hash table.
 */
export class ShapeGrid {
  /** The top-left corner of cell (0, 0), and the size of a cell. */
  readonly x: number = 0;
  readonly y: number = 0;
  readonly cellWidth: number = 0;
  readonly cellHeight: number = 0;
  /** Whether shapes are measured from their cell, rather than from the world's origin. */
  readonly isTiled: boolean;
  /** How far shapes extend, from the top-left corner of their cell. */
  readonly reach: Edges = nowhere();
  /** How many cells hold something. */
  count = 0;
  /** The first and last columns and rows of the chunks. It is too wide once one has been dropped. */
  readonly #filled = nowhere();
  #hasDroppedChunk = false;
  readonly #chunks: Chunk[] = [];
  #buckets: (Chunk | undefined)[] = [undefined];

  constructor(x: number, y: number, cellWidth: number, cellHeight: number, isTiled: boolean) {
    this.x = x;
    this.y = y;
    this.cellWidth = cellWidth;
    this.cellHeight = cellHeight;
    this.isTiled = isTiled;
  }

  /** The number of cells that take memory. */
  get capacity(): number {
    return this.#chunks.length << 2 * SHIFT;
  }

  /** The first and last columns and rows that take memory. */
  get filled(): Edges {
    if (this.#hasDroppedChunk) {
      this.#hasDroppedChunk = false;
      Object.assign(this.#filled, nowhere());
      for (const chunk of this.#chunks) this.#enclose(chunk);
    }
    return this.#filled;
  }

  /** Calls `visit` with each shape and what to add to its coordinates, in no set order. */
  forEach(visit: (shape: Shape, x: number, y: number) => void): void {
    for (const { column, row, cells } of this.#chunks) {
      cells.forEach((shapes, i) => {
        if (shapes === undefined) return;
        const x = this.isTiled ? this.x + (column + (i & MASK)) * this.cellWidth : 0;
        const y = this.isTiled ? this.y + (row + (i >> SHIFT)) * this.cellHeight : 0;
        for (const shape of shapes) visit(shape, x, y);
      });
    }
  }

  /** The shapes listed in a cell. */
  get(column: number, row: number): Shape[] | undefined {
    return this.#chunkAt(column, row)?.cells[(row & MASK) << SHIFT | column & MASK];
  }

  /** Replaces the list of a cell. `added` are the shapes that the cell did not hold before. */
  set(column: number, row: number, shapes: Shape[] | undefined, added: readonly Shape[]): void {
    const chunk = this.#chunkAt(column, row) ?? (shapes && this.#addChunk(column, row));
    if (!chunk) return;
    const at = (row & MASK) << SHIFT | column & MASK;
    const change = (shapes ? 1 : 0) - (chunk.cells[at] ? 1 : 0);
    chunk.cells[at] = shapes;
    this.count += change;
    if ((chunk.count += change) === 0) this.#dropChunk(chunk);
    const x = this.isTiled ? 0 : column * this.cellWidth;
    const y = this.isTiled ? 0 : row * this.cellHeight;
    for (const { left, top, right, bottom } of added) {
      widen(this.reach, left - x, top - y, right - x, bottom - y);
    }
  }

  /** Adds to `found` the shapes of the given kinds whose bounding boxes touch `area`. */
  gather(area: Edges, kinds: number, found: PlacedShapes): void {
    const { x, y, cellWidth, cellHeight, reach } = this, filled = this.#filled;
    const left = Math.max(filled.left, Math.ceil((area.left - x - reach.right) / cellWidth));
    const right = Math.min(filled.right, Math.floor((area.right - x - reach.left) / cellWidth));
    const top = Math.max(filled.top, Math.ceil((area.top - y - reach.bottom) / cellHeight));
    const bottom = Math.min(filled.bottom, Math.floor((area.bottom - y - reach.top) / cellHeight));
    if (!(left <= right && top <= bottom)) return;

    const across = (right >> SHIFT) - (left >> SHIFT) + 1;
    const down = (bottom >> SHIFT) - (top >> SHIFT) + 1;
    if (across * down > this.#chunks.length + FEW_CHUNKS) {
      for (const chunk of this.#chunksIn(left | 0, top | 0, right | 0, bottom | 0)) {
        this.#collect(chunk, left | 0, top | 0, right | 0, bottom | 0, area, kinds, found);
      }
      return;
    }
    for (let row = top & ~MASK; row <= bottom; row += MASK + 1) {
      for (let column = left & ~MASK; column <= right; column += MASK + 1) {
        const chunk = this.#chunkAt(column, row);
        if (chunk) {
          this.#collect(chunk, left | 0, top | 0, right | 0, bottom | 0, area, kinds, found);
        }
      }
    }
  }

  /** The chunks in a range of cells that is mostly empty, in the order of a walk through it. */
  #chunksIn(left: number, top: number, right: number, bottom: number): Chunk[] {
    return this.#chunks
      .filter(({ column, row }) =>
        column <= right && column + MASK >= left && row <= bottom && row + MASK >= top
      )
      .sort((a, b) => a.row - b.row || a.column - b.column);
  }

  #collect(
    chunk: Chunk,
    left: number,
    top: number,
    right: number,
    bottom: number,
    area: Edges,
    kinds: number,
    found: PlacedShapes,
  ): void {
    const lastColumn = Math.min(right, chunk.column + MASK);
    const lastRow = Math.min(bottom, chunk.row + MASK);
    for (let row = Math.max(top, chunk.row); row <= lastRow; row++) {
      for (let column = Math.max(left, chunk.column); column <= lastColumn; column++) {
        const shapes = chunk.cells[(row & MASK) << SHIFT | column & MASK];
        if (shapes === undefined) continue;
        const x = this.isTiled ? this.x + column * this.cellWidth : 0;
        const y = this.isTiled ? this.y + row * this.cellHeight : 0;
        for (let i = 0; i < shapes.length; i++) {
          const shape = shapes[i];
          if (
            !(shape.kind & kinds) || x + shape.left > area.right || x + shape.right < area.left ||
            y + shape.top > area.bottom || y + shape.bottom < area.top
          ) continue;
          const piece = found.add(shape);
          piece.x = x;
          piece.y = y;
        }
      }
    }
  }

  /** The chunk that holds a cell. */
  #chunkAt(column: number, row: number): Chunk | undefined {
    column &= ~MASK;
    row &= ~MASK;
    let chunk = this.#buckets[this.#bucketOf(column, row)];
    while (chunk !== undefined && (chunk.column !== column || chunk.row !== row)) {
      chunk = chunk.next;
    }
    return chunk;
  }

  #bucketOf(column: number, row: number): number {
    return (column >> SHIFT) + Math.imul(row >> SHIFT, 0x9e3779b1) & this.#buckets.length - 1;
  }

  #addChunk(column: number, row: number): Chunk {
    const cells = Array<Shape[] | undefined>(1 << 2 * SHIFT).fill(undefined);
    const added: Chunk = {
      column: column & ~MASK,
      row: row & ~MASK,
      cells,
      count: 0,
      place: this.#chunks.length,
      next: undefined,
    };
    this.#enclose(added);
    const isFull = 2 * this.#chunks.push(added) > this.#buckets.length;
    if (isFull) this.#buckets = Array(4 * this.#buckets.length).fill(undefined);
    for (const chunk of isFull ? this.#chunks : [added]) {
      const bucket = this.#bucketOf(chunk.column, chunk.row);
      chunk.next = this.#buckets[bucket];
      this.#buckets[bucket] = chunk;
    }
    return added;
  }

  #enclose({ column, row }: Chunk): void {
    widen(this.#filled, column, row, column + MASK, row + MASK);
  }

  #dropChunk(chunk: Chunk): void {
    const last = this.#chunks.pop()!, bucket = this.#bucketOf(chunk.column, chunk.row);
    if (last !== chunk) this.#chunks[last.place = chunk.place] = last;
    let before = this.#buckets[bucket]!;
    if (before === chunk) this.#buckets[bucket] = chunk.next;
    else {
      while (before.next !== chunk) before = before.next!;
      before.next = chunk.next;
    }
    this.#hasDroppedChunk = true;
  }
}

/** Edges that enclose nothing, ready to be widened. */
export function nowhere(): Edges {
  const edges = new Edges();
  edges.left = edges.top = Infinity;
  edges.right = edges.bottom = -Infinity;
  return edges;
}

/** Edges that enclose everything. */
export function everywhere(): Edges {
  const edges = new Edges();
  widen(edges, -Infinity, -Infinity, Infinity, Infinity);
  return edges;
}

/** Grows `edges` to enclose a box. */
export function widen(
  edges: Edges,
  left: number,
  top: number,
  right: number,
  bottom: number,
): void {
  edges.left = Math.min(edges.left, left);
  edges.top = Math.min(edges.top, top);
  edges.right = Math.max(edges.right, right);
  edges.bottom = Math.max(edges.bottom, bottom);
}
