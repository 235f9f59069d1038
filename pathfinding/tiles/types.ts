/** A position or a direction in the plane of a grid. */
export interface TilePoint {
  /** Along a row. */
  x: number;
  /** Across the rows. */
  y: number;
}

/** What a `TileGrid` is made from. Everything is copied. */
export interface TileGridOptions {
  /** Tiles in a row. `width × height` may be up to 2²⁶, which is 8,192 × 8,192. */
  width: number;
  /** Rows. */
  height: number;
  /** One value for each tile, row by row. Non-zero or `true` blocks. Left out, all are free. */
  blocked?: ArrayLike<number | boolean>;
  /**
   * The price of a unit of length through each tile, row by row, from 1 to a million. While any
   * free tile costs more than 1, paths come from A*, which is slower than jump point search.
   * @default {1 everywhere}
   */
  costs?: ArrayLike<number>;
  /**
   * Where the outer corner of tile (0, 0) lies in the game's coordinates.
   * @default {{ x: 0, y: 0 }}
   */
  origin?: TilePoint;
  /**
   * The side of a tile in the game's units.
   * @default {1}
   */
  cellSize?: number;
}

/** How `TileGrid.findPath` may move. */
export interface TilePathOptions {
  /**
   * 8 allows a diagonal step where both tiles beside it are free. 4 allows none.
   * @default {8}
   */
  ways?: 4 | 8;
  /**
   * Joins waypoints by straight lines at any angle, wherever a body the size of a tile would touch
   * only free tiles of cost 1, and returns only the corners. The path never gets longer or dearer.
   * @default {false}
   */
  smooth?: boolean;
}

/** The answer of `TileGrid.findPath`. */
export interface TilePath {
  /** `"unreachable"` if no route joins the ends, or if either is blocked or off the grid. */
  status: "found" | "unreachable";
  /**
   * Each tile to step to, without the start. On a grid with an `origin` or a `cellSize` these are
   * tile centres in the game's coordinates; on any other they are whole tile numbers.
   */
  points: TilePoint[];
  /** Distance from the centre of the start's tile to that of the goal's, or 0 with no route. */
  length: number;
}

/** The way to one goal from every tile, as the grid was when the field was last computed. */
export interface FlowField {
  /**
   * Writes to `out`, and returns, the unit vector to travel along from a position. It points
   * straight at the goal across open ground, along the cheapest route elsewhere, and out of a
   * blocked tile by the nearest side that has a route. It is zero on the goal, off the grid, and
   * where there is no route.
   */
  directionAt(x: number, y: number, out?: TilePoint): TilePoint;
  /** The length, weighted by cost, of the cheapest 8-way route from a position, or Infinity. */
  distanceAt(x: number, y: number): number;
  /** Computes the field again in the same memory, for this goal and the grid as it is now. */
  update(goal: TilePoint): void;
}
