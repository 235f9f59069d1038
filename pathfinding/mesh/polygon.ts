// The pieces of a learnt floor. Their x and z count cells of the lattice; heights are in metres.

import { clamp } from "../../core/math.ts";
import type { Body } from "../../grid/body.ts";
import type { Area } from "../../hitboxes/kernel/piece.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import type { Task } from "../survey.ts";
import type { PathAction } from "../types.ts";

/** Cells along a side of the smallest tile. */
export const TILE = 64;

/** Numbers for each rectangle of a polygon: its least x and z, and then its greatest. */
export const BOX = 4;

/** A square of the quadtree: split in four, or holding polygons, or not yet learnt. */
export class Tile {
  readonly x: number;
  readonly z: number;
  readonly size: number;
  /** They outlive a change of this tile, as most of them still hold. */
  children: Tile[] | null = null;
  polygons: Polygon[] = [];
  isLearnt = false;
  /** Whether it has left the tree. A search that was paused may still learn it. */
  isDetached = false;
  /** If there are any, it stays split for as long as none of these changes. */
  culprits: Body[] = [];
  /** What has been worked out about a link's end or a ladder here. A change nearby drops it. */
  notes: WeakMap<object, unknown> | null = null;
  /** The outcomes of leaps that were tried from here. Each lasts until a change meets its area. */
  trials: Map<string, [area: Area, outcome: number]> | null = null;

  constructor(x: number, z: number, size: number) {
    this.x = x;
    this.z = z;
    this.size = size;
  }

  split(): Tile[] {
    const half = this.size / 2;
    return this.children ??= [0, 1, 2, 3].map((i) => {
      const child = new Tile(this.x + (i & 1) * half, this.z + (i >> 1) * half, half);
      child.isDetached = this.isDetached;
      return child;
    });
  }
}

/** Polygons that are known to be joined by walking. */
export interface Region {
  /** The floor's version for which that holds. */
  readonly version: number;
  readonly polygons: Polygon[];
  /** Whether no other polygon is joined to them. */
  isClosed: boolean;
}

/**
 * Floor on which the character's axis may go anywhere: a stack of rectangles, in order of z, whose
 * outline is nearly convex. A rectangle may have no width or no depth. Every ceiling over the
 * polygon is above `high`, so its floor is the first that lies beneath that height.
 */
export class Polygon {
  readonly boxes: number[] = [];
  minX = 0;
  minZ = 0;
  maxX = 0;
  maxZ = 0;
  low = Infinity;
  high = -Infinity;
  /** The price of a metre. */
  cost = 1;
  tile!: Tile;
  /** The ways to its neighbours, once they have been found. */
  portals: Portal[] | null = null;
  /** The drops and jumps that leave it, or the search for them, for the options that asked last. */
  leaps: Map<string, Portal[] | Task<Portal[]>> | null = null;
  /** The heights that have been asked for at points of the lattice, if it is not level. */
  heights: Map<number, number> | null = null;
  region: Region | null = null;
  /** Whether the world has changed here since it was learnt. */
  isStale = false;

  /** Adds a rectangle on top of the stack. */
  add(minX: number, minZ: number, maxX: number, maxZ: number): this {
    const { boxes } = this, last = boxes.length - BOX;
    if (last < 0) {
      this.minX = minX;
      this.maxX = maxX;
      this.minZ = minZ;
    }
    if (last >= 0 && boxes[last] === minX && boxes[last + 2] === maxX) boxes[last + 3] = maxZ;
    else boxes.push(minX, minZ, maxX, maxZ);
    this.minX = Math.min(this.minX, minX);
    this.maxX = Math.max(this.maxX, maxX);
    this.maxZ = maxZ;
    return this;
  }

  /** Where the first rectangle that holds a point starts in `boxes`, or −1. */
  boxAt(x: number, z: number): number {
    const { boxes } = this;
    if (x < this.minX || x > this.maxX || z > this.maxZ) return -1;
    for (let at = 0; at < boxes.length && boxes[at + 1] <= z; at += BOX) {
      if (z <= boxes[at + 3] && x >= boxes[at] && x <= boxes[at + 2]) return at;
    }
    return -1;
  }

  /** The point of one rectangle that is nearest to a point. */
  nearestIn(at: number, x: number, z: number): [x: number, z: number] {
    const { boxes } = this;
    return [clamp(x, boxes[at], boxes[at + 2]), clamp(z, boxes[at + 1], boxes[at + 3])];
  }

  /** Its point that is nearest to a point. */
  nearestTo(x: number, z: number): [x: number, z: number] {
    const { boxes } = this;
    let nearest = 0, least = Infinity;
    for (let at = 0; at < boxes.length; at += BOX) {
      const dx = x - clamp(x, boxes[at], boxes[at + 2]),
        dz = z - clamp(z, boxes[at + 1], boxes[at + 3]);
      if (dx * dx + dz * dz >= least) continue;
      least = dx * dx + dz * dz;
      nearest = at;
    }
    return this.nearestIn(nearest, x, z);
  }
}

/** A place to stand, in metres, and the polygon that holds it. */
export interface Spot extends Point3 {
  readonly polygon: Polygon;
}

/** A way from a spot to another that does not lead over the polygons between them. */
export interface Passage {
  readonly from: Spot;
  readonly to: Spot;
  /** The waypoints between the two. */
  readonly via: Point3[];
  /** In metres of walking. */
  readonly price: number;
  /** What the character does on the leg that ends at `via[index]`, or at `to`; absent if it walks. */
  readonly action?: PathAction;
}

/** The bits of `Portal.corners`. */
export const FIRST_END = 1, LAST_END = 2;

/** A way out of a polygon: a stretch of its outline along x or z, or the start of a passage. */
export class Portal {
  readonly to: Polygon;
  readonly x: number = 0.5;
  readonly z: number = 0.5;
  /** From there to its other end. Neither is negative, and one at least is zero. */
  dx = 0;
  dz = 0;
  /** Which of its ends are corners of the floor, at which a shortest path may turn. */
  corners = FIRST_END | LAST_END;
  readonly passage: Passage | null;
  /** Scratch of the search that is running: if this is its `mark`, its latest node here. */
  mark = 0;
  node = 0;

  constructor(to: Polygon, x: number, z: number, passage: Passage | null = null) {
    this.to = to;
    this.x = x;
    this.z = z;
    this.passage = passage;
  }
}
