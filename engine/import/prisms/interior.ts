// Tells the inside of a mesh from the outside. Models are seldom watertight, because faces that
// nobody sees are left out, so each hole is capped unless it is a way in.

import { length } from "../../../core/math.ts";
import type { Island } from "./islands.ts";
import { Surface } from "./surface.ts";
import {
  append,
  areaVector,
  boundsOf,
  centreOf,
  magnitude,
  minus,
  unit,
  type Vec,
} from "../upright/triangles.ts";

/** The least height and width of a way in, and the least depth of the space behind it, in metres. */
const DOOR_HEIGHT = 0.9, DOOR_WIDTH = 0.5, ROOM_DEPTH = 1;

/** A face within this many metres of a hole plugs it. */
const PLUG_GAP = 0.05;

/** Upward, and a little askew so that it misses the edges of square models. */
const RAY: Vec = [0.0137, 1, 0.0291];

/** How far above a point its ray starts, in metres, so that a point on a bottom cap is inside. */
const LIFT = 1e-3;

/** The triangles from each edge of a rim to one point. They face outward. */
function fan(rim: readonly number[], apex: Vec): number[] {
  const triangles: number[] = [];
  for (let at = 0; at < rim.length; at += 6) {
    append(triangles, rim, at + 3, at + 6);
    append(triangles, rim, at, at + 3);
    append(triangles, apex);
  }
  return triangles;
}

/** How far along a ray the first face is, and whether the ray meets its back. */
function firstFace(mesh: Surface, from: Vec, ray: Vec): [distance: number, isBack: boolean] {
  let first: [number, boolean] = [Infinity, false];
  mesh.cast(from, ray, (_, distance, exit) => {
    if (distance < first[0]) first = [distance, exit > 0];
  });
  return first;
}

/** Whether a hole is a door or an open roof, with nothing over it and room behind it. */
function isWayIn(mesh: Surface, rim: readonly number[]): boolean {
  const [min, max] = boundsOf(rim), [x, y, z] = minus(max, min);
  if (length(x, z) < DOOR_WIDTH) return false;
  const centre = centreOf(rim), cap = fan(rim, centre), facing: Vec = [0, 0, 0];
  for (let at = 0; at < cap.length; at += 9) {
    areaVector(cap, at).forEach((part, axis) => facing[axis] += part);
  }
  // A crack has no area, and nor has the rim of a sheet that winds about.
  if (magnitude(facing) < DOOR_WIDTH * DOOR_WIDTH) return false;
  const outward = unit(unit(facing).map((part, axis) => part + RAY[axis] / 100) as Vec);
  const isRoof = outward[1] > 0.7;
  if (!isRoof && y < DOOR_HEIGHT) return false;
  const within = centre.map((value, axis) => value - PLUG_GAP * outward[axis]) as Vec;
  const [gap, isBack] = firstFace(mesh, within, outward);
  if (gap <= 2 * PLUG_GAP || (isBack && isRoof)) return false;
  return isRoof || firstFace(mesh, within, minus([0, 0, 0], outward))[0] >= ROOM_DEPTH;
}

/** A cap on the bottom stays level, even where its rim rises round a notch. */
function capsOf({ rims, bounds: [[, bottom]] }: Island): number[] {
  return rims.flatMap((rim) => {
    const apex = centreOf(rim);
    if (boundsOf(rim)[0][1] === bottom) apex[1] = bottom;
    return fan(rim, apex);
  });
}

export class Interior {
  readonly #surfaces: Surface[];
  /** For each island, the size of its bounds; 0 if it has no inside. */
  readonly #sizes: number[];
  readonly #windings: Int32Array;

  /** `mesh` holds the triangles of `islands`, in the same order. */
  constructor(mesh: Surface, islands: readonly Island[]) {
    this.#sizes = islands.map(({ bounds: [min, max], openings }) => {
      return openings.some((rim) => isWayIn(mesh, rim)) ? 0 : magnitude(minus(max, min));
    });
    const caps = islands.map((island, i) => this.#sizes[i] > 0 ? capsOf(island) : []);
    this.#surfaces = [mesh, new Surface(caps)];
    this.#windings = new Int32Array(islands.length);
  }

  /** The smallest island round a point decides: one that faces inward is a room. */
  contains(point: Vec): boolean {
    const sizes = this.#sizes, windings = this.#windings, crossed: number[] = [];
    const from: Vec = [point[0], point[1] + LIFT, point[2]];
    for (const surface of this.#surfaces) {
      surface.cast(from, RAY, (island, _, exit) => {
        windings[island] += exit;
        crossed.push(island);
      });
    }
    let inside = false, smallest = Infinity;
    for (const island of crossed) {
      if (windings[island] !== 0 && sizes[island] > 0 && sizes[island] < smallest) {
        smallest = sizes[island];
        inside = windings[island] > 0;
      }
      windings[island] = 0;
    }
    return inside;
  }
}
