// The triangles round a walker, and the walker as the mesh code sees it.

import { CONTACT_GAP, MESH_LEVEL, SAME_LEVEL } from "../../../core/tolerances.ts";
import type { Piece } from "../../kernel/piece.ts";
import { TriangleProbe } from "../triangle_probe.ts";
import { Triangles, UPRIGHT } from "../triangles.ts";
import type { Triangle } from "../triangle.ts";

/** A piece of an obstacle. `thing` names the obstacle. */
export type SolidPiece = Piece<{ readonly thing: string }>;

/** A triangle of such a piece. */
export type NearTriangle = Triangle<SolidPiece["owner"]>;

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
  blocker: SolidPiece | null;
  nx: number;
  nz: number;
  floor: SolidPiece | null;
  floorY: number;
  isFloorSteep: boolean;
  ceilingY: number;
  isCeilingSteep: boolean;
  readonly near: {
    readonly parts: readonly SolidPiece[];
    readonly solidCount: number;
    readonly world: { readonly groundY: number; readonly version: number };
  };
}

/**
 * A cache of the triangles round a walker: those of meshes first, and on request those of the
 * upright pieces after them. Their order depends on nothing but the world as it is.
 */
export class NearTriangles extends Triangles<SolidPiece["owner"]> {
  /** How many of the triangles come from meshes. */
  meshCount = 0;
  /** Inputs of `cover`: a move, and how far to look round it, and below and above the soles. */
  dx = 0;
  dz = 0;
  reach = 0;
  below = 0;
  above = 0;
  /** The box that those describe: the least x, y and z, then the greatest. */
  readonly wanted: Float64Array = new Float64Array(6);
  /** The height up to which steep faces pass through the walker. */
  shin = 0;
  /** Inputs of `fit`: the heights of the soles and of the top of the head. */
  soles = 0;
  head = 0;
  readonly probe: TriangleProbe = new TriangleProbe();

  readonly #solids: SolidPiece[] = [];
  #solidCount = 0;
  #hasUprights = false;
  #version = -1;

  /** Makes sure that it holds all that meets the `wanted` box, and aims the probe. It may hold more. */
  cover(walker: WalkingCylinder): void {
    const { x, y, z, radius, stepHeight, maxGradient } = walker,
      { probe, wanted, reach, dx, dz } = this;
    const inset = Math.min(CONTACT_GAP, radius) / 2, version = walker.near.world.version;
    probe.x = x;
    probe.z = z;
    probe.radius = radius;
    this.shin = walker.shin;
    wanted[0] = (dx < 0 ? x + dx : x) - reach;
    wanted[1] = y - this.below;
    wanted[2] = (dz < 0 ? z + dz : z) - reach;
    wanted[3] = (dx < 0 ? x : x + dx) + reach;
    wanted[4] = y + this.above;
    wanted[5] = (dz < 0 ? z : z + dz) + reach;
    if (
      this.#listSolids(walker) && version === this.#version && maxGradient === this.maxGradient &&
      stepHeight === this.stepHeight && inset === this.floorInset &&
      wanted[0] >= this.minX && wanted[1] >= this.minY && wanted[2] >= this.minZ &&
      wanted[3] <= this.maxX && wanted[4] <= this.maxY && wanted[5] <= this.maxZ
    ) return;

    this.#version = version;
    this.maxGradient = maxGradient;
    this.stepHeight = stepHeight;
    this.floorInset = inset;
    // A slide along a wall stays in the circle that has the move for its diameter.
    const half = reach + Math.sqrt(dx * dx + dz * dz) / 2 + SAME_LEVEL;
    this.minX = x + dx / 2 - half;
    this.maxX = x + dx / 2 + half;
    this.minZ = z + dz / 2 - half;
    this.maxZ = z + dz / 2 + half;
    this.minY = wanted[1] - CONTACT_GAP;
    this.maxY = wanted[4] + CONTACT_GAP;
    this.clear();
    this.#addAll(true);
    this.meshCount = this.count;
    this.#hasUprights = false;
  }

  /** Whether a triangle's bounds meet the `wanted` box. No result may depend on one that does not. */
  isWanted(triangle: Triangle): boolean {
    const { wanted } = this;
    return (+(triangle.minX <= wanted[3]) & +(triangle.maxX >= wanted[0]) &
      +(triangle.minZ <= wanted[5]) & +(triangle.maxZ >= wanted[2]) &
      +(triangle.minY <= wanted[4]) & +(triangle.maxY >= wanted[1])) === 1;
  }

  /** Whether any triangle of a mesh is wanted. */
  hasMesh(): boolean {
    for (let i = 0; i < this.meshCount; i++) if (this.isWanted(this.list[i])) return true;
    return false;
  }

  /** Whether a triangle's footprint has the probe's axis in it. */
  isUnderAxis(triangle: Triangle): boolean {
    const { x, z } = this.probe;
    const ax = triangle.a.x - x,
      az = triangle.a.z - z,
      bx = triangle.b.x - x,
      bz = triangle.b.z - z;
    const cx = triangle.c.x - x, cz = triangle.c.z - z;
    return (+(ax * bz >= az * bx) & +(bx * cz >= bz * cx) & +(cx * az >= cz * ax)) === 1 &&
      triangle.ny > UPRIGHT;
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

  /** Adds the triangles of the upright pieces, unless it has them. */
  addUprights(): void {
    if (!this.#hasUprights) this.#addAll(false);
    this.#hasUprights = true;
  }

  #addAll(meshes: boolean): void {
    for (let i = 0; i < this.#solidCount; i++) {
      const solid = this.#solids[i];
      if ((solid.mesh !== null) === meshes && solid.meets(this)) this.add(solid);
    }
  }

  /** Gives the probe the heights at which a triangle meets the walker. */
  fit(triangle: Triangle): void {
    const slack = triangle.piece.mesh !== null ? MESH_LEVEL : SAME_LEVEL;
    this.probe.bottom = this.soles + slack + (triangle.sparesShins ? this.shin : 0);
    this.probe.top = this.head - slack;
  }
}
