// The questions that a game asks of a floor, other than paths.

import { length } from "../../core/math.ts";
import { Vector3 } from "../../core/three.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import { type Agent, distance } from "../agent.ts";
import { around } from "../areas.ts";
import { readPoint } from "../goal.ts";
import type { Task } from "../survey.ts";
import type { Floor } from "./floor.ts";
import { Nearness } from "./nearness.ts";
import { BOX, type Polygon } from "./polygon.ts";
import type { Extras } from "./polygon_search.ts";
import { Router } from "./router.ts";
import { approach, findStart } from "./stands.ts";

/** With no `maxDistance`, a random point may be at least this many metres away. */
const LEAST_RANGE = 10;
/** Random points that may turn out too far or over an edge before it gives up. */
const MOST_DRAWS = 1000;

function positionAt({ radius }: Agent, { x, y, z }: Point3): Vector3 {
  return new Vector3(x, y + radius, z);
}

/** The nearest `position` to a point, which may be at floor or at body height. */
export function* nearestWalkable(floor: Floor, point: Point3, range: number): Task<Vector3 | null> {
  const { agent } = floor, { radius } = agent;
  // From the soles up to the `position`, any height is as near as any other.
  const gapTo = ({ x, y, z }: Point3): number =>
    length(length(x - point.x, z - point.z), Math.max(0, y - point.y, point.y - y - radius));
  const spots = new Nearness(floor, point, range + radius + 3 * floor.cell);
  const places = [(yield* floor.locate(point)) ?? readPoint(agent, point).stand];
  const spot = yield* spots.next();
  if (spot) places.push(approach(floor, spot, point));
  const [best] = places.filter((place) => place !== null)
    .filter((place) => gapTo(place) <= range)
    .sort((a, b) => gapTo(a) - gapTo(b));
  return best ? positionAt(agent, best) : null;
}

/** A `position` within `range` of a point that can be reached from there, picked evenly by area. */
export function* randomWalkable(
  floor: Floor,
  extras: Extras,
  from: Point3,
  range: number | undefined,
  random: () => number,
): Task<Vector3 | null> {
  const { agent } = floor, start = (yield* findStart(floor, from, extras.leaps))?.spot;
  if (!start) return null;
  const { minX, minZ, maxX, maxZ } = agent.survey.extent;
  const corner = length(
    Math.max(from.x - minX, maxX - from.x, 0),
    Math.max(from.z - minZ, maxZ - from.z, 0),
  );
  const reach = range ?? Math.max(LEAST_RANGE, corner),
    area = floor.cellsOf(around(from.x, from.z, reach));
  const router = new Router(floor, start, start, extras);

  // Each rectangle, cut to the square round the range, with its area.
  let pieces: { polygon: Polygon; x: number; z: number; dx: number; dz: number }[] = [];
  for (const polygon of yield* floor.polygonsIn(area)) {
    if (polygon.low > from.y + reach || polygon.high + agent.radius < from.y - reach) continue;
    for (let at = 0; at < polygon.boxes.length; at += BOX) {
      const [x, z] = polygon.nearestIn(at, area.minX, area.minZ);
      const [toX, toZ] = polygon.nearestIn(at, area.maxX, area.maxZ);
      if (toX > x && toZ > z) pieces.push({ polygon, x, z, dx: toX - x, dz: toZ - z });
    }
  }
  for (let draws = 0; pieces.length > 0 && draws < MOST_DRAWS;) {
    let left = random() * pieces.reduce((sum, { dx, dz }) => sum + dx * dz, 0);
    const { polygon, x, z, dx, dz } = pieces.find(({ dx, dz }) => (left -= dx * dz) < 0) ??
      pieces[0];
    const spot = floor.spotAt(polygon, x + dx * random(), z + dz * random());
    const position = positionAt(agent, spot);
    const isTaken = floor.backlog.meets(around(spot.x, spot.z, agent.clearance));
    if (
      (range !== undefined && distance(position, from) > reach) || isTaken ||
      !agent.isSupported(spot)
    ) {
      draws++;
    } else if (
      router.isJoined(polygon) ||
      (yield* router.route([{ from: spot, to: spot, via: [spot], price: 0 }]))
    ) {
      return position;
    } else pieces = pieces.filter((piece) => piece.polygon !== polygon);
  }
  // There is next to no room, so it stays where it is.
  const own = positionAt(agent, start);
  return distance(own, from) <= reach ? own : null;
}
