import { checkInteger, checkKeys, checkPositive, checkRange, refuse } from "../../core/check.ts";
import type { Vector3 } from "../../core/three.ts";
import { HitboxShape } from "../shape.ts";
import type { Bounds, Point3 } from "../types.ts";
import {
  boundsOfMesh,
  checkCoordinates,
  checkList,
  closestOnMesh,
  MAX_COORDINATE,
  MAX_TRIANGLES,
  sealMesh,
  treeOf,
} from "./mesh_shape.ts";
import { TriangleTree } from "./tree.ts";
import { indexArray } from "./weld.ts";

/** Options of {@linkcode HeightfieldHitbox}. */
export interface HeightfieldHitboxConfig {
  /** `columns × rows` samples in metres above `center`: along +x, and then by rows along +z. */
  heights: ArrayLike<number>;
  /** Samples along x, at least 2. */
  columns: number;
  /** Samples along z, at least 2. */
  rows: number;
  /** From the first sample to the last, along x and along z, in metres. */
  size: readonly [width: number, depth: number];
  /**
   * The middle of the field, and the level that `heights` count from.
   * @default {{ x: 0, y: 0, z: 0 }}
   */
  center?: Point3;
  /**
   * About Y, in radians.
   * @default {0}
   */
  rotation?: number;
  /** The cells that are left open, each as `row × (columns − 1) + column`. */
  holes?: ArrayLike<number>;
}

const KEYS = ["heights", "columns", "rows", "size", "center", "rotation", "holes"];

/** Terrain: the triangles of three's `PlaneGeometry`, turned to face up and raised by `heights`. */
export class HeightfieldHitbox extends HitboxShape {
  /** Which kind this is. */
  readonly type: "heightfield" = "heightfield";
  /** Samples along x. */
  readonly columns: number;
  /** Samples along z. */
  readonly rows: number;
  /** Along x and along z, in metres. */
  readonly size: readonly [width: number, depth: number];
  /** The cells that are left open. */
  readonly holes: readonly number[];

  /** Creates the hitbox from a copy of the options. */
  constructor(config: HeightfieldHitboxConfig) {
    const action = "create HeightfieldHitbox";
    const { heights, columns, rows, size, holes = [] } = checkKeys(action, "options", config, KEYS);
    const { center = { x: 0, y: 0, z: 0 } } = config;
    super(action, center, config.rotation);
    this.columns = checkInteger(action, "columns", columns, 2);
    this.rows = checkInteger(action, "rows", rows, 2);
    const cells = (columns - 1) * (rows - 1);
    checkRange(action, "the number of triangles", 2 * cells, -Infinity, MAX_TRIANGLES);
    if (size?.length !== 2) refuse(action, "size", "[width, depth]", size, "array");
    const side = (i: number): number =>
      checkRange(
        action,
        `size[${i}]`,
        checkPositive(action, `size[${i}]`, size[i]),
        0,
        MAX_COORDINATE,
      );
    this.size = Object.freeze([side(0), side(1)] as const);
    if (checkList(action, "heights", heights).length !== columns * rows) {
      refuse(
        action,
        "heights.length",
        `columns × rows, which is ${columns * rows}`,
        heights.length,
      );
    }
    checkCoordinates(action, "heights", heights);
    this.holes = Object.freeze(Array.from(
      checkList(action, "holes", holes),
      (cell, i) => checkInteger(action, `holes[${i}]`, cell, 0, cells - 1),
    ));
    sealMesh(this, triangulate(this, heights));
  }

  /** Its samples, as a new array. */
  get heights(): Float64Array {
    const { vertices } = treeOf(this);
    return new Float64Array(vertices.length / 3).map((_, i) => vertices[3 * i + 1]);
  }

  /** The smallest axis-aligned box round the terrain. */
  override getBounds(): Bounds {
    return boundsOfMesh(this);
  }

  /** The nearest point on the terrain. */
  override getClosestPoint(point: Point3): Vector3 {
    return closestOnMesh(this, point);
  }
}

function triangulate(field: HeightfieldHitbox, heights: ArrayLike<number>): TriangleTree {
  const { columns, rows, size: [width, depth] } = field, holes = new Set(field.holes);
  const vertices = new Float64Array(3 * heights.length);
  const indices = new (indexArray(heights.length))(6 * ((columns - 1) * (rows - 1) - holes.size));
  for (let row = 0, sample = 0, used = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, sample++) {
      vertices[3 * sample] = width * (column / (columns - 1) - 0.5);
      vertices[3 * sample + 1] = heights[sample];
      vertices[3 * sample + 2] = depth * (row / (rows - 1) - 0.5);
      if (column === columns - 1 || row === rows - 1 || holes.has(sample - row)) continue;
      const below = sample + columns;
      indices.set([sample, below, sample + 1, below, below + 1, sample + 1], used);
      used += 6;
    }
  }
  return new TriangleTree(vertices, indices);
}
