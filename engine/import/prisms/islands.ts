// The connected parts of a mesh, and where they have holes.

import { findShells, listIn, nextCorner, Sets, Triples, WELD, weld } from "../upright/edges.ts";
import { append, boundsOf, type Vec } from "../upright/triangles.ts";

/** Triangles that are joined by their edges. */
export interface Island {
  triangles: number[];
  bounds: [min: Vec, max: Vec];
  /** The edges round each hole, as six numbers each. */
  rims: number[][];
  /** The same without the rim of a missing bottom, which would join every doorway into one hole. */
  openings: number[][];
}

/** The ends of some edges, in one list for each connected run of them. */
function chain(edges: number[], triangles: readonly number[], corners: Int32Array): number[][] {
  if (edges.length === 0) return [];
  const ends = edges.flatMap((corner) => [corner, nextCorner(corner)]);
  const places = new Triples(ends.length), joined = new Sets(ends.length);
  const numbers = ends.map((corner) => places.number(corners[corner], 0, 0));
  for (let i = 0; i < ends.length; i += 2) joined.join(numbers[i], numbers[i + 1]);
  const runs = new Map<number, number[]>();
  ends.forEach((corner, i) => {
    append(listIn(runs, joined.find(numbers[i])), triangles, 3 * corner, 3 * corner + 3);
  });
  return [...runs.values()];
}

export function findIslands(all: readonly number[]): Island[] {
  const corners = weld(all);
  return findShells(all, corners).map(({ triangles, open }) => {
    const bounds = boundsOf(triangles), bottom = bounds[0][1] + WELD;
    const raised = open.filter((corner) =>
      Math.max(all[3 * corner + 1], all[3 * nextCorner(corner) + 1]) > bottom
    );
    return {
      triangles,
      bounds,
      rims: chain(open, all, corners),
      openings: chain(raised, all, corners),
    };
  });
}
