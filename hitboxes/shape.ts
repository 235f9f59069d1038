import { checkFinite, checkNonNegative, checkPoint3, checkType, refuse } from "../core/check.ts";
import { warnOfKeys } from "../core/options.ts";
import { Vector3 } from "../core/three.ts";
import { type Piece, placeAll, Pose } from "./kernel/piece.ts";
import { Probe } from "./kernel/probe.ts";
import type { Bounds, HitboxCollision, HitboxType, Point3 } from "./types.ts";

/** What the library knows of a hitbox beyond its public face. */
export interface Geometry {
  readonly pose: Pose;
  /** The convex pieces, round the origin and unturned. */
  readonly local: readonly Piece[];
  /** The same pieces at `pose`. */
  readonly pieces: readonly Piece[];
  /** The whole outline of a polygon, round the origin and unturned. */
  readonly whole?: Piece;
  /** As `Probe.overlaps`, for all of the pieces at any pose. */
  overlaps(pieces: readonly Piece[], probe: Probe): boolean;
}

const geometries = /* @__PURE__ */ new WeakMap<HitboxShape, Geometry>();

/** Scratch for the methods of hitboxes, which are immutable and never call the user's code. */
export const shapeProbe: Probe = /* @__PURE__ */ new Probe();

/** The geometry of a hitbox. Refuses anything that is not one. */
export function geometryOf(action: string, name: string, hitbox: HitboxShape): Geometry {
  return geometries.get(hitbox) ?? refuse(action, name, "a Sidle hitbox", hitbox, "hitbox");
}

/** Warns of an option outside `keys`. Another hitbox, or a spread of one, has every field of its own. */
export function checkConfig<T extends object>(action: string, config: T, keys: string[]): T {
  const isHitbox = "type" in checkType(action, "options", config, "object");
  return isHitbox ? config : warnOfKeys(action, "options", config, keys);
}

/** Gives a hitbox its pieces and freezes it. Every constructor ends with this. */
export function seal(
  hitbox: HitboxShape,
  local: readonly Piece[],
  overlaps: Geometry["overlaps"] = overlapsOnly,
  whole?: Piece,
): void {
  const pose = Object.assign(new Pose(), hitbox.center);
  pose.rotation = hitbox.rotation;
  pose.turn();
  geometries.set(hitbox, { pose, local, pieces: placeAll(local, pose), overlaps, whole });
  Object.freeze(hitbox);
}

/** The same hitbox at another pose. It shares the geometry, and calls no constructor. */
export function hitboxAt<Shape extends HitboxShape>(
  hitbox: Shape,
  { x, y, z }: Point3,
  rotation: number,
): Shape {
  const { local, overlaps, whole } = geometryOf("move a hitbox", "hitbox", hitbox);
  const moved: Shape = Object.assign(Object.create(Object.getPrototypeOf(hitbox)), hitbox, {
    center: Object.freeze(new Vector3(x, y, z)),
    rotation: hitbox.type === "circle" ? 0 : rotation,
  });
  seal(moved, local, overlaps, whole);
  return moved;
}

function overlapsOnly(pieces: readonly Piece[], probe: Probe): boolean {
  return probe.overlaps(pieces[0]);
}

/** Makes `probe` the circle at `center` that reaches its radius above and below. */
export function aimProbe(probe: Probe, center: Point3): void {
  probe.x = center.x;
  probe.z = center.z;
  probe.bottom = center.y - probe.radius;
  probe.top = center.y + probe.radius;
}

/** The point nearest to `point` on the surface of an upright prism. */
export function closestOnPrism(prism: Piece, { x, y, z }: Point3): Vector3 {
  shapeProbe.x = x;
  shapeProbe.z = z;
  shapeProbe.measure(prism);
  const { distance, nx, nz } = shapeProbe;
  const cap = y - prism.bottom < prism.top - y ? prism.bottom : prism.top;
  const pastCap = Math.max(prism.bottom - y, y - prism.top);
  const toSide = distance > 0 || distance >= pastCap ? distance : 0;
  const onCap = pastCap > 0 || pastCap > distance;
  return new Vector3(x - nx * toSide, onCap ? cap : y, z - nz * toSide);
}

/** What all kinds of hitbox share. They are immutable, and turn only about Y. */
export abstract class HitboxShape {
  /** Which kind this is. */
  abstract readonly type: HitboxType;
  /** The centre; its `y` is mid-height. Of a mesh or terrain, the point that it counts from. */
  readonly center: Readonly<Vector3>;
  /** Rotation about Y in radians, as in three. */
  readonly rotation: number;

  /** Only the library's own kinds call this. */
  protected constructor(action: string, center: Point3, rotation: number = 0) {
    const { x, y, z } = checkPoint3(action, "center", center);
    this.center = Object.freeze(new Vector3(x, y, z));
    this.rotation = checkFinite(action, "rotation", rotation);
  }

  /** The smallest axis-aligned box round the shape. An endless shape has infinite `y`. */
  getBounds(): Bounds {
    const min = new Vector3().setScalar(Infinity), max = new Vector3().setScalar(-Infinity);
    for (const piece of geometries.get(this)!.pieces) {
      min.min({ x: piece.minX, y: piece.bottom, z: piece.minZ });
      max.max({ x: piece.maxX, y: piece.top, z: piece.maxZ });
    }
    return { min, max };
  }

  /** The nearest point on the surface, also from inside. */
  getClosestPoint(point: Point3): Vector3 {
    checkPoint3("find the closest point", "point", point);
    return closestOnPrism(geometries.get(this)!.pieces[0], point);
  }

  /**
   * Tests a circle on XZ that reaches `radius` above and below its centre. The normal is
   * horizontal, except out of a mesh, and moving the circle by `normal × penetration` clears the shape.
   */
  collidesWithCircle(center: Point3, radius: number, out?: HitboxCollision): HitboxCollision {
    const probe = shapeProbe, { pieces, overlaps } = geometries.get(this)!;
    probe.radius = checkNonNegative("test a circle", "radius", radius);
    aimProbe(probe, checkPoint3("test a circle", "center", center));
    const collided = overlaps(pieces, probe);
    out ??= { collided, normal: new Vector3(), penetration: 0 };
    out.collided = collided;
    const ny = collided && pieces[0].mesh ? probe.ny : 0;
    out.normal.set(collided ? probe.nx : 0, ny, collided ? probe.nz : 0);
    out.penetration = collided ? radius - probe.distance : 0;
    return out;
  }
}
