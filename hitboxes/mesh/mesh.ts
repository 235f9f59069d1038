import { checkInteger, checkKeys, refuse } from "../../core/check.ts";
import type { Vector3 } from "../../core/three.ts";
import { HitboxShape } from "../shape.ts";
import type { Bounds, Point3 } from "../types.ts";
import {
  boundsOfMesh,
  checkCoordinates,
  checkList,
  closestOnMesh,
  MAX_TRIANGLES,
  sealMesh,
  treeOf,
} from "./mesh_shape.ts";
import { type Indices, isTree, TriangleTree, type Vertices } from "./tree.ts";
import { weld } from "./weld.ts";

/** Options of {@linkcode MeshHitbox}. */
export interface MeshHitboxConfig {
  /** x, y and z of each vertex in one array, in metres from `center`. */
  positions: ArrayLike<number>;
  /** Three vertex numbers for each triangle. Without it, every three vertices are a triangle. */
  indices?: ArrayLike<number> | null;
  /**
   * The point that `positions` count from, and that it turns about.
   * @default {{ x: 0, y: 0, z: 0 }}
   */
  center?: Point3;
  /**
   * About Y, in radians.
   * @default {0}
   */
  rotation?: number;
}

/** The links that `restoreMesh` hands to the constructor, by the options that they belong to. */
const storedLinks = /* @__PURE__ */ new WeakMap<MeshHitboxConfig, Uint32Array>();

/**
 * Any triangles, exactly as they are drawn. Each has two sides and there is no inside, so winding
 * does not matter and the mesh need not be closed. Triangles with no area are left out.
 */
export class MeshHitbox extends HitboxShape {
  /** Which kind this is. */
  readonly type: "mesh" = "mesh";
  /** How many triangles it has. */
  readonly triangleCount: number;

  /** Creates the hitbox from a copy of the options. */
  constructor(config: MeshHitboxConfig) {
    const action = "create MeshHitbox";
    checkKeys(action, "options", config, ["positions", "indices", "center", "rotation"]);
    const { positions, center = { x: 0, y: 0, z: 0 } } = config;
    const indices = config.indices ?? undefined, links = storedLinks.get(config);
    super(action, center, config.rotation);
    checkTriangles(action, positions, indices);
    const tree = links
      ? new TriangleTree(positions as Vertices, indices as Indices, links)
      : new TriangleTree(...weld(positions, indices));
    this.triangleCount = tree.indices.length / 3;
    sealMesh(this, tree);
  }

  /** Its vertices, as a new array. Equal vertices have become one, so they are numbered anew. */
  get positions(): Float32Array | Float64Array {
    return treeOf(this).vertices.slice();
  }

  /** Its triangles, as a new array that goes with `positions`. Their order is its own. */
  get indices(): Uint16Array | Uint32Array {
    return treeOf(this).indices.slice();
  }

  /** The smallest axis-aligned box round the triangles. */
  override getBounds(): Bounds {
    return boundsOfMesh(this);
  }

  /** The nearest point on the triangles. */
  override getClosestPoint(point: Point3): Vector3 {
    return closestOnMesh(this, point);
  }
}

/**
 * The mesh whose `treeOf` had these arrays, without sorting it again. It keeps them. With links that
 * are absent or no tree, it builds a new tree.
 */
export function restoreMesh(
  config: MeshHitboxConfig & { positions: Vertices; indices: Indices },
  links?: Uint32Array,
): MeshHitbox {
  if (links && isTree(links, config.indices.length / 3)) storedLinks.set(config, links);
  return new MeshHitbox(config);
}

function checkTriangles(
  action: string,
  positions: ArrayLike<number>,
  indices: ArrayLike<number> | undefined,
): void {
  const { length } = checkList(action, "positions", positions), vertexCount = length / 3;
  const cornerCount = indices === undefined
    ? vertexCount
    : checkList(action, "indices", indices).length;
  if (length % (indices ? 3 : 9) !== 0) {
    const rule = indices ? "3, for x, y and z" : "9, for three vertices, or have indices";
    refuse(action, "positions.length", `a multiple of ${rule}`, length);
  }
  if (cornerCount % 3 !== 0) refuse(action, "indices.length", "a multiple of 3", cornerCount);
  if (cornerCount > 3 * MAX_TRIANGLES) {
    refuse(action, "the number of triangles", `at most ${MAX_TRIANGLES}`, cornerCount / 3);
  }
  checkCoordinates(action, "positions", positions);
  for (let i = 0; indices && i < cornerCount; i++) {
    const index = indices[i];
    if (Number.isInteger(index) && index >= 0 && index < vertexCount) continue;
    checkInteger(action, `indices[${i}]`, index, 0, vertexCount - 1);
  }
}
