// Hitboxes as bytes hold them: each kind's own options, without `center` and `rotation`.

import * as is from "../../core/stored/shapes.ts";
import { treeOf } from "../../hitboxes/mesh/mesh_shape.ts";
import { restoreMesh } from "../../hitboxes/mesh/mesh.ts";
import type { TriangleTree } from "../../hitboxes/mesh/tree.ts";
import {
  BoxHitbox,
  CapsuleHitbox,
  CircleHitbox,
  HeightfieldHitbox,
  type HitboxShape,
  type MeshHitbox,
  PolygonHitbox,
  RampHitbox,
} from "../../hitboxes/mod.ts";

type AnyHitbox =
  | BoxHitbox
  | CapsuleHitbox
  | CircleHitbox
  | HeightfieldHitbox
  | MeshHitbox
  | PolygonHitbox
  | RampHitbox;

/** The check of a stored hitbox. The constructors check the rest. */
export function hitboxShape() {
  const size = is.object({ size: is.tuple(is.finite, is.finite, is.finite) });
  const height = is.optional(is.finite);
  const positions = (value: unknown): Float32Array | Float64Array =>
    value instanceof Float32Array ? value : is.typed(Float64Array)(value);
  const indices = (value: unknown): Uint16Array | Uint32Array =>
    value instanceof Uint16Array ? value : is.typed(Uint32Array)(value);
  return is.variant("type", {
    box: size,
    ramp: size,
    circle: is.object({ radius: is.finite, height }),
    capsule: is.object({ radius: is.finite, height: is.finite }),
    polygon: is.object({ vertices: is.array(is.object({ x: is.finite, z: is.finite })), height }),
    // `tree` only saves time. One that a release cannot use is built again.
    mesh: is.object({ positions, indices, tree: is.optional(is.typed(Uint32Array)) }),
    heightfield: is.object({
      heights: is.typed(Float64Array),
      columns: is.integer(),
      rows: is.integer(),
      size: is.tuple(is.finite, is.finite),
      holes: is.array(is.integer()),
    }),
  });
}

export type StoredHitbox = is.Checked<ReturnType<typeof hitboxShape>>;

/** A hitbox's stored form. It shares a mesh's arrays. */
export function storeHitbox(shape: HitboxShape): StoredHitbox {
  const hitbox = shape as AnyHitbox;
  switch (hitbox.type) {
    case "box":
    case "ramp":
      return { type: hitbox.type, size: [...hitbox.size] };
    case "circle":
      return { type: "circle", radius: hitbox.radius, height: hitbox.height };
    case "capsule":
      return { type: "capsule", radius: hitbox.radius, height: hitbox.height };
    case "polygon":
      return { type: "polygon", vertices: [...hitbox.vertices], height: hitbox.height };
    case "mesh": {
      const { vertices, indices, links } = treeOf(hitbox);
      return { type: "mesh", positions: vertices, indices, tree: links } as StoredHitbox;
    }
    case "heightfield": {
      const { type, heights, columns, rows, size, holes } = hitbox;
      return { type, heights, columns, rows, size: [...size], holes: [...holes] } as StoredHitbox;
    }
  }
}

/** The hitbox that was stored, at the origin. */
export function makeHitbox(stored: StoredHitbox): HitboxShape {
  const center = { x: 0, y: 0, z: 0 };
  switch (stored.type) {
    case "box":
      return new BoxHitbox({ center, size: stored.size });
    case "ramp":
      return new RampHitbox({ center, size: stored.size });
    case "circle":
      return new CircleHitbox({ center, radius: stored.radius, height: stored.height });
    case "capsule":
      return new CapsuleHitbox({ center, radius: stored.radius, height: stored.height });
    case "polygon":
      return new PolygonHitbox({ vertices: stored.vertices, height: stored.height });
    case "mesh":
      return restoreMesh({ positions: stored.positions, indices: stored.indices }, stored.tree);
    case "heightfield": {
      const { heights, columns, rows, size, holes } = stored;
      return new HeightfieldHitbox({ heights, columns, rows, size, holes });
    }
  }
}

const digests = /* @__PURE__ */ new WeakMap<TriangleTree, number[]>();

/**
 * A small tree that tells one hitbox from another, wherever it stands. Bytes name their level by a
 * hash of these, so what this gives must never change.
 */
export function digestOf(hitbox: HitboxShape): unknown {
  if (hitbox.type !== "mesh" && hitbox.type !== "heightfield") return storeHitbox(hitbox);
  const tree = treeOf(hitbox);
  if (!digests.has(tree)) digests.set(tree, digestTriangles(tree));
  return digests.get(tree);
}

/** Sums, so that a release which numbers the vertices or orders the triangles anew gets the same. */
function digestTriangles({ vertices, indices }: TriangleTree): number[] {
  const bits = new Int32Array(Float32Array.from(vertices, (value) => value + 0).buffer);
  const corner = (at: number): number =>
    mix(mix(mix(bits[3 * indices[at]]) + bits[3 * indices[at] + 1]) + bits[3 * indices[at] + 2]);
  let first = 0, second = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const triangle = mix(corner(i) + corner(i + 1) + corner(i + 2));
    first = first + triangle | 0;
    second = second + mix(triangle) | 0;
  }
  return [indices.length / 3, first, second];
}

/** Spreads each bit of a 32-bit word over all of them. */
function mix(word: number): number {
  word = Math.imul(word ^ word >>> 16 ^ 0x5bd1e995, 0x85ebca6b);
  word = Math.imul(word ^ word >>> 13, 0xc2b2ae35);
  return word ^ word >>> 16;
}
