// The first triangle of a tree that a ray or a moving cylinder meets.

import { SWEEP_END, TOUCH } from "../../core/tolerances.ts";
import { Pose } from "../kernel/piece.ts";
import type { Probe } from "../kernel/probe.ts";
import { MAX_DEPTH, type TriangleTree } from "./tree.ts";
import { TriangleProbe } from "./triangle_probe.ts";
import { Triangles } from "./triangles.ts";
import * as layout from "./layout.ts";

const { COUNT, LINK, NODE, SHIFT } = layout;

/** Stands in for the inverse of no movement, where Infinity times zero would be NaN. */
const HUGE = 1e300;
/** The part of a triangle by which a ray may miss it and still hit, so that no seam lets it by. */
const OVERLAP = 1e-9;

/** The scratch of a cast, which works in the tree's own frame. */
export class TreeCast {
  readonly #leaf = new Triangles();
  readonly #cylinder = new TriangleProbe();
  readonly #unmoved = new Pose();
  readonly #nodes = new Int32Array(MAX_DEPTH + 1);
  readonly #times = new Float64Array(MAX_DEPTH + 1);
  /** For each axis: the start's greatest and least value, and the inverse of the move. */
  readonly #slabs = new Float64Array(9);
  /** The fraction of the move before which a ray only touches what it starts on. */
  #start = 0;

  constructor() {
    const leaf = this.#leaf;
    leaf.floorInset = 0;
    leaf.minX = leaf.minY = leaf.minZ = -Infinity;
    leaf.maxX = leaf.maxY = leaf.maxZ = Infinity;
  }

  /** As `Probe.hits`, for a tree at a pose. Leaves `enter` and the normal in the probe. */
  hits(tree: TriangleTree, pose: Pose, probe: Probe): boolean {
    const { words, boxes } = tree, nodes = this.#nodes, times = this.#times;
    const limit = this.#aim(pose, probe);
    let size = words.length > 0 ? this.#push(boxes, 0, 0, probe) : 0;
    while (size > 0) {
      const link = words[NODE * nodes[--size] + LINK], child = link >>> SHIFT;
      if (times[size] > probe.enter) continue;
      if (link & COUNT) {
        if (probe.radius > 0) this.#meetCylinder(tree, link, probe);
        else this.#meetRay(tree, link, probe);
        continue;
      }
      const first = size;
      size = this.#push(boxes, child, this.#push(boxes, child + 1, size, probe), probe);
      if (size < first + 2 || times[first] >= times[first + 1]) continue;
      // The nearer child goes on top.
      const time = times[first];
      times[first] = times[first + 1];
      times[first + 1] = time;
      nodes[first] = child;
      nodes[first + 1] = child + 1;
    }
    const { nx, nz } = probe;
    probe.nx = nx * pose.cos + nz * pose.sin + 0;
    probe.nz = nz * pose.cos - nx * pose.sin + 0;
    probe.leave = Infinity;
    return probe.enter < limit;
  }

  /** Brings the probe into the tree's frame. Returns the fraction from which a hit is only a touch. */
  #aim({ x, y, z, sin, cos }: Pose, probe: Probe): number {
    const cylinder = this.#cylinder, slabs = this.#slabs, { dx, dy, dz } = probe;
    const toX = probe.x - x, toZ = probe.z - z, reach = probe.radius + SWEEP_END;
    cylinder.x = toX * cos - toZ * sin;
    cylinder.z = toX * sin + toZ * cos;
    cylinder.dx = dx * cos - dz * sin;
    cylinder.dy = dy;
    cylinder.dz = dx * sin + dz * cos;
    cylinder.radius = probe.radius;
    slabs[0] = cylinder.x + reach;
    slabs[1] = cylinder.x - reach;
    slabs[3] = (cylinder.top = probe.top - y) + SWEEP_END;
    slabs[4] = (cylinder.bottom = probe.bottom - y) - SWEEP_END;
    slabs[6] = cylinder.z + reach;
    slabs[7] = cylinder.z - reach;
    slabs[2] = cylinder.dx === 0 ? HUGE : 1 / cylinder.dx;
    slabs[5] = dy === 0 ? HUGE : 1 / dy;
    slabs[8] = cylinder.dz === 0 ? HUGE : 1 / cylinder.dz;
    this.#leaf.maxGradient = probe.maxGradient;
    this.#start = Math.min(0.25, SWEEP_END / Math.sqrt(dx * dx + dy * dy + dz * dz));
    return probe.enter = 1 - this.#start;
  }

  /** Puts a node on the stack if the move meets its box in time. Returns the stack's new size. */
  #push(boxes: Float32Array, node: number, size: number, probe: Probe): number {
    const slabs = this.#slabs;
    let enter = 0, leave = probe.enter;
    for (let i = 0, at = NODE * node; i < 9; i += 3, at++) {
      const a = (boxes[at] - slabs[i]) * slabs[i + 2];
      const b = (boxes[at + 3] - slabs[i + 1]) * slabs[i + 2];
      const near = a < b ? a : b, far = a < b ? b : a;
      if (near > enter) enter = near;
      if (far < leave) leave = far;
    }
    if (enter > leave) return size;
    this.#nodes[size] = node;
    this.#times[size] = enter;
    return size + 1;
  }

  /** Möller and Trumbore's test, for both sides. */
  #meetRay({ vertices, indices }: TriangleTree, link: number, probe: Probe): void {
    const { x, bottom: y, z, dx, dy, dz } = this.#cylinder;
    for (let i = 3 * (link >>> SHIFT), end = i + 3 * (link & COUNT); i < end; i += 3) {
      const a = 3 * indices[i], b = 3 * indices[i + 1], c = 3 * indices[i + 2];
      const ax = vertices[a], ay = vertices[a + 1], az = vertices[a + 2];
      const ux = vertices[b] - ax, uy = vertices[b + 1] - ay, uz = vertices[b + 2] - az;
      const vx = vertices[c] - ax, vy = vertices[c + 1] - ay, vz = vertices[c + 2] - az;
      const nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx;
      const rate = dx * nx + dy * ny + dz * nz, inverse = 1 / rate;
      const toX = ax - x, toY = ay - y, toZ = az - z;
      const time = (toX * nx + toY * ny + toZ * nz) * inverse;
      if (!(time > this.#start && time < probe.enter)) continue;
      const px = dy * toZ - dz * toY, py = dz * toX - dx * toZ, pz = dx * toY - dy * toX;
      const u = -(vx * px + vy * py + vz * pz) * inverse;
      const v = (ux * px + uy * py + uz * pz) * inverse;
      if (u < -OVERLAP || v < -OVERLAP || u + v > 1 + OVERLAP) continue;
      const scale = (rate > 0 ? -1 : 1) / Math.sqrt(nx * nx + ny * ny + nz * nz);
      // A ray that runs in the triangle's plane does not pass through it.
      if (rate * scale > -TOUCH) continue;
      probe.enter = time;
      probe.nx = nx * scale;
      probe.ny = ny * scale + 0;
      probe.nz = nz * scale;
    }
  }

  /** A plain probe hits what it starts in. A walker's hits only what it goes further into. */
  #meetCylinder(tree: TriangleTree, link: number, probe: Probe): void {
    const leaf = this.#leaf, cylinder = this.#cylinder, { bottom } = cylinder;
    leaf.clear();
    leaf.addLeaf(tree, link, this.#unmoved);
    for (let i = 0; i < leaf.count; i++) {
      const triangle = leaf.list[i];
      cylinder.bottom = triangle.sparesShins ? bottom + probe.shin : bottom;
      if (probe.shin === 0 && cylinder.overlaps(triangle)) cylinder.enter = 0;
      else if (!cylinder.sweep(triangle)) continue;
      if (cylinder.enter >= probe.enter) continue;
      probe.enter = cylinder.enter;
      probe.nx = cylinder.nx;
      probe.ny = cylinder.ny;
      probe.nz = cylinder.nz;
    }
    cylinder.bottom = bottom;
  }
}
