import { checkFinite, checkPoint3, checkPositive, checkType, refuse } from "../core/check.ts";
import { cleanOutline, splitConvex } from "../core/polygon.ts";
import type { Vector3 } from "../core/three.ts";
import { ConcaveTest } from "./kernel/concave.ts";
import { Piece } from "./kernel/piece.ts";
import type { Probe } from "./kernel/probe.ts";
import { checkConfig, closestOnPrism, geometryOf, HitboxShape, seal } from "./shape.ts";
import type { Point3, PointXZ } from "./types.ts";

/** Options of {@linkcode PolygonHitbox}. */
export interface PolygonHitboxConfig {
  /**
   * The outline relative to `center`, in either winding, concave or not. Repeated and collinear
   * points are tolerated; an outline that crosses itself is refused.
   */
  vertices: readonly PointXZ[];
  /**
   * The point that it turns about; its `y` is mid-height.
   * @default {{ x: 0, y: 0, z: 0 }}
   */
  center?: Point3;
  /** In metres. Without it the polygon is endless upward and downward. */
  height?: number;
  /**
   * About Y, in radians.
   * @default {0}
   */
  rotation?: number;
}

const concave = /* @__PURE__ */ new ConcaveTest();

/** An upright prism on any simple outline. */
export class PolygonHitbox extends HitboxShape {
  /** Which kind this is. */
  readonly type: "polygon" = "polygon";
  /** The outline as it was given, relative to `center`. */
  readonly vertices: readonly PointXZ[];
  /** In metres; `undefined` when endless. */
  readonly height: number | undefined;

  /** Creates the hitbox from a copy of the options. */
  constructor(config: PolygonHitboxConfig) {
    const action = "create PolygonHitbox";
    const { vertices, center = { x: 0, y: 0, z: 0 }, height, rotation } = checkConfig(
      action,
      config,
      ["vertices", "center", "height", "rotation"],
    );
    super(action, center, rotation);
    if (!Array.isArray(vertices)) refuse(action, "vertices", "an array", vertices, "array");
    this.vertices = Object.freeze(vertices.map((vertex: PointXZ, i) => {
      const name = `vertices[${i}]`, { x, z } = checkType(action, name, vertex, "object");
      checkFinite(action, `${name}.x`, x);
      checkFinite(action, `${name}.z`, z);
      return Object.freeze({ x, z });
    }));
    this.height = height === undefined ? height : checkPositive(action, "height", height);

    const outline = cleanOutline(action, this.vertices.flatMap(({ x, z }) => [x, z]));
    const toPiece = (corners: number[]): Piece => new Piece(corners, 0, (height ?? Infinity) / 2);
    const whole = toPiece(outline), parts = splitConvex(outline).map(toPiece);
    const overlapsConcave = (pieces: readonly Piece[], probe: Probe): boolean =>
      concave.overlaps(whole, parts[0], pieces[0], probe);
    seal(this, parts, parts.length > 1 ? overlapsConcave : undefined, whole);
  }

  /** The nearest point on the surface, also from inside. */
  override getClosestPoint(point: Point3): Vector3 {
    const action = "find the closest point", { whole, pose } = geometryOf(action, "this", this);
    return closestOnPrism(new Piece([]).place(whole!, pose), checkPoint3(action, "point", point));
  }
}
