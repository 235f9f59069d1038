// The tiles of a grid, inside a blocked border one tile thick so that no search tests for an edge.
// A "tile" is an index into that bordered array, and so are its column and row.

/** A free tile of cost 1. */
export const PLAIN = 0;
/** A free tile that costs more. */
export const COSTLY = 1;
export const BLOCKED = 2;

/** The most tiles in a grid. */
export const MAX_TILES = 1 << 26;

/** The eight steps: the four straight ones, then each diagonal that lies between two of those. */
export const STEP_X: readonly number[] = [1, 0, -1, 0, 1, -1, -1, 1];
export const STEP_Y: readonly number[] = [0, 1, 0, -1, 1, 1, -1, -1];

/** Length of the shortest 8-way route across open ground. */
export function octile(dx: number, dy: number): number {
  const x = Math.abs(dx), y = Math.abs(dy);
  return Math.max(x, y) + (Math.SQRT2 - 1) * Math.min(x, y);
}

export class Tiles {
  readonly stride: number;
  readonly kinds: Uint8Array;
  /** What each step adds to a tile. */
  readonly offsets: Int32Array;
  /** Made when the first cost above 1 is set. */
  costs: Float64Array | undefined;
  costlyCount: number = 0;
  readonly width: number;
  readonly height: number;
  readonly originX: number;
  readonly originY: number;
  readonly cellSize: number;

  constructor(width: number, height: number, originX: number, originY: number, cellSize: number) {
    this.width = width;
    this.height = height;
    this.originX = originX;
    this.originY = originY;
    this.cellSize = cellSize;
    this.stride = width + 2;
    this.kinds = new Uint8Array(this.stride * (height + 2)).fill(BLOCKED);
    this.offsets = Int32Array.from(STEP_X, (x, step) => x + STEP_Y[step] * this.stride);
  }

  /** The tile with these tile numbers. */
  index(x: number, y: number): number {
    return (y + 1) * this.stride + x + 1;
  }

  /** The tile under a position. Off the grid it is 0, a corner of the border. */
  locate(x: number, y: number): number {
    const u = (x - this.originX) / this.cellSize, v = (y - this.originY) / this.cellSize;
    return u >= 0 && v >= 0 && u < this.width && v < this.height ? this.index(u | 0, v | 0) : 0;
  }

  column(tile: number): number {
    return tile % this.stride;
  }

  row(tile: number): number {
    return (tile / this.stride) | 0;
  }

  centerX(tile: number): number {
    return this.originX + (this.column(tile) - 0.5) * this.cellSize;
  }

  centerY(tile: number): number {
    return this.originY + (this.row(tile) - 0.5) * this.cellSize;
  }

  cost(tile: number): number {
    return this.costs ? this.costs[tile] : 1;
  }

  set(tile: number, blocked: boolean, cost: number): void {
    if (cost > 1) this.costs ??= new Float64Array(this.kinds.length).fill(1);
    if (this.costs) this.costs[tile] = cost;
    if (this.kinds[tile] === COSTLY) this.costlyCount--;
    this.kinds[tile] = blocked ? BLOCKED : cost > 1 ? COSTLY : PLAIN;
    if (this.kinds[tile] === COSTLY) this.costlyCount++;
  }

  /** One bit for each step that may be taken from a tile. No diagonal cuts a corner. */
  openSteps(tile: number): number {
    const { kinds, stride } = this;
    const walls = (kinds[tile + 1] >> 1) | (kinds[tile + stride] & BLOCKED) |
      (kinds[tile - 1] & BLOCKED) << 1 | (kinds[tile - stride] & BLOCKED) << 2;
    const corners = (kinds[tile + stride + 1] >> 1) | (kinds[tile + stride - 1] & BLOCKED) |
      (kinds[tile - stride - 1] & BLOCKED) << 1 | (kinds[tile - stride + 1] & BLOCKED) << 2;
    return ~(walls | (corners | walls | walls >> 1 | walls << 3) << 4) & 0xff;
  }

  /** The price of a step, half of which lies in each tile. */
  stepCost(tile: number, step: number): number {
    const length = step < 4 ? 1 : Math.SQRT2, { costs } = this;
    return costs ? length * 0.5 * (costs[tile] + costs[tile + this.offsets[step]]) : length;
  }
}

/** Whether a tile-sized square, slid straight between two tiles, covers only plain ones. */
export function slidesFreely(kinds: Uint8Array, stride: number, from: number, to: number): boolean {
  const dx = to % stride - from % stride, dy = ((to / stride) | 0) - ((from / stride) | 0);
  const steep = Math.abs(dy) > Math.abs(dx);
  const run = Math.abs(steep ? dy : dx), rise = Math.abs(steep ? dx : dy);
  const stepX = Math.sign(dx), stepY = Math.sign(dy) * stride;
  const along = steep ? stepY : stepX, across = steep ? stepX : stepY;
  if (run === 0) return kinds[from] === PLAIN;
  for (let i = 0; i <= run; i++) {
    // The square overlaps line i while its centre travels from line i − 1 to line i + 1.
    const first = Math.floor(Math.max(i - 1, 0) * rise / run);
    const last = Math.ceil(Math.min(i + 1, run) * rise / run);
    for (let j = first; j <= last; j++) {
      if (kinds[from + i * along + j * across] !== PLAIN) return false;
    }
  }
  return true;
}
