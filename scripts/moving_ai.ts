// Reads the grid benchmark formats of Moving AI (N. R. Sturtevant, "Benchmarks for Grid-Based
// Pathfinding", IEEE TCIAIG 4(2), 2012).

import type { Obstacle } from "../grid/mod.ts";
import { BoxHitbox } from "../hitboxes/mod.ts";

export interface GridMap {
  width: number;
  height: number;
  /** Row-major; 1 where a tile cannot be walked. */
  blocked: Uint8Array;
}

export interface Scenario {
  start: { x: number; y: number };
  goal: { x: number; y: number };
  /** The optimal length: 8 ways, no corner cutting. */
  length: number;
}

const HEADER = /^\s*type\s+\S+\s+height\s+(\d+)\s+width\s+(\d+)\s+map\s*/;

/** Parses a .map file. `name` is for errors. */
export function parseMap(text: string, name: string): GridMap {
  const header = HEADER.exec(text);
  if (!header) {
    throw new SyntaxError(
      `${name} is not a Moving AI map: it must start with the lines type, height, width and map`,
    );
  }
  const height = Number(header[1]), width = Number(header[2]);
  const rows = text.slice(header[0].length).split(/\s+/).filter((row) => row !== "");
  if (rows.length !== height) {
    const fault = rows.length < height ? "is cut off" : "is too long";
    throw new SyntaxError(`${name} ${fault}: it has ${rows.length} rows and declares ${height}`);
  }
  rows.forEach((row, y) => {
    if (row.length !== width) {
      const fault = y === height - 1 && row.length < width ? "is cut off" : "is ragged";
      throw new SyntaxError(`${name} ${fault}: row ${y + 1} has ${row.length} of ${width} tiles`);
    }
    const x = row.search(/[^.GS@OTW]/);
    if (x < 0) return;
    throw new SyntaxError(
      `${name} has the unknown tile "${row[x]}" in row ${y + 1}, column ${x + 1}`,
    );
  });
  const blocked = Uint8Array.from(rows.join(""), (tile) => ".GS".includes(tile) ? 0 : 1);
  return { width, height, blocked };
}

/** Parses a .scen file. */
export function parseScenarios(text: string): Scenario[] {
  return text.trim().split("\n").slice(1).map((line) => {
    const [x, y, goalX, goalY, length] = line.trim().split(/\s+/).slice(4).map(Number);
    return { start: { x, y }, goal: { x: goalX, y: goalY }, length };
  });
}

/**
 * The walls of a map as few boxes, with a frame one tile thick round it. Tile (x, y) covers x to
 * x + 1 on the x axis and y to y + 1 on the z axis, times `tileSize`.
 */
export function mapObstacles(map: GridMap, tileSize: number, wallHeight: number): Obstacle[] {
  const { width, height, blocked } = map, obstacles: Obstacle[] = [];
  const taken = new Uint8Array((width + 2) * (height + 2));
  const at = (x: number, y: number): number => (y + 1) * (width + 2) + x + 1;
  const isLeft = (x: number, y: number): boolean =>
    x <= width && y <= height && !taken[at(x, y)] &&
    (x < 0 || y < 0 || x === width || y === height || blocked[y * width + x] !== 0);

  for (let y = -1; y <= height; y++) {
    for (let x = -1; x <= width; x++) {
      if (!isLeft(x, y)) continue;
      let columns = 1, rows = 1;
      while (isLeft(x + columns, y)) columns++;
      const span = Array.from({ length: columns }, (_, i) => x + i);
      while (span.every((column) => isLeft(column, y + rows))) rows++;
      for (let row = y; row < y + rows; row++) taken.fill(1, at(x, row), at(x + columns, row));
      const hitbox = new BoxHitbox({
        center: {
          x: (x + columns / 2) * tileSize,
          y: wallHeight / 2,
          z: (y + rows / 2) * tileSize,
        },
        size: [columns * tileSize, wallHeight, rows * tileSize],
      });
      obstacles.push({ id: `wall ${x},${y}`, type: "static", hitbox });
    }
  }
  return obstacles;
}
