import type { Indices, Vertices } from "./tree.ts";

/** A triangle less wide than this, in metres, is a line, which nobody can see. */
const NO_WIDTH = 1e-12;

/** An array that can number `vertexCount` vertices. */
export function indexArray(vertexCount: number): typeof Uint16Array | typeof Uint32Array {
  return vertexCount > 0x10000 ? Uint32Array : Uint16Array;
}

/**
 * Compact copies of checked triangles: equal vertices are one, those not in use and triangles with
 * no area are left out, and coordinates are float32 where that loses nothing.
 */
export function weld(
  positions: ArrayLike<number>,
  corners: ArrayLike<number> | undefined,
): [vertices: Vertices, indices: Indices] {
  const given = positions.length / 3, cornerCount = corners?.length ?? given;
  const vertices = new Float64Array(3 * Math.min(given, cornerCount));
  const indices = new Uint32Array(cornerCount);
  // Both tables hold a new vertex number plus one, so that 0 is free.
  const byNumber = new Uint32Array(given);
  const shift = Math.clz32(vertices.length | 1), byPlace = new Uint32Array(2 ** (32 - shift));
  const place = new Float64Array(3), bits = new Int32Array(place.buffer);
  let vertexCount = 0, indexCount = 0, fitsFloats = true;

  function renumber(old: number): number {
    const x = place[0] = positions[3 * old] + 0, y = place[1] = positions[3 * old + 1] + 0;
    const z = place[2] = positions[3 * old + 2] + 0;
    let hash = 0;
    for (let i = 0; i < 6; i++) hash = Math.imul(hash ^ hash >>> 15 ^ bits[i], 0x9e3779b1);
    for (let slot = hash >>> shift;; slot = (slot + 1) & (byPlace.length - 1)) {
      if (byPlace[slot] === 0) {
        vertices[3 * vertexCount] = x;
        vertices[3 * vertexCount + 1] = y;
        vertices[3 * vertexCount + 2] = z;
        fitsFloats &&= Math.fround(x) === x && Math.fround(y) === y && Math.fround(z) === z;
        return byPlace[slot] = ++vertexCount;
      }
      const at = 3 * (byPlace[slot] - 1);
      if (vertices[at] === x && vertices[at + 1] === y && vertices[at + 2] === z) {
        return byPlace[slot];
      }
    }
  }

  for (let i = 0; i < cornerCount; i += 3) {
    const a = corners ? corners[i] : i, b = corners ? corners[i + 1] : i + 1;
    const c = corners ? corners[i + 2] : i + 2;
    if (!hasArea(positions, 3 * a, 3 * b, 3 * c)) continue;
    indices[indexCount++] = (byNumber[a] ||= renumber(a)) - 1;
    indices[indexCount++] = (byNumber[b] ||= renumber(b)) - 1;
    indices[indexCount++] = (byNumber[c] ||= renumber(c)) - 1;
  }
  return [
    new (fitsFloats ? Float32Array : Float64Array)(vertices.subarray(0, 3 * vertexCount)),
    new (indexArray(vertexCount))(indices.subarray(0, indexCount)),
  ];
}

function hasArea(positions: ArrayLike<number>, a: number, b: number, c: number): boolean {
  const x = positions[a], y = positions[a + 1], z = positions[a + 2];
  const ux = positions[b] - x, uy = positions[b + 1] - y, uz = positions[b + 2] - z;
  const vx = positions[c] - x, vy = positions[c + 1] - y, vz = positions[c + 2] - z;
  const area = Math.abs(uy * vz - uz * vy) + Math.abs(uz * vx - ux * vz) +
    Math.abs(ux * vy - uy * vx);
  return area > NO_WIDTH * (Math.abs(ux) + Math.abs(uy) + Math.abs(uz));
}
