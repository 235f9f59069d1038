// How the triangles of a mesh are joined: which form islands, and which islands enclose a solid.

import { length } from "../../core/math.ts";
import { append, areaVector, AXES, span, UP } from "./triangles.ts";

/** Vertices are joined on a lattice this fine, in metres: a few times the error of a 32-bit float. */
const WELD = 1e-4;

/** The least height and width, in metres, of a hole that somebody might walk through. */
const DOOR_HEIGHT = 0.9, DOOR_WIDTH = 0.5;

/** Triangles that are joined by their vertices. */
export interface Island {
  triangles: number[];
  /** Whether they have an inside. A missing bottom or a small hole does not spoil that. */
  encloses: boolean;
}

/** Numbers distinct triples of integers from 0. An open-addressed hash table. */
class Triples {
  readonly keys: Int32Array;
  readonly #slots: Int32Array;
  count: number = 0;

  constructor(capacity: number) {
    this.keys = new Int32Array(3 * capacity);
    this.#slots = new Int32Array(2 << (32 - Math.clz32(capacity)));
  }

  number(a: number, b: number, c: number): number {
    const keys = this.keys, slots = this.#slots, mask = slots.length - 1;
    const hash = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b) + Math.imul(c, 0xc2b2ae35);
    for (let slot = (hash ^ hash >>> 15) & mask;; slot = (slot + 1) & mask) {
      if (slots[slot] === 0) {
        keys[3 * this.count] = a;
        keys[3 * this.count + 1] = b;
        keys[3 * this.count + 2] = c;
        slots[slot] = ++this.count;
      }
      const n = slots[slot] - 1;
      if (keys[3 * n] === a && keys[3 * n + 1] === b && keys[3 * n + 2] === c) return n;
    }
  }
}

/** Union–find. */
class Sets {
  readonly #parents: Int32Array;

  constructor(count: number) {
    this.#parents = new Int32Array(count).map((_, i) => i);
  }

  find(item: number): number {
    const parents = this.#parents;
    while (parents[item] !== item) item = parents[item] = parents[parents[item]];
    return item;
  }

  join(a: number, b: number): void {
    this.#parents[this.find(a)] = this.find(b);
  }
}

/** For each corner of each triangle, the first corner that is in the same place. */
function weld(triangles: readonly number[]): Int32Array {
  const count = triangles.length / 3, places = new Triples(count), firsts: number[] = [];
  const snap = (at: number): number => Math.round(triangles[at] / WELD) | 0;
  return new Int32Array(count).map((_, corner) =>
    firsts[places.number(snap(3 * corner), snap(3 * corner + 1), snap(3 * corner + 2))] ??= corner
  );
}

/** The edges, as pairs of welded corners, that no other triangle runs back along. */
function openEdges(corners: Int32Array): [from: number, to: number][] {
  const edges = new Triples(corners.length), balances = new Int32Array(corners.length);
  corners.forEach((from, i) => {
    const to = corners[i % 3 === 2 ? i - 2 : i + 1];
    balances[edges.number(Math.min(from, to), Math.max(from, to), 0)] += Math.sign(to - from);
  });
  const open: [number, number][] = [];
  for (let edge = 0; edge < edges.count; edge++) {
    const low = edges.keys[3 * edge], high = edges.keys[3 * edge + 1];
    if (balances[edge] !== 0) open.push(balances[edge] > 0 ? [low, high] : [high, low]);
  }
  return open;
}

export function findIslands(triangles: readonly number[]): Island[] {
  const corners = weld(triangles), joined = new Sets(corners.length);
  corners.forEach((corner, i) => joined.join(corner, corners[i - i % 3]));
  const islands = new Map<number, Island>();
  for (let i = 0; i < corners.length; i += 3) {
    const root = joined.find(corners[i]);
    if (!islands.has(root)) islands.set(root, { triangles: [], encloses: true });
    append(islands.get(root)!.triangles, triangles, 3 * i, 3 * i + 9);
  }

  const bottoms = new Map<number, number>();
  for (const [root, island] of islands) {
    const [bottom, top] = span(island.triangles, UP);
    bottoms.set(root, bottom + WELD);
    island.encloses = top - bottom > WELD;
  }
  // The rim of a missing bottom would join every doorway into one hole, so it is left out.
  const rims = openEdges(corners).filter((ends) =>
    ends.some((corner) => triangles[3 * corner + 1] > bottoms.get(joined.find(corner))!)
  );
  const rimSets = new Sets(corners.length), holes = new Map<number, number[]>();
  for (const [from, to] of rims) rimSets.join(from, to);
  for (const corner of rims.flat()) {
    const root = rimSets.find(corner);
    if (!holes.has(root)) holes.set(root, []);
    append(holes.get(root)!, triangles, 3 * corner, 3 * corner + 3);
  }
  for (const [corner, rim] of holes) {
    const [x, y, z] = AXES.map((axis) => span(rim, axis)).map(([min, max]) => max - min);
    if (y < DOOR_HEIGHT || length(x, z) < DOOR_WIDTH) continue;
    islands.get(joined.find(corner))!.encloses = false;
  }
  return [...islands.values()];
}

/** The outline round the triangles that face up, if it is a single loop. */
export function topOutline(triangles: readonly number[]): number[] | undefined {
  const tops: number[] = [];
  for (let at = 0; at < triangles.length; at += 9) {
    const [x, y, z] = areaVector(triangles, at);
    if (y > 0.01 * length(x, z)) append(tops, triangles, at, at + 9);
  }
  const edges = openEdges(weld(tops)), next = new Map(edges), outline: number[] = [];
  for (let corner = edges[0]?.[0]; next.has(corner);) {
    outline.push(tops[3 * corner], tops[3 * corner + 2]);
    const to = next.get(corner)!;
    next.delete(corner);
    corner = to;
  }
  return edges.length > 2 && outline.length === 2 * edges.length ? outline : undefined;
}
