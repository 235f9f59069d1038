// Finds the triangles of a mesh that are near a point, along a ray or in a box.

import { clamp } from "../../../core/math.ts";
import { append, type Vec } from "../upright/triangles.ts";

const LEAF_SIZE = 2;

/** Told of a face that a ray crosses. `exit` is 1 if the ray goes out through it, and −1 if in. */
export type Crossing = (list: number, distance: number, exit: number) => void;

/** A bounding volume hierarchy over the triangles of a mesh. */
export class Surface {
  readonly triangles: number[] = [];
  /** Where the triangle that the last query found starts in `triangles`. */
  found: number = 0;
  /** The point that the last call of `squaredDistanceTo` found. */
  readonly closest: Vec = [0, 0, 0];
  /** How many triangles the queries have tested. */
  work: number = 0;
  /** For each triangle, which of the lists it came from. */
  readonly #lists: Int32Array;
  readonly #order: Int32Array;
  /** For each node, its least x, y and z and then its greatest. */
  readonly #boxes: number[] = [];
  /** For each node, its range of `#order` and its second child. The first child follows it. */
  readonly #links: number[] = [];
  readonly #stack: number[] = [];

  constructor(lists: readonly (readonly number[])[]) {
    const { triangles } = this, count = lists.reduce((sum, list) => sum + list.length / 9, 0);
    this.#lists = new Int32Array(count);
    lists.forEach((list, i) => {
      const first = triangles.length / 9;
      append(triangles, list);
      this.#lists.fill(i, first, triangles.length / 9);
    });
    this.#order = new Int32Array(count).map((_, i) => 9 * i);
    this.#build(0, count);
  }

  /** The distance from a point to the mesh. It stops at the first triangle within `enough`. */
  distance(point: Vec, enough: number = 0): number {
    const stack = this.#stack, links = this.#links;
    let best = this.squaredDistanceTo(this.found, point), size = 1;
    for (stack[0] = 0; size > 0 && best > enough * enough;) {
      const node = stack[--size], second = links[3 * node + 2];
      if (this.#squaredDistanceToBox(node, point) >= best) continue;
      if (second > 0) {
        const firstIsNearer =
          this.#squaredDistanceToBox(node + 1, point) < this.#squaredDistanceToBox(second, point);
        stack[size++] = firstIsNearer ? second : node + 1;
        stack[size++] = firstIsNearer ? node + 1 : second;
        continue;
      }
      for (let i = links[3 * node]; i < links[3 * node + 1]; i++) {
        const squared = this.squaredDistanceTo(this.#order[i], point);
        if (squared >= best) continue;
        best = squared;
        this.found = this.#order[i];
      }
    }
    return Math.sqrt(best);
  }

  /** Where the triangles start whose bounds reach into the box from `min` to `max`. */
  *within(min: Vec, max: Vec): Generator<number> {
    const links = this.#links, boxes = this.#boxes, pending = [0];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      const at = 6 * node, second = links[3 * node + 2];
      if (boxes[at] > max[0] || boxes[at + 1] > max[1] || boxes[at + 2] > max[2]) continue;
      if (boxes[at + 3] < min[0] || boxes[at + 4] < min[1] || boxes[at + 5] < min[2]) continue;
      if (second > 0) pending.push(second, node + 1);
      for (let i = links[3 * node]; second === 0 && i < links[3 * node + 1]; i++) {
        if (this.#reaches(this.#order[i], min, max)) yield this.#order[i];
      }
    }
  }

  #reaches(start: number, min: Vec, max: Vec): boolean {
    this.work++;
    const t = this.triangles;
    for (let axis = 0, at = start; axis < 3; axis++, at++) {
      if (Math.min(t[at], t[at + 3], t[at + 6]) > max[axis]) return false;
      if (Math.max(t[at], t[at + 3], t[at + 6]) < min[axis]) return false;
    }
    return true;
  }

  /** The squared distance from a point to the triangle that starts at `triangles[at]`. */
  squaredDistanceTo(at: number, point: Vec): number {
    this.work++;
    const t = this.triangles, { closest } = this;
    const ux = t[at + 3] - t[at], uy = t[at + 4] - t[at + 1], uz = t[at + 5] - t[at + 2];
    const vx = t[at + 6] - t[at], vy = t[at + 7] - t[at + 1], vz = t[at + 8] - t[at + 2];
    const px = point[0] - t[at], py = point[1] - t[at + 1], pz = point[2] - t[at + 2];
    const uu = ux * ux + uy * uy + uz * uz, vv = vx * vx + vy * vy + vz * vz;
    const uv = ux * vx + uy * vy + uz * vz;
    const pu = px * ux + py * uy + pz * uz, pv = px * vx + py * vy + pz * vz;
    const scale = uu * vv - uv * uv;
    let a = (pu * vv - pv * uv) / scale, b = (pv * uu - pu * uv) / scale;
    if (!(a >= 0 && b >= 0 && a + b <= 1)) {
      // The nearest point is on an edge. Each figure is a squared distance, less that to corner 0.
      const onU = clamp(pu / uu, 0, 1), onV = clamp(pv / vv, 0, 1);
      const ww = uu - 2 * uv + vv, pw = pv - pu - uv + uu, onW = clamp(pw / ww, 0, 1);
      const toU = onU * (onU * uu - 2 * pu), toV = onV * (onV * vv - 2 * pv);
      const toW = uu - 2 * pu + onW * (onW * ww - 2 * pw);
      const farEdge = toW < toU && toW < toV;
      a = farEdge ? 1 - onW : toU <= toV ? onU : 0;
      b = farEdge ? onW : toU <= toV ? 0 : onV;
    }
    const dx = a * ux + b * vx - px, dy = a * uy + b * vy - py, dz = a * uz + b * vz - pz;
    closest[0] = point[0] + dx;
    closest[1] = point[1] + dy;
    closest[2] = point[2] + dz;
    return dx * dx + dy * dy + dz * dz;
  }

  #squaredDistanceToBox(node: number, point: Vec): number {
    const boxes = this.#boxes;
    let sum = 0;
    for (let axis = 0, at = 6 * node; axis < 3; axis++, at++) {
      const below = boxes[at] - point[axis], above = point[axis] - boxes[at + 3];
      if (below > 0) sum += below * below;
      else if (above > 0) sum += above * above;
    }
    return sum;
  }

  /** Reports every face that a ray crosses, in no order. */
  cast(from: Vec, ray: Vec, report: Crossing): void {
    const stack = this.#stack, links = this.#links, boxes = this.#boxes;
    let size = 1;
    for (stack[0] = 0; size > 0;) {
      const node = stack[--size], second = links[3 * node + 2];
      let enter = 0, leave = Infinity;
      for (let axis = 0, at = 6 * node; axis < 3; axis++, at++) {
        const a = (boxes[at] - from[axis]) / ray[axis],
          b = (boxes[at + 3] - from[axis]) / ray[axis];
        enter = Math.max(enter, Math.min(a, b));
        leave = Math.min(leave, Math.max(a, b));
      }
      if (enter > leave) continue;
      if (second > 0) {
        stack[size++] = node + 1;
        stack[size++] = second;
        continue;
      }
      for (let i = links[3 * node]; i < links[3 * node + 1]; i++) {
        this.#cross(this.#order[i], from, ray, report);
      }
    }
  }

  /** Möller–Trumbore. */
  #cross(at: number, from: Vec, ray: Vec, report: Crossing): void {
    this.work++;
    const t = this.triangles, rx = ray[0], ry = ray[1], rz = ray[2];
    const ux = t[at + 3] - t[at], uy = t[at + 4] - t[at + 1], uz = t[at + 5] - t[at + 2];
    const vx = t[at + 6] - t[at], vy = t[at + 7] - t[at + 1], vz = t[at + 8] - t[at + 2];
    const px = from[0] - t[at], py = from[1] - t[at + 1], pz = from[2] - t[at + 2];
    const hx = ry * vz - rz * vy, hy = rz * vx - rx * vz, hz = rx * vy - ry * vx;
    const qx = py * uz - pz * uy, qy = pz * ux - px * uz, qz = px * uy - py * ux;
    const facing = ux * hx + uy * hy + uz * hz;
    const a = (px * hx + py * hy + pz * hz) / facing, b = (rx * qx + ry * qy + rz * qz) / facing;
    if (!(a >= 0 && b >= 0 && a + b <= 1)) return;
    const distance = (vx * qx + vy * qy + vz * qz) / facing;
    if (distance > 0) report(this.#lists[at / 9], distance, -Math.sign(facing));
  }

  /** Adds the node for a range of `#order`, and its children. */
  #build(start: number, end: number): void {
    const t = this.triangles, order = this.#order, boxes = this.#boxes;
    const node = this.#links.length / 3, box = 6 * node;
    this.#links.push(start, end, 0);
    boxes.push(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity);
    if (end - start > LEAF_SIZE) {
      const middle = this.#partition(start, end);
      this.#build(start, middle);
      const second = this.#links[3 * node + 2] = this.#links.length / 3;
      this.#build(middle, end);
      for (let i = 0; i < 6; i++) {
        const a = boxes[box + 6 + i], b = boxes[6 * second + i];
        boxes[box + i] = i < 3 ? Math.min(a, b) : Math.max(a, b);
      }
      return;
    }
    for (let i = start; i < end; i++) {
      for (let k = 0; k < 9; k++) {
        const at = box + k % 3;
        boxes[at] = Math.min(boxes[at], t[order[i] + k]);
        boxes[at + 3] = Math.max(boxes[at + 3], t[order[i] + k]);
      }
    }
  }

  /** Parts a range at the mean of its centres, on the axis where they spread most. */
  #partition(start: number, end: number): number {
    const t = this.triangles, order = this.#order, stride = 1 + ((end - start) >> 5);
    let axis = 0, mean = 0, widest = -1;
    for (let k = 0; k < 3; k++) {
      let min = Infinity, max = -Infinity, sum = 0, count = 0;
      for (let i = start; i < end; i += stride, count++) {
        const at = order[i] + k, centre = t[at] + t[at + 3] + t[at + 6];
        min = Math.min(min, centre);
        max = Math.max(max, centre);
        sum += centre;
      }
      if (max - min <= widest) continue;
      widest = max - min;
      axis = k;
      mean = sum / count;
    }
    let middle = start;
    for (let i = start; i < end; i++) {
      const triangle = order[i], at = triangle + axis;
      if (t[at] + t[at + 3] + t[at + 6] >= mean) continue;
      order[i] = order[middle];
      order[middle++] = triangle;
    }
    return middle > start && middle < end ? middle : (start + end) >> 1;
  }
}
