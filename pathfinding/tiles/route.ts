// A route is a list of tiles from the start to the goal, both included.

import { length } from "../../core/math.ts";
import { slidesFreely, type Tiles } from "./tiles.ts";

/** Every tile of the route that a search left in `parents`. */
export function traceRoute(tiles: Tiles, parents: Int32Array, goal: number): number[] {
  const route = [goal];
  for (let tile = goal; parents[tile] !== tile;) {
    const parent = parents[tile];
    const dx = tiles.column(parent) - tiles.column(tile), dy = tiles.row(parent) - tiles.row(tile);
    const stepX = Math.sign(dx), stepY = Math.sign(dy) * tiles.stride;
    // Backward, the straight part of a jump comes before the diagonal part.
    const excess = Math.abs(dx) - Math.abs(dy), straight = excess > 0 ? stepX : stepY;
    for (let i = Math.abs(excess); i > 0; i--) route.push(tile += straight);
    while (tile !== parent) route.push(tile += stepX + stepY);
  }
  return route.reverse();
}

/** The corners that are left when a route is pulled tight. */
export function smoothRoute({ kinds, stride }: Tiles, route: number[]): number[] {
  const last = route.length - 1;
  const turns = route.filter((tile, i) =>
    i === 0 || i === last || tile - route[i - 1] !== route[i + 1] - tile
  );
  const corners = [route[0]];
  for (let i = 1; i < turns.length; i++) {
    corners.push(turns[i]);
    while (corners.length > 2 && slidesFreely(kinds, stride, corners.at(-3)!, turns[i])) {
      corners.splice(-2, 1);
    }
  }
  return corners;
}

/** The length of a route, in tiles. */
export function routeLength(tiles: Tiles, route: number[]): number {
  let total = 0;
  for (let i = 1; i < route.length; i++) {
    const from = route[i - 1], to = route[i];
    total += length(tiles.column(to) - tiles.column(from), tiles.row(to) - tiles.row(from));
  }
  return total;
}
