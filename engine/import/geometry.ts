// Reads the triangles of three's meshes.

import { type Mesh, Vector3 } from "../../core/three.ts";
import { determinant, type Distortion } from "./placement.ts";
import type { Model } from "./scene.ts";
import { areaVector, magnitude } from "./upright/triangles.ts";

/** three's `BackSide`: the faces are seen from within, as on a room made of one box. */
const BACK_SIDE = 1;

/** Area, in square metres, up to which a triangle is a line or a point. */
export const NO_AREA = 1e-12;

/** Distorted triangles, anticlockwise from the side on which they are seen. */
export interface Reading {
  /** The vertices that the triangles use. One that is missing is NaN. */
  positions: Float64Array;
  indices: Uint32Array;
  /** What is wrong with the first bad vertex, if there is one. */
  fault?: string;
}

/** The first corner of a model's mesh that is drawn, and the number of triangles. */
export function drawnRange({ batch }: Model, { geometry }: Mesh): [start: number, count: number] {
  const { index, attributes: { position } } = geometry, range = batch ?? geometry.drawRange;
  const start = Math.max(0, range.start);
  const end = position ? Math.min((index ?? position).count, range.start + range.count) : 0;
  return [start, Math.max(0, Math.floor((end - start) / 3))];
}

export function isInsideOut({ material }: Mesh): boolean {
  return [material].flat().every((each) => each?.side === BACK_SIDE);
}

/** Whether any material of a mesh is seen from within. */
export function hasBackSide({ material }: Mesh): boolean {
  return [material].flat().some((each) => each?.side === BACK_SIDE);
}

/** Text that is the same for two models only if they have the same triangles. */
export function geometryKey({ meshes, batch }: Model): string {
  return meshes.map((mesh) =>
    `${mesh.geometry.id} ${batch?.start} ${isInsideOut(mesh)} ${mesh.morphTargetInfluences}`
  ).join();
}

/** Writes a mesh's corners into `corners`, and returns its vertices in the order of first use. */
function numberVertices(mesh: Mesh, start: number, corners: Uint32Array, first: number): number[] {
  const { index, attributes: { position } } = mesh.geometry, source = index?.array;
  const used: number[] = [];
  // Every index past the last vertex is read as the first such, which bounds the table.
  let least = position?.count ?? 0, most = 0;
  for (let i = 0, end = least; i < corners.length; i++) {
    const vertex = corners[i] = Math.min(source ? source[start + i] >>> 0 : start + i, end);
    if (vertex < least) least = vertex;
    if (vertex > most) most = vertex;
  }
  const numbers = new Int32Array(Math.max(0, most - least + 1));
  for (let i = 0; i < corners.length; i++) {
    corners[i] = first + (numbers[corners[i] - least] ||= used.push(corners[i])) - 1;
  }
  return used;
}

/** Reads the meshes of a model as one. */
export function readModel(model: Model, distortion: Distortion): Reading {
  const ranges = model.meshes.map((mesh) => drawnRange(model, mesh));
  const indices = new Uint32Array(ranges.reduce((sum, [, count]) => sum + 3 * count, 0));
  let cornerCount = 0, vertexCount = 0, at = 0, fault: string | undefined;
  const used = model.meshes.map((mesh, i) => {
    const corners = indices.subarray(cornerCount, cornerCount += 3 * ranges[i][1]);
    const vertices = numberVertices(mesh, ranges[i][0], corners, vertexCount);
    vertexCount += vertices.length;
    if (determinant(distortion) < 0 !== isInsideOut(mesh)) turnOver(corners);
    return vertices;
  });

  const positions = new Float64Array(3 * vertexCount), point = new Vector3();
  const [x, y, z] = distortion;
  model.meshes.forEach((mesh, i) => {
    for (const vertex of used[i]) {
      const { count } = mesh.geometry.attributes.position;
      if (vertex < count) mesh.getVertexPosition(vertex, point);
      else point.setScalar(NaN);
      for (let axis = 0; axis < 3; axis++) {
        positions[at++] = point.x * x[axis] + point.y * y[axis] + point.z * z[axis];
      }
      if (Number.isFinite(point.x + point.y + point.z)) continue;
      fault ??= vertex < count
        ? `vertex ${vertex} is at (${point.toArray().join(", ")})`
        : `an index is out of range for its ${count} vertices`;
    }
  });
  return { positions, indices, fault };
}

function turnOver(corners: Uint32Array): void {
  for (let i = 0; i < corners.length; i += 3) {
    const second = corners[i + 1];
    corners[i + 1] = corners[i + 2];
    corners[i + 2] = second;
  }
}

/** The triangles that have an area, as nine numbers each, and how many have a bad corner. */
export function areaTriangles(reading: Reading): { triangles: number[]; broken: number } {
  const { positions, indices } = reading, triangles: number[] = [];
  let broken = 0;
  for (let first = 0; first < indices.length; first += 3) {
    const at = triangles.length;
    for (let corner = first; corner < first + 3; corner++) {
      const from = 3 * indices[corner];
      triangles.push(positions[from], positions[from + 1], positions[from + 2]);
    }
    const area = magnitude(areaVector(triangles, at));
    if (area > NO_AREA && area < Infinity) continue;
    if (!Number.isFinite(area)) broken++;
    for (let i = 0; i < 9; i++) triangles.pop();
  }
  return { triangles, broken };
}
