// Reads the triangles of three's meshes.

import { type Mesh, Vector3 } from "../../core/three.ts";
import { determinant, type Distortion } from "./placement.ts";
import { areaVector, magnitude } from "./prisms/triangles.ts";

/** three's `BackSide`: the faces are seen from within, as on a room made of one box. */
const BACK_SIDE = 1;

/** Area, in square metres, up to which a triangle is a line or a point. */
const NO_AREA = 1e-12;

export interface Reading {
  triangles: number[];
  /** Triangles left out because a corner is missing, NaN or infinite. */
  broken: number;
}

/** The first corner that is drawn, and the number of triangles. */
export function drawnRange({ geometry }: Mesh): [start: number, triangles: number] {
  const { index, attributes: { position }, drawRange } = geometry;
  const start = Math.max(0, drawRange.start);
  const end = position ? Math.min((index ?? position).count, drawRange.start + drawRange.count) : 0;
  return [start, Math.max(0, Math.floor((end - start) / 3))];
}

function isInsideOut({ material }: Mesh): boolean {
  return [material].flat().every((each) => each?.side === BACK_SIDE);
}

/** Text that is the same for two meshes only if they have the same triangles. */
export function geometryKey(mesh: Mesh): string {
  return `${mesh.geometry.id} ${isInsideOut(mesh)} ${mesh.morphTargetInfluences}`;
}

/** The distorted triangles of some meshes, anticlockwise from the side on which they are seen. */
export function readTriangles(meshes: readonly Mesh[], distortion: Distortion): Reading {
  const triangles: number[] = [], vertex = new Vector3(), [x, y, z] = distortion;
  let broken = 0;
  for (const mesh of meshes) {
    const [start, count] = drawnRange(mesh), { index } = mesh.geometry;
    const order = determinant(distortion) < 0 !== isInsideOut(mesh) ? [0, 2, 1] : [0, 1, 2];
    for (let first = start; first < start + 3 * count; first += 3) {
      const at = triangles.length;
      for (const corner of order) {
        mesh.getVertexPosition(index ? index.getX(first + corner) : first + corner, vertex);
        for (let axis = 0; axis < 3; axis++) {
          triangles.push(vertex.x * x[axis] + vertex.y * y[axis] + vertex.z * z[axis]);
        }
      }
      const area = magnitude(areaVector(triangles, at));
      if (area > NO_AREA && area < Infinity) continue;
      if (!Number.isFinite(area)) broken++;
      for (let i = 0; i < 9; i++) triangles.pop();
    }
  }
  return { triangles, broken };
}
