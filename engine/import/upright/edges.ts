// How the triangles of a mesh are joined by their edges.

import { length } from "../../../core/math.ts";
import { appendTriangle, areaVector, dot, PARALLEL, unit, type Vec } from "./triangles.ts";

/** Vertices are joined on a lattice this fine, in metres: a few times the error of a 32-bit float. */
export const WELD = 1e-4;

/** Numbers distinct triples of integers from 0. An open-addressed hash table. */
export class Triples {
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
export class Sets {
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
export function weld(triangles: readonly number[]): Int32Array {
  const count = triangles.length / 3, places = new Triples(count), firsts: number[] = [];
  const snap = (at: number): number => Math.round(triangles[at] / WELD) | 0;
  return new Int32Array(count).map((_, corner) =>
    firsts[places.number(snap(3 * corner), snap(3 * corner + 1), snap(3 * corner + 2))] ??= corner
  );
}

export function nextCorner(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

/**
 * For the edge that leaves each corner, the one that runs back along it, or −1. Pairs are made in
 * order and never back to back, so objects that touch in a merged mesh come apart again.
 */
function pairEdges(triangles: readonly number[], corners: Int32Array): Int32Array {
  const count = corners.length, edges = new Triples(count), twins = new Int32Array(count).fill(-1);
  const waiting = new Int32Array(count).fill(-1);
  const facing = (corner: number): Vec => unit(areaVector(triangles, 3 * (corner - corner % 3)));
  corners.forEach((from, corner) => {
    const to = corners[nextCorner(corner)];
    if (from === to) return void (twins[corner] = corner);
    const edge = edges.number(Math.min(from, to), Math.max(from, to), 0), other = waiting[edge];
    const pairs = other >= 0 && corners[other] === to &&
      dot(facing(corner), facing(other)) > -PARALLEL;
    waiting[edge] = pairs ? -1 : corner;
    if (!pairs) return;
    twins[corner] = other;
    twins[other] = corner;
  });
  return twins;
}

/** The corners whose edges have no twin. */
function openEdges(twins: Int32Array): number[] {
  const open: number[] = [];
  twins.forEach((twin, corner) => twin < 0 && open.push(corner));
  return open;
}

export function listIn(lists: Map<number, number[]>, key: number): number[] {
  return lists.get(key) ?? lists.set(key, []).get(key)!;
}

/** Triangles that are joined by their edges, and to no others. */
export interface Shell {
  triangles: number[];
  /** The corners, numbered through the whole mesh, whose edges have no twin. */
  open: number[];
}

/** The connected parts of a mesh. `corners` is what `weld` gives for it. */
export function findShells(all: readonly number[], corners: Int32Array = weld(all)): Shell[] {
  const twins = pairEdges(all, corners), joined = new Sets(all.length / 9);
  const faceOf = (corner: number): number => Math.floor(corner / 3);
  twins.forEach((twin, corner) => twin > corner && joined.join(faceOf(corner), faceOf(twin)));
  const faces = new Map<number, number[]>(), edges = new Map<number, number[]>();
  for (let at = 0; at < all.length; at += 9) {
    appendTriangle(listIn(faces, joined.find(at / 9)), all, at);
  }
  for (const corner of openEdges(twins)) listIn(edges, joined.find(faceOf(corner))).push(corner);
  return Array.from(faces, ([root, triangles]) => ({ triangles, open: edges.get(root) ?? [] }));
}

/** Whether every edge has a twin that runs back along it. */
export function isClosed(triangles: readonly number[]): boolean {
  return !pairEdges(triangles, weld(triangles)).includes(-1);
}

/** The outline round the triangles that face up, if it is a single loop. */
export function topOutline(triangles: readonly number[]): number[] | undefined {
  const tops: number[] = [];
  for (let at = 0; at < triangles.length; at += 9) {
    const [x, y, z] = areaVector(triangles, at);
    if (y > 0.01 * length(x, z)) appendTriangle(tops, triangles, at);
  }
  const corners = weld(tops), edges = openEdges(pairEdges(tops, corners)), outline: number[] = [];
  const next = new Map(edges.map((corner) => [corners[corner], corners[nextCorner(corner)]]));
  for (let corner = corners[edges[0]]; next.has(corner);) {
    outline.push(tops[3 * corner], tops[3 * corner + 2]);
    const to = next.get(corner)!;
    next.delete(corner);
    corner = to;
  }
  return edges.length > 2 && outline.length === 2 * edges.length ? outline : undefined;
}
