// A list of triangles in world space, with what the tests of a cylinder need to know of each.

import { CONTACT_GAP } from "../../core/tolerances.ts";
import { Area, type Piece, type Pose, STRIDE } from "../kernel/piece.ts";
import { MAX_DEPTH, type TriangleTree } from "./tree.ts";
import * as layout from "./layout.ts";

const {
  COUNT,
  FLOOR,
  KIND,
  LINK,
  MAX,
  MIN,
  NODE,
  NORMAL,
  RECORD,
  ROUNDING,
  SHIFT,
  STEEP,
  STEEP_TO_SOLES,
} = layout;

/** Gradient by which a floor may be too steep: a ramp of 45° in float32 is seldom exactly that. */
const GRADIENT_SLACK = 1e-3;
/** A face whose unit normal has less y than this is upright. */
export const UPRIGHT = 1e-6;
/** Half the height, in metres, that stands for that of an endless piece. */
export const ENDLESS_HEIGHT = 1e5;

/** The triangles that meet a box. Set the box, `clear`, and `add` each piece. */
export class Triangles<Owner = unknown> extends Area {
  minY = 0;
  maxY = 0;
  /** The greatest rise per metre of a floor. */
  maxGradient = 0;
  /** How far below its crest a steep upright ramp is a floor. */
  stepHeight = 0;
  /**
   * How far short of its edge a mesh's floor ends. A slab that is flush with a wall sticks out of it
   * by rounding error, and without this a walker that keeps its gap from the wall would stand on it.
   */
  floorInset = CONTACT_GAP / 2;

  /** It stops looking through a mesh once it holds more triangles than this. */
  limit = Infinity;

  /** The records: triangle `i` starts at `i * RECORD`. Adding may replace the array. */
  data: Float64Array = new Float64Array(32 * RECORD);
  /** The piece that each came from. */
  readonly pieces: Piece<Owner>[] = [];
  count = 0;

  readonly #stack = new Int32Array(MAX_DEPTH);

  clear(): void {
    this.count = 0;
  }

  /** Adds the triangles of any piece whose bounds meet the box, always in the same order. */
  add(piece: Piece<Owner>): void {
    if (piece.top < this.minY || piece.bottom > this.maxY) return;
    const first = this.count;
    if (piece.mesh) this.#addTree(piece.mesh.tree, piece.pose!);
    else if (piece.slope > 0) this.#addWedge(piece);
    else this.#addPrism(piece);
    for (let i = first; i < this.count; i++) this.pieces[i] = piece;
  }

  #addTree(tree: TriangleTree, pose: Pose): void {
    const { words, boxes } = tree, stack = this.#stack, { sin, cos } = pose;
    // The box as the tree sees it.
    const toX = (this.minX + this.maxX) / 2 - pose.x, toZ = (this.minZ + this.maxZ) / 2 - pose.z;
    const halfX = (this.maxX - this.minX) / 2, halfZ = (this.maxZ - this.minZ) / 2;
    const x = toX * cos - toZ * sin, reachX = halfX * Math.abs(cos) + halfZ * Math.abs(sin);
    const z = toX * sin + toZ * cos, reachZ = halfX * Math.abs(sin) + halfZ * Math.abs(cos);
    const minX = x - reachX, maxX = x + reachX, minZ = z - reachZ, maxZ = z + reachZ;
    const minY = this.minY - pose.y, maxY = this.maxY - pose.y;
    for (let node = 0, depth = 0; words.length > 0;) {
      // One branch for all six sides, since the processor cannot foresee any of them.
      const at = NODE * node;
      const meets = +(boxes[at] <= maxX) & +(boxes[at + 3] >= minX) & +(boxes[at + 1] <= maxY) &
        +(boxes[at + 4] >= minY) & +(boxes[at + 2] <= maxZ) & +(boxes[at + 5] >= minZ);
      if (meets) {
        const link = words[at + LINK];
        if ((link & COUNT) === 0) {
          node = link >>> SHIFT;
          stack[depth++] = node + 1;
          continue;
        }
        this.addLeaf(tree, link, pose);
        if (this.count > this.limit) return;
      }
      if (depth === 0) return;
      node = stack[--depth];
    }
  }

  /** Adds the triangles of one leaf of a tree whose bounds meet the box. */
  addLeaf({ vertices, indices }: TriangleTree, link: number, pose: Pose): void {
    this.#reserve(COUNT);
    const { data, minX, maxX, minY, maxY, minZ, maxZ } = this, { x, y, z, sin, cos } = pose;
    const gradient = this.maxGradient + GRADIENT_SLACK;
    for (let i = 3 * (link >>> SHIFT), end = i + 3 * (link & COUNT); i < end; i += 3) {
      const a = 3 * indices[i], b = 3 * indices[i + 1], c = 3 * indices[i + 2];
      const ay = y + vertices[a + 1], by = y + vertices[b + 1], cy = y + vertices[c + 1];
      const ax = x + (vertices[a] * cos + vertices[a + 2] * sin);
      const bx = x + (vertices[b] * cos + vertices[b + 2] * sin);
      const cx = x + (vertices[c] * cos + vertices[c + 2] * sin);
      const az = z + (vertices[a + 2] * cos - vertices[a] * sin);
      const bz = z + (vertices[b + 2] * cos - vertices[b] * sin);
      const cz = z + (vertices[c + 2] * cos - vertices[c] * sin);
      const lowX = lesser(lesser(ax, bx), cx), highX = greater(greater(ax, bx), cx);
      const lowZ = lesser(lesser(az, bz), cz), highZ = greater(greater(az, bz), cz);
      const meets = +(lowX <= maxX) & +(highX >= minX) & +(lowZ <= maxZ) & +(highZ >= minZ) &
        +(ay <= maxY) & (+(by >= minY) | +(cy >= minY));
      if (!meets) continue;

      // The tree has put the lowest corner first, and wound the others.
      const at = this.count++ * RECORD;
      const ux = bx - ax, uy = by - ay, uz = bz - az, vx = cx - ax, vy = cy - ay, vz = cz - az;
      const nx = uz * vy - uy * vz, ny = Math.abs(ux * vz - uz * vx), nz = uy * vx - ux * vy;
      const level = nx * nx + nz * nz, scale = 1 / Math.sqrt(level + ny * ny + Number.MIN_VALUE);
      const isFloor = +(ny * scale > UPRIGHT) & +(level <= ny * gradient * ny * gradient);
      data[at] = ax;
      data[at + 1] = data[at + MIN + 1] = ay;
      data[at + 2] = az;
      data[at + 3] = bx;
      data[at + 4] = by;
      data[at + 5] = bz;
      data[at + 6] = cx;
      data[at + 7] = cy;
      data[at + 8] = cz;
      data[at + MIN] = lowX;
      data[at + MIN + 2] = lowZ;
      data[at + MAX] = highX;
      data[at + MAX + 1] = data[at + 4 + 3 * +(cy > by)];
      data[at + MAX + 2] = highZ;
      data[at + NORMAL] = nx * scale;
      data[at + NORMAL + 1] = ny * scale;
      data[at + NORMAL + 2] = nz * scale;
      data[at + ROUNDING] = 0 - isFloor * this.floorInset;
      data[at + KIND] = STEEP - isFloor;
    }
  }

  /** A circle becomes two points and the line between them, all rounded by its radius. */
  #addPrism(piece: Piece<Owner>): void {
    const { outline, radius } = piece, corners = outline.length / STRIDE;
    const hasBottom = piece.bottom >= this.minY, hasTop = piece.top <= this.maxY;
    // The odd corners are on the top.
    for (let i = 0; i < corners; i++) {
      const here = 2 * i, next = 2 * ((i + 1) % corners);
      const at = i * STRIDE, nx = outline[at + 2], nz = outline[at + 3];
      // A side is left out if the whole box lies behind it.
      const x = nx > 0 ? this.maxX : this.minX, z = nz > 0 ? this.maxZ : this.minZ;
      if ((x - outline[at]) * nx + (z - outline[at + 1]) * nz >= -radius) {
        this.#addFace(piece, here, next, next + 1, STEEP);
        if (corners > 1) this.#addFace(piece, here, next + 1, here + 1, STEEP);
      }
      if (corners > 1 && (here === 0 || next === 0)) continue;
      if (hasBottom) this.#addFace(piece, 0, here, next, FLOOR);
      if (hasTop) this.#addFace(piece, 1, here + 1, next + 1, FLOOR);
    }
  }

  /** Corners 0 and 6 are the foot, and 3 and 5 the crest. 1 and 7 are where its floor begins. */
  #addWedge(piece: Piece<Owner>): void {
    const side = piece.slope > this.maxGradient ? STEEP_TO_SOLES : STEEP;
    this.#addQuad(piece, 0, 2, 4, 6, FLOOR);
    this.#addQuad(piece, 1, 3, 5, 7, FLOOR);
    this.#addQuad(piece, 2, 3, 5, 4, STEEP);
    this.#addFace(piece, 0, 2, 3, STEEP);
    this.#addFace(piece, 6, 4, 5, STEEP);
    if (side !== STEEP && piece.top - this.stepHeight > piece.bottom) {
      this.#addQuad(piece, 0, 1, 7, 6, side);
    }
  }

  #addQuad(piece: Piece<Owner>, a: number, b: number, c: number, d: number, kind: number): void {
    this.#addFace(piece, a, b, c, kind);
    this.#addFace(piece, a, c, d, kind);
  }

  #addFace(piece: Piece<Owner>, a: number, b: number, c: number, kind: number): void {
    this.#reserve(1);
    const data = this.data, at = this.count * RECORD;
    this.#writeCorner(piece, a, at);
    this.#writeCorner(piece, b, at + 3);
    this.#writeCorner(piece, c, at + 6);
    data[at + ROUNDING] = piece.radius;
    data[at + KIND] = kind;
    this.#describe(at);
    if (
      data[at + MIN] <= this.maxX && data[at + MAX] >= this.minX &&
      data[at + MIN + 1] <= this.maxY && data[at + MAX + 1] >= this.minY &&
      data[at + MIN + 2] <= this.maxZ && data[at + MAX + 2] >= this.minZ
    ) this.count++;
  }

  #writeCorner({ outline, bottom, top, slope }: Piece<Owner>, corner: number, at: number): void {
    const data = this.data, i = (corner >> 1) * STRIDE;
    data[at] = outline[i];
    data[at + 1] = corner & 1 ? top : bottom;
    data[at + 2] = outline[i + 1];
    if (top === Infinity) data[at + 1] = corner & 1 ? ENDLESS_HEIGHT : -ENDLESS_HEIGHT;
    if (slope === 0 || (corner !== 1 && corner !== 7)) return;
    const rise = slope > this.maxGradient ? Math.max(0, top - this.stepHeight - bottom) : 0;
    data[at] -= outline[3] * rise / slope;
    data[at + 1] = bottom + rise;
    data[at + 2] += outline[2] * rise / slope;
  }

  /** Finds the bounds and the normal of a face, and winds its corners. */
  #describe(at: number): void {
    const data = this.data, rounding = data[at + ROUNDING];
    for (let i = at; i < at + 3; i++) {
      const a = data[i], b = data[i + 3], c = data[i + 6], pad = i === at + 1 ? 0 : rounding;
      const low = a < b ? a : b, high = a < b ? b : a;
      data[i + MIN] = (low < c ? low : c) - pad;
      data[i + MAX] = (high > c ? high : c) + pad;
    }
    const x = data[at], y = data[at + 1], z = data[at + 2];
    const ux = data[at + 3] - x, uy = data[at + 4] - y, uz = data[at + 5] - z;
    const vx = data[at + 6] - x, vy = data[at + 7] - y, vz = data[at + 8] - z;
    const nx = uz * vy - uy * vz, ny = ux * vz - uz * vx, nz = uy * vx - ux * vy;
    const squared = nx * nx + ny * ny + nz * nz;
    const scale = squared > 0 ? (ny < 0 ? -1 : 1) / Math.sqrt(squared) : 0;
    data[at + NORMAL] = nx * scale;
    data[at + NORMAL + 1] = ny * scale;
    data[at + NORMAL + 2] = nz * scale;
    for (let i = at + 3; ny < 0 && i < at + 6; i++) {
      const second = data[i];
      data[i] = data[i + 3];
      data[i + 3] = second;
    }
  }

  #reserve(more: number): void {
    if ((this.count + more) * RECORD <= this.data.length) return;
    const data = new Float64Array(2 * this.data.length);
    data.set(this.data);
    this.data = data;
  }
}

/** The lesser of two numbers but for rounding, with no branch. */
function lesser(a: number, b: number): number {
  return (a + b - Math.abs(a - b)) / 2;
}

function greater(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) / 2;
}
