import type { Vector3 } from "../../core/three.ts";
import { Piece } from "../kernel/piece.ts";
import type { Probe } from "../kernel/probe.ts";
import type { Point3 } from "../types.ts";
import { TreeCast } from "./cast.ts";
import { ClosestPoint } from "./closest.ts";
import { MeshOverlap } from "./overlap.ts";
import type { TriangleTree } from "./tree.ts";
import { MeshWalking } from "./walking/mesh_walking.ts";

/** Least half width of the rectangle round a mesh, in metres, so that its edges have directions. */
const LEAST_HALF_WIDTH = 1e-6;

/** Scratch for the questions of all meshes, which never call the user's code. */
const cast = /* @__PURE__ */ new TreeCast();
const closest = /* @__PURE__ */ new ClosestPoint();
const overlap = /* @__PURE__ */ new MeshOverlap();
const disc = /* @__PURE__ */ new Piece([0, 0]);
const discs = [disc];

/**
 * The triangles of a hitbox, and the questions that they answer at the pose of a piece. The rest of
 * the library reaches all code for meshes through this, so a game without them does not bundle it.
 */
export class TriangleMesh {
  readonly tree: TriangleTree;

  constructor(tree: TriangleTree) {
    this.tree = tree;
  }

  /** A piece that has this mesh, and the box round it for a shape. */
  toPiece(): Piece {
    const { vertices, indices } = this.tree, min = [0, 0, 0], max = [0, 0, 0];
    for (let axis = 0; axis < 3 && indices.length > 0; axis++) {
      let low = Infinity, high = -Infinity;
      for (let i = 0; i < indices.length; i++) {
        const value = vertices[3 * indices[i] + axis];
        if (value < low) low = value;
        if (value > high) high = value;
      }
      const pad = axis !== 1 && high - low < LEAST_HALF_WIDTH ? LEAST_HALF_WIDTH : 0;
      min[axis] = low - pad;
      max[axis] = high + pad;
    }
    const piece = new Piece([min[0], min[2], max[0], min[2], max[0], max[2], min[0], max[2]]);
    piece.bottom = min[1];
    piece.top = max[1];
    piece.mesh = this;
    return piece;
  }

  /** Scratch for walking on this mesh and any other. */
  createWalking(): MeshWalking {
    return new MeshWalking();
  }

  /** As `Probe.hits`. Leaves `enter`, from 0 to 1, and the normal in the probe. */
  hits(piece: Piece, probe: Probe): boolean {
    return cast.hits(this.tree, piece.pose!, probe);
  }

  /** Whether a probe overlaps any triangle. It finds no way out, and so allocates nothing. */
  touches(piece: Piece, probe: Probe): boolean {
    const { x, z, radius } = probe;
    disc.minX = (disc.outline[0] = x) - radius;
    disc.minZ = (disc.outline[1] = z) - radius;
    disc.maxX = x + radius;
    disc.maxZ = z + radius;
    disc.radius = radius;
    disc.bottom = probe.bottom;
    disc.top = probe.top;
    return overlap.overlaps(piece, disc);
  }

  /** As `Probe.overlaps`, but the normal is in 3D: a probe that has sunk into a floor goes up. */
  overlaps(piece: Piece, probe: Probe): boolean {
    if (!this.touches(piece, probe)) return false;
    overlap.separate(piece, discs, probe);
    probe.distance += probe.radius;
    return true;
  }

  /** Whether a convex upright piece overlaps any triangle. */
  meets(piece: Piece, other: Piece): boolean {
    return overlap.overlaps(piece, other);
  }

  /** As `MeshOverlap.separate`. */
  separate(piece: Piece, others: readonly Piece[], out: Probe): boolean {
    return overlap.separate(piece, others, out);
  }

  /** As `MeshOverlap.push`. */
  push(piece: Piece, pushed: Piece, dx: number, dz: number, gap: number): number {
    return overlap.push(piece, pushed, dx, dz, gap);
  }

  /** Writes the point of the triangles that is nearest to `point` to `out`. */
  closest(piece: Piece, point: Point3, out: Vector3): Vector3 {
    return closest.find(this.tree, piece.pose!, point, out);
  }
}
