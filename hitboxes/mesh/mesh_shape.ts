import { checkPoint3, checkRange, refuse } from "../../core/check.ts";
import { Vector3 } from "../../core/three.ts";
import type { Piece } from "../kernel/piece.ts";
import { geometryOf, type HitboxShape, seal } from "../shape.ts";
import type { Bounds, Point3 } from "../types.ts";
import type { TriangleTree } from "./tree.ts";
import { TriangleMesh } from "./triangle_mesh.ts";

/** Most triangles in one hitbox. */
export const MAX_TRIANGLES = 16_000_000;
/** The largest size of a coordinate, in metres. Beyond it rounding would outgrow the gaps. */
export const MAX_COORDINATE = 1e9;

/** Returns `values` if it is an array or a typed array. */
export function checkList<T extends ArrayLike<number>>(action: string, name: string, values: T): T {
  if (Array.isArray(values) || (ArrayBuffer.isView(values) && "length" in values)) return values;
  return refuse(action, name, "an array or a typed array", values, "array");
}

/** Refuses the first value that is no coordinate. */
export function checkCoordinates(action: string, name: string, values: ArrayLike<number>): void {
  for (let i = 0; i < values.length; i++) {
    if (typeof values[i] === "number" && Math.abs(values[i]) <= MAX_COORDINATE) continue;
    checkRange(action, `${name}[${i}]`, values[i], -MAX_COORDINATE, MAX_COORDINATE);
  }
}

/** Gives a hitbox its triangles and freezes it. */
export function sealMesh(hitbox: HitboxShape, tree: TriangleTree): void {
  seal(hitbox, [new TriangleMesh(tree).toPiece()]);
}

function pieceOf(hitbox: HitboxShape): Piece {
  return geometryOf("read a mesh", "this", hitbox).pieces[0];
}

/** The triangles of a mesh or a height field. */
export function treeOf(hitbox: HitboxShape): TriangleTree {
  return pieceOf(hitbox).mesh!.tree;
}

/** The smallest box round the triangles. That of its piece is too wide once it is turned. */
export function boundsOfMesh(hitbox: HitboxShape): Bounds {
  const { mesh, pose } = pieceOf(hitbox), { vertices, indices } = mesh!.tree;
  const { x, y, z, sin, cos } = pose!, corner = new Vector3(x, y, z);
  if (indices.length === 0) return { min: corner, max: corner.clone() };
  const min = new Vector3().setScalar(Infinity), max = new Vector3().setScalar(-Infinity);
  for (let i = 0; i < indices.length; i++) {
    const at = 3 * indices[i], toX = vertices[at], toZ = vertices[at + 2];
    corner.set(x + (toX * cos + toZ * sin), y + vertices[at + 1], z + (toZ * cos - toX * sin));
    min.min(corner);
    max.max(corner);
  }
  return { min, max };
}

/** The nearest point on the triangles. */
export function closestOnMesh(hitbox: HitboxShape, point: Point3): Vector3 {
  const piece = pieceOf(hitbox);
  checkPoint3("find the closest point", "point", point);
  return piece.mesh!.closest(piece, point, new Vector3());
}
