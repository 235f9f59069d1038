// Splits a transform into a stance, which hitboxes can take, and a distortion, which must be applied
// to the triangles. Copies of a model that differ only in stance are then fitted once.

import { atan2, cos, length, sin } from "../../core/math.ts";
import { type InstancedMesh, Matrix4, type Mesh } from "../../core/three.ts";
import type { HitboxShape } from "../../hitboxes/shape.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import { cross, dot, magnitude, type Vec } from "./triangles.ts";

/** Where the local x, y and z axes end up. */
export type Distortion = [x: Vec, y: Vec, z: Vec];

/** A transform: `distortion`, then a turn by `rotation` about Y, then a move to `origin`. */
export interface Placement {
  distortion: Distortion;
  rotation: number;
  origin: Point3;
}

/** Steps per unit to which distortions are compared. Instance matrices are 32-bit floats. */
const PRECISION = 1e6;

export function countInstances(mesh: Mesh): number {
  const { count, instanceMatrix } = mesh as InstancedMesh;
  return "isInstancedMesh" in mesh ? Math.min(count, instanceMatrix.count) : 1;
}

export function placementOf(mesh: Mesh, instance: number): Placement {
  const matrix = new Matrix4();
  if ("isInstancedMesh" in mesh) (mesh as InstancedMesh).getMatrixAt(instance, matrix);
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

/** Why nothing can stand at a placement, if that is so. */
export function faultOf({ distortion, origin }: Placement): string | undefined {
  const volume = determinant(distortion);
  if (!Number.isFinite(volume + origin.x + origin.y + origin.z)) {
    return "a NaN or infinite transform";
  }
  const [x, y, z] = distortion.map(magnitude);
  return Math.abs(volume) <= 1e-12 * x * y * z ? "a scale of zero" : undefined;
}

/** Text that is the same for two distortions only if they agree to about a millionth. */
export function keyOf(distortion: Distortion): string {
  return distortion.map((axis) => {
    const size = magnitude(axis);
    return [size.toPrecision(6), axis.map((part) => Math.round(part / size * PRECISION))];
  }).join();
}

/** A copy of a hitbox that was fitted to distorted triangles, turned and moved to its place. */
export function place(hitbox: HitboxShape, { rotation, origin }: Placement): HitboxShape {
  const { x, y, z } = hitbox.center, sine = sin(rotation), cosine = cos(rotation);
  const center = {
    x: origin.x + x * cosine + z * sine,
    y: origin.y + y,
    z: origin.z + z * cosine - x * sine,
  };
  // A hitbox's fields are its options.
  const Shape = hitbox.constructor as new (options: object) => HitboxShape;
  return new Shape({ ...hitbox, center, rotation: hitbox.rotation + rotation });
}
