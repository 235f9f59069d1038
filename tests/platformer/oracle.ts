// Random levels, and slow checks on them that share no code with the library.

import { type Point, type Rect, type TileDefinition, TileMap } from "../../platformer/mod.ts";
import type { Random } from "../support/random.ts";

/** A convex outline; two points are a segment. */
export type Outline = Point[];

export interface RandomLevel {
  map: TileMap;
  /** The solid outlines, and those that hold only from above. */
  solids: Outline[];
  ledges: Outline[];
  bounds: Rect;
}

const outline = (...xy: number[]): Outline =>
  xy.filter((_, i) => i % 2 === 0).map((x, i) => ({ x, y: xy[2 * i + 1] }));

export function corners({ x, y, width, height }: Rect): Outline {
  return outline(x, y, x + width, y, x + width, y + height, x, y + height);
}

const FULL = outline(0, 0, 16, 0, 16, 16, 0, 16);

/** Each tile, beside its outline worked out separately. */
const TILES: [TileDefinition, Outline][] = [
  [{}, FULL],
  [{}, FULL],
  [{ kind: "oneWay" }, FULL],
  [{ kind: "ladder" }, FULL],
  [{ kind: "hazard" }, FULL],
  [{ slope: [0, 1] }, outline(0, 16, 16, 0, 16, 16)],
  [{ slope: [0, 1], kind: "oneWay" }, outline(0, 16, 16, 0, 16, 16)],
  [{ slope: [0, 0.5] }, outline(0, 16, 16, 8, 16, 16)],
  [{ slope: [0.5, 1] }, outline(0, 8, 16, 0, 16, 16, 0, 16)],
  [{ slope: [0, 2] }, outline(0, 16, 8, 0, 16, 0, 16, 16)],
  [{ slope: [-3, 1] }, outline(12, 16, 16, 0, 16, 16)],
  [{ shapes: [{ x: 3, y: 9, width: 7.5, height: 7 }] }, outline(3, 9, 10.5, 9, 10.5, 16, 3, 16)],
  [{ shapes: [{ x: 7, y: 0, width: 1, height: 16 }] }, outline(7, 0, 8, 0, 8, 16, 7, 16)],
];

/** A walled room of every kind of tile, with boxes and segments off the grid. */
export function randomLevel(random: Random, origin: Point, columns = 14, rows = 10): RandomLevel {
  const map = new TileMap(origin), solids: Outline[] = [], ledges: Outline[] = [];
  const bounds = { ...origin, width: columns * 16, height: rows * 16 };
  const density = random.range(0.1, 0.4), wall = random.int(4, columns - 5);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const isRim = row % (rows - 1) === 0 || column % (columns - 1) === 0;
      if (!isRim && column !== wall && !random.chance(density)) continue;
      const [tile, shape] = isRim ? TILES[0] : column === wall ? TILES.at(-1)! : random.pick(TILES);
      const flipX = column !== wall && random.chance(0.5), flipY = !tile.kind && random.chance(0.3);
      map.set(column, row, { ...tile, flipX, flipY });
      if (tile.kind === "hazard") continue;
      (tile.kind ? ledges : solids).push(shape.map(({ x, y }) => ({
        x: origin.x + column * 16 + (flipX ? 16 - x : x),
        y: origin.y + row * 16 + (flipY ? 16 - y : y),
      })));
    }
  }
  for (let i = 0; i < 3; i++) {
    const polyline = [randomPoint(random, bounds), randomPoint(random, bounds)];
    map.addShape({ polyline }, { kind: i === 0 ? "oneWay" : "solid" });
    (i === 0 ? ledges : solids).push(polyline);
  }
  const box = { ...randomPoint(random, bounds), width: random.range(0, 30), height: 0.25 };
  map.addShape(box);
  solids.push(corners(box));
  return { map, solids, ledges, bounds };
}

export function randomPoint(random: Random, { x, y, width, height }: Rect): Point {
  return { x: x + random.range(0, width), y: y + random.range(0, height) };
}

/** `box`, grown by `margin` on every side. */
export function grow({ x, y, width, height }: Rect, margin: number): Rect {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** Whether a box and an outline share a point: an edge passes through the box, or rings it. */
export function intersects(box: Rect, shape: Outline): boolean {
  let isRinged = false;
  for (let i = 0; i < shape.length; i++) {
    const a = shape[i], b = shape[(i + 1) % shape.length];
    let from = 0, to = 1;
    for (let axis = 0; axis < 2 && from <= to; axis++) {
      const start = axis ? a.y - box.y : a.x - box.x, step = axis ? b.y - a.y : b.x - a.x;
      const size = axis ? box.height : box.width;
      if (step !== 0) {
        from = Math.max(from, Math.min(-start / step, (size - start) / step));
        to = Math.min(to, Math.max(-start / step, (size - start) / step));
      } else if (start < 0 || start > size) to = -1;
    }
    if (from <= to) return true;
    const isAstride = a.y > box.y !== b.y > box.y;
    if (isAstride && box.x < a.x + (b.x - a.x) * (box.y - a.y) / (b.y - a.y)) isRinged = !isRinged;
  }
  return isRinged && shape.length > 2;
}

/** Outlines with their bounds, so that a box is tested only against those near it. */
export class Outlines {
  readonly #all: { shape: Outline; left: number; right: number; top: number; bottom: number }[];

  constructor(shapes: Outline[]) {
    this.#all = shapes.map((shape) => {
      const xs = shape.map(({ x }) => x), ys = shape.map(({ y }) => y);
      const left = Math.min(...xs), right = Math.max(...xs);
      return { shape, left, right, top: Math.min(...ys), bottom: Math.max(...ys) };
    });
  }

  intersect(box: Rect): boolean {
    const { x, y, width, height } = box;
    for (const { shape, left, right, top, bottom } of this.#all) {
      if (top > y + height || bottom < y || left > x + width || right < x) continue;
      if (intersects(box, shape)) return true;
    }
    return false;
  }
}

/**
 * Numbers the rooms that a box of this size can be in, by flooding a raster of its positions. A
 * raster cell is closed only if every position in it is, so no box can ever change its room.
 */
export function findRooms(
  level: RandomLevel,
  width: number,
  height: number,
): (at: Point) => number {
  const CELL = 3, { bounds } = level, solids = new Outlines(level.solids);
  const columns = Math.ceil(bounds.width / CELL), rows = Math.ceil(bounds.height / CELL);
  const rooms = Int32Array.from({ length: columns * rows }, (_, cell) => {
    const x = bounds.x + (cell % columns + 1) * CELL;
    const y = bounds.y + (Math.floor(cell / columns) + 1) * CELL;
    const core = { x, y, width: width - CELL, height: height - CELL };
    return solids.intersect(grow(core, -1e-3)) ? -1 : 0;
  });
  for (let first = 0; first < rooms.length; first++) {
    for (const open = rooms[first] === 0 ? [first] : []; open.length > 0;) {
      const cell = open.pop()!;
      if (rooms[cell] !== 0) continue;
      rooms[cell] = first + 1;
      for (const row of [-columns, 0, columns]) {
        open.push(cell + row - 1, cell + row, cell + row + 1);
      }
    }
  }
  return ({ x, y }) =>
    rooms[Math.floor((y - bounds.y) / CELL) * columns + Math.floor((x - bounds.x) / CELL)];
}

/** Distance along a unit ray to the nearest edge of any outline, or `Infinity`. */
export function nearestEdge(start: Point, direction: Point, shapes: Outline[]): number {
  let nearest = Infinity;
  for (const shape of shapes) {
    shape.forEach((a, i) => {
      const b = shape[(i + 1) % shape.length], x = a.x - start.x, y = a.y - start.y;
      const turn = direction.x * (b.y - a.y) - direction.y * (b.x - a.x);
      const distance = (x * (b.y - a.y) - y * (b.x - a.x)) / turn;
      const part = (x * direction.y - y * direction.x) / turn;
      if (distance >= 0 && part >= 0 && part <= 1) nearest = Math.min(nearest, distance);
    });
  }
  return nearest;
}
