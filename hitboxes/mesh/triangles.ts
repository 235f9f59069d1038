// The triangles of meshes and of upright pieces that lie in a box.

import { CONTACT_GAP } from "../../core/tolerances.ts";
import { Area, type Piece, type Pose, STRIDE } from "../kernel/piece.ts";
import { Leaves } from "./leaves.ts";
import type { TriangleTree } from "./tree.ts";
import { type Corner, Triangle } from "./triangle.ts";
import * as layout from "./layout.ts";

const { COUNT, SHIFT } = layout;

/** Gradient by which a floor may be too steep: a ramp of 45° in float32 is seldom exactly that. */
const GRADIENT_SLACK = 1e-3;
/** A face whose unit normal has less y than this is upright. */
export const UPRIGHT = 1e-6;
/** Half the height, in metres, that stands for that of an endless piece. */
export const ENDLESS_HEIGHT = 1e5;
/** Most triangles that a list keeps for reuse. Each takes some 600 bytes. */
const MOST_SPARES = 4096;

// What a face of an upright piece is to a walker. The last is the slope of a ramp that is too steep.
const FLOOR = 0, STEEP = 1, STEEP_TO_SOLES = 2;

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

  /** It pauses in a mesh once it holds more triangles than this. See `nextBatch`. */
  limit = Infinity;

  /** The first `count` are in use. They are valid until the next `clear`. */
  readonly list: Triangle<Owner>[] = [];
  count = 0;

  readonly #leaves = new Leaves();
  #isPaused = false;

  clear(): void {
    this.count = 0;
    if (this.list.length > MOST_SPARES) this.list.length = MOST_SPARES;
  }

  /** Adds the triangles of any piece whose bounds meet the box, always in the same order. */
  add(piece: Piece<Owner>): void {
    this.#isPaused = false;
    if (piece.top < this.minY || piece.bottom > this.maxY) return;
    const first = this.count;
    if (piece.mesh) this.addMesh(piece.mesh.tree, piece.pose!);
    else if (piece.slope > 0) this.#addWedge(piece);
    else this.#addPrism(piece);
    for (let i = first; i < this.count; i++) this.list[i].piece = piece;
  }

  /** Holds the next triangles of the mesh in which it paused, and no others. False if it had not. */
  nextBatch({ mesh, pose }: Piece<Owner>): boolean {
    if (!this.#isPaused) return false;
    this.count = 0;
    this.#addLeaves(mesh!.tree, pose!);
    return true;
  }

  protected addMesh(tree: TriangleTree, pose: Pose): void {
    const leaves = this.#leaves, { sin, cos } = pose;
    // The box as the tree sees it.
    const toX = (this.minX + this.maxX) / 2 - pose.x, toZ = (this.minZ + this.maxZ) / 2 - pose.z;
    const halfX = (this.maxX - this.minX) / 2, halfZ = (this.maxZ - this.minZ) / 2;
    const x = toX * cos - toZ * sin, reachX = halfX * Math.abs(cos) + halfZ * Math.abs(sin);
    const z = toX * sin + toZ * cos, reachZ = halfX * Math.abs(sin) + halfZ * Math.abs(cos);
    leaves.minX = x - reachX;
    leaves.minY = this.minY - pose.y;
    leaves.minZ = z - reachZ;
    leaves.maxX = x + reachX;
    leaves.maxY = this.maxY - pose.y;
    leaves.maxZ = z + reachZ;
    leaves.start(tree);
    this.#addLeaves(tree, pose);
  }

  #addLeaves(tree: TriangleTree, pose: Pose): void {
    let link;
    while ((link = this.#leaves.next(tree)) !== 0) {
      this.addLeaf(tree, link, pose);
      if (this.count > this.limit) break;
    }
    this.#isPaused = link !== 0;
  }

  /** Adds the triangles of one leaf of a tree whose bounds meet the box. */
  addLeaf(tree: TriangleTree, link: number, pose: Pose): void {
    for (let i = 3 * (link >>> SHIFT), end = i + 3 * (link & COUNT); i < end; i += 3) {
      this.addTriangle(tree, i, pose);
    }
  }

  /** Adds the triangle that starts at `i` in a tree's indices, if its bounds meet the box. */
  protected addTriangle({ vertices, indices }: TriangleTree, i: number, pose: Pose): void {
    const { minX, maxX, minY, maxY, minZ, maxZ } = this, { x, y, z, sin, cos } = pose;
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
    // The tree has put the lowest corner first, and wound the others.
    const meets = +(lowX <= maxX) & +(highX >= minX) & +(lowZ <= maxZ) & +(highZ >= minZ) &
      +(ay <= maxY) & (+(by >= minY) | +(cy >= minY));
    if (!meets) return;

    const triangle = this.#spare();
    this.count++;
    triangle.a.x = ax;
    triangle.a.y = ay;
    triangle.a.z = az;
    triangle.b.x = bx;
    triangle.b.y = by;
    triangle.b.z = bz;
    triangle.c.x = cx;
    triangle.c.y = cy;
    triangle.c.z = cz;
    triangle.minX = lowX;
    triangle.minY = ay;
    triangle.minZ = lowZ;
    triangle.maxX = highX;
    triangle.maxY = Math.max(by, cy);
    triangle.maxZ = highZ;
    triangle.findPlane();
    const isFloor = +(triangle.ny > UPRIGHT) &
      +(triangle.slope <= this.maxGradient + GRADIENT_SLACK);
    triangle.rounding = 0 - isFloor * this.floorInset;
    triangle.isFloor = isFloor === 1;
    triangle.sparesShins = isFloor === 0;
  }

  /** The first triangle that is not in use. */
  #spare(): Triangle<Owner> {
    if (this.count === this.list.length) this.list.push(new Triangle());
    return this.list[this.count];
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
    const triangle = this.#spare();
    this.#writeCorner(piece, a, triangle.a);
    this.#writeCorner(piece, b, triangle.b);
    this.#writeCorner(piece, c, triangle.c);
    triangle.rounding = piece.radius;
    triangle.isFloor = kind === FLOOR;
    triangle.sparesShins = kind === STEEP;
    triangle.describe();
    if (
      triangle.minX <= this.maxX && triangle.maxX >= this.minX && triangle.minY <= this.maxY &&
      triangle.maxY >= this.minY && triangle.minZ <= this.maxZ && triangle.maxZ >= this.minZ
    ) this.count++;
  }

  #writeCorner({ outline, bottom, top, slope }: Piece<Owner>, corner: number, to: Corner): void {
    const i = (corner >> 1) * STRIDE;
    to.x = outline[i];
    to.y = corner & 1 ? top : bottom;
    to.z = outline[i + 1];
    if (top === Infinity) to.y = corner & 1 ? ENDLESS_HEIGHT : -ENDLESS_HEIGHT;
    if (slope === 0 || (corner !== 1 && corner !== 7)) return;
    const rise = slope > this.maxGradient ? Math.max(0, top - this.stepHeight - bottom) : 0;
    to.x -= outline[3] * rise / slope;
    to.y = bottom + rise;
    to.z += outline[2] * rise / slope;
  }
}

/** The lesser of two numbers but for rounding, with no branch. */
function lesser(a: number, b: number): number {
  return (a + b - Math.abs(a - b)) / 2;
}

function greater(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) / 2;
}
