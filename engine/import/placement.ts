// Splits a transform into a pose, which hitboxes can take, and a distortion, which must be applied
// to the triangles. Copies of a model that differ only in pose then share their hitboxes.

import { atan2, cos, length, sin } from "../../core/math.ts";
import { type InstancedMesh, Matrix4 } from "../../core/three.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import type { Model } from "./scene.ts";
import { cross, dot, magnitude, type Vec } from "./upright/triangles.ts";

/** Where the local x, y and z axes end up. */
export type Distortion = [x: Vec, y: Vec, z: Vec];

/** A transform: `distortion`, then a turn by `rotation` about Y, then a move to `origin`. */
export interface Placement {
  distortion: Distortion;
  rotation: number;
  origin: Point3;
}

/** How far from the origin collision works, in metres. */
export const REACH = 1e5;

/** Steps per unit to which distortions are compared. Instance matrices are 32-bit floats. */
export const PRECISION = 1e6;

/** Where an instance of a model is. They are counted from 0, and a plain mesh has one. */
export function placementOf({ meshes: [mesh], batch }: Model, instance: number): Placement {
  const matrix = new Matrix4();
  if (batch || "isInstancedMesh" in mesh) {
    (mesh as InstancedMesh).getMatrixAt(batch ? batch.ids[instance] : instance, matrix);
  }
  const e = matrix.premultiply(mesh.matrixWorld).elements;
  const xIsUpright = length(e[0], e[2]) < 1e-3 * Math.abs(e[1]);
  const rotation = xIsUpright ? atan2(e[8], e[10]) : atan2(0 - e[2], e[0]);
  const sine = sin(rotation), cosine = cos(rotation);
  const unturn = (at: number): Vec => [
    e[at] * cosine - e[at + 2] * sine,
    e[at + 1],
    e[at] * sine + e[at + 2] * cosine,
  ];
  const origin = { x: e[12], y: e[13], z: e[14] };
  return { distortion: [unturn(0), unturn(4), unturn(8)], rotation, origin };
}

/** Negative for a mirror image. */
export function determinant([x, y, z]: Distortion): number {
  return dot(cross(x, y), z);
}

/** Why nothing can stand at a placement, if that is so. A flattened one may still have triangles. */
export function faultOf({ distortion, origin }: Placement, mayBeFlat = false): string | undefined {
  const volume = determinant(distortion);
  if (!Number.isFinite(volume + origin.x + origin.y + origin.z)) {
    return "a NaN or infinite transform";
  }
  if (Object.values(origin).some((at) => Math.abs(at) > REACH)) return "a position beyond 100 km";
  const [x, y, z] = distortion.map(magnitude);
  const isVoid = mayBeFlat ? x * y + y * z + z * x === 0 : Math.abs(volume) <= 1e-12 * x * y * z;
  return isVoid ? "a scale of zero" : undefined;
}

/** Where a point of the distorted model ends up, once it is also scaled. */
export function placePoint(
  { x, y, z }: Point3,
  { rotation, origin }: Placement,
  scale = 1,
): Point3 {
  const sine = scale * sin(rotation), cosine = scale * cos(rotation);
  return {
    x: origin.x + x * cosine + z * sine,
    y: origin.y + y * scale,
    z: origin.z + z * cosine - x * sine,
  };
}
