// From the shapes that editors draw to the outlines that a TileMap takes.

import { checkPoint2, checkType, refuse } from "../../core/check.ts";
import { cos, length, sin, TURN } from "../../core/math.ts";
import { warnOfKeys } from "../../core/options.ts";
import { slopeOutline } from "../geometry/outline.ts";
import { checkRect, type Point, type Rect } from "../rect.ts";
import type { TileGeometry } from "../tile.ts";
import type { LevelFlips, LevelObject, LevelTile } from "./level.ts";
import { boundsOf, cornersOf } from "./points.ts";
import { BUILD } from "./selector.ts";

/**
 * A cell's collision shape: outlines in pixels from the unflipped tile's top-left corner, or a
 * floor slope by its height at the left and right edges, in tile heights, which `flipY` makes a
 * ceiling. An empty list is no collision at all.
 */
export type LevelCellShape =
  | TileGeometry
  | readonly TileGeometry[]
  | { slope: readonly [left: number, right: number]; flipX?: boolean; flipY?: boolean };

/** Points that are joined by edges. */
export interface Path {
  points: readonly Point[];
  isClosed: boolean;
}

/** Sides of the polygon that stands for a circle. It strays at most 2% of the radius. */
export const ROUND_SIDES = 16;

/** The path round an object, or undefined if it is a point, text, or has no size. */
export function pathOf({ shape, points, width, height }: LevelObject): Path | undefined {
  if (shape === "text" || (width === 0 && height === 0)) return undefined;
  const isRound = shape === "ellipse" || shape === "capsule";
  return { points: isRound ? roundOff(points, shape) : points, isClosed: shape !== "polyline" };
}

/** The point at parts `u` across and `v` down a box with the given corners. */
function within([origin, across, , down]: readonly Point[], u: number, v: number): Point {
  return {
    x: origin.x + (across.x - origin.x) * u + (down.x - origin.x) * v,
    y: origin.y + (across.y - origin.y) * u + (down.y - origin.y) * v,
  };
}

/** A box with a quarter of an ellipse in each corner. */
function roundOff(corners: readonly Point[], shape: "ellipse" | "capsule"): Point[] {
  const [width, height] = [corners[1], corners[3]]
    .map(({ x, y }) => length(x - corners[0].x, y - corners[0].y));
  const [radiusU, radiusV] = [width, height]
    .map((size) => shape === "capsule" && size > 0 ? Math.min(width, height) / size / 2 : 0.5);
  const steps = ROUND_SIDES / 4;
  return [[1, 1], [0, 1], [0, 0], [1, 0]].flatMap(([right, low], quarter) =>
    Array.from({ length: steps + 1 }, (_, step) => {
      const angle = (quarter * steps + step) / ROUND_SIDES * TURN;
      const u = (right ? 1 - radiusU : radiusU) + radiusU * cos(angle);
      return within(corners, u, (low ? 1 - radiusV : radiusV) + radiusV * sin(angle));
    })
  );
}

/** Moves a path from a tile's own pixels to where the tile is drawn, flipping it with the tile. */
export function ontoTile(
  { points, isClosed }: Path,
  { frame }: LevelTile,
  { flipX, flipY, flipDiagonal }: LevelFlips,
  [origin, across, , down]: readonly Point[],
): Path {
  const width = flipDiagonal ? frame.height : frame.width;
  const height = flipDiagonal ? frame.width : frame.height;
  // The corners of one pixel. For a tile at its own size, these keep every coordinate exact.
  const pixel = (corner: Point, size: number): Point => ({
    x: (corner.x - origin.x) / size,
    y: (corner.y - origin.y) / size,
  });
  const right = pixel(across, width), below = pixel(down, height);
  return {
    isClosed,
    points: points.map((point) => {
      let x = flipDiagonal ? point.y : point.x, y = flipDiagonal ? point.x : point.y;
      if (flipX) x = width - x;
      if (flipY) y = height - y;
      return {
        x: origin.x + (x * right.x + y * below.x),
        y: origin.y + (x * right.y + y * below.y),
      };
    }),
  };
}

/** Checks what the `shape` option returned for a tile of the size of `frame`. */
export function pathsOfShape(shape: LevelCellShape, frame: Rect): Path[] {
  const name = "what shape returns";
  checkType(BUILD, name, shape, "object");
  if (Array.isArray(shape)) return shape.flatMap((one) => pathsOfShape(one, frame));
  if ("slope" in shape) {
    const { width, height } = frame,
      { slope, flipX, flipY } = warnOfKeys(BUILD, name, shape, ["slope", "flipX", "flipY"]);
    const points = slopeOutline(BUILD, slope, width, height).polygon
      .map(({ x, y }) => ({ x: flipX ? width - x : x, y: flipY ? height - y : y }));
    return [{ points, isClosed: true }];
  }
  const geometry = shape as TileGeometry;
  if (!("polygon" in geometry || "polyline" in geometry)) {
    return [{ points: cornersOf(checkRect(BUILD, name, geometry)), isClosed: true }];
  }
  const points = "polygon" in geometry ? geometry.polygon : geometry.polyline;
  if (!Array.isArray(points)) refuse(BUILD, `the points of ${name}`, "an array", points, "object");
  for (const point of points) checkPoint2(BUILD, `each point of ${name}`, point);
  return [{ points, isClosed: "polygon" in geometry }];
}

/** A path as a TileMap takes it, moved by `offset`. */
export function toGeometry(path: Path, offset: Point): TileGeometry {
  const points = path.points.map(({ x, y }) => ({ x: x + offset.x, y: y + offset.y }));
  if (!path.isClosed) return { polyline: points };
  return isUprightBox(points) ? boundsOf(points) : { polygon: points };
}

function isUprightBox(points: readonly Point[]): boolean {
  if (points.length !== 4) return false;
  const [a, b, c, d] = points;
  return (a.y === b.y && b.x === c.x && c.y === d.y && d.x === a.x) ||
    (a.x === b.x && b.y === c.y && c.x === d.x && d.y === a.y);
}
