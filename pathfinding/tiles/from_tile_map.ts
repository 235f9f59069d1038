import { checkKeys, checkNonNegative, checkRange } from "../../core/check.ts";
import { clamp, length } from "../../core/math.ts";
import { checkTileMap, type TileMapShapes } from "../../core/tile_map_shapes.ts";
import { MAX_TILES } from "./tiles.ts";
import type { TileGridOptions, TilePoint } from "./types.ts";

export type { TileMapShapes };

/** How `TileGrid.fromTileMap` reads a map. */
export interface FromTileMapOptions {
  /**
   * The pixels in one of the game's units. Give `addTileMap` the same.
   * @default {the map's tile width}
   */
  pixelsPerUnit?: number;
  /**
   * Also blocks each tile whose centre is nearer than this to a wall, in the game's units: the
   * radius of the widest walker. Up to half a tile it blocks nothing more. Above that, a door stays
   * open only if the centre of one of its tiles is clear.
   * @default {0}
   */
  clearance?: number;
}

/** The part of a tile by which a shape may stray into it, as rounding makes one do. */
const SLACK = 1e-6;

/** The corners of a convex piece, in tiles, with Y up. */
type Corners = readonly TilePoint[];

/** Columns from `left` up to `right`, and rows from `bottom` up to `top`. */
interface Span {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

/** What a `TileGrid` of a map is made from. */
export function rasterize(map: TileMapShapes, options: FromTileMapOptions): TileGridOptions {
  const action = "make a TileGrid from a map";
  checkKeys(action, "options", options, ["pixelsPerUnit", "clearance"]);
  const pixelsPerUnit = checkTileMap(action, map, options.pixelsPerUnit),
    { clearance = 0 } = options;
  const side = sideOfTiles(map), cellSize = side / pixelsPerUnit;
  const reach = checkNonNegative(action, "clearance", clearance) / cellSize;

  const walls: Corners[] = [], used = spanOf([]);
  for (const { kind, points } of map.shapes()) {
    const corners = points.map(({ x, y }) => ({ x: (x - map.x) / side, y: (map.y - y) / side }));
    spanOf(corners, used);
    if (kind === "solid") walls.push(corners);
  }
  if (used.left === Infinity) Object.assign(used, { left: 0, bottom: -1, right: 1, top: 0 });
  const margin = Math.ceil(reach + 0.5), whole = grown(used, margin);
  const columns = whole.right - whole.left, rows = whole.top - whole.bottom;
  const flags = new Uint8Array(checkRange(action, "its tiles", columns * rows, 1, MAX_TILES));
  const indexOf = (x: number, y: number): number => (y - whole.bottom) * columns + x - whole.left;
  const block = (corners: Corners, reach: number): void => {
    const { left, bottom, right, top } = grown(
      spanOf(corners),
      Math.max(0, Math.ceil(reach - 0.5)),
    );
    for (let y = bottom; y < top; y++) {
      for (let x = left; x < right; x++) {
        if (flags[indexOf(x, y)]) continue;
        flags[indexOf(x, y)] = +(reach > 0 ? isNear(corners, x, y, reach) : covers(corners, x, y));
      }
    }
  };
  for (const corners of walls) block(corners, 0);

  const isWalled = ({ left, bottom, right, top }: Span): boolean => {
    for (let y = bottom; y < top; y++) {
      for (let x = left; x < right; x++) if (!flags[indexOf(x, y)]) return false;
    }
    return true;
  };
  const left = (isWalled({ ...used, right: used.left + 1 }) ? used : whole).left;
  const bottom = (isWalled({ ...used, top: used.bottom + 1 }) ? used : whole).bottom;
  const right = (isWalled({ ...used, left: used.right - 1 }) ? used : whole).right;
  const top = (isWalled({ ...used, bottom: used.top - 1 }) ? used : whole).top;
  // A room has four walls. A single wall fills every side of its own span, and is walked round.
  const kept = isWalled(used) ? whole : { left, bottom, right, top };
  if (reach > 0.5) { for (const corners of walls) block(corners, reach); }

  const width = kept.right - kept.left, height = kept.top - kept.bottom;
  const blocked = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = indexOf(kept.left, kept.bottom + row);
    blocked.set(flags.subarray(start, start + width), row * width);
  }
  const origin = {
    x: (map.x + kept.left * side) / pixelsPerUnit,
    y: (kept.bottom * side - map.y) / pixelsPerUnit,
  };
  return { width, height, blocked, origin, cellSize };
}

/** A grid's tiles are square, so oblong cells are cut into up to four squares across. */
function sideOfTiles({ tileWidth, tileHeight }: TileMapShapes): number {
  const short = Math.min(tileWidth, tileHeight), long = Math.max(tileWidth, tileHeight);
  return short / ([1, 2, 3, 4].find((cuts) => Number.isInteger(long * cuts / short)) ?? 1);
}

/** Widens a span to the tiles under a piece. A line along an edge takes the tiles on both sides. */
function spanOf(
  corners: Corners,
  span: Span = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity },
): Span {
  const slackX = corners.every(({ x }) => Math.abs(x - corners[0].x) < SLACK) ? -SLACK : SLACK;
  const slackY = corners.every(({ y }) => Math.abs(y - corners[0].y) < SLACK) ? -SLACK : SLACK;
  for (const { x, y } of corners) {
    span.left = Math.min(span.left, Math.floor(x + slackX));
    span.bottom = Math.min(span.bottom, Math.floor(y + slackY));
    span.right = Math.max(span.right, Math.ceil(x - slackX));
    span.top = Math.max(span.top, Math.ceil(y - slackY));
  }
  return span;
}

function grown({ left, bottom, right, top }: Span, by: number): Span {
  return { left: left - by, bottom: bottom - by, right: right + by, top: top + by };
}

/** Whether a piece covers some of a tile in its span: none of its slanted edges parts the two. */
function covers(corners: Corners, column: number, row: number): boolean {
  return corners.every((from, i) => {
    const to = corners[(i + 1) % corners.length], acrossX = to.y - from.y, acrossY = from.x - to.x;
    if (Math.abs(acrossX) < SLACK || Math.abs(acrossY) < SLACK) return true;
    const heights = corners.map(({ x, y }) =>
      (x - column - 0.5) * acrossX + (y - row - 0.5) * acrossY
    );
    const half = (Math.abs(acrossX) + Math.abs(acrossY)) * (0.5 - SLACK);
    return Math.min(...heights) < half && Math.max(...heights) > -half;
  });
}

/** Whether an edge of a piece comes within `reach` of a tile's centre. */
function isNear(corners: Corners, column: number, row: number, reach: number): boolean {
  return corners.some((from, i) => {
    const to = corners[(i + 1) % corners.length], dx = to.x - from.x, dy = to.y - from.y;
    const x = column + 0.5 - from.x, y = row + 0.5 - from.y;
    const part = clamp((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0, 1);
    return length(x - part * dx, y - part * dy) < reach - SLACK;
  });
}
