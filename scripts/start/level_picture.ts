import { boundsOf } from "../../platformer/levels/points.ts";
import type { Point, TileKind, TileMap } from "../../platformer/mod.ts";

/** The largest picture, in characters. A longer trail gets more tiles to a character. */
const MAX_COLUMNS = 96, MAX_ROWS = 40;

/** Characters of the level that are shown round the trail. */
const MARGIN = 4;

const MARKS: Record<TileKind, string> = { solid: "#", oneWay: "-", ladder: "H", hazard: "^" };

/** The part of a map that a trail passes through, as lines of text. The trail runs from S to G. */
export function drawTrail(map: TileMap, trail: readonly Point[]): string[] {
  const area = boundsOf(trail);
  const tiles = Math.ceil(Math.max(
    1,
    area.width / map.tileWidth / (MAX_COLUMNS - 2 * MARGIN),
    area.height / map.tileHeight / (MAX_ROWS - 2 * MARGIN),
  ));
  const width = tiles * map.tileWidth, height = tiles * map.tileHeight;
  const left = map.x + (Math.floor((area.x - map.x) / width) - MARGIN) * width;
  const top = map.y + (Math.floor((area.y - map.y) / height) - MARGIN) * height;
  const markAt = (column: number, row: number): string => {
    const middle = { x: left + (column + 0.5) * width, y: top + (row + 0.5) * height };
    const [shape] = map.shapes({
      x: middle.x,
      y: middle.y - 0.45 * height,
      width: 0,
      height: 0.9 * height,
    });
    return shape ? MARKS[shape.kind] : " ";
  };
  const rows = Array.from(
    { length: Math.ceil(area.height / height) + 2 * MARGIN + 1 },
    (_, row) =>
      Array.from(
        { length: Math.ceil(area.width / width) + 2 * MARGIN + 1 },
        (_, column) => markAt(column, row),
      ),
  );
  const put = ({ x, y }: Point, mark: string): void => {
    rows[Math.floor((y - top) / height)][Math.floor((x - left) / width)] = mark;
  };
  for (const point of trail) put(point, "·");
  put(trail[0], "S");
  put(trail.at(-1)!, "G");
  return rows.map((row) => row.join("").trimEnd());
}
