// The triangles round a walker, and the walker as the mesh code sees it.

import { CONTACT_GAP, MESH_LEVEL, SAME_LEVEL } from "../../../core/tolerances.ts";
import type { Piece } from "../../kernel/piece.ts";
import { TriangleProbe } from "../triangle_probe.ts";
import { KIND, MAX, MIN, RECORD, STEEP, Triangles } from "../triangles.ts";

/** A piece of an obstacle. `thing` names the obstacle. */
export type Solid3 = Piece<{ readonly thing: string }>;

/** The fields of a `Walker`, which documents them. */
export interface WalkingCylinder {
  radius: number;
  height: number;
  stepHeight: number;
  readonly shin: number;
  maxGradient: number;
  passesThrough: string | null;
  x: number;
  y: number;
  z: number;
  isAirborne: boolean;
  dx: number;
  dz: number;
  fraction: number;
  blocker: Solid3 | null;
  nx: number;
  nz: number;
  floor: Solid3 | null;
  floorY: number;
  isFloorSteep: boolean;
  ceilingY: number;
  isCeilingSteep: boolean;
  readonly near: {
    readonly parts: readonly Solid3[];
    readonly solidCount: number;
    readonly world: { readonly groundY: number; readonly version: number };
  };
}

/**
 * A cache of the triangles round a walker: those of meshes first, and on request those of the
 * upright pieces after them. Their order depends on nothing but the world as it is.
 */
export class NearTriangles extends Triangles<Solid3["owner"]> {
  /** How many of the triangles come from meshes. */
  meshCount = 0;
  /** Inputs of `cover`: how far to look round the walker's axis, and below and above its soles. */
  reach = 0;
  below = 0;
  above = 0;
  /** The height up to which steep faces pass through the walker. */
  shin = 0;
  /** Inputs of `fit`: the heights of the soles and of the top of the head. */
  soles = 0;
  head = 0;
  readonly probe: TriangleProbe = new TriangleProbe(this);

  readonly #solids: Solid3[] = [];
  #solidCount = 0;
  #hasUprights = false;
  #version = -1;

  /** Makes sure that it holds what is near, and aims the probe. False if no mesh has a triangle near. */
  cover(walker: WalkingCylinder): boolean {
    const { x, y, z, radius, stepHeight, maxGradient } = walker, { probe, reach } = this;
    const inset = Math.min(CONTACT_GAP, radius) / 2, version = walker.near.world.version;
    probe.x = x;
    probe.z = z;
    probe.radius = radius;
    this.shin = walker.shin;
    const isKnown = this.#listSolids(walker) && version === this.#version &&
      maxGradient === this.maxGradient && stepHeight === this.stepHeight &&
      inset === this.floorInset && x - reach >= this.minX && x + reach <= this.maxX &&
      z - reach >= this.minZ && z + reach <= this.maxZ && y - this.below >= this.minY &&
      y + this.above <= this.maxY;
    if (!isKnown) {
      this.#version = version;
      this.maxGradient = maxGradient;
      this.stepHeight = stepHeight;
      this.floorInset = inset;
      this.minX = x - reach;
      this.maxX = x + reach;
      this.minY = y - this.below;
      this.maxY = y + this.above;
      this.minZ = z - reach;
      this.maxZ = z + reach;
      this.#gather();
      return this.meshCount > 0;
    }
    // It holds more than was asked for, and that must not change the answer.
    const { data } = this, minY = y - this.below, maxY = y + this.above;
    for (let at = 0; at < this.meshCount * RECORD; at += RECORD) {
      if (data[at + MIN] > x + reach || data[at + MAX] < x - reach) continue;
      if (data[at + MIN + 2] > z + reach || data[at + MAX + 2] < z - reach) continue;
      if (data[at + MIN + 1] <= maxY && data[at + MAX + 1] >= minY) return true;
    }
    return false;
  }

  /** Lists the walker's solids. Returns whether they are the same as the last time. */
  #listSolids({ near: { parts, solidCount }, passesThrough }: WalkingCylinder): boolean {
    const solids = this.#solids;
    let count = 0, isSame = true;
    for (let i = 0; i < solidCount; i++) {
      const part = parts[i];
      if (part.owner.thing === passesThrough) continue;
      isSame &&= solids[count] === part;
      solids[count++] = part;
    }
    isSame &&= count === this.#solidCount;
    this.#solidCount = count;
    return isSame;
  }

  #gather(): void {
    this.clear();
    this.#addAll(true);
    this.meshCount = this.count;
    this.#hasUprights = false;
  }

  /** Adds the triangles of the upright pieces, unless it has them. */
  addUprights(): void {
    if (!this.#hasUprights) this.#addAll(false);
    this.#hasUprights = true;
  }

  #addAll(meshes: boolean): void {
    for (let i = 0; i < this.#solidCount; i++) {
      const solid = this.#solids[i];
      if ((solid.mesh !== null) !== meshes || solid.minX > this.maxX || solid.maxX < this.minX) {
        continue;
      }
      if (solid.minZ <= this.maxZ && solid.maxZ >= this.minZ) this.add(solid);
    }
  }

  /** Gives the probe the heights at which a triangle meets the walker. */
  fit(at: number): void {
    const isMesh = at < this.meshCount * RECORD, slack = isMesh ? MESH_LEVEL : SAME_LEVEL;
    this.probe.bottom = this.soles + slack + (this.data[at + KIND] === STEEP ? this.shin : 0);
    this.probe.top = this.head - slack;
  }
}
