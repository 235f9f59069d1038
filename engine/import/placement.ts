// Splits a transform into a stance, which hitboxes can take, and a distortion, which must be applied
// to the triangles. Copies of a model that differ only in stance are then fitted once.

import { atan2, cos, length, sin } from "../../core/math.ts";
import { type InstancedMesh, Matrix4, type Mesh } from "../../core/three.ts";
import type { HitboxShape } from "../../hitboxes/shape.ts";
import type { Point3 } from "../../hitboxes/types.ts";
import { type Options, vary } from "./prisms/shapes.ts";
import { cross, dot, magnitude, type Vec } from "./prisms/triangles.ts";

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

/** How far from the origin collision works, in metres. */
export const REACH = 1e5;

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
  if (Object.values(origin).some((at) => Math.abs(at) > REACH)) return "a position beyond 100 km";
  const [x, y, z] = distortion.map(magnitude);
  return Math.abs(volume) <= 1e-12 * x * y * z ? "a scale of zero" : undefined;
}

/** How much a distortion enlarges, as one number. */
export function sizeOf(distortion: Distortion): number {
  return magnitude(distortion.map(magnitude) as Vec);
}

export function enlarge(distortion: Distortion, factor: number): Distortion {
  return distortion.map((axis) => axis.map((part) => part * factor)) as Distortion;
}

/** Text that is the same for two distortions only if they differ in size alone. */
export function proportionsOf(distortion: Distortion): string {
  const size = sizeOf(distortion);
  return distortion.map((axis) => {
    const reach = magnitude(axis);
    return [
      (reach / size).toPrecision(6),
      axis.map((part) => Math.round(part / reach * PRECISION)),
    ];
  }).join();
}

/** A copy of a hitbox that was fitted to distorted triangles: scaled, turned and moved. */
export function place(hitbox: HitboxShape, scale: number, placement: Placement): HitboxShape {
  const { rotation, origin } = placement, { size, radius, height, vertices }: Options = hitbox;
  const { x, y, z } = hitbox.center, sine = scale * sin(rotation), cosine = scale * cos(rotation);
  return vary(hitbox, {
    center: {
      x: origin.x + x * cosine + z * sine,
      y: origin.y + y * scale,
      z: origin.z + z * cosine - x * sine,
    },
    rotation: hitbox.rotation + rotation,
    size: size?.map((side) => side * scale),
    radius: radius && radius * scale,
    height: height && height * scale,
    vertices: vertices?.map((vertex) => ({ x: vertex.x * scale, z: vertex.z * scale })),
  });
}
