// The triangles round a walker, and the walker as the mesh code sees it.

import { CONTACT_GAP, MESH_LEVEL, SAME_LEVEL } from "../../../core/tolerances.ts";
import type { Area, Piece, Pose } from "../../kernel/piece.ts";
import { TriangleProbe } from "../triangle_probe.ts";
import { Triangles, UPRIGHT } from "../triangles.ts";
import type { TriangleTree } from "../tree.ts";
import type { Triangle } from "../triangle.ts";
import { DiscSearch } from "./disc_search.ts";
import { Shortlists } from "./shortlists.ts";

/** Most meshes round a character whose triangles it remembers. */
const MOST_SHORTLISTS = 8;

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
  readonly seat: number;
  readonly isSliding: boolean;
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
    readonly filter: unknown;
    readonly selected: readonly SolidPiece[];
    readonly selectedCount: number;
    cover(area: Area): void;
    select(area: Area): void;
    readonly world: { readonly groundY: number; readonly version: number };
  };
}

/**
 * The triangles over and under a disc round a walker: those of meshes first, and on request those of
 * the upright pieces after them. Their order depends on nothing but the world as it is.
 */
export class NearTriangles extends Triangles<SolidPiece["owner"]> {
  /** How many of the triangles come from meshes. */
  meshCount = 0;
  /** Inputs: a move, and how far to look round it, and below and above the soles. */
  dx = NaN;
  dz = NaN;
  reach = NaN;
  below = NaN;
  above = NaN;
  /** The height up to which steep faces pass through the walker. */
  shin = NaN;
  /** Inputs of `fit`: the heights of the soles and of the top of the head. */
  soles = NaN;
  head = NaN;
  readonly probe: TriangleProbe = new TriangleProbe();

  /** The disc round the move that it was gathered for. */
  #x = NaN;
  #z = NaN;
  #radius = NaN;
  /** What it was gathered in, and through. */
  #version = -1;
  #filter: unknown = null;
  #passesThrough: string | null = null;
  /** The upright pieces in the box whose triangles it has yet to add. */
  readonly #uprights: SolidPiece[] = [];
  #uprightCount = 0;
  readonly #disc = new DiscSearch();
  /** The first of these serves the first mesh that each character meets, and so on. */
  readonly #shortlists: Shortlists[] = [];
  /** The character that it is gathering for, and how many meshes it has come to. */
  #seat = -1;
  #meshesSeen = 0;

  /** Holds just the triangles that the inputs ask for, and aims the probe. */
  gather(walker: WalkingCylinder): void {
    const { dx, dz } = this, x = this.#x = walker.x + dx / 2, z = this.#z = walker.z + dz / 2;
    // A slide along a wall stays in the circle that has the move for its diameter.
    const radius = this.#radius = this.reach + Math.sqrt(dx * dx + dz * dz) / 2 + 2 * SAME_LEVEL;
    this.#aim(walker);
    const { near, passesThrough } = walker;
    this.#version = near.world.version;
    this.#filter = near.filter;
    this.#passesThrough = passesThrough;
    this.maxGradient = walker.maxGradient;
    this.stepHeight = walker.stepHeight;
    this.floorInset = Math.min(CONTACT_GAP, walker.radius) / 2;
    this.minX = x - radius;
    this.minY = walker.y - this.below;
    this.minZ = z - radius;
    this.maxX = x + radius;
    this.maxY = walker.y + this.above;
    this.maxZ = z + radius;
    this.#seat = walker.seat;
    this.#meshesSeen = this.#uprightCount = 0;
    this.clear();
    near.cover(this);
    near.select(this);
    for (let i = 0; i < near.selectedCount; i++) {
      const solid = near.selected[i];
      if (passesThrough !== null && solid.owner.thing === passesThrough) continue;
      if (solid.mesh === null) this.#uprights[this.#uprightCount++] = solid;
      else this.add(solid);
    }
    this.meshCount = this.count;
  }

  /**
   * As `gather`, but it keeps what it has if that is enough. The surplus depends on who asked last, so
   * no result may depend on a triangle that was not asked for. A slide is exempt: the last to ask was
   * always the move that it continues.
   */
  cover(walker: WalkingCylinder): void {
    const { y } = walker, x = walker.x - this.#x, z = walker.z - this.#z;
    const endX = x + this.dx, endZ = z + this.dz, room = this.#radius - this.reach - SAME_LEVEL;
    const isHeld = room >= 0 && x * x + z * z <= room * room &&
      endX * endX + endZ * endZ <= room * room &&
      y - this.below >= this.minY && y + this.above <= this.maxY &&
      walker.near.world.version === this.#version && walker.maxGradient === this.maxGradient &&
      walker.stepHeight === this.stepHeight &&
      Math.min(CONTACT_GAP, walker.radius) / 2 === this.floorInset &&
      walker.near.filter === this.#filter && walker.passesThrough === this.#passesThrough;
    if (isHeld) this.#aim(walker);
    else this.gather(walker);
  }

  #aim(walker: WalkingCylinder): void {
    const { probe } = this;
    probe.x = walker.x;
    probe.z = walker.z;
    probe.radius = walker.radius;
    this.shin = walker.shin;
  }

  /** Leaves out the triangles that miss the disc, as over half of those in its box do. */
  protected override addMesh(tree: TriangleTree, pose: Pose): void {
    const disc = this.#disc, { sin, cos } = pose, toX = this.#x - pose.x, toZ = this.#z - pose.z;
    disc.x = toX * cos - toZ * sin;
    disc.z = toX * sin + toZ * cos;
    disc.radius = this.#radius;
    disc.minY = this.minY - pose.y - SAME_LEVEL;
    disc.maxY = this.maxY - pose.y + SAME_LEVEL;
    if (this.#seat < 0 || this.#meshesSeen === MOST_SHORTLISTS) disc.search(tree);
    else {
      const shortlists = this.#shortlists[this.#meshesSeen++] ??= new Shortlists();
      shortlists.dx = this.dx * cos - this.dz * sin;
      shortlists.dz = this.dx * sin + this.dz * cos;
      shortlists.search(tree, disc, this.#seat);
    }
    for (let i = 0; i < disc.count; i++) this.addTriangle(tree, disc.found[i], pose);
  }

  /** Whether a triangle's footprint has the probe's axis in it. */
  isUnderAxis({ a, b, c, ny }: Triangle): boolean {
    const { x, z } = this.probe;
    const ax = a.x - x, az = a.z - z, bx = b.x - x, bz = b.z - z, cx = c.x - x, cz = c.z - z;
    return (+(ax * bz >= az * bx) & +(bx * cz >= bz * cx) & +(cx * az >= cz * ax)) === 1 &&
      ny > UPRIGHT;
  }

  /** Adds the triangles of the upright pieces, unless it has them. */
  addUprights(): void {
    for (let i = 0; i < this.#uprightCount; i++) this.add(this.#uprights[i]);
    this.#uprightCount = 0;
  }

  /** Gives the probe the heights at which a triangle meets the walker. */
  fit(triangle: Triangle): void {
    const slack = triangle.piece.mesh !== null ? MESH_LEVEL : SAME_LEVEL;
    this.probe.bottom = this.soles + slack + (triangle.sparesShins ? this.shin : 0);
    this.probe.top = this.head - slack;
  }
}
