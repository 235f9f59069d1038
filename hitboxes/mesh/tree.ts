// A bounding volume hierarchy over triangles, packed into flat arrays.

import * as layout from "./layout.ts";

const { COUNT, LINK, NODE, SHIFT } = layout;

/** Most triangles in a leaf. It must fit the bits of `COUNT`. */
const LEAF_SIZE = 8;
/** From this depth on, ranges are halved by count, which bounds the depth of any tree. */
const LAST_SPATIAL_SPLIT = 36;
/** The greatest depth of a tree, and so the size of a stack that can walk it. */
export const MAX_DEPTH = 64;
/** One rounding of a float32, as a part of its size. */
const FLOAT_ROUNDING = 2 ** -23;

/** x, y and z of each vertex. */
export type Vertices = Float32Array | Float64Array;
/** Three vertex numbers for each triangle. */
export type Indices = Uint16Array | Uint32Array;

let treesMade = 0;

/** Triangles in the order of a tree's leaves, with the tree. Nothing changes once it is made. */
export class TriangleTree {
  /** Names it in a cache, which then need not keep it alive. */
  readonly serial: number = ++treesMade;
  readonly vertices: Vertices;
  readonly indices: Indices;
  /**
   * `NODE` numbers for each node: the least x, y and z of its box, then the greatest. The root is node
   * 0, and two children lie side by side, so that one fetch from memory serves both.
   */
  readonly boxes: Float32Array;
  /** The same memory as whole numbers. At `LINK` is a leaf's first triangle, or else the first child. */
  readonly words: Uint32Array;

  /** Keeps the two arrays. Without `links`, it sorts `indices` into a new tree. */
  constructor(vertices: Vertices, indices: Indices, links?: Uint32Array) {
    this.vertices = vertices;
    this.indices = indices;
    orderCorners(vertices, indices);
    links ??= sortIntoTree(vertices, indices);
    this.boxes = new Float32Array(links.length && NODE * (links.length + 1));
    this.words = new Uint32Array(this.boxes.buffer);
    if (links.length > 0) this.#pack(links, 0, 0, 2);
  }

  /** The tree as it is stored: a link for each node, depth first, to a first triangle or a second child. */
  get links(): Uint32Array {
    const links: number[] = [];
    const visit = (node: number): void => {
      const link = this.words[NODE * node + LINK], at = links.push(link) - 1;
      if (link & COUNT) return;
      visit(link >>> SHIFT);
      links[at] = links.length << SHIFT;
      visit((link >>> SHIFT) + 1);
    };
    if (this.words.length > 0) visit(0);
    return new Uint32Array(links);
  }

  /** Makes a node of one of `links`, with its box rounded outward. Returns the next `free` node. */
  #pack(links: Uint32Array, from: number, node: number, free: number): number {
    const { vertices, indices, boxes } = this,
      index = links[from] >>> SHIFT,
      count = links[from] & COUNT;
    const at = NODE * node, child = NODE * free;
    this.words[at + LINK] = count > 0 ? links[from] : free << SHIFT;
    if (count === 0) {
      free = this.#pack(links, index, free + 1, this.#pack(links, from + 1, free, free + 2));
    }
    for (let axis = 0; axis < 3; axis++) {
      if (count === 0) {
        boxes[at + axis] = Math.min(boxes[child + axis], boxes[child + NODE + axis]);
        boxes[at + axis + 3] = Math.max(boxes[child + axis + 3], boxes[child + NODE + axis + 3]);
        continue;
      }
      let min = Infinity, max = -Infinity;
      for (let i = 3 * index; i < 3 * (index + count); i++) {
        const value = vertices[3 * indices[i] + axis];
        if (value < min) min = value;
        if (value > max) max = value;
      }
      boxes[at + axis] = min - Math.abs(min) * FLOAT_ROUNDING;
      boxes[at + axis + 3] = max + Math.abs(max) * FLOAT_ROUNDING;
    }
    return free;
  }
}

/** Winds each triangle as a piece's outline is, and starts it at its lowest corner. */
function orderCorners(vertices: Vertices, indices: Indices): void {
  for (let i = 0; i < indices.length; i += 3) {
    const first = vertices[3 * indices[i] + 1], second = vertices[3 * indices[i + 1] + 1];
    const third = vertices[3 * indices[i + 2] + 1];
    const lowest = first <= second && first <= third ? 0 : second <= third ? 1 : 2;
    const a = indices[i + lowest],
      b = indices[i + (lowest + 1) % 3],
      c = indices[i + (lowest + 2) % 3];
    const x = vertices[3 * a], z = vertices[3 * a + 2];
    const isWound = (vertices[3 * b] - x) * (vertices[3 * c + 2] - z) >=
      (vertices[3 * b + 2] - z) * (vertices[3 * c] - x);
    indices[i] = a;
    indices[i + 1] = isWound ? b : c;
    indices[i + 2] = isWound ? c : b;
  }
}

/** Splits each range of triangles at the middle of the longest side of the box round their centres. */
function sortIntoTree(vertices: Vertices, indices: Indices): Uint32Array {
  const count = indices.length / 3, centres = new Float32Array(3 * count), links: number[] = [];
  for (let i = 0; i < indices.length; i += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const a = vertices[3 * indices[i] + axis], b = vertices[3 * indices[i + 1] + axis];
      const c = vertices[3 * indices[i + 2] + axis];
      centres[i + axis] = (Math.min(a, b, c) + Math.max(a, b, c)) / 2;
    }
  }

  function split(start: number, end: number, depth: number): void {
    const node = links.push(start << SHIFT | Math.min(end - start, LEAF_SIZE)) - 1;
    if (end - start <= LEAF_SIZE) return;
    let middle = depth < LAST_SPATIAL_SPLIT ? partition(centres, indices, start, end) : start;
    if (middle === start || middle === end) middle = (start + end) >> 1;
    split(start, middle, depth + 1);
    links[node] = links.length << SHIFT;
    split(middle, end, depth + 1);
  }

  if (count > 0) split(0, count, 0);
  return new Uint32Array(links);
}

/** Sorts a range of triangles into two, and returns where the second begins. */
function partition(centres: Float32Array, indices: Indices, start: number, end: number): number {
  let axis = 0, longest = -1, middle = 0;
  for (let side = 0; side < 3; side++) {
    let min = Infinity, max = -Infinity;
    for (let i = 3 * start + side; i < 3 * end; i += 3) {
      if (centres[i] < min) min = centres[i];
      if (centres[i] > max) max = centres[i];
    }
    if (max - min <= longest) continue;
    longest = max - min;
    axis = side;
    middle = (min + max) / 2;
  }
  for (let last = end - 1;; start++, last--) {
    while (start <= last && centres[3 * start + axis] < middle) start++;
    while (start <= last && centres[3 * last + axis] >= middle) last--;
    if (start > last) return start;
    for (let i = 3 * start, j = 3 * last; i < 3 * start + 3; i++, j++) {
      const centre = centres[i], index = indices[i];
      centres[i] = centres[j];
      centres[j] = centre;
      indices[i] = indices[j];
      indices[j] = index;
    }
  }
}

/** Whether links from outside the program are a tree whose leaves hold each of the triangles once. */
export function isTree(links: Uint32Array, triangleCount: number): boolean {
  let node = 0, triangles = 0;
  const visit = (depth: number): boolean => {
    if (node >= links.length || depth >= MAX_DEPTH) return false;
    const index = links[node] >>> SHIFT, count = links[node++] & COUNT;
    if (count === 0) return visit(depth + 1) && node === index && visit(depth + 1);
    return (triangles += count) === index + count;
  };
  return (triangleCount === 0 || visit(0)) && node === links.length && triangles === triangleCount;
}
