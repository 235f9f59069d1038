import { Vector3 } from "../core/three.ts";
import { Pair } from "./kernel/pair.ts";
import { type Piece, placeAll } from "./kernel/piece.ts";
import { type Geometry, geometryOf, type HitboxShape, shapeProbe as probe } from "./shape.ts";
import type { HitboxCollision } from "./types.ts";

const pair = /* @__PURE__ */ new Pair();

/**
 * Tests any two hitboxes but two meshes, by separating axes. Moving `a` by `normal × penetration`
 * clears `b`. The normal is horizontal, unless one of them is a mesh or terrain.
 */
export function collideHitboxes(
  a: HitboxShape,
  b: HitboxShape,
  out: HitboxCollision = { collided: false, normal: new Vector3(), penetration: 0 },
): HitboxCollision {
  const mover = geometryOf("collide hitboxes", "a", a),
    solid = geometryOf("collide hitboxes", "b", b);
  if (mover.pieces[0].mesh) return separateFromMesh(solid, mover, -1, out);
  if (solid.pieces[0].mesh) return separateFromMesh(mover, solid, 1, out);
  const collided = out.collided = separate(mover, solid);
  out.normal.set(collided ? pair.nx : 0, 0, collided ? pair.nz : 0);
  out.penetration = collided ? pair.depth : 0;
  return out;
}

/** `side` is −1 if it is the mesh that should move. */
function separateFromMesh(
  { pieces }: Geometry,
  { pieces: [piece] }: Geometry,
  side: 1 | -1,
  out: HitboxCollision,
): HitboxCollision {
  if (pieces[0].mesh) {
    throw new RangeError(
      "Cannot collide hitboxes: both are meshes or terrain; give one of them an upright hitbox",
    );
  }
  out.collided = piece.mesh!.separate(piece, pieces, probe);
  if (out.collided) out.normal.set(0 + side * probe.nx, 0 + side * probe.ny, 0 + side * probe.nz);
  else out.normal.set(0, 0, 0);
  out.penetration = out.collided ? -probe.distance : 0;
  return out;
}

/** Whether two shapes overlap. Leaves the way out in `pair`. */
function separate(mover: Geometry, solid: Geometry): boolean {
  if (mover.pieces.length + solid.pieces.length === 2) {
    return pair.separate(mover.pieces, solid.pieces);
  }
  if (mover.pieces[0].radius > 0) return separateCircle(mover.pieces[0], solid, 1);
  if (solid.pieces[0].radius > 0) return separateCircle(solid.pieces[0], mover, -1);
  return pair.separate(placeAll(mover.local, mover.pose), solid.pieces);
}

/** A circle is a probe, for which a concave shape knows the shortest way out. */
function separateCircle(circle: Piece, shape: Geometry, side: 1 | -1): boolean {
  probe.x = circle.outline[0];
  probe.z = circle.outline[1];
  probe.radius = circle.radius;
  probe.bottom = circle.bottom;
  probe.top = circle.top;
  if (!shape.overlaps(shape.pieces, probe)) return false;
  pair.nx = 0 + side * probe.nx;
  pair.nz = 0 + side * probe.nz;
  pair.depth = probe.radius - probe.distance;
  return true;
}
