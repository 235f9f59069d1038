// The 3D part of `deno task start`: a character is sent across a map of tiles.

import { PhysicsEngine } from "../../engine/mod.ts";
import type { PointXZ } from "../../hitboxes/mod.ts";
import { type GridMap, mapObstacles, parseMap } from "../moving_ai.ts";

const TILE = 2, WALL_HEIGHT = 3, RADIUS = 0.5, FRAME = 1 / 60;
/** The picture is at most this many characters wide. */
const COLUMNS = 96;

const BUILT_IN = `type octile
height 11
width 44
map
.........@..............@...................
.........@..............@...................
...@@@...@....@@....@...@....@@@@@@@@@@@....
...@@@...@....@@....@........@.........@....
.........@..........@........@.........@....
@@@@@..@@@..........@@@@@....@...@@@...@....
.........@...@@@@...@...@........@.....@....
..@......@......@...@...@....@...@.....@....
..@@@@@@@@@@@...@...@@.@@@@@@@...@@@@@@@....
................@............@..............
................@............@..............
`;

/** The open tile that is the most steps from `from`, and how many tiles can be reached. */
function furthestTile(
  { width, blocked }: GridMap,
  from: number,
  seen = new Uint8Array(blocked.length),
): { tile: number; count: number } {
  const queue = [from];
  seen[from] = 1;
  for (const tile of queue) {
    const x = tile % width;
    for (
      const next of [
        tile - width,
        tile + width,
        x > 0 ? tile - 1 : -1,
        x < width - 1 ? tile + 1 : -1,
      ]
    ) {
      if (blocked[next] !== 0 || seen[next]) continue;
      seen[next] = 1;
      queue.push(next);
    }
  }
  return { tile: queue.at(-1)!, count: queue.length };
}

/** The ends of a long route through the largest open region, or `null` if it has under two tiles. */
function longRoute(map: GridMap): [from: PointXZ, to: PointXZ] | null {
  const seen = new Uint8Array(map.blocked.length);
  let largest = { tile: 0, count: 1 };
  map.blocked.forEach((isBlocked, tile) => {
    const region = isBlocked || seen[tile] ? largest : furthestTile(map, tile, seen);
    if (region.count > largest.count) largest = region;
  });
  if (largest.count < 2) return null;
  const center = (tile: number): PointXZ => ({
    x: (tile % map.width + 0.5) * TILE,
    z: (Math.floor(tile / map.width) + 0.5) * TILE,
  });
  return [center(furthestTile(map, largest.tile).tile), center(largest.tile)];
}

/** From the character's side to the nearest wall tile, worked out from the map alone. */
function clearance({ width, height, blocked }: GridMap, { x, z }: PointXZ): number {
  let least = TILE;
  for (let row = Math.floor(z / TILE) - 1; row <= z / TILE + 1; row++) {
    for (let column = Math.floor(x / TILE) - 1; column <= x / TILE + 1; column++) {
      const isOutside = row < 0 || column < 0 || row >= height || column >= width;
      if (!isOutside && !blocked[row * width + column]) continue;
      const gap = (value: number, tile: number): number =>
        Math.max(0, Math.abs(value - (tile + 0.5) * TILE) - TILE / 2);
      least = Math.min(least, Math.hypot(gap(x, column), gap(z, row)));
    }
  }
  return least - RADIUS;
}

function picture({ width, height, blocked }: GridMap, track: PointXZ[]): string {
  // A character cell is about twice as tall as it is wide.
  const across = Math.ceil(width / COLUMNS), down = across > 1 ? 2 * across : 1;
  const rows = Array.from({ length: Math.ceil(height / down) }, (_, row) => {
    return Array.from({ length: Math.ceil(width / across) }, (_, column): string => {
      const x = Math.min(width - 1, column * across + (across >> 1));
      return blocked[Math.min(height - 1, row * down + (down >> 1)) * width + x] ? "#" : " ";
    });
  });
  const mark = ({ x, z }: PointXZ, character: string): void => {
    rows[Math.floor(z / TILE / down)][Math.floor(x / TILE / across)] = character;
  };
  for (const point of track) mark(point, "*");
  mark(track[0], "S");
  mark(track.at(-1)!, "G");
  const border = "#".repeat(rows[0].length + 2);
  return [border, ...rows.map((row) => `#${row.join("")}#`), border].join("\n");
}

/** Prints a walk along a long route of a map, and returns whether the character arrived unharmed. */
export function showMapWalk(map: GridMap, name: string): boolean {
  const route = longRoute(map);
  if (!route) {
    console.error(`${name} has no two open tiles side by side to walk between`);
    return false;
  }
  const [from, to] = route, engine = new PhysicsEngine();
  const walls = mapObstacles(map, TILE, WALL_HEIGHT);
  for (const wall of walls) engine.addObstacle(wall);
  const player = engine.createCharacterController({ ...from, y: RADIUS });
  const { position } = player.getState();

  const planning = performance.now();
  const trip = engine.moveTo({ ...to, y: 0 });
  const walking = performance.now(), track = [from];
  while (trip.status === "walking") {
    player.update({}, FRAME);
    track.push({ x: position.x, z: position.z });
  }
  const steps = track.length - 1, stepTime = (performance.now() - walking) / steps;

  let length = 0, least = Infinity;
  track.forEach((point, i) => {
    if (i > 0) length += Math.hypot(point.x - track[i - 1].x, point.z - track[i - 1].z);
    least = Math.min(least, clearance(map, point));
  });
  console.log(`A walk through ${name}: ${map.width} × ${map.height} tiles, ${walls.length} boxes`);
  console.log(picture(map, track));
  console.log(`outcome          ${trip.status}`);
  console.log(`length           ${length.toFixed(1)} m by ${trip.path.length} waypoints`);
  console.log(`planning time    ${(walking - planning).toFixed(1)} ms, unprepared`);
  if (steps === 0) return false;
  console.log(
    `time per step    ${(stepTime * 1000).toFixed(1)} µs over ${steps} steps, warm-up included`,
  );
  console.log(`least clearance  ${(least * 1000).toFixed(2)} mm`);
  return trip.status === "arrived" && least >= 0 &&
    Math.hypot(position.x - to.x, position.z - to.z) < 0.15;
}

/** The same on the built-in level. */
export function showBuiltInWalk(): boolean {
  return showMapWalk(parseMap(BUILT_IN, "the built-in level"), "the built-in level");
}
